"""The checker for a summary: all that a theorem says by answer follows from its cases, which are proved.

A group's period is each of its cases' own formula. Where it is called a gcd, then on each cell some sums of
two moves are fixed multiples of the period, and those multiples have no common factor. A region that is shown
lies within the cases that have its formulas and, under a gcd, in cells on which its period is one. The small
members are counted one by one.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations
from math import gcd

import numpy as np

from nimatlas.algebra.cells import Cell
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.multivariate import MultiPolynomial, reduced, substitutions, value_at, vanishes
from nimatlas.algebra.partitions import Index, places_in
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.verdict import Rejected, bounded_work, require
from nimatlas.kinds.multifamily.claims.certificate import CENSUS_MOVE, PeriodGroup, RegionCase, Summary
from nimatlas.kinds.multifamily.prove.census import coordinates, small_parameters
from nimatlas.kinds.multifamily.prove.members import Members, exact_value
from nimatlas.kinds.multifamily.prove.partition import Partition
from nimatlas.kinds.multifamily.rules import MultiFamily


class Census:
    """The members with no move above `CENSUS_MOVE`, and for each case how many it has."""

    def __init__(self, family: MultiFamily, partition: Partition, cases: Sequence[RegionCase]) -> None:
        values = small_parameters(family, partition.members, CENSUS_MOVE)
        self.cells = partition.index().places(points := coordinates(family, partition.members, values))
        self.points, owners = points, np.array([*partition.owners, len(cases)])[self.cells]
        self.members: list[int] = np.bincount(owners, minlength=len(cases) + 1).tolist()[:-1]
        self.pure: list[int] = []  # of those, how many have no preperiod
        formula = cache(lambda text: Formula.parse(text, family.parameters))
        for case, rows in zip(
            cases, np.split(values[owners.argsort()], np.cumsum(self.members)), strict=False
        ):
            columns = dict(zip(family.parameters, rows.T, strict=True))
            self.pure.append(len(rows) and len(rows) - int(formula(case.preperiod).holds(**columns).sum()))


class Periods:
    """A thin case may also have the period of a wide one, though it is written otherwise."""

    def __init__(self, partition: Partition, cases: Sequence[RegionCase]) -> None:
        self._members, self._cells = partition.members, partition.index().cells
        self._texts = [cases[place].period for place in partition.owners]
        self.cells, self._polynomial, self._sample = (
            cache(self._having),
            cache(self._read),
            cache(self._point),
        )

    def _having(self, period: str, as_gcd: bool) -> int:
        """Cells at all of whose members the formula is the period, as the index takes a set of them."""
        if as_gcd:
            places = places_in(self.cells(period, False))
            return sum(1 << k for k in places if is_gcd(self._members, period, [self._cells[k]]))
        return sum(1 << k for k, text in enumerate(self._texts) if text == period or self._agrees(k, period))

    def _agrees(self, place: int, period: str) -> bool:
        one, other = self._polynomial(self._texts[place]), self._polynomial(period)
        if one is None or other is None or value_at(one - other, self._sample(place)):
            return False
        with bounded_work():
            return vanishes(one - other, self._cells[place].points)

    def _read(self, period: str) -> MultiPolynomial | None:
        system = self._members.system
        with suppress(Rejected):  # it has a gcd
            return exact_value(system, Formula.parse(period, system.parameters).number)
        return None

    def _point(self, place: int) -> tuple[int, ...]:
        with bounded_work():
            return point_of(self._cells[place].points)


def check_summary(
    family: MultiFamily, partition: Partition, cases: Sequence[RegionCase], summary: Summary
) -> None:
    listed = sorted(place for group in summary.groups for place in group.cases)
    require(listed == list(range(len(cases))), "the summary does not have each case once")
    census, periods, index = Census(family, partition, cases), Periods(partition, cases), partition.index()
    require(summary.members == len(census.points), "the summary miscounts the members")
    for group in summary.groups:
        counts = [sum(count[place] for place in group.cases) for count in (census.members, census.pure)]
        require(group.cases and counts == [group.members, group.pure], "the summary miscounts a group")
        _check_period(partition, cases, group)
        shown: list[Cell] = []
        for region in group.shown:
            require(group.period in (None, region.period), "a region is shown under another period")
            right = periods.cells(region.period, group.is_gcd)
            if region.preperiod:
                right &= partition.cells_of(
                    {k for k, case in enumerate(cases) if case.preperiod == region.preperiod}
                )
            with bounded_work():
                cells = list(filter(partition.members.some_of, partition.conditions.cells(region.when)))
            require(cells, "a region that is shown has no member")
            _require_within(partition.members, cells, index, right)
            shown += cells
        if group.is_whole:
            cells = [cell for place in group.cases for cell in partition.cells[place]]
            _require_within(partition.members, cells, Index(shown, len(cells)), -1)


def _require_within(members: Members, cells: Sequence[Cell], index: Index, among: int) -> None:
    for gap in (gap for cell in cells for gap in index.outside(cell, among)):
        with bounded_work():
            members.require_none(gap.points, "the summary differs from the cases")


def _check_period(partition: Partition, cases: Sequence[RegionCase], group: PeriodGroup) -> None:
    for place in group.cases:
        require(group.period in (None, cases[place].period), "a case is listed under another period")
        require(
            not group.is_gcd or is_gcd(partition.members, cases[place].period, partition.cells[place]),
            "a period is called a gcd, and is not seen to be one",
        )


def is_gcd(members: Members, period: str, cells: Sequence[Cell]) -> bool:
    """True only if, at each member of the cells, the period is the gcd of some sums of two moves."""
    polynomial = exact_value(members.system, Formula.parse(period, members.system.parameters).number)
    with bounded_work():
        return all(gcd(*_multiples(members, polynomial, cell)) == 1 for cell in cells)


def _multiples(members: Members, period: MultiPolynomial, cell: Cell) -> list[int]:
    """Each whole k for which some sum of two moves is k times the period, on all of the cell."""
    point, known = point_of(cell.points & members.points), substitutions(cell.points)
    sums = [one + other for one, other in combinations(members.moves, 2)]
    ratios = [value_at(total, point) / value_at(period, point) for total in sums]
    pairs = zip(sums, ratios, strict=True)
    return [int(k) for total, k in pairs if k.denominator == 1 and not reduced(total - period * k, known)]
