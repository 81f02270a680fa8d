/-- From `preperiod` on, the sequence `s` repeats with this `period`. -/
def Periodic {β : Type} (s : Nat → β) (preperiod period : Nat) : Prop :=
  0 < period ∧ ∀ x, preperiod ≤ x → s (x + period) = s x

/-- It does, and with no smaller preperiod or period. -/
def LeastPeriodic {β : Type} (s : Nat → β) (preperiod period : Nat) : Prop :=
  Periodic s preperiod period ∧ ∀ q p, Periodic s q p → preperiod ≤ q ∧ period ≤ p
