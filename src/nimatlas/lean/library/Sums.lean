/-- A move in a sum of heaps replaces one heap `x` by the heaps `left` that a move from it leaves. -/
def sumOf (move : Nat → List Nat → Prop) (s t : List Nat) : Prop :=
  ∃ before x left after, move x left ∧ s = before ++ x :: after ∧ t = before ++ left ++ after
