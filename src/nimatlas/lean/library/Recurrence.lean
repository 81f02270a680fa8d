import Words
import Symbols

/-! ### The recurrence of a subtraction game, as a sweep -/

namespace Words
set_option genInjectivity false
set_option genSizeOf false
open Symbols
variable {f : Int → Nat} {v : Point} {s : Int} {cap : Nat}

/-- The bits of `mask` below the cap are the symbols of the options of `y`. -/
def Reached (moves : List Nat) (cap : Nat) (f : Int → Nat) (y : Int) (mask : Nat) : Prop :=
  ∀ a < cap, mask.testBit a = true ↔ ∃ m ∈ moves, 0 < m ∧ f (y - m) = a

/-- A sweep for the symbols that the moves reach, given the parameter, a past and the place where that
ends. -/
structure Rules (moves : Int → List Nat) (cap : Nat) where
  reach : Form → Past → Form → Sweep (Wave Nat)
  sound {f v s x n past stop} : Past.Before f v past (s + Form.value stop v) →
    Gives v x (reach n past stop) (Reached (moves (n.value v)) cap f (s + x))

noncomputable def options (moves : List Form) (past : Past) (stop : Form) : Sweep (Wave Nat) :=
  moves.rec (always 0) fun m _ rest =>
    pick ((Form.const 1).le m) (zip (fun a => (Nat.pow 2 a).lor) (past.read (stop.add m)) rest) fail

theorem options_sound {x stop} {past : Past} (h : past.Before f v (s + Form.value stop v))
    (moves : List Form) :
    Gives v x (options moves past stop) (Reached ((values moves v).map Int.toNat) cap f (s + x)) := by
  induction moves with
  | nil => exact .always fun a _ => by simp
  | cons m _ ih =>
    refine .pick (fun pos => ?_) .fail
    have pos : 0 < m.value v := Int.lt_of_add_one_le (Form.value_const 1 ▸ Form.le_sound pos v :)
    refine (h.read (y := s + x - (m.value v).toNat) (by
      rw [Form.value_add, Int.toNat_of_nonneg (Int.le_of_lt pos)]; simp +arith only)).zip ih ?_
    rintro _ mask rfl rest a low
    show (2 ^ _ ||| mask).testBit a = true ↔ ∃ k ∈ (m.value v).toNat :: _, _
    rw [Nat.testBit_or, Bool.or_eq_true, rest a low, Nat.testBit_two_pow, decide_eq_true_eq]
    simp only [List.mem_cons, or_and_right, exists_or, exists_eq_left, Int.pos_iff_toNat_pos.1 pos, true_and]

noncomputable def Rules.of (moves : List Count) : Rules (fun n => (moves.map (·.eval [n])).map Int.toNat) cap
    where
  reach n := options (moves.map (·.form [n]))
  sound {_ v _ _ n _ _} h := by
    have : values (moves.map (·.form [n])) v = moves.map (·.eval [n.value v]) :=
      List.map_map.trans (List.map_congr_left fun m _ => m.value_form [n])
    exact this ▸ options_sound h _

noncomputable def isMex (cap a mask : Nat) : Bool :=
  (a.ble cap).and' ((mask.mod (Nat.pow 2 (pick (cap.ble a) a a.succ))).beq ((Nat.pow 2 a).sub 1))

theorem isMex_sound {moves y a mask} (ok : isMex cap a mask = true) (h : Reached moves cap f y mask) :
    IsMex cap (fun b => ∃ m ∈ moves, 0 < m ∧ f (y - m) = b) a := by
  have le := Nat.le_of_ble_eq_true (both ok).1
  have eq : mask % 2 ^ pick (cap.ble a) a (a + 1) = 2 ^ a - 1 := Nat.eq_of_beq_eq_true (both ok).2
  have bit (b) := congrArg (·.testBit b) eq
  simp only [Nat.testBit_mod_two_pow, Nat.testBit_two_pow_sub_one] at bit
  refine ⟨le, fun low reached => ?_, fun b low => (h b (Nat.lt_of_lt_of_le low le)).1 ?_⟩
  · have := bit a
    rw [(h a low).2 reached, Bool.eq_false_iff.2 (mt Nat.le_of_ble_eq_true (Nat.not_le.2 low))] at this
    simp [pick] at this
  · exact (Bool.and_eq_true_iff.1 ((bit b).trans (decide_eq_true low))).2

end Words
