(* Signs of real numbers, by ball arithmetic. Every midpoint is only a guess, and the radius is
   computed from its error, so none of the choices of precision needs a proof. *)
From Aggcheck Require Export Weights.

(* The numbers y 2^scale with |y - middle| <= radius. *)
Record ball := Ball { middle : Z; radius : Z; scale : Z }.

Definition contains (b : ball) (x : R) :=
  exists y, x = y * powerRZ 2 (scale b) /\ Rabs (y - IZR (middle b)) <= IZR (radius b).

Definition encloses (found : option ball) (x : R) := match found with Some b => contains b x | None => True end.

Notation "'with' b := found ; rest" := (match found with Some b => rest | None => None end) (at level 200, b name).

Section Operations.
  Open Scope Z_scope.
  Variable bits : Z.

  (* m 2^k, but for 1. Coq shifts bit by bit, so a long shift to the right is skipped. *)
  Definition shift (m k : Z) : Z := if (m =? 0) || (Z.succ (Z.log2 (Z.abs m)) <=? - k) then 0 else Z.shiftl m k.
  Definition rescale (e : Z) (b : ball) := Ball (shift (middle b) (scale b - e)) (shift (radius b) (scale b - e) + 2) e.

  Definition magnitude (b : ball) := Z.abs (middle b) + radius b.
  Definition top (b : ball) := scale b + Z.log2 (magnitude b) + 1.
  Definition rounded (b : ball) := if magnitude b =? 0 then b else rescale (top b - bits) b.

  Definition exactly (m e : Z) := Ball m 0 e.
  Definition centre (b : ball) := exactly (middle b) (scale b).
  Definition opposite (b : ball) := Ball (- middle b) (radius b) (scale b).
  Definition either_sign (b : ball) := Ball 0 (magnitude b) (scale b).
  Definition doubled (k : Z) (b : ball) := Ball (middle b) (radius b) (scale b + k).

  Definition plus_ball (a b : ball) :=
    if magnitude a =? 0 then b else if magnitude b =? 0 then a else
    let e := Z.max (top a) (top b) - bits in
    let (a, b) := (rescale e a, rescale e b) in Ball (middle a + middle b) (radius a + radius b) e.

  Definition times_ball (a b : ball) :=
    rounded (Ball (middle a * middle b) (radius a * Z.abs (middle b) + radius b * magnitude a) (scale a + scale b)).

  Definition square_ball (b : ball) := times_ball b b.
  Definition is_positive (b : ball) := radius b <? middle b.
  Definition is_nonzero (b : ball) := radius b <? Z.abs (middle b).
  Definition is_small (b : ball) := is_positive (plus_ball (exactly 1 (-1)) (opposite (either_sign b))).

  Definition inverse_ball (b : ball) : option ball :=
    let n := Z.abs (bits + Z.log2 (magnitude b)) in
    let q := 2 ^ n / middle b in
    if is_nonzero b
    then Some (Ball q ((Z.abs (2 ^ n - q * middle b) + Z.abs q * radius b) / (Z.abs (middle b) - radius b) + 1) (- n - scale b))
    else None.

  (* The root of x is within |x - s s| / s of any positive s. *)
  Definition root_ball (b : ball) : option ball :=
    let half := top b / 2 - bits in
    let guess := exactly (Z.abs (Z.sqrt (middle (rescale (2 * half) b))) + 1) half in
    with inverse := inverse_ball guess;
    Some (plus_ball guess (either_sign (times_ball (plus_ball b (opposite (square_ball guess))) inverse))).

  (* The terms of the series of exp up to the power n: their sum, and the last. *)
  Fixpoint series (t : ball) (n : nat) : option (ball * ball) :=
    match n with
    | O => Some (exactly 1 0, exactly 1 0)
    | S m => with earlier := series t m; with inverse := inverse_ball (exactly (Z.of_nat n) 0);
             let last := times_ball (times_ball (snd earlier) t) inverse in Some (plus_ball (fst earlier) last, last)
    end.

  (* For a small t, the rest of the series is less than its last term. Squaring undoes the halving. *)
  Definition exp_ball (b : ball) : option ball :=
    let k := Z.to_nat (top b + Z.sqrt bits) in
    let t := doubled (- Z.of_nat k) b in
    with terms := series t (S (Z.to_nat (Z.sqrt bits)));
    if is_small t then Some (Nat.iter k square_ball (plus_ball (fst terms) (either_sign (snd terms)))) else None.

  (* ln x is the guess plus ln (1 + t) for this t, and that is within 2 t t of a small t. *)
  Definition excess (b guess : ball) : option ball :=
    with inverse := exp_ball (opposite guess); Some (plus_ball (times_ball b inverse) (exactly (-1) 0)).

  Definition ln_near (b guess : ball) : option ball :=
    with t := excess b (centre guess);
    if is_small t then Some (plus_ball (plus_ball (centre guess) t) (either_sign (doubled 1 (square_ball t)))) else None.
