(* Models as data that a program can inspect. [meaning] and [line_of] turn them into the formulas
   and lines of Semantics.v, so Coq itself confirms that the data is the model of the statement. *)
From Aggcheck Require Export Averages.

(* A variable is the number of binders between it and its own. *)
Inductive code :=
| CTruth
| CAtom (p : predicate) (arguments : list nat)
| CEqual (u v : nat)
| CNot (f : code)
| CAnd (f h : code)
| CIff (f h : code)
| CAtLeast (k : nat) (p : population) (f : code)
| COpaque (f : code).  (* means f, and asks that it be treated like an atom *)

Definition COr f h := CNot (CAnd (CNot f) (CNot h)).
Definition CImplies f h := CNot (CAnd f (CNot h)).
Definition CForall p f := CNot (CAtLeast 1 p (CNot f)).
Definition CAtMost k p f := CNot (CAtLeast (k + 1) p f).
Definition CExactly k p f := CAnd (CAtLeast k p f) (CAtMost k p f).

Definition lookup (scope : list individual) (v : nat) : individual := nth v scope (0, 0)%nat.

Fixpoint meaning (scope : list individual) (f : code) : formula :=
  match f with
  | CTruth => Truth
  | CAtom p arguments => Atom p (map (lookup scope) arguments)
  | CEqual u v => Equal (lookup scope u) (lookup scope v)
  | CNot f => Not (meaning scope f)
  | CAnd f h => And (meaning scope f) (meaning scope h)
  | CIff f h => Iff (meaning scope f) (meaning scope h)
  | CAtLeast k p f => AtLeast k p (fun x => meaning (x :: scope) f)
  | COpaque f => meaning scope f
  end.

Definition truth size w scope f := holds size w (meaning scope f).

(* A free variable ranges over a population, or is the individual at a position of a list of names. *)
Inductive slot := Among (p : population) | Named (k : nat).

(* The label of a soft clause is also the number of its weight. Slots bind from the outside in. *)
Record clause := Clause { label : nat; soft : bool; slots : list slot; body : code }.

Definition range_of size (names : list individual) (s : slot) : list individual :=
  match s with
  | Among p => members size p
  | Named k => match nth_error names k with Some x => [x] | None => [] end
  end.

(* The scope of each grounding. *)
Definition groundings size names (free : list slot) (scope : list individual) :=
  map (fun chosen => rev_append chosen scope) (tuples (map (range_of size names) free)).

Lemma groundings_cons size names s free scope : groundings size names (s :: free) scope =
  flat_map (fun x => groundings size names free (x :: scope)) (range_of size names s).
Proof.
  unfold groundings. simpl. induction (range_of size names s) as [|x l IH]; simpl; [reflexivity|].
  now rewrite map_app, map_map, IH.
Qed.

