"""What a certificate says of a one-heap game, and the picture of its nim-values."""

from typing import Literal

from nimatlas.claims.record import Certificate, Pattern, Whole
from nimatlas.claims.terms import Convention

MOST_LISTED = 5000  # exceptional heaps
LONGEST_CYCLE = 160  # that is written out


class ValuePeriodicity(Pattern):
    """From the preperiod on, heap x has the value cycle[x % period] + saltus * (x // period).

    An *exception* is a smaller heap with another value. A list that would be long is null.
    """

    saltus: Whole
    cycle: tuple[Whole, ...] | None
    exception_count: Whole
    exceptions: tuple[Whole, ...] | None


class HeapCertificate(Certificate):
    """The nim-values and outcomes of a one-heap game. `mask` only steers the checker's work."""

    kind: Literal["heap"] = "heap"
    game: str
    convention: Convention
    values: ValuePeriodicity
    outcome: Pattern
    losing: str | None
    mask: Whole

    @property
    def formulas(self) -> list[str | None]:
        return [self.losing]
