(* Truth and weights from counts alone. A variable holds an individual that is already in play, or
   any of the remaining ones of some kind, and those are all alike. *)
From Aggcheck Require Export Kinds ClosedForms.

(* The individuals in play are the named ones and then the [fresh] ones, of which only the kinds
   are known. [holders] has the position among them of each variable's individual. *)
Record stage := Stage { holders : list nat; fresh : list kind }.

(* What one more variable may hold: one individual, or those of a kind that are not in play. *)
Record choice := Choice { after : stage; any_of : option (kind * nat) }.

Section Evaluation.
  Variables (lay : layout) (features : list feature) (kinds : list kind) (c : cell).

  Definition used (s : stage) (t : kind) := length (filter (fun u => (u =? t)%positive) (fresh s)).
  Definition in_play (s : stage) : list population := named lay ++ map (population_of features) (fresh s).
  Definition hold (s : stage) (position : nat) := Stage (position :: holders s) (fresh s).
  Definition bring_in (s : stage) (t : kind) :=
    Choice (Stage (length (in_play s) :: holders s) (fresh s ++ [t])) (Some (t, used s t)).

  Definition may_remain (s : stage) (p : population) (t : kind) :=
    (population_of features t =? p)%nat &&& negb (exact (counts c t) && (least (counts c t) <=? used s t)%nat).

  Definition choices (s : stage) (p : population) : list choice :=
    map (fun k => Choice (hold s k) None)
        (filter (fun k => (nth k (in_play s) O =? p)%nat) (seq 0 (length (in_play s))))
    ++ map (bring_in s) (filter (may_remain s p) kinds).

  Definition choice_range (ch : choice) : range :=
    match any_of ch with
    | None => Range 1 true
    | Some (t, taken) => Range (least (counts c t) - taken) (exact (counts c t))
    end.

  Definition choice_polynomial (ch : choice) : polynomial :=
    match any_of ch with
    | None => constant 1
    | Some (t, taken) => add (count_polynomial kinds c t) (constant (- Z.of_nat taken))
    end.

  Definition is_known (b : bool) (a : answer bool) := match a with Known x => Bool.eqb x b | _ => false end.

  Fixpoint first_question (candidates : list (choice * answer bool)) : answer bool :=
    match candidates with
    | [] => Stuck
    | (_, Ask q) :: _ => Ask q
    | (Choice _ (Some (t, _)), _) :: rest => if exact (counts c t) then first_question rest else Ask (Count t)
    | _ :: rest => first_question rest
    end.

  Definition at_least (k : nat) (p : population) (test : stage -> answer bool) (s : stage) : answer bool :=
    if listed p (declared lay) then
      let results := map (fun ch => (ch, test (after ch))) (choices s p) in
      let sure := filter (fun result => is_known true (snd result)) results in
      let possible := filter (fun result => negb (is_known false (snd result))) results in
      let number l := total_range l (fun result => choice_range (fst result)) in
      if (k <=? least (number sure))%nat then Known true
      else if exact (number possible) &&& (least (number possible) <? k)%nat then Known false
      else first_question possible
    else Stuck.

  (* Rewrites a variable as features have them. [subject] is 1 + the position of the individual
     that the feature is about, or 0 if there is none. *)
  Definition feature_variable (s : stage) (subject : nat) (v : nat) : option nat :=
    match nth_error (holders s) v with
    | Some k => if (k <? length (named lay))%nat then Some (S k) else if (S k =? subject)%nat then Some O else None
    | None => None
    end.

  Fixpoint as_feature (s : stage) (f : code) (position : nat) (candidates : list kind) : option bool :=
    match candidates with
    | [] => None
    | t :: later =>
        match rename (feature_variable s (S position)) f with
        | Some renamed => feature_value features (population_of features t) renamed t
        | None => as_feature s f (S position) later
        end
    end.

  (* The formula as a fact about named individuals, or as a feature of one other. *)
  Definition as_atom (s : stage) (f : code) (otherwise : unit -> answer bool) : answer bool :=
    match rename (feature_variable s 0) f with
    | Some renamed => ask_fact c renamed
    | None => match as_feature s f (length (named lay)) (fresh s) with Some b => Known b | None => otherwise tt end
    end.

  Fixpoint lifted_truth (f : code) (s : stage) : answer bool :=
    match f with
    | CTruth => Known true
    | CAtom _ _ => as_atom s f (fun _ => Stuck)
    | CEqual u v =>
        match nth_error (holders s) u, nth_error (holders s) v with
        | Some j, Some k => Known (j =? k)%nat
        | _, _ => Stuck
        end
    | CNot f => not_answer (lifted_truth f s)
    | CAnd f h => and_answer (lifted_truth f s) (fun _ => lifted_truth h s)
    | CIff f h => know a <- lifted_truth f s; know b <- lifted_truth h s; Known (Bool.eqb a b)
    | CAtLeast k p f => at_least k p (lifted_truth f) s
    | COpaque f => as_atom s f (fun _ => lifted_truth f s)
    end.

  Fixpoint always_true (free : list slot) (f : code) (s : stage) : answer bool :=
    match free with
    | [] => lifted_truth f s
    | Among p :: rest => not_answer (at_least 1 p (fun s => not_answer (always_true rest f s)) s)
    | Named k :: rest => if (k <? length (named lay))%nat then always_true rest f (hold s k) else Stuck
    end.

  Fixpoint add_choices (l : list choice) (number : stage -> answer polynomial) : answer polynomial :=
    match l with
    | [] => Known []
    | ch :: later => know here <- number (after ch); know rest <- add_choices later number;
                     Known (add (multiply (choice_polynomial ch) here) rest)
    end.

  Fixpoint true_groundings (free : list slot) (f : code) (s : stage) : answer polynomial :=
    match free with
    | [] => know b <- lifted_truth f s; Known (if b then constant 1 else [])
    | Among p :: rest => if listed p (declared lay) then add_choices (choices s p) (true_groundings rest f) else Stuck
    | Named k :: rest => if (k <? length (named lay))%nat then true_groundings rest f (hold s k) else Stuck
    end.

  Definition start := Stage [] [].

  Definition satisfied : list clause -> answer bool :=
    all_answers (fun cl => if soft cl then Known true else always_true (slots cl) (body cl) start).

  Fixpoint log_weight (clauses : list clause) : answer exponent :=
    match clauses with
    | [] => Known []
    | cl :: later =>
        if soft cl then know n <- true_groundings (slots cl) (body cl) start; know e <- log_weight later;
                        Known (match n with [] => e | _ => (Factor (label cl), n) :: e end)
        else log_weight later
    end.

  (* The logarithm of the weight, or nothing if a hard clause is broken. *)
  Definition weigh (clauses : list clause) : answer (option exponent) :=
    know allowed <- satisfied clauses;
    if allowed then know e <- log_weight clauses; Known (Some e) else Known None.
End Evaluation.

Lemma sum_by_position {A} (l : list A) (default : A) h : sum l h = sum (seq 0 (length l)) (fun k => h (nth k l default)).
Proof. induction l as [|x l IH]; [reflexivity|]. simpl. now rewrite !sum_cons, <- seq_shift, sum_map, IH. Qed.

Lemma filter_map_length {A B} (f : A -> B) test l : length (filter test (map f l)) = length (filter (fun x => test (f x)) l).
Proof. induction l as [|x l IH]; simpl; [|destruct (test (f x))]; simpl; auto. Qed.

Section Soundness.
  Variables (size : sizes) (lay : layout) (names others : list individual) (features : list feature).
  Hypothesis Fits : fits size lay names others.
  (* Variable 0 of a fact is not used, and [spare] stands in for it. *)
  Variables (spare : individual) (w : world) (c : cell).

  Let kinds := kinds_of lay features.
  Let kind_here := kind_of size names features w.
  Let count := count_among size names others features w.
  Let point t := INR (count t).
  Hypothesis Inside : inside kinds (truth size w (spare :: names)) count c = true.

  Definition stands_for (s : stage) (scope : list individual) := exists picked rest,
    Permutation (picked ++ rest) others /\ fresh s = map kind_here picked /\
    Forall2 (fun k x => nth_error (names ++ picked) k = Some x) (holders s) scope.

  Definition choice_size (ch : choice) : nat := match any_of ch with None => 1 | Some (t, taken) => count t - taken end.

  Lemma start_stands : stands_for start [].
  Proof. exists [], others. repeat constructor. reflexivity. Qed.

  Lemma named_length : length (named lay) = length names.
  Proof. now rewrite <- (named_populations _ _ _ _ Fits), map_length. Qed.

  Lemma count_split s picked rest t : Permutation (picked ++ rest) others -> fresh s = map kind_here picked ->
    count t = (used s t + count_among size names rest features w t)%nat.
  Proof.
    intros Order Fresh. unfold used. rewrite Fresh, filter_map_length. apply INR_eq. unfold count, count_among.
    now rewrite plus_INR, <- !sum_indicator, <- sum_app, (sum_permutation _ _ _ Order).
  Qed.

  (* The key lemma. It is stated as a bound, since the test of a quantifier may be known only in part. *)
  Lemma lifting s scope p (h : individual -> R) (bound : choice -> R) :
    stands_for s scope -> In p (declared lay) ->
    (forall x ch, In ch (choices lay features kinds c s p) -> stands_for (after ch) (x :: scope) -> h x <= bound ch) ->
    sum (members size p) h <= sum (choices lay features kinds c s p) (fun ch => INR (choice_size ch) * bound ch).
  Proof.
    intros (picked & rest & Order & Fresh & Holders) Declared Bounded.
    assert (Play : in_play lay features s = map fst (names ++ picked)).
    { unfold in_play. rewrite Fresh, map_app, map_map, (named_populations _ _ _ _ Fits). f_equal.
      apply map_ext. intros. apply population_of_kind. }
    assert (Open : forall x, In x rest -> In (fst x) (open lay)).
    { intros x Hx. apply (others_open _ _ _ _ Fits). rewrite <- Order. auto with datatypes. }
    rewrite (sum_permutation _ (filter (fun x => (fst x =? p)%nat) ((names ++ picked) ++ rest))).
    2: { rewrite <- app_assoc. apply NoDup_Permutation; [apply members_distinct | apply NoDup_filter; rewrite Order; apply Fits|].
         intros x. rewrite filter_In, Nat.eqb_eq, Order, (all_members _ _ _ _ Fits) by easy. tauto. }
    unfold choices in *. rewrite filter_app, !sum_app, !sum_map, !sum_filter. apply Rplus_le_compat.
    - rewrite (sum_by_position _ (O, O)), Play, map_length in *. apply sum_le. intros k Position.
      replace (nth k (map fst (names ++ picked)) O) with (fst (nth k (names ++ picked) (O, O))) in * by (symmetry; apply (map_nth fst _ (O, O))).
      destruct (_ =? p)%nat eqn:Here; simpl; [rewrite !Rmult_1_l | lra]. apply Bounded.
      + apply in_or_app. left. apply (in_map (fun k => Choice (hold s k) None)), filter_In.
        split; [easy|]. now rewrite <- Here, <- (map_nth fst).
      + exists picked, rest. repeat split; auto. constructor; [|easy]. apply nth_error_nth'. apply in_seq in Position. lia.
    - pose (share t := indicator (may_remain features c s p t) * bound (bring_in lay features s t)).
      apply Rle_trans with (sum rest (fun x => share (kind_here x))).
      2: { apply Req_le. unfold kind_here. rewrite (sum_by_kinds _ _ lay) by exact Open. apply sum_ext. intros t _.
           unfold share, choice_size. simpl. rewrite (count_split s picked rest t), Nat.add_comm, Nat.add_sub by easy. ring. }
      apply sum_le. intros x Remains. unfold share. pose proof (kind_listed size names lay features w x (Open x Remains)) as Listed.
      destruct (in_split _ _ Remains) as (before & behind & ->).
      assert (May : may_remain features c s p (kind_here x) = (fst x =? p)%nat).
      { unfold may_remain, kind_here. rewrite population_of_kind. destruct (fst x =? p)%nat; [|easy].
        apply negb_true_iff, not_true_iff_false. intros [Exact Spent%Nat.leb_le]%andb_prop.
        apply (inside_count _ _ _ _ _ Inside), in_range_spec in Listed as [_ Count]. specialize (Count Exact).
        rewrite (count_split s _ _ _ Order Fresh) in Count. unfold count_among in Count.
        rewrite filter_app, app_length in Count. simpl in Count. rewrite Pos.eqb_refl in Count. simpl in Count. lia. }
      rewrite May. destruct (fst x =? p)%nat; simpl; [rewrite !Rmult_1_l | lra]. apply Bounded.
      + apply in_or_app. right. now apply in_map, filter_In.
      + exists (picked ++ [x]), (before ++ behind). simpl. rewrite map_app, Fresh, Play, map_length, app_assoc with (l := names).
        repeat split; [rewrite <- Order, <- app_assoc; apply Permutation_app_head, (Permutation_middle before behind x)|]. constructor.
        * now rewrite nth_error_app2, Nat.sub_diag.
        * clear - Holders. induction Holders; constructor; auto. rewrite nth_error_app1; auto. apply nth_error_Some. congruence.
  Qed.

  Lemma lifting_below s scope p (h : individual -> R) (bound : choice -> R) :
    stands_for s scope -> In p (declared lay) ->
    (forall x ch, In ch (choices lay features kinds c s p) -> stands_for (after ch) (x :: scope) -> bound ch <= h x) ->
    sum (choices lay features kinds c s p) (fun ch => INR (choice_size ch) * bound ch) <= sum (members size p) h.
  Proof.
    intros Stands Declared Bounded. apply (Rmult_le_reg_l 1), Ropp_le_cancel; [lra|].
    rewrite !Ropp_mult_distr_l, <- !sum_scale.
    erewrite (sum_ext (choices _ _ _ _ _ _)) by (intros; rewrite <- Rmult_assoc, (Rmult_comm _ (INR _)); apply Rmult_assoc).
    apply (lifting s scope p); auto. intros x ch Member H%Bounded; [lra | easy].
  Qed.

  Lemma choice_sizes s scope p ch : stands_for s scope -> In ch (choices lay features kinds c s p) ->
    in_range (choice_range c ch) (choice_size ch) = true /\ value point (choice_polynomial kinds c ch) = INR (choice_size ch).
  Proof.
    intros (picked & rest & Order & Fresh & _) [(k & <- & _)%in_map_iff | (t & <- & [Listed _]%filter_In)%in_map_iff]%in_app_or.
    - split; [easy | apply constant_value].
    - unfold choice_range, choice_size, choice_polynomial. cbn [any_of bring_in]. split.
      + apply (inside_count _ _ _ _ _ Inside), in_range_spec in Listed. apply in_range_spec. simpl. intuition lia.
      + rewrite add_value, constant_value, opp_IZR, <- INR_IZR_INZ, minus_INR by (rewrite (count_split s picked rest); auto; lia).
        unfold point. now rewrite (count_polynomial_value _ _ _ _ _ Inside).
  Qed.

  Lemma at_least_says k p test holds s scope : stands_for s scope ->
    (forall s' x, stands_for s' (x :: scope) -> says (test s') (holds x)) ->
    says (at_least lay features kinds c k p test s) (k <=? length (filter holds (members size p)))%nat.
  Proof.
    intros Stands Test known. unfold at_least. destruct listed eqn:Declared; [apply listed_in in Declared | easy].
    set (results := map _ _). cbv zeta.
    assert (Number : forall select, exists m,
      INR m = sum (choices lay features kinds c s p) (fun ch => INR (choice_size ch) * indicator (select (test (after ch)))) /\
      in_range (total_range (filter (fun r => select (snd r)) results) (fun r => choice_range c (fst r))) m = true).
    { intros select. edestruct (total_range_spec (filter (fun r => select (snd r)) results) (fun r => choice_range c (fst r))
        (fun r => choice_size (fst r))) as (m & Sum & H).
      - intros r [(ch & <- & Member)%in_map_iff _]%filter_In. now apply (choice_sizes s scope p).
      - exists m. split; [|easy]. unfold results in Sum. rewrite Sum, sum_filter, sum_map. apply sum_ext. intros. apply Rmult_comm. }
    destruct (k <=? least _)%nat eqn:Enough; [|rewrite <- andb_lazy_alt; destruct (_ && _) eqn:Few].
    - intros [= <-]. symmetry. destruct (Number (is_known true)) as (m & Sum & [Least _]%in_range_spec).
      rewrite Nat.leb_le in *. enough (m <= length (filter holds (members size p)))%nat by lia.
      apply INR_le. rewrite Sum, <- sum_indicator. apply (lifting_below s scope); auto. intros x ch _ H%Test.
      destruct (test (after ch)) as [[]| |]; rewrite <- ?(H _ eq_refl); apply indicator_bounds.
    - intros [= <-]. symmetry. split_tests.
      destruct (Number (fun a => negb (is_known false a))) as (m & Sum & [_ Exact]%in_range_spec).
      rewrite Nat.leb_gt, Nat.ltb_lt, <- Exact in * by easy. enough (length (filter holds (members size p)) <= m)%nat by lia.
      apply INR_le. rewrite Sum, <- sum_indicator. apply (lifting s scope); auto. intros x ch _ Says%Test.
      destruct (test (after ch)) as [[]| |]; rewrite <- ?(Says _ eq_refl); apply indicator_bounds.
    - clear. induction (filter _ results) as [|[[? [[t ?]|]] [| |]] l IH]; simpl; try easy; now destruct exact.
  Qed.

  Lemma holder_lookup (cast : list individual) positions scope v k :
    Forall2 (fun k x => nth_error cast k = Some x) positions scope -> nth_error positions v = Some k ->
    nth_error cast k = Some (lookup scope v).
  Proof. intros H. revert v. induction H; intros [|v]; simpl; try easy; [now intros [= <-] | apply IHForall2]. Qed.

  Lemma renamed_truth s scope picked subject x f renamed :
    Forall2 (fun k x => nth_error (names ++ picked) k = Some x) (holders s) scope ->
    (forall k, subject = S k -> nth_error (names ++ picked) k = Some x) ->
    rename (feature_variable lay s subject) f = Some renamed -> truth size w scope f = truth size w (x :: names) renamed.
  Proof.
    intros Holders Subject Renamed. unfold truth. f_equal. apply rename_meaning with (1 := Renamed).
    intros u v. unfold feature_variable. destruct nth_error as [k|] eqn:Holder; [|easy].
    apply (holder_lookup _ _ _ _ _ Holders) in Holder. rewrite named_length.
    destruct (Nat.ltb_spec k (length names)); [|destruct (Nat.eqb_spec (S k) subject) as [<-|]]; intros [= <-].
    - rewrite nth_error_app1 in Holder by easy. symmetry. now apply (nth_error_nth names).
    - rewrite Subject in Holder by easy. now injection Holder.
  Qed.

  Lemma as_atom_says s scope f otherwise : stands_for s scope -> says (otherwise tt) (truth size w scope f) ->
    says (as_atom lay features c s f otherwise) (truth size w scope f).
  Proof.
    intros (picked & rest & _ & Fresh & Holders) Otherwise. unfold as_atom. destruct rename eqn:Renamed.
    - rewrite (renamed_truth s scope picked 0 spare f c0) by easy. apply (ask_fact_says _ _ _ _ _ Inside).
    - destruct as_feature as [b|] eqn:Found; [|easy]. intros known [= <-]. rewrite Fresh, named_length in Found.
      enough (General : forall later earlier, earlier ++ later = names ++ picked ->
        as_feature lay features s f (length earlier) (map kind_here later) = Some b -> b = truth size w scope f) by eauto.
      clear Found Renamed. induction later as [|x later IH]; intros earlier Cast; [easy|]. simpl. destruct rename eqn:Renamed.
      + unfold kind_here. rewrite population_of_kind. intros ->%feature_value_truth. symmetry.
        apply renamed_truth with (1 := Holders) (3 := Renamed). intros k [= <-]. now rewrite <- Cast, nth_error_app2, Nat.sub_diag.
      + specialize (IH (earlier ++ [x])). rewrite app_length, Nat.add_1_r, <- app_assoc in IH. auto.
  Qed.

  Theorem lifted_truth_says f : forall s scope, stands_for s scope ->
    says (lifted_truth lay features kinds c f s) (truth size w scope f).
  Proof.
    induction f as [|p arguments|u v|f IH|f IHf h IHh|f IHf h IHh|k p f IH|f IH]; intros s scope Stands; cbn [lifted_truth].
    - apply known_says.
    - now apply as_atom_says.
    - destruct Stands as (picked & rest & Order & _ & Holders).
      destruct (nth_error (holders s) u) as [j|] eqn:U, (nth_error (holders s) v) as [k|] eqn:V; try easy. intros known [= <-].
      apply (holder_lookup _ _ _ _ _ Holders) in U, V. unfold truth. simpl. destruct same_individual as [Same|Differ].
      + apply Nat.eqb_eq. pose proof (all_distinct _ _ _ _ Fits) as Distinct. rewrite <- Order, app_assoc in Distinct.
        assert (j < length (names ++ picked) /\ k < length (names ++ picked))%nat as [] by (split; apply nth_error_Some; congruence).
        apply (proj1 (NoDup_nth_error _) Distinct); [rewrite app_length; lia | rewrite !(nth_error_app1 _ rest); congruence].
      + apply Nat.eqb_neq. congruence.
    - now apply not_says, IH.
    - apply and_says; [now apply IHf | now apply IHh].
    - intros known (a & ->%(IHf _ _ Stands) & (b & ->%(IHh _ _ Stands) & [= <-])%next_known)%next_known. reflexivity.
    - apply (at_least_says k p _ (fun x => truth size w (x :: scope) f) s scope); auto.
    - apply (as_atom_says s scope f); auto.
  Qed.

  Lemma hold_named s scope k : stands_for s scope -> (k <? length (named lay))%nat = true ->
    exists x, range_of size names (Named k) = [x] /\ stands_for (hold s k) (x :: scope).
  Proof.
    intros (picked & rest & Order & Fresh & Holders). rewrite named_length, Nat.ltb_lt. intros Position.
    exists (nth k names spare). simpl. rewrite (nth_error_nth' _ spare Position). split; [easy|].
    exists picked, rest. repeat split; auto. constructor; [|easy]. rewrite nth_error_app1 by easy. now apply nth_error_nth'.
  Qed.

  Lemma always_true_says free f : forall s scope, stands_for s scope ->
    says (always_true lay features kinds c free f s) (forallb (fun scope => truth size w scope f) (groundings size names free scope)).
  Proof.
    induction free as [|[p|k] free IH]; intros s scope Stands; cbn [always_true]; rewrite ?groundings_cons.
    - cbn. rewrite andb_true_r. now apply lifted_truth_says.
    - set (all x := forallb (fun scope => truth size w scope f) (groundings size names free (x :: scope))).
      replace (forallb _ _) with (negb (1 <=? length (filter (fun x => negb (all x)) (members size p)))%nat).
      + apply not_says, (at_least_says _ _ _ _ s scope); auto. intros. now apply not_says, IH.
      + cbn [range_of]. induction (members size p) as [|x l IHl]; [easy|]. cbn [flat_map filter].
        rewrite forallb_app, <- IHl. fold (all x). now destruct (all x).
    - destruct (k <? _)%nat eqn:Position; [|easy]. destruct (hold_named s scope k) as (x & -> & H); auto.
      simpl. rewrite app_nil_r. auto.
  Qed.

  Lemma add_choices_value l number n : add_choices kinds c l number = Known n ->
    (forall ch, In ch l -> exists here, number (after ch) = Known here) /\
    value point n = sum l (fun ch => value point (choice_polynomial kinds c ch) *
                                     match number (after ch) with Known here => value point here | _ => 0 end).
  Proof.
    revert n. induction l as [|ch l IH]; intros n; [now intros [= <-]|].
    intros (here & Here & (rest & [All Value]%IH & [= <-])%next_known)%next_known. split.
    - intros other [<-|Later]; eauto.
    - now rewrite add_value, multiply_value, sum_cons, Here, Value.
  Qed.

  Lemma true_groundings_value free f : forall s scope n, stands_for s scope ->
    true_groundings lay features kinds c free f s = Known n ->
    value point n = sum (groundings size names free scope) (fun scope => indicator (truth size w scope f)).
  Proof.
    induction free as [|[p|k] free IH]; intros s scope n Stands; cbn [true_groundings]; rewrite ?groundings_cons.
    - intros (b & ->%(lifted_truth_says _ _ _ Stands) & [= <-])%next_known. cbn. folds.
      destruct truth; autorewrite with values; simpl; ring.
    - destruct listed eqn:Declared; [apply listed_in in Declared | easy]. intros [All ->]%add_choices_value.
      erewrite sum_flat_map, sum_ext by (intros ch Member; now rewrite (proj2 (choice_sizes s scope p ch Stands Member))).
      apply Rle_antisym; [apply (lifting_below s scope) | apply (lifting s scope)]; auto;
        intros x ch [here Here]%All H; rewrite Here, (IH _ _ _ H Here); apply Rle_refl.
    - destruct (k <? _)%nat eqn:Position; [|easy]. destruct (hold_named s scope k) as (x & -> & H); auto.
      simpl. rewrite app_nil_r. eauto.
  Qed.

  Variable weight : nat -> R.

  Definition allows (clauses : list clause) : bool :=
    forallb (fun cl => soft cl || forallb (fun scope => truth size w scope (body cl)) (groundings size names (slots cl) [])) clauses.

  Lemma satisfied_says clauses : says (satisfied lay features kinds c clauses) (allows clauses).
  Proof. apply all_says. intros cl _. destruct (soft cl); [apply known_says | apply always_true_says, start_stands]. Qed.

  Lemma not_allowed clauses : allows clauses = false -> total weight names size clauses w = 0.
  Proof.
    unfold total. induction clauses as [|cl later IH]; [easy|]. rewrite product_cons.
    intros [[Hard Broken]%orb_false_elim | ->%IH]%andb_false_iff; [|ring].
    unfold clause_value at 1, ground_factor. rewrite Hard, product_indicator, Broken. simpl. ring.
  Qed.

  Lemma log_weight_value clauses e : allows clauses = true -> log_weight lay features kinds c clauses = Known e ->
    total weight names size clauses w = exp (exponent_value weight point e).
  Proof.
    unfold total. revert e. induction clauses as [|cl later IH]; intros e; [intros _ [= <-]; symmetry; apply exp_0|].
    rewrite product_cons. intros [Here Later]%andb_prop. unfold clause_value at 1, ground_factor. simpl. destruct (soft cl).
    - intros (n & Number%(true_groundings_value _ _ _ _ _ start_stands) & (d & Rest & [= <-])%next_known)%next_known.
      rewrite product_exp, sum_scale, <- Number, (IH d), <- exp_plus by easy. f_equal. unfold exponent_value.
      destruct n; [rewrite value_nil; ring|]. rewrite sum_cons. simpl. now rewrite ln_exp.
    - simpl in Here. rewrite product_indicator, Here. intros <-%IH; [apply Rmult_1_l | easy].
  Qed.

  Definition weight_from (e : option exponent) := match e with Some e => exp (exponent_value weight point e) | None => 0 end.

  Theorem weigh_value clauses e : weigh lay features kinds c clauses = Known e ->
    total weight names size clauses w = weight_from e.
  Proof.
    intros (allowed & ->%satisfied_says & H)%next_known. destruct allows eqn:Allowed.
    - apply next_known in H as (d & H & [= <-]). now apply log_weight_value.
    - injection H as <-. now apply not_allowed.
  Qed.
End Soundness.
