(* Taking a problem apart. A plan is aggcheck's derivation, and [follows] checks each of its steps. *)
From Aggcheck Require Export Features Cancelling.

Inductive plan :=
| ByCells
  (* All the clauses have one formula, and the two sides give it the same weight. *)
| ByCancelling
  (* Sums out the predicates with these numbers from the clauses with these labels, and then the rest. *)
| ByParts (labels numbers : list nat) (first rest : plan)
  (* Keeps only these of the given clauses. *)
| Assuming (labels : list nat) (rest : plan)
  (* One case for each member of p. [variables] has the index's slot for each label, and [arguments] its place
     for each summed predicate. The cases are those of the named members, latest first, and then a new one. *)
| ByIndex (p : population) (variables arguments : list (nat * nat)) (cases : nat -> plan).

Definition entry (table : list (nat * nat)) (key : nat) : option nat := option_map snd (find (fun '(k, _) => (k =? key)%nat) table).
Definition labelled (labels : list nat) (c : clause) := listed (label c) labels.
Definition numbered (numbers : list nat) (pat : pattern) := listed (number (fst pat)) numbers.
Definition complement {A} (test : A -> bool) := fun x => negb (test x).
Definition hard_clauses := filter (complement soft).

Definition last_part labels numbers (pr : problem) :=
  Problem (filter (complement (numbered numbers)) (summed pr)) (filter (complement (labelled labels)) (weighed pr))
          (filter (complement (labelled labels)) (reference pr)) (given pr).

(* It may assume the hard clauses of the last part, since a world that breaks one weighs nothing anyway. *)
Definition first_part labels numbers (pr : problem) :=
  Problem (filter (numbered numbers) (summed pr)) (filter (labelled labels) (weighed pr)) (filter (labelled labels) (reference pr))
          (given pr ++ hard_clauses (weighed (last_part labels numbers pr))).

Fixpoint replace_at {A} (position : option nat) (x : A) (l : list A) : list A :=
  match position, l with
  | Some O, _ :: rest => x :: rest
  | Some (S k), y :: rest => y :: replace_at (Some k) x rest
  | _, _ => l
  end.

Definition ranges_over (p : population) (free : list slot) (position : option nat) : bool :=
  match position with
  | Some k => match nth_error free k with Some (Among q) => (p =? q)%nat | _ => false end
  | None => false
  end.

Section Index.
  Variables (p : population) (variables arguments : list (nat * nat)).

  (* [move] renumbers the names, of which the index is then number k. *)
  Definition pin (move : nat -> nat) (k : nat) (position : option nat) (free : list slot) :=
    replace_at position (Named k) (map (fun s => match s with Named j => Named (move j) | _ => s end) free).

  Definition pin_clauses move k := map (fun c => Clause (label c) (soft c) (pin move k (entry variables (label c)) (slots c)) (body c)).

  Definition instance move k (pr : problem) :=
    Problem (map (fun '(q, free) => (q, pin move k (entry arguments (number q)) free)) (summed pr))
            (pin_clauses move k (weighed pr)) (pin_clauses move k (reference pr)) (pin_clauses move k (given pr)).

  Definition has_index (c : clause) := ranges_over p (slots c) (entry variables (label c)).

  (* Each summed atom has the clause's index at the predicate's place. *)
  Definition carries_index (c : clause) : bool :=
    match entry variables (label c) with
    | Some k => all_atoms (fun v q us => match entry arguments (number q) with
                                         | Some place => match nth_error us place with Some u => (u =? v)%nat | None => false end
                                         | None => true
                                         end) (length (slots c) - S k) (body c)
    | None => false
    end.

  Definition is_index (pr : problem) : bool :=
    forallb (fun '(q, free) => ranges_over p free (entry arguments (number q))) (summed pr) &&
    forallb has_index (weighed pr) && forallb carries_index (weighed pr) && forallb has_index (reference pr) &&
    forallb (fun c => if entry variables (label c) then has_index c else true) (given pr).
End Index.

Definition names_in (lay : layout) (p : population) := filter (fun k => (nth k (named lay) O =? p)%nat) (seq 0 (length (named lay))).

Fixpoint all_numbered {A} (test : nat -> A -> bool) (from : nat) (l : list A) : bool :=
  match l with [] => true | x :: rest => test from x &&& all_numbered test (S from) rest end.

Fixpoint follows (vanishes : zero_test) (steps : plan) (lay : layout) (pr : problem) : bool :=
  match steps with
  | ByCells => decide_cells vanishes lay pr
  | ByCancelling => cancels vanishes pr
  | ByParts labels numbers first rest =>
      let (early, late) := (first_part labels numbers pr, last_part labels numbers pr) in
      all_avoid (numbers_of (summed early)) (weighed late) && all_avoid (numbers_of (summed late)) (reference early ++ given pr)
      &&& follows vanishes first lay early &&& follows vanishes rest lay late
  | Assuming labels rest =>
      follows vanishes rest lay (Problem (summed pr) (weighed pr) (reference pr) (filter (labelled labels) (given pr)))
  | ByIndex p variables arguments cases =>
      listed p (declared lay) && is_index p variables arguments pr &&&
      all_numbered (fun case k => follows vanishes (cases case) lay (instance variables arguments (fun j => j) k pr)) 0 (names_in lay p) &&&
      (negb (listed p (open lay)) |||
       follows vanishes (cases (length (names_in lay p))) (Layout (p :: named lay) (open lay) (declared lay)) (instance variables arguments S 0 pr))
  end.

Lemma product_by_position {A} (choices : list (list A)) : forall k own h, nth_error choices k = Some own ->
  product (tuples choices) h = product own (fun x => product (tuples (replace_at (Some k) [x] choices)) h).
Proof.
  induction choices as [|first rest IH]; intros [|k] own h Own; try easy; simpl in *; rewrite product_flat_map.
  - injection Own as ->. apply product_ext. intros. now rewrite app_nil_r.
  - symmetry. erewrite product_ext by (intros; apply product_flat_map). rewrite product_swap. apply product_ext. intros y _.
    rewrite product_map, (IH k own) by easy. apply product_ext. intros. apply product_map.
Qed.

Lemma tuples_by_position {A} (choices : list (list A)) : forall k own chosen x, nth_error choices k = Some own -> In x own ->
  In chosen (tuples (replace_at (Some k) [x] choices)) <-> In chosen (tuples choices) /\ nth_error chosen k = Some x.
Proof.
  setoid_rewrite in_tuples. induction choices as [|first rest IH]; intros [|k] own chosen x Own X; try easy; simpl in *.
  - injection Own as ->. split.
    + intros H. inversion H as [|y ? l ? Y]. destruct Y as [<-|[]]. auto.
    + intros [H Here]. inversion H. subst. injection Here as ->. auto with datatypes.
  - split.
    + intros H. inversion H as [|y ? l ? Y Later]. apply (IH k own) in Later as []; auto.
    + intros [H Here]. inversion H. subst. constructor; [easy | now apply (IH k own)].
Qed.

Section Rules.
  Variables (weight : nat -> R) (size : sizes).

  Lemma parts_rule names labels numbers pr :
    let (early, late) := (first_part labels numbers pr, last_part labels numbers pr) in
    all_avoid (numbers_of (summed early)) (weighed late) = true -> all_avoid (numbers_of (summed late)) (reference early ++ given pr) = true ->
    proportional weight size names early -> proportional weight size names late -> proportional weight size names pr.
  Proof.
    set (early := first_part _ _ _). set (late := last_part _ _ _). unfold all_avoid at 2. rewrite forallb_app.
    intros Later [Reference Given]%andb_prop (a & A & Early) (b & B & Late). exists (a * b). split; [nra|]. intros w Allowed.
    assert (Split : forall l w, total weight names size l w =
      total weight names size (filter (complement (labelled labels)) l) w * total weight names size (filter (labelled labels) l) w).
    { intros. rewrite Rmult_comm. apply product_partition. }
    rewrite (average_same_atoms _ (atoms_of size names (summed late) ++ atoms_of size names (summed early))), average_app.
    2, 3: unfold atoms_of; rewrite <- flat_map_app; intros x (pat & Member & X)%in_flat_map; apply in_flat_map; exists pat;
      split; [|easy]; revert Member; simpl; rewrite in_app_iff, !filter_In; unfold complement; destruct numbered; tauto.
    apply (Rmult_eq_reg_l (total weight names size (given pr) w)); [|easy].
    rewrite <- average_factor by eauto using all_avoid_ignores, atoms_of_numbers.
    rewrite (average_ext _ _ (fun w => a * total weight names size (reference early ++ given pr) w * total weight names size (weighed late) w)).
    - rewrite average_factor, Late, (Split (reference pr)); [unfold total; rewrite product_app; simpl; ring | easy|].
      intros x X w' v. f_equal. apply (all_avoid_ignores _ _ _ (numbers_of (summed late))); [|eauto using atoms_of_numbers].
      unfold all_avoid. now rewrite forallb_app, Reference.
    - clear w Allowed. intros w. rewrite (average_ext _ _ _ _ (Split (weighed pr))).
      rewrite (average_factor _ _ (total weight names size (weighed late))) by eauto using all_avoid_ignores, atoms_of_numbers.
      unfold total at 4. rewrite product_app. fold (total weight names size (given pr) w).
      destruct (Req_dec (total weight names size (given pr) w) 0) as [->|Allowed]; [ring|].
      destruct (Req_dec (total weight names size (weighed late) w) 0) as [->|Possible]; [ring|].
      change (fun w => total weight names size (filter (labelled labels) (weighed pr)) w) with (total weight names size (weighed early)).
      rewrite Early; [unfold total; ring|]. rewrite total_nonzero in *. intros c [|[]%filter_In]%in_app_or; auto.
  Qed.

  Section IndexRule.
    Variables (names : list individual) (p : population) (variables arguments : list (nat * nat)) (pr : problem).
    Hypothesis Index : is_index p variables arguments pr = true.

    (* The ranges of some slots, with x for the index. *)
    Let pinned x position free := replace_at position [x] (map (range_of size names) free).
    Let clause_at x w c := product (tuples (pinned x (entry variables (label c)) (slots c)))
                                   (fun chosen => ground_factor weight c (truth size w (rev_append chosen []) (body c))).
    Let total_at clauses x w := product clauses (clause_at x w).
    Let atoms_at x := flat_map (fun '(q, free) => map (pair q) (tuples (pinned x (entry arguments (number q)) free))) (summed pr).

    Definition case_holds x := exists c, c > 0 /\ forall w, total_at (given pr) x w <> 0 ->
      average (atoms_at x) (total_at (weighed pr) x) w = c * total_at (reference pr) x w.

    Lemma instance_is_case names' move k x : nth_error names' k = Some x -> (forall j, nth_error names' (move j) = nth_error names j) ->
      proportional weight size names' (instance variables arguments move k pr) -> case_holds x.
    Proof.
      intros Here Moved.
      assert (Ranges : forall position free, map (range_of size names') (pin move k position free) = pinned x position free).
      { unfold pin, pinned. intros position free. revert position.
        induction free as [|s free IH]; intros [[|n]|]; try easy; try specialize (IH None) as Rest; destruct s; simpl; rewrite ?Here, ?Moved, ?IH;
          f_equal; now destruct free. }
      assert (Total : forall l, total weight names' size (pin_clauses variables move k l) = total_at l x).
      { intros l. extensionality w. unfold total, pin_clauses. rewrite product_map. apply product_ext. intros c _.
        unfold clause_value, groundings. simpl. now rewrite product_map, Ranges. }
      unfold proportional, case_holds. simpl. rewrite !Total. replace (atoms_of _ _ _) with (atoms_at x); [easy|].
      unfold atoms_of, atoms_at. induction (summed pr) as [|[q free] l IH]; simpl; now rewrite ?Ranges, ?IH.
    Qed.

    Lemma ranges_over_members free position : ranges_over p free position = true ->
      exists k, position = Some k /\ nth_error (map (range_of size names) free) k = Some (members size p).
    Proof.
      destruct position as [k|]; [|easy]. simpl. intros H. exists k. rewrite nth_error_map.
      destruct nth_error as [[q|]|]; try easy. now apply Nat.eqb_eq in H as ->.
    Qed.

    Lemma clause_by_members w c : has_index p variables c = true ->
      clause_value weight names size w c = product (members size p) (fun x => clause_at x w c).
    Proof.
      intros (k & Position & Range)%ranges_over_members. unfold clause_value, groundings, clause_at, pinned.
      now rewrite product_map, (product_by_position _ k _ _ Range), Position.
    Qed.

    Lemma total_by_members l w : forallb (has_index p variables) l = true ->
      total weight names size l w = product (members size p) (fun x => total_at l x w).
    Proof. rewrite forallb_forall. intros H. unfold total_at. rewrite product_swap. apply product_ext. auto using clause_by_members. Qed.

    Lemma in_atoms_at x a : In x (members size p) ->
      In a (atoms_at x) <-> In a (atoms_of size names (summed pr)) /\
                            exists place, entry arguments (number (fst a)) = Some place /\ nth_error (snd a) place = Some x.
    Proof.
      intros X. pose proof Index as Parts. unfold is_index in Parts. split_tests. rewrite forallb_forall in H. unfold atoms_at, atoms_of, pinned. rewrite !in_flat_map. split.
      - intros ([q free] & Member & (chosen & <- & Chosen)%in_map_iff).
        destruct (ranges_over_members _ _ (H _ Member)) as (k & Position & Range). rewrite Position in Chosen.
        apply (tuples_by_position _ _ _ _ _ Range X) in Chosen as []. split; [exists (q, free); auto using in_map | eauto].
      - intros [([q free] & Member & (chosen & <- & Chosen)%in_map_iff) (place & Place & Here)]. exists (q, free). split; [easy|].
        destruct (ranges_over_members _ _ (H _ Member)) as (k & Position & Range). apply in_map. rewrite Position.
        apply (tuples_by_position _ _ _ _ _ Range X). simpl in *. split; congruence.
    Qed.

    Lemma cases_apart x y a : In x (members size p) -> In y (members size p) -> x <> y -> In a (atoms_at y) -> ignores (total_at (weighed pr) x) a.
    Proof.
      intros X Y Differ [_ (place & Place & Here)]%in_atoms_at w b; [|easy]. pose proof Index as Parts. unfold is_index in Parts. split_tests. rewrite forallb_forall in *.
      apply product_ext. intros c Member. apply product_ext. intros chosen. unfold pinned.
      assert (Carries : carries_index variables arguments c = true) by auto. assert (Has : has_index p variables c = true) by auto.
      destruct (ranges_over_members _ _ Has) as (k & Position & Range). unfold carries_index in Carries. rewrite Position in *.
      intros [Chosen%in_tuples Held]%(tuples_by_position _ _ _ _ _ Range X). f_equal.
      apply (all_atoms_ignore size _ x a) with (2 := Carries).
      - intros v scope q us Test Holder ->. simpl in *. rewrite Place in Test. rewrite nth_error_map in Here.
        destruct (nth_error us place); [|easy]. apply Nat.eqb_eq in Test as ->. simpl in Here. congruence.
      - assert (Length : length chosen = length (slots c)) by (rewrite <- (map_length (range_of size names)); clear - Chosen; induction Chosen; simpl; auto).
        assert (k < length chosen)%nat by (apply nth_error_Some; congruence).
        unfold lookup. rewrite <- rev_alt, rev_nth by lia. apply nth_error_nth. rewrite <- Held. f_equal. lia.
    Qed.

    Lemma index_rule : (forall x, In x (members size p) -> case_holds x) -> proportional weight size names pr.
    Proof.
      intros Cases. pose proof Index as Parts. unfold is_index in Parts. split_tests.
      assert (exists c, c > 0 /\ forall w, total weight names size (given pr) w <> 0 ->
        product (members size p) (fun x => average (atoms_at x) (total_at (weighed pr) x) w) =
        c * product (members size p) (fun x => total_at (reference pr) x w)) as (c & Positive & Product).
      { generalize (incl_refl (members size p)). generalize (members size p) at 1 3 4 as l.
        induction l as [|x l IH]; [exists 1; split; intros; folds; lra|]. intros [X (b & B & Later)%IH]%incl_cons_inv.
        destruct (Cases x X) as (a & A & Here). exists (a * b). split; [nra|]. intros w Allowed.
        rewrite !product_cons, Later, Here; [ring | | easy]. rewrite total_nonzero, forallb_forall in *. unfold total_at.
        assert (Each : forall c, In c (given pr) -> clause_at x w c <> 0).
        { intros c Member Zero. apply (Allowed c Member). specialize (H0 c Member). simpl in H0. destruct (entry variables (label c)) eqn:Position.
          - rewrite clause_by_members by easy. now apply (product_zero _ _ x).
          - rewrite <- Zero. unfold clause_value, groundings, clause_at, pinned. rewrite product_map, Position. now destruct (slots c). }
        clear - Each. induction (given pr); folds; [lra | apply Rmult_integral_contrapositive_currified; auto with datatypes]. }
      exists c. split; [easy|]. intros w Allowed. rewrite (total_by_members (reference pr)), <- Product by easy.
      rewrite <- average_product by (apply members_distinct || apply cases_apart).
      rewrite (average_ext _ _ _ _ (fun w => total_by_members (weighed pr) w ltac:(easy))). apply average_same_atoms; intros a.
      - intros A. pose proof A as ([q free] & Member & (chosen & <- & Chosen%in_tuples)%in_map_iff)%in_flat_map.
        destruct (ranges_over_members _ _ (proj1 (forallb_forall _ _) H _ Member)) as (k & Position & Range).
        assert (exists x, nth_error chosen k = Some x /\ In x (members size p)) as (x & Here & X).
        { clear - Chosen Range. revert k Range. induction Chosen; intros [|k]; simpl; try easy; [intros [= <-]; eauto | auto]. }
        apply in_flat_map. exists x. split; [easy|]. apply in_atoms_at; eauto.
      - now intros (x & X & [A _]%in_atoms_at)%in_flat_map.
    Qed.
  End IndexRule.

  Lemma name_another lay names others x : fits size lay names others -> In x others ->
    exists rest, fits size (Layout (fst x :: named lay) (open lay) (declared lay)) (x :: names) rest.
  Proof.
    intros [Named Distinct Members Open Nonempty] (before & behind & ->)%in_split. exists (before ++ behind).
    assert (Order : Permutation ((x :: names) ++ before ++ behind) (names ++ before ++ x :: behind))
      by (simpl; rewrite !app_assoc; apply Permutation_middle).
    split; cbn [named open declared]; try setoid_rewrite Order; auto; [simpl; congruence|].
    intros y [|]%in_app_or; auto with datatypes.
  Qed.

  Theorem follows_sound vanishes steps : sound_test weight vanishes -> forall lay pr names others,
    fits size lay names others -> follows vanishes steps lay pr = true -> proportional weight size names pr.
  Proof.
    intros Sound. induction steps as [| |labels numbers first IHfirst rest IHrest|labels rest IH|p variables arguments cases IH];
      intros lay pr names others Fits H; cbn [follows] in H; split_tests.
    - eauto using decide_cells_sound.
    - now apply (cancels_sound _ vanishes).
    - apply (parts_rule names labels numbers); eauto.
    - destruct (IH _ _ _ _ Fits H) as (c & Positive & Claim). exists c. split; [easy|]. intros w Allowed. apply Claim.
      rewrite total_nonzero in *. intros cl []%filter_In. auto.
    - apply (index_rule names p variables arguments); [easy|]. apply listed_in in H.
      intros x [<- [Named|Other]%in_app_or]%(all_members _ _ _ _ Fits); [| |easy].
      + destruct (In_nth_error _ _ Named) as [k Position]. apply (instance_is_case names variables arguments pr names (fun j => j) k x); auto.
        assert (Listed : In k (names_in lay (fst x))).
        { apply filter_In. rewrite <- (named_populations _ _ _ _ Fits), in_seq, map_length, (nth_error_nth _ _ _ (map_nth_error fst _ _ Position)).
          split; [split; [lia | apply nth_error_Some; congruence] | apply Nat.eqb_refl]. }
        clear H0. revert H1. generalize O. induction (names_in lay (fst x)) as [|j l IHl]; [easy|]. intros from All. simpl in All. split_tests.
        destruct Listed as [->|Later]; [now apply (IH from lay _ _ others) | now apply (IHl Later (S from))].
      + rewrite (proj2 (listed_in _ _) (others_open _ _ _ _ Fits x Other)) in H0. destruct (name_another _ _ _ _ Fits Other) as [rest Fits'].
        apply (instance_is_case names variables arguments pr (x :: names) S O x); auto. exact (IH _ _ _ _ _ Fits' H0).
  Qed.
End Rules.
