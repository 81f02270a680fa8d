"""A condition that is made of ranges and residues of x, as a `Spelt` set of the library.

Lean compares two such sets by their bits, so a long period costs little. Each formula for the P-positions
that nimatlas writes itself is one.

>>> from nimatlas.algebra.formulas.formula import Formula
>>> shape_of(Formula.parse("x < 4 or x % 9 == 0 or x % 9 > 6", "x").condition)[:3]
('Spelt.or (Spelt.below 4) (Spelt.mod (Spelt.or (Spelt.equal 0) (Spelt.above 6)) 9)', 4, 9)
>>> shape_of(Formula.parse("x * x % 3 == 0", "x").condition)
"""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Constant, Node, Operation, Variable
from nimatlas.kinds.subtraction.lean.drafts import MOST_HEAPS, listed

_BOUNDS = {"<": "below", "<=": "atMost", ">": "above", ">=": "atLeast", "==": "equal"}
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Shape(NamedTuple):
    term: str
    start: int  # at least that of the term
    period: int
    operations: int
    moduli: tuple[int, ...] = ()  # the set is one of residues by these, of which the last is taken first

    def whole(self) -> "Shape":
        """As a set of heaps. Parts with the same moduli are joined first, so as to be repeated once."""
        term, start, period, operations, moduli = self
        for modulus in moduli:
            term, start, period, operations = f"Spelt.mod ({term}) {modulus}", 0, modulus, operations + 12
        return Shape(term, start, period, operations)


def shape_of(node: Node) -> Shape | None:
    return (shape := _shape(node)) and shape.whole()


def _shape(node: Node) -> Shape | None:
    match node:
        case tree.Truth(value):
            return Shape("Spelt.always" if value else "Spelt.never", 0, 1, 2)
        case tree.NonZero((part,)):
            return _compared("!=", part, Constant(0))
        case tree.Comparison(signs, parts):
            return _chained("and", list(map(_compared, signs, parts, parts[1:])))
        case tree.Membership(sign, _, (part, *members)):
            numbers = [int(member.value) for member in members if isinstance(member, Constant)]
            among = Shape(f"Spelt.among {listed(numbers)}", max(numbers, default=0) + 1, 1, 2 * len(numbers))
            found = _of(part, among) if numbers and len(numbers) == len(members) else None
            return found if sign == "in" else _applied("not", found)
        case tree.Not((part,)):
            return _applied("not", _shape(part))
        case tree.Junction(connective, parts):
            return _chained(connective, list(map(_shape, parts)))
        case tree.Branch((tree.Comparison(("<",), (Variable(), Constant(bound))), early, late)):
            found = _applied(f"split {int(bound)}", shape_of(early), shape_of(late))
            return found and found._replace(start=max(found.start, bound))
    return None


def _compared(sign: str, left: Node, right: Node) -> Shape | None:
    if isinstance(left, Constant) and sign in _TURNED:
        sign, left, right = _TURNED[sign], right, left
    if sign == "!=":
        return _applied("not", _compared("==", left, right))
    if not isinstance(right, Constant):
        return None
    bound = int(right.value)
    return _of(left, Shape(f"Spelt.{_BOUNDS[sign]} {bound}", bound + (sign not in ("<", ">=")), 1, 3))


def _of(term: Node, shape: Shape) -> Shape | None:
    """The heaps at which the term lies in the set."""
    match term:
        case Variable():
            return shape
        case Operation("%", (inner, Constant(modulus))) if (
            max(shape.start, modulus) <= MOST_HEAPS and modulus
        ):
            return _of(inner, shape._replace(moduli=(*shape.moduli, int(modulus))))
    return None


def _applied(name: str, *parts: Shape | None) -> Shape | None:
    known = [part for part in parts if part]
    if len(known) < len(parts):
        return None
    if len({part.moduli for part in known}) > 1:
        known = [part.whole() for part in known]
    terms, starts, periods, operations, moduli = zip(*known, strict=True)
    term = " ".join([f"Spelt.{name}", *(f"({term})" for term in terms)])
    return Shape(term, max(starts), lcm(*periods), sum(operations) + 1, moduli[0])


def _chained(connective: str, parts: Sequence[Shape | None]) -> Shape | None:
    """From the right, as Lean reads a chain."""
    whole = parts[-1] if parts else None
    for part in parts[-2::-1]:
        whole = _applied(connective, part, whole)
    return whole
