import Solutions

/-! ### The equation of the P-positions, for each way to play -/

namespace Automata
variable {α : Type} {move : α → α → Prop} (ends : Ends move) (inside P : α → Prop)
  (closed : ∀ x y, inside x → move x y → inside y)
include ends closed

theorem losing_normal (law : ∀ x, inside x → (P x ↔ ¬∃ y, move x y ∧ P y)) :
    ∀ x, inside x → (Losing .normal move x ↔ P x) :=
  losing_iff ends inside P closed fun x hx => (law x hx).trans (by simp)

theorem losing_misere (law : ∀ x, inside x → (P x ↔ (∃ y, move x y ∧ True) ∧ ¬∃ y, move x y ∧ P y)) :
    ∀ x, inside x → (Losing .misere move x ↔ P x) :=
  losing_iff ends inside P closed fun x hx => (law x hx).trans (by simp)

end Automata
