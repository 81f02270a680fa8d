import RegionWords

/-! ### A word that passes its checks gives the sequence and its least lengths -/

namespace Regions
open Symbols

/-- The symbols have these least lengths, and the `word` gives them to the end of the first cycle. -/
def Solves (moves : List Int) (cap : Nat) (word : Int → Nat) (late : Bool) (preperiod period : Int) : Prop :=
  ∃ q p : Nat, preperiod = q ∧ period = p ∧ (0 < q ↔ late) ∧
    LeastPeriodic (symbol (moves.map Int.toNat) cap) q p ∧
    ∀ x < q + p, symbol (moves.map Int.toNat) cap x = word x

namespace Word
variable {w : Word} {point : List Int} {heap : Nat → Int} {P : Prop} {yes no : Check} {m n : Number}
  {x y bound : Int}

/-- What all the checks of a number take for granted. -/
structure Ready (w : Word) (point : List Int) (heap : Nat → Int) : Prop where
  fits : Fits point heap
  short : w.radices.length < 4
  sound : Sound point w.radices

/-- The number `n` is worth `x`. -/
def Is (w : Word) (point : List Int) (heap : Nat → Int) (n : Number) (x : Int) : Prop :=
  worth point w.radices (n.digits point heap) = x

theorem Is.minus (one : w.Is point heap m x) (two : w.Is point heap n y) :
    w.Is point heap (m.minus n) (x - y) :=
  one ▸ two ▸ worth_minus ..

theorem is_of (digits) : w.Is point heap (.of digits) (amount point w.radices digits) := rfl

theorem is_one : w.Is point heap (.of w.one) 1 := amount_one _

theorem Is.plus (one : w.Is point heap m x) (two : w.Is point heap n y) :
    w.Is point heap (plus m n) (x + y) :=
  (one.minus (.minus (m := .of []) (worth_zero _) two)).trans (by omega)

theorem Ready.settle (h : w.Ready point heap) {next} (is : w.Is point heap n x)
    (natural : ∀ n : Number, 0 ≤ x → w.Is point heap n x → (∀ k, n (k + 4) = .num 0) →
      Proper point w.radices (n.digits point heap) → Shows point heap (next n) P)
    (negative : x < 0 → Shows point heap no P) : Shows point heap (w.settle n next no) P :=
  shows_search h.fits fun carries normal =>
    have proper := h.sound.normal_iff.1 normal
    have is : w.Is point heap (carried w.radices n carries) x := (worth_carried ..).trans is
    Cond.shows h.fits _ (fun le => natural _ (is ▸ proper.nonneg.1 le) is
      (fun _ => carried_past _ _ _ _ (Nat.lt_add_left _ h.short)) proper)
      fun lt => negative (Int.not_le.1 fun le => lt (proper.nonneg.2 (is.symm ▸ le)))

theorem Ready.ifNatural (h : w.Ready point heap) (is : w.Is point heap n x)
    (one : 0 ≤ x → Shows point heap yes P)
    (two : x < 0 → Shows point heap no P) : Shows point heap (w.ifNatural n yes no) P :=
  h.settle is (fun _ le _ _ _ => one le) two

theorem Ready.natural (h : w.Ready point heap) (is : w.Is point heap n x) :
    Shows point heap (w.ifNatural n done fail) (0 ≤ x) := h.ifNatural is shows_done fun _ => shows_fail

theorem cell_mem {k} (holds : (w.cell k).1.holds point heap) : w.cell k ∈ w.cells := by
  have part : (k.rec w.cells fun _ => List.tail : List _) ⊆ w.cells :=
    Nat.rec (fun _ => id) (fun _ ih _ mem => ih (List.mem_of_mem_tail mem)) k
  revert holds part
  unfold cell
  cases (k.rec w.cells fun _ => List.tail : List _)
  · exact fun never => (never trivial).elim
  · exact fun _ part => part (.head _)

theorem Ready.look (h : w.Ready point heap) {next} (right : w.RightBelow point bound)
    (is : w.Is point heap n x)
    (low : x < bound) (found : Shows point heap (next (w.truth point x)) P) :
      Shows point heap (w.look n next) P :=
  h.settle is
    (fun n le is past proper => Cond.shows h.fits _ (two := fun _ => shows_fail) fun below =>
      shows_search h.fits fun _ inside => by
        have := right (n.digits point heap) (fun k => congrArg (Form.value point heap) (past k))
          ⟨(h.sound.normal_iff (n := .digit)).2 proper, proper.nonneg.2 (is.symm ▸ le), below⟩
          (is.symm ▸ low) _ (cell_mem inside) inside
        rwa [← this, is])
    fun lt => by rwa [truth, if_neg (Int.not_le.2 lt)] at found

