"""Find where a drafted word is right: run the checker, and drop the members at which it finds fault."""

from collections.abc import Iterator, Sequence

import islpy as isl
import numpy as np

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.polyhedra import padded, pieces_of, shadow, single, union
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.verdict import Rejected, require
from nimatlas.kinds.multifamily.analysis.drafts import corners_of, units_at, value_of
from nimatlas.kinds.multifamily.analysis.samples import LONGEST_TABLE
from nimatlas.kinds.multifamily.claims.certificate import RegionWord
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus
from nimatlas.kinds.multifamily.prove.words import WordCheck
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.solvers import tables as solver

_MOST_PIECES = 4  # of a region
_MOST_ROUNDS = 24  # of choosing probes
_TRIED_SHIFTS = 4000


class Narrowing(WordCheck):
    """Raises `Rejected` only if the word fails at its own sample."""

    def __init__(self, family: MultiFamily, members: Members, cap: int, word: RegionWord) -> None:
        super().__init__(word, members.moves, cap, members.wide)
        self._family, self._system, self._origin = family, members.system, single([0] * self._count)
        self.chosen: list[Number] = []

    def fault(self, points: isl.Set, reason: str) -> None:
        if (faulty := shadow(points & self.points, self._count)).is_empty():
            return
        require(faulty.is_disjoint(self._origin), reason)
        self.region = coalesced(self.region - coalesced(faulty))
        if self.region.n_basic_set() > _MOST_PIECES:
            self.region = union(self._count, (p for p in pieces_of(self.region) if self._origin <= p))

    def probes(self) -> Iterator[Number]:
        """Heaps that rule out shorter periods: at the sample, then at any member that still has one left."""
        word = self._word
        units = units_at(word.radices, ())
        window = word.end[0] * units[0] - value_of(word.moves[-1], units, ())
        corners = list(corners_of(word, window).values())
        if (first := self._enough(corners, [0] * self._count)) is None:  # the window may be one long run
            here = padded(self._origin, self.radix.size)
            corners += [z for move in word.moves for _, z in self.radix.carried(minus(self._end, move), here)]
            first = self._enough(corners, [0] * self._count)
        if first is None:
            raise Rejected("no corner rules out a shorter period")
        self.chosen += first
        yield from first
        for _ in range(_MOST_ROUNDS):
            if not (left := pieces_of(self.shifts & self.points)):
                return
            more = self._enough(corners, point_of(left[0])[: self._count])
            if not more:
                self.fault(left[0], "a shorter period is left")
            self.chosen += more or []
            yield from more or []

    def _enough(self, corners: list[Number], v: Sequence[int]) -> list[Number] | None:
        """Corners that, with the probes so far, rule out each shorter period at v. The choice is greedy."""
        word = self._word
        point = [start + step * k for start, step, k in zip(word.sample, word.steps, v, strict=True)]
        moves, units = self._family.member(self._system.parameters_at(point)).moves, units_at(word.radices, v)
        end, period = value_of([word.end], units[:1], v), value_of(word.period, units, v)
        if end > 4 * LONGEST_TABLE:
            return None
        table, shifts = solver.symbols(moves, self._cap, end), np.arange(1, period)
        usable = []
        for probes in (self.chosen, corners):
            heaps = [(value_of(probe, units, v), probe) for probe in probes if _is_normal(probe, units, v)]
            usable.append({heap: probe for heap, probe in heaps if end - moves[-1] <= heap < end})
        for heap in usable[0]:
            shifts = shifts[table[heap - shifts] == table[heap]]
        places, found = np.array(list(usable[1]), np.int64), []
        while len(shifts):
            tried = shifts[:: 1 + len(shifts) // _TRIED_SHIFTS | 1]
            struck = (table[places[:, None] - tried] != table[places, None]).sum(axis=1)
            if not struck.any():
                return None
            heap = int(places[struck.argmax()])
            shifts = shifts[table[heap - shifts] == table[heap]]
            found.append(usable[1][heap])
        return found


def _is_normal(number: Number, units: Sequence[int], v: Sequence[int]) -> bool:
    return all(0 <= value_of(number[k:], units[k:], v) < units[k - 1] for k in range(1, len(number)))
