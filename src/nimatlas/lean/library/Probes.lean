import Jobs

/-! ### Copies of a cycle, and *probes*: letters at known distances before a place -/

namespace Words
set_option genInjectivity false
set_option genSizeOf false
variable {f : Int → Nat} {v : Point} {s : Int} {u : List Nat} {cap : Nat}

/-- From `s` on, `f` is `u` for ever. -/
def Repeats (f : Int → Nat) (s : Int) (u : List Nat) : Prop := ∀ k : Nat, f (s + k) = u.getD (k % u.length) 0

theorem Repeats.once (h : Repeats f s u) : At f s u := fun k low => by rw [h, Nat.mod_eq_of_lt low]

theorem Repeats.later (h : Repeats f s u) (e : Nat) : Repeats f (s + (u.length * e : Nat)) u := fun k => by
  rw [Int.add_assoc, ← Int.natCast_add, h, Nat.mul_add_mod]

/-- Whole copies of a cycle, enough to look back along. -/
structure Block (cycle : Word) where
  word : Word
  spelled (t : Nat) : ∃ e : Nat, word.spell [t] = power (cycle.spell [t]) e
  proper (t : Nat) : cycle.Proper [t] → word.Proper [t]

theorem power_one (u) : power u 1 = u := List.append_nil u

noncomputable def Block.copies {cycle : Word} (e : Nat) : Block cycle where
  word := e.rec .nil fun _ rest => cycle.append rest
  spelled t := ⟨e, by induction e with | zero => rfl | succ _ ih => exact congrArg (cycle.spell [t] ++ ·) ih⟩
  proper _ h := by induction e with | zero => trivial | succ _ ih => exact ⟨h, ih⟩

/-- A cycle of fixed length, `a + b * t` times. -/
noncomputable def Block.power (a b : Nat) : Block (.power u (.num 1)) where
  word := .power u (.add (.num a) (.mul b (.var 0)))
  spelled t := ⟨a + b * t, congrArg (_root_.power · _) (power_one u).symm⟩
  proper t _ := Int.natCast_nonneg (a + b * t)

theorem Block.length {cycle} (block : Block cycle) (t : Nat) :
    ∃ e, (block.word.spell [t]).length = (cycle.spell [t]).length * e :=
  have ⟨e, eq⟩ := block.spelled t
  ⟨e, Int.ofNat_inj.1 (eq ▸ length_power (Int.natCast_nonneg e))⟩

theorem Repeats.block {cycle : Word} {t : Nat} (h : Repeats f s (cycle.spell [t])) (block : Block cycle) :
    At f s (block.word.spell [t]) ∧ Repeats f (s + (block.word.spell [t]).length) (cycle.spell [t]) :=
  have ⟨_, eq⟩ := block.spelled t
  have ⟨e, length⟩ := block.length t
  ⟨eq ▸ fun k low => (h k).trans (getD_power low).symm, length ▸ h.later e⟩

theorem Word.ends {w : Word} {t : Nat} {place origin} (proper : w.Proper [t]) (letters : At f s (w.spell [t]))
    (known : Place.Is f origin (point t) place s) :
    (w.after [.var .t] place).Is f origin (point t) (s + (w.spell [t]).length) := by
  rw [← values_point] at proper letters ⊢
  exact w.after_is proper known letters

/-- The letter `c + t * slope` places back is `letter`. -/
structure Probe where
  (c slope : Int)
  letter : Nat

def Probe.Passes (probe : Probe) (f : Int → Nat) (t : Nat) (y : Int) : Prop :=
  f (y - (probe.c + probe.slope * t)) = probe.letter

noncomputable def Probe.sweep (probe : Probe) (σ : Form → Form) (past : Past) (stop : Form) :
    Sweep (Wave Bool) :=
  (past.read (stop.add (σ (.line probe.c probe.slope)))).bind fun w => give (w.map probe.letter.beq)

