import Sums
import NimSum
import Mex

/-! ### Sprague and Grundy's theorem: the nim-value of a sum of heaps is the nim-sum of theirs -/

namespace Sums
variable {move : Nat → List Nat → Prop} {legal : Nat → Prop} {G : Nat → Nat} {s t : List Nat}

def value (G : Nat → Nat) (s : List Nat) : Nat := nimSum (s.map G)

theorem value_cons (x s) : value G (x :: s) = G x ^^^ value G s := rfl

theorem value_one (x) : value G [x] = G x := Nat.xor_zero _

theorem value_append : ∀ s t, value G (s ++ t) = value G s ^^^ value G t
  | [], _ => (Nat.zero_xor _).symm
  | x :: s, t => by rw [List.cons_append, value_cons, value_cons, value_append s t, Nat.xor_assoc]

theorem value_within (before left after) :
    value G (before ++ left ++ after) = value G left ^^^ value G (before ++ after) := by
  simp only [value_append]
  rw [Nat.xor_comm (value G before), Nat.xor_assoc]

theorem value_around (before x after) :
    value G (before ++ x :: after) = G x ^^^ value G (before ++ after) := by
  rw [List.append_cons, value_within, value_one]

theorem xor_cancel (a b : Nat) : a ^^^ b ^^^ b = a := by rw [Nat.xor_assoc, Nat.xor_self, Nat.xor_zero]

theorem xor_lt {a d k : Nat} (top : d < 2 ^ (k + 1)) (set : d.testBit k) (has : a.testBit k) :
    a ^^^ d < a := by
  refine Nat.lt_of_div_lt_div (c := 2 ^ k) ?_
  have high : (a ^^^ d) / 2 ^ k / 2 = a / 2 ^ k / 2 := by
    rw [Nat.div_div_eq_div_mul, Nat.div_div_eq_div_mul, ← Nat.pow_succ, Nat.xor_div_two_pow,
      Nat.div_eq_of_lt top, Nat.xor_zero]
  have clear : (a ^^^ d).testBit k = false := by rw [Nat.testBit_xor, set, has]; rfl
  simp only [Nat.testBit_eq_decide_div_mod_eq, decide_eq_true_eq, decide_eq_false_iff_not] at has clear
  omega

theorem exists_bit {k} : ∀ {s}, (value G s).testBit k → ∃ x ∈ s, (G x).testBit k
  | [], h => nomatch (Nat.zero_testBit k).symm.trans h
  | x :: s, h => by
    cases here : (G x).testBit k
    · rw [value_cons, Nat.testBit_xor, here, Bool.false_xor] at h
      exact (exists_bit h).imp fun _ => And.imp_left (.tail _)
    · exact ⟨x, .head _, here⟩

/-- Bouton's move: any smaller nim-sum comes from lowering one value, which has the top bit that changes. -/
theorem exists_lower {v} (less : v < value G s) :
    ∃ before x after, s = before ++ x :: after ∧ v ^^^ value G (before ++ after) < G x := by
  have cancel : value G s ^^^ (v ^^^ value G s) = v := by rw [Nat.xor_comm, xor_cancel]
  have set := Nat.testBit_log2 (n := v ^^^ value G s) fun zero => by
    rw [zero, Nat.xor_zero] at cancel
    exact Nat.ne_of_gt less cancel
  have has : (value G s).testBit (v ^^^ value G s).log2 := Decidable.byContradiction fun no => by
    have := xor_lt (a := v) Nat.lt_log2_self set (by simpa [no] using set)
    rw [← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor] at this
    exact Nat.lt_asymm less this
  have ⟨x, mem, bit⟩ := exists_bit has
  obtain ⟨before, after, rfl⟩ := List.append_of_mem mem
  refine ⟨before, x, after, rfl, Nat.lt_of_le_of_lt (Nat.le_of_eq ?_) (xor_lt Nat.lt_log2_self set bit)⟩
  rw [value_around, Nat.xor_comm (G x), Nat.xor_comm (G x), ← Nat.xor_assoc, xor_cancel]

