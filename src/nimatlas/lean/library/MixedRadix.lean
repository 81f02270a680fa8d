import Conditions

/-! ### Numbers in a mixed radix whose units depend on a point

Digit 0 is the most significant. Each radix is one unit of a digit, written in the digits below it. -/

namespace Regions

/-- A number's digits, as forms. -/
abbrev Number := Nat → Form

def Number.of (digits : List Form) : Number := fun k => .fixed (digits.getD k (.num 0))

def Number.minus (m n : Number) : Number := fun k => .sub (m k) (n k)

abbrev lower {α : Type} (digits : Nat → α) : Nat → α := fun k => digits (k + 1)

abbrev Number.digits (n : Number) (point : List Int) (heap : Nat → Int) : Nat → Int :=
  fun k => (n k).value point heap

def worth (point : List Int) : List (List Form) → (Nat → Int) → Int
  | [], d => d 0
  | r :: rs, d => d 0 * worth point rs ((Number.of r).digits point fun _ => 0) + worth point rs (lower d)

/-- The worth of a number that depends only on the point. -/
abbrev amount (point : List Int) (radices : List (List Form)) (digits : List Form) : Int :=
  worth point radices ((Number.of digits).digits point fun _ => 0)

/-- Each tail of the digits is a remainder. -/
def Proper (point : List Int) : List (List Form) → (Nat → Int) → Prop
  | [], _ => True
  | r :: rs, d => 0 ≤ worth point rs (lower d) ∧ worth point rs (lower d) < amount point rs r ∧
      Proper point rs (lower d)

def Sound (point : List Int) : List (List Form) → Prop
  | [] => True
  | r :: rs => 0 < amount point rs r ∧ Proper point rs ((Number.of r).digits point fun _ => 0) ∧
    Sound point rs

def units (point : List Int) : List (List Form) → List Int
  | [] => []
  | r :: rs => amount point rs r :: units point rs

def digitsOf : List Int → Int → Nat → Int
  | [], x, 0 => x
  | [], _, _ + 1 => 0
  | unit :: _, x, 0 => x / unit
  | unit :: more, x, k + 1 => digitsOf more (x % unit) k

/-- Dictionary order. -/
def before : List (List Form) → Number → Number → Cond
  | [], m, n => .lt (m 0) (n 0)
  | _ :: rs, m, n => .or (.lt (m 0) (n 0)) (.and (.le (m 0) (n 0)) (before rs (lower m) (lower n)))

def normal : List (List Form) → Number → Cond
  | [], _ => .true
  | r :: rs, n => .and (.le (.num 0) (n 1)) (.and (before rs (lower n) (.of r)) (normal rs (lower n)))

def sound : List (List Form) → Cond
  | [] => .true
  | r :: rs => .and (before rs (.of []) (.of r)) (.and (normal rs (.of r)) (sound rs))

/-- The same number after some carries. Each 5 bits say how many, for one digit. -/
def carried : List (List Form) → Number → Nat → Number
  | [], n, _ => fun | 0 => n 0 | _ + 1 => .num 0
  | r :: rs, n, carries => fun
    | 0 => .sub (n 0) (.times (Int.subNatNat (carries % 32) 16) (.num 1))
    | k + 1 => carried rs (fun j =>
      .add (n (j + 1)) (.times (Int.subNatNat (carries % 32) 16) (Number.of r j)))
        (carries / 32) k

variable {point : List Int} {heap : Nat → Int}

theorem worth_add (t : Int) : ∀ rs (d e : Nat → Int),
    worth point rs (fun k => d k + t * e k) = worth point rs d + t * worth point rs e
  | [], _, _ => rfl
  | _ :: rs, d, e => by
    simp only [worth, worth_add t rs (lower d) (lower e), Int.add_mul, Int.mul_add, Int.mul_assoc]
    omega

theorem worth_minus (rs) (m n : Number) : worth point rs ((m.minus n).digits point heap) =
    worth point rs (m.digits point heap) - worth point rs (n.digits point heap) := by
  rw [Int.sub_eq_add_neg, ← Int.neg_one_mul, ← worth_add]
  exact congrArg _ (funext fun _ => by rw [Int.neg_one_mul]; rfl)

theorem worth_zero : ∀ rs, worth point rs (fun _ => 0) = 0
  | [] => rfl
  | _ :: rs => by rw [worth, Int.zero_mul, Int.zero_add]; exact worth_zero rs

theorem worth_carried : ∀ rs n carries,
    worth point rs ((carried rs n carries).digits point heap) = worth point rs (n.digits point heap)
  | [], _, _ => rfl
  | r :: rs, n, carries => by
    show ((n 0).value point heap - Int.subNatNat (carries % 32) 16 * 1) * amount point rs r +
      worth point rs ((carried rs _ _).digits point heap) = _ * amount point rs r + _
    rw [(worth_carried rs ..).trans
      (worth_add _ rs (lower (n.digits point heap)) ((Number.of r).digits point _)),
      Int.mul_one, Int.sub_mul]
    exact (by omega : ∀ a b c : Int, a - b + (c + b) = a + c) _ _ _

theorem carried_past : ∀ rs n carries k, rs.length < k → carried rs n carries k = .num 0
  | [], _, _, _ + 1, _ => rfl
  | _ :: rs, _, _, k + 1, low => carried_past rs _ _ k (Nat.lt_of_succ_lt_succ low)

