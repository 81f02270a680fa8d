import Reach
import Counting
import Comb

/-! ### The partitions inside a staircase are what play reaches, and ballot numbers count them -/

namespace Partitions
open List
variable {s t l : List Nat} {move : List Nat → List Nat → Prop} {a b c d m : Nat}

/-- The number of piles that are larger than `v`. -/
def above (v : Nat) : List Nat → Nat
  | [] => 0
  | a :: l => min 1 (a - v) + above v l

/-- `t` lies inside `s`, column for column. -/
def Within (t s : List Nat) : Prop := t.length = s.length ∧ ∀ v, above v t ≤ above v s

theorem above_perm (v) (h : s.Perm t) : above v s = above v t := by
  induction h with
  | nil => rfl
  | cons _ _ ih => rw [above, above, ih]
  | swap => exact Nat.add_left_comm ..
  | trans _ _ one two => exact one.trans two

theorem above_le (v) : ∀ l, above v l ≤ l.length
  | [] => Nat.le_refl 0
  | _ :: l => by have := above_le v l; rw [above, length_cons]; omega

theorem above_all {v} : ∀ {l}, (∀ a ∈ l, v < a) → above v l = l.length
  | [], _ => rfl
  | _ :: _, h => by have ⟨_, h⟩ := forall_mem_cons.1 h; rw [above, above_all h, length_cons]; omega

theorem above_succ (v) : ∀ l : List Nat, above (v + 1) (l.map (· + 1)) = above v l
  | [] => rfl
  | _ :: l => by rw [map_cons, above, above, above_succ v l, Nat.add_sub_add_right]

theorem Within.refl : Within s s := ⟨rfl, fun _ => Nat.le_refl _⟩

theorem Within.trans (one : Within t l) (two : Within l s) : Within t s :=
  ⟨one.1.trans two.1, fun v => Nat.le_trans (one.2 v) (two.2 v)⟩

theorem Within.perm (h : s.Perm t) : Within t s :=
  ⟨h.symm.length_eq, fun v => Nat.le_of_eq (above_perm v h.symm)⟩

theorem Within.cons (le : b ≤ a) (h : Within t s) : Within (b :: t) (a :: s) :=
  ⟨congrArg (· + 1) h.1, fun v => by have := h.2 v; rw [above, above]; omega⟩

/-- Pile for pile no larger. -/
inductive Below : List Nat → List Nat → Prop
  | nil : Below [] []
  | cons {a b : Nat} {s t : List Nat} : b ≤ a → Below t s → Below (b :: t) (a :: s)

theorem Below.succ (h : Below t s) : Below (t.map (· + 1)) (s.map (· + 1)) := by
  induction h with
  | nil => exact .nil
  | cons le _ ih => exact .cons (Nat.succ_le_succ le) ih

/-- There are `count` partitions inside `l`. -/
def Has (l : List Nat) (count : Nat) : Prop :=
  ∃ listed : List (List Nat), listed.length = count ∧ listed.Pairwise (¬ ·.Perm ·) ∧
    (∀ t ∈ listed, Below t l) ∧
    ∀ s, Within s l → ∃ t ∈ listed, s.Perm t

/-- The partitions with an empty pile are that pile and one inside the larger piles. -/
theorem with_zero {listed : List (List Nat)} (least : ∀ a ∈ l, m ≤ a) (zero : 0 ∈ s) (h : Within s (m :: l))
    (all : ∀ s, Within s l → ∃ t ∈ listed, s.Perm t) : ∃ t ∈ listed.map (0 :: ·), s.Perm t := by
  have ⟨size, columns⟩ := (Within.perm (perm_cons_erase zero)).trans h
  have ⟨t, mem, same⟩ := all (s.erase 0) ⟨Nat.succ.inj size, fun v => by
    have := columns v
    have := above_le v (s.erase 0)
    have (low : v < m) := above_all fun a mem => Nat.lt_of_lt_of_le low (least a mem)
    simp only [above, length_cons] at *
    omega⟩
  exact ⟨_, mem_map_of_mem mem, (perm_cons_erase zero).trans (same.cons 0)⟩

