"""A theorem about the P-positions or the nim-values of one pile game, by the first route that proves it."""

from collections.abc import Callable

from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.values import ValueCertificate
from nimatlas.kinds.piles.lean.automata.route import by_automata
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.statements import Route, Statement
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.lean.files import Export, NotExportable

ROUTES: tuple[Callable[[Statement], Route], ...] = (by_automata,)
"""Each gives a proof, or raises `NotExportable`."""


def export(game: PileGame, certificate: object) -> Export:
    if not isinstance(certificate, PileCertificate | ValueCertificate):
        raise NotExportable("the library has no lemmas for this kind of theorem about a pile game")
    if certificate.piles != game.piles or game.parameters or game.splits or not game.linear:
        raise NotExportable("the certificate is not about one game with linear rules on so many piles")
    reasons = []
    for route in ROUTES:
        statement = Statement(Rules(game), certificate)
        try:
            return statement.exported(route(statement))
        except NotExportable as reason:
            reasons.append(str(reason))
    raise NotExportable(", and ".join(dict.fromkeys(reasons)) or "the library has no lemmas for a pile game")
