(* Refuting a claim by two worlds. Their weights are computed from the ground formulas, in balls, and
   what remains is that one real number is not zero. *)
From Aggcheck Require Export Proving Trees.

Record counterexample := Counterexample {
  doublings : nat;  (* how often the precision may double *)
  size_list : list nat;
  order : list atom;  (* the added atoms; the last is summed out first *)
  first_world : list atom;  (* the true atoms *)
  second_world : list atom
}.

Section Grounding.
  (* [values] are those of the parameters. *)
  Variables (values weights : list expression) (constants : list individual) (size : sizes) (bits : Z).

  Let weight := weight_number (map (evaluate []) values) weights.

  Lemma factor_around j :
    encloses (enclose bits (map (enclose bits []) values) (Exp (nth j weights (Integer 0)))) (exp (weight j)).
  Proof.
    apply (enclose_sound _ _ _ (Exp _)). clear weight. induction values; intros [|k]; simpl; auto using closed_encloses.
  Qed.

  (* The world comes last, so that two worlds share the enclosure of each weight. *)
  Definition clause_factors (added : list atom) (c : clause) : world -> list (tree enclosed) :=
    let (yes, no) := if soft c then (Enclosed (fun _ => exp (weight (label c))) _ (factor_around (label c)), whole_number 1)
                     else (whole_number 1, whole_number 0) in
    fun w =>
    let trees := map (fun scope => truth_tree size added w (meaning scope (body c))) (groundings size constants (slots c) []) in
    map (fun '(t, n) => let often := power_enclosed bits yes n in map_tree (fun b : bool => if b then often else no) t)
        (fold_right tally [] trees).

  Definition summed_weight (added : list atom) (clauses : list clause) : world -> enclosed :=
    let factors := map (clause_factors added) clauses in
    fun w => read w (joint bits (fold_right (eliminate bits) (flat_map (fun own => own w) factors) added)).

  Lemma clause_factors_value added parents c w :
    product_at (clause_factors added c parents) w = clause_value weight constants size (overlay added parents w) c.
  Proof.
    unfold clause_value, truth. erewrite product_ext by (intros; now rewrite <- read_truth).
    rewrite <- (product_map _ (fun scope => truth_tree size added parents (meaning scope (body c))) (fun t => ground_factor weight c (read w t))).
    rewrite <- tally_product. unfold clause_factors, product_at, ground_factor.
    destruct (soft c); rewrite product_map; apply product_ext; intros [t n] _; rewrite read_map; destruct read; cbn -[Pos.to_nat];
      rewrite ?Rmult_1_r, ?Rmult_0_r, ?exp_0, ?pow1, ?pow_i by apply Pos2Nat.is_pos; easy.
  Qed.

  Lemma summed_weight_value added clauses w :
    real_of (summed_weight added clauses w) = sum_out added (weight_of size (map (line_of weight constants) clauses)) w.
  Proof.
    unfold summed_weight. rewrite read_joint, eliminate_all, <- (sum_out_overlay added w (weight_of _ _)). f_equal. extensionality w'.
    rewrite weight_of_lines. unfold product_at. rewrite product_flat_map, product_map. apply product_ext. intros c _. apply clause_factors_value.
  Qed.

  Lemma allowed_positive clauses w : allows size constants w clauses = true -> weight_of size (map (line_of weight constants) clauses) w > 0.
  Proof.
    rewrite weight_of_lines. intros H. apply product_positive. intros c Member. apply (proj1 (forallb_forall _ _) H) in Member.
    unfold clause_value, ground_factor. destruct (soft c); simpl in Member; [rewrite product_exp; apply exp_pos|].
    rewrite product_indicator, Member. apply Rlt_0_1.
  Qed.
End Grounding.

Definition is_zero (x : enclosed) := match around x with Some b => (magnitude b =? 0)%Z | None => false end.

Lemma is_zero_value x : is_zero x = true -> real_of x = 0.
Proof. unfold is_zero. generalize (is_around x). destruct (around x); [apply zero_contains | easy]. Qed.

(* Zero if a and b are the same positive multiple of r and s. *)
Definition gap bits (a r b s : enclosed) : enclosed :=
  if is_zero a && negb (is_zero r) then r else if is_zero r && negb (is_zero a) then a
  else if is_zero b && negb (is_zero s) then s else if is_zero s && negb (is_zero b) then b
  else plus_enclosed bits (times_enclosed bits a s) (times_enclosed bits (whole_number (-1)) (times_enclosed bits b r)).

Lemma gap_zero bits a r b s c : c > 0 -> real_of a = c * real_of r -> real_of b = c * real_of s -> real_of (gap bits a r b s) = 0.
Proof.
  intros Positive A B. unfold gap.
  repeat (destruct (_ && _) eqn:Test; [apply andb_prop in Test as [Zero%is_zero_value _]; nra | clear Test]).
  change (real_of a * real_of s + -1 * (real_of b * real_of r) = 0). rewrite A, B. ring.
Qed.

Section Claims.
  Variables (values weights : list expression) (constants : list individual).
  Variables (extents : list extent) (added : list predicate) (example : counterexample).

  Let size : sizes := fun p => nth p (size_list example) O.
  Let w := world_of (first_world example).
  Let w' := world_of (second_world example).
  Let model_of := model_of (map (evaluate []) values) weights constants.

  Definition sizes_allowed :=
    forallb (fun e => match e with any_size_from p n => (n <=? size p)%nat | fixed_size p n => (size p =? n)%nat end) extents.

  Lemma sizes_within : sizes_allowed = true -> List.Forall (within size) extents.
  Proof. unfold sizes_allowed. rewrite forallb_forall, Forall_forall. intros H [p n|p n] E%H; [now apply Nat.leb_le | now apply Nat.eqb_eq]. Qed.

  Definition tells_apart (new old : list clause) : bool :=
    forallb (world_of (order example)) (ground_atoms size added) && forallb (world_of (ground_atoms size added)) (order example) &&
    eventually (doublings example) is_nonzero (fun bits =>
      let above := summed_weight values weights constants size bits (order example) new in
      let below := summed_weight values weights constants size bits [] old in
      around (gap bits (above w) (below w) (above w') (below w'))).

  Lemma tells_apart_sound new old c : tells_apart new old = true -> c > 0 ->
    g size added (model_of new) w = c * weight_of size (model_of old) w ->
    g size added (model_of new) w' = c * weight_of size (model_of old) w' -> False.
  Proof.
    intros [[All Only]%andb_prop Apart]%andb_prop Positive. rewrite forallb_forall in All, Only. unfold g.
    rewrite !sum_out_average, !(average_same_atoms (ground_atoms size added) (order example)) by (intros a A; apply world_of_true; auto).
    set (m := 2 ^ _). pose (n := 2 ^ length (order example)). assert (0 < m /\ 0 < n) as [M N] by (split; apply pow_lt; lra).
    intros First Second. apply eventually_sound with (x := 0) in Apart as (b & Contains & Test); [now apply (nonzero_contains _ _ Contains)|].
    intros bits. cbv zeta. erewrite <- gap_zero with (c := n * c / m); [apply is_around | apply Rdiv_lt_0_compat; nra | ..].
    all: rewrite !summed_weight_value, sum_out_average; cbn [sum_out]; apply Rmult_eq_reg_l with m; [|lra].
    - transitivity (n * (c * weight_of size (model_of old) w)); [rewrite <- First | ]; unfold model_of, Proving.model_of, n; field; lra.
    - transitivity (n * (c * weight_of size (model_of old) w')); [rewrite <- Second | ]; unfold model_of, Proving.model_of, n; field; lra.
  Qed.

  Definition refutes (new old base : list clause) : bool :=
    sizes_allowed && allows size constants w base && allows size constants w' base && tells_apart new old.

  Theorem not_dependent_by_example base addition : refutes addition [] base = true ->
    ~ dependent extents (model_of base) added (model_of addition).
  Proof.
    intros [Checks Apart]%andb_prop Claim. split_tests.
    destruct (Claim size ltac:(now apply sizes_within) w w') as [Positive Same]; try now apply allowed_positive.
    apply (tells_apart_sound _ _ _ Apart Positive); rewrite <- ?Same; symmetry; apply Rmult_1_r.
  Qed.

  Theorem different_by_example old new : refutes new old [] = true ->
    ~ same_distribution extents (model_of old) added (model_of new).
  Proof.
    intros [Checks Apart]%andb_prop Claim. split_tests.
    destruct (Claim size ltac:(now apply sizes_within)) as (c & Positive & Same). apply (tells_apart_sound _ _ _ Apart Positive); apply Same.
  Qed.
End Claims.
