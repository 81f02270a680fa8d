"""One rule on several numbers of piles. Each number is a game of its own, and `main` speaks of them all.

>>> sizes = (Size(piles=2, ranking=((1, 1),), numeration=None),)
>>> claim = SizesCertificate(game="nim", convention="normal", rule="min(x) == max(x)", sizes=sizes)
>>> print(export(AnyPiles.read("nim"), claim).statement)
:
    open Piles2 in ∀ (a b : Nat),
      Losing .normal move (a, b) ↔ min a b = max a b
"""

from itertools import product
from typing import Any

from nimatlas.algebra.formulas.tree import Variable, as_number
from nimatlas.claims.automata import DigitAutomaton
from nimatlas.kinds.anypiles.claims.aggregates import COLUMNS, Aggregated, Expanded
from nimatlas.kinds.anypiles.claims.sizes import Size, SizesCertificate
from nimatlas.kinds.anypiles.rules.game import AnyPiles
from nimatlas.kinds.anypiles.rules.sizes import on_piles
from nimatlas.kinds.piles.claims.certificate import ColumnSums, PileCertificate
from nimatlas.kinds.piles.lean.export import export as export_one
from nimatlas.kinds.piles.lean.statements import together
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.members import member
from nimatlas.lean.files import Export, NotExportable


def export(game: AnyPiles, claim: SizesCertificate) -> Export:
    rules = game.game
    if not isinstance(rules, PileGame) or any(len(s.values) != len(rules.parameters) for s in claim.sizes):
        raise NotExportable("the game is not given by rules on piles, with a number for each parameter")
    rule = Aggregated.parse(claim.rule, rules.parameters)
    return together({_name(rules, size): _one(rules, rule, claim, size) for size in claim.sizes})


def _name(game: PileGame, size: Size) -> str:
    return f"Piles{size.piles}" + "".join(map("_{}{}".format, game.parameters, size.values))


def _one(game: PileGame, rule: Aggregated, claim: SizesCertificate, size: Size) -> Export:
    values, played = dict(zip(game.parameters, size.values, strict=True)), on_piles(game, size.piles)
    played = member(played, values) if values else played
    common: dict[str, Any] = {
        "game": played.text,
        "piles": size.piles,
        "convention": claim.convention,
        "ranking": size.ranking,
    }
    try:
        return export_one(
            played, PileCertificate(**common, **_said(rule.on(played.variables, values), size.piles))
        )
    except NotExportable as reason:
        raise NotExportable(f"on {size.piles} piles, {reason}") from None


def _said(rule: Expanded, piles: int) -> dict[str, Any]:
    """The keys of a certificate for one number of piles."""
    formula, modulus, base = rule
    if not modulus or modulus == 1:
        return {"solution": formula.at({COLUMNS: 1}).text}
    if as_number(formula.tree) != Variable(COLUMNS):
        raise NotExportable("no lemma joins a rule about columns of digits with another condition")
    row = tuple(int(sum(column) % modulus > 0) for column in product(range(base), repeat=piles))
    automaton = DigitAutomaton(numeration=f"base-{base}", moves=(row, (1,) * len(row)), accepting=(0,))
    return {"automaton": automaton, "template": ColumnSums(modulus=modulus)}
