"""What `main` says of one pile game, and what a *route* to its proof must supply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Condition, Number
from nimatlas.claims.terms import Convention
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.values import ValueCertificate
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.lean.files import Export
from nimatlas.lean.formulas import Terms


@dataclass(frozen=True, kw_only=True)
class Route:
    """Its steps follow those of the `Rules`, and `ends : Ends move`.

    `proof` has the piles by their letters, `isLegal : legal a b` if there is a `where`, and `given` if there
    is one. It shows the claim about the printed formula, if there is one, and then each of `further`.
    """

    vocabulary: tuple[str, ...] = ()
    claim: str = ""
    further: tuple[str, ...] = ()  # what is printed and is no formula: a rule in words, or an automaton
    lemmas: tuple[str, ...] = ()
    steps: str
    proof: str
    left_out: str | None = None


@dataclass(frozen=True)
class Statement:
    rules: Rules
    certificate: PileCertificate | ValueCertificate

    def formula(self, text: str | None) -> Formula | None:
        return None if text is None else Formula.parse(text, self.rules.game.variables)

    @cached_property
    def given(self) -> Formula | None:
        return self.formula(self.certificate.given)

    @cached_property
    def within(self) -> Formula | None:
        return self.formula(self.certificate.within)

    @cached_property
    def printed(self) -> Formula | None:
        """For the P-positions, or for the nim-value."""
        claim = self.certificate
        return self.formula(claim.stated if isinstance(claim, ValueCertificate) else claim.formula)

    @property
    def of_values(self) -> bool:
        return isinstance(self.certificate, ValueCertificate)

    @property
    def losing(self) -> str:
        """That the position is P."""
        return losing(self.rules, self.certificate.convention)

    def exported(self, route: Route) -> Export:
        rules, printed, convention = self.rules, self.printed, self.certificate.convention
        claims = [claim_of(rules, convention, self.of_values, printed)] if printed else []
        steps = [rules.steps, rules.ends(rules.forms(self.certificate.ranking)), route.steps]
        given = self.given.condition if self.given else None
        return exported(
            rules, self.of_values, binders(rules, given), claims, replace(route, steps="\n\n".join(steps))
        )


def losing(rules: Rules, convention: Convention) -> str:
    return f"Losing .{convention} {rules.move} {rules.position}"


def claim_of(rules: Rules, convention: Convention, of_values: bool, printed: Formula) -> str:
    if of_values:
        return has_value(rules.terms, f"{rules.move} {rules.position}", printed.number)
    return f"{losing(rules, convention)} ↔ {rules.terms.condition(printed.tree)}"


def binders(rules: Rules, given: Condition | None, members: str = "") -> str:
    """Of `main`. `members` is the condition on the parameters."""
    parts = [rules.binders(*rules.before), *[f"(isMember : {members})"] * bool(members)]
    parts += [f"(isLegal : {rules.applied('legal', *rules.before)})"] if rules.game.where else []
    parts += [f"(given : {rules.terms.condition(given)})"] if given else []
    return " ".join(parts)


def exported(rules: Rules, of_values: bool, hypotheses: str, claims: Sequence[str], route: Route) -> Export:
    return Export(
        defines=("NimValue" if of_values else "Winning",),
        game=rules.definitions,
        vocabulary=(*rules.terms.modules, *route.vocabulary),
        claim=route.claim,
        lemmas=("Ranking", *route.lemmas),
        steps=route.steps,
        statement=f"{hypotheses} :\n    {joined([*claims, *route.further])}",
        proof=route.proof,
        left_out=route.left_out,
    )


def within(name: str, *texts: str) -> str:
    """In a namespace, so that the definitions of several games can share a file."""
    return "\n".join([f"namespace {name}", "\n\n".join(filter(None, texts)), f"end {name}"])


def together(exports: Mapping[str, Export]) -> Export:
    """The theorems of several games as one. Each game has its definitions under its name."""
    parts, claims = exports.values(), []
    for name, one in exports.items():
        hypotheses, _, claim = one.statement.partition(" :\n")
        claims.append(f"open {name} in ∀ {hypotheses},\n  {claim}")
    return Export(
        defines=tuple(module for one in parts for module in one.defines),
        game="\n\n".join(within(name, one.game) for name, one in exports.items()),
        vocabulary=tuple(module for one in parts for module in one.vocabulary),
        claim="\n\n".join(within(name, one.claim) for name, one in exports.items() if one.claim),
        lemmas=tuple(module for one in parts for module in one.lemmas),
        steps="\n\n".join(within(name, one.steps, as_lemma(one)) for name, one in exports.items()),
        statement=f":\n    {joined(claims)}",
        proof=("⟨{}⟩" if claims[1:] else "{}").format(", ".join(f"{name}.result" for name in exports)),
        left_out=next((one.left_out for one in parts if one.left_out), None),
    )


def as_lemma(export: Export) -> str:
    return f"theorem result {export.statement} := {export.proof}"


def has_value(terms: Terms, position: str, value: Number) -> str:
    """`position` is a move relation and a position. A formula that subtracts is an integer."""
    if terms.is_signed(value):
        return f"∃ value : Nat, NimValue {position} value ∧ value = {terms.number(value)}"
    return f"NimValue {position} ({terms.number(value)})"


def joined(claims: Sequence[str]) -> str:
    return " ∧\n    ".join(f"({claim})" for claim in claims) if len(claims) > 1 else claims[0]