theorem Ready.alike (h : w.Ready point heap) (right : ∀ bound, w.RightBelow point bound)
    (first : w.Is point heap m x) (second : w.Is point heap n y)
    (one : w.truth point x = w.truth point y → Shows point heap yes P)
    (two : w.truth point x ≠ w.truth point y → Shows point heap no P) :
      Shows point heap (w.alike m n yes no) P :=
  h.look (right _) first (Int.lt_succ x) <| h.look (right _) second (Int.lt_succ y) <| by
    cases same : Nat.beq ..
    · exact two (Nat.ne_of_beq_eq_false same)
    · exact one (Nat.eq_of_beq_eq_true same)

theorem Ready.mex (h : w.Ready point heap) {s} (right : w.RightBelow point (worth point w.radices heap)) :
    ∀ moves seen, (∀ move ∈ moves, 0 < amount point w.radices move) → Shows point heap (w.mex s moves seen)
      (IsMex w.cap (· ∈ (moves.map fun move =>
        w.truth point (worth point w.radices heap - amount point w.radices move)).reverseAux seen) s)
  | [], seen, _ => by
    unfold Word.mex
    cases test : _ && _
    · exact shows_fail
    · simp at test
      exact shows_done ⟨test.1.1, fun low => test.1.2.resolve_left (Nat.ne_of_lt low), test.2⟩
  | move :: moves, _, pos => h.look right (.minus (m := .digit) rfl (is_of move))
      (Int.sub_lt_self _ (pos move (.head _))) (h.mex right moves _ fun _ mem => pos _ (.tail _ mem))

theorem truth_natural (x : Nat) :
    w.truth point x = symbol ((w.moves.map (amount point w.radices)).map Int.toNat) w.cap x :=
  if_pos (Int.natCast_nonneg x)

theorem truth_of_mex {s} (le : 0 ≤ x) (pos : ∀ move ∈ w.moves, 0 < amount point w.radices move)
    (mex : IsMex w.cap (· ∈ (w.moves.map fun move => w.truth point (x - amount point w.radices move)).reverse)
      s) :
    w.truth point x = s := by
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le le
  rw [truth_natural]
  refine (symbol_obeys _ _ x).unique mex fun v low => ⟨?_, fun seen => ?_⟩
  · intro ⟨_, taken, _, le, eq⟩
    obtain ⟨move, mem, rfl⟩ := List.mem_map.1 (List.map_map ▸ taken)
    rw [Function.comp] at *
    refine List.mem_reverse.2 (List.mem_map.2 ⟨move, mem, ?_⟩)
    rw [← eq, ← truth_natural]
    exact congrArg _ (by omega)
  · obtain ⟨move, mem, rfl⟩ := List.mem_map.1 (List.mem_reverse.1 seen)
    have := pos move mem
    have : 0 ≤ x - amount point w.radices move :=
      Decidable.byContradiction fun no => Nat.ne_of_lt low (if_neg no)
    refine ⟨_, List.mem_map_of_mem (List.mem_map_of_mem mem), by omega, by omega, ?_⟩
    rw [← truth_natural]
    exact congrArg _ (by omega)

theorem of_passes {region : Cond} {hints} (fits : Fits point heap) (passes : passes region yes hints = true)
    (inside : region.at point) (shows : Shows point heap yes P) : P :=
  Cond.shows fits (.of (Number.of []) region) (fun _ => shows)
    (fun no => (no inside).elim) [] hints nofun passes

