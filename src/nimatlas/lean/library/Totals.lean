import Largest
import Columns
import Tame

/-! ### How the nim-sum, the largest and the sum of some numbers bear on one another -/

namespace Sums

theorem xor_add (a : Nat) : ∀ b, ∃ carry, a + b = (a ^^^ b) + 2 * carry := by
  induction a using Nat.div2Induction with
  | ind a ih =>
    refine fun b => a.eq_zero_or_pos.elim
      (fun zero => ⟨0, by rw [zero, Nat.zero_xor, Nat.zero_add]; rfl⟩) fun pos => ?_
    have ⟨carry, halves⟩ := ih pos (b / 2)
    have last := @Nat.xor_mod_two_eq_one a b
    rw [← Nat.xor_div_two] at halves
    exact ⟨2 * carry + (a % 2 + b % 2) / 2, by omega⟩

theorem totals : ∀ values : List Nat, (∃ carry, values.sum = nimSum values + 2 * carry) ∧
    greatest values ≤ values.sum ∧ (greatest values ≤ 1 → nimSum values ≤ 1) ∧
    (greatest values = 0 → values.sum = 0)
  | [] => ⟨⟨0, rfl⟩, by decide⟩
  | v :: values => by
    have ⟨⟨carry, sum⟩, le, low, zero⟩ := totals values
    have ⟨more, eq⟩ := xor_add v (nimSum values)
    refine ⟨⟨carry + more, ?_⟩, Nat.max_le.2 ⟨Nat.le_add_right .., Nat.le_add_left_of_le le⟩,
      fun h => xor_low (Nat.max_le.1 h).1 (low (Nat.max_le.1 h).2), fun h => ?_⟩
    · change v + values.sum = (v ^^^ nimSum values) + _
      omega
    · exact Nat.add_eq_zero_iff.2 ((Nat.max_eq_zero_iff.1 h).imp_right zero)

theorem le_greatest {v} : ∀ {values}, v ∈ values → v ≤ greatest values
  | _, .head _ => Nat.le_max_left ..
  | _, .tail _ mem => Nat.le_trans (le_greatest mem) (Nat.le_max_right ..)

theorem greatest_mem : ∀ {values}, values ≠ [] → greatest values ∈ values
  | [v], _ => List.mem_singleton.2 (Nat.max_zero v)
  | v :: w :: values, _ => by
    change max v (greatest (w :: values)) ∈ _
    rw [Nat.max_def]
    split
    · exact .tail _ (greatest_mem nofun)
    · exact .head _

theorem some_iff {values} (some : values ≠ []) (P : Nat → Prop) (rises : ∀ a b, a ≤ b → P a → P b) :
    (∃ v ∈ values, P v) ↔ P (greatest values) :=
  ⟨fun ⟨_, mem, h⟩ => rises _ _ (le_greatest mem) h, fun h => ⟨_, greatest_mem some, h⟩⟩

theorem all_iff {values} (some : values ≠ []) (P : Nat → Prop) (falls : ∀ a b, a ≤ b → P b → P a) :
    (∀ v ∈ values, P v) ↔ P (greatest values) :=
  ⟨fun h => h _ (greatest_mem some), fun h _ mem => falls _ _ (le_greatest mem) h⟩

theorem evenColumns_iff (values) : EvenColumns values ↔ nimSum values = 0 := by
  have bit (k) : values.countP (·.testBit k) % 2 = ((nimSum values).testBit k).toNat := by
    induction values with
    | nil => exact (congrArg Bool.toNat (Nat.zero_testBit k)).symm
    | cons v values ih =>
      change _ = ((v ^^^ nimSum values).testBit k).toNat
      rw [List.countP_cons, Nat.add_mod, ih, Nat.testBit_xor]
      cases v.testBit k <;> cases (nimSum values).testBit k <;> rfl
  simp only [EvenColumns, bit, Bool.toNat_eq_zero]
  exact ⟨fun h => Nat.eq_of_testBit_eq fun k => (h k).trans (Nat.zero_testBit k).symm,
    fun zero k => zero ▸ Nat.zero_testBit k⟩

/-- Whether some heap is firm, as a number: one is, if a value is above 1. -/
theorem firm_count {move G} {firm : Nat → Prop} [DecidablePred firm] {s : List Nat} (some : s.map G ≠ [])
    (tame : ∀ x ∈ s, Tame move G (firm ·) x) : ∃ count, ((∃ x ∈ s, firm x) ↔ 0 < count) ∧
      (1 < greatest (s.map G) → 0 < count) := by
  have same : (∃ x ∈ s, firm x) ↔ 0 < s.countP (firm ·) := by
    simp only [List.countP_pos_iff, decide_eq_true_eq]
  have ⟨x, mem, eq⟩ := List.mem_map.1 (greatest_mem some)
  exact ⟨_, same, fun high => same.1 ⟨x, mem, Decidable.byContradiction fun no =>
    Nat.not_lt.2 ((tame x mem).low (decide_eq_false no)) (eq ▸ high)⟩⟩

theorem high_iff {G : Nat → Nat} {s : List Nat} (some : s.map G ≠ []) :
    (∃ x ∈ s, 1 < G x) ↔ 1 < greatest (s.map G) := by
  rw [← some_iff some (1 < ·) fun _ _ le high => Nat.lt_of_lt_of_le high le]
  exact ⟨fun ⟨_, mem, h⟩ => ⟨_, List.mem_map_of_mem mem, h⟩, fun ⟨_, mem, h⟩ =>
    have ⟨x, mem, eq⟩ := List.mem_map.1 mem; ⟨x, mem, eq ▸ h⟩⟩

end Sums
