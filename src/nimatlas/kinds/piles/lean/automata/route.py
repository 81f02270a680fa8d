"""The route by automata: the equation of the P-positions or of the nim-values, decided as the checker does.

The certificate's automaton or formula is the `solution`. Lean's kernel checks tables which show that it obeys
the equation, and that what is printed is the same set or function.
"""

from dataclasses import replace

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Constant, Number, Operation, Variable
from nimatlas.algebra.numerations import NUMERATIONS, Numeration
from nimatlas.claims.automata import DigitAutomaton
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.values import ValueCertificate
from nimatlas.kinds.piles.lean.automata.options import Options
from nimatlas.kinds.piles.lean.automata.words import worded
from nimatlas.kinds.piles.lean.statements import Route, Statement
from nimatlas.kinds.piles.lean.terms import tupled
from nimatlas.lean.automata.facts import Fact, Facts, definition
from nimatlas.lean.automata.forms import compared
from nimatlas.lean.automata.formulas import Formulas
from nimatlas.lean.automata.functions import suited
from nimatlas.lean.files import NotExportable, comment

_VALUE, _SMALLER = Variable("value"), Variable("smaller")


def by_automata(statement: Statement) -> Route:
    claim = statement.certificate
    if isinstance(claim, PileCertificate) and claim.pairs:
        return _by_formula(statement, claim)
    if (claim.automaton is None) == (claim.solution is None):
        raise NotExportable("the certificate needs an automaton or a solution, and not both")
    name = claim.automaton.numeration if claim.automaton else getattr(claim, "numeration", None)
    proof = _Proof(statement, NUMERATIONS[name or "base-2"])
    return proof.values(claim) if isinstance(claim, ValueCertificate) else proof.outcomes(claim)


def _by_formula(statement: Statement, claim: PileCertificate) -> Route:
    """Pairs that are two Beatty sequences are regular in the numeration that suits their square root."""
    if claim.given or not statement.printed or not (numeration := suited(statement.printed.tree)):
        raise NotExportable("no automaton is known to read its sequence of pairs")
    claim = claim.model_copy(update={"solution": claim.formula, "automaton": None})
    route = _Proof(replace(statement, certificate=claim), numeration).outcomes(claim)
    return replace(route, left_out="that the pairs of the formula are also given by a mex")


