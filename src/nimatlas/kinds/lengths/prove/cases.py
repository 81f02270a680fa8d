"""The proved cases of accepted theorems about one family, as cells on which each length is one polynomial.

A case's cells hold all its members, and the polynomials are the true lengths at every point of a cell.
So what holds on the cells holds on the case. A period with a gcd is no polynomial, and stays unknown.

>>> import nimatlas
>>> cases = cases_of(nimatlas.solve("1,n", sequence="values").theorem)
>>> {cell.place: cell.lengths["values_period"] for cell in cases.cells("values_period")}
{0: v0 + 1, 1: 2}
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.multivariate import RING, MultiPolynomial
from nimatlas.algebra.polyhedra import single, union
from nimatlas.algebra.verdict import bounded_work, require
from nimatlas.claims.theorem import Theorem
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.kinds.family.prove.cover import cover
from nimatlas.kinds.lengths.claims import Basis, Support
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate
from nimatlas.kinds.multifamily.prove.checker import Members, choices, exact_value, members_of
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.gcds import over_gcd
from nimatlas.kinds.subtraction.claims import SetCertificate

Piece = tuple[int, isl.Set, MultiPolynomial | None]  # a case's place, some points, and one length there


class Cell(NamedTuple):
    place: int  # of its case
    points: isl.Set
    lengths: dict[str, MultiPolynomial]  # those that are known, by name


def is_complete(claim: Basis) -> bool:
    return getattr(claim, "complete", True) and not getattr(claim, "unproved", ())


def _known(name: str, length: MultiPolynomial | None) -> dict[str, MultiPolynomial]:
    return {} if length is None else {name: length}


def _frame(claim: Basis) -> tuple[object, ...]:
    return claim.game, getattr(claim, "given", None), getattr(claim, "division", None)


class Cases:
    """Those of the first theorem. Any other is about the same members, in the same coordinates."""

    def __init__(self, *theorems: Theorem[Any, Any]) -> None:
        first, self._claims = theorems[0].certificate, dict[str, Basis]()
        for claim in (theorem.certificate for theorem in theorems):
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
        self.cells, self._pieces = cache(self._cells), cache(self._read)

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
        own = next(iter(self._claims))
        cells = [
            Cell(place, points, _known(f"{own}_period", f))
            for place, points, f in self._pieces(own, "period")
        ]
        for name in (name for name in lengths if self.knows(name) and name != f"{own}_period"):
            sequence, _, part = name.partition("_")
            claim, pieces, finer = self._claims[sequence], self._pieces(sequence, part), []
            for cell in cells:
                with bounded_work():
                    near = [piece for piece in pieces if claim is not self._first or piece[0] == cell.place]
                    parts = [(points & cell.points, cell.lengths | _known(name, f)) for _, points, f in near]
                    if claim is not self._first and not (is_complete(claim) and self.given is None):
                        parts += [
                            (cell.points - union(self.system.size, (p for p, _ in parts)), cell.lengths)
                        ]
                    finer += [
                        Cell(cell.place, points, known) for points, known in parts if not points.is_empty()
                    ]
            cells = finer
        return cells

    def _read(self, sequence: str, part: str) -> list[Piece]:
        claim = self._claims[sequence]
        if isinstance(claim, SetCertificate):
            return [(0, self.system.space, RING(getattr(getattr(claim, sequence), part)))]
        if isinstance(claim, FamilyCertificate):
            return list(self._in_one_parameter(claim, part))
        assert self.members
        pieces = []
        for place, case in enumerate(claim.cases):
            with bounded_work():
                points = self.system.points(case.when, self.system.space) & self.members.points
            length = Formula.parse(getattr(case, part), self.system.parameters).number
            has_gcd = over_gcd(self.system, length)[1]
            found = [(points, None)] if has_gcd else choices(self.system, length, points)
            pieces += [(place, chosen, f) for chosen, f in found]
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


cases_of = lru_cache(maxsize=64)(Cases)
"""Many statements are asked of the same theorems."""
