import Repeating
import Saltus
import Periods
import Mex

/-! ### Sequences that repeat by their definition, and a test that their lengths are least -/

namespace Cycles
variable {s t : Nat → Nat} {q p d : Nat}

theorem gains (first q p saltus) (pos : 0 < p := by decide) : Gains (repeating first q p saltus) q p saltus :=
  ⟨pos, fun x late => by
    rw [repeating, repeating, if_neg (Nat.not_lt.2 late), if_neg (Nat.not_lt.2 (Nat.le_add_right_of_le late)),
      Nat.sub_add_comm late, Nat.add_mod_right, Nat.add_div_right _ pos, Nat.mul_succ, Nat.add_assoc]⟩

theorem early {x} (low : x < q + p) : s x = repeating s q p d x := by
  unfold repeating
  split
  · rfl
  · have le := Nat.not_lt.1 ‹_›
    have less := Nat.sub_lt_left_of_lt_add le low
    rw [Nat.mod_eq_of_lt less, Nat.div_eq_of_lt less, Nat.add_sub_of_le le]; rfl

theorem _root_.Gains.periodic (h : Gains s q p 0) : Periodic s q p := h

theorem _root_.Gains.times (h : Gains s q p d) {x} (late : q ≤ x) : ∀ k, s (x + p * k) = s x + d * k
  | 0 => rfl
  | k + 1 => by
    rw [Nat.mul_succ, ← Nat.add_assoc, h.2 _ (Nat.le_add_right_of_le late), h.times late k, Nat.add_assoc]
    rfl

/-- A formula `f` that grows like the sequence, over `k` periods from some `start`, and agrees up to there. -/
theorem _root_.Gains.eq_int (h : Gains s q p d) {f : Nat → Int} {start} (k) (fits : 0 < k ∧ q ≤ start)
    (grows : ∀ x, start ≤ x → f (x + p * k) = f x + (d * k : Nat))
    (agree : ∀ x < start + p * k, s x = f x) : ∀ x, s x = f x :=
  Mex.by_periods (Nat.mul_pos h.1 fits.1) agree fun x late eq => by
    rw [h.times (Nat.le_trans fits.2 late), grows x late, Int.natCast_add, eq]

theorem _root_.Gains.eq (h : Gains s q p d) {f : Nat → Nat} {start} (k) (fits : 0 < k ∧ q ≤ start)
    (grows : ∀ x, start ≤ x → f (x + p * k) = f x + d * k) (agree : ∀ x < start + p * k, s x = f x) (x) :
    s x = f x :=
  Int.natCast_inj.1 <| h.eq_int (f := (f ·)) k fits (fun x late => congrArg Nat.cast (grows x late))
    (fun x low => congrArg _ (agree x low)) x

/-- The same for a condition `f`, and a set of heaps that repeats. -/
theorem iff_of_periodic {P f : Nat → Prop} (h : Periodic P q p) {start} (k) (fits : 0 < k ∧ q ≤ start)
    (repeats : ∀ x, start ≤ x → (f (x + p * k) ↔ f x)) (agree : ∀ x < start + p * k, P x ↔ f x) :
    ∀ x, P x ↔ f x :=
  Mex.by_periods (Nat.mul_pos h.1 fits.1) agree fun x late eq => by
    rw [h.add_mul (Nat.le_trans fits.2 late), repeats x late, eq]

/-- The term before the cycle does not recur. Each proper divisor of `p` divides some listed shift, beside
which is a place where that shift changes the term. -/
def isLeast {β : Type} [DecidableEq β] (s : Nat → β) (q p : Nat) (breaks : List (Nat × Nat)) : Bool :=
  let covered (d) := Nat.beq d p || breaks.any fun (shift, _) => Nat.beq (shift % d) 0
  let side := 2 ^ (p.log2 / 4 + 1)
  (q == 0 || s (q - 1 + p) != s (q - 1)) && (breaks.all fun (shift, x) => q ≤ x && s (x + shift) != s x) &&
    p < side * side * (side * side) && (List.range side).all fun i => (List.range side).all fun j =>
      let a := Nat.add (Nat.mul side i) j
      Nat.ble 1 (Nat.mod p a) || covered a && covered (p / a)

theorem least {β : Type} [DecidableEq β] {s : Nat → β} (h : Periodic s q p) (breaks)
    (check : isLeast s q p breaks) : LeastPeriodic s q p := by
  unfold isLeast at check
  generalize 2 ^ (p.log2 / 4 + 1) = side at check
  simp only [Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, List.any_eq_true, List.mem_range,
    Nat.beq_eq, Nat.ble_eq, beq_iff_eq, bne_iff_ne, decide_eq_true_eq, Nat.add_eq, Nat.mul_eq] at check
  have ⟨⟨⟨before, differ⟩, big⟩, all⟩ := check
  refine h.least (by rintro x rfl; exact before.resolve_left nofun) fun d ⟨e, eq⟩ less hd => ?_
  have both (a) (dvd : a ∣ p) (small : a < side * side) := Nat.div_add_mod a side ▸
    (all _ (Nat.div_lt_of_lt_mul small) _ (Nat.mod_lt a (Nat.pos_of_mul_pos_left (Nat.zero_lt_of_lt small))))
    |>.resolve_left (Nat.not_le.2 (Nat.lt_one_iff.2 (Nat.mod_eq_zero_of_dvd dvd)))
  have covered : d = p ∨ ∃ pair ∈ breaks, pair.1 % d = 0 := by
    refine (Nat.lt_or_ge d (side * side)).elim (fun small => (both d ⟨e, eq⟩ small).1) fun large => ?_
    have small := Nat.not_le.1 fun also => Nat.not_le.2 big (eq ▸ Nat.mul_le_mul large also)
    have := (both e ⟨d, eq.trans (Nat.mul_comm ..)⟩ small).2
    rwa [Nat.div_eq_of_eq_mul_left (Nat.pos_of_mul_pos_left (eq ▸ h.1)) eq] at this
  have ⟨pair, mem, zero⟩ := covered.resolve_left (Nat.ne_of_lt less)
  have ⟨k, shift⟩ := Nat.dvd_of_mod_eq_zero zero
  exact (differ pair mem).2 (shift ▸ hd.add_mul (differ pair mem).1 k)

/-- The differences of a sequence repeat, whatever its saltus. -/
def rises (s : Nat → Nat) (x : Nat) : Int := s (x + 1) - s x

theorem _root_.Gains.rises (h : Gains s q p d) : Periodic (rises s) q p := ⟨h.1, fun x late => by
  rw [Cycles.rises, Nat.add_right_comm, h.2 x late, h.2 _ (Nat.le_succ_of_le late)]
  exact Int.add_sub_add_right (s (x + 1)) d (s x)⟩

theorem _root_.Gains.least (h : Gains s q p d) (breaks) (check : isLeast (Cycles.rises s) q p breaks) :
    LeastGains s q p d := ⟨h, fun _ _ _ other => (Cycles.least h.rises breaks check).2 _ _ other.rises⟩

/-- The lengths of a set of heaps, from those of a test for it. -/
theorem least_of_test {P : Nat → Prop} {test : Nat → Bool} (same : ∀ x, P x ↔ test x) (h : Periodic test q p)
    (breaks) (check : isLeast test q p breaks) : LeastPeriodic P q p :=
  (least h breaks check).congr fun x y => by rw [eq_iff_iff, same, same, ← Bool.eq_iff_iff]

end Cycles