theorem Has.zero : Has l c → Has (0 :: l) c := fun ⟨listed, size, apart, below, all⟩ =>
  ⟨listed.map (0 :: ·), (length_map _).trans size, apart.map _ fun _ _ => mt Perm.cons_inv,
    forall_mem_map.2 fun t mem => .cons (Nat.le_refl 0) (below t mem), fun s h => by
      refine with_zero (fun a _ => a.zero_le) (Decidable.byContradiction fun none => ?_) h all
      have := above_all (l := s) fun a mem => Nat.pos_of_ne_zero fun zero => none (zero ▸ mem)
      have ⟨size, columns⟩ := h
      have := columns 0
      have := above_le 0 l
      simp only [above, length_cons] at *
      omega⟩

/-- Either the smallest part is 0, or 1 can be taken from every part. -/
theorem Has.succ (least : ∀ a ∈ l, m ≤ a) (empty : Has (l.map (· + 1)) c) (full : Has (m :: l) d) :
    Has ((m :: l).map (· + 1)) (c + d) := by
  have ⟨one, size₁, apart₁, below₁, all₁⟩ := empty
  have ⟨two, size₂, apart₂, below₂, all₂⟩ := full
  refine ⟨one.map (0 :: ·) ++ two.map (map (· + 1)), by simp [size₁, size₂],
    pairwise_append.2 ⟨apart₁.map _ fun _ _ => mt Perm.cons_inv, apart₂.map _ fun _ _ => mt fun same => ?_,
      forall_mem_map.2 fun _ _ => forall_mem_map.2 fun _ _ same => ?_⟩,
    forall_mem_append.2 ⟨forall_mem_map.2 fun t mem => .cons (Nat.zero_le _) (below₁ t mem),
      forall_mem_map.2 fun t mem => (below₂ t mem).succ⟩, fun s h => ?_⟩
  · have back (l : List Nat) : (l.map (· + 1)).map Nat.pred = l := map_map.trans (map_id l)
    exact (Perm.of_eq (back _).symm).trans ((same.map _).trans (.of_eq (back _)))
  · simpa using same.subset (.head _)
  by_cases zero : 0 ∈ s
  · exact (with_zero (forall_mem_map.2 fun a mem => Nat.succ_le_succ (least a mem)) zero h all₁).imp
      fun _ => .imp_left (mem_append_left _)
  · have same : (s.map (· - 1)).map (· + 1) = s :=
      map_map.trans (map_congr_left (g := id) fun a mem => Nat.sub_one_add_one fun eq => zero (eq ▸ mem))
        |>.trans (map_id s)
    have ⟨t, mem, perm⟩ := all₂ (s.map (· - 1)) ⟨by simpa using h.1, fun v => by
      rw [← above_succ, same, ← above_succ v]
      exact h.2 _⟩
    exact ⟨_, mem_append_right _ (mem_map_of_mem mem), same ▸ perm.map _⟩

/-- The piles `m`, `m + step`, and so on. -/
def stairs (step k m : Nat) : List Nat := (range k).map (m + step * ·)

theorem stairs_succ (step k m) : stairs step (k + 1) m = m :: stairs step k (m + step) := by
  simp [stairs, range_succ_eq_map, Nat.mul_succ, Nat.add_assoc, Nat.add_comm step]

theorem stairs_raised (step k m) : (stairs step k m).map (· + 1) = stairs step k (m + 1) := by
  simp [stairs, Nat.add_right_comm]

theorem factorial_succ (n) : factorial (n + 1) = (n + 1) * factorial n := rfl

