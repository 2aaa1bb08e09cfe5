(* A cell is a set of worlds: it gives some closed formulas a truth value, and the number of
   individuals of each kind a range. A computation on a cell gives an answer that is right for all
   of its worlds, or asks that the cell be split. *)
From Aggcheck Require Export Codes Polynomials.

Record range := Range { least : nat; exact : bool }.

Definition in_range (r : range) (n : nat) : bool := if exact r then (n =? least r)%nat else (least r <=? n)%nat.
Definition add_ranges (r s : range) := Range (least r + least s) (exact r && exact s).

(* Whether all numbers of the [known] range are in the [target], or none. *)
Definition compare_ranges (known target : range) : option bool :=
  if exact known then Some (in_range target (least known))
  else if exact target then (if (least target <? least known)%nat then Some false else None)
  else if (least target <=? least known)%nat then Some true else None.

Lemma in_range_spec r n : in_range r n = true <-> (least r <= n)%nat /\ (exact r = true -> n = least r).
Proof. unfold in_range. destruct (exact r); rewrite ?Nat.eqb_eq, ?Nat.leb_le; intuition (try easy; lia). Qed.

Lemma add_ranges_spec r s m n : in_range r m = true -> in_range s n = true -> in_range (add_ranges r s) (m + n) = true.
Proof. rewrite !in_range_spec. simpl. rewrite andb_true_iff. intuition lia. Qed.

Lemma compare_ranges_spec known target b n :
  compare_ranges known target = Some b -> in_range known n = true -> in_range target n = b.
Proof.
  unfold compare_ranges, in_range. destruct (exact known); [now intros [= <-] ->%Nat.eqb_eq|].
  destruct (exact target); [destruct (Nat.ltb_spec (least target) (least known)) |
                            destruct (Nat.leb_spec (least target) (least known))];
    intros [= <-] Above%Nat.leb_le; [apply Nat.eqb_neq | apply Nat.leb_le]; lia.
Qed.

Definition total_range {A} (items : list A) (r : A -> range) := fold_right add_ranges (Range 0 true) (map r items).

Lemma total_range_spec {A} (items : list A) r n : (forall x, In x items -> in_range (r x) (n x) = true) ->
  exists m, INR m = sum items (fun x => INR (n x)) /\ in_range (total_range items r) m = true.
Proof.
  induction items as [|x items IH]; intros H; [now exists O|].
  destruct IH as (m & Sum & Inside); [auto with datatypes|]. exists (n x + m)%nat.
  rewrite plus_INR, Sum. split; [reflexivity | apply add_ranges_spec; auto with datatypes].
Qed.

(** * Answers *)

Notation kind := positive (only parsing).
Inductive question := Fact (f : code) | Count (t : kind).
Inductive answer (A : Type) := Known (a : A) | Ask (q : question) | Stuck.
Arguments Known {A}. Arguments Ask {A}. Arguments Stuck {A}.

Definition next {A B} (a : answer A) (continue : A -> answer B) : answer B :=
  match a with Known x => continue x | Ask q => Ask q | Stuck => Stuck end.
Notation "'know' x <- a ; b" := (next a (fun x => b)) (at level 200, x name, a at level 100, b at level 200).

Lemma next_known {A B} (a : answer A) (continue : A -> answer B) y :
  next a continue = Known y -> exists x, a = Known x /\ continue x = Known y.
Proof. destruct a; try discriminate. eauto. Qed.

Definition says (a : answer bool) (b : bool) := forall known, a = Known known -> known = b.
Definition not_answer (a : answer bool) := know b <- a; Known (negb b).

(* The second is computed only if it is needed. One that is known to be false settles the answer. *)
Definition and_answer (a : answer bool) (later : unit -> answer bool) : answer bool :=
  match a with
  | Known true => later tt
  | Known false => a
  | Ask _ => match later tt with Known false => Known false | _ => a end
  | Stuck => match later tt with Known true => Stuck | other => other end
  end.

Fixpoint all_answers {A} (test : A -> answer bool) (l : list A) : answer bool :=
  match l with [] => Known true | x :: rest => and_answer (test x) (fun _ => all_answers test rest) end.

Lemma known_says b : says (Known b) b.
Proof. now intros known [= <-]. Qed.

Lemma not_says a b : says a b -> says (not_answer a) (negb b).
Proof. intros H known (x & ->%H & [= <-])%next_known. reflexivity. Qed.

