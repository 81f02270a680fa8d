"""Follow a strategy along each stretch of a class, for every t and every pass at once.

At a place `start`, each test y >= c is answered for the heaps from there on, up to the least c that was
not yet reached. On that *strip* the rows and the word depend only on y's remainder by one number, so sets
of remainders, held as bits, settle it. Where two places are not always in one order, the zone forks.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, partial
from math import lcm

from nimatlas.algebra.affine import ONE, ZERO, Form, add, form, subtract
from nimatlas.algebra.formulas.tree import Condition, Number
from nimatlas.algebra.verdict import Budget, Rejected, Undecided, bounded_work
from nimatlas.kinds.family.claims.powers import has_loops, length, tail
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.prove.strategy.reading import Bounds, Linear, Reader, Remainder, Y
from nimatlas.kinds.family.prove.strategy.stretches import NOUGHT, Stretch, stretches, values
from nimatlas.kinds.family.rules import Family, on_class
from nimatlas.kinds.subtraction.prove.strategy import taken
from nimatlas.prove.zones import Fork, Zone

Rule = tuple[list[Bounds | Remainder], Linear]  # its tests, and what it takes
_LARGEST_MODULUS = 10_000
_MOST_STRIPS = 20_000  # in a stretch


@bounded_work(100_000_000)
def check_class(
    family: Family, word: ClassWord, misere: bool, rows: Sequence[tuple[Sequence[Condition], Number]]
) -> None:
    """Return if the rows, which are tests of x with the heap to leave, win on a true word's whole class."""
    in_t = partial(on_class, first=word.first, step=word.step)
    spans, largest = [(in_t(low), in_t(high)) for low, high in family.spans], in_t(family.largest_move)
    lead, wrapped = values(in_t(family.smallest_move) if misere else ZERO), None
    if not has_loops(word.cycle):
        found = list(stretches(word.prefix, tail(word.cycle), lead, largest))
    elif not word.prefix:
        found = list(stretches(word.cycle, (), NOUGHT, largest))
        wrapped = lead, tuple(length(word.cycle, t) for t in range(4))
    else:
        raise Undecided("the cycle has a loop, and follows a prefix")
    for place, stretch in enumerate(found):
        reader, rules = Reader(family.parameter, form(word.first, word.step), found, place, wrapped), []
        for tests, to in rows if stretch.extent != ZERO else ():
            if (asked := reader.speaks(tests)) is not None:
                rules.append((asked, reader.linear(taken(to))))
                if not asked:
                    break
        if fault := _Sweep(stretch, spans, rules).fault():
            raise Rejected(f"{fault}, for some {family.parameter} of the class from {word.first}")


@cache
def _remainders(pattern: str, phase: int, modulus: int) -> int:
    return sum(1 << y for y in range(modulus) if pattern[(y + phase) % len(pattern)] == "0")


class _Sweep:
    def __init__(self, stretch: Stretch, spans: Sequence[tuple[Form, Form]], rules: Sequence[Rule]) -> None:
        self._stretch, self._spans, self._rules = stretch, spans, rules
        patterns = [test.pattern for tests, _ in rules for test in tests if isinstance(test, Remainder)]
        self._modulus = lcm(*map(len, patterns), *(len(power.symbols) for power in stretch.row))
        if self._modulus > _LARGEST_MODULUS:
            raise Undecided("the moduli of the rows and of the word are too large")
        self._all = (1 << self._modulus) - 1

    def fault(self) -> str | None:
        extent, budget = self._stretch.extent, Budget(_MOST_STRIPS)
        waiting = [(Zone(self._stretch.domain), ZERO, {ZERO})]
        while waiting:
            budget.spend(1)
            self._zone, self._start, self._passed = waiting.pop()
            self._ahead: set[Form] = set()
            try:
                if extent and self._reached(extent):
                    continue
                faults, end = self._faults(), None
                for cut in sorted(self._ahead, key=lambda cut: (cut[1], cut)):
                    end = end if end and self._zone.ordered(end, cut) else cut
                for fault, heaps in faults.items():
                    if heaps and heaps & self._present(end):
                        return fault
                waiting += [(self._zone, end, self._passed | {end})] if end else []
            except Fork as fork:
                waiting += [(zone, self._start, set(self._passed)) for zone in fork.zones]
        return None

    def _present(self, end: Form | None) -> int:
        """The remainders that the strip may have."""
        width = self._zone.at_most(subtract(end, self._start), self._modulus) if end else self._modulus
        if width in (0, self._modulus):
            return (1 << width) - 1
        heaps = (1 << width) - 1 << self._zone.remainder(self._start, self._modulus)
        return heaps | heaps >> self._modulus

    def _reached(self, cut: Form) -> bool:
        if cut not in self._passed and cut not in self._ahead:
            (self._passed if self._zone.ordered(cut, self._start) else self._ahead).add(cut)
        return cut in self._passed

    def _at_least(self, term: Linear, least: Form = ZERO) -> bool:
        rest = subtract(term.rest, least)
        if abs(term.slope) > 1:
            raise Undecided("a row multiplies the heap")
        if not term.slope:
            return not self._zone.is_negative(rest)
        return self._reached(subtract(ZERO, rest)) if term.slope > 0 else not self._reached(add(rest, ONE))

    def _meeting(self, test: Bounds | Remainder) -> int:
        if not isinstance(test, Remainder):
            return self._all * any(all(map(self._at_least, terms)) for terms in test)
        (slope, rest), pattern = test
        if slope not in (0, 1):
            raise Undecided("a row multiplies the heap")
        phase = self._zone.remainder(rest, len(pattern))
        return _remainders(pattern, phase, self._modulus) if slope else self._all * (pattern[phase] == "0")

    def _losing(self, heap: Linear) -> int:
        row = self._stretch.row
        begun = bisect_left(row, True, key=lambda power: not self._at_least(heap, power.start))
        if not begun or (self._stretch.extent and self._at_least(heap, row[begun - 1].end)):
            return 0
        symbols, start, _ = row[begun - 1]
        return self._meeting(Remainder(Linear(heap.slope, subtract(heap.rest, start)), symbols))

    def _faults(self) -> dict[str, int]:
        left, wrong = self._all & ~self._losing(Y), 0
        for tests, take in self._rules:
            chosen = left
            for test in tests:
                chosen = chosen and chosen & self._meeting(test)
            if chosen:
                legal = any(
                    self._at_least(take, low) and not self._at_least(take, add(high, ONE))
                    for low, high in self._spans
                )
                wrong |= chosen & ~(legal and self._losing(Y.plus(take, -1)))
                left &= ~chosen
        return {"a row is no move to P": wrong, "no row applies": left}
