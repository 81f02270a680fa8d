"""A second opinion on a theorem in several parameters: the solver's lengths, at corners and on edges too."""

import random
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain
from math import gcd, lcm

import islpy as isl

from nimatlas.algebra.cells import Cell
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.polyhedra import SET, conjunctions, pieces_of, single
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.rows import added
from nimatlas.algebra.verdict import require
from nimatlas.claims.findings import point_text
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.multifamily.analysis.members import members_in, roomy_point
from nimatlas.kinds.multifamily.analysis.samples import LONGEST_TABLE
from nimatlas.kinds.multifamily.claims.certificate import RegionCase, RegionCertificate
from nimatlas.kinds.multifamily.prove.checker import Members, partition_of
from nimatlas.kinds.multifamily.prove.words import Lengths
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.solvers import tables as solver

_SPAN = 20
_MOST_CLASSES = 4  # of the condition's residues, in one piece of a region
_LARGEST_MOVE = 200_000
_MOST_WITH_FACES = 150  # regions

Trial = tuple[RegionCase, tuple[int, ...]]  # with the parameters of a member


def attack_cases(
    family: MultiFamily, members: Members, certificate: RegionCertificate, proved: Sequence[Lengths]
) -> str:
    """Raise `Rejected` if the solver contradicts a printed formula. Otherwise say what was tried."""
    if len(proved) > _MOST_WITH_FACES:
        trials, where = (
            _in_cells(members, certificate),
            "in each cell of each case, at a corner and far from it",
        )
    else:
        trials, where = (
            _on_faces(family, members, certificate, proved),
            "inside each region, at a corner and on each face",
        )
    cap, misere = cap_of(certificate.sequence, len(family.moves)), certificate.convention == "misere"
    formula, tried = cache(partial(Formula.parse, variables=family.parameters)), 0
    for case, values in trials:
        at, moves = dict(zip(family.parameters, values, strict=True)), family.member(values).moves
        claimed = formula(case.preperiod)(**at), formula(case.period)(**at)
        if moves[-1] <= _LARGEST_MOVE and sum(claimed) <= LONGEST_TABLE:
            found = solver.periodicity(moves, cap, misere)
            require(found == claimed, f"the solver contradicts the proof at {point_text(at)}")
            tried += 1
    return f"{tried:,} members: {where}"


def summed(attacks: Sequence[str]) -> str:
    """What `attack_cases` tried on all the parts of a theorem."""
    counts, places = zip(*(text.split(" members: ") for text in attacks), strict=True)
    tried = sum(int(count.replace(",", "")) for count in counts)
    return f"{tried:,} members: {'; or '.join(dict.fromkeys(places))}"


def _on_faces(
    family: MultiFamily, members: Members, certificate: RegionCertificate, proved: Sequence[Lengths]
) -> Iterator[Trial]:
    """The printed conditions say which case a member is in."""
    chance = random.Random(1)
    parts = (piece for lengths in proved for piece in pieces_of(lengths.region))
    pieces = (members_in(part, members)[:_MOST_CLASSES] for part in parts)
    points = {point for piece in chain.from_iterable(pieces) for point in _edges(piece, chance)}
    values = sorted(map(members.system.parameters_at, points))
    columns = dict(zip(family.parameters, zip(*values, strict=True), strict=False))
    for case in certificate.cases if values else ():
        rows = Formula.parse(case.when, family.parameters).holds(**columns).nonzero()[0]
        yield from ((case, values[row]) for row in rows)


def _in_cells(members: Members, certificate: RegionCertificate) -> Iterator[Trial]:
    """Some of the printed conditions are evaluated too, as a check on their cells."""
    chance, partition = random.Random(1), partition_of(certificate)
    every = 1 + len(certificate.cases) // _MOST_WITH_FACES
    for place, (case, cells) in enumerate(zip(certificate.cases, partition.cells, strict=True)):
        points = (point for cell in cells for point in _ends(cell, members, chance))
        for values in dict.fromkeys(map(members.system.parameters_at, points)):
            if not place % every:
                at = dict(zip(members.system.parameters, values, strict=True))
                require(Formula.parse(case.when, at)(**at), f"a case does not hold at {point_text(at)}")
            yield case, values


def _ends(cell: Cell, members: Members, chance: random.Random) -> Iterator[tuple[int, ...]]:
    """A member, and another that is some steps along each of the cell's rays."""
    yield (point := point_of(cell.points & members.points))
    for ray in (ray[1:] for ray in cell.generators if not ray[0]):
        step = lcm(*(modulus // gcd(modulus, c) for c, (modulus, _) in zip(ray, cell.classes, strict=True)))
        point = added(point, ray, step * chance.randint(1, 1 + _SPAN // (step * max(map(abs, ray)))))
    if members.wide is members.points or members.some_in(single(point)):
        yield point


def _edges(piece: isl.Set, chance: random.Random) -> Iterator[tuple[int, ...]]:
    spans = [_SPAN] * piece.dim(SET)
    yield point_of(piece)
    yield roomy_point(piece, spans, chance)
    for form, _ in chain.from_iterable(conjunctions(piece)):
        if (least := piece.min_val(form)).is_int():
            nearest = (isl.PwAff.from_aff(form) - least).zero_set()
            yield from (roomy_point(face, spans, chance) for face in pieces_of(piece & nearest)[:1])
