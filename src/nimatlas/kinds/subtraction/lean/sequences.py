"""The outcomes and the nim-values of one heap as sequences in Lean, which repeat by their definition.

A table is packed: bit x of a number speaks of heap x.

>>> import numpy as np
>>> mask(np.array([1, 0, 1, 0, 0, 0, 0])), breaks(np.array([0, 1, 0, 1, 1, 1]), 0)
('0x5', '[(3, 0), (2, 2)]')
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.subtraction.lean.drafts import KERNEL, MOST_HEAPS, Draft, Work, listed
from nimatlas.lean.files import NotExportable

LONGEST_LISTED = 200  # terms that are written out, and not packed
_NUMERAL = 2**15  # bits. Lean reads a numeral in quadratic time
_MOST_BITS = 2 * MOST_HEAPS  # of a packed table, which make a file of 8 MB


def mask(bits: NDArray[Any]) -> str:
    if len(bits) > _NUMERAL:
        half = len(bits) // 2
        return f"({mask(bits[:half])} |||\n    {mask(bits[half:])} <<< {half})"
    return hex(int.from_bytes(np.packbits(bits.astype(bool), bitorder="little").tobytes(), "little"))


def planes(values: NDArray[Any]) -> str:
    count = int(values.max()).bit_length()
    if count * len(values) > _MOST_BITS:
        raise NotExportable(f"its nim-values would pass the limit of {_MOST_BITS:,} bits for a table in Lean")
    return "[" + ",\n    ".join(mask(values >> k & 1) for k in range(count)) + "]"


def breaks(cycle: NDArray[Any], start: int) -> str:
    """For the period over each prime, a heap whose term that shift changes, if there is one."""
    found, rest, prime = [], len(cycle), 2
    while rest > 1:
        if rest % prime == 0:
            shift = len(cycle) // prime
            found.append((shift, start + int((cycle != np.roll(cycle, -shift)).argmax())))
        while rest % prime == 0:
            rest //= prime
        prime = prime + 1 if prime * prime < rest else rest
    return listed(found)


@dataclass(frozen=True)
class Outcomes:
    """`losing` is the set of P-positions as a term, and `member outcomes q p` is that set by its table."""

    losing: str
    is_p: NDArray[np.bool_]  # to the end of the first period
    lengths: Periodicity

    @property
    def member(self) -> str:
        return "member outcomes {} {}".format(*self.lengths)

    @property
    def definition(self) -> str:
        return f"def outcomes : Nat := {mask(self.is_p)}"

    def at(self, heap: str) -> str:
        return self.losing.replace("·", heap)

    def state_lengths(self, draft: Draft) -> None:
        """It needs the theorem `losing`, that the table is right."""
        q, p = self.lengths
        draft.vocabulary.append("Periodic")
        draft.lemmas += ["Shapes", "Cycles"]
        proof = f"Cycles.least_of_test losing (member_periodic _ {q} {p}) {breaks(self.is_p[q:], q)} {KERNEL}"
        draft.facts[f"LeastPeriodic (fun x => {self.at('x')}) {q} {p}"] = proof


@dataclass(frozen=True)
class Values:
    """The sequence `values`. The proof reads the `table`, which goes past the first period."""

    table: NDArray[Any]
    lengths: Periodicity
    saltus: int = 0

    @property
    def depth(self) -> int:
        """The number of planes."""
        return int(self.table.max()).bit_length()

    @property
    def lookup(self) -> Work:
        """Of one term of `values`."""
        heaps = sum(self.lengths)
        return Work(10 + heaps // 4) if heaps <= LONGEST_LISTED else Work(10 + 5 * self.depth, heaps // 8)

    def define(self, draft: Draft, is_stated: bool = True) -> None:
        """With the theorems `gains`, and `tabled : Tabled table values n`. `main` may have no need of it."""
        (q, p), count, rise = self.lengths, len(self.table), self.saltus
        first, is_listed = self.table[: q + p], q + p <= LONGEST_LISTED
        where, packed = draft.claim if is_stated else draft.steps, f"def planes : List Nat := {planes(first)}"
        draft.vocabulary += ["Repeating", *["LongTable"] * (not is_listed)] * is_stated
        draft.lemmas.append("Planes")
        (draft.steps if is_listed else where).extend([packed] * (not is_listed or not rise))
        terms = f"({listed(first.tolist())}.getD · 0)" if is_listed else "(packed planes)"
        where.append(f"def values : Nat → Nat := repeating {terms} {q} {p} {rise}")
        draft.theorem("gains", f"Gains values {q} {p} {rise}", f"Cycles.gains _ {q} {p} {rise}")
        each = Work(self.lookup.operations + 3 * self.depth, count // 8)
        if rise:
            draft.steps.append(f"def table : List Nat := {planes(self.table)}")
            draft.below("agrees", "fun x => term table x == values x", count, each)
            proof = ".of_below agrees"
        else:
            draft.steps.append(f"noncomputable def table := planes.map (extend {q} {p} {count})")
            if is_listed:
                draft.below("agrees", "fun x => term planes x == values x", q + p, each._replace(bits=0))
            proof = f"Tabled.extend {'(.of_below agrees)' if is_listed else '.first'} gains.periodic {count}"
        draft.theorem("tabled", f"Tabled table values {count}", proof)

    def reaches(self, draft: Draft, found: str, mean: int, most: int = 0) -> None:
        """The theorem `lower`. `found v` has heaps with a move to the value v, for so many operations."""
        count = len(self.table)
        work = (Work(operations + 10 * self.depth + 10, count) for operations in (mean, most or mean))
        draft.below("lower", f"reaches {count} table ({found})", 2**self.depth, *work)

    def state_lengths(self, draft: Draft) -> None:
        (q, p), rise = self.lengths, self.saltus
        draft.vocabulary.append("Saltus" if rise else "Periodic")
        if rise:
            proof = f"gains.least {breaks(np.diff(self.table[q : q + p + 1]), q)} {KERNEL}"
            draft.facts[f"LeastGains values {q} {p} {rise}"] = proof
        else:
            proof = f"Cycles.least gains.periodic {breaks(self.table[q : q + p], q)} {KERNEL}"
            draft.facts[f"LeastPeriodic values {q} {p}"] = proof
