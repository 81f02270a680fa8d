"""What `main` says of one pile game, and what a *route* to its proof must supply."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Number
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
        return f"Losing .{self.certificate.convention} move {self.rules.position}"

    @property
    def binders(self) -> str:
        rules = self.rules
        parts = [rules.binders(*rules.before)]
        parts += [f"(isLegal : {rules.applied('legal', *rules.before)})"] if rules.game.where else []
        parts += [f"(given : {rules.terms.condition(self.given.tree)})"] if self.given else []
        return " ".join(parts)

    @property
    def claims(self) -> list[str]:
        """About the printed formula."""
        rules, printed = self.rules, self.printed
        if not printed:
            return []
        if self.of_values:
            return [has_value(rules.terms, f"move {rules.position}", printed.number)]
        return [f"{self.losing} ↔ {rules.terms.condition(printed.tree)}"]

    def exported(self, route: Route) -> Export:
        rules = self.rules
        game, statement = rules.definitions, f"{self.binders} :\n    {joined([*self.claims, *route.further])}"
        steps = [rules.steps, rules.ends(rules.forms(self.certificate.ranking)), route.steps]
        return Export(
            defines=("NimValue" if self.of_values else "Winning",),
            game=game,
            vocabulary=(*rules.terms.modules, *route.vocabulary),
            claim=route.claim,
            lemmas=("Ranking", *route.lemmas),
            steps="\n\n".join(steps),
            statement=statement,
            proof=route.proof,
            left_out=route.left_out,
        )


def has_value(terms: Terms, position: str, value: Number) -> str:
    """`position` is a move relation and a position. A formula that subtracts is an integer."""
    if terms.is_signed(value):
        return f"∃ value : Nat, NimValue {position} value ∧ value = {terms.number(value)}"
    return f"NimValue {position} ({terms.number(value)})"


def joined(claims: Sequence[str]) -> str:
    return " ∧\n    ".join(f"({claim})" for claim in claims) if len(claims) > 1 else claims[0]
