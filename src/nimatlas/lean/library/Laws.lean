import Solutions

/-! ### The equations of the P-positions and of the nim-values, each as its two halves -/

namespace Laws
variable {α : Type} {move : α → α → Prop} (ends : Ends move) (inside : α → Prop)

/-- The nim-value of `x` is this integer. -/
abbrev HasValue (move : α → α → Prop) (x : α) (v : Int) : Prop := ∃ g : Nat, NimValue move x g ∧ g = v

theorem HasValue.nat {x} {n : Nat} : HasValue move x n → NimValue move x n
  | ⟨_, has, same⟩ => Int.ofNat_inj.1 same ▸ has

theorem HasValue.congr {x v w} (has : HasValue move x v) (same : v = w) : HasValue move x w := same ▸ has

include ends

theorem normal (P : α → Prop) (avoids : ∀ x y, inside x → move x y → inside y ∧ ¬ (P x ∧ P y))
    (enters : ∀ x, inside x → ¬ P x → ∃ y, move x y ∧ P y) : ∀ x, inside x → (Losing .normal move x ↔ P x) :=
  losing_iff ends inside P (fun x y h step => (avoids x y h step).1) fun x h =>
    ⟨fun p => ⟨nofun, fun y step q => (avoids x y h step).2 ⟨p, q⟩⟩, fun ⟨_, all⟩ =>
      Classical.byContradiction fun no => (enters x h no).elim fun y ⟨step, p⟩ => all y step p⟩

theorem misere (P : α → Prop) (avoids : ∀ x y, inside x → move x y → inside y ∧ ¬ (P x ∧ P y))
    (enters : ∀ x z, inside x → ¬ P x → move x z → ∃ y, move x y ∧ P y)
    (movable : ∀ x, inside x → P x → ∃ y, move x y) : ∀ x, inside x → (Losing .misere move x ↔ P x) :=
  losing_iff ends inside P (fun x y h step => (avoids x y h step).1) fun x h =>
    ⟨fun p => ⟨fun _ => movable x h p, fun y step q => (avoids x y h step).2 ⟨p, q⟩⟩, fun ⟨moves, all⟩ =>
      Classical.byContradiction fun no => (moves rfl).elim fun z some =>
        (enters x z h no some).elim fun y ⟨step, p⟩ => all y step p⟩

theorem values (G : α → Int) (avoids : ∀ x y, inside x → move x y → inside y ∧ ¬ G y = G x)
    (enters : ∀ x (g : Nat), inside x → g < G x → ∃ y, move x y ∧ G y = g)
    (nonneg : ∀ x, inside x → 0 ≤ G x) (x) (h : inside x) : HasValue move x (G x) := by
  have closed x y h step := (avoids x y h step).1
  refine ⟨_, nimValue_of ends inside (fun x => (G x).toNat) closed (fun x y h step same => ?_)
    (fun x h g less => ?_) x h, Int.toNat_of_nonneg (nonneg x h)⟩
  · refine (avoids x y h step).2 ?_
    rw [← Int.toNat_of_nonneg (nonneg y (closed x y h step)), same, Int.toNat_of_nonneg (nonneg x h)]
  · exact (enters x g h (Int.lt_toNat.1 less)).imp fun y ⟨step, same⟩ => ⟨step, by rw [same]; rfl⟩

end Laws
