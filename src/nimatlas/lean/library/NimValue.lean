/-- `NimValue move x g`: `g` is the least number that is the nim-value of no option of `x`. -/
inductive NimValue {α : Type} (move : α → α → Prop) : α → Nat → Prop
  | mex {x g} (value : α → Nat) : (∀ y, move x y → NimValue move y (value y)) →
      (∀ y, move x y → value y ≠ g) → (∀ v < g, ∃ y, move x y ∧ value y = v) → NimValue move x g
