import random

import pytest
from sympy import QQ

from nimatlas.algebra.multivariate import MOST_VARIABLES, RING, as_row, of_row


@pytest.mark.parametrize("size", [0, 1, 3, MOST_VARIABLES])
def test_rows_and_polynomials_convert_as_sympy_s_arithmetic_does(size):
    chance = random.Random(size)
    for _ in range(30):
        row = (1, *(chance.choice([0, 0, 1, -6, 10**30]) for _ in range(size)))
        plain = 1 + sum((c * v for c, v in zip(row[1:], RING.gens, strict=False)), RING.zero)
        assert of_row(row) == plain and of_row([QQ(c, 6) for c in row]) == plain / 6
        assert as_row(plain / 6, size) == row and as_row(plain - 1, size) == (0, *row[1:])
