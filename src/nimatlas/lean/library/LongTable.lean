/-- A long table. Bit `x` of the `k`-th number of the list is bit `k` of the term at `x`. -/
def packed : List Nat → Nat → Nat
  | [], _ => 0
  | plane :: planes, x => (plane.testBit x).toNat + 2 * packed planes x
