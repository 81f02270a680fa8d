import Span
import Classes

/-! ### A range of moves, under outcomes

A range that is as wide as a power's word reaches one of its letters 0 from all heaps between two bounds. -/

namespace Words
variable {f : Int → Nat} {v : Point} {x y : Int}

/-- Each letter 0 among the first `k` of `u` is reached from one interval of heaps. -/
noncomputable def hits (u : List Nat) (first stop : Form) (missed : Sweep (Wave Nat)) (k : Nat) :
    Sweep (Wave Nat) :=
  k.rec missed fun k next => pick ((letter u k).beq 0)
    (below (first.add (.const k)) next (below (stop.add (.const (k + 1 - u.length))) (always 1) next)) next

/-- 1 where a move from `low` to `high` reaches a letter 0 of the past, and else 0. -/
noncomputable def scan (low high : Form) (past : Past) : Form → Sweep (Wave Nat) :=
  past.rec (fun stop => below (stop.add high) fail (always 0)) fun (u, size) _ rest stop =>
    let start := stop.sub size
    let once := Form.const u.length
    let isDense := (size.le once).or' (once.le ((high.sub low).add (.const 1)))
    below (stop.add high) (pick (size.same (.const 0)) (rest start) <|
      pick ((size.multiple u.length).and' ((once.le size).and' isDense))
        (hits u (start.add low) (stop.add high) (rest start) u.length) fail) (always 0)

theorem scan_sound {low high : Form} {past : Past} :
    ∀ {here stop}, past.Before f v here → here + x - Form.value stop v = y →
    (∀ z, here ≤ z → y - high.value v ≤ z → z ≤ y - low.value v → f z ≠ 0) →
    Gives v x (scan low high past stop) fun mask =>
      mask.testBit 0 = true ↔ ∃ z, y - high.value v ≤ z ∧ z ≤ y - low.value v ∧ f z = 0 := by
  have beyond {here stop} (place : here + x - Form.value stop v = y)
      (none : ∀ z, here ≤ z → y - high.value v ≤ z → z ≤ y - low.value v → f z ≠ 0)
      (far : (stop.add high).value v ≤ x) : Gives v x (always 0) fun mask : Nat =>
        mask.testBit 0 = true ↔ ∃ z, y - high.value v ≤ z ∧ z ≤ y - low.value v ∧ f z = 0 :=
    .always (iff_of_false Bool.false_ne_true fun ⟨z, a, b, zero⟩ =>
      none z (by rw [Form.value_add] at far; omega) a b zero)
  induction past with
  | nil => exact fun _ place none => .below (fun _ => .fail) (beyond place none)
  | cons power _ ih =>
    have (u, size) := power
    intro here stop ⟨earlier, letters⟩ place none
    have ih := ih (stop := stop.sub size) earlier (by rw [Form.value_sub]; omega)
    refine .below (fun _ => .pick (fun empty => ih ?_) (.pick (fun ok => ?_) .fail)) (beyond place none)
    · rwa [Form.same_sound empty, Form.value_const, Int.sub_zero]
    have ⟨e, whole⟩ := Form.multiple_sound (both ok).1 v
    have long := Form.le_sound (both (both ok).2).1 v
    have dense := (either (both (both ok).2).2).imp (Form.le_sound · v) (Form.le_sound · v)
    simp only [Form.value_const, Form.value_add, Form.value_sub] at long dense letters
    have room (q : Int) (h : u.length * q < u.length * e) : u.length * q + u.length ≤ u.length * e := by
      have := Int.mul_le_mul_of_nonneg_left (show q + 1 ≤ e from
        Int.lt_of_mul_lt_mul_left h (Int.natCast_nonneg _)) (Int.natCast_nonneg u.length)
      rwa [Int.mul_add, Int.mul_one] at this
    refine Nat.rec (motive := fun k => k ≤ u.length → (∀ j : Nat, j < size.value v → j % u.length < u.length →
      k ≤ j % u.length → u.getD (j % u.length) 0 = 0 → y - high.value v ≤ here - size.value v + j →
      y - low.value v < here - size.value v + j) →
      Gives v x (hits u ((stop.sub size).add low) (stop.add high) (scan low high _ (stop.sub size)) k)
        fun mask =>
        mask.testBit 0 = true ↔ ∃ z, y - high.value v ≤ z ∧ z ≤ y - low.value v ∧ f z = 0) ?_ ?_ u.length
          (Nat.le_refl _)
      fun _ _ less more => absurd less (Nat.not_lt.2 more)
    · refine fun _ missed => ih fun z inside a b zero => ?_
      obtain ⟨j, rfl⟩ := Int.le.dest inside
      have less : j < size.value v := Int.not_le.1 fun _ => none _ (by omega) a b zero
      refine Int.not_le.2 (missed j less (Nat.mod_lt _ (Nat.pos_of_ne_zero fun empty => ?_)) (Nat.zero_le _)
        ((letters j less).symm.trans zero) a) b
      rw [empty] at whole; omega
    intro k next (less : k < _) missed
    have next (miss : u.getD k 0 = 0 → x < stop.value v - size.value v + low.value v + k ∨
        stop.value v + high.value v + (k + 1 - u.length) ≤ x) :=
          next (Nat.le_of_lt less) fun j a b c zero d =>
      (Nat.lt_or_eq_of_le c).elim (missed j a b · zero d) fun eq => by
        have sum := congrArg (Nat.cast : Nat → Int) (Nat.div_add_mod j u.length)
        rw [← eq, Int.natCast_add, Int.natCast_mul] at sum
        have := room (j / u.length : Nat) (by omega)
        have := Nat.mod_le j u.length
        have := miss (eq ▸ zero)
        omega
    refine pick_cases (P := (Gives v x · _))
      (fun zero => .below ?_ fun from_ => .below (fun to => .always ?_) ?_)
      fun other => next fun zero =>
        absurd (Nat.beq_eq ▸ (letter_eq u k).trans zero) (ne_true_of_eq_false other)
    · simp only [Form.value_add, Form.value_sub, Form.value_const]; exact fun h => next fun _ => .inl h
    case refine_3 => simp only [Form.value_add, Form.value_const]; exact fun h => next fun _ => .inr h
    simp only [Form.value_add, Form.value_sub, Form.value_const] at from_ to
    let gap := (y - high.value v - (here - size.value v + k)).toNat + (u.length - 1)
    have sum := Nat.div_add_mod gap u.length
    have := Nat.mod_lt gap (Nat.zero_lt_of_lt less)
    have small : gap < u.length → u.length * (gap / u.length) = 0 := fun h => by rw [Nat.div_eq_of_lt h]; rfl
    have inside := room (gap / u.length : Nat)
    rw [← Int.natCast_mul] at inside
    have hit := letters (u.length * (gap / u.length) + k)
    rw [Nat.mul_add_mod, Nat.mod_eq_of_lt less, ← letter_eq, Nat.eq_of_beq_eq_true zero] at hit
    generalize u.length * (gap / u.length) = j at sum small inside hit
    exact iff_of_true rfl ⟨_, by omega, by omega, hit (by omega)⟩

