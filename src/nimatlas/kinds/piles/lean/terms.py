"""Formulas on piles as Lean terms that subtract as little as they can, since a pile is a `Nat`.

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> print(condition(Terms(), tree_of("c == a - (k - 1) and -2 < k - l < 2")))
c + k = a + 1 ∧ l < k + 2 ∧ k < 2 + l
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from typing import Any, cast

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Condition, Constant, N, Node, Number, Operation, as_condition
from nimatlas.lean.formulas import Terms

_WIDTH, _MOST_LINES = 108, 6


def condition(terms: Terms, node: Node) -> str:
    return terms.condition(balanced(as_condition(node)))


def balanced(node: Condition) -> Condition:
    """The same condition, with what a side of a comparison subtracts added to the other side instead."""
    match node:
        case tree.Comparison((sign,), (left, right)):
            ours, theirs = list(_summands(left, True)), list(_summands(right, True))
            if all(added for added, _ in ours + theirs):
                return node
            return compared(_side(ours, theirs), sign, _side(theirs, ours))
        case tree.Comparison(signs, parts):
            return every(
                balanced(compared(x, s, y)) for s, (x, y) in zip(signs, pairwise(parts), strict=True)
            )
        case tree.Junction("and", parts):
            return every(map(balanced, parts))
        case tree.Junction() | tree.Not() | tree.Branch():
            return replace(node, parts=tuple(map(balanced, node.parts)))  # type: ignore[arg-type]
    return node


def compared(left: Number, sign: str, right: Number) -> Condition:
    return tree.Comparison((sign,), (left, right))


def every(tests: Iterable[Condition]) -> Condition:
    """With no `and` directly inside it."""
    parts = [part for test in tests for part in conjuncts(test)]
    return tree.Junction("and", tuple(parts)) if parts[1:] else parts[0] if parts else tree.Truth(True)


def conjuncts(node: Condition) -> list[Condition]:
    if isinstance(node, tree.Junction) and node.connective == "and":
        return [inner for part in node.parts for inner in conjuncts(part)]
    return [] if node == tree.Truth(True) else [node]


def replaced(node: N, parts: Container[Node], by: Node) -> N:
    """With a term in place of each of these parts."""
    old: Any = node
    new = replace(old, parts=tuple(replaced(part, parts, by) for part in node.parts)) if node.parts else old
    return cast(N, by if node in parts else new)


def tupled(parts: Sequence[str]) -> str:
    """A position. That of one pile is a number."""
    return f"({', '.join(parts)})" if len(parts) > 1 else parts[0]


def alternatives(clauses: Sequence[str]) -> str:
    """One on each line, or as many as fit if there are many, so that a game's definition stays short."""
    room = _WIDTH // (max(map(len, clauses)) + len("() ∨ ")) if len(clauses) > _MOST_LINES else 1
    rows = [clauses[k : k + max(room, 1)] for k in range(0, len(clauses), max(room, 1))]
    return " ∨\n".join("  " + " ∨ ".join(f"({clause})" for clause in row) for row in rows)


def chosen(place: int, count: int, proof: str) -> str:
    """A proof of a disjunction of `count` parts, from one of the part at this place."""
    proof = f".inl ({proof})" if place < count - 1 else proof
    return ".inr (" * place + proof + ")" * place


def _summands(node: Number, added: bool) -> Iterator[tuple[bool, Number]]:
    match node:
        case Operation("+" | "-" as sign, (left, right)):
            yield from _summands(left, added)
            yield from _summands(right, added == (sign == "+"))
        case Operation("-x", (part,)):
            yield from _summands(part, not added)
        case Operation("*", (Operation("-x", (factor,)), part)):
            yield not added, Operation("*", (factor, part))
        case _:
            yield added, node


def _side(own: list[tuple[bool, Number]], other: list[tuple[bool, Number]]) -> Number:
    parts = [part for added, part in own if added] + [part for added, part in other if not added]
    parts = [part for part in parts if part != Constant(0)] or [Constant(0)]
    return reduce(lambda x, y: Operation("+", (x, y)), parts)