Lemma and_says a later b c : says a b -> says (later tt) c -> says (and_answer a later) (b && c).
Proof.
  unfold and_answer. intros A B known.
  destruct a as [[]| |], (later tt) as [[]| |]; intros [= <-];
    rewrite <- ?(A _ eq_refl), <- ?(B _ eq_refl), ?andb_false_r; reflexivity.
Qed.

Lemma all_says {A} (test : A -> answer bool) holds l :
  (forall x, In x l -> says (test x) (holds x)) -> says (all_answers test l) (forallb holds l).
Proof. induction l; intros H; [apply known_says | apply and_says; auto with datatypes]. Qed.

(** * Cells, and splitting them *)

Record cell := Cell { facts : list (code * bool); counts : kind -> range }.
Definition everything := Cell [] (fun _ => Range 0 false).

Definition with_fact (c : cell) f b := Cell ((f, b) :: facts c) (counts c).
Definition with_count (c : cell) t r := Cell (facts c) (fun u => if (u =? t)%positive then r else counts c u).

Definition ask_fact (c : cell) (f : code) : answer bool :=
  match find (fun fact => same_code f (fst fact)) (facts c) with Some (_, b) => Known b | None => Ask (Fact f) end.

(* Whether the individuals of these kinds are together in the range. *)
Definition ask_total (c : cell) (some : list kind) (target : range) : answer bool :=
  match compare_ranges (total_range some (counts c)) target, find (fun t => negb (exact (counts c t))) some with
  | Some b, _ => Known b
  | None, Some t => Ask (Count t)
  | None, None => Stuck
  end.

