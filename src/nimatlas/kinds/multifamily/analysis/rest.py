"""The members that a theorem leaves open, in parts whose conditions are short enough to be read back."""

from collections.abc import Iterator

from nimatlas.algebra.cells import Cell, Test
from nimatlas.algebra.formulas.formula import LONGEST
from nimatlas.algebra.partitions import Index, places_in
from nimatlas.algebra.printing.descriptions import cells_spelled
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate, Rest
from nimatlas.kinds.multifamily.prove.checker import partition_of

_SPLITTERS = 24  # cells, whose tests are tried to halve a part of space


def rest_of(certificate: RegionCertificate, longest: int = LONGEST * 9 // 10) -> Iterator[Rest]:
    """Nothing, if one condition can deny all the cases. Otherwise space is split until each part's can."""
    sizes = [len(f" and not ({case.when})") for case in certificate.cases]
    if certificate.complete or sum(sizes) <= longest:
        return
    partition = partition_of(certificate)
    members, index, context = partition.members, partition.index(), partition.conditions.context
    waiting = [context]
    while waiting:
        near = list(places_in(index.near(cell := waiting.pop())))
        outside = sorted({partition.owners[k] for k in near if cell.meeting(index.cells[k].tests)})
        if sum(sizes[place] for place in outside) > longest and (parts := _halves(index, cell, near)):
            waiting += parts[::-1]
        elif any(map(members.some_of, index.outside(cell))):
            yield Rest(when=cells_spelled([cell], context, members.system.names), outside=tuple(outside))


def _halves(index: Index, cell: Cell, near: list[int]) -> list[Cell]:
    """The cell, split by the test that leaves the fewest cells near its parts. Nothing if none splits it."""
    among = index.near(cell)

    def crowd(test: Test) -> int:
        return sum((among & index.passing(side)).bit_count() ** 2 for side in (test, *cell.failing(test)))

    def parts(test: Test) -> list[Cell]:
        return [part for side in (test, *cell.failing(test)) if (part := cell.cut(side))]

    tests = [test for k in near[:: 1 + len(near) // _SPLITTERS] for test in index.cells[k].tests]
    return next((found for found in map(parts, sorted(tests, key=crowd)) if len(found) > 1), [])
