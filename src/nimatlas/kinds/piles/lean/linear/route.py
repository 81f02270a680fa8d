"""A theorem about one pile game whose formula is linear, but for one nim-sum, by linear arithmetic."""

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Node, Truth
from nimatlas.kinds.piles.argument.solutions import whole_formula
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.lean.linear.equation import Equation
from nimatlas.kinds.piles.lean.linear.laws import Laws
from nimatlas.kinds.piles.lean.statements import Route, Statement
from nimatlas.lean.files import NotExportable


def is_formula(statement: Statement) -> bool:
    """Whether that is all that is printed."""
    claim = statement.certificate
    return bool(statement.printed) and not (
        isinstance(claim, PileCertificate) and (claim.template or claim.pairs)
    )


def by_arithmetic(statement: Statement) -> Route:
    claim, printed, given = statement.certificate, statement.printed, statement.given

    def read(formula: Formula) -> Node:
        return formula.number if statement.of_values else formula.condition

    assert printed
    solution = statement.formula(claim.solution) or (None if given else printed)
    is_offered, within = solution is not None, statement.within
    if not solution and isinstance(claim, PileCertificate):
        solution = statement.formula(whole_formula(statement.rules.game, claim))
    if not solution:  # then play must not leave the positions that are asked about
        solution, within = printed, given
    region = within.condition if within else Truth(True)
    laws = Laws(Equation(statement.rules, read(solution), claim.convention == "misere", region), is_offered)
    asked = given.condition if given else None
    if not laws.is_met(asked):
        raise NotExportable("no position meets the condition given")
    proof = laws.proof(asked, read(printed))
    return Route(lemmas=laws.modules, steps=laws.steps, proof=proof)
