"""A formula that is offered for the P-positions or the nim-values, and the moves that reach it.

The moves are those of the strategy table in the proof to read. Where there is none, isl lists some.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import (
    Condition,
    Constant,
    Junction,
    N,
    Node,
    Number,
    Operation,
    Truth,
    Variable,
    substitute,
    walk,
)
from nimatlas.algebra.verdict import Budget, NotProved, bounded_work
from nimatlas.claims.arguments import Row
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.parts.mexes import value_task
from nimatlas.kinds.piles.argument.parts.setting import STEPS
from nimatlas.kinds.piles.argument.tables.search import table_for
from nimatlas.kinds.piles.argument.tables.targets import free_letters
from nimatlas.kinds.piles.claims.parameters import Case
from nimatlas.kinds.piles.lean.linear.nim_sums import SUM, NimSum
from nimatlas.kinds.piles.lean.linear.witnesses import Terms, few_moves, least
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.terms import compared, every
from nimatlas.kinds.piles.prove.division.coordinates import Coordinates
from nimatlas.kinds.piles.prove.division.games import domain_of
from nimatlas.kinds.piles.prove.strategy.checker import Task
from nimatlas.kinds.piles.prove.strategy.conditions import is_legal
from nimatlas.kinds.piles.prove.strategy.logic import Logic
from nimatlas.kinds.piles.rules.ranges import parameter_range
from nimatlas.lean.files import NotExportable


@dataclass(frozen=True)
class Equation:
    """`solution` is a condition or a number. It is offered `within` a region, for the members of a `case`."""

    rules: Rules
    solution: Node
    is_misere: bool = False
    within: Condition = Truth(True)  # noqa: RUF009
    case: Case | None = None

    @cached_property
    def letter(self) -> str:
        """For the nim-value that a move is to reach. Outcomes have none."""
        return [*free_letters(self.rules.game), "ξ"][0] if isinstance(self.solution, Number) else ""

    @cached_property
    def members(self) -> Condition:
        game, when = self.rules.game, self.case and self.case.when
        return Junction(
            "and", (parameter_range(game).condition, Formula.parse(when or "True", game.parameters).condition)
        )

    @cached_property
    def nim_sum(self) -> NimSum | None:
        return NimSum.within(self.solution)

    def linear(self, node: N) -> N:
        return self.nim_sum.hidden(node) if self.nim_sum else node

    def after(self, node: N) -> N:
        return substitute(node, {pile: Variable(pile + "'") for pile in self.rules.before})

    @cached_property
    def wanted(self) -> Number:
        """The nim-sum that a move is to leave: the nim-value, over any factor that the sum has."""
        if not self.letter:
            return Constant(0)
        for node in walk(self.linear(self.solution)):
            if isinstance(node, Operation) and node.operator == "*" and Variable(SUM) in node.parts:
                return Operation("//", (Variable(self.letter), node.parts[node.parts[0] == Variable(SUM)]))
        return Variable(self.letter)

    @cached_property
    def coordinates(self) -> Coordinates | None:
        """A pick has the unit of a pile that it changes, and the nim-value has the formula's."""
        game, listed = self.rules.game, self.case.units if self.case else ()
        units = {x: Formula.parse(one.unit, game.parameters).number for one in listed for x in one.letters}
        if not units:
            return None
        if len(set(units.values())) > 1:
            raise NotExportable("the checker of linear arithmetic divides by one parameter only")
        for rule in (clause.rule for clause in self.rules.clauses):
            for pile, result in zip(game.variables, rule.results, strict=True):
                units |= {x: units[pile] for x in rule.picks if pile in units and x in result.tree.variables}
        with bounded_work():
            found = Coordinates(game.parameters, domain_of(game, self.members), units)
            if isinstance(value := self.linear(self.solution), Number) and (unit := found.number(value).unit):
                return found.extended({self.letter: unit})
        return found

    def _reached(self, node: Node) -> Condition:
        return compared(Variable(self.letter), "==", node) if isinstance(node, Number) else node  # type: ignore[return-value]

    @cached_property
    def moves(self) -> tuple[list[Terms], list[Condition]]:
        """Positions, one of which is to be a move to the target; and for a table's rows, their conditions."""
        rules = self.rules
        few = [few_moves(rules, clause) for clause in rules.clauses]
        letters = rules.game.variables + rules.game.parameters + self.letter
        if None in few and (rows := self._strategy()):
            whens = [Formula.parse(row.when, letters).condition for row in rows]
            return [tuple(Formula.parse(x, letters).number for x in row.to) for row in rows], whens
        found = [move for some in few for move in some or ()]
        old = self.nim_sum.names("φ") if self.nim_sum else []
        known = [*rules.game.parameters, *rules.before, *self.letter, *old, *[SUM] * bool(old)]
        terms = zip(self.nim_sum.terms if self.nim_sum else (), map(Variable, old), strict=True)
        target = every([rules.legal, *(compared(term, "==", y) for term, y in terms)])
        target = self.after(every([target, self._reached(self.linear(self.solution))]))
        region = every([self.members, rules.legal, self.within])
        for clause, some in zip(rules.clauses, few, strict=True):
            if some is None:
                conditions = [region, clause.holds, target]
                solved = least(conditions, known, rules.after, clause.rule.picks, self.coordinates)
                found += [tuple(substitute(x, at) for x in move) for move in solved for at in self._hits()]
        return found, []

    def _hits(self) -> Sequence[dict[str, Number]]:
        """The ways to reach the nim-sum that is wanted, as values of its terms."""
        if not (found := self.nim_sum):
            return [{}]
        kept = dict(zip(found.names("φ"), found.terms, strict=True)) | {SUM: self.wanted}
        return [kept | {y: Variable(new)} for y, new in zip(found.names("φ"), found.names("ψ"), strict=True)]

    def _strategy(self) -> Sequence[Row]:
        game = self.rules.game
        with suppress(NotProved, InputError):
            logic = Logic(game, None, [self.case] if self.case else (), Budget(STEPS))
            if isinstance(self.solution, Number):
                task = value_task(game, logic, every([is_legal(game), self.within]), self.solution)
            else:
                task = Task.of_outcomes(
                    game, logic, self._reached(self.solution), self.is_misere, self.within
                )
            if not self.nim_sum and (table := table_for(task)):
                return table.rows
        return []
