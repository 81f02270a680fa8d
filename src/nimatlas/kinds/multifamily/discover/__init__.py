"""The distances at which a table nearly repeats. They make good units for writing its heaps.

>>> best_lags(np.array([0, 1, 0, 1, 2] * 9), [2, 3, 5, 10])
[5, 10, 2, 3]
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_MOST_HEAPS = 400_000  # that are compared


def mismatch(table: NDArray[np.uint16], lag: int) -> float:
    """The share of heaps whose symbol is not that of the heap `lag` later."""
    size = min(len(table) - lag, _MOST_HEAPS)
    return np.count_nonzero(table[:size] != table[lag : lag + size]) / size if size > 0 else 1.0


def best_lags(table: NDArray[np.uint16], lags: Sequence[int]) -> list[int]:
    """The best first. A lag's multiples do about as well as it does, so a long one must earn its length."""
    return sorted(lags, key=lambda lag: (mismatch(table, lag) * lag**0.5, lag))
