import SpragueGrundy

/-! ### What linear arithmetic needs to be told about a nim-sum -/

namespace NimSumLaws
variable {x y z d : Nat}

theorem right_cancel : x ^^^ z = y ^^^ z ↔ x = y :=
  ⟨fun same => by rw [← Sums.xor_cancel x z, same, Sums.xor_cancel], congrArg (· ^^^ z)⟩

theorem left_cancel : z ^^^ x = z ^^^ y ↔ x = y := by rw [Nat.xor_comm z, Nat.xor_comm z, right_cancel]

theorem eq_zero : x ^^^ y = 0 ↔ x = y := by rw [← Nat.xor_self y, right_cancel]

theorem change (x y : Nat) : ∃ d, y = x ^^^ d :=
  ⟨x ^^^ y, by rw [← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor]⟩

theorem unchanged (same : x ^^^ d = x) (y : Nat) : y ^^^ d = y := by
  rw [left_cancel.1 (same.trans (Nat.xor_zero x).symm), Nat.xor_zero]

/-- A change that lowers a nim-sum lowers one of its terms. -/
theorem lowers (less : x ^^^ y ^^^ d < x ^^^ y) : x ^^^ d < x ∨ y ^^^ d < y := by
  have top := Nat.testBit_log2 (n := d) fun zero => by
    rw [zero, Nat.xor_zero] at less
    exact Nat.lt_irrefl _ less
  have lower {a} := Sums.xor_lt (a := a) Nat.lt_log2_self top
  cases first : x.testBit d.log2
  · cases second : y.testBit d.log2
    · have := lower (a := x ^^^ y ^^^ d) (by simp only [Nat.testBit_xor, first, second, top]; rfl)
      rw [Sums.xor_cancel] at this
      exact absurd this (Nat.lt_asymm less)
    · exact .inr (lower second)
  · exact .inl (lower first)

end NimSumLaws
