import Packed

/-! ### Linear conditions on integers, decided with hints

A check has a list of facts, which are forms that are at least 0, and a number whose bits are its hints.
At each comparison they say whether to split in two, or else which sum of the facts settles it (Farkas). -/

namespace Regions

/-- An affine form in the coordinates of a point and the digits of a heap. In `fixed`, all digits are 0. -/
inductive Form
  | num (n : Nat) | var (k : Nat) | digit (k : Nat)
  | add (f g : Form) | sub (f g : Form) | times (n : Int) (f : Form) | fixed (f : Form)

def Form.value (point : List Int) (heap : Nat → Int) : Form → Int
  | num n => Int.ofNat n
  | var k => point.getD k 0
  | digit k => heap k
  | add f g => f.value point heap + g.value point heap
  | sub f g => f.value point heap - g.value point heap
  | times n f => n * f.value point heap
  | fixed f => f.value point fun _ => 0

/-- `whole c` is `c`, but may be settled without leaving its cases apart. `of` gives the heap other digits. -/
inductive Cond
  | true | le (f g : Form) | eq (f g : Form) | not (c : Cond) | and (c d : Cond) | or (c d : Cond)
  | ite (c d e : Cond) | whole (c : Cond) | of (digits : Nat → Form) (c : Cond)

def Cond.lt (f g : Form) : Cond := le (f.add (.num 1)) g

def Cond.holds (point : List Int) (heap : Nat → Int) : Cond → Prop
  | true => True
  | le f g => f.value point heap ≤ g.value point heap
  | eq f g => f.value point heap = g.value point heap
  | not c => ¬ c.holds point heap
  | and c d => c.holds point heap ∧ d.holds point heap
  | or c d => c.holds point heap ∨ d.holds point heap
  | ite c d e => c.holds point heap ∧ d.holds point heap ∨ ¬ c.holds point heap ∧ e.holds point heap
  | whole c => c.holds point heap
  | of digits c => c.holds point fun k => (digits k).value point heap

/-- The unknowns of a packed form: 1, four digits, and the point. -/
def unknowns (point : List Int) (heap : Nat → Int) : Nat → Int
  | 0 => 1
  | k + 5 => point.getD k 0
  | k + 1 => heap k

/-- Hints come in pieces of 2048 bits, since Lean is slow to read one long numeral. -/
def joined (pieces : List Nat) : Nat := pieces.foldr (fun piece rest => piece + rest <<< 2048) 0

def Check := List Nat → Nat → Bool

/-- The check passes, on true facts, only if `P`. -/
def Shows (point : List Int) (heap : Nat → Int) (check : Check) (P : Prop) : Prop :=
  ∀ facts hints, (∀ p ∈ facts, ∃ v, Packs (unknowns point heap) p v ∧ 0 ≤ v) → check facts hints = true → P

noncomputable section

def scaled (n : Int) (p : Nat) : Nat := n.rec (Nat.mul · p) fun n => Nat.mul n.succ (negated p)

def constant (n : Nat) : Nat := Nat.mul n (unknown 0)

def Form.pack (f : Form) : (Nat → Nat) → Nat :=
  f.rec (fun n _ => constant n) (fun k _ => bif Nat.ble k 26 then unknown (Nat.add k 5) else 0)
    (fun k digits => digits k) (fun _ _ p q digits => Nat.add (p digits) (q digits))
    (fun _ _ p q digits => Nat.add (p digits) (negated (q digits))) (fun n _ p digits => scaled n (p digits))
    fun _ p _ => p fun _ => 0

/-- The form that is at least 0 exactly where `p` is not. -/
def opposite (p : Nat) : Nat := negated (Nat.add p (unknown 0))

def after (k : Nat) (facts : List Nat) : List Nat :=
  k.rec facts fun _ rest => rest.rec [] fun _ more _ => more

/-- Each 20 bits give a multiplier and the place of a fact. -/
def sumOf (facts : List Nat) (terms : Nat) : Nat → Nat :=
  terms.rec (fun _ => 0) fun _ more hints => Nat.add (more (Nat.shiftRight hints 20)) <|
    Nat.mul (Nat.land hints 1023)
      ((after (Nat.land (Nat.shiftRight hints 10) 1023) facts).rec 0 fun p _ _ => p)

/-- A sum of the facts and of `p` is negative, and then the `next` check. -/
def excludes (p : Nat) (next : Check) : Check := fun facts hints =>
  let terms := Nat.land (Nat.shiftRight hints 10) 63
  (isNegative (Nat.add (Nat.mul (Nat.land hints 1023) p) (sumOf facts terms (Nat.shiftRight hints 16)))).and'
    (next facts (Nat.shiftRight hints (Nat.add 16 (Nat.mul 20 terms))))

