"""Look for a formula's counterexample on the words of a theorem, however large the member is.

Where the formula is not decided on a whole region, it is tried on slices: with some coordinates fixed,
products become linear. They are fixed at a corner of the region, and at points far out.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, takewhile
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.polyhedra import SET, pieces_of
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.kinds.multifamily.analysis.members import roomy_point
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate, RegionWord
from nimatlas.kinds.multifamily.prove.checker import members_of
from nimatlas.kinds.multifamily.prove.formulas import EFFORT, Mistake, WordFormula
from nimatlas.kinds.multifamily.prove.positions import parts_by_word
from nimatlas.kinds.multifamily.prove.proofs import Proof, proofs_of
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.progress import Progress

_SPANS = (0, 10**9, 10**60)
_MOST_SLICED = 6  # regions


class Decision(NamedTuple):
    """With neither, the formula is true."""

    mistake: Mistake | None
    undecided: Undecided | None


def decision(
    family: MultiFamily, basis: RegionCertificate, formula: Formula, values: bool, progress: Progress
) -> Decision:
    """The basis has been accepted. Of the words' counterexamples, the one with the least moves is taken."""
    members, misere = members_of(family, basis.given, basis.division), basis.convention == "misere"
    proofs, found = list(proofs_of(basis, members)), list[Mistake | None]()
    reasons, undecided = list[Undecided](), list[tuple[Proof, isl.Set]]()

    def mistake(proof: Proof, where: isl.Set, effort: int) -> Mistake | None:
        assert isinstance(proof.entry, RegionWord)
        return WordFormula(members, proof.entry, proof.lengths, formula, misere, values, effort).mistake(
            where
        )

    try:
        for done, (proof, where) in enumerate(parts_by_word(members, proofs, members.wide)):
            progress("deciding the formula", done, len(proofs))
            try:
                found.append(mistake(proof, where, EFFORT // 10 if any(found) else EFFORT))
            except Undecided as reason:
                reasons.append(reason)
                undecided.append((proof, where & proof.lengths.region))
    except Undecided as reason:
        reasons.insert(0, reason)
    for proof, region in undecided[:_MOST_SLICED]:
        for part in takewhile(lambda _: not any(found), _slices(region)):
            with suppress(Undecided):
                found.append(mistake(proof, part, EFFORT // 10))
    mistakes = sorted(filter(None, found), key=lambda m: (family.member(m.parameters).moves[::-1], m.x))
    return Decision(next(iter(mistakes), None), next(iter(reasons), None))


def _slices(region: isl.Set) -> Iterator[isl.Set]:
    size, chance = region.dim(SET), random.Random(0)
    with bounded_work():
        points = [roomy_point(pieces_of(region)[0], [span] * size, chance) for span in _SPANS]
    for point in dict.fromkeys(points):
        for places in (
            places for count in sorted({1, size - 1, size}) for places in combinations(range(size), count)
        ):
            part = region
            for place in places:
                part = part.fix_val(SET, place, isl.Val(str(point[place])))
            yield part
