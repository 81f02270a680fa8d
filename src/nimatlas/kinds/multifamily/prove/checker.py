"""The checker for a theorem in several parameters: every printed formula holds for every member of its case.

`partition` sees that the cases are disjoint and, if the theorem is called complete, leave no member out.
`proofs` finds the least lengths on each region. Each point of a case must lie in a region whose lengths
are the case's formulas there, as polynomials on an affine hull. The checker of a family says why misère
play shifts the preperiod.

If b <= 2a, the outcomes of {a,b} are P^a N^b for ever:

>>> import nimatlas
>>> claim = nimatlas.solve("a,b", given="b <= 2*a").certificate
>>> claim.cases
(RegionCase(when='True', preperiod='0', period='a + b', losing='x % (a + b) < a'),)
>>> check(game_of(claim), claim)
>>> check(game_of(claim), claim.model_copy(update={"given": "b <= 2*a + 1"}))  # doctest: +ELLIPSIS
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: ...
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial

import islpy as isl

from nimatlas.algebra.cells import Cell, bounds_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.shapes import both, branches, joined_by
from nimatlas.algebra.formulas.tree import Condition, Junction, Number, Operation, walk
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial, vanishes
from nimatlas.algebra.partitions import Index, places_in
from nimatlas.algebra.polyhedra import SET, padded, pieces_of, polyhedron, shadow, union
from nimatlas.algebra.printing.descriptions import spelled
from nimatlas.algebra.rows import added
from nimatlas.algebra.verdict import Undecided, bounded_work, require
from nimatlas.claims.record import Certificate, basis_of
from nimatlas.kinds.multifamily.claims.certificate import Division, RegionCertificate
from nimatlas.kinds.multifamily.claims.parts import joined
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.gcds import Forms, over_gcd, same_gcd
from nimatlas.kinds.multifamily.prove.members import Members as Members
from nimatlas.kinds.multifamily.prove.members import exact_value as exact_value
from nimatlas.kinds.multifamily.prove.partition import Partition
from nimatlas.kinds.multifamily.prove.positions import Claim, check_formulas
from nimatlas.kinds.multifamily.prove.proofs import Proof, entries_of, proofs_of
from nimatlas.kinds.multifamily.prove.summary import check_summary
from nimatlas.kinds.multifamily.prove.words import Lengths
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.progress import Progress, silent

MOST_PARTS = 40_000  # cases, or proofs
_LAST: dict[object, Partition] = {}


def members_of(family: MultiFamily, given: str | None, division: Division | None) -> Members:
    """The members that meet `given`. The divisor is positive at each, so each has coordinates."""
    system = Coordinates(family.parameters)
    if division:
        places = (*division.moves, *division.less)
        require(all(0 <= k < len(family.moves) for k in places), "the divisor names no move")
        require(set(division.letters) <= set(family.parameters), "a divided letter is no parameter")
        divisor = added(family.total(division.moves), family.total(division.less), -1)
        if division.less:
            low = polyhedron(system.size, [added((), divisor, -1)])
            members_of(family, given, None).require_none(low, "the divisor is not positive")
        system = Coordinates(family.parameters, division.letters, family.formula(divisor))
    with bounded_work():
        points = wide = domain = coalesced(system.points(family.domain, system.space))
        if given is not None:
            tests = joined_by("and", Formula.parse(given, system.parameters).condition)
            points = wide = _meeting(system, tests, domain)
            if (kept := tuple(test for test in tests if not _divides_by_a_number(test))) != tests:
                with suppress(Undecided):  # a part may rest on one that was left out
                    wide = _meeting(system, kept, domain)
    moves = [exact_value(system, _number(system, move)) for move in family.formulas]
    return Members(system, points, wide, moves, division)


def _divides_by_a_number(test: Condition) -> bool:
    operations = (part for part in walk(test) if isinstance(part, Operation))
    return any(part.operator in ("//", "%") and not part.parts[1].variables for part in operations)


def _meeting(system: Coordinates, tests: tuple[Condition, ...], where: isl.Set) -> isl.Set:
    """A test such as c // 2 > a is linear only in the parameters, so it is rewritten in sums and residues."""
    condition, plain = Junction("and", tests), Coordinates(system.parameters)
    try:
        return coalesced(system.holds(condition, where))
    except Undecided:
        if not system.divided:
            raise
    points = plain.holds(condition, plain.space)
    text = spelled(points, system.parameters)
    require(plain.points(text, plain.space).is_equal(points), "a condition changed as it was written anew")
    return coalesced(system.points(text, where))


def game_of(certificate: Certificate) -> MultiFamily:
    return MultiFamily.read(certificate.game)


def check(family: MultiFamily, claim: Claim, progress: Progress = silent) -> None:
    """Return if every case of the certificate is true, and any conjecture."""
    require(basis_of(claim)[0].cases, "the certificate proves no case")
    _check(family, claim, progress)


