import Takings

/-! ### Subtracting the powers of `b`

Modulo the period each power fixes the next. So once a residue recurs, larger powers add no new option. -/

theorem Bitsets.Tabled.of_powers {table G p b} (last count) (h : Tabled table G (b ^ last + p))
    (repeats : Periodic G 0 p)
    (fits : 0 < b ∧ b ^ last + p ≤ b ^ count ∧ ∃ k ≤ last, b ^ (last + 1) % p = b ^ k % p)
    (differ : ((List.range count).map (b ^ ·)).all (Bitsets.avoids (b ^ last + p) table 0 · 0))
    (lower : Below (Bitsets.reaches (b ^ last + p) table
      (toValue (b ^ last + p) table ((List.range count).map (b ^ ·)))) (2 ^ table.length)) :
    ∀ x, NimValue (subtracting fun m => ∃ k, m = b ^ k) x (G x) := by
  have ⟨pos, past, recurs⟩ := fits
  have residue (k) : ∃ i ≤ last, b ^ k % p = b ^ i % p := by
    induction k with
    | zero => exact ⟨0, last.zero_le, rfl⟩
    | succ k ih =>
      have ⟨i, le, eq⟩ := ih
      rw [Nat.pow_succ, Nat.mul_mod, eq, ← Nat.mul_mod]
      exact (Nat.lt_or_eq_of_le le).elim (fun less => ⟨i + 1, less, rfl⟩) fun eq => eq ▸ recurs
  refine Mex.nimValue takings_end <| Mex.by_periods repeats.1
    (h.mex_of_list ?_ ?_ differ lower) fun x far law => ?_
  · rintro _ low ⟨k, rfl⟩
    exact List.mem_map_of_mem (List.mem_range.2 (Nat.not_le.1 fun le =>
      Nat.not_le.2 low (Nat.le_trans past (Nat.pow_le_pow_right pos le))))
  · exact List.forall_mem_map.2 fun k _ => ⟨⟨k, rfl⟩, Nat.pow_pos pos⟩
  rw [Mex.At, repeats.2 x x.zero_le]
  refine ⟨?_, fun v less => ?_⟩
  · rintro ⟨y, ⟨_, ⟨k, rfl⟩, _, eq⟩, same⟩
    have ⟨i, le, alike⟩ := residue k
    obtain ⟨z, rfl⟩ := Nat.exists_eq_add_of_le' (Nat.le_trans (Nat.pow_le_pow_right pos le) far)
    refine law.1 ⟨z, ⟨_, ⟨i, rfl⟩, Nat.pow_pos pos, rfl⟩, Eq.trans ?_ same⟩
    have := Nat.div_add_mod (b ^ k) p
    have := Nat.div_add_mod (b ^ i) p
    rw [← repeats.add_mul y.zero_le (b ^ k / p), ← repeats.add_mul z.zero_le (b ^ i / p + 1), Nat.mul_succ]
    exact congrArg G (by omega)
  · have ⟨y, ⟨m, ok, pos, eq⟩, value⟩ := law.2 v less
    exact ⟨y + p, ⟨m, ok, pos, by rw [Nat.add_right_comm, eq]⟩, (repeats.2 y y.zero_le).trans value⟩
