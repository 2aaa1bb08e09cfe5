(* Summing out the atoms of a product over kinds, and of a conjunction of facts. *)
From Aggcheck Require Export Kinds Series.

(* The atoms of a predicate whose arguments lie in the ranges of the slots. *)
Definition pattern := (predicate * list slot)%type.
Definition atoms_of size names (patterns : list pattern) : list atom :=
  flat_map (fun '(p, free) => map (pair p) (tuples (map (range_of size names) free))) patterns.
Definition numbers_of (patterns : list pattern) := map (fun pat => number (fst pat)) patterns.

Lemma in_tuples {A} (choices : list (list A)) chosen : In chosen (tuples choices) <-> Forall2 (@In A) chosen choices.
Proof.
  revert chosen. induction choices as [|first rest IH]; intros chosen; simpl.
  - split; [intros [<-|[]]; constructor | inversion 1; auto].
  - rewrite in_flat_map. setoid_rewrite in_map_iff. setoid_rewrite IH.
    split; [intros (x & Hx & l & <- & H); now constructor | inversion 1; eauto].
Qed.

Lemma atoms_of_numbers size names patterns a : In a (atoms_of size names patterns) -> In (number (fst a)) (numbers_of patterns).
Proof. intros ([p free] & Member & (l & <- & _)%in_map_iff)%in_flat_map. apply in_map_iff. now exists (p, free). Qed.

Section Checks.
  Variables (lay : layout) (summed : list pattern).

  (* [subject] is the population of variable 0, if it may be used. *)
  Definition argument_fits (subject : option population) (v : nat) (s : slot) : bool :=
    match nth_error (subject :: map Some (named lay)) v, s with
    | Some (Some p), Among q => (p =? q)%nat && listed q (declared lay)
    | Some _, Named k => (v =? S k)%nat
    | _, _ => false
    end.

  Fixpoint arguments_fit subject (arguments : list nat) (free : list slot) : bool :=
    match arguments, free with
    | [], [] => true
    | v :: arguments, s :: free => argument_fits subject v s &&& arguments_fit subject arguments free
    | _, _ => false
    end.

  Definition in_scope (arguments : list nat) := forallb (fun v => (v <=? length (named lay))%nat) arguments.

  Definition is_summed subject (p : predicate) (arguments : list nat) :=
    in_scope arguments && existsb (fun '(q, free) => same_predicate p q &&& arguments_fit subject arguments free) summed.

  (* The formula has no atom of p, or is one with other arguments. *)
  Definition unaffected (p : predicate) (arguments : list nat) (f : code) : bool :=
    avoids [number p] f ||
    match f with CAtom _ others => in_scope others && negb (list_eqb Nat.eqb arguments others) | _ => false end.

  Fixpoint facts_summable (l : list (code * bool)) : bool :=
    match l with
    | [] => true
    | (CAtom p arguments, _) :: later =>
        is_summed None p arguments && forallb (fun fact => unaffected p arguments (fst fact)) later &&& facts_summable later
    | _ => false
    end.

  Fixpoint features_summable (hidden parents : list feature) : bool :=
    match hidden with
    | [] => true
    | (q, CAtom p arguments) :: later =>
        is_summed (Some q) p arguments && listed 0 arguments &&
        forallb (fun other => unaffected p arguments (snd other)) (later ++ parents) &&& features_summable later parents
    | _ => false
    end.

  Definition unaffected_by (hidden : list feature) (f : code) : bool :=
    forallb (fun own => match snd own with CAtom p arguments => unaffected p arguments f | _ => false end) hidden.
End Checks.

(* The profiles of the kinds that are left when the hidden features are summed out. *)
Fixpoint merge (hidden parents : list feature) (profiles : kind -> profile) : kind -> profile :=
  match hidden with
  | [] => profiles
  | (p, _) :: later => merge later parents (fun u =>
      if (population_of (later ++ parents) u =? p)%nat then convolve_profiles (profiles (xI u)) (profiles (xO u)) else profiles (xO u))
  end.

Lemma merge_truthful weight hidden parents : forall profiles,
  (forall t, truthful weight (profiles t)) -> forall u, truthful weight (merge hidden parents profiles u).
Proof.
  induction hidden as [|[p f] later IH]; intros profiles H; [exact H|]. apply IH.
  intros u. destruct (_ =? p)%nat; auto using convolve_truthful.
Qed.

Section Soundness.
  Variables (size : sizes) (lay : layout) (names others : list individual) (summed : list pattern).
  Hypothesis Fits : fits size lay names others.

  Definition ground (p : predicate) (arguments : list nat) (x : individual) : atom := (p, map (lookup (x :: names)) arguments).

  Lemma other_unnamed x : In x others -> ~ In x names.
  Proof.
    intros (before & after & Split)%in_split Named. generalize (all_distinct _ _ _ _ Fits).
    rewrite Split, app_assoc. intros []%NoDup_remove_2. auto with datatypes.
  Qed.

  Lemma ground_injective p q arguments arguments' x y : ~ In x names -> ~ In y names ->
    in_scope lay arguments = true -> in_scope lay arguments' = true ->
    ground p arguments x = ground q arguments' y -> arguments = arguments' /\ (In O arguments -> x = y).
  Proof.
    intros X Y. unfold in_scope. rewrite <- (named_populations _ _ _ _ Fits), map_length. intros A B [= _ Same].
    revert arguments' B Same. induction arguments as [|u arguments IH]; intros [|v arguments'] B Same; try easy.
    simpl in A, B. split_tests. injection Same as Here Later. rewrite Nat.leb_le in *. destruct (IH ltac:(easy) arguments') as [-> Subject]; auto.
    unfold lookup in Here. destruct u as [|u], v as [|v]; simpl in Here; [auto | ..].
    - destruct X. rewrite Here. now apply nth_In.
    - destruct Y. rewrite <- Here. now apply nth_In.
    - enough (u = v) as -> by (split; [easy | now intros [|Zero%Subject]]).
      apply (proj1 (NoDup_nth _ (O, O)) (all_distinct _ _ _ _ Fits)); rewrite ?app_length, ?app_nth1; auto; lia.
  Qed.

  Lemma unaffected_ignores p arguments f x y : ~ In x names -> ~ In y names -> in_scope lay arguments = true ->
    unaffected lay p arguments f = true -> ignores (fun w => truth size w (y :: names) f) (ground p arguments x).
  Proof.
    intros X Y Scope [Avoids|Atom]%orb_prop; [apply avoids_ignores with (1 := Avoids); now left|].
    destruct f as [|q arguments'| | | | | |]; try easy. apply andb_prop in Atom as [Scope' Differ].
    intros w b. apply assign_other. intros [-> _]%(ground_injective p q arguments arguments'); auto.
    now rewrite (proj2 (same_numbers_eq _ _) eq_refl) in Differ.
  Qed.

  Lemma is_summed_in subject p arguments x : is_summed lay summed subject p arguments = true ->
    (forall q, subject = Some q -> In x others /\ fst x = q) -> In (ground p arguments x) (atoms_of size names summed).
  Proof.
    intros [_ ([q free] & Member & H)%existsb_exists]%andb_prop Subject. split_tests. apply same_predicate_eq in H as <-.
    apply in_flat_map. exists (p, free). split; [easy|]. apply (in_map (pair p)), in_tuples. clear Member. revert free H0.
    induction arguments as [|v arguments IH]; intros [|s free] H; try easy; [constructor|].
    simpl in H. split_tests. constructor; [|now apply IH]. revert H. unfold argument_fits, lookup.
    rewrite <- (named_populations _ _ _ _ Fits). destruct v as [|v]; simpl.
    - destruct subject as [q|], s; try easy. intros [->%Nat.eqb_eq Declared%listed_in]%andb_prop.
      apply Fits; [easy|]. destruct (Subject _ eq_refl). auto with datatypes.
    - rewrite !nth_error_map. destruct (nth_error names v) as [y|] eqn:Name; [|easy]. rewrite (nth_error_nth _ _ _ Name).
      destruct s as [q|k]; simpl; [|intros <-%Nat.eqb_eq; rewrite Name; now left].
      intros [<-%Nat.eqb_eq Declared%listed_in]%andb_prop. apply Fits; [easy|]. apply nth_error_In in Name. auto with datatypes.
  Qed.

  Lemma sum_facts spare l w : ~ In spare names -> facts_summable lay summed l = true ->
    average (atoms_of size names summed) (fun w => indicator (facts_hold (truth size w (spare :: names)) l)) w = (/ 2) ^ length l.
  Proof.
    intros Spare. induction l as [|[[|p arguments| | | | | |] b] later IH]; try easy; [intros _; now apply average_constant|].
    cbn [facts_summable]. rewrite <- andb_lazy_alt. intros [[Summed Apart]%andb_prop Later%IH]%andb_prop.
    rewrite <- (average_absorb [ground p arguments spare]) by (intros a [<-|[]]; now apply is_summed_in with (1 := Summed)).
    cbn [length pow]. rewrite <- Later, <- average_scale. apply average_ext. intros w'.
    assert (Rest : ignores (fun w => facts_hold (truth size w (spare :: names)) later) (ground p arguments spare)).
    { apply andb_prop in Summed as [Scope _]. clear IH Later w. intros w v.
      induction later as [|[f c] later IH]; [easy|]. simpl in *. split_tests. now rewrite IH, (unaffected_ignores p arguments f). }
    cbn [average facts_hold forallb]. fold facts_hold. rewrite !indicator_and. unfold facts_hold in *. rewrite !Rest.
    unfold truth at 1 3. cbn [meaning holds]. fold (ground p arguments spare). rewrite !assign_same. destruct b; simpl; field.
  Qed.

  Definition over_kinds (crowd : list individual) features (factor : kind -> nat -> R) (w : world) : R :=
    product (kinds_of lay features) (fun t => factor t (count_among size names crowd features w t)).

  Definition shift_at (t : kind) (factor : kind -> nat -> R) u := if (t =? u)%positive then shift (factor u) else factor u.

  Lemma over_kinds_cons x crowd features factor w :
    over_kinds (x :: crowd) features factor w = over_kinds crowd features (shift_at (kind_of size names features w x) factor) w.
  Proof. apply product_ext. intros t _. unfold count_among, shift_at. simpl. now destruct (_ =? t)%positive. Qed.

  Definition crowd_of (q : population) (crowd : list individual) := filter (fun x => (fst x =? q)%nat) crowd.

  (* The binomial theorem, for each kind at once: by induction, one individual after another. *)
  Lemma sum_feature q p arguments later :
    in_scope lay arguments = true -> In O arguments ->
    (forall r f, In (r, f) later -> unaffected lay p arguments f = true) ->
    forall crowd, NoDup crowd -> incl crowd others -> forall factor w,
    sum_out (map (ground p arguments) (crowd_of q crowd)) (over_kinds crowd ((q, CAtom p arguments) :: later) factor) w =
    over_kinds crowd later (fun u => if (population_of later u =? q)%nat then convolve (factor (xI u)) (factor (xO u)) else factor (xO u)) w.
  Proof.
    intros Scope Subject Apart. set (features := (q, CAtom p arguments) :: later).
    assert (Kind : forall x y, In x others -> In y others -> ignores (fun w => kind_of size names later w y) (ground p arguments x)).
    { intros x y X Y. apply kind_ignores. eauto using unaffected_ignores, other_unnamed. }
    induction 1 as [|x crowd New _ IH]; intros Crowd factor w.
    { unfold over_kinds. simpl. rewrite product_flat_map. apply product_ext. intros u _. destruct (_ =? q)%nat; folds; cbn; ring. }
    apply incl_cons_inv in Crowd as [X Crowd]. specialize (IH Crowd).
    assert (Step : forall w, sum_out (map (ground p arguments) (crowd_of q crowd)) (over_kinds (x :: crowd) features factor) w =
      sum_out (map (ground p arguments) (crowd_of q crowd)) (over_kinds crowd features (shift_at (kind_of size names features w x) factor)) w).
    { assert (Own : forall y, In y (crowd_of q crowd) -> ignores (fun w => kind_of size names features w x) (ground p arguments y)).
      { intros y [Y _]%filter_In w' b. cbn [features kind_of]. rewrite (Kind y x) by auto. unfold truth. cbn [meaning holds].
        rewrite assign_other; [easy|]. intros [_ Same]%(ground_injective p p arguments arguments); auto using other_unnamed.
        now rewrite Same in Y. }
      clear - Own. induction (crowd_of q crowd) as [|y l IH]; intros w; simpl sum_out; [apply over_kinds_cons|].
      rewrite !IH, !(Own y); auto with datatypes. }
    rewrite over_kinds_cons. cbn [crowd_of filter]. fold (crowd_of q crowd). destruct (fst x =? q)%nat eqn:Here; cbn [map sum_out];
      rewrite !Step, !IH; cbn [features kind_of]; rewrite Here; cbn [andb]; set (own := kind_of size names later w x).
    - unfold truth. cbn [meaning holds]. fold (ground p arguments x). rewrite !assign_same, !(Kind x x) by easy. fold own.
      unfold over_kinds. rewrite !(count_ignores size names crowd later (ground p arguments x)) by auto. symmetry.
      apply (product_additive _ own); [apply kinds_distinct | apply kind_listed, Fits, X | ..]; unfold shift_at; cbn [Pos.eqb].
      + rewrite Pos.eqb_refl. unfold own. now rewrite population_of_kind, Here.
      + intros u Differ. destruct (Pos.eqb_spec own u); [congruence | easy].
    - apply product_ext. intros u _. unfold shift_at. cbn [Pos.eqb]. destruct (Pos.eqb_spec own u) as [<-|]; [|easy].
      unfold own. now rewrite population_of_kind, Here.
  Qed.

  Variable weight : nat -> R.

  Definition profile_product features (profiles : kind -> profile) := over_kinds others features (fun t => series_value weight (terms (profiles t))).
  Definition halving (hidden : list feature) : R := product hidden (fun own => / 2 ^ length (crowd_of (fst own) others)).

  Lemma halving_positive hidden : halving hidden > 0.
  Proof. apply product_positive. intros. apply Rinv_0_lt_compat, pow_lt. lra. Qed.

  Lemma others_distinct : NoDup others.
  Proof. generalize (all_distinct _ _ _ _ Fits). clear. induction names; [easy | inversion 1; auto]. Qed.

  Theorem sum_features parents (rest : world -> R) w hidden : features_summable lay summed hidden parents = true ->
    (forall q p arguments x, In (q, CAtom p arguments) hidden -> In x others -> is_summed lay summed (Some q) p arguments = true ->
       fst x = q -> ignores rest (ground p arguments x)) ->
    forall profiles,
    average (atoms_of size names summed) (fun w => rest w * profile_product (hidden ++ parents) profiles w) w =
    halving hidden * average (atoms_of size names summed) (fun w => rest w * profile_product parents (merge hidden parents profiles) w) w.
  Proof.
    unfold halving. induction hidden as [|[q [|p arguments| | | | | |]] later IH]; try easy; [intros; now rewrite product_nil, Rmult_1_l|].
    cbn [features_summable]. rewrite <- andb_lazy_alt.
    intros [[[Summed Subject%listed_in]%andb_prop Apart]%andb_prop Later]%andb_prop Rest profiles.
    cbn [merge]. rewrite product_cons, Rmult_assoc, <- IH, <- average_scale by eauto with datatypes.
    rewrite <- (average_absorb (map (ground p arguments) (crowd_of q others))).
    2: { intros a (x & <- & [X Here%Nat.eqb_eq]%filter_In)%in_map_iff. apply is_summed_in with (1 := Summed). now intros r [= <-]. }
    apply average_ext. intros w'. rewrite average_factor.
    2: { intros a (x & <- & [X Here%Nat.eqb_eq]%filter_In)%in_map_iff. eauto with datatypes. }
    apply (Rmult_eq_reg_l (2 ^ length (map (ground p arguments) (crowd_of q others)))); [|apply pow_nonzero; lra].
    rewrite (Rmult_comm (rest w')), <- Rmult_assoc, <- sum_out_average. unfold profile_product. cbn [app fst].
    rewrite sum_feature, map_length; auto using others_distinct, incl_refl.
    - rewrite <- Rmult_assoc, Rinv_r, Rmult_1_l, Rmult_comm by (apply pow_nonzero; lra).
      apply f_equal, (f_equal (fun factor => over_kinds others _ factor w')). extensionality u. extensionality n.
      destruct (_ =? q)%nat; [symmetry; apply convolve_series_value | easy].
    - now apply andb_prop in Summed.
    - intros r f Member. now apply (proj1 (forallb_forall _ _) Apart (r, f)).
  Qed.
End Soundness.
