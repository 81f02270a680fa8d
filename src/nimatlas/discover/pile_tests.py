"""The space of candidate conditions on piles: linear relations, digit sums, and exceptions.

Each is applied to positions whose piles are in increasing order, one position a row.

>>> Relation((1, 1, -1), 0, 0).words("abc"), DigitSums(2, 2).formula("abc")
('the largest pile is the sum of the other two', 'a ^ b ^ c == 0')
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.polynomial import sum_formula

Positions = NDArray[np.int64]
Truths = NDArray[np.bool_]

_OTHERS = {2: "two", 3: "three", 4: "four", 5: "five"}


@dataclass(frozen=True)
class Relation:
    """The weighted sum of the piles is `constant`, modulo `modulus` unless that is 0."""

    weights: tuple[int, ...]
    constant: int
    modulus: int

    def holds(self, positions: Positions) -> Truths:
        sums = positions @ np.array(self.weights) - self.constant
        return np.asarray((sums % self.modulus if self.modulus else sums) == 0)

    def formula(self, letters: str) -> str | None:
        """For piles in any order, which is possible unless it tells the middle piles apart."""
        weights, listed = self.weights, ", ".join(letters)
        if len(set(weights)) == 1 or (weights == (1, -1) and not self.constant):
            return self._written(list(zip(weights, letters, strict=True)))
        if len(set(weights[1:-1])) > 1:
            return None
        middle = weights[1] if len(weights) > 2 else 0
        ends = [(weights[0] - middle, f"min({listed})"), (weights[-1] - middle, f"max({listed})")]
        return self._written([*((middle, letter) for letter in letters), *ends])

    def words(self, letters: str) -> str:
        *smaller, largest = self.weights
        if set(smaller) == {1} and (largest, self.constant, self.modulus) == (-1, 0, 0):
            others = _OTHERS.get(len(smaller))
            return (
                f"the largest pile is the sum of the other {others}" if others else "the two piles are equal"
            )
        if set(self.weights) == {1}:
            total = f"{self.constant} modulo {self.modulus}" if self.modulus else self.constant
            return f"the piles add up to {total}"
        relation = self._written(list(zip(self.weights, letters, strict=True)))
        return f"{relation}, for piles {' <= '.join(letters)}"

    def _written(self, terms: list[tuple[int, str]]) -> str:
        if self.modulus:
            return f"({sum_formula(terms)}) % {self.modulus} == {self.constant}"
        right = [(-weight, name) for weight, name in terms if weight < 0] + [(self.constant, "")]
        return f"{sum_formula(term for term in terms if term[0] > 0)} == {sum_formula(right)}"


@dataclass(frozen=True)
class DigitSums:
    """With the piles written in `base`, each column adds up to a multiple of `modulus`."""

    base: int
    modulus: int

    def holds(self, positions: Positions) -> Truths:
        held = np.ones(len(positions), bool)
        while positions.any():
            positions, digits = np.divmod(positions, self.base)
            held &= digits.sum(axis=1) % self.modulus == 0
        return held

    def formula(self, letters: str) -> str | None:
        return f"{' ^ '.join(letters)} == 0" if (self.base, self.modulus) == (2, 2) else None

    def words(self, letters: str) -> str:
        return f"each column of the piles' base-{self.base} digits adds up to a multiple of {self.modulus}"


Simple = Relation | DigitSums


@dataclass(frozen=True)
class WithException:
    """One condition while no pile is above `small`, and another beyond."""

    small: int
    inside: Simple
    outside: Simple

    def holds(self, positions: Positions) -> Truths:
        return np.where(
            positions[:, -1] <= self.small, self.inside.holds(positions), self.outside.holds(positions)
        )

    def formula(self, letters: str) -> str | None:
        inside, outside = self.inside.formula(letters), self.outside.formula(letters)
        largest = f"max({', '.join(letters)})" if len(letters) > 1 else letters
        return inside and outside and f"{inside} if {largest} <= {self.small} else {outside}"

    def words(self, letters: str) -> str:
        inside, outside = self.inside.words(letters), self.outside.words(letters)
        return f"{outside}; but if no pile is above {self.small}, when {inside}"


Test = Simple | WithException
