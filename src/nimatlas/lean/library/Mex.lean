import Solutions

/-! ### The equation of the nim-values, one heap at a time -/

/-- `g` is the least number that is not `reached`. -/
def Mex (reached : Nat → Prop) (g : Nat) : Prop := ¬ reached g ∧ ∀ v < g, reached v

namespace Mex
variable {move : Nat → Nat → Prop} {G : Nat → Nat}

/-- `G x` is the mex of `G` over the options of `x`. -/
def At (move : Nat → Nat → Prop) (G : Nat → Nat) (x : Nat) : Prop :=
  Mex (fun v => ∃ y, move x y ∧ G y = v) (G x)

theorem nimValue (ends : Ends move) (law : ∀ x, At move G x) (x) : NimValue move x (G x) :=
  nimValue_of ends (fun _ => True) G (fun _ _ _ _ => trivial) (fun x y _ step eq => (law x).1 ⟨y, step, eq⟩)
    (fun x _ => (law x).2) x trivial

/-- Induction by whole periods. -/
theorem by_periods {law : Nat → Prop} {start p} (pos : 0 < p) (first : ∀ x < start + p, law x)
    (later : ∀ x, start ≤ x → law x → law (x + p)) (x) : law x := by
  induction x using Nat.strongRecOn with
  | _ x ih =>
    refine (Nat.lt_or_ge x (start + p)).elim (first x) fun far => ?_
    have le := Nat.le_of_add_left_le far
    exact Nat.sub_add_cancel le ▸ later _ (Nat.le_sub_of_add_le far) (ih _ (Nat.sub_lt_of_pos_le pos le))

end Mex

section
variable {α : Type} {move : α → α → Prop} {x : α} {g : Nat}

theorem NimValue.acc (h : NimValue move x g) : Acc (fun y x => move x y) x := by
  induction h with
  | mex _ _ _ _ ih => exact ⟨_, ih⟩

/-- The P-positions of normal play are those of nim-value 0. -/
theorem NimValue.losing_iff_zero (h : NimValue move x g) : Losing .normal move x ↔ g = 0 := by
  have both : (g = 0 → Outcome .normal move x false) ∧ (0 < g → Outcome .normal move x true) := by
    induction h with
    | mex value _ avoids reaches ih =>
      refine ⟨fun zero => .lose nofun fun y step => ?_, fun pos => ?_⟩
      · exact (ih y step).2 (Nat.pos_of_ne_zero (zero ▸ avoids y step))
      · have ⟨y, step, zero⟩ := reaches 0 pos
        exact .win step ((ih y step).1 zero)
  exact ⟨fun lost => Nat.eq_zero_of_not_pos fun pos => lost.unique (both.2 pos), both.1⟩

end
