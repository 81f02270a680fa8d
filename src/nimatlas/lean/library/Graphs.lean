import Solutions
import Halving

/-! ### Nim-values from their graph -/

namespace Automata
variable {α : Type} {move : α → α → Prop}

/-- If `R` gives some value, none that is `reached`, and none above one that is not, it is a function. -/
theorem function_of_graph {inside : α → Prop} {R reached : α → Nat → Prop}
    (total : ∀ x, inside x → ∃ g, R x g) (avoids : ∀ x g, inside x → R x g → ¬reached x g)
    (reaches : ∀ x h, inside x → (∃ g, R x g ∧ h < g) → reached x h) :
    ∃ G : α → Nat, (∀ x, inside x → R x (G x)) ∧ ∀ {x g}, inside x → R x g → G x = g := by
  have graph x hx := Classical.epsilon_spec (total x hx)
  have le {x g h} (hx : inside x) (first : R x g) (second : R x h) : g ≤ h :=
    Nat.not_lt.1 fun lt => avoids x h hx second (reaches x h hx ⟨g, first, lt⟩)
  exact ⟨fun x => Classical.epsilon (R x), graph,
    fun hx h => Nat.le_antisymm (le hx (graph _ hx) h) (le hx h (graph _ hx))⟩

/-- No move keeps a value that `R` gives, and each smaller one is a move away. So `R` gives the nim-values. -/
theorem nimValue_of_graph (ends : Ends move) (inside : α → Prop) (R : α → Nat → Prop)
    (closed : ∀ x y, inside x → move x y → inside y)
    (total : ∀ x, inside x → ∃ g, R x g)
    (avoids : ∀ x g, inside x → R x g → ¬∃ y, move x y ∧ R y g)
    (reaches : ∀ x h, inside x → (∃ g, R x g ∧ h < g) → ∃ y, move x y ∧ R y h) (x) (hx : inside x) :
    (∀ g, NimValue move x g ↔ R x g) ∧ ∃ g, R x g ∧ NimValue move x g := by
  have ⟨G, graph, only⟩ := function_of_graph total avoids reaches
  have value := nimValue_of ends inside G closed
    (fun x y hx step eq => avoids x _ hx (graph x hx) ⟨y, step, eq ▸ graph y (closed x y hx step)⟩)
    (fun x hx h lt => (reaches x h hx ⟨_, graph x hx, lt⟩).imp fun y ⟨step, r⟩ =>
      ⟨step, only (closed x y hx step) r⟩) x hx
  exact ⟨fun g => ⟨(value.unique · ▸ graph x hx), (only hx · ▸ value)⟩, _, graph x hx, value⟩

/-- The same where `R` gives 2 ^ g for the value g, which has the same order. -/
theorem nimValue_of_powers (ends : Ends move) (inside : α → Prop) (R : α → Nat → Prop)
    (closed : ∀ x y, inside x → move x y → inside y)
    (total : ∀ x, inside x → ∃ z, z = 2 ^ v2 z ∧ R x z)
    (avoids : ∀ x z, inside x → z = 2 ^ v2 z ∧ R x z → ¬∃ y, move x y ∧ z = 2 ^ v2 z ∧ R y z)
    (reaches : ∀ x h, inside x → h = 2 ^ v2 h ∧ (∃ z, (z = 2 ^ v2 z ∧ R x z) ∧ h < z) →
      ∃ y, move x y ∧ h = 2 ^ v2 h ∧ R y h) (x) (hx : inside x) :
    (∀ g, NimValue move x g ↔ R x (2 ^ g)) ∧ ∃ z, (z = 2 ^ v2 z ∧ R x z) ∧ NimValue move x (v2 z) := by
  have power g : 2 ^ g = 2 ^ v2 (2 ^ g) := by rw [v2_power]
  have ⟨all, g, r, value⟩ := nimValue_of_graph ends inside (fun x g => R x (2 ^ g)) closed
    (fun x hx => have ⟨z, eq, r⟩ := total x hx; ⟨v2 z, eq ▸ r⟩)
    (fun x g hx r ⟨y, step, r'⟩ => avoids x _ hx ⟨power g, r⟩ ⟨y, step, power g, r'⟩)
    (fun x h hx ⟨g, r, lt⟩ => (reaches x _ hx ⟨power h, _, ⟨power g, r⟩,
      Nat.pow_lt_pow_right Nat.one_lt_two lt⟩).imp fun _ found => ⟨found.1, found.2.2⟩) x hx
  exact ⟨all, _, ⟨power g, r⟩, (v2_power g).symm ▸ value⟩

end Automata
