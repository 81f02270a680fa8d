"""Positions near or past the limits of a table: what answers them, what is reported, and what is spared."""

from functools import reduce
from itertools import combinations, product
from math import isqrt
from operator import xor

import numpy as np
import pytest

import nimatlas
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.claims.automata import DigitAutomaton
from nimatlas.claims.questions import Question
from nimatlas.errors import TooLarge
from nimatlas.kinds.heap.analysis import periods as heap_periods
from nimatlas.kinds.heap.solvers.tables import HeapTable
from nimatlas.kinds.piles.analysis.search import RuleSearch
from nimatlas.kinds.piles.notation.parser import pile_game
from nimatlas.kinds.piles.player.theorems import p_options
from nimatlas.kinds.piles.solvers.tables import Tables
from nimatlas.progress import silent
from nimatlas.registry.notation import parse_game
from oracles.heap import game as heap_game
from oracles.heap import misere_is_p
from oracles.piles import Brute

HUGE = 10**12


def sizes_left(advice):
    return [tuple(map(int, move.to[0].rpartition(":")[2].split(","))) for move in advice.winning_moves]


@pytest.mark.parametrize(
    ("rules", "misere"),
    [
        ("a,b -> a-k,b; a,b -> a-k,b-k; symmetric", False),
        ("a,b -> a-k,b; a,b -> a-k,b-k; symmetric", True),
        ("a,b -> a-k,2*k if k <= b", False),  # a pile grows
        ("a,b -> a-k,b; symmetric; where a != b", False),
        ("a,b -> a-k,b if k % 2 == 1; a,b -> a,b//2 if b > 0", True),  # quotients are hidden tracks
        ("a,b -> a-k,b; a,b -> a,b-k; where a >= b", False),
    ],
)
def test_a_theorem_gives_the_winning_moves_of_brute_force(rules, misere):
    game, brute = parse_game(rules), Brute(rules, misere)
    theorem = RuleSearch(game, Question("misere" if misere else "normal")).basis.certificate
    for state in filter(brute.legal, [(0, 0), (1, 0), (1, 2), (3, 3), (4, 7), (8, 5), (12, 11), (13, 2)]):
        winning = sorted(filter(brute.is_p, brute.options(state)), key=lambda option: (sum(option), option))
        assert p_options(game, theorem, state, 99, silent) == (None if brute.is_p(state) else winning)


def test_wythoff_is_played_on_piles_of_a_thousand_digits():
    n = 10**999
    lower = (n + isqrt(5 * n * n)) // 2
    assert nimatlas.move(f"wythoff:{lower},{lower + n}").outcome == "P"
    assert (lower, lower + n) in sizes_left(nimatlas.move(f"wythoff:{lower + 7},{lower + n + 7}"))


def test_an_automaton_lists_a_thousand_of_many_winning_moves():
    advice = nimatlas.move(f"staircase-nim:5,{HUGE},{HUGE}")
    assert advice.complete and all(a == c for a, _, c in sizes_left(advice))
    advice = nimatlas.move(f"a,b,c -> a-k,b,c-i; a,b,c -> a,b-k,c-i:{HUGE},{HUGE + 1},{HUGE}")
    assert not advice.complete and len(set(sizes_left(advice))) == 1000
    assert all(a == b == HUGE and c <= HUGE for a, b, c in sizes_left(advice))


def test_a_formula_lists_a_thousand_of_many_winning_moves():
    game = parse_game("a -> a-k if k % 2 == 1")
    theorem = RuleSearch(game, Question()).certificate(solution="a % 2 == 0")
    assert p_options(game, theorem, (HUGE + 1,), 50, silent) == [(2 * k,) for k in range(50)]
    assert p_options(game, theorem, (HUGE,), 50, silent) is None


def test_separate_piles_whose_values_are_out_of_reach_have_the_theorem_of_the_whole():
    advice = nimatlas.move(f"a -> a-k if k <= a//2:{HUGE}")
    assert sizes_left(advice) == [(2 ** (HUGE.bit_length() - 1) - 1,)]


@pytest.mark.parametrize("name", ["wythoff", "staircase-nim", "welter"])
def test_two_games_on_one_pile_are_not_one_game_on_two(name):
    """On one pile each is Nim, and Bouton's misère P-positions are 0,1 and n,n for n > 1."""
    p_positions = [
        (a, b)
        for a, b in product(range(4), repeat=2)
        if nimatlas.move(f"{name}:{a}", f"{name}:{b}", misere=True).outcome == "P"
    ]
    assert p_positions == [(0, 1), (1, 0), (2, 2), (3, 3)]


def test_a_staircase_of_many_steps_is_nim_on_every_other_one():
    state = (1, 1, 0, 1, 2, 0)
    advice = nimatlas.move(f"staircase-nim:{','.join(map(str, state))}")
    assert advice.outcome == "N" and sizes_left(advice) == [(2, 0, 0, 1, 2, 0), (1, 1, 0, 2, 1, 0)]


