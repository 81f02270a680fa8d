import Conditions

/-! ### From the regions to the printed cases -/

namespace Regions
variable {point : List Int} {c d e : Cond} {P T : Prop} {n u : Int}

/-- Where the condition holds, so does `P`. -/
structure Gives (point : List Int) (c : Cond) (P : Prop) : Prop where
  apply : c.at point → P

theorem Gives.never : Gives point (.not .true) P := ⟨fun never => (never trivial).elim⟩

theorem Gives.or (one : Gives point c P) (two : Gives point d P) : Gives point (.or (.whole c) d) P :=
  ⟨(·.elim one.apply two.apply)⟩

theorem Gives.choice (Q : Int → Prop) [Decidable T] {x y} (test : c.at point ↔ T) (one : Gives point d (Q x))
    (two : Gives point e (Q y)) : Gives point (.ite c d e) (Q (if T then x else y)) :=
  ⟨fun | .inl h => (if_pos (test.1 h.1)).symm ▸ one.apply h.2
       | .inr h => (if_neg (mt test.2 h.1)).symm ▸ two.apply h.2⟩

theorem cons_eq {x y : Int} {l m : List Int} (head : x = y) (tail : l = m) : x :: l = y :: m :=
  head ▸ tail ▸ rfl

theorem chosen (T : Prop) [Decidable T] (x y : Int) :
    T ∧ (if T then x else y) = x ∨ ¬T ∧ (if T then x else y) = y :=
  (Decidable.em T).imp (fun h => ⟨h, if_pos h⟩) fun h => ⟨h, if_neg h⟩

/-! What is linear about a division by a parameter. -/

theorem remainder (n : Int) (pos : 0 < u) : 0 ≤ n % u ∧ n % u < u :=
  ⟨Int.emod_nonneg n (Int.ne_of_gt pos), Int.emod_lt_of_pos n pos⟩

theorem quotient (n k : Int) (pos : 0 < u) :
    (n / u < k ∨ k * u + n % u ≤ n) ∧ (k < n / u ∨ n ≤ k * u + n % u) := by
  have := Int.ediv_mul_add_emod n u
  have := (Int.mul_le_mul_right pos : k * u ≤ n / u * u ↔ _)
  have := (Int.mul_le_mul_right pos : n / u * u ≤ k * u ↔ _)
  omega

theorem residue (n u m k : Int) : n / u % m ≠ k ∨ n = m * (n / u / m * u) + k * u + n % u :=
  Decidable.not_or_of_imp fun eq => by
    rw [← eq, ← Int.mul_assoc, ← Int.add_mul, Int.mul_ediv_add_emod, Int.ediv_mul_add_emod]

theorem division {q r : Int} (eq : n = q * u + r) : ¬(0 ≤ r ∧ r < u) ∨ n / u = q ∧ n % u = r :=
  Decidable.not_or_of_imp fun h =>
    (Int.ediv_emod_unique (Int.lt_of_le_of_lt h.1 h.2)).2 ⟨by rw [eq, Int.mul_comm, Int.add_comm], h⟩

theorem exactly {q : Int} (nonzero : u ≠ 0) (eq : u * q = n) : q = n / u :=
  (Int.ediv_eq_of_eq_mul_right nonzero eq.symm).symm

end Regions
