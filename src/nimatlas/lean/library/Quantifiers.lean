import Tables

/-! ### What tables can read is closed under the connectives and under "there is" (Büchi) -/

noncomputable section
namespace Automata
variable {N : Numeration} {n : Nat}

/-- The column of the tracks `σ`, out of the column `c` of all tracks. -/
def part (r : Nat) (σ : List Nat) (c : Nat) : Nat :=
  σ.rec 0 fun i _ rest => ((c.div (r.pow i)).mod r).add (r.mul rest)

theorem part_column {r d} {σ : List Nat} (small : ∀ i, d i < r) (inside : ∀ i ∈ σ, i < n) :
    part r σ (column r n d) = column r σ.length fun i => d (σ.getD i 0) := by
  induction σ with
  | nil => rfl
  | cons i σ ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 inside
    show column r n d / r ^ i % r + r * part r σ _ = _
    rw [column_digit small first, ih rest]; rfl

/-- Two tables side by side, each on some of the tracks. A state is a pair of theirs. -/
def product (op : Bool → Bool → Bool) (A B : Table) (σ τ : List Nat) : Machine N n where
  next m c := (A.next (m.mod (2 ^ A.width)) (part N.radix σ c)).add
    (Nat.mul (2 ^ A.width) (B.next (m.div (2 ^ A.width)) (part N.radix τ c)))
  final m := op (A.finals.testBit (m % 2 ^ A.width)) (B.finals.testBit (m / 2 ^ A.width))
  means L m v := op (A.run N σ.length L (m % 2 ^ A.width) fun i => v (σ.getD i 0))
    (B.run N τ.length L (m / 2 ^ A.width) fun i => v (τ.getD i 0))
  valid _ := (σ ++ τ).all (· < n)
  zero _ _ _ := Iff.rfl
  succ L m v valid fits := by
    simp only [List.all_eq_true, List.forall_mem_append, decide_eq_true_eq] at valid
    have small := fun i => N.div_lt_radix (fits i)
    rw [part_column small valid.1, part_column small valid.2, Nat.add_eq, Nat.mul_eq,
      Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt (A.next_lt ..),
      Nat.add_mul_div_left _ _ (Nat.two_pow_pos _), Nat.div_eq_of_lt (A.next_lt ..), Nat.zero_add]
    rfl

/-- The truth table `op` is that of the connective `join`. -/
structure Connective (op : Bool → Bool → Bool) (join : Prop → Prop → Prop) : Prop where
  same : ∀ a b, op a b ↔ join a b := by decide

theorem both : Connective and And := {}
theorem either : Connective or Or := {}
theorem implies : Connective (!· || ·) (· → ·) := {}
theorem same : Connective (· == ·) Iff := {}
theorem without : Connective (· && !·) (· ∧ ¬·) := {}

theorem Reads.join {op join A B C P Q} (truth : Connective op join) (σ τ : List Nat)
    (hA : Reads N σ.length A P) (hB : Reads N τ.length B Q) (H)
    (ok : (product (N := N) (n := n) op A B σ τ).check 0 C H) :
    Reads N n C fun v => join (P fun i => v (σ.getD i 0)) (Q fun i => v (τ.getD i 0)) := fun L v fits => by
  rw [Machine.run_iff _ ok fits]
  simp only [product, Nat.zero_mod, Nat.zero_div, truth.same, hA L _ fun _ => fits _, hB L _ fun _ => fits _]

theorem Reads.drop {T P} (h : Reads N n T fun v => True ∧ P v) : Reads N n T P :=
  h.congr fun _ => and_iff_right trivial

theorem branch {c a b : Prop} {_ : Decidable c} : c ∧ a ∨ ¬c ∧ b ↔ if c then a else b := by
  split <;> simp [*]

/-- The union of the sets `f i` for `i < n`. A set of numbers is the number with those bits. -/
def unionBelow (n : Nat) (f : Nat → Nat) : Nat := Nat.rec 0 (fun i rest => Nat.lor rest (f i)) n

theorem mem_unionBelow {n f j} : (unionBelow n f).testBit j ↔ ∃ i < n, (f i).testBit j := by
  induction n with
  | zero => exact ⟨fun h => absurd (Nat.zero_testBit j ▸ h :) nofun, nofun⟩
  | succ n ih => rw [Nat.exists_lt_succ_right, ← ih, ← Bool.or_eq_true, ← Nat.testBit_or]; rfl

/-- The union of the sets `f (low + i)` for `i` in `S`, which is halved `depth` times to skip its gaps. -/
def union (f : Nat → Nat) : (depth low S : Nat) → Nat :=
  Nat.rec (fun low S => unionBelow S fun i => Bool.rec 0 (strict (low.add i) f) (S.testBit i))
    fun k rest low S => Bool.rec ((strict (S.mod (Nat.pow 2 (Nat.pow 2 k))) (rest low)).lor
      (strict (S.shiftRight (Nat.pow 2 k)) (rest (low.add (Nat.pow 2 k))))) 0 (S.beq 0)

