/-- A player who cannot move loses under normal play, and wins under misère play. -/
inductive Play | normal | misere

/-- `Outcome play move x w`: at `x`, the player to move wins if `w` is true, and loses if it is false. -/
inductive Outcome {α : Type} (play : Play) (move : α → α → Prop) : α → Bool → Prop
  | win {x y} : move x y → Outcome play move y false → Outcome play move x true
  | stuck {x} : play = .misere → (∀ y, ¬ move x y) → Outcome play move x true
  | lose {x} : (play = .misere → ∃ y, move x y) → (∀ y, move x y → Outcome play move y true) →
      Outcome play move x false

/-- `x` is a P-position. -/
def Losing {α : Type} (play : Play) (move : α → α → Prop) (x : α) : Prop := Outcome play move x false
