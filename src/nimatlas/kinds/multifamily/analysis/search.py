"""Cover a family's members with regions, each with a word that the checker accepts.

What is left is kept as convex pieces of the wide set, for as long as a piece has a member. The piece that
holds the most small members, and is unbounded in the most directions, is sampled first. Where no parameter
is divided, `cones` finds the commonest shapes of table. If a few hold every small member, they become words
before any piece is sampled. If not, and the pieces do not finish either, the steps that are left go to cones.

All work is counted in steps, so the answer does not depend on a machine's speed.
"""

import heapq
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from operator import is_not

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.polyhedra import SET, contains, directions, pieces_of, single
from nimatlas.algebra.verdict import Budget, NotProved, bounded_work
from nimatlas.kinds.multifamily.analysis import members as sampling
from nimatlas.kinds.multifamily.analysis.cones import ConeSearch, Found, scales
from nimatlas.kinds.multifamily.analysis.covering import TraceSearch
from nimatlas.kinds.multifamily.analysis.drafts import LONGEST_TABLE, Layout, Sample
from nimatlas.kinds.multifamily.analysis.narrowing import Narrowing
from nimatlas.kinds.multifamily.analysis.rotations import long_periods, rotating
from nimatlas.kinds.multifamily.claims.answers import Share
from nimatlas.kinds.multifamily.claims.certificate import RegionWord, Run
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.proofs import Proof
from nimatlas.kinds.multifamily.prove.words import OPERATIONS
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.progress import Progress

STEPS = 1_200_000  # for one family; a step is one block of a symbolic table
_CELL_STEPS = 25  # that checking a cell is worth; twice that with several digits
_WORD_STEPS = 500  # and checking a word, whatever its size
_HEAPS_A_STEP = 4000  # of a sample's table
_FEW_CELLS, _MOST_CELLS = 260, 900  # of a word: at a piece's first tries, and at the later, thorough ones
_AT_A_MARK = 1  # the try that samples near a small member
_MOST_TRIES = 6  # of one piece
_MARKS = 40_000  # small members that steer the search
_KEPT, _KEPT_IF_AHEAD, _KEPT_IF_FLAT = 10, 50, 96  # percent of the steps, for cones
_FOR_WORDS = 50_000  # steps, before traces
_FEW_TRACES = 300
_SPELLED = 3  # of many cones, that become words
_LARGEST_SAMPLE = 60_000  # move, unless a piece has no smaller one

Points = NDArray[np.int64]


@dataclass(order=True)
class _Piece:
    rank: tuple[float, int]
    points: isl.Set = field(compare=False)
    marks: Points = field(compare=False)
    tries: int = field(compare=False)


