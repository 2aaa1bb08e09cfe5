(* The zero test. Each factor e^w is a quotient of polynomials in a few generators, such as e^0.1 or
   the square root of 2, and those can be compared. The generators come with the proof. A poor
   choice makes a test fail, and never makes it wrong. *)
From Coq Require Import QArith Qreals.
From Aggcheck Require Export ClosedForms.
Open Scope R_scope.

Inductive expression :=
| Integer (z : Z)
| Param (k : nat)
| Sum (a b : expression)
| Product (a b : expression)
| Negation (a : expression)
| Reciprocal (a : expression)
| Ln (a : expression)
| Exp (a : expression)
| Sqrt (a : expression).

Inductive generator :=
| Itself (u : expression)
| ExpOver (u : expression) (k : positive)  (* exp (u / k) *)
| Root (n k : positive).                   (* the k-th root of n *)

Definition same_expression (a b : expression) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.

Fixpoint rational (e : expression) : option Q :=
  let both operation a b := match a, b with Some p, Some q => Some (operation p q) | _, _ => None end in
  match e with
  | Integer z => Some (inject_Z z)
  | Sum a b => both Qplus (rational a) (rational b)
  | Product a b => both Qmult (rational a) (rational b)
  | Negation a => option_map Qopp (rational a)
  | Reciprocal a => option_map Qinv (rational a)
  | _ => None
  end.

Definition integer (q : Q) : option Z :=
  let z := (Qnum q / Zpos (Qden q))%Z in if Qeq_bool q (inject_Z z) then Some z else None.

(** * Quotients of polynomials *)

Definition quotient := (polynomial * polynomial)%type.
Definition whole (p : polynomial) : quotient := (p, constant 1).
Definition same_polynomial : polynomial -> polynomial -> bool :=
  list_eqb (fun '(m, y) '(n, z) => (y =? z)%Z &&& same_monomial m n).

Definition add_quotients '((a, b) : quotient) '((c, d) : quotient) : quotient :=
  if same_polynomial b d then (add a c, b) else (add (multiply a d) (multiply c b), multiply b d).
Definition multiply_quotients '((a, b) : quotient) '((c, d) : quotient) : quotient :=
  (multiply a c, multiply b d).
Definition raise_quotient '((a, b) : quotient) (z : Z) : quotient :=
  match z with Z0 => whole (constant 1) | Zpos e => (raise a e, raise b e) | Zneg e => (raise b e, raise a e) end.

Definition combine_options {A} (operation : A -> A -> A) (a b : option A) : option A :=
  match a, b with Some x, Some y => Some (operation x y) | _, _ => None end.

Fixpoint first_success {A B} (attempt : A -> option B) (l : list A) : option B :=
  match l with
  | [] => None
  | x :: rest => match attempt x with None => first_success attempt rest | found => found end
  end.

Lemma first_success_found {A B} (attempt : A -> option B) l y :
  first_success attempt l = Some y -> exists x, attempt x = Some y.
Proof. induction l as [|x l IH]; simpl; [easy|]. destruct (attempt x) eqn:E; [intros [= <-]; eauto | auto]. Qed.

