(* What a Markov logic network means. A reader has to trust this file and the statement of a claim.
   Coq checks all the rest. *)
From Coq Require Export List Reals.
Export ListNotations.

(** * Individuals, atoms and worlds *)

(* Populations are numbered. At size n, population p has the members (p, 0), ..., (p, n - 1). *)
Notation population := nat (only parsing).
Notation individual := (population * nat)%type.
Definition sizes := population -> nat.
Definition members (size : sizes) (p : population) : list individual :=
  map (fun i => (p, i)) (seq 0 (size p)).

(* A predicate has a number, and a population for each of its argument places. *)
Record predicate := Predicate { number : nat; places : list population }.
Notation atom := (predicate * list individual)%type.
Definition world := atom -> bool.

(* All ways to choose one element of each list. *)
Fixpoint tuples {A} (choices : list (list A)) : list (list A) :=
  match choices with
  | [] => [[]]
  | first :: rest => flat_map (fun x => map (cons x) (tuples rest)) first
  end.

Definition ground_atoms (size : sizes) (predicates : list predicate) : list atom :=
  flat_map (fun p => map (pair p) (tuples (map (members size) (places p)))) predicates.

(* Tests for equality. Their types say that they are right. *)
Definition same_individual (x y : individual) : {x = y} + {x <> y}.
Proof. repeat decide equality. Defined.
Definition same_atom (a b : atom) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.

Definition assign (w : world) (a : atom) (value : bool) : world :=
  fun b => if same_atom a b then value else w b.

(** * Formulas and their truth *)

Inductive formula :=
| Truth
| Atom (p : predicate) (arguments : list individual)
| Equal (x y : individual)
| Not (f : formula)
| And (f g : formula)
| Iff (f g : formula)
| AtLeast (k : nat) (p : population) (f : individual -> formula).

Definition Or f g := Not (And (Not f) (Not g)).
Definition Implies f g := Not (And f (Not g)).
Definition Forall p f := Not (AtLeast 1 p (fun x => Not (f x))).
Definition AtMost k p f := Not (AtLeast (k + 1) p f).
Definition Exactly k p f := And (AtLeast k p f) (AtMost k p f).

Fixpoint holds (size : sizes) (w : world) (f : formula) : bool :=
  match f with
  | Truth => true
  | Atom p arguments => w (p, arguments)
  | Equal x y => if same_individual x y then true else false
  | Not f => negb (holds size w f)
  | And f g => holds size w f && holds size w g
  | Iff f g => Bool.eqb (holds size w f) (holds size w g)
  | AtLeast k p f => k <=? length (filter (fun x => holds size w (f x)) (members size p))
  end.

(** * Weights *)
Open Scope R_scope.
Definition real := R.

(* One line of a model. [Each] grounds a free variable. *)
Inductive line :=
| Soft (weight : real) (f : formula)
| Hard (f : formula)
| Each (p : population) (rest : individual -> line).
Definition model := list line.

Definition product {A} (items : list A) (value : A -> R) : R := fold_right Rmult 1 (map value items).

Fixpoint factor (size : sizes) (w : world) (l : line) : R :=
  match l with
  | Soft weight f => if holds size w f then exp weight else 1
  | Hard f => if holds size w f then 1 else 0
  | Each p rest => product (members size p) (fun x => factor size w (rest x))
  end.

(* The probability of a world is its weight, divided by that of all worlds. *)
Definition weight_of (size : sizes) (m : model) (w : world) : R := product m (factor size w).

(* The sum of [value] over the worlds that differ from [w] in these atoms at most. *)
Fixpoint sum_out (atoms : list atom) (value : world -> R) (w : world) : R :=
  match atoms with
  | [] => value w
  | a :: rest => sum_out rest value (assign w a true) + sum_out rest value (assign w a false)
  end.

(* The weight that [m] leaves on [w] when the [added] predicates are summed out. *)
Definition g (size : sizes) (added : list predicate) (m : model) : world -> R :=
  sum_out (ground_atoms size added) (weight_of size m).

(** * Claims *)

Inductive extent := any_size_from (p : population) (n : nat) | fixed_size (p : population) (n : nat).
Definition within (size : sizes) (e : extent) : Prop :=
  match e with any_size_from p n => (n <= size p)%nat | fixed_size p n => size p = n end.

(* At every size, g is positive, and the same on all worlds that the base allows. So the base's
   distribution over its own atoms is as it was before the addition. *)
Definition dependent (extents : list extent) (base : model) (added : list predicate) (addition : model) :=
  forall size, List.Forall (within size) extents ->
  forall w w', weight_of size base w > 0 -> weight_of size base w' > 0 ->
  g size added addition w > 0 /\ g size added addition w = g size added addition w'.

(* At every size, the two models give each world the same weight, but for a common factor. *)
Definition same_distribution (extents : list extent) (old : model) (added : list predicate) (new : model) :=
  forall size, List.Forall (within size) extents ->
  exists c, c > 0 /\ forall w, g size added new w = c * weight_of size old w.

(** * The spelling of model files, for formulas between {{ and }} *)
Module Spelling.
  Declare Custom Entry mln.
  Notation "'each' x : p , l" := (Each p (fun x => l)) (at level 200, x name, p global).
  Notation "{{ f }}" := f (f custom mln at level 99).
  Notation "( f )" := f (in custom mln at level 0, f at level 99).
  Notation "'TRUE'" := Truth (in custom mln at level 0).
  Notation "p" := (Atom p []) (in custom mln at level 0, p global).
  Notation "p ( x , .. , y )" := (Atom p (cons x .. (cons y nil) ..))
    (in custom mln at level 0, p global, x constr at level 0, y constr at level 0).
  Notation "x = y" := (Equal x y) (in custom mln at level 0, x global, y global).
  Notation "x != y" := (Not (Equal x y)) (in custom mln at level 0, x global, y global).
  Notation "! f" := (Not f) (in custom mln at level 10, right associativity).
  Notation "f ^ h" := (And f h) (in custom mln at level 20, right associativity).
  Notation "f 'v' h" := (Or f h) (in custom mln at level 30, right associativity).
  Notation "f => h" := (Implies f h) (in custom mln at level 40, no associativity).
  Notation "f <=> h" := (Iff f h) (in custom mln at level 50, no associativity).
  Notation "'FORALL' x : p , f" := (Forall p (fun x => f)) (in custom mln at level 99, x name, p global).
  Notation "'EXIST' x : p , f" := (AtLeast 1 p (fun x => f)) (in custom mln at level 99, x name, p global).
  Notation "'EXIST>=' k x : p , f" := (AtLeast k p (fun x => f))
    (in custom mln at level 99, k constr at level 0, x name, p global).
  Notation "'EXIST<=' k x : p , f" := (AtMost k p (fun x => f))
    (in custom mln at level 99, k constr at level 0, x name, p global).
  Notation "'EXIST=' k x : p , f" := (Exactly k p (fun x => f))
    (in custom mln at level 99, k constr at level 0, x name, p global).
End Spelling.
