import GuySmith
import Bitsets
import Tame

/-! ### An octal game is tame if its first heaps are, for the matching of moves keeps the sorts too -/

namespace Octal
open Bitsets Sums
variable {code : List Nat} {G : Nat → Nat} {firm : Nat → Bool} {q p x : Nat}

def options (code : List Nat) (x : Nat) : List (List Nat) :=
  (if x ∈ takes code 0 then [[]] else []) ++ (((takes code 1).filter (· < x)).map fun k => [x - k]) ++
    (takes code 2).flatMap fun k => (List.range (x - k - 1)).map fun a => [a + 1, x - k - (a + 1)]

theorem mem_options {left} : left ∈ options code x ↔ Move code x left := by
  simp only [options, List.mem_append, List.mem_ite_nil_right, List.mem_singleton, List.mem_map,
    List.mem_filter,
    List.mem_flatMap, List.mem_range, decide_eq_true_eq]
  constructor
  · rintro ((⟨mem, rfl⟩ | ⟨k, ⟨mem, _⟩, rfl⟩) | ⟨k, mem, a, _, rfl⟩)
    · exact .none mem
    · exact .one k mem (by omega)
    · exact .two k mem (by omega)
  · rintro (mem | @⟨a, k, mem, sum⟩ | @⟨a, b, k, mem, sum⟩)
    · exact .inl (.inl ⟨mem, rfl⟩)
    · exact .inl (.inr ⟨k, ⟨mem, by omega⟩, by congr 1; omega⟩)
    · exact .inr ⟨k, mem, a - 1, by omega, by simp only [List.cons.injEq, and_true]; omega⟩

def isTame (code : List Nat) (G : Nat → Nat) (firm : Nat → Bool) (x : Nat) : Bool :=
  let sorts := (options code x).map fun left => (left.any firm, value G left)
  decide (firm x = false → G x ≤ 1) && decide (firm x = true → sorts ≠ []) &&
    decide (G x ≤ 1 → ∀ sort ∈ sorts, sort.2 ≤ 1 → sort.1 = firm x) &&
    decide (firm x = false → G x = 0 → sorts ≠ [] → ∃ b, (b, 1) ∈ sorts) &&
    decide (1 < G x → ∃ b, (b, 0) ∈ sorts ∧ (b, 1) ∈ sorts)

theorem tame (q p) (values : Periodic G q p) (sorts : Periodic firm q p) (fits : IsCode code ∧ 0 < q)
    (first : Below (isTame code G firm) (2 * q + p + code.length + p)) (x) (_ : True) :
    Tame (octal code) G firm x := by
  refine Mex.by_periods (law := Tame (octal code) G firm) values.1 (start := 2 * q + p + code.length)
    (fun x low => ?_) (fun x far law => ?_) x
  · have has (b v) : (∃ left, octal code x left ∧ left.any firm = b ∧ value G left = v) ↔
        (b, v) ∈ (options code x).map fun left => (left.any firm, value G left) := by
      simp only [List.mem_map, mem_options, move_iff fits.1, Prod.mk.injEq]
    have check := first x low
    simp only [isTame, Bool.and_eq_true, decide_eq_true_eq] at check
    have ⟨⟨⟨⟨low, moving⟩, keeps⟩, rises⟩, both⟩ := check
    simp only [Tame, has]
    exact ⟨low, fun h => have ⟨_, mem⟩ := List.exists_mem_of_ne_nil _ (moving h); ⟨_, _, mem⟩,
      fun h _ _ => keeps h _, fun h zero _ _ mem => rises h zero (List.ne_nil_of_mem mem), both⟩
  · have pairs : Periodic (fun x => (firm x, G x)) q p :=
      ⟨values.1, fun x late => Prod.ext (sorts.2 x late) (values.2 x late)⟩
    have alike (b v) := matching (x := x) fits.1 pairs fits.2 (Nat.le_succ_of_le far)
      fun left => left.any (·.1) = b ∧ nimSum (left.map (·.2)) = v
    simp only [List.any_map, List.map_map, Function.comp_def] at alike
    simpa only [Tame, value, alike, values.2 x (by omega), sorts.2 x (by omega)] using law

end Octal
