import LinearForms
import LinearFormulas

/-! ### A formula taken apart into inequalities

Each quotient, minimum and maximum is a further unknown, which a table names. -/

namespace Linear
open Form
set_option genSizeOf false
set_option genInjectivity false

/-- The operation on `left` and `right` has this `result`. -/
structure Entry where
  op : Op
  (left right result : Form)

def Entry.Holds (p : Point) (e : Entry) : Prop :=
  ∃ v w, e.left.Is p v ∧ e.right.Is p w ∧ e.result.Is p (e.op.value v w)

noncomputable def find (o : Op) (f g : Form) (table : List Entry) : Form :=
  table.rec useless fun e _ rest =>
    bif e.left.same f && e.right.same g && e.op.ctorIdx.beq o.ctorIdx then e.result else rest

noncomputable def operate (unit : Form) (table : List Entry) (f g : Form) : Op → Form
  | .add => f.add g
  | .sub => f.sub g
  | .mul => mul unit f g
  | .mod => f.sub (mul unit g (find .div f g table))
  | o => find o f g table

/-- What is known: inequalities `0 ≤ f`, joined by "and", "or" and "for all". -/
inductive Fact | nonneg (f : Form) | both (a b : Fact) | either (a b : Fact) | all (a : Form → Fact)

def Fact.Holds (p : Point) : Fact → Prop
  | nonneg f => ∃ v, f.Is p v ∧ 0 ≤ v
  | both a b => a.Holds p ∧ b.Holds p
  | either a b => a.Holds p ∨ b.Holds p
  | all a => ∀ f v, f.Is p v → (a f).Holds p

def Fact.le (f g : Form) : Bool → Fact
  | true => nonneg (g.sub f)
  | false => nonneg (g.sub f).opposite

def Fact.eq (f g : Form) : Bool → Fact
  | true => both (le f g true) (le g f true)
  | false => either (le f g false) (le g f false)

open Fact (nonneg both either all)

/-- What an entry says about its result. -/
def Entry.fact (unit : Form) : Entry → Fact
  | ⟨.min, f, g, m⟩ => both (.le m f true) (both (.le m g true) (either (.le f m true) (.le g m true)))
  | ⟨.max, f, g, m⟩ => both (.le f m true) (both (.le g m true) (either (.le m f true) (.le m g true)))
  | ⟨.div, f, g, q⟩ =>
    let rest := both (nonneg (f.sub (mul unit g q))) (.le g (f.sub (mul unit g q)) false)
    bif ((const 0).sub g).isNegative then rest else either (.le g (const 0) true) rest
  | _ => nonneg (const 0)

section
variable (apply : Form → Form → Op → Form)

mutual
/-- That `next` holds of the term's form, in whichever case of its `if`s applies. -/
def Term.cases (vars : Nat → Form) (next : Form → Fact) : Term → Fact
  | .num n => next (const (.ofNat n))
  | .var i => next (vars i)
  | .op o x y => x.cases vars fun f => y.cases vars fun g => next (apply f g o)
  | .ite c x y =>
    either (both (c.fact vars true) (x.cases vars next)) (both (c.fact vars false) (y.cases vars next))
/-- What follows if the formula has this truth. -/
def Formula.fact (vars : Nat → Form) (truth : Bool) : Formula → Fact
  | .le x y => x.cases vars fun f => y.cases vars fun g => .le f g truth
  | .eq x y => x.cases vars fun f => y.cases vars fun g => .eq f g truth
  | .not c => c.fact vars (!truth)
  | .and c d =>
    let second := both (c.fact vars true) (d.fact vars truth)
    bif truth then second else either (c.fact vars false) second
  | .ex i c =>
    bif truth then nonneg (const 0)
    else all fun f => either (nonneg f.opposite) (both (nonneg f) (c.fact (update vars i f) false))
end

