(* Averages over the values of atoms. An average is a sum but for a constant factor, and is easier
   to work with: neither the order of the atoms matters, nor a repeated or an irrelevant one. *)
From Aggcheck Require Export Sums.

Fixpoint average (atoms : list atom) (value : world -> R) (w : world) : R :=
  match atoms with
  | [] => value w
  | a :: rest => (average rest value (assign w a true) + average rest value (assign w a false)) / 2
  end.

Definition ignores {T} (value : world -> T) (a : atom) := forall w b, value (assign w a b) = value w.

Implicit Types (F G : world -> R) (atoms : list atom).

Lemma assign_same w a b : assign w a b a = b.
Proof. unfold assign. now destruct (same_atom a a). Qed.

Lemma assign_other w a b a' : a <> a' -> assign w a b a' = w a'.
Proof. unfold assign. now destruct (same_atom a a'). Qed.

Lemma assign_twice w a b b' : assign (assign w a b) a b' = assign w a b'.
Proof. extensionality x. unfold assign. now destruct (same_atom a x). Qed.

Lemma assign_swap w a a' b b' : a <> a' -> assign (assign w a b) a' b' = assign (assign w a' b') a b.
Proof. intros. extensionality x. unfold assign. destruct (same_atom a x), (same_atom a' x); congruence. Qed.

Lemma sum_out_average atoms F w : sum_out atoms F w = 2 ^ length atoms * average atoms F w.
Proof. revert w. induction atoms as [|a atoms IH]; intros w; simpl; rewrite ?IH; field. Qed.

Lemma average_ext atoms F G w : (forall w, F w = G w) -> average atoms F w = average atoms G w.
Proof. intros H. f_equal. now extensionality x. Qed.

Lemma average_app first last F w : average (first ++ last) F w = average first (average last F) w.
Proof. revert w. induction first as [|a first IH]; intros w; simpl; now rewrite ?IH. Qed.

Lemma average_plus atoms F G w :
  average atoms (fun w => F w + G w) w = average atoms F w + average atoms G w.
Proof. revert w. induction atoms as [|a atoms IH]; intros w; simpl; rewrite ?IH; field. Qed.

(* A factor that the atoms cannot change comes out. *)
Lemma average_factor atoms F G w : (forall a, In a atoms -> ignores G a) ->
  average atoms (fun w => G w * F w) w = G w * average atoms F w.
Proof.
  revert w. induction atoms as [|a atoms IH]; intros w H; simpl; [ring|].
  rewrite !IH, !(H a) by auto with datatypes. field.
Qed.

Lemma average_scale atoms c F w : average atoms (fun w => c * F w) w = c * average atoms F w.
Proof. now apply (average_factor atoms F (fun _ => c)). Qed.

Lemma average_constant atoms F w : (forall a, In a atoms -> ignores F a) -> average atoms F w = F w.
Proof.
  revert w. induction atoms as [|a atoms IH]; intros w H; simpl; [ring|].
  rewrite !IH, !(H a) by auto with datatypes. field.
Qed.

Lemma average_sum {A} atoms (l : list A) (F : A -> world -> R) w :
  average atoms (fun w => sum l (fun x => F x w)) w = sum l (fun x => average atoms (F x) w).
Proof.
  induction l as [|x l IH]; [now apply average_constant|].
  rewrite sum_cons, <- IH. apply average_plus.
Qed.

Lemma average_ignores atoms F a : In a atoms \/ ignores F a -> ignores (average atoms F) a.
Proof.
  induction atoms as [|first atoms IH]; intros H w b; simpl; [destruct H as [[]|H]; apply H|].
  destruct (same_atom a first) as [->|Differ]; [now rewrite !assign_twice|].
  rewrite !(assign_swap w a first), !IH; auto; simpl in H; intuition congruence.
Qed.

Lemma average_swap first last F w : average first (average last F) w = average last (average first F) w.
Proof.
  rewrite <- !average_app. generalize (Permutation_app_comm first last). intros P. revert w.
  induction P as [|a l m _ IH|a b l|l m k _ IH1 _ IH2]; intros w; simpl; try congruence.
  destruct (same_atom b a) as [->|Differ]; [reflexivity|]. rewrite !(assign_swap w b a) by auto. field.
Qed.

(* Some of the atoms may be averaged first. *)
Lemma average_absorb some atoms F w : incl some atoms ->
  average atoms (average some F) w = average atoms F w.
Proof. intros H. rewrite average_swap. apply average_constant. auto using average_ignores. Qed.

Lemma average_same_atoms first last F w : incl first last -> incl last first ->
  average first F w = average last F w.
Proof. intros. now rewrite <- (average_absorb last first), average_swap, average_absorb. Qed.

(* Each member has atoms of its own, so the average of the product is the product of the averages. *)
Lemma average_product {A} (l : list A) own (F : A -> world -> R) w : NoDup l ->
  (forall x y a, In x l -> In y l -> x <> y -> In a (own y) -> ignores (F x) a) ->
  average (flat_map own l) (fun w => product l (fun x => F x w)) w =
  product l (fun x => average (own x) (F x) w).
Proof.
  intros Distinct. revert w. induction Distinct as [|x l New _ IH]; intros w Apart; [reflexivity|].
  cbn [flat_map]. rewrite average_app, product_cons, Rmult_comm.
  rewrite <- (average_factor _ _ (fun w => product l (fun y => average (own y) (F y) w))).
  - apply average_ext. intros w'. rewrite <- IH, Rmult_comm by eauto with datatypes. apply (average_factor _ _ (F x)).
    intros a (y & Hy & Ha)%in_flat_map. apply (Apart x y); auto with datatypes. congruence.
  - intros a Ha w' b. apply product_ext. intros y Hy. apply average_ignores.
    right. apply (Apart y x); auto with datatypes. congruence.
Qed.