class _Proof:
    def __init__(self, statement: Statement, numeration: Numeration) -> None:
        rules = statement.rules
        self.statement, self.rules, self.facts = statement, rules, Facts(numeration)
        self.formulas = Formulas(self.facts, rules.terms)
        self.options = Options(rules, self.formulas)
        self.piles = " ".join(rules.before)
        self.inside = self._defined("inside", self._legal_and(statement.within))
        self.asked = self._legal_and(statement.given)
        if not any(self.asked.table.finals):
            raise NotExportable("no position meets the condition given")
        known = "isLegal" if rules.game.where else "trivial"
        self.known = f"⟨{known}, given⟩" if statement.given else known  # in `main`, that it is asked about

    def outcomes(self, claim: PileCertificate) -> Route:
        facts, into = self.facts, self.options.into
        found, facts.modules["Equations"] = self._solution([]), None
        solution = self._defined("solution", found)
        lost = facts.denied(into(solution, "solution next"))
        if claim.convention == "misere":
            lost = facts.joined("∧", into(facts.truth(), "True"), lost)
        self._prove("law", self.inside, facts.joined("↔", solution, lost))
        said = [self.formulas.holds(printed.condition)] if (printed := self.statement.printed) else []
        further = [worded(self.formulas, claim.template, self.rules.game.variables)] if claim.template else []
        further = further if said or further else [found]
        proofs = []
        for number, fact in enumerate(said + further):
            self._prove(f"printed{number}", self.asked, facts.joined("↔", solution, fact))
            proofs.append(f"solved.trans (printed{number} {self.piles} {self.known})")
        solved = self._solved(f"losing_{claim.convention}", ["law"])
        claims = [f"{self.statement.losing} ↔ {fact.said()}" for fact in further]
        return self._route(
            f"\n  have solved := {solved}\n  {self.rules.pattern(proofs)}", claims, further == [found]
        )

    def values(self, claim: ValueCertificate) -> Route:
        facts, holds, is_power = self.facts, self.formulas.holds, claim.track == "power"
        held: Number = Operation("v2", (_VALUE,)) if is_power else _VALUE
        graph = self._defined("solution", self._solution([_VALUE.name], held), _VALUE.name)
        target, smaller = "solution next ⟪value⟫", {_VALUE.name: _SMALLER.name}
        if is_power:
            power = holds(compared(_VALUE, "==", Operation("**", (Constant(2), held))))
            graph, target = facts.joined("∧", power, graph), f"({power.text}) ∧ {target}"
        reached = self.options.into(graph, target)
        below = facts.exists(_VALUE.name, graph, holds(compared(_SMALLER, "<", _VALUE)))
        below = facts.joined("∧", power.at(smaller), below) if is_power else below
        self._prove("total", self.inside, facts.exists(_VALUE.name, graph))
        self._prove("avoids", self.inside, facts.joined("→", graph, facts.denied(reached)), _VALUE.name)
        self._prove("reaches", self.inside, facts.joined("→", below, reached.at(smaller)), _SMALLER.name)
        lemma = "nimValue_of_powers" if is_power else "nimValue_of_graph"
        solved = self._solved(lemma, ["total", "avoids", "reaches"])
        facts.modules["Graphs"] = None
        if not (printed := self.statement.printed):
            numbers = ", ".join([*self.rules.before, "2 ^ value" if is_power else "value"])
            said = f"∀ value, NimValue move {self.rules.position} value ↔ "
            said += f"automaton.accepts numeration [{numbers}]"
            return self._route(f"\n  ({solved}).1", [said], True)
        same = facts.joined("→", graph, holds(compared(held, "==", printed.number)))
        self._prove("printed", self.asked, same, _VALUE.name)
        equal = f"printed {self.piles} _ {self.known} found"
        is_signed = self.rules.terms.is_signed(printed.number)
        proof = (
            f"⟨_, solved, {equal}⟩" if is_signed else f"Eq.subst (motive := NimValue _ _) ({equal}) solved"
        )
        return self._route(f"\n  have ⟨_, found, solved⟩ := ({solved}).2\n  {proof}", [], False)

    def _solution(self, more: list[str], held: Number | None = None) -> Fact:
        claim = self.statement.certificate
        if claim.automaton:
            return self.facts.read("automaton", claim.automaton, [*self.rules.before, *more])
        formula = Formula.parse(claim.solution or "", self.rules.game.variables)
        return self.formulas.holds(compared(held, "==", formula.number) if held else formula.condition)

    def _legal_and(self, condition: Formula | None) -> Fact:
        legal = self.options.legal
        return self.facts.joined("∧", legal, self.formulas.holds(condition.condition)) if condition else legal

    def _defined(self, name: str, fact: Fact, *more: str) -> Fact:
        """A short name for a statement about a position, and perhaps a value."""
        head = f"{name} : {self.rules.type} → {'Nat → ' * len(more)}Prop"
        self.facts.steps.append(f"def {head}\n  | {', '.join([self.rules.position, *more])} => {fact.said()}")
        return self.facts.renamed(fact, " ".join([name, self.options.position, *(f"⟪{x}⟫" for x in more)]))

    def _prove(self, name: str, hypothesis: Fact, fact: Fact, *more: str) -> None:
        self.facts.prove(name, [*self.rules.before, *more], self.facts.joined("→", hypothesis, fact))

    def _solved(self, lemma: str, laws: list[str]) -> str:
        """The library's lemma, at the position of `main`."""
        facts, position = self.facts, self.rules.position
        if self.statement.within:
            leaves = self.options.into(facts.denied(self.inside), "¬inside next")
            self._prove("stays", self.inside, facts.denied(leaves))
            closed = f"fun {position} next here step => Classical.not_not.1 fun out =>"
            closed += f"\n    stays {self.piles} here ⟨next, step, out⟩"
        else:
            closed = f"fun {position} {tupled(self.rules.after)} _ step => (move_iff.1 step).2.1"
        facts.steps.append(f"theorem closed : ∀ x y, inside x → move x y → inside y :=\n  {closed}")
        facts.prove("covered", self.rules.before, facts.joined("→", self.asked, self.inside))
        each = " ".join(f"(fun {position} => {law} {self.piles})" for law in laws)
        covered = f"(covered {self.piles} {self.known})"
        return f"{lemma} ends inside solution closed {each} {position}\n    {covered}"

    def _route(self, proof: str, further: list[str], is_drawn: bool) -> Route:
        """`is_drawn` if `main` names the automaton."""
        return written(
            self.facts, self.statement.certificate.automaton, proof, further, 2 if is_drawn else len(further)
        )


def written(
    facts: Facts, automaton: DigitAutomaton | None, proof: str, further: list[str], named: int
) -> Route:
    """`main` names so many of the numeration and the automaton, and the rest need not be trusted."""
    weights = f"{{ p := {facts.numeration.p}, q := {facts.numeration.q} }}"
    terms = [f"{comment(facts.numeration.title)}def numeration : Numeration := {weights}"]
    terms += [definition("automaton", automaton)] if automaton else []
    return Route(
        vocabulary=("Numeration", "Automaton")[:named],
        claim="\n\n".join(terms[:named]),
        further=tuple(further),
        lemmas=tuple(facts.modules),
        steps="\n\n".join([*terms[named:], *facts.steps]),
        proof=proof,
    )
