/-! ### Formulas of arithmetic, as data -/

namespace Linear
set_option genSizeOf false
set_option genInjectivity false

inductive Op | add | sub | mul | div | mod | min | max

def Op.value : Op → Int → Int → Int
  | add, v, w => v + w
  | sub, v, w => v - w
  | mul, v, w => v * w
  | div, v, w => v / w
  | mod, v, w => v % w
  | min, v, w => Min.min v w
  | max, v, w => Max.max v w

mutual
inductive Term | num (n : Nat) | var (i : Nat) | op (o : Op) (x y : Term) | ite (c : Formula) (x y : Term)
inductive Formula
  | le (x y : Term) | eq (x y : Term) | not (c : Formula) | and (c d : Formula) | ex (i : Nat) (c : Formula)
end

def Formula.or (c d : Formula) : Formula := not (and (not c) (not d))
def Formula.imp (c d : Formula) : Formula := not (and c (not d))
def Formula.lt (x y : Term) : Formula := le (.op .add x (.num 1)) y

def update {α : Type} (f : Nat → α) (i : Nat) (a : α) (j : Nat) : α := bif j.beq i then a else f j

open Classical in
noncomputable def choose {α : Type} (c : Prop) (a b : α) : α := if c then a else b

mutual
noncomputable def Term.value (env : Nat → Int) : Term → Int
  | .num n => n
  | .var i => env i
  | .op o x y => o.value (x.value env) (y.value env)
  | .ite c x y => choose (c.holds env) (x.value env) (y.value env)
noncomputable def Formula.holds (env : Nat → Int) : Formula → Prop
  | .le x y => x.value env ≤ y.value env
  | .eq x y => x.value env = y.value env
  | .not c => ¬ c.holds env
  | .and c d => c.holds env ∧ d.holds env
  | .ex i c => ∃ n : Nat, c.holds (update env i n)
end

/-! These bring a statement about natural numbers into the words of a `Formula`. -/

theorem as_choose {α : Type} (c : Prop) [Decidable c] (a b : α) : ite c a b = choose c a b := by
  unfold choose; congr
theorem cast_choose (c : Prop) (a b : Nat) : ((choose c a b : Nat) : Int) = choose c (a : Int) b := by
  unfold choose; split <;> rfl
theorem as_or (c a b : Prop) : choose c a b ↔ c ∧ a ∨ ¬ c ∧ b := by by_cases h : c <;> simp [choose, h]
theorem or_as_and (a b : Prop) : a ∨ b ↔ ¬ (¬ a ∧ ¬ b) := by rw [← not_or, Classical.not_not]
theorem imp_as_and (a b : Prop) : (a → b) ↔ ¬ (a ∧ ¬ b) := by rw [not_and, Classical.not_not]
theorem true_as_le : True ↔ (0 : Int) ≤ 0 := by decide
theorem false_as_le : False ↔ (1 : Int) ≤ 0 := by decide
theorem neg_as_sub (a : Int) : -a = 0 - a := (Int.zero_sub a).symm
theorem cast_min (a b : Nat) : ((min a b : Nat) : Int) = min ↑a ↑b := by omega
theorem cast_max (a b : Nat) : ((max a b : Nat) : Int) = max ↑a ↑b := by omega
theorem cast_abs (a : Int) : (a.natAbs : Int) = max a (0 - a) := by omega

/-- Proves the goal from a `Formula` that says the same, once the listed definitions are unfolded. -/
macro "restate " "[" names:Lean.Parser.Tactic.simpLemma,* "] " proof:term : tactic =>
  `(tactic| (
    set_option simprocs false in
    simp -failIfUnchanged only [↓ as_choose, cast_choose, as_or, or_as_and, imp_as_and, true_as_le,
      false_as_le, neg_as_sub, ne_eq, ge_iff_le, gt_iff_lt, ← Int.natCast_inj, ← Int.ofNat_le, ← Int.ofNat_lt,
      Int.natCast_add, Int.natCast_mul, Int.natCast_ediv, Int.natCast_emod, cast_min, cast_max, cast_abs,
      -eq_self, $names,*]
    exact $proof))

end Linear
