import Span
import Shift
import Classes

/-! ### Misère play on a residue class: the word follows as many N-positions as the least move -/

namespace Words
open Symbols

/-- Single moves, and then ranges, from the last. -/
noncomputable def listed (singles : List Count) (ranges : List (Count × Count)) (n : Int) : List Nat :=
  ranges.rec ((singles.map (·.eval [n])).map Int.toNat) fun r _ rest => rest ++
    span (r.1.eval [n]) (r.2.eval [n])

noncomputable def isLeast (ends : List (Count × Count)) (n least : Count) : Bool :=
  let (n, least) := ([n.form [.var .t]], least.form [.var .t])
  ((Form.const 1).le least).and' <| (ends.all fun r => least.le (r.1.form n)).and' <|
    ends.any fun r => ((r.1.form n).le least).and' (least.le (r.2.form n))

theorem least_move (singles ranges) (n least : Count) (t : Nat)
    (ok : isLeast (ranges ++ singles.map fun m => (m, m)) n least = true) :
    IsLeast (listed singles ranges (n.eval [t])) (least.eval [t]).toNat := by
  have own (e : Count) : (e.form [.var .t]).value (point t) = e.eval [t] := by rw [e.value_form, values_point]
  have move (e : Count) : (e.form [n.form [.var .t]]).value (point t) = e.eval [n.eval [t]] := by
    rw [e.value_form, ← own]; rfl
  have pos := Form.le_sound (both ok).1 (point t)
  have all (r mem) := Form.le_sound (List.all_eq_true.1 (both (both ok).2).1 r mem) (point t)
  have ⟨r, mem, between⟩ := List.any_eq_true.1 (both (both ok).2).2
  have low := Form.le_sound (both between).1 (point t)
  have high := Form.le_sound (both between).2 (point t)
  simp only [own, move, Form.value_const] at pos all low high
  have iff (m : Nat) : m ∈ listed singles ranges (n.eval [t]) ↔ ∃ r ∈ ranges ++ singles.map fun m => (m, m),
      r.1.eval [n.eval [t]] ≤ m ∧ m ≤ r.2.eval [n.eval [t]] := by
    clear ok mem
    induction ranges with
    | nil =>
      show m ∈ List.map _ (List.map _ _) ↔ _
      simp only [List.nil_append, List.map_map, List.mem_map, Function.comp] at all ⊢
      refine ⟨fun ⟨e, mem, _⟩ => ⟨(e, e), ⟨e, mem, rfl⟩, ?_⟩, fun | ⟨_, ⟨e, mem, rfl⟩, h⟩ => ⟨e, mem, ?_⟩⟩
      · have := all _ ⟨e, mem, rfl⟩
        dsimp only at this ⊢; omega
      · dsimp only at h; omega
    | cons r rest ih =>
      have ⟨_, all⟩ := List.forall_mem_cons.1 all
      show m ∈ listed singles rest _ ++ _ ↔ _
      rw [List.mem_append, ih all, span, List.mem_range'_1, or_comm]
      simp only [List.cons_append, List.mem_cons, or_and_right, exists_or, exists_eq_left]
      exact or_congr_left (by omega)
  refine ⟨by omega, (iff _).2 ⟨r, mem, by omega⟩, fun m mem => ?_⟩
  have ⟨r, mem, low, _⟩ := (iff m).1 mem
  exact Int.toNat_le.2 (Int.le_trans (all r mem) low)

namespace Right
variable {moves a b : List Nat} {start cycle : Word} {t : Nat} {q p lead : Int}
  (h : Right moves 1 start cycle t) (least : IsLeast moves lead.toNat)
include h least

theorem misereLengths (present : start.isNil = false) (hq : (start.spell [t]).length + lead = q)
    (hp : (cycle.spell [t]).length = p) : HasLengths (Losing .misere (subtraction moves)) q p := by
  refine ⟨_, _, ?_, hp.symm, least_misere least (h.obeys.least_losing h.least)⟩
  rw [if_neg (Nat.ne_of_gt (h.present present))]
  have := least.1; omega

theorem misereCycle (absent : start.spell [t] = []) (hq : 0 = q) (hp : (cycle.spell [t]).length = p) :
    HasLengths (Losing .misere (subtraction moves)) q p :=
  ⟨_, _, by rw [← hq, absent]; rfl, hp.symm, least_misere least (h.obeys.least_losing h.least)⟩

theorem misere (ha : start.spell [t] = a) (hb : cycle.spell [t] = b) (x : Nat) :
    Losing .misere (subtraction moves) x ↔ lead ≤ x ∧ spelled a b (x - lead).toNat = 0 := by
  have := least.1
  rw [misere_iff least, h.outcomes Nat.one_pos ha hb,
    show (x - lead).toNat = x - lead.toNat by omega, Int.toNat_le]

end Right
end Words
