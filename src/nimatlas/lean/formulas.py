"""A formula as a Lean term with the same value, wherever it has one. Its variables are of the type `Nat`.

Lean's naturals have no negative differences, so a number that subtracts is an `Int`.

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> print(Terms().condition(tree_of("x % (2*n) < n and x % 2 == 0")))
x % (2 * n) < n ∧ x % 2 = 0
>>> print(Terms().condition(tree_of("a ^ b == abs(a - b) or not a in (1, 4)")))
a ^^^ b = Int.natAbs (a - b : Int) ∨ ¬(a = 1 ∨ a = 4)
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations
from math import comb
from typing import NamedTuple

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Node, Number, Operation, as_condition, as_number
from nimatlas.lean.files import NotExportable

_ATOM, _CALL, _COMPARISON, _NOT = 1024, 1000, 50, 40  # Lean's precedences
_ARITHMETIC = {"+": ("+", 65), "-": ("-", 65), "*": ("*", 70), "//": ("/", 70), "%": ("%", 70)}
_BITWISE = {"&": ("&&&", 60), "^": ("^^^", 58), "|": ("|||", 55)}
_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "<": "<", ">": ">"}
_CONNECTIVES = {"and": (" ∧ ", 35), "or": (" ∨ ", 30)}
_MOST_CHOICES = 20
_DEFINED = {"v2": "V2", "popcount": "Popcount", "comb": "Comb", "factorial": "Comb"}  # and by which module


class _Term(NamedTuple):
    text: str
    precedence: int = _ATOM
    signed: bool = False  # an `Int`. Its text alone may not say so, but Lean casts the leaves to match
    bitwise: bool = False

    def within(self, precedence: int) -> str:
        if self.precedence >= precedence:
            return self.text
        is_choice = not self.precedence  # which takes no type from the arithmetic around it
        return self.alone().text if is_choice and self.signed else f"({self.text})"

    def typed(self) -> "_Term":
        return _Term(f"({self.text} : {'Int' if self.signed else 'Nat'})", signed=self.signed)

    def alone(self) -> "_Term":
        """Where nothing around it gives its type."""
        return self.typed() if self.signed else self

    def beside(self, signed: bool) -> "_Term":
        """Lean would cast the leaves of a nim-sum, and has none of integers."""
        return self.typed() if signed and self.bitwise else self


@dataclass(frozen=True)
class Terms:
    """Translates formulas, and notes in `modules` the library's definitions that they use."""

    names: Mapping[str, str] = field(default_factory=dict)  # an atomic term for a variable, if not its name
    is_natural: Callable[[Number], bool] = lambda _: False  # knows differences that are never negative
    modules: dict[str, None] = field(default_factory=dict)
    tests: Mapping[str, str] = field(
        default_factory=dict
    )  # an atomic proposition for a variable that is 1 or 0
    lists: bool = False  # whether `in` keeps its list of constants, which is shorter but unknown to `omega`

    def condition(self, node: Node) -> str:
        return self._condition(as_condition(node)).text

    def number(self, node: Node) -> str:
        """A `Nat`, or else an `Int` with its type written."""
        return self._number(as_number(node)).alone().text

    def is_signed(self, node: Node) -> bool:
        return self._number(as_number(node)).signed

    def _condition(self, node: Node) -> _Term:
        match node:
            case tree.Truth(value):
                return _Term(str(value))
            case tree.NonZero((tree.Variable(name),)) if name in self.tests:
                return _Term(self.tests[name])
            case tree.NonZero((part,)):
                return self._compared("!=", part, tree.Constant(0))
            case tree.Comparison(signs, parts):
                return _joined("and", list(map(self._compared, signs, parts, parts[1:])))
            case tree.Membership(sign, _, (element, *members)) if (
                self.lists and members and all(isinstance(member, tree.Constant) for member in members)
            ):
                listed = ", ".join(map(self.number, members))
                term = self._number(element).alone().within(_COMPARISON + 1)
                return _Term(f"{term} {'∈' if sign == 'in' else '∉'} [{listed}]", _COMPARISON)
            case tree.Membership(sign, _, (element, *members)):
                sign_of_each, connective = ("==", "or") if sign == "in" else ("!=", "and")
                return _joined(connective, [self._compared(sign_of_each, element, one) for one in members])
            case tree.Not((part,)):
                return _Term(f"¬{self._condition(part).within(_CALL)}", _NOT)
            case tree.Junction(connective, parts):
                return _joined(connective, list(map(self._condition, parts)))
        assert isinstance(node, tree.Branch)
        return _Term("if {} then {} else {}".format(*(self._condition(p).within(1) for p in node.parts)), 0)

    def _compared(self, sign: str, *sides: Number) -> _Term:
        terms = list(map(self._number, sides))
        signed = any(term.signed for term in terms)
        left, right = (term.beside(signed).alone().within(_COMPARISON + 1) for term in terms)
        return _Term(f"{left} {_SIGNS[sign]} {right}", _COMPARISON)

    def _number(self, node: Node) -> _Term:
        match node:
            case tree.Constant(value):
                return _Term(str(int(value)))
            case tree.Variable(name) if name in self.tests:
                return self._number(tree.Indicator((tree.NonZero((node,)),)))
            case tree.Variable(name):
                return _Term(self.names.get(name, name))
            case tree.Indicator((test,)):
                return self._number(tree.Choice((test, tree.Constant(1), tree.Constant(0))))
            case tree.Selection(connective, (first, *rest)):
                others = tree.Selection(connective, tuple(rest)) if rest[1:] else rest[0]
                then, otherwise = (others, first) if connective == "and" else (first, others)
                return self._number(tree.Choice((tree.NonZero((first,)), then, otherwise)))
            case tree.Choice((test, *branches)):
                terms = [self._number(as_number(branch)) for branch in branches]
                signed = any(term.signed for term in terms)
                yes, no = (term.beside(signed) for term in terms)
                text = f"if {self._condition(test).within(1)} then {yes.within(1)} else {no.text}"
                return _Term(text, 0, signed)
        assert isinstance(node, Operation)
        return self._operation(node)

    def _alike(self, nodes: Iterable[Number]) -> list[_Term]:
        """Of one type, which each shows."""
        terms = list(map(self._number, nodes))
        signed = any(term.signed for term in terms)
        return [term.beside(signed)._replace(signed=signed).alone() for term in terms]

    def _natural(self, node: Number, needs_value: bool = False) -> _Term:
        """`needs_value` where the formula has a value even if this part is negative."""
        if not (term := self._number(node)).signed:
            return term
        if needs_value and not self._is_never_negative(node):
            raise NotExportable(
                f"core Lean has no bitwise operation on {printed(node)}, which may be negative"
            )
        return _call("Int.toNat", term.typed())

    def _is_never_negative(self, node: Number) -> bool:
        match node:
            case Operation("max", parts) if any(map(self._is_never_negative, parts)):
                return True
            case Operation("%", (_, divisor)) if not self.is_signed(divisor):
                return True
        return not self.is_signed(node) or self.is_natural(node)

    def _operation(self, node: Operation) -> _Term:
        name, parts = node.operator, node.parts
        if name in _BITWISE:
            sign, precedence = _BITWISE[name]
            left, right = (self._natural(part, needs_value=True) for part in parts)
            chain = left.text if left.precedence == precedence else left.within(_CALL)
            return _Term(f"{chain} {sign} {right.within(_CALL)}", precedence, bitwise=True)
        if name in _ARITHMETIC:
            left, right = map(self._number, parts)
            if name in ("//", "%") and right.signed and not self.is_natural(parts[1]):
                return _call("Int.fdiv" if name == "//" else "Int.fmod", *self._alike(parts), signed=True)
            (sign, precedence), signed = _ARITHMETIC[name], name == "-" or left.signed or right.signed
            left, right = (term.typed() if term.bitwise else term for term in (left, right))
            return _Term(
                f"{left.within(precedence)} {sign} {right.within(precedence + 1)}", precedence, signed
            )
        first = self._number(parts[0])
        match name:
            case "+x":
                return first
            case "-x":
                return _Term(f"-{first.beside(True).within(_CALL)}", 65, True)
            case "**":
                power = self._natural(parts[1])
                base = (first.typed() if first.bitwise else first).within(_CALL)
                return _Term(f"{base} ^ {power.within(_ATOM)}", 75, first.signed)
            case "abs":
                return _call("Int.natAbs", first.typed()) if first.signed else first
            case "min" | "max":
                return reduce(lambda u, v: _call(name, u, v, signed=v.signed), self._alike(parts))
            case "gcd":
                sizes = [self._operation(Operation("abs", (part,))) for part in parts]
                return reduce(lambda u, v: _call("Nat.gcd", u, v), sizes)
            case "isqrt":
                return _call("Nat.sqrt", self._natural(parts[0]))
            case ".count" | ".sorted":
                return self._number(expanded(node))
        if name not in _DEFINED:
            raise NotExportable(f"the library does not define the {name.strip('.')} in {printed(node)}")
        self.modules[_DEFINED[name]] = None
        sized = (Operation("abs", (part,)) if name == "v2" else part for part in parts)
        return _call(name, *map(self._natural, sized))


def expanded(node: Operation) -> Number:
    """A `.count` as a sum; and the kth of some `.sorted` numbers as the least maximum of k + 1 of them."""
    first, *members = node.parts
    if node.operator == ".count":
        equal = [tree.Indicator((tree.Comparison(("==",), (member, first)),)) for member in members]
        return reduce(lambda u, v: Operation("+", (u, v)), list[Number](equal))
    if not isinstance(first, tree.Constant) or comb(len(members), first.value + 1) > _MOST_CHOICES:
        raise NotExportable(f"the library does not define the sorted in {printed(node)}")
    maxima = [
        Operation("max", some) if some[1:] else some[0] for some in combinations(members, first.value + 1)
    ]
    return Operation("min", tuple(maxima)) if maxima[1:] else maxima[0]


def _call(function: str, *arguments: _Term, signed: bool = False) -> _Term:
    return _Term(" ".join([function, *(argument.within(_ATOM) for argument in arguments)]), _CALL, signed)


def _joined(connective: str, terms: list[_Term]) -> _Term:
    sign, precedence = _CONNECTIVES[connective]
    if len(terms) < 2:
        return terms[0] if terms else _Term(str(connective == "and"))
    return _Term(sign.join(term.within(36) for term in terms), precedence)
