"""The accepted proofs that spell their sequence out, as words in a mixed radix."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.polyhedra import affine_map
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.multifamily.claims.certificate import Cone, RegionCertificate, RegionWord
from nimatlas.kinds.multifamily.prove.cone_words import word_of
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.proofs import Proof, cone_check
from nimatlas.kinds.multifamily.prove.words import MOST_CELLS, OPERATIONS, Lengths, WordCheck, cells_of

MOST_WORDS = 60  # of a theorem, from which its P-positions are printed
_MOST_CONES, _FEW_RUNS = 16, 60  # of those; and the runs of each


class TrueWord(WordCheck):
    """Checks that a word is true, and not that its period is the least."""

    def _check_least_period(self) -> None:
        pass


def worded(
    certificate: RegionCertificate, members: Members, proofs: Iterable[Proof]
) -> Iterator[tuple[RegionWord, Lengths]]:
    """The word of each proof that has one."""
    for entry, lengths in proofs:
        if isinstance(entry, RegionWord):
            yield entry, lengths
        elif isinstance(entry, Cone) and (found := _of_cone(certificate, members, entry, MOST_CELLS)):
            yield found


def _of_cone(
    certificate: RegionCertificate, members: Members, cone: Cone, most: int
) -> tuple[RegionWord, Lengths] | None:
    """The word is checked anew, since its runs are put in order at the sample alone."""
    cap = cap_of(certificate.sequence, len(members.moves))
    with suppress(NotProved), bounded_work(OPERATIONS):
        if len((word := word_of(check := cone_check(cone, members, cap))).runs) <= most:
            return word, TrueWord(word, members.moves, cap, check.lengths(members.wide).region).lengths()
    return None


def first_words(certificate: RegionCertificate, members: Members) -> Iterator[tuple[RegionWord, isl.Set]]:
    """Each with the region on which it is true."""
    system = members.system
    for word in certificate.words[:MOST_WORDS]:
        lattice = enumerate(zip(word.sample, word.steps, strict=True))
        scaled = affine_map(system.size, [added((start,), unit_row(k), step) for k, (start, step) in lattice])
        region = system.points(word.when, system.space) & members.wide
        yield word, coalesced(region & isl.Map.from_multi_aff(scaled).range())
    for cone in certificate.cones[: min(_MOST_CONES, max(MOST_WORDS - len(certificate.words), 0))]:
        if found := _of_cone(certificate, members, cone, _FEW_RUNS):
            yield found[0], found[1].region


def cell_count(word: RegionWord) -> int:
    return sum(1 for _ in cells_of(word.runs, [(0,)] * (len(word.radices) + 1), []))