/-- The form of a term that has no `if`. -/
def Term.form (vars : Nat → Form) : Term → Form
  | .num n => const (.ofNat n)
  | .var i => vars i
  | .op o x y => apply (x.form vars) (y.form vars) o
  | .ite .. => useless
end

variable {p : Point} {f g unit : Form} {v w : Int} {table : List Entry}

theorem is_find {o : Op} (valid : ∀ e ∈ table, e.Holds p) (h : f.Is p v) (k : g.Is p w) :
    (find o f g table).Is p (o.value v w) := by
  induction table with
  | nil => exact is_useless
  | cons e _ ih =>
    have ⟨⟨_, _, left, right, result⟩, rest⟩ := List.forall_mem_cons.1 valid
    show Is p (bif _ then _ else _) _
    cases hit : (e.left.same f && e.right.same g && e.op.ctorIdx.beq o.ctorIdx)
    · exact ih rest
    · simp only [Bool.and_eq_true] at hit
      have same : ∀ a b : Op, a.ctorIdx.beq b.ctorIdx → a = b := by
        intro a b; cases a <;> cases b <;> first | exact fun _ => rfl | exact Bool.noConfusion
      rwa [← left.eq h hit.1.1, ← right.eq k hit.1.2, ← same _ _ hit.2]

/-- The operations on forms are those on their values. -/
def Faithful (p : Point) (apply : Form → Form → Op → Form) : Prop :=
  ∀ {f g v w} o, f.Is p v → g.Is p w → (apply f g o).Is p (o.value v w)

theorem faithful (hu : unit.Is p p.unit) (valid : ∀ e ∈ table, e.Holds p) : Faithful p (operate unit table)
  | _, _, _, _, .add, h, k => h.add k
  | _, _, _, _, .sub, h, k => h.sub k
  | _, _, _, _, .mul, h, k => hu.mul h k
  | _, _, v, w, .mod, h, k =>
    show Is p _ (v % w) from Int.emod_def v w ▸ h.sub (hu.mul k (is_find (o := .div) valid h k))
  | _, _, _, _, .div, h, k | _, _, _, _, .min, h, k | _, _, _, _, .max, h, k => is_find valid h k

theorem holds_le (h : f.Is p v) (k : g.Is p w) (le : v ≤ w) : (Fact.le f g true).Holds p :=
  ⟨_, k.sub h, Int.sub_nonneg_of_le le⟩

theorem holds_gt (h : f.Is p v) (k : g.Is p w) (gt : ¬ v ≤ w) : (Fact.le f g false).Holds p :=
  ⟨_, (k.sub h).opposite, by omega⟩

theorem holds_zero : (nonneg (const 0)).Holds p := ⟨0, is_const 0, Int.le_refl 0⟩

theorem Entry.Holds.fact (hu : unit.Is p p.unit) {e : Entry} (valid : e.Holds p) : (e.fact unit).Holds p := by
  obtain ⟨o, f, g, r⟩ := e
  have ⟨v, w, h, k, m⟩ := valid
  cases o
  case min =>
    exact ⟨holds_le m h (Int.min_le_left v w), holds_le m k (Int.min_le_right v w),
      (show v ≤ min v w ∨ w ≤ min v w by omega).imp (holds_le h m) (holds_le k m)⟩
  case max =>
    exact ⟨holds_le h m (Int.le_max_left v w), holds_le k m (Int.le_max_right v w),
      (show max v w ≤ v ∨ max v w ≤ w by omega).imp (holds_le m h) (holds_le m k)⟩
  case div =>
    have left : Is p _ (v % w) := Int.emod_def v w ▸ h.sub (hu.mul k m)
    have rest (pos : 0 < w) : (both (nonneg _) _).Holds p :=
      ⟨⟨_, left, Int.emod_nonneg v (Int.ne_of_gt pos)⟩,
        holds_gt k left (Int.not_le.2 (Int.emod_lt_of_pos v pos))⟩
    show Fact.Holds p (bif _ then _ else _)
    cases pos : ((const 0).sub g).isNegative
    · exact (Int.lt_or_le 0 w).symm.imp (holds_le k (is_const 0)) rest
    · exact rest (Int.lt_of_sub_neg (((is_const 0).sub k).negative pos))
  all_goals exact holds_zero

