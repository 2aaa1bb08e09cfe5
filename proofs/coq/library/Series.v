(* The binomial theorem. If n individuals each go one of two ways, with the factors f and h of how
   many do, then the sum over all ways is the binomial convolution of f and h at n. The functions
   that arise are sums of terms n (n-1) ... (n-j+1) b^(n-j), and those convolve by adding j and b. *)
From Aggcheck Require Export Cells ClosedForms.

Implicit Types f h : nat -> R.

Definition shift f := fun n => f (S n).

Fixpoint convolve f h (n : nat) : R :=
  match n with O => f O * h O | S n => convolve (shift f) h n + convolve f (shift h) n end.

Lemma convolve_commutes n : forall f h, convolve f h n = convolve h f n.
Proof. induction n as [|n IH]; intros f h; simpl; [|rewrite (IH (shift f)), (IH f)]; ring. Qed.

Lemma convolve_linear a b n : forall f f' h,
  convolve (fun k => a * f k + b * f' k) h n = a * convolve f h n + b * convolve f' h n.
Proof.
  induction n as [|n IH]; intros f f' h; simpl; [ring|].
  change (shift (fun k => a * f k + b * f' k)) with (fun k => a * shift f k + b * shift f' k). rewrite !IH. ring.
Qed.

Lemma convolve_zero n : forall f h, (forall i j, (i + j = n)%nat -> f i * h j = 0) -> convolve f h n = 0.
Proof. induction n as [|n IH]; intros f h H; simpl; [auto|]. rewrite !IH; [ring | ..]; intros; apply H; lia. Qed.

Lemma convolve_above n : forall f h, (forall k, 0 <= f k) -> (forall k, 0 <= h k) ->
  forall i j, (i + j = n)%nat -> f i * h j <= convolve f h n.
Proof.
  induction n as [|n IH]; intros f h F H i j Sum; simpl; [replace i with O by lia; replace j with O by lia; lra|].
  pose proof (IH (shift f) h (fun k => F (S k)) H) as Left. pose proof (IH f (shift h) F (fun k => H (S k))) as Right.
  unfold shift at 1 in Left. unfold shift at 1 in Right. destruct i as [|i].
  - specialize (Left O n eq_refl). specialize (Right O n eq_refl). simpl in Sum. subst j. pose proof (F 1%nat). pose proof (H n). nra.
  - injection Sum as Sum. specialize (Left i j Sum). specialize (Right i j Sum). pose proof (F i). pose proof (H (S j)). nra.
Qed.

Lemma convolve_sum {A} (l : list A) a (f : A -> nat -> R) h n :
  convolve (fun k => sum l (fun x => a x * f x k)) h n = sum l (fun x => a x * convolve (f x) h n).
Proof.
  induction l as [|x l IH]; [apply convolve_zero; intros; rewrite sum_nil; ring|].
  rewrite sum_cons, <- IH, <- (Rmult_1_l (convolve (fun k => sum l _) _ _)), <- convolve_linear.
  f_equal. extensionality k. rewrite sum_cons. ring.
Qed.

(* n (n-1) ... (n-j+1) b^(n-j) *)
Fixpoint basic (j : nat) (b : R) (n : nat) : R :=
  match n with O => indicator (j =? 0)%nat | S n => b * basic j b n + INR j * basic (pred j) b n end.

Lemma convolve_basic a b n : forall i j, convolve (basic i a) (basic j b) n = basic (i + j) (a + b) n.
Proof.
  induction n as [|n IH]; intros i j; [destruct i, j; simpl; ring|].
  cbn [convolve]. unfold shift. cbn [basic]. rewrite (convolve_commutes n (basic i a)), !convolve_linear.
  rewrite !(convolve_commutes n (basic _ b)), !IH, plus_INR.
  destruct i, j; rewrite ?Nat.add_0_r; cbn [pred Nat.add]; rewrite ?Nat.add_0_r, ?Nat.add_succ_r; simpl INR; ring.
Qed.

Fixpoint falling (x : R) (j : nat) : R := match j with O => 1 | S j => falling x j * (x - INR j) end.

Lemma falling_next x j : falling (x + 1) (S j) = (x + 1) * falling x j.
Proof. induction j as [|j IH]; [simpl; ring|]. cbn [falling] in *. rewrite IH, S_INR. ring. Qed.

Lemma basic_power b n : forall j, basic j b n * b ^ j = falling (INR n) j * b ^ n.
Proof.
  induction n as [|n IH]; intros [|j].
  - simpl. ring.
  - replace (INR 0) with (-1 + 1) by (simpl; ring). rewrite falling_next. simpl. ring.
  - specialize (IH O). simpl in *. nra.
  - cbn [basic pred]. rewrite (S_INR n), falling_next.
    transitivity (b * (basic (S j) b n * b ^ S j) + INR (S j) * b * (basic j b n * b ^ j)); [cbn [pow]; ring|].
    rewrite !IH, S_INR. cbn [falling pow]. ring.
Qed.

Lemma basic_zero n : forall j, basic j 0 n = indicator (n =? j)%nat * INR (fact j).
Proof.
  induction n as [|n IH]; intros [|j]; cbn [basic pred]; rewrite ?IH; try (simpl; ring).
  rewrite fact_simpl, mult_INR. cbn [Nat.eqb]. ring.
Qed.

(** * Series *)

(* sign * scale * basic degree base, where no base stands for 0. *)
Record series_term := SeriesTerm { sign : Z; scale : positive_real; degree : nat; base : option positive_real }.
Definition series := list series_term.

Definition add_bases (a b : option positive_real) :=
  match a, b with Some a, Some b => Some (Plus a b) | None, other | other, None => other end.

Definition convolve_series (s t : series) : series :=
  flat_map (fun x => map (fun y => SeriesTerm (sign x * sign y) (Times (scale x) (scale y))
                                              (degree x + degree y) (add_bases (base x) (base y))) t) s.

Fixpoint factorial (j : nat) : positive_real :=
  match j with O => Natural 1 | S i => Times (Natural (Pos.of_succ_nat i)) (factorial i) end.

(* b^n on the range, and 0 elsewhere. *)
Definition power_on (r : range) (b : positive_real) : series :=
  let point z j := SeriesTerm z (Times (Power b (Z.of_nat j)) (Power (factorial j) (-1))) j None in
  if exact r then [point 1%Z (least r)]
  else SeriesTerm 1 (Natural 1) 0 (Some b) :: map (point (-1)%Z) (seq 0 (least r)).

Fixpoint falling_polynomial (t : kind) (j : nat) : polynomial :=
  match j with O => constant 1 | S j => multiply (falling_polynomial t j) (add (variable t) (constant (- Z.of_nat j))) end.

(* The series at the count of a kind, as a closed form on a cell. *)
Fixpoint series_form (c : cell) (t : kind) (s : series) : answer closed_form :=
  match s with
  | [] => Known []
  | SeriesTerm z a j b :: later =>
      know rest <- series_form c t later;
      match b with
      | Some b => Known ((multiply (constant z) (falling_polynomial t j),
                          [(a, constant 1); (b, add (variable t) (constant (- Z.of_nat j)))]) :: rest)
      | None => know here <- ask_total c [t] (Range j true);
                Known (if here then (constant z, [(Times a (factorial j), constant 1)]) :: rest else rest)
      end
  end.

(* A series, with the range on which it is positive. Elsewhere it is zero. *)
Record profile := Profile { support : range; terms : series }.
Definition convolve_profiles (p q : profile) :=
  Profile (add_ranges (support p) (support q)) (convolve_series (terms p) (terms q)).

Section Values.
  Variable weight : nat -> R.

  Definition base_value (b : option positive_real) := match b with Some b => worth weight b | None => 0 end.
  Definition series_value (s : series) (n : nat) : R :=
    sum s (fun x => IZR (sign x) * worth weight (scale x) * basic (degree x) (base_value (base x)) n).

  Lemma convolve_series_value s t n : series_value (convolve_series s t) n = convolve (series_value s) (series_value t) n.
  Proof.
    unfold series_value, convolve_series. rewrite sum_flat_map, convolve_sum. apply sum_ext. intros x _.
    rewrite sum_map, convolve_commutes, convolve_sum, <- sum_scale. apply sum_ext. intros y _.
    rewrite convolve_commutes, convolve_basic. simpl. rewrite mult_IZR.
    replace (base_value (add_bases _ _)) with (base_value (base x) + base_value (base y)); [ring|].
    destruct (base x), (base y); simpl; ring.
  Qed.

  Lemma factorial_worth j : worth weight (factorial j) = INR (fact j).
  Proof.
    induction j as [|j IH]; [reflexivity|]. rewrite fact_simpl, mult_INR. cbn [factorial worth]. now rewrite IH, (INR_IZR_INZ (S j)).
  Qed.

  Lemma power_on_value r b n : series_value (power_on r b) n = indicator (in_range r n) * worth weight b ^ n.
  Proof.
    assert (Point : forall j, worth weight (Times (Power b (Z.of_nat j)) (Power (factorial j) (-1))) * basic j 0 n =
                              indicator (n =? j)%nat * worth weight b ^ n).
    { intros j. rewrite basic_zero. cbn [worth]. rewrite factorial_worth, <- pow_powerRZ.
      destruct (Nat.eqb_spec n j) as [->|]; simpl; field; apply INR_fact_neq_0. }
    unfold power_on, in_range, series_value. destruct (exact r); rewrite sum_cons; cbn [sign scale degree base base_value].
    - rewrite <- Point, sum_nil. ring.
    - rewrite sum_map. cbn [sign scale degree base base_value]. induction (least r) as [|k IH].
      + generalize (basic_power (worth weight b) n 0). simpl. rewrite sum_nil. lra.
      + rewrite seq_S, sum_app, <- Rplus_assoc, IH, sum_cons, sum_nil, (Rmult_assoc (-1)), Point. cbn [Nat.add].
        destruct (Nat.leb_spec k n), (Nat.eqb_spec n k), (Nat.leb_spec (S k) n); try lia; simpl; ring.
  Qed.

  Definition truthful (p : profile) :=
    forall n, if in_range (support p) n then series_value (terms p) n > 0 else series_value (terms p) n = 0.

  Lemma power_on_truthful r b : truthful (Profile r (power_on r b)).
  Proof.
    intros n. simpl. rewrite power_on_value. generalize (pow_lt _ n (worth_positive weight b)). destruct in_range; simpl; lra.
  Qed.

  Lemma convolve_truthful p q : truthful p -> truthful q -> truthful (convolve_profiles p q).
  Proof.
    intros P Q n. simpl. rewrite convolve_series_value. destruct in_range eqn:Inside.
    - assert (exists i j, (i + j = n)%nat /\ in_range (support p) i = true /\ in_range (support q) j = true) as (i & j & Sum & I & J).
      { apply in_range_spec in Inside. setoid_rewrite in_range_spec. simpl in Inside. destruct (exact (support p)).
        - exists (least (support p)), (n - least (support p))%nat. intuition lia.
        - exists (n - least (support q))%nat, (least (support q)). intuition (try easy; lia). }
      eapply Rlt_le_trans; [|apply convolve_above with (3 := Sum)].
      + specialize (P i). specialize (Q j). rewrite I in P. rewrite J in Q. now apply Rmult_lt_0_compat.
      + intros k. specialize (P k). destruct (in_range _ k); lra.
      + intros k. specialize (Q k). destruct (in_range _ k); lra.
    - apply convolve_zero. intros i j <-. specialize (P i). specialize (Q j).
      destruct (in_range (support p) i) eqn:I, (in_range (support q) j) eqn:J; rewrite ?P, ?Q; try ring.
      now rewrite add_ranges_spec in Inside.
  Qed.

  Lemma falling_value point t j : value point (falling_polynomial t j) = falling (point t) j.
  Proof.
    induction j as [|j IH]; cbn [falling_polynomial]; autorewrite with values; now rewrite ?opp_IZR, <- ?INR_IZR_INZ, ?IH.
  Qed.

  Lemma series_form_value kinds fact_truth count c t s form : inside kinds fact_truth count c = true -> In t kinds ->
    series_form c t s = Known form -> form_value weight (fun u => INR (count u)) form = series_value s (count t).
  Proof.
    intros Inside Listed. revert form. induction s as [|[z a j b] s IH]; intros form; [now intros [= <-]|].
    intros (rest & Rest%IH & H)%next_known. unfold series_value, form_value, exponent_value in *. rewrite sum_cons, <- Rest.
    cbn [sign scale degree base]. destruct b as [b|]; cbn [base_value].
    - injection H as <-. rewrite sum_cons. f_equal. folds. autorewrite with values. rewrite falling_value, add_term_value, monomial_value_cons, monomial_value_nil, constant_value, pow_1.
      pose proof (worth_positive weight b) as Positive. apply (Rmult_eq_reg_r (worth weight b ^ j)); [|apply pow_nonzero; lra].
      rewrite (Rmult_assoc _ (basic _ _ _)), basic_power, <- !Rpower_pow, opp_IZR, <- INR_IZR_INZ by easy. unfold Rpower.
      rewrite Rmult_assoc, <- exp_plus. rewrite <- (exp_ln (worth weight a)) at 2 by apply worth_positive.
      transitivity (IZR z * falling (INR (count t)) j * exp (ln (worth weight a) + INR (count t) * ln (worth weight b)));
        [do 2 f_equal | rewrite exp_plus]; ring.
    - apply next_known in H as (here & Here & [= <-]). apply (ask_total_says _ _ _ _ _ _ (count t) Inside) in Here as ->;
        [|now intros u [<-|[]] | folds; ring].
      rewrite basic_zero. unfold in_range. cbn [exact least]. destruct (count t =? j)%nat; cbn [indicator]; [|ring].
      rewrite sum_cons. f_equal. folds. rewrite !constant_value, Rplus_0_r, Rmult_1_r, exp_ln by apply worth_positive. cbn [worth]. rewrite factorial_worth. ring.
  Qed.
End Values.