def low (bits hints : Nat) : Nat := Nat.land hints (Nat.sub (Nat.shiftLeft 1 bits) 1)

def done : Check := fun _ _ => true
def fail : Check := fun _ _ => false

/-- The first 24 bits give the length of the first check's hints. -/
def both (one two : Check) : Check := fun facts hints =>
  (one facts (low (Nat.land hints 16777215) (Nat.shiftRight hints 24))).and'
    (two facts (Nat.shiftRight hints (Nat.add 24 (Nat.land hints 16777215))))

/-- The check that the next few `bits` pick. -/
def pick (bits : Nat) (check : Nat → Check) : Check := fun facts hints =>
  Nat.rec (check 0) (fun k _ => check k.succ) (low bits hints) facts (Nat.shiftRight hints bits)

def either (one two : Check) : Check := fun facts hints =>
  Bool.rec two one (Nat.beq (Nat.land hints 1) 0) facts (Nat.shiftRight hints 1)

def split (p : Nat) (yes no : Check) : Check :=
  both (fun facts => yes (p :: facts)) fun facts => no (opposite p :: facts)

/-- Splits on a form that the hints spell, a term at a time. -/
def branch (next : Check) (fuel : Nat) : Nat → Check :=
  fuel.rec (fun _ => fail) fun _ more p => either (split p next next) <| pick 5 fun k => pick 16 fun n =>
    more (Nat.add p (scaled (Int.subNatNat n 32768) (unknown (k % 32))))

/-- The facts have no integer solution. -/
def absurd (fuel : Nat) : Check := fuel.rec fail fun _ more => either (excludes 0 done) (branch more 33 0)

def sign (p : Nat) (yes no : Check) : Check :=
  either (excludes (opposite p) yes) <| either (excludes p no) <|
    split p (either yes (absurd 64)) (either no (absurd 64))

def Cond.run (c : Cond) : (Nat → Nat) → Check → Check → Check :=
  c.rec (fun _ yes _ => yes) (fun f g digits => sign (Nat.add (g.pack digits) (negated (f.pack digits))))
    (fun f g digits yes no => sign (Nat.add (g.pack digits) (negated (f.pack digits)))
      (sign (Nat.add (f.pack digits) (negated (g.pack digits))) yes no) no)
    (fun _ c digits yes no => c digits no yes) (fun _ _ c d digits yes no => c digits (d digits yes no) no)
    (fun _ _ c d digits yes no => c digits yes (d digits yes no))
    (fun _ _ _ c d e digits yes no => c digits (d digits yes no) (e digits yes no))
    (fun _ c digits yes no =>
      either (both (c digits done fail) yes) (either (both (c digits fail done) no) (c digits yes no)))
    fun number _ c digits => c fun k => (number k).pack digits

/-- Goes on with `yes` where the condition holds, and with `no` where it does not. -/
def Cond.test (c : Cond) : Check → Check → Check := c.run fun k => (Nat.ble k 3).rec 0 (unknown k.succ)

/-- Tries conditions, in the order that the hints give, until one holds. -/
def search (conditions : Nat → Cond) (found : Nat → Check) : Check :=
  Nat.rec fail (fun _ more => pick 15 fun k => (conditions k).test (found k) more) 10000

end

variable {point : List Int} {heap : Nat → Int} {P Q : Prop} {yes no : Check} {p : Nat} {v : Int}

