import LinearFacts

/-! ### A checker of proofs in linear arithmetic

A `Formula` is denied, and taken apart into inequalities. A `Proof` splits cases until, in each, a sum of
known inequalities is false. It names the number to try for each `∃`. -/

namespace Linear
open Form
open Fact (nonneg both either all)
set_option genSizeOf false
set_option genInjectivity false

/-- Each step adds one fact in each case, at the front. Numbers name facts (`recall`) and sums (`total`). -/
inductive Proof
  | cases (fact : Nat) (first second : Proof)
  | split (form : Nat) (nonneg negative : Proof)
  | put (fact form : Nat) (rest : Proof)
  | absurd (sum : Nat)

/-- The low digits give a place in the list, and each further bit one side of an "and". -/
noncomputable def recall (known : List Fact) (n : Nat) : Fact :=
  let fact : Fact := known.rec (motive := fun _ => Nat → Fact) (fun _ => nonneg (const 0))
    (fun a _ rest i => i.rec a fun j _ => rest j) (n.mod 512)
  fact.rec (motive := fun _ => Nat → Fact) (fun f _ => nonneg f)
    (fun _ _ a b n => ((n.mod 2).beq 0).rec (b (n.div 2)) (a (n.div 2))) (fun a b _ _ _ => either a b)
    (fun a _ _ => all a) (n.div 512)

/-- Each 72 bits of `n` hold a weight, in 20 of them, and the number of a `part`. -/
noncomputable def total (part : Nat → Form) (n : Nat) : Form :=
  Nat.rec (motive := fun _ => Nat → Form) (fun _ => const 0) (fun _ rest n => (n.beq 0).rec
    (((part ((n.shiftRight 20).land 0xfffffffffffff)).scale (.ofNat (n.land 0xfffff))).add
      (rest (n.shiftRight 72))) (const 0)) 512 n

def signed (n : Nat) : Form :=
  bif (n.mod 2).beq 0 then unknown (n.div 2) else (const 0).sub (unknown (n.div 2))

/-- A known inequality, which for an odd number is multiplied by the unit. -/
noncomputable def inequality (known : List Fact) (n : Nat) : Form :=
  match recall known (n.div 2) with
  | nonneg f => bif (n.mod 2).beq 0 then f else f.timesUnit
  | _ => const 0

noncomputable def Proof.refutes (proof : Proof) : List Fact → Bool :=
  proof.rec
    (fun n _ _ first second known =>
      match recall known n with
      | either a b => first (a :: known) && second (b :: known)
      | _ => false)
    (fun n _ _ first second known =>
      first (nonneg (total signed n) :: known) && second (nonneg (total signed n).opposite :: known))
    (fun n form _ rest known =>
      match recall known n with
      | all a => rest (a (total signed form) :: known)
      | _ => false)
    (fun n known => (total (inequality known) n).isNegative)

/-- The unknowns are 1, then 40 variables, and then the `named` terms. -/
def variables (i : Nat) : Form := bif i.ble 39 then unknown i.succ else useless

noncomputable def tabulate (unit : Form) (named : List (Op × Term × Term)) : List Entry :=
  named.zipIdx.foldl (init := []) fun table ((o, x, y), i) =>
    let form := Term.form (operate unit table) variables
    ⟨o, form x, form y, bif i.ble 214 then unknown (i + 41) else useless⟩ :: table

