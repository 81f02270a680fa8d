import HasLengths
import Measures
import Shift
import RegionCases

/-! ### What holds of the lengths of every subtraction game -/

namespace Regions
open Symbols
variable {β : Type} {s : Nat → β} {moves moves' : List Int} {q p q' p' : Int}

theorem _root_.HasLengths.signs (h : HasLengths s q p) : 0 ≤ q ∧ 0 < p :=
  have ⟨_, _, _, _, ⟨_, _⟩, _⟩ := h
  by omega

theorem _root_.HasLengths.at_most {γ} {t : Nat → γ} (one : HasLengths s q p) (two : HasLengths t q' p')
    (coarser : ∀ x y, t x = t y → s x = s y) : q ≤ q' ∧ p ≤ p' := by
  obtain ⟨_, _, rfl, rfl, _, least⟩ := one
  obtain ⟨_, _, rfl, rfl, ⟨pos, repeats⟩, _⟩ := two
  exact (least _ _ ⟨pos, fun x late => coarser _ _ (repeats x late)⟩).imp Int.ofNat_le.2 Int.ofNat_le.2

theorem _root_.HasLengths.unique (one : HasLengths s q p) (two : HasLengths s q' p') : q = q' ∧ p = p' := by
  have := one.at_most two fun _ _ => id
  have := two.at_most one fun _ _ => id
  omega

theorem exists_lengths {p : Nat} : ∀ {q}, Periodic s q p → ∃ q p, HasLengths s q p := by
  intro q h
  induction sum : q + p using Nat.strongRecOn generalizing q p with
  | _ _ ih =>
    by_cases least : ∀ q' p', Periodic s q' p' → q ≤ q' ∧ p ≤ p'
    · exact ⟨q, p, q, p, rfl, rfl, h, least⟩
    · refine Classical.byContradiction fun none => least fun q' p' other => ⟨?_, ?_⟩
      · exact Nat.not_lt.1 fun _ => none (ih _ (by omega) (other.exchange h) rfl)
      · exact Nat.not_lt.1 fun _ => none (ih _ (by omega) (h.exchange other) rfl)

/-- The nim-values decide the outcomes. -/
theorem outcomes_le_values {moves} (outcomes : HasLengths (Losing .normal (subtraction moves)) q p)
    (values : HasLengths (NimValue (subtraction moves)) q' p') : q ≤ q' ∧ p ≤ p' :=
  outcomes.at_most values fun x y same => by
    have obeys := symbol_obeys moves (moves.length + 1)
    have value := obeys.nimValue (Nat.le_succ _)
    rw [eq_iff_iff, obeys.losing (Nat.succ_pos _), obeys.losing (Nat.succ_pos _),
      (value x).unique (same ▸ value y)]

theorem smallest_least : ∀ {m moves}, smallest (m :: moves) ∈ m :: moves ∧
    ∀ n ∈ m :: moves, smallest (m :: moves) ≤ n
  | _, [] => ⟨.head _, List.forall_mem_singleton.2 (Int.le_refl _)⟩
  | m, n :: moves => by
    have ⟨mem, le⟩ := @smallest_least n moves
    rw [show smallest (m :: n :: moves) = min m (smallest (n :: moves)) from rfl]
    refine ⟨?_, List.forall_mem_cons.2
      ⟨Int.min_le_left .., fun k h => Int.le_trans (Int.min_le_right ..) (le k h)⟩⟩
    rw [Int.min_def]
    split
    · exact .head _
    · exact .tail _ mem

theorem smallest_isLeast : ∀ {moves},
    0 < smallest moves → IsLeast (moves.map Int.toNat) (smallest moves).toNat
  | _ :: _, _ => ⟨by omega, List.mem_map_of_mem smallest_least.1,
    List.forall_mem_map.2 fun n mem => Int.toNat_le_toNat (smallest_least.2 n mem)⟩

theorem outcomes_of_misere (pos : 0 < smallest moves)
    (misere : HasLengths (Losing .misere (subtraction (moves.map Int.toNat))) q p) :
    ∃ q p, HasLengths (Losing .normal (subtraction (moves.map Int.toNat))) q p :=
  have ⟨q, p, _, _, ⟨period, repeats⟩, _⟩ := misere
  exists_lengths (q := q) ⟨period, fun x late => by
    rw [← misere_add (smallest_isLeast pos), ← misere_add (smallest_isLeast pos), Nat.add_right_comm,
      repeats _ (Nat.le_add_right_of_le late)]⟩

/-- Ferguson's shift. -/
theorem shifted (pos : 0 < smallest moves)
    (normal : HasLengths (Losing .normal (subtraction (moves.map Int.toNat))) q p)
    (misere : HasLengths (Losing .misere (subtraction (moves.map Int.toNat))) q' p') :
    p' = p ∧ (q = 0 ∧ q' = 0 ∨ 0 < q ∧ q' = q + smallest moves) := by
  obtain ⟨q, p, rfl, rfl, least⟩ := normal
  have := misere.unique ⟨_, _, rfl, rfl, least_misere (smallest_isLeast pos) least⟩
  split at this <;> omega

theorem same_moves {s : (Nat → Nat → Prop) → Nat → β}
    (h : HasLengths (s (subtraction (moves.map Int.toNat))) q p) (same : moves = moves') :
    HasLengths (s (subtraction (moves'.map Int.toNat))) q p := same ▸ h

theorem unless_of {P Q : Prop} (h : P → Q) : ¬P ∨ Q := (Classical.em P).symm.imp_right h

end Regions
