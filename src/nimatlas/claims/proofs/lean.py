"""What became of a theorem on its way to Lean."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from nimatlas.claims.terms import Convention, play_name
from nimatlas.errors import shortened

_STATUSES = ("accepted", "not exportable", "rejected")


@dataclass(frozen=True)
class LeanFile:
    """The answer to `--lean FILE`."""

    file: str
    written: bool
    reason: str | None  # why it was not
    left_out: str | None  # what nimatlas prints, and `main` does not say

    def __str__(self) -> str:
        if not self.written:
            return f"{self.file} was not written: {self.reason}."
        return f"Wrote {self.file} for Lean." + f" Its `main` leaves out {self.left_out}." * bool(
            self.left_out
        )


@dataclass(frozen=True)
class LeanVerdict:
    certificate: str
    game: str
    convention: Convention
    status: Literal["accepted", "rejected", "not exportable"]
    reason: str | None  # why it is not accepted
    left_out: str | None
    version: str | None  # of Lean

    def __str__(self) -> str:
        verb = "Not exportable to Lean" if self.status == "not exportable" else f"Lean {self.status}"
        note = self.reason or (self.left_out and f"`main` leaves out {self.left_out}")
        theorem = f"{shortened(self.game)}, {play_name(self.convention)} ({self.certificate})"
        return f"{verb}: {theorem}{f': {note}' if note else ''}."


def lines_on(verdicts: Sequence[LeanVerdict]) -> list[str]:
    """One for each, with the worst last, and then a count."""
    lines = [
        str(verdict) for verdict in sorted(verdicts, key=lambda verdict: _STATUSES.index(verdict.status))
    ]
    counts = Counter[str](verdict.status for verdict in verdicts)
    tally = ", ".join(f"{counts[status]:,} {status}" for status in _STATUSES)
    return lines + [f"In Lean, of {len(verdicts):,} theorems: {tally}."] * (len(verdicts) > 1)
