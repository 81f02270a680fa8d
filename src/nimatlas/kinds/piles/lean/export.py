"""A theorem about the P-positions or the nim-values of one pile game, by the first route that proves it."""

from dataclasses import replace

from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.values import ValueCertificate
from nimatlas.kinds.piles.lean.automata.route import by_automata
from nimatlas.kinds.piles.lean.linear.nim_sums import has_nim_sum
from nimatlas.kinds.piles.lean.linear.pairs import by_pairs
from nimatlas.kinds.piles.lean.linear.route import by_arithmetic, is_formula
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.statements import Route, Statement
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.lean.files import Export, NotExportable
from nimatlas.lean.formulas import Terms


def export(game: PileGame, certificate: object) -> Export:
    if not isinstance(certificate, PileCertificate | ValueCertificate):
        raise NotExportable("the library has no lemmas for this kind of theorem about a pile game")
    statement, route = proved(Rules(game), certificate)
    return statement.exported(route)


def proved(rules: Rules, certificate: PileCertificate | ValueCertificate) -> tuple[Statement, Route]:
    """Linear arithmetic goes first, as its proof follows the strategy table; but a nim-sum suits automata."""
    game, reasons = rules.game, []
    if certificate.piles != game.piles or game.parameters or game.splits or not game.linear:
        raise NotExportable("the certificate is not about one game with linear rules on so many piles")
    statement = Statement(rules, certificate)
    routes = [by_arithmetic, by_automata] if is_formula(statement) else [by_automata]
    routes += [by_pairs] if isinstance(certificate, PileCertificate) and certificate.pairs else []
    for route in reversed(routes) if statement.printed and has_nim_sum(statement.printed.tree) else routes:
        statement = Statement(replace(rules, terms=Terms()), certificate)
        try:
            return statement, route(statement)
        except NotExportable as reason:
            reasons.append(str(reason))
    raise NotExportable(", and ".join(dict.fromkeys(reasons)))
