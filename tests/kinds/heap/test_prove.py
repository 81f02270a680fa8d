import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nimatlas.algebra.verdict import NotProved, Rejected, Undecided
from nimatlas.claims.terms import Periodicity
from nimatlas.claims.theorem import certify
from nimatlas.errors import InputError
from nimatlas.kinds.heap.analysis.certificates import claim_of
from nimatlas.kinds.heap.analysis.periods import searched
from nimatlas.kinds.heap.prove.checker import check, check_periodicity
from nimatlas.kinds.heap.prove.tables import nim_values
from nimatlas.registry.certificates import read_certificate
from oracles.heap import GAMES, game
from oracles.mutants import mutants

TEXTS = ["0.77", "0.137", "4.0", "0.4", "4.005", "all but 2,3", "all but 2,8,10", "powers of 2"]


@pytest.mark.parametrize("text", TEXTS)
def test_a_certificate_that_is_wrong_in_its_numbers_is_refused(text):
    claim = claim_of(searched(game(text), None))
    check(game(text), claim)
    data = json.loads(claim.text())
    wrong = [mutant for path, mutant in mutants(data, 200) if path[0] in ("values", "outcome")]
    wrong += [data | {"mask": mask} for mask in (-2, 2**40)]
    for mutant in [*wrong, data | {"losing": f"({claim.losing}) != (x == 1000000007)"}]:
        with pytest.raises((NotProved, InputError)):
            certify(game(text), read_certificate(json.dumps(mutant).encode()), check)


@given(GAMES, st.integers(0, 255))
def test_of_all_small_claims_only_the_true_one_passes(played, mask):
    values, accepted = nim_values(played, 1500).astype(int), []
    for q in range(7):
        for p in range(1, 13):
            try:
                check_periodicity(played, Periodicity(q, p), int(values[q + p] - values[q]), mask & -2)
                accepted.append((q, p))
            except NotProved:
                pass
    rises = values[1:] - values[:-1]
    true = [(q, p) for p in range(1, 13) for q in range(7) if (rises[q + p :] == rises[q:-p]).all()]
    assert accepted == true[:1]


def test_a_start_of_zeros_proves_no_period():
    with pytest.raises(Rejected, match="do not repeat"):
        check_periodicity(game("0.4"), Periodicity(0, 1))
    with pytest.raises(Rejected, match="do not repeat"):
        check_periodicity(game("0.000000007"), Periodicity(0, 1))


def test_a_large_power_breaks_a_period_that_small_heaps_show():
    with pytest.raises(Rejected, match="do not repeat"):
        check_periodicity(game("powers of 100"), Periodicity(0, 2))
    assert len(check_periodicity(game("powers of 100"), Periodicity(0, 101))) >= 202


def test_an_odd_mask_needs_splits_of_one_parity():
    with pytest.raises(Rejected, match="one parity"):
        check_periodicity(game("0.77"), Periodicity(71, 12), mask=1)


@pytest.mark.parametrize(
    ("text", "claim", "steps"),
    [
        ("grundy", (0, 1), 10**9),
        ("squares", (0, 5), 10**9),
        ("0.6", (10**12, 1), 10**9),
        ("0.77", (71, 12), 50),
    ],
)
def test_what_is_past_the_theorems_or_the_budget_is_undecided(text, claim, steps):
    with pytest.raises(Undecided):
        check_periodicity(game(text), Periodicity(*claim), steps=steps)