/-- By induction on the heap, each cell's symbol is true. -/
theorem right {region} (few : point.length ≤ 27) (short : w.radices.length < 4)
    (obey : w.Obey region w.cells) (inside : region.at point) :
    Sound point w.radices ∧ ∀ bound, w.RightBelow point bound := by
  have sound {heap} (fits : Fits point heap) : Shows point heap ((sound w.radices).test done fail) _ :=
    Cond.shows fits _ (shows_done ∘ sound_of) fun _ => shows_fail
  have zero : Fits point fun _ => 0 := ⟨few, fun _ => rfl⟩
  have ⟨_, _, passes, _⟩ := obey.each (.true, 0)
  have radices := of_passes zero passes inside (shows_both (sound zero) shows_done)
  have step (bound) (right : w.RightBelow point bound) : w.RightBelow point (bound + 1) := by
    intro heap past isHeap low cell mem
    have ⟨batch, _, passes, among⟩ := obey.each cell
    refine (?_ : ∀ cell ∈ batch, cell.1.holds point heap → w.truth point _ = cell.2) cell (among mem)
    have h : w.Ready point heap := ⟨⟨few, past⟩, short, radices⟩
    refine of_passes h.fits passes inside <| shows_both (sound h.fits) fun _ =>
      shows_both (shows_all (fun move => (h.natural ((is_of move).minus is_one)).imp
        (Q := 0 < amount point w.radices move) (by omega)) _) fun pos => shows_all (fun cell => ?_) _
    refine Cond.shows h.fits _ (fun _ => Cond.shows h.fits _ (fun _ => ?_) (· isHeap |>.elim))
      fun no => shows_done (no · |>.elim)
    exact (h.mex (fun heap a b c => right heap a b (by omega)) _ _ pos).imp fun mex _ =>
      truth_of_mex ((radices.normal_iff.1 isHeap.1).nonneg.1 isHeap.2.1) pos mex
  have all (bound : Nat) : w.RightBelow point bound := bound.rec
    (fun _ _ isHeap low => (Int.not_le.2 low ((radices.normal_iff.1 isHeap.1).nonneg.1 isHeap.2.1)).elim)
    fun bound => step bound
  exact ⟨radices, fun bound heap a b c => all bound.toNat heap a b (by omega)⟩

theorem Ready.probe (h : w.Ready point heap) (right : ∀ bound, w.RightBelow point bound)
    (shift : w.Is point heap m x) (cycled : w.Is point heap n y) :
    ∀ probes, Shows point heap (w.probe m n probes) (∃ z, y ≤ z ∧ w.truth point z ≠ w.truth point (z - x))
  | [] => shows_fail
  | z :: probes =>
    have next := h.probe right shift cycled probes
    Cond.shows h.fits _ (two := fun _ => next) fun _ =>
      h.ifNatural ((is_of z).minus cycled) (two := fun _ => next)
      fun le => h.alike right (is_of z) ((is_of z).minus shift) (fun _ => next)
        fun ne => shows_done ⟨_, Int.le_of_sub_nonneg le, ne⟩

theorem Ready.prior (h : w.Ready point heap) (right : ∀ bound, w.RightBelow point bound)
    (q : w.Is point heap m x) (p : w.Is point heap n y) : ∀ late, Shows point heap (w.prior m n late)
      ((0 < x ↔ late) ∧ (0 < x → w.truth point (x - 1) ≠ w.truth point (x - 1 + y)))
  | false => by
    rw [Word.prior, cond_false]
    exact h.ifNatural (q.minus is_one) (fun _ => shows_fail) fun _ =>
      shows_done ⟨iff_of_false (by omega) nofun, fun _ => by omega⟩
  | true => by
    rw [Word.prior, cond_true]
    exact h.ifNatural (q.minus is_one) (two := fun _ => shows_fail) fun _ =>
      h.alike right (q.minus is_one) ((q.minus is_one).plus p) (fun _ => shows_fail)
        fun ne => shows_done ⟨iff_of_true (by omega) rfl, fun _ => ne⟩

