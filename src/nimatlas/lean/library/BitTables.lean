import DigitTables

/-! ### In base 2, tables can read `^^^`, `&&&` and `|||` -/

namespace Automata

def binary : Numeration := { p := 2, q := 0 }

theorem binary_place (j) : binary.place j = 2 ^ j := by
  induction j with
  | zero => rfl
  | succ j ih => rw [binary.place_succ, ih, Nat.pow_succ']; exact congrArg _ (Nat.zero_mul _)

theorem binary_digit (x j) : binary.digit x j = (x.testBit j).toNat := by
  suffices ∀ k x, x < binary.place (j + 1 + k) → binary.digit x j = (x.testBit j).toNat from
    this x x (Nat.lt_of_le_of_lt (Nat.le_add_left ..) (binary.lt_place _))
  intro k
  induction k with
  | zero =>
    intro x lt
    rw [binary.digit_top lt, Nat.toNat_testBit, ← binary_place]
    exact (Nat.mod_eq_of_lt (binary.div_lt_radix lt)).symm
  | succ k ih =>
    intro x lt
    have low : j < j + 1 + k := by omega
    rw [← binary.digit_rest (L := j + 1 + k) lt low, ih _ (Nat.mod_lt _ (binary.place_pos _)), binary_place,
      Nat.testBit_mod_two_pow, decide_eq_true low, Bool.true_and]

/-- `op` works on each bit as `f` does. -/
theorem bitwise_iff {op : Nat → Nat → Nat} {f : Bool → Bool → Bool}
    (bits : ∀ x y j, (op x y).testBit j = f (x.testBit j) (y.testBit j)) (z x y) :
    (∀ j, binary.digit z j = (f (binary.digit x j == 1) (binary.digit y j == 1)).toNat) ↔ z = op x y := by
  have one : ∀ b : Bool, (b.toNat == 1) = b := by decide
  have same : ∀ a b : Bool, a.toNat = b.toNat ↔ a = b := by decide
  simp only [binary_digit, one, same, ← bits]
  exact ⟨Nat.eq_of_testBit_eq, fun eq _ => eq ▸ rfl⟩

end Automata
