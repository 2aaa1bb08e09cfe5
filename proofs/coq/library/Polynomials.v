(* Sparse polynomials with integer coefficients. Sorting makes equal polynomials look alike, but no
   proof relies on it. *)
From Aggcheck Require Export Sums.

(* Variables, each with its exponent. *)
Definition monomial := list (positive * positive).
Definition polynomial := list (monomial * Z).

Fixpoint compare_monomials (m n : monomial) : comparison :=
  match m, n with
  | [], [] => Eq
  | [], _ => Lt
  | _, [] => Gt
  | (x, e) :: m, (y, f) :: n =>
      match (x ?= y)%positive, (e ?= f)%positive with
      | Eq, Eq => compare_monomials m n
      | Eq, order | order, _ => order
      end
  end.

Definition same_monomial m n := match compare_monomials m n with Eq => true | _ => false end.

Fixpoint times_variable (x e : positive) (m : monomial) : monomial :=
  match m with
  | [] => [(x, e)]
  | (y, f) :: rest =>
      match (x ?= y)%positive with
      | Lt => (x, e) :: m
      | Eq => (x, (e + f)%positive) :: rest
      | Gt => (y, f) :: times_variable x e rest
      end
  end.

Definition times_monomial (m n : monomial) := fold_right (fun '(x, e) => times_variable x e) n m.

Definition prepend (m : monomial) (z : Z) (p : polynomial) : polynomial :=
  match z with Z0 => p | _ => (m, z) :: p end.

Fixpoint add_term (m : monomial) (z : Z) (p : polynomial) : polynomial :=
  match p with
  | [] => prepend m z []
  | (n, c) :: rest =>
      match compare_monomials m n with
      | Lt => prepend m z p
      | Eq => prepend m (z + c) rest
      | Gt => (n, c) :: add_term m z rest
      end
  end.

Definition constant (z : Z) : polynomial := prepend [] z [].
Definition variable (x : positive) : polynomial := [([(x, 1%positive)], 1%Z)].
Definition add (p q : polynomial) : polynomial := fold_right (fun '(m, z) => add_term m z) q p.
Definition negate (p : polynomial) : polynomial := map (fun '(m, z) => (m, (- z)%Z)) p.
Definition add_all {A} (items : list A) (f : A -> polynomial) := fold_right add [] (map f items).

Definition multiply (p q : polynomial) : polynomial :=
  add_all p (fun '(m, z) => map (fun '(n, c) => (times_monomial m n, (z * c)%Z)) q).

Fixpoint raise (p : polynomial) (e : positive) : polynomial :=
  match e with
  | xH => p
  | xO half => let root := raise p half in multiply root root
  | xI half => let root := raise p half in multiply p (multiply root root)
  end.

Definition substitute (image : positive -> polynomial) (p : polynomial) : polynomial :=
  add_all p (fun '(m, z) => fold_right (fun '(x, e) => multiply (raise (image x) e)) (constant z) m).

Lemma compare_monomials_eq m n : compare_monomials m n = Eq -> m = n.
Proof.
  revert n. induction m as [|[x e] m IH]; intros [|[y f] n]; simpl; try easy.
  destruct (Pos.compare_spec x y), (Pos.compare_spec e f); try easy. intros ->%IH. congruence.
Qed.

Lemma same_monomial_eq m n : same_monomial m n = true -> m = n.
Proof. unfold same_monomial. generalize (compare_monomials_eq m n). destruct compare_monomials; now auto. Qed.

Section Values.
  Variable point : positive -> R.

  Definition monomial_value (m : monomial) := product m (fun '(x, e) => point x ^ Pos.to_nat e).
  Definition value (p : polynomial) := sum p (fun '(m, z) => IZR z * monomial_value m).

  Lemma value_nil : value [] = 0.
  Proof. reflexivity. Qed.

  Lemma value_cons m z p : value ((m, z) :: p) = IZR z * monomial_value m + value p.
  Proof. reflexivity. Qed.

  Lemma monomial_value_nil : monomial_value [] = 1.
  Proof. reflexivity. Qed.

  Lemma monomial_value_cons x e m : monomial_value ((x, e) :: m) = point x ^ Pos.to_nat e * monomial_value m.
  Proof. reflexivity. Qed.

  Lemma times_variable_value x e m :
    monomial_value (times_variable x e m) = point x ^ Pos.to_nat e * monomial_value m.
  Proof.
    induction m as [|[y f] m IH]; simpl; [reflexivity|].
    destruct (Pos.compare_spec x y) as [->| |];
      rewrite !monomial_value_cons, ?IH, ?Pos2Nat.inj_add, ?pow_add; ring.
  Qed.

  Lemma times_monomial_value m n : monomial_value (times_monomial m n) = monomial_value m * monomial_value n.
  Proof.
    induction m as [|[x e] m IH]; simpl;
      rewrite ?times_variable_value, ?IH, ?monomial_value_cons, ?monomial_value_nil; ring.
  Qed.

  Lemma prepend_value m z p : value (prepend m z p) = IZR z * monomial_value m + value p.
  Proof. destruct z; simpl; rewrite ?value_cons; ring. Qed.

  Lemma add_term_value m z p : value (add_term m z p) = IZR z * monomial_value m + value p.
  Proof.
    induction p as [|[n c] p IH]; simpl; [apply prepend_value|].
    destruct (compare_monomials m n) eqn:Order; [apply compare_monomials_eq in Order as -> | ..];
      rewrite ?prepend_value, !value_cons, ?IH, ?plus_IZR; ring.
  Qed.

  Lemma constant_value z : value (constant z) = IZR z.
  Proof. unfold constant. rewrite prepend_value, monomial_value_nil, value_nil. ring. Qed.

  Lemma variable_value x : value (variable x) = point x.
  Proof. unfold variable, value, monomial_value. folds. simpl. ring. Qed.

  Lemma add_value p q : value (add p q) = value p + value q.
  Proof. induction p as [|[m z] p IH]; simpl; rewrite ?add_term_value, ?IH, ?value_cons, ?value_nil; ring. Qed.

  Lemma negate_value p : value (negate p) = - value p.
  Proof. induction p as [|[m z] p IH]; simpl; rewrite ?value_cons, ?value_nil, ?IH, ?opp_IZR; ring. Qed.

  Lemma add_all_value {A} (items : list A) f : value (add_all items f) = sum items (fun x => value (f x)).
  Proof. unfold add_all. induction items as [|x items IH]; simpl; now rewrite ?add_value, ?IH. Qed.

  Lemma multiply_value p q : value (multiply p q) = value p * value q.
  Proof.
    unfold multiply. rewrite add_all_value, Rmult_comm. unfold value at 3. rewrite <- sum_scale.
    apply sum_ext. intros [m z] _. unfold value. rewrite sum_map, Rmult_comm, <- sum_scale.
    apply sum_ext. intros [n c] _. rewrite mult_IZR, times_monomial_value. ring.
  Qed.

  Lemma raise_value p e : value (raise p e) = value p ^ Pos.to_nat e.
  Proof.
    induction e as [e IH|e IH|]; cbn [raise];
      rewrite ?multiply_value, ?IH, ?Pos2Nat.inj_xI, ?Pos2Nat.inj_xO; simpl; rewrite ?pow_add; simpl; ring.
  Qed.
End Values.

Lemma substitute_value point image p :
  value point (substitute image p) = value (fun x => value point (image x)) p.
Proof.
  unfold substitute. rewrite add_all_value. apply sum_ext. intros [m z] _.
  induction m as [|[x e] m IH]; cbn [fold_right].
  - rewrite constant_value, monomial_value_nil. ring.
  - rewrite multiply_value, raise_value, IH, monomial_value_cons. ring.
Qed.

Arguments value : simpl never.
Arguments constant : simpl never.
Arguments variable : simpl never.
#[export] Hint Rewrite value_nil constant_value variable_value add_value negate_value @add_all_value
  multiply_value raise_value : values.