theorem solves {region part : Cond} {q p late probes hints₁ hints₂}
    (obeys : w.Obey region w.cells)
    (starts : passes (region.and part) (w.starts (.of q) (.of p) late) hints₁ = true)
    (repeats : passes (region.and part) (w.repeats (.of q) (.of p) probes) hints₂ = true)
    (point : List Int) (few : (point.length.ble 27 && w.radices.length.blt 4) = true)
    (inside : (region.and part).at point) :
    Solves (w.moves.map (amount point w.radices)) w.cap
      (fun x => w.runs.value point (digitsOf (units point w.radices) x))
      late (amount point w.radices q) (amount point w.radices p) := by
  have ⟨few, short⟩ : point.length ≤ 27 ∧ w.radices.length < 4 := by simpa using few
  have ⟨sound, right⟩ := right few short obeys inside.1
  have h : w.Ready point fun _ => 0 := ⟨⟨few, fun _ => rfl⟩, short, sound⟩
  have isQ (heap) := is_of (w := w) (point := point) (heap := heap) q
  have isP (heap) := is_of (w := w) (point := point) (heap := heap) p
  generalize amount point w.radices q = Q, amount point w.radices p = P at isQ isP
  have ⟨positive, natural, room, sooner⟩ : 0 ≤ P - 1 ∧ 0 ≤ Q ∧
      (∀ move ∈ [] :: w.moves, 0 ≤ amount point w.radices [w.stop] - (Q + P) - amount point w.radices move) ∧
      (0 < Q ↔ late) ∧ (0 < Q → w.truth point (Q - 1) ≠ w.truth point (Q - 1 + P)) :=
    of_passes h.fits starts inside <| shows_both (h.natural ((isP _).minus is_one)) fun a =>
      shows_both (h.natural (isQ _)) fun b => shows_both (shows_all (fun move => h.natural
        (((is_of [w.stop]).minus ((isQ _).plus (isP _))).minus (is_of move))) _) fun c =>
      (h.prior right (isQ _) (isP _) late).imp (⟨a, b, c, ·⟩)
  have each (x : Nat) (low : x < amount point w.radices [w.stop]) :
      w.truth point x = w.runs.value point (digitsOf (units point w.radices) x) ∧
      (0 ≤ x - (Q + P) → w.truth point x = w.truth point (x - P)) ∧
      (x < P → 0 < x → ∃ z, Q + P ≤ z ∧ w.truth point z ≠ w.truth point (z - x)) := by
    have past k := digitsOf_past (point := point) w.radices x (k + 4) (Nat.lt_add_left _ short)
    have ⟨same, proper⟩ := sound.digits x
    generalize digitsOf (units point w.radices) x = heap at past same proper
    have isHeap : w.isHeap.holds point heap := ⟨(sound.normal_iff (n := .digit)).2 proper,
      proper.nonneg.2 (same ▸ Int.natCast_nonneg x), proper.below (same ▸ low)⟩
    have ⟨cell, mem, holds, eq⟩ :=
      w.runs.covers (point := point) (heap := heap) (outer := id) (start := .true)
      (more := []) trivial fun _ => id
    have h : w.Ready point heap := ⟨⟨few, past⟩, short, sound⟩
    have is : w.Is point heap .digit x := same
    have cycled := (isQ heap).plus (isP _)
    refine ⟨eq ▸ same ▸ right _ heap past isHeap (Int.lt_succ _) cell mem holds,
      of_passes h.fits repeats inside <| Cond.shows h.fits _ (two := (· isHeap |>.elim)) fun _ =>
        shows_both ?_ fun a => Shows.imp ?_ (And.intro a)⟩
    · exact h.ifNatural (is.minus cycled) (two := fun _ => shows_done fun _ => by omega) fun _ =>
        h.alike right is (is.minus (isP _)) (fun eq => shows_done fun _ => eq) fun _ => shows_fail
    · exact h.ifNatural (is.minus (isP _)) (fun _ => shows_done fun _ => by omega) fun _ =>
        h.ifNatural (is.minus is_one) (fun _ => (h.probe right is cycled _).imp fun h _ _ => h)
          fun _ => shows_done fun _ _ => by omega
  obtain ⟨q, rfl⟩ := Int.eq_ofNat_of_zero_le natural
  obtain ⟨p, rfl⟩ := Int.eq_ofNat_of_zero_le (a := P) (by omega)
  have long := room [] (.head _)
  rw [show amount point w.radices [] = 0 from worth_zero _] at long
  have same {x y : Int} {a b : Nat} (_ : x = a) (_ : y = b) : w.truth point x = w.truth point y ↔
      symbol ((w.moves.map (amount point w.radices)).map Int.toNat) w.cap a =
      symbol ((w.moves.map (amount point w.radices)).map Int.toNat) w.cap b := by
    subst x y
    rw [truth_natural, truth_natural]
  refine ⟨q, p, rfl, rfl, Int.natCast_pos.symm.trans sooner.1, Periodic.least ?_ ?_ ?_,
    fun x _ => (truth_natural x).symm.trans (each x (by omega)).1⟩
  · refine (symbol_obeys _ _).periodic (width := (amount point w.radices [w.stop] - (q + p)).toNat)
      (fun _ taken => ?_)
      (by omega) fun x _ _ => (same rfl (by omega)).1 ((each (x + p) (by omega)).2.1 (by omega))
    obtain ⟨move, mem, rfl⟩ := List.mem_map.1 (List.map_map ▸ taken)
    exact Int.toNat_le_toNat (Int.le_of_sub_nonneg (room move (.tail _ mem)))
  · exact fun x _ eq => sooner.2 (by omega) ((same (by omega) (by omega)).2 eq.symm)
  · intro d _ _ ⟨pos, repeats⟩
    have ⟨z, _, ne⟩ := (each d (by omega)).2.2 (by omega) pos
    exact ne ((same (by omega) (by omega)).2 (repeats (z.toNat - d) (by omega)))

