/-- A move takes one of the `allowed` numbers from the heap `x`, and leaves `y`. -/
def subtracting (allowed : Nat → Prop) (x y : Nat) : Prop := ∃ m, allowed m ∧ 0 < m ∧ y + m = x