Section Generators.
  Variable generators : list generator.

  Definition generator_at (x : positive) := nth (pred (Pos.to_nat x)) generators (Itself (Integer 0)).
  Definition search (attempt : positive -> option quotient) :=
    first_success attempt (map Pos.of_succ_nat (seq 0 (length generators))).

  (* Generator x to the power q k, if that is an integer. *)
  Definition generator_power (x : positive) (q : Q) (k : positive) : option quotient :=
    option_map (raise_quotient (whole (variable x))) (integer (q * inject_Z (Zpos k))).

  Definition opaque_value (e : expression) := search (fun x =>
    match generator_at x with
    | Itself u => if same_expression u e then Some (whole (variable x)) else None
    | _ => None
    end).

  Definition opaque_exponential (q : Q) (e : expression) := search (fun x =>
    match generator_at x with
    | ExpOver u k => if same_expression u e then generator_power x q k else None
    | _ => None
    end).

  Fixpoint natural_power (fuel : nat) (n : positive) (q : Q) : option quotient :=
    match n, fuel with
    | xH, _ => Some (whole (constant 1))
    | _, O => None
    | _, S fuel => search (fun x =>
        match generator_at x with
        | Root p k =>
            let rest := Z.to_pos (Zpos n / Zpos p) in
            if (p * rest =? n)%positive
            then combine_options multiply_quotients (generator_power x q k) (natural_power fuel rest q)
            else None
        | _ => None
        end)
    end.

  Definition rational_power (e : expression) (q : Q) : option quotient :=
    match option_map Qred (rational e) with
    | Some (Zpos n # d) => combine_options multiply_quotients (natural_power (Pos.size_nat n) n q)
                                                              (natural_power (Pos.size_nat d) d (- q))
    | _ => None
    end.

  (* The value of e, and the value of exp (q e). *)
  Fixpoint quotient_of (e : expression) : option quotient :=
    match e with
    | Integer z => Some (whole (constant z))
    | Sum a b => combine_options add_quotients (quotient_of a) (quotient_of b)
    | Product a b => combine_options multiply_quotients (quotient_of a) (quotient_of b)
    | Negation a => option_map (multiply_quotients (whole (constant (-1)))) (quotient_of a)
    | Reciprocal a => option_map (fun f => raise_quotient f (-1)) (quotient_of a)
    | Exp a => exponential_of 1 a
    | Sqrt a => rational_power a (1 # 2)
    | _ => opaque_value e
    end
  with exponential_of (q : Q) (e : expression) : option quotient :=
    match rational e, e with
    | Some r, _ => if Qeq_bool (q * r) 0 then Some (whole (constant 1)) else opaque_exponential (q * r) (Integer 1)
    | _, Sum a b => combine_options multiply_quotients (exponential_of q a) (exponential_of q b)
    | _, Negation a => exponential_of (- q) a
    | _, Product a b =>
        match rational a, rational b with
        | Some r, _ => exponential_of (q * r) b
        | _, Some r => exponential_of (q * r) a
        | _, _ => opaque_exponential q e
        end
    | _, Ln a =>
        match integer q, rational a with
        | Some z, _ => option_map (fun f => raise_quotient f z) (quotient_of a)
        | _, Some _ => rational_power a q
        | _, _ => opaque_exponential q e
        end
    | _, _ => opaque_exponential q e
    end.

  (* Replaces each k-th power of a k-th root. *)
  Definition reduced_power (x e : positive) : polynomial :=
    match generator_at x with
    | Root n k => multiply (constant (Zpos n ^ (Zpos e / Zpos k)))
                           (match (Zpos e mod Zpos k)%Z with Zpos r => raise (variable x) r | _ => constant 1 end)
    | _ => [([(x, e)], 1%Z)]
    end.

  Definition reduce (p : polynomial) : polynomial :=
    add_all p (fun '(m, z) => fold_right (fun '(x, e) => multiply (reduced_power x e)) (constant z) m).

  Fixpoint real_quotient (factors : list (option quotient)) (a : positive_real) : option quotient :=
    match a with
    | Factor j => nth j factors None
    | Natural n => Some (whole (constant (Zpos n)))
    | Plus a b => combine_options add_quotients (real_quotient factors a) (real_quotient factors b)
    | Times a b => combine_options multiply_quotients (real_quotient factors a) (real_quotient factors b)
    | Power a z => option_map (fun f => raise_quotient f z) (real_quotient factors a)
    end.

  Definition combination factors : list (Z * positive_real) -> option quotient :=
    fold_right (fun '(z, a) => combine_options add_quotients
                  (option_map (multiply_quotients (whole (constant z))) (real_quotient factors a)))
               (Some (whole [])).

  Definition test_for (weights : list expression) : zero_test :=
    let factors := map (exponential_of 1) weights in
    fun l => match combination factors l with
             | Some (numerator, _) => match reduce numerator with [] => true | _ => false end
             | None => false
             end.

  (** * Why the test is sound *)

  Variable parameters : list R.

  Fixpoint evaluate (e : expression) : R :=
    match e with
    | Integer z => IZR z
    | Param k => nth k parameters 0
    | Sum a b => evaluate a + evaluate b
    | Product a b => evaluate a * evaluate b
    | Negation a => - evaluate a
    | Reciprocal a => / evaluate a
    | Ln a => ln (evaluate a)
    | Exp a => exp (evaluate a)
    | Sqrt a => sqrt (evaluate a)
    end.

  Fixpoint defined (e : expression) : Prop :=
    match e with
    | Integer _ | Param _ => True
    | Sum a b | Product a b => defined a /\ defined b
    | Negation a | Exp a | Sqrt a => defined a
    | Reciprocal a => defined a /\ evaluate a <> 0
    | Ln a => defined a /\ 0 < evaluate a
    end.

  Definition weight_number (weights : list expression) (j : nat) := evaluate (nth j weights (Integer 0)).

  Let point (x : positive) : R :=
    match generator_at x with
    | Itself u => evaluate u
    | ExpOver u k => exp (evaluate u / IZR (Zpos k))
    | Root n k => exp (ln (IZR (Zpos n)) / IZR (Zpos k))
    end.

  Let is (f : quotient) (r : R) := value point (snd f) <> 0 /\ value point (fst f) = r * value point (snd f).
  Let gives (found : option quotient) (r : R) := forall f, found = Some f -> is f r.

  Lemma gives_equal found r s : gives found r -> r = s -> gives found s.
  Proof. now intros H <-. Qed.

  Lemma whole_is p : is (whole p) (value point p).
  Proof. split; simpl; rewrite constant_value; lra. Qed.

  Lemma constant_gives z : gives (Some (whole (constant z))) (IZR z).
  Proof. intros f [= <-]. rewrite <- (constant_value point). apply whole_is. Qed.

  Lemma same_polynomial_eq p q : same_polynomial p q = true -> p = q.
  Proof.
    revert q. induction p as [|[m y] p IH]; intros [|[n z] q] H; try easy. cbn in H. split_tests.
    f_equal; [f_equal|]; auto using same_monomial_eq. now apply Z.eqb_eq.
  Qed.

  Lemma sum_gives a b r s : gives a r -> gives b s -> gives (combine_options add_quotients a b) (r + s).
  Proof.
    destruct a as [[a c]|], b as [[b d]|]; try easy. intros A B f [= <-].
    destruct (A _ eq_refl) as [Hc Ha], (B _ eq_refl) as [Hd Hb]. cbn [fst snd] in *.
    destruct (same_polynomial c d) eqn:Same; [apply same_polynomial_eq in Same as ->|];
      split; cbn [fst snd]; autorewrite with values; rewrite ?Ha, ?Hb; auto; ring.
  Qed.

  Lemma product_gives a b r s : gives a r -> gives b s -> gives (combine_options multiply_quotients a b) (r * s).
  Proof.
    destruct a as [[a c]|], b as [[b d]|]; try easy. intros A B f [= <-].
    destruct (A _ eq_refl) as [Hc Ha], (B _ eq_refl) as [Hd Hb]. cbn [fst snd] in *.
    split; cbn [fst snd]; autorewrite with values; rewrite ?Ha, ?Hb; auto; ring.
  Qed.

  Lemma multiple_gives z a r : gives a r -> gives (option_map (multiply_quotients (whole (constant z))) a) (IZR z * r).
  Proof. exact (product_gives _ a _ r (constant_gives z)). Qed.

  Lemma power_gives a r z : gives a r -> r <> 0 -> gives (option_map (fun f => raise_quotient f z) a) (powerRZ r z).
  Proof.
    destruct a as [[a c]|]; [|easy]. intros A Nonzero. destruct (A _ eq_refl) as [Hc Ha].
    destruct z; [apply constant_gives | ..]; intros f [= <-]; split; cbn [fst snd powerRZ] in *;
      rewrite !raise_value, ?Ha, ?Rpow_mult_distr; auto using pow_nonzero.
    field. now apply pow_nonzero.
  Qed.

  Lemma search_gives attempt r : (forall x, gives (attempt x) r) -> gives (search attempt) r.
  Proof. intros H f [x Found]%first_success_found. now apply (H x). Qed.

  Lemma integer_value q z : integer q = Some z -> Q2R q = IZR z.
  Proof.
    unfold integer. destruct Qeq_bool eqn:E; [|easy]. intros [= <-].
    rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ E)). unfold Q2R. simpl. field.
  Qed.

  Lemma rational_value e r : rational e = Some r -> evaluate e = Q2R r.
  Proof.
    revert r. induction e; cbn [rational evaluate]; try discriminate;
      repeat (destruct (rational _) in *; [|discriminate]); intros r [= <-];
      rewrite ?(IHe1 _ eq_refl), ?(IHe2 _ eq_refl), ?(IHe _ eq_refl), ?Q2R_plus, ?Q2R_mult, ?Q2R_opp; auto.
    - unfold Q2R. simpl. field.
    - destruct (Qeq_dec q 0) as [Zero|]; [|now rewrite Q2R_inv].
      rewrite (Qeq_eqR _ _ Zero), (Qeq_eqR (/ q) 0), RMicromega.Q2R_0 by now rewrite Zero. apply Rinv_0.
  Qed.

  Lemma generator_power_gives x q k u : point x = exp (u / IZR (Zpos k)) -> gives (generator_power x q k) (exp (Q2R q * u)).
  Proof.
    intros Point. unfold generator_power. destruct integer as [z|] eqn:E; [|easy]. apply integer_value in E.
    eapply gives_equal; [apply (power_gives (Some (whole (variable x))) (point x))|]; rewrite ?Point.
    - intros f [= <-]. rewrite <- Point, <- variable_value. apply whole_is.
    - apply Rgt_not_eq, exp_pos.
    - rewrite powerRZ_Rpower by apply exp_pos. unfold Rpower. rewrite ln_exp, <- E, Q2R_mult.
      f_equal. unfold Q2R at 2. simpl. field. now apply not_0_IZR.
  Qed.

  Lemma opaque_value_gives e : gives (opaque_value e) (evaluate e).
  Proof.
    apply search_gives. intros x. generalize (whole_is (variable x)). rewrite variable_value. unfold point at 1.
    destruct generator_at; try easy. destruct same_expression as [->|]; [|easy]. now intros H f [= <-].
  Qed.

  Lemma opaque_exponential_gives q e : gives (opaque_exponential q e) (exp (Q2R q * evaluate e)).
  Proof.
    apply search_gives. intros x. destruct generator_at eqn:E; try easy.
    destruct same_expression as [->|]; [|easy]. apply generator_power_gives. unfold point. now rewrite E.
  Qed.

  Lemma natural_positive n : 0 < IZR (Zpos n).
  Proof. now apply IZR_lt. Qed.

  Lemma natural_power_gives fuel n q : gives (natural_power fuel n q) (exp (Q2R q * ln (IZR (Zpos n)))).
  Proof.
    revert n. induction fuel as [|fuel IH]; intros n; destruct (Pos.eq_dec n 1) as [->|Larger];
      try (rewrite ln_1, Rmult_0_r, exp_0; apply constant_gives); [now destruct n|].
    enough (H : forall x m, gives (match generator_at x with
        | Root p k => if (p * m p =? n)%positive
            then combine_options multiply_quotients (generator_power x q k) (natural_power fuel (m p) q) else None
        | _ => None end) (exp (Q2R q * ln (IZR (Zpos n))))).
    { pose (cofactor p := Z.to_pos (Zpos n / Zpos p)).
      destruct n; [| |easy]; apply search_gives; intros x; apply (H x cofactor). }
    intros x m. destruct generator_at as [| |p k] eqn:E; try easy.
    destruct (Pos.eqb_spec (p * m p) n) as [<-|]; [|easy].
    rewrite Pos2Z.inj_mul, mult_IZR, ln_mult, Rmult_plus_distr_l, exp_plus by apply natural_positive.
    apply product_gives, IH. apply generator_power_gives. unfold point. now rewrite E.
  Qed.

  Lemma rational_power_gives e q f : rational_power e q = Some f ->
    0 < evaluate e /\ is f (exp (Q2R q * ln (evaluate e))).
  Proof.
    unfold rational_power. destruct rational as [r|] eqn:E; [|easy]. cbn [option_map].
    rewrite (rational_value _ _ E), <- (Qeq_eqR _ _ (Qred_correct r)).
    destruct (Qred r) as [[|n|] d]; try easy. change (Q2R (Zpos n # d)) with (IZR (Zpos n) * / IZR (Zpos d)).
    pose proof natural_positive as Positive. intros Found. split; [now apply Rdiv_lt_0_compat|].
    revert f Found. eapply gives_equal; [apply product_gives; apply natural_power_gives|].
    rewrite <- exp_plus, ln_mult, ln_Rinv, Q2R_opp by auto using Rinv_0_lt_compat. f_equal. ring.
  Qed.

  Lemma rational_exponential_gives q e r : rational e = Some r -> gives (exponential_of q e) (exp (Q2R q * evaluate e)).
  Proof.
    intros E. replace (exponential_of q e) with
      (if Qeq_bool (q * r) 0 then Some (whole (constant 1)) else opaque_exponential (q * r) (Integer 1))
      by (destruct e; cbn [exponential_of]; now rewrite E).
    rewrite (rational_value _ _ E), <- Q2R_mult. destruct Qeq_bool eqn:Zero.
    - rewrite (Qeq_eqR _ _ (Qeq_bool_eq _ _ Zero)), RMicromega.Q2R_0, exp_0. apply constant_gives.
    - rewrite <- (Rmult_1_r (Q2R _)). apply (opaque_exponential_gives _ (Integer 1)).
  Qed.

  Lemma quotients_give e : defined e ->
    gives (quotient_of e) (evaluate e) /\ forall q, gives (exponential_of q e) (exp (Q2R q * evaluate e)).
  Proof.
    induction e as [z|k|a IHa b IHb|a IHa b IHb|a IH|a IH|a IH|a IH|a IH]; simpl defined; intros Defined;
      (split; [cbn [quotient_of] | intros q]); try apply opaque_value_gives;
      try match goal with |- gives (exponential_of _ ?e) _ =>
            destruct (rational e) eqn:E; [now apply rational_exponential_gives with (1 := E)|];
            cbn [exponential_of]; rewrite E; try apply opaque_exponential_gives
          end.
    - apply constant_gives.
    - apply sum_gives; tauto.
    - simpl. rewrite Rmult_plus_distr_l, exp_plus. apply product_gives; [apply IHa | apply IHb]; tauto.
    - apply product_gives; tauto.
    - destruct (rational a) eqn:A; [|destruct (rational b) eqn:B; [|apply opaque_exponential_gives]].
      + eapply gives_equal; [now apply IHb|]. simpl. rewrite Q2R_mult, (rational_value _ _ A). f_equal. ring.
      + eapply gives_equal; [now apply IHa|]. simpl. rewrite Q2R_mult, (rational_value _ _ B). f_equal. ring.
    - eapply gives_equal; [now apply multiple_gives, IH | simpl; ring].
    - eapply gives_equal; [now apply IH|]. simpl. rewrite Q2R_opp. f_equal. ring.
    - eapply gives_equal; [apply power_gives; [apply IH|]; tauto | simpl; now rewrite Rmult_1_r].
    - destruct (integer q) as [z|] eqn:Whole; [|destruct (rational a); [|apply opaque_exponential_gives]].
      + eapply gives_equal; [apply power_gives; [apply IH; tauto | lra]|].
        now rewrite powerRZ_Rpower, (integer_value _ _ Whole).
      + now intros f [_ H]%rational_power_gives.
    - eapply gives_equal; [now apply IH|]. now rewrite RMicromega.Q2R_1, Rmult_1_l.
    - intros f [Positive H]%rational_power_gives. simpl. rewrite <- Rpower_sqrt by easy.
      now replace (/ 2) with (Q2R (1 # 2)) by lra.
  Qed.

  Lemma reduced_power_value x e : value point (reduced_power x e) = point x ^ Pos.to_nat e.
  Proof.
    unfold reduced_power. destruct generator_at as [| |n k] eqn:E;
      try (rewrite value_cons, monomial_value_cons, monomial_value_nil; unfold value; folds; ring).
    pose proof (Z.div_mod (Zpos e) (Zpos k)) as Division. pose proof (Z.mod_pos_bound (Zpos e) (Zpos k)).
    pose proof (Z.div_pos (Zpos e) (Zpos k)). set (times := (Zpos e / Zpos k)%Z) in *.
    replace (Pos.to_nat e) with (Pos.to_nat k * Z.to_nat times + Z.to_nat (Zpos e mod Zpos k))%nat by nia.
    rewrite multiply_value, constant_value, pow_add, pow_mult. f_equal.
    - rewrite <- (Z2Nat.id times), <- pow_IZR, Nat2Z.id by lia. f_equal. unfold point. rewrite E.
      rewrite <- Rpower_pow by apply exp_pos. unfold Rpower. rewrite ln_exp, INR_IZR_INZ, positive_nat_Z.
      rewrite <- (exp_ln _ (natural_positive n)) at 1. f_equal. field. now apply not_0_IZR.
    - destruct (Zpos e mod Zpos k)%Z; now autorewrite with values.
  Qed.

  Lemma reduce_value p : value point (reduce p) = value point p.
  Proof.
    unfold reduce. rewrite add_all_value. apply sum_ext. intros [m z] _.
    induction m as [|[x e] m IH]; cbn [fold_right].
    - rewrite constant_value, monomial_value_nil. ring.
    - rewrite multiply_value, reduced_power_value, IH, monomial_value_cons. ring.
  Qed.

  Definition all_defined (weights : list expression) := fold_right (fun e => and (defined e)) True weights.

  Lemma real_quotient_gives weights a : all_defined weights ->
    gives (real_quotient (map (exponential_of 1) weights) a) (worth (weight_number weights) a).
  Proof.
    intros Defined. induction a as [j| | | |a IH z]; cbn [real_quotient worth];
      auto using constant_gives, sum_gives, product_gives.
    - unfold weight_number. revert j. induction weights as [|e weights IH]; intros [|j]; try easy.
      + rewrite <- (Rmult_1_l (evaluate _)), <- RMicromega.Q2R_1. apply quotients_give, Defined.
      + apply IH, Defined.
    - apply power_gives, Rgt_not_eq, worth_positive. exact IH.
  Qed.

  Theorem test_for_sound weights : all_defined weights -> sound_test (weight_number weights) (test_for weights).
  Proof.
    intros Defined l. unfold test_for.
    assert (Gives : gives (combination (map (exponential_of 1) weights) l)
                          (sum l (fun '(z, a) => IZR z * worth (weight_number weights) a))).
    { induction l as [|[z a] l IH]; [apply (constant_gives 0)|].
      apply sum_gives, IH. now apply multiple_gives, real_quotient_gives. }
    destruct combination as [[numerator denominator]|]; [|easy]. destruct (Gives _ eq_refl) as [Nonzero Value].
    cbn [fst snd] in *. rewrite <- reduce_value in Value. destruct (reduce numerator); [intros _|easy].
    symmetry in Value. now apply Rmult_integral in Value as [].
  Qed.
End Generators.
