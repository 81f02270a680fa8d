"""The number of positions that play reaches, for Lean. `library/Partitions.lean` counts the partitions.

A position is a list of piles, which may be reordered at will. So a rule is stated once, on the first piles.

>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> print(_definition(_rules(read_rules("a,b -> a-k,b; symmetric"))))
inductive Move : List Nat → List Nat → Prop
  | rule1 (a a' k : Nat) (rest) : k ≥ 1 ∧ a' + k = a → Move (a :: rest) (a' :: rest)
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice, permutations, product
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.binomials import parts_of
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Operation, Variable, substitute
from nimatlas.algebra.multivariate import RING, MultiPolynomial, of_formula
from nimatlas.algebra.presburger import Translator, naturals, point_of
from nimatlas.algebra.verdict import Rejected, bounded_work
from nimatlas.kinds.piles.claims.trees import TreeCertificate
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.terms import compared, conjuncts, every
from nimatlas.kinds.piles.rules.game import MOST_PILES, PileGame
from nimatlas.kinds.piles.rules.names import canonical_game
from nimatlas.lean.files import Export, NotExportable, comment
from nimatlas.lean.formulas import Terms

_MOST_REORDERED = 4  # piles
_MOST_WAYS, _MOST_TRIES = 8, 20_000  # to take one token
_TERMS = Terms()
_LINEAR = "by first | omega | grind"


class _Rule(NamedTuple):
    """A rule without its last piles, where it neither reads nor changes them."""

    piles: str
    picks: str
    holds: Condition

    @property
    def after(self) -> list[str]:
        return [pile + "'" for pile in self.piles]

    @property
    def names(self) -> list[str]:
        return [*self.piles, *self.after, *self.picks]


def export(game: PileGame, certificate: TreeCertificate) -> Export:
    if game.parameters or game.splits:
        raise NotExportable("the library counts positions only for rules without parameters or splits")
    rules, fewest = _on_any_number(game, certificate.most_piles), game.piles
    letters, ranges, start, stairs = _shape(certificate)
    try:
        high, low, up, down = parts = parts_of(Formula.parse(certificate.count, letters))
    except Rejected as fault:
        raise NotExportable(str(fault)) from None
    if any(map(_TERMS.is_signed, parts)):
        raise NotExportable("the library has no lemma for a count that subtracts")
    whole = Operation("comb", (high, low))
    sides = (Variable("count"), down), (whole, up)
    exact = compared(*(_product(*sides[0]), "=="), _product(*sides[1]))
    with bounded_work():
        within, one = "\n".join(_within(k, rule) for k, rule in enumerate(rules, 1)), _take_one(rules, fewest)
    s, k, m = stairs
    reach = f"Reach Move (start {' '.join(letters)})"
    return Export(
        defines=("Reach",),
        game=comment(game.text) + _definition(rules),
        vocabulary=("Comb", "Counting"),
        claim=f"def start ({' '.join(letters)} : Nat) : List Nat := filled {fewest} ({start})",
        lemmas=("Partitions",),
        steps=f"""set_option linter.unusedVariables false
set_option linter.unusedSimpArgs false
open Partitions

theorem descends : Descends Move {fewest} where
  within _ _ step := by
    cases step with
{within}
  one := by
{one}

theorem start_eq ({" ".join(letters)} : Nat) :
    start {" ".join(letters)} = filled {fewest} (stairs {s} {k} {m}) := by
  simp [start, stairs, List.map_const', Nat.mul_add, Nat.add_comm]""",
        statement=f"({' '.join(letters)} : Nat) (ranges : {ranges}) :\n"
        f"    (∃ count, Counts ({reach}) count ∧ {_TERMS.condition(exact)}) ∧\n"
        f"    ∀ position, {reach} position ↔ FitsInside (start {' '.join(letters)}) position",
        proof=f"""by
  have ⟨count, has, ballots⟩ := ballot {s} {k} {m}
  rw [start_eq]
  refine ⟨⟨count, (descends.counts has).1, ?_⟩, (descends.counts has).2⟩
  have := binomial {_binomial(letters, stairs, parts)}
    (by simp only [rising]; grobner)
  simpa only [Nat.mul_one] using this""",
    )


