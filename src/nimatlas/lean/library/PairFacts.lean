import PairSequences

/-! ### Linear facts about any two pairs of a sequence, from number `k` on -/

namespace Pairs
variable {first : List (Nat × Nat)} {times step plus : Int} {pair : Nat → Nat × Nat}

theorem split (k : Nat) {early} (listed : (List.range k).map pair = early) (a b : Nat) :
    (∃ t, pair t = (a, b) ∨ pair t = (b, a)) ↔ ∃ t, k ≤ t ∧ (((a, b) ∈ early ∨ (b, a) ∈ early) ∨
      (pair t).1 = a ∧ (pair t).2 = b ∨ (pair t).1 = b ∧ (pair t).2 = a) := by
  simp only [← listed, List.mem_map, List.mem_range, Prod.ext_iff]
  constructor
  · rintro ⟨t, is⟩
    rcases Nat.lt_or_ge t k with soon | late
    · exact ⟨k, Nat.le_refl k, .inl (is.imp (⟨t, soon, ·⟩) (⟨t, soon, ·⟩))⟩
    · exact ⟨t, late, .inr is⟩
  · rintro ⟨t, _, (⟨i, _, is⟩ | ⟨i, _, is⟩) | is⟩
    · exact ⟨i, .inl is⟩
    · exact ⟨i, .inr is⟩
    · exact ⟨t, is⟩

theorem raised (k : Nat) (n : Int) (late : k ≤ n) : ∃ t : Nat, k ≤ t ∧ t = n := ⟨n.toNat, by omega⟩

theorem square (d : Int) : ∃ s : Nat, d ^ 2 = s - 0 :=
  ⟨d.natAbs * d.natAbs, by rw [Int.natAbs_mul_self]; grind⟩

theorem square_eq {d s : Int} (same : d ^ 2 = s - 0) (n : Int) (is : d = n ∨ d = -n) : s = n * n := by
  rcases is with rfl | rfl <;> grind

/-- At a pair of a quadratic sequence, the square of the difference is linear in `t` and `A`. -/
theorem on_curve {u v w m c t A B d s : Int} (same : d ^ 2 = s - 0)
    (h : B = 1 * A + m * t + c ∧ 2 * A = u * (t * t - t) + 2 * (v * t + w)) (is : d = B - A ∨ d = A - B) :
    u * s = m * m * (2 * A + (u - 2 * v) * t - 2 * w) + 2 * u * m * c * t + u * c * c := by
  rw [square_eq same (m * t + c) (by omega), h.2]
  clear same h is
  grind

theorem withSmaller_eq {t A} (late : first.length ≤ t) :
    withSmaller first times step plus t A = (A, (times * A + step * t + plus).toNat) := by
  rw [withSmaller, List.getD_eq_getElem?_getD, List.getElem?_eq_none late]; rfl

theorem mex_spec (used : List Nat) : mex used ∉ used ∧ ∀ v < mex used, v ∈ used := by
  have small : ∀ x ∈ used, x ≤ used.sum := by
    induction used with
    | nil => nofun
    | cons y _ ih =>
      exact List.forall_mem_cons.2 ⟨Nat.le_add_right .., fun x h => Nat.le_add_left_of_le (ih x h)⟩
  unfold mex
  cases found : (List.range (used.sum + 2)).find? (· ∉ used) with
  | none =>
    have := small _ (by simpa using List.find?_range_eq_none.1 found (used.sum + 1) (by omega))
    omega
  | some x =>
    have ⟨fresh, _, below⟩ := List.find?_range_eq_some.1 found
    exact ⟨by simpa using fresh, fun v less => by simpa using below v less⟩

theorem mem_earlier {next x} :
    ∀ {t}, x ∈ earlier next t ↔ ∃ i < t, x = (byMex next i).1 ∨ x = (byMex next i).2
  | 0 => ⟨nofun, nofun⟩
  | t + 1 => by
    rw [Nat.exists_lt_succ_right, ← mem_earlier, earlier, List.mem_cons, List.mem_cons, ← or_assoc, or_comm]
    rfl

/-- What rises by at least `d` at each step from `k` on. -/
theorem rises {f : Nat → Int} {k i t : Nat} (d : Int) (each : ∀ t, k ≤ t → f t + d ≤ f (t + 1))
    (late : k ≤ i) (le : i ≤ t) : f i + d * t ≤ f t + d * i := by
  induction le with
  | refl => omega
  | @step t le ih => have := each t (Nat.le_trans late le); rw [Int.natCast_succ, Int.mul_add]; grind

