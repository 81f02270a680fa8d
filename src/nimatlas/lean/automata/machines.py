"""The library's machines again, in Python, to find the tables and hints that the kernel is to check.

A machine's states are numbers. It reads columns of digits, in which track 0 is the least significant.
Nothing here is trusted: a table that differs from the library's machine is rejected by Lean.

>>> from nimatlas.algebra.numerations import NUMERATIONS
>>> table, _, work = tabulated(linear(NUMERATIONS["base-2"], True, [1, -1], 0), NUMERATIONS["base-2"], 2)
>>> table.moves, table.finals, table.text
(((0, 1, 1, 0), (1, 1, 1, 1)), (True, False), '⟨1, 4, 0xf6, 0x1⟩')
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import mul, or_
from typing import NamedTuple

import numpy as np

from nimatlas.algebra.automata import Automaton, Digits
from nimatlas.algebra.numerations import Numeration
from nimatlas.algebra.verdict import Undecided
from nimatlas.lean.files import NotExportable

MOST_IN_A_STEP = 115_000  # transitions. The kernel keeps some 10 kB for each, until the step ends
_BITS = 80_000  # of large numbers, that take as much memory as a transition
_MOST_COLUMNS = 2**11
_LONGEST = 2**14  # bits of a numeral
_HALF = 2**31
_TOO_LARGE = "one of its automata is too large for the kernel"


@dataclass(frozen=True)
class Table:
    moves: tuple[tuple[int, ...], ...]
    finals: tuple[bool, ...]

    @property
    def width(self) -> int:
        return (len(self.finals) - 1).bit_length()

    @property
    def text(self) -> str:
        moves = _packed(self.width, [state for row in self.moves for state in row])
        stride = self.width * len(self.moves[0])
        return f"⟨{self.width}, {stride}, {moves}, {_packed(1, self.finals)}⟩"


class Machine(NamedTuple):
    start: int
    row: Callable[[int], Sequence[int]]  # the next state for each column
    final: Callable[[int], bool]
    extra: Callable[[int], int] = lambda _: 0  # the kernel's work at a state besides its row, in transitions


def columns(numeration: Numeration, tracks: int) -> list[list[int]]:
    radix = numeration.radix
    if radix**tracks > _MOST_COLUMNS:
        raise NotExportable(f"an automaton on {tracks} numbers has too many columns of digits for the kernel")
    return [[column // radix**k % radix for k in range(tracks)] for column in range(radix**tracks)]


def tabulated(machine: Machine, numeration: Numeration, tracks: int) -> tuple[Table, str, int]:
    """The least table that behaves as the machine, the `Labels` that show it, and the work to check them."""
    states, numbers, rows, work = [machine.start], {machine.start: 0}, [], 0
    for state in states:
        row = machine.row(state)
        if (work := work + len(row) + machine.extra(state) + 10) > MOST_IN_A_STEP:
            raise NotExportable(_TOO_LARGE)
        for new in row:
            if numbers.setdefault(new, len(states)) == len(states):
                states.append(new)
        rows.append([numbers[new] for new in row])
    if (work := work + len(states) ** 2 * max(states).bit_length() // (2 * _BITS)) > MOST_IN_A_STEP:
        raise NotExportable(_TOO_LARGE)
    finals = np.array([machine.final(state) for state in states])
    try:
        least = Automaton(Digits(numeration), ("",) * tracks, np.array(rows, np.int32), finals).minimal()
    except Undecided as reason:
        raise NotExportable(str(reason)) from None
    table = Table(tuple(map(tuple, least.moves.tolist())), tuple(least.accepting.tolist()))
    labels = {0: 0}
    for number, row in enumerate(rows):
        labels.update(zip(row, table.moves[labels[number]], strict=True))
    states.sort()
    width, named = states[-1].bit_length(), _packed(table.width, [labels[numbers[m]] for m in states])
    return table, f"⟨{len(states)}, {width}, {_packed(width, states)}, {table.width}, {named}⟩", work


def product(
    verdict: Callable[[bool, bool], bool], first: Table, second: Table, parts: Iterable[Sequence[int]]
) -> Machine:
    """`parts` has, for each column, the column that each table reads of it."""
    pairs, width = list(parts), first.width

    def row(state: int) -> list[int]:
        left, right = first.moves[state % 2**width], second.moves[state >> width]
        return [left[c] + (right[d] << width) for c, d in pairs]

    return Machine(
        0, row, lambda state: verdict(first.finals[state % 2**width], second.finals[state >> width])
    )


def subsets(numeration: Numeration, table: Table) -> tuple[Machine, int]:
    """The machine that guesses track 0, and the columns of zeros after which it starts."""
    radix, seen = numeration.radix, set[int]()

    @cache
    def guesses(guess: int) -> list[int]:
        row, digits = table.moves[guess // 2], range(1 if guess % 2 else radix)
        return [
            reduce(or_, (1 << 2 * row[column + digit] + (digit == numeration.p) for digit in digits))
            for column in range(0, len(row), radix)
        ]

    def row(state: int) -> list[int]:
        return [reduce(or_, sets) for sets in zip(*map(guesses, _members(state)), strict=True)]

    def extra(state: int) -> int:
        new = set(_members(state)) - seen
        seen.update(new)
        steps, bits = (
            len(new) * len(table.moves[0]) + 4 * state.bit_count(),
            len(table.moves[0]) << table.width,
        )
        return steps + steps * bits // _BITS

    start, zeros = 1, 0
    while (more := row(start)[0]) != start:
        if not more & 1 or zeros > 2 * len(table.finals):
            raise NotExportable("the automaton does not ignore leading zeros")
        start, zeros = more, zeros + 1
    final = sum(3 << 2 * state for state, accepts in enumerate(table.finals) if accepts)
    return Machine(start, row, lambda state: bool(state & final), extra), zeros


def linear(numeration: Numeration, exact: bool, weights: Sequence[int], constant: int) -> Machine:
    """For a form that is at least 0, or that is 0 if `exact`. `prove/automata/relations` has the idea."""
    if max(map(abs, [constant, *weights])) > MOST_IN_A_STEP:
        raise NotExportable("a number in a formula is too large for automata")
    p, q = numeration.p, numeration.q
    gains = [sum(map(mul, weights, column)) for column in columns(numeration, len(weights))]

    def halves(state: int) -> tuple[int, int]:
        return state % 2**32 - _HALF, (state >> 32) - _HALF

    def settled(sign: int, x: int, y: int) -> bool:
        least = sign * x - sum(max(-sign * weight, 0) for weight in weights)
        return max(0, -sign * constant) < min(least, (p + q) * least) + sign * y

    def stays(state: int) -> bool:
        return settled(1, *halves(state)) or settled(-1, *halves(state))

    def row(state: int) -> list[int]:
        x, y = halves(state)
        if stays(state):
            return [state] * len(gains)
        return [p * x + y + gain + _HALF + (q * x + _HALF << 32) for gain in gains]

    def final(state: int) -> bool:
        value = sum(halves(state)) + constant
        return value == 0 if exact else value >= 0

    return Machine(_HALF + (_HALF << 32), row, final, lambda state: 20 + 6 * len(gains) * (not stays(state)))


def reader(moves: Sequence[Sequence[int]], accepting: Sequence[int], start: int = 0) -> Machine:
    """The kernel walks along these lists."""
    each = len(moves[0]) * (3 + len(moves[0]) // 8) + len(accepting) // 2
    return Machine(start, moves.__getitem__, set(accepting).__contains__, lambda state: each + state // 3)


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (last := bits.bit_length() - 1)
        bits ^= 1 << last


def _packed(width: int, entries: Sequence[int]) -> str:
    return _numeral("".join(format(entry, f"0{width}b") for entry in reversed(entries)))


def _numeral(bits: str) -> str:
    """Lean's time to read a numeral grows with the square of its length."""
    if len(bits := bits.lstrip("0") or "0") <= _LONGEST:
        return hex(int(bits, 2))
    low = len(bits) // 2
    return f"(Nat.add (Nat.shiftLeft {_numeral(bits[:-low])} {low})\n    {_numeral(bits[-low:])})"
