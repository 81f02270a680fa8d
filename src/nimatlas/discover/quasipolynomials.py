"""Fit a polynomial to the end of a run of samples, with some samples to spare.

>>> polynomial, start = eventual_polynomial([(n, 7 if n < 3 else n * n) for n in range(12)])
>>> polynomial.formula("n"), start
('n**2', 3)
"""

from collections.abc import Sequence

from nimatlas.algebra.polynomial import Polynomial

HIGHEST_DEGREE = 3
_SPARE = 3  # samples that must confirm a fit


def eventual_polynomial(points: Sequence[tuple[int, int]]) -> tuple[Polynomial, int] | None:
    """The polynomial of least degree through the last points, and the least n from which it holds."""
    for degree in range(min(HIGHEST_DEGREE, len(points) - _SPARE - 1) + 1):
        polynomial = Polynomial.through(points[-degree - 1 :])
        held = next((k for k, (n, y) in enumerate(reversed(points)) if polynomial(n) != y), len(points))
        if held > degree + _SPARE:
            return polynomial, points[-held][0]
    return None
