import V2
import Popcount

/-! ### Counts of binary digits

Each follows from that of half the number. Tables can check that a table obeys such a recurrence. -/

namespace Automata

theorem graph_of_halving {f : Nat → Nat} {R : Nat → Nat → Prop} {start : Nat} {step : Nat → Nat → Nat}
    (law : ∀ x z, R x z ↔ x = 0 ∧ z = start ∨ 0 < x ∧ ∃ y, R (x / 2) y ∧ z = step x y)
    (first : f 0 = start) (next : ∀ x, 0 < x → f x = step x (f (x / 2))) (x z) : R x z ↔ z = f x := by
  induction x using Nat.strongRecOn generalizing z with
  | _ x ih =>
    rw [law]
    obtain rfl | pos := Nat.eq_zero_or_pos x
    · simp [first]
    · simp [ih _ (Nat.div_lt_self pos Nat.one_lt_two), next x pos, pos, Nat.ne_of_gt pos]

theorem v2_zero : v2 0 = 0 := by rw [v2]; rfl

theorem popcount_zero : popcount 0 = 0 := by rw [popcount]; rfl

theorem v2_half {x} (pos : 0 < x) : v2 x = if x % 2 = 0 then v2 (x / 2) + 1 else 0 := by
  rw [v2]; simp only [pos, and_true]

theorem popcount_half {x} (pos : 0 < x) : popcount x = popcount (x / 2) + x % 2 := by
  rw [popcount, if_neg (Nat.ne_of_gt pos)]

theorem power_half {x} (pos : 0 < x) : 2 ^ v2 x = if x % 2 = 0 then 2 * 2 ^ v2 (x / 2) else 1 := by
  rw [v2_half pos]; split
  · exact Nat.pow_succ'
  · rfl

theorem v2_power (g) : v2 (2 ^ g) = g := by
  induction g with
  | zero => rw [v2]; rfl
  | succ g ih => rw [v2_half (Nat.two_pow_pos _)]; simp [Nat.pow_succ, ih]

/-- Exponents compare as their powers do. -/
theorem power_le (k l x y : Nat) : 2 ^ k * 2 ^ x ≤ 2 ^ l * 2 ^ y ↔ k + x ≤ l + y := by
  rw [← Nat.pow_add, ← Nat.pow_add, Nat.pow_le_pow_iff_right Nat.one_lt_two]

end Automata