variable {apply : Form → Form → Op → Form} {vars : Nat → Form} {env : Nat → Int}

theorem is_form (right : Faithful p apply) (read : ∀ i, (vars i).Is p (env i)) :
    ∀ t : Term, (t.form apply vars).Is p (t.value env)
  | .num _ => is_const _
  | .var i => read i
  | .op o x y => right o (is_form right read x) (is_form right read y)
  | .ite .. => is_useless

mutual
theorem holds_cases (right : Faithful p apply) {vars env next} (read : ∀ i, (vars i).Is p (env i)) :
    ∀ t : Term, (∀ f, f.Is p (t.value env) → (next f).Holds p) → (t.cases apply vars next).Holds p
  | .num _, each => each _ (is_const _)
  | .var i, each => each _ (read i)
  | .op o x y, each =>
    holds_cases right read x fun _ h => holds_cases right read y fun _ k => each _ (right o h k)
  | .ite c x y, each => (Classical.em (c.holds env)).imp
    (fun yes => ⟨holds_fact right read c true (iff_of_true yes rfl), holds_cases right read x fun f h =>
      each f (show Is p f (choose ..) by rwa [choose, if_pos yes])⟩)
    (fun no => ⟨holds_fact right read c false (iff_of_false no nofun), holds_cases right read y fun f h =>
      each f (show Is p f (choose ..) by rwa [choose, if_neg no])⟩)
theorem holds_fact (right : Faithful p apply) {vars env} (read : ∀ i, (vars i).Is p (env i)) :
    ∀ (c : Formula) (truth : Bool), (c.holds env ↔ truth) → (c.fact apply vars truth).Holds p
  | .le x y, truth, iff => holds_cases right read x fun _ h => holds_cases right read y fun _ k => by
    cases truth
    · exact holds_gt h k (mt iff.1 nofun)
    · exact holds_le h k (iff.2 rfl)
  | .eq x y, truth, iff => holds_cases right read x fun _ h => holds_cases right read y fun _ k => by
    cases truth
    · exact (Decidable.not_and_iff_not_or_not.1 fun ⟨l, r⟩ => nomatch iff.1 (Int.le_antisymm l r)).imp
        (holds_gt h k) (holds_gt k h)
    · exact ⟨holds_le h k (Int.le_of_eq (iff.2 rfl)), holds_le k h (Int.le_of_eq (iff.2 rfl).symm)⟩
  | .not c, truth, iff => holds_fact right read c (!truth) <| by
    cases truth
    · exact iff_of_true (Classical.byContradiction fun no => nomatch iff.1 no) rfl
    · exact iff_of_false (iff.2 rfl) nofun
  | .and c d, truth, iff => by
    have second (yes : c.holds env) := And.intro (holds_fact right read c true (iff_of_true yes rfl))
      (holds_fact right read d truth ((and_iff_right yes).symm.trans iff))
    have first no := holds_fact right read c false (iff_of_false no nofun)
    cases truth
    · exact (Classical.em _).symm.imp first second
    · exact second (iff.2 rfl).1
  | .ex i c, truth, iff => by
    have denied vars env read := @holds_fact right vars env read c false
    cases truth
    · refine fun f v h => (Int.lt_or_le v 0).imp (fun _ => ⟨_, h.opposite, by omega⟩) fun le => ?_
      obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le le
      refine ⟨⟨_, h, le⟩, denied _ _ (fun j => ?_) (iff_of_false (fun yes => nomatch iff.1 ⟨n, yes⟩) nofun)⟩
      unfold update
      cases j.beq i
      · exact read j
      · exact h
    · exact holds_zero
end

end Linear
