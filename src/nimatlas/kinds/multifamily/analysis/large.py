"""One sequence of a subtraction game whose moves are too large for a table of heaps.

A common factor g of the moves is taken out, since heap x then plays as heap x // g. Under misère play the
outcomes are those of normal play, moved on by the least move: the checker of a family says why.
"""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from math import gcd
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.polyhedra import SET, pieces_of, polyhedron, single
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import Budget, NotProved, bounded_work
from nimatlas.claims.terms import sequence_name
from nimatlas.errors import TooLarge
from nimatlas.kinds.multifamily.analysis.fan_members import fan_symbols
from nimatlas.kinds.multifamily.analysis.members import roomy_point, views_of
from nimatlas.kinds.multifamily.analysis.radices import STEPS, Tables
from nimatlas.kinds.multifamily.analysis.rotations import rotating
from nimatlas.kinds.multifamily.claims.certificate import RegionPhases
from nimatlas.kinds.multifamily.claims.rotation import Member
from nimatlas.kinds.multifamily.prove.phases import PhaseCheck
from nimatlas.kinds.multifamily.prove.words import OPERATIONS
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.progress import Progress

_GLANCE, _OPTIONAL = STEPS // 25, STEPS // 4  # steps: before a phase is looked for; for what is not needed
_LARGEST_TIMES = 4  # of a move, in a later one
_SAMPLES, _SPAN, _QUOTIENT_SPAN = 8, 701, 8


class _Source(NamedTuple):
    symbol: Callable[[int], int]
    why: str


class LargeSymbols:
    """The sequence of min(nim-value, cap), indexed by heap. Nothing is computed before it is needed."""

    def __init__(self, game: Subtraction, cap: int, misere: bool, progress: Progress) -> None:
        moves = game.moves
        self._factor, self._lead, self._cap = gcd(*moves), moves[0] * misere, cap
        self._moves = [move // self._factor for move in moves]
        self._tables = Tables(self._moves, cap, progress=progress)
        self._phases: list[_Source | None] = []  # once they are looked for

    def reaches(self, heap: int) -> bool:
        """Within a part of the budget."""
        return self._source(heap, _OPTIONAL) is not None

    def __getitem__(self, heap: int) -> int:
        return 1 if heap < self._lead else self._needed(heap).symbol((heap - self._lead) // self._factor)

    def why(self, heap: int) -> str:
        return self._needed(heap).why

    def _needed(self, heap: int) -> _Source:
        if source := self._source(heap, STEPS):
            return source
        name = sequence_name("outcome" if self._cap == 1 else "values")
        raise TooLarge(
            f"No theorem was found for the {name} of this game: its runs of heaps do not repeat within the "
            "limit of work, and its moves are too large for a table."
        )

    def _source(self, heap: int, steps: int) -> _Source | None:
        heap = max(heap - self._lead, 0) // self._factor
        if not (table := self._tables.holding(heap, _GLANCE)):
            self._phases = self._phases or [
                _by_phases(self._moves, self._cap) or _by_fan(self._moves, self._cap)
            ]
            if self._phases[0] or not (table := self._tables.holding(heap, steps)):
                return self._phases[0]
        ending = "are proved to repeat" if table.repeats or table.reach is None else "reach that far"
        return _Source(table.symbol, f"from the game's runs of heaps in a mixed radix, which {ending}")


def _by_fan(moves: Sequence[int], cap: int) -> _Source | None:
    if not (found := fan_symbols(moves, cap)):
        return None
    return _Source(found[1], f"from a theorem on a fan of {{{found[0]}}}, whose two sides have tilings")


def _family_of(moves: Sequence[int]) -> MultiFamily | None:
    """If each later move is a small combination of the first two."""
    times = sorted(
        product(range(-_LARGEST_TIMES, _LARGEST_TIMES + 1), repeat=2), key=lambda t: sum(map(abs, t))
    )
    rows = [(0, 1, 0), (0, 0, 1)]
    for move in moves[2:]:
        rows += [(0, i, j) for i, j in times if i * moves[0] + j * moves[1] == move][:1]
    return MultiFamily("ab", tuple(rows)) if 2 < len(moves) == len(rows) else None


def _by_phases(moves: Sequence[int], cap: int) -> _Source | None:
    """The first sample is like the member. Each region that misses the member is cut out of the piece."""
    if not (family := _family_of(moves)):
        return None
    members, chance, budget = views_of(family, None)[0], random.Random(0), Budget()
    system, (a, b) = members.system, moves[:2]
    point: tuple[int, ...] = (a, b)
    if members.division:
        point = (a, *divmod(b, sum(moves[k] for k in members.division.moves)))
    here, left = single(point), members.wide
    spans = [_QUOTIENT_SPAN if k in system.quotient_places else _SPAN for k in range(system.size)]
    for tries in range(_SAMPLES):
        piece = next(piece for piece in pieces_of(left) if here <= piece)
        sample = roomy_point(piece, spans, chance) if tries else _like(point, piece, system.quotient_places)
        if not (proof := rotating(family, members, cap, sample, piece, budget)):
            continue
        entry, region = proof.entry, proof.lengths.region
        if not here <= region:
            left = piece - region
            continue
        assert isinstance(entry, RegionPhases)
        with suppress(NotProved), bounded_work(OPERATIONS):
            if here <= PhaseCheck(entry, members.moves, cap, region).lengths().region:
                why = f"from a theorem on a region of {{{family}}}, whose rows of heaps rotate"
                return _Source(Member(entry, point).symbol, why)
    return None


def _like(point: Sequence[int], piece: isl.Set, quotients: Sequence[int]) -> tuple[int, ...]:
    """A small point of the piece, in about the same proportions."""
    sample = []
    for place, value in enumerate(point):
        aim = min(
            value, _QUOTIENT_SPAN if place in quotients else max(value * _SPAN // point[0], _QUOTIENT_SPAN)
        )
        above = piece & polyhedron(len(point), [added((-aim,), unit_row(place))])
        near = piece.dim_max_val(place) if above.is_empty() else above.dim_min_val(place)
        piece = piece.fix_val(SET, place, near)
        sample.append(near.to_python())
    return tuple(sample)