Section Clauses.
  Variables (weight : nat -> R) (names : list individual).

  Fixpoint bind (free : list slot) (scope : list individual) (inner : list individual -> line) : line :=
    match free with
    | [] => inner scope
    | Among p :: rest => Each p (fun x => bind rest (x :: scope) inner)
    | Named k :: rest => match nth_error names k with Some x => bind rest (x :: scope) inner | None => Hard Truth end
    end.

  Definition line_of (c : clause) : line :=
    bind (slots c) [] (fun scope => (if soft c then Soft (weight (label c)) else Hard) (meaning scope (body c))).

  Variable size : sizes.

  Definition ground_factor (c : clause) (is_true : bool) : R :=
    if soft c then exp (weight (label c) * indicator is_true) else indicator is_true.

  Definition clause_value (w : world) (c : clause) : R :=
    product (groundings size names (slots c) []) (fun scope => ground_factor c (truth size w scope (body c))).

  Definition total (clauses : list clause) (w : world) : R := product clauses (clause_value w).

  Lemma bind_factor w free scope inner :
    factor size w (bind free scope inner) = product (groundings size names free scope) (fun s => factor size w (inner s)).
  Proof.
    revert scope. induction free as [|s free IH]; intros scope; [cbn; folds; ring|].
    rewrite groundings_cons, product_flat_map. destruct s as [p|k]; simpl.
    - apply product_ext. auto.
    - destruct nth_error; folds; rewrite ?IH; simpl; ring.
  Qed.

  Theorem weight_of_lines clauses w : weight_of size (map line_of clauses) w = total clauses w.
  Proof.
    unfold weight_of. rewrite product_map. apply product_ext. intros c _. unfold line_of. rewrite bind_factor.
    apply product_ext. intros scope _. unfold ground_factor, truth.
    destruct (soft c); simpl; destruct holds; simpl; now rewrite ?Rmult_1_r, ?Rmult_0_r, ?exp_0.
  Qed.

  Lemma total_nonnegative clauses w : 0 <= total clauses w.
  Proof.
    apply product_nonnegative. intros c. apply product_nonnegative. intros scope. unfold ground_factor.
    destruct (soft c); [apply Rlt_le, exp_pos | apply indicator_bounds].
  Qed.

  Lemma total_nonzero clauses w : total clauses w <> 0 <-> forall c, In c clauses -> clause_value w c <> 0.
  Proof.
    split; [intros H c Member Zero; now apply H, (product_zero _ _ c)|].
    unfold total. induction clauses; intros H; folds; [lra|].
    apply Rmult_integral_contrapositive_currified; auto with datatypes.
  Qed.
End Clauses.

(** * What a formula reads *)

Definition listed (n : nat) (l : list nat) : bool := existsb (Nat.eqb n) l.

Lemma listed_in n l : listed n l = true <-> In n l.
Proof.
  unfold listed. rewrite existsb_exists. setoid_rewrite Nat.eqb_eq. split; [now intros (m & H & ->) | eauto].
Qed.

(* Whether each atom passes a test, which is told the number that variable v has at that place. *)
Fixpoint all_atoms (test : nat -> predicate -> list nat -> bool) (v : nat) (f : code) : bool :=
  match f with
  | CTruth | CEqual _ _ => true
  | CAtom p arguments => test v p arguments
  | CNot f | COpaque f => all_atoms test v f
  | CAnd f h | CIff f h => all_atoms test v f &&& all_atoms test v h
  | CAtLeast _ _ f => all_atoms test (S v) f
  end.

Lemma all_atoms_ignore size test x a :
  (forall v scope p arguments, test v p arguments = true -> lookup scope v = x -> a <> (p, map (lookup scope) arguments)) ->
  forall f v scope, all_atoms test v f = true -> lookup scope v = x -> ignores (fun w => truth size w scope f) a.
Proof.
  intros Apart. unfold ignores, truth.
  induction f as [| | |f IH|f IHf h IHh|f IHf h IHh|k p f IH|f IH]; simpl; intros v0 scope H Holder w b;
    split_tests; try (f_equal; now eauto).
  - apply assign_other. eauto.
  - do 2 f_equal. apply filter_ext. intros y. now apply (IH (S v0)).
  - eauto.
Qed.

(* No atom has a predicate with one of these numbers. *)
Definition avoids (numbers : list nat) : code -> bool := all_atoms (fun _ p _ => negb (listed (number p) numbers)) 0.
Definition all_avoid numbers (clauses : list clause) := forallb (fun c => avoids numbers (body c)) clauses.

Lemma avoids_ignores size numbers f scope a :
  avoids numbers f = true -> In (number (fst a)) numbers -> ignores (fun w => truth size w scope f) a.
Proof.
  intros H Member%listed_in. eapply all_atoms_ignore; [|exact H|reflexivity].
  intros v s p arguments Test _ ->. simpl in *. now rewrite Member in Test.
Qed.

Lemma all_avoid_ignores weight names size numbers clauses a :
  all_avoid numbers clauses = true -> In (number (fst a)) numbers -> ignores (total weight names size clauses) a.
Proof.
  intros H Member w b. apply product_ext. intros c Hc. apply product_ext. intros scope _. f_equal.
  apply (avoids_ignores size numbers); auto. now apply (proj1 (forallb_forall _ _) H).
