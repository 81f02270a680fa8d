"""The search for words, and for rows with a phase.

What is left is kept as convex pieces of the wide set, for as long as a piece has a member. The piece that
holds the most small members, and is unbounded in the most directions, is sampled first.
"""

import heapq
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from operator import is_not

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.polyhedra import SET, contains, directions, pieces_of, single
from nimatlas.algebra.verdict import Budget, NotProved, bounded_work
from nimatlas.kinds.multifamily.analysis import members as sampling
from nimatlas.kinds.multifamily.analysis.drafts import Draft
from nimatlas.kinds.multifamily.analysis.narrowing import Narrowing
from nimatlas.kinds.multifamily.analysis.rotations import long_periods, rotating
from nimatlas.kinds.multifamily.analysis.samples import LONGEST_TABLE, Layout, Sample
from nimatlas.kinds.multifamily.claims.answers import Share
from nimatlas.kinds.multifamily.claims.certificate import RegionWord, Run
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.proofs import Proof
from nimatlas.kinds.multifamily.prove.words import OPERATIONS
from nimatlas.kinds.multifamily.rules import MultiFamily

CELL_STEPS = 25  # that checking a cell is worth; twice that with several digits
_DRAFT_STEPS = 2  # of a trace, to one of a draft
WORD_STEPS = 500  # and checking a word, whatever its size
_HEAPS_A_STEP = 4000  # of a sample's table
_FEW_CELLS, _MOST_CELLS = 260, 900  # of a word: at a piece's first tries, and at the later, thorough ones
_AT_A_MARK = 1  # the try that samples near a small member
_MOST_TRIES = 6  # of one piece
_MARKS = 40_000  # small members that steer the search
_LARGEST_SAMPLE = 60_000  # move, unless a piece has no smaller one

Points = NDArray[np.int64]


@dataclass(order=True)
class _Piece:
    rank: tuple[float, int]
    points: isl.Set = field(compare=False)
    marks: Points = field(compare=False)
    tries: int = field(compare=False)


class WordSearch:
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
                    word = self._draft(sample, layout, steps)
                    drafted.add(layout)
                    if _cells(word.runs) <= (_MOST_CELLS if thorough else _FEW_CELLS):
                        proof = self._narrowed(word)
        return proof

    def _draft(self, sample: Sample, layout: Layout, steps: int) -> RegionWord:
        work = Budget(steps * _DRAFT_STEPS)
        try:
            return Draft(sample, layout, work).word()
        finally:
            self.budget.steps -= steps - work.steps // _DRAFT_STEPS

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
        self.budget.steps -= WORD_STEPS + CELL_STEPS * _cells(word.runs) * (2 if word.radices else 1)
        with bounded_work(OPERATIONS // 3):
            narrowing = Narrowing(self._family, self.members, self._cap, word)
            lengths = narrowing.lengths()
        probes = tuple(map(tuple, narrowing.chosen))
        self.proofs.append(Proof(word.model_copy(update={"probes": probes}), lengths))
        self._marks = self._marks[~contains(lengths.region, self._marks)]
        return self.proofs[-1]


def _cells(runs: tuple[Run, ...]) -> int:
    return sum(1 if isinstance(run.then, int) else _cells(run.then) for run in runs)
