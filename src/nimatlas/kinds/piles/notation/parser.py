"""A pile game is given by its rules, by a .game file that holds them, or by its name.

Every game's text comes here first, so what reads a pile game is imported only once the text may be one.
"""

import re
from typing import TYPE_CHECKING

from nimatlas.algebra.formulas.typography import as_typed
from nimatlas.errors import InputError
from nimatlas.kinds.piles.notation.arrows import has_arrow
from nimatlas.rules.ruleset import LONGEST_TEXT, Named, Spelling
from nimatlas.texts import read_text

if TYPE_CHECKING:
    from nimatlas.kinds.piles.rules.game import PileGame

_SPELLING = re.compile(r"(?P<name>[a-z][a-z'\u2019 _-]*?) ?(?:\( ?(?P<k>-?[0-9]{1,7}|[a-z]) ?\))?")
_ALL_BUT = re.compile(r"all[ _-]?but[ _-]\{? ?([a-z](?:(?:, ?| )[a-z]){0,11}) ?\}?")


def parse(spelling: Spelling) -> "PileGame | None":
    text, name = spelling.text, spelling.text.strip()
    file = name if spelling.files and name.lower().endswith(".game") else None
    if not file and not has_arrow(text):
        return named_game(as_typed(text), spelling.piles)
    from nimatlas.kinds.piles.notation.parameters import require_members
    from nimatlas.kinds.piles.notation.rules import parse_rules
    from nimatlas.kinds.piles.rules.endings import ranking_of  # isl, which other games do not need so early
    from nimatlas.kinds.piles.rules.splits import require_ending

    game = parse_rules(read_text(file, LONGEST_TEXT) if file else text, file)
    if len(game.text) > LONGEST_TEXT:  # a certificate could not name the game
        raise InputError(f"Written out, the rules are longer than the limit of {LONGEST_TEXT:,} characters.")
    if spelling.piles not in (None, game.piles):
        raise InputError(
            f"These rules are for {game.piles} piles, not {spelling.piles}: leave the number out."
        )
    if game.parameters:
        require_members(game)
    elif game.linear:  # otherwise play is watched as it is tabulated
        (require_ending if game.splits else ranking_of)(game)
    return game


def pile_game(text: str, piles: int | None = None) -> "PileGame":
    """For a text that is known to name one."""
    game = parse(Spelling(text, piles))
    assert game is not None
    return game


def named_game(text: str, piles: int | None = None) -> "PileGame | None":
    """The game of this name, if there is one. "Wythoff's game" is `wythoff`, and `moore` is `moore(2)`."""
    listed, spelled = _ALL_BUT.fullmatch(text), _SPELLING.fullmatch(text)
    if not (listed or spelled):
        return None
    from nimatlas.kinds.piles.rules.names import NAMES, all_but, game_named

    if listed:
        if piles not in (None, 1):
            raise InputError(f"{text} is played on one heap: leave out the number of piles.")
        return all_but(re.findall("[a-z]", listed[1]))
    assert spelled
    words = re.sub(r"[ _-]+", "-", re.sub(r"['\u2019]s\b", "", spelled["name"]))
    words = "fraenkel-wythoff" if words == "wythoff" and spelled["k"] else words
    name = next((n for n in (words, re.sub("-(nim|game)$", "", words)) if n in NAMES), None)
    if name == "nim" and (spelled["k"] or "").isalpha():  # as papers write the family {n}
        return None
    return game_named(name, spelled["k"], piles) if name else None


def chomp_rows(rows: int) -> "PileGame":
    """Chomp on so many rows, as a pile game."""
    from nimatlas.kinds.piles.rules.game import MOST_PILES
    from nimatlas.kinds.piles.rules.names import PILES, chomp_rules
    from nimatlas.kinds.piles.rules.text import read_rules

    if not 1 <= rows <= MOST_PILES:
        raise InputError(f"The number of rows must be from 1 to {MOST_PILES}, not {rows}.")
    named = named_game({2: "two-row-chomp", 3: "three-row-chomp"}.get(rows, ""))
    return named or read_rules(chomp_rules(PILES[:rows], 0))


def catalogue() -> list[Named]:
    """With the rules at each game's usual size."""
    from nimatlas.kinds.piles.rules.names import NAMES, all_but

    named = [
        Named(name + "(k)" * bool(entry.parameter), entry.about, pile_game(name).text)
        for name, entry in NAMES.items()
    ]
    about = "take any number from one heap but these, for all their values at once"
    return [*named, Named("all but a,b", about, all_but("ab").text)]
