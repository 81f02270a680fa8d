/-- The heaps before the preperiod `q` whose terms are not as the periods from `q` on would have them. -/
def exceptions (s : Nat → Nat) (q period saltus : Nat) : List Nat :=
  (List.range q).filter fun x => s (x + period * q) != s x + saltus * q
