import HasLengths

/-- `runs d [(e₁, s₁), (e₂, s₂), …] last` is `s₁` if `d < e₁`, else `s₂` if `d < e₂`, …, and else `last`. -/
def runs (d : Int) : List (Int × Nat) → Nat → Nat
  | [], last => last
  | (stop, symbol) :: more, last => if d < stop then symbol else runs d more last

/-- The `word` gives `s` as far as the end of its first cycle, which then repeats for ever. -/
def Spells {β : Type} (word s : Nat → β) : Prop := ∃ q p, LeastPeriodic s q p ∧ ∀ x < q + p, s x = word x
