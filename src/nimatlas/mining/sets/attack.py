"""Attack a statement with sets far beyond the sweeps, and shrink a counterexample.

Each generation has fresh sets, and offspring of the most promising so far: those nearest to the bound of
an inequality, or else the least regular, and those that break the conclusion and miss only one premise.
Premises about the moves are tested first, so the solver works on few sets that are of no use.

>>> from nimatlas.mining.grammar import Condition
>>> statement = Statement((Condition("b == a + 500", ""),), Condition("outcome_preperiod == 0", ""))
>>> rows = next(Attack(statement, [2], Effort(10)).generations())
>>> bool((rows["b"] - rows["a"] == 500).any())
True
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import isqrt
from zlib import crc32

import numpy as np

from nimatlas.errors import InputError
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep
from nimatlas.mining.cases import Integers
from nimatlas.mining.evidence import Trial, tightness
from nimatlas.mining.grammar import Statement
from nimatlas.mining.sets import breeding
from nimatlas.mining.sets.grammar import Fact, kinds_of
from nimatlas.mining.sets.rows import HEAPS, Rows
from nimatlas.mining.sets.variables import order
from nimatlas.mining.table import Effort

SIZES = range(2, 13)
LARGEST = 4000
_GENERATIONS = 6
_SOLVED = 8000  # sets in a generation, of which about a tenth miss a premise
_PLAYED = 16  # times fewer, where the plain loop must play each
_OFFERED = 8  # times as many sets are bred as are solved
_PARENTS = 40  # of each size and sort
_REPAIRED = 12  # sets, where too few meet a premise
_PATIENT, _PATIENCE = 2, 64  # sets of a batch whose period is sought for so many times as long
_SHRINKING = 1500  # sets of each sort, in a step


class Attack:
    def __init__(
        self, statement: Statement, sizes: Iterable[int], effort: Effort, swept: Sequence[Sweep] = ()
    ) -> None:
        self._statement, self._swept, self._effort = statement, swept, effort
        self._random = np.random.default_rng(
            [effort.seed, *(crc32(c.name.encode()) for c in statement.parts)]
        )
        self._premises = sorted(statement.premises, key=lambda premise: len(kinds_of(premise)) > 0)
        of_size = [premise for premise in statement.premises if premise.formula.tree.variables == {"size"}]
        self.sizes = [size for size in sizes if all(premise.formula(size=size) for premise in of_size)]
        played = isinstance(statement.conclusion, Fact) or "misere" in kinds_of(*statement.parts)
        self._generations = max(_GENERATIONS * effort.percent // 100, 1 + isqrt(effort.percent) // 2)
        solved = _SOLVED * _GENERATIONS * effort.percent // 100 // self._generations // _PLAYED**played
        self._count = solved // max(len(self.sizes), 1) + 4
        self._tried: set[int] = set()
        self._parents: dict[int, Integers] = {}

    def seed(self, parts: Iterable[Rows]) -> None:
        """Start from the best of these stored sets."""
        for rows in parts:
            self._keep(rows)

    def generations(self, largest: int | None = None) -> Iterator[Rows]:
        largest = largest or max([LARGEST, *(2 * sweep.largest for sweep in self._swept)])
        for done in range(self._generations):
            self._effort.progress("generations of sets", done, self._generations)
            offered = self._count * _OFFERED
            bred = [breeding.fresh(self._random, size, offered // 2, largest) for size in self.sizes]
            for parents in self._parents.values():
                bred += breeding.offspring(self._random, parents, offered // 2)
            for rows in self._batches(bred, largest, self._count):
                self._keep(rows)
                yield rows

    def shrunk(self, moves: Sequence[int]) -> Rows:
        """The least counterexample that is found, starting from this one, as the checker confirms it."""
        kinds = kinds_of(*self._statement.parts)
        best, idle = Rows(np.array([moves], np.int64), {}).solved(kinds, HEAPS * _PATIENCE), 0
        while idle < 3 and best.sizes[0] <= LARGEST:
            nearby = self._batches(
                breeding.smaller(self._random, best.sets[0], _SHRINKING), best.sizes[0], _SHRINKING
            )
            found = [best]
            for rows in (*nearby, *(self.generations(best.sizes[0]) if idle == 2 else ())):
                trial = Trial.of(self._statement, rows)
                found += [rows.only(np.array([row])) for row in np.flatnonzero(trial.met & trial.fails)]
            least = min(found, key=lambda rows: order(rows.sets[0].tolist()))
            best, idle = least, (idle + 1) * (least is best)
        return best.confirmed(kinds)

    def _batches(self, bred: Iterable[Integers], largest: int, count: int) -> Iterator[Rows]:
        """Of each size, up to `count` new sets that meet the hypothesis or nearly, with their lengths."""
        by_size = defaultdict(list)
        for sets in bred:
            by_size[sets.shape[1]].append(sets)
        for size in (size for size in self.sizes if by_size[size]):
            sets = self._new(self._random.permutation(np.concatenate(by_size[size])), largest)
            with suppress(InputError):  # a formula whose numbers outgrow the limits
                if len(rows := self._solved(Rows(sets, {}), largest, count)):
                    Trial.of(self._statement, rows)
                    self._tried.update(breeding.keys(rows.sets).tolist())
                    yield rows

    def _new(self, sets: Integers, largest: int) -> Integers:
        sets = breeding.cleaned(sets, largest)
        swept = max((s.largest for s in self._swept if s.moves in (None, sets.shape[1])), default=0)
        untried = np.array([key not in self._tried for key in breeding.keys(sets).tolist()], bool)
        return np.asarray(sets[untried & (sets[:, -1] > swept)])

    def _solved(self, rows: Rows, largest: int, count: int) -> Rows:
        on_moves = [premise for premise in self._premises if not kinds_of(premise)]
        for place in range(len(on_moves)):
            misses = self._misses(rows, place + 1)
            if (misses == 0).sum() < _REPAIRED:
                mended = self._repaired(rows.sets[self._misses(rows, place) == 0], place + 1, largest)
                rows = Rows(breeding.cleaned(np.concatenate([mended, rows.sets]), largest), {})
        for place in range(len(on_moves), len(self._premises) + 1):
            rows = rows.solved(kinds_of(*self._premises[:place]))
            misses, room = self._misses(rows, place), count * (1 + 3 * (place < len(self._premises)))
            rows = rows.only(
                np.r_[np.flatnonzero(misses == 0)[:room], np.flatnonzero(misses == 1)[: room // 10]]
            )
        return self._patiently(rows.solved(kinds_of(self._statement.conclusion)))

    def _misses(self, rows: Rows, premises: int) -> Integers:
        """How many of the first premises each set misses."""
        met = [test.holds for test in rows.tested(self._premises[:premises])]
        return np.asarray(premises - np.sum([np.zeros(len(rows), np.int64), *met], axis=0))

    def _repaired(self, sets: Integers, premises: int, largest: int) -> Integers:
        """Sets that meet the first premises, found by trying every value for one move of a few sets."""
        mended = [sets[:0]]
        for moves in sets[:_REPAIRED]:
            trials = np.tile(moves, (largest, 1))
            trials[:, self._random.integers(len(moves))] = self._random.permutation(largest) + 1
            rows = Rows(breeding.cleaned(trials, largest), {})
            mended.append(rows.sets[self._misses(rows, premises) == 0][:_REPAIRED])
        return self._new(np.concatenate(mended), largest)

    def _patiently(self, rows: Rows) -> Rows:
        """A long period is a likely counterexample, so the smallest few sets with none yet get more time."""
        for kind, (preperiods, periods) in rows.lengths.items():
            left = np.flatnonzero((periods == 0) & (self._misses(rows, len(self._premises)) == 0))
            if kind != "misere" and len(left := left[np.argsort(rows.sizes[left], kind="stable")][:_PATIENT]):
                longer = Rows(rows.sets[left], {}).solved([kind], HEAPS * _PATIENCE // rows.sets.shape[1])
                preperiods[left], periods[left] = longer.lengths[kind]
        return rows

    def _keep(self, rows: Rows) -> None:
        trial = Trial.of(self._statement, rows)
        if not trial.asked.any():
            return
        heat = sum(q + p for q, p in rows.lengths.values()) / rows.sizes + self._random.random(len(rows))
        sides = rows.sides(self._statement.conclusion, trial.asked)
        if (tight := tightness(sides)) is not None:
            heat[trial.asked] = tight
        met, near = np.flatnonzero(trial.met), np.flatnonzero(trial.fails & (trial.missed.sum(axis=0) == 1))
        hottest = met[np.argsort(-heat[met], kind="stable")]
        chosen = [
            part[:_PARENTS]
            for part in (hottest, self._random.permutation(met), self._random.permutation(near))
        ]
        earlier = self._parents.get(size := rows.sets.shape[1], rows.sets[:0])[:_PARENTS]
        if len(parents := np.concatenate([rows.sets[np.concatenate(chosen)], earlier])):
            self._parents[size] = parents
