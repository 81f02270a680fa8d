"""A theorem about a pile game for all values of its parameters, by linear arithmetic with one unit.

Each case of the certificate has its own unit, and so its own lemmas.

>>> from nimatlas.kinds.piles.claims.parameters import Case, Unit
>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> game = {"game": "a -> a-k if k <= m; for m", "piles": 1, "convention": "normal", "ranking": ("a",)}
>>> cases = (Case(units=(Unit(letters="a", unit="m + 1"),)),)
>>> claim = ParameterCertificate(sequence="values", solution="a % (m + 1)", cases=cases, **game)
>>> print(export(read_rules(claim.game), claim).statement)
(m a : Nat) (isMember : m ≥ 1) :
    NimValue (move m) a (a % (m + 1))
"""

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import NotProved
from nimatlas.kinds.piles.claims.parameters import ParameterCertificate
from nimatlas.kinds.piles.lean.linear.equation import Equation
from nimatlas.kinds.piles.lean.linear.laws import Laws
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.statements import Route, binders, claim_of, exported, within
from nimatlas.kinds.piles.lean.terms import conjuncts, every
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.ranges import parameter_range
from nimatlas.lean.files import Export, NotExportable
from nimatlas.lean.linear.lemmas import Prover
from nimatlas.lean.linear.sentences import Sentence, either


def export(game: PileGame, claim: ParameterCertificate) -> Export:
    of_values, is_misere = claim.sequence == "values", claim.convention == "misere"
    if not game.parameters or claim.piles != game.piles or game.splits or not game.linear:
        raise NotExportable("the certificate is not about linear rules with parameters on so many piles")
    if not claim.cases or (of_values and is_misere):
        raise NotExportable("the certificate has no case, or gives nim-values to misère play")
    texts = (claim.given or "True", claim.stated, claim.solution, *claim.ranking)
    asked, printed, solution, *ranking = (
        Formula.parse(text, game.parameters + game.variables) for text in texts
    )
    rules, tests = Rules(game), conjuncts(asked.condition)
    given, members = every(tests) if tests else None, Sentence.of(parameter_range(game).tree)
    hypotheses = binders(rules, given, members.text)
    claims = [claim_of(rules, claim.convention, of_values, printed)]
    steps = [rules.steps, rules.ends([form.number for form in ranking], f"(isMember : {members.text})")]
    offered, stated = (formula.number if of_values else formula.condition for formula in (solution, printed))
    equations = [Equation(rules, offered, is_misere, case=case) for case in claim.cases]
    try:
        cases = [Laws(equation, keeps_false=True) for equation in equations]
        proofs = [laws.proof(given, stated) for laws in cases]
    except NotProved as reason:
        raise NotExportable(str(reason)) from None
    if not any(laws.is_met(given) for laws in cases):
        raise NotExportable("no position meets the condition given")
    for number, (equation, laws, proof) in enumerate(zip(equations, cases, proofs, strict=True), 1):
        own = binders(rules, given, rules.terms.condition(equation.members))
        steps.append(within(f"Case{number}", laws.steps, f"theorem result {own} : {claims[0]} :=\n  {proof}"))

    names = [f"given{k}" for k in range(len(tests))]
    narrowing = {
        x: test for x, test in zip(names, tests, strict=True) if test.variables <= set(game.parameters)
    }
    covered = either(*(Sentence.of(equation.members) for equation in equations))
    known = [members, *map(Sentence.of, narrowing.values())]
    steps.append(Prover(keeps_false=True).lemma("covered", game.parameters, known, covered))
    used = " ".join(["isMember", *["isLegal"] * bool(game.where), *["given"] * bool(given)])
    lines = ["by", *[f"have {rules.pattern(names or '_')} := given"] * bool(given)]
    cover = rules.applied("covered", "isMember", *narrowing)
    lines.append(f"obtain {' | '.join(['isMember'] * len(cases))} := {cover}")
    lines += [
        f"· exact Case{k + 1}.{rules.applied('result', *rules.before)} {used}" for k in range(len(cases))
    ]
    route = Route(lemmas=cases[0].modules, steps="\n\n".join(steps), proof="\n  ".join(lines))
    return exported(rules, of_values, hypotheses, claims, route)