theorem amount_one : ∀ rs : List (List Form), amount point rs (rs.map (fun _ => .num 0) ++ [.num 1]) = 1
  | [] => rfl
  | _ :: rs => show 0 * _ + amount point rs (rs.map _ ++ _) = 1 by rw [amount_one rs, Int.zero_mul]; rfl

theorem lt_iff_digits {a b u x y : Int} (x0 : 0 ≤ x) (xu : x < u) (y0 : 0 ≤ y) (yu : y < u) :
    a * u + x < b * u + y ↔ a < b ∨ a ≤ b ∧ x < y := by
  have step {a b : Int} (lt : a < b) : a * u + u ≤ b * u := by
    simpa only [Int.add_mul, Int.one_mul] using
      Int.mul_le_mul_of_nonneg_right (Int.add_one_le_of_lt lt) (show 0 ≤ u by omega)
  rcases Int.lt_trichotomy a b with lt | rfl | lt
  · have := step lt; omega
  · omega
  · have := step lt; omega

theorem before_iff : ∀ {rs} {m n : Number}, Proper point rs (m.digits point heap) →
    Proper point rs (n.digits point heap) →
    ((before rs m n).holds point heap ↔
      worth point rs (m.digits point heap) < worth point rs (n.digits point heap))
  | [], _, _, _, _ => Iff.rfl
  | _ :: _, m, n, ⟨x0, xu, hm⟩, ⟨y0, yu, hn⟩ =>
    (or_congr_right (and_congr_right' (before_iff (m := lower m) (n := lower n) hm hn))).trans
      (lt_iff_digits x0 xu y0 yu).symm

theorem Proper.nonneg : ∀ {rs d}, Proper point rs d → (0 ≤ d 0 ↔ 0 ≤ worth point rs d)
  | [], _, _ => Iff.rfl
  | _ :: _, d, ⟨x0, xu, _⟩ => by
    have := lt_iff_digits (a := d 0) (b := 0) x0 xu (Int.le_refl 0) (Int.lt_of_le_of_lt x0 xu)
    rw [worth]
    unfold amount at this
    omega

theorem Proper.below {stop : Form} : ∀ {rs d}, Proper point rs d → worth point rs d < amount point rs [stop] →
    d 0 < stop.value point fun _ => 0
  | [], _, _, lt => lt
  | _ :: rs, _, ⟨x0, xu, _⟩, lt =>
    have lt := Int.lt_of_lt_of_le lt (Int.add_le_add_left (Int.le_of_eq (worth_zero (point := point) rs)) _)
    ((lt_iff_digits x0 xu (Int.le_refl 0) (Int.lt_of_le_of_lt x0 xu)).1 lt).resolve_right
      (Int.not_lt.2 x0 ·.2)

theorem Sound.normal_iff : ∀ {rs} {n : Number}, Sound point rs →
    ((normal rs n).holds point heap ↔ Proper point rs (n.digits point heap))
  | [], _, _ => Iff.rfl
  | r :: _, n, ⟨_, radix, sound⟩ =>
    have ih := sound.normal_iff (n := lower n)
    have less h := before_iff (heap := heap) (m := lower n) (n := .of r) h radix
    ⟨fun ⟨a, b, c⟩ => ⟨(ih.1 c).nonneg.1 a, (less (ih.1 c)).1 b, ih.1 c⟩,
      fun ⟨a, b, c⟩ => ⟨c.nonneg.2 a, (less c).2 b, ih.2 c⟩⟩

theorem Sound.zero : ∀ {rs}, Sound point rs → Proper point rs fun _ => 0
  | [], _ => trivial
  | _ :: rs, ⟨pos, _, sound⟩ => ⟨Int.le_of_eq (worth_zero rs).symm, (worth_zero rs).symm ▸ pos, sound.zero⟩

theorem sound_of : ∀ {rs}, (sound rs).holds point heap → Sound point rs
  | [], _ => trivial
  | r :: rs, ⟨pos, radix, rest⟩ =>
    have sound := sound_of rest
    have proper := sound.normal_iff.1 radix
    ⟨Int.lt_of_le_of_lt (Int.le_of_eq (worth_zero rs).symm)
      ((before_iff (m := .of []) (n := .of r) sound.zero proper).1 pos), proper, sound⟩

theorem Sound.digits : ∀ {rs}, Sound point rs → ∀ x,
    worth point rs (digitsOf (units point rs) x) = x ∧ Proper point rs (digitsOf (units point rs) x)
  | [], _, _ => ⟨rfl, trivial⟩
  | r :: rs, ⟨pos, _, sound⟩, x => by
    have ⟨same, proper⟩ := sound.digits (x % amount point rs r)
    show x / amount point rs r * amount point rs r + worth point rs (digitsOf _ _) = x ∧
      0 ≤ worth point rs (digitsOf _ _) ∧ worth point rs (digitsOf _ _) < _ ∧ _
    rw [same]
    exact ⟨Int.ediv_mul_add_emod .., Int.emod_nonneg _ (Int.ne_of_gt pos), Int.emod_lt_of_pos _ pos, proper⟩

theorem digitsOf_past : ∀ rs x k, rs.length < k → digitsOf (units point rs) x k = 0
  | [], _, _ + 1, _ => rfl
  | _ :: rs, _, k + 1, low => digitsOf_past rs _ k (Nat.lt_of_succ_lt_succ low)

end Regions
