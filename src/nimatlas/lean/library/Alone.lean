import SpragueGrundy

/-! ### From the nim-values of single heaps, in a game that splits them, to all sums -/

theorem Sums.Solves.of_alone {move : Nat → List Nat → Prop} {legal : Nat → Prop} {G : Nat → Nat}
    (falls : ∀ x left, legal x → move x left → ∀ y ∈ left, legal y ∧ y < x)
    (values : ∀ x, legal x → NimValue (sumOf move) [x] (G x)) : Solves move legal G := by
  have below (n) : Solves move (fun x => legal x ∧ x < n) G := by
    induction n with
    | zero => exact ⟨nofun, nofun, nofun⟩
    | succ n ih =>
      have less {x left} (ok : legal x ∧ x < n + 1) (step : move x left) (y) (mem : y ∈ left) :=
        (falls x left ok.1 step y mem).imp_right (Nat.lt_of_lt_of_le · (Nat.le_of_lt_succ ok.2))
      refine ⟨fun x ok => ⟨x, fun y ⟨_, step, mem⟩ => ih.ends y (less ok step y mem)⟩,
        fun x _ ok step y mem => (less ok step y mem).imp_right Nat.lt_succ_of_lt, fun x ok => ?_⟩
      have moves {left} : sumOf move [x] left ↔ move x left := by
        refine ⟨?_, fun step => ⟨[], x, left, [], step, rfl, (List.append_nil _).symm⟩⟩
        rintro ⟨_ | ⟨_, _ | _⟩, _, left, _, step, ⟨⟩, rfl⟩
        exact (List.append_nil left).symm ▸ step
      have ⟨_, all, avoids, reaches⟩ := values x ok.1
      have same {left} (step : move x left) :=
        (all left (moves.2 step)).unique (ih.nimValue left (less ok step))
      exact ⟨fun ⟨left, step, eq⟩ => avoids left (moves.2 step) ((same step).trans eq), fun v less =>
        (reaches v less).imp fun _ ⟨step, eq⟩ => ⟨moves.1 step, (same (moves.1 step)).symm.trans eq⟩⟩
  exact ⟨fun x ok => (below (x + 1)).ends x ⟨ok, x.lt_succ_self⟩,
    fun x left ok step y mem => (falls x left ok step y mem).1,
    fun x ok => (below (x + 1)).mex x ⟨ok, x.lt_succ_self⟩⟩
