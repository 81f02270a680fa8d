import Words

/-! ### The finitely many places at which to test all the letters of a word

A `Job` is one power with what stands before it. A loop gives the jobs of its first pass, and those of
pass `k + 1` after pass `k`, where `k` is a fresh variable. -/

namespace Words
set_option genInjectivity false
set_option genSizeOf false
variable {f : Int → Nat} {origin : Int}

/-- Where no form of `domain` is negative, nor is `need`. The last `size` letters of `past` are to be
tested. -/
structure Job where
  domain : List Form
  (need size offset : Form)
  past : Past

noncomputable def Word.jobs (w : Word) : List Form → List Form → Place → List Job :=
  w.rec (fun _ _ _ => [])
    (fun u e env domain place =>
      let size := (e.form env).times u.length
      [⟨domain, e.form env, size, place.offset, (u, size) :: place.past⟩])
    (fun first _ a b env domain place => a env domain place ++ b env domain (first.after env place))
    fun count pass body env domain place =>
      let k : Var := pick (env.length.ble 1) .i .j
      let fresh := (env ++ domain).all fun F => (F.slope k).beq' 0
      let more := (count.form env).sub (.const 1)
      let next := (Form.var k).add (.const 1)
      ⟨domain, pick fresh more (.const (-1)), .const 0, .const 0, []⟩ ::
        (body (.const 0 :: env) domain place ++
        body (next :: env) (more.sub next :: domain) (pass.after (.var k :: env) anywhere))

/-- The job's letters have the property `Q`. -/
def Job.Tested (f : Int → Nat) (origin : Int) (Q : Int → Prop) (v : Point) (job : Job) : Prop :=
  ∀ s x, job.past.Before f v (s + job.size.value v) →
    (1 ≤ job.offset.value v ∨ s ≤ origin + job.offset.value v) → 0 ≤ x → x < job.size.value v → Q (s + x)

