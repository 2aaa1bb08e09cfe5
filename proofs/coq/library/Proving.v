(* From a plan that checks to the claims of Semantics.v. *)
From Aggcheck Require Export Plans Balls.

(* A hard formula means the same without a leading FORALL, and a free variable can be an index.
   This is for the hard formula that f has this value. *)
Fixpoint free_universals (free : list slot) (value : bool) (f : code) : list slot * code :=
  match f, value with
  | CNot h, _ => free_universals free (negb value) h
  | CAtLeast 1 p h, false => free_universals (free ++ [Among p]) false h
  | _, _ => (free, if value then f else CNot f)
  end.

Definition opened (c : clause) : clause :=
  if soft c then c else let (free, f) := free_universals (slots c) true (body c) in Clause (label c) false free f.

Lemma opened_total weight names size clauses : total weight names size (map opened clauses) = total weight names size clauses.
Proof.
  extensionality w. unfold total. rewrite product_map. apply product_ext. intros [j [|] free f] _; [easy|].
  pose (hard free f := product (groundings size names free []) (fun scope => indicator (truth size w scope f))).
  assert (One : forall free p h, hard (free ++ [Among p]) (CNot h) = hard free (CNot (CAtLeast 1 p h))).
  { clear free f. intros free p h. unfold hard. generalize (@nil individual). induction free as [|s free IH]; intros scope; cbn [app].
    - rewrite groundings_cons, product_flat_map. unfold truth. cbn -[Nat.leb]. folds.
      induction (members size p) as [|x l IH]; folds; [simpl; ring|]. rewrite IH. destruct holds; simpl; ring.
    - rewrite !groundings_cons, !product_flat_map. apply product_ext. auto. }
  enough (All : forall f free value, let found := free_universals free value f in
                hard (fst found) (snd found) = hard free (if value then f else CNot f)).
  { unfold opened. simpl. generalize (All f free true). now destruct free_universals. }
  clear f free. induction f as [| | |h IH| | |[|[|k]] p h IH|]; intros free [|]; try reflexivity;
    cbn [free_universals negb] in *; rewrite IH; auto.
  apply product_ext. intros scope _. unfold truth. simpl. now rewrite negb_involutive.
Qed.

Definition population_in (e : extent) := match e with any_size_from p _ | fixed_size p _ => p end.
Definition least_size (e : extent) := match e with any_size_from _ n | fixed_size _ n => n end.
Definition is_open (e : extent) := match e with any_size_from _ _ => true | _ => false end.

Definition layout_of (extents : list extent) (constants : list individual) :=
  Layout (map fst constants) (map population_in (filter is_open extents)) (map population_in extents).

Definition is_named (constants : list individual) (x : individual) := if in_dec same_individual x constants then true else false.

Fixpoint all_differ (l : list individual) := match l with [] => true | x :: rest => negb (is_named rest x) && all_differ rest end.

(* The constants differ and exist at every size, no population is empty, and a fixed one has only constants. *)
Definition constants_fit (extents : list extent) (constants : list individual) : bool :=
  all_differ constants &&
  forallb (fun x => existsb (fun e => (population_in e =? fst x)%nat && (snd x <? least_size e)%nat) extents) constants &&
  forallb (fun e => match e with
                    | any_size_from _ n => (0 <? n)%nat
                    | fixed_size p n => forallb (is_named constants) (members (fun _ => n) p)
                    end) extents.

Lemma is_named_in constants x : is_named constants x = true <-> In x constants.
Proof. unfold is_named. now destruct in_dec. Qed.

Lemma some_fit extents constants size : constants_fit extents constants = true -> List.Forall (within size) extents ->
  exists others, fits size (layout_of extents constants) constants others.
Proof.
  unfold constants_fit. rewrite !andb_true_iff, !forallb_forall, Forall_forall. intros [[Differ Exist] Extents] Within.
  set (others := filter (complement (is_named constants)) (nodup same_individual (flat_map (members size) (map population_in extents)))).
  assert (Others : forall x, In x others <-> In (fst x) (map population_in extents) /\ (snd x < size (fst x))%nat /\ ~ In x constants).
  { intros x. unfold others, complement. rewrite filter_In, nodup_In, in_flat_map, negb_true_iff, <- not_true_iff_false, is_named_in.
    setoid_rewrite in_members. split; [now intros [(p & P & <- & X) New] | intros (P & X & New); eauto 6]. }
  assert (Members : forall p x, In p (map population_in extents) -> In x (members size p) <-> fst x = p /\ In x (constants ++ others)).
  { intros p x Declared. rewrite in_members, in_app_iff, Others. split.
    - intros [<- X]. destruct (in_dec same_individual x constants); tauto.
    - intros [<- [(e & E%Within & [<-%Nat.eqb_eq Early%Nat.ltb_lt]%andb_prop)%Exist%existsb_exists | X]]; [|tauto]. destruct e; simpl in *; lia. }
  exists others. split; cbn [layout_of named open declared]; auto.
  - assert (Apart : forall x, In x others -> ~ In x constants) by now intros x H%Others.
    assert (Distinct : NoDup others) by apply NoDup_filter, NoDup_nodup. clearbody others. clear - Differ Apart Distinct.
    induction constants as [|x l IH]; [easy|]. simpl in Differ. split_tests. constructor; [|apply IH; firstorder].
    intros [Again%is_named_in | Other%Apart]%in_app_or; [now rewrite Again in * | auto with datatypes].
  - intros x ((e & Own & E)%in_map_iff & X & New)%Others. destruct e as [p n|p n]; simpl in Own; subst p.
    + apply in_map_iff. exists (any_size_from (fst x) n). now rewrite filter_In.
    + destruct New. apply is_named_in, (proj1 (forallb_forall _ _) (Extents _ E)), in_members. now rewrite <- (Within _ E).
  - intros p ([q n|] & <- & [E Open]%filter_In)%in_map_iff; [|easy]. exists (q, O). apply Members; [now apply in_map|].
    apply in_members. generalize (Extents _ E) (Within _ E). simpl. rewrite Nat.ltb_lt. lia.
