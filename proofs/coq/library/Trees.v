(* Variable elimination, on decision trees over ground atoms. *)
From Aggcheck Require Export Codes Balls.

Definition same_individuals : list individual -> list individual -> bool :=
  list_eqb (fun '(p, i) '(q, j) => (i =? j)%nat &&& (p =? q)%nat).
Definition same_atoms (a b : atom) := same_predicate (fst a) (fst b) &&& same_individuals (snd a) (snd b).
Definition world_of (true_atoms : list atom) : world := fun a => existsb (same_atoms a) true_atoms.

Lemma same_atoms_spec a b : reflect (a = b) (same_atoms a b).
Proof.
  apply iff_reflect. destruct a, b. unfold same_atoms, same_individuals.
  rewrite <- andb_lazy_alt, andb_true_iff, same_predicate_eq, list_eqb_eq; [simpl; intuition congruence|].
  intros [] []. rewrite <- andb_lazy_alt, andb_true_iff, !Nat.eqb_eq. intuition congruence.
Qed.

Lemma world_of_true atoms a : world_of atoms a = true <-> In a atoms.
Proof.
  unfold world_of. rewrite existsb_exists. split.
  - intros (b & Member & Same). now destruct (same_atoms_spec a b) as [->|].
  - exists a. now destruct (same_atoms_spec a a).
Qed.

Inductive tree (A : Type) := Leaf (x : A) | Node (a : atom) (yes no : tree A).
Arguments Leaf {A}. Arguments Node {A}.

Fixpoint read {A} (w : world) (t : tree A) : A :=
  match t with Leaf x => x | Node a yes no => if w a then read w yes else read w no end.

Fixpoint restrict {A} (a : atom) (v : bool) (t : tree A) : tree A :=
  match t with
  | Leaf _ => t
  | Node b yes no => if same_atoms a b then (if v then restrict a v yes else restrict a v no)
                     else Node b (restrict a v yes) (restrict a v no)
  end.

(* Goes on with another tree at each leaf, and tests no atom twice. *)
Fixpoint graft {A B} (t : tree A) (continue : A -> tree B) : tree B :=
  match t with
  | Leaf x => continue x
  | Node a yes no => Node a (restrict a true (graft yes continue)) (restrict a false (graft no continue))
  end.

Fixpoint map_tree {A B} (f : A -> B) (t : tree A) : tree B :=
  match t with Leaf x => Leaf (f x) | Node a yes no => Node a (map_tree f yes) (map_tree f no) end.

Fixpoint zip_trees {A B C} (f : A -> B -> C) (t : tree A) (u : tree B) : tree C :=
  match t with
  | Leaf x => map_tree (f x) u
  | Node a yes no => Node a (zip_trees f yes (restrict a true u)) (zip_trees f no (restrict a false u))
  end.

Fixpoint tests {A} (a : atom) (t : tree A) : bool :=
  match t with Leaf _ => false | Node b yes no => same_atoms a b ||| tests a yes ||| tests a no end.

Lemma read_restrict {A} w a v (t : tree A) : read w (restrict a v t) = read (assign w a v) t.
Proof.
  induction t as [|b yes Yes no No]; [easy|]. simpl. destruct (same_atoms_spec a b) as [<-|].
  - rewrite assign_same. now destruct v.
  - simpl. now rewrite assign_other, Yes, No.
Qed.

Lemma read_own_value {A} w a (t : tree A) : read w (restrict a (w a) t) = read w t.
Proof. rewrite read_restrict. f_equal. extensionality b. unfold assign. now destruct same_atom as [->|]. Qed.

Lemma read_graft {A B} w (t : tree A) (continue : A -> tree B) : read w (graft t continue) = read w (continue (read w t)).
Proof. induction t as [|a yes Yes no No]; [easy|]. simpl. destruct (w a) eqn:E; now rewrite <- E, read_own_value. Qed.

Lemma read_map {A B} w (f : A -> B) t : read w (map_tree f t) = f (read w t).
Proof. induction t; simpl; [|destruct (w a)]; easy. Qed.

