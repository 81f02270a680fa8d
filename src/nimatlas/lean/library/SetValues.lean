import Window
import Takings

/-! ### The nim-values of one subtraction game

A period that is right for one more window of heaps is right for ever. -/

theorem Bitsets.Tabled.of_set {table moves G q p width} (h : Tabled table G (q + width + p))
    (repeats : Periodic G q p) (small : ∀ m ∈ moves, 0 < m ∧ m ≤ width)
    (differ : moves.all (Bitsets.avoids (q + width + p) table 0 · 0))
    (lower : Below (Bitsets.reaches (q + width + p) table (toValue (q + width + p) table moves))
      (2 ^ table.length)) : ∀ x, NimValue (subtraction moves) x (G x) :=
  Mex.nimValue (takings_end (allowed := (· ∈ moves))) <| Mex.by_periods repeats.1
    (h.mex_of_list (fun _ _ => id) (fun m mem => ⟨mem, (small m mem).1⟩) differ lower) fun x far law => by
    have slide (v) := repeats.slide (fun m mem => (small m mem).2) far (· = v)
    simpa only [Mex.At, slide, repeats.2 x (Nat.le_of_add_right_le far)] using law