Qed.

Section Claims.
  Variables (parameters : list R) (weights : list expression) (constants : list individual).

  Definition model_of (clauses : list clause) : model := map (line_of (weight_number parameters weights) constants) clauses.

  Variables (generators : list generator) (extents : list extent) (added : list predicate) (steps : plan).

  Definition checks (new old base : list clause) : bool :=
    constants_fit extents constants &&&
    follows (test_for generators weights) steps (layout_of extents constants)
            (Problem (map (fun p => (p, map Among (places p))) added) (map opened new) (map opened old) (map opened (hard_clauses base))).

  Lemma checks_sound new old base size : all_defined parameters weights -> checks new old base = true -> List.Forall (within size) extents ->
    exists c, c > 0 /\ forall w, weight_of size (model_of base) w > 0 -> g size added (model_of new) w = c * weight_of size (model_of old) w.
  Proof.
    unfold checks. intros Defined Checks Within. split_tests. destruct (some_fit _ _ size H Within) as [others Fits].
    destruct (follows_sound _ size _ steps (test_for_sound generators _ _ Defined) _ _ _ _ Fits H0) as (c & Positive & Claim).
    cbn [summed weighed reference given] in Claim. rewrite !opened_total in Claim.
    exists (2 ^ length (ground_atoms size added) * c). split; [apply Rmult_gt_0_compat; [apply pow_lt|]; lra|].
    intros w. unfold g, model_of. rewrite sum_out_average, !weight_of_lines, Rmult_assoc. intros Allowed%Rgt_not_eq. rewrite <- Claim.
    - do 2 f_equal; [|extensionality w'; apply weight_of_lines]. unfold ground_atoms, atoms_of. clear.
      induction added as [|p l IH]; simpl; now rewrite ?IH, ?map_map.
    - rewrite total_nonzero in *. intros cl []%filter_In. auto.
  Qed.

  Theorem dependent_by_plan base addition : all_defined parameters weights -> checks addition [] base = true ->
    dependent extents (model_of base) added (model_of addition).
  Proof.
    intros Defined Checks size Within w w' Allowed Allowed'. destruct (checks_sound _ _ _ size Defined Checks Within) as (c & Positive & Claim).
    rewrite !Claim by easy. unfold weight_of. simpl. folds. lra.
  Qed.

  Theorem same_distribution_by_plan old new : all_defined parameters weights -> checks new old [] = true ->
    same_distribution extents (model_of old) added (model_of new).
  Proof.
    intros Defined Checks size Within. destruct (checks_sound _ _ _ size Defined Checks Within) as (c & Positive & Claim).
    exists c. split; [easy|]. intros w. apply Claim, Rlt_0_1.
  Qed.
End Claims.

(** * That the weights are defined *)

(* Most weights divide by fractions and take logarithms of fractions only, which a computation settles. *)
Fixpoint plainly_defined (e : expression) : bool :=
  match e with
  | Integer _ | Param _ => true
  | Sum a b | Product a b => plainly_defined a && plainly_defined b
  | Negation a | Exp a | Sqrt a => plainly_defined a
  | Reciprocal a | Ln a => plainly_defined a && match rational a with Some q => (0 <? QArith_base.Qnum q)%Z | None => false end
  end.

Lemma plainly_defined_sound parameters e : plainly_defined e = true -> defined parameters e.
Proof.
  assert (Positive : forall a, match rational a with Some q => (0 <? QArith_base.Qnum q)%Z | None => false end = true ->
                               0 < evaluate parameters a).
  { intros a. destruct rational as [q|] eqn:Value; [|easy]. intros Above%Z.ltb_lt.
    rewrite (rational_value _ _ _ Value). apply Rdiv_lt_0_compat; now apply IZR_lt. }
  induction e; cbn [plainly_defined defined]; intros Plain; split_tests; auto using Rgt_not_eq.
  split; [auto | now apply Rgt_not_eq, Positive].
Qed.

Lemma defined_but_for parameters weights rest : filter (complement plainly_defined) weights = rest ->
  all_defined parameters rest -> all_defined parameters weights.
Proof.
  intros <-. unfold complement. induction weights as [|e weights IH]; [easy|]. cbn [filter].
  destruct (plainly_defined e) eqn:Plain; simpl; intuition auto using plainly_defined_sound.
Qed.

Ltac note_exponentials :=
  repeat match goal with
         | |- context [exp ?x] => generalize (exp_pos x); generalize (exp x); intros ? ?
         end.

Ltac prove_positive :=
  first [ assumption | lra | apply exp_pos
        | apply Rmult_lt_0_compat; prove_positive
        | apply Rinv_0_lt_compat; prove_positive
        | apply Rplus_lt_0_compat; prove_positive
        | apply sqrt_lt_R0; prove_positive
        | note_exponentials; nra
        | by_balls ].

Ltac prove_defined :=
  match goal with
  | |- all_defined ?parameters ?weights =>
      let rest := eval vm_compute in (filter (complement plainly_defined) weights) in
      apply (defined_but_for parameters weights rest); [vm_cast_no_check (eq_refl rest)|]
  end;
  cbv [all_defined fold_right defined evaluate nth];
  repeat match goal with
         | |- True => exact I
         | |- _ /\ _ => split
         | |- 0 < _ => prove_positive
         | |- _ <> 0 => first [ assumption | lra | apply Rgt_not_eq, Rlt_gt; prove_positive | note_exponentials; nra | by_balls ]
         end.
