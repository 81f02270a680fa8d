"""A game's analysis and its perfect player, found by its kind."""

import re
from typing import TYPE_CHECKING, Any, cast

from nimatlas.progress import Progress, silent
from nimatlas.registry.kinds import stage, takes
from nimatlas.rules.ruleset import Ruleset

if TYPE_CHECKING:  # `verify` imports no analysis
    from nimatlas.analysis.player import PerfectPlayer
    from nimatlas.analysis.protocol import Analysis, Columns
    from nimatlas.analysis.theorems import Theorems
    from nimatlas.claims.questions import Question


_SUBTRACTION = ("subtraction", "family", "multifamily")
_NAME_OF_LENGTHS = re.compile(r"period|size|smallest|largest|divisor|gap|odd|mirrored")


def analysis_of(game: Ruleset) -> "Analysis":
    return cast("Analysis", stage(game.kind, "analysis"))


def table_of(game: Ruleset, first: int | None, last: int, question: "Question") -> "Columns":
    """From the module `table` of the kind's analysis if it has one, which is quicker to import."""
    return cast("Columns", stage(game.kind, "analysis", "table").table(game, first, last, question))


def lengths_of(game: Ruleset, text: str, given: str | None) -> Any:
    """The analysis of statements about lengths, if the text is one, and else None.

    It is one if it names a length, or else lacks the heap x and names a measure or a move by its place.
    """
    words = set(re.findall("[a-z_]+", f"{text} {given or ''}".lower()))
    if game.kind not in _SUBTRACTION or ("x" in words and not any("_p" in word for word in words)):
        return None
    places = words & set("abcdefgh") - set(str(game))
    return stage("lengths", "analysis") if places or any(map(_NAME_OF_LENGTHS.search, words)) else None


def player_of(
    game: Ruleset, progress: Progress = silent, theorems: "Theorems | None" = None
) -> "PerfectPlayer":
    """A kind's `player` takes theorems if its package lists the option."""
    more = [theorems] if theorems is not None and takes(game.kind, "move --certificate") else []
    return cast("PerfectPlayer", stage(game.kind, "player").player(game, progress, *more))


def one_pile_of(game: Ruleset) -> Ruleset | None:
    """The game that each pile plays, if this one is the sum of its piles."""
    each = getattr(stage(game.kind, "player"), "one_pile", None)
    return each(game) if each else None


def firmness_of(game: Ruleset, progress: Progress, theorems: "Theorems") -> Any:
    """Whether a heap of a given size and nim-value is firm, if the game is proved tame. Otherwise None."""
    return stage("anypiles", "player").firmness(game, progress, theorems)


def placed(name: str, game: Ruleset, state: str | None) -> tuple[str, Ruleset, str | None]:
    """The three parts of GAME:STATE as they are shown and played. A kind's player may adjust them."""
    adjust = getattr(stage(game.kind, "player"), "placed", None)
    return adjust(name, game, state) if adjust else (str(game), game, state)
