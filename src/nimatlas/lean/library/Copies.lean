import Single
import SpragueGrundy

/-! ### A sum of copies of a game that never splits a heap -/

namespace Sums
variable {move : Nat → Nat → Prop} {legal : Nat → Prop} {G : Nat → Nat}

theorem exists_single {x} {P : List Nat → Prop} :
    (∃ left, single move x left ∧ P left) ↔ ∃ y, move x y ∧ P [y] :=
  ⟨fun ⟨_, ⟨y, step, eq⟩, h⟩ => ⟨y, step, eq ▸ h⟩, fun ⟨y, step, h⟩ => ⟨_, ⟨y, step, rfl⟩, h⟩⟩

theorem Solves.of_values (closed : ∀ x y, legal x → move x y → legal y)
    (values : ∀ x, legal x → NimValue move x (G x)) : Solves (single move) legal G := by
  refine ⟨fun x ok => Subrelation.accessible ?_ (values x ok).acc, ?_, fun x ok => ?_⟩
  · rintro y x ⟨_, ⟨z, step, rfl⟩, mem⟩
    exact List.mem_singleton.1 mem ▸ step
  · rintro x _ ok ⟨y, step, rfl⟩
    exact List.forall_mem_singleton.2 (closed x y ok step)
  · have ⟨value, all, avoids, reaches⟩ := values x ok
    have same := fun y step => (all y step).unique (values y (closed x y ok step))
    simp only [exists_single, value_one]
    exact ⟨fun ⟨y, step, eq⟩ => avoids y step ((same y step).trans eq),
      fun v less => (reaches v less).imp fun y ⟨step, eq⟩ => ⟨step, (same y step).symm.trans eq⟩⟩

end Sums