theorem ballot (s k m : Nat) :
    ∃ c, Has (stairs s k m) c ∧
      c * (factorial k * factorial (s * k + m + 1)) = (m + 1) * factorial (s * k + m + k) := by
  induction k generalizing m with
  | zero =>
    exact ⟨1, ⟨[[]], rfl, pairwise_singleton .., forall_mem_singleton.2 .nil,
      fun _ h => ⟨[], .head _, .of_eq (eq_nil_of_length_eq_zero h.1)⟩⟩, by simp [factorial]⟩
  | succ k fewer =>
    induction m with
    | zero =>
      have ⟨c, has, eq⟩ := fewer s
      refine ⟨c, by rw [stairs_succ, Nat.zero_add]; exact has.zero, ?_⟩
      simp only [Nat.mul_succ, Nat.add_zero, factorial] at eq ⊢
      grobner
    | succ m lower =>
      have ⟨c, empty, one⟩ := fewer (m + s + 1)
      have ⟨d, full, two⟩ := lower
      rw [stairs_succ] at full
      refine ⟨c + d, ?_, ?_⟩
      · rw [← stairs_raised, stairs_succ]
        exact .succ (forall_mem_map.2 fun _ _ => by omega) (stairs_raised .. ▸ empty) full
      · rw [show s * k + (m + s + 1) = s * (k + 1) + m + 1 by rw [Nat.mul_succ]; omega] at one
        generalize eq : s * (k + 1) + m = n at one two
        rw [← Nat.add_assoc, eq, show n + 1 + (k + 1) = n + k + 1 + 1 by omega, factorial_succ (n + k + 1),
          factorial_succ k, factorial_succ (n + 1)]
        rw [factorial_succ (n + 1), Nat.add_right_comm n 1 k] at one
        rw [factorial_succ k, ← Nat.add_assoc] at two
        clear fewer lower
        grobner

/-- No move raises a pile, and from `fewest` piles on, one token can be taken from any. -/
structure Descends (move : List Nat → List Nat → Prop) (fewest : Nat) : Prop where
  within : ∀ s t, move s t → Within t s
  one : ∀ start a l, fewest ≤ l.length + 1 → Reach move start ((a + 1) :: l) → Reach move start (a :: l)

theorem Descends.reaches {fewest start} (game : Descends move fewest) (h : Below t s) :
    ∀ l, fewest ≤ (s ++ l).length → Reach move start (s ++ l) → Reach move start (t ++ l) := by
  induction h with intro l enough reached
  | nil => exact reached
  | @cons _ b s _ le _ ih =>
    have : Reach move start (b :: (s ++ l)) := by
      induction le with
      | refl => exact reached
      | step _ ih => exact ih enough (game.one _ _ _ enough reached)
    exact (ih (b :: l) (perm_middle.length_eq ▸ enough) (this.reorder perm_middle.symm)).reorder perm_middle

theorem below_iff : Below t s ↔
    ∃ pairs : List (Nat × Nat), s = pairs.map (·.1) ∧ t = pairs.map (·.2) ∧
      ∀ pair ∈ pairs, pair.2 ≤ pair.1 := by
  refine ⟨fun h => ?_, ?_⟩
  · induction h with
    | nil => exact ⟨[], rfl, rfl, nofun⟩
    | @cons a b _ _ le _ ih =>
      obtain ⟨pairs, rfl, rfl, all⟩ := ih
      exact ⟨(a, b) :: pairs, rfl, rfl, forall_mem_cons.2 ⟨le, all⟩⟩
  · rintro ⟨pairs, rfl, rfl, all⟩
    induction pairs with
    | nil => exact .nil
    | cons _ _ ih => exact .cons (all _ (.head _)) (ih fun _ mem => all _ (.tail _ mem))

theorem Descends.counts {fewest} (game : Descends move fewest) (has : Has l c) :
    Counts (Reach move (filled fewest l)) c ∧ ∀ t, Reach move (filled fewest l) t ↔
      FitsInside (filled fewest l) t := by
  have ⟨listed, size, apart, below, all⟩ : Has (filled fewest l) c :=
    Nat.rec (motive := fun n => Has (replicate n 0 ++ l) c) has (fun _ => .zero) _
  have within {t} (h : Reach move (filled fewest l) t) : Within t (filled fewest l) := by
    induction h with
    | start => exact .refl
    | reorder _ perm ih => exact (Within.perm perm).trans ih
    | move _ step ih => exact (game.within _ _ step).trans ih
  have reaches {t} (h : Below t (filled fewest l)) : Reach move (filled fewest l) t :=
    append_nil t ▸ game.reaches h [] (by simp [filled]; omega) ((append_nil _).symm ▸ .start)
  refine ⟨⟨listed, size, apart, fun s => ⟨fun h => all s (within h),
    fun ⟨t, mem, perm⟩ => (reaches (below t mem)).reorder perm.symm⟩⟩, fun s => ⟨fun h => ?_, ?_⟩⟩
  · have ⟨t, mem, perm⟩ := all s (within h)
    exact (below_iff.1 (below t mem)).imp fun _ ⟨a, b, c⟩ => ⟨a, b ▸ perm, c⟩
  · exact fun ⟨pairs, a, perm, c⟩ => (reaches (below_iff.2 ⟨pairs, a, rfl, c⟩)).reorder perm.symm

