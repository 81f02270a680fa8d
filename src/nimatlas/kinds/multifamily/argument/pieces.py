"""Pieces: parts of a word's cells, from each of which every move reaches one cell. They give a strategy."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.polyhedra import polyhedron
from nimatlas.algebra.rows import Row, added
from nimatlas.argument.heaps.recurrence import mex
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.kinds.multifamily.argument.letters import rows_of
from nimatlas.kinds.multifamily.prove.layout import Layout
from nimatlas.kinds.multifamily.prove.mixed_radix import Number

_MOST_PIECES = 400
_MOST_TRIED = 4  # pieces, for each move and each row


class Target(NamedTuple):
    cell: int | None  # None where the move is too large
    earlier: bool = False  # whether it lies in an earlier period


class Piece(NamedTuple):
    cell: int
    points: isl.Set
    rows: list[Row]  # that say which heaps it has
    targets: tuple[Target, ...]


class Cells:
    """Those of a word's cells that have heaps."""

    def __init__(self, layout: Layout) -> None:
        self.layout, size = layout, layout.radix.size
        self.heaps = layout.folded if layout.wraps else layout.below(layout.end)
        every = {k: polyhedron(size, cell.rows) for k, cell in enumerate(layout.cells)}
        self.sets = {k: points for k, points in every.items() if not points.is_disjoint(self.heaps)}

    def reached(self, distance: Number, points: isl.Set) -> dict[Target, isl.Set]:
        """For each cell, the points from which the heap so far back lies in it."""
        layout, found = self.layout, dict[Target, isl.Set]()
        negative = polyhedron(layout.radix.size, [added((-1,), layout.radix.heap[0], -1)])
        for part, to in layout.back(distance, points):
            before = part & negative.preimage_multi_aff(to)
            options = [] if layout.wraps else [(Target(None), before)]
            for earlier, some in ((False, part - before), (True, before))[: 1 + layout.wraps]:
                if not some.is_empty():
                    options += [
                        (Target(k, earlier), some & cell.preimage_multi_aff(to))
                        for k, cell in self.sets.items()
                    ]
            for target, inside in options:
                if not inside.is_empty():
                    found[target] = found[target] | inside if target in found else inside
        return found

    def described(self, points: isl.Set) -> Iterator[tuple[isl.Set, list[Row]]]:
        """Convex parts that make up the points, each with the rows that tell it from the other heaps."""
        size, parts = self.layout.radix.size, coalesced(points).get_basic_sets()
        each = [
            rows_of(part.detect_equalities().remove_redundancies()) for part in parts if not part.is_empty()
        ]
        if len(each) > 1:  # they may be apart only because the region is not convex
            common = [row for row in dict.fromkeys(chain(*each)) if points <= polyhedron(size, [row])]
            each = [common] if self.heaps & polyhedron(size, common) <= points else each
        for rows in each:
            exact = self.heaps & polyhedron(size, rows)
            for row in sorted(rows, key=lambda row: -sum(map(bool, row[1:]))):
                fixes_a_digit = added((), row, -1) in rows and any(
                    row[self.layout.count + 1 + self.layout.wraps :]
                )
                fewer = [other for other in rows if other != row]
                if not fixes_a_digit and self.heaps & polyhedron(size, fewer) <= exact:
                    rows = fewer
            yield exact, rows

    def pieces(self, outcomes: bool) -> list[Piece]:
        """Raises `Unreadable` unless each has the mex of its targets."""
        layout, found = self.layout, list[Piece]()
        reach = [self.reached(move, self.heaps) for move in layout.word.moves]
        for k, cell in self.sets.items():
            parts: list[tuple[isl.Set, tuple[Target, ...]]] = [(cell & self.heaps, ())]
            for each in reach:
                near = [(target, points) for target, points in each.items() if not points.is_disjoint(cell)]
                parts = [
                    (both, (*targets, target))
                    for part, targets in parts
                    for target, points in near
                    if not (both := part & points).is_empty()
                ]
            for part, targets in parts:
                for some in (targets, [target for target in targets if not target.earlier]):
                    least = mex([layout.cells[cell].symbol for cell, _ in some if cell is not None])
                    if layout.cells[k].symbol != (min(least, 1) if outcomes else least):
                        raise Unreadable
                found += [Piece(k, points, rows, targets) for points, rows in self.described(part)]
            if len(found) > _MOST_PIECES:
                raise Unreadable
        return found


def strategy(layout: Layout, pieces: Sequence[Piece]) -> list[tuple[list[Row], int]]:
    """Tests, each with the place of its move. A piece's tests are dropped while its move still wins."""
    size, left, rules = layout.radix.size, coalesced(layout.folded - layout.losing), []
    wins = [layout.winning(move) for move in layout.word.moves]
    waiting = [piece for piece in pieces if not piece.points.is_disjoint(left)]
    while not (last := [move for move, won in enumerate(wins) if left <= won]):
        options = []
        for move, won in enumerate(wins):
            losses = coalesced(left - won)
            for piece in [p for p in waiting if p.points.is_disjoint(losses)][:_MOST_TRIED]:
                rows = piece.rows
                for row in piece.rows:
                    if losses.is_disjoint(polyhedron(size, fewer := [r for r in rows if r != row])):
                        rows = fewer
                if losses.is_disjoint(met := polyhedron(size, rows)):
                    options.append((sum(p.points <= met for p in waiting), -len(rows), -move, rows))
        if not options or not max(options)[0]:
            raise Unreadable
        *_, move, rows = max(options)
        rules.append((rows, -move))
        left = coalesced(left - polyhedron(size, rows))
        waiting = [piece for piece in waiting if not piece.points.is_disjoint(left)]
    return [*rules, ([], last[0])]
