"""Statements about lengths as Lean files."""

from pathlib import Path

import pytest
from in_lean import accepted, evaluated, needs_lean, trusted

import nimatlas
from nimatlas.lean.files import NotExportable
from nimatlas.registry.certificates import load
from nimatlas.registry.lean import export
from oracles.lengths import described

SEEDS = Path(__file__).parents[3] / "fuzz" / "seeds"


def exported(name, **changes):
    return export(load(SEEDS / f"{name}.json").model_copy(update=changes), SEEDS)


def test_a_full_statement_is_about_all_sets_of_its_size():
    made = exported("lengths-all-sets")
    assert made.statement == ":\n    (∀ a b c : Int, 0 < a ∧ a < b ∧ b < c → Holds [a, b, c])"


def test_members_whose_moves_are_out_of_order_are_stated_apart():
    assert "(Holds (1) [1])" in exported("lengths").statement


def test_fergusons_shift_takes_nothing_from_a_theorem():
    made = exported("lengths", given=None, condition="misere_period == outcome_period")
    assert made.lemmas == ("LengthFacts",)


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("ward", {}, "gcd of the sums"),
        ("lengths", {"condition": "outcome_period % divisor == 0"}, "greatest common divisor"),
        ("lengths", {"condition": "outcome_period <= n*n"}, "by linear steps"),
    ],
)
def test_what_is_missing_is_named(name, changes, reason):
    with pytest.raises(NotExportable, match=reason):
        exported(name, **changes)


@pytest.mark.slow
@needs_lean
def test_lean_accepts_just_the_true_statements():
    two = nimatlas.check("a,b", "outcome_period == smallest + largest", given="gap <= smallest").certificate
    true = [exported("lengths"), exported("lengths-all-sets"), export(two)]
    false = [
        exported("lengths-all-sets", condition="values_period <= c"),
        export(two.model_copy(update={"condition": "outcome_period < a + b"})),
    ]
    assert accepted(true + false) == [True] * len(true) + [False] * len(false)


@pytest.mark.slow
@needs_lean
def test_the_measures_are_the_sets():
    sets = [(3,), (2, 7), (1, 2, 3), (2, 3, 9), (1, 4, 6, 9), (3, 4, 5, 11, 12)]
    names = ["size", "smallest", "largest", "gap", "odd", "mirrored"]
    found = evaluated(trusted(exported("lengths")), [f"{list(map(list, sets))}.map {name}" for name in names])
    assert found == [[described(moves)[name] for moves in sets] for name in names]
