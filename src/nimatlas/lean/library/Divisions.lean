import Words

/-! ### A formula in the parameter and the heap, as a sweep

Past the preperiod, write a heap as `x + j` with `j = i * period`. A division by a divisor of the period
removes `j`, so that one sweep of one period decides all heaps. -/

namespace Words
set_option genInjectivity false
set_option genSizeOf false
variable {v : Point} {x : Int}

inductive Term
  | count (e : Count) | heap | neg (a : Term)
  | add (a b : Term) | sub (a b : Term) | mul (a b : Term) | div (a b : Term) | mod (a b : Term)

noncomputable def Term.eval (e : Term) (n x : Int) : Int :=
  e.rec (·.eval [n]) x (fun _ a => -a) (fun _ _ a b => a + b) (fun _ _ a b => a - b) (fun _ _ a b => a * b)
    (fun _ _ a b => a / b) fun _ _ a b => a % b

inductive Formula
  | yes | no | lt (a b : Term) | le (a b : Term) | eq (a b : Term)
  | not (a : Formula) | and (a b : Formula) | or (a b : Formula) | ite (c a b : Formula)

/-- The decision comes along, since an `if` mentions it. -/
noncomputable def Formula.meaning (e : Formula) (n x : Int) : (p : Prop) ×' Decidable p :=
  e.rec ⟨True, inferInstance⟩ ⟨False, inferInstance⟩ (fun a b => ⟨a.eval n x < b.eval n x, inferInstance⟩)
    (fun a b => ⟨a.eval n x ≤ b.eval n x, inferInstance⟩)
      (fun a b => ⟨a.eval n x = b.eval n x, inferInstance⟩)
    (fun _ a => ⟨¬ a.1, @instDecidableNot _ a.2⟩) (fun _ _ a b => ⟨a.1 ∧ b.1, @instDecidableAnd _ _ a.2 b.2⟩)
    (fun _ _ a b => ⟨a.1 ∨ b.1, @instDecidableOr _ _ a.2 b.2⟩)
    fun _ _ _ c a b => ⟨@_root_.ite _ c.1 c.2 a.1 b.1, @instDecidableIte _ _ _ c.2 a.2 b.2⟩

noncomputable def Formula.Holds (e : Formula) (n x : Int) : Prop := (e.meaning n x).1

/-- A term on one part of a sweep: `a * x + F`, or a wave. -/
inductive Value | line (a : Int) (F : Form) | wave (w : Wave Int)

noncomputable def Value.Is (v : Point) (x r : Int) (e : Value) : Prop :=
  e.rec (fun a F => a * x + F.value v = r) (Wave.Has v x (· = r))