theorem of_and {a b : Bool} (h : a.and' b = true) : a = true ∧ b = true := by simpa using h

theorem Shows.imp (h : Shows point heap yes P) (f : P → Q) : Shows point heap yes Q :=
  fun facts hints true passes => f (h facts hints true passes)

theorem shows_done (h : P) : Shows point heap yes P := fun _ _ _ _ => h

theorem shows_fail : Shows point heap fail P := fun _ _ _ passes => Bool.noConfusion passes

theorem shows_both (one : Shows point heap yes Q) (two : Q → Shows point heap no P) :
    Shows point heap (both yes no) P := fun facts _ true passes =>
  have ⟨a, b⟩ := of_and passes
  two (one facts _ true a) facts _ true b

theorem shows_pick {bits check} (each : ∀ k, Shows point heap (check k) P) :
    Shows point heap (pick bits check) P := fun facts hints => by
  unfold pick
  cases low bits hints <;> exact each _ facts _

theorem shows_either (one : Shows point heap yes P) (two : Shows point heap no P) :
    Shows point heap (either yes no) P := fun facts hints => by
  unfold either
  cases Nat.beq _ 0
  · exact two facts _
  · exact one facts _

theorem Packs.scaled {x} (h : Packs x p v) : ∀ n, Packs x (scaled n p) (n * v)
  | .ofNat n => h.times n
  | .negSucc n => Int.neg_mul_comm (n + 1 : Nat) v ▸ h.neg.times (n + 1)

theorem packs_constant (n : Nat) : Packs (unknowns point heap) (constant n) n := by
  have := (packs_unknown (x := unknowns point heap) (k := 0) (by decide)).times n
  rwa [show unknowns point heap 0 = 1 from rfl, Int.mul_one] at this

theorem Packs.opposite (h : Packs (unknowns point heap) p v) :
    Packs (unknowns point heap) (opposite p) (-(v + 1)) := (h.add (packs_unknown (k := 0) (by decide))).neg

theorem shows_excludes (h : Packs (unknowns point heap) p v) (next : v < 0 → Shows point heap yes P) :
    Shows point heap (excludes p yes) P := fun facts hints true passes => by
  have later (k) : ∀ p ∈ after k facts, p ∈ facts := by
    induction k with
    | zero => exact fun _ => id
    | succ k ih =>
      rw [show after (k + 1) facts = (after k facts).rec [] fun _ more _ => more from rfl]
      revert ih
      cases after k facts
      · exact id
      · exact fun ih p mem => ih p (.tail _ mem)
  have sum (terms) : ∀ hints, ∃ v, Packs (unknowns point heap) (sumOf facts terms hints) v ∧ 0 ≤ v := by
    induction terms with
    | zero => exact fun _ => ⟨0, packs_zero, Int.le_refl 0⟩
    | succ _ ih =>
      have first : ∀ l : List Nat, (∀ p ∈ l, p ∈ facts) →
          ∃ v, Packs (unknowns point heap) (l.rec 0 fun p _ _ => p) v ∧ 0 ≤ v
        | [], _ => ⟨0, packs_zero, Int.le_refl 0⟩
        | p :: _, all => true p (all p (.head _))
      intro hints
      have ⟨_, a, ha⟩ := ih (Nat.shiftRight hints 20)
      have ⟨_, b, hb⟩ := first _ (later (Nat.land (Nat.shiftRight hints 10) 1023))
      exact ⟨_, a.add (b.times _), Int.add_nonneg ha (Int.mul_nonneg (Int.natCast_nonneg _) hb)⟩
  have ⟨a, b⟩ := of_and passes
  have ⟨_, packs, pos⟩ := sum (Nat.land (Nat.shiftRight hints 10) 63) (Nat.shiftRight hints 16)
  refine next (Int.not_le.1 fun le => Int.not_le.2 (((h.times _).add packs).negative rfl a) ?_) facts _ true b
  exact Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg _) le) pos

theorem shows_split (h : Packs (unknowns point heap) p v) (one : 0 ≤ v → Shows point heap yes P)
    (two : v < 0 → Shows point heap no P) : Shows point heap (split p yes no) P := fun facts _ true passes =>
  have ⟨a, b⟩ := of_and passes
  (Int.lt_or_le v 0).elim
    (fun lt => two lt (_ :: facts) _ (List.forall_mem_cons.2 ⟨⟨_, h.opposite, by omega⟩, true⟩) b)
    fun le => one le (_ :: facts) _ (List.forall_mem_cons.2 ⟨⟨_, h, le⟩, true⟩) a

theorem shows_absurd (fuel) : Shows point heap (absurd fuel) P := by
  induction fuel with
  | zero => exact shows_fail
  | succ fuel ih =>
    have branches (terms) : ∀ {p v}, Packs (unknowns point heap) p v →
        Shows point heap (branch (absurd fuel) terms p) P := by
      induction terms with
      | zero => exact fun _ => shows_fail
      | succ _ more =>
        exact fun h => shows_either (shows_split h (fun _ => ih) fun _ => ih) <| shows_pick fun k =>
          shows_pick fun _ => more (h.add ((packs_unknown (Nat.mod_lt k (by decide))).scaled _))
    exact shows_either (shows_excludes packs_zero fun h => (Int.lt_irrefl 0 h).elim) (branches 33 packs_zero)

theorem shows_sign {q w} (f : Packs (unknowns point heap) p v) (g : Packs (unknowns point heap) q w)
    (one : v ≤ w → Shows point heap yes P) (two : ¬ v ≤ w → Shows point heap no P) :
    Shows point heap (sign (Nat.add q (negated p)) yes no) P :=
  have h := g.add f.neg
  have one (_ : 0 ≤ w + -v) := one (by omega)
  have two (_ : w + -v < 0) := two (by omega)
  shows_either (shows_excludes h.opposite fun _ => one (by omega)) <| shows_either (shows_excludes h two) <|
    shows_split h (fun le => shows_either (one le) (shows_absurd 64))
      fun lt => shows_either (two lt) (shows_absurd 64)

