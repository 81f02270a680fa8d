"""The proof to read of a pile game's nim-values."""

from contextlib import suppress

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.algebra.verdict import Budget, NotProved, bounded_work
from nimatlas.claims.arguments import Argument
from nimatlas.kinds.piles.argument.parts.mexes import value_argument
from nimatlas.kinds.piles.argument.parts.outcomes import Frame
from nimatlas.kinds.piles.argument.parts.setting import STEPS
from nimatlas.kinds.piles.argument.parts.unwritten import unwritten
from nimatlas.kinds.piles.argument.solutions import condition
from nimatlas.kinds.piles.argument.writing import ending_of
from nimatlas.kinds.piles.claims.values import ValueCertificate
from nimatlas.kinds.piles.prove.checker import difference
from nimatlas.kinds.piles.prove.division.coordinates import every
from nimatlas.kinds.piles.prove.strategy.conditions import is_legal
from nimatlas.kinds.piles.prove.strategy.logic import Logic
from nimatlas.kinds.piles.prove.values import graph_of
from nimatlas.kinds.piles.rules.game import PileGame


def write(game: PileGame, certificate: ValueCertificate, topic: str) -> Argument:
    claim, ending = certificate, ending_of(game, certificate.ranking)
    is_whole = claim.given is None or claim.given == claim.within
    if not (whole := claim.stated if is_whole else claim.solution or _everywhere(game, claim)):
        return unwritten(game, ending, of_values=True)
    value, stated = (Formula.parse(text, game.variables).number for text in (whole, claim.stated or whole))
    frame = Frame(False, ending, condition(game, claim.within), condition(game, claim.given), stated)
    logic = Logic(game, NUMERATIONS.get(claim.numeration or ""), budget=Budget(STEPS))
    return value_argument(game, logic, every([is_legal(game), frame.within]), value, frame)


def _everywhere(game: PileGame, claim: ValueCertificate) -> str | None:
    """The theorem's formula, if it happens to hold beyond its condition too."""
    with suppress(NotProved), bounded_work():
        graphs, graph = graph_of(game, claim, Budget(STEPS))
        if (
            claim.value
            and difference(graph, graphs.of(Formula.parse(claim.value, game.variables))).is_empty()
        ):
            return claim.value
    return None
