import Subtracting
import Planes

/-! ### The nim-values of the first heaps of a subtraction game, from a packed table -/

namespace Bitsets
variable {allowed : Nat → Prop} {table moves : List Nat} {G : Nat → Nat} {n : Nat}

theorem takings_end : Ends (subtracting allowed) :=
  ends_of_size id fun _ _ ⟨_, _, pos, eq⟩ => eq ▸ Nat.lt_add_of_pos_right pos

theorem Tabled.mex (h : Tabled table G n) (differ : ∀ m < n, allowed m → 0 < m → Bitsets.avoids n table 0 m 0)
    {found} (sound : ∀ v x, x < n → (found v).testBit x → ∃ y, subtracting allowed x y ∧ G y = v)
    (lower : Below (Bitsets.reaches n table found) (2 ^ table.length)) (x) (low : x < n) :
    Mex.At (subtracting allowed) G x := by
  refine ⟨?_, fun v less => sound v x low (h.reaches lower low less)⟩
  rintro ⟨y, ⟨m, ok, pos, rfl⟩, same⟩
  exact h.avoids (differ m (Nat.lt_of_le_of_lt (Nat.le_add_left ..) low) ok pos) y.zero_le low
    (same.symm.trans (Nat.xor_zero _).symm)

/-- The heaps that one of the `moves` takes to the value `v`. -/
noncomputable def toValue (n : Nat) (table moves : List Nat) (v : Nat) : Nat :=
  union moves (Nat.shiftLeft (level n table v))

theorem Tabled.mex_of_list (h : Tabled table G n) (listed : ∀ m < n, allowed m → m ∈ moves)
    (only : ∀ m ∈ moves, allowed m ∧ 0 < m) (differ : moves.all (Bitsets.avoids n table 0 · 0))
    (lower : Below (Bitsets.reaches n table (toValue n table moves)) (2 ^ table.length)) :
    ∀ x < n, Mex.At (subtracting allowed) G x :=
  h.mex (fun m low ok _ => List.all_eq_true.1 differ m (listed m low ok)) (fun _ _ low bit =>
    have ⟨m, mem, bit⟩ := union_bit.1 bit
    have ⟨y, eq, bit⟩ := shifted_bit.1 bit
    ⟨y, ⟨m, (only m mem).1, (only m mem).2, eq⟩, (h.level (Nat.lt_of_add_right_lt (eq ▸ low))).1 bit⟩) lower

end Bitsets