theorem Form.packs (few : point.length ≤ 27) (f : Form) : ∀ {digits values},
    (∀ k, Packs (unknowns point heap) (digits k) (values k)) →
    Packs (unknowns point heap) (f.pack digits) (f.value point values) := by
  induction f with intro digits values each
  | num n => exact packs_constant n
  | var k =>
    show Packs _ (bif Nat.ble k 26 then _ else 0) (point.getD k 0)
    cases h : Nat.ble k 26
    · have := Nat.lt_of_not_le (Nat.not_le_of_not_ble_eq_true (ne_true_of_eq_false h))
      rw [List.getD, List.getElem?_eq_none (Nat.le_trans few this)]
      exact packs_zero
    · rw [cond_true]
      exact packs_unknown (k := Nat.add k 5)
        (Nat.add_lt_add_right (Nat.lt_succ_of_le (Nat.le_of_ble_eq_true h)) 5)
  | digit k => exact each k
  | add _ _ f g => exact (f each).add (g each)
  | sub _ _ f g => exact (f each).add (g each).neg
  | times n _ f => exact (f each).scaled n
  | fixed _ f => exact f fun _ => packs_zero

theorem Cond.shows_run (few : point.length ≤ 27) (c : Cond) : ∀ {digits values yes no P},
    (∀ k, Packs (unknowns point heap) (digits k) (values k)) →
    (c.holds point values → Shows point heap yes P) → (¬ c.holds point values → Shows point heap no P) →
    Shows point heap (c.run digits yes no) P := by
  induction c with intro digits values yes no P each one two
  | true => exact one trivial
  | le f g => exact shows_sign (f.packs few each) (g.packs few each) one two
  | eq f g =>
    exact shows_sign (f.packs few each) (g.packs few each) (fun le => shows_sign (g.packs few each)
      (f.packs few each) (one ∘ Int.le_antisymm le) (two ∘ mt (Int.le_of_eq ·.symm))) (two ∘ mt Int.le_of_eq)
  | not _ c => exact c each (two ∘ not_not_intro) one
  | and _ _ c d => exact c each (fun h => d each (one ⟨h, ·⟩) (two ∘ mt (·.2))) (two ∘ mt (·.1))
  | or _ _ c d => exact c each (one ∘ .inl) fun h => d each (one ∘ .inr) fun g => two (·.elim h g)
  | ite _ _ _ c d e =>
    exact c each (fun h => d each (fun g => one (.inl ⟨h, g⟩)) fun g => two (·.elim (g ·.2) (·.1 h)))
      fun h => e each (fun g => one (.inr ⟨h, g⟩)) fun g => two (·.elim (h ·.1) (g ·.2))
  | whole _ c =>
    exact shows_either (shows_both (c each shows_done fun _ => shows_fail) one)
      (shows_either (shows_both (c each (fun _ => shows_fail) shows_done) two) (c each one two))
  | of number _ c => exact c (fun k => (number k).packs few each) one two

/-- There is room for the point and the heap among the unknowns. -/
def Fits (point : List Int) (heap : Nat → Int) : Prop := point.length ≤ 27 ∧ ∀ k, heap (k + 4) = 0

theorem Cond.shows (fits : Fits point heap) (c : Cond) (one : c.holds point heap → Shows point heap yes P)
    (two : ¬ c.holds point heap → Shows point heap no P) : Shows point heap (c.test yes no) P :=
  (c.shows_run fits.1 · one two) fun
    | 0 => packs_unknown (k := 1) (by decide)
    | 1 => packs_unknown (k := 2) (by decide)
    | 2 => packs_unknown (k := 3) (by decide)
    | 3 => packs_unknown (k := 4) (by decide)
    | k + 4 => fits.2 k ▸ packs_zero

theorem shows_search (fits : Fits point heap) {conditions found}
    (each : ∀ k, (conditions k).holds point heap → Shows point heap (found k) P) :
    Shows point heap (search conditions found) P := by
  unfold search
  generalize 10000 = fuel
  induction fuel with
  | zero => exact shows_fail
  | succ _ ih => exact shows_pick fun k => Cond.shows fits _ (each k) fun _ => ih

abbrev Cond.at (c : Cond) (point : List Int) : Prop := c.holds point fun _ => 0

theorem implies (c d : Cond) (hints : Nat) (passes : c.test (d.test done fail) done [] hints = true)
    (point : List Int) (few : point.length ≤ 27) (h : c.at point) : d.at point :=
  have fits : Fits point fun _ => 0 := ⟨few, fun _ => rfl⟩
  c.shows fits (fun _ => d.shows fits shows_done fun _ => shows_fail)
    (fun no => (no h).elim) [] _ nofun passes

end Regions
