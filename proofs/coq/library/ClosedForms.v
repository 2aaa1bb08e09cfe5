(* Sums of polynomials times exponentials of polynomials, and the easy half of the identity lemma:
   such a sum is zero if the terms that grow alike cancel. *)
From Aggcheck Require Export Polynomials.

(* Positive reals. [Factor j] is e to the power of weight number j. *)
Inductive positive_real :=
| Factor (j : nat)
| Natural (n : positive)
| Plus (a b : positive_real)
| Times (a b : positive_real)
| Power (a : positive_real) (z : Z).

(* The logarithm of a product of powers. *)
Definition exponent := list (positive_real * polynomial).
Definition term := (polynomial * exponent)%type.
Definition closed_form := list term.

Definition invert (e : exponent) : exponent := map (fun '(base, p) => (base, negate p)) e.
Definition substitute_exponent image (e : exponent) : exponent :=
  map (fun '(base, p) => (base, substitute image p)) e.
Definition substitute_form image (f : closed_form) : closed_form :=
  map (fun '(p, e) => (substitute image p, substitute_exponent image e)) f.
Definition exponential (e : exponent) : closed_form := [(constant 1, e)].
Definition multiply_forms (f h : closed_form) : closed_form :=
  flat_map (fun '(p, e) => map (fun '(q, d) => (multiply p q, e ++ d)) h) f.

Section Values.
  Variable weight : nat -> R.

  Fixpoint worth (a : positive_real) : R :=
    match a with
    | Factor j => exp (weight j)
    | Natural n => IZR (Zpos n)
    | Plus a b => worth a + worth b
    | Times a b => worth a * worth b
    | Power a z => powerRZ (worth a) z
    end.

  Lemma worth_positive a : 0 < worth a.
  Proof. induction a; simpl; auto using exp_pos, powerRZ_lt, IZR_lt, Pos2Z.is_pos; nra. Qed.

  Lemma ln_times a b : ln (worth (Times a b)) = ln (worth a) + ln (worth b).
  Proof. apply ln_mult; apply worth_positive. Qed.

  Lemma ln_power a z : ln (worth (Power a z)) = IZR z * ln (worth a).
  Proof. simpl. rewrite powerRZ_Rpower by apply worth_positive. apply ln_exp. Qed.

  Definition exponent_value point (e : exponent) := sum e (fun '(base, p) => ln (worth base) * value point p).
  Definition form_value point (f : closed_form) :=
    sum f (fun '(p, e) => value point p * exp (exponent_value point e)).

  Lemma exponent_value_app point e d :
    exponent_value point (e ++ d) = exponent_value point e + exponent_value point d.
  Proof. apply sum_app. Qed.

  Lemma invert_value point e : exponent_value point (invert e) = - exponent_value point e.
  Proof.
    unfold exponent_value, invert. induction e as [|[base p] e IH]; folds; rewrite ?IH, ?negate_value; ring.
  Qed.

  Lemma substitute_exponent_value point image e :
    exponent_value point (substitute_exponent image e) = exponent_value (fun x => value point (image x)) e.
  Proof.
    unfold exponent_value, substitute_exponent. rewrite sum_map. apply sum_ext.
    intros [base p] _. now rewrite substitute_value.
  Qed.

  Lemma substitute_form_value point image f :
    form_value point (substitute_form image f) = form_value (fun x => value point (image x)) f.
  Proof.
    unfold form_value, substitute_form. rewrite sum_map. apply sum_ext.
    intros [p e] _. now rewrite substitute_value, substitute_exponent_value.
  Qed.

  Lemma exponential_value point e : form_value point (exponential e) = exp (exponent_value point e).
  Proof. unfold form_value, exponential. folds. rewrite constant_value. ring. Qed.

  Lemma multiply_forms_value point f h :
    form_value point (multiply_forms f h) = form_value point f * form_value point h.
  Proof.
    unfold form_value, multiply_forms. rewrite sum_flat_map, Rmult_comm, <- sum_scale.
    apply sum_ext. intros [p e] _. rewrite sum_map, Rmult_comm, <- sum_scale.
    apply sum_ext. intros [q d] _. rewrite multiply_value, exponent_value_app, exp_plus. ring.
  Qed.
End Values.

(* All that the decision procedure knows of the weights is a test that a combination is zero. *)
Definition zero_test := list (Z * positive_real) -> bool.
Definition sound_test (weight : nat -> R) (vanishes : zero_test) :=
  forall l, vanishes l = true -> sum l (fun '(z, a) => IZR z * worth weight a) = 0.

Section Identities.
  Variables (weight : nat -> R) (vanishes : zero_test).

  (* The product of each base to the power of its monomial. *)
  Definition growth := list (monomial * positive_real).

  Fixpoint add_growth (m : monomial) (base : positive_real) (rest : growth) : growth :=
    match rest with
    | [] => [(m, base)]
    | (n, other) :: later =>
        match compare_monomials m n with
        | Lt => (m, base) :: rest
        | Eq => (m, Times base other) :: later
        | Gt => (n, other) :: add_growth m base later
        end
    end.

  Definition growth_of (e : exponent) : growth :=
    fold_right (fun '(base, p) rest => fold_right (fun '(m, z) => add_growth m (Power base z)) rest p) [] e.

  Definition same_real (a b : positive_real) := vanishes [(1, a); (-1, b)]%Z.

  (* The constant factor, and the growth that is not trivial. *)
  Fixpoint separate (whole : growth) : positive_real * growth :=
    match whole with
    | [] => (Natural 1, [])
    | (m, base) :: later =>
        let (c, rest) := separate later in
        match m with
        | [] => (Times base c, rest)
        | _ => (c, if same_real base (Natural 1) then rest else (m, base) :: rest)
        end
    end.

  Record summand := { coefficient : Z * positive_real; powers : monomial; grows : growth }.

  Definition summands (f : closed_form) : list summand :=
    flat_map (fun '(p, e) => let (c, rest) := separate (growth_of e) in
                             map (fun '(m, z) => Build_summand (z, c) m rest) p) f.

  Definition alike (s t : summand) : bool :=
    same_monomial (powers s) (powers t) &&&
    list_eqb (fun '(m, a) '(n, b) => same_monomial m n &&& same_real a b) (grows s) (grows t).

  Fixpoint classes_cancel (fuel : nat) (l : list summand) : bool :=
    match l, fuel with
    | [], _ => true
    | _, O => false
    | s :: later, S fuel =>
        let (class, rest) := partition (alike s) later in
        vanishes (map coefficient (s :: class)) &&& classes_cancel fuel rest
    end.

  Definition identical (f h : closed_form) : bool :=
    let difference := summands (f ++ multiply_forms [(constant (-1), [])] h) in
    classes_cancel (length difference) difference.

  Hypothesis Sound : sound_test weight vanishes.
  Variable point : positive -> R.

  Let growth_value (l : growth) := sum l (fun '(m, base) => monomial_value point m * ln (worth weight base)).
  Let shape s := monomial_value point (powers s) * exp (growth_value (grows s)).
  Let summand_value s := shape s * (let (z, a) := coefficient s in IZR z * worth weight a).

  Lemma same_real_worth a b : same_real a b = true -> worth weight a = worth weight b.
  Proof. intros H%Sound. autorewrite with folds in H. lra. Qed.

  Lemma add_growth_value m base rest :
    growth_value (add_growth m base rest) = monomial_value point m * ln (worth weight base) + growth_value rest.
  Proof.
    unfold growth_value. induction rest as [|[n other] rest IH]; cbn [add_growth]; [reflexivity|].
    destruct (compare_monomials m n) eqn:Order; [apply compare_monomials_eq in Order as -> | ..];
      folds; rewrite ?IH, ?ln_times; ring.
  Qed.

  Lemma growth_of_value e : growth_value (growth_of e) = exponent_value weight point e.
  Proof.
    unfold exponent_value. induction e as [|[base p] e IH]; [reflexivity|].
    rewrite sum_cons, <- IH. simpl. induction p as [|[m z] p IHp]; cbn [fold_right].
    - rewrite value_nil. ring.
    - rewrite add_growth_value, IHp, value_cons, ln_power. ring.
  Qed.

  Lemma separate_value whole :
    growth_value whole = ln (worth weight (fst (separate whole))) + growth_value (snd (separate whole)).
  Proof.
    unfold growth_value. induction whole as [|[m base] later IH]; [simpl; rewrite ln_1; ring|].
    rewrite sum_cons, IH. cbn [separate]. destruct (separate later) as [c rest], m; cbn [fst snd].
    - rewrite ln_times, monomial_value_nil. ring.
    - destruct (same_real base (Natural 1)) eqn:One; [|folds; ring].
      rewrite (same_real_worth _ _ One). simpl. rewrite ln_1. ring.
  Qed.

  Lemma summands_value f : sum (summands f) summand_value = form_value weight point f.
  Proof.
    unfold summands. rewrite sum_flat_map. apply sum_ext. intros [p e] _.
    rewrite <- growth_of_value, separate_value. destruct separate as [c rest]. cbn [fst snd].
    rewrite sum_map, exp_plus, exp_ln, Rmult_comm by apply worth_positive. unfold value.
    rewrite <- sum_scale. apply sum_ext. intros [m z] _. unfold summand_value, shape. simpl. ring.
  Qed.

  Lemma alike_shape s t : alike s t = true -> shape s = shape t.
  Proof.
    unfold alike, shape. intros H. split_tests. rewrite (same_monomial_eq _ _ H). do 2 f_equal.
    revert H0. unfold growth_value. generalize (grows t).
    induction (grows s) as [|[m a] l IH]; intros [|[n b] l'] Same; simpl in Same; try easy.
    split_tests. folds. erewrite IH, (same_monomial_eq m n), (same_real_worth a b); eauto.
  Qed.

  Lemma classes_cancel_value fuel l : classes_cancel fuel l = true -> sum l summand_value = 0.
  Proof.
    revert l. induction fuel as [|fuel IH]; intros [|s later]; try easy. cbn [classes_cancel].
    rewrite partition_as_filter, <- andb_lazy_alt. intros [Class%Sound Rest%IH]%andb_prop.
    rewrite sum_cons, (sum_partition later (alike s)), Rest, Rplus_0_r, <- sum_cons.
    rewrite <- (Rmult_0_r (shape s)), <- Class, sum_map, <- sum_scale. apply sum_ext.
    intros t [<- | [_ ->%alike_shape]%filter_In]; reflexivity.
  Qed.

  Theorem identical_values f h : identical f h = true -> form_value weight point f = form_value weight point h.
  Proof.
    intros H%classes_cancel_value. rewrite summands_value in H. unfold form_value at 1 in H.
    rewrite sum_app in H. change (form_value weight point f +
      form_value weight point (multiply_forms [(constant (-1), [])] h) = 0) in H.
    rewrite multiply_forms_value in H. unfold form_value at 2, exponent_value in H.
    autorewrite with folds values in H. rewrite exp_0 in H. lra.
  Qed.
End Identities.
