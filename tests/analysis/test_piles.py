from itertools import product

import pytest
from oracle import python

import nimatlas
from nimatlas.analysis.piles import Box, solve_box
from nimatlas.analysis.trees import Shape, findings
from nimatlas.games import reference
from nimatlas.games.piles import PileGame
from nimatlas.solvers.trees import TreeSize


@pytest.mark.parametrize("piles", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("convention", ["normal", "misere"])
def test_the_rule_of_nim_is_found_and_not_called_proved(piles, convention):
    game = PileGame.nim(piles)
    solution = solve_box(Box(game, convention, 15))
    assert solution.status == "checked"
    for position, lost in reference.losing(
        game.options, product(range(5), repeat=piles), convention == "misere"
    ).items():
        assert python(solution.losing, **dict(zip(game.letters, position, strict=True))) == lost


def test_the_sum_of_the_other_two_dies_at_3_5_6():
    rule, dead = solve_box(Box(PileGame.nim(3), "normal", 31), with_dead_guesses=True).findings
    assert rule.claim["losing"] == "a ^ b ^ c == 0"
    assert "the largest pile is the sum of the other two" in dead.statement
    assert (dead.status, dead.counterexample) == ("refuted", {"a": 3, "b": 5, "c": 6})


def test_wythoff_s_game_is_outside_the_space_of_candidates():
    assert solve_box(Box(PileGame("wythoff", ((1, 0), (0, 1), (1, 1))), "normal", 63)).status == "open"


def test_check_gives_the_least_counterexample_or_the_range():
    assert nimatlas.check("nim", "a ^ b ^ c == 0 and max(a, b, c) < 6").counterexample == {
        "a": 0,
        "b": 6,
        "c": 6,
    }
    assert nimatlas.check("nim", "a == b", piles=2).status == "checked"


def test_the_table_has_the_nim_sums():
    assert all(a ^ b == value for a, b, _, value in nimatlas.table("nim", 9, piles=2).rows())


def test_a_closed_form_that_fails_on_a_later_start_is_refuted():
    shape = Shape.staircases(10)
    sizes = {start: TreeSize(n + 1 + (n == 9), 1) for (n,), start in shape.starts.items()}
    finding = next(findings("nim", shape, sizes))
    assert (finding.status, finding.counterexample) == ("refuted", {"n": 9})
