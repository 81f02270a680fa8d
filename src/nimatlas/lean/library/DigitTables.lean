import Automaton
import Tables

/-! ### Statements about digits can be read by tables -/

namespace Numeration
variable (N : Numeration) {x j L : Nat}

theorem digit_eq {k} (lt : x < N.place (j + 1 + k)) :
    N.digit x j = (List.range' (j + 1) k).foldr (fun k rest => rest % N.place k) x / N.place j := by
  have more {k} (lt : x < N.place (j + 1 + k)) m :
      (List.range' (j + 1) (k + m)).foldr (fun k rest => rest % N.place k) x =
        (List.range' (j + 1) k).foldr (fun k rest => rest % N.place k) x := by
    induction m with
    | zero => rfl
    | succ m ih =>
      rw [← Nat.add_assoc, List.range'_1_concat, List.foldr_append, List.foldr, List.foldr,
        Nat.mod_eq_of_lt (Nat.lt_of_lt_of_le lt (N.place_le (by omega))), ih]
  rw [digit, ← more lt x, ← more (Nat.lt_of_le_of_lt (Nat.le_add_left ..) (N.lt_place _)) k, Nat.add_comm x]

theorem digit_top (lt : x < N.place (L + 1)) : N.digit x L = x / N.place L := N.digit_eq (k := 0) lt

theorem digit_rest (lt : x < N.place (L + 1)) (low : j < L) : N.digit (x % N.place L) j = N.digit x j := by
  obtain ⟨k, rfl⟩ : ∃ k, L = j + 1 + k := Nat.exists_eq_add_of_le low
  rw [N.digit_eq (k := k + 1) lt, N.digit_eq (Nat.mod_lt x (N.place_pos _)), List.range'_1_concat,
    List.foldr_append]
  rfl

theorem digit_high (lt : x < N.place L) (high : L ≤ j) : N.digit x j = 0 := by
  rw [N.digit_top (Nat.lt_of_lt_of_le lt (N.place_le (Nat.le_succ_of_le high))),
    Nat.div_eq_of_lt (Nat.lt_of_lt_of_le lt (N.place_le high))]

theorem digit_lt (x j) : N.digit x j < N.radix := by
  rw [N.digit_eq (k := x + 1) (Nat.lt_of_le_of_lt (by omega) (N.lt_place _))]
  exact N.div_lt_radix (Nat.mod_lt _ (N.place_pos _))

end Numeration

noncomputable section
namespace Automata
variable {N : Numeration} {n : Nat}

/-- The state that the columns `c (L - 1)`, …, `c 0` lead to. -/
def after (next : Nat → Nat → Nat) (c : Nat → Nat) : (L s : Nat) → Nat
  | 0, s => s
  | L + 1, s => after next c L (next s (c L))

theorem after_congr {next c d L s} (same : ∀ j < L, c j = d j) : after next c L s = after next d L s := by
  induction L generalizing s with
  | zero => rfl
  | succ L ih => rw [after, after, same L L.lt_succ_self, ih fun j lt => same j (Nat.lt_succ_of_lt lt)]

def columns (N : Numeration) (n : Nat) (v : Nat → Nat) (j : Nat) : Nat :=
  column N.radix n fun i => N.digit (v i) j

/-- Any transition function is a machine that reads the numbers' digits. -/
def reader (N : Numeration) (n : Nat) (next : Nat → Nat → Nat) (final : Nat → Bool) : Machine N n where
  next := next
  final := final
  means L m v := final (after next (columns N n v) L m)
  zero _ _ _ := Iff.rfl
  succ L m v _ fits := by
    rw [after, after_congr (d := columns N n v) fun j low => by
      simp only [columns, N.digit_rest (fits _) low]]
    simp only [columns, N.digit_top (fits _)]

/-- `[v (n - 1), …, v 0]` -/
def listed : (n : Nat) → (v : Nat → Nat) → List Nat
  | 0, _ => []
  | n + 1, v => listed n (fun i => v (i + 1)) ++ [v 0]

theorem listed_congr {v w : Nat → Nat} (same : ∀ i < n, v i = w i) : listed n v = listed n w := by
  induction n generalizing v w with
  | zero => rfl
  | succ n ih => rw [listed, listed, same 0 n.succ_pos, ih fun i lt => same _ (Nat.succ_lt_succ lt)]

theorem reads_automaton (A : Automaton) {T} (H) (ok : (A.moves.getD 0 []).getD 0 0 == 0 &&
    (reader N n (fun s c => (A.moves.getD s []).getD c 0) A.accepting.contains).check 0 T H) :
    Reads N n T fun v => A.accepts N (listed n v) := by
  rw [Bool.and_eq_true, beq_iff_eq] at ok
  generalize rows : (fun s c => (A.moves.getD s []).getD c 0) = next at ok
  have folded c L : ∀ s, (List.range L).foldr (fun j s => (A.moves.getD s []).getD (c j) 0) s =
      after next c L s := by
    induction L with
    | zero => exact fun _ => rfl
    | succ L ih => intro s; rw [List.range_succ, List.foldr_append, ih, ← rows]; rfl
  have code j n : ∀ v, (listed n v).foldl (fun c x => (N.p + N.q) * c + N.digit x j) 0 = columns N n v j := by
    induction n with
    | zero => exact fun _ => rfl
    | succ n ih => intro v; rw [listed, List.foldl_append, ih]; exact Nat.add_comm ..
  have high L j (le : L ≤ j) n : ∀ v, (∀ i < n, v i < N.place L) → columns N n v j = 0 := by
    induction n with
    | zero => exact fun _ _ => rfl
    | succ n ih =>
      intro v small
      show _ + _ * columns N n (fun i => v (i + 1)) j = 0
      simp only [ih _ fun i lt => small _ (Nat.succ_lt_succ lt), N.digit_high (small 0 n.succ_pos) le]; rfl
  have more {L v} (small : ∀ i < n, v i < N.place L) k :
      after next (columns N n v) (L + k) 0 = after next (columns N n v) L 0 := by
    induction k with
    | zero => rfl
    | succ k ih =>
      rw [← ih, ← Nat.add_assoc, after, high L _ (L.le_add_right k) n v small,
        show next 0 0 = 0 from rows ▸ ok.1]
  have sum n : ∀ v, ∀ i < n, v i ≤ (listed n v).sum := by
    induction n with
    | zero => nofun
    | succ n ih =>
      intro v i lt
      rw [listed, List.sum_append]
      cases i
      · exact Nat.le_add_left ..
      · exact Nat.le_add_right_of_le (ih (fun i => v (i + 1)) _ (Nat.lt_of_succ_lt_succ lt))
  intro L v fits
  simp only [Machine.run_iff _ ok.2 fits, reader, Automaton.accepts, code, folded]
  rw [← more (fun i _ => fits i) (listed n v).sum, Nat.add_comm,
    more fun i lt => Nat.lt_of_le_of_lt (sum n v i lt) (N.lt_place _)]

/-- A test that zeros pass need only be made on the places below `L`. -/
theorem all_places {test : Nat → Prop} {L} (high : ∀ j, L ≤ j → test j) : (∀ j < L, test j) ↔ ∀ j, test j :=
  ⟨fun low j => (Nat.lt_or_ge j L).elim (low j) (high j), fun all j _ => all j⟩

/-- Each column of digits passes a test. -/
theorem reads_columns (test : List Nat → Prop) [DecidablePred test] {T} (H)
    (ok : test (listed n fun _ => 0) && (reader N n
      (fun s c => if s = 0 ∧ test (listed n (c / N.radix ^ · % N.radix)) then 0 else 1) (· == 0)).check
      0 T H) :
    Reads N n T fun v => ∀ j, test (listed n fun i => N.digit (v i) j) := by
  rw [Bool.and_eq_true, decide_eq_true_eq] at ok
  intro L v fits
  refine (Machine.run_iff _ ok.2 fits).trans <| beq_iff_eq.trans <| .trans ?_ <|
    all_places (L := L) fun j high => by simpa only [N.digit_high (fits _) high] using ok.1
  suffices ∀ s, after _ (columns N n v) L s = 0 ↔ s = 0 ∧ _ from (this 0).trans (and_iff_right rfl)
  clear fits
  induction L with
  | zero => simp [after]
  | succ L ih =>
    intro s
    rw [after, ih, Nat.forall_lt_succ_right, columns,
      listed_congr fun _ => column_digit fun i => N.digit_lt (v i) L]
    by_cases s = 0 <;> simp [*, and_comm]

end Automata
end