theorem of_mex (k : Nat) (defined : pair = byMex (withSmaller first times step plus))
    (checked : let n := first.length; n ≤ k ∧ 1 ≤ times ∧ 2 ≤ times + step ∧
      0 ≤ times * (pair n).1 + step * n + plus ∧ ∀ i < n, (pair i).1 < (pair k).1 ∧ (pair i).2 < (pair k).1) :
    let used := earlier (withSmaller first times step plus) k
    (∀ t, k ≤ t → (pair t).2 = times * (pair t).1 + step * t + plus ∧ (pair t).1 ∉ used) ∧
    (∀ i t, k ≤ i → i < t →
      (pair i).1 + t ≤ (pair t).1 + i ∧ (pair t).1 + 2 * i ≤ (pair i).1 + 2 * t ∧ (pair t).1 ≠ (pair i).2) ∧
    ∀ x, x ∈ used ∨ ∃ t, k ≤ t ∧ (x = (pair t).1 ∨ x = (pair t).2) := by
  have ⟨late, one, two, nonneg, top⟩ := checked
  have mem {x t} := defined ▸ @mem_earlier (withSmaller first times step plus) x t
  have is t (h : first.length ≤ t) := (congrFun defined t).trans (withSmaller_eq h)
  have fresh t (h : first.length ≤ t) i (less : i < t) : (pair t).1 ≠ (pair i).1 ∧ (pair t).1 ≠ (pair i).2 :=
    not_or.1 fun same => (mex_spec _).1 (mem.2 ⟨i, less, by rwa [is t h] at same⟩)
  have cover t (h : first.length ≤ t) v (less : v < (pair t).1) :=
    (@mem v t).1 ((mex_spec _).2 v (by rwa [is t h] at less))
  have up t (h : first.length ≤ t) : (pair t).1 < (pair (t + 1)).1 := Nat.lt_of_not_le fun le =>
    have other := fresh (t + 1) (by omega)
    have ⟨i, less, same⟩ := cover t h _ (Nat.lt_of_le_of_ne le (other t (by omega)).1)
    not_or.2 (other i (by omega)) same
  have smaller {i t} := @rises (fun t => (pair t).1) _ i t 1 fun t h => by have := up t h; omega
  have larger {i t} := @rises (fun t => times * (pair t).1 + step * t + plus) _ i t 2 fun t h => by
    have := Int.mul_le_mul_of_nonneg_left (Int.ofNat_le.2 (up t h)) (Int.le_trans Int.one_nonneg one)
    simp only [Nat.succ_eq_add_one, Int.natCast_add, Int.mul_add, Int.natCast_one, Int.mul_one] at this ⊢
    omega
  have high t (h : first.length ≤ t) : (pair t).2 = times * (pair t).1 + step * t + plus := by
    have := larger (Nat.le_refl _) h
    rw [← Int.toNat_of_nonneg (show 0 ≤ times * (pair t).1 + step * t + plus by omega), is t h]
  have gap t (h : k ≤ t) : (pair (t + 1)).1 ≤ (pair t).1 + 2 := Nat.le_of_not_lt fun far => by
    have skipped v (above : (pair t).1 < v) (below : v < (pair (t + 1)).1) :
        ∃ i, first.length ≤ i ∧ v = times * (pair i).1 + step * i + plus := by
      have ⟨i, less, same⟩ := cover (t + 1) (by omega) v below
      have := smaller late h
      have old : first.length ≤ i := Nat.le_of_not_lt fun soon => by have := top i soon; omega
      exact ⟨i, old, by have := smaller old (Nat.le_of_lt_succ less); have := high i old; omega⟩
    have ⟨i, hi, _⟩ := skipped ((pair t).1 + 1) (by omega) (by omega)
    have ⟨j, hj, _⟩ := skipped ((pair t).1 + 2) (by omega) far
    rcases Nat.lt_or_ge i j with less | le
    · have := larger hi (Nat.le_of_lt less); omega
    · have := larger hj le; omega
  refine ⟨fun t h => ⟨high t (by omega), fun old => ?_⟩, fun i t h less => ?_, fun x => ?_⟩
  · have ⟨i, soon, same⟩ := mem.1 old
    exact not_or.2 (fresh t (by omega) i (by omega)) same
  · have := smaller (Nat.le_trans late h) (Nat.le_of_lt less)
    have := rises (f := fun t => -(pair t).1) (-2) (fun t h => by have := gap t h; omega) h
      (Nat.le_of_lt less)
    exact ⟨by omega, by omega, (fresh t (by omega) i less).2⟩
  · have := smaller late (Nat.le_add_right k (x + 1))
    have ⟨i, _, same⟩ := cover (k + (x + 1)) (by omega) x (by omega)
    exact (Nat.lt_or_ge i k).imp (fun soon => mem.2 ⟨i, soon, same⟩) (⟨i, ·, same⟩)

