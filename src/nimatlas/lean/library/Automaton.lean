import Numeration

/-- A row of `moves` has the next state for each column of digits, in lexicographic order. -/
structure Automaton where
  moves : List (List Nat)
  accepting : List Nat

/-- From state 0 it reads the numbers' digits together, most significant first, after some zeros. -/
def Automaton.accepts (A : Automaton) (N : Numeration) (numbers : List Nat) : Bool :=
  let column j := numbers.foldl (fun c x => (N.p + N.q) * c + N.digit x j) 0
  A.accepting.contains ((List.range numbers.sum).foldr (fun j s => (A.moves.getD s []).getD (column j) 0) 0)
