/-! ### Linear forms, each held in one integer

The coefficient of unknown `i` is digit `i` in base 2^64, so forms add as their codes do. A form also has a
bound on its coefficients, and says nothing once that is too large for a digit. -/

namespace Linear

/-- Values of the unknowns. The first is 1, and each from 256 on is an earlier one times the `unit`. -/
structure Point where
  x : Nat → Int
  unit : Int
  first : x 0 = 1
  nonneg : 0 ≤ unit
  later : ∀ i, x (i + 256) = unit * x i

/-- `Spells x size i code v`: digits of at most this size, as coefficients of `x` from `i` on, give `v`. -/
inductive Spells (x : Nat → Int) (size : Nat) : Nat → Int → Int → Prop
  | zero {i} : Spells x size i 0 0
  | digit {i code v whole total} (d : Int) : Spells x size (i + 1) code v → d.natAbs ≤ size →
      whole = d + 2 ^ 64 * code → total = d * x i + v → Spells x size i whole total

namespace Spells
variable {x : Nat → Int} {s t i : Nat} {m n v w : Int}

theorem scale (c : Int) (h : Spells x s i m v) (le : c.natAbs * s ≤ t) : Spells x t i (c * m) (c * v) := by
  induction h with
  | zero => rw [Int.mul_zero]; exact zero
  | digit d _ small whole total ih =>
    refine digit (c * d) ih ?_ (by rw [whole, Int.mul_add, Int.mul_left_comm]) ?_
    · exact Int.natAbs_mul c d ▸ Nat.le_trans (Nat.mul_le_mul_left _ small) le
    · rw [total, Int.mul_add, Int.mul_assoc]

theorem add (h : Spells x s i m v) (k : Spells x t i n w) : Spells x (s + t) i (m + n) (v + w) := by
  induction h generalizing n w with
  | zero => simpa only [Int.one_mul, Int.zero_add] using k.scale (t := s + t) 1 (show 1 * t ≤ _ by omega)
  | digit d _ small whole total ih =>
    cases k with
    | zero => exact digit d (ih zero) (by omega) (by omega) (by omega)
    | digit e k => exact digit (d + e) (ih k) (by omega) (by omega) (by rw [Int.add_mul]; omega)

theorem lower : ∀ i {m}, Spells x s i m v → Spells x s 0 ((2 ^ (64 * i) : Nat) * m) v
  | 0, _, h => (Int.one_mul _).symm ▸ h
  | i + 1, _, h => by
    rw [Nat.mul_succ, Nat.pow_add, Int.natCast_mul, Int.mul_assoc]
    exact lower i (digit 0 h (Nat.zero_le _) (by omega) (by omega))

theorem later {p : Point} (h : Spells p.x s i m v) : Spells p.x s (i + 256) m (p.unit * v) := by
  induction h with
  | zero => rw [Int.mul_zero]; exact zero
  | digit d _ small whole total ih =>
    exact digit d ih small whole (by rw [total, p.later, Int.mul_add, Int.mul_left_comm])

/-- The code 0 has no other digits. -/
theorem eq_zero (h : Spells x s i m v) (small : s < 2 ^ 64) (nothing : m = 0) : v = 0 := by
  induction h with
  | zero => rfl
  | digit d _ _ _ total ih => rw [total, ih (by omega), show d = 0 by omega, Int.zero_mul]; rfl

end Spells

structure Form where
  code : Int
  size : Nat

namespace Form

/-- At the point `p`, the form has the value `v`. -/
def Is (p : Point) (f : Form) (v : Int) : Prop := f.size < 2 ^ 64 → Spells p.x f.size 0 f.code v

def useless : Form := ⟨0, 2 ^ 64⟩
def unknown (i : Nat) : Form := ⟨.ofNat (Nat.pow 2 (Nat.mul 64 i)), 1⟩
def const (c : Int) : Form := ⟨c, c.natAbs⟩
def add (f g : Form) : Form := ⟨f.code.add g.code, f.size.add g.size⟩
def scale (c : Int) (f : Form) : Form := ⟨c.mul f.code, c.natAbs.succ.mul f.size⟩
def sub (f g : Form) : Form := ⟨f.code.sub g.code, f.size.add g.size⟩
def timesUnit (f : Form) : Form := ⟨(unknown 256).code.mul f.code, f.size⟩

/-- It is at least 0 just where `f` is not. -/
def opposite (f : Form) : Form := (const (.negSucc 0)).sub f

