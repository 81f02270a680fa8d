import LongTable
import Bitsets
import Cycles

/-! ### Questions about a packed table of nim-values, answered for all heaps at once -/

namespace Bitsets
variable {table : List Nat} {G : Nat → Nat} {n x v : Nat}

/-- The table has the first `n` terms of `G`. -/
def Tabled (table : List Nat) (G : Nat → Nat) (n : Nat) : Prop := ∀ x < n, packed table x = G x

theorem Tabled.first {q p d} : Tabled table (repeating (packed table) q p d) (q + p) := fun _ => Cycles.early

theorem Tabled.extend {q p} (h : Tabled table G (q + p)) (repeats : Periodic G q p) (n) :
    Tabled (table.map (extend q p n)) G n := fun x low => by
  have : packed (table.map (Bitsets.extend q p n)) x =
      packed table (if x < q then x else q + (x - q) % p) := by
    clear h
    induction table with
    | nil => rfl
    | cons _ _ ih => rw [List.map_cons, packed, packed, ih, extend_bit repeats.1 low]
  rw [this]
  split
  · exact h x (Nat.lt_add_right _ ‹_›)
  · rw [repeats.reduce (Nat.not_lt.1 ‹_›), h _ (Nat.add_lt_add_left (Nat.mod_lt _ repeats.1) q)]

/-- `packed`, as the kernel is quickest on it: with a recursor and the plain operations of `Nat`. -/
noncomputable def term (table : List Nat) (x : Nat) : Nat :=
  table.rec 0 fun plane _ rest => Nat.add (Nat.mod (Nat.shiftRight plane x) 2) (Nat.mul 2 rest)

theorem term_eq : ∀ table, term table x = packed table x
  | [] => rfl
  | plane :: planes => by rw [packed, ← term_eq planes, Nat.toNat_testBit, ← Nat.shiftRight_eq_div_pow]; rfl

theorem Tabled.term (h : Tabled table G n) (low : x < n) : term table x = G x := (term_eq _).trans (h x low)

theorem Tabled.of_below (h : Below (fun x => Bitsets.term table x == G x) n) : Tabled table G n :=
  fun x low => (term_eq _).symm.trans (eq_of_beq (h x low))

theorem packed_lt : ∀ table, packed table x < 2 ^ table.length
  | [] => Nat.one_pos
  | plane :: planes => by
    have := packed_lt planes
    have := Bool.toNat_le (plane.testBit x)
    simp only [packed, List.length_cons, Nat.pow_succ]
    omega

theorem packed_halves (plane) :
    packed (plane :: table) x / 2 = packed table x ∧
    packed (plane :: table) x % 2 = (plane.testBit x).toNat := by
  have := Bool.toNat_le (plane.testBit x)
  simp only [packed]
  omega

theorem packed_last (plane) : (packed (plane :: table) x).testBit 0 = plane.testBit x := by
  rw [Nat.testBit_zero, (packed_halves _).2]
  cases plane.testBit x <;> rfl

/-- The heaps at which this plane differs from the last bit of `v`. -/
def flip (n plane v : Nat) : Nat := cond (Nat.beq (Nat.mod v 2) 0) plane (lacking n plane)

theorem flip_bit {plane} (low : x < n) : (flip n plane v).testBit x = (plane.testBit x ^^ v.testBit 0) := by
  change (cond (Nat.beq (v % 2) 0) plane (lacking n plane)).testBit x = _
  obtain h | h := Nat.mod_two_eq_zero_or_one v <;> rw [Nat.testBit_zero, h]
  · exact (Bool.xor_false _).symm
  · exact (lacking_bit low).trans (Bool.xor_true _).symm

/-- The heaps at which the `moved` planes do not spell the table's term, nim-added to `v`. -/
noncomputable def unlike (n : Nat) (moved : Nat → Nat) (table : List Nat) : Nat → Nat :=
  table.rec (fun v => cond (Nat.beq v 0) 0 (ones n))
    fun plane _ rest v => Nat.lor (Nat.xor (moved plane) (flip n plane v)) (rest (Nat.div v 2))

