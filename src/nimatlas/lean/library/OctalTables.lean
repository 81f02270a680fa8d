import GuySmith
import Planes

/-! ### The first heaps of an octal game, from a packed table

Call a heap common if an odd number of some chosen bits are set, among those of its value and its parity. A
split into two common heaps has a value that no common heap has. Where few heaps are rare, few splits need be
tried. -/

namespace Octal
open Bitsets Sums
variable {code table : List Nat} {G : Nat → Nat} {p n x : Nat}

/-- No move that leaves at most one heap keeps the value. -/
noncomputable def takingsDiffer (code : List Nat) (n : Nat) (table : List Nat) : Bool :=
  (takes code 0).all (term table · != 0) && (takes code 1).all (avoids n table 1 · 0)

/-- Nor does a split that leaves the heap `a + 1`. -/
noncomputable def splitsDiffer (code : List Nat) (n : Nat) (table : List Nat) (a : Nat) : Bool :=
  (takes code 2).all fun k => avoids n table 1 (Nat.add a.succ k) (term table a.succ)

/-- `f v`, with `v` computed first, so that the kernel recalls the result for an equal `v`. -/
noncomputable def strictly (f : Nat → Nat) (v : Nat) : Nat := v.rec (f 0) fun w _ => f w.succ

theorem strictly_eq (f v) : strictly f v = f v := by cases v <;> rfl

/-- Heaps that have a move to the value `v`. Each split that is tried leaves one more than a hint. -/
noncomputable def toValue (code : List Nat) (n : Nat) (table : List Nat) (hints : List (List Nat))
    (v : Nat) : Nat :=
  let heaps (v) := Nat.shiftLeft (Nat.shiftRight (level n table v) 1) 1
  let pairs := union (hints.getD v []) fun a =>
    Nat.shiftLeft (strictly heaps (Nat.xor v (term table a.succ))) a.succ
  union (if v = 0 then takes code 0 else []) (1 <<< ·) ||| union (takes code 1) (heaps v <<< ·) |||
    union (takes code 2) (pairs <<< ·)

theorem toValue_sound (h : Tabled table G n) {hints v} (low : x < n)
    (bit : (toValue code n table hints v).testBit x) :
    ∃ left, Move code x left ∧ value G left = v := by
  have heap {v y} (bit : (level n table v >>> 1 <<< 1).testBit y) (low : y < n) : 0 < y ∧ G y = v := by
    obtain ⟨y, rfl, set⟩ := shifted_bit.1 bit
    exact ⟨y.succ_pos, (h.level low).1 (by rwa [Nat.testBit_shiftRight, Nat.add_comm] at set)⟩
  simp only [toValue, strictly_eq, Nat.testBit_or, Bool.or_eq_true, union_bit] at bit
  obtain (⟨k, mem, bit⟩ | ⟨k, mem, bit⟩) | ⟨k, mem, bit⟩ := bit
  · rw [Nat.one_shiftLeft, Nat.testBit_two_pow, decide_eq_true_eq] at bit
    have ⟨zero, mem⟩ := List.mem_ite_nil_right.1 mem
    exact ⟨[], .none (bit ▸ mem), zero.symm⟩
  · obtain ⟨a, rfl, set⟩ := shifted_bit.1 bit
    have ⟨pos, eq⟩ := heap set (Nat.lt_of_add_right_lt low)
    exact ⟨[a], .one k mem ⟨pos, rfl⟩, (value_one a).trans eq⟩
  · obtain ⟨_, rfl, paired⟩ := shifted_bit.1 bit
    have ⟨a, _, shifted⟩ := union_bit.1 paired
    obtain ⟨b, rfl, set⟩ := shifted_bit.1 shifted
    have low := Nat.lt_of_add_right_lt low
    have ⟨pos, eq⟩ := heap set (Nat.lt_of_add_right_lt low)
    refine ⟨[b, a.succ], .two k mem ⟨pos, a.succ_pos, (Nat.add_assoc ..).symm⟩, ?_⟩
    rw [value_cons, value_one, eq, h.term (Nat.lt_of_le_of_lt (Nat.le_add_left ..) low)]
    exact xor_cancel ..

