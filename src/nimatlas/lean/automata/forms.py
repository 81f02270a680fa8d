"""The parts of a formula, as they matter to automata. A *form* maps terms to their weights.

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> print(printed(number_of(form_of(tree_of("2*(a - v2(b)) + 7 - a")))))
a + 7 - 2 * v2(b)
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Choice, Constant, Indicator, N, Node, Number, Operation
from nimatlas.errors import InputError
from nimatlas.lean.files import NotExportable
from nimatlas.lean.formulas import expanded

ONE = Constant(1)
_OPAQUE = ("^", "&", "|", "**", "isqrt", "v2", "popcount")


def compared(left: Number, sign: str, right: Number) -> tree.Comparison:
    return tree.Comparison((sign,), (left, right))


def constant_of(node: Number) -> int | None:
    try:
        return None if node.variables else value_of(node, {})
    except InputError:
        raise NotExportable(f"the part {printed(node)[:60]} has no value") from None


def is_opaque(node: Node) -> bool:
    """Lean's arithmetic does not look inside it."""
    return isinstance(node, Operation) and node.operator in _OPAQUE


def is_count(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator in ("v2", "popcount")


def as_choice(node: Number) -> Choice | None:
    """The `if` that Lean has for it."""
    match node:
        case Indicator((test,)):
            return Choice((test, ONE, Constant(0)))
        case tree.Selection(connective, (first, *rest)):
            others = tree.Selection(connective, tuple(rest)) if rest[1:] else rest[0]
            return Choice(
                (tree.NonZero((first,)), *((others, first) if connective == "and" else (first, others)))
            )
    return node if isinstance(node, Choice) else None


def spelled_out(node: N) -> N:
    """With each `.count` and `.sorted` as Lean has it."""

    def rebuilt(old: Any, parts: list[Any]) -> Any:
        if isinstance(old, Operation) and old.operator in (".count", ".sorted"):
            return expanded(replace(old, parts=tuple(parts)))
        return replace(old, parts=tuple(parts)) if parts else old

    result: N = tree.fold(node, rebuilt)
    return result


def surface(node: Number) -> Iterator[Number]:
    """The parts that are not linear, innermost first, except for those within a choice or an opaque part."""
    if as_choice(node) or (is_opaque(node) and node.variables):
        yield node
    elif isinstance(node, Operation) and node.variables:
        for part in node.parts:
            yield from surface(part)
        if _terms(node) is None:
            yield node


def replaced(node: N, old: Node, new: Node) -> N:
    """Everywhere but in the tests of choices, which are not Lean's arithmetic either."""
    if node == old:
        return new  # type: ignore[return-value]
    if not node.parts or (isinstance(node, Number) and as_choice(node)):
        return node
    if is_opaque(node) and as_choice(old):  # type: ignore[arg-type]
        return node
    return replace(node, parts=tuple(replaced(part, old, new) for part in node.parts))  # type: ignore[call-arg]


def form_of(node: Number) -> dict[Number, int]:
    """`ONE` has the constant."""
    if (value := constant_of(node)) is not None:
        return {ONE: value}
    if (terms := _terms(node)) is None:
        return {node: 1}
    form: dict[Number, int] = {}
    for factor, part in terms:
        for term, weight in form_of(part).items():
            form[term] = form.get(term, 0) + factor * weight
    return form


def number_of(form: Mapping[Number, int]) -> Number:
    def multiple(term: Number, weight: int) -> Number:
        return (
            Constant(weight)
            if term == ONE
            else term
            if weight == 1
            else Operation("*", (Constant(weight), term))
        )

    total = _total([multiple(term, weight) for term, weight in form.items() if weight > 0])
    taken = [multiple(term, -weight) for term, weight in form.items() if weight < 0]
    return reduce(lambda left, right: Operation("-", (left, right)), taken, total)


def _total(parts: list[Number]) -> Number:
    return reduce(lambda left, right: Operation("+", (left, right)), parts) if parts else Constant(0)


def _terms(node: Number) -> list[tuple[int, Number]] | None:
    """Of a sum of multiples."""
    match node:
        case Operation("+" | "-" as sign, (left, right)):
            return [(1, left), (1 if sign == "+" else -1, right)]
        case Operation("+x" | "-x" as sign, (part,)):
            return [(1 if sign == "+x" else -1, part)]
        case Operation("*", (left, right)) if (factor := constant_of(left)) is not None:
            return [(factor, right)]
        case Operation("*", (left, right)) if (factor := constant_of(right)) is not None:
            return [(factor, left)]
    return None
