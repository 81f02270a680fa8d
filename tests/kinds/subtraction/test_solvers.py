import csv
import json
import os
import subprocess
import sys
from itertools import combinations
from math import comb
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nimatlas
from nimatlas.kinds.subtraction.prove.periodicity import check_periodicity
from nimatlas.kinds.subtraction.solvers import few_moves, small_sets, sweeps
from nimatlas.kinds.subtraction.solvers import tables as subtraction
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks, set_of_rank, solve_batch, solve_ranks
from oracles import subtraction as oracle

RECORDS = Path(__file__).parents[4] / "shared" / "reference" / "subtraction_records.csv"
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
    assert subtraction.symbols(moves, cap, 500, misere).tolist() == oracle.symbols(moves, 500, *question)
    assert subtraction.periodicity(moves, cap, misere) == oracle.periodicity(moves, *question)


@given(st.sets(st.integers(1, 9) | st.integers(2000, 6000), min_size=1, max_size=3).map(sorted), QUESTIONS)
def test_periods_with_wide_windows_pass_the_checker(moves, question):
    cap = len(moves) if question[0] == "values" else 1
    found = subtraction.periodicity(moves, cap, question[1])
    assert len(check_periodicity(moves, cap, question[1], found)) == sum(found)


def test_nim_values_past_a_machine_word():
    assert subtraction.symbols(range(1, 301), 300, 700).tolist() == [heap % 301 for heap in range(700)]


def test_a_search_that_gives_up_reports_no_period():
    assert subtraction.periodicity((39, 89, 128), 1, budget=5000) is None


@pytest.mark.parametrize("size", [1, 2, 4])
def test_ranks_are_colexicographic_from_any_start(size):
    expected = sorted(combinations(range(1, 10), size), key=lambda moves: moves[::-1])
    assert [set_of_rank(size, rank) for rank in range(len(expected))] == expected
    batches = list(solve_ranks([Ranks(size, 3, len(expected))], "values", False, 2, lambda batch: batch))
    assert [tuple(moves) for batch in batches for moves in batch.ranks.sets().tolist()] == expected[3:]
    periods = [period for batch in batches for period in batch.periods.tolist()]
    assert periods == [oracle.periodicity(moves, "values")[1] for moves in expected[3:]]


@given(st.sets(st.integers(1, 31), min_size=2), st.integers(0, 10**9), QUESTIONS)
def test_lanes_equal_the_plain_solver_and_the_other_kernel(moves, seed, question):
    """Around a random set, with a largest move of up to 32."""
    size, top = len(moves) + 1, max(moves) + 1
    start = min(
        sum(comb(move - 1, k) for k, move in enumerate([*sorted(moves), top], 1)), comb(top, size) - 1
    )
    ranks = Ranks(size, max(start - 2200, comb(top - 1, size)), start + 1)
    batch, sets = solve_batch(ranks, *question), ranks.sets()
    cap = size if question[0] == "values" else 1
    preperiods, periods = subtraction.solve_each(sets, cap)
    assert batch.periods.tolist() == periods.tolist()
    assert batch.preperiods.tolist() == (preperiods + question[1] * sets[:, 0] * (preperiods > 0)).tolist()
    for game in (seed % len(sets), -1):
        assert (batch.preperiods[game], batch.periods[game]) == oracle.periodicity(
            sets[game].tolist(), *question
        )


