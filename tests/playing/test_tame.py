"""Misère play of many large heaps, against a search of whole positions."""

import random
from functools import reduce
from operator import xor

import pytest
from click.testing import CliRunner

import nimatlas
from nimatlas.cli.main import app
from nimatlas.errors import TooLarge
from nimatlas.playing import tame
from oracles.anypiles import Heaps

PILES = [random.Random(place).randrange(10**999, 10**1000) for place in range(1000)]
LISTED = ",".join(map(str, PILES))


def sizes(position):
    return tuple(sorted(filter(None, map(int, position.rpartition(":")[2].split(",")))))


@pytest.mark.parametrize("game", ["nim", "1,3,4", "0.31", pytest.param("lasker", marks=pytest.mark.slow)])
def test_boutons_rule_gives_every_winning_move(game, monkeypatch):
    monkeypatch.setattr(tame, "_is_small", lambda *_: False)
    heaps = Heaps(game)
    for piles in [(1, 1), (1, 1, 1), (1, 5), (1, 1, 4), (2, 2), (2, 3, 7), (3, 3), (2, 7), (1, 3)]:
        advice = nimatlas.move(f"{game}:{','.join(map(str, piles))}", misere=True)
        wins = {tuple(filter(None, after)) for after in heaps.after(piles) if heaps.is_p(after, True)}
        assert "Bouton" in advice.why and (advice.outcome == "P") == heaps.is_p(piles, True)
        assert {sizes(move.to[0]) for move in advice.winning_moves} == wins and advice.complete


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("game", "modulus"), [("nim", 10**1000), ("a,b -> a-k,b if k <= 4; symmetric", 5)])
def test_a_thousand_piles_of_a_thousand_digits(game, modulus, misere):
    advice = nimatlas.move(f"{game}:{LISTED}", misere=misere)
    assert (advice.outcome == "P") == (not reduce(xor, (pile % modulus for pile in PILES)))
    assert advice.winning_moves and len(str(advice)) < 1500
    assert not any(reduce(xor, (pile % modulus for pile in sizes(m.to[0]))) for m in advice.winning_moves)


def test_the_last_firm_heap_leaves_an_odd_number_of_ones_across_games():
    result = CliRunner().invoke(app, ["move", "-", "--misere"], input=f"nim:{'1,' * 99}{10**40}\n1,2:4\n")
    assert "1 winning move:\n  pile 100: take 999999…999999 (40 digits) from" in result.stdout


def test_a_wild_game_is_not_played_by_the_rule():
    with pytest.raises(TooLarge):
        nimatlas.move("kayles:1000,1000", misere=True)
