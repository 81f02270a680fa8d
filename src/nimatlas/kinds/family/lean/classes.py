"""The Lean theorems about one residue class of a family. One member is a class with step 0.

`right` says that the word is the game's sequence, with least lengths. The other terms here follow from it,
and speak of n = first + step * t for a natural number t.
"""

from collections.abc import Iterator
from functools import partial, reduce
from math import gcd, lcm

from nimatlas.algebra.affine import INNER, ONE, OUTER, ZERO, Form, add, form, is_constant, variable
from nimatlas.algebra.formulas import tree
from nimatlas.claims.terms import Convention, SequenceName, cap_of
from nimatlas.kinds.family.claims.powers import ALPHABET, Loop, Power, Word, expand, has_loops, size, tail
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.lean.claims import Data, Setting, linear, text_of
from nimatlas.kinds.family.lean.jobs import Place, after, check_job, jobs, obeys
from nimatlas.kinds.family.lean.probes import Probe, passes, probes_for
from nimatlas.kinds.family.lean.sweeps import WHOLE, Cone, Stuck, Verdict, Work, cones_for, hint
from nimatlas.kinds.family.lean.words import Written, atom, count, written
from nimatlas.kinds.family.rules import Family, on_class
from nimatlas.lean.files import NotExportable

KERNEL = "(by decide +kernel)"
_STEPS_A_THEOREM = 8000
_MOST_COPIES = 300  # of a growing cycle, to make it as long as the largest move
_LARGEST_MULTIPLE = 12  # of the period, tried as a common period of the game and a formula


