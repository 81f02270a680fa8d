"""What can be said where the certificate holds only an automaton: the rules, why play ends, and no more."""

from nimatlas.claims.arguments import Argument, Section
from nimatlas.kinds.piles.argument.parts.outcomes import finished
from nimatlas.kinds.piles.argument.parts.setting import moves_said
from nimatlas.kinds.piles.rules.game import PileGame


def unwritten(game: PileGame, ending: Section, of_values: bool) -> Argument:
    steps = (
        "no move keeps the nim-value, and that each smaller value is one move away"
        if of_values
        else "no move joins two P-positions, and that each N-position with a move has one to a P-position"
    )
    missing = "no formula is known for all the positions that play can reach, "
    missing += f"so only the checker has shown that {steps}"
    rules = Section(heading="The rules", blocks=tuple(moves_said(game, game.rules)))
    return finished([rules, ending], [missing], None, None)
