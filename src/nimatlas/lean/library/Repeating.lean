/-- The `first` terms up to the end of one period, and then that period for ever. Each turn adds `saltus`. -/
def repeating (first : Nat → Nat) (preperiod period saltus : Nat) (x : Nat) : Nat :=
  if x < preperiod then first x
  else first (preperiod + (x - preperiod) % period) + saltus * ((x - preperiod) / period)
