"""Each loop gives the same when it is interpreted, when it is compiled, and when it is cut short between."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from nimatlas import compiling
from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.terms import Periodicity
from nimatlas.compiling import interpretable, jit
from nimatlas.discover import runs
from nimatlas.kinds.chomp.solvers.tables import Outcomes, Values
from nimatlas.kinds.heap.prove.tables import nim_values
from nimatlas.kinds.heap.rules import NOTHING, ONE_HEAP, TWO_HEAPS
from nimatlas.kinds.heap.solvers import kernels as heap_kernels
from nimatlas.kinds.heap.solvers.tables import HeapTable
from nimatlas.kinds.piles.solvers.splits import SplitTables
from nimatlas.kinds.piles.solvers.tables import Tables
from nimatlas.kinds.subtraction.prove.periodicity import check_periodicity
from nimatlas.kinds.subtraction.solvers import tables
from nimatlas.registry.notation import parse_game
from nimatlas.solvers import graphs
from oracles import subtraction
from oracles.heap import CODES, GAMES, game, plain_values
from oracles.piles import rule_texts

PLENTY = 10**7
SHARES = st.floats(0, 1)  # of the turns that the work takes
SETS = st.sets(st.integers(1, 70), min_size=1, max_size=4).map(sorted)
SEQUENCES = st.sampled_from(["outcome", "values", "misere"])
WORDS = st.lists(st.tuples(st.binary(min_size=1, max_size=3), st.integers(1, 40)), max_size=12).map(
    lambda powers: np.frombuffer(b"".join(word * times for word, times in powers), np.uint8) % 3
)


def plainly(result):
    """With the types, for a numpy integer is no number to JSON or to a certificate."""
    if isinstance(result, np.ndarray):
        return str(result.dtype), result.tolist()
    return [*map(plainly, result)] if isinstance(result, tuple | list) else (type(result), result)


def agreed(work, share):
    """What the work gives, which is the same whether the allowance covers all of it, this share, or none."""
    with patch.object(compiling, "allowance", PLENTY):
        interpreted, spent = work(), PLENTY - compiling.allowance
    assert spent < PLENTY, "it was compiled after all"
    for allowance in (int(share * spent), 0):
        with patch.object(compiling, "allowance", allowance):
            assert plainly(work()) == plainly(interpreted)
    return interpreted


@interpretable()
@jit()
def _add_up(totals, times):
    for _ in range(times):
        for place in range(len(totals)):
            totals[place] += 1
    return totals[0] * totals[0]


@pytest.mark.parametrize(("allowance", "is_interpreted"), [(1000, True), (200, False), (1, False)])
def test_a_call_that_overdraws_the_allowance_is_undone(allowance, is_interpreted, monkeypatch):
    monkeypatch.setattr(compiling, "allowance", allowance)
    assert _add_up(totals := np.zeros(3, np.int32), 100) == 10_000
    assert totals.tolist() == [100] * 3
    assert (compiling.allowance > 0) == is_interpreted


def test_a_number_that_overflows_only_in_python_is_left_to_the_compiled_loop(monkeypatch):
    monkeypatch.setattr(compiling, "allowance", 1000)
    assert _add_up(np.array([99_999], np.int32), 1) == 10**10


def test_an_interrupt_leaves_the_arrays_as_they_were(monkeypatch):
    monkeypatch.setattr(compiling, "allowance", 1000)
    totals = np.zeros(3, np.int32)
    interrupted = patch.object(compiling, "affords", side_effect=[True] * 9 + [KeyboardInterrupt])
    with interrupted, pytest.raises(KeyboardInterrupt):
        _add_up(totals, 100)
    assert not totals.any()


@given(SETS, SEQUENCES, st.integers(0, 900), SHARES)
def test_subtraction_games(moves, name, heaps, share):
    sequence, misere = ("outcome", True) if name == "misere" else (name, False)
    cap = len(moves) if name == "values" else 1
    found = agreed(lambda: tables.periodicity(moves, cap, misere), share)
    assert found == subtraction.periodicity(moves, sequence, misere)
    symbols = agreed(lambda: tables.symbols(moves, cap, heaps + 1, misere), share)
    assert symbols.tolist() == subtraction.symbols(moves, heaps + 1, sequence, misere)


@given(SETS, st.integers(1, 400))
def test_a_budget_of_heaps_ends_the_search_alike(moves, budget):
    with patch.object(compiling, "allowance", PLENTY):
        found = tables.periodicity(moves, len(moves), budget=budget)
    assert found == tables.periodicity(moves, len(moves), budget=budget)


@given(SETS, SEQUENCES, st.integers(-1, 1), st.sampled_from([(1, 0), (1, 1), (2, 0), (3, 0)]), SHARES)
def test_the_checker_of_a_period(moves, name, later, longer, share):
    sequence, misere = ("outcome", True) if name == "misere" else (name, False)
    preperiod, period = subtraction.periodicity(moves, sequence, misere)
    claim = Periodicity(preperiod + later, period * longer[0] + longer[1])

    def verdict():
        try:
            return check_periodicity(moves, len(moves) if name == "values" else 1, misere, claim)
        except NotProved as reason:
            return str(reason)

    found = agreed(verdict, share)
    assert isinstance(found, str) == (claim != (preperiod, period))
    assert isinstance(found, str) or found.tolist() == subtraction.symbols(
        moves, sum(claim), sequence, misere
    )


@given(CODES, st.integers(0, 31), st.integers(0, 6000), SHARES)
def test_the_checker_of_a_heap_game_runs_out_of_steps_alike(played, half, steps, share):
    def verdict():
        try:
            return nim_values(played, 90, 2 * half, steps).tolist()
        except NotProved as reason:
            return str(reason)

    found = agreed(verdict, share)
    assert found == plain_values(played, 90) or "budget of steps" in found


@settings(max_examples=40)
@given(GAMES, st.integers(1, 600), SHARES)
def test_heap_games(played, last, share):
    def searched():
        (table := HeapTable(played)).search(last, 10**9)
        return table.values, table.periodicity, table.mask, table.steps

    values = agreed(searched, share)[0][:100].tolist()
    assert values == agreed(lambda: nim_values(played, len(values)), share).tolist()
    assert values == plain_values(played, len(values))


@settings(max_examples=30)
@given(st.one_of(CODES, st.just(game("grundy"))), st.integers(0, 63), st.integers(100, 200_000), SHARES)
def test_heap_games_under_a_mask_and_a_budget(played, mask, steps, share):
    takes = [np.array(played.takes(left, 500), np.int64) for left in (NOTHING, ONE_HEAP, TWO_HEAPS)]
    mask &= -1 if len(set(takes[2] % 2)) < 2 else -2

    def extended():
        values, moves = np.zeros(500, np.uint16), heap_kernels.Moves(*takes, int(played.unequal))
        return heap_kernels.extend(values, 1, moves, mask, steps), values, nim_values(played, 90, mask)

    agreed(extended, share)


@given(WORDS, st.integers(1, 8), st.integers(2, 9), SHARES)
def test_runs_in_a_word(word, longest, shortest, share):
    agreed(lambda: runs.periodic_runs(word, longest, shortest, copies=2), share)
    agreed(lambda: runs.cut_into_powers(word, longest + 12, shortest), share)


@given(st.lists(st.integers(0, 2), min_size=1, max_size=3), st.integers(1, 8), st.integers(0, 3), SHARES)
def test_progressions(rises, passes, first, share):
    counts = np.array([1 + rise * turn for turn in range(passes) for rise in rises] + [9, 1])
    starts, shapes = np.cumsum([0, *counts]), np.arange(len(counts)) % len(rises)
    agreed(lambda: runs.next_progression(starts, counts, shapes, first, 2, 3), share)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9))).map(sorted), st.booleans(), SHARES)
def test_graphs(edges, misere, share):
    sources, targets = np.array(edges, np.int64).reshape(-1, 2).T.copy()
    agreed(lambda: graphs.solve(10, sources, targets, {}, misere), share)


@settings(max_examples=30)
@given(st.lists(st.integers(1, 7), min_size=1, max_size=6), st.booleans(), SHARES)
def test_chomp(rows, misere, share):
    outline = tuple(sorted(rows, reverse=True))
    agreed(lambda: (Outcomes.inside(outline, misere).is_n, Values.inside(outline).values), share)


@settings(max_examples=25)
@given(rule_texts() | st.sampled_from(["a,b -> a,b-k*a; symmetric; where a*b >= 1", "a -> a-k*k"]), SHARES)
def test_pile_games(text, share):
    played = parse_game(text)
    side = {1: 30, 2: 7, 3: 4}[played.piles]
    assume(not played.linear or np.prod(Tables.of(played).hull(side)) < 300)

    def tabulated():
        made = Tables.of(played)
        return made.nim_values(side), made.losing(side, True), made.options(np.argwhere(made.legal(side)))

    agreed(tabulated, share)


@pytest.mark.parametrize("text", ["a -> k,a-k if 2*k < a", "a -> a-k; a -> k,a-k if k < a"])
def test_games_that_split_a_heap(text):
    agreed(lambda: SplitTables(parse_game(text)).nim_values(40), 0.5)
