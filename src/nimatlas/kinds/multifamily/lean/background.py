"""Formulas in letters of the type Int, and what is linear about their quotients, residues and choices."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import islpy as isl

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import (
    Condition,
    Constant,
    Node,
    Number,
    Operation,
    Variable,
    as_condition,
    as_number,
)
from nimatlas.algebra.multivariate import RING, MultiPolynomial, as_row, degree, denominator
from nimatlas.algebra.polyhedra import pieces_of
from nimatlas.algebra.presburger import axis
from nimatlas.algebra.verdict import Undecided
from nimatlas.kinds.multifamily.lean.variables import TERMS, Variables, constant, sum_of, term
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.lean.files import NotExportable

_OPERATORS = {"+", "-", "*", "//", "%", "**", "-x", "+x", "min", "max"}


def plain(node: Node, is_positive: Callable[[Number], bool]) -> Node:
    """The same formula, if each of its terms is an Int in Lean, with the value that it has in Python."""

    def checked(old: Node, parts: list[Node]) -> Node:
        require_positive(old, is_positive)
        match old:
            case Operation() if not old.variables:
                return constant(value_of(old, {}))
            case Operation("abs"):
                return Operation("max", (as_number(parts[0]), Operation("-x", (as_number(parts[0]),))))
            case Operation("**", (_, power)) if not isinstance(power, Constant):
                raise NotExportable(f"the exponent in {printed(old)} is not a number")
            case tree.Comparison() | tree.Membership() | tree.NonZero() if not old.variables:
                return tree.Truth(bool(value_of(old, {})))
            case Operation(name) if name not in _OPERATORS:
                raise NotExportable(f"the library has no lemma for {printed(old)} in several letters")
            case tree.Indicator() | tree.Selection() | tree.Comparison() if _is_untyped(old):
                raise NotExportable(f"the library has no lemma for {printed(old)} as a number")
        kind, fields = old.__reduce__()
        return kind(*fields[:-1], tuple(parts)) if parts else old

    return tree.fold(node, checked)


def require_positive(node: Node, is_positive: Callable[[Number], bool]) -> None:
    """Lean rounds a quotient as Python does if the divisor is positive."""
    if isinstance(node, Operation) and node.operator in ("//", "%") and not is_positive(node.parts[1]):
        raise NotExportable(f"the divisor in {printed(node)} may not be positive")


def _is_untyped(node: Node) -> bool:
    """Lean would take a truth value, or a choice between numerals, for a natural number."""
    return not isinstance(node, tree.Comparison) or any(
        isinstance(part, tree.Choice) for part in tree.walk(node)
    )


class Background:
    """The first set of `points` holds all that are spoken of. The others, which grow, may matter too."""

    def __init__(self, system: Coordinates, *points: isl.Set) -> None:
        self.system, self._points = system, points
        self.coordinates = [as_number(tree_of(name)) for name in system.names]
        self.letters = " ".join(system.parameters)
        self._identities: dict[str, str] = {}

    def condition(self, text: str) -> Condition:
        return as_condition(plain(Formula.parse(text, self.system.parameters).condition, self.is_positive))

    def number(self, text: str) -> Number:
        return as_number(plain(Formula.parse(text, self.system.parameters).number, self.is_positive))

    def is_positive(self, node: Number) -> bool:
        if not node.variables <= set(self.system.parameters):
            return False
        if not node.variables or printed(node) == printed(tree_of(self.system.divisor)):
            return bool(node.variables) or value_of(node, {}) > 0
        return self.system.holds(tree.Comparison(("<",), (node, Constant(1))), self._points[0]).is_empty()

    def identity(
        self, left: str, right: Number, hypotheses: list[Condition], proofs: list[str], linear: bool = False
    ) -> str:
        """A proof of an equation between polynomials, from these equations and the division's."""
        statement = "".join(f" (_ : {TERMS.condition(test)})" for test in hypotheses)
        match right:
            case Operation("//", (above, Constant(over))) if right not in self.coordinates:
                whole = self.identity(f"{over} * ({left})", above, hypotheses, proofs, linear)
                return f"(exactly (by decide) {whole})"
        divisor = term(as_number(tree_of(self.system.divisor)))
        known = "".join(
            f"have := Int.ediv_mul_add_emod {letter} ({divisor}); " for letter in self.system.divided
        )
        statement += (
            f" :\n    ({left} : Int) = {term(right)} := by {'omega' if linear else known + 'grobner'}"
        )
        name = self._identities.setdefault(statement, f"identity{len(self._identities) + 1}")
        return f"({' '.join([name, self.letters, *proofs])})"

    @property
    def identities(self) -> list[str]:
        return [f"theorem {name} ({self.letters} : Int){text}" for text, name in self._identities.items()]

    def facts(self, variables: Variables) -> dict[Condition, str]:
        """What is linear about each variable, and about those that this brings in, with its proof."""
        found: dict[Condition, str] = {}
        for node in variables.nodes:  # which grow
            for text, proof in self._facts(node, variables):
                fact = as_condition(tree_of(text))
                found.setdefault(
                    fact,
                    f"({proof} : {TERMS.condition(fact)})" if not isinstance(node, tree.Choice) else proof,
                )
                variables.cond(fact)
        return found

    def _facts(self, node: Number, variables: Variables) -> Iterator[tuple[str, str]]:
        """Formulas that say what a variable is, each with its proof."""
        v, parts = f"({printed(node)})", [f"({printed(part)})" for part in node.parts]
        match node:
            case Operation("//" | "%", (Variable(letter), by)) if node in self.coordinates:
                yield from self._divided(letter, parts[1], term(by))
            case Operation("//", (_, Constant(k))):
                yield f"{k}*{v} <= {parts[0]} < {k}*{v} + {k}", "by omega"
            case Operation("%", (above, Constant(k))):
                yield f"{parts[0]} == {k}*({parts[0]} // {k}) + {v}", "by omega"
                yield from self._residues(variables, above, k)
            case Operation("//" | "%" as sign, (_, by)) if not by.variables:
                yield f"{v} == {parts[0]} {sign} {value_of(by, {})}", "rfl"
            case Operation("//" | "%", (above, by)):
                yield from self._quotients(above, by)
            case Operation("min" | "max" as name):
                bounds = " and ".join(f"{v} {'<=' if name == 'min' else '>='} {part}" for part in parts)
                yield f"{bounds} and {v} in ({', '.join(parts)})", "by omega"
            case tree.Choice((test, yes, no)):
                fact = f"{parts[0]} and {v} == {parts[1]} or not {parts[0]} and {v} == {parts[2]}"
                yield fact, f"chosen ({TERMS.condition(test)}) ({term(yes)}) ({term(no)})"
            case Operation("-x"):
                yield f"{v} + {parts[0]} == 0", "by omega"
            case Operation("*", (one, two)) if not (one.variables and two.variables):
                times, part = (two, parts[0]) if one.variables else (one, parts[1])
                yield f"{v} == {value_of(times, {})}*{part}", "by omega"

    def _divided(self, letter: str, unit: str, text: str) -> Iterator[tuple[str, str]]:
        """The letter is compared with the multiples of the unit at which the members' pieces end."""
        q, r, positive = f"({letter} // {unit})", f"({letter} % {unit})", f"(by omega : 0 < {text})"
        yield f"0 <= {r} < {unit}", f"remainder {letter} {positive}"
        place = axis(self.coordinates.index(as_number(tree_of(q))), self.system.size).as_aff()
        ends: list[isl.Val] = [
            end(place)
            for points in self._points
            for piece in pieces_of(points)
            for end in (piece.min_val, piece.max_val)
        ]
        for k in sorted({end.to_python() + step for end in ends if end.is_int() for step in (-1, 0, 1)}):
            multiple = f"{k}*{unit} + {r}"
            yield (
                f"({q} < {k} or {multiple} <= {letter}) and ({k} < {q} or {letter} <= {multiple})",
                f"quotient {letter} ({k}) {positive}",
            )

    def _residues(self, variables: Variables, above: Number, modulus: int) -> Iterator[tuple[str, str]]:
        unit, row = f"({self.system.divisor})", variables.form(above).row
        for times, node in zip(row[1:], list(variables.nodes), strict=False):
            if times and isinstance(node, Variable) and (c := node.name) in self.system.divided:
                for k in range(modulus):
                    yield (
                        f"{c} // {unit} % {modulus} != {k} or "
                        f"{c} == {modulus}*({c} // {unit} // {modulus} * {unit}) + {k}*{unit} + {c} % {unit}",
                        f"residue {c} ({term(as_number(tree_of(unit)))}) {modulus} {k}",
                    )

    def _quotients(self, above: Number, by: Number) -> Iterator[tuple[str, str]]:
        """A division by another parameter than the unit has a few cases, in each of which it is linear."""
        value, divisor = self.system.polynomial(above), self.system.polynomial(by)
        if value is None or divisor is None or not degree(divisor):
            return
        times = value // divisor if denominator(value // divisor) == 1 else RING.zero
        cases = list[tuple[int, isl.Set]]()
        for where in self._points:
            with suppress(Undecided):  # on a wider set there may be no end of cases
                cases += list(self.system.quotients(value - times * divisor, divisor, where))
        for k, points in cases:
            if (
                not points.is_empty()
                and max(degree(times), degree(rest := value - (times + k) * divisor)) < 2
            ):
                q, r = self._linear(times + k), self._linear(rest)
                n, u = printed(above), printed(by)
                same = self.identity(term(above), Operation("+", (Operation("*", (q, by)), r)), [], [])
                yield (
                    f"not 0 <= {printed(r)} < {u} or "
                    f"({n}) // ({u}) == {printed(q)} and ({n}) % ({u}) == {printed(r)}",
                    f"division {same}",
                )

    def _linear(self, value: MultiPolynomial) -> Number:
        return sum_of(as_row(value, self.system.size), self.coordinates)
