from itertools import combinations

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nimatlas
from nimatlas.prove.periodicity import check_periodicity
from nimatlas.solvers import subtraction
from nimatlas.solvers.sweeps import Ranks, set_of_rank, solve_ranks

SETS = st.one_of(
    st.sets(st.integers(1, 14), min_size=1),
    st.sets(st.integers(1, 140), min_size=1, max_size=3),
    st.sets(st.sampled_from([1, 62, 63, 64, 65, 127, 128, 129]), min_size=1, max_size=3),
).map(sorted)
QUESTIONS = st.sampled_from([("outcome", False), ("outcome", True), ("values", False)])


@given(SETS, QUESTIONS)
def test_tables_and_periods_equal_the_plain_solver_s(moves, question):
    sequence, misere = question
    cap = len(moves) if sequence == "values" else 1
    assert subtraction.letters(moves, cap, 500, misere).tolist() == oracle.letters(moves, 500, *question)
    assert subtraction.periodicity(moves, cap, misere) == oracle.periodicity(moves, *question)


@given(st.sets(st.integers(1, 9) | st.integers(2000, 6000), min_size=1, max_size=3).map(sorted), QUESTIONS)
def test_periods_with_wide_windows_pass_the_checker(moves, question):
    cap = len(moves) if question[0] == "values" else 1
    found = subtraction.periodicity(moves, cap, question[1])
    assert len(check_periodicity(moves, cap, question[1], found)) == sum(found)


def test_nim_values_past_a_machine_word():
    assert subtraction.letters(range(1, 301), 300, 700).tolist() == [heap % 301 for heap in range(700)]


def test_a_search_that_gives_up_reports_no_period():
    assert subtraction.periodicity((39, 89, 128), 1, budget=5000) is None


@pytest.mark.parametrize("size", [1, 2, 4])
def test_ranks_are_colexicographic_from_any_start(size):
    expected = sorted(combinations(range(1, 10), size), key=lambda moves: moves[::-1])
    assert [set_of_rank(size, rank) for rank in range(len(expected))] == expected
    [batch] = solve_ranks([Ranks(size, 3, len(expected))], "values", False, cores=2)
    assert list(map(tuple, batch.sets.tolist())) == expected[3:]
    assert batch.periods.tolist() == [oracle.periodicity(moves, "values")[1] for moves in expected[3:]]


@pytest.mark.parametrize(
    ("moves", "largest", "sequence", "sums"),
    [  # printed by benchmarks/sweep.c
        (3, 20, "outcome", (1_140, 24_590, 6_609)),
        (3, 128, "outcome", (341_376, 48_730_363, 70_257_029)),
        (3, 128, "values", (341_376, 48_730_363, 73_657_894)),
        ("all", 22, "outcome", (4_194_303, 121_450_365, 15_947_127)),
    ],
)
def test_sweep_checksums(moves, largest, sequence, sums):
    result = nimatlas.sweep(moves, largest, sequence=sequence)
    assert (result.games, result.period_sum, result.preperiod_sum, result.open) == (*sums, 0)


def test_a_sweep_is_the_same_on_any_number_of_cores():
    assert nimatlas.sweep("all", 16, cores=1) == nimatlas.sweep("all", 16, cores=3)


@pytest.mark.parametrize(("largest", "period"), [(7, 22), (10, 45), (14, 94), (18, 314)])
def test_longest_periods_agree_with_oeis_a389689(largest, period):
    assert nimatlas.sweep("all", largest).longest.period == period
