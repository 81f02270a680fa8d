import Spelling
import Sweeps

/-! ### Words with exponents, and what is known at the place after one -/

namespace Words
set_option genInjectivity false
set_option genSizeOf false
variable {f : Int → Nat} {v : Point} {s origin : Int} {a b u : List Nat}

/-- The sequence `f` has the letters of `u` from the place `s` on. -/
def At (f : Int → Nat) (s : Int) (u : List Nat) : Prop := ∀ k < u.length, f (s + k) = u.getD k 0

theorem length_append : ((a ++ b).length : Int) = a.length + b.length := congrArg _ List.length_append

theorem at_append : At f s (a ++ b) ↔ At f s a ∧ At f (s + a.length) b := by
  simp only [At, List.length_append, List.getD_eq_getElem?_getD, List.getElem?_append]
  refine ⟨fun h => ⟨fun k low => ?_, fun k low => ?_⟩, fun h k low => ?_⟩
  · rw [h k (Nat.lt_add_right _ low), if_pos low]
  · rw [Int.add_assoc, ← Int.natCast_add, h _ (Nat.add_lt_add_left low _),
      if_neg (Nat.not_lt.2 (Nat.le_add_right ..)), Nat.add_sub_cancel_left]
  · split
    · exact h.1 k ‹_›
    · exact have le := Nat.not_lt.1 ‹_›
      (congrArg f (by rw [Int.natCast_sub le]; simp +arith only)).trans
        (h.2 _ (Nat.sub_lt_left_of_lt_add le low))

theorem power_succ (n : Nat) : power u (n + 1 : Nat) = u ++ power u n := rfl

theorem length_power {e : Int} (h : 0 ≤ e) : (power u e).length = u.length * e := by
  simp [power, Int.toNat_of_nonneg h, Int.mul_comm, -Int.ofNat_toNat]

theorem getD_power {e : Int} : ∀ {k}, k < (power u e).length →
    (power u e).getD k 0 = u.getD (k % u.length) 0 := by
  show ∀ {k}, k < (power u e.toNat).length → (power u e.toNat).getD k 0 = _
  induction e.toNat with
  | zero => exact nofun
  | succ n ih =>
    simp only [power_succ, List.length_append, List.getD_eq_getElem?_getD, List.getElem?_append] at ih ⊢
    intro k low
    split
    · rw [Nat.mod_eq_of_lt ‹_›]
    · rw [ih (Nat.sub_lt_left_of_lt_add (Nat.not_lt.1 ‹_›) low), ← Nat.mod_eq_sub_mod (Nat.not_lt.1 ‹_›)]

theorem loop_succ (n : Nat) (body) : loop (n + 1 : Nat) body = loop n body ++ body n := by
  simp only [loop, Int.toNat_natCast, List.range_succ, List.flatMap_append, List.flatMap_singleton]

/-- An exponent or a count, as it is written. Variable 0 is the index of the innermost loop. -/
inductive Count | num (c : Int)
  | var (k : Nat) | mul (c : Int) (a : Count) | add (a b : Count) | sub (a b : Count)

noncomputable def Count.eval (e : Count) (ρ : List Int) : Int :=
  e.rec (·) (ρ.getD · 0) (fun c _ a => c * a) (fun _ _ a b => a + b) fun _ _ a b => a - b

noncomputable def Count.form (e : Count) (env : List Form) : Form :=
  e.rec .const (env.getD · (.const 0)) (fun c _ a => a.times c) (fun _ _ => .add) fun _ _ => .sub

noncomputable abbrev values (env : List Form) (v : Point) : List Int := env.map (·.value v)

theorem Count.value_form (e : Count) (env) : (e.form env).value v = e.eval (values env v) := by
  induction e with
  | num c => exact Form.value_const c
  | var k =>
    show (env.getD k _).value v = List.getD _ k 0
    rw [List.getD_eq_getElem?_getD, List.getD_eq_getElem?_getD, List.getElem?_map]
    cases env[k]? <;> first | rfl | exact Form.value_const 0
  | mul c _ a => exact (Form.value_times c).trans (congrArg _ a)
  | add _ _ a b => exact Form.value_add.trans (congr (congrArg _ a) b)
  | sub _ _ a b => exact Form.value_sub.trans (congr (congrArg _ a) b)

inductive Word | nil | power (u : List Nat) (e : Count)
  | append (a b : Word) | loop (count : Count) (body : Word)

