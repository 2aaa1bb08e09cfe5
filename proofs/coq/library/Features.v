(* The choice of features. It needs no proof, since a poor choice only makes [by_cells] fail. A
   subformula over the parents may be treated as an atom, which forgets what it says and can leave
   far fewer cells. *)
From Aggcheck Require Export Constancy.

Definition negation (f : code) : code := match f with CNot h => h | _ => CNot f end.

(* Marks the chosen subformulas as opaque, and drops double negations. *)
Fixpoint mark (chosen : code -> bool) (f : code) : code :=
  let wrap h := if chosen f then COpaque h else h in
  match f with
  | CNot f => negation (mark chosen f)
  | CAnd f h => wrap (CAnd (mark chosen f) (mark chosen h))
  | CIff f h => wrap (CIff (mark chosen f) (mark chosen h))
  | CAtLeast k p f => wrap (CAtLeast k p (mark chosen f))
  | _ => f
  end.

Lemma mark_truth size w chosen f : forall scope, truth size w scope (mark chosen f) = truth size w scope f.
Proof.
  unfold truth. induction f as [| | |f IH|f IHf h IHh|f IHf h IHh|k p f IH|]; intros scope; cbn [mark]; try easy.
  - simpl. rewrite <- IH. destruct (mark chosen f); simpl; now rewrite ?negb_involutive.
  - destruct (chosen _); simpl; now rewrite IHf, IHh.
  - destruct (chosen _); simpl; now rewrite IHf, IHh.
  - destruct (chosen _); simpl; now erewrite filter_ext by (intros; apply IH).
Qed.

Definition mark_clauses chosen := map (fun c => Clause (label c) (soft c) (slots c) (mark chosen (body c))).
Definition mark_problem chosen (pr : problem) :=
  Problem (summed pr) (mark_clauses chosen (weighed pr)) (mark_clauses chosen (reference pr)) (mark_clauses chosen (given pr)).

Lemma mark_total weight names size chosen clauses : total weight names size (mark_clauses chosen clauses) = total weight names size clauses.
Proof.
  extensionality w. unfold total, mark_clauses. rewrite product_map. apply product_ext. intros c _.
  apply product_ext. intros scope _. simpl. now rewrite mark_truth.
Qed.

Section Collecting.
  Variable lay : layout.

  (* A fact has no population. *)
  Definition found := list (option population * code).

  Definition note (p : option population) (f : code) (l : found) : found :=
    if existsb (fun '(q, h) => match p, q with Some p, Some q => (p =? q)%nat | None, None => true | _, _ => false end &&& same_code f h) l
    then l else (p, f) :: l.

  (* With no features a kind is a population, so the choices are those of the evaluation, but fewer. *)
  Definition for_choices (s : stage) (p : population) (visit : stage -> found -> found) (l : found) : found :=
    fold_right (fun ch => visit (after ch)) l (choices lay [] (kinds_of lay []) everything s p).

  Fixpoint note_atom (s : stage) (f : code) (subject : nat) (candidates : list (option population)) (l : found) : option found :=
    match candidates with
    | [] => None
    | p :: later =>
        match rename (feature_variable lay s (if p then subject else O)) f with
        | Some renamed => Some (note p renamed l)
        | None => note_atom s f (S subject) later l
        end
    end.

  Fixpoint collect (f : code) (s : stage) (l : found) : found :=
    let as_whole (_ : unit) := note_atom s f (length (named lay)) (None :: map (fun t => Some (population_of [] t)) (fresh s)) l in
    match f with
    | CTruth | CEqual _ _ => l
    | CAtom _ _ => match as_whole tt with Some more => more | None => l end
    | CNot h => collect h s l
    | CAnd h k | CIff h k => collect h s (collect k s l)
    | CAtLeast _ p h => for_choices s p (collect h) l
    | COpaque h => match as_whole tt with Some more => more | None => collect h s l end
    end.

  Fixpoint collect_groundings (free : list slot) (f : code) (s : stage) : found -> found :=
    match free with
    | [] => collect f s
    | Among p :: rest => for_choices s p (collect_groundings rest f)
    | Named k :: rest => collect_groundings rest f (hold s k)
    end.

  Definition collect_problem (pr : problem) : found :=
    fold_right (fun c => collect_groundings (slots c) (body c) start) [] (weighed pr ++ reference pr ++ given pr).
End Collecting.

Definition attempt vanishes lay (pr : problem) (l : found) : bool :=
  let features := flat_map (fun '(p, f) => match p with Some p => [(p, f)] | None => [] end) l in
  let (parents, hidden) := partition (fun own => avoids (numbers_of (summed pr)) (snd own)) features in
  by_cells vanishes lay hidden parents pr.

Definition has_relation (f : code) := negb (all_atoms (fun _ _ arguments => length arguments <=? 1)%nat 0 f).

(* From the coarsest view to the finest. A view is put off if it tells more things apart than the next. *)
Definition decide_cells vanishes lay (pr : problem) : bool :=
  let of_parents f := avoids (numbers_of (summed pr)) f &&& negb (all_atoms (fun _ _ _ => false) 0 f) in
  let coarse := mark_problem of_parents pr in
  let middle := mark_problem (fun f => match f with CAtLeast _ _ _ => of_parents f | _ => false end) pr in
  let fine := mark_problem (fun _ => false) pr in
  let relations := mark_problem (fun f => match f with CAtLeast _ _ _ => of_parents f &&& has_relation f | _ => false end) pr in
  let '(c, m, f) := (collect_problem lay coarse, collect_problem lay middle, collect_problem lay fine) in
  let middle_first := (length m <=? length f + 2)%nat in
  ((length c <? length m)%nat && (length c <=? length f + 2)%nat &&& attempt vanishes lay coarse c)
  ||| (middle_first &&& attempt vanishes lay middle m)
  ||| attempt vanishes lay fine f
  ||| (negb middle_first &&& attempt vanishes lay middle m)
  ||| attempt vanishes lay relations (collect_problem lay relations).

Theorem decide_cells_sound weight vanishes size lay names others pr :
  sound_test weight vanishes -> fits size lay names others -> decide_cells vanishes lay pr = true -> proportional weight size names pr.
Proof.
  intros Sound Fits.
  assert (Attempt : forall chosen l, attempt vanishes lay (mark_problem chosen pr) l = true -> proportional weight size names pr).
  { intros chosen l. unfold attempt. destruct partition. intros H%(by_cells_sound weight _ size _ names others); auto.
    unfold proportional in *. simpl in H. now rewrite !mark_total in H. }
  unfold decide_cells. rewrite <- !orb_lazy_alt, !orb_true_iff. intros [[[[H|H]|H]|H]|H]; split_tests; eauto.
Qed.