@pytest.mark.parametrize("seed", range(12))
def test_wide_subsets_and_high_values_equal_the_other_kernel(seed):
    """With over 15 moves, many of these have a nim-value that 16 bits cannot hold."""
    chance = Random(seed)
    top = chance.choice([31, 32, 33, 36, 47, 48])
    first = [*sorted(chance.sample(range(1, top - 1), chance.choice([2, 5, 12, 22, top - 5]))), top]
    masks = small_sets.masks_from([*range(1, len(first) // 2 + 1), *first[len(first) // 2 :]], 3000)
    masks = masks[masks >> top == 0][:: chance.choice([1, 7, 31])][:200]
    for values in (False, True):
        assert_equal_where_solved(
            small_sets.solve_each(masks, values), small_sets.sets_of(masks), values, 0.7
        )


def assert_equal_where_solved(found, sets, values, share):
    solved = found[1] > 0
    expected = subtraction.solve_each(sets[solved], sets.shape[1] if values else 1)
    assert solved.mean() >= share
    assert [lengths[solved].tolist() for lengths in found] == [lengths.tolist() for lengths in expected]


def few_sets(chance, size, top, count):
    """Moves are often small, at a word's edge, or the difference of two others."""
    edges = [m for m in (1, 2, 3, 31, 32, 33, 63, 64, 65, 127, 128, 129, top // 2, top - 1) if m < top]
    sets = []
    while len(sets) < count:
        moves = {
            chance.choice(edges) if chance.random() < 0.3 else chance.randrange(1, top) for _ in range(size)
        }
        moves = chance.sample(sorted(moves), min(size - 1, len(moves)))
        if chance.random() < 0.1:
            moves[-1] = top - moves[0]
        sets += [[*sorted(moves), top]] * (len(set(moves)) == size - 1)
    return np.array(sets)


@pytest.mark.parametrize("values", [False, True])
@pytest.mark.parametrize(
    ("size", "top"), [(3, 49), (3, 64), (3, 65), (3, 128), (3, 191), (3, 700), (3, 2500), (4, 63), (4, 130)]
)
def test_lanes_of_few_moves_equal_the_plain_solver_and_the_other_kernel(size, top, values):
    sets = few_sets(Random(top), size, top, 600)
    preperiods, periods = found = few_moves.solve_each(sets, size if values else 1)
    assert_equal_where_solved(found, sets, values, 0.97)
    for game in np.flatnonzero((periods > 0) & (preperiods + periods < 8 * top))[:4]:
        expected = oracle.periodicity(sets[game].tolist(), "values" if values else "outcome")
        assert (preperiods[game], periods[game]) == expected


@pytest.mark.slow
def test_the_lanes_are_right_for_five_moves_and_on_any_processor(tmp_path):
    """`generic` has the portable shifts, which AVX-512 and ARM get too."""
    variables = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    asked = ["sweep", "--moves", "5", "--max", "52", "--sequence", "values", "--json"]
    printed = json.loads(subprocess.check_output([sys.executable, "-m", "nimatlas", *asked], env=variables))
    assert (printed["period_sum"], printed["preperiod_sum"]) == (209_055_676, 273_277_079)  # by sweep.c


def test_a_game_past_the_budget_is_open_and_the_sweep_goes_on(monkeypatch):
    whole = nimatlas.sweep(3, 40)
    monkeypatch.setattr(sweeps, "_TABLE_HEAPS", 256)
    assert nimatlas.sweep(3, 40) == whole
    monkeypatch.setattr(sweeps, "MOST_HEAPS", 256)
    cut = nimatlas.sweep(3, 40)
    assert (cut.games, cut.as_json()["status"]) == (whole.games, "open")
    assert 0 < cut.open < cut.games / 2
    assert cut.period_sum < whole.period_sum


@pytest.mark.parametrize(
    ("moves", "largest", "sequence", "sums"),
    [  # printed by benchmarks/sweep.c
        (3, 20, "outcome", (1_140, 24_590, 6_609)),
        (3, 128, "outcome", (341_376, 48_730_363, 70_257_029)),
        (3, 128, "values", (341_376, 48_730_363, 73_657_894)),
        ("all", 22, "outcome", (4_194_303, 121_450_365, 15_947_127)),
        ("all", 22, "values", (4_194_303, 131_921_821, 100_961_975)),
        (4, 64, "values", (635_376, 57_143_783, 72_059_365)),
    ],
)
def test_sweep_checksums(moves, largest, sequence, sums):
    result = nimatlas.sweep(moves, largest, sequence=sequence)
    assert (result.games, result.period_sum, result.preperiod_sum, result.open) == (*sums, 0)


def test_a_sweep_is_the_same_on_any_number_of_cores():
    assert nimatlas.sweep("all", 16, cores=1) == nimatlas.sweep("all", 16, cores=3)


@pytest.mark.parametrize("sequence", ["outcome", "values"])
def test_longest_periods_agree_with_the_published_table(sequence):
    if not RECORDS.exists():
        pytest.skip(f"there is no {RECORDS}")
    rows = [row for row in csv.DictReader(RECORDS.read_text().splitlines()) if row["sequence"] == sequence]
    found = [record.period for record in nimatlas.sweep("all", 21, sequence=sequence).records]
    assert found == [int(row["longest_period"]) for row in rows[:21]]


@pytest.mark.parametrize(("largest", "period"), [(7, 22), (10, 45), (14, 94), (18, 314)])
def test_longest_periods_agree_with_oeis_a389689(largest, period):
    assert nimatlas.sweep("all", largest).longest.period == period
