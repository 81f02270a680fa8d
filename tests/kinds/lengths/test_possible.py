"""No point at which a condition has a truth is left out, whatever Python makes of it there."""

import random
from contextlib import suppress
from itertools import product
from math import gcd

import numpy as np
import pytest

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.multivariate import RING, value_at
from nimatlas.algebra.polyhedra import contains
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.kinds.lengths.prove.possible import possible
from nimatlas.kinds.lengths.prove.quotients import OverGcd
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from oracles.subtraction import python

SPACES = {
    "one parameter": (Coordinates("a"), "a >= 1", [range(1, 80)]),
    "two": (Coordinates("ab"), "0 < a < b", [range(1, 25)] * 2),
    "divided": (Coordinates("ab", "b", "2*a + 1"), "0 < a < b", [range(1, 8), range(14), range(16)]),
}
NUMBERS = ["({} + {})", "({} - {})", "({} * {})", "min({}, {})", "max({}, {})", "gcd({}, {})", "abs({} - {})"]
NUMBERS += ["({} % 4)", "({} // 3)", "({} % a)", "({} // a)", "({} % period)", "({} // period)", "({} < {})"]
NUMBERS += ["(-{})", "({} ** 2)", "({} ^ {})", "({} if a % 2 == 0 else {})"]
TESTS = [
    "{} < {}",
    "{} == {}",
    "{} >= {}",
    "{} != {}",
    "{} <= {} < {}",
    "{} in ({}, {})",
    "{} not in (0, {})",
]
TESTS += ["{} > {} or {} == {}", "not ({} > {} and {} <= {})", "{} > {} if a > 3 else {} < {}"]


def require_nothing_lost(space, count, depth, over_gcd=False):
    (system, domain, axes), chance = SPACES[space], random.Random(depth)
    where, grid = system.points(domain, system.space), np.array(list(product(*axes)))
    points, (first, *_, last) = grid[contains(where, grid)], 2 * [*system.values.values()]
    period, names, exact = (
        (first * last + last * last) * 2 + first,
        [*system.parameters, "period", "unknown"],
        0,
    )

    forms = (first, system.digits["b"][-1]) if over_gcd else (RING.one,)
    period = first * (2 * last + forms[-1]) if over_gcd else period
    lengths = {"period": OverGcd(period, forms) if over_gcd else period}

    def number(left):
        if over_gcd and chance.random() < 0.3:
            return chance.choice(
                ["period", "gcd(a, b)", "gcd(b, 2*a)", "(a*b // gcd(b, a))", "(period*gcd(a, b))"]
            )
        if not left or chance.random() < 0.2:
            return chance.choice([*names[:-1] * 2, "unknown", "1", "6", "50"])
        return chance.choice(NUMBERS).format(number(left - 1), number(left - 1))

    for _ in range(count):
        text, truth = chance.choice(TESTS).format(*(number(depth) for _ in range(4))), chance.random() < 0.5
        with suppress(Undecided), bounded_work(300_000):
            kept = possible(system, lengths, [(Formula.parse(text, names).condition, truth)], where)
            code, held = compile(text, "condition", "eval"), []
            for at in points.tolist():
                values = dict(
                    zip(
                        names,
                        (
                            *system.parameters_at(at),
                            int(value_at(period, at)) // gcd(*(int(value_at(f, at)) for f in forms)),
                            sum(at) % 7 - 2,
                        ),
                        strict=True,
                    )
                )
                held.append(bool(python(code, **values)) == truth)
            assert contains(kept, points)[held].all(), text
            exact += contains(kept, points).tolist() == held
    assert exact > count / 12


@pytest.mark.parametrize("space", ["one parameter", "two"])
def test_no_point_is_lost(space):
    require_nothing_lost(space, 7, 1)


@pytest.mark.slow
@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize(("count", "depth"), [(80, 1), (30, 2)])
def test_no_point_is_lost_by_many_conditions(space, count, depth):
    require_nothing_lost(space, count, depth)


@pytest.mark.slow
@pytest.mark.parametrize("space", ["two", "divided"])
def test_no_point_is_lost_where_the_period_has_a_gcd(space):
    require_nothing_lost(space, 16, 0, over_gcd=True)
    require_nothing_lost(space, 12, 1, over_gcd=True)
