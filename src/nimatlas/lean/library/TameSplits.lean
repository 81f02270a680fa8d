import Tame

/-! ### That rules which leave one heap or two are tame, from conditions in plain arithmetic

`step x y z` is a move that leaves `y` and `z`, or `y` alone if `z` is 0. `F` says that a heap is firm, `V` is
its nim-value as an integer, and `H` is half of that. -/

namespace Sums

theorem xor_eq_zero {a b : Nat} : a ^^^ b = 0 ↔ a = b :=
  ⟨fun zero => by rw [← xor_cancel a b, zero, Nat.zero_xor], fun eq => eq ▸ Nat.xor_self a⟩

theorem xor_is_low {a b : Nat} : a ^^^ b ≤ 1 ↔ a / 2 = b / 2 := by
  rw [← xor_eq_zero, ← Nat.xor_div_two, Nat.div_eq_zero_iff_lt Nat.two_pos, Nat.lt_succ_iff]

theorem tame_of_pairs {move firm} {G : Nat → Nat} {step : Nat → Nat → Nat → Prop} {F : Nat → Prop}
    {V H : Nat → Int} (cast : ∀ x, G x = V x) (halves : ∀ x, H x = V x / 2)
    (isFirm : ∀ x, firm x = true ↔ F x) (empty : G 0 = 0 ∧ firm 0 = false)
    (sound : ∀ x left, move x left → ∃ y z, step x y z ∧ (left = [y, z] ∨ z = 0 ∧ left = [y]))
    (complete : ∀ x y z, step x y z → move x [y, z] ∨ z = 0 ∧ move x [y])
    (sorts : ∀ x, (F x ∧ ∃ y z, step x y z) ∨ (¬ F x ∧ V x ≤ 1))
    (keeps : ∀ x y z, step x y z → V x ≤ 1 → H y = H z → (F x ∧ (F y ∨ F z)) ∨ (¬ F x ∧ ¬ (F y ∨ F z)))
    (rises : ∀ x y z, step x y z → ¬ F x → V x = 0 → ∃ y z, step x y z ∧ H y = H z ∧ ¬ V y = V z)
    (both : ∀ x, 1 < V x →
      ((∃ y z, step x y z ∧ (F y ∨ F z) ∧ V y = V z) ∧
        ∃ y z, step x y z ∧ (F y ∨ F z) ∧ H y = H z ∧ ¬ V y = V z) ∨
      ((∃ y z, step x y z ∧ ¬ (F y ∨ F z) ∧ V y = V z) ∧
        ∃ y z, step x y z ∧ ¬ (F y ∨ F z) ∧ H y = H z ∧ ¬ V y = V z))
    (x) (_ : True) : Tame move G firm x := by
  have has (b v) : (∃ left, move x left ∧ left.any firm = b ∧ value G left = v) ↔
      ∃ y z, step x y z ∧ (firm y || firm z) = b ∧ G y ^^^ G z = v := by
    have pair (y z) : [y, z].any firm = (firm y || firm z) ∧ value G [y, z] = G y ^^^ G z :=
      ⟨congrArg (firm y || ·) (Bool.or_false _), congrArg (G y ^^^ ·) (value_one z)⟩
    have one (y) : [y].any firm = (firm y || firm 0) ∧ value G [y] = G y ^^^ G 0 := by
      rw [empty.1, empty.2]; exact ⟨rfl, rfl⟩
    constructor
    · rintro ⟨left, moved, rfl, rfl⟩
      obtain ⟨y, z, next, rfl | ⟨rfl, rfl⟩⟩ := sound x left moved
      · exact ⟨y, z, next, (pair y z).imp .symm .symm⟩
      · exact ⟨y, 0, next, (one y).imp .symm .symm⟩
    · rintro ⟨y, z, next, rfl, rfl⟩
      obtain moved | ⟨rfl, moved⟩ := complete x y z next
      · exact ⟨_, moved, pair y z⟩
      · exact ⟨_, moved, one y⟩
  have zero {y z} : G y ^^^ G z = 0 ↔ V y = V z := by rw [xor_eq_zero, ← cast, ← cast, Int.natCast_inj]
  have low {y z} : G y ^^^ G z ≤ 1 ↔ H y = H z := by
    rw [xor_is_low, halves, halves, ← cast, ← cast]; exact Int.natCast_inj.symm
  have one {y z} (h : H y = H z ∧ ¬ V y = V z) : G y ^^^ G z = 1 :=
    Nat.le_antisymm (low.2 h.1) (Nat.pos_of_ne_zero (mt zero.1 h.2))
  have some {y z} : (firm y || firm z) = true ↔ F y ∨ F z := by rw [Bool.or_eq_true, isFirm, isFirm]
  have fickle (no : firm x = false) : ¬ F x := mt (isFirm x).2 (Bool.eq_false_iff.1 no)
  simp only [Tame, has]
  refine ⟨fun no => ?_, fun yes => ?_, ?_, fun no eq _ _ ⟨y, z, next, _⟩ => ?_, fun high => ?_⟩
  · exact Int.ofNat_le.1 (cast x ▸ ((sorts x).resolve_left (fickle no ·.1)).2)
  · have ⟨_, y, z, next⟩ := (sorts x).resolve_right (·.1 ((isFirm x).1 yes))
    exact ⟨_, _, y, z, next, rfl, rfl⟩
  · rintro small _ _ ⟨y, z, next, rfl, rfl⟩ also
    have same := keeps x y z next (cast x ▸ Int.ofNat_le.2 small) (low.1 also)
    rw [Bool.eq_iff_iff, some, isFirm]
    exact (same.elim (And.elim iff_of_true) (And.elim iff_of_false)).symm
  · have ⟨y, z, next, value⟩ := rises x y z next (fickle no) (by rw [← cast, eq]; rfl)
    exact ⟨_, y, z, next, rfl, one value⟩
  · obtain ⟨⟨_, _, a, b, c⟩, _, _, d, e, f⟩ | ⟨⟨_, _, a, b, c⟩, _, _, d, e, f⟩ :=
      both x (cast x ▸ Int.ofNat_lt.2 high)
    · exact ⟨true, ⟨_, _, a, some.2 b, zero.2 c⟩, _, _, d, some.2 e, one f⟩
    · exact ⟨false, ⟨_, _, a, Bool.eq_false_iff.2 (mt some.1 b), zero.2 c⟩,
        _, _, d, Bool.eq_false_iff.2 (mt some.1 e), one f⟩

end Sums
