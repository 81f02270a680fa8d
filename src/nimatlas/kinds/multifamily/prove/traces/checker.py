"""The checker for a trace: it runs the recurrence on forms, and returns the region that its notes describe.

Let G give each heap min(nim-value, cap), and a negative heap a symbol of its own. Let M be the largest move,
and P the trace's period, which must be positive. `blocks` writes G, and then two tables of marks.

1. Mark each x with G(x) != G(x + P), from some heap up to some limit. The last mark is followed by M heaps
   with none. A symbol depends on M symbols, so there is no later mark: P is a period from the heap after
   that mark, and from no earlier one. If the mark is negative it is -1, and the preperiod is 0.
2. Among P heaps after that mark, mark each x at which every probe's symbol is found at x + its distance,
   which is not negative. The least period divides P, and the marks repeat with it. There is only one.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from nimatlas.algebra.lattices import Conjunction
from nimatlas.algebra.multivariate import RING, MultiPolynomial, as_row, degree, denominator
from nimatlas.algebra.verdict import Budget, Rejected, require
from nimatlas.kinds.multifamily.claims.certificate import Form, Trace, TraceLayout
from nimatlas.kinds.multifamily.prove.traces.blocks import Block, Blocks
from nimatlas.kinds.multifamily.prove.traces.forms import Forms
from nimatlas.kinds.multifamily.prove.traces.radix import OWN, Number, Piece, Radix, Rule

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
        self._begin(layout.grain, cap)

    def _begin(self, grain: int, cap: int) -> None:
        forms, radix = self.forms, self.radix
        self.zero = radix.zero(self.moves[0])
        nothing: Block = bytes([_NO_HEAP] * grain)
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
        require(self.radix.before(self.zero, period), "the period is not positive")
        last = self.last_change(self._hint(guess, period), period)
        self.require_least(last[0] + self.forms.one, period, probes)
        preperiod = RING.zero if self.forms.less(last[0], 0) else self.radix.polynomial(last) + 1
        return self.forms.conjunction(), preperiod, self.radix.polynomial(period)

    def last_change(self, start: Number, period: Number) -> Number:
        """The last heap whose symbol is not that of the heap a period on. It may not come before `start`."""
        forms, spare = self.forms, self.moves[-1][0] + 2 * self.forms.one  # so many units hold M + 1 heaps
        require(not forms.less(start[0], -forms.one), "the heaps that are compared start too early")
        last = self.last_difference(start, period, (start[0] + spare, *self.zero[1:]))
        if not last or forms.less(start[0], last[0]):
            raise Rejected("the period does not start where it is said to")
        return last

    def last_difference(self, start: Number, period: Number, limit: Number) -> Number | None:
        """Among the heaps from `start` up to `limit`. The start may be a hint, whose digits are quotients."""
        for digit in start:
            self.forms.note_whole(self.forms.kept(digit))
        marks = self._marks(self.blocks, _differ, [self.zero, period], start, limit)
        return self.blocks.last_mark(marks, limit)

    def require_least(self, first: int, period: Number, probes: Sequence[tuple[Number, int]]) -> None:
        """The period holds from the top digit `first` on."""
        blocks, distances, start = self.blocks, [distance for distance, _ in probes], (first, *self.zero[1:])
        require(not any(self.radix.before(gap, self.zero) for gap in distances), "a probe looks back")
        limit, rule = self.radix.plus(start, period), _matching(tuple(symbol for _, symbol in probes))
        if not (last := blocks.last_mark(marks := self._marks(blocks, rule, distances, start, limit), limit)):
            raise Rejected("the probes match nowhere in a period")
        require(not blocks.last_mark(marks, last), "the probes leave a shorter period possible")

    def _hint(self, guess: int, period: Number) -> Number:
        """Where the last change is. How the two rows differ before that is of no account, so is not noted."""
        radix, one = self.radix, self.forms.one
        if not guess:
            return radix.minus(self.zero, (*self.zero[1:], one))
        self.grow(guess + radix.value(period) + radix.value(self.moves[-1]))
        ends = [*self.table[0][1:], *([] if self.end is None else [self.end])]
        start = (self.forms.near((guess - 1) // radix.sizes[0], ends), *self.zero[1:])
        scratch, limit = Blocks(radix.unnoted(), self.blocks.budget), (start[0] + one, *start[1:])
        return (
            scratch.last_mark(self._marks(scratch, _differ, [self.zero, period], start, limit), limit)
            or start
        )

    def number(self, digits: Sequence[Form]) -> Number:
        require(len(digits) == len(self.zero), "a number has the wrong count of digits")
        number = tuple(self.forms.read(*digit) for digit in digits)
        require(not number[-1] & self.forms.variable, "a number's last digit is not a constant")
        return self.radix.normal(number)

    def _rows(self, cap: int) -> Iterator[int | None]:
        tracks = tuple((Piece(self.zero, OWN, self.radix.minus(self.zero, move)),) for move in self.moves)
        yield from self.blocks.fill(self.radix.plan(_mex(cap), tracks, 0, None), (), self.table)

    def _marks(
        self, blocks: Blocks, rule: Rule, offsets: Sequence[Number], start: Number, limit: Number
    ) -> Block:
        """From the top digit of `start` on. Before `start` itself, the rule reads the symbol of no heap."""
        radix, blank = blocks.radix, ([start[0]], self.table[1][:1])
        for reach in (radix.plus(limit, offset) for offset in offsets):
            self.grow(radix.value(reach))
            require(
                self.end is None or not radix.before((self.end, *self.zero[1:]), reach), "the table is short"
            )
        tracks = [(Piece((start[0], *self.zero[1:]), 1, self.zero), Piece(start, 0, gap)) for gap in offsets]
        marks: Block = [], []
        for _ in blocks.fill(radix.plan(rule, tuple(tracks), start[0], limit), [self.table, blank], marks):
            pass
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
