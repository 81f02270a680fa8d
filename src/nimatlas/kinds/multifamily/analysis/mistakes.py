"""Look for a formula's counterexample on the words of a theorem, however large the member is.

Where the formula is not decided on a whole region, it is tried on slices: with some coordinates fixed,
products become linear. They are fixed at a corner of the region, and at points far out.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice, takewhile
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.polyhedra import SET, pieces_of
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.kinds.multifamily.analysis.members import roomy_point
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate, RegionWord
from nimatlas.kinds.multifamily.prove.checker import members_of
from nimatlas.kinds.multifamily.prove.explicit import MOST_WORDS, worded
from nimatlas.kinds.multifamily.prove.formulas import EFFORT, Mistake, WordFormula
from nimatlas.kinds.multifamily.prove.positions import words_of
from nimatlas.kinds.multifamily.prove.proofs import entries_of, proofs_of
from nimatlas.kinds.multifamily.prove.words import Lengths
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
    if basis.parts:
        each = [decision(family, part.theorem, formula, values, progress) for part in basis.parts]
        return _least(family, [one.mistake for one in each], [one.undecided for one in each])
    members, misere = members_of(family, basis.given, basis.division), basis.convention == "misere"
    proofs = islice(proofs_of(basis, members), None if basis.complete else MOST_WORDS)
    words, found = worded(basis, members, proofs), list[Mistake | None]()
    reasons, undecided = list[Undecided](), list[tuple[RegionWord, Lengths]]()

    def mistake(word: RegionWord, lengths: Lengths, where: isl.Set, effort: int) -> Mistake | None:
        return WordFormula(members, word, lengths, formula, misere, values, effort).mistake(where)

    try:
        for done, (word, lengths) in enumerate(words_of(members, words, members.wide)):
            progress("deciding the formula", done, len(entries_of(basis)))
            try:
                found.append(mistake(word, lengths, members.points, EFFORT // 10 if any(found) else EFFORT))
            except Undecided as reason:
                reasons.append(reason)
                undecided.append((word, lengths))
    except Undecided as reason:
        reasons.insert(0, reason)
    for word, lengths in undecided[:_MOST_SLICED]:
        for part in takewhile(lambda _: not any(found), _slices(members.points & lengths.region)):
            with suppress(Undecided):
                found.append(mistake(word, lengths, part, EFFORT // 10))
    return _least(family, found, reasons)


def _least(
    family: MultiFamily, found: Sequence[Mistake | None], reasons: Sequence[Undecided | None]
) -> Decision:
    mistakes = sorted(filter(None, found), key=lambda m: (family.member(m.parameters).moves[::-1], m.x))
    return Decision(next(iter(mistakes), None), next(filter(None, reasons), None))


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
