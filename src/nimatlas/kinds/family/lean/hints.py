"""What Lean's checker is told about one residue class: copies of the cycle, probes and cones."""

from collections.abc import Iterator
from functools import partial, reduce
from math import gcd, lcm

from nimatlas.algebra.affine import INNER, ONE, OUTER, ZERO, Form, add, form, is_constant, variable
from nimatlas.kinds.family.claims.powers import ALPHABET, Power, Word, expand, has_loops, size, tail
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.lean.claims import Data, Setting
from nimatlas.kinds.family.lean.jobs import Place, after, check_job, jobs, obeys
from nimatlas.kinds.family.lean.probes import NoProbes, Probe, passes, probes_for
from nimatlas.kinds.family.lean.sweeps import WHOLE, Cone, Stuck, Verdict, Work, cones_for, hint
from nimatlas.kinds.family.rules import Family, on_class
from nimatlas.lean.files import NotExportable

KERNEL = "(by decide +kernel)"
_STEPS_A_THEOREM = 8000
_MOST_COPIES = 300  # of a growing cycle, to make it as long as the largest move
_LARGEST_MULTIPLE = 12  # of the period, tried as a common period of the game and a formula


class Hints:
    """For the word of a class. A cycle of fixed length is made one power."""

    def __init__(self, family: Family, cap: int, is_misere: bool, word: ClassWord, work: Work) -> None:
        self._work = work
        self._cap, self._n = cap, form(word.first, word.step)
        ranges, singles = moves_of(family)
        in_t = partial(on_class, first=word.first, step=word.step)
        self._spans = [(in_t(low), in_t(high)) for low, high in (*ranges, *singles)]
        self.lead = min(low for low, _ in self._spans) if is_misere else ZERO
        self.start, self.cycle = word.prefix, word.cycle
        if size(tail(word.cycle))[0] < 1:
            raise NotExportable("a cycle may be empty")
        self._is_fixed = not has_loops(word.cycle) and is_constant(size(tail(word.cycle)))
        if self._is_fixed:
            self.cycle = (Power(expand(word.cycle, 0), ONE),)

    def for_formula(self, formula: Data) -> tuple[str, str, str]:
        """A period of the game and the formula, and cones for the heaps before it and for the others."""
        work, missing = self._work, "the formula for the P-positions was not seen to repeat with the period"
        work.lap()
        start, past = add(self.lead, size(tail(self.start))), Place((("1", self.lead),), ONE)
        test = partial(Setting(self._n).agrees, formula, after(self.start, past).past, ZERO, start, work)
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
            return f"Block.power {a} {b}", (self.cycle[0]._replace(times=form(a, b)),)
        if a > _MOST_COPIES:
            raise NotExportable("a cycle is too short beside the largest move")
        return f"Block.copies {a}", self.cycle * a

    def _periods(self, formula: Data) -> Iterator[tuple[str, Word]]:
        """Multiples of the cycle that the formula may repeat with."""
        if not self._is_fixed:
            yield from map(self._block, range(1, _LARGEST_MULTIPLE + 1))
            return
        yield self._block(1)
        divisors = Setting(self._n).divisors(formula)
        common, period = lcm(*(d[0] for d in divisors if is_constant(d))), size(tail(self.cycle))[0]
        yield self._block(common // gcd(common, period))
        yield self._block(common)
        yield from (self._block(common * d[0], common * d[1]) for d in divisors if d[1])

    def for_word(self) -> tuple[str, str]:
        """The other fields of Lean's `Class`, and a proof that its checks pass."""
        work, period = self._work, size(tail(self.cycle))
        work.lap()
        largest = form(*(max(high[k] for _, high in self._spans) for k in range(2)))
        a, b = -(-largest[0] // period[0]), -(-largest[1] // max(1, period[1] or period[0]))
        name, block = (
            self._block(a, b) if self._is_fixed else self._block(1 if has_loops(self.cycle) else max(a, b))
        )
        past, test = after(block).past, partial(obeys, self._spans, self._cap)
        missing = "the library's checker does not settle a word's recurrence"
        early, late = (
            [Verdict(hint(partial(check_job, test, job, work), missing), work.lap()) for job in found]
            for found in (
                jobs(self.start + block, Place(((ALPHABET[self._cap], largest),), ONE)),
                jobs(self.cycle, Place(past, ZERO)),
            )
        )
        probes, rivals = probes_for(self.cycle, past, largest, work)
        lasts = [ALPHABET.index(expand(tail(word), 0)[-1:]) for word in (self.start, self.cycle)]

        def ends(cone: Cone) -> None:
            passes(probes, past, work, cone)
            for word, last in zip((self.start, self.cycle), lasts, strict=True):
                passes([Probe(ONE, last)] * bool(word), after(word).past, work, cone)

        listed = ", ".join(f"⟨{d[0]}, {d[1]}, {letter}⟩" for d, letter in probes)
        cones = [f"[{', '.join(_trimmed(found))}]" for found in (early, late, rivals)]
        try:
            last = cones_for(ends)
        except Stuck:  # a last letter depends on t
            raise NoProbes from None
        reach = f"(.line {largest[0]} {largest[1]})"
        hints = " ".join([f"({name})", reach, *cones, *map(str, lasts), f"[{listed}]", last])
        return hints, _in_turn([*early, *late, *rivals])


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
