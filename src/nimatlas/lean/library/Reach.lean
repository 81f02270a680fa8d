/-- The positions that play reaches from `start`, with their piles in any order. -/
inductive Reach (move : List Nat → List Nat → Prop) (start : List Nat) : List Nat → Prop
  | start : Reach move start start
  | reorder {s t} : Reach move start s → s.Perm t → Reach move start t
  | move {s t} : Reach move start s → move s t → Reach move start t
