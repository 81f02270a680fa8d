import Places

/-! ### Automata as tables

Such an automaton reads the numbers `v 0`, …, `v (n - 1)` together, a column of digits at each step. Tables
are packed in numbers, and loops are written with recursors, since that is what the kernel is quick at. -/

noncomputable section
namespace Automata

def allBelow (n : Nat) (test : Nat → Bool) : Bool :=
  Nat.rec true (fun k rest => Bool.rec false rest (test k)) n

theorem allBelow_iff {n test} : allBelow n test ↔ ∀ k < n, test k := by
  induction n with
  | zero => exact ⟨nofun, fun _ => rfl⟩
  | succ n ih =>
    rw [Nat.forall_lt_succ_right, ← ih]
    show Bool.rec false (allBelow n test) (test n) = true ↔ _
    cases test n <;> simp

/-- `f n`, with `n` worked out first, so that the kernel knows a call that it has met before. -/
def strict (n : Nat) (f : Nat → Nat) : Nat := Nat.rec (f 0) (fun k _ => f k.succ) n

theorem strict_eq (n f) : strict n f = f n := by cases n <;> rfl

/-- Entry `i` of an array whose entries have `width` bits. -/
def entry (width array i : Nat) : Nat := (array.shiftRight (width.mul i)).mod (Nat.pow 2 width)

/-- The digits `d 0`, …, `d (n - 1)` as one number, of which `d 0` is the least significant. -/
def column (radix : Nat) : (n : Nat) → (d : Nat → Nat) → Nat :=
  Nat.rec (fun _ => 0) fun _ rest d => (d 0).add (radix.mul (rest fun i => d i.succ))

theorem column_succ (r n d) : column r (n + 1) d = d 0 + r * column r n fun i => d (i + 1) := rfl

