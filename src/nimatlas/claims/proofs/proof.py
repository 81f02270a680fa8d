"""The proofs that `--proof` adds to an answer: one for each finding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from nimatlas.claims.arguments import Argument, Section
from nimatlas.claims.findings import Finding, Json
from nimatlas.claims.prose import Prose, say

UNWRITTEN = Prose("No proof to read has been written for this theorem. Its certificate is the proof.")
ALL_CASES = say("`--all-cases` prints them.")
MISSING = Prose("Not written out: ")

Numbered = tuple[str, Section]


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


def numbered(sections: Sequence[Section], above: str = "") -> Iterator[tuple[bool, list[Numbered]]]:
    """The stretches of sections that are further cases, or are not. A number is such as "2.1."."""
    every = ((f"{above}{place}.", section) for place, section in enumerate(sections, 1))
    return ((folded, list(stretch)) for folded, stretch in groupby(every, lambda pair: pair[1].further))


def outline(sections: Sequence[Section], whole: bool, above: str = "") -> Iterator[Numbered | int]:
    """Each section and then its own. Unless `whole`, a stretch of further cases gives only their number."""
    for folded, stretch in numbered(sections, above):
        if folded and not whole:
            yield len(stretch)
            continue
        for number, section in stretch:
            yield number, section
            yield from outline(section.sections, whole, number)


def further(count: int) -> Prose:
    return Prose("1 further case is left out. " if count == 1 else f"{count:,} further cases are left out. ")
