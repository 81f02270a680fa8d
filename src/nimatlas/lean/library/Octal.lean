/-- A move of an octal game takes `k` tokens from the heap `x`, and leaves the rest as heaps that are not
empty. The `k`-th digit of the `code` is a sum of 1 (it may leave no heap), 2 (one heap) and 4 (two heaps). -/
def octal (code : List Nat) (x : Nat) (left : List Nat) : Prop :=
  ∃ k, left.sum + k = x ∧ (∀ y ∈ left, 0 < y) ∧ (code.getD k 0).testBit left.length