/-- The nim-sum of the planes that the `mask` chooses. -/
def mixed : List Nat → Nat → Nat
  | [], _ => 0
  | plane :: planes, mask => (if mask % 2 = 1 then plane else 0) ^^^ mixed planes (mask / 2)

theorem mixed_bit {a b} : ∀ table mask, packed table x = packed table a ^^^ packed table b →
    (mixed table mask).testBit x = ((mixed table mask).testBit a ^^ (mixed table mask).testBit b)
  | [], _, _ => by simp only [mixed, Nat.zero_testBit]; rfl
  | plane :: planes, mask, eq => by
    have last := congrArg (·.testBit 0) eq
    have rest := congrArg (· / 2) eq
    simp only [Nat.testBit_xor, packed_last, Nat.xor_div_two, (packed_halves _).1] at last rest
    have swap : ∀ a b c d : Bool, ((a ^^ b) ^^ (c ^^ d)) = ((a ^^ c) ^^ (b ^^ d)) := by decide
    simp only [mixed, Nat.testBit_xor, mixed_bit planes _ rest]
    rw [swap]
    split
    · rw [last]
    · simp only [Nat.zero_testBit]; rfl

/-- The common heaps, for splits that take `k`. The last bit of the mask chooses the parity of `x + k`. -/
def common (n : Nat) (table : List Nat) (mask k : Nat) : Nat :=
  extend 0 2 n (mask % 2 * (2 - k % 2)) ^^^ mixed table (mask / 2)

theorem common_bit {mask a b k} (low : a + (b + k) < n)
    (eq : packed table (a + (b + k)) = packed table a ^^^ packed table b) :
    (common n table mask k).testBit a → (common n table mask k).testBit b →
      ¬ (common n table mask k).testBit (a + (b + k)) := by
  have parity : ∀ m < 2, ∀ k < 2, ∀ a < 2, ∀ b < 2, (m * (2 - k)).testBit ((a + (b + k) % 2) % 2) =
      ((m * (2 - k)).testBit a ^^ (m * (2 - k)).testBit b) := by decide
  have two (a) := Nat.mod_lt a Nat.two_pos
  have parity := parity _ (two mask) _ (two k) _ (two a) _ (two b)
  rw [← Nat.add_mod b, ← Nat.add_mod a] at parity
  have bit {y} (low : y < n) := extend_bit (q := 0) (a := mask % 2 * (2 - k % 2)) Nat.two_pos low
  simp only [Nat.not_lt_zero, if_false, Nat.zero_add, Nat.sub_zero] at bit
  simp only [common, Nat.testBit_xor, mixed_bit _ _ eq, bit low, bit (Nat.lt_of_add_right_lt low),
    bit (Nat.lt_of_add_right_lt (Nat.lt_of_add_left_lt low)), parity]
  exact (by decide : ∀ a b c d : Bool, (a ^^ c) → (b ^^ d) → ¬ ((a ^^ b) ^^ (c ^^ d))) _ _ _ _

/-- Heaps past `2 * half + 1` are common. So are those past `half` that a split can leave beside another such,
unless they are tried: those are one more than the `rare` numbers. -/
def areCommon (code : List Nat) (n : Nat) (table : List Nat) (mask half : Nat) (rare : List Nat) : Bool :=
  (takes code 2).all fun k => full n (ones (half + 1 + (half + 1)) ||| common n table mask k) &&
    full (n - (half + 1)) (ones (half + 1) ||| (union rare (2 <<< ·) ||| common n table mask k))

