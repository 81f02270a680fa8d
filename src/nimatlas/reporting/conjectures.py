"""The conjectures of a run in four parts: open, proved, known and refuted. The page and the LaTeX share it.

An open conjecture's *merit* is the product of three numbers from 0 to 1:

| factor | is |
|---|---|
| generality | the breadth of its scope, times the fourth root of the share of that scope which it speaks of |
| simplicity | 1 / (1 + characters / 400), for its statement |
| strength | log10(support) / 6, at most 1, and halved if no case was larger than those fitted |
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log10

from nimatlas.reporting.entries import Entry

MOST_FEATURED = 10
_NARROW = 0.2  # of its scope, below which a statement is one of many alike
_CONJECTURED = ("conjectures", "mined", "trees")  # the studies whose theorems were conjectures first


def merit(entry: Entry) -> float:
    notes = entry.claim.notes
    generality = notes.breadth * float(max(notes.share, 0) ** 0.25)
    strength = min(1, log10(1 + (entry.support or 0)) / 6) * min(1, 0.5 + log10(max(notes.reach, 1)) / 4)
    return generality * strength / (1 + len(entry.statement) / 400)


@dataclass(frozen=True)
class Conjectures:
    open: list[Entry]  # the best first, without those that others imply
    proved: list[Entry]
    known: list[Entry]
    refuted: list[Entry]  # those that lasted longest first
    unguessed: list[Entry]  # questions for which no pattern was found
    corollaries: dict[str, list[Entry]]  # by the id of a finding that implies them, alone or with others

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Conjectures":
        entries = list(entries)
        by_topic = {entry.topic: entry for entry in entries if entry.status in ("proved", "checked")}
        if swept := by_topic.get("ward-swept"):  # it stands for Ward's conjecture in a run that mines nothing
            by_topic.setdefault("ward-attacked", swept)
        known, standing, corollaries = list[Entry](), list[Entry](), dict[str, list[Entry]]()
        for entry in sorted((e for e in entries if e.status == "checked"), key=merit, reverse=True):
            if parent := _parent(entry, by_topic):
                corollaries.setdefault(parent.id, []).extend([entry] * (entry.latex != parent.latex))
            else:
                (known if entry.known else standing).append(entry)
        proved = [
            entry
            for entry in entries
            if entry.status == "proved"
            if entry.study in _CONJECTURED or entry.kind == "ward" or entry.id in corollaries
        ]
        return cls(
            open=_varied(standing),
            proved=sorted(proved, key=lambda entry: entry.study != "mined"),
            known=sorted(known, key=lambda entry: entry.known),
            refuted=sorted((e for e in entries if e.status == "refuted"), key=_lasted, reverse=True),
            unguessed=[entry for entry in entries if entry.status == "open"],
            corollaries={key: implied for key, implied in corollaries.items() if implied},
        )

    @property
    def featured(self) -> list[Entry]:
        return self.open[:MOST_FEATURED]

    def special_cases(self, entry: Entry) -> Sequence[Entry]:
        """The theorems that are findings of their own, and prove it in part."""
        return [other for other in self.proved if entry.kind == other.kind == "ward"]


def _varied(ranked: list[Entry]) -> list[Entry]:
    """Of narrow ones that share a hypothesis or a conclusion, all but the best go last."""
    seen, first, later = set[object](), list[Entry](), list[Entry]()
    for entry in ranked:
        keys = set[object]()
        if (replay := entry.claim.notes.replay) and entry.claim.notes.share < _NARROW:
            keys = {(entry.game, *replay.premises), (entry.game, replay.conclusion, None)}
        (later if keys & seen else first).append(entry)
        seen |= keys
    return [*first, *later]


def _parent(entry: Entry, by_topic: dict[str, Entry]) -> Entry | None:
    """The finding to list it under: of those that imply it, an unproved one if there is any."""
    parents = [by_topic.get(topic) for topic in entry.claim.notes.follows_from]
    found = [parent for parent in parents if parent and parent is not entry]
    if not found or len(found) < len(parents):
        return None
    parent = min(found, key=lambda other: other.status == "proved")
    return _parent(parent, {topic: e for topic, e in by_topic.items() if e is not entry}) or parent


def _lasted(entry: Entry) -> tuple[float, int]:
    return entry.claim.notes.reach, max((entry.counterexample or {}).values(), default=0)
