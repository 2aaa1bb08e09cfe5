(* Finite sums and products of reals. *)
From Coq Require Export Bool Lia Lra Permutation FunctionalExtensionality.
Require Export Semantics.
Open Scope lazy_bool_scope.

Definition sum {A} (items : list A) (value : A -> R) : R := fold_right Rplus 0 (map value items).
Definition indicator (b : bool) : R := if b then 1 else 0.

Lemma indicator_and a b : indicator (a && b) = indicator a * indicator b.
Proof. destruct a, b; simpl; ring. Qed.

Lemma indicator_bounds b : 0 <= indicator b <= 1.
Proof. destruct b; simpl; lra. Qed.

Lemma sum_nil {A} (f : A -> R) : sum [] f = 0.
Proof. reflexivity. Qed.

Lemma sum_cons {A} (x : A) l f : sum (x :: l) f = f x + sum l f.
Proof. reflexivity. Qed.

Lemma product_nil {A} (f : A -> R) : product [] f = 1.
Proof. reflexivity. Qed.

Lemma product_cons {A} (x : A) l f : product (x :: l) f = f x * product l f.
Proof. reflexivity. Qed.

Arguments sum : simpl never.
Arguments product : simpl never.
#[export] Hint Rewrite @sum_nil @sum_cons @product_nil @product_cons : folds.
Ltac folds := cbn [map filter flat_map app forallb existsb]; autorewrite with folds.

Section OneList.
  Context {A : Type}.
  Implicit Types (l m : list A) (f h : A -> R).

  Lemma sum_app l m f : sum (l ++ m) f = sum l f + sum m f.
  Proof. induction l as [|x l IH]; folds; rewrite ?IH; ring. Qed.

  Lemma sum_le l f h : (forall x, In x l -> f x <= h x) -> sum l f <= sum l h.
  Proof. induction l; intros H; folds; [lra | apply Rplus_le_compat; auto with datatypes]. Qed.

  Lemma sum_ext l f h : (forall x, In x l -> f x = h x) -> sum l f = sum l h.
  Proof. intros H. unfold sum. f_equal. now apply map_ext_in. Qed.

  Lemma sum_plus l f h : sum l (fun x => f x + h x) = sum l f + sum l h.
  Proof. induction l as [|x l IH]; folds; rewrite ?IH; ring. Qed.

  Lemma sum_scale l c f : sum l (fun x => c * f x) = c * sum l f.
  Proof. induction l as [|x l IH]; folds; rewrite ?IH; ring. Qed.

  Lemma sum_zero l f : (forall x, In x l -> f x = 0) -> sum l f = 0.
  Proof. induction l as [|x l IH]; intros H; folds; rewrite ?IH, ?H; auto with datatypes real. Qed.

  Lemma sum_filter l test f : sum (filter test l) f = sum l (fun x => indicator (test x) * f x).
  Proof. induction l as [|x l IH]; folds; [|destruct (test x)]; folds; rewrite ?IH; simpl; ring. Qed.

  Lemma sum_partition l test f :
    sum l f = sum (filter test l) f + sum (filter (fun x => negb (test x)) l) f.
  Proof. rewrite !sum_filter, <- sum_plus. apply sum_ext. intros x _. destruct (test x); simpl; ring. Qed.

  Lemma partition_as_filter l test : partition test l = (filter test l, filter (fun x => negb (test x)) l).
  Proof. induction l as [|x l IH]; simpl; [|rewrite IH]; now try destruct (test x). Qed.

  Lemma sum_permutation l m f : Permutation l m -> sum l f = sum m f.
  Proof. induction 1; folds; lra. Qed.

  Lemma sum_single l x f : NoDup l -> In x l -> (forall y, y <> x -> f y = 0) -> sum l f = f x.
  Proof.
    intros Distinct Member Zero. destruct (in_split _ _ Member) as (before & after & ->).
    apply NoDup_remove_2 in Distinct. rewrite sum_app, sum_cons, !sum_zero; [ring | ..];
      intros y Hy; apply Zero; intros ->; auto with datatypes.
  Qed.

  Lemma sum_indicator l test : sum l (fun x => indicator (test x)) = INR (length (filter test l)).
  Proof.
    induction l as [|x l IH]; folds; [reflexivity|].
    rewrite IH. destruct (test x); cbn [length indicator]; rewrite ?S_INR; ring.
  Qed.

  Lemma product_app l m f : product (l ++ m) f = product l f * product m f.
  Proof. induction l as [|x l IH]; folds; rewrite ?IH; ring. Qed.

  Lemma product_ext l f h : (forall x, In x l -> f x = h x) -> product l f = product l h.
  Proof. intros H. unfold product. f_equal. now apply map_ext_in. Qed.

  Lemma product_mult l f h : product l (fun x => f x * h x) = product l f * product l h.
  Proof. induction l as [|x l IH]; folds; rewrite ?IH; ring. Qed.

  Lemma product_partition l test f :
    product l f = product (filter test l) f * product (filter (fun x => negb (test x)) l) f.
  Proof. induction l as [|x l IH]; folds; [|destruct (test x)]; cbn [negb]; folds; rewrite ?IH; ring. Qed.

  Lemma product_indicator l test : product l (fun x => indicator (test x)) = indicator (forallb test l).
  Proof. induction l as [|x l IH]; folds; now rewrite ?indicator_and, ?IH. Qed.

  Lemma product_exp l f : product l (fun x => exp (f x)) = exp (sum l f).
  Proof. induction l as [|x l IH]; folds; now rewrite ?exp_0, ?exp_plus, ?IH. Qed.

  Lemma product_positive l f : (forall x, In x l -> f x > 0) -> product l f > 0.
  Proof. induction l; intros H; folds; [lra | apply Rmult_gt_0_compat; auto with datatypes]. Qed.

  Lemma product_nonnegative l f : (forall x, 0 <= f x) -> 0 <= product l f.
  Proof. induction l; intros H; folds; [lra | apply Rmult_le_pos; auto]. Qed.

  Lemma product_zero l f x : In x l -> f x = 0 -> product l f = 0.
  Proof.
    intros Member Zero. destruct (in_split _ _ Member) as (before & after & ->).
    rewrite product_app, product_cons, Zero. ring.
  Qed.

  (* A product is additive in each of its factors. *)
  Lemma product_additive l x f f1 f2 : NoDup l -> In x l -> f x = f1 x + f2 x ->
    (forall y, y <> x -> f1 y = f y /\ f2 y = f y) -> product l f = product l f1 + product l f2.
  Proof.
    intros Distinct Member Here Elsewhere. destruct (in_split _ _ Member) as (before & after & ->).
    apply NoDup_remove_2 in Distinct. rewrite !product_app, !product_cons, Here.
    rewrite (product_ext before f1 f), (product_ext before f2 f), (product_ext after f1 f),
      (product_ext after f2 f); [ring | ..];
      intros y Hy; apply Elsewhere; intros ->; auto with datatypes.
  Qed.