/-- The rules with one more range. Where its width is a number, its moves are taken one by one. -/
noncomputable def Rules.span {moves} (low high : Count) (rules : Rules moves 1) :
    Rules (fun n => moves n ++ span (low.eval [n]) (high.eval [n])) 1 where
  reach n past stop :=
    let (low, high) := (low.form [n], high.form [n])
    let each := (List.range ((high.sub low).c + 1).toNat).map fun k : Nat => low.add (.const k)
    pick (((Form.const 1).le low).and' (low.le high)) (zip Nat.lor (pick ((high.sub low).steady 0)
      (options each past stop) (below (stop.add low) (scan low high past stop) fail))
        (rules.reach n past stop)) fail
  sound {f v s x n past stop} before := by
    rw [← show (low.form [n]).value v = low.eval [n.value v] from low.value_form _,
      ← show (high.form [n]).value v = high.eval [n.value v] from high.value_form _]
    generalize low.form [n] = low, high.form [n] = high
    refine .pick (fun ok => ?_) .fail
    have pos := Form.le_sound (both ok).1 v
    rw [Form.value_const] at pos
    have mem {m : Nat} : m ∈ _root_.span (low.value v) (high.value v) ↔ low.value v ≤ m ∧ m ≤ high.value v :=
        by
      rw [_root_.span, List.mem_range'_1]; omega
    refine .zip (R := Reached (_root_.span (low.value v) (high.value v)) 1 f (s + x))
      (.pick (fun fixed => (options_sound (cap := 1) before _).weaken fun _ h a less =>
        (h a less).trans ?_) <|
        .below (fun near => (scan_sound (y := s + x) before (by omega) ?_).weaken
          fun _ h a less => ?_) fun _ => .fail)
      (rules.sound before) fun a b one other k less => ?_
    · have width := Form.constant fixed v
      rw [Form.value_sub] at width
      refine exists_congr fun m => and_congr_left fun _ => ?_
      simp only [mem, List.map_map, List.mem_map, List.mem_range, Function.comp, Form.value_add,
        Form.value_const]
      exact ⟨fun ⟨_, _, _⟩ => by omega, fun _ => ⟨(m - low.value v).toNat, by omega, by omega⟩⟩
    · rw [Form.value_add] at near; omega
    · rw [Nat.lt_one_iff.1 less, h]
      exact ⟨fun ⟨z, _, _, zero⟩ =>
          ⟨(s + x - z).toNat, mem.2 (by omega), by omega, (congrArg f (by omega)).trans zero⟩,
        fun ⟨m, inside, _, zero⟩ => have := mem.1 inside; ⟨_, by omega, by omega, zero⟩⟩
    · show (a ||| b).testBit k = true ↔ _
      simp only [Nat.testBit_or, Bool.or_eq_true, one k less, other k less, List.mem_append, or_and_right,
        exists_or]
      exact or_comm

end Words