def _product(factor: Number, other: Number) -> Number:
    return factor if other == Constant(1) else Operation("*", (factor, other))


def _shape(claim: TreeCertificate) -> tuple[str, str, str, tuple[str, str, str]]:
    """The letters, their ranges, the start, and its step, number of piles and least pile."""
    step, equal = str(claim.step or "s"), claim.shape == "equal-piles"
    letters = "kn" if equal else "n" if claim.step else "ns"
    ranges = [f"{letter} ≥ 1" for letter in letters] + [f"{letters[0]} ≤ {claim.most_piles}"] * bool(
        claim.most_piles
    )
    start = "List.replicate k n" if equal else f"(List.range n).map fun i => {step} * (i + 1)"
    return letters, " ∧ ".join(ranges), start, ("0", "k", "n") if equal else (step, "n", step)


def _binomial(letters: str, stairs: Sequence[str], parts: Sequence[Number]) -> str:
    """The arguments of Lean's `binomial`. Where the count is another binomial, Lean rejects them."""
    s, k, m = stairs
    values = dict(zip(letters, RING.gens, strict=False))

    def constant(node: Number) -> tuple[MultiPolynomial, int]:
        if (value := of_formula(node, values)) is None:
            raise NotExportable("the count is not a binomial of polynomials")
        return value - value.coeff(1), int(value.coeff(1))

    (_, top), (rest, bottom) = map(constant, parts[:2])
    q, base = (m, 0) if s == "0" else (f"{s} * {k}", int(m) if m.isdigit() else 0)
    q += f" + {m}" * (s == "s")
    same_side = rest == values[k]
    i, j = (bottom, max(top - bottom, 0))[:: 1 if same_side else -1]
    named = " ".join(
        f"({name} := {_TERMS.number(part)})"
        for name, part in zip(("high", "low", "up", "down"), parts, strict=True)
    )
    return (
        f"{named}\n    {k} ({q}) {i} {j} 0 {base + 1} {base} ballots (by omega) (by grobner) "
        f"(.in{'l' if same_side else 'r'} (by grobner))"
    )


def _rules(game: PileGame) -> list[_Rule]:
    found, rules = [], Rules(replace(game, symmetry=None))
    for clause in rules.clauses:
        rule, piles = clause.rule, game.variables
        while len(piles) > 1 and not game.where and rule.results[-1].number == Variable(piles[-1]):
            if any(piles[-1] in f.tree.variables for f in (*rule.results[:-1], rule.condition) if f):
                break
            rule, piles = replace(rule, results=rule.results[:-1]), piles[:-1]
        holds = Rules(PileGame(piles, (rule,))).clauses[0].holds
        legal = [rules.legal, substitute(rules.legal, {pile: Variable(pile + "'") for pile in piles})]
        found.append(_Rule(piles, rule.picks, every([holds, *legal])))
    return found


def _on_any_number(game: PileGame, most: int | None) -> list[_Rule]:
    """The rules for the most piles. On fewer, a name must have just those of them that fit."""
    if not (game.resizable and most and most > game.piles):
        return _rules(game)
    each = {
        piles: _rules(canonical_game(str(game), piles))
        for piles in range(game.piles, min(most, MOST_PILES) + 1)
    }
    widest = each.get(most, [])
    if not widest or any(
        {*rules} != {r for r in widest if len(r.piles) <= piles} for piles, rules in each.items()
    ):
        raise NotExportable("the name's rules on fewer piles are not among its rules on more")
    return widest


def _listed(piles: Sequence[str]) -> str:
    return f"({' :: '.join(piles)} :: rest)"


def _definition(rules: Sequence[_Rule]) -> str:
    lines = (
        f"  | rule{k} ({' '.join(rule.names)} : Nat) (rest) : {_TERMS.condition(rule.holds)} → "
        f"Move {_listed(rule.piles)} {_listed(rule.after)}"
        for k, rule in enumerate(rules, 1)
    )
    return "\n".join(["inductive Move : List Nat → List Nat → Prop", *lines])


def _where(test: Condition, names: Sequence[str]) -> isl.Set:
    return Translator.over(names).holds(test, naturals(names))


