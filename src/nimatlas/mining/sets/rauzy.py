"""The period that the Arnoux–Rauzy algorithm predicts for three moves. Conditions call it `rauzy`.

It is a function of the moves, for conjectures to name. No guesser, solver or checker uses it.

>>> predicted_periods(np.array([[360, 620, 1127], [3, 5, 9], [1, 3, 4]])).tolist()
[1487, 2, 0]
"""

from math import gcd

import numpy as np

from nimatlas.claims.prose import say
from nimatlas.kinds.subtraction.solvers.tables import Integers
from nimatlas.solvers.decorators import kernel, part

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
    if sets.shape[1] == 3:
        a, b, c = np.ascontiguousarray(sets.T, np.int64)
        _predict(a, b, c, periods)
    return periods


@part
def _centre(x: int, y: int, z: int) -> tuple[int, int, int]:
    """For three positive numbers, the triple that the same steps take to (1, 1, 1).

    The numbers at the start are x times the first of three vectors, plus y and z times the others.
    """
    u, v, w = (1, 0, 0), (0, 1, 0), (0, 0, 1)
    while 2 * max(x, y, z) > x + y + z:
        if y > x + z:
            x, y, u, v = y, x, v, u
        elif z > x + y:
            x, z, u, w = z, x, w, u
        times = (x - 1) // (y + z)  # the steps in a row that lower this number
        x -= times * (y + z)
        v = v[0] + times * u[0], v[1] + times * u[1], v[2] + times * u[2]
        w = w[0] + times * u[0], w[1] + times * u[1], w[2] + times * u[2]
    return u[0] + v[0] + w[0], u[1] + v[1] + w[1], u[2] + v[2] + w[2]


@kernel
def _predict(least: Integers, middle: Integers, largest: Integers, periods: Integers) -> None:
    for row in range(len(periods)):
        a, b, c = least[row], middle[row], largest[row]
        if c == a + b:
            continue
        i, y, z = _centre(a, b if c > a + b else 2 * b - c, abs(c - a - b))
        j = y if c > a + b else i + y - z
        k = i + j + (z if c > a + b else -z)
        # The signs of the differences between the three ratios
        first = np.sign((a + b) * (i + k) - (a + c) * (i + j))
        second = np.sign((a + c) * (j + k) - (b + c) * (i + k))
        third = np.sign((b + c) * (i + j) - (a + b) * (j + k))
        period = 0
        for total, one, other in ((a + b, first, third), (a + c, second, first), (b + c, third, second)):
            if one * other >= 0:  # it is neither above both nor below both
                period = gcd(period, total) if period else total
        periods[row] = period
