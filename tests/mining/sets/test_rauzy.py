from fractions import Fraction
from itertools import combinations
from math import gcd

import numpy as np
import pytest

from nimatlas.errors import InputError
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep
from nimatlas.mining.sets.conditions import judged_on
from nimatlas.mining.sets.rauzy import MEANING, predicted_periods
from nimatlas.mining.sets.stated import read
from nimatlas.mining.table import Effort
from oracles.lengths import described


def step_by_step(a, b, c):
    if c == a + b:
        return 0
    numbers, steps = [a, b, c - a - b] if c > a + b else [a, 2 * b - c, a + b - c], []
    while 2 * max(numbers) > sum(numbers):
        steps.append(numbers.index(max(numbers)))
        numbers[steps[-1]] = 2 * max(numbers) - sum(numbers)
    numbers = [1, 1, 1]
    for place in reversed(steps):
        numbers[place] = sum(numbers)
    x, y, z = numbers
    i, j, k = (x, y, x + y + z) if c > a + b else (x, x + y - z, 2 * x + y - 2 * z)
    ratios = {a + b: Fraction(a + b, i + j), a + c: Fraction(a + c, i + k), b + c: Fraction(b + c, j + k)}
    return gcd(*(total for total, ratio in ratios.items() if ratio == sorted(ratios.values())[1]))


def test_it_agrees_with_the_algorithm_taken_one_step_at_a_time():
    far = np.sort(np.random.default_rng(0).integers(1, 4000, (500, 3))) + np.arange(3)
    sets = [*combinations(range(1, 31), 3), *far.tolist()]
    assert predicted_periods(np.array(sets)).tolist() == [step_by_step(*moves) for moves in sets]


def test_it_is_the_period_on_the_first_wedge_and_half_of_the_second():
    sets = [(a, b, c) for a, b, c in combinations(range(1, 36), 3) if a + b < c < 2 * b < 4 * a]
    second = [(a, b, c) for a, b, c in combinations(range(1, 36), 3) if 2 * a < 2 * b - 2 * a < c < a + b]
    sets += [(a, b, c) for a, b, c in second if c <= 3 * a or 2 * c <= 3 * b - a] + [(31, 45, 83)]
    assert predicted_periods(np.array(sets)).tolist() == [described(s)["values_period"] for s in sets]


@pytest.mark.parametrize(
    ("given", "status"), [("b <= 2*a and c > a + b", "checked"), ("c != a + b", "refuted")]
)
def test_a_conjecture_that_names_it_says_what_it_means_and_is_never_proved(given, status):
    sweep = Sweep(3, 20)
    found = judged_on(sweep, *read(sweep, "values_period == rauzy", given), effort=Effort(2)).finding
    assert found.status == status and MEANING in found.statement and found.theorem is None


@pytest.mark.parametrize("moves", [2, 4, None])
def test_only_three_moves_may_name_it(moves):
    with pytest.raises(InputError, match="rauzy"):
        read(Sweep(moves, 9), "values_period == rauzy", None)