Qed.

(** * Renaming and comparing *)

Definition both {A B C} (combine : A -> B -> C) (a : option A) (b : option B) : option C :=
  match a, b with Some x, Some y => Some (combine x y) | _, _ => None end.

Definition rename_all (image : nat -> option nat) : list nat -> option (list nat) :=
  fold_right (fun v => both cons (image v)) (Some []).

(* Fails if a free variable has no image. *)
Fixpoint rename (image : nat -> option nat) (f : code) : option code :=
  match f with
  | CTruth => Some CTruth
  | CAtom p arguments => option_map (CAtom p) (rename_all image arguments)
  | CEqual u v => both CEqual (image u) (image v)
  | CNot f => option_map CNot (rename image f)
  | CAnd f h => both CAnd (rename image f) (rename image h)
  | CIff f h => both CIff (rename image f) (rename image h)
  | CAtLeast k p f =>
      option_map (CAtLeast k p) (rename (fun v => match v with O => Some O | S v => option_map S (image v) end) f)
  | COpaque f => rename image f
  end.

Lemma rename_meaning f : forall image renamed scope scope', rename image f = Some renamed ->
  (forall u v, image u = Some v -> lookup scope u = lookup scope' v) -> meaning scope f = meaning scope' renamed.
Proof.
  induction f as [|p arguments|u v|f IH|f IHf h IHh|f IHf h IHh|k p f IH|f IH];
    simpl; intros image renamed scope scope' H Agree; eauto;
    repeat match type of H with context [rename ?i ?f] => destruct (rename i f) eqn:?; [|discriminate] end;
    try (injection H as <-; simpl; f_equal; eauto).
  - destruct (rename_all image arguments) as [l|] eqn:E; [|easy]. injection H as <-. simpl. f_equal.
    revert l E. induction arguments as [|u arguments IH]; simpl; intros l E; [now injection E as <-|].
    destruct (image u) eqn:U, (rename_all image arguments); try easy. injection E as <-. simpl. f_equal; auto.
  - destruct (image u) eqn:U, (image v) eqn:V; try easy. injection H as <-. simpl. f_equal; auto.
  - extensionality x. eapply IH; [eassumption|]. intros [|u] v; [now intros [= <-]|].
    destruct (image u) eqn:U; [|easy]. intros [= <-]. now apply Agree.
Qed.

Definition same_predicate (p q : predicate) := (number p =? number q)%nat &&& list_eqb Nat.eqb (places p) (places q).

Fixpoint same_code (f h : code) : bool :=
  match f, h with
  | CTruth, CTruth => true
  | CAtom p us, CAtom q vs => same_predicate p q &&& list_eqb Nat.eqb us vs
  | CEqual u v, CEqual u' v' => (u =? u')%nat &&& (v =? v')%nat
  | CNot f, CNot h => same_code f h
  | CAnd f1 f2, CAnd h1 h2 | CIff f1 f2, CIff h1 h2 => same_code f1 h1 &&& same_code f2 h2
  | CAtLeast k p f, CAtLeast l q h => (k =? l)%nat &&& (p =? q)%nat &&& same_code f h
  | _, _ => false
  end.

Lemma same_numbers_eq (l m : list nat) : list_eqb Nat.eqb l m = true <-> l = m.
Proof. apply list_eqb_eq, Nat.eqb_eq. Qed.

Lemma same_predicate_eq p q : same_predicate p q = true <-> p = q.
Proof.
  destruct p, q. unfold same_predicate. simpl.
  rewrite <- andb_lazy_alt, andb_true_iff, Nat.eqb_eq, same_numbers_eq. intuition congruence.
Qed.

Lemma same_code_eq f : forall h, same_code f h = true -> f = h.
Proof.
  induction f; intros [] H; try discriminate; simpl in H; split_tests; f_equal; auto;
    now (apply Nat.eqb_eq || apply same_predicate_eq || apply same_numbers_eq).
Qed.
