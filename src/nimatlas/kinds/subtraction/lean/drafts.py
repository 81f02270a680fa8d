"""A Lean file in the making, whose proof is mostly computation in the kernel.

The kernel keeps all that it computes for one `decide`. So a long range is tried in parts, and a draft adds up
the work that it asks for. An *operation* is one on two numbers of so many bits.

>>> (draft := Draft()).below("small", "fun x => x < 700", 700, Work(1))
>>> print(*draft.steps)
theorem small : Below (fun x => x < 700) 700 := by
  have h := Below.zero (test := fun x => x < 700)
  replace h := h.more 400 (by decide +kernel)
  replace h := h.more 700 (by decide +kernel)
  exact h
"""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from nimatlas.lean.files import Export, NotExportable
from nimatlas.lean.formulas import Terms

MOST_HEAPS = 2**24  # in a table
MOST_SECONDS = 180  # as forecast from the work
KERNEL = "(by decide +kernel)"
_MOST_BYTES = 600_000_000  # that one `decide` may keep
_PART_BYTES, _LONGEST_PART = 300_000_000, 400
_OVERHEAD = 10_000  # the bytes that an operation keeps, besides its result
_OPERATIONS_A_SECOND, _BYTES_A_SECOND = 30_000, 2_000_000_000
_OPENING = "open Bitsets\nset_option maxRecDepth 100000\nset_option maxHeartbeats 4000000"


class Work(NamedTuple):
    operations: int
    bits: int = 0

    @property
    def size(self) -> int:
        return self.operations * (_OVERHEAD + self.bits // 8)

    @property
    def seconds(self) -> float:
        return self.operations / _OPERATIONS_A_SECOND + self.size / _BYTES_A_SECOND


@dataclass
class Draft:
    terms: Terms = field(default_factory=lambda: Terms(lists=True))
    vocabulary: list[str] = field(default_factory=list)
    claim: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)  # what `main` says, each with its proof
    seconds: float = 0  # a forecast

    def spend(self, work: Work, times: int = 1) -> None:
        """One `decide` must have room for the work, which is done so many times."""
        self.seconds += work.seconds * times
        if work.size > _MOST_BYTES:
            raise NotExportable(
                f"one step would pass the limit of {_MOST_BYTES // 10**6} MB in Lean's kernel"
            )
        if self.seconds > MOST_SECONDS:
            raise NotExportable(
                f"Lean's kernel would need more than the limit of about {MOST_SECONDS // 60} minutes "
                "to check the table"
            )

    def parts(self, count: int, each: Work, most: Work | None = None) -> list[int]:
        """Where the parts of a range end. `each` is the mean work for a place, and `most` the largest."""
        self.spend(each, count)
        self.spend(most or each, 0)
        step = max(1, min(_PART_BYTES // (most or each).size, _LONGEST_PART))
        return [*range(step, count, step), count]

    def below(self, name: str, test: str, count: int, each: Work, most: Work | None = None) -> None:
        """The theorem that the test holds below the count."""
        proof = in_parts(f"Below.zero (test := {test})", map(str, self.parts(count, each, most)))
        self.theorem(name, f"Below ({test}) {count}", proof)

    def theorem(self, name: str, statement: str, proof: str) -> str:
        self.steps.append(
            f"theorem {name} : {statement} :=" + (" " if proof.startswith("by") else "\n  ") + proof
        )
        return name

    def exported(self, defines: Iterable[str], game: str, binders: str = "") -> Export:
        claims, proofs = list(self.facts), list(self.facts.values())
        said = " ∧\n    ".join(f"({claim})" for claim in claims) if claims[1:] else claims[0]
        return Export(
            defines=tuple(defines),
            game=game,
            vocabulary=(*self.terms.modules, *self.vocabulary),
            claim="\n\n".join(self.claim),
            lemmas=tuple(self.lemmas),
            steps="\n\n".join([*[_OPENING] * bool(self.seconds), *self.steps]),
            statement=f"{binders} :\n    {said}".lstrip(" "),
            proof=("⟨" + ",\n    ".join(proofs) + "⟩" if proofs[1:] else proofs[0]),
        )


def in_parts(start: str, parts: Iterable[str], end: str = "h") -> str:
    steps = (f"  replace h := h.more {part} {KERNEL}" for part in parts)
    return "\n".join(["by", f"  have h := {start}", *steps, f"  exact {end}"])


def listed(items: Iterable[object]) -> str:
    text = f"[{', '.join(map(str, items))}]"
    return "\n    ".join(textwrap.wrap(text, 100, break_long_words=False))


def require_lengths(preperiod: int, period: int, heaps: int) -> None:
    """For a proof that reads a table of so many heaps."""
    if preperiod < 0 or period < 1:
        raise NotExportable("a preperiod is at least 0, and a period at least 1")
    if heaps > MOST_HEAPS:
        raise NotExportable(f"its table would have {heaps:,} heaps, and the limit in Lean is {MOST_HEAPS:,}")
