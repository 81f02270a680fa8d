import Classes
import Divisions

/-! ### A formula for the P-positions, and the cases of a theorem -/

namespace Words
variable {v : Point} {x : Int}

/-- On `low ≤ x < high`, the formula holds just at the letters 0 of a past that ends at `high`. -/
noncomputable def Formula.agrees (e : Formula) (s : Setting) (past : Past) (low high : Form) (cones : Cones) :
    Bool :=
  cones.all fun σ => (zip (fun a b => a.beq 0 == b) ((past.map σ).read (σ high))
    (e.sweep ⟨σ s.n, σ s.skipped, σ s.count, σ s.period⟩)).holds (σ low) (σ high)

theorem Formula.agrees_sound {e : Formula} {s past low high cones f here y}
    (ok : e.agrees s past low high cones = true) (fits : s.Fits v) (before : past.Before f v here)
    (place : here + x - high.value v = y) (from_ : low.value v ≤ x) (to : x < high.value v) :
    f y = 0 ↔ e.Holds (s.n.value v) (x + s.skipped.value v) := by
  have ⟨σ, v', ok, same⟩ := Cones.all_sound _ ok v
  refine (((before.map same).read (y := y) (same _ ▸ place)).zip (e.sweep_sound ?_) ?_).holds ok
    (same _ ▸ from_) (same _ ▸ to)
  · simpa only [Setting.Fits, same] using fits
  · rintro _ _ rfl holds eq
    simp only [same] at holds
    rw [← holds, ← beq_iff_eq.1 eq, Nat.beq_eq]

