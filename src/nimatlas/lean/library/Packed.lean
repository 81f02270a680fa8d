/-! ### An affine form as one number

The kernel adds long numbers quickly, and lists slowly. So the coefficients of a form are the signed digits of
a number, whose top digit bounds them all. Sums and multiples need no test for overflow until the end. -/

namespace Regions

def dot (c x : Nat → Int) : Nat → Int
  | 0 => 0
  | n + 1 => dot c x n + c n * x n

theorem dot_linear (a b : Int) (c d x : Nat → Int) :
    ∀ n, dot (fun i => a * c i + b * d i) x n = a * dot c x n + b * dot d x n
  | 0 => by simp only [dot, Int.mul_zero, Int.add_zero]
  | n + 1 => by simp only [dot, dot_linear a b c d x n, Int.mul_add, Int.add_mul, Int.mul_assoc]; omega

theorem dot_unit (k : Nat) (x : Nat → Int) :
    ∀ n, dot (fun i => if i = k then 1 else 0) x n = if k < n then x k else 0
  | 0 => rfl
  | n + 1 => by
    rw [dot, dot_unit k x n]
    by_cases h : n = k
    · simp [h]
    · rw [if_neg h, Int.zero_mul, Int.add_zero]
      exact ite_congr (propext (by omega)) (fun _ => rfl) fun _ => rfl

def place (k : Nat) : Nat := (2 ^ 64) ^ k

theorem dot_small {c : Nat → Int} {h} (bound : ∀ i, (c i).natAbs ≤ h) :
    ∀ n, 2 ^ 63 * (dot c (place ·) n).natAbs ≤ h * place n
  | 0 => Nat.zero_le _
  | n + 1 => by
    have := dot_small bound n
    have : (c n * place n).natAbs ≤ h * place n := Int.natAbs_mul .. ▸ Nat.mul_le_mul_right _ (bound n)
    have : h * place (n + 1) = h * place n * 2 ^ 64 := by rw [place, place, Nat.pow_succ, Nat.mul_assoc]
    rw [dot]
    omega

/-- Small digits that make a multiple of the next place are all 0. -/
theorem dot_zero {c : Nat → Int} {h} (bound : ∀ i, (c i).natAbs ≤ h) (small : h < 2 ^ 63) (x : Nat → Int) :
    ∀ n, (place n : Int) ∣ dot c (place ·) n → dot c x n = 0
  | 0, _ => rfl
  | n + 1, divides => by
    have vanish (n) (divides : (place n : Int) ∣ dot c (place ·) n) : dot c (place ·) n = 0 := by
      have := dot_small bound n
      have : h * place n < 2 ^ 63 * place n := Nat.mul_lt_mul_of_pos_right small (Nat.pow_pos (by decide))
      exact Int.eq_zero_of_dvd_of_natAbs_lt_natAbs divides (by omega)
    have all : dot c (place ·) n + c n * place n = 0 := vanish _ divides
    have low : (place n : Int) ∣ dot c (place ·) n := ⟨-c n, by rw [Int.mul_neg, Int.mul_comm]; omega⟩
    have pos : 0 < place n := Nat.pow_pos (by decide)
    rw [vanish n low, Int.zero_add, Int.mul_eq_zero] at all
    rw [dot, dot_zero bound small x n low, all.resolve_right (by omega), Int.zero_mul]
    rfl

@[irreducible] def top : Nat := place 32

theorem top_eq : place 32 = top := by unfold top; rfl

theorem top_pos : 0 < top := top_eq ▸ Nat.pow_pos (by decide)

/-- `p` is a form in 32 unknowns whose value at `x` is `v`. -/
def Packs (x : Nat → Int) (p : Nat) (v : Int) : Prop :=
  ∃ (c : Nat → Int) (h : Nat), (∀ i, (c i).natAbs ≤ h) ∧ p = (h * top : Nat) + dot c (place ·) 32 ∧
    v = dot c x 32

def unknown (k : Nat) : Nat := Nat.add top (place k)

def negated (p : Nat) : Nat := Nat.sub (Nat.mul (Nat.mul 4 (Nat.succ (Nat.div p top))) top) p

variable {x : Nat → Int} {p q : Nat} {v w : Int}

