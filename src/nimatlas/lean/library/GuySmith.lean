import Octal
import SpragueGrundy
import Periods

/-! ### Guy and Smith's periodicity theorem for octal games -/

namespace Octal
open Sums
variable {code : List Nat} {G : Nat → Nat} {q p x : Nat}

/-- The digits are octal, and a move that takes nothing must split the heap. -/
abbrev IsCode (code : List Nat) : Prop := (∀ digit ∈ code, digit < 8) ∧ code.getD 0 0 % 4 = 0

/-- What a move may take, if it leaves so many heaps. -/
def takes (code : List Nat) (heaps : Nat) : List Nat :=
  (List.range code.length).filter fun k => (code.getD k 0).testBit heaps

theorem mem_takes {k heaps} : k ∈ takes code heaps ↔ (code.getD k 0).testBit heaps := by
  refine List.mem_filter.trans
    (and_iff_right_of_imp fun bit => List.mem_range.2 (Nat.not_le.1 fun past => ?_))
  rw [List.getD, List.getElem?_eq_none past, Option.getD_none, Nat.zero_testBit] at bit
  contradiction

theorem takes_lt {k heaps} (mem : k ∈ takes code heaps) : k < code.length :=
  List.mem_range.1 (List.mem_filter.1 mem).1

inductive Move (code : List Nat) (x : Nat) : List Nat → Prop
  | none : x ∈ takes code 0 → Move code x []
  | one {a} (k) : k ∈ takes code 1 → 0 < a ∧ a + k = x → Move code x [a]
  | two {a b} (k) : k ∈ takes code 2 → 0 < a ∧ 0 < b ∧ a + (b + k) = x → Move code x [a, b]

theorem move_iff (ok : IsCode code) {left} : octal code x left ↔ Move code x left := by
  refine ⟨fun ⟨k, sum, pos, bit⟩ => ?_, fun step => ?_⟩
  · have mem := mem_takes.2 bit
    match left with
    | [] => exact .none (sum ▸ (Nat.zero_add k).symm ▸ mem)
    | [a] => exact .one k mem ⟨pos a (.head _), sum⟩
    | [a, b] => exact .two k mem ⟨pos a (.head _), pos b (.tail _ (.head _)), Nat.add_assoc .. ▸ sum⟩
    | _ :: _ :: _ :: rest =>
      rw [List.getD, List.getElem?_eq_getElem (takes_lt mem)] at bit
      exact absurd (Nat.le_trans (Nat.pow_le_pow_right Nat.two_pos (Nat.le_add_left 3 rest.length))
        (Nat.ge_two_pow_of_testBit bit)) (Nat.not_le.2 (ok.1 _ (List.getElem_mem _)))
  · match step with
    | .none mem => exact ⟨x, Nat.zero_add x, nofun, mem_takes.1 mem⟩
    | .one k mem ⟨pos, eq⟩ => exact ⟨k, eq, List.forall_mem_singleton.2 pos, mem_takes.1 mem⟩
    | .two k mem ⟨pos, also, eq⟩ =>
      exact ⟨k, (Nat.add_assoc ..).trans eq, List.forall_mem_cons.2 ⟨pos, List.forall_mem_singleton.2 also⟩,
        mem_takes.1 mem⟩

theorem falls (ok : IsCode code) (x left) (step : octal code x left) : ∀ y ∈ left, y < x := by
  match (move_iff ok).1 step with
  | .none _ => exact nofun
  | .one 0 mem _ =>
    have := of_decide_eq_true (Nat.testBit_eq_decide_div_mod_eq ▸ mem_takes.1 mem)
    exact absurd ok.2 (by omega)
  | .one (_ + 1) _ _ => exact List.forall_mem_singleton.2 (by omega)
  | .two _ _ _ => exact List.forall_mem_cons.2 ⟨by omega, List.forall_mem_singleton.2 (by omega)⟩

