import Bitsets
import Periods
import Member

/-! ### Sets of heaps that repeat, and conditions made of ranges and residues, compared a period at a time -/

namespace Bitsets

theorem member_periodic (mask q p) (pos : 0 < p := by decide) : Periodic (member mask q p) q p :=
  ⟨pos, fun x late => by
    rw [member, member, if_neg (Nat.not_lt.2 late), if_neg (Nat.not_lt.2 (Nat.le_add_right_of_le late)),
      Nat.sub_add_comm late, Nat.add_mod_right]⟩

theorem _root_.Periodic.widen {β} {s : Nat → β} {q p q' p'} (h : Periodic s q p) (later : q ≤ q')
    (pos : 0 < p')
    (dvd : p ∣ p') : Periodic s q' p' :=
  have ⟨k, eq⟩ := dvd
  ⟨pos, fun _ late => eq ▸ h.add_mul (Nat.le_trans later late) k⟩

theorem _root_.Periodic.map {β γ} {s : Nat → β} {q p} (h : Periodic s q p) (f : β → γ) :
    Periodic (fun x => f (s x)) q p := ⟨h.1, fun x late => congrArg f (h.2 x late)⟩

/-- The set `P` repeats, and `bits n` are its members below `n`. -/
structure Spelt (P : Nat → Prop) where
  (start period : Nat) (bits : Nat → Nat)
  periodic : Periodic P start period
  sound : ∀ n x, x < n → (P x ↔ (bits n).testBit x)

namespace Spelt
variable {P Q : Nat → Prop}

def table (mask q p : Nat) (pos : 0 < p := by decide) : Spelt (member mask q p · = true) :=
  ⟨q, p, (extend q p · mask), (member_periodic mask q p pos).map (· = true),
    fun _ _ low => by rw [extend_bit pos low]; rfl⟩

theorem together (a : Spelt P) (b : Spelt Q) : Periodic P (max a.start b.start) (a.period.lcm b.period) ∧
    Periodic Q (max a.start b.start) (a.period.lcm b.period) :=
  have pos := Nat.lcm_pos a.periodic.1 b.periodic.1
  ⟨a.periodic.widen (Nat.le_max_left ..) pos (Nat.dvd_lcm_left ..),
    b.periodic.widen (Nat.le_max_right ..) pos (Nat.dvd_lcm_right ..)⟩

def agrees (a : Spelt P) (b : Spelt Q) : Bool :=
  let n := max a.start b.start + a.period.lcm b.period
  same n (a.bits n) (b.bits n)

theorem iff (a : Spelt P) (b : Spelt Q) (check : a.agrees b) (x) : P x ↔ Q x :=
  iff_of_eq <| (a.together b).1.ext (a.together b).2
    (fun x low => by rw [a.sound _ x low, b.sound _ x low, of_same check low]) x

def congr (a : Spelt P) (same : ∀ x, P x ↔ Q x) : Spelt Q :=
  ⟨a.start, a.period, a.bits, (funext fun x => propext (same x)) ▸ a.periodic,
    fun n x low => (same x).symm.trans (a.sound n x low)⟩

def always : Spelt fun _ => True :=
  ⟨0, 1, ones, ⟨Nat.one_pos, fun _ _ => rfl⟩, fun _ _ low => by simp [ones_bit, low]⟩

def below (c : Nat) : Spelt (· < c) :=
  ⟨c, 1, fun n => ones (min n c), ⟨Nat.one_pos, fun x late => propext (by omega)⟩,
    fun _ _ low => by simp [ones_bit, Nat.lt_min, low]⟩

def among (list : List Nat) : Spelt (· ∈ list) :=
  have past (list : List Nat) (x) (late : list.foldr Nat.max 0 < x) : x ∉ list := by
    induction list with
    | nil => exact nofun
    | cons _ _ ih =>
      exact List.not_mem_cons_of_ne_of_not_mem (Nat.ne_of_gt (Nat.max_lt.1 late).1) (ih (Nat.max_lt.1 late).2)
  ⟨list.foldr Nat.max 0 + 1, 1, fun _ => union list (Nat.shiftLeft 1),
    ⟨Nat.one_pos, fun x late => propext (iff_of_false (past _ _ (Nat.lt_succ_of_lt late)) (past _ x late))⟩,
    fun _ x _ => by simp [union_bit, Nat.one_shiftLeft, Nat.testBit_two_pow]⟩

def not (a : Spelt P) : Spelt (¬ P ·) :=
  ⟨a.start, a.period, fun n => lacking n (a.bits n), a.periodic.map Not,
    fun n x low => by simp [lacking_bit low, a.sound n x low]⟩

def or (a : Spelt P) (b : Spelt Q) : Spelt fun x => P x ∨ Q x :=
  have hp := (a.together b).1
  have hq := (a.together b).2
  ⟨max a.start b.start, a.period.lcm b.period, fun n => a.bits n ||| b.bits n,
    ⟨hp.1, fun x late => by simp only [hp.2 x late, hq.2 x late]⟩,
    fun n x low => by simp [a.sound n x low, b.sound n x low]⟩

def and (a : Spelt P) (b : Spelt Q) : Spelt fun x => P x ∧ Q x :=
  have hp := (a.together b).1
  have hq := (a.together b).2
  ⟨max a.start b.start, a.period.lcm b.period, fun n => a.bits n &&& b.bits n,
    ⟨hp.1, fun x late => by simp only [hp.2 x late, hq.2 x late]⟩,
    fun n x low => by rw [Nat.testBit_and, Bool.and_eq_true, a.sound n x low, b.sound n x low]⟩

/-- The heaps whose residue is in the set. -/
def mod (a : Spelt P) (m : Nat) (pos : 0 < m := by decide) : Spelt fun x => P (x % m) :=
  ⟨0, m, fun n => extend 0 m n (a.bits m), ⟨pos, fun x _ => congrArg P (Nat.add_mod_right x m)⟩,
    fun _ x low => by simpa [extend_bit pos low] using a.sound m _ (Nat.mod_lt x pos)⟩

def never : Spelt fun _ => False := always.not.congr (by simp)
def atMost (c : Nat) : Spelt (· ≤ c) := (below (c + 1)).congr fun _ => Nat.lt_succ_iff
def atLeast (c : Nat) : Spelt (c ≤ ·) := (below c).not.congr fun _ => Nat.not_lt
def above (c : Nat) : Spelt (c < ·) := atLeast (c + 1)
def equal (c : Nat) : Spelt (· = c) := (among [c]).congr fun _ => List.mem_singleton

def split (c : Nat) (a : Spelt P) (b : Spelt Q) : Spelt fun x => if x < c then P x else Q x :=
  (((below c).and a).or ((below c).not.and b)).congr fun x => by by_cases h : x < c <;> simp [h]

end Spelt
end Bitsets