noncomputable def Word.spell (w : Word) : List Int → List Nat :=
  w.rec (fun _ => []) (fun u e ρ => _root_.power u (e.eval ρ)) (fun _ _ a b ρ => a ρ ++ b ρ)
    fun count _ body ρ => _root_.loop (count.eval ρ) fun k => body (k :: ρ)

theorem Word.spell_power (u e ρ) : (power u e).spell ρ = _root_.power u (e.eval ρ) := rfl
theorem Word.spell_append (a b ρ) : (append a b).spell ρ = a.spell ρ ++ b.spell ρ := rfl
theorem Word.spell_loop (count body ρ) :
    (loop count body).spell ρ = _root_.loop (count.eval ρ) fun k => body.spell (k :: ρ) := rfl

/-- No exponent is negative, and each loop runs. -/
noncomputable def Word.Proper (w : Word) : List Int → Prop :=
  w.rec (fun _ => True) (fun _ e ρ => 0 ≤ e.eval ρ) (fun _ _ a b ρ => a ρ ∧ b ρ)
    fun count _ body ρ => ∃ n : Nat, count.eval ρ = (n + 1 : Nat) ∧ ∀ k ≤ n, body (k :: ρ)

/-- What is known at a place: its past, and its `offset` from the word's origin, unless that is positive. -/
structure Place where
  past : Past
  offset : Form

def Place.Is (f : Int → Nat) (origin : Int) (v : Point) (place : Place) (here : Int) : Prop :=
  place.past.Before f v here ∧ (1 ≤ place.offset.value v ∨ here ≤ origin + place.offset.value v)

noncomputable def anywhere : Place := ⟨[], .const 1⟩

theorem anywhere_is : anywhere.Is f origin v s := ⟨trivial, .inl (Int.le_of_eq (Form.value_const 1).symm)⟩

/-- The place after the word. It looks back no further than the last pass of a loop. -/
noncomputable def Word.after (w : Word) : List Form → Place → Place :=
  w.rec (fun _ place => place)
    (fun u e env place =>
      let size := (e.form env).times u.length
      ⟨(u, size) :: place.past, place.offset.add size⟩)
    (fun _ _ a b env place => b env (a env place))
    fun count _ body env _ => body ((count.form env).sub (.const 1) :: env) anywhere

theorem Word.after_is (w : Word) : ∀ {env place s}, w.Proper (values env v) → Place.Is f origin v place s →
    At f s (w.spell (values env v)) →
        (w.after env place).Is f origin v (s + (w.spell (values env v)).length) := by
  induction w with
  | nil => exact fun _ known _ => (Int.add_zero _).symm ▸ known
  | power u e =>
    intro env place s proper known letters
    rw [spell_power] at letters ⊢
    have size : ((e.form env).times u.length).value v = (_root_.power u (e.eval (values env v))).length := by
      rw [Form.value_times, e.value_form, length_power proper]
    show Place.Is f origin v ⟨(u, (e.form env).times u.length) :: place.past,
      place.offset.add ((e.form env).times u.length)⟩ _
    refine ⟨⟨?_, ?_⟩, ?_⟩ <;> simp only [Form.value_add, size, Int.add_sub_cancel]
    · exact known.1
    · exact fun k low => (letters k (Int.ofNat_lt.1 low)).trans (getD_power (Int.ofNat_lt.1 low))
    · exact known.2.imp (Int.le_trans · (Int.le_add_of_nonneg_right (Int.natCast_nonneg _)))
        fun h => Int.add_assoc .. ▸ Int.add_le_add_right h _
  | append _ _ a b =>
    intro env place s proper known letters
    have ⟨first, second⟩ := at_append.1 letters
    have := b proper.2 (a proper.1 known first) second
    rwa [Int.add_assoc, ← length_append] at this
  | loop count w body =>
    intro env place s ⟨n, eq, proper⟩ _ letters
    have last : values ((count.form env).sub (.const 1) :: env) v = (n : Int) :: values env v :=
      congrArg (· :: _) (by
        simp only [Form.value_sub, Form.value_const, count.value_form, eq]; exact Int.add_sub_cancel n 1)
    rw [spell_loop, eq, loop_succ] at letters ⊢
    have proper : w.Proper _ := proper n n.le_refl
    have letters := (at_append.1 letters).2
    rw [length_append, ← Int.add_assoc]
    rw [← last] at proper letters ⊢
    exact body proper anywhere_is letters

end Words
