"""The quantities that a condition on piles may speak of, and how a test of one is written.

A *term* is a linear form, a minimum such as min(a, b // 2), or a residue of either. A *test* says that
a term's value lies in a given set.

>>> difference = Term("a - 2*b", -9, 9, open_below=True, sides=("a", "2*b"))
>>> difference.test(frozenset(range(1, 10))), difference.modulo(5).test(frozenset({0, 3}))
('a > 2*b', '(a - 2*b) % 5 in (0, 3)')
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, product
from math import gcd

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.operations import FUNCTIONS
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.shapes import is_bracketed
from nimatlas.algebra.formulas.tree import Operation, walk
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.printing.conditions import among

Weights = tuple[int, ...]

_COMPOUND = tree.Junction | tree.Selection | tree.Branch | tree.Choice


@dataclass(frozen=True)
class Term:
    """`base` modulo `modulus`, or if that is 0, `base` clipped to the range from `low` to `high`."""

    base: str
    low: int
    high: int
    open_below: bool = False  # whether the base can be less than `low`
    modulus: int = 0
    sides: tuple[str, str] | None = None  # (x, y), if the base is x - y
    is_condition: bool = False

    def modulo(self, modulus: int) -> "Term":
        return Term(self.base, 0, modulus - 1, modulus=modulus)

    @cached_property
    def text(self) -> str:
        return f"{operand(self.base)} % {self.modulus}" if self.modulus else self.base

    @cached_property
    def range(self) -> frozenset[int]:
        return frozenset(range(self.low, self.high + 1))

    def test(self, allowed: frozenset[int]) -> str | None:
        """The shortest way to say that the value is one of these, if one comparison can say it."""
        inside, outside = sorted(allowed), sorted(self.range - allowed)
        if not inside or not outside:
            return None
        if self.is_condition:
            if 1 not in allowed:
                return f"not ({self.base})"
            return f"({self.base})" if "and" in outermost(self.base) else self.base
        ends = set() if self.modulus else {self.high, self.low} if self.open_below else {self.high}
        ways = []
        for listed, negated in ((inside, False), (outside, True)):
            first, last = listed[0], listed[-1]
            if ends.isdisjoint(listed):
                single = self._compared("!=" if negated else "==", first)
                ways.append(single if first == last else among(self.text, listed, negated))
            if last - first + 1 != len(listed):
                continue
            if self.low < first and last < self.high:
                ways.append(f"{'not ' * negated}{first} <= {self.text} <= {last}")
            elif not negated:
                ways.append(self._compared("<=", last) if first == self.low else self._compared(">=", first))
        return min(ways, key=lambda way: len(way) + ("!=" in way) / 2, default=None)

    def complexity_of(self, text: str) -> int:
        """`complexity` of the term's own text, or of one of its tests, with no need to parse that."""
        if self.sides and self.text not in text:
            return len(text) + sum(complexity(side) - len(side) for side in self.sides)
        residue = self.modulus and min(self.modulus, 18) // 3 + 4 * _is_infix(tree_of(self.base))
        return len(text) + complexity(self.base) - len(self.base) + residue

    def _compared(self, sign: str, value: int) -> str:
        if not self.sides:
            return f"{self.text} {sign} {value}"
        left, right = self.sides
        if (sign, value) in ((">=", 1), ("<=", -1)):
            return f"{left} {sign[0]} {right}"
        if value < 0:
            return f"{right} {sign.translate(str.maketrans('<>', '><'))} {left} + {-value}"
        return f"{left} {sign} {right}" + (f" + {value}" if value else "")


@lru_cache(maxsize=2**14)
def complexity(formula: str) -> int:
    """How hard a formula is to read: its length, and more for each thing that must be worked out."""
    extra = 0
    for node in walk(tree_of(formula)):
        match node:
            case Operation("%", (left, tree.Constant(modulus))):
                extra += min(modulus, 18) // 3 + 4 * _is_infix(left)
            case Operation("*"):
                extra += 3
            case Operation("+" | "-", (_, right)) if isinstance(right, tree.Variable) or _is_infix(right):
                extra += 2
            case Operation(".count" | ".sorted", (value, *members)):  # the piles are read once, as a whole
                extra += 2 - 3 * (len(members) + len(value.parts))
            case Operation(name) if name in FUNCTIONS:
                extra += 2
            case tree.Junction("and") | tree.Selection("and"):
                extra += 12 * sum(isinstance(part, _COMPOUND) for part in node.parts)
    return len(formula) + extra


def _is_infix(node: tree.Node) -> bool:
    return isinstance(node, Operation) and len(node.parts) == 2 and node.operator not in FUNCTIONS


def operand(text: str) -> str:
    """The text, in brackets unless it binds as tightly as a product."""
    return f"({text})" if outermost(text) & {*"-+^&|*", "**", "-x", "+x"} else text


