/-- The same moves, as ones that leave a list of just one heap. -/
def single (move : Nat → Nat → Prop) (x : Nat) (left : List Nat) : Prop := ∃ y, move x y ∧ left = [y]
