"""A game that splits heaps, in Lean. It is played on lists of heaps, so the rule for sums is not assumed.

Automata in base 2 show that the certificate's nim-values are the mex of the nim-sums of the options.

>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> claim = SplitCertificate(game="a -> i,a-1-i", solution="a % 2")
>>> print(export(read_rules(claim.game), claim).game)
-- a -> i,a-1-i
def rules (a : Nat) (left : List Nat) : Prop :=
  (∃ i a₁ a₂ : Nat, a₁ = i ∧ a₂ + 1 + i = a ∧ left = [a₁, a₂])
def move (a : Nat) (left : List Nat) : Prop := 0 < a ∧ rules a left
"""

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import Condition, Constant, Truth, Variable, as_condition, substitute
from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.kinds.piles.claims.splitting import Periods, SplitCertificate
from nimatlas.kinds.piles.lean.automata.options import Case, some_case
from nimatlas.kinds.piles.lean.automata.route import written
from nimatlas.kinds.piles.lean.statements import has_value, joined
from nimatlas.kinds.piles.lean.terms import alternatives, balanced, compared, conjuncts, every
from nimatlas.kinds.piles.rules.game import FROM_ZERO, PileGame, Rule
from nimatlas.lean.automata.facts import Fact, Facts, marked
from nimatlas.lean.automata.formulas import Formulas
from nimatlas.lean.files import Export, NotExportable, comment
from nimatlas.lean.formulas import Terms

_VALUE, _BINARY = Variable("value"), NUMERATIONS["base-2"]
_MOST_LISTED = 60  # values of a cycle and its exceptions


def export(game: PileGame, claim: SplitCertificate) -> Export:
    if not game.splits or game.parameters or not game.linear:
        raise NotExportable("the certificate is not about one game with linear rules that split a heap")
    if [claim.solution, claim.automaton, claim.periods].count(None) != 2:
        raise NotExportable("the certificate needs just one of a solution, an automaton and periods")
    try:
        return _Proof(game, claim).exported()
    except NotExportable as reason:
        if claim.code is None:
            raise
        raise NotExportable(f"{reason}, so export the octal game {claim.code} in its place") from None


def _sizes(heap: str, rule: Rule) -> list[str]:
    return [heap + digit for digit, _ in zip("₁₂₃₄₅₆₇₈₉", rule.results, strict=False)]


def allowed(heap: str, rule: Rule) -> Condition:
    tests = [compared(Variable(pick), ">=", Constant(1)) for pick in rule.picks if pick not in FROM_ZERO]
    tests += [rule.condition.condition] if rule.condition else []
    results = zip(_sizes(heap, rule), rule.results, strict=True)
    return balanced(every([*tests, *(compared(Variable(x), "==", r.number) for x, r in results)]))


def _periodic(periods: Periods, heap: str) -> Condition:
    """That `value` is the heap's."""
    p, unusual = periods.period, periods.exceptions
    if p + len(unusual) > _MOST_LISTED:
        raise NotExportable("its period is too long for automata")
    rise = f"{periods.saltus} * (x // {p}) + " * bool(periods.saltus)
    usual = " or ".join(f"x % {p} == {r} and y == {rise}{value}" for r, value in enumerate(periods.cycle))
    cases = [f"x == {size} and y == {value}" for size, value in unusual]
    cases.append(f"x not in {[size for size, _ in unusual]} and ({usual})" if unusual else usual)
    return substitute(
        as_condition(tree_of(" or ".join(cases).replace("+ -", "- "))), {"x": Variable(heap), "y": _VALUE}
    )


