import Numeration

/-! ### The places of a numeration -/

namespace Numeration
variable (N : Numeration)

def radix : Nat := N.p + N.q

/-- The weight of the place before place `j`. What follows a digit `p` is less than it. -/
def before (j : Nat) : Nat := (N.weights j).2

theorem place_succ (j) : N.place (j + 1) = N.p * N.place j + N.q * N.before j := rfl

theorem grows (j) : 0 < N.before j ∧ N.before j ≤ N.place j ∧ j < N.place j := by
  induction j with
  | zero => exact ⟨Nat.one_pos, Nat.le_refl 1, Nat.one_pos⟩
  | succ j ih =>
    have := N.sound
    have := Nat.mul_le_mul_right (N.place j) N.sound.1
    have := @Nat.mul_le_mul_right 2 N.p (N.place j)
    have := @Nat.mul_le_mul_right 1 N.q (N.before j)
    rw [place_succ, show N.before (j + 1) = N.place j from rfl]
    omega

theorem lt_place (j) : j < N.place j := (N.grows j).2.2

theorem place_pos (j) : 0 < N.place j := Nat.zero_lt_of_lt (N.lt_place j)

theorem place_le {j k} (le : j ≤ k) : N.place j ≤ N.place k := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (N.grows (_ + 1)).2.1

/-- The numbers that `j` digits spell, perhaps just after a digit `p`, are those below this. -/
def bound (afterP : Bool) (j : Nat) : Nat := if afterP then N.before j else N.place j

/-- A digit `p` is followed by 0, and nothing else limits a spelling. -/
theorem lt_bound_succ (afterP j x) : x < N.bound afterP (j + 1) ↔
    x / N.place j < cond afterP 1 N.radix ∧ x % N.place j < N.bound (x / N.place j == N.p) j := by
  have ⟨_, _, _⟩ := N.sound
  have := N.grows j
  have := Nat.div_add_mod' x (N.place j)
  have := Nat.mod_lt x (N.place_pos j)
  generalize x / N.place j = d, x % N.place j = rest at *
  have q : N.q = 0 ∧ N.q * N.before j = 0 ∨ N.q = 1 ∧ N.q * N.before j = N.before j := by
    obtain q | q := Nat.le_one_iff_eq_zero_or_eq_one.1 ‹N.q ≤ 1› <;> simp [q]
  have step {a b} (lt : a < b) : a * N.place j + N.place j ≤ b * N.place j :=
    Nat.succ_mul .. ▸ Nat.mul_le_mul_right _ lt
  have := @step d N.p; have := @step N.p d; have := @step 0 d
  have := @congrArg _ _ d 0 (· * N.place j); have := @congrArg _ _ d N.p (· * N.place j)
  have : N.before (j + 1) = N.place j := rfl
  cases afterP <;> simp only [bound, radix, place_succ, cond, beq_iff_eq, reduceCtorEq, ↓reduceIte] <;>
    split <;> omega

theorem bound_le (afterP j) : N.bound afterP j ≤ N.place j := by
  cases afterP
  · exact Nat.le_refl _
  · exact (N.grows j).2.1

theorem div_lt_radix {j x} (lt : x < N.place (j + 1)) : x / N.place j < N.radix :=
  ((N.lt_bound_succ false j x).1 lt).1

end Numeration
