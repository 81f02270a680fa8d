import Solutions

/-! ### Play ends if each move lowers some forms lexicographically -/

/-- From `x` to `y` the first few forms keep their values, and the next falls from at least 0. -/
def Falls {α : Type} : List (α → Int) → α → α → Prop
  | [], _, _ => False
  | form :: rest, x, y => (0 ≤ form x ∧ form y < form x) ∨ (form y = form x ∧ Falls rest x y)

theorem ends_of_ranking {α : Type} {move : α → α → Prop} (forms : List (α → Int))
    (falls : ∀ x y, move x y → Falls forms x y) : Ends move := by
  suffices Ends (Falls forms) from Subrelation.wf (falls _ _) this
  clear falls
  induction forms with
  | nil => exact ⟨fun x => ⟨x, nofun⟩⟩
  | cons form rest ih =>
    let both := Prod.lex Nat.lt_wfRel ⟨_, ih⟩
    refine Subrelation.wf (fun {y x} step => ?_) (InvImage.wf (fun x => ((form x + 1).toNat, x)) both.wf)
    rcases step with lower | ⟨same, later⟩
    · exact .left _ _ (show (form y + 1).toNat < (form x + 1).toNat by omega)
    · exact Prod.lex_def.2 (.inr ⟨by simp only [same], later⟩)
