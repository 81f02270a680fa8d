/-! ### Sets of heaps as the bits of a number, on which the kernel works many at a time -/

namespace Bitsets
variable {a b n x : Nat} {test : Nat → Bool}

/-- The heaps below `n`. -/
def ones (n : Nat) : Nat := Nat.sub (Nat.shiftLeft 1 n) 1

theorem ones_bit : (ones n).testBit x = decide (x < n) := by
  rw [← Nat.testBit_two_pow_sub_one, ← Nat.one_shiftLeft]; rfl

/-- Whether the set `a` has all heaps below `n`. -/
def full (n a : Nat) : Bool := Nat.beq (Nat.land (ones n) a) (ones n)

theorem of_full (h : full n a) (low : x < n) : a.testBit x := by
  have : (ones n &&& a).testBit x = (ones n).testBit x := congrArg (·.testBit x) (Nat.eq_of_beq_eq_true h)
  rwa [Nat.testBit_and, ones_bit, decide_eq_true low] at this

/-- The heaps below `n` that `a` lacks. -/
def lacking (n a : Nat) : Nat := Nat.xor (ones n) a

theorem lacking_bit (low : x < n) : (lacking n a).testBit x = !a.testBit x :=
  (Nat.testBit_xor ..).trans (by rw [ones_bit, decide_eq_true low, Bool.true_xor])

def same (n a b : Nat) : Bool := full n (lacking n (a ^^^ b))

theorem of_same (h : same n a b) (low : x < n) : a.testBit x = b.testBit x := by
  simpa [lacking_bit low] using of_full h low

def union (list : List Nat) (set : Nat → Nat) : Nat := list.foldr (fun k rest => Nat.lor (set k) rest) 0

theorem union_bit {set} : ∀ {list}, (union list set).testBit x ↔ ∃ k ∈ list, (set k).testBit x
  | [] => by simp [union]
  | k :: list => by
    change (set k ||| union list set).testBit x ↔ _
    simp only [Nat.testBit_or, Bool.or_eq_true, union_bit (list := list), List.mem_cons, exists_eq_or_imp]

theorem shifted_bit {k} : (a <<< k).testBit x ↔ ∃ y, y + k = x ∧ a.testBit y := by
  rw [Nat.testBit_shiftLeft, Bool.and_eq_true, decide_eq_true_eq]
  exact ⟨fun ⟨le, bit⟩ => ⟨_, Nat.sub_add_cancel le, bit⟩,
    fun ⟨y, eq, bit⟩ => eq ▸ ⟨Nat.le_add_left .., by rwa [Nat.add_sub_cancel]⟩⟩

/-- The first `n` bits of `a`, and then those of `b`. -/
def join (n a b : Nat) : Nat := a &&& ones n ||| b <<< n

theorem join_bit : (join n a b).testBit x = if x < n then a.testBit x else b.testBit (x - n) := by
  by_cases low : x < n <;> simp [join, ones_bit, low, Nat.not_le.2, Nat.not_lt.1]

/-- The first `p` bits of `a`, in `2 ^ k` copies. -/
def copies (a p : Nat) : Nat → Nat
  | 0 => a
  | k + 1 => let half := copies a p k; join (p * 2 ^ k) half half

theorem copies_bit {p} : ∀ k {x}, x < p * 2 ^ k → (copies a p k).testBit x = a.testBit (x % p)
  | 0, x, low => by rw [Nat.mod_eq_of_lt (Nat.mul_one p ▸ low)]; rfl
  | k + 1, x, low => by
    rw [Nat.pow_succ, ← Nat.mul_assoc, Nat.mul_two] at low
    refine join_bit.trans ?_
    split
    · exact copies_bit k ‹_›
    · have le := Nat.not_lt.1 ‹_›
      rw [copies_bit k (Nat.sub_lt_left_of_lt_add le low), Nat.sub_mul_mod le]

/-- The bits of `a` to the end of a period, and then that period again, up to heap `n`. -/
def extend (q p n a : Nat) : Nat := join q a (copies (a >>> q) p ((n / p).log2 + 1))

theorem extend_bit {q p} (pos : 0 < p) (low : x < n) :
    (extend q p n a).testBit x = a.testBit (if x < q then x else q + (x - q) % p) := by
  rw [extend, join_bit, copies_bit, Nat.testBit_shiftRight, apply_ite a.testBit]
  exact Nat.lt_trans (Nat.sub_lt_of_lt low) (Nat.mul_comm .. ▸ (Nat.div_lt_iff_lt_mul pos).1 Nat.lt_log2_self)

/-- The test holds below `n`. A long range is tried in parts, since the kernel keeps all that it computes. -/
def Below (test : Nat → Bool) (n : Nat) : Prop := ∀ x < n, test x

theorem Below.zero : Below test 0 := nofun

theorem Below.more (h : Below test a) (b) (next : (List.range' a (b - a)).all test) :
    Below test b := fun x low =>
  (Nat.lt_or_ge x a).elim (h x) fun high => List.all_eq_true.1 next x (List.mem_range'_1.2
    ⟨high, Nat.lt_of_lt_of_le low (Nat.add_comm .. ▸ Nat.le_add_of_sub_le (Nat.le_refl _))⟩)

end Bitsets
