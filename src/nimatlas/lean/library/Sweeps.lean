import Cones

/-! ### Sweeping an interval whose ends are forms

A `Sweep` cuts the interval `p ≤ x < q` into parts, and has a result on each. That result is mostly a `Wave`,
which is periodic in `x`, so that one period decides a whole part. -/

namespace Words
set_option genInjectivity false
set_option genSizeOf false
variable {α β γ : Type} {v : Point} {x : Int}

def Sweep (α : Type) := Form → Form → (Form → Form → α → Bool) → Bool

/-- If the sweep succeeds, then its result on a part that holds `x` meets `R`. -/
def Yields (v : Point) (x : Int) (c : Sweep α) (R : α → Prop) : Prop :=
  ∀ p q k, c p q k = true → p.value v ≤ x → x < q.value v →
    ∃ p' q' a, k p' q' a = true ∧ p'.value v ≤ x ∧ x < q'.value v ∧ R a

noncomputable def give (a : α) : Sweep α := fun p q k => k p q a
noncomputable def fail : Sweep α := fun p q _ => q.le p
noncomputable def Sweep.bind (c : Sweep α) (d : α → Sweep β) : Sweep β :=
  fun p q k => c p q fun p q a => d a p q k

/-- `yes` where `x < b`, and `no` elsewhere. -/
noncomputable def below (b : Form) (yes no : Sweep α) : Sweep α := fun p q k =>
  (b.le p).rec ((q.le b).rec ((yes p b k).and' (no b q k)) (yes p q k)) (no p q k)

namespace Yields
variable {R S : α → Prop} {c yes no : Sweep α}

theorem give {a} (h : R a) : Yields v x (give a) R := fun p q _ ok low high => ⟨p, q, a, ok, low, high, h⟩

theorem fail : Yields v x fail R := fun _ _ _ ok low high =>
  absurd (Int.le_trans (Form.le_sound ok v) low) (Int.not_le.2 high)

theorem bind {d : α → Sweep β} {S} (h : Yields v x c R) (next : ∀ a, R a → Yields v x (d a) S) :
    Yields v x (c.bind d) S := fun p q k ok low high =>
  have ⟨p, q, a, ok, low, high, r⟩ := h p q _ ok low high
  next a r p q k ok low high

theorem mono (h : Yields v x c R) (weaker : ∀ a, R a → S a) : Yields v x c S :=
  h.bind fun a r => give (weaker a r)

theorem pick {b} (h : b = true → Yields v x yes R) (h' : Yields v x no R) : Yields v x (pick b yes no) R :=
  pick_cases (P := (Yields v x · R)) h fun _ => h'

theorem below {b} (h : x < b.value v → Yields v x yes R) (h' : b.value v ≤ x → Yields v x no R) :
    Yields v x (below b yes no) R := fun p q k ok low high => by
  revert ok
  refine pick_cases (P := (· = true → _)) (c := b.le p) (fun le ok => ?_) fun _ =>
    pick_cases (P := (· = true → _)) (c := q.le b) (fun le ok => ?_) fun _ ok => ?_
  · exact h' (Int.le_trans (Form.le_sound le v) low) p q k ok low high
  · exact h (Int.lt_of_lt_of_le high (Form.le_sound le v)) p q k ok low high
  · exact (Int.lt_or_le x (b.value v)).elim (fun lt => h lt p b k (both ok).1 low lt)
      fun le => h' le b q k (both ok).2 le high

end Yields

/-- `read p o` is the value at `x = p + o`, provided that `p` `fits`: its phase is the same at all points. -/
structure Wave (α : Type) where
  period : Nat
  fits : Form → Bool
  read : Form → Nat → α

def Wave.Has (v : Point) (x : Int) (R : α → Prop) (w : Wave α) : Prop :=
  ∀ p (o : Nat), w.fits p = true → (w.period : Int) ∣ x - p.value v - o → R (w.read p o)

abbrev Gives (v : Point) (x : Int) (c : Sweep (Wave α)) (R : α → Prop) := Yields v x c (Wave.Has v x R)

noncomputable def Wave.flat (a : α) : Wave α := ⟨1, fun _ => true, fun _ _ => a⟩
noncomputable def Wave.map (f : α → β) (w : Wave α) : Wave β :=
  w.rec fun period fits read => ⟨period, fits, fun p o => f (read p o)⟩

noncomputable def Wave.zip (f : α → β → γ) (u : Wave α) (w : Wave β) : Wave γ :=
  u.rec fun m fits read => w.rec fun n fits' read' =>
    ⟨(m.mul n).div (m.gcd n), fun p => (fits p).and' (fits' p), fun p o => f (read p o) (read' p o)⟩

noncomputable def always (a : α) : Sweep (Wave α) := give (.flat a)
noncomputable def zip (f : α → β → γ) (c : Sweep (Wave α)) (d : Sweep (Wave β)) : Sweep (Wave γ) :=
  fun p q k => c p q fun p q u => d p q fun p q w => k p q (u.zip f w)

/-- `yes` where `c` gives `true`, and `no` elsewhere. If `c` is constant on a part, only one is swept. -/
noncomputable def branch (c : Sweep (Wave Bool)) (yes no : Sweep (Wave α)) : Sweep (Wave α) := c.bind fun w =>
  pick ((w.period.beq 1).and' (w.fits (.const 0))) (pick (w.read (.const 0) 0) yes no)
    (zip (fun b (yes, no) => pick b yes no) (give w) (zip Prod.mk yes no))

section
variable {R : α → Prop} {S : β → Prop} {T : γ → Prop} {f : α → β → γ}

theorem Wave.Has.zip {u w} (hu : Has v x R u) (hw : Has v x S w) (h : ∀ a b, R a → S b → T (f a b)) :
    Has v x T (u.zip f w) := fun p o fits dvd =>
  h _ _ (hu p o (both fits).1 (Int.dvd_trans (Int.ofNat_dvd.2 (Nat.dvd_lcm_left ..)) dvd))
    (hw p o (both fits).2 (Int.dvd_trans (Int.ofNat_dvd.2 (Nat.dvd_lcm_right ..)) dvd))

theorem Yields.always {a} (h : R a) : Gives v x (always a) R := .give fun _ _ _ _ => h

theorem Yields.weaken {c} {R' : α → Prop} (hc : Gives v x c R) (h : ∀ a, R a → R' a) : Gives v x c R' :=
  hc.mono fun _ has p o fits dvd => h _ (has p o fits dvd)

theorem Yields.zip {c d} (hc : Gives v x c R) (hd : Gives v x d S) (h : ∀ a b, R a → S b → T (f a b)) :
    Gives v x (zip f c d) T :=
  hc.bind fun _ hu => hd.bind fun _ hw => .give (hu.zip hw h)

theorem Yields.branch {c yes no} {B : Bool → Prop} {Y N : α → Prop} (hc : Gives v x c B)
    (hy : Gives v x yes Y)
    (hn : Gives v x no N) (one : B true → ∀ a, Y a → R a) (other : B false → ∀ a, N a → R a) :
    Gives v x (branch c yes no) R := by
  refine hc.bind fun w has => .pick (fun flat => ?_) (.zip (S := fun (a, b) => Y a ∧ N b) (.give has)
    (hy.zip hn fun _ _ => And.intro) fun | true, _, b, h => one b _ h.1 | false, _, b, h => other b _ h.2)
  have b := has (.const 0) 0 (both flat).2 (Nat.eq_of_beq_eq_true (both flat).1 ▸ Int.one_dvd _)
  exact pick_cases (P := (Gives v x · R)) (fun eq => hy.weaken (one (eq ▸ b)))
    fun eq => hn.weaken (other (eq ▸ b))

end

/-- The sweep gives `true` all over the interval. A long part is read in rows of 64, to spare the stack. -/
noncomputable def Sweep.holds (c : Sweep (Wave Bool)) (p q : Form) : Bool := c p q fun p q w =>
  let width := (q.sub p).c.toNat
  let n := pick (((q.sub p).le (.const width)).and' (width.ble w.period)) width w.period
  (q.le p).or' <| (Nat.ble 1 w.period).and' <| (w.fits p).and' <|
    pick (n.ble 64) (allBelow n (w.read p)) <|
      allBelow (n / 64 + 1) fun a => allBelow (min 64 (n - 64 * a)) fun b => w.read p (Nat.add (64 * a) b)

theorem Yields.holds {c p q} {goal : Prop} (h : Gives v x c (· = true → goal)) (ok : c.holds p q = true)
    (low : p.value v ≤ x) (high : x < q.value v) : goal := by
  have ⟨p, q, w, ok, low, high, has⟩ := h p q _ ok low high
  have ⟨pos, ok⟩ := both ((either ok).resolve_left fun le =>
    Int.not_le.2 high (Int.le_trans (Form.le_sound le v) low))
  have ⟨fits, ok⟩ := both ok
  obtain ⟨d, hd⟩ := Int.eq_ofNat_of_zero_le (Int.sub_nonneg.2 low)
  refine has p (d % w.period) fits (hd ▸ Int.dvd_self_sub_emod) ?_
  have rows {n o} (less : o < n) :
      Words.pick (n.ble 64) (allBelow n (w.read p)) (allBelow (n / 64 + 1) fun a =>
      allBelow (min 64 (n - 64 * a)) fun b => w.read p (64 * a + b)) = true → w.read p o = true :=
    pick_cases (P := (· = true → _)) (fun _ ok => allBelow_sound ok o less) fun _ ok =>
      Nat.div_add_mod o 64 ▸ allBelow_sound
        (allBelow_sound ok (o / 64) (Nat.lt_succ_of_le (Nat.div_le_div_right (Nat.le_of_lt less)))) (o % 64)
        (Nat.lt_min.2 ⟨Nat.mod_lt _ (by decide), Nat.lt_sub_of_add_lt ((Nat.mod_add_div o 64).symm ▸ less)⟩)
  refine rows (pick_cases (P := (_ < ·)) (fun short => ?_) fun _ => ?_) ok
  · have := Form.le_sound (both short).1 v
    rw [Form.value_sub, Form.value_const] at this
    exact Nat.lt_of_le_of_lt (Nat.mod_le ..)
      (Int.ofNat_lt.1 (hd ▸ Int.lt_of_lt_of_le (Int.sub_lt_sub_right high _) this))
  · exact Nat.mod_lt _ (Nat.le_of_ble_eq_true pos)

/-- The remainder of `x - start` by `m`. -/
noncomputable def Wave.phase (start : Form) (m : Nat) : Wave Nat :=
  ⟨m, fun p => (Nat.ble 1 m).and' ((p.sub start).steady m),
    fun p o => Nat.mod (Nat.add ((p.sub start).c.emod m).toNat o) m⟩

theorem Wave.phase_has (start : Form) (m : Nat) :
    (phase start m).Has v x fun r : Nat => r = (x - start.value v) % m := fun p o fits dvd => by
  have ne := Int.natCast_ne_zero.2 (Nat.ne_of_gt (Nat.le_of_ble_eq_true (both fits).1))
  have := Int.dvd_add dvd (Form.steady_sound (both fits).2 v)
  show (((((p.sub start).c % m).toNat + o) % m : Nat) : Int) = _
  rw [Int.natCast_emod, Int.natCast_add, Int.toNat_of_nonneg (Int.emod_nonneg _ ne), Int.emod_add_emod]
  refine (Int.emod_eq_emod_iff_emod_sub_eq_zero.2 (Int.emod_eq_zero_of_dvd ?_)).symm
  rw [Form.value_sub] at this
  exact Int.dvd_trans this ⟨1, by simp +arith only⟩

/-- The letters of `u`, as the digits of one number. -/
noncomputable def pack (base : Nat) (u : List Nat) : Nat := u.rec 0 fun a _ rest => a.add (base.mul rest)

noncomputable def letter (u : List Nat) (k : Nat) : Nat :=
  let base := Nat.succ (u.rec 0 fun a _ rest => a.lor rest)
  ((pack base u).div (base.pow k)).mod base

theorem letter_eq (u : List Nat) (k : Nat) : letter u k = u.getD k 0 := by
  suffices ∀ b k, u.rec 0 (fun a _ rest => a ||| rest) < b → pack b u / b ^ k % b = u.getD k 0 from
    this _ k (Nat.lt_succ_self _)
  induction u with
  | nil => exact fun b k _ => (congrArg (· % b) (Nat.zero_div _)).trans (Nat.zero_mod b)
  | cons a u ih =>
    intro b k high
    have small : a < b := Nat.lt_of_le_of_lt Nat.left_le_or high
    show (a + b * pack b u) / b ^ k % b = _
    cases k with
    | zero => rw [Nat.pow_zero, Nat.div_one, Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt small]; rfl
    | succ k =>
      rw [Nat.pow_succ', ← Nat.div_div_eq_div_mul, Nat.add_mul_div_left _ _ (Nat.zero_lt_of_lt small),
        Nat.div_eq_of_lt small, Nat.zero_add]
      exact ih b k (Nat.lt_of_le_of_lt Nat.right_le_or high)

/-- The powers that end at some place, the last one first. Each has its word and its number of letters. -/
abbrev Past := List (List Nat × Form)

/-- The sequence `f` has this past before the place `here`. -/
noncomputable def Past.Before (f : Int → Nat) (v : Point) (past : Past) : Int → Prop :=
  past.rec (fun _ => True) fun (u, size) _ rest here => rest (here - size.value v) ∧
    ∀ k : Nat, k < size.value v → f (here - size.value v + k) = u.getD (k % u.length) 0

noncomputable def Past.map (σ : Form → Form) (past : Past) : Past :=
  past.rec [] fun power _ rest => (power.1, σ power.2) :: rest

theorem Past.Before.map {f σ v'} (same : ∀ F, (σ F).value v' = Form.value F v) {past : Past} :
    ∀ {here}, past.Before f v here → (past.map σ).Before f v' here := by
  induction past with
  | nil => exact id
  | cons power _ ih => exact fun h => ⟨same power.2 ▸ ih h.1, same power.2 ▸ h.2⟩

/-- The letter at `x`, if the past ends at `stop`. -/
noncomputable def Past.read (past : Past) (stop : Form) : Sweep (Wave Nat) :=
  below stop (past.rec (motive := fun _ => Form → _) (fun _ => fail) (fun power _ rest stop =>
    let start := stop.sub power.2
    below start (rest start) (give ((Wave.phase start power.1.length).map (letter power.1)))) stop) fail

theorem Past.Before.read {f here y} {past : Past} {stop : Form} (h : past.Before f v here)
    (place : here + x - stop.value v = y) : Gives v x (past.read stop) (· = f y) := by
  refine .below (fun high => ?_) fun _ => .fail
  induction past generalizing here stop with
  | nil => exact .fail
  | cons power _ ih =>
    refine .below (ih h.1 (by rw [Form.value_sub, ← place]; simp +arith only)) fun low =>
      .give fun p o fits dvd => ?_
    have phase := Wave.phase_has _ _ p o fits dvd
    obtain ⟨k, hk⟩ := Int.eq_ofNat_of_zero_le (Int.sub_nonneg.2 low)
    rw [hk] at phase
    rw [Form.value_sub] at hk
    rw [show y = here - power.2.value v + k by rw [← place, ← hk]; simp +arith only,
      h.2 k (by omega), ← letter_eq]
    exact congrArg (letter power.1) (Int.ofNat_inj.1 phase)

end Words
