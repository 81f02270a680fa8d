import random
from itertools import product
from operator import mul

import islpy as isl
import numpy as np
import pytest

from nimatlas.algebra.polyhedra import contains, polyhedra, single
from nimatlas.algebra.printing.descriptions import spelled
from oracles import subtraction as oracle

GRID = list(product(range(12), repeat=2))


@pytest.mark.parametrize("seed", range(12))
def test_a_set_with_a_hidden_coordinate_is_read_back_whole(seed):
    chance = random.Random(seed)
    p, q, low, high = chance.randint(2, 3), chance.randint(2, 5), chance.randint(0, 4), chance.randint(0, 4)
    test = f"0 <= k and a - {low} <= {p}*k <= a and b - {high} <= {q}*k + a"
    test += f" and {q}*k <= b + {chance.randint(0, 5)}"
    points = isl.Set(f"{{ [a, b] : a >= 0 and b >= 0 and exists k : {test} }}")
    plain = [any(oracle.python(test, a=a, b=b, k=k) for k in range(12)) for a, b in GRID]
    assert 0 < sum(plain) < len(GRID)
    assert contains(points, np.array(GRID)).tolist() == plain
    text = spelled(points, "ab")
    assert [bool(oracle.python(text, a=a, b=b)) for a, b in GRID] == plain


@pytest.mark.parametrize("seed", range(20))
def test_polyhedra_hold_the_points_at_which_their_rows_are_not_negative(seed):
    """A row may be short, or end in noughts. A polyhedron may have no rows, and a union no polyhedra."""
    chance = random.Random(seed)
    for size, scale in product(range(4), (1, 10**30)):

        def row(size=size, scale=scale):
            numbers = [scale * chance.randint(-3, 4) for _ in range(chance.randint(0, size + 1))]
            return numbers + [0] * chance.randint(0, 2)

        each = [[row() for _ in range(chance.randint(0, 3))] for _ in range(chance.randint(0, 3))]
        points = polyhedra(size, each)
        for point in product(range(-2, 3), repeat=size):
            inside = any(all(sum(map(mul, one, (1, *point))) >= 0 for one in rows) for rows in each)
            assert single(point).is_subset(points) == inside


@pytest.mark.parametrize("row", [(0, 1, 1, 1), (0, 0.5, 1), (0, "1 1", 1)])
def test_a_row_that_does_not_fit_is_refused(row):
    with pytest.raises(ValueError, match=r"more coordinates|format"):
        polyhedra(2, [[row, (0, 1)]])
