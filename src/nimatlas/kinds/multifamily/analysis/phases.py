"""Drafts of rows with a phase: guess them in a huge member's table, and get forms from its neighbours."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product
from math import lcm

import islpy as isl
from sympy import Matrix

from nimatlas.algebra import multivariate
from nimatlas.algebra.multivariate import RING, as_row
from nimatlas.algebra.polyhedra import equalities, pieces_of, polyhedron, single
from nimatlas.algebra.rows import Row, added, value_at
from nimatlas.algebra.verdict import Budget, Undecided
from nimatlas.kinds.multifamily.claims.certificate import PhaseRow, Power, RegionPhases
from nimatlas.kinds.multifamily.discover.phases import Arc, Choice, Rotation, Table, repeats
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.solvers.runs import first_runs

_HUGE = 10**24  # times the sample
_NUDGE = 0.23  # of the largest coordinate
_QUOTIENT = 8  # that shows the loops
_FEW_RUNS, _RUNS = 1500, 12_000
_RUNS_A_STEP = 50
_FIT_STEPS = 100
_MOST_CHOICES = 12
_MOST_POWERS = 300
_FEW_UNITS = 3  # that a low digit may be worth
_SHORT_ROWS = 2  # to the largest move. A longer row has fewer neighbours, and so a wider region

Point = Sequence[int]


def drafts(
    family: MultiFamily, members: Members, cap: int, point: Point, piece: isl.Set | None, budget: Budget
) -> Iterator[tuple[RegionPhases, isl.Set]]:
    """For the members near a point, each with the face that it is about. They have no condition or probes.

    The neighbours lie in the piece's hull. Without a piece, their moves have the same sums as the point's,
    and they may lie outside the condition: on a face such as b % (2*a) == 1, the phase moves too slowly to
    be seen. Each draft is tried with loops, and then with the point's own quotients.
    """
    system = members.system
    tries = [(piece, 0.0)] if piece is not None else [(_additive(members, point, members.wide), 0.0)]
    tries += (
        []
        if piece is not None
        else [(_additive(members, point, system.space), way * _NUDGE) for way in (1, -1)]
    )
    for hull, nudge in tries:
        directions = _directions(hull, len(point))
        rigid = {k: way for k, way in directions.items() if k not in system.quotient_places}
        for ways in [directions, rigid][: 1 + (rigid != directions)] if len(rigid) > 1 else ():
            *_, last = rigid
            moved = added(point, rigid[last], round(nudge * max(abs(point[k]) for k in rigid)))
            with suppress(Undecided):
                yield _Neighbours(family, members, cap, moved, ways, budget).draft(), _face(point, ways)


def _additive(members: Members, point: Point, points: isl.Set) -> isl.Set:
    """A conjunction around the point, on which each move that is the sum of two others stays so."""
    for (one, other), move in product(combinations(members.moves, 2), members.moves):
        if not multivariate.value_at(gap := one + other - move, point):
            with suppress(Undecided):  # the sum is no linear condition in these coordinates
                points = members.system.not_negative(-gap, members.system.not_negative(gap, points))
    return next(piece for piece in pieces_of(points) if single(point) <= piece)


def _face(point: Point, ways: dict[int, Row]) -> isl.Set:
    """The points that differ from this one by steps along the ways."""
    rows = []
    for place in range(len(point)):
        slopes = [(k in ways and ways[k][place]) - (k == place) for k in range(len(point))]
        row = (-value_at((0, *slopes), point), *slopes)
        rows += [row, added((), row, -1)]
    return polyhedron(len(point), rows)


def _directions(piece: isl.Set, size: int) -> dict[int, Row]:
    """Coordinates that determine the others on the piece, each with the change that raises it alone by 1."""
    fixed = Matrix([[0] * size, *(row[1:] for row in equalities(piece))])
    kernel = Matrix.hstack(Matrix.zeros(size, 0), *fixed.nullspace())
    for free in combinations(range(size), kernel.cols) if kernel.cols else ():
        if (square := kernel[list(free), :]).det() and all(c.is_integer for c in kernel * square.inv()):
            return {k: tuple(map(int, (kernel * square.inv())[:, j])) for j, k in enumerate(free)}
    return {}


class _Neighbours:
    def __init__(
        self,
        family: MultiFamily,
        members: Members,
        cap: int,
        point: Point,
        ways: dict[int, Row],
        budget: Budget,
    ) -> None:
        self._family, self._members, self._cap, self._ways, self._budget = family, members, cap, ways, budget
        system, chance = members.system, random.Random(str(point))
        self._quotients, self._centre = system.quotient_places, tuple(point)
        self._unit = next((as_row(unit, system.size) for _, unit in system.divisions), None)
        for k, way in ways.items():
            far = point[k] * _HUGE + chance.randrange(-_HUGE // 3, _HUGE // 3)
            self._centre = added(self._centre, way, (_QUOTIENT if k in self._quotients else far) - point[k])

    def draft(self) -> RegionPhases:
        if repeats(self._runs(self._centre, _FEW_RUNS)):
            raise Undecided("the table has a short period")
        table, largest = self._table(self._centre, _RUNS), self._moves(self._centre)[-1]
        choices = sorted(table.choices(), key=lambda pair: (_SHORT_ROWS * pair[0][0] < largest, pair[0][-1]))
        fits = [
            (found, choice) for _, choice in choices[:_MOST_CHOICES] if (found := self._fit(table, choice))
        ]
        fits = [fit for fit in fits if fit[0].size <= _MOST_POWERS]
        fits.sort(key=lambda fit: (_SHORT_ROWS * min(fit[0].lengths) < largest, fit[0].size))
        near = [self._table(added(self._centre, way), _RUNS * 5 // 4) for way in self._ways.values() if fits]
        for centre, choice in fits:
            others = [found for table in near if (found := self._fit(table, choice))]
            if [_outline(other) for other in others] == [_outline(centre)] * len(near):
                with suppress(Undecided):
                    return self._entry([centre, *others])
        raise Undecided("no phase was found that the neighbours share")

    def _moves(self, point: Point) -> list[int]:
        parameters = self._members.system.parameters_at(point)
        moves = [value_at(move, parameters) for move in self._family.moves]
        if moves != sorted(moves) or moves[0] < 1:
            raise Undecided("a neighbour is no member")
        return moves

    def _runs(self, point: Point, count: int) -> list[tuple[int, int]]:
        self._budget.steps -= count // _RUNS_A_STEP
        return first_runs(self._moves(point), self._cap, count)

    def _table(self, point: Point, count: int) -> Table:
        return Table(self._runs(point, count), value_at(self._unit, point) if self._unit else None)

    def _fit(self, table: Table, choice: Choice) -> Rotation | None:
        self._budget.steps -= _FIT_STEPS
        return table.rotation(choice)

    def _entry(self, found: Sequence[Rotation]) -> RegionPhases:
        """From the rotation at the centre, and then at each neighbour."""
        modulus, step, first, lengths, prefixes, arcs = zip(*found, strict=True)
        short, long = map(self._number, zip(*lengths, strict=True))
        rows = []
        for each in zip(*arcs, strict=True):
            over = lcm(*(arc.start.denominator for arc in each))
            rows.append(PhaseRow(self._form([int(arc.start * over) for arc in each]), over, self._word(each)))
        return RegionPhases(
            when="True",
            unit=self._unit,
            moves=tuple(map(self._digits, range(len(self._family.moves)))),
            modulus=self._form(modulus),
            step=self._form(step),
            first=self._form(first),
            lengths=(short, long),
            prefix=self._word(prefixes),
            rows=tuple(rows),
            probes=(),
        )

    def _digits(self, place: int) -> tuple[Row, ...]:
        move, size = self._members.moves[place], len(self._centre)
        if not self._unit:
            return (as_row(move, size),)
        [(_, unit), *_] = self._members.system.divisions
        low = move.compose([(RING.gens[k], RING.zero) for k in self._quotients])
        return as_row((move - low) // unit, size), as_row(low, size)

    def _word(self, arcs: Sequence[Arc]) -> tuple[Power, ...]:
        columns = zip(zip(*(arc.constants for arc in arcs), strict=True), arcs[0].slopes, strict=True)

        def power(base: int | tuple[int, ...], in_loop: bool = False) -> Power:
            values, slope = next(columns)
            *top, low = (
                self._number(values) if isinstance(base, int) and not in_loop else [self._form(values)]
            )
            inside = base if isinstance(base, int) else tuple(power(symbol, True) for symbol in base)
            return Power(inside, (*top, (*low, slope) if slope else low))

        return tuple(map(power, arcs[0].shape))

    def _number(self, values: Sequence[int]) -> tuple[Row, ...]:
        """A quotient's neighbour differs by whole units."""
        if not self._unit:
            return (self._form(values),)
        top, unit = [0] * (1 + len(self._centre)), value_at(self._unit, self._centre)
        for k, value in zip(self._ways, values[1:], strict=True):
            top[1 + k] = (value - values[0]) // unit if k in self._quotients else 0
        if abs(spare := (values[0] - value_at(top, self._centre) * unit) // unit) > _FEW_UNITS:
            top[0] = spare
        points = [self._centre, *(added(self._centre, way) for way in self._ways.values())]
        lower = [
            value - value_at(top, at) * value_at(self._unit, at)
            for value, at in zip(values, points, strict=True)
        ]
        return _small(top), self._form(lower)

    def _form(self, values: Sequence[int]) -> Row:
        slopes = {k: value - values[0] for k, value in zip(self._ways, values[1:], strict=True)}
        row = [slopes.get(k, 0) for k in range(len(self._centre))]
        return _small([values[0] - value_at((0, *row), self._centre), *row])


def _small(row: Sequence[int]) -> Row:
    if max(map(abs, row)) > 10**6:
        raise Undecided("an exponent is not linear")
    return tuple(row)


def _outline(found: Rotation) -> list[object]:
    return [(arc.shape, arc.slopes) for arc in (found.prefix, *found.arcs)]
