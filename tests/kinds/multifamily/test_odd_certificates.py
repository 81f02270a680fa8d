"""Certificates that no search writes. Each gets a verdict, and all that an accepted one says is true."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from nimatlas.algebra.cells import Cell, Residue
from nimatlas.algebra.partitions import Index
from nimatlas.algebra.verdict import Rejected
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate
from nimatlas.kinds.multifamily.claims.parts import joined
from nimatlas.kinds.multifamily.prove import checker
from nimatlas.kinds.multifamily.prove.census import small_parameters
from nimatlas.kinds.multifamily.rules import MultiFamily
from oracles.subtraction import python

SEEDS = Path(__file__).parents[3] / "fuzz" / "seeds"


def seed(name):
    return json.loads((SEEDS / f"regions-{name}.json").read_text())


def read(data):
    return RegionCertificate.model_validate_json(json.dumps(data))


def check(claim):
    checker.check(checker.game_of(claim), claim)


def test_a_region_that_is_shown_under_a_gcd_must_have_one():
    """On b = 3a the period of {a,b} is half of a + b."""
    data = seed("summary")
    wide, thin = data["summary"]["groups"]
    wide.update(period=None, is_gcd=True)
    check(read(data))
    wide["shown"] += thin["shown"]
    with pytest.raises(Rejected, match="differs from the cases at a = 1, b = 3"):
        check(read(data))


@pytest.mark.parametrize(
    ("place", "change", "reason"),
    [
        (1, {"division": {"letters": "a", "moves": [7]}}, "no move"),
        (1, {"sectors": [{"sides": [[3, 2]], "preperiod": [0, 0], "period": [1, 0]}]}, "no window"),
    ],
)
def test_a_part_with_no_case_is_checked_too(place, change, reason):
    data = seed("parts")
    theorem = data["parts"][place]["theorem"]
    theorem.update(cases=[], complete=False)
    check(joined(data["given"], read(data).parts))
    theorem.update(change)
    with pytest.raises(Rejected, match=reason):
        check(joined(data["given"], read(data).parts))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"division": {"letters": "z", "moves": [2], "less": [0, 1]}}, "no parameter"),
        ({"complete": False, "rest": [{"when": "True", "outside": [10**12]}]}, "no such case"),
        ({"sectors": [{"sides": [[3 * 10**8, 1]], "preperiod": [0, 0], "period": [0, 1]}]}, "limit"),
    ],
)
def test_a_malformed_part_is_rejected(change, reason):
    data = seed("parts")
    data["parts"][1]["theorem"].update(change)
    with pytest.raises(Rejected, match=reason):
        check(read(data))


@pytest.mark.parametrize(
    "given",
    ["a < 10**30", "a % 10**30 != 5", "(2**61 + 1)*a > (2**60 - 5)*b", "(2**61*a + b) % 10**19 < 10**18"],
)
def test_small_members_are_counted_exactly_whatever_the_numbers(given):
    family = MultiFamily.read("a,b")
    found = small_parameters(family, checker.members_of(family, given, None), 30)
    plain = [[a, b] for a, b in product(range(1, 31), repeat=2) if a < b and python(given, a=a, b=b)]
    assert plain and found.tolist() == plain


def test_small_members_with_huge_parameters_are_found():
    family = MultiFamily.read("c,b-1000c,2a-1000b")
    found = small_parameters(family, checker.members_of(family, None, None), 20)
    plain = [
        moves
        for moves in product(range(1, 21), range(1, 21), range(2, 21, 2))
        if moves[0] < moves[1] < moves[2]
    ]
    assert sorted(family.member(values).moves for values in found.tolist()) == plain


def test_a_point_is_placed_in_a_class_of_a_huge_modulus():
    index = Index([Cell.everything(1).meeting([Residue(0, 10**30, 1)])])
    assert index.places(np.array([[0], [1], [-1]])).tolist() == [-1, 0, -1]