class _Proof:
    def __init__(self, game: PileGame, claim: SplitCertificate) -> None:
        self.game, self.claim, self.heap, self.terms = game, claim, game.variables, Terms()
        self.facts = Facts(_BINARY)
        self.formulas = Formulas(self.facts, self.terms)
        self.where = game.where.condition if game.where else Truth(True)
        self.legal = self.facts.renamed(self.formulas.holds(self.where), f"legal {marked(self.heap)}")
        self.position = f"(sumOf move) [{self.heap}]"

    def exported(self) -> Export:
        claim, facts, holds, terms, heap = self.claim, self.facts, self.formulas.holds, self.terms, self.heap
        given, value, losing = (
            None if text is None else Formula.parse(text, heap)
            for text in (claim.given, claim.stated, claim.losing)
        )
        solution, said = self._solution()
        self._prove_mex(facts.joined("∧", self.legal, solution))
        asked = facts.joined("∧", self.legal, holds(given.condition)) if given else self.legal
        if not any(asked.table.finals):
            raise NotExportable("no heap meets the condition given")
        legal = "isLegal" if self.game.where else "trivial"
        known = f"⟨{legal}, given⟩" if given else legal

        def follows(name: str, fact: Fact) -> str:
            facts.prove(name, [heap, "value"], facts.joined("→", asked, facts.joined("→", solution, fact)))
            return f"({name} {heap} _ {known} found)"

        claims = {f"∀ value : Nat, NimValue {self.position} value ↔ {said}": "all"}
        if value:
            equal = follows("printed", holds(compared(_VALUE, "==", value.number)))
            moved = f"Eq.subst (motive := NimValue _ _) {equal} solved"
            proof = f"⟨_, solved, {equal}⟩" if terms.is_signed(value.number) else moved
            claims = {has_value(terms, self.position, value.number): proof}
        if losing:
            same = facts.joined("↔", holds(compared(_VALUE, "==", Constant(0))), holds(losing.condition))
            lost = f"Losing .normal {self.position} ↔ {terms.condition(losing.tree)}"
            claims[lost] = f"solved.losing_iff_zero.trans {follows('outcomes', same)}"
        proof = "\n  have ⟨all, _, found, solved⟩ :=\n    nimValue_of_splits legal solution moves falls "
        proof += f"total avoids reaches {heap} {legal}\n  "
        proof += ("⟨{}⟩" if losing else "{}").format(", ".join(claims.values()))
        route = written(facts, claim.automaton, proof, [], 2 * bool(claim.automaton and not value))
        binders = [f"({heap} : Nat)", *[f"(isLegal : legal {heap})"] * bool(self.game.where)]
        binders += [f"(given : {terms.condition(given.tree)})"] if given else []
        game, steps = self._definitions()
        return Export(
            defines=("Winning", "NimValue", "Sums"),
            game=game,
            vocabulary=(*terms.modules, *route.vocabulary),
            claim=route.claim,
            lemmas=(*route.lemmas, "SplitGraphs"),
            steps=f"{steps}\n\n{route.steps}",
            statement=f"{' '.join(binders)} :\n    {joined(list(claims))}",
            proof=route.proof,
            left_out="that the lengths are least" if claim.periods and not value else None,
        )

    def _solution(self) -> tuple[Fact, str]:
        """The graph of the certificate's function, and the text that `solution` is short for."""
        claim, facts, heap = self.claim, self.facts, self.heap
        if claim.automaton:
            if claim.automaton.numeration != _BINARY.name:
                raise NotExportable("a nim-sum needs an automaton in base 2")
            found = facts.read("automaton", claim.automaton, [heap, "value"])
            said = found.said()
        else:
            if claim.periods:
                graph = _periodic(claim.periods, heap)
            else:
                graph = compared(_VALUE, "==", Formula.parse(claim.solution or "", heap).number)
            found, said = self.formulas.holds(graph), Terms().condition(graph)
        facts.steps.append(f"def solution ({heap} value : Nat) : Prop := {said}")
        return facts.renamed(found, f"solution {marked(heap)} ⟪value⟫"), said

    def _prove_mex(self, graph: Fact) -> None:
        facts, holds, heap = self.facts, self.formulas.holds, self.heap
        cases = [
            Case(allowed(heap, rule), rule.picks, sizes, self._valued(graph, sizes))
            for rule in self.game.rules
            for sizes in [_sizes(heap, rule)]
        ]
        text = f"∃ left, rules {marked(heap)} left ∧ Valued (fun y g => legal y ∧ solution y g) left ⟪value⟫"
        some = some_case(self.formulas, cases, text, is_list=True)
        reached = facts.joined("∧", holds(compared(Constant(0), "<", Variable(heap))), some)
        below = facts.exists("value", graph, holds(compared(Variable("smaller"), "<", _VALUE)))
        laws = {
            "total": (facts.exists("value", graph), []),
            "avoids": (facts.joined("→", graph, facts.denied(reached)), ["value"]),
            "reaches": (facts.joined("→", below, reached.at({"value": "smaller"})), ["smaller"]),
        }
        for name, (fact, more) in laws.items():
            facts.prove(name, [heap, *more], facts.joined("→", self.legal, fact))

    def _valued(self, graph: Fact, sizes: list[str]) -> Fact:
        """That the nim-sum of these heaps' values is `value`."""
        if not sizes[1:]:
            return graph.at({self.heap: sizes[0]})
        total = self.formulas.parsed("x == y ^ z").at({"x": "value", "y": "own", "z": "rest"})
        others = self.facts.exists("rest", self._valued(graph, sizes[1:]).at({"value": "rest"}), total)
        return self.facts.exists("own", graph.at({self.heap: sizes[0], "value": "own"}), others)

    def _definitions(self) -> tuple[str, str]:
        """What a reader trusts, and the first steps of the proof."""
        game, heap, terms, clauses, patterns = self.game, self.heap, self.terms, [], []
        for rule in game.rules:
            sizes, holds = _sizes(heap, rule), allowed(heap, rule)
            tests = [terms.condition(holds), f"left = [{', '.join(sizes)}]"]
            clauses.append(f"∃ {' '.join([*rule.picks, *sizes])} : Nat, {' ∧ '.join(tests)}")
            patterns.append(f"⟨{'_, ' * (len(rule.picks) + len(sizes) + len(conjuncts(holds)))}rfl⟩")
        binders = f"({heap} : Nat) (left : List Nat) : Prop :="
        name = heap if self.where.variables else "_"
        legal = f"def legal ({name} : Nat) : Prop := {terms.condition(self.where)}"
        more = f" ∧ legal {heap} ∧ ∀ size ∈ left, legal size" * bool(game.where)
        lines = [legal] * bool(game.where) + [f"def rules {binders}\n" + alternatives(clauses)]
        lines.append(f"def move {binders} 0 < {heap} ∧ rules {heap} left{more}")
        steps = f"""set_option linter.unusedVariables false

theorem moves (x left) (here : legal x) :
    move x left ↔ 0 < x ∧ rules x left ∧ ∀ y ∈ left, legal y := by
  simp only [move, {"here, true_and" if game.where else "legal, implies_true, and_true"}]

theorem falls (x left) (_ : 0 < x) (here : legal x) (step : rules x left) (there : ∀ y ∈ left, legal y) :
    ∀ y ∈ left, y < x := by
  obtain {" | ".join(patterns)} := step <;>
    simp only [List.forall_mem_cons, List.not_mem_nil, false_imp_iff, implies_true, and_true, legal]
      at here there ⊢ <;> first | omega | grind"""
        return comment(game.text) + "\n".join(lines), "\n\n".join([*[legal] * (not game.where), steps])
