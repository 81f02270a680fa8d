"""What a certificate says of a family in one parameter."""

from typing import Literal

from nimatlas.claims.record import Certificate, Record
from nimatlas.claims.terms import Convention, SequenceName
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.family.claims.words import ClassWord

MOST_VALUES = 30_000  # of n, after which the cases and the classes only repeat

ClassProof = ClassWord | Tiling
"""The sequence itself, on one residue class of n."""


class CaseClaim(Record):
    """Formulas that hold for every n that meets the condition `when`."""

    when: str
    preperiod: str
    period: str
    losing: str | None


class FamilyCertificate(Certificate):
    """A theorem by cases. The conditions of `cases` and `unproved` cover each n exactly once.

    With `given`, it speaks only of the n that meet that condition, as does a conjecture that rests on it.
    """

    kind: Literal["family"] = "family"
    game: str
    convention: Convention
    sequence: SequenceName
    given: str | None = None
    cases: tuple[CaseClaim, ...]
    unproved: tuple[str, ...]
    words: tuple[ClassWord, ...]
    tilings: tuple[Tiling, ...]

    @property
    def classes(self) -> list[ClassProof]:
        return [*(word for word in self.words if word.step), *self.tilings]

    @property
    def formulas(self) -> list[str | None]:
        return [self.given, *self.unproved, *(text for case in self.cases for _, text in case)]
