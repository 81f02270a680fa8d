"""A few wide regions with short conditions, within some of a theorem's cases.

The widest cell that is not yet shown is given every common test that it passes. Then
tests are dropped or loosened, the most intricate first, while it stays within the cases of its period.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nimatlas.algebra.cells import Cell, Residue, Test, tightened
from nimatlas.algebra.growing import is_filled
from nimatlas.algebra.partitions import Index, places_in
from nimatlas.algebra.printing.descriptions import condition_for, faces, looser
from nimatlas.algebra.rows import added
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate, Shown
from nimatlas.kinds.multifamily.prove.partition import Partition
from nimatlas.kinds.multifamily.prove.summary import Census, Periods

_COMMON = 40  # inequalities of the widest cells
_MODULI = 6  # the commonest, each of one coordinate
_MOST_TESTS = 6  # of a region that is shown
_LONGEST_PREPERIOD = 32  # characters
_MINOR = 12  # an example must add more than one in so many of its group's members, or its square of all
_MOST_SEEDS = 40


class Outline(NamedTuple):
    shown: list[Shown]  # the most telling first
    is_whole: bool  # whether they hold all of the cases
    telling: int  # how many of them are worth showing as examples


class Outlines:
    def __init__(self, certificate: RegionCertificate, partition: Partition, census: Census) -> None:
        self._cases, self._is_complete = certificate.cases, certificate.complete
        self._partition, self._census, self._index = partition, census, partition.index()
        self._context, self._matters = partition.conditions.context, partition.members.some_of
        self._periods = Periods(partition, self._cases)
        self._weights = np.bincount(census.cells + 1, minlength=len(partition.owners) + 1)[1:]
        uses = Counter[Test]()
        for place in sorted(range(len(self._weights)), key=self._rank)[: 10 * _COMMON]:
            rows = [
                test
                for test in faces(self._index.cells[place], self._context)
                if not isinstance(test, Residue)
            ]
            uses.update({max(row, added((-1,), row, -1)): 1 + int(self._weights[place]) for row in rows})
        self._common = [side for row, _ in uses.most_common(_COMMON) for side in (row, added((-1,), row, -1))]

        moduli = Counter((test.place, test.modulus) for cell in self._index.cells for test in cell.residues)
        self._moduli = [pair for pair, _ in moduli.most_common(_MODULI)]

    def _rank(self, place: int) -> tuple[int, int]:
        """Less for a cell that is unbounded in more directions, and then for one with more small members."""
        return self._index.cells[place].thinness[1], -int(self._weights[place])

    def of(self, places: Sequence[int], most: int, is_gcd: bool) -> Outline:
        """Up to `most` regions, each within those of the cases that have one period."""
        index, owners, own = self._index, self._partition.owners, self._partition.cells_of(set(places))
        left = sorted(places_in(own), key=self._rank)[::-1]
        points = self._census.points[np.isin(self._census.cells, left)]
        found: list[tuple[Cell, list[Test], str]] = []
        for _ in range(min(_MOST_SEEDS, 2 * most)):
            taken = Index([cell for cell, _, _ in found], len(left))
            while left and is_filled(taken, index.cells[left[-1]], self._matters):
                left.pop()
            if not left:
                break
            period = self._cases[owners[left[-1]]].period
            among = self._periods.cells(period, is_gcd)
            tests = self._widened(index.cells[left.pop()], among)
            found.append((self._context.meeting(tests) or self._context, tests, period))
        for one in found[::-1]:
            others = Index([other[0] for other in found if other is not one and other[2] == one[2]])
            if is_filled(others, one[0], self._matters):
                found.remove(one)
        short = [one for one in found if _length(one[1]) <= _MOST_TESTS]
        is_whole, shown = not left and len(found) == len(short) <= most, list[Shown]()
        enough, telling = min(len(points) // _MINOR, len(self._census.points) // _MINOR**2), 1
        while short and len(shown) < most:
            inside = [Index([cell]).places(points) == 0 for cell, _, _ in short]
            best = max(range(len(short)), key=lambda k: inside[k].sum())
            shown.append(self._shown(*short.pop(best)))
            telling = len(shown) if inside[best].sum() > enough else telling
            points = points[~inside[best]]
        return Outline(shown, is_whole, telling)

    def _shown(self, cell: Cell, tests: list[Test], period: str) -> Shown:
        preperiods = {self._cases[self._partition.owners[k]].preperiod for k in self._met(cell, -1)}
        preperiod, *others = preperiods
        is_brief = not others and " if " not in preperiod and len(preperiod) <= _LONGEST_PREPERIOD
        tests = [test if isinstance(test, Residue) else tightened(test, cell.classes) for test in tests]
        rows = [test for test in tests if not isinstance(test, Residue)]
        sides = [*rows, *filter(cell.implies, (added((), row, -1) for row in rows))]  # as they are printed
        plain = self._context.meeting(sides) or cell
        tests = [t for t in tests if not isinstance(t, Residue) or any(map(plain.cut, plain.failing(t)))]
        when = condition_for(tests, self._partition.members.system.names, cell)
        return Shown(when=when, period=period, preperiod=preperiod if is_brief else None)

    def _met(self, cell: Cell, among: int) -> Iterator[int]:
        for place in places_in(self._index.near(cell) & among):
            if (shared := cell.meeting(self._index.cells[place].tests)) and self._matters(shared):
                yield place

    def _widened(self, cell: Cell, among: int) -> list[Test]:
        tests = faces(cell, self._context)
        tests += [row for row in self._common if cell.implies(row) and not self._context.implies(row)]
        for place, modulus in self._moduli:  # a thin cell may lie in one class without saying so
            classes = list(filter(cell.cut, (Residue(place, modulus, k) for k in range(modulus))))
            tests += classes if len(classes) == 1 and not cell.implies(classes[0]) else []
        tests.sort(key=_intricacy, reverse=True)
        for test in list(tests):
            tests = [other for other in tests if other is not test]
            rest = self._context.meeting(tests) or self._context
            if not rest.implies(test) and not self._adds_only(rest, test, among):
                tests.append(test)
        for place, test in enumerate(tests):
            rest = self._context.meeting(tests[:place] + tests[place + 1 :]) or self._context
            for wider in looser(test):
                if self._adds_only(rest.cut(wider) or rest, tests[place], among):
                    tests[place] = wider
                elif not isinstance(test, Residue):
                    break
        return faces(self._context.meeting(tests) or cell, self._context)

    def _adds_only(self, cell: Cell, test: Test, among: int) -> bool:
        """Whether the cell's members that fail the test are all in the chosen cells."""
        for part in filter(None, map(cell.cut, cell.failing(test))):
            if next(self._met(part, ~among), None) is not None:
                return False
            if not self._is_complete and not is_filled(self._index, part, self._matters, among):
                return False
        return True


def _intricacy(test: Test) -> tuple[bool, int, int]:
    """A ceiling on one coordinate is the first to go, since it mostly marks a slice of a wider region."""
    if isinstance(test, Residue):
        return False, 0, test.modulus
    return max(test[1:]) <= 0, sum(map(abs, test[1:])), abs(test[0])


def _length(tests: Sequence[Test]) -> int:
    """An equation is two tests, and counts as one."""
    return len({test if isinstance(test, Residue) else max(test, added((), test, -1)) for test in tests})
