"""What `tables` gives, a heap at a time, for as long as that is quicker than starting its kernels.

A table is a text, with a character for each symbol. Once it has repeated, the rest is copied.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from nimatlas.claims.terms import Periodicity
from nimatlas.compiling import affords


def periodicity(moves: Sequence[int], cap: int, budget: int) -> Periodicity | None:
    """Under normal play. None leaves it to the kernels."""
    return next(filter(None, (_repeat(table, moves[-1]) for table in _tables(moves, cap, budget))), None)


def symbols(moves: Sequence[int], cap: int, heaps: int) -> NDArray[np.uint16] | None:
    """Under normal play. None leaves it to the kernels."""
    for table in _tables(moves, cap, heaps):
        if len(table) < heaps and (found := _repeat(table, moves[-1])):
            table += table[-found.period :] * ((heaps - len(table)) // found.period + 1)
        if len(table) >= heaps:
            return np.frombuffer(table.encode("utf-16-le"), "<u2", heaps).astype(np.uint16)
    return None


def _tables(moves: Sequence[int], cap: int, most: int) -> Iterator[str]:
    """Ever longer ones, of up to `most` heaps."""
    powers: list[int] = []  # 2^symbol
    table, below, width = "", (1 << int(cap)) - 1, int(moves[-1])
    while len(table) < most:
        count = min(max(len(table) // 2, 2 * width), most - len(table))
        if not affords(count * (len(moves) + 3) // 5 + width // 32):
            return
        powers = powers[-width:] or [0] * width  # a negative heap has none
        for _ in range(count):
            seen = 0
            for move in moves:
                seen |= powers[-move]
            powers.append(~seen & seen + 1 if ~seen & below else below + 1)
        table += "".join([chr(power.bit_length() - 1) for power in powers[width:]])
        yield table


def _repeat(table: str, width: int) -> Periodicity | None:
    """The nearest copy of the last window is a least period before it."""
    backwards = table[::-1]  # since only `find`, and not `rfind`, takes linear time
    if (period := backwards.find(backwards[:width], 1)) < 0:
        return None
    start = len(table) - int(width) - period
    while start and table[start - 1] == table[start - 1 + period]:
        start -= 1
    return Periodicity(start, period)
