"""Search the candidate conditions for those that a table of a symmetric pile game bears out.

A *law* is a condition that every P-position meets. A *rule* is a law that no other position meets.

>>> positions = np.array([(a, b) for b in range(9) for a in range(b + 1)])
>>> simplest_rule(positions, positions[:, 0] == positions[:, 1]).formula("ab")
'a == b'
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import gcd

import numpy as np

from nimatlas.discover.pile_tests import DigitSums, Positions, Relation, Simple, Test, Truths, WithException

_LARGEST_WEIGHT = 2
_MODULI = range(2, 9)
_BASES = range(2, 11)
_LARGEST_EXCEPTION = 4
_FEWEST_WITNESSES = 6  # P-positions that make a law plausible
_FIRST_LOOK = 3  # the largest pile of the first table in which laws are sought


def laws(losing: Positions) -> Iterator[Simple]:
    """The conditions that all these P-positions meet, simplest first."""
    if not len(losing):
        return
    weights = _weights(losing.shape[1])
    sums = losing @ weights.T
    spread = np.gcd.reduce(sums - sums[0], axis=0)  # the sums are constant modulo its divisors
    alike = (weights == 1).all(axis=1)  # the plain sum, which needs no order among the piles, comes first
    for group, modulus in product((alike, ~alike), (0, *_MODULI)):
        fits = (
            (spread % modulus == 0) & (2 * np.abs(weights).max(axis=1) <= modulus) if modulus else spread == 0
        )
        for k in np.flatnonzero(group & fits):
            yield Relation(
                tuple(weights[k].tolist()), int(sums[0, k] % modulus if modulus else sums[0, k]), modulus
            )
    for base, modulus in product(_BASES, _MODULI):
        if (test := DigitSums(base, modulus)).holds(losing).all():
            yield test


def simplest_rule(positions: Positions, lost: Truths) -> Test | None:
    """A condition that holds at exactly the P-positions, with an exception for small piles if need be."""
    if rule := _simple_rule(positions, lost):
        return rule
    largest = positions[:, -1]
    for small in range(min(_LARGEST_EXCEPTION, int(largest.max()) // 2) + 1):
        inside, outside = (
            _simple_rule(positions[part], lost[part]) for part in (largest <= small, largest > small)
        )
        if inside and outside:
            return WithException(small, inside, outside)
    return None


def plausible_laws(positions: Positions, lost: Truths) -> dict[Simple, int]:
    """What one would guess while the table grows, each with the largest pile seen when it first came up.

    A law is plausible once enough P-positions meet it, if it rules out a position that no simpler
    law of that time does.
    """
    found: dict[Simple, int] = {}
    for largest in range(_FIRST_LOOK, int(positions.max()) + 1):
        seen = positions[:, -1] <= largest
        if np.count_nonzero(lost[seen]) >= _FEWEST_WITNESSES:
            allowed = positions[seen]
            for law in laws(positions[seen & lost]):
                if not (held := law.holds(allowed)).all():
                    found.setdefault(law, largest)
                    allowed = allowed[held]
    return found


def _simple_rule(positions: Positions, lost: Truths) -> Simple | None:
    return next((law for law in laws(positions[lost]) if np.array_equal(law.holds(positions), lost)), None)


@cache
def _weights(piles: int) -> Positions:
    """Weight vectors up to a common factor, the lightest and most even first."""
    sizes = range(_LARGEST_WEIGHT, -_LARGEST_WEIGHT - 1, -1)
    vectors = [w for w in product(sizes, repeat=piles) if gcd(*w) == 1 and w > (0,) * piles]
    return np.array(sorted(vectors, key=lambda w: (sum(map(abs, w)), len(set(w)))))
