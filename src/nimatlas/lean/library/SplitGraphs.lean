import Graphs
import SpragueGrundy

/-! ### Nim-values from their graph, where a move may leave several heaps -/

namespace Automata

/-- The heaps have values by `R` whose nim-sum is `g`. -/
def Valued (R : Nat → Nat → Prop) : List Nat → Nat → Prop
  | [], g => g = 0
  | [x], g => R x g
  | x :: rest, g => ∃ u, R x u ∧ ∃ w, Valued R rest w ∧ g = u ^^^ w

theorem valued_iff {R : Nat → Nat → Prop} {legal : Nat → Prop} {G}
    (graph : ∀ x g, R x g ↔ legal x ∧ G x = g) : ∀ s g, Valued R s g ↔ (∀ x ∈ s, legal x) ∧ Sums.value G s = g
  | [], g => ⟨fun eq => ⟨nofun, eq.symm⟩, (·.2.symm)⟩
  | [x], g => by rw [Sums.value_one, List.forall_mem_singleton]; exact graph x g
  | x :: y :: rest, g => by
    show (∃ u, R x u ∧ ∃ w, Valued R (y :: rest) w ∧ g = u ^^^ w) ↔ _
    simp only [graph, valued_iff graph (y :: rest), List.forall_mem_cons (a := x), Sums.value_cons x]
    exact ⟨fun ⟨_, ⟨first, u⟩, _, ⟨others, w⟩, eq⟩ => ⟨⟨first, others⟩, by rw [eq, u, w]⟩,
      fun ⟨all, eq⟩ => ⟨_, ⟨all.1, rfl⟩, _, ⟨all.2, rfl⟩, eq.symm⟩⟩

theorem nimValue_of_splits {move rules : Nat → List Nat → Prop} (legal : Nat → Prop) (R : Nat → Nat → Prop)
    (moves : ∀ x left, legal x → (move x left ↔ 0 < x ∧ rules x left ∧ ∀ y ∈ left, legal y))
    (falls : ∀ x left, 0 < x → legal x → rules x left → (∀ y ∈ left, legal y) → ∀ y ∈ left, y < x)
    (total : ∀ x, legal x → ∃ g, legal x ∧ R x g)
    (avoids : ∀ x g, legal x → legal x ∧ R x g →
      ¬(0 < x ∧ ∃ left, rules x left ∧ Valued (fun y g => legal y ∧ R y g) left g))
    (reaches : ∀ x h, legal x → (∃ g, (legal x ∧ R x g) ∧ h < g) →
      0 < x ∧ ∃ left, rules x left ∧ Valued (fun y g => legal y ∧ R y g) left h) (x) (hx : legal x) :
    (∀ g, NimValue (sumOf move) [x] g ↔ R x g) ∧ ∃ g, R x g ∧ NimValue (sumOf move) [x] g := by
  have ⟨G, graph, only⟩ := function_of_graph total avoids reaches
  have valued := valued_iff (R := fun y g => legal y ∧ R y g) (legal := legal) (G := G) fun y g =>
    ⟨fun h => ⟨h.1, only h.1 h⟩, fun h => h.2 ▸ graph y h.1⟩
  have solves : Sums.Solves move legal G := by
    refine ⟨fun x => ?_, fun x left hx step => ((moves x left hx).1 step).2.2,
      fun x hx => ⟨?_, fun h lt => ?_⟩⟩
    · induction x using Nat.strongRecOn with
      | _ x ih =>
        refine fun hx => ⟨x, fun y ⟨left, step, mem⟩ => ?_⟩
        have ⟨pos, rule, all⟩ := (moves x left hx).1 step
        exact ih y (falls x left pos hx rule all y mem) (all y mem)
    · intro ⟨left, step, eq⟩
      have ⟨pos, rule, all⟩ := (moves x left hx).1 step
      exact avoids x _ hx (graph x hx) ⟨pos, left, rule, (valued ..).2 ⟨all, eq⟩⟩
    · have ⟨pos, left, rule, found⟩ := reaches x h hx ⟨_, graph x hx, lt⟩
      have ⟨all, eq⟩ := (valued ..).1 found
      exact ⟨left, (moves x left hx).2 ⟨pos, rule, all⟩, eq⟩
  have value := solves.alone x hx
  exact ⟨fun g => ⟨(value.unique · ▸ (graph x hx).2), fun r => only hx ⟨hx, r⟩ ▸ value⟩,
    _, (graph x hx).2, value⟩

end Automata