theorem Word.jobs_sound {Q : Int → Prop} {t : Nat} (w : Word) : ∀ {env domain place} {v : Point},
    (∀ job ∈ w.jobs env domain place, ∀ v : Point, v .t = t → (∀ F ∈ job.domain, 0 ≤ F.value v) →
      0 ≤ job.need.value v ∧ job.Tested f origin Q v) → v .t = t → (∀ F ∈ domain, 0 ≤ F.value v) →
    w.Proper (values env v) ∧ ∀ s, place.Is f origin v s → At f s (w.spell (values env v)) →
      ∀ y, s ≤ y → y < s + (w.spell (values env v)).length → Q y := by
  induction w with
  | nil => exact fun _ _ _ =>
    ⟨trivial, fun s _ _ y low high => absurd low (Int.not_le.2 (Int.add_zero s ▸ high))⟩
  | power u e =>
    intro env domain place v done ht inside
    have ⟨need, tested⟩ := done _ (.head _) v ht inside
    have proper : (power u e).Proper (values env v) := Int.le_trans need (Int.le_of_eq (e.value_form env))
    refine ⟨proper, fun s known letters y low high => ?_⟩
    have size : ((e.form env).times u.length).value v = ((power u e).spell (values env v)).length := by
      rw [Form.value_times, e.value_form]; exact (length_power proper).symm
    have before := (after_is _ proper known letters).1
    rw [← size] at before high
    have := tested s (y - s) before known.2 (Int.sub_nonneg.2 low) (Int.sub_left_lt_of_lt_add high)
    rwa [Int.add_comm, Int.sub_add_cancel] at this
  | append first second a b =>
    intro env domain place v done ht inside
    have a := a (fun job mem => done job (List.mem_append_left _ mem)) ht inside
    have b := b (fun job mem => done job (List.mem_append_right _ mem)) ht inside
    refine ⟨⟨a.1, b.1⟩, fun s known letters y low high => ?_⟩
    have ⟨one, two⟩ := at_append.1 letters
    rw [spell_append, length_append, ← Int.add_assoc] at high
    exact (Int.lt_or_le ..).elim (a.2 s known one y low) (b.2 _ (after_is _ a.1 known one) two y · high)
  | loop count pass body =>
    intro env domain place v done ht inside
    have first := body (fun job mem => done job (.tail _ (List.mem_append_left _ mem))) ht inside
    have later {v} := body (v := v) fun job mem => done job (.tail _ (List.mem_append_right _ mem))
    have need := (done _ (.head _) v ht inside).1
    generalize hk : pick (env.length.ble 1) Var.i .j = k at later need
    have index (m) : v.set k m .t = v .t ∧ v.set k m k = m :=
      hk ▸ pick_cases (P := fun k => v.set k m .t = v .t ∧ v.set k m k = m) (fun _ => ⟨rfl, rfl⟩) fun _ =>
        ⟨rfl, rfl⟩
    revert need
    refine pick_cases (P := (0 ≤ Form.value · v → _)) (fun fresh need => ?_) fun _ need => ?_
    case refine_2 => rw [Form.value_const] at need; exact absurd need (by decide)
    have same (m) (F) (mem : F ∈ env ++ domain) : F.value (v.set k m) = F.value v := by
      rw [F.value_set, eq_of_beq' (List.all_eq_true.1 fresh F mem), Int.zero_mul, Int.add_zero]
    have moved (m F) : values (F :: env) (v.set k m) = F.value (v.set k m) :: values env v :=
      congrArg _ (List.map_congr_left fun F mem => same m F (List.mem_append_left _ mem))
    obtain ⟨n, eq⟩ := Int.eq_ofNat_of_zero_le need
    rw [Form.value_sub, Form.value_const, count.value_form] at eq
    replace eq : count.eval (values env v) = (n + 1 : Nat) := Int.sub_eq_iff_eq_add.1 eq
    have later (m) (low : m < n) := later ((index m).1.trans ht) (List.forall_mem_cons.2 ⟨by
      simp only [Form.value_sub, Form.value_add, Form.value_var, Form.value_const, index, count.value_form]
      rw [show values env _ = values env v from (List.cons.inj (moved m (.const 0))).2, eq]; omega,
      fun F mem => same m F (List.mem_append_right _ mem) ▸ inside F mem⟩)
    simp only [moved, Form.value_add, Form.value_var, Form.value_const, index] at later
    rw [show values (.const 0 :: env) v = 0 :: values env v from congrArg (· :: _) (Form.value_const 0)]
      at first
    have proper : ∀ m ≤ n, pass.Proper (m :: values env v) :=
      fun | 0, _ => first.1 | m + 1, h => (later m h).1
    refine ⟨⟨n, eq, proper⟩, fun s known => ?_⟩
    rw [spell_loop, eq]
    suffices ∀ m ≤ n, ∀ u, u = _root_.loop (m + 1 : Nat) (fun k => pass.spell (k :: values env v)) →
      At f s u → ∀ y, s ≤ y → y < s + u.length → Q y from this n n.le_refl _ rfl
    intro m
    induction m with
    | zero => exact fun _ u eq => by rw [eq, loop_succ]; exact first.2 s known
    | succ m ih =>
      rintro le _ rfl letters y low high
      rw [loop_succ] at letters high
      have ⟨one, two⟩ := at_append.1 letters
      rw [length_append, ← Int.add_assoc] at high
      refine (Int.lt_or_le ..).elim (ih (Nat.le_of_lt le) _ rfl one y low) ((later m le).2 _ ?_ two y · high)
      rw [loop_succ] at one ⊢
      have hm : values (.var k :: env) (v.set k m) = (m : Int) :: values env v := by
        rw [moved, Form.value_var, (index m).2]
      have proper := proper m (Nat.le_of_lt le)
      have letters := (at_append.1 one).2
      rw [length_append, ← Int.add_assoc]
      rw [← hm] at proper letters ⊢
      exact after_is _ proper anywhere_is letters

/-- Each job has its own cones. A cone lies outside the job's domain, or else its sweep gives `true`. -/
noncomputable def verdicts (test : (Form → Form) → Past → Form → Form → Sweep (Wave Bool)) (jobs : List Job) :
    List Cones → List Bool :=
  jobs.rec (fun _ => []) fun job _ rest cones => List.cons
    ((cones.headD .whole).all fun σ => (job.domain.any fun F => (σ F).le (.const (-1))).or' <|
      ((Form.const 0).le (σ job.need)).and' <|
        (test σ (job.past.map σ) (σ job.size) (σ job.offset)).holds (.const 0) (σ job.size))
    (rest cones.tail)

/-- The kernel keeps what it has computed until a theorem ends, so many verdicts are found a few at a time. -/
theorem inTurn {all : List Bool} (k : Nat) (first : (all.take k).all id = true)
    (rest : (all.drop k).all id = true) : all.all id = true := by
  rw [← all.take_append_drop k, List.all_append, first, rest]; rfl

/-- The point at which only `t` counts. -/
noncomputable def point (t : Nat) : Point := (·.rec t 0 0)

theorem values_point (t : Nat) : values [.var .t] (point t) = [(t : Int)] := congrArg ([·]) (Form.value_var _)

/-- If the test shows `Q` at each letter of each job, then `Q` holds all along the word. -/
theorem Word.checked {Q : Int → Prop} {t : Nat} {w : Word} {test place cones}
    (ok : (verdicts test (w.jobs [.var .t] [] place) cones).all id = true)
    (sound : ∀ σ v v' past size offset s x, v .t = t → (∀ F, (σ F).value v' = F.value v) →
      Past.Before f v' past (s + size.value v') → (1 ≤ offset.value v' ∨ s ≤ origin + offset.value v') →
        0 ≤ x →
      Gives v' x (test σ past size offset) (· = true → Q (s + x))) :
    w.Proper [t] ∧ ∀ s, place.Is f origin (point t) s → At f s (w.spell [t]) →
      ∀ y, s ≤ y → y < s + (w.spell [t]).length → Q y := by
  rw [← values_point]
  refine w.jobs_sound (domain := []) ?_ rfl (List.forall_mem_nil _)
  generalize w.jobs .. = jobs at ok
  induction jobs generalizing cones with
  | nil => exact List.forall_mem_nil _
  | cons job _ ih =>
    refine List.forall_mem_cons.2 ⟨fun v ht inside => ?_, ih (Bool.and_eq_true_iff.1 ok).2⟩
    have ⟨σ, v', ok, same⟩ := Cones.all_sound _ (Bool.and_eq_true_iff.1 ok).1 v
    have ⟨need, ok⟩ := both <| (either ok).resolve_left fun outside => by
      have ⟨F, mem, le⟩ := List.any_eq_true.1 outside
      have := Form.le_sound le v'
      rw [Form.value_const, same] at this
      exact absurd (Int.le_trans (inside F mem) this) (by decide)
    have zero := Form.value_const (v := v') 0
    have need := Form.le_sound need v'
    rw [zero, same] at need
    refine ⟨need, fun s x before near low high => ?_⟩
    rw [← same] at before near high
    exact (sound σ v v' _ _ _ s x ht same (before.map same) near low).holds ok (by rwa [zero]) high

end Words
