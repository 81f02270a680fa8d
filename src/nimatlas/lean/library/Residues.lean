/-! ### A polynomial keeps its residue if its variable does -/

namespace Residues

theorem add {a b c d m : Nat} (h : a % m = b % m) (k : c % m = d % m) : (a + c) % m = (b + d) % m := by
  rw [Nat.add_mod, h, k, ← Nat.add_mod]

theorem mul {a b c d m : Nat} (h : a % m = b % m) (k : c % m = d % m) : a * c % m = b * d % m := by
  rw [Nat.mul_mod, h, k, ← Nat.mul_mod]

theorem pow {a b m e : Nat} (h : a % m = b % m) : a ^ e % m = b ^ e % m := by
  rw [Nat.pow_mod, h, ← Nat.pow_mod]

theorem int_add {a b c d m : Int} (h : a % m = b % m) (k : c % m = d % m) : (a + c) % m = (b + d) % m := by
  rw [Int.add_emod, h, k, ← Int.add_emod]

theorem int_sub {a b c d m : Int} (h : a % m = b % m) (k : c % m = d % m) : (a - c) % m = (b - d) % m := by
  rw [Int.sub_emod, h, k, ← Int.sub_emod]

theorem int_mul {a b c d m : Int} (h : a % m = b % m) (k : c % m = d % m) : a * c % m = b * d % m := by
  rw [Int.mul_emod, h, k, ← Int.mul_emod]

theorem int_pow {a b m : Int} (h : a % m = b % m) : ∀ {e : Nat}, a ^ e % m = b ^ e % m
  | 0 => by rw [Int.pow_zero, Int.pow_zero]
  | e + 1 => by rw [Int.pow_succ, Int.pow_succ]; exact int_mul (int_pow h) h

theorem gcd {a b m : Nat} (h : a % m = b % m) : a.gcd m = b.gcd m := by
  rw [Nat.gcd_comm, Nat.gcd_rec, h, ← Nat.gcd_rec, Nat.gcd_comm]

theorem mask {a b c : Nat} (k) (small : c < 2 ^ k) (h : a % 2 ^ k = b % 2 ^ k) : a &&& c = b &&& c := by
  rw [← Nat.mod_eq_of_lt (Nat.and_lt_two_pow a small), Nat.and_mod_two_pow, h, ← Nat.and_mod_two_pow,
    Nat.mod_eq_of_lt (Nat.and_lt_two_pow b small)]

theorem mask' {a b c : Nat} (k) (small : c < 2 ^ k) (h : a % 2 ^ k = b % 2 ^ k) : c &&& a = c &&& b := by
  rw [Nat.and_comm, mask k small h, Nat.and_comm]

end Residues
