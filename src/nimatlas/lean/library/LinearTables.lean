import Tables

/-! ### Linear relations can be read by tables -/

noncomputable section
namespace Automata
variable {N : Numeration} {n : Nat}

def dot : (weights : List Int) → (Nat → Nat) → Int
  | [], _ => 0
  | w :: ws, v => w * v 0 + dot ws fun i => v (i + 1)

/-- The size of the negative weights together. -/
def debt (ws : List Int) : Int := ws.foldr (fun w sum => max (-w) 0 + sum) 0

theorem dot_ge (ws) {v : Nat → Nat} {u : Nat} (small : ∀ i, v i < u) : -(debt ws * u) ≤ dot ws v := by
  induction ws generalizing v with
  | nil => simp [dot, debt]
  | cons w ws ih =>
    have := ih fun i => small (i + 1)
    have := Int.mul_le_mul (Int.le_max_left (-w) 0) (Int.ofNat_le.2 (Nat.le_of_lt (small 0)))
      (Int.natCast_nonneg _) (Int.le_max_right ..)
    rw [dot, show debt (w :: ws) = max (-w) 0 + debt ws from rfl, Int.add_mul]
    rw [Int.neg_mul] at this
    omega

theorem dot_neg (ws : List Int) (v) : dot (ws.map (-·)) v = -dot ws v := by
  induction ws generalizing v with
  | nil => rfl
  | cons w ws ih => rw [List.map, dot, dot, ih, Int.neg_mul, Int.neg_add]

/-- What the column `c` adds. -/
def gain (r : Nat) (ws : List Int) : (c : Nat) → Int :=
  ws.rec (fun _ => 0) fun w _ rest c => w * (c % r : Nat) + rest (c / r)

