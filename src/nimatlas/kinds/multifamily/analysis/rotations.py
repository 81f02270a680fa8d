"""Find where drafted rows are right: run the checker, and drop the members at which it finds fault."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.polyhedra import pieces_of, shadow, single, union
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.rows import added
from nimatlas.algebra.verdict import Budget, NotProved, bounded_work, require
from nimatlas.kinds.multifamily.analysis.phases import drafts
from nimatlas.kinds.multifamily.claims.certificate import Power, RegionPhases
from nimatlas.kinds.multifamily.claims.rotation import Member, at_phase
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus
from nimatlas.kinds.multifamily.prove.phases import MOST_PROBES, PhaseCheck
from nimatlas.kinds.multifamily.prove.places import extent
from nimatlas.kinds.multifamily.prove.proofs import Proof
from nimatlas.kinds.multifamily.prove.words import OPERATIONS
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.solvers import tables as solver

_POWER_STEPS = 200  # that checking a power is worth
_MOST_PIECES = 4  # of a region
_MOST_MARKS = 4000  # whose periods are found
_LONGEST_TABLE = 2**18  # heaps, of one of those
_LONG = 12  # times the largest move


def long_periods(
    family: MultiFamily, members: Members, cap: int, marks: NDArray[np.int64]
) -> Iterator[list[int]]:
    """The small members whose period is long. The longest come first, since they lie on the fewest faces."""
    if points := marks[:_MOST_MARKS].tolist():
        sets = np.array([family.member(members.system.parameters_at(point)).moves for point in points])
        periods = solver.solve_each(sets, cap, _LONGEST_TABLE)[1]
        order = np.argsort(-periods, kind="stable").tolist()
        yield from (points[k] for k in order if periods[k] > _LONG * sets[k, -1])


def rotating(
    family: MultiFamily,
    members: Members,
    cap: int,
    point: Sequence[int],
    piece: isl.Set | None,
    budget: Budget,
) -> Proof | None:
    """Rows with a phase, on a region that holds the point. It has no condition yet. See `drafts`."""
    for entry, face in drafts(family, members, cap, point, piece, budget):
        budget.steps -= _POWER_STEPS * (len(entry.prefix) + sum(len(row.word) for row in entry.rows))
        with suppress(NotProved), bounded_work(OPERATIONS // 3):
            narrowing = _Narrowing(entry, members, cap, point, face)
            lengths = narrowing.lengths()
            return Proof(entry.model_copy(update={"probes": tuple(map(tuple, narrowing.chosen))}), lengths)
    return None


class _Narrowing(PhaseCheck):
    """Raises `Rejected` only if the rows fail at the sample."""

    def __init__(
        self, entry: RegionPhases, members: Members, cap: int, sample: Sequence[int], face: isl.Set
    ) -> None:
        self._sample, self._here, self.chosen = sample, single(sample), list[Number]()
        region = next(piece for piece in pieces_of(members.wide) if self._here <= piece)
        super().__init__(entry, members.moves, cap, region & face)

    def fault(self, points: isl.Set, reason: str) -> None:
        if (faulty := shadow(points & self.points, self.count)).is_empty():
            return
        require(faulty.is_disjoint(self._here), reason)
        self.region = coalesced(self.region - coalesced(faulty))
        if self.region.n_basic_set() > _MOST_PIECES:
            self.region = union(
                self.count, (piece for piece in pieces_of(self.region) if self._here <= piece)
            )

    def probes(self) -> Iterator[Number]:
        """The ends of runs near the first row's start. Each strikes out the most of a few rivals."""
        ends = self._ends()
        self.chosen += [self.zero, [*self.zero[:-1], (-1,)]]  # only the starts of like runs are then left
        yield from self.chosen
        while (left := pieces_of(self.rivals & self.points)) and len(self.chosen) < MOST_PROBES:
            told = [self._told(point_of(piece), ends) for piece in left]
            for piece, apart in zip(left, told, strict=True):
                if not any(apart):
                    self.fault(piece, "a shorter period is left")
            if any(counts := list(map(sum, zip(*told, strict=True)))):
                self.chosen.append(ends[counts.index(max(counts))])
                yield self.chosen[-1]

    def _told(self, rival: Sequence[int], probes: Sequence[Number]) -> list[bool]:
        member, (phase, *digits) = Member(self.entry, rival[: self.count]), rival[self.count :]
        offset, distances = member.value([(digit,) for digit in digits]), map(member.value, probes)
        return [member.at(member.first, far) != member.at(phase, offset + far) for far in distances]

    def _ends(self) -> list[Number]:
        """In the first row and the one before it, as they are at the sample. The nearest come first."""
        entry, member, found = self.entry, Member(self.entry, self._sample), list[Number]()
        wraps, zero = member.first < member.step, [(0,)] * self.radix.length
        before = added(added(entry.first, entry.step, -1), entry.modulus, wraps)
        for phase, start in ((entry.first, zero), (before, minus(zero, entry.lengths[wraps]))):
            for end in _corners(member.word(member.value([phase])), start):
                end = at_phase(end, self.count, phase)
                found += [end, [*end[:-1], added(end[-1], (-1,))]]
        return sorted(found, key=lambda end: abs(member.value(end)))


def _corners(word: Sequence[Power], start: Number) -> Iterator[Number]:
    """Where each power starts, and each run in the first pass of a loop."""
    for power in word:
        yield start
        if not isinstance(base := power.base, int):
            lengths = accumulate((length for _, (length,) in base[:-1]), added)
            yield from (minus(start, [(0,), length], -1) for length in lengths)
        start = minus(start, extent(power), -1)
