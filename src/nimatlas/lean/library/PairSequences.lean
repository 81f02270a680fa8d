namespace Pairs

/-- The least number that is not `used`. -/
def mex (used : List Nat) : Nat := ((List.range (used.sum + 2)).find? (· ∉ used)).getD 0

/-- After the `first`, pair `t` has the piles `A` and `times * A + step * t + plus`. -/
def withSmaller (first : List (Nat × Nat)) (times step plus : Int) (t A : Nat) : Nat × Nat :=
  first.getD t (A, (times * A + step * t + plus).toNat)

/-- The piles of the pairs before number `t`, if each `A` is the least number in no earlier pair. -/
def earlier (pair : Nat → Nat → Nat × Nat) : Nat → List Nat
  | 0 => []
  | t + 1 => let used := earlier pair t; (pair t (mex used)).1 :: (pair t (mex used)).2 :: used

def byMex (pair : Nat → Nat → Nat × Nat) (t : Nat) : Nat × Nat := pair t (mex (earlier pair t))

def byQuadratic (u v w : Int) (pair : Nat → Nat → Nat × Nat) (t : Nat) : Nat × Nat :=
  pair t (u * (t * (t - 1) / 2) + v * t + w).toNat

end Pairs