/-- Each move from a large heap leaves one that is past the preperiod. Changing that one by the period
matches the moves from `x + p` with those from `x`. -/
theorem matching {β : Type} {s : Nat → β} (ok : IsCode code) (h : Periodic s q p) (pos : 0 < q)
    (far : 2 * q + p + code.length ≤ x + 1) (P : List β → Prop) :
    (∃ left, octal code (x + p) left ∧ P (left.map s)) ↔ ∃ left, octal code x left ∧ P (left.map s) := by
  have large {k heaps} (mem : k ∈ takes code heaps) : q + (q + p) + k ≤ x := by have := takes_lt mem; omega
  have one {a k c : Nat} (le : c + k ≤ a + k) : c ≤ a := Nat.le_of_add_le_add_right le
  have either {a b k c d : Nat} (le : c + d + k ≤ a + (b + k)) : c ≤ a ∨ d ≤ b := by omega
  have down {a} (late : q + p ≤ a) : ∃ b, a = b + p ∧ 0 < b ∧ s (b + p) = s b :=
    have late' := Nat.le_sub_of_add_le late
    ⟨a - p, (Nat.sub_add_cancel (Nat.le_of_add_left_le late)).symm, Nat.lt_of_lt_of_le pos late', h.2 _ late'⟩
  have shift {a k} : a + p + k = x + p ↔ a + k = x := by rw [Nat.add_right_comm, Nat.add_right_cancel_iff]
  have swap {a b k : Nat} : a + (b + p + k) = a + p + (b + k) := by ac_rfl
  have none {x'} (le : x ≤ x') (mem : x' ∈ takes code 0) : False := by have := large mem; omega
  simp only [move_iff ok]
  constructor <;> rintro ⟨_, mem | @⟨a, k, mem, ha, sum⟩ | @⟨a, b, k, mem, ha, hb, sum⟩, holds⟩
  · exact (none (Nat.le_add_right ..) mem).elim
  · obtain ⟨a, rfl, ha, eq⟩ := down (Nat.le_of_add_left_le (one (sum ▸ Nat.le_add_right_of_le (large mem))))
    exact ⟨[a], .one k mem ⟨ha, shift.1 sum⟩, show P [s a] from eq ▸ holds⟩
  · have := large mem
    obtain late | late := either (a := a) (b := b) (k := k) (c := q + p) (d := q + p) (by omega)
    · obtain ⟨a, rfl, ha, eq⟩ := down late
      exact ⟨[a, b], .two k mem ⟨ha, hb, shift.1 sum⟩, show P [s a, s b] from eq ▸ holds⟩
    · obtain ⟨b, rfl, hb, eq⟩ := down late
      exact ⟨[a, b], .two k mem ⟨ha, hb, shift.1 (swap ▸ sum)⟩, show P [s a, s b] from eq ▸ holds⟩
  · exact (none (Nat.le_refl x) mem).elim
  · have eq := h.2 a (Nat.le_of_add_right_le (one (sum ▸ large mem)))
    exact ⟨[a + p], .one k mem ⟨Nat.add_pos_left ha p, shift.2 sum⟩, show P [s (a + p)] from eq ▸ holds⟩
  · obtain late | late := either (sum ▸ large mem)
    · exact ⟨[a + p, b], .two k mem ⟨Nat.add_pos_left ha p, hb, shift.2 sum⟩,
        show P [s (a + p), s b] from h.2 a late ▸ holds⟩
    · exact ⟨[a, b + p], .two k mem ⟨ha, Nat.add_pos_left hb p, swap.trans (shift.2 sum)⟩,
        show P [s a, s (b + p)] from h.2 b (Nat.le_of_add_right_le late) ▸ holds⟩

/-- A period that gives the mex on the first `2 * q + 2 * p + code.length - 1` heaps gives it for ever. -/
theorem solves (ok : IsCode code) (repeats : Periodic G q p) (pos : 0 < q) {start}
    (far : 2 * q + p + code.length ≤ start + 1)
    (first : ∀ x < start + p, Mex (fun v => ∃ left, Move code x left ∧ value G left = v) (G x)) :
    Solves (octal code) (fun _ => True) G := by
  refine .of_falling (falls ok) (Mex.by_periods repeats.1 (by simpa only [move_iff ok] using first) ?_)
  intro x past law
  have far := Nat.le_trans far (Nat.succ_le_succ past)
  have alike (v) := matching ok repeats pos far (nimSum · = v)
  simpa only [value, alike, repeats.2 x (by omega)] using law

end Octal
