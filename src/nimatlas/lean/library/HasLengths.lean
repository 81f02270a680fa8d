import Periodic

/-- These two integers are the least preperiod and the least period of `s`. -/
def HasLengths {β : Type} (s : Nat → β) (preperiod period : Int) : Prop :=
  ∃ q p : Nat, preperiod = q ∧ period = p ∧ LeastPeriodic s q p
