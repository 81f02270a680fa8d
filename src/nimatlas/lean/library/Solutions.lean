import Winning
import NimValue

/-! ### If play ends, the rules have one solution -/

section
variable {α : Type} {play : Play} {move : α → α → Prop}

/-- No play goes on for ever. -/
abbrev Ends (move : α → α → Prop) : Prop := WellFounded fun y x => move x y

theorem ends_of_size (size : α → Nat) (falls : ∀ x y, move x y → size y < size x) : Ends move :=
  Subrelation.wf (fun step => falls _ _ step) (measure size).wf

theorem Outcome.unique {x w} (h : Outcome play move x w) : ¬ Outcome play move x (!w) := by
  induction h with
  | win step _ ih => intro | .lose _ all => exact ih (all _ step)
  | stuck misere noMove => intro | .lose movable _ => exact (movable misere).elim noMove
  | lose movable _ ih =>
    intro
    | .win step lost => exact ih _ step lost
    | .stuck misere noMove => exact (movable misere).elim noMove

/-- Take positions `inside` that no move leaves. If no move joins two positions of `P`, and each other
position has a move into `P` or is won at once, then `P` holds just the P-positions. -/
theorem losing_iff (ends : Ends move) (inside P : α → Prop)
    (closed : ∀ x y, inside x → move x y → inside y)
    (law : ∀ x, inside x → (P x ↔ (play = .misere → ∃ y, move x y) ∧ ∀ y, move x y → ¬ P y))
    (x : α) (hx : inside x) : Losing play move x ↔ P x := by
  have both : (P x → Outcome play move x false) ∧ (¬ P x → Outcome play move x true) := by
    induction x using ends.induction with
    | _ x ih =>
      have below := fun y step => ih y step (closed x y hx step)
      refine ⟨fun p => ?_, fun np => ?_⟩
      · have ⟨movable, all⟩ := (law x hx).1 p
        exact .lose movable fun y step => (below y step).2 (all y step)
      · refine Classical.byContradiction fun notWon =>
          np ((law x hx).2 ⟨fun misere => ?_, fun y step p => ?_⟩)
        · exact Classical.byContradiction fun noMove => notWon (.stuck misere fun y step => noMove ⟨y, step⟩)
        · exact notWon (.win step ((below y step).1 p))
  exact ⟨fun lost => Classical.byContradiction fun np => lost.unique (both.2 np), both.1⟩

theorem NimValue.unique {x g h} (first : NimValue move x g) (second : NimValue move x h) : g = h := by
  induction first generalizing h with
  | mex value _ avoids reaches ih =>
    have ⟨value', all', avoids', reaches'⟩ := second
    have same := fun y step => ih y step (all' y step)
    refine Nat.le_antisymm (Nat.not_lt.1 fun less => ?_) (Nat.not_lt.1 fun less => ?_)
    · have ⟨y, step, eq⟩ := reaches _ less
      exact avoids' y step (same y step ▸ eq)
    · have ⟨y, step, eq⟩ := reaches' _ less
      exact avoids y step (same y step ▸ eq)

/-- If no move keeps `G`, and each smaller number is one move away, then `G` gives the nim-values. -/
theorem nimValue_of (ends : Ends move) (inside : α → Prop) (G : α → Nat)
    (closed : ∀ x y, inside x → move x y → inside y)
    (avoids : ∀ x y, inside x → move x y → G y ≠ G x)
    (reaches : ∀ x, inside x → ∀ v < G x, ∃ y, move x y ∧ G y = v)
    (x : α) (hx : inside x) : NimValue move x (G x) := by
  induction x using ends.induction with
  | _ x ih => exact .mex G (fun y step => ih y step (closed x y hx step)) (avoids x · hx) (reaches x hx)

end