theorem packs_unknown {k} (low : k < 32) : Packs x (unknown k) (x k) :=
  ⟨fun i => if i = k then 1 else 0, 1, fun i => by dsimp only; split <;> decide,
    by rw [dot_unit, if_pos low, Nat.one_mul]; rfl, by rw [dot_unit, if_pos low]⟩

theorem Packs.combine (one : Packs x p v) (two : Packs x q w) (a b : Nat) :
    Packs x (a * p + b * q) (a * v + b * w) := by
  have ⟨c, g, cg, hp, hv⟩ := one
  have ⟨d, h, dh, hq, hw⟩ := two
  refine ⟨fun i => a * c i + b * d i, a * g + b * h, fun i => ?_, ?_, by rw [dot_linear, hv, hw]⟩
  · refine Nat.le_trans (Int.natAbs_add_le ..) ?_
    rw [Int.natAbs_mul, Int.natAbs_mul]
    exact Nat.add_le_add (Nat.mul_le_mul_left _ (cg i)) (Nat.mul_le_mul_left _ (dh i))
  · simp only [dot_linear, Int.natCast_add, Int.natCast_mul, hp, hq, Int.mul_add, Int.add_mul, Int.mul_assoc]
    omega

theorem Packs.add (one : Packs x p v) (two : Packs x q w) : Packs x (Nat.add p q) (v + w) := by
  simpa using one.combine two 1 1

theorem Packs.times (one : Packs x p v) (n : Nat) : Packs x (Nat.mul n p) (n * v) := by
  simpa using one.combine one n 0

theorem packs_zero : Packs x 0 0 := by simpa using (packs_unknown (x := x) (k := 0) (by decide)).times 0

theorem Packs.neg (one : Packs x p v) : Packs x (negated p) (-v) := by
  have ⟨c, h, bound, hp, hv⟩ := one
  have small := top_eq ▸ dot_small bound 32
  have above : p < (p / top + 1) * top := Nat.mul_comm .. ▸ Nat.lt_mul_div_succ p top_pos
  have : h < 2 * (p / top + 1) := Nat.lt_of_mul_lt_mul_right (a := top) (by rw [Nat.mul_assoc]; omega)
  refine ⟨fun i => -1 * c i + 0 * c i, 4 * (p / top + 1) - h, fun i => ?_, ?_, by rw [dot_linear]; omega⟩
  · have := bound i
    dsimp only
    omega
  · show (4 * (p / top + 1) * top - p : Nat) = (_ : Int)
    rw [dot_linear, Nat.sub_mul, Nat.mul_assoc]
    omega

/-- Whether the form is a negative multiple of the first unknown. -/
def isNegative (p : Nat) : Bool :=
  Nat.ble (Nat.add p (Nat.mul (Nat.sub top (Nat.mod p top)) (unknown 0))) (Nat.mul 1152921504606846976 top)

theorem Packs.negative (one : Packs x p v) (first : x 0 = 1) (test : isNegative p = true) : v < 0 := by
  have ⟨c, h, bound, hp, hv⟩ := one.add ((packs_unknown (k := 0) (by decide)).times (top - p % top))
  rw [Nat.add_eq, Nat.mul_eq] at hp
  have test : p + (top - p % top) * unknown 0 ≤ 1152921504606846976 * top := Nat.le_of_ble_eq_true test
  have small := top_eq ▸ dot_small bound 32
  have rest := Nat.mod_lt p top_pos
  have whole : p + (top - p % top) * unknown 0 = top * (p / top + 1 + (top - p % top)) := by
    have := Nat.div_add_mod p top
    rw [show unknown 0 = top + 1 from rfl, Nat.mul_add, Nat.mul_add, Nat.mul_add, Nat.mul_comm _ top]
    omega
  have divides : (top : Int) ∣ dot c (place ·) 32 :=
    (Int.dvd_iff_dvd_of_dvd_add (hp ▸ Int.natCast_dvd_natCast.2 ⟨_, whole⟩)).1
      (Int.natCast_dvd_natCast.2 (Nat.dvd_mul_left ..))
  rw [first, dot_zero bound (Nat.lt_of_mul_lt_mul_right (a := top) (by omega)) x 32
    (top_eq ▸ divides)] at hv
  omega

end Regions
