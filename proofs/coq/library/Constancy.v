(* That g is a function of the sizes. One pass over the cells proposes that function, and a second
   confirms it on each. *)
From Aggcheck Require Export Summands.

(* The claim: where the given clauses hold, the sum of the weighed ones is a fixed multiple of the reference. *)
Record problem := Problem { summed : list pattern; weighed : list clause; reference : list clause; given : list clause }.

Definition proportional (weight : nat -> R) size names (pr : problem) : Prop :=
  exists c, c > 0 /\ forall w, total weight names size (given pr) w <> 0 ->
    average (atoms_of size names (summed pr)) (total weight names size (weighed pr)) w = c * total weight names size (reference pr) w.

(* A range for the number of unnamed members of each population, and a closed form in those numbers. *)
Definition candidate := (list (kind * range) * closed_form)%type.

Section Procedure.
  Variables (vanishes : zero_test) (lay : layout) (parents : list feature) (kinds : list kind).

  Fixpoint profiles_form (c : cell) (l : list (kind * profile)) (front : closed_form) : answer closed_form :=
    match l with
    | [] => Known front
    | (u, p) :: later => know own <- series_form c u (terms p); profiles_form c later (multiply_forms own front)
    end.

  Definition applies (c : cell) (s : cell_sum) : answer bool :=
    and_answer (all_answers (fun '(f, b) => know value <- ask_fact c f; Known (Bool.eqb value b)) (conditions s))
               (fun _ => all_answers (fun '(u, p) => ask_total c [u] (support p)) (profiles s)).

  (* The sum as a closed form if it is positive, and nothing if it is zero. *)
  Fixpoint sum_on (c : cell) (l : list cell_sum) : answer (option closed_form) :=
    match l with
    | [] => Known None
    | s :: later =>
        know positive <- applies c s; know rest <- sum_on c later;
        if positive then know own <- profiles_form c (profiles s) (exponential (outside s));
                         Known (Some (own ++ match rest with Some f => f | None => [] end))
        else Known rest
    end.

  Definition of_population (u : kind) := finer (length parents) kinds u.

  Definition has_empty_population (c : cell) : bool :=
    existsb (fun p => negb (listed p (named lay)) &&& is_known true (ask_total c (of_population (Pos.of_succ_nat p)) (Range 0 true))) (open lay).

  (* g over the reference, and nothing if the cell claims nothing or both are zero. *)
  Definition ratio (pr : problem) (sums : list cell_sum) (c : cell) : answer (option closed_form) :=
    if has_empty_population c then Known None else
    know allowed <- satisfied lay parents kinds c (given pr);
    if allowed then
      know below <- weigh lay parents kinds c (reference pr); know above <- sum_on c sums;
      match above, below with
      | Some f, Some e => Known (Some (multiply_forms f (exponential (invert e))))
      | None, None => Known None
      | _, _ => Stuck
      end
    else Known None.

  Definition candidate_of (c : cell) (f : closed_form) : candidate :=
    (map (fun u => (u, total_range (of_population u) (counts c))) (kinds_of lay []),
     substitute_form (scatter (length parents) kinds c) f).

  (* Those that cover more sizes come first, so that fewer cells need splitting. *)
  Definition narrowness (k : candidate) : N :=
    fold_right (fun '(_, r) => N.add (N.of_nat (least r) + if exact r then 1000000 else 0)) 0%N (fst k).

  Fixpoint insert_candidate (k : candidate) (l : list candidate) : list candidate :=
    match l with
    | [] => [k]
    | other :: later => if (narrowness k <=? narrowness other)%N then k :: l else other :: insert_candidate k later
    end.

  Definition candidates (pieces : list (cell * option closed_form)) : list candidate :=
    fold_right (fun '(c, f) l => match f with Some f => insert_candidate (candidate_of c f) l | None => l end) [] pieces.

  Fixpoint candidate_for (c : cell) (l : list candidate) : answer closed_form :=
    match l with
    | [] => Stuck
    | (box, f) :: later =>
        know covered <- all_answers (fun '(u, r) => ask_total c (of_population u) r) box;
        if covered then Known f else candidate_for c later
    end.

  Definition agrees (l : list candidate) (f : closed_form) (c : cell) : answer unit :=
    if has_empty_population c then Known tt else
    know proposed <- candidate_for c l;
    if identical vanishes (substitute_form (count_polynomial kinds c) f) (substitute_form (gather (length parents) kinds c) proposed)
    then Known tt else Stuck.

  Definition constant_on_cells (depth : nat) (pr : problem) (sums : list cell_sum) : bool :=
    match explore kinds depth (ratio pr sums) everything with
    | Some pieces =>
        let l := candidates pieces in
        forallb (fun '(c, f) => match f with
                                | Some f => if explore kinds depth (agrees l f) c then true else false
                                | None => true
                                end) pieces
    | None => false
    end.
End Procedure.

(* The most splits that may lead to one cell. *)
Definition most_splits : nat := 4000.

Definition by_cells vanishes lay (hidden parents : list feature) (pr : problem) : bool :=
  let coarse := kinds_of lay parents in
  match summands_of vanishes lay (summed pr) hidden parents (kinds_of lay (hidden ++ parents)) coarse most_splits (weighed pr) with
  | Some sums => constant_on_cells vanishes lay parents coarse most_splits pr sums
  | None => false
  end.

Section Soundness.
  Variables (weight : nat -> R) (vanishes : zero_test) (size : sizes) (lay : layout) (names others : list individual).
  Variables (spare : individual) (parents : list feature) (w : world).
  Hypotheses (Sound : sound_test weight vanishes) (Fits : fits size lay names others).

  Let kinds := kinds_of lay parents.
  Let count := count_among size names others parents w.
  Let point t := INR (count t).
  Let is_inside := inside kinds (truth size w (spare :: names)) count.
  Let summand := cell_sum_value weight size names others spare parents w.

  (* The number of unnamed members of a population, which no world changes. *)
  Definition unnamed (u : kind) : nat := length (filter (fun x => (Pos.of_succ_nat (fst x) =? u)%positive) others).

  Definition proposal (l : list candidate) : R :=
    match find (fun k => forallb (fun '(u, r) => in_range r (unnamed u)) (fst k)) l with
    | Some (_, f) => form_value weight (fun u => INR (unnamed u)) f
    | None => 0
    end.

  Lemma ask_population_says c u r : is_inside c = true -> says (ask_total c (of_population parents kinds u) r) (in_range r (unnamed u)).
  Proof.
    intros Inside. apply (ask_total_says _ _ _ _ _ _ _ Inside); [apply incl_filter|].
    generalize (count_of_finer size names lay others parents [] w u (others_open _ _ _ _ Fits)). now rewrite app_nil_r.
  Qed.

  Lemma no_empty_population c : is_inside c = true -> has_empty_population lay parents kinds c = false.
  Proof.
    intros Inside. apply not_true_iff_false. intros (p & Open & H)%existsb_exists. split_tests.
    destruct (none_empty _ _ _ _ Fits p Open) as (x & <- & [Named|Other]%in_app_or).
    - rewrite (proj2 (listed_in _ _)) in H; [easy|]. rewrite <- (named_populations _ _ _ _ Fits). now apply in_map.
    - destruct ask_total as [[]| |] eqn:Zero; try easy. apply ask_population_says in Zero; [|easy].
      destruct (in_split _ _ Other) as (before & behind & Split). unfold unnamed in Zero. rewrite Split, filter_app, app_length in Zero.
      simpl in Zero. rewrite Pos.eqb_refl in Zero. simpl in Zero. now rewrite Nat.add_succ_r in Zero.
  Qed.

  Lemma profiles_form_value c l : is_inside c = true -> (forall u p, In (u, p) l -> In u kinds) -> forall front f,
    profiles_form c l front = Known f ->
    form_value weight point f = form_value weight point front * product l (fun '(u, p) => series_value weight (terms p) (count u)).
  Proof.
    intros Inside. induction l as [|[u p] l IH]; intros Listed front f; [intros [= <-]; folds; ring|].
    intros (own & Own & ->%IH)%next_known; [|eauto with datatypes]. rewrite multiply_forms_value, product_cons.
    rewrite <- (series_form_value weight _ _ _ c u _ own Inside); eauto with datatypes. unfold point. ring.
  Qed.

  Lemma applies_sign c s b : is_inside c = true -> well_formed weight lay parents s -> applies c s = Known b ->
    if b then facts_hold (truth size w (spare :: names)) (conditions s) = true /\ summand s > 0 else summand s = 0.
  Proof.
    intros Inside Formed Answer. unfold summand, cell_sum_value. fold count.
    assert (Says : says (applies c s) (facts_hold (truth size w (spare :: names)) (conditions s) &&
                                       forallb (fun '(u, p) => in_range (support p) (count u)) (profiles s))).
    { apply and_says; apply all_says.
      - intros [f v] _ known (x & ->%(ask_fact_says _ _ _ _ _ Inside) & [= <-])%next_known. reflexivity.
      - intros [u p] [Listed _]%Formed. apply (ask_total_says _ _ _ _ _ _ _ Inside); [now intros t [<-|[]] | folds; ring]. }
    rewrite (Says _ Answer). destruct facts_hold; simpl; [|ring]. clear Says Answer.
    enough (Sign : let all := product (profiles s) (fun '(u, p) => series_value weight (terms p) (count u)) in
                   if forallb (fun '(u, p) => in_range (support p) (count u)) (profiles s) then all > 0 else all = 0).
    { simpl in Sign. destruct forallb; [split; [easy|] | rewrite Sign; ring]. rewrite Rmult_1_l. apply Rmult_gt_0_compat, Sign. apply exp_pos. }
    unfold well_formed in Formed. induction (profiles s) as [|[u p] l IH]; simpl; folds; [lra|].
    specialize (IH ltac:(auto with datatypes)). destruct (Formed u p) as [_ Truthful]; [now left|]. specialize (Truthful (count u)).
    simpl in IH. destruct in_range, forallb; simpl; nra.
  Qed.

  Lemma sum_on_value c l : is_inside c = true -> List.Forall (well_formed weight lay parents) l -> forall f, sum_on c l = Known f ->
    match f with Some f => sum l summand > 0 /\ form_value weight point f = sum l summand | None => sum l summand = 0 end.
  Proof.
    intros Inside. induction 1 as [|s l Formed _ IH]; intros f; [now intros [= <-]|].
    intros (positive & Sign%applies_sign & (rest & Rest%IH & H)%next_known)%next_known; auto. rewrite sum_cons. destruct positive.
    - apply next_known in H as (own & Own%profiles_form_value & [= <-]); [|easy | now intros u p []%Formed].
      destruct Sign as [Facts Positive]. unfold form_value at 1. rewrite sum_app. fold (form_value weight point own).
      replace (form_value weight point own) with (summand s).
      + destruct rest; [fold (form_value weight point c0) | rewrite sum_nil]; lra.
      + rewrite Own, exponential_value. unfold summand, cell_sum_value. rewrite Facts. unfold point, count. simpl. ring.
    - injection H as <-. now rewrite Sign, Rplus_0_l.
  Qed.

  Lemma agrees_value l f c : is_inside c = true -> agrees vanishes lay parents kinds l f c = Known tt ->
    form_value weight point f = proposal l.
  Proof.
    intros Inside. unfold agrees. rewrite no_empty_population by easy. intros (proposed & Found & H)%next_known.
    destruct identical eqn:Same; [|easy]. apply (identical_values weight vanishes Sound point) in Same.
    rewrite !substitute_form_value in Same.
    pose proof (gather_value size names lay others parents [] w (truth size w (spare :: names)) c (others_open _ _ _ _ Fits)) as Gather.
    rewrite app_nil_r in Gather. specialize (Gather Inside). transitivity (form_value weight (fun u => INR (unnamed u)) proposed).
    - etransitivity; [|etransitivity; [exact Same | f_equal; exact Gather]]. f_equal. extensionality t.
      symmetry. apply (count_polynomial_value _ _ _ _ _ Inside).
    - clear Same H. unfold proposal. induction l as [|[box h] l IH]; [easy|]. apply next_known in Found as (covered & Covered & Found).
      apply (all_says _ (fun '(u, r) => in_range r (unnamed u))) in Covered; [|intros [u r] _; now apply ask_population_says].
      simpl. rewrite <- Covered. destruct covered; [now injection Found as -> | auto].
  Qed.

  Lemma constant_on_cells_value depth pr sums pieces : List.Forall (well_formed weight lay parents) sums ->
    explore kinds depth (ratio lay parents kinds pr sums) everything = Some pieces ->
    constant_on_cells vanishes lay parents kinds depth pr sums = true -> total weight names size (given pr) w <> 0 ->
    let c := proposal (candidates lay parents kinds pieces) in let below := total weight names size (reference pr) w in
    (c > 0 \/ below = 0) /\ sum sums summand = c * below.
  Proof.
    intros Formed Explored. unfold constant_on_cells. rewrite Explored, forallb_forall. intros All Given.
    destruct (explore_covers _ (truth size w (spare :: names)) count _ _ _ _ Explored (inside_everything _ _ _))
      as (c & f & Agrees%All & Inside & Ratio).
    unfold ratio in Ratio. rewrite no_empty_population in Ratio by easy.
    apply next_known in Ratio as (allowed & ->%(satisfied_says size lay names others parents Fits spare w c Inside) & Ratio).
    destruct allows eqn:Allowed; [|now apply (not_allowed size names w weight) in Allowed].
    apply next_known in Ratio as (below & Below & (above & Above%sum_on_value & Ratio)%next_known); auto.
    apply (weigh_value size lay names others parents Fits spare w c Inside weight) in Below. cbv zeta. rewrite Below.
    destruct above as [above|], below as [e|]; try easy; injection Ratio as <-; simpl; [|rewrite Above; split; [now right | ring]].
    destruct (explore kinds depth (agrees _ _ _ _ _ _) c) as [parts|] eqn:Parts; [|easy].
    destruct (explore_covers _ _ _ _ _ _ _ Parts Inside) as (part & [] & _ & Within & <-%agrees_value); [|easy].
    destruct Above as [Positive Above]. rewrite multiply_forms_value, exponential_value, invert_value, Above, exp_Ropp.
    fold count point. generalize (exp_pos (exponent_value weight point e)). split; [left; now apply Rdiv_lt_0_compat | field; lra].
  Qed.
End Soundness.

Lemma spare_individual (names : list individual) : exists x, ~ In x names.
Proof.
  exists (O, S (list_max (map snd names))). intros H%(in_map snd).
  apply (proj1 (Forall_forall _ _) (proj1 (list_max_le _ _) (le_n _))) in H. simpl in H. lia.
Qed.

Theorem by_cells_sound weight vanishes size lay names others hidden parents pr :
  sound_test weight vanishes -> fits size lay names others ->
  by_cells vanishes lay hidden parents pr = true -> proportional weight size names pr.
Proof.
  intros Sound Fits. unfold by_cells. generalize most_splits. intros depth. destruct (spare_individual names) as [spare Spare].
  destruct summands_of as [sums|] eqn:Sums; [|easy].
  apply (summands_of_value weight vanishes size lay names others spare) in Sums as [Formed Value]; auto. intros Constant.
  destruct (explore (kinds_of lay parents) depth (ratio lay parents (kinds_of lay parents) pr sums) everything) as [pieces|] eqn:Explored;
    [|unfold constant_on_cells in Constant; now rewrite Explored in Constant].
  set (c := proposal weight others (candidates lay parents (kinds_of lay parents) pieces)).
  exists (halving others hidden * if Rlt_dec 0 c then c else 1). split.
  - apply Rmult_gt_0_compat; [apply halving_positive | destruct Rlt_dec; lra].
  - intros w Given. rewrite Value.
    destruct (constant_on_cells_value weight vanishes size lay names others spare parents w Sound Fits depth pr sums pieces) as [Sign ->]; auto.
    fold c in Sign |- *. destruct Rlt_dec, Sign as [Sign | ->]; lra.
Qed.
