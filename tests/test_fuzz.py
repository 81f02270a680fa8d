"""The fuzz targets' oracles, on a few seeded mutations. `python -m fuzz` runs them for longer."""

import json
from collections import Counter
from importlib import import_module
from random import Random

import pytest

from fuzz import TARGETS, certificates
from fuzz.verdicts import verdict
from oracles.certificates import require_true

MUTATIONS = {"notation": 1500, "rules": 300, "formulas": 400, "certificates": 200}


@pytest.mark.parametrize("name", TARGETS)
def test_only_a_clear_refusal_or_a_right_answer_comes_out(name):
    target, chance, counts = import_module(f"fuzz.{name}"), Random(1), Counter()
    accepted = list(target.SEEDS)
    assert {verdict(target, seed) for seed in accepted} == {"accepted"}
    for _ in range(MUTATIONS[name]):
        data = target.mutate(chance.choice(accepted), chance)
        counts[result := verdict(target, data)] += 1
        accepted += [data] * (result == "accepted")
    assert min(counts["accepted"], counts["refused"]) > MUTATIONS[name] // 20


@pytest.mark.parametrize(
    ("seed", "true", "false"),
    [
        ("subtraction", '"preperiod": 8', '"preperiod": 9'),
        ("family-values", '"period": "3"', '"period": "6"'),
        ("family-misere", '"misere"', '"normal"'),
        ("conjecture", "x % (n+1) == 0", "x % (n+2) == 0"),
        ("heap", '"preperiod": 71', '"preperiod": 70'),
        ("piles-automaton", '"accepting": [0]', '"accepting": [1]'),
        ("piles-formula", "b//2", "b"),
        ("regions-phases", '"first": [0, 0, 0]', '"first": [1, 0, 0]'),
        ("regions-parts", '"preperiod": [14, 1]', '"preperiod": [14, 2]'),
        ("regions", "c <= 3*a", "c <= 5*a"),
        ("conjecture-regions", "< b and", "< a and"),
    ],
)
def test_brute_force_would_notice_a_false_claim(seed, true, false):
    text = (certificates.FOLDER / f"{seed}.json").read_text()
    with pytest.raises(AssertionError):
        require_true(json.loads(text.replace(true, false)), certificates.FOLDER)
