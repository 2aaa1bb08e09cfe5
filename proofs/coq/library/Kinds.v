(* Some individuals have names. Each other one has a kind: its population, and the truth values of
   some formulas about it, its features. A kind is a binary number with the first feature as its
   last digit. *)
From Aggcheck Require Export Cells.

(* The populations of the named individuals, those that may have others, and all that there are. *)
Record layout := Layout { named : list population; open : list population; declared : list population }.

Record fits (size : sizes) (lay : layout) (names others : list individual) : Prop := {
  named_populations : map fst names = named lay;
  all_distinct : NoDup (names ++ others);
  all_members : forall p x, In p (declared lay) -> In x (members size p) <-> fst x = p /\ In x (names ++ others);
  others_open : forall x, In x others -> In (fst x) (open lay);
  none_empty : forall p, In p (open lay) -> exists x, fst x = p /\ In x (names ++ others)
}.

(* In a feature, variable 0 is the individual, and the later ones are the names. *)
Definition feature := (population * code)%type.

(* The kind without its first n features. *)
Fixpoint coarsen (n : nat) (t : kind) : kind := match n with O => t | S n => coarsen n (Pos.div2 t) end.
Definition population_of (features : list feature) (t : kind) : population :=
  pred (Pos.to_nat (coarsen (length features) t)).

Fixpoint kinds_of (lay : layout) (features : list feature) : list kind :=
  match features with
  | [] => nodup Pos.eq_dec (map Pos.of_succ_nat (open lay))
  | (p, _) :: later =>
      flat_map (fun u => if (population_of later u =? p)%nat then [xO u; xI u] else [xO u]) (kinds_of lay later)
  end.

Fixpoint feature_value (features : list feature) (p : population) (f : code) (t : kind) : option bool :=
  match features with
  | [] => None
  | (q, h) :: later =>
      if (p =? q)%nat &&& same_code f h then Some (match t with xI _ => true | _ => false end)
      else feature_value later p f (Pos.div2 t)
  end.

(* The kinds that are u but for their first n features. *)
Definition finer (n : nat) (kinds : list kind) (u : kind) := filter (fun t => (coarsen n t =? u)%positive) kinds.

Lemma members_distinct size p : NoDup (members size p).
Proof. apply FinFun.Injective_map_NoDup; [now intros i j [= H] | apply seq_NoDup]. Qed.

Lemma in_members size p x : In x (members size p) <-> fst x = p /\ (snd x < size p)%nat.
Proof.
  unfold members. rewrite in_map_iff. setoid_rewrite in_seq. split.
  - intros (i & <- & H). simpl. lia.
  - destruct x as [q i]. simpl. intros [-> H]. exists i. split; [easy | lia].
Qed.

Lemma kinds_distinct lay features : NoDup (kinds_of lay features).
Proof.
  induction features as [|[p f] later IH]; [apply NoDup_nodup|]. simpl.
  set (split := fun u => if (population_of later u =? p)%nat then _ else _).
  assert (Parent : forall t l, In t (flat_map split l) -> In (Pos.div2 t) l).
  { intros t l (u & Hu & Ht)%in_flat_map. unfold split in Ht. destruct (_ =? _)%nat; simpl in Ht; intuition now subst. }
  induction IH as [|u l New _ IH]; simpl; [constructor|]. unfold split at 1.
  destruct (_ =? _)%nat; repeat constructor; auto; try now intros H%Parent.
  now intros [|H%Parent].
Qed.

