import MixedRadix
import Shift
import Runs

/-! ### A word that is the sequence on a whole region of the parameters -/

namespace Regions

/-- The symbol of a heap: that `inside` a run if the `key` is below its `stop`, or else that of the `rest`. -/
inductive Runs
  | symbol (s : Nat) | run (key stop : Form) (inside rest : Runs) | last (inside : Runs)

def Runs.of (key : Form) : List (Form × Runs) → Runs → Runs
  | [], final => last final
  | (stop, inside) :: more, final => run key stop inside (of key more final)

def Runs.value (point : List Int) (heap : Nat → Int) : Runs → Nat
  | symbol s => s
  | run key stop inside rest =>
    if key.value point heap < stop.value point heap then inside.value point heap else rest.value point heap
  | last inside => inside.value point heap

/-- Each symbol with the bounds of its runs. `start` is the lower bound of the present run. -/
def Runs.cells (outer : Cond → Cond) (start : Cond) (more : List (Cond × Nat)) : Runs → List (Cond × Nat)
  | symbol s => (outer start, s) :: more
  | run key stop inside rest => inside.cells (fun c => outer (start.and ((Cond.lt key stop).and c))) .true
      (rest.cells outer (.le stop key) more)
  | last inside => inside.cells (fun c => outer (start.and c)) .true more

variable {point : List Int} {heap : Nat → Int}

theorem Runs.keeps (t : Runs) : ∀ {outer start more cell}, cell ∈ more → cell ∈ t.cells outer start more := by
  induction t with intro _ _ _ _ mem
  | symbol => exact .tail _ mem
  | run _ _ _ _ inside rest => exact inside (rest mem)
  | last _ inside => exact inside mem

theorem Runs.covers (t : Runs) : ∀ {outer : Cond → Cond} {start more}, start.holds point heap →
    (∀ c, c.holds point heap → (outer c).holds point heap) →
    ∃ cell ∈ t.cells outer start more, cell.1.holds point heap ∧ cell.2 = t.value point heap := by
  induction t with intro outer start more low within
  | symbol => exact ⟨_, .head _, within _ low, rfl⟩
  | run key stop t _ inside rest =>
    rw [value]
    split
    next lt => exact inside trivial fun _ h => within _ ⟨low, lt, h⟩
    next lt => exact (rest (start := .le stop key) (Int.not_lt.1 lt) within).imp fun _ => .imp_left t.keeps
  | last _ inside => exact inside trivial fun _ h => within _ ⟨low, h⟩

/-- The `runs` give the heaps whose top digit is below `stop`. -/
structure Word where
  cap : Nat
  radices : List (List Form)
  moves : List (List Form)
  stop : Form
  runs : Runs

noncomputable def all {α : Type} (check : α → Check) (items : List α) : Check :=
  items.foldr (both <| check ·) done

theorem shows_all {α : Type} {check : α → Check} {P : α → Prop}
    (each : ∀ a, Shows point heap (check a) (P a)) :
    ∀ items, Shows point heap (all check items) (∀ a ∈ items, P a)
  | [] => shows_done nofun
  | a :: items => shows_both (each a) fun h => (shows_all each items).imp (List.forall_mem_cons.2 ⟨h, ·⟩)

namespace Word
variable (w : Word)

def cells : List (Cond × Nat) := w.runs.cells id .true []

/-- The number 1. -/
def one : List Form := w.radices.map (fun _ => .num 0) ++ [.num 1]

def isHeap : Cond := (normal w.radices .digit).and
    ((Cond.le (.num 0) (.digit 0)).and (.lt (.digit 0) w.stop.fixed))

noncomputable section

def cell (k : Nat) : Cond × Nat := (k.rec w.cells fun _ => List.tail : List _).headD (.not .true, 0)

/-- Goes on with the number's normal digits, unless it is negative. -/
def settle (n : Number) (next : Number → Check) (negative : Check) : Check :=
  search (fun carries => normal w.radices (carried w.radices n carries)) fun carries =>
    (Cond.le (.num 0) (carried w.radices n carries 0)).test (next (carried w.radices n carries)) negative

def ifNatural (n : Number) (yes no : Check) : Check := w.settle n (fun _ => yes) no

/-- Goes on with the symbol of the heap `n`. A negative heap has the cap. -/
def look (n : Number) (next : Nat → Check) : Check :=
  w.settle n (negative := next w.cap) fun n => (Cond.lt (n 0) w.stop.fixed).test (search
    (fun k => .of n (w.cell k).1) fun k => next (w.cell k).2) fail

