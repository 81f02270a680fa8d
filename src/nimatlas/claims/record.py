"""The base of everything that a certificate holds."""

import json
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from nimatlas.claims.terms import Convention, Periodicity, SequenceName

FORMAT = 1
LARGEST_NUMBER = 10**12
Whole = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class Record(BaseModel):
    """Frozen and strict: `true`, `1.0` and `"1"` are not numbers, and no key is ignored."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class Pattern(Record):
    """The least preperiod and the least period."""

    preperiod: Whole
    period: Whole

    @property
    def periodicity(self) -> Periodicity:
        return Periodicity(self.preperiod, self.period)


class Certificate(Record):
    """A JSON file with a game, a claim and all that a checker needs. Reading one checks only its form."""

    format: int = FORMAT

    if TYPE_CHECKING:  # each kind has these fields, in the order of its files

        @property
        def kind(self) -> str: ...
        @property
        def game(self) -> str: ...
        @property
        def convention(self) -> Convention: ...

    @property
    def formulas(self) -> list[str | None]:
        return []

    @property
    def supports(self) -> "list[str | Certificate]":
        """The certificates that it rests on. A name is that of a file in the same folder."""
        return []

    @field_validator("format")
    @classmethod
    def _known(cls, version: int) -> int:
        if version != FORMAT:
            raise ValueError(f"this nimatlas reads format {FORMAT}, not {version}: upgrade it")
        return version

    def text(self) -> str:
        return json.dumps(self.model_dump(mode="json"), separators=(", ", ": ")) + "\n"


Basis = TypeVar("Basis", bound=Certificate)


class ConjectureCertificate(Certificate, Generic[Basis]):
    """In the game that `basis` describes, `formula` says whether heap x is P, or else gives its nim-value."""

    kind: Literal["conjecture"] = "conjecture"
    sequence: Annotated[SequenceName, Field(exclude_if=lambda name: name == "outcome")] = "outcome"
    formula: str
    basis: Basis

    @model_validator(mode="after")
    def _has_a_checker(self) -> Self:
        if self.sequence == "values" and self.basis.kind not in ("subtraction", "heap", "regions"):
            raise ValueError("a formula for the nim-values rests only on one game, or on regions")
        return self

    @property
    def stated(self) -> str | None:
        """The formula, if it is for the nim-values."""
        return self.formula if self.sequence == "values" else None

    @property
    def game(self) -> str:
        return self.basis.game

    @property
    def convention(self) -> Convention:
        return self.basis.convention

    @property
    def given(self) -> str | None:
        return getattr(self.basis, "given", None)

    @property
    def formulas(self) -> list[str | None]:
        return [self.formula, *self.basis.formulas]

    def __reduce__(self) -> tuple[Any, ...]:
        """pickle finds a class by its name, and no module has one for `ConjectureCertificate[Basis]`."""
        return _blank_conjecture, (type(self.basis),), self.__getstate__()


def _blank_conjecture(basis: Any) -> object:
    return object.__new__(ConjectureCertificate[basis])


def basis_of(claim: Basis | ConjectureCertificate[Basis]) -> tuple[Basis, str | None]:
    """The certificate about the game itself, and any conjecture that rests on it."""
    return (claim.basis, claim.formula) if isinstance(claim, ConjectureCertificate) else (claim, None)
