(* g as a sum with one summand for each cell on which the weight is not zero. There the log-weight
   must be linear in how the individuals of each parent kind divide among the hidden features. *)
From Aggcheck Require Export Lifting Summing.

(* Conditions on the parents, times a power product, times a series in each count. *)
Record cell_sum := CellSum { conditions : list (code * bool); outside : exponent; profiles : list (kind * profile) }.

Definition linear_base (e : exponent) (t : kind) : positive_real :=
  fold_right (fun '(b, p) rest => match find (fun '(m, _) => same_monomial m [(t, xH)]) p with
                                  | Some (_, z) => Times (Power b z) rest
                                  | None => rest
                                  end) (Natural 1) e.

Section Procedure.
  Variables (vanishes : zero_test) (lay : layout) (summed : list pattern) (hidden parents : list feature).
  Variables (fine coarse : list kind).

  Definition of_parents (fact : code * bool) := avoids (numbers_of summed) (fst fact).

  Definition sum_cell (c : cell) (e : exponent) : option cell_sum :=
    let (kept, gone) := partition of_parents (facts c) in
    let rest_of outer := e ++ invert (substitute_exponent (gather (length hidden) fine c) outer) in
    let at_corner := substitute_exponent (scatter (length hidden) fine c) e in
    let outer := at_corner ++ substitute_exponent (fun _ => []) (rest_of at_corner) in
    let inner := rest_of outer in
    let own t := Profile (counts c t) (power_on (counts c t) (linear_base inner t)) in
    if facts_summable lay summed gone && forallb (fun fact => unaffected_by lay hidden (fst fact)) gone &&&
       identical vanishes (exponential inner) (exponential (map (fun t => (linear_base inner t, count_polynomial fine c t)) fine))
    then Some (CellSum kept ((Power (Natural 2) (-1), constant (Z.of_nat (length gone))) :: outer)
                       (map (fun u => (u, merge hidden parents own u)) coarse))
    else None.

  Fixpoint sum_cells (pieces : list (cell * option exponent)) : option (list cell_sum) :=
    match pieces with
    | [] => Some []
    | (_, None) :: later => sum_cells later
    | (c, Some e) :: later => both cons (sum_cell c e) (sum_cells later)
    end.

  Definition summands_of (depth : nat) (clauses : list clause) : option (list cell_sum) :=
    if features_summable lay summed hidden parents && forallb (fun own => avoids (numbers_of summed) (snd own)) parents
    then match explore fine depth (fun c => weigh lay (hidden ++ parents) fine c clauses) everything with
         | Some pieces => sum_cells pieces
         | None => None
         end
    else None.
End Procedure.

