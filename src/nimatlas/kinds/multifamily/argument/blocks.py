"""The blocks of rows with a phase, and the blocks to which each move leads from each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.polyhedra import affine_map, polyhedron, union
from nimatlas.algebra.rows import Row, unit_row
from nimatlas.argument.heaps.words import names
from nimatlas.kinds.multifamily.claims.certificate import Power
from nimatlas.kinds.multifamily.claims.rotation import at_phase
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus
from nimatlas.kinds.multifamily.prove.phases import PhaseCheck
from nimatlas.kinds.multifamily.prove.places import extent
from nimatlas.kinds.multifamily.prove.words import bounds


class Block(NamedTuple):
    name: str
    symbol: int
    exponent: Number
    passes: Row | None  # of the loop in which it lies
    start: Number  # in the first pass
    places: isl.Set


class Target(NamedTuple):
    block: Block
    earlier: bool  # whether it lies in an earlier row
    points: isl.Set


class Blocks:
    """The checker has accepted the rows. A point is (v, u, x), as there."""

    def __init__(self, check: PhaseCheck) -> None:
        entry, self._check, self._names, size = check.entry, check, names(), check.radix.size
        self.first = check.equal(check.phase, entry.first) & check.points
        self.prefix = list(self._blocks(entry.prefix, check.start, self.first))
        ends = [((0,), 1), *((row.start, row.over) for row in entry.rows[1:]), (entry.modulus, 1)]
        self.phases = [polyhedron(size, bounds(check.phase, *pair)) & check.points for pair in pairwise(ends)]
        self.rows = [
            list(self._blocks(row.word, check.zero, phases))
            for row, phases in zip(entry.rows, self.phases, strict=True)
        ]
        self.in_rows = [block for row in self.rows for block in row]

    def _blocks(self, word: Sequence[Power], start: Number, points: isl.Set) -> Iterator[Block]:
        for power in word:
            if isinstance(power.base, int):
                places = self._check.spelled([power], start, points)[power.base]
                yield Block(next(self._names), power.base, power.exponent, None, start, places)
            else:
                inner = start
                for k, (symbol, (length,)) in enumerate(power.base):
                    assert isinstance(symbol, int)
                    alone = tuple(Power(int(j != k), other.exponent) for j, other in enumerate(power.base))
                    places = self._check.spelled([Power(alone, power.exponent)], start, points)[0]
                    yield Block(next(self._names), symbol, [(0,), length], power.exponent[0], inner, places)
                    inner = minus(inner, [(0,), length], -1)
            start = minus(start, extent(power), -1)

    def own(self, block: Block, phase: Row, points: isl.Set) -> isl.Set:
        """The block's heaps in the row of this phase, where x counts from the block's start."""
        check, radix = self._check, self._check.radix
        coordinates, parts = list(map(unit_row, range(check.count))), []
        points &= radix.normal(radix.heap) & polyhedron(radix.size, radix.heap[:1])
        points &= polyhedron(radix.size, bounds(phase, ((0,), 1), (check.entry.modulus, 1)))
        heap = minus(radix.heap, at_phase(block.start, check.count, phase), -1)
        for part, digits in radix.carried(heap, points):
            to = affine_map(radix.size, [*coordinates, phase, *digits])
            parts.append(part & block.places.preimage_multi_aff(to))
        return coalesced(union(radix.size, parts))

    def targets(self, phase: Row, heap: Number, points: isl.Set, at_start: bool = False) -> list[Target]:
        """Where a heap lies that counts from a row's start. `at_start`, the prefix comes before that row."""
        check, radix = self._check, self._check.radix
        before, found = check.negative(heap, points), []
        for earlier, some in ((True, before), (False, points - before)):
            blocks, parts = self.in_rows, check.located(phase, heap, some)
            if earlier and at_start:
                blocks = self.prefix
                parts = ((part, check.map_to(phase, digits)) for part, digits in radix.carried(heap, some))
            located = list(parts)
            for block in blocks:
                hits = (part & block.places.preimage_multi_aff(to) for part, to in located)
                if not (hit := union(radix.size, hits)).is_empty():
                    found.append(Target(block, earlier and not at_start, hit))
        return found

    def opening(self) -> Iterator[tuple[int, Block, Number, isl.Set]]:
        """The heaps whose moves may reach the prefix, after their row's number, their block and its start."""
        check, radix = self._check, self._check.radix
        for block in self.prefix:
            yield 0, block, block.start, self.own(block, check.phase, self.first)
        waiting: list[tuple[int, Row, Number, isl.Set]] = [(1, check.phase, check.zero, self.first)]
        for number, phase, offset, points in waiting:
            for block in self.in_rows:
                start = minus(at_phase(block.start, check.count, phase), offset, -1)
                short = minus(minus(radix.heap, start, -1), check.entry.moves[-1])
                yield number, block, start, check.negative(short, self.own(block, phase, points))
            for part, length, later in check.turns(phase, points):
                end = minus(offset, length, -1)
                if not (near := check.negative(minus(end, check.entry.moves[-1]), part)).is_empty():
                    waiting.append((number + 1, later, end, near))
