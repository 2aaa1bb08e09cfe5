(* What two models share cancels, whatever its formula says. *)
From Aggcheck Require Export Constancy.

Definition equal_slots (a b : list slot) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.

Definition alike (c d : clause) : bool :=
  if equal_slots (slots c) (slots d) then Bool.eqb (soft c) (soft d) && same_code (body c) (body d) else false.

(* e to the power of the sum of the weights. *)
Definition joint_factor : list clause -> positive_real := fold_right (fun c => Times (Factor (label c))) (Natural 1).

Definition is_empty {A} (l : list A) := match l with [] => true | _ => false end.

Definition cancels (vanishes : zero_test) (pr : problem) : bool :=
  match summed pr, weighed pr ++ reference pr with
  | [], c :: _ =>
      forallb (alike c) (weighed pr) && forallb (alike c) (reference pr) &&
      if soft c then vanishes [(1%Z, joint_factor (weighed pr)); ((-1)%Z, joint_factor (reference pr))]
      else negb (is_empty (weighed pr)) && negb (is_empty (reference pr))
  | _, _ => false
  end.

Section Soundness.
  Variables (weight : nat -> R) (vanishes : zero_test) (size : sizes) (names : list individual).

  Lemma joint_factor_worth l : worth weight (joint_factor l) = exp (sum l (fun c => weight (label c))).
  Proof. induction l as [|c l IH]; [symmetry; apply exp_0|]. rewrite sum_cons, exp_plus, <- IH. reflexivity. Qed.

  Lemma alike_total c l w : forallb (alike c) l = true ->
    let scopes := groundings size names (slots c) [] in
    let test scope := truth size w scope (body c) in
    total weight names size l w =
    if soft c then exp (sum l (fun d => weight (label d)) * sum scopes (fun scope => indicator (test scope)))
    else if is_empty l then 1 else indicator (forallb test scopes).
  Proof.
    intros Alike scopes test. unfold total. induction l as [|d l IH].
    - rewrite sum_nil, Rmult_0_l, exp_0. now destruct (soft c).
    - apply andb_prop in Alike as [Same Later]. rewrite product_cons, sum_cons, (IH Later). unfold alike in Same.
      destruct equal_slots as [Slots|]; [|easy]. apply andb_prop in Same as [Kind%eqb_prop Body%same_code_eq].
      unfold clause_value, ground_factor. rewrite <- Slots, <- Kind, <- Body. fold scopes. destruct (soft c).
      + rewrite product_exp, sum_scale, <- exp_plus. f_equal. unfold test. ring.
      + rewrite product_indicator. fold test. destruct l, (forallb test scopes); simpl; ring.
  Qed.

  Theorem cancels_sound pr : sound_test weight vanishes -> cancels vanishes pr = true -> proportional weight size names pr.
  Proof.
    unfold cancels, proportional. intros Sound Cancels. destruct (summed pr); [|easy]. destruct (_ ++ _) as [|c others]; [easy|].
    apply andb_prop in Cancels as [[Above Below]%andb_prop Same]. exists 1. split; [lra|]. intros w _. cbn [atoms_of flat_map average].
    rewrite Rmult_1_l, (alike_total c _ w Above), (alike_total c _ w Below). destruct (soft c).
    - apply Sound in Same. rewrite !sum_cons, sum_nil, !joint_factor_worth in Same. do 2 f_equal. apply exp_inv. lra.
    - now destruct (weighed pr), (reference pr).
  Qed.
End Soundness.