Lemma read_zip {A B C} w (f : A -> B -> C) t : forall u, read w (zip_trees f t u) = f (read w t) (read w u).
Proof.
  induction t as [|a yes Yes no No]; intros u; [apply read_map|]. simpl.
  destruct (w a) eqn:E; now rewrite ?Yes, ?No, <- E, read_own_value.
Qed.

Lemma read_untested {A} w a v (t : tree A) : tests a t = false -> read (assign w a v) t = read w t.
Proof.
  induction t as [|b yes Yes no No]; [easy|]. simpl. destruct (same_atoms_spec a b); [easy|].
  destruct (tests a yes); [easy|]. intros. now rewrite assign_other, Yes, No.
Qed.

(** * The truth of a formula, as a tree over the added atoms *)

Section Truth.
  Variables (size : sizes) (added : list atom) (parents : world).

  Fixpoint enough (k : nat) (l : list (tree bool)) : tree bool :=
    match k, l with
    | O, _ => Leaf true
    | _, [] => Leaf false
    | S fewer, t :: rest => graft t (fun b => if b then enough fewer rest else enough k rest)
    end.

  Fixpoint truth_tree (f : formula) : tree bool :=
    match f with
    | Truth => Leaf true
    | Atom p arguments => let a := (p, arguments) in if world_of added a then Node a (Leaf true) (Leaf false) else Leaf (parents a)
    | Equal x y => Leaf (if same_individual x y then true else false)
    | Not f => map_tree negb (truth_tree f)
    | And f h => graft (truth_tree f) (fun b => if b then truth_tree h else Leaf false)
    | Iff f h => zip_trees Bool.eqb (truth_tree f) (truth_tree h)
    | AtLeast k p f => enough k (map (fun x => truth_tree (f x)) (members size p))
    end.

  Definition overlay (w : world) : world := fun a => if world_of added a then w a else parents a.

  Lemma read_truth w f : read w (truth_tree f) = holds size (overlay w) f.
  Proof.
    induction f as [|p arguments| |f IH|f IHf h IHh|f IHf h IHh|k p f IH]; cbn [truth_tree holds]; try easy.
    - unfold overlay. destruct world_of; simpl; now try destruct (w _).
    - now rewrite read_map, IH.
    - rewrite read_graft, IHf. now destruct holds.
    - now rewrite read_zip, IHf, IHh.
    - revert k. induction (members size p) as [|x l Later]; intros [|k]; try easy.
      cbn [map enough filter]. rewrite read_graft, IH. now destruct holds; rewrite Later.
  Qed.

  Lemma sum_out_overlay F : sum_out added (fun w => F (overlay w)) parents = sum_out added F parents.
  Proof.
    assert (Same : forall a, world_of added a = false -> parents a = parents a) by easy. revert Same.
    generalize (incl_refl added). generalize parents at 1 3 4 as w. generalize added at 1 4 5 as atoms.
    induction atoms as [|a atoms IH]; intros w Among Same; simpl.
    - f_equal. extensionality a. unfold overlay. destruct world_of eqn:E; [easy | symmetry; auto].
    - apply incl_cons_inv in Among as [Own%world_of_true Among].
      f_equal; apply IH; auto; intros b Other; rewrite assign_other by congruence; auto.
  Qed.
End Truth.

(* Equal trees, with how many there are of each. *)
Fixpoint same_tree (t u : tree bool) : bool :=
  match t, u with
  | Leaf x, Leaf y => Bool.eqb x y
  | Node a yes no, Node b yes' no' => same_atoms a b &&& same_tree yes yes' &&& same_tree no no'
  | _, _ => false
  end.

Fixpoint tally (t : tree bool) (l : list (tree bool * positive)) :=
  match l with
  | [] => [(t, 1%positive)]
  | (u, n) :: later => if same_tree t u then (u, Pos.succ n) :: later else (u, n) :: tally t later
  end.