theorem of_quadratic {u v w : Int} (k : Nat)
    (defined : pair = byQuadratic u v w (withSmaller first times step plus))
    (checked : first.length ≤ k ∧ 1 ≤ u ∧ 0 ≤ u * k + v ∧ 0 ≤ times ∧ 0 ≤ step ∧
      0 ≤ u * (k * (k - 1) / 2) + v * k + w ∧ 0 ≤ times * (pair k).1 + step * k + plus) :
    (∀ t, k ≤ t → (pair t).2 = times * (pair t).1 + step * t + plus ∧
      2 * (pair t).1 = u * (t * t - t) + 2 * (v * t + w)) ∧
    (∀ i t, k ≤ i → i < t → t = i + 1 ∧ (pair t).1 = (pair i).1 + (u * i + v) ∨
      i + 1 < t ∧ (pair i).1 + (u * i + v) + (u * t - u + v) ≤ (pair t).1) ∧
    ∀ x, x < (pair k).1 ∨ ∃ t, k ≤ t ∧ (pair t).1 ≤ x ∧ x < (pair t).1 + (u * t + v) := by
  have ⟨late, one, start, _, _, nonneg, _⟩ := checked
  have grows {c : Int} {i t : Nat} (h : 0 ≤ c) (le : i ≤ t) :=
    Int.mul_le_mul_of_nonneg_left (Int.ofNat_le.2 le) h
  have rise t (h : k ≤ t) : 0 ≤ u * t + v := by have := grows (c := u) (by omega) h; omega
  let f (t : Nat) : Int := u * (t * (t - 1) / 2) + v * t + w
  have next (t : Nat) : f (t + 1) = f t + (u * t + v) := by
    have : ((t + 1 : Nat) : Int) * ((t + 1 : Nat) - 1) = t * (t - 1) + t * 2 := by grind
    simp only [f]; rw [this, Int.add_mul_ediv_right _ _ (by decide)]; grind
  have mono {i t} := @rises f k i t 0 fun t h => by have := rise t h; have := next t; omega
  have is t (h : k ≤ t) := (congrFun defined t).trans (withSmaller_eq (Nat.le_trans late h))
  have low t (h : k ≤ t) : (pair t).1 = f t := by
    have := mono (Nat.le_refl k) h
    rw [is t h]
    exact Int.toNat_of_nonneg (Int.le_trans nonneg (show f k ≤ f t by omega))
  have twice (t : Nat) : 2 * f t = u * (t * t - t) + 2 * (v * t + w) := by
    induction t with
    | zero => simp [f]
    | succ t ih => rw [next, Int.mul_add, ih]; grind
  refine ⟨fun t h => ⟨?_, low t h ▸ twice t⟩, fun i t h less => ?_,
    fun x => (Nat.lt_or_ge x _).imp_right fun above => ?_⟩
  · have := grows (c := step) ‹_› h
    have := @grows times (pair k).1 (pair t).1 ‹_› <| by
      have := mono (Nat.le_refl k) h; have := low t h; have := low k (Nat.le_refl k); omega
    rw [← Int.toNat_of_nonneg (show 0 ≤ times * (pair t).1 + step * t + plus by omega), is t h]
  · obtain ⟨t, rfl⟩ : ∃ s, t = s + 1 := ⟨t - 1, by omega⟩
    rw [low i h, low (t + 1) (by omega), next, Int.natCast_succ, Int.mul_add]
    rcases Nat.eq_or_lt_of_le (Nat.le_of_lt_succ less) with rfl | far
    · exact .inl ⟨rfl, rfl⟩
    · have := mono (i := i + 1) (by omega) far; have := next i; omega
  · refine Classical.byContradiction fun none => ?_
    have below n : f (k + n) ≤ x := by
      induction n with
      | zero => have := low k (Nat.le_refl k); rw [Nat.add_zero]; omega
      | succ n ih =>
        have := low (k + n) (by omega)
        exact next (k + n) ▸ Int.not_lt.1 fun less => none ⟨k + n, by omega, by omega, by omega⟩
    have far := @rises f (k + 1) (k + 1) (k + (x + 2)) 1 (fun t h => by
      have := grows (c := u) (by omega) h; have := next t; rw [Int.natCast_succ, Int.mul_add] at *; omega)
    have := far (Nat.le_refl _) (by omega); have := below (x + 2); have := low (k + 1) (by omega); omega

end Pairs