def same (f g : Form) : Bool :=
  match f.code.sub g.code with
  | .ofNat n => n.beq 0 && (f.size.add g.size).ble 0xffffffffffffffff
  | _ => false

def isNegative (f : Form) : Bool :=
  match f.code with
  | .negSucc _ => f.same (const f.code)
  | _ => false

/-- If `f` is a multiple of `part`, that multiple of `g`. -/
def inRatio (part f g otherwise : Form) : Form :=
  bif f.same (part.scale (f.code / part.code)) then g.scale (f.code / part.code) else otherwise

/-- One factor must be a number, or a multiple of the unit. -/
def mul (unit f g : Form) : Form :=
  inRatio (const 1) f g <| inRatio (const 1) g f <|
    inRatio unit f g.timesUnit <| inRatio unit g f.timesUnit useless

variable {p : Point} {f g : Form} {v w : Int}

theorem is_useless : useless.Is p v := fun h => absurd h (Nat.lt_irrefl _)

theorem is_unknown (i : Nat) : (unknown i).Is p (p.x i) := fun _ =>
  Int.mul_one (unknown i).code ▸ Spells.lower i (.digit 1 .zero (Nat.le_refl 1) rfl (by omega))

theorem is_const (c : Int) : (const c).Is p c := fun _ =>
  .digit c .zero (Nat.le_refl _) (Int.add_zero c).symm (by rw [p.first]; omega)

theorem Is.add (h : f.Is p v) (k : g.Is p w) : (f.add g).Is p (v + w) := fun (_ : f.size + g.size < _) =>
  (h (by omega)).add (k (by omega))

theorem Is.sub (h : f.Is p v) (k : g.Is p w) : (f.sub g).Is p (v - w) := fun (_ : f.size + g.size < _) => by
  have := (h (by omega)).add ((k (by omega)).scale (-1) (Nat.le_of_eq (Nat.one_mul _)))
  rwa [Int.neg_one_mul, Int.neg_one_mul] at this

theorem Is.scale (c : Int) (h : f.Is p v) : (f.scale c).Is p (c * v) := fun small =>
  (h (Nat.lt_of_le_of_lt (Nat.le_mul_of_pos_left _ (Nat.succ_pos _)) small)).scale c
    (Nat.mul_le_mul_right _ (Nat.le_succ _))

theorem Is.timesUnit (h : f.Is p v) : f.timesUnit.Is p (p.unit * v) := fun small =>
  have lower i (h : Spells p.x f.size i f.code (p.unit * v)) : Spells _ _ 0 ((unknown i).code.mul f.code) _ :=
    h.lower
  lower 256 (h small).later

theorem Is.opposite (h : f.Is p v) : f.opposite.Is p (-1 - v) := (is_const _).sub h

theorem Is.eq (h : f.Is p v) (k : g.Is p w) (same : f.same g) : v = w := by
  unfold Form.same at same
  split at same
  next n code =>
    have ⟨equal, small⟩ := Bool.and_eq_true_iff.1 same
    have small := Nat.lt_succ_of_le (Nat.le_of_ble_eq_true small)
    cases Nat.eq_of_beq_eq_true equal
    exact Int.eq_of_sub_eq_zero ((h.sub k small).eq_zero small code)
  next => cases same

theorem Is.negative (h : f.Is p v) (negative : f.isNegative) : v < 0 := by
  unfold isNegative at negative
  split at negative
  next n code => rw [h.eq (is_const _) negative, code]; exact Int.negSucc_lt_zero n
  next => cases negative

theorem Is.inRatio {part other : Form} {u : Int} (hu : part.Is p u) (h : f.Is p v) (k : g.Is p (u * w))
    (otherwise : other.Is p (v * w)) : (inRatio part f g other).Is p (v * w) := by
  unfold Form.inRatio
  cases same : f.same _
  · exact otherwise
  · rw [h.eq (hu.scale _) same, Int.mul_assoc]; exact k.scale _

theorem Is.mul {unit : Form} (hu : unit.Is p p.unit) (h : f.Is p v) (k : g.Is p w) :
    (mul unit f g).Is p (v * w) :=
  have turn {f v w} (h : Is p f (v * w)) : Is p f (w * v) := Int.mul_comm v w ▸ h
  have once {f v} (h : Is p f v) : Is p f (1 * v) := (Int.one_mul v).symm ▸ h
  (is_const 1).inRatio h (once k) <| turn <| (is_const 1).inRatio k (once h) <| turn <|
    hu.inRatio h k.timesUnit <| turn <| hu.inRatio k h.timesUnit is_useless

end Form
end Linear