Lemma same_tree_eq t : forall u, same_tree t u = true -> t = u.
Proof.
  induction t as [x|a yes Yes no No]; intros [y|b yes' no'] Same; try easy; simpl in Same; [now rewrite (eqb_prop _ _ Same)|].
  split_tests. destruct (same_atoms_spec a b); [f_equal; auto | easy].
Qed.

Lemma tally_product (value : tree bool -> R) trees :
  product (fold_right tally [] trees) (fun '(t, n) => value t ^ Pos.to_nat n) = product trees value.
Proof.
  induction trees as [|t trees IH]; [easy|]. rewrite product_cons, <- IH. cbn [fold_right]. clear IH.
  induction (fold_right tally [] trees) as [|[u n] l IH]; cbn [tally]; [folds; rewrite Pos2Nat.inj_1; ring|].
  destruct same_tree eqn:Same; [apply same_tree_eq in Same as ->|]; rewrite !product_cons, ?IH, ?Pos2Nat.inj_succ; simpl; ring.
Qed.

(** * Summing *)

(* A real number with a ball around it. Only the ball is ever computed. *)
Record enclosed := Enclosed { exact_value : unit -> R; around : option ball; is_around : encloses around (exact_value tt) }.
Definition real_of (x : enclosed) := exact_value x tt.

Section Elimination.
  Variable bits : Z.

  Lemma plus_around x y : encloses (combine_options (plus_ball bits) (around x) (around y)) (real_of x + real_of y).
  Proof. apply (combined_encloses _ Rplus); auto using plus_contains; apply is_around. Qed.

  Lemma times_around x y : encloses (combine_options (times_ball bits) (around x) (around y)) (real_of x * real_of y).
  Proof. apply (combined_encloses _ Rmult); auto using times_contains; apply is_around. Qed.

  Lemma power_around x n : encloses (option_map (fun b => power_ball bits b n) (around x)) (real_of x ^ Pos.to_nat n).
  Proof. generalize (is_around x). destruct (around x); [apply power_contains | easy]. Qed.

  Definition whole_number (z : Z) := Enclosed (fun _ => IZR z) (Some (exactly z 0)) (integer_contains z).
  Definition plus_enclosed x y := Enclosed (fun _ => real_of x + real_of y) _ (plus_around x y).
  Definition times_enclosed x y := Enclosed (fun _ => real_of x * real_of y) _ (times_around x y).
  Definition power_enclosed x n := Enclosed (fun _ => real_of x ^ Pos.to_nat n) _ (power_around x n).

  Definition joint : list (tree enclosed) -> tree enclosed :=
    fold_right (fun t product => zip_trees times_enclosed product t) (Leaf (whole_number 1)).

  Definition eliminate (a : atom) (factors : list (tree enclosed)) : list (tree enclosed) :=
    let own := joint (filter (tests a) factors) in
    zip_trees plus_enclosed (restrict a true own) (restrict a false own) :: filter (fun t => negb (tests a t)) factors.

  Definition product_at (factors : list (tree enclosed)) (w : world) := product factors (fun t => real_of (read w t)).

  Lemma read_joint w factors : real_of (read w (joint factors)) = product_at factors w.
  Proof.
    induction factors as [|t factors IH]; [easy|]. unfold product_at in *. rewrite product_cons, <- IH.
    cbn [joint fold_right]. rewrite read_zip. apply Rmult_comm.
  Qed.

  Theorem eliminate_all atoms factors : forall w, product_at (fold_right eliminate factors atoms) w = sum_out atoms (product_at factors) w.
  Proof.
    induction atoms as [|a atoms IH]; intros w; [easy|]. cbn [fold_right sum_out]. rewrite <- !IH.
    generalize (fold_right eliminate factors atoms) as l. intros l. unfold eliminate, product_at at 1. rewrite product_cons, read_zip.
    change (real_of (plus_enclosed ?x ?y)) with (real_of x + real_of y). rewrite !read_restrict, !read_joint, Rmult_plus_distr_r.
    f_equal; unfold product_at; rewrite (product_partition l (tests a)); f_equal; apply product_ext;
      intros t [_ Untested%negb_true_iff]%filter_In; now rewrite read_untested.
  Qed.
End Elimination.
