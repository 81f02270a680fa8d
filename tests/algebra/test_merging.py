import random
from functools import reduce
from pathlib import Path

import islpy as isl

import nimatlas
from nimatlas.algebra.merging import coalesced

PIECES = [
    "b = 1 and (3 + a) mod 8 = 0 and (1 + c) mod 4 = 0 and 3 <= c <= a - 2 and 2c <= 2 + a",
    *(
        f"(3 + a) mod 8 = 0 and (2 + b) mod 4 = 0 and (c - 1) mod 4 = 0 and 0 < b <= 2 "
        f"and c <= a - 4b - 8 and {more}"
        for more in ("2c >= 4 + a", "3 + b <= c and 2c <= 2 + a")
    ),
]


def united(conditions):
    return reduce(isl.Set.union, (isl.Set(f"{{ [a, b, c] : {condition} }}") for condition in conditions))


def test_the_result_does_not_depend_on_the_heap():
    """isl's own `coalesce` writes this union in two ways, about equally often."""
    copies = [united(PIECES) for _ in range(20)]
    [text] = {str(coalesced(copy)) for copy in copies}
    assert isl.Set(text).is_equal(united(PIECES)) and isl.Set(text).n_basic_set() == 2


def test_a_set_a_map_and_a_function_keep_their_points():
    chance, fewer = random.Random(0), 0
    for _ in range(25):
        ends = [(chance.randrange(2), chance.randint(0, 9), chance.randint(1, 6)) for _ in range(5)]
        points = united(
            f"a mod 2 = {r} and {low} <= a + b <= {low + more} and c >= 0" for r, low, more in ends
        )
        assert coalesced(points).is_equal(points)
        fewer += coalesced(points).n_basic_set() < points.n_basic_set()
        assert coalesced(isl.Map.from_domain(points)).domain().is_equal(points)
        assert coalesced(points.indicator_function()).is_equal(points.indicator_function())
    assert fewer > 10


def test_no_theorem_in_several_parameters_is_merged_by_isl_alone():
    kind = Path(nimatlas.__file__).parent / "kinds" / "multifamily"
    files = [file for stage in ("analysis", "prove") for file in (kind / stage).rglob("*.py")]
    assert files and not [file.name for file in files if ".coalesce()" in file.read_text()]
