"""Pile rules. The canonical text reads back, and the moves are those of a plain reading, which all end."""

import re
from itertools import product
from math import prod
from random import Random

import islpy as isl

from fuzz import words
from nimatlas.errors import InputError
from nimatlas.kinds.piles.notation.arrows import has_arrow
from nimatlas.kinds.piles.notation.rules import parse_rules
from nimatlas.kinds.piles.rules.endings import ranking_of
from nimatlas.kinds.piles.rules.game import PileGame, Position
from nimatlas.kinds.piles.rules.moves import single
from nimatlas.kinds.piles.rules.queries import queries_of
from nimatlas.kinds.piles.rules.text import read_rules
from nimatlas.registry.notation import parse_game
from oracles.piles import Brute

SECONDS = 4
SEEDS = [
    text.encode()
    for text in (
        "a,b -> a-k,b; a,b -> a,b-k; a,b -> a-k,b-k if k <= 3",
        "a -> a-k if k in (1, 3, 4); a -> a//2 if a % 2 == 0 and a > 0",
        "a,b,c -> a-k,b-i,c; cyclic",
        "a,b -> a-k,b; symmetric; where a != b",
        "a,b -> a-k,2k if k <= b",
        "a,b -> i,min(b,i) if i < a; a,b -> a,i if i < b; where a >= b and a >= 1",
        "a,b -> a-1,b+10; a,b -> a+1,b-11",
        "a -> (a-1 if a % 3 > 0 else a-2) if not a == 5",
        "# mine\r\n(A, B) → (A − 2k, B) if k≤3\r\nSymmetric",
    )
]
_VOCABULARY = [*"abcijkl,;()[]#\n ", *words.SIGNS, *words.NUMBERS[:9], "->", " if ", " else ", "not ", ",c"]
_VOCABULARY += ["; symmetric", "; cyclic", "; where a > b", "; a,b -> a-1,b", " if k < 3", " and a > 1"]
_TOP = 5  # options are compared up to this pile, for there may be infinitely many
_MOST_TRIED = 20_000  # choices of picks, from one position


def mutate(data: bytes, chance: Random) -> bytes:
    return words.mutated(data, chance, _VOCABULARY)


def judge(data: bytes) -> None:
    if not has_arrow(text := words.text_of(data)):
        parse_rules(text, "mine.game")
        raise AssertionError("there is no arrow, so there is no rule")
    game = parse_game(text, files=False)
    assert isinstance(game, PileGame)
    try:
        assert (
            parse_game(game.text)
            == read_rules(game.text)
            == game
            == parse_rules(f"My game\n{text}", "mine.game")
        )
    except InputError as refusal:
        raise AssertionError("the canonical text is refused") from refusal
    if game.piles <= 3 and _tries(game, _TOP) <= _MOST_TRIED:
        _compare(game, _plain(text) or game.text)


def _plain(text: str) -> str | None:
    """The text as it was typed, if it uses none of the freedoms that `Brute` does not know."""
    rule = r" ?[a-z](, ?[a-z])* ?-> ?[a-z0-9][-+*/%<>=!(),a-z0-9 ]*"
    line = rf"({rule}| ?symmetric| ?cyclic| ?where [-+*/%<>=!(),a-z0-9 ]+)"
    odd = re.search(r"[0-9] ?[a-z]\b|[0-9] ?\(|[0-9][a-z]|true|false|\Sif|if\S|[-=]{2}>|=>", text)
    return text if not odd and all(re.fullmatch(line, part) for part in text.split(";")) else None


def _tries(game: PileGame, reach: int) -> int:
    return 6 * sum(reach ** len(rule.picks) for rule in game.rules)


def _compare(game: PileGame, text: str) -> None:
    moves, brute = queries_of(game), Brute(text, spare=_TOP)
    numbers = [int(number) for number in re.findall("[0-9]+", game.text)]
    reach = (4 * _TOP + sum(numbers)) * prod(number or 1 for number in numbers)  # no pick need be larger
    box = list(product(range(_TOP + 1), repeat=game.piles))
    inside = isl.Set(f"{{ [{', '.join(f'0:{_TOP}' for _ in game.variables)}] }}")
    for position in Random(game.text).sample(box, 5):
        assert moves.is_legal(position) == brute.legal(position), position
        after = single(position).apply(moves.relation) & inside
        ours = {option for option in box if not after.is_empty() and single(option).is_subset(after)}
        plain = set(brute.options(position)) if brute.legal(position) else set()
        assert ours >= plain.intersection(box), position
        if ours - plain and _tries(game, reach) <= _MOST_TRIED:
            assert ours <= set(Brute(text, spare=reach).options(position)), position
        assert all(_rank(game, option) < _rank(game, position) for option in plain), position


def _rank(game: PileGame, position: Position) -> list[int]:
    return [sum(w * pile for w, pile in zip(form, position, strict=True)) for form in ranking_of(game)]
