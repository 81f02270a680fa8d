import SpragueGrundy

/-! ### Bouton's rule for misère play, in a sum of tame heaps

Each heap is firm or fickle, and a sum is firm if some heap of it is. It is P when it is firm with the nim-sum
0, or fickle with the nim-sum 1. A nim-value is low if it is 0 or 1. -/

namespace Sums
variable {move : Nat → List Nat → Prop} {legal : Nat → Prop} {G : Nat → Nat} {firm : Nat → Bool}

/-- For a heap of nim-value `g`. `has b v` says that some option has the firmness `b` and the value `v`. -/
structure TameAt (isFirm : Bool) (g : Nat) (has : Bool → Nat → Prop) : Prop where
  low : isFirm = false → g ≤ 1
  moving : isFirm = true → ∃ b v, has b v
  keeps : g ≤ 1 → ∀ b v, has b v → v ≤ 1 → b = isFirm
  rises : isFirm = false → g = 0 → ∀ b v, has b v → ∃ b, has b 1
  both : 1 < g → ∃ b, has b 0 ∧ has b 1

def Tame (move : Nat → List Nat → Prop) (G : Nat → Nat) (firm : Nat → Bool) (x : Nat) : Prop :=
  TameAt (firm x) (G x) fun b v => ∃ left, move x left ∧ left.any firm = b ∧ value G left = v

def Bouton (isFirm : Bool) (v : Nat) : Prop := v = (!isFirm).toNat

theorem any_within (before left after : List Nat) :
    (before ++ left ++ after).any firm = (left.any firm || (before ++ after).any firm) := by
  simp only [List.any_append]
  rw [Bool.or_comm (before.any firm), Bool.or_assoc]

theorem any_around (before x) (after : List Nat) :
    (before ++ x :: after).any firm = (firm x || (before ++ after).any firm) := by
  rw [List.append_cons, any_within, List.any_cons, List.any_nil, Bool.or_false]

theorem xor_low {a b : Nat} (ha : a ≤ 1) (hb : b ≤ 1) : a ^^^ b ≤ 1 :=
  Nat.le_of_lt_succ (Nat.xor_lt_two_pow (n := 1) (Nat.lt_succ_of_le ha) (Nat.lt_succ_of_le hb))

theorem fickle_low : ∀ {s}, (∀ x ∈ s, Tame move G firm x) → s.any firm = false → value G s ≤ 1
  | [], _, _ => Nat.zero_le 1
  | x :: _, all, fickle =>
    have ⟨here, there⟩ := Bool.or_eq_false_iff.1 fickle
    xor_low ((all x (.head _)).low here) (fickle_low (fun y mem => all y (.tail _ mem)) there)

section OneHeap
/-! The heap that moves has the firmness `f` and the value `g`, and the other heaps together `F` and `r`. -/
variable {f F : Bool} {g r : Nat} {has : Bool → Nat → Prop}

theorem TameAt.leaves (h : TameAt f g has) (rest : F = false → r ≤ 1) {b v} (option : has b v)
    (before : Bouton (f || F) (g ^^^ r)) (after : Bouton (b || F) (v ^^^ r)) : v = g := by
  have hg := (xor_cancel g r).symm.trans (congrArg (· ^^^ r) before)
  have hv := (xor_cancel v r).symm.trans (congrArg (· ^^^ r) after)
  cases F
  · have low {b} := xor_low (Bool.toNat_le b) (rest rfl)
    rw [hg, hv, h.keeps (hg ▸ low) b v option (hv ▸ low)]
  · rw [hg, hv, Bool.or_true, Bool.or_true]

theorem TameAt.of_firm (h : TameAt f g has) (rest : F = false → r ≤ 1) (some : (f || F) = true) (less : r < g)
    (option : ∃ b, has b r) : ∃ b v, has b v ∧ Bouton (b || F) (v ^^^ r) := by
  have ⟨b, option⟩ := option
  cases F
  · rw [Bool.or_false] at some
    refine (Nat.lt_or_ge 1 g).elim (fun high => ?_) fun low => ?_
    · have ⟨b, zero, one⟩ := h.both high
      obtain rfl | rfl := Nat.le_one_iff_eq_zero_or_eq_one.1 (rest rfl) <;> cases b
      all_goals first | exact ⟨_, _, zero, rfl⟩ | exact ⟨_, _, one, rfl⟩
    · exact ⟨b, r, option, by rw [h.keeps low b r option (rest rfl), some]; exact Nat.xor_self r⟩
  · exact ⟨b, r, option, by rw [Bool.or_true]; exact Nat.xor_self r⟩

theorem TameAt.of_fickle (h : TameAt false g has) (mex : ∀ v < g, ∃ b, has b v) {b v} (option : has b v) :
    has false (1 ^^^ g) := by
  obtain rfl | rfl := Nat.le_one_iff_eq_zero_or_eq_one.1 (h.low rfl)
  · have ⟨b, one⟩ := h.rises rfl rfl b v option
    exact h.keeps (Nat.zero_le 1) b 1 one (Nat.le_refl 1) ▸ one
  · have ⟨b, zero⟩ := mex 0 Nat.one_pos
    exact h.keeps (Nat.le_refl 1) b 0 zero (Nat.zero_le 1) ▸ zero

