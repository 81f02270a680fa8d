"""The zone of a word without loops. It never forks: it answers for large t, and notes from where that holds.

>>> zone = Settling()
>>> zone.ordered((5, 0, 0, 0), (1, 2, 0, 0)), zone.threshold
(True, 2)
"""

from dataclasses import dataclass
from math import gcd

from nimatlas.algebra.affine import Form, T
from nimatlas.prove.zones import Zone


class Unreadable(Exception):
    """No proof that a person could read was found for this step."""


class Phase(Exception):
    """A remainder depends on t. It would not on the classes of t modulo `modulus`."""

    def __init__(self, modulus: int) -> None:
        self.modulus = modulus


@dataclass(eq=False)
class Settling(Zone):
    """Every t from `threshold` on, which rises as the questions need."""

    threshold: int = 0

    def ordered(self, f: Form, g: Form) -> bool:
        gap, slope = g[0] - f[0], g[1] - f[1]
        if gap * slope < 0:
            self.threshold = max(self.threshold, -(gap // slope))
        return (slope, gap) >= (0, 0)

    def remainder(self, f: Form, modulus: int) -> int:
        if f[T] % modulus:
            raise Phase(modulus // gcd(modulus, f[T]))
        return f[0] % modulus
