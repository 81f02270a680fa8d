/-- The set whose members are the bits of `mask` up to heap `q + p`, and whose last `p` heaps then repeat. -/
def member (mask q p x : Nat) : Bool := mask.testBit (if x < q then x else q + (x - q) % p)
