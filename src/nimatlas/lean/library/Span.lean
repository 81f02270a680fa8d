/-- The numbers from `low` to `high`. -/
def span (low high : Int) : List Nat := List.range' low.toNat (high + 1 - low).toNat
