"""A certificate's cases as cells: no two share a member, and what they leave out.

Each step is exact. `Conditions` gives each case's points, and `Index` passes over a pair of cells, or over a
cell and a part of space, only where one test of the one fails on all of the other. isl decides the rest.
"""

from collections.abc import Container, Sequence
from itertools import chain

from nimatlas.algebra.cells import Cell
from nimatlas.algebra.partitions import Index, places_in
from nimatlas.algebra.verdict import bounded_work, require
from nimatlas.kinds.multifamily.claims.certificate import Rest
from nimatlas.kinds.multifamily.prove.conditions import Conditions
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.progress import Progress, silent

MOST_CELLS = 100_000  # of all the cases


class Partition:
    def __init__(self, members: Members, whens: tuple[str, ...], progress: Progress = silent) -> None:
        self.members, self.conditions = members, Conditions(members.system, members.wide)
        self.cells: list[list[Cell]] = []  # of each case
        owned: list[tuple[Cell, int]] = []
        for place, when in enumerate(whens):
            progress("reading cases", place, len(whens))
            with bounded_work():
                self.cells.append(list(filter(members.some_of, self.conditions.cells(when))))
            require(self.cells[-1], f"no member is in case {place + 1}")
            owned += [(cell, place) for cell in self.cells[-1]]
            require(len(owned) <= MOST_CELLS, "it has too many parts")
        owned.sort(key=lambda pair: pair[0].thinness)
        self._cells, self.owners = [cell for cell, _ in owned], [place for _, place in owned]

    def index(self) -> Index:
        """Of all the cells. `owners` has the case of each."""
        return Index(self._cells)

    def cells_of(self, places: Container[int]) -> int:
        """The cells of these cases, as the index takes a set of them."""
        return sum(1 << k for k, owner in enumerate(self.owners) if owner in places)

    def require_disjoint(self) -> None:
        for j, k in self.index().overlaps():
            if self.owners[j] != self.owners[k] and (shared := self._cells[j].meeting(self._cells[k].tests)):
                with bounded_work():
                    self.members.require_none(shared.points, "two cases hold")

    def require_complete(self, further: Sequence[Cell] = ()) -> None:
        for gap in chain.from_iterable(map(Index([*further, *self._cells]).outside, self.conditions.wide)):
            with bounded_work():
                self.members.require_none(gap.points, "no case holds")

    def require_rest(self, rest: Sequence[Rest]) -> None:
        """Each member that is in no case is in one part of the rest, and no other member is."""
        parts, index = Partition(self.members, tuple(part.when for part in rest)), self.index()
        parts.require_disjoint()
        self.require_complete(parts._cells)
        for part, cells in zip(rest, parts.cells, strict=True):
            listed = set(part.outside)
            require(listed <= set(range(len(self.cells))), "the open members are told by no such case")
            for cell, k in ((one, k) for one in cells for k in places_in(index.near(one))):
                if self.owners[k] not in listed and (shared := cell.meeting(self._cells[k].tests)):
                    with bounded_work():
                        self.members.require_none(shared.points, "a case is called open")
