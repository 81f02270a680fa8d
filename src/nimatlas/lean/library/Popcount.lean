/-- The number of ones in the binary form of `n`. -/
def popcount (n : Nat) : Nat := if n = 0 then 0 else popcount (n / 2) + n % 2
