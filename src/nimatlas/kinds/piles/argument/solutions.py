"""What a proof speaks of: one formula for all the positions that play can reach.

A certificate's own formula may hold only where its condition `given` does, and play leaves those positions.
Then a formula for the rest is guessed from the certificate's automaton, and shown to be equal to it.

>>> from nimatlas.kinds.piles.prove.checker import game_of
>>> chomp = {"game": "two-row-chomp", "piles": 2, "convention": "normal", "ranking": ((1, 1),)}
>>> claim = PileCertificate(solution="a == b + 1", **chomp)
>>> rows_for(game_of(claim), claim)
(Row(when='a == b', to=('a', 'b - 1')), Row(when='a > b + 1', to=('b + 1', 'b')))
>>> rows_for(game_of(claim), PileCertificate(solution="a >= b", **chomp))
"""

from contextlib import suppress
from functools import lru_cache

import numpy as np

from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Condition
from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.algebra.verdict import Budget, NotProved, bounded_work
from nimatlas.claims.arguments import Row
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.parts.setting import STEPS
from nimatlas.kinds.piles.argument.tables.search import table_for
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.prove.checker import difference, positions_of
from nimatlas.kinds.piles.prove.division.coordinates import every
from nimatlas.kinds.piles.prove.division.games import every_rule
from nimatlas.kinds.piles.prove.strategy.checker import Task
from nimatlas.kinds.piles.prove.strategy.conditions import allows, is_legal, moved
from nimatlas.kinds.piles.prove.strategy.logic import Logic
from nimatlas.kinds.piles.rules.game import PileGame

_CUBE = 2**15  # positions, from which a formula is guessed


def condition(game: PileGame, text: str | None) -> Condition:
    return Formula.parse(text or "True", game.variables + game.parameters).condition


@lru_cache(maxsize=16)
def whole_formula(game: PileGame, claim: PileCertificate) -> str | None:
    """For the P-positions of the whole game, or of all of it that is `within` the certificate's region."""
    if not claim.given or claim.solution or not claim.automaton:
        return claim.solution if claim.given else claim.formula
    from nimatlas.kinds.piles.discover.automata import table_of  # few theorems need a guesser
    from nimatlas.kinds.piles.discover.formulas import formulas
    from nimatlas.kinds.piles.discover.table import PileTable

    is_p = table_of(claim.automaton, game.piles, max(4, min(512, round(_CUBE ** (1 / game.piles)))))
    grid = PileTable(game.variables, is_p, is_p).grid
    asked = np.broadcast_to(values(every([is_legal(game), condition(game, claim.within)]), grid), is_p.shape)
    with suppress(NotProved), bounded_work():
        sets, p_positions = positions_of(game, claim, Budget(STEPS))
        for text in formulas(PileTable(game.variables, is_p & asked, asked.copy())):
            with suppress(NotProved):
                if difference(p_positions, sets.where(Formula.parse(text, game.variables))).is_empty():
                    return text
    return None


def outcome_task(game: PileGame, claim: PileCertificate, losing: str) -> Task:
    roots = NUMERATIONS[claim.automaton.numeration] if claim.automaton else None
    logic, misere = Logic(game, roots, budget=Budget(STEPS)), claim.convention == "misere"
    return Task.of_outcomes(game, logic, condition(game, losing), misere, condition(game, claim.within))


def rows_for(game: PileGame, claim: PileCertificate) -> tuple[Row, ...] | None:
    """Checked rows for `whole_formula`. None if none are found, or if a move joins two of its P-positions."""
    with suppress(NotProved, InputError):
        if losing := whole_formula(game, claim):
            task = outcome_task(game, claim, losing)
            for rule in every_rule(game):
                after = moved(game, task.target, [result.number for result in rule.results])
                if not task.logic.never(task.region, task.target, allows(game, rule), after):
                    return None
            return found.rows if (found := table_for(task)) else None
    return None
