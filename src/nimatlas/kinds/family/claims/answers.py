"""The answer to `solve` for a family."""

from dataclasses import dataclass

from nimatlas.claims.answers import Answer, Part
from nimatlas.claims.terms import SequenceName, Status


@dataclass(frozen=True)
class CaseWord:
    """The sequence itself, for the n that meet `when`: the prefix, then the cycle for ever."""

    when: str
    prefix: str
    cycle: str


@dataclass(frozen=True)
class Case(Part):
    when: str
    status: Status
    preperiod: str | None = None
    period: str | None = None
    losing: str | None = None
    word: str | None = None  # the sequence from heap 0, as `algebra/printing/words` writes it
    words: tuple[CaseWord, ...] = ()

    def as_claim(self) -> dict[str, str | None]:
        return {name: value for name, value in vars(self).items() if name != "words"}


@dataclass(frozen=True, kw_only=True)
class FamilySolution(Answer):
    sequence: SequenceName
    domain: str
    cases: tuple[Case, ...]
    reason: str | None  # why some case is not proved
    tested: str | None  # the members on which the cases were tried, in words
