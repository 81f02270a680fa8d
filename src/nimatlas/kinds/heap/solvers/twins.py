"""The innermost loops of `kernels`, done by numpy, for a table too small to compile anything for."""

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.uint16]

NO_OPTION = 2**15 + 1  # above every value in a table


def clear(seen: NDArray[np.uint8], count: int) -> None:
    seen[:count] = 0


def mark(seen: NDArray[np.uint8], options: Values, words: NDArray[np.uint64], count: int) -> None:
    if count > 0:
        seen.put(options[:count], 1)


def left_by(options: Values, values: Values, heap: int, takes: NDArray[np.int64], count: int) -> None:
    if count:
        options[:count] = values[heap - takes[:count]]


def nim_sums(options: Values, values: Values, left: int, mirror: Values, right: int, count: int) -> None:
    if count > 0:
        options[:count] = values[left : left + count] ^ mirror[right : right + count]


def occurs(wanted: np.uint16, values: Values, left: int, mirror: Values, right: int, count: int) -> bool:
    return count > 0 and wanted in values[left : left + count] ^ mirror[right : right + count]


def rare_splits(
    options: Values,
    values: Values,
    heaps: NDArray[np.uint32],
    theirs: Values,
    count: int,
    rest: int,
    unequal: int,
) -> int:
    while count and heaps[count - 1] >= rest:
        count -= 1
    if count:
        options[:count] = values[rest - heaps[:count]] ^ theirs[:count]
        if unequal:
            options[:count][2 * heaps[:count] == rest] = NO_OPTION
    return count