def test_legal_positions_in_many_pieces_have_welters_function():
    def welter(piles):
        pairs = ((a - b) ^ (a - b - 1) for a, b in combinations(sorted(piles, reverse=True), 2))
        return reduce(xor, [*piles, *pairs])

    tables = Tables.of(parse_game("welter", 5))
    values, is_p = tables.nim_values(8), tables.losing(8, True)
    brute = Brute(
        "a,b,c,d,e -> a-k,b,c,d,e; cyclic"
        + "".join(f"; where {x} != {y}" for x, y in combinations("abcde", 2)),
        misere=True,
    )
    for piles in combinations(range(8), 5):
        assert (values[piles], is_p[piles]) == (welter(piles), brute.is_p(piles))
    assert not values[1, 1, 2, 3, 7] and not is_p[1, 1, 2, 3, 7]
    state = (0, 2, 3, 5, 7)
    assert sorted(map(tuple, tables.options(np.array([state]))[1].tolist())) == brute.options(state)


@pytest.mark.parametrize("far", [21, 5_000_000])
def test_illegal_options_are_dropped_in_a_box_of_any_size(far):
    barred = (3, 7, 12, 20)
    rules = "a,b -> a-k,b; a,b -> a,b-1; where " + " and ".join(f"{x} != {n}" for x in "ab" for n in barred)
    _, found = Tables.of(parse_game(rules)).options(np.array([(30, far)]))
    moved = [(a, far) for a in range(30)] + [(30, far - 1)]
    assert sorted(map(tuple, found.tolist())) == [option for option in moved if not set(option) & set(barred)]


@pytest.mark.parametrize("name", ["squares", "all but 2", "0.123", "0.02"])
@pytest.mark.parametrize("heaps", [(51,), (0, 52, 3), (2, 53, 2)])
def test_large_misere_heaps_that_never_split(name, heaps):
    played = heap_game(name)
    advice = nimatlas.move(f"{name}:{','.join(map(str, heaps))}", misere=True)
    options = {
        (*heaps[:k], *option, *heaps[k + 1 :]) or (0,)
        for k, heap in enumerate(heaps)
        for option in played.options(heap)
    }
    assert set(sizes_left(advice)) == {
        option for option in options if misere_is_p(played, tuple(sorted(option)))
    }
    assert (advice.outcome == "P") == misere_is_p(played, tuple(sorted(heaps)))


def test_giving_up_early_loses_no_period():
    """Each game gets the least budget in which a full search finds its period."""
    for code in ("0.77", "0.137", "0.156", "0.356", "0.644", "0.165", "0.675", "0.56773", "0.127"):
        full, early = HeapTable(heap_game(code)), HeapTable(heap_game(code))
        full.search(2**20, 2**31)
        heap_periods.reach(early, HUGE, search=full.steps)
        assert early.periodicity == full.periodicity


@pytest.mark.parametrize(("name", "heap"), [("0.6", HUGE), ("0.04", HUGE), ("grundy", 30_000_000)])
def test_a_search_stops_once_no_period_can_come_within_its_budget(name, heap):
    budget = 2**27
    table = HeapTable(heap_game(name))
    with pytest.raises(TooLarge, match="limit"):
        heap_periods.reach(table, heap, steps=2**34, search=budget)
    assert table.steps < 0.8 * budget


def test_rows_times_bites_are_bounded(monkeypatch):
    monkeypatch.setattr("nimatlas.kinds.chomp.player.MOST_ROWS_LISTED", 1000)
    with pytest.raises(TooLarge, match="Exchange rows and columns"):
        nimatlas.move("chomp:40x1", "nim:1", misere=True)
    assert nimatlas.move("chomp:1x40", "nim:1", misere=True).outcome == "N"
    assert [move.to for move in nimatlas.move("chomp:40x1", "nim:1").winning_moves] == [
        ("chomp:1,1", "nim:1")
    ]


@pytest.mark.parametrize(
    ("texts", "misere", "task"),
    [
        (["0.6:3000"], False, "heaps"),
        (["kayles:9"], True, "misère positions"),
        (["chomp:4x5"], True, "Chomp 4x5"),
        (["chomp:4x5", "nim:1"], False, "nim-values of Chomp 4x5"),
        ([f"chomp:2x{HUGE}"], False, "cells searched for a rule"),
        (["maharaja:30,40"], False, "cells tabulated"),
        (["a -> a//2 if a > 0:99"], False, "cells tabulated"),
        ([f"greedy-nim:{HUGE},3"], True, "cells searched for a rule"),
        (["1,2:5", "nim:3"], True, "moves searched"),
        (["26,104,313,417:9000000"], True, "reaching the heaps"),
    ],
)
def test_each_kind_of_work_is_reported(monkeypatch, texts, misere, task):
    monkeypatch.setattr("nimatlas.kinds.subtraction.analysis.symbols.TABLE_HEAPS", 2**12)
    heard = []
    nimatlas.move(*texts, misere=misere, progress=lambda *report: heard.append(report))
    assert task in {name for name, *_ in heard}
    assert all(0 <= done <= total for _, done, total in heard)


def test_no_large_box_is_tabulated_where_the_checker_could_read_no_automaton(monkeypatch):
    monkeypatch.setattr(bounded_work.__wrapped__, "__defaults__", (200_000,))  # isl's operations
    game, reports = pile_game("moore(3)", 6), []
    search = RuleSearch(game, Question(progress=lambda *report: reports.append(report)), proofs_only=True)
    assert search.basis is None and max(total for *_, total in reports) == 10**6
    columns = [0 if column.bit_count() % 4 == 0 else 1 for column in range(2**6)]
    moores = DigitAutomaton(numeration="base-2", moves=(tuple(columns), (1,) * 2**6), accepting=(0,))
    with pytest.raises(Undecided, match="isl's budget"):
        search.accept(search.certificate(automaton=moores))