noncomputable def isFixed (a : Int) (F : Form) : Bool := (a.beq' 0).and' (F.steady 0)

theorem isFixed_sound {a F} (h : isFixed a F = true) : a * x + F.value v = F.c := by
  rw [eq_of_beq' (both h).1, Int.zero_mul, Int.zero_add, Form.constant (both h).2]

noncomputable def Value.toWave (e : Value) : Sweep (Wave Int) :=
  e.rec (fun a F => pick (isFixed a F) (always F.c) fail) give

theorem Value.Is.toWave {r} : ∀ {e : Value}, e.Is v x r → Gives v x e.toWave (· = r)
  | .line .., h => .pick (fun fixed => .always ((isFixed_sound fixed).symm.trans h)) .fail
  | .wave _, h => .give h

/-- Two lines go to `lines`. Anything else is done place by place. -/
noncomputable def combine (op : Int → Int → Int) (lines : Int → Form → Int → Form → Sweep Value)
    (c d : Sweep Value) : Sweep Value := c.bind fun one => d.bind fun other =>
  let waves := (zip op one.toWave other.toWave).bind fun w => give (Value.wave w)
  one.rec (fun a F => other.rec (lines a F) fun _ => waves) fun _ => waves

theorem Yields.combine {op lines c d r s} (hc : Yields v x c (Value.Is v x r))
    (hd : Yields v x d (Value.Is v x s))
    (h : ∀ a F b G, Yields v x (lines a F b G) (Value.Is v x (op (a * x + F.value v) (b * x + G.value v)))) :
    Yields v x (combine op lines c d) (Value.Is v x (op r s)) := by
  refine hc.bind fun one first => hd.bind fun other second => ?_
  have waves : Yields v x ((Words.zip op one.toWave other.toWave).bind fun w => Words.give (Value.wave w))
      (Value.Is v x (op r s)) :=
    (first.toWave.zip second.toWave (T := (· = op r s)) fun _ _ a b => a ▸ b ▸ rfl).bind fun _ => (.give ·)
  match one, other with
  | .line a F, .line b G => exact (first : _ = r) ▸ (second : _ = s) ▸ h a F b G
  | .line .., .wave _ | .wave _, _ => exact waves

/-- `yes` where `a * x + F` is negative, and `no` elsewhere. -/
noncomputable def negative {α} (a : Int) (F : Form) (yes no : Sweep α) : Sweep α :=
  pick (a.beq' 1) (below ((Form.const 0).sub F) yes no) <|
    pick (a.beq' (-1)) (below (F.add (.const 1)) no yes) <|
    pick (a.beq' 0) (pick ((Form.const 0).le F) no (pick (F.le (.const (-1))) yes fail)) fail

theorem Yields.negative {α a F yes no} {R : α → Prop} (h : a * x + F.value v < 0 → Yields v x yes R)
    (h' : 0 ≤ a * x + F.value v → Yields v x no R) : Yields v x (negative a F yes no) R := by
  rw [← Int.not_le] at h
  have turn {P : Prop} (same : (0 ≤ a * x + F.value v) = P) : (¬ P → Yields v x yes R) ∧
    (P → Yields v x no R) :=
    same ▸ ⟨h, h'⟩
  refine .pick ?_ (.pick ?_ (.pick ?_ .fail)) <;> rw [Int.beq'_eq] <;> rintro rfl
  · have ⟨h, h'⟩ := turn (P := ((Form.const 0).sub F).value v ≤ x) (by
      rw [Form.value_sub, Form.value_const]; simp +arith only)
    exact .below (fun lt => h (Int.not_le.2 lt)) h'
  · have ⟨h, h'⟩ := turn (P := x ≤ F.value v)
      (by rw [Int.neg_one_mul, Int.add_comm, Int.add_neg_eq_sub, Int.sub_nonneg])
    refine .below ?_ ?_ <;> rw [Form.value_add, Form.value_const]
    · exact fun lt => h' (Int.le_of_lt_add_one lt)
    · exact fun le => h (Int.not_le.2 le)
  · have ⟨h, h'⟩ := turn (P := 0 ≤ F.value v) (by rw [Int.zero_mul, Int.zero_add])
    refine .pick (fun le => h' ?_) (.pick (fun le => h fun more => ?_) .fail) <;> have :=
      Form.le_sound le v <;>
      rw [Form.value_const] at this
    · exact this
    · exact absurd (Int.le_trans more this) (by decide)

/-- The parameter, and whole periods that are added to the heap: `skipped = count * period`. -/
structure Setting where
  (n skipped count period : Form)

def Setting.Fits (s : Setting) (v : Point) : Prop := s.skipped.value v = s.count.value v * s.period.value v

/-- The quotient and the remainder of `a * x + F` by `D`. The remainder is again `a * x` and a form. -/
noncomputable def Setting.divide (s : Setting) (a : Int) (F D : Form) : Sweep (Form × Form) :=
  let ratio (F : Form) := pick (D.t.beq' 0) (F.c.ediv D.c) (F.t.ediv D.t)
  let cycles := pick (s.period.same (D.times (ratio s.period))) F.j 0
  let rest := F.sub (s.skipped.times cycles)
  let found (Q R : Form) :=
    pick ((rest.sub R).same (pick (D.steady 0) (Q.times D.c) (D.times Q.c)) |>.and'
      ((D.steady 0).or' (Q.steady 0)))
      (give (Q.add (s.count.times (cycles * ratio s.period)), R)) fail
  let search (fuel : Nat) : Form → Form → Sweep (Form × Form) := fuel.rec (fun _ _ => fail) fun _ next Q R =>
    negative a (R.sub D) (negative a R fail (found Q R)) (next (Q.add (.const 1)) (R.sub D))
  fun p =>
    let least := (p.times a).add rest
    let Q : Form := pick (D.steady 0) ⟨least.c.ediv D.c, least.t.ediv D.c, least.i.ediv D.c, 0⟩
      (.const (min (least.c.ediv D.c) (ratio least)))
    search 256 Q (rest.sub (pick (D.steady 0) (Q.times D.c) (D.times Q.c))) p

theorem Setting.divide_sound {s : Setting} (fits : s.Fits v) (a F D) :
    Yields v x (s.divide a F D) fun (Q, R) =>
    (a * x + F.value v) / D.value v = Q.value v ∧ (a * x + F.value v) % D.value v = a * x + R.value v := by
  unfold divide
  extract_lets ratio cycles rest found search
  suffices ∀ fuel Q R, Yields v x (search fuel Q R) fun (Q, R) =>
    (a * x + F.value v) / D.value v = Q.value v ∧
    (a * x + F.value v) % D.value v = a * x + R.value v from fun p => this 256 _ _ p
  intro fuel
  induction fuel with
  | zero => exact fun _ _ => .fail
  | succ _ ih =>
    refine fun Q R => .negative (fun high => .negative (fun _ => .fail) fun low =>
      .pick (fun ok => .give ?_) .fail) fun _ => ih _ _
    have product : (pick (D.steady 0) (Q.times D.c) (D.times Q.c)).value v = D.value v * Q.value v :=
      pick_cases (P := (Form.value · v = _)) (fun h => by rw [Form.value_times, Form.constant h]) fun h => by
        rw [Form.value_times, Form.constant ((either (both ok).2).resolve_left (ne_true_of_eq_false h)),
          Int.mul_comm]
    have whole : cycles * s.skipped.value v = D.value v * (cycles * ratio s.period * s.count.value v) :=
      pick_cases (P := fun c => c * _ = _ * (c * _ * _)) (fun h => by
        rw [fits, Form.same_sound h, Form.value_times]; ac_rfl) fun _ => by simp
    have := (Form.same_sound (both ok).1 v).trans product
    simp only [rest, Form.value_sub, Form.value_times] at this high
    have less : a * x + R.value v < D.value v := Int.lt_of_sub_neg (Int.add_sub_assoc .. ▸ high)
    refine (Int.ediv_emod_unique (Int.lt_of_le_of_lt low less)).2 ⟨?_, low, less⟩
    rw [Form.value_add, Form.value_times, Int.mul_add, ← this, ← whole]; simp +arith only

/-- A remainder of `x` by a number is a wave, unless the game is a single one and the number is large. -/
noncomputable def Setting.remainder (s : Setting) (a : Int) (F D : Form) : Sweep Value :=
  let m := D.c.toNat
  let rest := F.sub (s.skipped.times (pick (s.period.multiple m) F.j 0))
  pick ((a.beq' 1).and' <| (D.same (.const m)).and' ((m.ble 16).or' (s.n.steady 0).not'))
    (give (.wave ((Wave.phase ((Form.const 0).sub rest) m).map Int.ofNat)))
    ((s.divide a F D).bind fun (_, R) => give (.line a R))

theorem Setting.remainder_sound {s : Setting} (fits : s.Fits v) (a F D) :
    Yields v x (s.remainder a F D) (Value.Is v x ((a * x + F.value v) % D.value v)) := by
  refine .pick (fun ok => .give fun p o steady dvd => (Wave.phase_has _ _ p o steady dvd).trans ?_)
    ((divide_sound fits a F D).bind fun _ h => .give h.2.symm)
  rw [eq_of_beq' (both ok).1, Form.same_sound (both (both ok).2).1]
  simp only [Form.value_sub, Form.value_const, Form.value_times]
  have ⟨k, hk⟩ : (D.c.toNat : Int) ∣ pick (s.period.multiple D.c.toNat) F.j 0 * s.skipped.value v :=
    pick_cases (P := fun c => _ ∣ c * _) (fun h => fits ▸ Int.dvd_mul_of_dvd_right
      (Int.dvd_mul_of_dvd_right (Form.multiple_sound h v))) fun _ => by simp
  rw [hk, ← Int.add_mul_emod_self_left _ _ k]
  exact congrArg (· % _) (by simp +arith only)

noncomputable def difference : Sweep Value → Sweep Value → Sweep Value :=
  combine Int.sub fun a F b G => give (.line (minus a b) (F.sub G))

theorem Yields.difference {c d r s} (hc : Yields v x c (Value.Is v x r))
    (hd : Yields v x d (Value.Is v x s)) :
    Yields v x (difference c d) (Value.Is v x (r - s)) :=
  hc.combine hd fun a F b G => .give (show minus a b * x + _ = _ - _ by
    rw [minus_eq, Form.value_sub, Int.sub_mul]; simp +arith only)

noncomputable def Term.sweep (e : Term) (s : Setting) : Sweep Value :=
  e.rec (fun e => give (.line 0 (e.form [s.n]))) (give (.line 1 s.skipped))
    (fun _ => difference (give (.line 0 (.const 0))))
    (fun _ _ => combine Int.add fun a F b G => give (.line (a.add b) (F.add G))) (fun _ _ => difference)
    (fun _ _ => combine Int.mul fun a F b G => pick (isFixed a F) (give (.line (F.c.mul b) (G.times F.c))) <|
      pick (isFixed b G) (give (.line (G.c.mul a) (F.times G.c))) fail)
    (fun _ _ => combine Int.ediv fun a F b D =>
      pick (b.beq' 0) ((s.divide a F D).bind fun (Q, _) => give (.line 0 Q)) fail)
    fun _ _ => combine Int.emod fun a F b D => pick (b.beq' 0) (s.remainder a F D) fail

theorem Term.sweep_sound {s : Setting} (fits : s.Fits v) (e : Term) :
    Yields v x (e.sweep s) (Value.Is v x (e.eval (s.n.value v) (x + s.skipped.value v))) := by
  have free (F : Form) : 0 * x + F.value v = F.value v := by rw [Int.zero_mul, Int.zero_add]
  have scaled (k a F) : k * a * x + (Form.times F k).value v = k * (a * x + F.value v) := by
    rw [Form.value_times, Int.mul_add, Int.mul_assoc]
  induction e with
  | count e => exact .give ((free _).trans (e.value_form _))
  | heap => exact .give (congrArg (· + _) (Int.one_mul x))
  | neg e a =>
    show Yields v x _ (Value.Is v x (-e.eval ..))
    exact Int.zero_sub _ ▸ .difference (.give ((free _).trans (Form.value_const 0))) a
  | add _ _ one other =>
    exact one.combine other fun a F b G => .give (show (a + b) * x + _ = _ + _ by
      simp +arith only [Form.value_add, Int.add_mul])
  | sub _ _ a b => exact a.difference b
  | mul _ _ one other =>
    refine one.combine other fun a F b G => .pick (fun h => .give ?_) (.pick (fun h => .give ?_) .fail)
    · rw [isFixed_sound h]; exact scaled ..
    · rw [isFixed_sound h]; exact (scaled ..).trans (Int.mul_comm ..)
  | div _ _ one other =>
    refine one.combine other fun a F b D => .pick (fun zero => ?_) .fail
    rw [eq_of_beq' zero, free]
    exact (s.divide_sound fits a F D).bind fun _ h => .give ((free _).trans h.1.symm)
  | mod _ _ one other =>
    refine one.combine other fun a F b D => .pick (fun zero => ?_) .fail
    rw [eq_of_beq' zero, free]
    exact s.remainder_sound fits a F D

noncomputable def Value.under (e : Value) (bound : Int) : Sweep (Wave Bool) :=
  e.rec (fun a F => negative a (F.sub (.const bound)) (always true) (always false))
    fun w => give (w.map fun r => (bound.ble' r).not')

theorem Value.Is.under {r} (bound) : ∀ {e : Value}, e.Is v x r →
    Gives v x (e.under bound) (· = true ↔ r < bound)
  | .line a F, (h : _ = r) => by
    refine .negative ?_ ?_ <;> rw [Form.value_sub, Form.value_const, ← Int.add_sub_assoc, h]
    · exact fun less => .always (iff_of_true rfl (Int.lt_of_sub_neg less))
    · exact fun more => .always (iff_of_false Bool.false_ne_true (Int.not_lt.2 (Int.sub_nonneg.1 more)))
  | .wave w, h => .give fun p o fits dvd => by
    show (bound.ble' (w.read p o)).not' = true ↔ _
    rw [h p o fits dvd, Bool.not'_eq_not, Bool.not_eq_true', Int.ble'_eq_false, Int.not_le]

noncomputable def Formula.sweep (e : Formula) (s : Setting) : Sweep (Wave Bool) :=
  let gap (a b : Term) := difference (a.sweep s) (b.sweep s)
  e.rec (always true) (always false) (fun a b => (gap a b).bind (·.under 0))
    (fun a b => (gap a b).bind (·.under 1))
    (fun a b => (gap a b).bind fun d => branch (d.under 0) (always false) (d.under 1))
    (fun _ a => branch a (always false) (always true)) (fun _ _ a b => branch a b (always false))
    (fun _ _ a b => branch a (always true) b) fun _ _ _ => branch

theorem Formula.sweep_sound {s : Setting} (fits : s.Fits v) (e : Formula) :
    Gives v x (e.sweep s) (· = true ↔ e.Holds (s.n.value v) (x + s.skipped.value v)) := by
  have gap (a b : Term) := (a.sweep_sound (x := x) fits).difference (b.sweep_sound fits)
  have lt (a b : Int) : a - b < 0 ↔ a < b := ⟨Int.lt_of_sub_neg, Int.sub_neg_of_lt⟩
  have le (a b : Int) : a - b < 1 ↔ a ≤ b :=
    (Int.lt_add_one_iff (b := 0)).trans ⟨Int.le_of_sub_nonpos, Int.sub_nonpos_of_le⟩
  have yes : Gives v x (always true) (· = true ↔ True) := .always (iff_true_intro rfl)
  have no : Gives v x (always false) (· = true ↔ False) := .always (iff_false_intro Bool.false_ne_true)
  have choose {c d e} {C D E T : Prop} (hc : Gives v x c (· = true ↔ C)) (hd : Gives v x d (· = true ↔ D))
      (he : Gives v x e (· = true ↔ E)) (one : C → (D ↔ T)) (other : ¬ C → (E ↔ T)) :
      Gives v x (branch c d e) (· = true ↔ T) :=
    hc.branch hd he (fun c _ h => h.trans (one (c.1 rfl))) fun c _ h =>
      h.trans (other (mt c.2 Bool.false_ne_true))
  induction e with
  | yes => exact yes
  | no => exact no
  | lt a b => exact (gap a b).bind fun _ h => (h.under 0).weaken fun _ h => h.trans (lt ..)
  | le a b => exact (gap a b).bind fun _ h => (h.under 1).weaken fun _ h => h.trans (le ..)
  | eq a b =>
    exact (gap a b).bind fun _ h => choose (T := _ = _) (h.under 0) no (h.under 1)
      (fun less => iff_of_false id (Int.ne_of_lt ((lt ..).1 less)))
      fun more => (le ..).trans ⟨(Int.le_antisymm · (Int.not_lt.1 (mt (lt ..).2 more))), Int.le_of_eq⟩
  | not _ a => exact choose a no yes (fun h => iff_of_false id (· h)) (iff_of_true trivial)
  | and _ _ a b => exact choose a b no (fun h => (and_iff_right h).symm) fun h => iff_of_false id (h ·.1)
  | or _ _ a b => exact choose a yes b (fun h => iff_of_true trivial (.inl h)) fun h => (or_iff_right h).symm
  | ite _ _ _ c a b =>
    exact choose c a b (fun h => .of_eq (@if_pos _ (_) h ..).symm) fun h => .of_eq (@if_neg _ (_) h ..).symm

end Words
