def greatest (values : List Nat) : Nat := values.foldr max 0
