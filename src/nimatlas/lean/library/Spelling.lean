import HasLengths

/-- The word `u`, written `e` times. -/
def power (u : List Nat) (e : Int) : List Nat := (List.replicate e.toNat u).flatten

/-- The words `body 0`, `body 1`, ..., `body (count - 1)`, one after another. -/
def loop (count : Int) (body : Int → List Nat) : List Nat :=
  (List.range count.toNat).flatMap fun k : Nat => body k

/-- The letter at place `x`, counted from 0, of `start` and then `cycle` for ever. -/
def spelled (start cycle : List Nat) (x : Nat) : Nat :=
  if x < start.length then start.getD x 0 else cycle.getD ((x - start.length) % cycle.length) 0
