import Subtraction
import Periodic

/-! ### A window of heaps as long as the largest move holds all of the next heap's options -/

/-- Past one window, the options of heaps a period apart have the same terms. -/
theorem Periodic.slide {β : Type} {s : Nat → β} {moves : List Nat} {q p width x : Nat} (h : Periodic s q p)
    (small : ∀ m ∈ moves, m ≤ width) (far : q + width ≤ x) (P : β → Prop) :
    (∃ y, subtraction moves (x + p) y ∧ P (s y)) ↔ ∃ y, subtraction moves x y ∧ P (s y) := by
  refine ⟨fun ⟨y, ⟨m, mem, pos, eq⟩, hy⟩ => ?_, fun ⟨y, ⟨m, mem, pos, eq⟩, hy⟩ => ?_⟩ <;> have := small m mem
  · obtain ⟨z, rfl⟩ := Nat.exists_eq_add_of_le' (show p ≤ y by omega)
    exact ⟨z, ⟨m, mem, pos, by omega⟩, h.2 z (by omega) ▸ hy⟩
  · exact ⟨y + p, ⟨m, mem, pos, by omega⟩, h.2 y (by omega) ▸ hy⟩