theorem column_lt {r n d} (small : ∀ i, d i < r) : column r n d < r ^ n := by
  induction n generalizing d with
  | zero => exact Nat.one_pos
  | succ n ih =>
    have := Nat.mul_le_mul_left r (ih fun i => small (i + 1))
    have := small 0
    rw [column_succ, Nat.pow_succ']
    rw [Nat.mul_succ] at *
    omega

theorem column_digit {r n d i} (small : ∀ i, d i < r) (lt : i < n) : column r n d / r ^ i % r = d i := by
  induction i generalizing n d with
  | zero => cases n; contradiction; simp [column_succ, Nat.mod_eq_of_lt (small 0)]
  | succ i ih =>
    cases n; contradiction
    rw [column_succ, Nat.pow_succ', ← Nat.div_div_eq_div_mul,
      Nat.add_mul_div_left _ _ (Nat.zero_lt_of_lt (small 0)), Nat.div_eq_of_lt (small 0), Nat.zero_add]
    exact ih (fun i => small (i + 1)) (by omega)

structure Table where
  (width stride moves finals : Nat)

def Table.next (T : Table) (s c : Nat) : Nat := entry T.width (entry T.stride T.moves s) c

theorem Table.next_lt (T : Table) (s c) : T.next s c < 2 ^ T.width := Nat.mod_lt _ (Nat.two_pow_pos _)

variable (N : Numeration) (n : Nat)

/-- Each number has at most `L` digits. -/
def Fits (L : Nat) (v : Nat → Nat) : Prop := ∀ i, v i < N.place L

theorem fits_rest (L) (v : Nat → Nat) : Fits N L (v · % N.place L) := fun _ => Nat.mod_lt _ (N.place_pos L)

/-- Whether it accepts from the state `s`, when the numbers are written with `L` digits. -/
def Table.run (T : Table) : (L s : Nat) → (v : Nat → Nat) → Bool
  | 0, s, _ => T.finals.testBit s
  | L + 1, s, v => T.run L (T.next s (column N.radix n (v · / N.place L))) (v · % N.place L)

/-- The table accepts just the numbers for which `P` holds, after any number of leading zeros. -/
def Reads (T : Table) (P : (Nat → Nat) → Prop) : Prop := ∀ L v, Fits N L v → (T.run N n L 0 v ↔ P v)

/-- An automaton given by formulas, with what each state `m` means when `L` digits are left. -/
structure Machine where
  next : (m c : Nat) → Nat
  final : Nat → Bool
  means : (L m : Nat) → (Nat → Nat) → Prop
  valid : Nat → Bool := fun _ => true
  zero : ∀ m v, Fits N 0 v → (final m ↔ means 0 m v)
  succ : ∀ L m v, valid m → Fits N (L + 1) v →
    (means L (next m (column N.radix n (v · / N.place L))) (v · % N.place L) ↔ means (L + 1) m v)

/-- A hint: the states of a machine that are reached, in rising order, and a table's state for each. -/
structure Labels where
  (count width states labelWidth labels : Nat)

/-- A binary search, which need not be trusted. -/
def Labels.find (H : Labels) (m : Nat) : Nat :=
  Nat.rec (motive := fun _ => Nat → Nat) id (fun k rest low => strict (low.add (Nat.pow 2 k)) fun mid =>
    Bool.rec (rest low) (Bool.rec (rest low) (rest mid) ((entry H.width H.states mid).ble m))
      (mid.succ.ble H.count)) H.count.log2.succ 0

/-- One more than the label of `m`, or 0 if it has none. -/
def Labels.of (H : Labels) (m : Nat) : Nat := strict (H.find m) fun i =>
  bif i.succ.ble H.count && (entry H.width H.states i).beq m then (entry H.labelWidth H.labels i).succ else 0

variable {N n}

/-- Each labelled state of the machine behaves as its label does in the table. -/
def Machine.check (M : Machine N n) (start : Nat) (T : Table) (H : Labels) : Bool :=
  (strict start H.of).beq 1 && allBelow H.count fun i =>
    let m := entry H.width H.states i; let s := entry H.labelWidth H.labels i
    M.valid m && (M.final m == T.finals.testBit s &&
      allBelow (N.radix ^ n) fun c => (strict (M.next m c) H.of).beq (T.next s c).succ)

theorem Machine.run_iff (M : Machine N n) {start T H} (ok : M.check start T H) {L v} (fits : Fits N L v) :
    T.run N n L 0 v ↔ M.means L start v := by
  simp only [check, Bool.and_eq_true, allBelow_iff, strict_eq, Nat.beq_eq, beq_iff_eq] at ok
  have known {m s} (label : H.of m = s + 1) :
      M.valid m ∧ M.final m = T.finals.testBit s ∧ ∀ c < N.radix ^ n, H.of (M.next m c) = T.next s c + 1 := by
    simp only [Labels.of, strict_eq, Bool.cond_eq_ite, Bool.and_eq_true, Nat.beq_eq, Nat.ble_eq] at label
    split at label
    next found => exact found.2 ▸ Nat.succ.inj label ▸ ok.2 _ found.1
    next => contradiction
  suffices ∀ m s, H.of m = s + 1 → (T.run N n L s v ↔ M.means L m v) from this _ _ ok.1
  induction L generalizing v with
  | zero => exact fun m s label => by rw [← M.zero m v fits, (known label).2.1]; rfl
  | succ L ih =>
    intro m s label
    rw [← M.succ L m v (known label).1 fits]
    exact ih (fits_rest N L v) _ _ ((known label).2.2 _ (column_lt fun i => N.div_lt_radix (fits i)))

theorem Reads.congr {T P Q} (h : Reads N n T P) (same : ∀ v, P v ↔ Q v) : Reads N n T Q :=
  fun L v fits => (h L v fits).trans (same v)

theorem fits_list (xs : List Nat) : Fits N xs.sum (xs.getD · 0) := fun i => by
  refine Nat.lt_of_le_of_lt ?_ (N.lt_place _)
  induction xs generalizing i with
  | nil => exact Nat.le_refl 0
  | cons x xs ih =>
    cases i
    · exact Nat.le_add_right ..
    · exact Nat.le_trans (ih _) (Nat.le_add_left ..)

/-- The table with one state, which accepts. -/
def everything : Table := ⟨0, 0, 0, 1⟩

theorem reads_everything : Reads N n everything fun _ => True := fun L v _ => by
  suffices ∀ v, everything.run N n L 0 v from iff_true_intro (this v)
  clear ‹Fits ..›
  induction L with
  | zero => exact fun _ => rfl
  | succ L ih => exact fun v => by rw [Table.run, Nat.lt_one_iff.1 (everything.next_lt ..)]; exact ih _

/-- So a statement is proved by the table that reads it, if that is `everything`. -/
theorem Reads.always {P} (h : Reads N n everything P) (xs : List Nat) : P (xs.getD · 0) :=
  (h _ _ (fits_list xs)).1 ((reads_everything _ _ (fits_list xs)).2 trivial)

end Automata
end
