/-- From `preperiod` on, each `period` adds `saltus` to the sequence `s`. -/
def Gains (s : Nat → Nat) (preperiod period saltus : Nat) : Prop :=
  0 < period ∧ ∀ x, preperiod ≤ x → s (x + period) = s x + saltus

/-- It does, and with no smaller preperiod or period, whatever the saltus. -/
def LeastGains (s : Nat → Nat) (preperiod period saltus : Nat) : Prop :=
  Gains s preperiod period saltus ∧ ∀ q p d, Gains s q p d → preperiod ≤ q ∧ period ≤ p