/-- `s` is the capped mex of the symbols that are `seen` and of those that the moves reach. -/
def mex (s : Nat) : List (List Form) → List Nat → Check
  | [], seen => bif s.ble w.cap && (s.beq w.cap || !seen.elem s) &&
    (List.range s).all seen.elem then done else fail
  | move :: moves, seen => w.look (.minus .digit (.of move)) fun t => mex s moves (t :: seen)

/-- The radices are sound, the moves are positive, and each of these cells obeys the recurrence. -/
def obeys (cells : List (Cond × Nat)) : Check :=
  both ((sound w.radices).test done fail) <|
  both (all (fun move => w.ifNatural (.minus (.of move) (.of w.one)) done fail) w.moves) <|
  all (fun cell => cell.1.test (w.isHeap.test (w.mex cell.2 w.moves []) done) done) cells

def alike (m n : Number) (yes no : Check) : Check :=
  w.look m fun s => w.look n fun t => bif s.beq t then yes else no

/-- A heap `z`, past the first cycle, and the heap `d` before it have different symbols. -/
def probe (d cycled : Number) : List (List Form) → Check
  | [] => fail
  | z :: probes =>
    have next := probe d cycled probes
    (Cond.whole (.of (Number.of z) w.isHeap)).test
      (w.ifNatural (.minus (.of z) cycled) (w.alike (.of z) (.minus (.of z) d) next done) next) next

def plus (m n : Number) : Number := m.minus (.minus (.of []) n)

/-- The heap before `q` does not recur, or unless the cycle is `late` there is none. -/
def prior (q p : Number) (late : Bool) : Check :=
  bif late then w.ifNatural (q.minus (.of w.one))
    (w.alike (q.minus (.of w.one)) (plus (q.minus (.of w.one)) p) fail done) fail
  else w.ifNatural (q.minus (.of w.one)) fail done

/-- The period `p` is positive, a window fits after the first cycle, and the cycle starts at `q`
and no sooner. -/
def starts (q p : Number) (late : Bool) : Check :=
  both (w.ifNatural (p.minus (.of w.one)) done fail) <|
  both (w.ifNatural q done fail) <|
  both (all (fun move => w.ifNatural (.minus (.minus (.of [w.stop]) (plus q p)) (.of move)) done fail)
    ([] :: w.moves)) (w.prior q p late)

/-- A heap past the first cycle has the symbol of that a period before.
As a shift below `p`, it fails a probe. -/
def repeats (q p : Number) (probes : List (List Form)) : Check :=
  w.isHeap.test (both (w.ifNatural (.minus .digit (plus q p))
    (w.alike .digit (.minus .digit p) done fail) done) <|
    w.ifNatural (.minus .digit p) done
      (w.ifNatural (.minus .digit (.of w.one)) (w.probe .digit (plus q p) probes) done))
    done

/-- The check passes on the region. -/
def passes (region : Cond) (check : Check) (hints : Nat) : Bool :=
  (Cond.of (Number.of []) region).test check done [] hints

end

/-- The cells pass, a few at a time, so that the kernel can let go of its memory. -/
inductive Obey (region : Cond) : List (Cond × Nat) → Prop
  | last {cells} (hints) : passes region (w.obeys cells) hints = true → Obey region cells
  | first {cells} (count hints) : passes region (w.obeys (cells.take count)) hints = true →
      Obey region (cells.drop count) → Obey region cells

theorem Obey.each {w : Word} {region cells} (h : w.Obey region cells) (cell) :
    ∃ batch hints, passes region (w.obeys batch) hints = true ∧ (cell ∈ cells → cell ∈ batch) := by
  induction h with
  | last hints passes => exact ⟨_, hints, passes, id⟩
  | @first cells count hints passes _ ih =>
    by_cases early : cell ∈ cells.take count
    · exact ⟨_, hints, passes, fun _ => early⟩
    · exact ih.imp fun _ => .imp fun _ => .imp_right fun later mem =>
        later ((List.mem_append.1 ((List.take_append_drop count cells).symm ▸ mem)).resolve_left early)

/-- The symbols of the game at a point, with the cap at negative heaps. -/
noncomputable def truth (point : List Int) (x : Int) : Nat :=
  if 0 ≤ x then Symbols.symbol ((w.moves.map (amount point w.radices)).map Int.toNat) w.cap x.toNat else w.cap

/-- Each cell has the true symbol at its heaps below `bound`. -/
def RightBelow (point : List Int) (bound : Int) : Prop := ∀ heap, (∀ k, heap (k + 4) = 0) →
  w.isHeap.holds point heap → worth point w.radices heap < bound →
  ∀ cell ∈ w.cells, cell.1.holds point heap → w.truth point (worth point w.radices heap) = cell.2

end Word
end Regions
