"""The proof to read of a pile game's P-positions. Its form follows the shape of the formula and the rules.

>>> from nimatlas.kinds.piles.prove.checker import game_of
>>> proof = {"ranking": ((1, 1, 1),), "solution": "a ^ b ^ c == 0"}
>>> nim = PileCertificate(game="nim", piles=3, convention="normal", **proof)
>>> write(game_of(nim), nim, "").strategy[0]
Row(when='(b ^ c) < a', to=('b ^ c', 'b', 'c'))
"""

from collections.abc import Sequence

from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.claims.arguments import Argument, Section
from nimatlas.kinds.piles.argument.parts.outcomes import Frame, outcome_argument
from nimatlas.kinds.piles.argument.parts.setting import ending
from nimatlas.kinds.piles.argument.parts.unwritten import unwritten
from nimatlas.kinds.piles.argument.shapes.beatty import beatty_argument
from nimatlas.kinds.piles.argument.shapes.digits import column_sums, last_digit
from nimatlas.kinds.piles.argument.shapes.pairs import pair_argument
from nimatlas.kinds.piles.argument.shapes.reach import within_reach
from nimatlas.kinds.piles.argument.solutions import condition, outcome_task, whole_formula
from nimatlas.kinds.piles.claims.certificate import ColumnSums, LastPlace, PileCertificate
from nimatlas.kinds.piles.rules.game import PileGame


def ending_of(game: PileGame, ranking: Sequence[Sequence[int]]) -> Section:
    return ending(game, [sum_formula(zip(weights, game.variables, strict=True)) for weights in ranking])


def write(game: PileGame, certificate: PileCertificate, topic: str) -> Argument:
    claim, losing = certificate, whole_formula(game, certificate)
    within, given, stated = (condition(game, text) for text in (claim.within, claim.given, claim.formula))
    misere = claim.convention == "misere"
    frame = Frame(misere, ending_of(game, claim.ranking), within, given, stated if claim.formula else None)
    if claim.pairs:
        return beatty_argument(game, claim, frame) or pair_argument(game, claim.pairs, frame, losing)
    found = (
        _in_words(game, claim, frame)
        or (losing and "isqrt" in losing and beatty_argument(game, claim, frame))
        or (outcome_argument(outcome_task(game, claim, losing), frame) if losing else None)
        or unwritten(game, frame.ending, of_values=False)
    )
    is_bare = found.strategy is None and not claim.given
    return (within_reach(game, frame, losing) if is_bare else None) or found


def _in_words(game: PileGame, claim: PileCertificate, frame: Frame) -> Argument | None:
    numeration = NUMERATIONS[claim.automaton.numeration] if claim.automaton else None
    match claim.template if numeration and not claim.given else None:
        case ColumnSums(modulus=modulus) if numeration == NUMERATIONS["base-2"]:
            return (
                column_sums(game, modulus, frame, claim.formula) if modulus > 2 or not claim.formula else None
            )
        case LastPlace(spelled=spelled) if numeration:
            return last_digit(game, spelled, numeration, frame)
    return None
