"""Blocks: powers laid out along the heaps. A *strip* is a part of one, from which each move reaches one.

>>> from nimatlas.algebra.affine import form
>>> row = laid([Power((0,), form(1, 1), "A"), Power((1,), form(1, 1), "B")], ZERO)
>>> for strip in strips(row, Zone(), row[1], [ONE]):
...     print(strip.start[:2], strip.end[:2], strip.targets[0].name)
(1, 1) (2, 1) A
(2, 1) (2, 2) B
"""

from collections.abc import Iterable, Iterator, Sequence
from math import lcm
from typing import NamedTuple

from nimatlas.algebra.affine import ONE, ZERO, Form, add, is_constant, subtract
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.prove.zones import Fork, Zone

Symbols = tuple[int, ...]
Span = tuple[Form, Form]  # every move from the first to the second

ABSENT = -1  # the symbol of a heap that does not exist
ENDLESS: Form = (10**18, 10**18, 0, 0)  # the end of a block that goes on for ever
_MOST_FORKS = 60  # in one block


class Power(NamedTuple):
    symbols: Symbols
    times: Form
    name: str = ""

    @property
    def size(self) -> Form:
        return add(ZERO, self.times, len(self.symbols))


class Block(NamedTuple):
    """The heaps from `start` up to `end`, on which the symbols repeat, counted from `origin`."""

    name: str
    symbols: Symbols
    origin: Form
    start: Form
    end: Form
    shift: Form = ZERO  # added to a place in an earlier period, it gives the place within that period
    earlier: bool = False  # whether it lies in an earlier period or pass
    is_literal: bool = False  # whether it has its symbols only once

    def read(self, zone: Zone, place: Form, width: int) -> Symbols:
        """The symbols from this place on, as if the block had no end."""
        count = len(self.symbols)
        phase = zone.remainder(subtract(place, self.origin), count)
        return tuple(self.symbols[(phase + k) % count] for k in range(width))


class Strip(NamedTuple):
    """Its `symbols`, and those that each move `reaches`, repeat to its end, which may cut them short."""

    zone: Zone
    start: Form
    end: Form
    symbols: Symbols
    targets: tuple[Block, ...]
    reaches: tuple[Symbols, ...]

    @property
    def is_spelled(self) -> bool:
        """Whether the symbols are all that it has."""
        return subtract(self.end, self.start) == (len(self.symbols), 0, 0, 0)


def size(powers: Iterable[Power]) -> Form:
    total = ZERO
    for power in powers:
        total = add(total, power.size)
    return total


def laid(powers: Iterable[Power], start: Form) -> list[Block]:
    blocks = []
    for power in powers:
        blocks.append(
            Block(
                power.name, power.symbols, start, start, add(start, power.size), is_literal=power.times == ONE
            )
        )
        start = blocks[-1].end
    return blocks


def is_endless(place: Form) -> bool:
    return place[1] > ENDLESS[1] // 2


def fixed(length: Form) -> int | None:
    return length[0] if is_constant(length) else None


def strips(
    row: Sequence[Block], zone: Zone, source: Block, moves: Sequence[Form], modulus: int = 1
) -> Iterator[Strip]:
    """The strips of `source`, whose options lie in `row`. Their symbols go on for a multiple of `modulus`."""
    if not all(zone.ordered(add(row[0].start, move), source.start) for move in moves):
        raise Unreadable
    waiting, forks = [(zone, source.start, [0] * len(moves))], 0
    while waiting:
        zone, start, places = waiting.pop()
        try:
            while not zone.ordered(source.end, start):
                for k, move in enumerate(moves):
                    while zone.ordered(add(row[places[k]].end, move), start):
                        places[k] += 1
                targets = tuple(row[place] for place in places)
                ends = [
                    source.end,
                    *(add(block.end, move) for block, move in zip(targets, moves, strict=True)),
                ]
                end, *others = sorted(ends, key=lambda f: (f[1], f[0]))
                for other in others:
                    end = end if zone.ordered(end, other) else other
                period = lcm(modulus, *(len(block.symbols) for block in (source, *targets)))
                if width := zone.at_most(subtract(end, start), period):
                    pairs = zip(targets, moves, strict=True)
                    reaches = tuple(block.read(zone, subtract(start, move), width) for block, move in pairs)
                    yield Strip(zone, start, end, source.read(zone, start, width), targets, reaches)
                start = end
        except Fork as fork:
            if (forks := forks + 1) > _MOST_FORKS:
                raise Unreadable from None
            waiting += [(part, start, list(places)) for part in reversed(fork.zones)]


def moved(place: Form, by: int) -> Form:
    return add(place, ONE, by)
