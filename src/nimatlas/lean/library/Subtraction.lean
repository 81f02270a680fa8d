/-- A move of a subtraction game takes one of the numbers `moves` from the heap `x`, and leaves `y`. -/
def subtraction (moves : List Nat) (x y : Nat) : Prop := ∃ m ∈ moves, 0 < m ∧ y + m = x
