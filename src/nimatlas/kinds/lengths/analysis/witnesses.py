"""A member at which the formulas of a proved case contradict a statement. No table is needed for it.

The checker leaves some points of each cell in doubt. Where it has decided everything, those are just the
counterexamples. They are tried from the least on, and then at random, on scales up to 10^30.
"""

import heapq
import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from math import prod
from operator import attrgetter
from typing import Any, NamedTuple

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.formulas.evaluation import evaluate
from nimatlas.algebra.formulas.tree import Junction, Not
from nimatlas.algebra.multivariate import MultiPolynomial, as_row, degree, denominator, of_row, value_at
from nimatlas.algebra.polyhedra import contains, pieces_of, single
from nimatlas.algebra.presburger import linear, point_of
from nimatlas.algebra.verdict import NotProved, bounded_work, require
from nimatlas.errors import InputError
from nimatlas.kinds.lengths.analysis.grounds import sequences_in
from nimatlas.kinds.lengths.analysis.members import HEAPS, Point, fails, moves_at, solver_lengths, values_at
from nimatlas.kinds.lengths.prove.cases import Cases, Cell
from nimatlas.kinds.lengths.prove.checker import Statement
from nimatlas.kinds.lengths.prove.quotients import Length, OverGcd, length_at
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.analysis.members import coordinates, roomy_point, small_parameters
from nimatlas.kinds.multifamily.rules import MultiFamily

_CONFIRMED_HEAPS = 2**27
_MOST_LISTED = 5_000_000  # points
_SCALES = (1, 1, 2, 2, 3, 4, 6, 9, 12, 18, 30)  # powers of ten


class Witness(NamedTuple):
    order: tuple[int, ...]  # in one parameter its value, and else the moves from the largest
    point: Point
    lengths: dict[str, int]
    is_least: bool  # among the cells that were searched