End Operations.

(* Newton's method, whose early steps need few bits. *)
Fixpoint ln_guess (steps : nat) (bits : Z) (b : ball) : ball :=
  match steps with
  | O => times_ball bits (exactly (top b - 1) 0) (exactly 6393154322601327829 (-63))
  | S earlier => let guess := centre (ln_guess earlier (bits / 2 + 24) b) in
                 match excess bits b guess with Some t => plus_ball bits guess t | None => guess end
  end.

Section Expressions.
  Variable bits : Z.
  Notation plus_ball := (plus_ball bits).
  Notation times_ball := (times_ball bits).
  Notation square_ball := (square_ball bits).

  Definition ln_ball (b : ball) := ln_near bits b (ln_guess (Z.to_nat (Z.log2 bits)) (bits / 2 + 24) b).

  Fixpoint power_ball (b : ball) (e : positive) : ball :=
    match e with xH => b | xO e => square_ball (power_ball b e) | xI e => times_ball b (square_ball (power_ball b e)) end.

  Fixpoint enclose (values : list (option ball)) (e : expression) : option ball :=
    match e with
    | Integer z => Some (exactly z 0)
    | Param k => nth k values None
    | Sum a b => combine_options plus_ball (enclose values a) (enclose values b)
    | Product a b => combine_options times_ball (enclose values a) (enclose values b)
    | Negation a => option_map opposite (enclose values a)
    | Reciprocal a => with b := enclose values a; inverse_ball bits b
    | Ln a => with b := enclose values a; ln_ball b
    | Exp a => with b := enclose values a; exp_ball bits b
    | Sqrt a => with b := enclose values a; root_ball bits b
    end.
End Expressions.

(* Whether the ball passes a test with 64 bits, or after some doublings of them. *)
Fixpoint eventually (doublings : nat) (test : ball -> bool) (found : Z -> option ball) : bool :=
  match doublings with O => false | S fewer => eventually fewer test found end
  ||| match found (64 * 2 ^ Z.of_nat doublings)%Z with Some b => test b | None => false end.

(** * Why the balls contain their numbers *)

Ltac by_signs := unfold Rabs in *; repeat destruct Rcase_abs; try lra; nra.

Lemma two_to_positive k : 0 < powerRZ 2 k.
Proof. apply powerRZ_lt. lra. Qed.

Lemma two_to_sum j k : powerRZ 2 (j + k) = powerRZ 2 j * powerRZ 2 k.
Proof. apply powerRZ_add. lra. Qed.

Lemma two_to_natural k : (0 <= k)%Z -> IZR (2 ^ k) = powerRZ 2 k.
Proof. intros H. now rewrite <- (Z2Nat.id k), <- pow_IZR, pow_powerRZ. Qed.

Lemma quotient_bounds a b : (0 < b)%Z -> IZR (a / b) * IZR b <= IZR a < (IZR (a / b) + 1) * IZR b.
Proof.
  intros H. rewrite <- plus_IZR, <- !mult_IZR. pose proof (Z.div_mod a b). pose proof (Z.mod_pos_bound a b H).
  split; [apply IZR_le | apply IZR_lt]; nia.
Qed.

Lemma shift_error m k : Rabs (IZR m * powerRZ 2 k - IZR (shift m k)) <= 1.
Proof.
  unfold shift. destruct (Z.eqb_spec m 0) as [->|Nonzero]; [simpl; by_signs|].
  pose proof (two_to_positive k) as Positive. pose proof (Z.log2_nonneg (Z.abs m)).
  assert (Inverse : (k <= 0)%Z -> IZR (2 ^ (- k)) * powerRZ 2 k = 1).
  { intros. now rewrite two_to_natural, <- two_to_sum, Z.add_opp_diag_l by lia. }
  destruct (Z.leb_spec (Z.succ (Z.log2 (Z.abs m))) (- k)) as [Tiny|]; cbn [orb].
  - assert (Below : (Z.abs m < 2 ^ (- k))%Z) by (apply Z.log2_lt_pow2; lia).
    apply IZR_lt in Below. rewrite abs_IZR in Below. specialize (Inverse ltac:(lia)). by_signs.
  - destruct (Z.le_ge_cases 0 k).
    + rewrite Z.shiftl_mul_pow2, mult_IZR, two_to_natural by easy. by_signs.
    + rewrite Z.shiftl_div_pow2 by easy. specialize (Inverse ltac:(easy)).
      destruct (quotient_bounds m (2 ^ (- k))) as [Low High]; [apply Z.pow_pos_nonneg; lia|].
      apply (Rmult_le_compat_r (powerRZ 2 k)) in Low; [|lra]. apply (Rmult_lt_compat_r (powerRZ 2 k)) in High; [|lra].
      rewrite Rmult_assoc, Inverse in Low, High. by_signs.
Qed.

Lemma rescale_contains e b x : contains b x -> contains (rescale e b) x.
Proof.
  intros (y & -> & Near). exists (y * powerRZ 2 (scale b - e)). cbn [rescale middle radius scale]. split.
  - now rewrite Rmult_assoc, <- two_to_sum, Z.sub_add.
  - rewrite plus_IZR. generalize (shift_error (middle b) (scale b - e)) (shift_error (radius b) (scale b - e)).
    generalize (two_to_positive (scale b - e)). intros. by_signs.
Qed.

Lemma exactly_contains m e : contains (exactly m e) (IZR m * powerRZ 2 e).
Proof. exists (IZR m). split; [easy | simpl; by_signs]. Qed.

Lemma integer_contains m : contains (exactly m 0) (IZR m).
Proof. rewrite <- (Rmult_1_r (IZR m)). apply (exactly_contains m 0). Qed.

Lemma opposite_contains b x : contains b x -> contains (opposite b) (- x).
Proof. intros (y & -> & Near). exists (- y). simpl. rewrite opp_IZR. split; [ring | by_signs]. Qed.

Lemma doubled_contains k b x : contains b x -> contains (doubled k b) (x * powerRZ 2 k).
Proof. intros (y & -> & Near). exists y. simpl. rewrite two_to_sum. split; [ring | easy]. Qed.

Lemma either_sign_contains b x z : contains b x -> Rabs z <= Rabs x -> contains (either_sign b) z.
Proof.
  intros (y & -> & Near) Smaller. pose proof (two_to_positive (scale b)) as Positive.
  assert (exists u, z = u * powerRZ 2 (scale b)) as [u ->] by (exists (z / powerRZ 2 (scale b)); field; lra).
  exists u. split; [easy|]. rewrite !Rabs_mult in Smaller. apply Rmult_le_reg_r in Smaller; [|by_signs].
  simpl. unfold magnitude. rewrite plus_IZR, abs_IZR. by_signs.
Qed.

Lemma zero_contains b x : contains b x -> (magnitude b =? 0)%Z = true -> x = 0.
Proof.
  intros (y & -> & Near) Zero%Z.eqb_eq%(f_equal IZR). unfold magnitude in Zero. rewrite plus_IZR, abs_IZR in Zero.
  replace y with 0 by by_signs. ring.
Qed.

Lemma positive_contains b x : contains b x -> is_positive b = true -> 0 < x.
Proof. intros (y & -> & Near) H%Z.ltb_lt%IZR_lt. apply Rmult_lt_0_compat, two_to_positive. by_signs. Qed.

Lemma nonzero_contains b x : contains b x -> is_nonzero b = true -> x <> 0.
Proof.
  intros (y & -> & Near) H%Z.ltb_lt%IZR_lt. rewrite abs_IZR in H.
  apply Rmult_integral_contrapositive_currified; [by_signs | apply Rgt_not_eq, two_to_positive].
Qed.

Definition exp_term (t : R) (n : nat) := / INR (fact n) * t ^ n.

Lemma exp_term_next t n : exp_term t (S n) = exp_term t n * t * / INR (S n).
Proof. unfold exp_term. rewrite fact_simpl, mult_INR, Rinv_mult. simpl pow. ring. Qed.

Lemma exp_remainder t n : Rabs t <= / 2 -> Rabs (exp t - sum_f_R0 (exp_term t) n) <= Rabs (exp_term t n).
Proof.
  intros Small.
  assert (Halves : forall m, Rabs (exp_term t (S m)) <= Rabs (exp_term t m) / 2).
  { intros m. rewrite exp_term_next, !Rabs_mult, Rmult_assoc. apply Rmult_le_compat_l; [apply Rabs_pos|].
    assert (Large : 1 <= INR (S m)) by (rewrite S_INR; generalize (pos_INR m); lra).
    assert (0 < / INR (S m) <= / 1) by (split; [apply Rinv_0_lt_compat | apply Rinv_le_contravar]; lra).
    rewrite (Rabs_pos_eq (/ _)) by lra. generalize (Rabs_pos t). nra. }
  assert (Partial : forall m, Rabs (sum_f_R0 (exp_term t) (m + n) - sum_f_R0 (exp_term t) n)
                              <= Rabs (exp_term t n) - Rabs (exp_term t (m + n))).
  { induction m as [|m IH]; cbn [Nat.add sum_f_R0]; [|specialize (Halves (m + n)%nat)]; clear Small; by_signs. }
  apply le_epsilon. intros error Positive. unfold exp. destruct (exist_exp t) as [limit Converges]. simpl.
  destruct (Converges error Positive) as [m Close]. specialize (Close (m + n)%nat ltac:(lia)). specialize (Partial m).
  unfold R_dist in Close. fold (exp_term t) in Close. clear Small Halves. by_signs.
Qed.

Lemma ln_first_order t : Rabs t <= / 2 -> Rabs (ln (1 + t) - t) <= 2 * t * t.
Proof.
  intros Small. assert (Positive : 0 < 1 + t) by by_signs.
  generalize (exp_ineq1_le (ln (1 + t))) (exp_ineq1_le (- ln (1 + t))). rewrite exp_Ropp, exp_ln by easy. intros Above Below.
  apply (Rmult_le_compat_r (1 + t)) in Below; [|lra]. rewrite Rinv_l in Below by lra. by_signs.
Qed.

Section Soundness.
  Variable bits : Z.

  Lemma plus_contains a b x z : contains a x -> contains b z -> contains (plus_ball bits a b) (x + z).
  Proof.
    unfold plus_ball. set (e := (_ - bits)%Z). intros X Z.
    destruct (magnitude a =? 0)%Z eqn:First; [now rewrite (zero_contains _ _ X First), Rplus_0_l|].
    destruct (magnitude b =? 0)%Z eqn:Second; [now rewrite (zero_contains _ _ Z Second), Rplus_0_r|].
    destruct (rescale_contains e _ _ X) as (y & -> & A), (rescale_contains e _ _ Z) as (u & -> & B).
    exists (y + u). cbn [middle radius scale]. rewrite !plus_IZR. split; [simpl; ring | by_signs].
  Qed.

  Lemma times_contains a b x z : contains a x -> contains b z -> contains (times_ball bits a b) (x * z).
  Proof.
    intros (y & -> & A) (u & -> & B). unfold times_ball, rounded. destruct Z.eqb; [|apply rescale_contains].
    all: exists (y * u); cbn [middle radius scale]; split; [rewrite two_to_sum; ring|].
    all: replace (_ - _) with ((y - IZR (middle a)) * IZR (middle b) + (u - IZR (middle b)) * y) by (rewrite mult_IZR; ring).
    all: eapply Rle_trans; [apply Rabs_triang|]; unfold magnitude; rewrite !Rabs_mult, plus_IZR, !mult_IZR, plus_IZR, !abs_IZR.
    all: apply Rplus_le_compat; apply Rmult_le_compat; try apply Rabs_pos; auto; clear B; by_signs.
  Qed.

  Lemma nearby_contains a b x z error : contains a x -> contains b error -> Rabs (z - x) <= Rabs error ->
    contains (plus_ball bits a (either_sign b)) z.
  Proof. intros. replace z with (x + (z - x)) by ring. eauto using plus_contains, either_sign_contains. Qed.

  Lemma inverse_encloses b x : contains b x -> encloses (inverse_ball bits b) (/ x).
  Proof.
    intros (y & -> & Near). unfold inverse_ball, is_nonzero. set (n := Z.abs (bits + _)). set (q := (2 ^ n / _)%Z).
    destruct (Z.ltb_spec (radius b) (Z.abs (middle b))) as [Apart|]; [|easy]. set (slack := (Z.abs _ + _)%Z).
    destruct (quotient_bounds slack (Z.abs (middle b) - radius b)) as [_ Enough]; [lia|].
    apply IZR_lt in Apart. rewrite minus_IZR, abs_IZR in *.
    assert (Large : Rabs (IZR (middle b)) - IZR (radius b) <= Rabs y) by (clear - Near; by_signs).
    assert (Nonzero : y <> 0) by (clear - Near Apart; by_signs).
    exists (powerRZ 2 n / y). cbn [middle radius scale]. split.
    - unfold Z.sub. rewrite two_to_sum, !powerRZ_neg'. generalize (two_to_positive n) (two_to_positive (scale b)). intros. field. lra.
    - assert (Error : Rabs (powerRZ 2 n / y - IZR q) * Rabs y <= IZR slack).
      { unfold slack. rewrite <- Rabs_mult, plus_IZR, mult_IZR, !abs_IZR, minus_IZR, mult_IZR, two_to_natural by lia.
        replace (_ * y) with (powerRZ 2 n - IZR q * IZR (middle b) + IZR q * - (y - IZR (middle b))) by now field.
        eapply Rle_trans; [apply Rabs_triang|]. rewrite Rabs_mult, Rabs_Ropp. generalize (Rabs_pos (IZR q)). nra. }
      rewrite plus_IZR. generalize (Rabs_pos (powerRZ 2 n / y - IZR q)). intros.
      apply Rmult_le_reg_r with (Rabs (IZR (middle b)) - IZR (radius b)); nra.
  Qed.

  Lemma root_encloses b x : contains b x -> encloses (root_ball bits b) (sqrt x).
  Proof.
    intros X. unfold root_ball. set (half := (_ - bits)%Z). set (m := (Z.abs _ + 1)%Z).
    assert (Positive : 0 < IZR m * powerRZ 2 half) by (apply Rmult_lt_0_compat, two_to_positive; apply IZR_lt; lia).
    pose proof (exactly_contains m half) as Guess. set (s := IZR m * _) in *.
    generalize (inverse_encloses _ _ Guess). destruct inverse_ball as [inverse|]; [intros Inverse|easy].
    apply nearby_contains with s ((x + - (s * s)) * / s); unfold square_ball; auto using times_contains, plus_contains, opposite_contains.
    rewrite Rabs_mult, (Rabs_pos_eq (/ s)) by now apply Rlt_le, Rinv_0_lt_compat.
    apply Rmult_le_reg_r with s; [easy|]. rewrite Rmult_assoc, Rinv_l by lra. clearbody s. clear - Positive.
    destruct (Rle_or_lt x 0); [rewrite sqrt_neg_0 by easy | generalize (sqrt_pos x) (sqrt_sqrt x ltac:(lra)); intros]; by_signs.
  Qed.

  Lemma small_contains b t : contains b t -> is_small bits b = true -> Rabs t <= / 2.
  Proof.
    intros T Small. enough (0 < 1 * powerRZ 2 (-1) + - Rabs t) by (simpl in *; lra). apply positive_contains with (2 := Small).
    apply plus_contains, opposite_contains, (either_sign_contains _ t); [apply exactly_contains | easy | rewrite Rabs_Rabsolu; lra].
  Qed.

  Lemma series_contains b t n : contains b t -> forall terms, series bits b n = Some terms ->
    contains (fst terms) (sum_f_R0 (exp_term t) n) /\ contains (snd terms) (exp_term t n).
  Proof.
    intros T. induction n as [|n IH]; cbn [series sum_f_R0].
    - intros terms [= <-]. replace (exp_term t 0) with 1 by (unfold exp_term; simpl; field). split; apply integer_contains.
    - destruct series as [earlier|]; [destruct (IH _ eq_refl)|easy].
      generalize (inverse_encloses _ _ (integer_contains (Z.of_nat (S n)))). rewrite <- INR_IZR_INZ, exp_term_next.
      destruct inverse_ball; [intros Inverse terms [= <-]|easy]. split; cbn [fst snd]; auto using plus_contains, times_contains.
  Qed.

  Lemma exp_encloses b x : contains b x -> encloses (exp_ball bits b) (exp x).
  Proof.
    unfold exp_ball. set (k := Z.to_nat (top b + _)). intros X%(doubled_contains (- Z.of_nat k)).
    destruct series as [terms|] eqn:Found; [|easy]. destruct is_small eqn:Small; [|easy].
    destruct (series_contains _ _ _ X _ Found) as [Total Last]. apply (small_contains _ _ X) in Small.
    replace x with (x * powerRZ 2 (- Z.of_nat k) * 2 ^ k) by now rewrite pow_powerRZ, Rmult_assoc, <- two_to_sum, Z.add_opp_diag_l, Rmult_1_r.
    set (t := x * _) in *. clearbody t k. clear X Found. induction k as [|k IH]; simpl.
    - rewrite Rmult_1_r. now apply (nearby_contains _ _ _ _ _ Total Last), exp_remainder.
    - replace (t * _) with (t * 2 ^ k + t * 2 ^ k) by ring. rewrite exp_plus. now apply times_contains.
  Qed.

  Lemma ln_encloses b x : contains b x -> encloses (ln_ball bits b) (ln x).
  Proof.
    intros X. unfold ln_ball, ln_near, excess, centre. set (rough := ln_guess _ _ _). clearbody rough.
    pose proof (exactly_contains (middle rough) (scale rough)) as Guess. set (s := IZR _ * _) in Guess.
    generalize (exp_encloses _ _ (opposite_contains _ _ Guess)). destruct exp_ball as [inverse|]; [intros Inverse|easy].
    pose proof (plus_contains _ _ _ _ (times_contains _ _ _ _ X Inverse) (integer_contains (-1))) as T.
    destruct is_small eqn:Small; [apply (small_contains _ _ T) in Small|easy]. set (t := x * _ + _) in *.
    assert (Positive : 0 < x) by (generalize (exp_pos (- s)); unfold t in Small; intros; by_signs).
    apply nearby_contains with (s + t) (t * t * powerRZ 2 1); [now apply plus_contains | now apply doubled_contains, times_contains|].
    generalize (ln_first_order t Small). replace (1 + t) with (x * exp (- s)) by (unfold t; ring).
    rewrite ln_mult, ln_exp by auto using exp_pos. clearbody t s. clear. simpl. intros. by_signs.
  Qed.

  Lemma combined_encloses operation (real_operation : R -> R -> R) a b x z :
    (forall a b x z, contains a x -> contains b z -> contains (operation a b) (real_operation x z)) ->
    encloses a x -> encloses b z -> encloses (combine_options operation a b) (real_operation x z).
  Proof. destruct a, b; simpl; auto. Qed.

  Theorem enclose_sound values parameters e : (forall k, encloses (nth k values None) (nth k parameters 0)) ->
    encloses (enclose bits values e) (evaluate parameters e).
  Proof.
    intros Values. induction e; cbn [enclose evaluate]; auto using combined_encloses, plus_contains, times_contains;
      [apply integer_contains | ..]; destruct enclose; try easy;
      auto using inverse_encloses, ln_encloses, exp_encloses, root_encloses. now apply opposite_contains.
  Qed.

  Lemma power_contains b x e : contains b x -> contains (power_ball bits b e) (x ^ Pos.to_nat e).
  Proof.
    intros X. induction e; [rewrite Pos2Nat.inj_xI | rewrite Pos2Nat.inj_xO | now rewrite Pos2Nat.inj_1, pow_1];
      cbn [pow Nat.mul power_ball]; rewrite Nat.add_0_r, pow_add; unfold square_ball; auto using times_contains.
  Qed.
End Soundness.

Lemma eventually_sound doublings test found x : (forall bits, encloses (found bits) x) ->
  eventually doublings test found = true -> exists b, contains b x /\ test b = true.
Proof.
  intros Encloses. induction doublings as [|fewer IH]; cbn [eventually]; [|destruct eventually; [auto|]].
  all: match goal with |- context [(64 * ?power)%Z] => generalize (Encloses (64 * power)%Z) end; destruct found; now eauto.
Qed.

Lemma closed_encloses e bits : encloses (enclose bits [] e) (evaluate [] e).
Proof. apply enclose_sound. now intros [|k]. Qed.

Lemma positive_by_balls e : eventually 4 is_positive (fun bits => enclose bits [] e) = true -> 0 < evaluate [] e.
Proof. intros (b & Contains & Test)%(eventually_sound _ _ _ _ (closed_encloses e)). eauto using positive_contains. Qed.

Lemma nonzero_by_balls e : eventually 4 is_nonzero (fun bits => enclose bits [] e) = true -> evaluate [] e <> 0.
Proof. intros (b & Contains & Test)%(eventually_sound _ _ _ _ (closed_encloses e)). eauto using nonzero_contains. Qed.

(** * A tactic for numbers without parameters *)

Ltac expression_for x :=
  let unary build a := let a := expression_for a in constr:(build a) in
  let binary build a b := let a := expression_for a in let b := expression_for b in constr:(build a b) in
  lazymatch x with
  | IZR ?z => constr:(Integer z)
  | Q2R (QArith_base.Qmake ?n ?d) => constr:(Product (Integer n) (Reciprocal (Integer (Zpos d))))
  | ?a + ?b => binary Sum a b
  | ?a - ?b => binary Sum a (- b)
  | ?a * ?b => binary Product a b
  | ?a / ?b => binary Product a (/ b)
  | - ?a => unary Negation a
  | / ?a => unary Reciprocal a
  | ln ?a => unary Ln a
  | exp ?a => unary Exp a
  | sqrt ?a => unary Sqrt a
  end.

Ltac by_balls :=
  lazymatch goal with
  | |- 0 <= _ => apply Rlt_le; by_balls
  | |- 0 < ?x => let e := expression_for x in apply (positive_by_balls e); vm_compute; reflexivity
  | |- ?x <> 0 => let e := expression_for x in apply (nonzero_by_balls e); vm_compute; reflexivity
  end.
