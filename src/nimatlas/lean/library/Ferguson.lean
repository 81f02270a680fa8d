import Copies
import Tame

/-! ### Tame games that never split a heap, and Ferguson's pairing -/

namespace Sums
variable {move : Nat → Nat → Prop} {legal : Nat → Prop} {G : Nat → Nat}

theorem Solves.at (h : Solves (single move) legal G) {x} (ok : legal x) : Mex.At move G x := by
  simpa only [Mex.At, exists_single, value_one] using h.mex x ok

theorem tame_single {firm x} (h : TameAt (firm x) (G x) fun b v => ∃ y, move x y ∧ firm y = b ∧ G y = v) :
    Tame (single move) G firm x := by
  simpa only [Tame, exists_single, value_one, List.any_cons, List.any_nil, Bool.or_false] using h

/-- If the fickle heaps are the low ones, only one condition is in question. -/
theorem Solves.tame (h : Solves (single move) legal G)
    (rises : ∀ x y, legal x → G x = 0 → move x y → ∃ z, move x z ∧ G z = 1) (x) (ok : legal x) :
    Tame (single move) G (fun x => 1 < G x) x := by
  have lower (v) (less : v < G x) : ∃ y, move x y ∧ decide (1 < G y) = decide (1 < v) ∧ G y = v :=
    ((h.at ok).2 v less).imp fun _ ⟨step, eq⟩ => ⟨step, eq ▸ rfl, eq⟩
  refine tame_single ⟨fun no => Nat.not_lt.1 (of_decide_eq_false no),
    fun high => ⟨_, _, lower 1 (of_decide_eq_true high)⟩, ?_, fun _ zero _ _ ⟨y, step, _⟩ => ?_,
    fun high => ⟨false, lower 0 (Nat.zero_lt_of_lt high), lower 1 high⟩⟩
  · rintro low _ _ ⟨y, _, rfl, rfl⟩ also
    rw [decide_eq_false (Nat.not_lt.2 low), decide_eq_false (Nat.not_lt.2 also)]
  · have ⟨z, step, one⟩ := rises x y ok zero step
    exact ⟨_, z, step, rfl, one⟩

/-- In a subtraction game with the least move `k`, heap `x + k` has the value 1 just when `x` has 0. -/
theorem pairing (law : ∀ x, Mex.At move G x) (falls : ∀ x y, move x y → y < x)
    (slides : ∀ x y d, move (x + d) (y + d) ↔ move x y) {k} (first : move k 0)
    (least : ∀ x y, move x y → k ≤ x) (x) : G (x + k) = 1 ↔ G x = 0 := by
  have back (x) : move (x + k) x := by simpa only [Nat.zero_add, Nat.add_comm k] using (slides k 0 x).2 first
  induction x using Nat.strongRecOn with
  | _ x ih =>
    refine ⟨fun one => Nat.eq_zero_of_not_pos fun pos => ?_, fun zero => Nat.le_antisymm ?_ ?_⟩
    · have ⟨y, step, zero⟩ := (law x).2 0 pos
      exact (law (x + k)).1 ⟨y + k, (slides ..).2 step, ((ih y (falls _ _ step)).2 zero).trans one.symm⟩
    · refine Nat.not_lt.1 fun high => ?_
      have ⟨z, step, one⟩ := (law (x + k)).2 1 high
      have ⟨_, down, _⟩ := (law z).2 0 (one ▸ Nat.one_pos)
      obtain ⟨y, rfl⟩ := Nat.exists_eq_add_of_le' (least _ _ down)
      have step := (slides ..).1 step
      exact (law x).1 ⟨y, step, ((ih y (falls _ _ step)).1 one).trans zero.symm⟩
    · exact Nat.pos_of_ne_zero fun also => (law (x + k)).1 ⟨x, back x, zero.trans also.symm⟩

/-- A game whose moves depend only on what they take is tame. -/
theorem Solves.tame_of_slides (h : Solves (single move) (fun _ => True) G) (falls : ∀ x y, move x y → y < x)
    (slides : ∀ x y d, move (x + d) (y + d) ↔ move x y) :
    ∀ x, True → Tame (single move) G (fun x => 1 < G x) x := h.tame fun x y _ zero step => by
  have law (x) := h.at (x := x) trivial
  have ⟨k, first, least⟩ : ∃ k, move k 0 ∧ ∀ x y, move x y → k ≤ x := by
    clear zero
    induction x using Nat.strongRecOn generalizing y with
    | _ x ih =>
      refine (Classical.em (∃ a < x, ∃ b, move a b)).elim (fun ⟨a, less, b, step⟩ => ih a less b step)
        fun no => ?_
      have least := fun a b step => Nat.not_lt.1 fun less => no ⟨a, less, b, step⟩
      obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le' (Nat.le_of_lt (falls _ _ step))
      exact ⟨d, (slides d 0 y).1 (by rwa [Nat.zero_add]),
        fun a b step => Nat.le_of_add_right_le (least a b step)⟩
  obtain ⟨a, rfl⟩ := Nat.exists_eq_add_of_le' (least _ _ step)
  have back : move (a + k) a := by simpa only [Nat.zero_add, Nat.add_comm k] using (slides k 0 a).2 first
  have ⟨b, step, also⟩ := (law a).2 0
    (Nat.pos_of_ne_zero fun also => (law _).1 ⟨a, back, also.trans zero.symm⟩)
  exact ⟨b + k, (slides ..).2 step, (pairing law falls slides first least b).2 also⟩

end Sums