Section Counting.
  Variables (size : sizes) (names : list individual).

  Fixpoint kind_of (features : list feature) (w : world) (x : individual) : kind :=
    match features with
    | [] => Pos.of_succ_nat (fst x)
    | (p, f) :: later => (if (fst x =? p)%nat && truth size w (x :: names) f then xI else xO) (kind_of later w x)
    end.

  Definition count_among (crowd : list individual) features w (t : kind) : nat :=
    length (filter (fun x => (kind_of features w x =? t)%positive) crowd).

  Lemma coarsen_kind first later w x : coarsen (length first) (kind_of (first ++ later) w x) = kind_of later w x.
  Proof. induction first as [|[p f] first IH]; simpl; [|destruct (_ && _)]; auto. Qed.

  Lemma population_of_kind features w x : population_of features (kind_of features w x) = fst x.
  Proof.
    unfold population_of. rewrite <- (app_nil_r features) at 2. rewrite coarsen_kind. apply SuccNat2Pos.pred_id.
  Qed.

  Lemma kind_listed lay features w x : In (fst x) (open lay) -> In (kind_of features w x) (kinds_of lay features).
  Proof.
    intros Open. induction features as [|[p f] later IH]; [now apply nodup_In, (in_map Pos.of_succ_nat)|].
    apply in_flat_map. exists (kind_of later w x). split; [exact IH|]. rewrite population_of_kind.
    simpl. destruct (fst x =? p)%nat, truth; simpl; auto.
  Qed.

  Lemma feature_value_truth features w x f b :
    feature_value features (fst x) f (kind_of features w x) = Some b -> b = truth size w (x :: names) f.
  Proof.
    induction features as [|[p h] later IH]; [easy|]. simpl. destruct (fst x =? p)%nat; [|exact IH].
    destruct (same_code f h) eqn:Same; [apply same_code_eq in Same; subst f|]; simpl;
      destruct (truth size w (x :: names) h) eqn:Value; auto; congruence.
  Qed.

  (* A sum over individuals, of something that their kind settles, is a sum over kinds. *)
  Lemma sum_by_kinds lay crowd features w h : (forall x, In x crowd -> In (fst x) (open lay)) ->
    sum crowd (fun x => h (kind_of features w x)) =
    sum (kinds_of lay features) (fun t => INR (count_among crowd features w t) * h t).
  Proof.
    unfold count_among. induction crowd as [|x crowd IH]; intros Open.
    - symmetry. apply sum_zero. intros. simpl. ring.
    - rewrite sum_cons, IH by auto with datatypes. set (own := kind_of features w x).
      replace (h own) with (sum (kinds_of lay features) (fun t => indicator (own =? t)%positive * h t)).
      + rewrite <- sum_plus. apply sum_ext. intros t _. rewrite <- !sum_indicator, sum_cons. fold own. ring.
      + rewrite (sum_single _ own), Pos.eqb_refl; [simpl; ring | apply kinds_distinct | apply kind_listed; auto with datatypes |].
        intros t Differ. destruct (Pos.eqb_spec own t); [congruence | simpl; ring].
  Qed.

  Lemma count_of_finer lay crowd first later w u : (forall x, In x crowd -> In (fst x) (open lay)) ->
    INR (count_among crowd later w u) =
    sum (finer (length first) (kinds_of lay (first ++ later)) u) (fun t => INR (count_among crowd (first ++ later) w t)).
  Proof.
    intros Open. unfold finer. rewrite sum_filter. erewrite sum_ext by (intros; apply Rmult_comm).
    rewrite <- sum_by_kinds by exact Open. unfold count_among. rewrite <- sum_indicator.
    apply sum_ext. intros x _. now rewrite coarsen_kind.
  Qed.

  Lemma kind_ignores features x a : (forall p f, In (p, f) features -> ignores (fun w => truth size w (x :: names) f) a) ->
    ignores (fun w => kind_of features w x) a.
  Proof.
    intros H w b. induction features as [|[p f] later IH]; [reflexivity|]. simpl.
    rewrite IH, (H p f); eauto with datatypes.
  Qed.

  Lemma count_ignores crowd features a : (forall x, In x crowd -> ignores (fun w => kind_of features w x) a) ->
    ignores (count_among crowd features) a.
  Proof.
    intros H w b. extensionality t. unfold count_among. f_equal. apply filter_ext_in. intros x Hx. now rewrite (H x Hx).
  Qed.
End Counting.

(** * Between fine and coarse counts *)

Definition gather (n : nat) (kinds : list kind) (c : cell) (u : kind) : polynomial :=
  add_all (finer n kinds u) (count_polynomial kinds c).

(* Some counts of the cell with given coarse counts: the first open range takes what the others leave. *)
Definition scatter (n : nat) (kinds : list kind) (c : cell) (t : kind) : polynomial :=
  let siblings := finer n kinds (coarsen n t) in
  let own := constant (Z.of_nat (least (counts c t))) in
  match find (fun s => negb (exact (counts c s))) siblings with
  | Some first => if (first =? t)%positive
                  then add own (add (variable (coarsen n t)) (constant (- Z.of_nat (least (total_range siblings (counts c))))))
                  else own
  | None => own
  end.

Lemma gather_value size names lay crowd first later w fact_truth c :
  (forall x, In x crowd -> In (fst x) (open lay)) ->
  let kinds := kinds_of lay (first ++ later) in
  let count := count_among size names crowd (first ++ later) w in
  inside kinds fact_truth count c = true ->
  (fun u => value (fun t => INR (count t)) (gather (length first) kinds c u)) =
  (fun u => INR (count_among size names crowd later w u)).
Proof.
  intros Open kinds count Inside. extensionality u. unfold gather.
  rewrite add_all_value, (count_of_finer size names lay crowd first later) by exact Open.
  apply sum_ext. intros t _. now apply count_polynomial_value with (1 := Inside).
Qed.