theorem mem_union {f depth low S j} :
    (union f depth low S).testBit j ↔ ∃ i, S.testBit i ∧ (f (low + i)).testBit j := by
  induction depth generalizing low S with
  | zero =>
    refine mem_unionBelow.trans (exists_congr fun i => ?_)
    cases mem : S.testBit i
    · simp
    · simp [strict_eq, Nat.lt_of_lt_of_le Nat.lt_two_pow_self (Nat.ge_two_pow_of_testBit mem)]
  | succ k ih =>
    cases S with
    | zero => show Nat.testBit 0 j ↔ _; simp
    | succ S =>
      show (strict ((S + 1) % 2 ^ 2 ^ k) (union f k low) |||
        strict ((S + 1) >>> 2 ^ k) (union f k (low + 2 ^ k))).testBit j ↔ _
      simp only [strict_eq, Nat.testBit_or, Bool.or_eq_true, ih, Nat.testBit_mod_two_pow,
        Nat.testBit_shiftRight, Bool.and_eq_true, decide_eq_true_eq, Nat.add_assoc]
      refine ⟨(·.elim (fun ⟨i, mem, h⟩ => ⟨i, mem.2, h⟩) fun ⟨_, h⟩ => ⟨_, h⟩), fun ⟨i, h⟩ => ?_⟩
      obtain lt | le := Nat.lt_or_ge i (2 ^ k)
      · exact .inl ⟨i, ⟨lt, h.1⟩, h.2⟩
      · exact .inr ⟨i - 2 ^ k, (Nat.add_sub_cancel' le).symm ▸ h⟩

/-- The numbers `v`, with `x` as a new track 0. -/
def push (x : Nat) (v : Nat → Nat) : Nat → Nat
  | 0 => x
  | i + 1 => v i

/-- A *guess* at track 0 has led to the state `i / 2`, and `i` is odd if its last digit was `p`.
This is the guess after `i`, if the column is `c` and the digit `d`. -/
def guess (N : Numeration) (A : Table) (i c d : Nat) : Nat :=
  (Nat.mul 2 (A.next (i.div 2) (d.add (N.radix.mul c)))).add (Bool.rec 0 1 (d.beq N.p))

theorem guess_eq (A i c d) : guess N A i c d = 2 * A.next (i / 2) (d + N.radix * c) + (d == N.p).toNat := by
  rw [show (d == N.p) = d.beq N.p by rw [Bool.eq_iff_iff]; simp]
  unfold guess; cases d.beq N.p <;> rfl

/-- For each column in turn, the set of the guesses after `i`. -/
def guesses (N : Numeration) (n : Nat) (A : Table) (i : Nat) : Nat :=
  unionBelow (N.radix ^ n) fun c => unionBelow (cond (i % 2 == 1) 1 N.radix) fun d =>
    Nat.pow 2 ((Nat.mul (2 * 2 ^ A.width) c).add (guess N A i c d))

theorem mem_guesses {A S c j} (lt : c < N.radix ^ n) :
    (entry (2 * 2 ^ A.width) (union (guesses N n A) (A.width + 1) 0 S) c).testBit j ↔
      ∃ i, S.testBit i ∧ ∃ d < cond (i % 2 == 1) 1 N.radix, guess N A i c d = j := by
  have small i c d : guess N A i c d < 2 * 2 ^ A.width := by
    have := A.next_lt (i / 2) (d + N.radix * c); have := Bool.toNat_le (d == N.p)
    rw [guess_eq]; omega
  show (_ >>> (_ * c) % 2 ^ _).testBit j ↔ _
  simp only [Nat.testBit_mod_two_pow, Nat.testBit_shiftRight, mem_union, guesses, mem_unionBelow,
    Nat.zero_add, Nat.pow_eq, Nat.add_eq, Nat.mul_eq, Nat.testBit_two_pow, Bool.and_eq_true,
    decide_eq_true_eq]
  refine ⟨fun ⟨less, i, mem, c', _, d, allowed, eq⟩ => ⟨i, mem, d, allowed, ?_⟩,
    fun ⟨i, mem, d, allowed, eq⟩ => ⟨eq ▸ small .., i, mem, c, lt, d, allowed, by rw [eq]⟩⟩
  have := congrArg (· / (2 * 2 ^ A.width)) eq
  simp only [Nat.mul_add_div (Nat.zero_lt_of_lt less), Nat.div_eq_of_lt less, Nat.div_eq_of_lt (small ..),
    Nat.add_zero] at this
  exact Nat.add_left_cancel (this ▸ eq)

/-- The subset construction: a state is a set of guesses. -/
def subsets (N : Numeration) (n : Nat) (A : Table) : Machine N n where
  next S c := entry (2 * 2 ^ A.width) (union (guesses N n A) (A.width + 1) 0 S) c
  final S := (union (fun i => A.finals >>> (i / 2)) (A.width + 1) 0 S).testBit 0
  means L S v := ∃ i, S.testBit i ∧ ∃ x < N.bound (i % 2 == 1) L, A.run N (n + 1) L (i / 2) (push x v)
  zero S v _ := mem_union.trans <| exists_congr fun i => and_congr_right' <| by
    rw [Nat.testBit_shiftRight, Nat.zero_add]
    exact ⟨fun h => ⟨0, by cases i % 2 == 1 <;> exact Nat.one_pos, h⟩, fun ⟨_, _, h⟩ => h⟩
  succ L S v _ fits := by
    have run i x : A.run N (n + 1) (L + 1) (i / 2) (push x v) = A.run N (n + 1) L
        (guess N A i (column N.radix n (v · / N.place L)) (x / N.place L) / 2)
        (push (x % N.place L) (v · % N.place L)) := by
      rw [guess_eq, Nat.mul_add_div Nat.two_pos, Nat.div_eq_of_lt (Bool.toNat_lt _), Table.run]
      exact congrArg _ (funext fun i => by cases i <;> rfl)
    have odd i c d : (guess N A i c d % 2 == 1) = (d == N.p) := by
      rw [guess_eq, Nat.mul_add_mod]; cases d == N.p <;> rfl
    simp only [mem_guesses (column_lt fun i => N.div_lt_radix (fits i)), run, N.lt_bound_succ]
    refine ⟨fun ⟨_, ⟨i, mem, d, allowed, eq⟩, x, lt, h⟩ => ⟨i, mem, x + N.place L * d, ?_⟩,
      fun ⟨i, mem, x, lt, h⟩ => ⟨_, ⟨i, mem, _, lt.1, rfl⟩, _, odd .. ▸ lt.2, h⟩⟩
    have less := Nat.lt_of_lt_of_le lt (N.bound_le ..)
    subst eq
    rw [Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt less, Nat.add_mul_div_left _ _ (N.place_pos L),
      Nat.div_eq_of_lt less, Nat.zero_add]
    exact ⟨⟨allowed, odd .. ▸ lt⟩, h⟩

theorem Fits.more {L v} (fits : Fits N L v) (k) : Fits N (L + k) v :=
  fun i => Nat.lt_of_lt_of_le (fits i) (N.place_le (Nat.le_add_right ..))

theorem Fits.zeros {L v} (fits : Fits N L v) :
    column N.radix n (v · / N.place L) = 0 ∧ (v · % N.place L) = v := by
  refine ⟨?_, funext fun i => Nat.mod_eq_of_lt (fits i)⟩
  simp only [Nat.div_eq_of_lt (fits _)]
  induction n with
  | zero => rfl
  | succ n ih => rw [column_succ, ih]; rfl

theorem Table.run_more {T : Table} (idle : T.next 0 0 = 0) {L v} (fits : Fits N L v) (k) :
    T.run N n (L + k) 0 v = T.run N n L 0 v := by
  induction k with
  | zero => rfl
  | succ k ih => rw [← Nat.add_assoc, run, (fits.more k).zeros.1, ((fits.more k).zeros (n := n)).2, idle, ih]

/-- The hidden number may be longer than the others, so the subsets start after `zeros` columns of zeros. -/
theorem Reads.exists {A C P} (hA : Reads N (n + 1) A P) (zeros : Nat) (H)
    (ok : C.next 0 0 == 0 &&
      (subsets N n A).check (zeros.repeat (strict · ((subsets N n A).next · 0)) 1) C H) :
    Reads N n C fun v => ∃ x, P (push x v) := by
  simp only [Bool.and_eq_true, beq_iff_eq, strict_eq] at ok
  have padded k : ∀ L v, Fits N L v → ((subsets N n A).means L (Nat.repeat ((subsets N n A).next · 0) k 1) v ↔
      ∃ x < N.place (L + k), P (push x v)) := by
    induction k with
    | zero =>
      intro L v fits
      simp only [subsets, Nat.repeat, Nat.testBit_one_eq_true_iff_self_eq_zero, exists_eq_left]
      exact exists_congr fun x => and_congr_right fun lt => hA L _ fun | 0 => lt | i + 1 => fits i
    | succ k ih =>
      intro L v fits
      rw [← Nat.add_assoc, Nat.add_right_comm, ← ih _ v (fits.more 1),
        ← (subsets N n A).succ L _ v rfl (fits.more 1), fits.zeros.1, (fits.zeros (n := n)).2]
      rfl
  have run {L v} (fits : Fits N L v) := (Machine.run_iff _ ok.2 fits).trans (padded zeros L v fits)
  refine fun L v fits => ⟨fun h => ((run fits).1 h).imp fun _ => And.right, fun ⟨x, h⟩ => ?_⟩
  rw [← C.run_more ok.1 fits x]
  exact (run (fits.more x)).2 ⟨x, Nat.lt_of_le_of_lt (by omega) (N.lt_place _), h⟩

end Automata
end
