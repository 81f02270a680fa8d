import Window
import Mex
import Shapes

/-! ### The outcomes of one subtraction game, from a table of bits

A heap's outcome depends only on as many before it as the largest move. So a set that repeats holds the
P-positions if it obeys their equation for that many heaps past its first period. -/

namespace Bitsets
variable {moves : List Nat} {mask q p : Nat}

/-- The heaps that have a move into the set. -/
def before (moves : List Nat) (set : Nat) : Nat := union moves (set <<< ·)

def areOutcomes (play : Play) (moves : List Nat) (mask q p width : Nat) : Bool :=
  let n := q + width + p
  let set := extend q p n mask
  let movable := match play with | .normal => ones n | .misere => before moves (ones n)
  moves.all (fun m => 0 < m && m ≤ width) && 0 < p && same n set (movable &&& lacking n (before moves set))

theorem outcomes (play width) (check : areOutcomes play moves mask q p width) (x) :
    Losing play (subtraction moves) x ↔ member mask q p x := by
  simp only [areOutcomes, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at check
  have ⟨⟨small, pos⟩, same⟩ := check
  have falls {x y} : subtraction moves x y → y < x := fun ⟨_, _, pos, eq⟩ => eq ▸ Nat.lt_add_of_pos_right pos
  have option {x} (set) {P : Nat → Prop} (spelt : ∀ y < x, set.testBit y ↔ P y) :
      (before moves set).testBit x ↔ ∃ y, subtraction moves x y ∧ P y := by
    simp only [before, union_bit, shifted_bit]
    exact ⟨fun ⟨m, mem, y, eq, bit⟩ => have step := ⟨m, mem, (small m mem).1, eq⟩
        ⟨y, step, (spelt y (falls step)).1 bit⟩,
      fun ⟨y, step, h⟩ => have ⟨m, mem, _, eq⟩ := step; ⟨m, mem, y, eq, (spelt y (falls step)).2 h⟩⟩
  have repeats := member_periodic mask q p pos
  refine losing_iff (ends_of_size (move := subtraction moves) id fun _ _ => falls)
    (fun _ => True) (member mask q p ·) (fun _ _ _ _ => trivial) (fun x _ => ?_) x trivial
  suffices ∀ x, member mask q p x ↔ (play = .misere → ∃ y, subtraction moves x y ∧ True) ∧
      ¬ ∃ y, subtraction moves x y ∧ member mask q p y by
    simpa only [and_true, not_exists, not_and] using this x
  refine Mex.by_periods (start := q + width) pos (fun x low => ?_) fun x far => ?_
  · have inside {y} (less : y < x) := Nat.lt_trans less low
    rw [← option (P := (member mask q p ·)) _ fun y less => by rw [extend_bit pos (inside less)]; rfl,
      ← option (P := fun _ => True) (ones (q + width + p)) fun y less => by simp [ones_bit, inside less],
      member, ← extend_bit pos low, of_same same low, Nat.testBit_and, lacking_bit low]
    cases play <;> simp [ones_bit, low]
  · have slide := repeats.slide (fun m mem => (small m mem).2) far
    rw [slide (· = true), slide fun _ => True, repeats.2 x (Nat.le_of_add_right_le far)]
    exact id

end Bitsets
