"""Games and positions. The canonical text reads back as the same thing, and moves are Python's sums."""

import re
from random import Random

from fuzz import words
from nimatlas.errors import InputError
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.heap.rules import HeapGame
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.piles.notation.arrows import has_arrow
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.playing.positions import Position
from nimatlas.registry.notation import catalogue, parse_game
from nimatlas.rules.ruleset import Ruleset

SECONDS = 4
_GAMES = ["1,3,4", "{1, n, n + 1}", "(4 1 3)", "1..5,9", "n..2n,3*n−1", r"\{a, 2a + 1, 3a, c\}", "a,b,a+b"]
_GAMES += ["0.77", "·137", "4.7", "all but {2,3..5}", "powers of 3", "Wythoff's game", "moore(2)", "grundy"]
_POSITIONS = ["1,3,4:12", "nim:5,4,3", "kayles:3,5", "chomp:8x10", "chomp:4,2,1", "tic-tac-toe:x...o...."]
SEEDS = [text.encode() for text in _GAMES + _POSITIONS]
_VOCABULARY = [*"abcnx,,,;:.+-*(){}[] ", "..", ",n", ",2n+1", ",b-a", *words.NUMBERS]
_VOCABULARY += [name.removesuffix("(k)") for name, *_ in catalogue()]


def mutate(data: bytes, chance: Random) -> bytes:
    return words.mutated(data, chance, _VOCABULARY)


def judge(data: bytes) -> None:
    text = words.text_of(data)
    if has_arrow(text) or re.search(r"(?i)\.(csv|game)", text):
        raise InputError("Rules have a target of their own, and no target opens a file.")
    if ":" in text:
        position = Position.parse([text])
        again = _read_back(lambda: Position.parse([str(position)]))
        assert [(summand.game, summand.parts) for summand in again.summands] == [
            (summand.game, summand.parts) for summand in position.summands
        ]
    else:
        game = parse_game(text)
        assert _read_back(lambda: parse_game(str(game))) == game, str(game)
        for spelling in (str(game), text):
            _compare(game, spelling)


def _read_back(read):
    try:
        return read()
    except InputError as refusal:
        raise AssertionError("the canonical text is refused") from refusal


def _compare(game: Ruleset, text: str) -> None:
    if isinstance(game, HeapGame) and re.fullmatch(r"[0-9]*\.[0-9]+", text):
        code = dict(enumerate(map(int, text.replace(".", "").zfill(len(text) - text.index(".")))))
        assert dict(game.digits(len(text))) == {take: digit for take, digit in code.items() if digit}
    if not re.fullmatch(r"[-+*,.0-9a-z]+", text):
        return
    if isinstance(game, Subtraction):
        assert game.moves == tuple(sorted(set(_plain_moves(text, {}))))
    elif isinstance(game, Family):
        n = game.least + 1
        if game.count_moves(n) < 10_000:
            assert game.member(n).moves == tuple(sorted(set(_plain_moves(text, {game.parameter: n}))))
            assert min(game.member(game.least).moves) >= 1
    elif isinstance(game, MultiFamily):
        values = (10**5, 10**10, 10**15)[: len(game.parameters)]
        at = dict(zip(game.parameters, values, strict=True))
        assert game.member(values).moves == tuple(dict.fromkeys(_plain_moves(text, at)))


def _plain_moves(text: str, at: dict[str, int]) -> list[int]:
    """A variable that is no parameter has cancelled out, so any value will do for it."""
    values, moves = dict.fromkeys(re.findall("[a-z]", text), 7) | at, list[int]()
    for item in filter(None, text.split(",")):
        ends = [_sum(end, values) for end in item.split("..")]
        moves += range(ends[0], ends[-1] + 1)
    return moves


def _sum(text: str, values: dict[str, int]) -> int:
    """Term by term, for Python does not compile a very long sum."""
    terms = re.findall("[-+]?[^-+]+", re.sub("(?<=[0-9])(?=[a-z])", "*", text))
    return sum(eval(term, dict(values)) for term in terms)
