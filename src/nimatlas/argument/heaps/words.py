"""A sequence as few named powers, and those powers as they are drawn.

>>> [(power.symbols, power.times[0]) for power in compressed([0, 1] * 9 + [1] * 30) or ()]
[((0, 1), 9), ((1,), 30)]
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from nimatlas.algebra.affine import ONE, ZERO, add, form
from nimatlas.argument.heaps.blocks import Power, fixed
from nimatlas.argument.heaps.frames import Frame, spelled
from nimatlas.claims.arguments import Lines, Run, Word
from nimatlas.claims.proofs.words import power as raised
from nimatlas.claims.prose import Prose, join, marked, say

LONGEST_LITERAL = 40  # symbols
_MOST_POWERS = 60
_MOST_LINES = 30  # of symbols with no pattern
_REPEATS = [re.compile(f"(.{{{width}}})\\1+", re.DOTALL) for width in range(1, 25)]
_SHORTEST_POWER = 10  # symbols, in one game


def names() -> Iterator[str]:
    """For blocks. G, N and P have other meanings."""
    return (f"{letter}{turn if turn > 1 else ''}" for turn in count(1) for letter in "ABCDEFHJKLMQRSTUVWXYZ")


def tidy(powers: Iterable[Power], naming: Iterator[str], short: int = _SHORTEST_POWER) -> list[Power]:
    """The same word, with like neighbours made one, `short` ones written out, and a name for each."""
    merged: list[Power] = []
    for symbols, times, _ in powers:
        width = next(k for k in range(1, len(symbols) + 1) if symbols == symbols[k:] + symbols[:k])
        root = Power(symbols[:width], add(ZERO, times, len(symbols) // width))
        if merged and merged[-1].symbols == root.symbols:
            merged[-1] = Power(root.symbols, add(merged[-1].times, root.times))
        elif times != ZERO:
            merged.append(root)
    joined: list[Power] = []
    for power in merged:
        if len(power.symbols) > 1 and (fixed(power.size) or short) < short:
            power = Power(power.symbols * power.times[0], ONE)
        pair = [*joined[-1:], power]
        if len(pair) == 2 and all(p.times == ONE or (fixed(p.size) or 99) < _SHORTEST_POWER for p in pair):
            symbols = tuple(symbol for each in pair for symbol in each.symbols * each.times[0])
            if len(symbols) <= LONGEST_LITERAL:
                joined[-1] = Power(symbols, ONE)
                continue
        joined.append(power)
    return [power._replace(name=next(naming)) for power in joined]


def compressed(symbols: Sequence[int]) -> list[Power] | None:
    """Powers that spell one game's symbols. None if they would be too many to read."""
    if len(symbols) <= LONGEST_LITERAL:
        return [Power(tuple(symbols), ONE)] if symbols else []
    text, place, powers, loose = "".join(map(chr, symbols)), 0, list[Power](), 0
    while place < len(text):
        found = [match for pattern in _REPEATS if (match := pattern.match(text, place))]
        best = max(found, key=lambda match: len(match[0]) - len(match[1]), default=None)
        if best and len(best[0]) >= _SHORTEST_POWER:
            powers.append(Power(tuple(map(ord, best[1])), form(len(best[0]) // len(best[1]))))
            place, loose = best.end(), 0
        else:
            begun = powers.pop().symbols if loose % LONGEST_LITERAL else ()
            powers.append(Power((*begun, symbols[place]), ONE))
            place, loose = place + 1, loose + 1
        if len(powers) > _MOST_POWERS:
            return _written_out(symbols)
    return powers


def _written_out(symbols: Sequence[int]) -> list[Power] | None:
    starts = range(0, len(symbols), LONGEST_LITERAL)
    return (
        [Power(tuple(symbols[k : k + LONGEST_LITERAL]), ONE) for k in starts]
        if len(starts) <= _MOST_LINES
        else None
    )


class Repeat(NamedTuple):
    """A loop of a word that is ready to print."""

    body: "Sequence[Run | Repeat]"
    text: Prose  # such as "for i = 0, …, n - 1"


def run_of(power: Power, frame: Frame, outcomes: bool, wide: bool = False) -> Run:
    return Run(
        name=power.name,
        symbols=spelled(power.symbols, outcomes, wide),
        count=frame.text(power.times),
        repeats=False,
    )


def drawn(prefix: Sequence[Run | Repeat], cycle: Sequence[Run | Repeat], named: bool = True) -> Word | Lines:
    """A drawing has single loops, told apart by their text. Any other word is written as lines."""
    loops = [item for item in (*prefix, *cycle) if isinstance(item, Repeat)]
    nested = any(isinstance(item, Repeat) for loop in loops for item in loop.body)
    pairs = (pair for part in (prefix, cycle) for pair in pairwise(part))
    if (
        nested
        or not named
        or any(isinstance(a, Repeat) and isinstance(b, Repeat) and a.text == b.text for a, b in pairs)
    ):
        parts = [("First" if cycle else "In order", prefix), ("For ever", cycle)]
        return Lines(
            lines=tuple(say("{}: {}", label, _written(part, named)) for label, part in parts if part)
        )
    runs = (
        run.model_copy(update={"repeats": repeats, "loop": item.text if isinstance(item, Repeat) else None})
        for repeats, part in ((False, prefix), (True, cycle))
        for item in part
        for run in (item.body if isinstance(item, Repeat) else [item])
        if isinstance(run, Run)
    )
    return Word(runs=tuple(runs))


def _written(items: Sequence[Run | Repeat], named: bool) -> Prose:
    parts = (
        say("[ {} {} ]", _written(item.body, named), item.text)
        if isinstance(item, Repeat)
        else f"{item.name}:" * named + marked("word", raised(item))
        for item in items
    )
    return join(" ", parts)
