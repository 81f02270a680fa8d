"""The proved cases of accepted theorems about one family, as cells on which each length is one polynomial.

A case's cells hold all its members, and the polynomials are the true lengths at every point of a cell.
So what holds on the cells holds on the case. A period may also be a polynomial over a gcd.
The parts of a theorem have coordinates of their own, so each cell names its `home`.

>>> import nimatlas
>>> cases = cases_of(nimatlas.solve("1,n", sequence="values").theorem)
>>> {cell.place: cell.lengths["values_period"] for cell in cases.cells("values_period")}
{0: v0 + 1, 1: 2}
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

import islpy as isl

from nimatlas.algebra import cells as convex
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.multivariate import RING
from nimatlas.algebra.partitions import Index, places_in
from nimatlas.algebra.polyhedra import SET, single, union
from nimatlas.algebra.verdict import Undecided, bounded_work, require
from nimatlas.claims.theorem import Theorem
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.kinds.family.prove.cover import cover
from nimatlas.kinds.lengths.claims import Basis, Support
from nimatlas.kinds.lengths.prove.quotients import Length, OverGcd
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate
from nimatlas.kinds.multifamily.prove.checker import Members, choices, exact_value, members_of, partition_of
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.gcds import over_gcd
from nimatlas.kinds.subtraction.claims import SetCertificate

Piece = tuple[int, isl.Set, Length]  # a case's place, some points, and one length there

_FEW_PIECES = 20  # of another theorem, which are all tried on a cell, and may be subtracted from it


class Cell(NamedTuple):
    place: int  # of its case
    points: isl.Set
    lengths: dict[str, Length]  # those that are known, by name
    home: "Cases"  # in whose coordinates they are


def is_complete(claim: Basis) -> bool:
    return getattr(claim, "complete", True) and not getattr(claim, "unproved", ())


def _frame(claim: Basis) -> tuple[object, ...]:
    parts = [_frame(part.theorem) for part in getattr(claim, "parts", ())]
    return claim.game, getattr(claim, "given", None), getattr(claim, "division", None), parts


class Cases:
    """Those of the first theorem. Any other is about the same members, in the same coordinates."""

    def __init__(self, *theorems: Theorem[Any, Any], part: int | None = None) -> None:
        claims = [t.certificate if part is None else t.certificate.parts[part].theorem for t in theorems]
        first, self._claims = claims[0], dict[str, Basis]()
        for claim in claims:
            require(isinstance(claim, Basis), "it rests on a theorem that is not about subtraction games")
            require(claim.convention == "normal", "it rests on a theorem about misère play")
            require(_frame(claim) == _frame(first), "its theorems are about different members")
            for sequence in claim.patterns if isinstance(claim, SetCertificate) else [claim.sequence]:
                self._claims.setdefault(sequence, claim)
        self.sets, self._first, self.complete = Sets(theorems[0].game), first, is_complete(first)
        self.given: str | None = getattr(first, "given", None)
        self.count = len(getattr(first, "cases", [first]))
        self.system = Coordinates(self.sets.parameters)
        self.members: Members | None = None  # in several parameters
        if isinstance(first, RegionCertificate):
            self.members = members_of(theorems[0].game, first.given, first.division)
            self.system = self.members.system
        self._parts = [Cases(*theorems, part=k) for k in range(len(getattr(first, "parts", ())))]
        self.cells, self._pieces, self._points = cache(self._cells), cache(self._read), cache(self._of_cases)

    def knows(self, length: str) -> bool:
        return length.partition("_")[0] in self._claims

    def outside(self) -> isl.Set:
        """The members that do not meet the theorem's `given`."""
        with bounded_work():
            members = self.system.points(self.sets.domain, self.system.space)
            if self.members:
                return members - self.members.points
            return members - self.system.points(self.given or "True", members)

    def derived(self, lengths: Iterable[str], follows: Callable[[Cell], bool]) -> tuple[int, ...]:
        """The places of the cases on all of whose cells something follows from these lengths."""
        cells = defaultdict(list)
        for cell in self.cells(*lengths):
            cells[cell.place].append(cell)
        return tuple(place for place in range(self.count) if all(map(follows, cells[place])))

    def require_derived(
        self, support: Support, lengths: Iterable[str], follows: Callable[[Cell], bool]
    ) -> None:
        named = (support.game, support.given, support.cases) == (str(self.sets), self.given, self.count)
        require(named, f"the theorem on {{{self.sets}}} is listed with another family, or other cases")
        places = set(support.derived)
        derived = self.derived(lengths, lambda cell: cell.place in places and follows(cell))
        require(
            derived == support.derived, f"the statement does not follow on those cases of {{{self.sets}}}"
        )

    def _cells(self, *lengths: str) -> list[Cell]:
        """Each length cuts the cells further. Where its theorem has no case, it stays unknown."""
        if self._parts:  # whose cases are the whole's, in order
            starts = accumulate((part.count for part in self._parts), initial=0)
            listed = (
                (start, cell)
                for start, part in zip(starts, self._parts, strict=False)
                for cell in part.cells(*lengths)
            )
            return [cell._replace(place=start + cell.place) for start, cell in listed]
        own = next(iter(self._claims))
        cells = [
            Cell(place, points, {f"{own}_period": f}, self)
            for place, points, f in self._pieces(own, "period")
        ]
        for name in (name for name in lengths if self.knows(name) and name != f"{own}_period"):
            sequence, _, part = name.partition("_")
            if (claim := self._claims[sequence]) is self._first:
                by_case = defaultdict(list)
                for piece in self._pieces(sequence, part):
                    by_case[piece[0]].append(piece)
                cells = [one for cell in cells for one in _cut(cell, name, by_case[cell.place], True)]
            else:
                near = _Near(self._pieces(sequence, part))
                covers = is_complete(claim) and (self.given is None or self.members is not None)
                cells = [one for cell in cells for one in _cut(cell, name, near(cell.points), covers)]
        return cells

    def _of_cases(self, sequence: str) -> list[isl.Set]:
        claim, found = self._claims[sequence], []
        assert self.members and isinstance(claim, RegionCertificate)
        for cells in partition_of(claim).cells:
            with bounded_work():
                found.append(union(self.system.size, (cell.points for cell in cells)))
                if self.members.wide is not self.members.points:
                    found[-1] &= self.members.points
        return found

    def _read(self, sequence: str, part: str) -> list[Piece]:
        claim = self._claims[sequence]
        if isinstance(claim, SetCertificate):
            return [(0, self.system.space, RING(getattr(getattr(claim, sequence), part)))]
        if isinstance(claim, FamilyCertificate):
            return list(self._in_one_parameter(claim, part))
        pieces, parsed = list[Piece](), cache(partial(Formula.parse, variables=self.system.parameters))
        for place, (case, points) in enumerate(zip(claim.cases, self._points(sequence), strict=True)):
            above, forms = over_gcd(self.system, parsed(getattr(case, part)).number)
            for chosen, f in choices(self.system, above, points):
                pieces.append((place, chosen, OverGcd(f, tuple(forms)) if forms else f))
        return pieces

    def _in_one_parameter(self, claim: FamilyCertificate, part: str) -> Iterator[Piece]:
        """The family's checker has held each case's formulas to the whole of each class that it meets."""
        n, parts = self.system.parameters, cover(self.sets.game, claim)  # type: ignore[arg-type]
        places = {case: place for place, case in enumerate(claim.cases)}
        for value, case in parts.members:
            yield places[case], single([value]), RING(Formula.parse(getattr(case, part), n)(**{n: value}))
        for proof, case in parts.classes:
            inside = (
                f"{self.sets.domain} and {n} >= {proof.first} and ({n} - ({proof.first})) % {proof.step} == 0"
            )
            length = exact_value(self.system, Formula.parse(getattr(case, part), n).number)
            yield places[case], self.system.points(inside, self.system.space), length