Section Splitting.
  Variable kinds : list kind.

  Definition is_kind (t : kind) := existsb (Pos.eqb t) kinds.

  (* A count as a polynomial: the number, if the cell has just one. *)
  Definition count_polynomial (c : cell) (t : kind) : polynomial :=
    if exact (counts c t) &&& is_kind t then constant (Z.of_nat (least (counts c t))) else variable t.

  Definition halves (c : cell) (q : question) : option (cell * cell) :=
    match q with
    | Fact f => Some (with_fact c f false, with_fact c f true)
    | Count t =>
        let n := least (counts c t) in
        if negb (exact (counts c t)) &&& is_kind t
        then Some (with_count c t (Range n true), with_count c t (Range (S n) false)) else None
    end.

  (* Splits the cell until the computation has an answer on each piece. *)
  Fixpoint explore {A} (depth : nat) (compute : cell -> answer A) (c : cell) : option (list (cell * A)) :=
    match compute c, depth with
    | Known a, _ => Some [(c, a)]
    | Ask q, S depth =>
        match halves c q with
        | Some (low, high) =>
            match explore depth compute low with
            | Some first => option_map (app first) (explore depth compute high)
            | None => None
            end
        | None => None
        end
    | _, _ => None
    end.

  Variables (fact_truth : code -> bool) (count : kind -> nat).

  Definition facts_hold (l : list (code * bool)) := forallb (fun '(f, b) => Bool.eqb (fact_truth f) b) l.
  Definition inside (c : cell) := facts_hold (facts c) && forallb (fun t => in_range (counts c t) (count t)) kinds.

  Lemma inside_everything : inside everything = true.
  Proof. now apply forallb_forall. Qed.

  Lemma inside_count c t : inside c = true -> In t kinds -> in_range (counts c t) (count t) = true.
  Proof. intros [_ H]%andb_prop. now apply (proj1 (forallb_forall _ _) H). Qed.

  Lemma is_kind_in t : is_kind t = true -> In t kinds.
  Proof. now intros (u & H & ->%Pos.eqb_eq)%existsb_exists. Qed.

  Lemma ask_fact_says c f : inside c = true -> says (ask_fact c f) (fact_truth f).
  Proof.
    intros [H _]%andb_prop known. unfold ask_fact. destruct find as [[h b]|] eqn:E; [|easy]. intros [= <-].
    apply find_some in E as [Member ->%same_code_eq]. symmetry. now apply eqb_prop, (proj1 (forallb_forall _ _) H (h, b)).
  Qed.

  Lemma ask_total_says c some target n : inside c = true -> incl some kinds ->
    INR n = sum some (fun t => INR (count t)) -> says (ask_total c some target) (in_range target n).
  Proof.
    intros Inside Subset Sum known. unfold ask_total. destruct compare_ranges eqn:E; [|now destruct find].
    intros [= <-]. destruct (total_range_spec some (counts c) count) as (m & Total & H); auto using inside_count.
    rewrite <- Sum in Total. apply INR_eq in Total as ->. symmetry. eapply compare_ranges_spec; eauto.
  Qed.

  Lemma count_polynomial_value c t : inside c = true ->
    value (fun u => INR (count u)) (count_polynomial c t) = INR (count t).
  Proof.
    intros Inside. unfold count_polynomial. destruct (exact (counts c t) &&& is_kind t) eqn:E; autorewrite with values; [|easy].
    split_tests. rewrite <- INR_IZR_INZ. f_equal. symmetry. apply in_range_spec; auto using inside_count, is_kind_in.
  Qed.

  Lemma halves_partition c q low high : halves c q = Some (low, high) ->
    inside c = inside low || inside high /\ inside low && inside high = false.
  Proof.
    destruct q as [f|t]; simpl.
    - intros [= <- <-]. unfold inside. simpl. now destruct (fact_truth f), (facts_hold (facts c)), forallb.
    - destruct (exact (counts c t)) eqn:Open; [easy|]. simpl. destruct (is_kind t) eqn:Kind; [|easy].
      apply is_kind_in in Kind. intros [= <- <-]. unfold inside. simpl. destruct (facts_hold (facts c)); [|easy].
      assert (Split : forall r, forallb (fun u => in_range (if (u =? t)%positive then r else counts c u) (count u)) kinds =
        in_range r (count t) && forallb (fun u => (u =? t)%positive || in_range (counts c u) (count u)) kinds).
      { intros r. apply eq_true_iff_eq. rewrite andb_true_iff, !forallb_forall. split.
        - intros H. split; [generalize (H t Kind); now rewrite Pos.eqb_refl|].
          intros u Hu%H. now destruct (u =? t)%positive.
        - intros [Here H] u Member. specialize (H u Member). destruct (Pos.eqb_spec u t); now subst. }
      rewrite (f_equal (fun test => forallb test kinds) (x := fun u => in_range (counts c u) (count u))
        (y := fun u => in_range (if (u =? t)%positive then counts c t else counts c u) (count u)))
        by (extensionality u; now destruct (Pos.eqb_spec u t) as [->|]).
      rewrite !Split. destruct forallb; rewrite ?andb_false_r; [|easy]. rewrite !andb_true_r.
      unfold in_range. rewrite Open. cbn [exact least andb]. set (n := least _).
      destruct (Nat.leb_spec n (count t)), (Nat.eqb_spec (count t) n), (Nat.leb_spec (S n) (count t)); try easy; lia.
  Qed.

  (* A world of the cell is in exactly one piece, and the computation has an answer there. *)
  Theorem explore_partition {A} depth (compute : cell -> answer A) : forall c pieces,
    explore depth compute c = Some pieces ->
    let around := filter (fun piece => inside (fst piece)) pieces in
    if inside c then exists part a, around = [(part, a)] /\ compute part = Known a else around = [].
  Proof.
    induction depth as [|depth IH]; intros c pieces; simpl; destruct (compute c) as [a|q|] eqn:Answer; try discriminate;
      try (intros [= <-]; simpl; destruct (inside c); now eauto).
    destruct (halves c q) as [[low high]|] eqn:Halves; [|easy].
    destruct (explore depth compute low) eqn:Low, (explore depth compute high) eqn:High; try easy.
    intros [= <-]. rewrite filter_app. apply IH in Low, High. apply halves_partition in Halves as [-> Disjoint].
    destruct (inside low), (inside high); try easy; simpl in *; rewrite ?Low, ?High, ?app_nil_r; auto.
  Qed.

  Corollary explore_covers {A} depth (compute : cell -> answer A) c pieces :
    explore depth compute c = Some pieces -> inside c = true ->
    exists part a, In (part, a) pieces /\ inside part = true /\ compute part = Known a.
  Proof.
    intros H%explore_partition Inside. rewrite Inside in H. destruct H as (part & a & Around & Answer).
    exists part, a. rewrite <- and_assoc, <- (filter_In (fun piece => inside (fst piece)) (part, a)), Around. simpl. auto.
  Qed.
End Splitting.