@lru_cache(maxsize=2**14)
def outermost(text: str) -> set[str]:
    """The operators and connectives that lie outside all brackets."""

    def bare(node: tree.Node, parts: list[set[str]]) -> set[str]:
        match node:
            case _ if is_bracketed(text, node):
                return set()
            case Operation(sign) | tree.Junction(sign) | tree.Selection(sign):
                return set() if sign in FUNCTIONS else {sign}.union(*parts)
        return set().union(*parts[: 1 if isinstance(node, tree.Membership) else None])

    return tree.fold(tree_of(text), bare)


def largest_of(parts: Sequence[str]) -> str:
    return f"max({', '.join(parts)})" if len(parts) > 1 else parts[0]


def weight_vectors(piles: int, largest: int, heaviest: int) -> list[Weights]:
    """Up to a common factor and lightest first: no entry above `largest`, no total above `heaviest`."""
    vectors: list[Weights] = [()]
    for _ in range(piles):
        sizes = range(largest, -largest - 1, -1)
        vectors = [(*w, k) for w in vectors for k in sizes if sum(map(abs, w)) + abs(k) <= heaviest]
    kept = {w: None for w in [*vectors, (1,) * piles] if gcd(*w) == 1 and w > (0,) * piles}
    return sorted(kept, key=lambda w: (sum(map(abs, w)), len(set(w))))


def linear(weighted: Sequence[tuple[int, str]], reach: int) -> Term:
    """A linear form, to be compared with constants up to `reach`."""
    added = sum_formula((k, name) for k, name in weighted if k > 0)
    taken = sum_formula((-k, name) for k, name in weighted if k < 0)
    if taken == "0":
        return Term(added, 0, reach + 1)
    return Term(sum_formula(weighted), -reach - 1, reach + 1, open_below=True, sides=(added, taken))


def vocabulary(variables: str, side: int, symmetric: bool, rich: bool) -> list[Term]:
    """The terms for a table of this side. The `rich` list has larger weights, constants and moduli."""
    piles = len(variables)
    limits = {2: (5, 8), 3: (3, 6), 4: (2, 4)} if rich else {2: (3, 4), 3: (2, 3)}
    largest, heaviest = limits.get(piles, (1, 4 if piles < 7 else 2))
    reach = min(side // 2, {1: 24, 2: 20, 3: 10}.get(piles, 4) // (1 if rich else 2))
    modulus = min(side // 2, ({1: 32, 2: 16, 3: 9} if rich else {1: 12, 2: 8, 3: 5}).get(piles, 4))
    terms: dict[str, Term] = {}

    def add(term: Term, top: int, weights: Weights = ()) -> None:
        residues = (term.modulo(m) for m in range(2, top + 1) if _is_reduced(weights, m))
        for new in (term, *residues):
            terms.setdefault(new.text, new)

    for variable in variables:
        add(Term(variable, 0, min(side // 2, 2 * reach) + 1), min(side // 2, 2 * modulus + 4))
    for weights in weight_vectors(piles, largest, heaviest):
        light = piles <= 3 and sum(map(abs, weights)) <= 2
        top = min(side // 2, modulus * 3 // 2) if light else modulus
        add(linear(list(zip(weights, variables, strict=True)), reach), top, weights)
    for text in _extremes(variables, rich):
        add(Term(text, 0, reach + 1), modulus)
    for term in ordered_forms(variables, reach) if symmetric else ():
        add(term, modulus)
    return list(terms.values())


def _is_reduced(weights: Weights, modulus: int) -> bool:
    """Whether no lighter weights give the same residues."""
    return all(-modulus < 2 * k <= modulus for k in weights)


def _extremes(variables: str, rich: bool) -> Iterator[str]:
    """Minima, maxima and distances of piles. min(a, b // 2) is how often one can take 1 and 2 from them."""
    piles = len(variables)
    for size in sorted({2, 3, piles} if piles <= 5 else {piles}):
        for chosen in combinations(variables, size) if size > 1 else ():
            yield largest_of(chosen)
            for divisors in product((1, 2, 3) if piles <= 3 else (1,), repeat=size):
                if gcd(*divisors) == 1:
                    parts = (f"{x} // {d}" if d > 1 else x for x, d in zip(chosen, divisors, strict=True))
                    yield f"min({', '.join(parts)})"
    for x, y in combinations(variables, 2) if piles <= 4 else ():
        yield f"abs({x} - {y})"
        for shift in (1, 2) if rich and piles <= 3 else ():
            yield from (f"min({x} + {shift}, {y})", f"min({x}, {y} + {shift})")
    if piles == 3:
        for k, x in enumerate(variables):
            yield f"min({x}, {' + '.join(variables[:k] + variables[k + 1 :])})"


def ordered_forms(variables: str, reach: int) -> Iterator[Term]:
    """Linear forms in the smallest pile, the largest and the total."""
    listed = ", ".join(variables)
    for total, least, most in product((0, 1) if len(variables) > 2 else (0,), range(-3, 4), range(-2, 3)):
        if gcd(total, least, most) == 1 and (total, most, least) > (0, 0, 0):
            ends = [(most, f"max({listed})"), (least, f"min({listed})")]
            yield linear([*((total, variable) for variable in variables), *ends], reach)
