import Subtraction
import Solutions
import Periods

/-! ### The symbols of a subtraction game

A heap's symbol is its nim-value, or the `cap` if that is less. Cap 1 gives the outcomes, with 0 for P,
and a cap of the number of moves gives the nim-values. -/

namespace Symbols
variable {moves : List Nat} {cap q p : Nat} {s t : Nat → Nat}

/-- `g` is the least number that is not `reached`, or the cap if that is less. -/
def IsMex (cap : Nat) (reached : Nat → Prop) (g : Nat) : Prop :=
  g ≤ cap ∧ (g < cap → ¬ reached g) ∧ ∀ v < g, reached v

theorem IsMex.unique {r r' g h} (a : IsMex cap r g) (b : IsMex cap r' h) (same : ∀ v < cap, r v ↔ r' v) :
    g = h :=
  Nat.le_antisymm
    (Nat.not_lt.1 fun lt => have low := Nat.lt_of_lt_of_le lt a.1; b.2.1 low ((same _ low).1 (a.2.2 _ lt)))
    (Nat.not_lt.1 fun lt => have low := Nat.lt_of_lt_of_le lt b.1; a.2.1 low ((same _ low).2 (b.2.2 _ lt)))

theorem exists_mex (reached : Nat → Prop) : ∀ cap, ∃ g, IsMex cap reached g
  | 0 => ⟨0, Nat.le_refl 0, nofun, nofun⟩
  | cap + 1 =>
    have ⟨g, le, avoids, reaches⟩ := exists_mex reached cap
    (Classical.em (reached g)).elim
      (fun r => ⟨g + 1, Nat.succ_le_succ le, fun low => (avoids (Nat.lt_of_succ_lt_succ low) r).elim,
        Nat.forall_lt_succ_right.2 ⟨reaches, r⟩⟩)
      fun nr => ⟨g, Nat.le_succ_of_le le, fun _ => nr, reaches⟩

/-- The recurrence: `s x` is the capped mex of the symbols of the options of `x`. -/
def ObeysAt (moves : List Nat) (cap : Nat) (s : Nat → Nat) (x : Nat) : Prop :=
  IsMex cap (fun v => ∃ m ∈ moves, 0 < m ∧ m ≤ x ∧ s (x - m) = v) (s x)

def Obeys (moves : List Nat) (cap : Nat) (s : Nat → Nat) : Prop := ∀ x, ObeysAt moves cap s x

theorem exists_option {x} {P : Nat → Prop} :
    (∃ y, subtraction moves x y ∧ P y) ↔ ∃ m ∈ moves, 0 < m ∧ m ≤ x ∧ P (x - m) :=
  ⟨fun ⟨y, ⟨m, mem, pos, eq⟩, h⟩ => ⟨m, mem, pos, eq ▸ Nat.le_add_left .., by rwa [← eq, Nat.add_sub_cancel]⟩,
    fun ⟨m, mem, pos, le, h⟩ => ⟨x - m, ⟨m, mem, pos, Nat.sub_add_cancel le⟩, h⟩⟩

theorem falls {x y} : subtraction moves x y → y < x := fun ⟨_, _, pos, eq⟩ => eq ▸ Nat.lt_add_of_pos_right pos

theorem ends : Ends (subtraction moves) := ends_of_size id fun _ _ => falls

/-- The game's own symbols. -/
noncomputable def symbol (moves : List Nat) (cap : Nat) : Nat → Nat := ends.fix fun x below =>
  (exists_mex (fun v => ∃ y, ∃ step : subtraction moves x y, below y step = v) cap).choose

theorem symbol_obeys (moves : List Nat) (cap : Nat) : Obeys moves cap (symbol moves cap) := fun x => by
  have : IsMex cap (fun v => ∃ y, ∃ _ : subtraction moves x y, symbol moves cap y = v)
      (symbol moves cap x) := by
    rw [symbol, WellFounded.fix_eq _ _ x]
    exact Exists.choose_spec _
  simpa only [ObeysAt, exists_prop, exists_option] using this

/-- The recurrence has one solution, as far as it is obeyed. -/
theorem eq_symbol {n} (h : ∀ x < n, ObeysAt moves cap s x) (x) : x < n → s x = symbol moves cap x := by
  induction x using Nat.strongRecOn with
  | _ x ih =>
    refine fun low => (h x low).unique (symbol_obeys moves cap x) fun v _ => exists_congr fun m =>
      and_congr_right fun _ => and_congr_right fun pos => and_congr_right fun le => ?_
    rw [ih _ (Nat.sub_lt_of_pos_le pos le) (Nat.sub_lt_of_lt low)]

theorem Obeys.eq (h : Obeys moves cap s) : s = symbol moves cap :=
  funext fun x => eq_symbol (fun y _ => h y) x x.lt_succ_self

/-- The P-positions have the symbol 0. -/
theorem Obeys.losing (h : Obeys moves cap s) (pos : 0 < cap) (x) :
    Losing .normal (subtraction moves) x ↔ s x = 0 := by
  refine losing_iff ends (fun _ => True) (s · = 0) (fun _ _ _ _ => trivial) (fun x _ => ⟨?_, ?_⟩) x trivial
  · exact fun zero => ⟨nofun, fun y step lost =>
      (h x).2.1 (zero ▸ pos) (exists_option (P := (s · = s x)).1 ⟨y, step, zero ▸ lost⟩)⟩
  · exact fun ⟨_, all⟩ => Nat.eq_zero_of_not_pos fun pos =>
      have ⟨y, step, zero⟩ := exists_option (P := (s · = 0)).2 ((h x).2.2 0 pos)
      all y step zero

theorem le_length : ∀ n (l : List Nat), (∀ v < n, v ∈ l) → n ≤ l.length
  | 0, _, _ => Nat.zero_le _
  | n + 1, l, all =>
    have mem := all n n.lt_succ_self
    have := le_length n (l.erase n) fun v low =>
      (List.mem_erase_of_ne (Nat.ne_of_lt low)).2 (all v (Nat.lt_succ_of_lt low))
    Nat.add_le_of_le_sub (List.length_pos_of_mem mem) (List.length_erase_of_mem mem ▸ this)

/-- No nim-value passes the number of moves, so with that cap the symbols are the nim-values. -/
theorem Obeys.nimValue (h : Obeys moves cap s) (high : moves.length ≤ cap) (x) :
    NimValue (subtraction moves) x (s x) := by
  refine nimValue_of ends (fun _ => True) s (fun _ _ _ _ => trivial) (fun x y _ step same => ?_)
    (fun x _ v low => exists_option (P := (s · = v)).2 ((h x).2.2 v low)) x trivial
  have reached := exists_option (P := (s · = s x)).1 ⟨y, step, same⟩
  have := le_length (s x + 1) (moves.map fun m => s (x - m)) fun v low =>
    have ⟨m, mem, _, _, eq⟩ := Nat.forall_lt_succ_right.2 ⟨(h x).2.2, reached⟩ v low
    List.mem_map.2 ⟨m, mem, eq⟩
  exact (h x).2.1 (Nat.lt_of_lt_of_le (List.length_map .. ▸ this) high) reached

/-- The outcomes have the lengths of the symbols with cap 1. -/
theorem Obeys.least_losing (h : Obeys moves 1 s) (least : LeastPeriodic s q p) :
    LeastPeriodic (Losing .normal (subtraction moves)) q p :=
  least.congr fun x y => by
    have := (h x).1
    have := (h y).1
    rw [eq_iff_iff, h.losing Nat.one_pos, h.losing Nat.one_pos]
    omega

theorem Obeys.least_nimValue (h : Obeys moves cap s) (high : moves.length ≤ cap)
    (least : LeastPeriodic s q p) : LeastPeriodic (NimValue (subtraction moves)) q p :=
  have value := h.nimValue high
  least.congr fun x y => ⟨fun eq => funext fun _ => propext
      ⟨fun v => (value x).unique v ▸ eq ▸ value y, fun v => (value y).unique v ▸ eq ▸ value x⟩,
    fun eq => (value x).unique (eq ▸ value y)⟩

/-- The window lemma. If as many symbols as the largest move recur, then all later ones do. -/
theorem Obeys.periodic (h : Obeys moves cap s) {width} (small : ∀ m ∈ moves, m ≤ width) (pos : 0 < p)
    (window : ∀ x, q ≤ x → x < q + width → s (x + p) = s x) : Periodic s q p := by
  refine ⟨pos, fun x => ?_⟩
  induction x using Nat.strongRecOn with
  | _ x ih =>
    refine fun late => (Nat.lt_or_ge x (q + width)).elim (window x late) fun far => ?_
    refine (h (x + p)).unique (h x) fun v _ => exists_congr fun m => and_congr_right fun mem =>
      and_congr_right fun pos => ?_
    have room : q + m ≤ x := Nat.le_trans (Nat.add_le_add_left (small m mem) q) far
    have le := Nat.le_of_add_left_le room
    rw [Nat.sub_add_comm le, ih _ (Nat.sub_lt_of_pos_le pos le) (Nat.le_sub_of_add_le room)]
    exact and_congr_left fun _ => iff_of_true (Nat.le_add_right_of_le le) le

end Symbols
