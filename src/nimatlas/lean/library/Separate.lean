import Sums
import Single

/-! ### The moves of a sum, pile by pile -/

namespace Sums
variable {move : Nat → Nat → Prop}

theorem no_move {t} : sumOf (single move) [] t ↔ False :=
  iff_false_intro fun ⟨before, _, _, _, _, eq, _⟩ => by cases before <;> cases eq

theorem move_cons {x y s t} :
    sumOf (single move) (x :: s) (y :: t) ↔ (move x y ∧ t = s) ∨ (y = x ∧ sumOf (single move) s t) := by
  constructor
  · rintro ⟨_ | ⟨_, before⟩, z, _, after, ⟨w, step, rfl⟩, ⟨⟩, ⟨⟩⟩
    · exact .inl ⟨step, rfl⟩
    · exact .inr ⟨rfl, before, z, _, after, ⟨w, step, rfl⟩, rfl, rfl⟩
  · rintro (⟨step, rfl⟩ | ⟨rfl, before, z, left, after, step, rfl, rfl⟩)
    · exact ⟨[], x, _, t, ⟨y, step, rfl⟩, rfl, rfl⟩
    · exact ⟨y :: before, z, left, after, step, rfl, rfl⟩

end Sums
