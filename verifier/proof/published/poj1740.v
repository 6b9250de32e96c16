(* POJ 1740, "A New Stone Game", for any number of piles of any size. *)
Require Import List Arith Lia Permutation Sorted.
Import ListNotations.

(* A position is a list of pile sizes, in any order. A size of 0 is an empty pile.
   [gives k l l']: handing k stones to the non-empty piles of l makes l'. *)
Inductive gives : nat -> list nat -> list nat -> Prop :=
| gives_nil : gives 0 [] []
| gives_cons g k x l l' :
    (x = 0 -> g = 0) -> gives k l l' -> gives (g + k) (x :: l) (x + g :: l').

(* Of a pile of x, some stones stay, some go to the piles on its left and on its right,
   and at least one is discarded. *)
Inductive move : list nat -> list nat -> Prop :=
| play x kept a b l l' r r' :
    gives a l l' -> gives b r r' -> kept + a + b < x -> move (l ++ x :: r) (l' ++ kept :: r').

(* For the player to move. Whoever has no move loses. *)
Inductive loses : list nat -> Prop :=
| every_move p : (forall q, move p q -> wins q) -> loses p
with wins : list nat -> Prop :=
| some_move p q : move p q -> loses q -> wins p.

(* Every size but 0 occurs an even number of times. *)
Definition paired p := forall size, size > 0 -> Nat.Even (count_occ Nat.eq_dec p size).

Definition the_theorem := forall p, (loses p <-> paired p) /\ (wins p <-> ~ paired p).

(* Ascending s reaches ascending t exactly when t has fewer stones and t[j+1] >= s[j]. *)
Definition the_move_lemma := forall s t,
  Sorted le s -> Sorted le t -> ~ In 0 s -> length t = length s ->
  (exists q, move s q /\ Permutation q t) <->
  list_sum t < list_sum s /\ forall j, j + 1 < length s -> nth j s 0 <= nth (j + 1) t 0.

(* ---- The proofs. Nothing below this line need be read to trust the two statements. ---- *)

(* The idea is to count the piles that have at least v stones. A move lowers each such count by at
   most one, and a position is paired when all of them are even. *)
Fixpoint reaching v p :=
  match p with
  | [] => 0
  | x :: l => (if le_dec v x then 1 else 0) + reaching v l
  end.

Ltac by_cases :=
  repeat match goal with
  | |- context [le_dec ?a ?b] => destruct (le_dec a b)
  | |- context [Nat.eq_dec ?a ?b] => destruct (Nat.eq_dec a b)
  end.

Lemma reaching_app v l r : reaching v (l ++ r) = reaching v l + reaching v r.
Proof. induction l; simpl; lia. Qed.

Lemma reaching_perm v p q : Permutation p q -> reaching v p = reaching v q.
Proof. induction 1; simpl; lia. Qed.

Lemma sum_perm p q : Permutation p q -> list_sum p = list_sum q.
Proof. induction 1; simpl; lia. Qed.

Lemma reaching_next v p : reaching v p = count_occ Nat.eq_dec p v + reaching (S v) p.
Proof. induction p; cbn [reaching count_occ]; by_cases; lia. Qed.

Lemma reaching_none v p : list_sum p < v -> reaching v p = 0.
Proof. induction p; simpl; by_cases; lia. Qed.

Lemma gives_sum k l l' : gives k l l' -> list_sum l' = list_sum l + k.
Proof. induction 1; simpl; lia. Qed.

Lemma gives_reaching v k l l' : gives k l l' -> reaching v l <= reaching v l'.
Proof. induction 1; simpl; by_cases; lia. Qed.

Lemma move_sum p q : move p q -> list_sum q < list_sum p.
Proof.
  intros [x kept a b l l' r r' L%gives_sum R%gives_sum fewer].
  rewrite !list_sum_app. simpl. lia.
Qed.

Lemma move_reaching v p q : move p q -> reaching v p <= reaching v q + 1.
Proof.
  intros [x kept a b l l' r r' L%(gives_reaching v) R%(gives_reaching v) _].
  rewrite !reaching_app. simpl. by_cases; lia.
