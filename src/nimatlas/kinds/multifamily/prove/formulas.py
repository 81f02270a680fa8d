"""Decide a formula for the P-positions or the nim-values, for every heap, on the region of a true word.

The word has the period P, and gives the symbols of the heaps y below its end E. Take any positive multiple M
of P. Every heap is then, for some j, k >= 0, in one of these *frames*, and has the symbol of y:

- with no preperiod, x = k*M + j*B + y, where y < B and j*B + y < M. B is P, or a multiple of it up to E;
- with one, x = y, or else x = P + k*M + j*P + y, where E - P <= y and j*P < M.

Under misère play the heaps below the least move are N, and the word starts after them. In a frame, x is a
polynomial in the word's variables, y's digits, j and k. So `piecewise` reads the formula there. M is P, or
one of the formula's divisors: it is seen to be a multiple, and the choice has no bearing on the answer.

>>> import nimatlas
>>> from nimatlas.kinds.multifamily.prove.checker import game_of, members_of
>>> from nimatlas.kinds.multifamily.prove.proofs import proofs_of
>>> claim = nimatlas.solve("a,b", given="b <= 2*a").certificate
>>> members = members_of(game_of(claim), claim.given, claim.division)
>>> [proof] = proofs_of(claim, members)
>>> def first(text):
...     formula = Formula.parse(text, "abx")
...     return WordFormula(members, proof.entry, proof.lengths, formula).mistake(members.points)
>>> first("x % (a + b) < a"), first("x % (a + b) < min(a, 1000)")
(None, Mistake(parameters=(1001, 1002), x=1000, symbol=0))
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Comparison, Constant, walk
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import MOST_VARIABLES, RING, MultiPolynomial, value_at, vanishes
from nimatlas.algebra.polyhedra import SET, affine_map, padded, pieces_of, polyhedra, polyhedron, shadow
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import Budget, Undecided, bounded_work
from nimatlas.kinds.multifamily.claims.certificate import RegionWord
from nimatlas.kinds.multifamily.prove.explicit import cell_count
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.mixed_radix import MixedRadix, minus
from nimatlas.kinds.multifamily.prove.piecewise import Reading
from nimatlas.kinds.multifamily.prove.quotients import Arithmetic
from nimatlas.kinds.multifamily.prove.words import OPERATIONS, Lengths, bounds, cells_of
from nimatlas.prove.drift import as_division

EFFORT = 200  # signs that may be asked for, for each cell of a word and for ten more
_SPARE = 3  # coordinates


class Mistake(NamedTuple):
    parameters: tuple[int, ...]
    x: int
    symbol: int  # the true one


class _Frame(NamedTuple):
    points: isl.Set
    heap: MultiPolynomial
    cells: dict[int, isl.Set]  # by symbol


class WordFormula:
    """`lengths` is what the checker returned for the word. With `values`, its symbols are nim-values."""

    def __init__(
        self,
        members: Members,
        word: RegionWord,
        lengths: Lengths,
        formula: Formula,
        misere: bool = False,
        values: bool = False,
        effort: int = EFFORT,
    ) -> None:
        self._word, self._lengths, self._formula, self._values = word, lengths, formula, values
        self._system = system = members.system
        self._radix = radix = MixedRadix(system.size, word.radices)
        self._size = min(radix.size + 2 + _SPARE, MOST_VARIABLES)
        self._budget = Budget(effort * (10 + cell_count(word)))
        lattice = list(zip(word.sample, word.steps, strict=True))
        self._to_coordinates = affine_map(
            system.size, [added((start,), unit_row(k), step) for k, (start, step) in enumerate(lattice)]
        )
        self._scaled = [(v, start + step * v) for v, (start, step) in zip(RING.gens, lattice, strict=False)]
        self._parameters = {name: self._in_v(system.values[name]) for name in system.parameters}
        self._lead = self._in_v(members.moves[0]) if misere else RING.zero
        self._period = radix.value(word.period, RING.gens)
        self._digits = [radix.value(unit, RING.gens) for unit in word.radices]
        self._divisor = self._in_v(system.polynomial(Formula.parse(system.divisor, system.parameters).number))

    def _in_v(self, polynomial: MultiPolynomial) -> MultiPolynomial:
        return polynomial.compose(self._scaled)

    def mistake(self, where: isl.Set) -> Mistake | None:
        """None if the formula is right for each member that is both in `where` and in the word's region."""
        if self._radix.size + 2 > self._size:
            raise Undecided("a word has too many digits for a formula")
        lengths, reason = self._lengths, None
        with bounded_work(OPERATIONS):
            for pure, part in ((True, lengths.pure), (False, lengths.region - lengths.pure)):
                for piece in pieces_of(coalesced((part & where).preimage_multi_aff(self._to_coordinates))):
                    try:
                        if found := self._on_piece(padded(piece, self._size), pure):
                            return found
                    except Undecided as undecided:
                        reason = reason or undecided
        if reason:
            raise reason
        return None

    def _on_piece(self, piece: isl.Set, pure: bool) -> Mistake | None:
        reasons = []
        for span in self._spans(piece):
            units = dict.fromkeys([span, self._period, *self._digits, self._divisor])
            by_size = sorted(units, key=lambda unit: -value_at(unit, [0] * MOST_VARIABLES))
            arithmetic = Arithmetic(self._size, by_size, self._budget)
            try:
                found = (self._in(frame, arithmetic) for frame in self._frames(piece, pure, span, arithmetic))
                return next(filter(None, found), None)
            except Undecided as reason:
                reasons.append(reason)
        raise reasons[0]

    def _spans(self, piece: isl.Set) -> Iterator[MultiPolynomial]:
        yield self._period
        divisions = filter(None, map(as_division, walk(self._formula.tree)))
        divisors = (by for above, by, _ in divisions if "x" in above.variables and "x" not in by.variables)
        for span in dict.fromkeys(filter(None, map(self._system.polynomial, divisors))):
            if not vanishes((span := self._in_v(span)) - self._period, piece) and self._repeats(span, piece):
                yield span

    def _repeats(self, span: MultiPolynomial, piece: isl.Set) -> bool:
        """True only if it is a positive multiple of the period, on all of the piece."""
        arithmetic = Arithmetic(self._size, [*self._digits, self._divisor], self._budget)
        with suppress(Undecided):
            parts = arithmetic.quotients(span, self._period, piece)
            is_multiple = all(vanishes(span - times * self._period, part) for part, times in parts)
            return is_multiple and bool(arithmetic.signs(-span, piece)[0].is_empty())
        return False

    def _frames(
        self, piece: isl.Set, pure: bool, span: MultiPolynomial, arithmetic: Arithmetic
    ) -> Iterator[_Frame]:
        radix, word, size, period = self._radix, self._word, self._size, self._period
        j, k = RING.gens[radix.size :][:2]
        y, cells = radix.value(radix.heap, RING.gens), self._cells()
        heaps = piece & padded(radix.normal(radix.heap), size) & polyhedron(size, radix.heap[:1])
        counted = polyhedron(size, [unit_row(radix.size), unit_row(radix.size + 1)])
        end = [word.end, *[(0,)] * (radix.length - 1)]
        if self._lead:
            yield _Frame(arithmetic.signs(j - self._lead, piece & counted)[1], j, {1: piece})
        if pure:
            block = word.period
            if self._digits and self._repeats(self._digits[0], piece):  # the end is a positive top digit
                block = ((1,), *end[1:])
            below = heaps & padded(radix.before(radix.heap, block), size) & counted
            rest = j * radix.value(block, RING.gens) + y
            points = below.fix_val(SET, radix.size, 0) if span == period else below
            if span != period or block != word.period:
                points = arithmetic.signs(rest - span, points)[1]
            yield _Frame(points, self._lead + k * span + rest, cells)
            return
        heaps &= padded(radix.before(radix.heap, end), size)
        yield _Frame(heaps, self._lead + y, cells)
        points = counted.fix_val(SET, radix.size, 0) if span == period else counted
        for part, start in radix.carried(minus(end, word.period), shadow(heaps, radix.size)):
            last = padded(part - radix.before(radix.heap, start), size) & points
            if span != period:
                last = arithmetic.signs(j * period - span, last)[1]
            yield _Frame(last, self._lead + period + k * span + j * period + y, cells)

    def _cells(self) -> dict[int, isl.Set]:
        word, (top, *lower) = self._word, self._radix.heap
        starts = [((0,), 1), *((run.start, run.over) for run in word.runs[1:]), (word.end, 1)]
        cells = [
            cell
            for run, ends in zip(word.runs, pairwise(starts), strict=True)
            for cell in cells_of(run.then, lower, bounds(top, *ends))
        ]
        symbols = sorted({symbol for symbol, _ in cells})
        return {u: polyhedra(self._size, (rows for symbol, rows in cells if symbol == u)) for u in symbols}

    def _in(self, frame: _Frame, arithmetic: Arithmetic) -> Mistake | None:
        reading = Reading(arithmetic, {**self._parameters, "x": frame.heap}, self._radix.size + 2)
        for symbol, cells in frame.cells.items():
            for points in pieces_of(frame.points & cells):
                if self._values:
                    wrong = reading.split(
                        Comparison(("!=",), (self._formula.number, Constant(symbol))), points
                    )[0]
                else:
                    wrong = reading.split(self._formula.condition, points)[not symbol]
                if not wrong.is_empty():
                    point = _early_point(wrong)
                    at = tuple(int(value_at(value, point)) for value in self._parameters.values())
                    return Mistake(at, int(value_at(frame.heap, point)), symbol)
        return None


def _early_point(points: isl.Set) -> tuple[int, ...]:
    for place in range(points.dim(SET)):
        if (least := points.dim_min_val(place)).is_int():
            points = points.fix_val(SET, place, least)
    return point_of(points)