End OneList.

Section TwoLists.
  Context {A B : Type}.
  Implicit Types (l : list A) (f : B -> R).

  Lemma sum_map l k f : sum (map k l) f = sum l (fun x => f (k x)).
  Proof. unfold sum. now rewrite map_map. Qed.

  Lemma product_map l k f : product (map k l) f = product l (fun x => f (k x)).
  Proof. unfold product. now rewrite map_map. Qed.

  Lemma sum_flat_map l k f : sum (flat_map k l) f = sum l (fun x => sum (k x) f).
  Proof. induction l as [|x l IH]; folds; now rewrite ?sum_app, ?IH. Qed.

  Lemma product_flat_map l k f : product (flat_map k l) f = product l (fun x => product (k x) f).
  Proof. induction l as [|x l IH]; folds; now rewrite ?product_app, ?IH. Qed.

  Lemma product_swap l (m : list B) h :
    product l (fun x => product m (h x)) = product m (fun y => product l (fun x => h x y)).
  Proof.
    induction l as [|x l IH]; folds.
    - induction m as [|y m IH]; folds; rewrite <- ?IH; ring.
    - now rewrite IH, <- product_mult.
  Qed.
End TwoLists.

(* Boolean equality of lists, which computes faster than a test that carries its proof. *)
Fixpoint list_eqb {A} (eqb : A -> A -> bool) (l m : list A) : bool :=
  match l, m with
  | [], [] => true
  | x :: l, y :: m => if eqb x y then list_eqb eqb l m else false
  | _, _ => false
  end.

Lemma list_eqb_eq {A} (eqb : A -> A -> bool) :
  (forall x y, eqb x y = true <-> x = y) -> forall l m, list_eqb eqb l m = true <-> l = m.
Proof.
  intros Sound. induction l as [|x l IH]; intros [|y m]; simpl; try easy.
  rewrite <- andb_lazy_alt, andb_true_iff, Sound, IH. intuition congruence.
Qed.

(* Splits the hypotheses that say that a conjunction of tests is passed. *)
Ltac split_tests :=
  repeat match goal with
         | H : _ && _ = true |- _ => apply andb_prop in H; destruct H
         | H : _ &&& _ = true |- _ => rewrite <- andb_lazy_alt in H
         end.
