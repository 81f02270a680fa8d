import Periodic

/-! ### When a period and a preperiod are least -/

section
variable {β γ : Type} {s : Nat → β} {t : Nat → γ} {q p q' p' : Nat}

theorem Periodic.add_mul (h : Periodic s q p) {x} (late : q ≤ x) : ∀ k, s (x + p * k) = s x
  | 0 => rfl
  | k + 1 => by rw [Nat.mul_succ, ← Nat.add_assoc, h.2 _ (Nat.le_add_right_of_le late), h.add_mul late k]

/-- Each term is one of the first cycle. -/
theorem Periodic.reduce (h : Periodic s q p) {x} (late : q ≤ x) : s x = s (q + (x - q) % p) := by
  rw [← h.add_mul (Nat.le_add_right ..) ((x - q) / p), Nat.add_assoc, Nat.mod_add_div, Nat.add_sub_of_le late]

theorem Periodic.mono (h : Periodic s q p) (later : q ≤ q') : Periodic s q' p :=
  ⟨h.1, fun x late => h.2 x (Nat.le_trans later late)⟩

/-- Sequences that repeat alike, and agree to the end of the first cycle, agree for ever. -/
theorem Periodic.ext {t : Nat → β} (hs : Periodic s q p) (ht : Periodic t q p)
    (agree : ∀ x < q + p, s x = t x) (x : Nat) : s x = t x :=
  (Nat.lt_or_ge x q).elim (fun early => agree x (Nat.lt_add_right _ early)) fun late => by
    rw [hs.reduce late, ht.reduce late, agree _ (Nat.add_lt_add_left (Nat.mod_lt _ hs.1) q)]

/-- All periods hold from the same place. -/
theorem Periodic.exchange (h : Periodic s q p) (h' : Periodic s q' p') : Periodic s q p' :=
  ⟨h'.1, fun x late => by
    rw [← h.add_mul late q', ← h.add_mul (Nat.le_add_right_of_le late) q', Nat.add_right_comm,
      h'.2 _ (Nat.le_add_left_of_le (Nat.le_mul_of_pos_left _ h.1))]⟩

theorem Periodic.gcd (h : Periodic s q p) (h' : Periodic s q p') : Periodic s q (p'.gcd p) := by
  induction p', p using Nat.gcd.induction with
  | H0 => exact absurd h'.1 (Nat.lt_irrefl 0)
  | H1 p' p _ ih =>
    rw [Nat.gcd_rec]
    refine (Nat.eq_zero_or_pos (p % p')).elim (fun zero => by rwa [zero, Nat.gcd_zero_left]) fun pos => ?_
    refine ih h' ⟨pos, fun x late => ?_⟩
    rw [← h'.add_mul (Nat.le_add_right_of_le late) (p / p'), Nat.add_assoc, Nat.mod_add_div, h.2 x late]

/-- The lengths are least if the term before the cycle does not recur, and no divisor is a period. -/
theorem Periodic.least (h : Periodic s q p) (before : ∀ x, x + 1 = q → s (x + p) ≠ s x)
    (shorter : ∀ d, d ∣ p → d < p → ¬ Periodic s q d) : LeastPeriodic s q p := by
  refine ⟨h, fun q' p' h' => ⟨Nat.not_lt.1 fun less => ?_, Nat.not_lt.1 fun less => ?_⟩⟩
  · exact before (q - 1) (Nat.sub_add_cancel (Nat.zero_lt_of_lt less))
      ((h'.exchange h).2 _ (Nat.le_sub_one_of_lt less))
  · exact shorter _ (Nat.gcd_dvd_right p' p) (Nat.lt_of_le_of_lt (Nat.gcd_le_left _ h'.1) less)
      (h.gcd (h.exchange h'))

/-- It is enough to try the period over each prime `r`. -/
theorem Periodic.least_of_primes (h : Periodic s q p) (before : ∀ x, x + 1 = q → s (x + p) ≠ s x)
    (shorter : ∀ r d, p = r * d → 1 < r → (∀ k, k ∣ r → 1 < k → k = r) → ¬ Periodic s q d) :
    LeastPeriodic s q p := by
  have all (r) : ∀ d, p = r * d → 1 < r → ¬ Periodic s q d := by
    induction r using Nat.strongRecOn with
    | _ r ih =>
      refine fun d eq big hd => shorter r d eq big (fun k ⟨j, hj⟩ one => ?_) hd
      have pos : 0 < r := Nat.zero_lt_of_lt big
      refine Nat.le_antisymm (Nat.le_of_dvd pos ⟨j, hj⟩) (Nat.not_lt.1 fun less => ?_)
      exact ih k less (d * j) (by rw [eq, hj, Nat.mul_assoc, Nat.mul_comm j]) one
        ⟨Nat.mul_pos hd.1 (Nat.pos_of_mul_pos_left (hj ▸ pos)), fun x late => hd.add_mul late j⟩
  exact h.least before fun d ⟨r, eq⟩ less => all r d (Nat.mul_comm .. ▸ eq)
    (Nat.lt_of_mul_lt_mul_left (a := d) (by rwa [Nat.mul_one, ← eq]))

/-- The lengths depend only on which terms are equal. -/
theorem LeastPeriodic.congr (h : LeastPeriodic s q p) (alike : ∀ x y, s x = s y ↔ t x = t y) :
    LeastPeriodic t q p :=
  ⟨⟨h.1.1, fun x late => (alike ..).1 (h.1.2 x late)⟩,
    fun q' p' h' => h.2 q' p' ⟨h'.1, fun x late => (alike ..).2 (h'.2 x late)⟩⟩

end
