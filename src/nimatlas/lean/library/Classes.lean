import Recurrence
import Probes

/-! ### A word is the sequence of each game on a residue class, with least lengths

Each letter obeys the recurrence. The word's start ends in another letter than its cycle. And some probes
tell every other place of the cycle from its first. -/

namespace Words
set_option genInjectivity false
set_option genSizeOf false
open Symbols
variable {u : List Nat} {cap : Nat}

/-- The claim for `n = first + step * t`, and the hints that prove it. With step 0 it is one game. -/
structure Class where
  (first step : Int)
  (start cycle : Word)
  block : Block cycle
  largestMove : Form
  (early late rivals : List Cones)
  (lastOfStart lastOfCycle : Nat)
  probes : List Probe
  ends : Cones

noncomputable def Word.isNil (w : Word) : Bool := w.casesOn true (fun _ _ => false) (fun _ _ => false) fun _
    _ => false

noncomputable def Class.checks {moves} (c : Class) (rules : Rules moves cap) : List Bool :=
  let obeys σ past size (_ : Form) :=
    zip (isMex cap) (Past.read past size) (rules.reach (σ (Form.line c.first c.step)) past size)
  let env := [Form.var .t]
  let past := (c.block.word.after env anywhere).past
  verdicts obeys ((c.start.append c.block.word).jobs env [] (negatives cap c.largestMove)) c.early ++
  (verdicts obeys (c.cycle.jobs env [] ⟨past, .const 0⟩) c.late ++
  (verdicts (failsOne c.probes) (c.cycle.jobs env [] ⟨past, .const 0⟩) c.rivals ++
  [c.block.word.passes c.probes c.ends, c.cycle.passes [⟨1, 0, c.lastOfCycle⟩] c.ends,
    c.start.isNil.or' (c.start.passes [⟨1, 0, c.lastOfStart⟩] c.ends && c.lastOfStart != c.lastOfCycle)]))

/-- At `t`, the words spell the symbols of the game. -/
structure Right (moves : List Nat) (cap : Nat) (start cycle : Word) (t : Nat) : Prop where
  obeys : Obeys moves cap (spelled (start.spell [t]) (cycle.spell [t]))
  least : LeastPeriodic (spelled (start.spell [t]) (cycle.spell [t])) (start.spell [t]).length
    (cycle.spell [t]).length
  proper : start.Proper [t] ∧ cycle.Proper [t]
  present : start.isNil = false → 0 < (start.spell [t]).length

/-- The cycle has no shorter period. -/
theorem Class.primitive (c : Class) {t d : Nat} (proper : c.cycle.Proper [t]) (pos : 0 < d)
    (rivals : (verdicts (failsOne c.probes) (c.cycle.jobs [.var .t] []
      ⟨(c.block.word.after [.var .t] anywhere).past, .const 0⟩) c.rivals).all id = true)
    (passes : c.block.word.passes c.probes c.ends = true) (eq : u = c.cycle.spell [t]) (less : d < u.length)
    (period : ∀ k, u.getD ((k + d) % u.length) 0 = u.getD (k % u.length) 0) : False := by
  let g (y : Int) := u.getD (y % u.length).toNat 0
  have repeats : Repeats g 0 (c.cycle.spell [t]) := eq ▸ fun k => congrArg g (Int.zero_add _)
  have shift (y : Int) : g (y + d) = g y := by
    have ⟨k, hk⟩ := Int.eq_ofNat_of_zero_le
      (Int.emod_nonneg y (Int.natCast_ne_zero.2 (Nat.ne_zero_of_lt less)))
    simp only [g]
    rw [← Int.emod_add_emod, ← Int.emod_emod y, Int.emod_add_emod, hk]
    exact period k
  have ⟨letters, repeats⟩ := repeats.block c.block
  have known := Word.ends (origin := 0) (c.block.proper t proper) letters anywhere_is
  have passes {probe} := Word.passes_sound (probe := probe) passes (c.block.proper t proper)
    (letters := letters)
  generalize (0 : Int) + (c.block.word.spell [t]).length = origin at repeats known passes
  have all := (Word.checked (f := g) (origin := origin) (t := t)
    (Q := fun y => y ≤ origin ∨ ∃ probe ∈ c.probes, ¬ probe.Passes g t y) rivals ?_).2
  · have past := Int.lt_add_of_pos_right origin (Int.natCast_pos.2 pos)
    have ⟨probe, mem, fails⟩ := (all origin ⟨known.1, .inr (by simp)⟩ repeats.once _ (Int.le_of_lt past)
      (Int.add_lt_add_left (Int.ofNat_lt.2 (eq ▸ less)) _)).resolve_left (Int.not_le.2 past)
    exact fails (((congrArg g (by simp +arith only)).trans (shift _)).trans (passes mem))
  rintro σ v v' past size offset s x rfl same before near low
  refine .below (fun high => .always fun _ => .inl ?_) fun _ =>
    .weaken (R := (· = true → ∃ probe ∈ c.probes, ¬ probe.Passes g (v .t) (s + x))) ?_ fun _ h yes =>
      .inr (h yes)
  · rw [Form.value_sub, Form.value_const] at high; omega
  · induction c.probes with
    | nil => exact .always (Bool.noConfusion ·)
    | cons probe _ ih =>
      exact (probe.sweep_sound same before).branch ih (.always (R := fun _ => True) trivial)
        (fun _ _ h yes => (h yes).imp fun _ h => ⟨.tail _ h.1, h.2⟩) fun no _ _ _ =>
          ⟨probe, .head _, mt no.2 Bool.false_ne_true⟩

theorem Class.right {moves} {rules : Rules moves cap} (c : Class) (ok : (c.checks rules).all id = true)
    (t : Nat) :
    Right (moves (c.first + c.step * t)) cap c.start c.cycle t := by
  simp only [checks, List.all_append, List.all_cons, Bool.and_eq_true, id_eq] at ok
  have ⟨early, late, rivals, passes, last, differs, _⟩ := ok
  have ⟨start, repeats⟩ := padded_spelled cap (c.start.spell [t]) (c.cycle.spell [t])
  generalize hf : padded cap _ = f at start repeats
  have cast (x : Nat) := hf ▸ padded_cast x
  let Q (y : Int) := IsMex cap (fun b => ∃ m ∈ moves (c.first + c.step * t), 0 < m ∧ f (y - m) = b) (f y)
  have checked {w : Word} {place cones origin} (ok : (verdicts (fun σ past size _ => zip (isMex cap)
      (Past.read past size) (rules.reach (σ (.line c.first c.step)) past size))
      (w.jobs _ _ place) cones).all id = true) :=
    Word.checked (f := f) (Q := Q) (t := t) (origin := origin) ok fun σ v v' past size _ s x ht same before _
      _ =>
      (before.read (y := s + x) (by simp +arith only)).zip (rules.sound before) fun a mask eq reached ok =>
        isMex_sound (eq ▸ ok) (by rwa [same, Form.value_line, ht] at reached)
  have ⟨proper, early⟩ := checked (origin := 0) early
  have properCycle := (checked (origin := 0) late).1
  have ⟨pos, last⟩ := Word.last last properCycle
  have present (h : c.start.isNil = false) :=
    Bool.and_eq_true_iff.1 ((either differs).resolve_left (ne_true_of_eq_false h))
  have all (x : Nat) : Q x := by
    refine (Int.lt_or_le ..).elim (early 0 (hf ▸ negatives_is)
      (at_append.2 ⟨start, (Int.zero_add _).symm ▸ (repeats.block c.block).1⟩) x (Int.natCast_nonneg x))
        fun far => ?_
    replace far : 0 + ((c.start.spell [t] ++ c.block.word.spell [t]).length : Int) ≤ x := far
    obtain ⟨k, hk⟩ := Int.le.dest far
    rw [length_append] at hk
    have ⟨letters, repeats⟩ := (repeats.later (k / (c.cycle.spell [t]).length)).block c.block
    rw [← Nat.div_add_mod k (c.cycle.spell [t]).length, Int.natCast_add] at hk
    rw [show (x : Int) = (c.start.spell [t]).length +
      ((c.cycle.spell [t]).length * (k / (c.cycle.spell [t]).length) : Nat) +
        (c.block.word.spell [t]).length +
      (k % (c.cycle.spell [t]).length : Nat) by rw [← hk, Int.zero_add]; ac_rfl]
    exact (checked late).2 _ ⟨(Word.ends (origin := 0) proper.2 letters anywhere_is).1,
      .inr (Int.le_add_of_nonneg_right (Int.le_of_eq (Form.value_const 0).symm))⟩ repeats.once _
      (Int.le_add_of_nonneg_right (Int.natCast_nonneg _))
        (Int.add_lt_add_left (Int.ofNat_lt.2 (Nat.mod_lt k pos)) _)
  have reads (k : Nat) := (cast (_ + k)).symm.trans (repeats k)
  have periodic : Periodic (spelled (c.start.spell [t]) (c.cycle.spell [t])) (c.start.spell [t]).length
      (c.cycle.spell [t]).length := ⟨pos, fun x late => by
    obtain ⟨k, rfl⟩ := Nat.le.dest late
    rw [Nat.add_assoc, reads, reads, Nat.add_mod_right]⟩
  refine ⟨fun x => ?_, periodic.least (fun x next same => ?_) fun d _ less period => ?_,
    ⟨proper.1, properCycle⟩,
    fun h => (Word.last (present h).1 proper.1).1⟩
  · have reached (b) (low : b < cap) (m : Nat) : f (x - m) = b ↔
        m ≤ x ∧ spelled (c.start.spell [t]) (c.cycle.spell [t]) (x - m) = b := by
      rw [← hf, padded, Int.toNat_sub]
      split <;> rename_i sign
      · exact iff_of_false (Nat.ne_of_gt low) fun h =>
          Int.not_le.2 sign (Int.sub_nonneg.2 (Int.ofNat_le.2 h.1))
      · exact (and_iff_right (Int.ofNat_le.1 (Int.sub_nonneg.1 (Int.not_lt.1 sign)))).symm
    have ⟨le, avoids, reaches⟩ := all x
    rw [cast] at le avoids reaches
    exact ⟨le, fun low => by simpa only [reached _ low] using avoids low,
      fun b low => by simpa only [reached b (Nat.lt_of_lt_of_le low le)] using reaches b low⟩
  · have ⟨ends, differ⟩ := present (by cases h : c.start <;> first | rfl | (rw [h] at next; cases next))
    refine bne_iff_ne.1 differ ?_
    rw [← (Word.last ends proper.1).2 f 0 start, ← last f _ repeats.once]
    rw [← cast, ← cast] at same
    rw [← next, Int.natCast_succ]
    exact (congrArg f (by simp +arith only)).trans
      (same.symm.trans (congrArg f (by rw [Int.natCast_add]; simp +arith only)))
  · refine c.primitive properCycle period.1 rivals passes rfl less fun k => ?_
    rw [← reads, ← reads, ← Nat.add_assoc, period.2 _ (Nat.le_add_right ..)]

/-- The length of a word without loops. -/
noncomputable def Word.size (w : Word) : Form :=
  w.rec (.const 0) (fun u e => (e.form [.var .t]).times u.length) (fun _ _ => .add) fun _ _ _ => .const 0

noncomputable def Word.isFlat (w : Word) : Bool :=
  w.rec true (fun _ _ => true) (fun _ _ => .and') fun _ _ _ => false

theorem Word.size_eq {w : Word} {t : Nat} : w.isFlat = true → w.Proper [t] →
    (w.spell [t]).length = w.size.value (point t) := by
  induction w with
  | nil => exact fun _ _ => (Form.value_const 0).symm
  | power u e =>
    exact fun _ proper => (length_power proper).trans
      ((Form.value_times (F := e.form [.var .t]) _).trans (by rw [e.value_form, values_point])).symm
  | append _ _ a b =>
    exact fun flat proper => length_append.trans
      ((congr (congrArg _ (a (both flat).1 proper.1)) (b (both flat).2 proper.2)).trans Form.value_add.symm)
  | loop => exact (Bool.noConfusion ·)

theorem Word.linear {w : Word} {t : Nat} (proper : w.Proper [t]) (a b : Int)
    (ok : w.isFlat.and' (w.size.same (.line a b)) = true) : (w.spell [t]).length = a + b * t :=
  (size_eq (both ok).1 proper).trans ((Form.same_sound (both ok).2 _).trans (Form.value_line ..))

/-- The length of the word, and `lead` more, is a linear formula in `n`. -/
theorem Word.measures {w : Word} {t : Nat} (proper : w.Proper [t]) (n lead formula : Count)
    (ok : w.isFlat.and' ((w.size.add (lead.form [.var .t])).same (formula.form [n.form [.var .t]])) = true) :
    (w.spell [t]).length + lead.eval [t] = formula.eval [n.eval [t]] := by
  rw [size_eq (both ok).1 proper, ← values_point, ← lead.value_form, ← n.value_form, ← Form.value_add,
    Form.same_sound (both ok).2]
  exact formula.value_form _

namespace Right
variable {moves a b : List Nat} {start cycle : Word} {t : Nat} {q p : Int}

theorem at_ {moves : Int → List Nat} {n} (h : Right (moves n) cap start cycle t) (n') (eq : n = n') :
    Right (moves n') cap start cycle t := eq ▸ h

theorem outcomeLengths (h : Right moves 1 start cycle t) (hq : (start.spell [t]).length = q)
    (hp : (cycle.spell [t]).length = p) : HasLengths (Losing .normal (subtraction moves)) q p :=
  ⟨_, _, hq.symm, hp.symm, h.obeys.least_losing h.least⟩

theorem valueLengths (h : Right moves cap start cycle t) (high : moves.length = cap)
    (hq : (start.spell [t]).length = q) (hp : (cycle.spell [t]).length = p) :
    HasLengths (NimValue (subtraction moves)) q p :=
  ⟨_, _, hq.symm, hp.symm, h.obeys.least_nimValue (Nat.le_of_eq high) h.least⟩

theorem outcomes (h : Right moves cap start cycle t) (pos : 0 < cap) (ha : start.spell [t] = a)
    (hb : cycle.spell [t] = b) (x) : Losing .normal (subtraction moves) x ↔ spelled a b x = 0 :=
  ha ▸ hb ▸ h.obeys.losing pos x

theorem nimValues (h : Right moves cap start cycle t) (high : moves.length = cap) (ha : start.spell [t] = a)
    (hb : cycle.spell [t] = b) (x) : NimValue (subtraction moves) x (spelled a b x) :=
  ha ▸ hb ▸ h.obeys.nimValue (Nat.le_of_eq high) x

end Right

end Words
