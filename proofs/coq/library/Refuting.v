(* Refuting a claim by two worlds. The definitions are computed as they stand, with each weight as a
   symbol, and what remains is that one real number is not zero. *)
From Aggcheck Require Export Proving.

(* How often the precision may double, the size of each population, and the true atoms of the two worlds. *)
Record counterexample := Counterexample { doublings : nat; size_list : list nat; first_world : list atom; second_world : list atom }.

Definition same_individuals : list individual -> list individual -> bool :=
  list_eqb (fun '(p, i) '(q, j) => (i =? j)%nat &&& (p =? q)%nat).
Definition same_atoms (a b : atom) := same_predicate (fst a) (fst b) &&& same_individuals (snd a) (snd b).
Definition world_of (true_atoms : list atom) : world := fun a => existsb (same_atoms a) true_atoms.

Lemma assign_quickly w a v : (fun b => if same_atoms a b then v else w b) = assign w a v.
Proof.
  extensionality b. unfold assign. enough (Same : same_atoms a b = true <-> a = b) by (destruct same_atom, same_atoms; intuition easy).
  destruct a, b. unfold same_atoms, same_individuals. rewrite <- andb_lazy_alt, andb_true_iff, same_predicate_eq, list_eqb_eq; [simpl; intuition congruence|].
  intros [] []. rewrite <- andb_lazy_alt, andb_true_iff, !Nat.eqb_eq. intuition congruence.
Qed.

Section Grounding.
  Variables (size : sizes) (constants : list individual).

  (* Variable j + 1 stands for e to the power of weight j. *)
  Definition clause_polynomial (w : world) (c : clause) : polynomial :=
    let scopes := groundings size constants (slots c) [] in
    let test scope := truth size w scope (body c) in
    if soft c then match length (filter test scopes) with
                   | O => constant 1
                   | S n => [([(Pos.of_succ_nat (label c), Pos.of_succ_nat n)], 1%Z)]
                   end
    else if forallb test scopes then constant 1 else [].

  Fixpoint weight_polynomial (clauses : list clause) (w : world) : polynomial :=
    match clauses with
    | [] => constant 1
    | c :: later => match clause_polynomial w c with [] => [] | own => multiply own (weight_polynomial later w) end
    end.

  Fixpoint sum_polynomial (atoms : list atom) (clauses : list clause) (w : world) : polynomial :=
    match atoms with
    | [] => weight_polynomial clauses w
    | a :: rest => add (sum_polynomial rest clauses (fun b => if same_atoms a b then true else w b))
                       (sum_polynomial rest clauses (fun b => if same_atoms a b then false else w b))
    end.

  Variable weight : nat -> R.

  Definition factor_at (x : positive) : R := exp (weight (pred (Pos.to_nat x))).

  Lemma weight_polynomial_value clauses w :
    value factor_at (weight_polynomial clauses w) = weight_of size (map (line_of weight constants) clauses) w.
  Proof.
    rewrite weight_of_lines. unfold total. induction clauses as [|c later IH]; [apply constant_value|].
    rewrite product_cons, <- IH. replace (clause_value _ _ _ _ _) with (value factor_at (clause_polynomial w c)).
    - cbn [weight_polynomial]. destruct clause_polynomial; rewrite ?multiply_value, ?value_nil; ring.
    - unfold clause_polynomial, clause_value, ground_factor. destruct (soft c).
      + rewrite product_exp, sum_scale, sum_indicator. destruct length as [|n]; [now rewrite constant_value, Rmult_0_r, exp_0|].
        rewrite value_cons, monomial_value_cons, monomial_value_nil, value_nil. unfold factor_at.
        rewrite SuccNat2Pos.pred_id, SuccNat2Pos.id_succ, <- Rpower_pow by apply exp_pos. unfold Rpower. rewrite ln_exp, (Rmult_comm (INR _)). ring.
      + rewrite product_indicator. destruct forallb; now autorewrite with values.
  Qed.

  Lemma sum_polynomial_value atoms clauses : forall w,
    value factor_at (sum_polynomial atoms clauses w) = sum_out atoms (weight_of size (map (line_of weight constants) clauses)) w.
  Proof.
    induction atoms as [|a atoms IH]; intros w; simpl; [apply weight_polynomial_value|]. now rewrite add_value, !IH, !assign_quickly.
  Qed.

  Lemma allowed_positive clauses w : allows size constants w clauses = true -> weight_of size (map (line_of weight constants) clauses) w > 0.
  Proof.
    rewrite weight_of_lines. intros H. apply product_positive. intros c Member. apply (proj1 (forallb_forall _ _) H) in Member.
    unfold clause_value, ground_factor. destruct (soft c); simpl in Member; [rewrite product_exp; apply exp_pos|].
    rewrite product_indicator, Member. apply Rlt_0_1.
  Qed.
