"""A point that meets some inequalities, or a sum of them that is false; and a way to cut off a fraction.

>>> rows = [{1: 2, 0: -1}, {1: -2, 0: 1}]  # 2x - 1 >= 0 and 1 - 2x >= 0
>>> corner = Corner().moved(rows)
>>> corner.numerators, corner.denominator, corner.fraction(rows)
({1: 1, 0: 2}, 2, {1: 1})
>>> corner.moved([*rows, {1: 1, 0: -1}])
{2: 2, 1: 1}
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import gcd

from nimatlas.lean.linear.facts import Form, combined, plain

Column = tuple[bool, int]  # the value of an inequality, by its place; or with False, an unknown that is free
_CONSTANT = (False, 0)


@dataclass(frozen=True)
class Corner:
    """Each unknown in terms of some columns, which are 0 here. Bland's rule chooses the steps."""

    unknowns: dict[int, dict[Column, int]] = field(default_factory=dict)
    denominator: int = 1

    @cached_property
    def numerators(self) -> Form:
        return {i: row.get(_CONSTANT, 0) for i, row in self.unknowns.items()} | {0: self.denominator}

    def at(self, form: Form) -> int:
        """Its value, times the denominator."""
        numerators = self.numerators
        return sum([c * numerators.get(i, 0) for i, c in form.items()])

    def moved(self, rows: Sequence[Form]) -> "Corner | dict[int, int]":
        """A corner at which each row is at least 0, or else the rows' weights in a negative constant."""
        corner = self
        while (place := next((k for k, row in enumerate(rows) if corner.at(row) < 0), None)) is not None:
            terms: dict[Column, int] = {}
            for i, c in rows[place].items():
                for column, entry in corner.unknowns.get(i, {(False, i): corner.denominator}).items():
                    terms[column] = terms.get(column, 0) + c * entry
            terms = {column: c for column, c in terms.items() if c}
            usable = [
                column for column, c in terms.items() if column != _CONSTANT and (c > 0 or not column[0])
            ]
            if not usable:
                weights = {k: -c for (is_row, k), c in terms.items() if is_row} | {place: corner.denominator}
                factor = gcd(*weights.values())
                return {k: weight // factor for k, weight in weights.items()}
            corner = corner._turned(place, terms, min(usable))
        return corner

    def _turned(self, place: int, terms: dict[Column, int], leaving: Column) -> "Corner":
        """Each entry is a determinant, so the division is exact."""
        old, pivot = self.denominator, terms.pop(leaving)
        sign, unknowns = 1 if pivot > 0 else -1, {}
        for i, row in (self.unknowns | ({} if leaving[0] else {leaving[1]: {leaving: old}})).items():
            if not (entry := row.get(leaving, 0)):
                unknowns[i] = row if abs(pivot) == old else {k: c * abs(pivot) // old for k, c in row.items()}
                continue
            new = {k: (row.get(k, 0) * pivot - entry * terms.get(k, 0)) * sign // old for k in {*row, *terms}}
            new[leaving], new[True, place] = 0, entry * sign
            unknowns[i] = {k: c for k, c in new.items() if c}
        return Corner(unknowns, abs(pivot))

    def fraction(self, thin: Iterable[Form]) -> Form | None:
        """A whole form whose value here is not, made of as few of the first `thin` directions as may be.

        Each direction in turn gives one more vector of a basis of the lattice, by Euclid's steps.
        """
        if all(numerator % self.denominator == 0 for numerator in self.numerators.values()):
            return None
        basis: dict[int, Form] = {}  # where a vector is not the unknown itself
        steps: list[tuple[int, int, int]] = []
        settled: set[int] = set()
        for direction in [*thin, *({i: 1} for i in self.unknowns)]:
            row = {i: c for i, c in direction.items() if i}
            for i, j, times in steps:
                if row.get(i):
                    row[j] = row.get(j, 0) - times * row[i]
            while free := sorted((abs(c), i) for i, c in row.items() if c and i not in settled):
                (size, i), others = (
                    free[0],
                    [j for j in row if j != free[0][1] and (len(free) > 1) != (j in settled)],
                )
                for j in others:
                    if times := (2 * row[j] + size) // (2 * size) * (size // row[i]):
                        row[j] -= times * row[i]
                        basis[i] = plain(combined((1, basis.get(i, {i: 1})), (times, basis.get(j, {j: 1}))))
                        steps.append((i, j, times))
                if len(free) == 1:
                    settled.add(i)
                    if self.at(vector := basis.get(i, {i: 1})) % self.denominator:
                        return vector
        raise AssertionError("the unknowns are a basis")
