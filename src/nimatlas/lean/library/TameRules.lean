import Ferguson

/-! ### That rules on one pile are tame, from conditions in plain arithmetic

`step` is the move as a formula, and `V` is the nim-value as an integer. -/

namespace Sums
variable {move step : Nat → Nat → Prop} {legal : Nat → Prop} {G : Nat → Nat} {V : Nat → Int}

theorem Solves.cast (h : Solves (single move) legal G) (cast : ∀ x, legal x → G x = V x) {x y} (ok : legal x)
    (moved : move x y) : G y = V y :=
  cast y (h.closed x _ ok ⟨y, moved, rfl⟩ y (.head _))

theorem Solves.tame_of_rises (h : Solves (single move) legal G) (steps : ∀ x y, move x y ↔ step x y)
    (cast : ∀ x, legal x → G x = V x) (rises : ∀ x y, move x y → V x = 0 → ∃ z, step x z ∧ V z = 1) :
    ∀ x, legal x → Tame (single move) G (fun x => 1 < G x) x := h.tame fun x y ok zero moved =>
  (rises x y moved (by rw [← cast x ok, zero]; rfl)).imp fun z ⟨next, one⟩ =>
    have next := (steps x z).2 next
    ⟨next, Int.natCast_inj.1 ((h.cast cast ok next).trans one)⟩

theorem Solves.tame_of_sorts {firm : Nat → Prop} [DecidablePred firm] (h : Solves (single move) legal G)
    (steps : ∀ x y, move x y ↔ step x y) (cast : ∀ x, legal x → G x = V x)
    (sorts : ∀ x, legal x → (firm x ∧ ∃ y, step x y) ∨ (¬ firm x ∧ V x ≤ 1))
    (keeps : ∀ x y, move x y → V x ≤ 1 → V y ≤ 1 → (firm x ∧ firm y) ∨ (¬ firm x ∧ ¬ firm y))
    (rises : ∀ x y, move x y → ¬ firm x → V x = 0 → ∃ z, step x z ∧ V z = 1)
    (both : ∀ x, legal x → 1 < V x →
      ((∃ y, step x y ∧ firm y ∧ V y = 0) ∧ ∃ y, step x y ∧ firm y ∧ V y = 1) ∨
      ((∃ y, step x y ∧ ¬ firm y ∧ V y = 0) ∧ ∃ y, step x y ∧ ¬ firm y ∧ V y = 1))
    (x) (ok : legal x) : Tame (single move) G (firm ·) x := by
  have option {y b} {v : Nat} (next : step x y) (sort : decide (firm y) = b) (value : V y = v) :
      ∃ y, move x y ∧ decide (firm y) = b ∧ G y = v :=
    have next := (steps x y).2 next
    ⟨y, next, sort, Int.natCast_inj.1 ((h.cast cast ok next).trans value)⟩
  have here := cast x ok
  refine tame_single ⟨fun no => ?_, fun yes => ?_, ?_, fun no zero _ _ ⟨y, moved, _⟩ => ?_, fun high => ?_⟩
  · exact Int.ofNat_le.1 (here ▸ ((sorts x ok).resolve_left (of_decide_eq_false no ·.1)).2)
  · have ⟨_, y, next⟩ := (sorts x ok).resolve_right (·.1 (of_decide_eq_true yes))
    exact ⟨_, _, y, (steps x y).2 next, rfl, rfl⟩
  · rintro low _ _ ⟨y, moved, rfl, rfl⟩ also
    have same := keeps x y moved (here ▸ Int.ofNat_le.2 low) (h.cast cast ok moved ▸ Int.ofNat_le.2 also)
    exact decide_eq_decide.2 (same.elim (And.elim iff_of_true) (And.elim iff_of_false)).symm
  · have ⟨_, next, one⟩ := rises x y moved (of_decide_eq_false no) (by rw [← here, zero]; rfl)
    exact ⟨_, option next rfl one⟩
  · obtain ⟨⟨_, a, b, c⟩, _, d, e, f⟩ | ⟨⟨_, a, b, c⟩, _, d, e, f⟩ := both x ok (here ▸ Int.ofNat_lt.2 high)
    · exact ⟨true, option a (decide_eq_true b) c, option d (decide_eq_true e) f⟩
    · exact ⟨false, option a (decide_eq_false b) c, option d (decide_eq_false e) f⟩

/-- A subtraction game: a move from one heap can be made from any other that is large enough. -/
theorem Solves.tame_of_copies (h : Solves (single move) (fun _ => True) G)
    (steps : ∀ x y, move x y ↔ step x y) (falls : ∀ x y, move x y → y < x)
    (copies : ∀ x y, move x y → ∀ u v, u + y = v + x → step u v) :
    ∀ x, True → Tame (single move) G (fun x => 1 < G x) x :=
  h.tame_of_slides falls fun x y _ =>
    ⟨fun moved => (steps ..).2 (copies _ _ moved _ _ (by omega)),
      fun moved => (steps ..).2 (copies _ _ moved _ _ (by omega))⟩

end Sums
