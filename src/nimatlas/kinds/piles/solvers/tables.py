"""Outcomes and nim-values of a pile game over a box, from its rules alone.

Moves may leave the box, so the work is done in a larger one that holds all that can be reached.
Its cells are taken in an order in which options come first.

>>> from nimatlas.registry.notation import parse_game
>>> np.argwhere(Tables.of(parse_game("wythoff")).losing(8, misere=False)).tolist()
[[0, 0], [1, 2], [2, 1], [3, 5], [4, 7], [5, 3], [7, 4]]
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache, reduce
from math import prod
from typing import TYPE_CHECKING

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.polyhedra import polyhedron, row_of
from nimatlas.algebra.presburger import axis, linear
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import bounded_work
from nimatlas.errors import InputError, TooLarge
from nimatlas.kinds.piles.rules.endings import Ranking, ranking_of
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.moves import simple_enough
from nimatlas.kinds.piles.rules.queries import Queries, queries_of
from nimatlas.kinds.piles.solvers import kernels
from nimatlas.kinds.piles.solvers.kernels import Truths
from nimatlas.kinds.piles.solvers.limits import (
    MOST_CELLS,
    MOST_STEPS,
    Sides,
    amount,
    largest_of,
    too_many_moves,
)
from nimatlas.kinds.piles.solvers.nests import Integers, Nests
from nimatlas.progress import Progress, silent

if TYPE_CHECKING:
    from nimatlas.kinds.piles.solvers.explored.tables import ExploredTables

MOST_OPTIONS = 2**25  # that are listed at once
_SORTED_COST = 5
_BATCHES, _SMALLEST_BATCH = 64, 1024  # of cells, between two reports of progress
_ROUNDS = 12  # of applying the moves, before isl is asked for their closure
_FEW_PILES = 5  # with more, that closure takes seconds, or fails
_FEW_PIECES = 23  # of the legal positions; with more, their moves are too many pieces to make loops of
_FEW_CELLS = 2**24  # with more, options are tested for legality themselves, and not looked up in a table
_TESTED_AT_ONCE = 2**16


def box(sides: tuple[int, ...]) -> isl.Set:
    axes = list(map(unit_row, range(len(sides))))
    return polyhedron(len(sides), [*axes, *(added([side - 1], axes[k], -1) for k, side in enumerate(sides))])


def cells_of(points: isl.Set, shape: tuple[int, ...]) -> Truths:
    """A set of positions, as a table. Few piles take part in most constraints, so those are small arrays."""
    return _inside(points, np.indices(shape, np.int64, sparse=True))


def _inside(points: isl.Set, piles: Sequence[Integers]) -> Truths:
    """Which positions are in the set. Each pile has an array, and those are broadcast together."""

    def evaluated(form: isl.Aff, known: list[Integers]) -> Integers:
        """Rounded down. `known` has the piles, and then the quotients that isl has defined from them."""
        (constant, *weights), divisor = row_of(form)
        terms = [(weight, known[k]) for k, weight in enumerate(weights) if weight]
        if abs(constant) + divisor + sum(abs(w) * (1 + int(abs(v).max())) for w, v in terms) >= 2**62:
            raise TooLarge("The numbers in this condition are too large to tabulate it.")
        total: Integers = sum((weight * values for weight, values in terms), np.array(constant))
        return total // divisor

    table = np.zeros(np.broadcast_shapes(*(pile.shape for pile in piles)), bool)
    for piece in points.compute_divs().get_basic_sets():
        known = list(piles)
        for quotient in range(piece.dim(isl.dim_type.div)):
            known.append(evaluated(piece.get_div(quotient), known))
        tests = [(evaluated(c.get_aff(), known), c.is_equality()) for c in piece.get_constraints()]
        held = [values == 0 if equality else values >= 0 for values, equality in tests]
        table |= reduce(np.logical_and, (part for part in held if not part.all()), np.ones((), bool))
    return table


@dataclass(frozen=True, eq=False)
class Tables:
    moves: Queries
    ranking: Ranking
    _kept_legal: list[Truths] = field(default_factory=list, repr=False)

    @staticmethod
    def of(game: PileGame) -> "Tables | ExploredTables":
        """Explored tables are never shared: a function may change, and a budget counts only new work."""
        if game.linear:
            return Tables.linear(game)
        from nimatlas.kinds.piles.solvers.explored.tables import ExploredTables

        return ExploredTables(game)

    @staticmethod
    @lru_cache(maxsize=16)
    def linear(game: PileGame) -> "Tables":
        return Tables(queries_of(game), ranking_of(game))

    def losing(
        self,
        side: Sides,
        misere: bool,
        cells: int = MOST_CELLS,
        steps: int = MOST_STEPS,
        progress: Progress = silent,
    ) -> Truths:
        """Which positions with all piles below `side` are P, with one axis for each pile."""
        shape = self.hull(side, cells)
        if self._sifts:
            is_p = self._legal_cells(shape).copy()
            is_p &= not misere or cells_of(self.moves.legal.apply(self.moves.loose.reverse()), shape)
        else:
            is_p = cells_of(self._relation.domain() if misere else self.moves.legal, shape)
        flat, loops, left = is_p.ravel(), self._backward.within(shape), steps
        for batch in self._batches(shape, progress):
            left = kernels.sieve(loops, np.array(shape), batch, flat, left)
            _require_steps(left, steps, side)
        return is_p[tuple(map(slice, self._sides(side)))]

    def nim_values(
        self, side: Sides, steps: int = MOST_STEPS, progress: Progress = silent
    ) -> NDArray[np.int32]:
        """An illegal position gets 0."""
        shape = self.hull(side, MOST_CELLS // 2)
        loops = self._forward.within(shape)
        cells = np.flatnonzero(self._legal_cells(shape)) if self._sifts else range(prod(shape))
        sample = np.array(cells[:: len(cells) // 997 | 1], np.int32)  # to refuse before the work
        share = steps * len(sample) // max(1, len(cells))
        _require_steps(kernels.rehearse(loops, np.array(shape), sample, share // 2), steps, side)
        values = np.zeros(shape, np.int32)
        if self._sifts:  # an illegal cell gets a value that no mex reaches
            values[~self._legal_cells(shape)] = values.size
        seen, left = np.full(values.size + 1, -1, np.int32), steps
        for batch in self._batches(shape, progress):
            batch = batch[values.ravel()[batch] == 0] if self._sifts else batch
            left = kernels.mexes(loops, np.array(shape), batch, values.ravel(), seen, left)
            _require_steps(left, steps, side)
        if self._sifts:
            values[~self._legal_cells(shape)] = 0
        return values[tuple(map(slice, self._sides(side)))]

    def legal(self, side: int) -> Truths:
        return cells_of(self.moves.legal, (side,) * self.moves.piles)

    def options(self, positions: Integers) -> tuple[Integers, Integers]:
        """The row of each move's position, and where it leads. A move that two rules allow comes twice."""
        piles, positions = self.moves.piles, np.ascontiguousarray(positions, np.int64)
        loops = self._forward.within((2**31,) * piles)
        count = kernels.list_options(loops, positions, np.empty((0, 1 + piles), np.int64), MOST_OPTIONS)
        if count > MOST_OPTIONS:
            raise TooLarge(f"There are more than the limit of {MOST_OPTIONS:,} moves to list.")
        found = np.empty((count, 1 + piles), np.int64)
        kernels.list_options(loops, positions, found, MOST_OPTIONS)
        if self._sifts:
            found = found[self._legal_rows(found[:, 1:])]
        return found[:, 0], found[:, 1:]

    def reach(self, start: isl.Set) -> isl.Set:
        """A set that holds all that can be reached from `start`."""
        relation, found = self._relation, start.intersect(self.moves.legal)
        with bounded_work():
            for _ in range(_ROUNDS):
                if (after := found.apply(relation)).is_subset(found):
                    return found
                found = found.union(after).coalesce()
                if found.n_basic_set() > 2 * _ROUNDS:
                    break
            closure, _ = relation.transitive_closure()
            return found.union(found.apply(closure))

    def hull(self, side: Sides, cells: int = MOST_CELLS) -> tuple[int, ...]:
        """The sides of a box that holds all that can be reached from piles below `side`."""
        shape = self._sides(side)
        cost = 1 if self._axes else _SORTED_COST
        if self._raises_piles and prod(shape) <= cells:
            shape = self._widened(shape, cells // cost)
        if prod(shape) * cost > cells:
            raise TooLarge(
                f"Piles up to {largest_of(side)} need {amount(prod(shape))} cells, "
                f"or {amount(Decimal(6 * cost * prod(shape)) / 10**9, 1)} GB. "
                f"The memory limit is {cells // cost:,} cells: ask for smaller piles."
            )
        return shape

    def _widened(self, shape: tuple[int, ...], cells: int) -> tuple[int, ...]:
        pooled = tuple(1 + sum(shape[pile] - 1 for pile in pool) for pool in self._pools)
        if pooled and prod(pooled) <= cells:
            return pooled
        try:
            with simple_enough():
                reached = self.reach(box(shape))
        except InputError:
            if pooled:
                return pooled
            raise
        tops = [reached.dim_max_val(pile) for pile in range(len(shape))]
        if any(top.is_infty() for top in tops):
            raise TooLarge("No box was found that holds all that this game's moves can reach.")
        return tuple(map(max, shape, (top.to_python() + 1 if top.is_int() else 0 for top in tops)))

    @cached_property
    def _pools(self) -> list[set[int]]:
        """For each pile, a set of piles with it whose sum no move raises. [] for few piles, or if none."""
        piles = range(self.moves.piles)
        if len(piles) <= _FEW_PILES:
            return []
        changes, pools = self.moves.loose.deltas(), [{pile} for pile in piles]
        for pool in pools:
            while not (
                rising := changes & linear([int(k in pool) for k in piles], -1).nonneg_set()
            ).is_empty():
                if not (feeding := {k for k in piles if rising.dim_min_val(k).is_neg()} - pool):
                    return []
                pool |= feeding
        return pools

    def _legal_rows(self, positions: Integers) -> Truths:
        shape = tuple((positions.max(axis=0, initial=0) + 1).tolist())
        if prod(shape) <= _FEW_CELLS:
            looked_up: Truths = self._legal_cells(shape)[tuple(positions.T)]
            return looked_up
        parts = np.array_split(positions, 1 + len(positions) // _TESTED_AT_ONCE)
        return np.concatenate([_inside(self.moves.legal, list(part.T)) for part in parts])

    def _legal_cells(self, shape: tuple[int, ...]) -> Truths:
        """Which cells of a box are legal. The table is kept, since a play's boxes lie inside one another."""
        kept = self._kept_legal
        if not kept or any(map(int.__gt__, shape, kept[0].shape)):
            kept[:] = [cells_of(self.moves.legal, shape)]
        return kept[0][tuple(map(slice, shape))]

    @cached_property
    def _sifts(self) -> bool:
        """Whether moves are made as the rules allow, and illegal options are dropped afterwards."""
        return self.moves.legal.n_basic_set() > _FEW_PIECES and not _raises(self.moves.loose)

    @cached_property
    def _relation(self) -> isl.Map:
        with simple_enough():
            return self.moves.relation

    def _sides(self, side: Sides) -> tuple[int, ...]:
        return (side,) * self.moves.piles if isinstance(side, int) else side

    @cached_property
    def _raises_piles(self) -> bool:
        return _raises(self.moves.loose) and _raises(self._relation)

    @cached_property
    def _axes(self) -> list[int] | None:
        """An order of the piles in which every move is lexicographically downward, if there is one."""
        if not self._raises_piles:
            return list(range(self.moves.piles))
        changes, left, axes = self._relation.deltas(), list(range(self.moves.piles)), []
        while left:
            pile = next((k for k in left if not changes.dim_max_val(k).is_pos()), None)
            if pile is None:
                return None
            changes = changes.intersect(axis(pile, self.moves.piles).zero_set())
            axes.append(left.pop(left.index(pile)))
        return axes

    def _batches(self, shape: tuple[int, ...], progress: Progress) -> Iterator[NDArray[np.int32]]:
        """All cells, with options first. Where their own order does that, no list of them is made."""
        cells, order = prod(shape), None if self._axes == list(range(len(shape))) else self._order(shape)
        for start in range(0, cells, size := max(_SMALLEST_BATCH, cells // _BATCHES)):
            progress("cells tabulated", start, cells)
            stop = min(start + size, cells)
            yield np.arange(start, stop, dtype=np.int32) if order is None else order[start:stop]

    def _order(self, shape: tuple[int, ...]) -> NDArray[np.int32]:
        if self._axes:
            return np.arange(prod(shape), dtype=np.int32).reshape(shape).transpose(self._axes).ravel()
        grid = np.ix_(*map(np.arange, shape))
        keys = [reduce(np.add, map(np.multiply, weights, grid)).ravel() for weights in self.ranking[::-1]]
        return np.lexsort(keys).astype(np.int32)

    @cached_property
    def _forward(self) -> Nests:
        return Nests.of(self.moves.loose if self._sifts else self._relation)

    @cached_property
    def _backward(self) -> Nests:
        """From a position to those that can move to it. Illegal ones too: marking them N does no harm."""
        return Nests.of(self.moves.loose.reverse())


def _raises(moves: isl.Map) -> bool:
    changes = moves.deltas()
    return any(changes.dim_max_val(pile).is_pos() for pile in range(changes.dim(isl.dim_type.set)))


def _require_steps(left: int, steps: int, side: Sides) -> None:
    if left < 0:
        raise too_many_moves(steps, side)
