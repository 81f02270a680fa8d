"""A family's tables, served to the guessers within a budget of heaps and one of work."""

import sys
from itertools import chain, pairwise

import numpy as np

from nimatlas.algebra.verdict import Budget, Undecided
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.family.claims.patches import Table
from nimatlas.kinds.family.claims.powers import ALPHABET
from nimatlas.kinds.family.discover.samples import Reach
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.subtraction.solvers import tables as solver

LONGEST_SAMPLE = 2**26  # heaps
_BACKGROUND_HEAPS = 2**16
_LONGEST_BACKGROUND = 1000  # symbols; with more there are too many residue classes to prove
_CALL = 20_000  # the work of calling the solver
_AS_ASCII = bytes.maketrans(bytes(range(len(ALPHABET))), ALPHABET.encode())


def background(family: Family, cap: int) -> Periodicity | None:
    """The lengths of the game of the constant moves, with which every large member starts, if they are short.

    A range that starts at a constant, such as 2..n, leaves no such start: all is N after the first few heaps.
    """
    if any(last and not first for (_, first), (_, last) in family.spans):
        return Periodicity(0, 1)
    moves = [move for (move, _), (_, slope) in family.spans if not slope]
    return solver.periodicity(moves, cap, budget=_BACKGROUND_HEAPS) if moves else Periodicity(0, 1)


def past_constants(family: Family, cap: int) -> int:
    """An n from which the moves are in their final order, and further apart than any two constants in them.

    The first period of the game of the constant moves has ended by then, unless that is too long to find.

    >>> from nimatlas.registry.notation import parse_game
    >>> [past_constants(parse_game(game), 1) for game in ("1..n,1000", "1..5n,1000", "n,500", "n,2n")]
    [1001, 201, 1001, 2]
    """
    offsets, slopes = zip((0, 0), *chain(*family.spans), strict=True)
    apart = (max(offsets) - min(offsets)) // min(high - low for low, high in pairwise(sorted(set(slopes))))
    return max(apart, sum(background(family, cap) or (_BACKGROUND_HEAPS,)), family.least) + 1


class Samples:
    """Normal play only: misère outcomes are the normal ones, moved on by the smallest move."""

    def __init__(self, family: Family, cap: int, heaps: int) -> None:
        self.family, self.cap, self.heaps = family, cap, Budget(heaps)
        self.work = Budget(sys.maxsize)  # that may still be done, by the solver and by guessers
        self._lengths: dict[int, Periodicity | None] = {}

    @property
    def reach(self) -> Reach:
        offsets = [0, 1, *(offset for offset, _ in chain(*self.family.spans))]
        return Reach(self.family.largest_move[1], max(offsets) - min(offsets), -min(offsets))

    @property
    def largest(self) -> int | None:
        return max(self._lengths, default=None)

    def background_period(self) -> int:
        """The period of the constant moves, with which every large member starts. 1 if it is not short."""
        moves = [move for (move, _), (_, slope) in self.family.spans if not slope]
        found = solver.periodicity(moves, self.cap, budget=_BACKGROUND_HEAPS) if moves else None
        return found.period if found and found.period <= _LONGEST_BACKGROUND else 1

    def window(self, n: int) -> int:
        return self.family.largest(n)

    def lengths(self, n: int) -> Periodicity | None:
        if n not in self._lengths:
            moves = self.family.member(n).moves
            reach = min(LONGEST_SAMPLE, solver.heap_budget(len(moves), self.cap))
            sizes = [reach >> shift for shift in (10, 6, 3, 0)]
            tries = (self._search(moves, heaps) for heaps in sizes if heaps > moves[-1] or heaps == reach)
            found = self._lengths[n] = next(filter(None, tries), None)
            self.heaps.spend(sum(found) if found else reach)
        return self._lengths[n]

    def tables(self, n: int) -> tuple[Table, Table] | None:
        if not (found := self.lengths(n)):
            return None
        moves = self.family.member(n).moves
        self.heaps.spend(sum(found))
        self.work.spend(self._work(moves, sum(found)) + self.cap * sum(found))
        table = solver.symbols(moves, self.cap, sum(found)).astype(np.uint8)
        return table[: found.preperiod], table[found.preperiod :]

    def symbols(self, n: int) -> tuple[bytes, bytes] | None:
        if not (tables := self.tables(n)):
            return None
        return tables[0].tobytes().translate(_AS_ASCII), tables[1].tobytes().translate(_AS_ASCII)

    def _search(self, moves: tuple[int, ...], heaps: int) -> Periodicity | None:
        """Begun only if it can be paid for in full. A long window is dear to compare."""
        dearer = 2 + moves[-1] // 20_000 + (moves[-1] // 60_000) ** 2
        if (most := dearer * self._work(moves, heaps) // 2) > self.work.steps:
            raise Undecided("the member is too long for the budget")
        found = solver.periodicity(moves, self.cap, budget=heaps)
        self.work.spend(min(most, dearer * self._work(moves, sum(found) + moves[-1])) if found else most)
        return found

    def _work(self, moves: tuple[int, ...], heaps: int) -> int:
        """The solver takes 64 heaps at a time, unless a move is shorter than that."""
        return _CALL + self.cap * heaps * (16 + len(moves) + 30 * (moves[0] < 64)) // 32
