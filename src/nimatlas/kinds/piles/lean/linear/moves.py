"""A move as a sentence of linear arithmetic: one that is asked for, or one that is given with its picks."""

from dataclasses import dataclass
from functools import cached_property

from nimatlas.algebra.formulas.tree import Condition, Junction, Variable, substitute
from nimatlas.kinds.piles.lean.linear.witnesses import least
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.terms import chosen, tupled
from nimatlas.lean.linear.sentences import Definition, Sentence, both, either, exists


@dataclass(frozen=True)
class Moves:
    rules: Rules

    @cached_property
    def picks(self) -> list[str]:
        return sorted({pick for clause in self.rules.clauses for pick in clause.rule.picks})

    @property
    def _own(self) -> list[str]:
        return [*self.rules.game.parameters, *self.rules.before]

    @property
    def _stays_legal(self) -> Condition:
        return substitute(self.rules.legal, {pile: Variable(pile + "'") for pile in self.rules.before})

    def legal(self, piles: list[str]) -> Sentence:
        return Definition("legal", self._own, self.rules.legal).at(*self.rules.game.parameters, *piles)

    @cached_property
    def move(self) -> Sentence:
        """The right side of `move_iff`."""
        rules, ways = self.rules, []
        known = [*self._own, *rules.after]
        for clause in rules.clauses:
            picks = clause.rule.picks
            ways.append(
                exists(picks, Sentence.of(clause.holds), least([clause.holds], known, picks) if picks else ())
            )
        listed = Sentence(" ".join(["rules", *known]), either(*ways).formula)
        return both(self.legal(rules.before), self.legal(rules.after), listed)

    def some(self, members: Condition) -> Sentence:
        """That there is a move."""
        rules, legal = self.rules, [members, self.rules.legal, self._stays_legal]
        firsts = (least([*legal, c.holds], self._own, rules.after, c.rule.picks) for c in rules.clauses)
        return exists(rules.after, self.move, [move for found in firsts for move in found])

    @cached_property
    def chosen(self) -> Definition:
        """That these picks make a move from a legal position."""
        any_rule = Junction("or", tuple(clause.holds for clause in self.rules.clauses))
        variables = [*self._own, *self.rules.after, *self.picks]
        return Definition("chosen", variables, Junction("and", (self._stays_legal, any_rule)))

    @property
    def picked(self) -> str:
        """The theorem that a move has such picks."""
        rules, picks = self.rules, self.picks
        said = f"∃ {' '.join(picks)}, " * bool(picks) + self.chosen.at().text
        lines = [
            f"theorem picked {{{rules.binders(*rules.before, *rules.after)[1:-1]}}}",
            f"    (step : {rules.move} {rules.position} {tupled(rules.after)}) : {said} := by",
            f"  obtain ⟨-, after, {rules.cases()}⟩ := move_iff.1 step",
        ]
        for place, clause in enumerate(rules.clauses):
            values = [pick if pick in clause.rule.picks else "0" for pick in picks]
            proof = chosen(place, len(rules.clauses), "step")
            lines.append(f"  · exact ⟨{', '.join([*values, 'after', proof])}⟩")
        return "\n".join(lines)

    @property
    def apart(self) -> str:
        """The line that uses it."""
        return f"have {self.rules.pattern([*self.picks, 'step'])} := picked step"