class Class:
    """Its names in Lean end in `number`. Making one finds the hints, or raises `NotExportable`."""

    def __init__(
        self,
        family: Family,
        convention: Convention,
        sequence: SequenceName,
        word: ClassWord,
        number: int,
        work: Work,
    ) -> None:
        self.word, self.number, self._work, self._family = word, number, work, family
        self._is_misere, self._has_values = convention == "misere", sequence == "values"
        self._cap, self._n = cap_of(sequence, len(family.spans)), form(word.first, word.step)
        ranges, singles = moves_of(family)
        in_t = partial(on_class, first=word.first, step=word.step)
        self._spans = [(in_t(low), in_t(high)) for low, high in (*ranges, *singles)]
        self._lead = min(low for low, _ in self._spans) if self._is_misere else ZERO
        self._start, self._cycle = word.prefix, word.cycle
        if size(tail(word.cycle))[0] < 1:
            raise NotExportable("a cycle may be empty")
        self._is_fixed = not has_loops(word.cycle) and is_constant(size(tail(word.cycle)))
        if self._is_fixed:
            self._cycle = (Power(expand(word.cycle, 0), ONE),)
        self.start, self.cycle = written(self._start), written(self._cycle)
        self._right = f"(right{number} t)"
        self._hints, self._decided = self._find_hints()

    def definitions(self) -> str:
        """Of the words, for a reader."""
        lines = []
        for name, (plain, _) in (("start", self.start), ("cycle", self.cycle)):
            if self.word.step:
                lines.append(f"def {name}{self.number} (t : Int) : List Nat := {plain}")
            else:
                letters = plain.removeprefix("power ").removesuffix(" 1")
                lines.append(f"def {name}{self.number} : List Nat := {letters}")
        return "\n".join(lines)

    def steps(self, is_defined: bool) -> str:
        """If it `is_defined`, a member's letters need not be written again."""
        k, (first, step, *_) = self.number, self._n
        lines = []
        for name, word in (("start", self.start), ("cycle", self.cycle)):
            again = is_defined and not step and word.data != ".nil"
            data = f".power {name}{k} (.num 1)" if again else word.data
            lines.append(f"noncomputable def {name}Word{k} : Word := {data}")
        words = f"startWord{k} cycleWord{k}"
        return "\n".join(lines) + (
            f"\nnoncomputable def class{k} : Class := .mk {atom(first)} {step} {words} {self._hints}"
            f"\ntheorem right{k} (t : Nat) : Right (moves ({_line(self._n).plain})) {self._cap} {words} t :="
            f"\n  class{k}.right (rules := rules) {self._decided} t"
        )

    def sequence(self) -> tuple[str, str]:
        """The statement that the words are the sequence, and its proof."""
        k, lead, names = self.number, count(self._lead), ("start", "cycle")
        if self.word.step:
            binders, t, words = "t x", "t", f"(start{k} t) (cycle{k} t)"
            alike = (f"(fun t => {name}Word{k}.spell [t]) = {name}{k}" for name in names)
            same = [f"(congrFun (show {one} by eq_refl) _)" for one in alike]
        else:
            binders, t, words = "x", "0", f"start{k} cycle{k}"
            same = [f"(power_one start{k})" if self._start else "rfl", f"(power_one cycle{k})"]
        n, right = _line(self._n), f"(right{k} {t})"
        if self.word.step < 2 or not self.word.first:
            n = count(self._n)
            right = f"({right}.at_ {atom(n.plain)} (by {'omega' if self.word.step else 'decide'}))"
        game = f"(game {atom(n.plain)})"
        if self._has_values:
            said, proof = f"NimValue {game} x (spelled {words} x)", "nimValues rfl"
        elif self._is_misere:
            said = f"Losing .misere {game} x ↔ ({lead.plain} : Int) ≤ x ∧ "
            said += f"spelled {words} (x - {atom(lead.plain)} : Int).toNat = 0"
            proof = f"misere {_least(n, lead, t)}"
        else:
            said, proof = f"Losing .normal {game} x ↔ spelled {words} x = 0", "outcomes Nat.one_pos"
        return f"∀ {binders} : Nat, {said}", f"fun {binders} => {right}.{proof} {' '.join(same)} x"

    def lengths(self, preperiod: tree.Number, period: tree.Number) -> str:
        """A proof of `HasLengths`, for these formulas."""
        lemma = "valueLengths rfl" if self._has_values else "outcomeLengths"
        start = self._length(1, self._start, preperiod)
        if self._is_misere:
            lemma = f"{'misereLengths' if self._start else 'misereCycle'} {self._least} rfl"
            start = start if self._start else "rfl" if preperiod == tree.Constant(0) else self._simply
        return f"{self._right}.{lemma}\n    {start}\n    {self._length(2, self._cycle, period)}"

    @property
    def _least(self) -> str:
        return _least(_line(self._n), _line(self._lead), "t")

    @property
    def _simply(self) -> str:
        """A proof that a formula has the value that it plainly has."""
        at_once = "(by simp only [Int.natCast_zero, Int.zero_mul]; decide +kernel)"
        return "(by grind)" if self.word.step else at_once

    def _length(self, which: int, word: Word, formula: tree.Number) -> str:
        """That the formula is the word's length, with the lead before a start."""
        proper, name = f"{self._right}.proper.{which}", f"{('start', 'cycle')[which - 1]}Word{self.number}"
        if has_loops(word):
            depth = 1 + any(has_loops(item.body) for item in word if isinstance(item, Loop))
            known, exactly = f"{name}.bulk_eq (depth := {depth}) {proper} (by polynomials {name})", ""
            match formula:
                case tree.Operation("//", (_, tree.Constant(under))):
                    exactly = f"apply exact_quotient {under} (by decide); "
            return f"(by {exactly}have size := {known}; revert size; polynomials {name})"
        has_lead, n = self._is_misere and which == 1, _line(self._n).data
        lead, data = _line(self._lead).data if has_lead else "(.num 0)", linear(formula)
        if data is None:  # the true length stands in for it
            length = _line(add(size(tail(word)), self._lead, has_lead))
            proof = f"(Word.measures {proper} (.var 0) {lead} {length.data} {KERNEL})"
            proof = f"({proof}.trans (show {length.plain} = (_ : Int) from {self._simply}))"
        else:
            proof = f"(Word.measures {proper} {n} {lead} {text_of(data)} {KERNEL})"
        return proof if has_lead else f"((Int.add_zero _).symm.trans {proof})"

    def losing(self, formula: Data, name: str) -> str:
        """A proof that heap x is P exactly when the formula, which has this name, holds."""
        if self.word.has_loops:
            raise NotExportable("the library has no formula for the P-positions of a word with loops")
        block, early, late = self._formula_hints(formula)
        given = f"(e := {name}) (c := class{self.number}) (block := {block}) "
        given += f"(early := {early}) (late := {late})"
        if not self._is_misere:
            return f"{self._right}.losing {given} (Nat.succ_pos _) {KERNEL} x"
        given += f" (lead := {self._lead[0]}) (leadSlope := {self._lead[1]})"
        shifted = f"({self._right}.misere {self._least} rfl rfl x)"
        return f"{shifted}.trans ({self._right}.formula {given} {KERNEL} x)"

    def _formula_hints(self, formula: Data) -> tuple[str, str, str]:
        """A period of the game and the formula, and cones for the heaps before it and for the others."""
        work, missing = self._work, "the formula for the P-positions was not seen to repeat with the period"
        work.lap()
        start, past = add(self._lead, size(tail(self._start))), Place((("1", self._lead),), ONE)
        test = partial(Setting(self._n).agrees, formula, after(self._start, past).past, ZERO, start, work)
        early, spent = hint(test, missing, 1), work.steps
        for block, word in self._periods(formula):
            work.undo(spent)
            period = size(tail(word))
            cycles = formula, after(word).past, start, add(start, period), work
            try:
                late = Setting(self._n, variable(INNER), variable(OUTER), period)
                return block, early, cones_for(partial(late.agrees, *cycles), 1)
            except Stuck:
                if _is_false(partial(Setting(self._n).agrees, *cycles)):
                    return block, early, WHOLE
        raise NotExportable(missing)

    def _block(self, a: int, b: int = 0) -> tuple[str, Word]:
        """The cycle, a + b * t times."""
        if self._is_fixed:
            return f"Block.power {a} {b}", (self._cycle[0]._replace(times=form(a, b)),)
        if a > _MOST_COPIES:
            raise NotExportable("a cycle is too short beside the largest move")
        return f"Block.copies {a}", self._cycle * a

    def _periods(self, formula: Data) -> Iterator[tuple[str, Word]]:
        """Multiples of the cycle that the formula may repeat with."""
        if not self._is_fixed:
            yield from map(self._block, range(1, _LARGEST_MULTIPLE + 1))
            return
        yield self._block(1)
        divisors = Setting(self._n).divisors(formula)
        common, period = lcm(*(d[0] for d in divisors if is_constant(d))), size(tail(self._cycle))[0]
        yield self._block(common // gcd(common, period))
        yield self._block(common)
        yield from (self._block(common * d[0], common * d[1]) for d in divisors if d[1])

    def _find_hints(self) -> tuple[str, str]:
        """The other fields of Lean's `Class`, and a proof that its checks pass."""
        work, period = self._work, size(tail(self._cycle))
        work.lap()
        largest = form(*(max(high[k] for _, high in self._spans) for k in range(2)))
        a, b = -(-largest[0] // period[0]), -(-largest[1] // max(1, period[1] or period[0]))
        name, block = (
            self._block(a, b) if self._is_fixed else self._block(1 if has_loops(self._cycle) else max(a, b))
        )
        past, test = after(block).past, partial(obeys, self._spans, self._cap)
        missing = "the library's checker does not settle a word's recurrence"
        early, late = (
            [Verdict(hint(partial(check_job, test, job, work), missing), work.lap()) for job in found]
            for found in (
                jobs(self._start + block, Place(((ALPHABET[self._cap], largest),), ONE)),
                jobs(self._cycle, Place(past, ZERO)),
            )
        )
        probes, rivals = probes_for(self._cycle, past, largest, work)
        lasts = [ALPHABET.index(expand(tail(word), 0)[-1:]) for word in (self._start, self._cycle)]

        def ends(cone: Cone) -> None:
            passes(probes, past, work, cone)
            for word, last in zip((self._start, self._cycle), lasts, strict=True):
                passes([Probe(ONE, last)] * bool(word), after(word).past, work, cone)

        listed = ", ".join(f"⟨{d[0]}, {d[1]}, {letter}⟩" for d, letter in probes)
        cones = [f"[{', '.join(_trimmed(found))}]" for found in (early, late, rivals)]
        last = hint(ends, "a word's last letter depends on the parameter")
        reach = f"(.line {largest[0]} {largest[1]})"
        hints = " ".join([f"({name})", reach, *cones, *map(str, lasts), f"[{listed}]", last])
        return hints, _in_turn([*early, *late, *rivals])


def _line(f: Form) -> Written:
    """The form in t, with both its terms."""
    return Written(f"{f[0]} + {f[1]} * t", f"(.add (.num {atom(f[0])}) (.mul {f[1]} (.var 0)))")


def _least(n: Written, lead: Written, t: str) -> str:
    return f"(lead := {lead.plain}) (least_move singles ranges {n.data} {lead.data} {t} {KERNEL})"


def moves_of(family: Family) -> tuple[list[tuple[Form, Form]], list[tuple[Form, Form]]]:
    """The ranges, from the last, and the single moves: the order in which Lean takes them."""
    spans = [(form(*low), form(*high)) for low, high in family.spans]
    return [s for s in reversed(spans) if s[0] != s[1]], [s for s in spans if s[0] == s[1]]


def _in_turn(verdicts: list[Verdict]) -> str:
    counts, steps = [0], 0
    for verdict in verdicts:
        if steps and steps + verdict.steps > _STEPS_A_THEOREM:
            counts, steps = [*counts, 0], 0
        counts[-1], steps = counts[-1] + 1, steps + verdict.steps
    return reduce(lambda rest, k: f"(inTurn {k} {KERNEL} {rest})", reversed(counts[:-1]), KERNEL)


def _trimmed(verdicts: list[Verdict]) -> list[str]:
    cones = [verdict.cones for verdict in verdicts]
    while cones[-1:] == [WHOLE]:
        cones.pop()
    return cones


def _is_false(test: partial[None]) -> bool:
    try:
        cones_for(test, 1)
    except Stuck as stuck:
        return stuck.is_false
    return False
