/-- The nim-sum: addition in base 2 with no carries. -/
def nimSum (values : List Nat) : Nat := values.foldr (· ^^^ ·) 0