end Word

variable {moves moves' : List Int} {cap : Nat} {word : Int → Nat} {late : Bool} {q p q' p' k : Int}

/-- With the moves and the word as they are printed. -/
theorem Solves.printed {symbol : (Nat → Int) → Nat} {units units'}
    (h : Solves moves cap (fun x => symbol (digitsOf units x)) late q p)
      (same : moves = moves' ∧ units = units')
    (spelled : word = fun x => symbol (digitsOf units' x)) : Solves moves' cap word late q p :=
  spelled ▸ same.1 ▸ same.2 ▸ h

theorem _root_.HasLengths.cast {β} {s : Nat → β} (h : HasLengths s q p) (one : q = q') (two : p = p') :
    HasLengths s q' p' := one ▸ two ▸ h

theorem Solves.values (h : Solves moves cap word late q p) (high : moves.length ≤ cap) :
    HasLengths (NimValue (subtraction (moves.map Int.toNat))) q p ∧
    Spells (fun x g => g = word x) (NimValue (subtraction (moves.map Int.toNat))) :=
  have ⟨q, p, hq, hp, _, least, right⟩ := h
  have high : (moves.map Int.toNat).length ≤ cap := (List.length_map _).symm ▸ high
  have least := (symbol_obeys _ _).least_nimValue high least
  ⟨⟨q, p, hq, hp, least⟩, q, p, least, fun x low =>
    have value := right x low ▸ (symbol_obeys _ _).nimValue high x
    funext fun _ => propext ⟨(·.unique value), (· ▸ value)⟩⟩

theorem Solves.outcomes (h : Solves moves 1 word late q p) :
    HasLengths (Losing .normal (subtraction (moves.map Int.toNat))) q p ∧
    Spells (fun x => word x = 0) (Losing .normal (subtraction (moves.map Int.toNat))) :=
  have ⟨q, p, hq, hp, _, least, right⟩ := h
  have least := (symbol_obeys _ _).least_losing least
  ⟨⟨q, p, hq, hp, least⟩, q, p, least, fun x low =>
    propext (((symbol_obeys _ _).losing Nat.one_pos x).trans (by rw [right x low]))⟩

theorem isLeast (first : 0 < k ∧ ∀ m ∈ moves, k ≤ m) : IsLeast ((k :: moves).map Int.toNat) k.toNat :=
  ⟨by omega, .head _, List.forall_mem_map.2 <| List.forall_mem_cons.2
    ⟨Nat.le_refl _, fun m mem => Int.toNat_le_toNat (first.2 m mem)⟩⟩

theorem Solves.misere (h : Solves (k :: moves) 1 word late q p) (first : 0 < k ∧ ∀ m ∈ moves, k ≤ m) :
    HasLengths (Losing .misere (subtraction ((k :: moves).map Int.toNat))) (bif late then q + k else q) p ∧
    Spells (fun x => k ≤ x ∧ word (x - k) = 0)
      (Losing .misere (subtraction ((k :: moves).map Int.toNat))) := by
  have ⟨q, p, hq, hp, sign, least, right⟩ := h
  have least := least_misere (isLeast first) ((symbol_obeys _ _).least_losing least)
  refine ⟨⟨_, p, ?_, hp, least⟩, _, p, least, fun x low => propext ?_⟩
  · cases late <;> simp only [cond, iff_true, Bool.false_eq_true, iff_false] at sign ⊢ <;> split <;> omega
  · rw [misere_iff (isLeast first), Int.toNat_le, (symbol_obeys _ 1).losing Nat.one_pos]
    refine and_congr_right fun _ => ?_
    rw [right _ (by split at low <;> omega), show (x - k.toNat : Nat) = x - k by omega]

end Regions
