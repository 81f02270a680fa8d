/-! ### Affine forms in three natural numbers, and cones on which their signs are plain

A form is nowhere negative if no coefficient is. Where that test is too weak, substitutions cut the points
into cones, and the test is made on each. The kernel runs all this, so the definitions use recursors. -/

namespace Words
set_option genInjectivity false
set_option genSizeOf false

noncomputable def pick {α : Type} (c : Bool) (yes no : α) : α := c.rec no yes

theorem pick_cases {α : Type} {P : α → Prop} {c : Bool} {yes no : α} (h : c = true → P yes)
    (h' : c = false → P no) : P (pick c yes no) := by
  cases c
  · exact h' rfl
  · exact h rfl

theorem both {a b : Bool} (h : a.and' b = true) : a = true ∧ b = true :=
  Bool.and_eq_true_iff.1 (Bool.and'_eq_and a b ▸ h)

theorem either {a b : Bool} (h : a.or' b = true) : a = true ∨ b = true :=
  Bool.or_eq_true_iff.1 (Bool.or'_eq_or a b ▸ h)

theorem eq_of_beq' {a b : Int} (h : a.beq' b = true) : a = b := Int.beq'_eq a b ▸ h

noncomputable def allBelow (n : Nat) (test : Nat → Bool) : Bool := n.rec true fun k rest => (test k).and' rest

theorem allBelow_sound {test : Nat → Bool} : ∀ {n}, allBelow n test = true → ∀ k < n, test k = true := by
  intro n
  induction n with
  | zero => exact nofun
  | succ n ih => exact fun h => Nat.forall_lt_succ_right.2 ⟨ih (both h).2, (both h).1⟩

/-! The operations of `Int`, written so that the kernel takes few steps. -/

noncomputable def gap (m n : Nat) : Int := (n.ble m).rec (.negSucc (n.sub m.succ)) (.ofNat (m.sub n))

noncomputable def plus (a b : Int) : Int := a.rec (fun m => b.rec (fun n => .ofNat (m.add n)) (gap m ·.succ))
  fun m => b.rec (gap · m.succ) fun n => .negSucc (m.add n).succ

noncomputable def minus (a b : Int) : Int := a.rec (fun m => b.rec (gap m) fun n => .ofNat (m.add n.succ))
  fun m => b.rec (fun n => .negSucc (m.add n)) fun n => gap n.succ m.succ

noncomputable def product (a b : Int) : Int :=
  a.rec (fun m => b.rec (fun n => .ofNat (m.mul n)) fun n => gap 0 (m.mul n.succ))
    fun m => b.rec (fun n => gap 0 (m.succ.mul n)) fun n => .ofNat (m.succ.mul n.succ)

noncomputable def divides (m : Nat) (a : Int) : Bool := ((a.rec (·) .succ : Nat).mod m).beq 0

theorem gap_eq (m n : Nat) : gap m n = Int.subNatNat m n :=
  pick_cases (P := (· = _)) (c := n.ble m) (fun h => (Int.subNatNat_of_le (Nat.le_of_ble_eq_true h)).symm)
    fun h => (Int.subNatNat_of_lt (Nat.not_le.1 (Nat.not_le_of_not_ble_eq_true (ne_true_of_eq_false h)))).symm

theorem plus_eq (a b) : plus a b = a + b := by cases a <;> cases b <;> first | exact gap_eq .. | rfl

theorem minus_eq (a b) : minus a b = a - b := by
  rcases a with m | m <;> rcases b with n | n
  · exact (gap_eq m n).trans Int.subNatNat_eq_coe
  · rfl
  · cases n <;> rfl
  · exact gap_eq ..

theorem product_eq (a b) : product a b = a * b := by
  have this (n) : gap 0 n = .negOfNat n := by cases n <;> rfl
  cases a <;> cases b <;> first | exact this _ | rfl

theorem divides_sound {m a} (h : divides m a = true) : (m : Int) ∣ a :=
  Int.ofNat_dvd_left.2 (by cases a <;> exact Nat.dvd_of_mod_eq_zero (Nat.eq_of_beq_eq_true h))

/-- A class's own variable, and the indices of an outer and an inner loop. -/
inductive Var | t | i | j

abbrev Point := Var → Nat

noncomputable def Point.set (v : Point) (a : Var) (w : Nat) : Point :=
  a.rec (·.rec w (v .i) (v .j)) (·.rec (v .t) w (v .j)) (·.rec (v .t) (v .i) w)

structure Form where
  (c t i j : Int)

namespace Form
variable {F G : Form} {v : Point}

noncomputable def value (F : Form) (v : Point) : Int := F.c + F.t * v .t + F.i * v .i + F.j * v .j
noncomputable def const (c : Int) : Form := ⟨c, 0, 0, 0⟩
noncomputable def line (c t : Int) : Form := ⟨c, t, 0, 0⟩
noncomputable def var (a : Var) : Form := a.rec ⟨0, 1, 0, 0⟩ ⟨0, 0, 1, 0⟩ ⟨0, 0, 0, 1⟩
noncomputable def slope (F : Form) (a : Var) : Int := a.rec F.t F.i F.j

noncomputable def add (F G : Form) : Form :=
  F.rec fun c t i j => G.rec fun c' t' i' j' => ⟨plus c c', plus t t', plus i i', plus j j'⟩

noncomputable def sub (F G : Form) : Form :=
  F.rec fun c t i j => G.rec fun c' t' i' j' => ⟨minus c c', minus t t', minus i i', minus j j'⟩

noncomputable def times (F : Form) (k : Int) : Form :=
  F.rec fun c t i j => ⟨product k c, product k t, product k i, product k j⟩

@[simp] theorem value_const (c) : (const c).value v = c := by simp [value, const]
@[simp] theorem value_line (c t) : (line c t).value v = c + t * v .t := by simp [value, line]
@[simp] theorem value_var (a) : (var a).value v = v a := by cases a <;> simp [value, var]

@[simp] theorem value_add : (F.add G).value v = F.value v + G.value v := by
  cases F; cases G; simp +arith only [value, add, plus_eq, Int.add_mul]

@[simp] theorem value_sub : (F.sub G).value v = F.value v - G.value v := by
  cases F; cases G; simp only [value, sub, minus_eq, Int.sub_mul]; simp +arith only

@[simp] theorem value_times (k) : (F.times k).value v = k * F.value v := by
  cases F; simp only [value, times, product_eq, Int.mul_add, Int.mul_assoc]

theorem value_set (F : Form) (a w) : F.value (v.set a w) = F.value v + F.slope a * (w - v a) := by
  cases a <;> simp only [value, slope, Point.set, Int.mul_sub] <;> simp +arith only

/-- `F ≤ G` at every point. -/
noncomputable def le (F G : Form) : Bool := F.rec fun c t i j => G.rec fun c' t' i' j' =>
  (t.ble' t').rec false <| (c.ble' c').rec false <| (i.ble' i').rec false (j.ble' j')

theorem le_sound (h : F.le G = true) (v) : F.value v ≤ G.value v := by
  replace h : ((F.t.ble' G.t).and' <| (F.c.ble' G.c).and' <| (F.i.ble' G.i).and' (F.j.ble' G.j)) = true := h
  simp only [Bool.and'_eq_and, Bool.and_eq_true, Int.ble'_eq_true] at h
  have more {a b : Int} (h : a ≤ b) (k : Nat) := Int.mul_le_mul_of_nonneg_right h (Int.natCast_nonneg k)
  exact Int.add_le_add (Int.add_le_add (Int.add_le_add h.2.1 (more h.1 _)) (more h.2.2.1 _)) (more h.2.2.2 _)

noncomputable def same (F G : Form) : Bool := (F.le G).and' (G.le F)

theorem same_sound (h : F.same G = true) (v) : F.value v = G.value v :=
  Int.le_antisymm (le_sound (both h).1 v) (le_sound (both h).2 v)

/-- The remainder by `m` is the same at every point. For `m = 0`, the form is constant. -/
noncomputable def steady (F : Form) (m : Nat) : Bool :=
  F.rec fun _ t i j => (divides m t).and' ((divides m i).and' (divides m j))

theorem steady_sound {m} (h : F.steady m = true) (v) : (m : Int) ∣ F.value v - F.c := by
  have each {a} (h : divides m a = true) (k : Int) := Int.dvd_mul_of_dvd_left (c := k) (divides_sound h)
  have ⟨t, h⟩ := both (a := divides m F.t) (b := (divides m F.i).and' (divides m F.j)) h
  rw [show F.value v - F.c = F.t * v .t + F.i * v .i + F.j * v .j by simp +arith only [value]]
  exact Int.dvd_add (Int.dvd_add (each t _) (each (both h).1 _)) (each (both h).2 _)

theorem constant (h : F.steady 0 = true) (v) : F.value v = F.c :=
  Int.eq_of_sub_eq_zero (Int.zero_dvd.1 (steady_sound h v))

noncomputable def multiple (F : Form) (m : Nat) : Bool := (F.steady m).and' (divides m F.c)

theorem multiple_sound {m} (h : F.multiple m = true) (v) : (m : Int) ∣ F.value v :=
  Int.sub_add_cancel (F.value v) F.c ▸
    Int.dvd_add (steady_sound (both h).1 v) (divides_sound (both h).2)

/-- `F`, with the variable `a` increased by `G`. -/
noncomputable def put (F : Form) (a : Var) (G : Form) : Form :=
  pick ((F.slope a).beq' 0) F (F.add (G.times (F.slope a)))

end Form

attribute [irreducible] Form.value

/-- A way to cut the points into cones. -/
inductive Cones
  | whole
  /-- `a` is 0, or it is more. -/
  | peel (a : Var) (zero more : Cones)
  /-- `a` is at least `b`, or it is less. -/
  | order (a b : Var) (above below : Cones)
  | residues (a : Var) (modulus : Nat) (part : Nat → Cones)

/-- The test gets the substitution that leads to each cone. -/
noncomputable def Cones.all (cones : Cones) : ((Form → Form) → Bool) → Bool :=
  let on (part : ((Form → Form) → Bool) → Bool) (test : (Form → Form) → Bool) (a : Var) (G : Form) :=
    part fun σ => test fun F => σ (F.put a G)
  cones.rec (fun test => test fun F => F)
    (fun a _ _ zero more test => (on zero test a ((Form.var a).times (-1))).and' (on more test a (.const 1)))
    (fun a b _ _ above below test => (((Form.var a).slope b).beq' 0).and' <|
      (on above test a (.var b)).and' (on below test b ((Form.var a).add (.const 1))))
    (fun a m _ part test => (Nat.ble 1 m).and' <|
      allBelow m fun r => on (part r) test a (((Form.var a).times (m - 1)).add (.const r)))

/-- Each point lies in a cone that passed the test. -/
theorem Cones.all_sound (cones : Cones) : ∀ {test}, cones.all test = true →
    ∀ v : Point, ∃ σ v', test σ = true ∧ ∀ F, (σ F).value v' = F.value v := by
  have on {test : (Form → Form) → Bool} {v : Point} {a G} (w)
      (part : ∃ σ : Form → Form, ∃ v', test (fun F => σ (F.put a G)) = true ∧
        ∀ F, (σ F).value v' = F.value (v.set a w)) (eq : G.value (v.set a w) = v a - w) :
      ∃ σ v', test σ = true ∧ ∀ F, (σ F).value v' = F.value v := by
    have ⟨σ, v', passed, same⟩ := part
    refine ⟨_, v', passed, fun F => (same _).trans (pick_cases (P := (Form.value · _ = _)) ?_ ?_)⟩
    · exact fun zero => by rw [F.value_set, eq_of_beq' zero, Int.zero_mul, Int.add_zero]
    · intro _
      rw [Form.value_add, Form.value_times, eq, F.value_set, Int.mul_sub, Int.mul_sub]; simp +arith only
  have self (v : Point) (a w) : v.set a w a = w := by cases a <;> rfl
  induction cones with
  | whole => exact fun {_} h v => ⟨_, v, h, fun _ => rfl⟩
  | peel a _ _ zero more =>
    refine fun {_} h v => (Nat.eq_zero_or_pos (v a)).elim (fun eq => on 0 (zero (both h).1 _) ?_) fun pos =>
      on (v a - 1) (more (both h).2 _) ?_
    · simp [self, eq]
    · rw [Form.value_const, Int.natCast_sub pos, Int.sub_sub_self]; rfl
  | order a b _ _ above below =>
    intro test h v
    have ⟨differ, h⟩ := both h
    have other (w) : v.set a w b = v b ∧ v.set b w a = v a := by
      cases a <;> cases b <;> first | exact ⟨rfl, rfl⟩ | cases differ
    refine (Nat.lt_or_ge (v a) (v b)).elim (fun lt => on (v b - (v a + 1)) (below (both h).2 _) ?_) fun le =>
      on (v a - v b) (above (both h).1 _) ?_
    · rw [Form.value_add, Form.value_var, Form.value_const, (other _).2, Int.natCast_sub lt,
        Int.sub_sub_self]; rfl
    · rw [Form.value_var, (other _).1, Int.natCast_sub le, Int.sub_sub_self]
  | residues a m _ part =>
    refine fun {_} h v => on (v a / m)
      (part _ (allBelow_sound (both h).2 _ (Nat.mod_lt (v a) (Nat.le_of_ble_eq_true (both h).1))) _) ?_
    have := congrArg (Nat.cast : Nat → Int) (Nat.div_add_mod (v a) m)
    rw [Int.natCast_add, Int.natCast_mul] at this
    rw [Form.value_add, Form.value_times, Form.value_var, Form.value_const, self, Int.sub_mul, ← this]
    simp +arith only

end Words
