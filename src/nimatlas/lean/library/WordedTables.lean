import DigitTables

/-! ### Tables can read where a number's last digit is, and that one number is another with a 0 appended -/

namespace Automata
variable {N : Numeration} {T : Table}

theorem columns_two (v j) :
    columns N 2 v j % N.radix = N.digit (v 0) j ∧ columns N 2 v j / N.radix = N.digit (v 1) j := by
  have lt := N.digit_lt (v 0) j
  show (_ + N.radix * N.digit (v 1) j) % _ = _ ∧ (_ + N.radix * N.digit (v 1) j) / _ = _
  rw [Nat.add_mul_mod_self_left, Nat.add_mul_div_left _ _ (Nat.zero_lt_of_lt lt), Nat.div_eq_of_lt lt]
  exact ⟨Nat.mod_eq_of_lt lt, Nat.zero_add _⟩

/-- The state is one more than the digit that track 1 owes, or 0 after a fault. -/
def shifting (r s c : Nat) : Nat := if s = c / r + 1 then c % r + 1 else 0

theorem reads_shift (H) (ok : (reader N 2 (shifting N.radix) (· == 1)).check 1 T H) :
    Reads N 2 T fun v => N.digit (v 0) 0 = 0 ∧ ∀ j, N.digit (v 0) (j + 1) = N.digit (v 1) j := by
  intro L v fits
  have dead L : after (shifting N.radix) (columns N 2 v) L 0 = 0 := by
    induction L with
    | zero => rfl
    | succ L ih => exact ih
  have live L : after (shifting N.radix) (columns N 2 v) L (N.digit (v 0) L + 1) = 1 ↔
      N.digit (v 0) 0 = 0 ∧ ∀ j < L, N.digit (v 0) (j + 1) = N.digit (v 1) j := by
    induction L with
    | zero => simp [after]
    | succ L ih =>
      rw [after, shifting, (columns_two v L).1, (columns_two v L).2, Nat.forall_lt_succ_right]
      by_cases same : N.digit (v 0) (L + 1) = N.digit (v 1) L <;> simp [same, ih, dead]
  have := live L
  rw [N.digit_high (fits 0) L.le_refl, all_places fun j high => by
    rw [N.digit_high (fits 0) (Nat.le_succ_of_le high), N.digit_high (fits 1) high]] at this
  exact (Machine.run_iff _ ok fits).trans (beq_iff_eq.trans this)

/-- The states: only zeros so far; an even number of them since another digit; an odd number. -/
def counting (s d : Nat) : Nat := if d ≠ 0 then 1 else if s = 0 then 0 else s % 2 + 1

theorem reads_zeros (H) (ok : (reader N 1 counting fun s => s = 0 ∨ s % 2 = 1).check 0 T H) :
    Reads N 1 T fun v => ∀ j, N.digit (v 0) j ≠ 0 → (∀ i < j, N.digit (v 0) i = 0) → j % 2 = 0 := by
  intro L v fits
  refine (Machine.run_iff _ ok fits).trans <| decide_eq_true_iff.trans <| .trans ?_ <|
    all_places (L := L) fun j high => (absurd (N.digit_high (fits 0) high))
  rw [show columns N 1 v = N.digit (v 0) from rfl]
  generalize N.digit (v 0) = d
  suffices ∀ s, after counting d L s = 0 ∨ after counting d L s % 2 = 1 ↔
      (∀ j < L, d j ≠ 0 → (∀ i < j, d i = 0) → j % 2 = 0) ∧
        ((∀ i < L, d i = 0) → s = 0 ∨ (s + L) % 2 = 1) from
    (this 0).trans (and_iff_left fun _ => .inl rfl)
  clear fits
  induction L with
  | zero => simp [after]
  | succ L ih =>
    intro s
    rw [after, ih, Nat.forall_lt_succ_right, Nat.forall_lt_succ_right, and_assoc]
    refine and_congr_right' ?_
    generalize (∀ i < L, d i = 0) = zeros
    by_cases zeros <;> by_cases d L = 0 <;> by_cases s = 0 <;> simp [counting, *] <;> omega

/-- The states: track 0 has had only zeros; it has had another digit; and then so has track 1. -/
def lastPlace (N : Numeration) : Machine N 2 where
  next s c := if s = 0 ∧ c % N.radix = 0 then 0 else if s < 2 ∧ c / N.radix = 0 then 1 else 2
  final s := s < 2
  means L s v := s < 2 ∧ ∀ j < L, N.digit (v 1) j ≠ 0 → s = 0 ∧ v 0 < N.place j
  zero := by simp
  succ L s v _ fits := by
    rw [show column N.radix 2 (v · / N.place L) = columns N 2 v L by
        simp only [columns, N.digit_top (fits _)],
      (columns_two v L).1, (columns_two v L).2, N.digit_top (fits 0), Nat.forall_lt_succ_right]
    simp +contextual only [N.digit_rest (fits 1), Nat.div_eq_zero_iff_lt (N.place_pos L)]
    split
    next small => simp [small, Nat.mod_eq_of_lt small.2]
    next large =>
      have never j (le : j ≤ L) : (s = 0 ∧ v 0 < N.place j) = False :=
        eq_false fun h => large ⟨h.1, Nat.lt_of_lt_of_le h.2 (N.place_le le)⟩
      simp +contextual only [never _ (Nat.le_of_lt _), large]
      by_cases s < 2 <;> by_cases N.digit (v 1) L = 0 <;> simp [*]

theorem reads_lastPlace (H) (ok : (lastPlace N).check 0 T H) :
    Reads N 2 T fun v => ∀ j, N.digit (v 1) j ≠ 0 → v 0 < N.place j := fun L v fits =>
  (Machine.run_iff _ ok fits).trans <| .trans (by simp [lastPlace]) <|
    all_places (L := L) fun _ high => absurd (N.digit_high (fits 1) high)

end Automata