end OneHeap

theorem Solves.law (h : Solves move legal G) (tame : ∀ x, legal x → Tame move G firm x) {s}
    (all : ∀ x ∈ s, legal x) : Bouton (s.any firm) (value G s) ↔
      (∃ t, sumOf move s t) ∧ ∀ t, sumOf move s t → ¬ Bouton (t.any firm) (value G t) := by
  have parts {before x after} (eq : s = before ++ x :: after) :
      legal x ∧ ((before ++ after).any firm = false → value G (before ++ after) ≤ 1) := by
    simp only [eq, List.forall_mem_append, List.forall_mem_cons] at all
    exact ⟨all.2.1, fickle_low fun y mem => tame y (List.forall_mem_append.2 ⟨all.1, all.2.2⟩ y mem)⟩
  refine ⟨fun lost => ⟨?_, ?_⟩, fun ⟨⟨_, before, x, left, after, step, eq, _⟩, stuck⟩ => ?_⟩
  · cases sort : s.any firm
    · have ⟨_, _, _, reaches⟩ := h.nimValue s all
      rw [sort] at lost
      exact (reaches 0 (Nat.lt_of_succ_le (Nat.le_of_eq lost.symm))).imp fun _ => And.left
    · have ⟨x, mem, isFirm⟩ := List.any_eq_true.1 sort
      have ⟨_, _, left, step, _⟩ := (tame x (all x mem)).moving isFirm
      have ⟨before, after, eq⟩ := List.append_of_mem mem
      exact ⟨_, before, x, left, after, step, eq, rfl⟩
  · rintro _ ⟨before, x, left, after, step, eq, rfl⟩ next
    rw [eq, any_around, value_around] at lost
    rw [any_within, value_within] at next
    have ⟨ok, rest⟩ := parts eq
    exact (h.mex x ok).1 ⟨left, step, (tame x ok).leaves rest ⟨left, step, rfl, rfl⟩ lost next⟩
  · have no {before x after} (eq : s = before ++ x :: after) {b v} :
        (∃ left, move x left ∧ left.any firm = b ∧ value G left = v) →
        ¬ Bouton (b || (before ++ after).any firm) (v ^^^ value G (before ++ after)) := by
      rintro ⟨left, step, rfl, rfl⟩
      exact any_within .. ▸ value_within .. ▸ stuck _ ⟨before, x, left, after, step, eq, rfl⟩
    have lower {x} (ok : legal x) (v) (less : v < G x) :
        ∃ b left, move x left ∧ left.any firm = b ∧ value G left = v :=
      have ⟨left, step, eq⟩ := (h.mex x ok).2 v less
      ⟨_, left, step, rfl, eq⟩
    cases sort : s.any firm
    · refine Nat.le_antisymm (fickle_low (fun x mem => tame x (all x mem)) sort)
        (Nat.pos_of_ne_zero fun zero => ?_)
      rw [eq, any_around, Bool.or_eq_false_iff] at sort
      have ok := (parts eq).1
      refine no eq (TameAt.of_fickle (sort.1 ▸ tame x ok) (lower ok) ⟨left, step, rfl, rfl⟩) ?_
      rw [sort.2, Nat.xor_assoc, ← value_around, ← eq, zero]
      rfl
    · refine Nat.eq_zero_of_not_pos fun pos => ?_
      have ⟨before, x, after, eq, less⟩ := exists_lower pos
      have ⟨ok, rest⟩ := parts eq
      rw [Nat.zero_xor] at less
      rw [eq, any_around] at sort
      have ⟨_, _, option, lost⟩ := (tame x ok).of_firm rest sort less (lower ok _ less)
      exact no eq option lost

theorem Solves.misere (h : Solves move legal G) (tame : ∀ x, legal x → Tame move G firm x) (s)
    (all : ∀ x ∈ s, legal x) :
    Losing .misere (sumOf move) s ↔ nimSum (s.map G) = if s.any firm then 0 else 1 := by
  have both : (Bouton (s.any firm) (value G s) → Outcome .misere (sumOf move) s false) ∧
      (¬ Bouton (s.any firm) (value G s) → Outcome .misere (sumOf move) s true) := by
    induction h.acc all with
    | intro s _ ih =>
      have below := fun t step => ih t step (h.stays all step)
      rw [h.law tame all]
      refine ⟨fun ⟨movable, no⟩ => .lose (fun _ => movable) fun t step => (below t step).2 (no t step), ?_⟩
      refine fun other => Classical.byContradiction fun notWon => other ⟨?_, fun t step lost => ?_⟩
      · exact Classical.byContradiction fun noMove => notWon (.stuck rfl fun t step => noMove ⟨t, step⟩)
      · exact notWon (.win step ((below t step).1 lost))
  rw [show (if s.any firm then 0 else 1) = (!s.any firm).toNat by cases s.any firm <;> rfl]
  exact ⟨fun lost => Classical.byContradiction fun other => lost.unique (both.2 other), both.1⟩

end Sums