Qed.

(* No move joins two paired positions: no even count can fall by one, so the total would not fall. *)

Lemma paired_reaching p v : paired p -> v > 0 -> Nat.Even (reaching v p).
Proof.
  intros P. enough (forall room v, list_sum p < v + room -> v > 0 -> Nat.Even (reaching v p)) as E.
  { apply (E (S (list_sum p))). lia. }
  induction room as [|room IH]; intros w bound positive.
  - exists 0. apply reaching_none. lia.
  - destruct (P w positive) as [a A], (IH (S w)) as [b B]; try lia.
    exists (a + b). rewrite reaching_next. lia.
Qed.

Definition stones_up_to height p := list_sum (map (Nat.min height) p).

Lemma stones_up_to_next h p : stones_up_to (S h) p = stones_up_to h p + reaching (S h) p.
Proof.
  unfold stones_up_to, list_sum. induction p; cbn [map fold_right reaching]; by_cases; lia.
Qed.

Lemma stones_up_to_bounds h p :
  stones_up_to h p <= list_sum p /\ (list_sum p <= h -> stones_up_to h p = list_sum p).
Proof. unfold stones_up_to. induction p; simpl; lia. Qed.

Lemma no_paired_move p q : move p q -> paired p -> ~ paired q.
Proof.
  intros M P Q.
  assert (forall h, stones_up_to h p <= stones_up_to h q) as below.
  { induction h as [|h IH].
    - clear. unfold stones_up_to. induction p; simpl; [lia | assumption].
    - rewrite !stones_up_to_next. pose proof (move_reaching (S h) p q M).
      destruct (paired_reaching p (S h) P), (paired_reaching q (S h) Q); lia. }
  specialize (below (list_sum p)). apply move_sum in M.
  pose proof (stones_up_to_bounds (list_sum p) p).
  pose proof (stones_up_to_bounds (list_sum p) q). lia.
Qed.

(* The order of the piles does not matter to a move. *)

Lemma gives_nothing l : gives 0 l l.
Proof.
  induction l as [|x l IH]; [constructor|].
  rewrite <- (Nat.add_0_r x) at 2. now apply (gives_cons 0 0).
Qed.

Lemma gives_to_first k x y l l' n :
  gives k l l' -> x <= y -> (x = 0 -> y = 0) -> n = y - x + k -> gives n (x :: l) (y :: l').
Proof.
  intros G ? ? ->. replace (y :: l') with (x + (y - x) :: l') by (f_equal; lia).
  constructor; [lia | assumption].
Qed.

Lemma gives_perm l m : Permutation l m ->
  forall k l', gives k l l' -> exists m', gives k m m' /\ Permutation l' m'.
