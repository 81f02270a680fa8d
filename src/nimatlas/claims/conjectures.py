"""The finding that answers a user's conjecture, worded alike for each kind of game."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.shapes import note_on_xor
from nimatlas.claims.answers import Judgement
from nimatlas.claims.findings import Finding, point_text
from nimatlas.claims.prose import say
from nimatlas.claims.subject import Subject
from nimatlas.claims.terms import SequenceName
from nimatlas.claims.theorem import Theorem
from nimatlas.claims.wording import losing_latex, value_latex, value_said

PERIODIC = (
    "Proved: the formula is right up to the end of the first period, "
    "and Presburger arithmetic shows that it repeats from there."
)


def _periodic(theorem: Theorem[Any, Any]) -> str:
    """Nim-values with a saltus do not repeat."""
    claim = theorem.certificate
    values = getattr(claim, "stated", None) and getattr(claim.basis, "values", None)
    saltus = getattr(values, "saltus", 0)
    return PERIODIC.replace("repeats", f"gains {saltus} in each period") if saltus else PERIODIC


def topic_of(kind: str, *parts: object) -> str:
    """`kind`-HASH, where HASH is of the parts: the same conjecture has the same id in every run."""
    said = "\n".join(map(str, parts))
    return f"{kind}-{sha256(said.encode()).hexdigest()[:12]}"


class Conjecture:
    """That `position` is P exactly when `formula` holds. With no `position`, that is heap x."""

    def __init__(
        self,
        subject: Subject,
        formula: Formula,
        position: str | None = None,
        argument: Callable[[Theorem[Any, Any]], str] = _periodic,
    ) -> None:
        self._kind, self._formula, self._given, self._argument = (
            subject.kind,
            formula,
            subject.given,
            argument,
        )
        about = replace(subject, kind="conjecture", topic="", claim={})
        self._said = self._worded(about, position, subject.claim.get("piles"))

    def _worded(self, about: Subject, position: str | None, piles: object) -> Subject:
        text, given = self._formula.text, self._given
        return about.says(
            topic_of("conjecture", piles, given, text),
            say("{}${}$ is P exactly when ${}$", "" if position else "heap ", position or "x", text),
            {"losing": text, "given": given, "piles": piles},
            losing_latex(text, position or "x", given),
        )

    def _stated(self, certificate: Any) -> object:
        return certificate.formula

    def proved(self, theorem: Theorem[Any, Any]) -> Judgement:
        if (self._stated(theorem.certificate), theorem.certificate.given) != (
            self._formula.text,
            self._given,
        ):
            raise TypeError("the theorem is about another conjecture")
        return self._judged(self._said.proved(self._argument(theorem), theorem))

    def _truth(self, said: int, value: int | None) -> str:
        return f"which is {'N' if said else 'P'}"

    def refuted(
        self, point: dict[str, int], caveat: str | None = None, value: int | None = None
    ) -> Judgement:
        """`value` is the true nim-value there, if it is known."""
        least, truth = (
            caveat or "That is the least counterexample.",
            self._truth(self._formula(**point), value),
        )
        evidence = say("It fails at {}, {}. {}", point_text(point), truth, least)
        return self._judged(
            self._said.refuted(evidence + note_on_xor(self._formula.text, self._given), point)
        )

    def checked(self, tested: str, support: int, reason: object) -> Judgement:
        return self._judged(
            self._said.checked(f"No counterexample, and no proof: {reason}.", tested, support)
        )

    def unjudged(self, reason: object) -> Judgement:
        return self._judged(self._said.open(f"It could not be attacked. {reason}"))

    def _judged(self, finding: Finding) -> Judgement:
        return Judgement(
            kind=self._kind,
            findings=(finding,),
            formula=self._formula.text,
            given=self._given,
            counterexample=finding.counterexample,
            tested=finding.tested,
        )


class ValueConjecture(Conjecture):
    """That the nim-value is `formula`. Its `position` is the piles' letters, or with none the heap x."""

    def _worded(self, about: Subject, position: str | None, piles: object) -> Subject:
        text, given = self._formula.text, self._given
        return about.says(
            topic_of("conjecture", "values", piles, given, text),
            value_said(text, position or "x"),
            {"sequence": "values", "value": text, "given": given, "piles": piles},
            value_latex(text, position or "x", given),
        )

    def _stated(self, certificate: Any) -> object:
        return certificate.stated

    def _truth(self, said: int, value: int | None) -> str:
        return "where the nim-value is " + f"{value}, " * (value is not None) + f"not {said}"


def conjecture_for(sequence: SequenceName | None, subject: Subject, formula: Formula) -> Conjecture:
    """About heap x."""
    return (ValueConjecture if sequence == "values" else Conjecture)(subject, formula)
