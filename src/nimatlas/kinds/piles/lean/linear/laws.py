"""That an `Equation` holds, as lemmas of linear arithmetic and the few lines of Lean that join them.

avoids   no move leaves the region, or joins two P-positions, or keeps the nim-value
enters   each other position has a move to a P-position, or to each smaller nim-value
movable  under misère play, each P-position has a move
solved   so the formula is right in the whole region
"""

from collections.abc import Sequence

from nimatlas.algebra.formulas.tree import Condition, Constant, Node, Number, Variable
from nimatlas.kinds.piles.lean.linear.equation import Equation
from nimatlas.kinds.piles.lean.linear.moves import Moves
from nimatlas.kinds.piles.lean.linear.nim_sums import SUM
from nimatlas.kinds.piles.lean.terms import every, tupled
from nimatlas.lean.linear.lemmas import OPTIONS, Prover
from nimatlas.lean.linear.sentences import Definition, Sentence, argument, both, either, exists

Hypothesis = tuple[Sentence, str]  # and its proof, where the lemma is used


class Laws:
    """Where it is used, the members' condition is `isMember`, and the piles have their letters."""

    def __init__(self, equation: Equation, keeps_false: bool) -> None:
        self._equation, self._rules, self._steps = equation, equation.rules, [OPTIONS]
        rules, self._sum = equation.rules, equation.nim_sum
        self._fixed, self._moves = list(rules.game.parameters), Moves(rules)
        own = [*self._fixed, *rules.before]
        self._member = Definition("member", self._fixed, equation.members)
        self._inside = Definition("inside", own, every([rules.legal, equation.within]))
        self._solution = Definition(
            "solution", own + [SUM] * bool(self._sum), equation.linear(equation.solution)
        )
        definitions = [self._inside, self._solution, self._moves.chosen, *[self._member] * bool(self._fixed)]
        definitions += self._sum.definitions if self._sum else []
        self._steps += [definition.text for definition in definitions] + (
            [self._sum.steps] if self._sum else []
        )
        self._prover = Prover(["legal", "rules", *(definition.name for definition in definitions)])
        self._prover.keeps_false = keeps_false and not self._sum  # a nim-sum is known only in part
        if coordinates := equation.coordinates:
            unit = Sentence.number(next(iter(coordinates.units.values())))
            self._lemma("positive", {}, [], Sentence.number(Constant(0)).compared("≤", unit), [])
            self._prover.unit = unit
            self._prover.divided = [name for x in coordinates.units for name in (x, x + "'")]
        self._steps += [self._moves.picked, self._solved()]

    @property
    def modules(self) -> tuple[str, ...]:
        return ("Arithmetic", "Laws", *["NimSumLaws"] * bool(self._sum))

    @property
    def steps(self) -> str:
        return "\n\n".join(self._steps)

    def is_met(self, given: Condition | None) -> bool:
        """Whether some legal position meets the condition, so that the theorem says something."""
        tests = every([self._equation.members, self._rules.legal, self._equation.linear(given or every([]))])
        return self._prover.is_possible([*self._fixed, *self._rules.before, SUM], Sentence.of(tests))

    def proof(self, given: Condition | None, printed: Node) -> str:
        """Of the claim about the printed formula. It has `isLegal` if there is a `where`, and `given`."""
        rules, equation = self._rules, self._equation
        is_legal = "isLegal" if rules.game.where else "trivial"
        solved = " ".join(["solved", *self._fixed, *["isMember"] * bool(self._fixed), *rules.before])
        cast = isinstance(printed, Number) and not rules.terms.is_signed(printed)
        if printed == equation.solution and equation.within == every([]):
            return "Laws.HasValue.nat <| " * cast + f"{solved} {is_legal}"
        hypotheses = [(self._moves.legal(rules.before), is_legal)] + (
            [(Sentence.of(equation.linear(given)), "given")] if given else []
        )
        if self._sum:
            terms = " ".join(map(argument, self._sum.terms))
            hypotheses.append((self._sum.zero.at(*self._sum.terms, SUM), f"(vanishes_of {terms})"))
        own, said = self._solution.at(), equation.linear(printed)
        if printed == equation.solution:
            same, used = Sentence.of(every([])), "{} h.1"
        elif isinstance(said, Number):
            same, used = own.compared("=", Sentence.number(said)), "({} h.1).congr h.2"
        else:
            same = either(both(own, Sentence.of(said)), both(own.negated(), Sentence.of(said).negated()))
            used = "({} h.1).trans (h.2.elim (And.elim iff_of_true) (And.elim iff_of_false))"
        lemma = self._lemma("agrees", self._sums(), hypotheses, both(self._inside.at(), same))
        return f"have h := {lemma}\n  " + "Laws.HasValue.nat <| " * cast + used.format(solved)

    def _lemma(
        self,
        name: str,
        further: dict[str, str],
        hypotheses: Sequence[Hypothesis],
        conclusion: Sentence,
        piles: Sequence[str] | None = None,
    ) -> str:
        """Add it to the steps, and give its use. `further` variables have these terms put for them."""
        if self._fixed:
            hypotheses = [(self._member.at(), "isMember"), *hypotheses]
        variables = {
            x: x for x in [*self._fixed, *(self._rules.before if piles is None else piles)]
        } | further
        self._steps.append(self._prover.lemma(name, list(variables), [h for h, _ in hypotheses], conclusion))
        positive = [f"(positive {' '.join(self._fixed)} isMember)"] * bool(self._prover.unit)
        return " ".join([name, *variables.values(), *positive, *(proof for _, proof in hypotheses)])

    def _sums(self, after: bool = False) -> dict[str, str]:
        """The variable for the nim-sum, and its value."""
        if not self._sum:
            return {}
        return {
            SUM + "'" * after: argument(self._equation.after(self._sum.whole) if after else self._sum.whole)
        }

    def _solved(self) -> str:
        rules, equation = self._rules, self._equation
        solution = rules.applied("solution", *rules.before, *self._sums().values())
        law = "values" if equation.letter else "misere" if equation.is_misere else "normal"
        parts = [f"fun {rules.position} => {x}" for x in (self._inside.at().text, solution)]
        parts += [self._avoids(), self._enters()]
        parts += [self._nonneg()] if equation.letter else [self._movable()] if equation.is_misere else []
        binders = f"{rules.binders()} (isMember : {self._member.at().text}) " if self._fixed else ""
        ends = f"(ends {' '.join(self._fixed)} isMember.1)" if self._fixed else "ends"
        said = f"Laws.HasValue {rules.move} {rules.position} ({solution})"
        said = said if equation.letter else f"(Losing .{law} {rules.move} {rules.position} ↔ {solution})"
        binders += f"({' '.join(rules.before)} : Nat)"
        head = f"theorem solved {binders} :\n    {self._inside.at().text} → {said} :="
        return (
            f"{head} Laws.{law} {ends}" + "".join(f"\n  ({part})" for part in parts) + f"\n  {rules.position}"
        )

    def _step(self) -> tuple[dict[str, str], Hypothesis, str]:
        """The variables and the hypothesis for a move, and the line that takes it apart."""
        moves = self._moves
        return {x: x for x in [*self._rules.after, *moves.picks]}, (moves.chosen.at(), "step"), moves.apart

    def _avoids(self) -> str:
        rules, (variables, step, apart) = self._rules, self._step()
        hypotheses, later = [(self._inside.at(), "isInside"), step], self._sums(after=True)
        if self._sum:
            old, new = self._sum.terms, [self._equation.after(term) for term in self._sum.terms]
            proof = f"(changes_of {' '.join(map(argument, [*old, *new]))})"
            hypotheses.append((self._sum.changes.at(*old, SUM, *new, *later), proof))
        before, after = self._solution.at(), self._solution.at(*self._fixed, *rules.after, *later)
        joins = after.compared("=", before) if self._equation.letter else both(before, after)
        conclusion = both(self._inside.at(*self._fixed, *rules.after), joins.negated())
        lemma = self._lemma("avoids", variables | self._sums() | later, hypotheses, conclusion)
        return f"fun {rules.position} {tupled(rules.after)} isInside step => {apart}\n    {lemma}"

    def _enters(self) -> str:
        rules, equation, letter = self._rules, self._equation, self._equation.letter
        target = self._solution.at(*self._fixed, *rules.after, *[equation.wanted] * bool(self._sum))
        owed, variables = self._solution.at().negated(), self._sums()
        start, lines = f"fun {rules.position} isInside owed =>", []
        if letter:
            value = Sentence.number(Variable(letter))
            owed, target = value.compared("<", self._solution.at()), target.compared("=", value)
            start, variables = f"fun {rules.position} {letter} isInside owed =>", variables | {letter: letter}
        hypotheses, reached = [(self._inside.at(), "isInside"), (owed, "owed")], "reached"
        if equation.is_misere:
            more, step, apart = self._step()
            start = f"fun {rules.position} {tupled(rules.after)} isInside owed step => {apart}"
            variables, hypotheses = variables | more, [*hypotheses, step]
        if found := self._sum:
            new, wanted = found.names("ψ"), equation.wanted
            terms = " ".join(map(argument, [*found.terms, wanted]))
            lines.append(f"have ⟨{', '.join(new)}, lower, hit⟩ := lowers_of {terms}")
            variables |= {x: x for x in new}
            hypotheses.append((found.lowers.at(*found.terms, SUM, *new, wanted), "lower"))
            target = both(found.hits.at(*found.terms, *new, *map(equation.after, found.terms)), target)
            reached = "by dsimp only; rw [hit reached.1]; exact reached.2"
        lemma = self._lemma(
            "enters",
            variables,
            hypotheses,
            exists(rules.after, both(self._moves.move, target), *equation.moves),
        )
        lines.append(f"have ⟨{', '.join(rules.after)}, step, reached⟩ := {lemma}")
        return "\n    ".join([start, *lines, f"⟨{tupled(rules.after)}, move_iff.2 step, {reached}⟩"])

    def _movable(self) -> str:
        rules = self._rules
        hypotheses = [(self._inside.at(), "isInside"), (self._solution.at(), "lost")]
        lemma = self._lemma("movable", self._sums(), hypotheses, self._moves.some(self._equation.members))
        found = f"have ⟨{', '.join(rules.after)}, step⟩ := {lemma}"
        return f"fun {rules.position} isInside lost => {found}\n    ⟨{tupled(rules.after)}, move_iff.2 step⟩"

    def _nonneg(self) -> str:
        start = f"fun {self._rules.position} isInside => "
        if not self._rules.terms.is_signed(self._solution.node):
            return start + "Int.natCast_nonneg _"
        conclusion = Sentence.number(Constant(0)).compared("≤", self._solution.at())
        return start + self._lemma("nonneg", self._sums(), [(self._inside.at(), "isInside")], conclusion)
