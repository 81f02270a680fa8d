/-- The places weigh 1, `p + q`, and then each `p` times the last plus `q` times the one before. -/
structure Numeration where
  (p q : Nat)
  sound : 0 < p ∧ q ≤ 1 ∧ 1 < p + q := by decide

/-- The weight of place `j`, and of the one before. -/
def Numeration.weights (N : Numeration) : (j : Nat) → Nat × Nat
  | 0 => (1, 1)
  | j + 1 => let (last, before) := N.weights j; (N.p * last + N.q * before, last)

def Numeration.place (N : Numeration) (j : Nat) : Nat := (N.weights j).1

/-- The digit of `x` in place `j`, once each higher place has taken all that it can. -/
def Numeration.digit (N : Numeration) (x j : Nat) : Nat :=
  (List.range' (j + 1) x).foldr (fun k rest => rest % N.place k) x / N.place j
