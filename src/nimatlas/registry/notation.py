"""One text names a game on the command line, in the config and in Python.

>>> [str(parse_game(text)) for text in ("{4, 1, 3}", "1..3", "{1, N, n + 1}", "3*n 2n−1")]
['1,3,4', '1,2,3', '1,n,n+1', '2n-1,3n']
"""

import re
from contextlib import suppress
from typing import Any, cast

from nimatlas.claims.terms import ANY
from nimatlas.errors import InputError, quoted
from nimatlas.registry.kinds import KINDS, stage
from nimatlas.rules.files import refuse_other_file, split_position
from nimatlas.rules.ruleset import LONGEST_TEXT, Ruleset, Spelling


def parse_game(text: str, piles: int | str | None = None, files: bool = True) -> Ruleset:
    """The game that `text` names, or an `InputError` that says what is wrong with it."""
    if isinstance(piles := number_of_piles(piles), str):
        return on_any_piles(parse_game(text, None, files))
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The game's text is longer than the limit of {LONGEST_TEXT:,} characters.")
    try:
        game = _first_reading(Spelling(text, piles, files))
    except InputError:
        if files:
            refuse_other_file(text)
        if _is_position(text, files):
            raise InputError(
                f"{quoted(text.strip())} is a position, which `move`, `play` and `plot` take. "
                "Name the game alone."
            ) from None
        raise
    if piles is not None and not hasattr(game, "piles"):
        board = getattr(game, "board", "one heap")
        raise InputError(f"{quoted(game)} is played on {board}: leave out the number of piles.")
    return game


def parse_played(text: str) -> Ruleset:
    """The game of a position, whose moves may be far larger than those of a game that is solved."""
    has_long_number = len(text) <= LONGEST_TEXT and re.search("[0-9]{8}", text)
    return (has_long_number and stage("multifamily", "notation").large_set(text)) or parse_game(text)


def number_of_piles(piles: Any) -> Any:
    """
    >>> number_of_piles(" Any"), number_of_piles("4"), number_of_piles(None)
    ('any', 4, None)
    """
    if not isinstance(piles, str):
        return piles
    if not re.fullmatch(f"[-+]?[0-9]{{1,18}}|{ANY}", word := piles.strip().lower()):
        raise InputError(f"The number of piles is a whole number, or {ANY}, and not {quoted(piles)}.")
    return word if word == ANY else int(word)


def on_any_piles(game: Ruleset) -> Ruleset:
    return cast(Ruleset, stage("anypiles", "rules").AnyPiles.of(game))


def catalogue() -> list[tuple[str, str, str, str | None]]:
    """For each name: how it is written, its kind, its moves in words, and any rules."""
    return [
        (named.name, kind, named.moves, named.rules)
        for kind in KINDS
        if hasattr(notation := stage(kind, "notation"), "catalogue")
        for named in notation.catalogue()
    ]


def _first_reading(spelling: Spelling) -> Ruleset:
    notations = filter(None, (stage(kind, "notation") for kind in KINDS))
    return cast(Ruleset, next(filter(None, (notation.parse(spelling) for notation in notations))))


def _is_position(text: str, files: bool) -> bool:
    game, state = split_position(text)
    with suppress(InputError):
        return state is not None and bool(_first_reading(Spelling(game, files=files)))
    return False