def _cut(cell: Cell, name: str, pieces: Sequence[Piece], covers: bool) -> list[Cell]:
    """The cell, with one more length where the pieces give it. If they need not cover it, the rest stays."""
    with suppress(Undecided), bounded_work():
        if covers and len(pieces) == 1:
            return [cell._replace(lengths=cell.lengths | {name: pieces[0][2]})]
        parts = [(points & cell.points, cell.lengths | {name: f}) for _, points, f in pieces]
        parts = [(points, known) for points, known in parts if not points.is_empty()]
        if not covers:
            known = [points for points, _ in parts[:_FEW_PIECES]]
            parts += [(cell.points - union(cell.points.dim(SET), known), cell.lengths)]
        return [
            Cell(cell.place, points, known, cell.home) for points, known in parts if not points.is_empty()
        ]
    return [cell]


class _Near:
    """Gives some pieces, among which are all that meet a set."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        many = enumerate(pieces if len(pieces) > _FEW_PIECES else ())
        self._pieces, self._cells = pieces, [(k, cell) for k, piece in many for cell in _around(piece[1])]
        self._index = Index([cell for _, cell in self._cells])

    def __call__(self, points: isl.Set) -> Sequence[Piece]:
        if not self._cells:
            return self._pieces
        near = {self._cells[k][0] for cell in _around(points) for k in places_in(self._index.near(cell))}
        return [self._pieces[k] for k in sorted(near)]


def _around(points: isl.Set) -> list[convex.Cell]:
    with bounded_work():
        return convex.around(points)


cases_of = lru_cache(maxsize=64)(Cases)
"""Many statements are asked of the same theorems."""
