import Symbols

/-! ### Ferguson's shift: the misère outcomes of a subtraction game are the normal ones, a least move later -/

namespace Symbols
variable {moves : List Nat} {k q p : Nat}

/-- `k` is the least move. -/
abbrev IsLeast (moves : List Nat) (k : Nat) : Prop := 0 < k ∧ k ∈ moves ∧ ∀ m ∈ moves, k ≤ m

theorem losing_law (moves : List Nat) (x : Nat) : Losing .normal (subtraction moves) x ↔
    ∀ y, subtraction moves x y → ¬ Losing .normal (subtraction moves) y := by
  refine ⟨fun lost y step h => lost.unique (.win step h), fun all => ?_⟩
  have losing := (symbol_obeys moves 1).losing Nat.one_pos
  refine (losing x).2 (Nat.eq_zero_of_not_pos fun pos => ?_)
  have ⟨y, step, zero⟩ := exists_option (P := (symbol moves 1 · = 0)).2 ((symbol_obeys moves 1 x).2.2 0 pos)
  exact all y step ((losing y).2 zero)

theorem misere_iff (least : IsLeast moves k) (x : Nat) :
    Losing .misere (subtraction moves) x ↔ k ≤ x ∧ Losing .normal (subtraction moves) (x - k) := by
  refine losing_iff ends (fun _ => True) (fun x => k ≤ x ∧ Losing .normal (subtraction moves) (x - k))
    (fun _ _ _ _ => trivial) (fun x _ => ⟨fun ⟨le, lost⟩ => ⟨fun _ => ?_, ?_⟩, fun ⟨movable, all⟩ => ?_⟩)
    x trivial
  · exact ⟨x - k, k, least.2.1, least.1, Nat.sub_add_cancel le⟩
  · exact fun y ⟨m, mem, pos, eq⟩ ⟨le, h⟩ =>
      (losing_law ..).1 lost _ ⟨m, mem, pos, by rw [← eq, Nat.sub_add_comm le]⟩ h
  · have ⟨_, m, mem, _, eq⟩ := movable rfl
    have le : k ≤ x := eq ▸ Nat.le_add_left_of_le (least.2.2 m mem)
    refine ⟨le, (losing_law ..).2 fun y ⟨m, mem, pos, eq⟩ h => all (y + k) ⟨m, mem, pos, ?_⟩ ?_⟩
    · rw [Nat.add_right_comm, eq, Nat.sub_add_cancel le]
    · exact ⟨Nat.le_add_left .., by rwa [Nat.add_sub_cancel]⟩

theorem misere_add (least : IsLeast moves k) (x : Nat) :
    Losing .misere (subtraction moves) (x + k) = Losing .normal (subtraction moves) x := by
  rw [misere_iff least, Nat.add_sub_cancel, and_iff_right (Nat.le_add_left ..)]

/-- The period stays, and so does a preperiod of 0. Any other grows by the least move. -/
theorem least_misere (least : IsLeast moves k) (h : LeastPeriodic (Losing .normal (subtraction moves)) q p) :
    LeastPeriodic (Losing .misere (subtraction moves)) (if q = 0 then 0 else q + k) p := by
  refine ⟨⟨h.1.1, fun x late => ?_⟩, fun q' p' h' => ?_⟩
  · refine (Nat.lt_or_ge x k).elim (fun low => ?_) fun high => ?_
    · have zero : q = 0 := by split at late <;> omega
      have lost : Losing .normal (subtraction moves) (x + p) := h.1.2 x (zero ▸ x.zero_le) ▸
        (losing_law ..).2 fun _ ⟨m, mem, _, eq⟩ _ =>
          Nat.not_le.2 low (eq ▸ Nat.le_add_left_of_le (least.2.2 m mem))
      rw [misere_iff least, misere_iff least]
      exact propext (iff_of_false
        (fun ⟨le, h⟩ => (losing_law ..).1 lost _ ⟨k, least.2.1, least.1, Nat.sub_add_cancel le⟩ h)
        fun ⟨le, _⟩ => Nat.not_le.2 low le)
    · obtain ⟨y, rfl⟩ := Nat.exists_eq_add_of_le' high
      rw [Nat.add_right_comm, misere_add least, misere_add least, h.1.2 y (by split at late <;> omega)]
  · have ⟨early, short⟩ := h.2 (q' - k) p' ⟨h'.1, fun x late => by
      rw [← misere_add least, ← misere_add least, Nat.add_right_comm, h'.2 _ (Nat.le_add_of_sub_le late)]⟩
    exact ⟨by split <;> omega, short⟩

end Symbols
