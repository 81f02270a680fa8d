import Takings

/-! ### Subtracting all numbers but a few

Take a heap `z` whose value passes all those of the first period by more than the saltus. Far enough past it,
each value up to that of `z` is an option, and the other options move on by a period and gain the saltus. -/

namespace Bitsets

/-- The largest member of a set, by halving. The kernel's own `Nat.log2` takes a step for each bit. -/
noncomputable def top (set depth : Nat) : Nat → Nat := depth.rec id fun d rest y =>
  let next := Nat.add y (Nat.pow 2 d)
  cond (Nat.beq (Nat.shiftRight set next) 0) (rest y) (rest next)

/-- The sums of a member of `moves` and one of the largest `count` members of `set`. -/
noncomputable def spread (moves depth : Nat) : Nat → Nat → Nat
  | 0, _ => 0
  | count + 1, set =>
    let y := top set depth 0
    if set ≠ 0 ∧ set.testBit y then moves <<< y ||| spread moves depth count (set &&& ones y) else 0

theorem spread_bit {moves depth x} : ∀ {count set}, (spread moves depth count set).testBit x →
    ∃ y m, set.testBit y ∧ moves.testBit m ∧ y + m = x
  | 0, _, h => nomatch (Nat.zero_testBit x).symm.trans h
  | count + 1, set, h => by
    rw [spread] at h
    split at h
    · rw [Nat.testBit_or, Bool.or_eq_true, shifted_bit] at h
      obtain ⟨m, eq, bit⟩ | h := h
      · exact ⟨_, m, ‹_ ∧ _›.2, bit, Nat.add_comm .. ▸ eq⟩
      · have ⟨y, m, bit, rest⟩ := spread_bit h
        exact ⟨y, m, (Bool.and_eq_true_iff.1 (Nat.testBit_and .. ▸ bit)).1, rest⟩
    · exact nomatch (Nat.zero_testBit x).symm.trans h

/-- The heaps that have a move to the value `v`. -/
noncomputable def toValueWithout (n : Nat) (table barred : List Nat) (v : Nat) : Nat :=
  spread (lacking n (union (0 :: barred) (1 <<< ·))) (n.log2 + 1) (barred.length + 1)
    (level n table v &&& ones n)

theorem Tabled.of_all_but {table barred G q p d n} (z width) (h : Tabled table G n) (gains : Gains G q p d)
    (fits : n = z + width + p ∧ ∀ m ∈ barred, m ≤ width) (high : Below (fun y => G y + d < G z) (q + p))
    (differ : Below (fun m => Bitsets.avoids n table 0 m 0 || (0 :: barred).contains m) n)
    (lower : Below (Bitsets.reaches n table (toValueWithout n table barred)) (2 ^ table.length)) :
    ∀ x, NimValue (subtracting (· ∉ barred)) x (G x) := by
  have first : ∀ x < n, Mex.At (subtracting (· ∉ barred)) G x := by
    refine h.mex (fun m low ok pos => by simpa [ok, Nat.ne_of_gt pos] using differ m low) ?_ lower
    intro v x low found
    obtain ⟨y, m, bit, ok, rfl⟩ := spread_bit found
    rw [Nat.testBit_and, Bool.and_eq_true, h.level (Nat.lt_of_add_right_lt low)] at bit
    rw [lacking_bit (Nat.lt_of_le_of_lt (Nat.le_add_left ..) low), Bool.not_eq_true',
      ← Bool.not_eq_true] at ok
    have out : m ∉ 0 :: barred := fun mem =>
      ok (union_bit.2 ⟨m, mem, Nat.one_shiftLeft m ▸ Nat.testBit_two_pow_self⟩)
    exact ⟨y, ⟨m, fun mem => out (.tail _ mem), Nat.pos_of_ne_zero fun eq => out (eq ▸ .head _), rfl⟩, bit.1⟩
  obtain ⟨rfl, small⟩ := fits
  have pos := gains.1
  have high (y low) : G y + d < G z := of_decide_eq_true (high y low)
  have late : q + p ≤ z := Nat.not_lt.1 fun low => Nat.not_lt.2 (Nat.le_add_right ..) (high z low)
  have easy {x v} (far : z + width ≤ x) (less : v < G z) : ∃ y, subtracting (· ∉ barred) x y ∧ G y = v :=
    have ⟨y, ⟨_, _, _, _⟩, value⟩ := (first z (by omega)).2 v less
    ⟨y, ⟨x - y, fun mem => by have := small _ mem; omega, by omega⟩, value⟩
  refine Mex.nimValue takings_end (Mex.by_periods pos first fun x far law => ?_)
  rw [Mex.At, gains.2 x (by omega)]
  refine ⟨fun ⟨y, ⟨m, ok, pos, eq⟩, same⟩ => ?_, fun v less => ?_⟩
  · have large := Nat.not_lt.1 fun less => law.1 (easy far less)
    have late : q + p ≤ y := Nat.not_lt.1 fun low => by have := high y low; omega
    obtain ⟨y, rfl⟩ := Nat.exists_eq_add_of_le' (Nat.le_of_add_left_le late)
    rw [gains.2 y (Nat.le_of_add_le_add_right late)] at same
    exact law.1 ⟨y, ⟨m, ok, pos, by omega⟩, Nat.add_right_cancel same⟩
  · refine (Nat.lt_or_ge v (G z)).elim (easy (Nat.le_add_right_of_le far)) fun large => ?_
    have := high q (Nat.lt_add_of_pos_right pos)
    have ⟨y, ⟨m, ok, pos, eq⟩, value⟩ := law.2 (v - d) (by omega)
    have late : q ≤ y := Nat.not_lt.1 fun low => by have := high y (Nat.lt_add_right _ low); omega
    exact ⟨y + p, ⟨m, ok, pos, by rw [Nat.add_right_comm, eq]⟩, by rw [gains.2 y late]; omega⟩

end Bitsets
