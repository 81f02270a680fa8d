"""Check a strategy table, as it is printed, for all positions.

A table is asked to reach a *target* from each position at which a move is *owed*: a P-position from an
N-position, or the nim-value g from a larger one. The first row whose condition holds must be a legal move
to the target, and some row must hold, unless the position has no move.

In Nim on two piles, make the piles equal:

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> game = read_rules("a,b -> a-k,b; symmetric")
>>> task = Task.of_outcomes(game, Logic(game), tree_of("a == b"), misere=False)
>>> rows = [Row(when="a > b", to=("b", "b")), Row(when="b > a", to=("a", "a"))]
>>> check(task, rows)
>>> check(task, rows[:1])
Traceback (most recent call last):
nimatlas.kinds.piles.prove.strategy.checker.Gap: no row applies at a = 0, b = 1
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Condition, Constant, Not, Truth, Variable
from nimatlas.algebra.verdict import Rejected, bounded_work, require
from nimatlas.claims.arguments import Row
from nimatlas.kinds.piles.prove.division.coordinates import compared, every
from nimatlas.kinds.piles.prove.strategy.conditions import can_move, is_legal, is_move, moved
from nimatlas.kinds.piles.prove.strategy.logic import Logic, operators
from nimatlas.kinds.piles.rules.game import PileGame

ALWAYS = Truth(True)


class Gap(Rejected):
    """The table fails at a `point`."""

    def __init__(self, fault: str, point: dict[str, int]) -> None:
        super().__init__(f"{fault} at {', '.join(f'{letter} = {n}' for letter, n in point.items())}")
        self.point = point


@dataclass(frozen=True)
class Task:
    game: PileGame
    logic: Logic
    region: Condition  # the legal positions that are spoken of. No move leaves them
    owed: Condition
    target: Condition
    needed: Condition = ALWAYS  # elsewhere no row need apply
    further: str = ""  # the letter of the nim-value that is wanted

    @classmethod
    def of_outcomes(
        cls, game: PileGame, logic: Logic, losing: Condition, misere: bool, within: Condition = ALWAYS
    ) -> Self:
        region = every([is_legal(game), within])
        with bounded_work():
            return cls(game, logic, region, Not((losing,)), losing, can_move(game) if misere else ALWAYS)

    @property
    def letters(self) -> str:
        return self.game.variables + self.game.parameters + self.further


def check(task: Task, rows: Sequence[Row]) -> None:
    """Return if the table does its task."""
    game, left = task.game, [task.region, task.owed]

    def require_none(fault: str, *conditions: Condition) -> None:
        if point := task.logic.example(*left, *conditions):
            raise Gap(fault, point)

    for number, row in enumerate(rows, 1):
        require(len(row.to) == game.piles, f"row {number} needs a formula for each pile")
        when = Formula.parse(row.when, task.letters).condition
        to = [Formula.parse(text, task.letters).number for text in row.to]
        here = [when]
        for place, pile in enumerate(to):
            # A name has a root worked out once, and gives a bare number the unit of its pile.
            if "isqrt" in operators(pile) or (game.parameters and not pile.variables):
                to[place] = Variable(game.variables[place] + "'")
                require_none(f"row {number} is no move", *here, compared(pile, "<", Constant(0)))
                here.append(compared(to[place], "==", pile))
        with bounded_work():
            allowed = is_move(game, to)
        require_none(f"row {number} is no move", *here, Not((allowed,)))
        require_none(f"row {number} misses its target", *here, Not((moved(game, task.target, to),)))
        left.append(Not((when,)))
    require_none("no row applies", task.needed)
