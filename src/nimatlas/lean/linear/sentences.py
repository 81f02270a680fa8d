"""A statement about natural numbers, both in Lean's own words and as a `Formula` of the module Arithmetic.

Lean sees that the two agree by unfolding, so an expression here is built just as `Terms` writes its text.

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> odd = Sentence.of(tree_of("a % 2 > 0"))
>>> odd.text, spelled(odd.formula, "a".index)
('a % 2 > 0', '(.lt (.num 0) (.op .mod (.var 0) (.num 2)))')
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product, zip_longest
from typing import Any, NamedTuple

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Node, Number, Operation, as_condition, as_number
from nimatlas.errors import shortened
from nimatlas.lean.files import NotExportable
from nimatlas.lean.formulas import Terms, expanded

Expression = tuple[Any, ...]  # a constructor's name, and then its arguments. An operation has its own name

ZERO, ONE = ("num", 0), ("num", 1)
TRUE = ("le", ZERO, ZERO)
OPERATIONS = {"+": "add", "-": "sub", "*": "mul", "//": "div", "%": "mod", "min": "min", "max": "max"}


class Sentence(NamedTuple):
    text: str
    formula: Expression  # or a term

    @classmethod
    def of(cls, node: Node) -> "Sentence":
        return cls(Terms().condition(node), formula_of(as_condition(node)))

    @classmethod
    def number(cls, node: Number) -> "Sentence":
        text = Terms().number(node)
        return cls(f"({text} : Int)" if Terms().is_signed(node) else f"(({text} : Nat) : Int)", term_of(node))

    def negated(self) -> "Sentence":
        return Sentence(f"¬({self.text})", ("not", self.formula))

    def compared(self, sign: str, other: "Sentence") -> "Sentence":
        """For two terms, and one of the signs = < ≤."""
        name = {"=": "eq", "<": "lt", "≤": "le"}[sign]
        return Sentence(f"{self.text} {sign} {other.text}", (name, self.formula, other.formula))


@dataclass(frozen=True)
class Definition:
    """A condition or an integer that has a name in Lean."""

    name: str
    variables: Sequence[str]
    node: Node

    @property
    def text(self) -> str:
        is_number = isinstance(self.node, Number)
        kind = "Prop" if not is_number else "Int" if Terms().is_signed(self.node) else "Nat"
        body = Terms().number(self.node) if is_number else Terms().condition(self.node)
        return f"def {self.name} ({' '.join(self.variables)} : Nat) : {kind} :=\n  {body}"

    def at(self, *numbers: str | Number) -> Sentence:
        """At variables, or at terms that are natural numbers."""
        terms = [tree.Variable(x) if isinstance(x, str) else x for x in numbers or self.variables]
        node = tree.substitute(self.node, dict(zip(self.variables, terms, strict=True)))
        text = " ".join([self.name, *map(argument, terms)])
        return (
            Sentence(f"({text} : Int)", term_of(node))
            if isinstance(node, Number)
            else Sentence(text, formula_of(node))
        )


def argument(number: str | Number) -> str:
    """As the argument of a function."""
    text = number if isinstance(number, str) else Terms().number(number)
    return f"({text})" if " " in text else text


def both(*parts: Sentence) -> Sentence:
    return Sentence(" ∧ ".join(f"({part.text})" for part in parts), joined("and", [p.formula for p in parts]))


def either(*parts: Sentence) -> Sentence:
    return Sentence(" ∨ ".join(f"({part.text})" for part in parts), joined("or", [p.formula for p in parts]))


def exists(
    names: Sequence[str], body: Sentence, tries: Iterable[Sequence[Number]], whens: Sequence[Node] = ()
) -> Sentence:
    """A proof may try these terms for the names, and for a term with an `if`, each of its branches.

    `whens` has a condition for each try, or none. The first that holds tells the search which try serves.
    """
    if not names:
        return body
    tests = list(map(formula_of, whens))
    guards = [joined("and", [*(("not", test) for test in tests[:k]), tests[k]]) for k in range(len(tests))]
    terms = (product(*(_branches(term_of(number)) for number in numbers)) for numbers in tries)
    listed = tuple(dict.fromkeys((one, guard) for some, guard in zip_longest(terms, guards) for one in some))
    return Sentence(f"∃ {' '.join(names)} : Nat, {body.text}", ("ex", tuple(names), body.formula, listed))


def joined(connective: str, parts: Sequence[Expression]) -> Expression:
    if not parts:
        return TRUE if connective == "and" else ("le", ONE, ZERO)
    return reduce(lambda rest, part: (connective, part, rest), reversed(parts))


def formula_of(node: Node) -> Expression:
    match node:
        case tree.Truth(value):
            return joined("and" if value else "or", [])
        case tree.NonZero((part,)):
            return _compared("!=", part, tree.Constant(0))
        case tree.Comparison(signs, parts):
            return joined("and", list(map(_compared, signs, parts, parts[1:])))
        case tree.Membership(sign, _, (element, *members)):
            sign_of_each, connective = ("==", "or") if sign == "in" else ("!=", "and")
            return joined(connective, [_compared(sign_of_each, element, one) for one in members])
        case tree.Not((part,)):
            return ("not", formula_of(part))
        case tree.Junction(connective, parts):
            return joined(connective, list(map(formula_of, parts)))
    test, then, otherwise = map(formula_of, node.parts)
    return ("or", ("and", test, then), ("and", ("not", test), otherwise))


def _compared(sign: str, left: Number, right: Number) -> Expression:
    x, y = map(term_of, (right, left) if ">" in sign else (left, right))
    if sign in ("==", "!="):
        return ("eq", x, y) if sign == "==" else ("not", ("eq", x, y))
    return ("le" if "=" in sign else "lt", x, y)


def term_of(node: Node) -> Expression:
    match node := as_number(node):
        case tree.Constant(value):
            return ("num", int(value))
        case tree.Variable(name):
            return ("var", name)
        case tree.Indicator((test,)):
            return ("ite", formula_of(test), ONE, ZERO)
        case tree.Selection(connective, (first, *rest)):
            others = tree.Selection(connective, tuple(rest)) if rest[1:] else rest[0]
            then, otherwise = (others, first) if connective == "and" else (first, others)
            return term_of(tree.Choice((tree.NonZero((first,)), then, otherwise)))
        case tree.Choice((test, then, otherwise)):
            return ("ite", formula_of(test), term_of(then), term_of(otherwise))
        case Operation("//" | "%", (_, divisor)) if Terms().is_signed(divisor):
            pass
        case Operation(name, parts) if name in OPERATIONS:
            return reduce(lambda x, y: (OPERATIONS[name], x, y), map(term_of, parts))
        case Operation("+x" | "-x" | "abs" as name, (part,)):
            term = term_of(part)
            if name == "-x":
                return ("sub", ZERO, term)
            return ("max", term, ("sub", ZERO, term)) if name == "abs" and Terms().is_signed(part) else term
        case Operation(".count" | ".sorted"):
            return term_of(expanded(node))
        case Operation("**", (tree.Constant(), tree.Constant())):
            return ("num", value_of(node, {}))
    raise NotExportable(f"the part {shortened(printed(node), 60)} is not linear")


def _branches(term: Expression) -> list[Expression]:
    if term[0] == "ite":
        return _branches(term[2]) + _branches(term[3])
    if term[0] in ("num", "var"):
        return [term]
    return [(term[0], x, y) for x in _branches(term[1]) for y in _branches(term[2])]


def spelled(expression: Expression, number: Callable[[str], int]) -> str:
    """As a Lean term, given each variable's number."""
    match expression:
        case ("num", value):
            return f"(.num {value})"
        case ("var", name):
            return f"(.var {number(name)})"
        case ("ex", names, body, _):
            return (
                "".join(f"(.ex {number(name)} " for name in names) + spelled(body, number) + ")" * len(names)
            )
    name, *parts = expression
    head = f".op .{name}" if name in OPERATIONS.values() else f".{name}"
    return f"({head} {' '.join(spelled(part, number) for part in parts)})"
