"""Re-check a certificate, and say what it proves."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from string import ascii_lowercase
from typing import Any, cast

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.answers import Displayed
from nimatlas.claims.conjectures import Conjecture, ValueConjecture
from nimatlas.claims.findings import Finding, Json
from nimatlas.claims.proofs.lean import LeanVerdict, lines_on
from nimatlas.claims.record import ConjectureCertificate
from nimatlas.claims.terms import Convention
from nimatlas.claims.theorem import Theorem
from nimatlas.errors import shortened
from nimatlas.progress import Progress
from nimatlas.registry.certificates import load
from nimatlas.registry.checking import check
from nimatlas.registry.kinds import stage
from nimatlas.rules.ruleset import Ruleset


@dataclass(frozen=True)
class Verification(Displayed):
    """True, as a condition, only if nothing was rejected."""

    accepted: tuple[str, ...]  # what was re-checked
    rejected: tuple[str, ...]  # each fault
    unchecked: tuple[str, ...] = ()  # what a results folder holds besides
    lean: tuple[LeanVerdict, ...] | None = None  # if Lean was asked

    @property
    def ok(self) -> bool:
        return not self.rejected and all(verdict.status != "rejected" for verdict in self.lean or ())

    def __bool__(self) -> bool:
        return self.ok

    def as_json(self) -> Json:
        return {"ok": self.ok} | {key: value for key, value in asdict(self).items() if value is not None}

    def __str__(self) -> str:
        groups = {"Accepted": self.accepted, "Not re-checked": self.unchecked, "Rejected": self.rejected}
        lines = [f"{verdict}: {text}" for verdict, texts in groups.items() for text in texts]
        return "\n".join([*lines, *lines_on(self.lean or ())])


AskLean = Callable[[Mapping[str, Theorem[Any, Any]], Path], tuple[LeanVerdict, ...]]
"""Takes theorems by their files' names, and the folder of those."""


def verify_file(file: Path, progress: Progress, lean: AskLean | None = None) -> Verification:
    certificate = load(file)
    try:
        theorem = check(certificate, progress, file.parent)
    except NotProved as fault:
        return Verification((), (f"{file}: {shortened(str(fault)).rstrip('.')}.",))
    statements = tuple(finding.statement for finding in findings_of(theorem))
    return Verification(statements, (), lean=lean({str(file): theorem}, file.parent) if lean else None)


def findings_of(theorem: Theorem[Any, Any]) -> list[Finding]:
    """What the theorem says, as its kind's `statement` words it."""
    if isinstance(theorem.certificate, ConjectureCertificate):
        return proved_conjectures(theorem)
    return list(stage(theorem.game.kind, "statement", theorem.certificate.kind).findings(theorem))


def proved_conjectures(theorem: Theorem[Any, Any]) -> list[Finding]:
    """If the certificate has a `formula`, the answer that it gives to `check`."""
    if not (text := getattr(claim := theorem.certificate, "formula", None)):
        return []
    if isinstance(claim, ConjectureCertificate) and claim.sequence == "values":
        about = stage(theorem.game.kind, "statement").subject(theorem.game, claim.convention)
        about = replace(about, given=claim.given)
        return list(ValueConjecture(about, Formula.parse(text, ascii_lowercase)).proved(theorem).findings)
    conjecture = conjecture_of(theorem.game, claim.convention, text, claim.given, claim.kind)
    return list(conjecture.proved(theorem).findings)


def conjecture_of(
    game: Ruleset, convention: Convention, text: str, given: str | None, proof: str = ""
) -> Conjecture:
    """`proof` is the kind of the certificate that proves it, if one does."""
    formula = Formula.parse(text, ascii_lowercase)
    return cast(Conjecture, stage(game.kind, "statement", proof).conjecture(game, convention, formula, given))