Proof.
  induction 1 as [|x l m _ IH|x y l|l m n _ IH1 _ IH2]; intros k l' G.
  - eauto.
  - inversion G as [|g j ? ? r ? R]; subst. destruct (IH _ _ R) as (m' & ? & ?).
    exists (x + g :: m'). split; now constructor.
  - inversion G as [|g j ? ? r ? R]; subst. inversion R as [|h i ? ? r']; subst.
    exists (x + h :: y + g :: r'). split; [|constructor].
    replace (g + (h + i)) with (h + (g + i)) by lia. now repeat constructor.
  - destruct (IH1 _ _ G) as (m' & M & ?). destruct (IH2 _ _ M) as (n' & ? & ?).
    eauto using Permutation_trans.
Qed.

Lemma gives_split l : forall r k m, gives k (l ++ r) m ->
  exists a b l' r', gives a l l' /\ gives b r r' /\ k = a + b /\ m = l' ++ r'.
Proof.
  induction l as [|x l IH]; simpl; intros r k m G.
  - exists 0, k, [], m. repeat split; [constructor | assumption].
  - inversion G as [|g j ? ? n ? R]; subst.
    destruct (IH _ _ _ R) as (a & b & l' & r' & ? & ? & -> & ->).
    exists (g + a), b, (x + g :: l'), r'. repeat split; [now constructor | assumption | lia].
Qed.

Lemma move_in_any_order p x kept k l l' :
  Permutation p (x :: l) -> gives k l l' -> kept + k < x ->
  exists q, move p q /\ Permutation (kept :: l') q.
Proof.
  intros P G fewer. destruct (Permutation_vs_cons_inv P) as (left & right & ->).
  apply Permutation_sym, Permutation_cons_app_inv in P.
  destruct (gives_perm _ _ P _ _ G) as (m & M & ?).
  destruct (gives_split _ _ _ _ M) as (a & b & left' & right' & ? & ? & -> & ->).
  exists (left' ++ kept :: right'). split.
  - apply (play x kept a b); [assumption | assumption | lia].
  - now apply Permutation_cons_app.
Qed.

Lemma descending_order p : exists s, Permutation p s /\ StronglySorted ge s.
Proof.
  assert (forall x s, StronglySorted ge s ->
          exists t, Permutation (x :: s) t /\ StronglySorted ge t) as insert.
  { induction 1 as [|y s S (t & P & T) F].
    - exists [x]. repeat constructor.
    - destruct (le_dec y x).
      + exists (x :: y :: s). split; [reflexivity|]. repeat constructor; try assumption.
        eapply Forall_impl; [|exact F]. lia.
      + exists (y :: t). split; [now rewrite perm_swap, P|].
        constructor; [assumption|]. rewrite <- P. constructor; [lia | assumption]. }
  induction p as [|x p (s & P & S)].
  - exists []. repeat constructor.
  - destruct (insert x s S) as (t & T & ?). exists t. now rewrite P.
Qed.

(* Any other position has a move to a paired one. Play the largest pile: raise the third largest to
   the second, the fifth to the fourth, and so on, and keep a twin for a pile that is left over. *)

Lemma paired_perm p q : Permutation p q -> paired p -> paired q.
Proof. intros E P v V. rewrite <- (proj1 (Permutation_count_occ Nat.eq_dec p q) E). auto. Qed.

Lemma paired_nil : paired [].
Proof. now exists 0. Qed.

Lemma paired_zero p : paired p -> paired (0 :: p).
Proof. intros P v V. rewrite count_occ_cons_neq by lia. auto. Qed.

Lemma paired_twins x p : paired p -> paired (x :: x :: p).
Proof.
  intros P v V. destruct (P v V) as [k K]. cbn [count_occ].
  by_cases; [exists (S k) | exists k]; lia.
Qed.

Lemma pairing_up n : forall x l, length l < n -> StronglySorted ge (x :: l) ->
  exists kept k l', gives k l l' /\ paired (kept :: l') /\
                    (kept + k < x \/ kept + k = x /\ paired (x :: l)).
Proof.
  induction n as [|n IH]; intros x l short S; [lia|].
  apply StronglySorted_inv in S as [S below_x].
  assert (forall a r, a <= x -> paired (a :: r) -> l = r ->
          exists kept k l', gives k l l' /\ paired (kept :: l') /\
                            (kept + k < x \/ kept + k = x /\ paired (x :: l))) as only_discard.
  { intros a r ? P ->. exists a, 0, r. repeat split; [apply gives_nothing | assumption|].
    destruct (Nat.eq_dec a x) as [<-|]; [right | left]; auto; lia. }
  destruct l as [|a l].
  { apply (only_discard 0 []); auto using paired_zero, paired_nil; lia. }
  apply Forall_inv in below_x. apply StronglySorted_inv in S as [S below_a].
  destruct l as [|b r].
  { apply (only_discard a [a]); auto using paired_twins, paired_nil. }
  apply Forall_inv in below_a.
  destruct (IH b r) as (kept & k & r' & G & P & spent); [simpl in short; lia | assumption|].
  destruct (Nat.eq_dec b 0) as [->|].
  { apply (only_discard a (a :: 0 :: r)); auto. apply paired_twins. intuition lia. }
  exists kept, (a - b + k), (a :: a :: r'). repeat split.
  - apply (gives_to_first (a - b + k)); try lia. apply (gives_to_first k); [assumption | lia..].
  - apply (paired_perm (a :: a :: kept :: r')); [|now apply paired_twins].
    symmetry. apply (Permutation_middle [a; a]).
  - destruct spent as [|[? ?]]; [lia|]. destruct (Nat.eq_dec a x) as [<-|]; [right | lia].
    split; [lia | now apply paired_twins].
Qed.

Lemma paired_or_one_move_away p : paired p \/ exists q, move p q /\ paired q.
Proof.
  destruct (descending_order p) as ([|x l] & E & S).
  { left. apply (paired_perm []); [now symmetry | apply paired_nil]. }
  destruct (pairing_up _ x l (le_n _) S) as (kept & k & l' & G & P & [fewer|[_ ?]]).
  - right. destruct (move_in_any_order _ _ _ _ _ _ E G fewer) as (q & ? & ?).
    eauto using paired_perm.
  - left. apply (paired_perm (x :: l)); [now symmetry | assumption].
Qed.

Theorem theorem_holds : the_theorem.
Proof.
  intros p. induction p as [p IH] using (induction_ltof1 _ list_sum).
  assert (forall q, move p q -> (loses q <-> paired q) /\ (wins q <-> ~ paired q)) as after.
  { intros q M. apply IH, move_sum, M. }
  split; split.
  - intros L. inversion L as [? all]; subst.
    destruct (paired_or_one_move_away p) as [|(q & M & Q)]; [assumption|].
    exfalso. apply (proj1 (proj2 (after q M))); auto.
  - intros P. constructor. intros q M. apply (proj2 (after q M)). exact (no_paired_move p q M P).
  - intros W P. inversion W as [? q M L]; subst.
    apply (no_paired_move p q M P). now apply (proj1 (after q M)).
  - intros N. destruct (paired_or_one_move_away p) as [|(q & M & Q)]; [contradiction|].
    apply (some_move p q M). now apply (proj1 (after q M)).
Qed.

(* The move lemma. Forward, it restates that each count falls by at most one. Backward, play the
   largest pile down to the smallest of t, and raise each other pile to the next of t. *)

Lemma reaching_length v l : reaching v l <= length l.
Proof. induction l; simpl; by_cases; lia. Qed.

Lemma reaching_all v x l : Forall (le x) l -> v <= x -> reaching v l = length l.
Proof. induction 1; simpl; by_cases; lia. Qed.

Lemma reaching_sorted v l : Sorted le l ->
  forall j, j < length l -> (v <= nth j l 0 <-> length l <= reaching v l + j).
Proof.
  intros S. apply Sorted_StronglySorted in S; [|exact Nat.le_trans].
  induction S as [|x l _ IH F]; intros j J; cbn [length reaching] in *; [lia|].
  pose proof (reaching_length v l). pose proof (reaching_all v x l F).
  destruct j as [|j]; cbn [nth]; [by_cases; lia|].
  rewrite IH by lia. by_cases; lia.
Qed.

Lemma gives_up_to l : forall l', ~ In 0 l -> length l' = length l ->
  (forall j, j < length l -> nth j l 0 <= nth j l' 0) -> exists k, gives k l l'.
Proof.
  induction l as [|x l IH]; intros [|y l'] filled same above; simpl in filled, same; try lia.
  - exists 0. constructor.
  - destruct (IH l') as [k G]; [tauto | lia | intros j ?; apply (above (S j)); simpl; lia|].
    specialize (above 0). simpl in above.
    exists (y - x + k). apply (gives_to_first k); [assumption | lia | tauto | reflexivity].
Qed.

Theorem move_lemma_holds : the_move_lemma.
Proof.
  intros s t S T filled same. split.
  - intros (q & M & E). split; [rewrite <- (sum_perm _ _ E); now apply move_sum|].
    intros j J. pose proof (move_reaching (nth j s 0) s q M) as falls.
    rewrite (reaching_perm _ _ _ E) in falls.
    pose proof (reaching_sorted (nth j s 0) s S j).
    apply (reaching_sorted _ t T); lia.
  - intros [fewer above]. destruct s as [|x l _] using rev_ind; [simpl in fewer; lia|].
    rewrite app_length in same, above. rewrite list_sum_app in fewer.
    destruct t as [|kept l']; simpl in same, fewer; [lia|].
    destruct (gives_up_to l l') as [k G]; [rewrite in_app_iff in filled; tauto | lia | |].
    { intros j J. specialize (above j). rewrite app_nth1, (Nat.add_1_r j) in above by assumption.
      apply above. simpl. lia. }
    exists (l' ++ [kept]). split; [|symmetry; apply Permutation_cons_append].
    apply (play x kept k 0); [assumption | constructor|]. apply gives_sum in G. lia.
Qed.

(* The same moves as a list, which a test computes and compares with those that Cairn plays. *)

Fixpoint shares k l :=
  match l with
  | [] => if Nat.eq_dec k 0 then [[]] else []
  | x :: r =>
      flat_map (fun g => map (cons (x + g)) (shares (k - g) r))
               (seq 0 (S (if Nat.eq_dec x 0 then 0 else k)))
  end.

Definition plays l x r :=
  flat_map (fun kept => flat_map (fun a => flat_map (fun b => flat_map (fun l' =>
    map (fun r' => l' ++ kept :: r') (shares b r))
    (shares a l)) (seq 0 (x - kept - a))) (seq 0 x)) (seq 0 x).

Definition moves p :=
  flat_map (fun i => plays (firstn i p) (nth i p 0) (skipn (S i) p)) (seq 0 (length p)).

Lemma shares_are_gifts l : forall k l', In l' (shares k l) <-> gives k l l'.
Proof.
  induction l as [|x l IH]; intros k l'; cbn [shares].
  - split; [by_cases; [intros [<-|[]]; subst; constructor | intros []]|].
    inversion 1. now left.
  - rewrite in_flat_map. split.
    + intros (g & G%in_seq & (r & <- & R%IH)%in_map_iff).
      apply (gives_to_first (k - g)); [assumption | revert G; by_cases; lia..].
    + inversion 1 as [|g j ? ? r]; subst. exists g. split; [apply in_seq; by_cases; lia|].
      apply in_map, IH. now replace (g + j - g) with j by lia.
Qed.

Lemma cut_at (p : list nat) : forall i, i < length p -> p = firstn i p ++ nth i p 0 :: skipn (S i) p.
Proof. induction p; intros [|i] I; simpl in *; try lia; f_equal. apply IHp. lia. Qed.

Lemma cut_after (l r : list nat) x :
  firstn (length l) (l ++ x :: r) = l /\ skipn (S (length l)) (l ++ x :: r) = r.
Proof. induction l as [|y l [F S]]; split; try easy. simpl. now f_equal. Qed.

Theorem moves_are_the_moves p q : In q (moves p) <-> move p q.
Proof.
  unfold moves, plays. split.
  - intros (i & I%in_seq & (kept & _ & (a & _ & (b & B%in_seq & (l' & L & R)%in_flat_map)
            %in_flat_map)%in_flat_map)%in_flat_map)%in_flat_map.
    apply in_map_iff in R as (r' & <- & R). rewrite (cut_at p i) by lia.
    apply (play _ kept a b); [now apply shares_are_gifts.. | lia].
  - intros [x kept a b l l' r r' L R fewer].
    apply in_flat_map. exists (length l). split; [apply in_seq; rewrite app_length; simpl; lia|].
    destruct (cut_after l r x) as [-> ->]. rewrite nth_middle.
    apply in_flat_map. exists kept. split; [apply in_seq; lia|].
    apply in_flat_map. exists a. split; [apply in_seq; lia|].
    apply in_flat_map. exists b. split; [apply in_seq; lia|].
    apply in_flat_map. exists l'. split; [now apply shares_are_gifts|].
    now apply (in_map (fun r' => l' ++ kept :: r')), shares_are_gifts.
Qed.
