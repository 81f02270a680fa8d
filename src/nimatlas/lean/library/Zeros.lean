import Exceptions
import Planes
import Shapes

/-! ### What follows from a period of the nim-values: the heaps of value 0, the cycle and the exceptions -/

namespace Bitsets
variable {table : List Nat} {G : Nat → Nat} {test : Nat → Bool} {n q p d a c : Nat}

/-- With a saltus, no heap after the first period has the value 0. -/
theorem _root_.Gains.zeros (h : Gains G q p d) :
    Periodic (G · = 0) (if d = 0 then q else q + p) (if d = 0 then p else 1) := by
  split
  · exact ⟨h.1, fun x late => by simp only [h.2 x late, ‹d = 0›, Nat.add_zero]⟩
  · have pos {x} (late : q + p ≤ x) : G x ≠ 0 := by
      rw [← Nat.sub_add_cancel (Nat.le_of_add_left_le late), h.2 _ (Nat.le_sub_of_add_le late)]
      exact fun zero => ‹¬ d = 0› (Nat.eq_zero_of_add_eq_zero_left zero)
    exact ⟨Nat.one_pos, fun x late => propext (iff_of_false (pos (Nat.le_succ_of_le late)) (pos late))⟩

noncomputable def Tabled.zeros (h : Tabled table G n) (repeats : Periodic (G · = 0) q p) (long : q + p ≤ n) :
    Spelt (G · = 0) :=
  (Spelt.table (Bitsets.level n table 0) q p repeats.1).congr fun x => iff_of_eq <|
    ((member_periodic _ q p repeats.1).map (· = true)).ext repeats (fun x low => by
      rw [← h.level (Nat.lt_of_lt_of_le low long), member]
      split
      · rfl
      · have le := Nat.not_lt.1 ‹_›
        rw [Nat.mod_eq_of_lt (Nat.sub_lt_left_of_lt_add le low), Nat.add_sub_of_le le]) x

theorem _root_.Gains.cycle (h : Gains G q p d) (cycle : List Int)
    (first : (List.range' q p).all fun x => G x == cycle.getD (x % p) 0 + (d * (x / p) : Nat)) :
    ∀ x, q ≤ x → G x = cycle.getD (x % p) 0 + (d * (x / p) : Nat) :=
  Mex.by_periods (start := q) h.1
    (fun x low late => eq_of_beq (List.all_eq_true.1 first x (List.mem_range'_1.2 ⟨late, low⟩)))
    fun x late law _ => by
      rw [h.2 x late, Int.natCast_add, law late, Nat.add_mod_right, Nat.add_div_right _ h.1, Nat.mul_succ,
        Int.natCast_add, Int.add_assoc]

/-- The exceptions as a set, if there is no saltus. `far` is a multiple of the period, past the preperiod. -/
noncomputable def unusual (n : Nat) (table : List Nat) (p far : Nat) : Nat :=
  unlike n (fun plane => extend 0 p n (plane >>> far)) table 0

theorem Tabled.exceptions (h : Tabled table G n) (repeats : Periodic G q p) (k)
    (fits : q ≤ p * k ∧ p * k + p ≤ n) :
    exceptions G q p 0 = (List.range q).filter (unusual n table p (p * k)).testBit :=
  List.filter_congr fun x mem => by
    have low : x < n := Nat.lt_of_lt_of_le (List.mem_range.1 mem)
      (Nat.le_trans fits.1 (Nat.le_of_add_right_le fits.2))
    have moved (table : List Nat) :
        packed (table.map fun plane => Bitsets.extend 0 p n (plane >>> (p * k))) x =
          packed table (p * k + x % p) := by
      induction table with
      | nil => rfl
      | cons _ _ ih =>
        rw [List.map_cons, packed, packed, ih, extend_bit repeats.1 low, Nat.testBit_shiftRight,
          if_neg x.not_lt_zero, Nat.zero_add, Nat.sub_zero]
    have same : G (x + p * q) = G (p * k + x % p) := by
      rw [← repeats.add_mul (Nat.le_add_left_of_le (Nat.le_mul_of_pos_left q repeats.1)) k,
        ← repeats.add_mul (Nat.le_add_right_of_le fits.1) (x / p + q), Nat.mul_add]
      exact congrArg G (by have := Nat.mod_add_div x p; omega)
    rw [← Bool.not_inj_iff, Bool.eq_iff_iff, Bool.not_eq_true', Bool.not_eq_true', unusual,
      unlike_bit low, moved,
      h _ (Nat.lt_of_lt_of_le (Nat.add_lt_add_left (Nat.mod_lt x repeats.1) _) fits.2), h x low, same,
      Nat.zero_mul, Nat.xor_zero, bne_eq_false_iff_eq, Nat.add_zero]

theorem filter_more (k) :
    (List.range (a + k)).filter test = (List.range a).filter test ++ (List.range' a k).filter test := by
  rw [List.range_add, List.filter_append, List.range'_eq_map_range]

/-- `c` heaps below `a` pass the test. As for `Below`, a long range is tried in parts. -/
def Counted (test : Nat → Bool) (a c : Nat) : Prop := ((List.range a).filter test).length = c

theorem Counted.zero : Counted test 0 0 := rfl

theorem Counted.more (h : Counted test a c) (b e)
    (next : a ≤ b ∧ c + ((List.range' a (b - a)).filter test).length = e) : Counted test b e := by
  rw [Counted, ← Nat.add_sub_of_le next.1, filter_more, List.length_append, h, next.2]

/-- They are the first `c` of the list. -/
def Listed (test : Nat → Bool) (list : List Nat) (a c : Nat) : Prop :=
  (List.range a).filter test = list.take c

theorem Listed.zero {list} : Listed test list 0 0 := rfl

theorem Listed.more {list} (h : Listed test list a c) (b e)
    (next : a ≤ b ∧ c ≤ e ∧ (List.range' a (b - a)).filter test = (list.drop c).take (e - c)) :
    Listed test list b e := by
  rw [Listed, ← Nat.add_sub_of_le next.1, filter_more, h, next.2.2, ← List.take_add,
    Nat.add_sub_of_le next.2.1]

theorem Listed.all {list} (h : Listed test list a c) (whole : list.length ≤ c) :
    (List.range a).filter test = list :=
  h.trans (List.take_of_length_le whole)

end Bitsets
