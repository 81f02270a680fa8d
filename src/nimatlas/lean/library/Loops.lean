import Words

/-! ### The length of a word with loops, by Newton's formula for the sum of a quadratic -/

namespace Words

/-- Six times `g 0 + ... + g (n - 1)`, if `g` is quadratic. -/
def sixSums (g : Int → Int) (n : Int) : Int :=
  6 * n * g 0 + 3 * n * (n - 1) * (g 1 - g 0) + n * (n - 1) * (n - 2) * (g 2 - 2 * g 1 + g 0)

def IsQuadratic (g : Int → Int) : Prop :=
  ∀ k, 2 * g k = 2 * g 0 + 2 * k * (g 1 - g 0) + k * (k - 1) * (g 2 - 2 * g 1 + g 0)

/-- `6 ^ depth` times the length, if loops are nested no deeper. -/
noncomputable def Word.bulk (depth : Nat) (ρ : List Int) : Word → Int
  | .nil => 0
  | .power u e => 6 ^ depth * (u.length * e.eval ρ)
  | .append a b => a.bulk depth ρ + b.bulk depth ρ
  | .loop count body => sixSums (fun k => body.bulk (depth - 1) (k :: ρ)) (count.eval ρ)

/-- The length of each loop's body is quadratic in its index. -/
def Word.Smooth (depth : Nat) (ρ : List Int) : Word → Prop
  | .append a b => a.Smooth depth ρ ∧ b.Smooth depth ρ
  | .loop _ body => 0 < depth ∧ IsQuadratic (fun k => body.bulk (depth - 1) (k :: ρ)) ∧
      ∀ k, body.Smooth (depth - 1) (k :: ρ)
  | _ => True

theorem Word.bulk_eq (w : Word) : ∀ {depth ρ}, w.Proper ρ → w.Smooth depth ρ →
    6 ^ depth * ((w.spell ρ).length : Int) = w.bulk depth ρ := by
  induction w with
  | nil => exact fun _ _ => Int.mul_zero _
  | power u e => exact fun proper _ => congrArg _ (length_power proper)
  | append _ _ a b =>
    exact fun proper smooth => (congrArg _ length_append).trans <| (Int.mul_add ..).trans
      (congr (congrArg _ (a proper.1 smooth.1)) (b proper.2 smooth.2))
  | loop count w body =>
    intro depth ρ ⟨n, eq, proper⟩ ⟨pos, quadratic, smooth⟩
    obtain ⟨d, rfl⟩ := Nat.exists_eq_add_one.2 pos
    suffices ∀ m ≤ n + 1, 6 ^ (d + 1) * ((_root_.loop m fun k => w.spell (k :: ρ)).length : Int) =
        sixSums (fun k => w.bulk d (k :: ρ)) m by
      have := this _ (Nat.le_refl _)
      rwa [← eq] at this
    intro m low
    induction m with
    | zero => exact (Int.mul_zero _).trans (by simp [sixSums])
    | succ m ih =>
      rw [loop_succ, length_append, Int.mul_add, ih (Nat.le_of_lt low), Int.pow_succ', Int.mul_assoc,
        body (depth := d) (proper m (Nat.le_of_lt_succ low)) (smooth m), Int.natCast_succ]
      have step (g) (k) (h : IsQuadratic g) : sixSums g k + 6 * g k = sixSums g (k + 1) := by
        have := h k; unfold sixSums; grobner
      exact step _ m quadratic

section
variable (c : Int) (k : Nat) (a b : Count) (ρ : List Int)
theorem Count.eval_num : (num c).eval ρ = c := rfl
theorem Count.eval_zero : (var 0).eval (c :: ρ) = c := rfl
theorem Count.eval_succ : (var (k + 1)).eval (c :: ρ) = (var k).eval ρ := rfl
theorem Count.eval_mul : (mul c a).eval ρ = c * a.eval ρ := rfl
theorem Count.eval_add : (add a b).eval ρ = a.eval ρ + b.eval ρ := rfl
theorem Count.eval_sub : (sub a b).eval ρ = a.eval ρ - b.eval ρ := rfl
end

/-- Proves an identity of polynomials that mentions the `bulk` of this word, or that the word is `Smooth`. -/
macro "polynomials " word:ident : tactic => `(tactic| (
  simp only [$word:ident, Word.bulk, Word.Smooth, IsQuadratic, sixSums, Count.eval_num, Count.eval_zero,
    Count.eval_succ, Count.eval_mul, Count.eval_add, Count.eval_sub, List.length, Nat.reduceAdd,
      Nat.reduceSub,
    Nat.reduceLT, Int.cast_ofNat_Int, true_and, and_true, implies_true] <;>
  (repeat' first | intro _ | apply And.intro) <;> grobner))

theorem exact_quotient {size above : Int} (under : Int) (pos : under ≠ 0) (h : under * size = above) :
    size = above / under := Int.eq_ediv_of_mul_eq_right pos h

end Words