class _Search:
    def __init__(self, statement: Statement, cases: Cases) -> None:
        self._statement, self._cases, system = statement, cases, cases.system
        moves = [of_row(low, list(system.values.values())) for low, _ in cases.sets.spans[::-1]]
        self._order: list[MultiPolynomial] = moves if system.size > 1 else list(system.values.values())

    def order(self, at: Sequence[int]) -> tuple[int, ...]:
        return tuple(int(value_at(form, at)) for form in self._order)

    def at(self, cell: Cell, at: Sequence[int], is_least: bool = False) -> Witness | None:
        lengths = {name: length_at(length, at) for name, length in cell.lengths.items()}
        point = self._cases.system.parameters_at(at)
        with suppress(InputError, NotProved):  # the statement has no value there
            if fails(self._statement, values_at(self._statement, self._cases.sets, point, lengths)):
                return Witness(self.order(at), point, lengths, is_least)
        return None

    def first(self, points: isl.Set) -> Point:
        """The least point, if each move is linear in the coordinates. Otherwise a small one."""
        for form in (form for form in self._order if degree(form) <= 1):
            constant, *weights = as_row(form, self._cases.system.size)
            value = linear(weights, constant)
            points &= value.eq_set(linear([0] * len(weights), points.min_val(value.as_aff()).to_python()))
        return point_of(points.lexmin())

    def in_order(self, doubts: Sequence[tuple[Cell, isl.Set]], tries: int) -> Witness | None:
        firsts = ((self.first(points), k, points) for k, (_, points) in enumerate(doubts))
        waiting = sorted((self.order(at), k, at, points) for at, k, points in firsts)
        while waiting and (tries := tries - 1) >= 0:
            _, k, at, points = heapq.heappop(waiting)
            if found := self.at(doubts[k][0], at, not self._cases.system.divided):
                return found if found.is_least else self.shrunk(*doubts[k], at)
            if not (points := (points - single(at)).coalesce()).is_empty():
                heapq.heappush(waiting, (self.order(at := self.first(points)), k, at, points))
        return None

    def at_random(self, doubts: Sequence[tuple[Cell, isl.Set]], tries: int) -> Witness | None:
        chance, size = random.Random(0), self._cases.system.size
        pieces = [(cell, points, piece) for cell, points in doubts for piece in pieces_of(points)]
        for done in range(tries):
            cell, points, piece = chance.choice(pieces)
            scales = _SCALES[: 2 + done * len(_SCALES) // tries]
            spans = [10 ** chance.choice(scales) if chance.random() < 0.7 else 0 for _ in range(size)]
            if self.at(cell, at := roomy_point(piece, spans, chance, 0)):
                return self.shrunk(cell, points, at)
        return None

    def shrunk(self, cell: Cell, points: isl.Set, at: Point) -> Witness | None:
        """Halve the distance to the cell's first point, in all coordinates or in one, while it fails."""
        corner, size = self.first(points), len(at)
        ways = [range(size), *([k] for k in range(size))]
        while True:
            shifts = range(max(abs(x - y) for x, y in zip(at, corner, strict=True)).bit_length())
            nearer = (
                tuple(x - ((x - corner[k] >> shift) // step * step) * (k in way) for k, x in enumerate(at))
                for shift in shifts
                for way in ways
                for step in (1, 2, 12)
            )
            inside = (p for p in nearer if self.order(p) < self.order(at) and single(p) <= points)
            if (better := next((p for p in inside if self.at(cell, p)), None)) is None:
                return self.at(cell, at)
            at = better

    def least_up_to(self, found: Witness, doubts: Sequence[tuple[Cell, isl.Set]]) -> Witness:
        """In several parameters, by listing the points in doubt with no greater move, if they are few."""
        family, members, largest = self._cases.sets.game, self._cases.members, found.order[0]
        if not (members and isinstance(family, MultiFamily)) or largest ** len(found.point) > _MOST_LISTED:
            return found
        parameters = small_parameters(family, members, largest)
        parameters = parameters[np.lexsort(np.array(family.moves)[:, 1:] @ parameters.T)]
        points, failing = coordinates(family, members, parameters), []
        for cell, doubt in doubts:
            rows = np.flatnonzero(contains(doubt, points))
            values = dict(zip(family.parameters, parameters[rows].T, strict=True))
            values |= {name: _at_each(f, points[rows].T.astype(object)) for name, f in cell.lengths.items()}
            [(_, tests)] = self._statement.on(self._cases.sets, doubt)
            failure = Junction("and", tuple(test if truth else Not((test,)) for test, truth in tests))
            failing += [(int(row), cell) for row in rows[evaluate(failure, values)][:1]] if len(rows) else []
        row, cell = min(failing, key=lambda pair: pair[0])
        return self.at(cell, points[row].tolist(), True) or found


def _at_each(length: Length, columns: NDArray[Any]) -> Any:
    if isinstance(length, OverGcd):
        return _at_each(length.above, columns) // np.gcd.reduce([_at_each(f, columns) for f in length.forms])
    over = denominator(length)
    terms = (int(c) * prod(map(pow, columns, powers)) for powers, c in (length * over).items())
    return sum(terms, 0 * columns[0]) // over


def witness(statement: Statement, cells: Iterable[Cell], tries: int, least: bool = True) -> Witness | None:
    """The parts of a theorem are searched one by one."""
    parts = [_in_one(statement, *part, tries, least) for part in groupby(cells, attrgetter("home"))]
    found = min(filter(None, parts), key=attrgetter("order"), default=None)
    return found and found._replace(is_least=found.is_least and len(parts) == 1)


def _in_one(
    statement: Statement, cases: Cases, cells: Iterable[Cell], tries: int, least: bool
) -> Witness | None:
    """Cells are passed over where a length that the statement names is not known."""
    needed, doubts, skipped = {name for name in statement.names if name.endswith("period")}, [], False
    for cell in cells:
        if not needed <= set(cell.lengths):
            skipped = True
        elif not (points := statement.doubt(cases.sets, cases.system, cell.points, cell.lengths)).is_empty():
            doubts.append((cell, points))
    search = _Search(statement, cases)
    for method in (search.in_order, search.at_random) if doubts else ():
        with suppress(NotProved), bounded_work(10**8):
            if found := method(doubts, tries):
                with suppress(InputError):  # a lesser member at which it has no value
                    found = search.least_up_to(found, doubts) if least and not found.is_least else found
                return found._replace(is_least=found.is_least and not skipped)
    return None


def confirmed(statement: Statement, family: Sets, found: Witness) -> str:
    """Where the lengths of a counterexample come from. The solver must agree, if it can afford to."""
    taken, heaps = moves_at(family, found.point), 2 * sum(found.lengths.values())
    if not sequences_in(statement):
        return ""
    if not taken or heaps > _CONFIRMED_HEAPS:
        return " The lengths are those of the proved formulas; the member is too large for a table."
    lengths = solver_lengths(taken, sequences_in(statement), heaps + HEAPS)
    agrees = all(found.lengths.get(name, number) == number for name, number in (lengths or {}).items())
    require(agrees, f"the solver contradicts the proof at {{{','.join(map(str, taken))}}}")
    return " It was found from the proved formulas" + ", and its table confirms it" * bool(lengths) + "."