End Grounding.

(* Zero if a and b are the same positive multiple of r and s. *)
Definition gap (a r b s : polynomial) : polynomial :=
  match a, r, b, s with
  | [], _ :: _, _, _ => r
  | _ :: _, [], _, _ => a
  | _, _, [], _ :: _ => s
  | _, _, _ :: _, [] => b
  | _, _, _, _ => add (multiply a s) (negate (multiply b r))
  end.

Lemma gap_zero point a r b s c : c > 0 -> value point a = c * value point r -> value point b = c * value point s ->
  value point (gap a r b s) = 0.
Proof.
  intros Positive A B. destruct a, r, b, s; cbv beta iota delta [gap]; rewrite ?add_value, ?negate_value, ?multiply_value, ?value_nil in *;
    first [nra | rewrite A, B; ring].
Qed.

Definition is_gap (doublings : nat) (values weights : list expression) (p : polynomial) : bool :=
  eventually doublings is_nonzero (fun bits =>
    let parameters := map (enclose bits []) values in
    enclose_polynomial bits (map (fun weight => enclose bits parameters (Exp weight)) weights) p).

Lemma nth_encloses {A} (l : list A) found (number : A -> R) default k : (forall a, encloses (found a) (number a)) ->
  encloses (nth k (map found l) None) (nth k (map number l) default).
Proof. intros H. revert k. induction l; intros [|k]; simpl; auto. Qed.

Lemma is_gap_nonzero doublings values weights p : is_gap doublings values weights p = true ->
  value (factor_at (weight_number (map (evaluate []) values) weights)) p <> 0.
Proof.
  intros Gap. set (x := value _ p).
  enough (exists b, contains b x /\ is_nonzero b = true) as (b & Contains & Test) by eauto using nonzero_contains.
  apply eventually_sound with (2 := Gap).
  intros bits. apply enclose_polynomial_sound. intros j. unfold factor_at, weight_number.
  rewrite <- (map_nth (fun weight => exp (evaluate _ weight))). apply nth_encloses. intros weight.
  apply (enclose_sound _ _ _ (Exp weight)). intros k. apply nth_encloses. intros. apply closed_encloses.
Qed.

Section Claims.
  (* [values] are those of the parameters. *)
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

  Definition refutes (new old base : list clause) : bool :=
    let summed := sum_polynomial size constants (ground_atoms size added) new in
    sizes_allowed && allows size constants w base && allows size constants w' base &&
    is_gap (doublings example) values weights (gap (summed w) (weight_polynomial size constants old w) (summed w') (weight_polynomial size constants old w')).

  Theorem not_dependent_by_example base addition : refutes addition [] base = true ->
    ~ dependent extents (model_of base) added (model_of addition).
  Proof.
    intros [Checks Nonzero%is_gap_nonzero]%andb_prop Claim. apply Nonzero. split_tests.
    destruct (Claim size ltac:(now apply sizes_within) w w') as [Positive Same]; try now apply allowed_positive.
    apply gap_zero with (1 := Positive); simpl; now rewrite constant_value, Rmult_1_r, sum_polynomial_value.
  Qed.

  Theorem different_by_example old new : refutes new old [] = true ->
    ~ same_distribution extents (model_of old) added (model_of new).
  Proof.
    intros [Checks Nonzero%is_gap_nonzero]%andb_prop Claim. apply Nonzero. split_tests.
    destruct (Claim size ltac:(now apply sizes_within)) as (c & Positive & Same).
    apply gap_zero with (1 := Positive); rewrite sum_polynomial_value, weight_polynomial_value; apply Same.
  Qed.
End Claims.
