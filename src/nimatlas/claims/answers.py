"""What the commands return: values that print, display in a notebook, and turn into JSON."""

from copy import copy
from dataclasses import InitVar, asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Self

from nimatlas.claims.findings import Finding, Json
from nimatlas.claims.proofs.lean import LeanFile
from nimatlas.claims.terms import Convention, Status, weakest
from nimatlas.claims.theorem import Theorem, require_theorem

if TYPE_CHECKING:  # pydantic, which a sweep does not need
    from nimatlas.claims.arguments import Row
    from nimatlas.claims.proofs.proof import Proof
    from nimatlas.claims.record import Certificate


class Displayed:
    """A value that shows its text in a notebook."""

    def _repr_html_(self) -> str:
        import html

        return f'<pre style="white-space: pre-wrap">{html.escape(str(self))}</pre>'


@dataclass(frozen=True, kw_only=True)
class Answer(Displayed):
    """The answer to `solve` or `check`."""

    kind: str = ""  # unless it is named, that of the findings
    game: str = field(init=False)
    convention: Convention = field(init=False)
    findings: tuple[Finding, ...] = field(repr=False)
    proofs: "tuple[Proof, ...]" = field(default=(), init=False, repr=False)  # one a finding, if asked for
    lean: LeanFile | None = field(default=None, init=False, repr=False)  # likewise

    def __post_init__(self) -> None:
        first = self.findings[0]
        vars(self).update(kind=self.kind or first.kind, game=first.game, convention=first.convention)

    @property
    def status(self) -> Status:
        return weakest(finding.status for finding in self.findings)

    @property
    def certificate(self) -> "Certificate | None":
        return next((finding.certificate for finding in self.findings if finding.certificate), None)

    @property
    def theorem(self) -> Theorem[Any, Any] | None:
        return next((finding.theorem for finding in self.findings if finding.theorem), None)

    @property
    def strategy(self) -> "tuple[Row, ...] | None":
        """The table of winning moves, if proofs were asked for and one of them has it."""
        tables = (proof.argument.strategy for proof in self.proofs if proof.argument)
        return next((table for table in tables if table is not None), None)

    def with_extras(self, **extras: "tuple[Proof, ...] | LeanFile") -> Self:
        vars(answer := copy(self)).update(extras)
        return answer

    def as_json(self) -> Json:
        names = [
            "status",
            *(name for name in self.__dataclass_fields__ if name not in ("findings", "proofs", "lean")),
        ]
        said = {name: _plain(getattr(self, name)) for name in names}
        if self.proofs:
            rows = None if self.strategy is None else [row.model_dump(mode="json") for row in self.strategy]
            said |= {"strategy": rows, "proofs": [proof.as_json() for proof in self.proofs]}
        return said | ({"lean": asdict(self.lean)} if self.lean else {})

    def __str__(self) -> str:
        if not self.proofs:
            return "\n\n".join(map(str, self.findings))
        from nimatlas.claims.proofs.text import proof_text

        return "\n\n".join(f"{proof.finding}\n\n{proof_text(proof)}" for proof in self.proofs)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "__dataclass_fields__"):
        return {name: _plain(item) for name, item in asdict(value).items()}
    return value


@dataclass(frozen=True)
class Part:
    """A part of an answer that has a status, such as one case of a family. `proved` needs the theorem."""

    theorem: InitVar[Theorem[Any, Any] | None] = field(default=None, kw_only=True)

    def __post_init__(self, theorem: object) -> None:
        require_theorem(vars(self)["status"], theorem)


@dataclass(frozen=True)
class SequencePattern(Part):
    status: Status
    preperiod: int | None
    period: int | None
    searched_to: int | None = None  # the heap reached, where no period was found


@dataclass(frozen=True, kw_only=True)
class PeriodSolution(Answer):
    """The answer to `solve` for a game on one heap. Heap x is P exactly when `losing` holds."""

    outcome: SequencePattern | None
    values: SequencePattern | None
    losing: str | None


@dataclass(frozen=True, kw_only=True)
class Judgement(Answer):
    """What became of the conjecture "P exactly when `formula`"."""

    formula: str
    given: str | None
    counterexample: dict[str, int] | None
    tested: str | None
