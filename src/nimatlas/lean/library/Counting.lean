/-- If the order of the piles is ignored, there are exactly `count` positions of which `P` holds. -/
def Counts (P : List Nat → Prop) (count : Nat) : Prop :=
  ∃ listed : List (List Nat), listed.length = count ∧ listed.Pairwise (¬ ·.Perm ·) ∧
    ∀ s, P s ↔ ∃ t ∈ listed, s.Perm t

/-- The piles, filled up with empty ones if there are fewer than `fewest`. -/
def filled (fewest : Nat) (piles : List Nat) : List Nat := List.replicate (fewest - piles.length) 0 ++ piles

/-- The partition `t` fits inside `s`: in some order, it is pile for pile no larger. -/
def FitsInside (s t : List Nat) : Prop :=
  ∃ pairs : List (Nat × Nat), s = pairs.map (·.1) ∧ t.Perm (pairs.map (·.2)) ∧ ∀ pair ∈ pairs, pair.2 ≤ pair.1
