/-- The exponent of 2 in `n`, for `n > 0`. -/
def v2 (n : Nat) : Nat := if n % 2 = 0 ∧ 0 < n then v2 (n / 2) + 1 else 0
