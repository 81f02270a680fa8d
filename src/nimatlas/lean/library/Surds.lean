/-! ### Square roots by a linear recurrence

Let θ be the positive root of θ² = p·θ + 1. Then y ≤ n·θ just when y ≤ p·n, or else (y - p·n)·θ < n. That
settles the relation, and has no product of two unknowns. So tables can check that a table reads it. -/

namespace Automata

theorem below_surd {p : Nat} {R : Nat → Nat → Prop} (pos : 0 < p)
    (law : ∀ n y, R n y ↔ y ≤ p * n ∨ 0 < n ∧ ∃ u, u + p * n = y ∧ ¬R u n) (n y) :
    R n y ↔ y * y ≤ p * n * y + n * n := by
  suffices ∀ size n y, n + y < size → (R n y → y * y + min n 1 ≤ p * n * y + n * n) ∧
      (¬R n y → p * n * y + n * n < y * y) from
    have ⟨yes, no⟩ := this _ n y (Nat.lt_succ_self _)
    ⟨fun h => Nat.le_of_add_right_le (yes h), fun le => Classical.not_not.1 fun h => Nat.not_le.2 (no h) le⟩
  intro size
  induction size with
  | zero => nofun
  | succ size ih =>
    intro n y small
    have := Nat.le_mul_self n
    have := Nat.le_mul_self y
    obtain le | lt := Nat.lt_or_ge (p * n) y |>.symm
    · have := Nat.mul_le_mul_right y le
      exact ⟨fun _ => by omega, absurd ((law n y).2 (.inl le))⟩
    obtain rfl | some := Nat.eq_zero_or_pos n
    · exact ⟨fun h => ((law 0 y).1 h).elim (by omega) (nomatch ·.1), fun _ => by simp; omega⟩
    obtain ⟨u, rfl⟩ := Nat.exists_eq_add_of_le' (Nat.le_of_lt lt)
    have := Nat.le_mul_of_pos_left n pos
    have ⟨yes, no⟩ := ih u n (by omega)
    have : (u + p * n) * (u + p * n) = p * n * (u + p * n) + p * u * n + u * u := by
      simp only [Nat.mul_add, Nat.add_mul]; ac_rfl
    refine ⟨fun h => ?_, fun h => ?_⟩
    · obtain _ | ⟨_, _, eq, h⟩ := (law ..).1 h
      · omega
      · have := no (Nat.add_right_cancel eq ▸ h); omega
    · have := yes (Classical.not_not.1 fun no => h ((law ..).2 (.inr ⟨some, u, rfl, no⟩))); omega

/-- Completing the square turns that relation into `y ≤ n·√D`. -/
theorem below_root {p : Nat} {R : Nat → Nat → Prop} (D a b c : Nat)
    (law : ∀ n y, R n y ↔ y ≤ p * n ∨ 0 < n ∧ ∃ u, u + p * n = y ∧ ¬R u n)
    (fit : 0 < p ∧ 0 < b ∧ p * a = c + c ∧ c * c + a * a = D * (b * b)) (n y) :
    R (a * n) (b * y + c * n) ↔ y ≤ Nat.sqrt (D * (n * n)) := by
  have left : (b * y + c * n) * (b * y + c * n) + D * (b * b) * (n * n) =
      p * (a * n) * (b * y + c * n) + a * n * (a * n) + b * b * (y * y) := by
    rw [← fit.2.2.2, ← Nat.mul_assoc p, fit.2.2.1]
    simp only [Nat.mul_add, Nat.add_mul]; ac_rfl
  rw [show D * (b * b) * (n * n) = b * b * (D * (n * n)) by ac_rfl] at left
  have square := @Nat.mul_le_mul_left_iff (y * y) (D * (n * n)) (b * b) (Nat.mul_pos fit.2.1 fit.2.1)
  refine (below_surd fit.1 law ..).trans <| .trans (by omega) <| square.trans ⟨fun le => ?_, fun le => ?_⟩
  · exact Nat.le_of_lt_succ (Nat.mul_self_lt_mul_self_iff.1 (Nat.lt_of_le_of_lt le (Nat.lt_succ_sqrt _)))
  · exact Nat.le_trans (Nat.mul_le_mul le le) (Nat.sqrt_le _)

theorem toNat_square {square e : Int} {D : Nat} (eq : square = D * (e * e)) :
    square.toNat = D * (e.natAbs * e.natAbs) := by
  rw [eq, ← Int.natAbs_mul_self]; rfl

end Automata
