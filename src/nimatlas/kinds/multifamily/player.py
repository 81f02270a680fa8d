"""A family has no positions of its own. A member with huge moves is played from what the checkers find."""

from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.analysis.large import LargeSymbols
from nimatlas.kinds.multifamily.analysis.members import smallest
from nimatlas.kinds.multifamily.rules import LargeSet, MultiFamily
from nimatlas.kinds.subtraction.player import SubtractionPlayer
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.progress import Progress


def player(game: MultiFamily | LargeSet, progress: Progress) -> SubtractionPlayer:
    if isinstance(game, LargeSet):
        return SubtractionPlayer(Subtraction(game.moves), progress, LargeSymbols)
    member = game.member(smallest(game, None, 1)[0])
    raise InputError(
        f"{{{game}}} is a family of games. A position belongs to one of them, such as {member}:20."
    )