/-- On the `legal` heaps play ends, and `G` is the mex of the nim-sums of the options. -/
structure Solves (move : Nat → List Nat → Prop) (legal : Nat → Prop) (G : Nat → Nat) : Prop where
  ends : ∀ x, legal x → Acc (fun y x => ∃ left, move x left ∧ y ∈ left) x
  closed : ∀ x left, legal x → move x left → ∀ y ∈ left, legal y
  mex : ∀ x, legal x → Mex (fun v => ∃ left, move x left ∧ value G left = v) (G x)

/-- For moves that leave only smaller heaps. -/
theorem Solves.of_falling (falls : ∀ x left, move x left → ∀ y ∈ left, y < x)
    (mex : ∀ x, Mex (fun v => ∃ left, move x left ∧ value G left = v) (G x)) :
    Solves move (fun _ => True) G :=
  ⟨fun x _ => (ends_of_size id fun x y ⟨left, step, mem⟩ => falls x left step y mem).apply x,
    fun _ _ _ _ _ _ => trivial, fun x _ => mex x⟩

theorem acc_cons {x} (h : Acc (fun y x => ∃ left, move x left ∧ y ∈ left) x) :
    ∀ s, Acc (fun t s => sumOf move s t) s → Acc (fun t s => sumOf move s t) (x :: s) := by
  induction h with
  | intro x _ smaller =>
    intro s rest
    induction rest with
    | intro s rest ih =>
      refine ⟨_, ?_⟩
      rintro _ ⟨_ | ⟨_, before⟩, y, left, after, step, ⟨⟩, rfl⟩
      · have all := fun y mem => smaller y ⟨left, step, mem⟩
        clear step
        induction left with
        | nil => exact ⟨_, rest⟩
        | cons y left more => exact all y (.head _) _ (more fun y mem => all y (.tail _ mem))
      · exact ih _ ⟨before, y, left, after, step, rfl, rfl⟩

theorem Solves.acc (h : Solves move legal G) : ∀ {s}, (∀ x ∈ s, legal x) → Acc (fun t s => sumOf move s t) s
  | [], _ => ⟨_, fun _ ⟨before, _, _, _, _, eq, _⟩ => by cases before <;> cases eq⟩
  | x :: s, all => acc_cons (h.ends x (all x (.head _))) s (h.acc fun y mem => all y (.tail _ mem))

theorem Solves.stays (h : Solves move legal G) (all : ∀ x ∈ s, legal x) (step : sumOf move s t) :
    ∀ x ∈ t, legal x := by
  obtain ⟨before, x, left, after, step, rfl, rfl⟩ := step
  simp only [List.forall_mem_append, List.forall_mem_cons] at all ⊢
  exact ⟨⟨all.1, h.closed x left all.2.1 step⟩, all.2.2⟩

theorem Solves.nimValue (h : Solves move legal G) (s) (all : ∀ x ∈ s, legal x) :
    NimValue (sumOf move) s (nimSum (s.map G)) := by
  induction h.acc all with
  | intro s _ ih =>
    refine .mex (g := value G s) (value G) (fun t step => ih t step (h.stays all step)) ?_ fun v less => ?_
    · rintro _ ⟨before, x, left, after, step, rfl, rfl⟩ same
      rw [value_within, value_around] at same
      refine (h.mex x (all x (List.mem_append_right _ (.head _)))).1 ⟨left, step, ?_⟩
      rw [← xor_cancel (value G left), same, xor_cancel]
    · obtain ⟨before, x, after, rfl, lower⟩ := exists_lower less
      have ⟨left, step, eq⟩ := (h.mex x (all x (List.mem_append_right _ (.head _)))).2 _ lower
      exact ⟨_, ⟨before, x, left, after, step, rfl, rfl⟩, by rw [value_within, eq, xor_cancel]⟩

theorem Solves.alone (h : Solves move legal G) (x) (ok : legal x) : NimValue (sumOf move) [x] (G x) :=
  value_one (G := G) x ▸ h.nimValue [x] (List.forall_mem_singleton.2 ok)

end Sums
