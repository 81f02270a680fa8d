"""The period that the Arnoux–Rauzy algorithm predicts for three moves. Conditions call it `rauzy`.

It is a function of the moves, for conjectures to name. No guesser, solver or checker uses it.

>>> predicted_periods(np.array([[360, 620, 1127], [3, 5, 9], [1, 3, 4]])).tolist()
[1487, 2, 0]
"""

import numpy as np

from nimatlas.claims.prose import say
from nimatlas.kinds.subtraction.solvers.tables import Integers

MEANING = say(
    "Here $rauzy$ comes from the Arnoux–Rauzy algorithm. Start from the numbers $a$, $b$ and $c - a - b$, "
    "or from $a$, $2*b - c$ and $a + b - c$ if $c < a + b$. While one exceeds the sum of the other two, "
    "subtract that sum from it. Put 1 for all three and undo the steps: that is the start for some moves "
    "$i$, $j$ and $k$. Then $rauzy$ is the numerator of the median of $(a + b)/(i + j)$, $(a + c)/(i + k)$ "
    "and $(b + c)/(j + k)$, unreduced, or the gcd of the numerators that tie for it."
)


def predicted_periods(sets: Integers) -> Integers:
    """0 where the algorithm has no start: if there are not three moves, or c = a + b."""
    periods = np.zeros(len(sets), np.int64)
    if sets.shape[1] != 3:
        return periods
    rows = np.flatnonzero(sets[:, 2] != sets[:, 0] + sets[:, 1])
    a, b, c = moves = sets[rows].T.astype(np.int64)
    above = c > a + b
    i, y, z = _centres(np.column_stack([a, np.where(above, b, 2 * b - c), abs(c - a - b)])).T
    j = np.where(above, y, i + y - z)
    centre = np.array([i, j, i + j + np.where(above, z, -z)])
    sums, counts = moves.sum(axis=0) - moves, centre.sum(axis=0) - centre
    excess = sums[:, None] * counts[None] - sums[None] * counts[:, None]
    is_median = ((excess > 0).sum(axis=1) < 2) & ((excess < 0).sum(axis=1) < 2)
    periods[rows] = np.gcd.reduce(sums * is_median, axis=0)
    return periods


def _centres(triples: Integers) -> Integers:
    """For each row of positive numbers, the triple that the same steps take to (1, 1, 1)."""
    centres = np.ones_like(triples)
    rows = np.flatnonzero(2 * triples.max(axis=1) > triples.sum(axis=1))
    if len(rows):
        smaller, each = triples[rows], np.arange(len(rows))
        place, largest = smaller.argmax(axis=1), smaller.max(axis=1)
        rest = smaller.sum(axis=1) - largest
        times = (largest - 1) // rest  # the steps in a row that lower this number
        smaller[each, place] -= times * rest
        undone = _centres(smaller)
        undone[each, place] += times * (undone.sum(axis=1) - undone[each, place])
        centres[rows] = undone
    return centres