Section Soundness.
  Variables (weight : nat -> R) (vanishes : zero_test) (size : sizes) (lay : layout) (names others : list individual).
  Variables (spare : individual) (summed : list pattern) (hidden parents : list feature).
  Hypotheses (Sound : sound_test weight vanishes) (Fits : fits size lay names others) (Spare : ~ In spare names).

  Let fine := kinds_of lay (hidden ++ parents).
  Let coarse := kinds_of lay parents.
  Let atoms := atoms_of size names summed.
  Let fact_truth w := truth size w (spare :: names).
  Let count features := count_among size names others features.
  Let point features w t := INR (count features w t).

  Definition cell_sum_value (w : world) (s : cell_sum) : R :=
    indicator (facts_hold (fact_truth w) (conditions s)) * exp (exponent_value weight (point parents w) (outside s)) *
    product (profiles s) (fun '(u, p) => series_value weight (terms p) (count parents w u)).

  Definition well_formed (s : cell_sum) := forall u p, In (u, p) (profiles s) -> In u coarse /\ truthful weight p.

  Definition on_cell (piece : cell * option exponent) (w : world) : R :=
    indicator (inside fine (fact_truth w) (count (hidden ++ parents) w) (fst piece)) *
    weight_from size names others (hidden ++ parents) w weight (snd piece).

  Lemma facts_ignore l a : (forall f b, In (f, b) l -> ignores (fun w => fact_truth w f) a) ->
    ignores (fun w => facts_hold (fact_truth w) l) a.
  Proof. intros H w b. induction l as [|[f c] l IH]; [easy|]. simpl. rewrite IH, (H f c); eauto with datatypes. Qed.

  Lemma facts_partition w l test : facts_hold (fact_truth w) l =
    facts_hold (fact_truth w) (filter test l) && facts_hold (fact_truth w) (filter (fun x => negb (test x)) l).
  Proof. induction l as [|[f b] l IH]; [easy|]. simpl. rewrite IH. destruct test; simpl; ring. Qed.

  Hypothesis Hidden : features_summable lay summed hidden parents = true.
  Hypothesis Parents : forallb (fun own => avoids (numbers_of summed) (snd own)) parents = true.

  Lemma parents_ignore a : In a atoms -> ignores (count parents) a.
  Proof.
    intros Member%atoms_of_numbers. apply count_ignores. intros x _. apply kind_ignores. intros p f Own.
    apply avoids_ignores with (2 := Member). now apply (proj1 (forallb_forall _ _) Parents (p, f)).
  Qed.

  Lemma sum_cell_value c e s : sum_cell vanishes lay summed hidden parents fine coarse c e = Some s ->
    well_formed s /\ forall w, average atoms (on_cell (c, Some e)) w = halving others hidden * cell_sum_value w s.
  Proof.
    unfold sum_cell. rewrite partition_as_filter, <- andb_lazy_alt.
    set (kept := filter (of_parents summed) _). set (gone := filter _ (facts c)).
    set (outer := substitute_exponent _ e ++ _). set (inner := e ++ _). set (own := fun t => Profile _ _).
    destruct (_ && _) eqn:Checks; [intros [= <-] | easy]. apply andb_prop in Checks as [[Gone Apart]%andb_prop Linear]. split.
    { intros u p (v & [= -> <-] & Listed)%in_map_iff. split; [easy|]. apply merge_truthful. intros t. apply power_on_truthful. }
    pose (front w := indicator (facts_hold (fact_truth w) kept) * exp (exponent_value weight (point parents w) outer)).
    assert (Front : forall a, In a atoms -> ignores front a).
    { intros a Member w b. unfold front, point. rewrite parents_ignore, (facts_ignore kept) by
        (easy || (intros f v [_ Avoids]%filter_In; apply avoids_ignores with (1 := Avoids); eapply atoms_of_numbers, Member)). easy. }
    assert (Factors : forall w, on_cell (c, Some e) w =
      front w * (indicator (facts_hold (fact_truth w) gone) * profile_product size lay names others weight (hidden ++ parents) own w)).
    { intros w. unfold on_cell, front, profile_product, over_kinds, own. cbn [fst snd terms weight_from].
      erewrite product_ext by (intros; rewrite power_on_value, <- Rpower_pow by apply worth_positive; reflexivity).
      unfold Rpower. rewrite product_mult, product_indicator, product_exp.
      transitivity (indicator (inside fine (fact_truth w) (count (hidden ++ parents) w) c) * exp (exponent_value weight (point parents w) outer) *
        exp (sum fine (fun t => point (hidden ++ parents) w t * ln (worth weight (linear_base inner t))))).
      2: { unfold inside. rewrite (facts_partition w (facts c) (of_parents summed)), !indicator_and. unfold kept, gone, point, count, fine. ring. }
      destruct inside eqn:Inside; simpl; [|ring]. rewrite !Rmult_1_l, <- exp_plus. f_equal.
      apply (identical_values weight vanishes Sound (point (hidden ++ parents) w)) in Linear.
      rewrite !exponential_value in Linear. apply exp_inv in Linear. unfold inner at 1 in Linear.
      rewrite exponent_value_app, invert_value, substitute_exponent_value in Linear.
      pose proof (gather_value size names lay others hidden parents w _ c (others_open _ _ _ _ Fits) Inside) as Gather.
      fold fine count in Gather. unfold point in *. fold (count (hidden ++ parents)) (count parents) in *. rewrite Gather in Linear.
      unfold exponent_value at 3 in Linear. rewrite sum_map in Linear.
      erewrite (sum_ext fine) in Linear by (intros; rewrite (count_polynomial_value _ _ _ _ _ Inside); apply Rmult_comm). lra. }
    intros w. rewrite (average_ext _ _ _ _ Factors), average_factor by easy. unfold atoms. rewrite sum_features; auto.
    2: { intros q p arguments x Own X [Scope _]%andb_prop _ w' b. f_equal. apply facts_ignore. intros f v Fact.
         apply (unaffected_ignores size lay names others); eauto using other_unnamed.
         rewrite forallb_forall in Apart. apply Apart in Fact. now apply (proj1 (forallb_forall _ _) Fact (q, CAtom p arguments)). }
    erewrite average_ext by (intros; apply Rmult_comm). rewrite average_factor.
    2: { intros a Member w' b. unfold profile_product, over_kinds. fold (count parents). now rewrite parents_ignore. }
    unfold fact_truth at 1. rewrite (sum_facts size lay names others) by easy.
    unfold cell_sum_value, front, profile_product, over_kinds. cbn [conditions outside profiles]. rewrite product_map.
    unfold exponent_value at 2. rewrite sum_cons, exp_plus, constant_value, <- INR_IZR_INZ, (Rmult_comm (ln _)).
    rewrite <- (Rpower_pow _ (/ 2)) by lra. replace (worth weight _) with (/ 2) by (simpl; field).
    unfold Rpower, exponent_value, coarse, count, own. ring.
  Qed.

  Lemma sum_cells_value pieces : forall l, sum_cells vanishes lay summed hidden parents fine coarse pieces = Some l ->
    List.Forall well_formed l /\
    forall w, sum pieces (fun piece => average atoms (on_cell piece) w) = halving others hidden * sum l (cell_sum_value w).
  Proof.
    induction pieces as [|[c [e|]] later IH]; intros l; cbn [sum_cells].
    - intros [= <-]. split; [constructor | intros; folds; ring].
    - destruct sum_cell as [s|] eqn:Here, sum_cells as [rest|]; try easy. intros [= <-].
      apply sum_cell_value in Here as [Formed Here]. destruct (IH _ eq_refl) as [All Later].
      split; [now constructor|]. intros w. rewrite !sum_cons, Here, Later. ring.
    - intros [All Later]%IH. split; [easy|]. intros w. rewrite sum_cons, Later.
      rewrite (average_ext _ _ (fun _ => 0)), average_constant by (easy || (intros; apply Rmult_0_r)). ring.
  Qed.
End Soundness.

Theorem summands_of_value weight vanishes size lay names others spare summed hidden parents depth clauses l :
  sound_test weight vanishes -> fits size lay names others -> ~ In spare names ->
  summands_of vanishes lay summed hidden parents (kinds_of lay (hidden ++ parents)) (kinds_of lay parents) depth clauses = Some l ->
  List.Forall (well_formed weight lay parents) l /\
  forall w, average (atoms_of size names summed) (total weight names size clauses) w =
            halving others hidden * sum l (cell_sum_value weight size names others spare parents w).
Proof.
  intros Sound Fits Spare. unfold summands_of. destruct (_ && _) eqn:Checks; [|easy]. split_tests.
  destruct explore as [pieces|] eqn:Explored; [|easy].
  intros [All Value]%(sum_cells_value weight vanishes size lay names others spare); auto. split; [easy|].
  intros w. rewrite <- Value, <- average_sum. apply average_ext. clear w. intros w.
  apply (explore_partition _ (truth size w (spare :: names)) (count_among size names others (hidden ++ parents) w)) in Explored.
  rewrite inside_everything in Explored. destruct Explored as (c & e & Around & Weighed).
  unfold on_cell. rewrite <- sum_filter, Around. folds. rewrite Rplus_0_r.
  apply (weigh_value size lay names others _ Fits spare w c); [|easy].
  assert (Member : In (c, e) [(c, e)]) by now left. rewrite <- Around in Member. now apply filter_In in Member.
Qed.
