"""The checker for a trace: it runs the recurrence on forms, and returns the region that its notes describe.

Let G give each heap min(nim-value, cap), and a negative heap a symbol of its own. Let M be the largest move,
and P the trace's period, which must be positive. `blocks` writes G, and then two tables of marks.

1. Mark each x with G(x) != G(x + P), from some heap up to some limit. The last mark is followed
   by M heaps with none. A symbol depends on M symbols, so there is no later mark: P is a period from the
   heap S after that mark, and from no earlier one.
2. Mark each x in [S, S + P) at which every probe's symbol is found at x + its distance, which is not
   negative. The least period divides P and holds from S on, so marks repeat with it. There is only one.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from nimatlas.algebra.lattices import Conjunction
from nimatlas.algebra.multivariate import MultiPolynomial, as_row, degree, denominator
from nimatlas.algebra.verdict import Budget, Rejected, require
from nimatlas.kinds.multifamily.claims.certificate import Form, Trace, TraceLayout
from nimatlas.kinds.multifamily.prove.traces.blocks import Block, Blocks
from nimatlas.kinds.multifamily.prove.traces.forms import Forms
from nimatlas.kinds.multifamily.prove.traces.radix import OWN, Number, Radix, Rule

MOST_TRACES = 40_000
_NO_HEAP = 255


class Traced(NamedTuple):
    """The least lengths on a region. The preperiod is the polynomial 0, or else positive on all of it."""

    region: Conjunction
    preperiod: MultiPolynomial
    period: MultiPolynomial
    steps: int  # that it took


class Tracer:
    """All that it finds holds at those points of its region at which `moves` are positive and increase."""

    def __init__(
        self,
        layout: TraceLayout,
        moves: Sequence[MultiPolynomial],
        divisor: MultiPolynomial,
        cap: int,
        budget: Budget,
    ) -> None:
        self.forms = forms = Forms(layout.sample)
        self.radix = radix = Radix(forms, layout.grain)
        self.blocks = Blocks(radix, budget)
        self._tie(layout.ties)
        if divisor:
            radix.add_digit(self._in_cells(divisor))
        self.moves = [self._in_blocks(move, divisor) for move in moves]
        if layout.row:
            require(all(0 <= k < len(moves) for k in layout.row), "a row names no move")
            radix.add_digit(tuple(map(sum, zip(*(self.moves[k] for k in layout.row), strict=True))))
            self.moves = [(0, *move) for move in self.moves]
        self.moves = [radix.normal(move) for move in self.moves]
        require(
            all(a < b for a, b in pairwise([0, *map(radix.value, self.moves)])), "the sample is no member"
        )
        self.zero = radix.zero(self.moves[0])
        nothing: Block = bytes([_NO_HEAP] * layout.grain)
        for _ in radix.units[1:]:
            nothing = (0,), ((nothing,),)
        self.table: Block = [-forms.one - self.moves[-1][0]], [(nothing,)]
        self.end: int | None = 0  # of the table's top digit
        self._ends = self._rows(cap)

    def grow(self, heap: int) -> None:
        """Until the table holds the heaps before this one, at the sample."""
        while self.end is not None and self.forms.value(self.end) * self.radix.sizes[0] < heap:
            self.end = next(self._ends)

    def lengths(
        self, guess: int, period: Number, probes: Sequence[tuple[Number, int]]
    ) -> tuple[Conjunction, MultiPolynomial, MultiPolynomial]:
        start = self.preperiod(guess, period)
        self.require_least(start, period, probes)
        late = self.radix.before(self.zero, start)
        preperiod = self.radix.polynomial(start if late else self.zero)
        return self.forms.conjunction(), preperiod, self.radix.polynomial(period)

    def preperiod(self, guess: int, period: Number) -> Number:
        """Heaps are compared from the top digit of the guess's last heap on, as seen from the nearest run."""
        radix, one = self.radix, self.forms.one
        require(radix.before(self.zero, period), "the period is not positive")
        self.grow(guess + radix.value(period) + radix.value(self.moves[-1]))
        ends = [*self.table[0][1:], *([] if self.end is None else [self.end])]
        first = self.forms.near((guess - 1) // radix.sizes[0], ends) if guess else -one
        require(not self.forms.less(first, -one), "the heaps that are compared start too early")
        limit = radix.plus((first + one, *self.zero[1:]), self.moves[-1])
        last = self.blocks.last_mark(self._marks(_differ, [self.zero, period], first, limit), limit)
        if not last:
            raise Rejected("the period holds from an earlier heap")
        require(radix.before(radix.plus(last, self.moves[-1]), limit), "the last window does not repeat")
        return radix.plus(last, (*self.zero[1:], one))

    def require_least(self, start: Number, period: Number, probes: Sequence[tuple[Number, int]]) -> None:
        radix, distances = self.radix, [distance for distance, _ in probes]
        require(not any(radix.before(distance, self.zero) for distance in distances), "a probe looks back")
        limit = radix.plus(start, period)
        marks = self._marks(_matching(tuple(symbol for _, symbol in probes)), distances, start[0], limit)
        last = self.blocks.last_mark(marks, limit)
        if not last or radix.before(last, start):
            raise Rejected("the probes match nowhere in a period")
        other = self.blocks.last_mark(marks, last)
        require(not other or radix.before(other, start), "the probes leave a shorter period possible")

    def number(self, digits: Sequence[Form]) -> Number:
        require(len(digits) == len(self.zero), "a number has the wrong count of digits")
        number = tuple(self.forms.read(*digit) for digit in digits)
        require(not number[-1] & self.forms.variable, "a number's last digit is not a constant")
        return self.radix.normal(number)

    def _rows(self, cap: int) -> Iterator[int | None]:
        backs = [self.radix.minus(self.zero, move) for move in self.moves]
        yield from self.blocks.fill(self.radix.plan(_mex(cap), OWN, backs, 0, None), (), self.table)

    def _marks(self, rule: Rule, offsets: Sequence[Number], first: int, limit: Number) -> Block:
        for reach in (self.radix.plus(limit, offset) for offset in offsets):
            self.grow(self.radix.value(reach))
            short = self.end is not None and self.radix.before((self.end, *self.zero[1:]), reach)
            require(not short, "the table is too short")
        marks: Block = [], []
        for _ in self.blocks.fill(self.radix.plan(rule, 0, offsets, first, limit), [self.table], marks):
            pass
        require(marks[0], "no heap is compared")
        return marks

    def _tie(self, ties: Sequence[Form]) -> None:
        """Where the sample lies on a face, each coordinate is written in those that are free there."""
        forms = self.forms
        require(len(ties) in (0, len(forms.sample)), "some coordinate has no tie")
        self._coordinates = [forms.read(*tie) for tie in ties] or forms.coordinates
        for tied, own in zip(self._coordinates, forms.coordinates, strict=True):
            forms.note(tied - own, own - tied)

    def _in_blocks(self, move: MultiPolynomial, divisor: MultiPolynomial) -> Number:
        if not divisor:
            return self._in_cells(move)
        times, rest = divmod(move, divisor)
        if denominator(times) > 1:  # a is no whole multiple of 5a
            part = times.coeff(1)
            times, rest = times - part, rest + part * divisor
        return self._form(times), *self._in_cells(rest)

    def _in_cells(self, affine: MultiPolynomial) -> Number:
        cells, rest = self.forms.divided(self._form(affine), self.forms.value(self.radix.units[-1][0]))
        return cells, rest * self.forms.one

    def _form(self, affine: MultiPolynomial) -> int:
        require(degree(affine) <= 1 and denominator(affine) == 1, "a move's digits are not linear")
        return self.forms.combined(as_row(affine, len(self._coordinates)), self._coordinates)


@lru_cache(maxsize=MOST_TRACES)
def traced(trace: Trace, moves: tuple[MultiPolynomial, ...], divisor: MultiPolynomial, cap: int) -> Traced:
    """The result is kept: a search needs it to go on, and the theorem's checker then asks again."""
    return follow(trace, moves, divisor, cap)[1]


def follow(
    trace: Trace, moves: Sequence[MultiPolynomial], divisor: MultiPolynomial, cap: int
) -> tuple[Tracer, Traced]:
    tracer = Tracer(trace.layout, moves, divisor, cap, budget := Budget(trace.steps))
    probes = [(tracer.number(distance), symbol) for distance, symbol in trace.probes]
    found = tracer.lengths(trace.preperiod, tracer.number(trace.period), probes)
    return tracer, Traced(*found, trace.steps - budget.steps)


@cache
def _mex(cap: int) -> Rule:
    return lambda options: next((symbol for symbol in range(cap) if symbol not in options), cap)


def _differ(symbols: Sequence[int]) -> int:
    return int(symbols[0] != symbols[1])


@lru_cache(maxsize=1000)
def _matching(wanted: tuple[int, ...]) -> Rule:
    return lambda symbols: int(tuple(symbols) == wanted)