def _check(family: MultiFamily, claim: Claim, progress: Progress) -> None:
    certificate = basis_of(claim)[0]
    require(max(len(entries_of(certificate)), len(certificate.cases)) <= MOST_PARTS, "it has too many parts")
    misere = certificate.convention == "misere"
    require(not misere or certificate.sequence == "outcome", "misère play has no nim-values")
    require(family == game_of(certificate), "the certificate is of another family")
    if certificate.parts:
        _check_parts(family, claim, progress)
        return
    partition = partition_of(certificate, progress)
    members, cases = partition.members, partition.cells
    system, moves = members.system, members.moves
    lead = moves[0] if misere else RING.zero
    partition.require_disjoint()
    if certificate.complete:
        partition.require_complete()
    if certificate.rest:
        partition.require_rest(certificate.rest)
    proved, count = [], len(entries_of(certificate))
    for done, proof in enumerate(proofs_of(certificate, members)):
        progress("checking regions", done, count)
        proved.append(proof.lengths)
    regions, number = _Regions(proved), cache(partial(_number, system))
    for done, (case, cells) in enumerate(zip(certificate.cases, cases, strict=True)):
        progress("checking cases", done, len(cases))
        above, gcd_of = over_gcd(system, number(case.period))
        period = exact_value(system, above)
        points = union(system.size, (cell.points for cell in cells))
        for part, preperiod in choices(system, number(case.preperiod), points):
            for left in pieces_of(part):
                with bounded_work():
                    for lengths in regions.near(left):
                        if not left.is_disjoint(lengths.region):
                            left -= _agreeing(lengths, left, preperiod, period, gcd_of, lead)
                            if left.is_empty():
                                break
                    members.require_none(left, f"no word shows the lengths of case {done + 1}")
    if certificate.summary:
        check_summary(family, partition, certificate.cases, certificate.summary)
    check_formulas(members, claim, list(map(Proof, entries_of(certificate), proved)))


def _check_parts(family: MultiFamily, claim: Claim, progress: Progress) -> None:
    """Each member is in just one part, so what holds of each part holds of the whole.

    A part with no case is checked too, so that an accepted certificate holds nothing that was not.
    """
    certificate, conjecture = basis_of(claim)
    given, parts = certificate.given, certificate.parts
    shares = Partition(members_of(family, given, None), tuple(part.when for part in parts))
    shares.require_disjoint()
    shares.require_complete()
    for when, theorem in ((part.when, part.theorem) for part in parts):
        about = theorem.game, theorem.convention, theorem.sequence, theorem.given, theorem.parts
        expected = certificate.game, certificate.convention, certificate.sequence, both(when, given), ()
        require(about == expected, "a part is about other members, or another sequence")
        _check(
            family, theorem if conjecture is None else claim.model_copy(update={"basis": theorem}), progress
        )
    require(certificate == joined(given, parts), "the theorem is not that of its parts")


class _Regions:
    """Says which proofs to try on a set. It is only a hint."""

    def __init__(self, proved: Sequence[Lengths]) -> None:
        with_cells = ((lengths, _around(piece)) for lengths in proved for piece in pieces_of(lengths.region))
        self._proved = [(lengths, cell) for lengths, cell in with_cells if cell]
        self._index = Index([cell for _, cell in self._proved])

    def near(self, piece: isl.Set) -> Iterator[Lengths]:
        """Those that seem to hold all of the conjunction come first."""
        later = []
        if cell := _around(piece):
            for lengths, around in map(self._proved.__getitem__, places_in(self._index.near(cell))):
                if all(map(cell.implies, around.tests)):
                    yield lengths
                else:
                    later.append(lengths)
        yield from later


def _around(piece: isl.Set) -> Cell | None:
    return Cell.everything(piece.dim(SET)).meeting(bounds_of(piece))


def partition_of(certificate: RegionCertificate, progress: Progress = silent) -> Partition:
    """The last one is kept, since the search needs it before the checker, and the attack after."""
    whens = tuple(case.when for case in certificate.cases)
    key = certificate.game, certificate.given, certificate.division, whens
    if (partition := _LAST.get(key)) is None:
        members = members_of(game_of(certificate), certificate.given, certificate.division)
        _LAST.clear()
        partition = _LAST[key] = Partition(members, whens, progress)
    return partition


def choices(system: Coordinates, node: Number, points: isl.Set) -> Iterator[tuple[isl.Set, MultiPolynomial]]:
    """Each polynomial of an if-else chain, with the points at which it is chosen."""
    *tested, (_, last) = branches(node)
    for test, value in tested:
        with bounded_work():
            chosen = system.holds(test, system.space) & points
            points = coalesced(points - chosen)
        yield chosen, exact_value(system, value)
    yield points, exact_value(system, last)


def _agreeing(
    lengths: Lengths,
    points: isl.Set,
    preperiod: MultiPolynomial,
    period: MultiPolynomial,
    gcd_of: Forms,
    lead: MultiPolynomial,
) -> isl.Set:
    """Some of the points at which the word's lengths are the two polynomials."""
    size, late = points.dim(SET), lengths.late & padded(points, lengths.late.dim(SET))
    parts = [(piece, preperiod) for piece in pieces_of(lengths.pure & points)]
    parts += [(piece, preperiod - lengths.preperiod - lead) for piece in pieces_of(late)]
    right = [part for part, gap in parts if vanishes(gap, part) and vanishes(period - lengths.period, part)]
    return union(size, (shadow(part, size) for part in right if same_gcd(gcd_of, lengths.gcd_of, part)))


def _number(system: Coordinates, text: str) -> Number:
    return Formula.parse(text, system.parameters).number