noncomputable def proves (unit : Term) (named : List (Op × Term × Term)) (c : Formula)
    (proof : Proof) : Bool :=
  let u := unit.form (operate useless []) variables
  proof.refutes <| c.fact (operate u (tabulate u named)) variables false :: .eq u (unknown 256) true ::
    ((tabulate u named).map (Entry.fact u) ++ (List.range' 0 40).map fun i => nonneg (variables i))

section
variable {p : Point} {known : List Fact}

theorem holds_recall (sure : ∀ a ∈ known, a.Holds p) (n : Nat) : (recall known n).Holds p := by
  unfold recall
  extract_lets fact
  have whole : fact.Holds p := by
    unfold fact
    clear fact
    generalize n.mod 512 = i
    induction known generalizing i with
    | nil => exact holds_zero
    | cons _ _ ih =>
      have ⟨head, rest⟩ := List.forall_mem_cons.1 sure
      cases i
      · exact head
      · exact ih rest _
  generalize fact = a, n.div 512 = n at whole
  induction a generalizing n with
  | both _ _ first second =>
    dsimp only
    cases (n.mod 2).beq 0
    · exact second _ whole.2
    · exact first _ whole.1
  | _ => exact whole

/-- What holds of 0 and of each part, and passes to weighted sums, holds of a total. -/
theorem is_total {part : Nat → Form} (good : Int → Prop) (zero : good 0)
    (sum : ∀ (c : Nat) v w, good v → good w → good (c * v + w))
    (parts : ∀ n, ∃ v, (part n).Is p v ∧ good v) (n : Nat) : ∃ v, (total part n).Is p v ∧ good v := by
  unfold total
  generalize 512 = fuel
  induction fuel generalizing n with
  | zero => exact ⟨0, is_const 0, zero⟩
  | succ _ ih =>
    dsimp only
    cases n.beq 0
    · have ⟨_, h, first⟩ := parts ((n.shiftRight 20).land 0xfffffffffffff)
      have ⟨_, k, rest⟩ := ih (n.shiftRight 72)
      exact ⟨_, (h.scale _).add k, sum _ _ _ first rest⟩
    · exact ⟨0, is_const 0, zero⟩

theorem is_signed (n : Nat) : ∃ v, (total signed n).Is p v ∧ True := by
  refine is_total _ trivial (fun _ _ _ _ _ => trivial) (fun n => ?_) n
  unfold signed
  cases (n.mod 2).beq 0
  · exact ⟨_, (is_const 0).sub (is_unknown _), trivial⟩
  · exact ⟨_, is_unknown _, trivial⟩

theorem is_inequality (sure : ∀ a ∈ known, a.Holds p) (n : Nat) : (nonneg (inequality known n)).Holds p := by
  unfold inequality
  split
  next f found =>
    have ⟨v, h, le⟩ : (nonneg f).Holds p := found ▸ holds_recall sure _
    cases (n.mod 2).beq 0
    · exact ⟨_, h.timesUnit, Int.mul_nonneg p.nonneg le⟩
    · exact ⟨v, h, le⟩
  next => exact holds_zero

theorem Proof.sound (proof : Proof) (checked : proof.refutes known) (sure : ∀ a ∈ known, a.Holds p) :
    False := by
  have more {known a} (sure : ∀ a ∈ known, Fact.Holds p a) (h : Fact.Holds p a) :
      ∀ b ∈ a :: known, b.Holds p := List.forall_mem_cons.2 ⟨h, sure⟩
  induction proof generalizing known <;> dsimp only [refutes] at checked
  case cases n _ _ first second =>
    split at checked
    next a b found =>
      have ⟨l, r⟩ := Bool.and_eq_true_iff.1 checked
      have h : (either a b).Holds p := found ▸ holds_recall sure n
      exact h.elim (fun h => first l (more sure h)) fun h => second r (more sure h)
    next => cases checked
  case split n _ _ first second =>
    have ⟨l, r⟩ := Bool.and_eq_true_iff.1 checked
    have ⟨v, h, _⟩ := is_signed (p := p) n
    exact (Int.lt_or_le v 0).elim (fun _ => second r (more sure ⟨_, h.opposite, by omega⟩))
      fun le => first l (more sure ⟨v, h, le⟩)
  case put n form _ rest =>
    split at checked
    next a found =>
      have ⟨v, h, _⟩ := is_signed (p := p) form
      exact rest checked (more sure ((found ▸ holds_recall sure n : (all a).Holds p) _ v h))
    next => cases checked
  case absurd n =>
    have ⟨v, h, le⟩ := is_total (0 ≤ ·) (Int.le_refl 0)
      (fun c _ _ h k => Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg c) h) k) (is_inequality sure) n
    exact Int.not_lt.2 le (h.negative checked)

end

/-- A formula that has a proof is true at all natural numbers. -/
theorem sound (numbers : List Nat) (unit : Term) (named : List (Op × Term × Term)) (c : Formula)
    (proof : Proof) (checked : proves unit named c proof) :
    let env i : Int := numbers.getD i 0
    0 ≤ unit.value env → c.holds env := by
  intro env nonneg
  let value (j : Nat) : Int := if j = 0 then 1 else if j ≤ 40 then env (j - 1) else
    (named[j - 41]?.map fun (o, x, y) => o.value (x.value env) (y.value env)).getD 0
  let p : Point := ⟨fun j => unit.value env ^ (j / 256) * value (j % 256), _, by simp [value], nonneg,
    fun j => by rw [Nat.add_div_right _ (by decide), Nat.add_mod_right, Int.pow_succ', Int.mul_assoc]⟩
  have low {j} (small : j < 256) : (unknown j).Is p (value j) := by
    simpa only [p, Nat.div_eq_of_lt small, Nat.mod_eq_of_lt small, Int.pow_zero, Int.one_mul]
      using is_unknown (p := p) j
  have read i : (variables i).Is p (env i) := by
    unfold variables
    cases small : i.ble 39
    · exact is_useless
    · have := Nat.le_of_ble_eq_true small
      exact (show value (i + 1) = env i from if_pos (Nat.succ_le_succ this)) ▸ low (j := i + 1) (by omega)
  have hu := is_form (faithful (table := []) is_useless nofun) read unit
  have valid : ∀ e ∈ tabulate (unit.form (operate useless []) variables) named, e.Holds p := by
    refine List.foldlRecOn (motive := fun table => ∀ e ∈ table, Entry.Holds p e) _ _ nofun ?_
    intro table valid ⟨(o, x, y), i⟩ listed
    have form := is_form (faithful hu valid) read
    refine List.forall_mem_cons.2 ⟨⟨_, _, form x, form y, ?_⟩, valid⟩
    cases small : i.ble 214
    · exact is_useless
    · have := low (j := i + 41) (by have := Nat.le_of_ble_eq_true small; omega)
      simpa [value, List.mem_zipIdx_iff_getElem?.1 listed] using this
  have last : (unknown 256).Is p (unit.value env) := by
    simpa only [p.later 0, p.first, Int.mul_one] using is_unknown (p := p) (0 + 256)
  refine Classical.byContradiction fun no => proof.sound (p := p) checked ?_
  simp only [List.forall_mem_cons, List.forall_mem_append, List.forall_mem_map]
  exact ⟨holds_fact (faithful hu valid) read c false (iff_of_false no nofun),
    ⟨holds_le hu last (Int.le_refl _), holds_le last hu (Int.le_refl _)⟩,
    fun e listed => (valid e listed).fact hu, fun i _ => ⟨_, read i, Int.natCast_nonneg _⟩⟩

end Linear