def best_search(
    family: MultiFamily, given: str | None, cap: int, budget: Budget, progress: Progress
) -> "RegionSearch":
    """The search that covers most. In three parameters a division seldom finishes, so cones are tried too."""
    searches: list[RegionSearch] = []
    views = sampling.views_of(family, given)[: 2 if len(family.parameters) > 2 else 1]
    for members in views:
        with budget.part(budget.steps if members is views[-1] else budget.steps // 4) as part:
            searches.append(search := RegionSearch(family, members, cap, part))
            search.run(progress)
        if search.complete:
            return search
    return max(searches, key=lambda search: (search.share or Share(0, 1, 0)).covered)


class RegionSearch:
    def __init__(self, family: MultiFamily, members: Members, cap: int, budget: Budget) -> None:
        values = sampling.small_parameters(family, members, sampling.CENSUS_MOVE)
        self._small = sampling.coordinates(family, members, np.random.default_rng(0).permutation(values))
        self._family, self.members, self._cap, self.budget = family, members, cap, budget
        self._chance, self._order = random.Random(0), count()
        self._marks = self._small[:_MARKS]  # not yet covered
        self._counted = list[Proof](), self._small  # what some first proofs leave
        self._waiting: list[_Piece] = []
        self._stuck: list[isl.Set] = []
        self.proofs: list[Proof] = []  # a word's condition is not yet written
        self.complete = False

    @property
    def share(self) -> Share | None:
        count = len(self._small)
        return Share(count - len(self._left()), count, sampling.CENSUS_MOVE) if count else None

    def _left(self) -> Points:
        """The small members that no proof holds."""
        counted, left = self._counted
        if len(counted) > len(self.proofs) or any(map(is_not, counted, self.proofs)):
            counted, left = [], self._small
        for proof in self.proofs[len(counted) :]:
            if (inside := contains(proof.lengths.region, left)).any():
                left = left.compress(~inside, axis=0)
        self._counted = self.proofs.copy(), left
        return left

    def run(self, progress: Progress) -> None:
        whole = self.budget.steps
        for _ in chain(self._long_periods(), self._divided() if self.members.division else self._undivided()):
            progress(f"regions ({len(self.proofs)} proved)", whole - max(self.budget.steps, 0), whole)
            if self.budget.steps <= 0:
                return

    def _divided(self) -> Iterator[None]:
        """Words where they finish, since proofs to read and Lean need them. Traces take what they leave.

        If a few traces finish, words probably can too, and get a second turn.
        """
        words = self._pieces()
        yield from self._for(min(_FOR_WORDS, self.budget.steps // 2), words)
        if self.complete:
            return
        left, count = [*(piece.points for piece in sorted(self._waiting)), *self._stuck], len(self.proofs)
        tracing = TraceSearch(self._family, self.members, self._cap, self._marks, self.budget)
        for proof in tracing.proofs(left):
            self.proofs += [proof] if proof else []
            self.complete = tracing.complete
            yield
        if self.complete and not self._stuck and len(self.proofs) < _FEW_TRACES:
            mixed, self.proofs = self.proofs, self.proofs[:count]
            for _ in self._for(min(4 * _FOR_WORDS, self.budget.steps), words):
                pass
            if not self.complete:
                self.proofs, self.complete = mixed, True

    def _for(self, steps: int, work: Iterator[None]) -> Iterator[None]:
        least = self.budget.steps - steps
        for _ in work:
            yield
            if self.budget.steps < least:
                return

    def _undivided(self) -> Iterator[None]:
        """Words where they finish, since proofs to read and Lean need them. Otherwise, cones as well."""
        whole, few, cost = self.budget.steps, list[Found](), 0
        for found in (trial := self._cone_search()).cones():
            few.append(found)
            if (cost := cost + _WORD_STEPS + 2 * _CELL_STEPS * found.runs) > whole // 2:
                break
        is_small = not (left := len(trial.left))
        is_flat = not is_small and scales(self._family, self.members.wide, self._small)
        yield from map(self._spell, few if is_small else ())
        for _ in self._pieces():
            yield
            kept = _KEPT_IF_FLAT if is_flat else _KEPT if len(self._left()) < left else _KEPT_IF_AHEAD
            if not is_small and self.budget.steps < whole * kept // 100:
                break
        if self.complete:
            return
        if is_flat:  # cones hold all that these words do, in simpler regions
            self.proofs = [proof for proof in self.proofs if not isinstance(proof.entry, RegionWord)]
            yield from map(self._spell, few[:_SPELLED])
        for found in (search := self._cone_search()).cones():
            lengths = found.check.lengths(self.members.wide)
            if self.members.wide.is_bounded() or not lengths.region.is_bounded():
                self.proofs.append(Proof(found.cone, lengths))
            yield
        if not is_small and not len(search.left):  # the regions may be many, and yet finitely many
            self._waiting, self._stuck, self._marks = [], [], search.left
            yield from self._pieces()

    def _cone_search(self) -> ConeSearch:
        return ConeSearch(self._family, self._cap, self.members.wide, self._left(), self.budget)

    def _spell(self, found: Found) -> None:
        self._prove(found.cone.sample, True, flat_steps=12 * found.runs + 200)

    def _pieces(self) -> Iterator[None]:
        self._wait(self.members.wide, self._marks, 0)
        while self._waiting:
            piece = heapq.heappop(self._waiting)
            point = self._sample(piece)
            here = single(point)
            self.budget.steps -= 20 + len(self.proofs) // 4
            known = next((proof for proof in self.proofs if here <= proof.lengths.region), None)
            if (
                proof := known
                or self._rotating(point, piece.points)
                or self._prove(point, thorough=piece.tries > _AT_A_MARK)
            ):
                paid = 10 * contains(proof.lengths.region, piece.marks).sum() > len(piece.marks)
                tries = piece.tries + (not paid) if piece.tries == _AT_A_MARK else 0
                self._wait(piece.points - proof.lengths.region, piece.marks, tries)
            elif piece.tries < _MOST_TRIES:
                self._wait(piece.points, piece.marks, piece.tries + 1)
            else:
                self._stuck.append(piece.points)
            self.complete = not (self._stuck or self._waiting)
            yield

    def _wait(self, points: isl.Set, marks: Points, tries: int) -> None:
        for piece in pieces_of(coalesced(points).make_disjoint()):
            if not self.members.some_in(piece):
                continue
            inside = marks[contains(piece, marks)]
            worth = (len(inside) + 0.3) * 3 ** directions(piece) / 8 ** max(tries - _AT_A_MARK, 0)
            heapq.heappush(self._waiting, _Piece((-worth, next(self._order)), piece, inside, tries))
            self.budget.steps -= 10

    def _sample(self, piece: _Piece) -> tuple[int, ...]:
        """Small members have small quotients, and so fewer rows than the piece's roomy points."""
        points, system = piece.points, self.members.system
        if piece.tries == _AT_A_MARK and len(piece.marks):
            for place in system.quotient_places:
                points = points.fix_val(SET, place, isl.Val(int(piece.marks[0, place])))
        points = sampling.members_in(points, self.members)[0]
        for span in (240, 120, 60, 30, 15, 6):
            spans = [span // 4 + 2 if k in system.quotient_places else span for k in range(system.size)]
            point = sampling.roomy_point(points, spans, self._chance, 0.25 / (1 + piece.tries))
            if self._family.member(system.parameters_at(point)).moves[-1] <= _LARGEST_SAMPLE:
                break
        return point

    def _prove(self, point: Sequence[int], thorough: bool, flat_steps: int = 0) -> Proof | None:
        """With `flat_steps`, heaps are written in one digit."""
        sample, drafted = Sample(self._family, self.members, self._cap, point), set()
        self.budget.steps -= sum(sample.lengths or [LONGEST_TABLE]) // _HEAPS_A_STEP
        if not sample.lengths:
            return None
        proof = None
        for layout, steps in [(Layout(), flat_steps)] if flat_steps else sample.plans(thorough):
            if not proof and layout not in drafted:
                with suppress(NotProved):
                    with self.budget.part(steps) as part:
                        word = sample.draft(layout, part)
                    drafted.add(layout)
                    if _cells(word.runs) <= (_MOST_CELLS if thorough else _FEW_CELLS):
                        proof = self._narrowed(word)
        return proof

    def _long_periods(self) -> Iterator[None]:
        """Words would take the members of a rotation ray by ray, so rows with a phase are tried first."""
        misses, least = 0, self.budget.steps // 2
        for point in long_periods(self._family, self.members, self._cap, self._marks):
            if not any(single(point) <= proof.lengths.region for proof in self.proofs):
                misses = 0 if self._rotating(point, None) else misses + 1
                yield
            if misses > _MOST_TRIES or self.budget.steps < least:
                return

    def _rotating(self, point: Sequence[int], piece: isl.Set | None) -> Proof | None:
        if proof := rotating(self._family, self.members, self._cap, point, piece, self.budget):
            self.proofs.append(proof)
            self._marks = self._marks[~contains(proof.lengths.region, self._marks)]
        return proof

    def _narrowed(self, word: RegionWord) -> Proof:
        self.budget.steps -= _WORD_STEPS + _CELL_STEPS * _cells(word.runs) * (2 if word.radices else 1)
        with bounded_work(OPERATIONS // 3):
            narrowing = Narrowing(self._family, self.members, self._cap, word)
            lengths = narrowing.lengths()
        probes = tuple(map(tuple, narrowing.chosen))
        self.proofs.append(Proof(word.model_copy(update={"probes": probes}), lengths))
        self._marks = self._marks[~contains(lengths.region, self._marks)]
        return self.proofs[-1]


def _cells(runs: tuple[Run, ...]) -> int:
    return sum(1 if isinstance(run.then, int) else _cells(run.then) for run in runs)
