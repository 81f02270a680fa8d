"""The proofs that `--proof` adds to an answer: one for each finding."""

from collections.abc import Iterator
from dataclasses import dataclass

from nimatlas.claims.arguments import Argument, Section
from nimatlas.claims.findings import Finding, Json
from nimatlas.claims.prose import Prose, say

UNWRITTEN = Prose("No proof to read has been written for this theorem. Its certificate is the proof.")
ALL_CASES = say("`--all-cases` prints them.")


@dataclass(frozen=True)
class Proof:
    finding: Finding
    argument: Argument | None
    whole: bool = False  # whether the further cases are printed too

    @property
    def heading(self) -> str:
        return heading(self.finding.status)

    @property
    def absence(self) -> Prose:
        """What is said where there is no argument."""
        if self.finding.theorem:
            return UNWRITTEN
        if self.finding.status == "refuted":
            return Prose("There is no proof: the statement is false.")
        return say("There is no proof: this finding is {}, not proved.", self.finding.status)

    def as_json(self) -> Json:
        if not self.argument:
            return {"finding": self.finding.id, "sections": [], "missing": self.absence}
        written = self.argument.model_dump(mode="json", context="plain")
        return {"finding": self.finding.id, **written}


def heading(status: str) -> str:
    return "Proof" if status == "proved" else "Proof of the proved cases"


def shown(sections: tuple[Section, ...], whole: bool) -> Iterator[Section | int]:
    """The sections to print, with the number of further cases in the place of each stretch of them."""
    left = 0
    for section in sections:
        if section.further and not whole:
            left += 1
            continue
        if left:
            yield left
        yield section
        left = 0
    if left:
        yield left


def further(count: int) -> Prose:
    return Prose("1 further case is left out. " if count == 1 else f"{count:,} further cases are left out. ")