/-- The first piles in another order. -/
theorem reordered (piles rest : List Nat) (one two : List Nat) (same : one.Perm two) :
    (one.map (piles.getD · 0) ++ rest).Perm (two.map (piles.getD · 0) ++ rest) :=
      (same.map _).append_right rest

/-! ### From the ballot number to a printed binomial -/

def rising (q : Nat) : Nat → Nat
  | 0 => 1
  | n + 1 => (q + n + 1) * rising q n

theorem factorial_add (q) : ∀ n, factorial (q + n) = rising q n * factorial q
  | 0 => (Nat.one_mul _).symm
  | n + 1 => by rw [← Nat.add_assoc, factorial, rising, factorial_add q n, Nat.mul_assoc]

theorem factorial_pos : ∀ n, 0 < factorial n
  | 0 => Nat.one_pos
  | n + 1 => Nat.mul_pos n.succ_pos (factorial_pos n)

theorem comb_past : ∀ {n k}, n < k → comb n k = 0
  | 0, _ + 1, _ => rfl
  | n + 1, k + 1, _ => by rw [comb, comb_past (by omega), comb_past (by omega)]

theorem comb_factorial : ∀ {n k r}, n = k + r → comb n k * (factorial k * factorial r) = factorial n
  | _, 0, _, eq => by simp [eq, comb, factorial]
  | 0, _ + 1, _, _ => by omega
  | n + 1, k + 1, 0, eq => by
    have := comb_factorial (n := n) (k := k) (r := 0) (by omega)
    rw [comb, comb_past (k := k + 1) (by omega)]
    simp only [factorial] at this ⊢
    grobner
  | n + 1, k + 1, r + 1, eq => by
    have one := comb_factorial (n := n) (k := k) (r := r + 1) (by omega)
    have two := comb_factorial (n := n) (k := k + 1) (r := r) (by omega)
    simp only [comb, factorial] at one two ⊢
    grobner

/-- Once the factorials of `p`, `q` and `p + q` are cancelled, an identity of polynomials is left. -/
theorem binomial {k r n high low up down} (p q i j i' j' l : Nat)
    (count : c * (factorial k * factorial r) = m * factorial n)
      (ours : k = p + i' ∧ r = q + j' ∧ n = p + q + l)
    (top : high = p + q + (i + j)) (bottom : low = p + i ∨ low = q + j)
    (same : m * rising (p + q) l * down * (rising p i * rising q j) =
      up * rising (p + q) (i + j) * (rising p i' * rising q j')) : c * down = comb high low * up := by
  have other : comb high low * (factorial (p + i) * factorial (q + j)) = factorial high := by
    obtain rfl | rfl := bottom
    · exact comb_factorial (by omega)
    · exact Nat.mul_comm (factorial _) _ ▸ comb_factorial (by omega)
  obtain ⟨rfl, rfl, rfl⟩ := ours
  apply Nat.eq_of_mul_eq_mul_right (Nat.mul_pos (Nat.mul_pos (factorial_pos (p + i)) (factorial_pos (q + j)))
    (Nat.mul_pos (factorial_pos (p + i')) (factorial_pos (q + j'))))
  rw [Nat.mul_comm (_ * factorial (q + j)), Nat.mul_mul_mul_comm c, count,
    Nat.mul_comm (_ * factorial (q + j')),
    Nat.mul_mul_mul_comm (comb ..), other, top, factorial_add _ l, factorial_add _ (i + j)]
  simp only [factorial_add p, factorial_add q]
  grobner

end Partitions