def _within(number: int, rule: _Rule) -> str:
    """That the rule raises no pile: one pile at a time, or if it reorders them, one column at a time."""
    lower = every(compared(Variable(pile + "'"), "<=", Variable(pile)) for pile in rule.piles)
    case = f"    | rule{number} {' '.join(rule.names)} rest holds =>"
    if len(rule.piles) > _MOST_REORDERED or _where(rule.holds, rule.names) <= _where(lower, rule.names):
        return (
            f"{case}\n      exact "
            + "".join(f".cons ({_lowers(rule, pile)}) <|\n        " for pile in rule.piles)
            + ".refl"
        )
    return f"{case}\n      exact ⟨rfl, fun column => by simp only [above]; {_LINEAR[3:]}⟩"


def _lowers(rule: _Rule, pile: str) -> str:
    """From the pile's own equation, if that is enough: Lean's arithmetic is slow on many equations."""
    parts, lower = conjuncts(rule.holds), compared(Variable(pile + "'"), "<=", Variable(pile))
    for place, part in enumerate(parts):
        if pile + "'" in part.variables and _where(part, names := sorted(part.variables | {pile})) <= _where(
            lower, names
        ):
            return f"by replace holds := holds{'.2' * place}{'.1' * (place < len(parts) - 1)}; {_LINEAR[3:]}"
    return _LINEAR


def _take_one(rules: Sequence[_Rule], fewest: int) -> str:
    """By cases on the first piles, each with a rule and its picks."""
    piles = [f"pile{k}" for k in range(fewest)]
    left, ways = naturals(piles), list[tuple[Condition, str]]()
    while not left.is_empty():
        at = dict(zip(piles, point_of(left.lexmin()), strict=True))
        holding = [
            (test, proof, _where(test, piles))
            for test, proof in islice(_ways(rules, piles), _MOST_TRIES)
            if value_of(test, at)
        ]
        if not holding or len(ways) == _MOST_WAYS:
            raise NotExportable("no few moves were found by which one token can be taken from any pile")
        test, proof, points = reduce(
            lambda best, way: way if best[2] & left < way[2] & left else best, holding
        )
        left -= points
        ways.append((test, proof))
    pattern = reduce(lambda rest, pile: f"(_ | ⟨{pile}, {rest}⟩)", reversed(piles[1:]), "rest")
    lines = [f"rintro first pile0 {pattern} enough reached", *["· simp at enough"] * (fewest - 1)]
    for test, proof in ways[:-1]:
        lines += [f"by_cases {_TERMS.condition(test)}", f"· exact {proof}"]
    return "\n".join(f"    {line}" for line in [*lines, f"exact {ways[-1][1]}"])


def _ways(rules: Sequence[_Rule], piles: list[str]) -> Iterator[tuple[Condition, str]]:
    """Each with the condition that it is legal. A pick is a small number, or a pile before or after."""
    after: list[Number] = list(map(Variable, piles))
    before = [Operation("+", (after[0], Constant(1))), *after[1:]]
    count = len(piles)
    turns = ([*range(1, k + 1), 0, *range(k + 1, count)] for k in range(count))
    orders = list(map(list, permutations(range(count)) if count <= _MOST_REORDERED else turns))
    for (number, rule), old, new in product(enumerate(rules, 1), orders, orders):
        if (width := len(rule.piles)) > count or old[width:] != new[width:]:
            continue
        for picks in product([*map(Constant, (1, 0, 2)), before[0], *after], repeat=len(rule.picks)):
            values = [*(before[k] for k in old[:width]), *(after[k] for k in new[:width]), *picks]
            arguments = " ".join(f"({_TERMS.number(value)})" for value in values)
            there, back = (
                f"(reordered [{', '.join(map(_TERMS.number, listed))}] rest {one} {two} (by decide))"
                for listed, one, two in ((before, sorted(old), old), (after, new, sorted(new)))
            )
            moved = f"(reached.reorder {there}).move\n      (.rule{number} {arguments} _ ({_LINEAR}))"
            proof = f"({moved}).reorder\n      {back}"
            yield substitute(rule.holds, dict(zip(rule.names, values, strict=True))), proof
