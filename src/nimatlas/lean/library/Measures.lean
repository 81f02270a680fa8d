/-! What a statement may say of a list of moves. All but the first two need the moves in increasing order. -/

def smallest : List Int → Int
  | [] => 0
  | [m] => m
  | m :: more => min m (smallest more)

def largest : List Int → Int
  | [] => 0
  | [m] => m
  | m :: more => max m (largest more)

def size (moves : List Int) : Int := moves.length

/-- The largest difference between neighbours. -/
def gap : List Int → Int
  | m :: next :: more => max (next - m) (gap (next :: more))
  | _ => 0

/-- The number of odd moves. -/
def odd (moves : List Int) : Int := (moves.map (· % 2)).sum

/-- The number of moves that have a partner, with which they add up to the first and the last. -/
def mirrored (moves : List Int) : Int :=
  (moves.map fun m => (moves.map fun n => if m + n = moves.headD 0 + moves.getLastD 0 then 1 else 0).sum).sum