theorem dot_split (ws) {r u} {v : Nat → Nat} (small : ∀ i, v i / u < r) :
    dot ws v = gain r ws (column r ws.length (v · / u)) * u + dot ws (v · % u) := by
  induction ws generalizing v with
  | nil => simp [dot, gain]
  | cons w ws ih =>
    show _ = (w * (_ % r : Nat) + gain r ws (_ / r)) * u + _
    rw [List.length, column_succ, Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt (small 0),
      Nat.add_mul_div_left _ _ (Nat.zero_lt_of_lt (small 0)), Nat.div_eq_of_lt (small 0), Nat.zero_add,
      dot, dot, ih fun i => small (i + 1), Int.add_mul, Int.mul_assoc]
    have := congrArg (fun x : Nat => w * x) (Nat.div_add_mod' (v 0) u)
    simp only [Int.natCast_add, Int.natCast_mul, Int.mul_add] at this
    omega

/-- In the state `(x, y)`, the digits read so far add this to the form, if `L` digits are left. -/
def worth (N : Numeration) (x y : Int) (L : Nat) : Int := x * N.place L + y * N.before L

theorem worth_succ (x y L) : worth N x y (L + 1) = worth N (N.p * x + y) (N.q * x) L := by
  rw [worth, worth, N.place_succ, show N.before (L + 1) = N.place L from rfl]
  simp only [Int.natCast_add, Int.natCast_mul, Int.mul_add, Int.add_mul]
  ac_rfl

/-- Whatever digits follow, the form will be positive. -/
def settled (N : Numeration) (ws : List Int) (constant x y : Int) : Bool :=
  max 0 (-constant) < min (x - debt ws + y) (N.p * (x - debt ws) + y + N.q * (x - debt ws))

/-- The worth follows the recurrence of the places, so two large values keep it large. -/
theorem settled_pos {ws constant x y L v} (h : settled N ws constant x y) (fits : Fits N L v) :
    0 < worth N x y L + dot ws v + constant := by
  have large L : ∀ x y : Int, max 0 (-constant) < min (x + y) (N.p * x + y + N.q * x) →
      max 0 (-constant) < worth N x y L := by
    induction L with
    | zero => intro x y h; show _ < x * 1 + y * 1; omega
    | succ L ih =>
      refine fun x y h => worth_succ x y L ▸ ih _ _ ?_
      have ⟨first, second⟩ := Int.lt_min.1 h
      have more := @Int.mul_le_mul_of_nonneg_right 1 N.p (N.p * x + y + N.q * x)
        (Int.ofNat_le.2 N.sound.1) (by omega)
      have also := @Int.mul_nonneg N.q (x + y) (Int.natCast_nonneg _) (by omega)
      refine Int.lt_min.2 ⟨second, ?_⟩
      obtain q | q := Nat.le_one_iff_eq_zero_or_eq_one.1 N.sound.2.1 <;>
        simp only [q, Int.mul_add, Int.natCast_zero, Int.natCast_one, Int.zero_mul, Int.one_mul, Int.mul_zero]
          at more also second ⊢ <;> omega
  have := large L _ _ (of_decide_eq_true h)
  have := dot_ge ws fits
  simp only [worth, Int.sub_mul] at *
  omega

/-- A state holds `x` and `y` in 32 bits each, raised by 2 ^ 31. -/
def half (m : Nat) : Int := Int.subNatNat (m % 2 ^ 32) (2 ^ 31)

def advanced (N : Numeration) (m : Nat) (gain : Int) : Int × Int :=
  (N.p * half m + half (m / 2 ^ 32) + gain, N.q * half m)

/-- The machine for `dot ws v + constant ≥ 0`, or for `= 0` if it is `exact`. A settled state stays. -/
def linear (N : Numeration) (exact : Bool) (ws : List Int) (constant : Int) : Machine N ws.length :=
  let holds (z : Int) := 0 ≤ z ∧ (exact → z ≤ 0)
  let stays m := settled N ws constant (half m) (half (m / 2 ^ 32)) ||
    settled N (ws.map (-·)) (-constant) (-half m) (-half (m / 2 ^ 32))
  let next m c := ((advanced N m (gain N.radix ws c)).1 + 2 ^ 31).toNat +
    2 ^ 32 * ((advanced N m 0).2 + 2 ^ 31).toNat
  { next m c := bif stays m then m else next m c
    final m := holds (half m + half (m / 2 ^ 32) + constant)
    means L m v := holds (worth N (half m) (half (m / 2 ^ 32)) L + dot ws v + constant)
    valid m := stays m || allBelow (N.radix ^ ws.length) fun c =>
      (half (next m c), half (next m c / 2 ^ 32)) = advanced N m (gain N.radix ws c)
    zero m v fits := by
      have : dot ws v = 0 := by
        rw [show v = fun _ => 0 from funext fun i => Nat.lt_one_iff.1 (fits i)]
        clear stays next
        induction ws with
        | nil => rfl
        | cons w ws ih => rw [dot, ih]; exact (Int.add_zero _).trans (Int.mul_zero w)
      rw [this, decide_eq_true_eq]
      show _ ↔ holds (_ * 1 + _ * 1 + 0 + _)
      rw [Int.mul_one, Int.mul_one, Int.add_zero]
    succ L m v valid fits := by
      have small := fun i => N.div_lt_radix (fits i)
      cases stay : stays m
      · rw [stay, Bool.false_or, allBelow_iff] at valid
        have ⟨x, y⟩ := Prod.mk.inj (of_decide_eq_true (valid _ (column_lt small)))
        rw [cond, x, y, worth_succ, dot_split ws small, worth, worth, Int.add_mul]
        exact iff_of_eq (congrArg holds (by omega))
      · obtain sure | sure := Bool.or_eq_true_iff.1 stay <;>
          have now := settled_pos sure fits <;> have later := settled_pos sure (fits_rest N L v) <;>
          simp only [holds, cond, worth, dot_neg, Int.neg_mul] at now later ⊢ <;>
          exact and_congr (by omega) (imp_congr_right fun _ => by omega) }

theorem reads_linear (exact ws constant) {T} (H)
    (ok : (linear N exact ws constant).check (2 ^ 63 + 2 ^ 31) T H) :
    Reads N ws.length T fun v => bif exact then dot ws v + constant = 0 else 0 ≤ dot ws v + constant := by
  intro L v fits
  rw [Machine.run_iff _ ok fits]
  show 0 ≤ 0 * _ + 0 * _ + _ + _ ∧ (_ → 0 * _ + 0 * _ + _ + _ ≤ (0 : Int)) ↔ _
  cases exact <;> simp <;> omega

/-- The machine that rejects only a misspelled number, and so accepts all. State 1 follows a digit `p`. -/
def spelling (N : Numeration) : Machine N 1 where
  next m c := if m < 2 ∧ c < cond (m == 1) 1 N.radix then (c == N.p).toNat else 2
  final m := m < 2
  means L m v := m < 2 ∧ v 0 < N.bound (m == 1) L
  zero m v fits := by rw [decide_eq_true_eq]; exact iff_self_and.2 fun _ => by cases m == 1 <;> exact fits 0
  succ L m v _ _ := by
    rw [N.lt_bound_succ, ← and_assoc, show column N.radix 1 (v · / N.place L) = v 0 / N.place L from rfl]
    split
    next allowed => cases v 0 / N.place L == N.p <;> simp [allowed]
    next no => simp [no]

theorem reads_spelling {T} (H) (ok : (spelling N).check 0 T H) : Reads N 1 T fun _ => True :=
  fun _ _ fits => (Machine.run_iff _ ok fits).trans (iff_true_intro ⟨Nat.two_pos, fits 0⟩)

end Automata
end