theorem no_split (h : Tabled table G n) {mask half rare} (sparse : areCommon code n table mask half rare)
    (small : Below (splitsDiffer code n table) half)
    (large : Below (fun i => splitsDiffer code n table (rare.getD i 0)) rare.length) {k a b}
    (mem : k ∈ takes code 2) (ha : 0 < a) (hb : 0 < b) (low : a + (b + k) < n) :
    G (a + (b + k)) ≠ G a ^^^ G b := by
  have ⟨far, near⟩ := Bool.and_eq_true_iff.1 (List.all_eq_true.1 sparse k mem)
  have untried : ∀ {a b}, 0 < a → 0 < b → a + (b + k) < n → G (a + (b + k)) = G a ^^^ G b →
      half < b ∧ (half < a → (common n table mask k).testBit b)
    | a, b + 1, ha, _, low, eq => by
      have no (check : splitsDiffer code n table b) := h.avoids (List.all_eq_true.1 check k mem) ha low
        (h.term (Nat.lt_of_add_right_lt (Nat.lt_of_add_left_lt low)) ▸ eq)
      have past := Nat.lt_succ_of_le (Nat.not_lt.1 fun less => no (small b less))
      refine ⟨past, fun _ => ?_⟩
      have bit := of_full (x := b + 1) near (by omega)
      simp only [Nat.testBit_or, Bool.or_eq_true, ones_bit, decide_eq_true_eq, union_bit] at bit
      refine (bit.resolve_left (Nat.not_lt.2 past)).resolve_left fun ⟨c, mem, bit⟩ => ?_
      rw [Nat.shiftLeft_eq, ← Nat.pow_succ', Nat.testBit_two_pow, decide_eq_true_eq] at bit
      have ⟨i, inside, eq⟩ := List.getElem_of_mem (Nat.succ.inj bit ▸ mem)
      exact no (by simpa only [List.getD, List.getElem?_eq_getElem inside,
        Option.getD_some, eq] using large i inside)
  intro eq
  have ⟨pastB, commonB⟩ := untried ha hb low eq
  have ⟨pastA, commonA⟩ := untried hb ha (Nat.add_left_comm .. ▸ low)
    (by rwa [Nat.add_left_comm, Nat.xor_comm])
  refine common_bit low ?_ (commonA pastB) (commonB pastA) ?_
  · rwa [h _ low, h _ (Nat.lt_of_add_right_lt low), h _ (Nat.lt_of_add_right_lt (Nat.lt_of_add_left_lt low))]
  · have bit := of_full far low
    rwa [Nat.testBit_or, ones_bit,
      decide_eq_false (Nat.not_lt.2 (Nat.add_le_add pastA (Nat.le_add_right_of_le pastB)))]
      at bit

theorem solves_of_table (q mask) {start half rare hints} (h : Tabled table G n) (repeats : Periodic G start p)
    (fits : IsCode code ∧ start ≤ q ∧ 0 < q ∧ p ≤ n ∧ 2 * q + p + code.length ≤ n - p + 1)
    (takings : takingsDiffer code n table) (sparse : areCommon code n table mask half rare)
    (small : Below (splitsDiffer code n table) half)
    (large : Below (fun i => splitsDiffer code n table (rare.getD i 0)) rare.length)
    (lower : Below (reaches n table (toValue code n table hints)) (2 ^ table.length)) :
    Solves (octal code) (fun _ => True) G := by
  have ⟨ok, later, pos, le, long⟩ := fits
  refine solves ok (repeats.mono later) pos long fun x low => ?_
  rw [Nat.sub_add_cancel le] at low
  refine ⟨fun ⟨left, step, same⟩ => ?_, fun v less => toValue_sound h low (h.reaches lower low less)⟩
  simp only [takingsDiffer, Bool.and_eq_true, List.all_eq_true, bne_iff_ne] at takings
  match left, step with
  | _, .none mem => exact takings.1 x mem ((h.term low).trans same.symm)
  | _, .one k mem ⟨pos, eq⟩ => exact h.avoids (takings.2 k mem) pos (eq ▸ low) (eq ▸ same.symm)
  | [a, b], .two k mem ⟨ha, hb, eq⟩ =>
    rw [value_cons, value_one] at same
    exact no_split h sparse small large mem ha hb (eq ▸ low) (eq ▸ same.symm)

end Octal