theorem unlike_bit {moved} (low : x < n) :
    (unlike n moved table v).testBit x = false ↔ packed (table.map moved) x = packed table x ^^^ v := by
  induction table generalizing v with
  | nil => cases v <;> simp [unlike, packed, ones_bit, low, Nat.beq]
  | cons plane planes ih =>
    have halves {a b : Nat} : a = b ↔ a.testBit 0 = b.testBit 0 ∧ a / 2 = b / 2 := by
      simp only [Nat.testBit_zero, decide_eq_decide]
      omega
    change ((moved plane ^^^ flip n plane v) ||| unlike n moved planes (v / 2)).testBit x = false ↔ _
    rw [Nat.testBit_or, Bool.or_eq_false_iff, ih, Nat.testBit_xor, flip_bit low, List.map_cons,
      halves (a := packed (_ :: _) x), Nat.testBit_xor, packed_last, packed_last, Nat.xor_div_two,
      (packed_halves _).1, (packed_halves _).1, bne_eq_false_iff_eq]

/-- The heaps of value `v`. -/
noncomputable def level (n : Nat) (table : List Nat) (v : Nat) : Nat :=
  lacking n (unlike n (fun _ => 0) table v)

theorem Tabled.level (h : Tabled table G n) (low : x < n) : (level n table v).testBit x ↔ G x = v := by
  have zero (table : List Nat) : packed (table.map fun _ => 0) x = 0 := by
    induction table with
    | nil => rfl
    | cons _ _ ih => rw [List.map_cons, packed, ih, Nat.zero_testBit]; rfl
  rw [Bitsets.level, lacking_bit low, Bool.not_eq_true', unlike_bit low, zero, h x low]
  exact ⟨fun eq => by rw [← Nat.xor_zero (G x), eq, ← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor],
    fun eq => by rw [eq, Nat.xor_self]⟩

/-- No heap `z` from `first` on has `G (z + k) = G z ^^^ v`, as far as the table goes. -/
noncomputable def avoids (n : Nat) (table : List Nat) (first k v : Nat) : Bool :=
  full (Nat.sub n k) (Nat.lor (ones first) (unlike n (Nat.shiftRight · k) table v))

theorem Tabled.avoids (h : Tabled table G n) {first k z} (check : avoids n table first k v) (high : first ≤ z)
    (low : z + k < n) : G (z + k) ≠ G z ^^^ v := fun eq => by
  have moved (table : List Nat) : packed (table.map (Nat.shiftRight · k)) z = packed table (z + k) := by
    induction table with
    | nil => rfl
    | cons plane _ ih => rw [List.map_cons, packed, packed, ih, Nat.add_comm z, ← Nat.testBit_shiftRight]; rfl
  have inside := Nat.lt_of_add_right_lt low
  have bit : (ones first ||| _).testBit z := of_full check (Nat.lt_sub_of_add_lt low)
  rw [Nat.testBit_or, (unlike_bit inside).2 (by rw [moved, h _ low, h _ inside, eq]), ones_bit,
    decide_eq_false (Nat.not_lt.2 high)] at bit
  contradiction

/-- The heaps of a value above `v`, and those of the value `v` that are in `ties`. -/
def above : List Nat → Nat → Nat → Nat
  | [], v, ties => if v = 0 then ties else 0
  | plane :: planes, v, ties => above planes (v / 2) (if v % 2 = 1 then plane &&& ties else plane ||| ties)

theorem above_bit : ∀ table {v ties},
    v < packed table x + (ties.testBit x).toNat → (above table v ties).testBit x
  | [], v, ties, h => by
    rw [packed, Nat.zero_add] at h
    rw [above, if_pos (Nat.lt_one_iff.1 (Nat.lt_of_lt_of_le h (Bool.toNat_le _)))]
    exact Decidable.byContradiction fun no => by rw [Bool.eq_false_iff.2 no] at h; contradiction
  | plane :: planes, v, ties, h => above_bit planes <| by
    have sum : ∀ a b : Bool,
        a.toNat + b.toNat ≤ 1 + (a && b).toNat ∧ a.toNat + b.toNat ≤ 2 * (a || b).toNat := by
      decide
    have := sum (plane.testBit x) (ties.testBit x)
    rw [packed] at h
    split <;> simp only [Nat.testBit_and, Nat.testBit_or] <;> omega

/-- Each heap of a value above `v` is among those `found` for `v`. -/
def reaches (n : Nat) (table : List Nat) (found : Nat → Nat) (v : Nat) : Bool :=
  full n (lacking n (above table v 0) ||| found v)

theorem Tabled.reaches (h : Tabled table G n) {found}
    (check : Below (reaches n table found) (2 ^ table.length))
    (low : x < n) (less : v < G x) : (found v).testBit x := by
  rw [← h x low] at less
  have bit := above_bit (ties := 0) table (Nat.lt_add_right _ less)
  simpa [lacking_bit low, bit] using of_full (check v (Nat.lt_trans less (packed_lt table))) low

end Bitsets