theorem Probe.sweep_sound (probe : Probe) {σ v' x stop} {past : Past}
    (same : ∀ F, (σ F).value v' = Form.value F v)
    (h : past.Before f v' (s + Form.value stop v')) :
    Gives v' x (probe.sweep σ past stop) (· = true ↔ probe.Passes f (v .t) (s + x)) :=
  (h.read (y := s + x - (probe.c + probe.slope * v .t)) (by
    rw [Form.value_add, same, Form.value_line]; simp +arith only)).bind
    fun _ has => .give fun p o fits dvd =>
      ⟨fun h => ((Nat.eq_of_beq_eq_true h).trans (has p o fits dvd)).symm,
        fun h => Nat.beq_eq ▸ ((has p o fits dvd).trans h).symm⟩

/-- The place after the word passes each probe. -/
noncomputable def Word.passes (w : Word) (probes : List Probe) (cones : Cones) : Bool :=
  cones.all fun σ => probes.all fun probe =>
    (probe.sweep σ ((w.after [.var .t] anywhere).past.map σ) (.const 0)).holds (.const 0) (.const 1)

theorem Word.passes_sound {w : Word} {t : Nat} {probes cones probe} (ok : w.passes probes cones = true)
    (proper : w.Proper [t]) (mem : probe ∈ probes) (letters : At f s (w.spell [t])) :
    probe.Passes f t (s + (w.spell [t]).length) := by
  have ⟨σ, v', ok, same⟩ := Cones.all_sound _ ok (point t)
  have before := (Word.ends (origin := 0) proper letters anywhere_is).1.map same
  refine ((probe.sweep_sound (f := f) (x := 0) (s := s + (w.spell [t]).length) same ?_).weaken fun _ h yes =>
    ?_).holds
    (List.all_eq_true.1 ok _ mem) (by simp) (by simp)
  · rwa [Form.value_const, Int.add_zero]
  · exact Int.add_zero (s + _) ▸ h.1 yes

/-- A word with a last letter is not empty. -/
theorem Word.last {w : Word} {t a : Nat} {cones} (ok : w.passes [⟨1, 0, a⟩] cones = true)
    (proper : w.Proper [t]) :
    0 < (w.spell [t]).length ∧ ∀ f s, At f s (w.spell [t]) → f (s + (w.spell [t]).length - 1) = a := by
  have last (f s) (h : At f s (w.spell [t])) : f (s + (w.spell [t]).length - 1) = a :=
    (congrArg f (by simp)).trans (passes_sound ok proper (.head _) h)
  exact ⟨Nat.pos_of_ne_zero fun zero => a.succ_ne_self (last (fun _ => a + 1) 0 fun k low =>
    absurd (zero ▸ low) k.not_lt_zero), last⟩

/-- The first place of a cycle is skipped, and each other must fail a probe. -/
noncomputable def failsOne (probes : List Probe) (σ : Form → Form) (past : Past) (size offset : Form) :
    Sweep (Wave Bool) :=
  below ((Form.const 1).sub offset) (always true) <|
    probes.rec (always false) fun probe _ rest => branch (probe.sweep σ past size) rest (always true)

/-- Negative heaps carry the cap, which counts as little as a missing option. -/
def padded (cap : Nat) (s : Nat → Nat) (y : Int) : Nat := if y < 0 then cap else s y.toNat

theorem padded_cast {s} (x : Nat) : padded cap s x = s x := if_neg (Int.not_lt.2 (Int.natCast_nonneg x))

theorem padded_spelled (cap) (start cycle) : At (padded cap (spelled start cycle)) 0 start ∧
    Repeats (padded cap (spelled start cycle)) start.length cycle :=
  ⟨fun k low => by rw [Int.zero_add, padded_cast, spelled, if_pos low], fun k => by
    rw [← Int.natCast_add, padded_cast, spelled, if_neg (Nat.not_lt.2 (Nat.le_add_right ..)),
      Nat.add_sub_cancel_left]⟩

noncomputable def negatives (cap : Nat) (size : Form) : Place := ⟨[([cap], size)], .const 1⟩

theorem negatives_is {s size origin} : (negatives cap size).Is (padded cap s) origin v 0 :=
  ⟨⟨trivial, fun k low => (if_pos (by omega)).trans (by rw [List.length_singleton, Nat.mod_one]; rfl)⟩,
    (anywhere_is (f := padded cap s)).2⟩

end Words