/-- The word follows `lead + leadSlope * t` letters that are not 0. -/
noncomputable def Formula.check (e : Formula) (c : Class) (block : Block c.cycle) (lead leadSlope : Int)
    (early late : Cones) : Bool :=
  let n := Form.line c.first c.step
  let start := Form.line (lead + c.start.size.c) (leadSlope + c.start.size.t)
  let period := Form.line block.word.size.c block.word.size.t
  (c.start.isFlat.and' (c.start.size.same (.line c.start.size.c c.start.size.t))).and' <|
  (block.word.isFlat.and' (block.word.size.same period)).and' <| ((Form.const 1).le period).and' <|
  (e.agrees ⟨n, .const 0, .const 0, period⟩
    (c.start.after [.var .t] (negatives 1 (.line lead leadSlope))).past
    (.const 0) start early).and' <|
  e.agrees ⟨n, .var .j, .var .i, period⟩ (block.word.after [.var .t] anywhere).past start (start.add period)
    late

theorem Right.formula {moves cap t} {e : Formula} {c : Class} {block lead leadSlope early late}
    (h : Right moves cap c.start c.cycle t) (ok : e.check c block lead leadSlope early late = true)
      (x : Nat) :
    lead + leadSlope * t ≤ x ∧
      spelled (c.start.spell [t]) (c.cycle.spell [t]) (x - (lead + leadSlope * t)).toNat = 0 ↔
      e.Holds (c.first + c.step * t) x := by
  have ⟨size, ok⟩ := both ok
  have ⟨period, ok⟩ := both ok
  have ⟨pos, ok⟩ := both ok
  have size := Word.linear h.proper.1 _ _ size
  have period := Word.linear (block.proper t h.proper.2) _ _ period
  have pos : 1 ≤ ((block.word.spell [t]).length : Int) := by
    have := Form.le_sound pos (point t)
    rw [Form.value_const, Form.value_line] at this
    exact period ▸ this
  have ⟨start, repeats⟩ := padded_spelled 1 (c.start.spell [t]) (c.cycle.spell [t])
  refine Iff.trans (b := padded 1 (spelled (c.start.spell [t]) (c.cycle.spell [t]))
    (x - (lead + leadSlope * t)) = 0)
    ?_ ?_
  · unfold padded
    split <;> rename_i sign
    · exact iff_of_false (fun h => Int.not_le.2 sign (Int.sub_nonneg.2 h.1)) Nat.one_ne_zero
    · exact and_iff_right (Int.sub_nonneg.1 (Int.not_lt.1 sign))
  have edge (v : Point) (ht : v .t = t) :
    (Form.line (lead + c.start.size.c) (leadSlope + c.start.size.t)).value v =
      lead + leadSlope * t + (c.start.spell [t]).length := by
    rw [Form.value_line, ht, Int.add_mul, size]; simp +arith only
  refine (Int.lt_or_le x (lead + leadSlope * t + (c.start.spell [t]).length)).elim (fun low => ?_) fun far =>
    ?_
  · have := e.agrees_sound (x := x) (y := x - (lead + leadSlope * t)) (both ok).1 (by simp [Setting.Fits])
      (Word.ends (origin := 0) h.proper.1 start negatives_is).1
      (by rw [edge (point t) rfl]; simp +arith only) (by simp)
      (edge (point t) rfl ▸ low)
    rwa [Form.value_line, Form.value_const, Int.add_zero] at this
  obtain ⟨k, hk⟩ := Int.le.dest far
  have ⟨copies, length⟩ := block.length t
  have sum := Nat.div_add_mod k (block.word.spell [t]).length
  have less := Nat.mod_lt k (Int.ofNat_le.1 pos)
  generalize k / _ = i, k % _ = r at sum less
  let v : Point := (·.rec t i ((block.word.spell [t]).length * i))
  have hv : values [.var .t] v = [(t : Int)] := congrArg ([·]) (Form.value_var _)
  have wide := (Form.value_line (v := v) ..).trans period.symm
  have letters := ((repeats.later (copies * i)).block block).1
  rw [← Nat.mul_assoc, ← length, ← hv] at letters
  have before := (block.word.after_is (origin := 0) (hv ▸ block.proper t h.proper.2) anywhere_is letters).1
  rw [hv] at before
  have := e.agrees_sound (x := x - v .j) (y := x - (lead + leadSlope * t)) (both ok).2
    (by simp only [Setting.Fits, Form.value_var, wide]; exact congrArg Nat.cast (Nat.mul_comm _ i)) before ?_
      ?_ ?_
  · rwa [Form.value_line, Form.value_var, Int.sub_add_cancel] at this
  all_goals simp only [Form.value_add, wide, edge v rfl, show v .j = _ * i from rfl, ← hk, ← sum,
    Int.natCast_add]
  · simp +arith only
  · rw [Int.add_comm _ (r : Int), ← Int.add_assoc, Int.add_sub_cancel]
    exact Int.le_add_of_nonneg_right (Int.natCast_nonneg r)
  · rw [Int.add_comm _ (r : Int), ← Int.add_assoc, Int.add_sub_cancel]
    exact Int.add_lt_add_left (Int.ofNat_lt.2 less) _

theorem Right.losing {moves cap t} {e : Formula} {c : Class} {block early late}
    (h : Right moves cap c.start c.cycle t) (pos : 0 < cap) (ok : e.check c block 0 0 early late = true)
      (x : Nat) :
    Losing .normal (subtraction moves) x ↔ e.Holds (c.first + c.step * t) x := by
  rw [h.outcomes pos rfl rfl, ← h.formula ok]; simp

/-- `P` holds of each `first + step * t`. -/
noncomputable def OnClasses (P : Int → Prop) (classes : List (Int × Nat)) : Prop :=
  classes.rec True fun (first, step) _ rest => (∀ t : Nat, P (first + step * t)) ∧ rest

theorem OnClasses.mem {P classes first} {step : Nat} (mem : (first, step) ∈ classes) :
    OnClasses P classes → ∀ t : Nat, P (first + step * t) := by
  induction mem with
  | head => exact (·.1)
  | tail _ _ ih => exact (ih ·.2)

/-- Each `n ≥ least` that meets the condition is in a class. After `singles` numbers, all repeats with
`period`. -/
noncomputable def Formula.covered (e : Formula) (classes : List (Int × Nat)) (least : Int)
    (singles period : Nat) :
    Bool :=
  let test (n : Form) := (classes.any fun (first, step) =>
      ((n.sub (.const first)).multiple step).and' ((Form.const first).le n)).or' <|
    (e.not.sweep ⟨n, .const 0, .const 0, .const 0⟩).holds (.const 0) (.const 1)
  (Nat.ble 1 period).and' <| (allBelow singles fun k => test (.const (least + k))).and' <|
    allBelow period fun r => test (.line (least + singles + r) period)

theorem Formula.cases {P : Int → Prop} {classes} (e : Formula) (least singles period)
    (ok : e.covered classes least singles period = true) (all : OnClasses P classes) (n : Int)
      (low : n ≥ least)
    (holds : e.Holds n 0) : P n := by
  have ⟨pos, ok⟩ := both ok
  obtain ⟨k, hk⟩ := Int.le.dest low
  obtain ⟨N, v, rfl, ok⟩ : ∃ N v, Form.value N v = n ∧ ((classes.any fun (first, step) =>
      ((N.sub (.const first)).multiple step).and' ((Form.const first).le N)).or' <|
      (e.not.sweep ⟨N, .const 0, .const 0, .const 0⟩).holds (.const 0) (.const 1)) = true := by
    refine (Nat.lt_or_ge k singles).elim
      (fun low => ⟨_, point 0, (Form.value_const _).trans hk, allBelow_sound (both ok).1 k low⟩) fun high =>
      ⟨_, point ((k - singles) / period), ?_,
        allBelow_sound (both ok).2 _ (Nat.mod_lt (k - singles) (Nat.le_of_ble_eq_true pos))⟩
    rw [Form.value_line, ← Int.natCast_mul, show point _ .t = (k - singles) / period from rfl, Int.add_assoc,
      ← Int.natCast_add, Nat.mod_add_div, Int.add_assoc, ← Int.natCast_add, Nat.add_sub_of_le high, hk]
  have ⟨(first, step), mem, ok⟩ := List.any_eq_true.1 <| (either ok).resolve_right fun ok =>
    ((e.not.sweep_sound (v := v) (x := 0) (by simp [Setting.Fits])).weaken fun _ h => h.1).holds ok (by simp)
      (by simp)
      (by rwa [Form.value_const])
  have on := all.mem mem
  have dvd := Form.multiple_sound (both ok).1 v
  have far := Int.sub_nonneg.2 (Form.le_sound (both ok).2 v)
  rw [Form.value_sub] at dvd
  have := on ((N.value v - (Form.const first).value v) / step).toNat
  rwa [Int.toNat_of_nonneg (Int.ediv_nonneg far (Int.natCast_nonneg _)), Int.mul_ediv_cancel' dvd,
    Form.value_const, Int.add_comm, Int.sub_add_cancel] at this

end Words
