"""A formula's parts: those that `and` or `or` joins, the branches of a chain of `if`s, and their spelling.

>>> both("n > 2", "n == 1 or n == 5", None)
'n > 2 and (n == 1 or n == 5)'
"""

from collections.abc import Callable, Iterator, Mapping

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.operations import OPERATORS
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import Condition, Connective, Node, Number, Operation, as_condition, walk


def joined_by(connective: Connective, node: Condition) -> tuple[Condition, ...]:
    return node.parts if isinstance(node, tree.Junction) and node.connective == connective else (node,)


def branches(node: Number) -> Iterator[tuple[Condition, Number]]:
    """The tests and values of an if-else chain. The first test that holds decides, and the last is True."""
    while isinstance(node, tree.Choice):
        test, value, node = node.parts
        yield test, value
    yield tree.Truth(True), node


def is_bracketed(text: str, part: Node) -> bool:
    """Whether a part of the text's tree has brackets of its own, and not just those of a function."""
    start, end = part.span
    return text[start - 1 : start] + text[end : end + 1] == "()" and not text[: start - 1][-1:].isalpha()


def respelled(text: str, spellings: Mapping[Node, str], only: Callable[[Node], bool] = bool) -> str:
    """With new texts for some parts, if `only` allows, and the rest as written. A name loses its brackets."""
    pieces, done, waiting = [], 0, [tree_of(text)]
    while waiting:
        if (part := waiting.pop()) in spellings and only(part):
            brackets = spellings[part].isalpha() and is_bracketed(text, part)
            pieces += [text[done : part.span[0] - brackets], spellings[part]]
            done = part.span[1] + brackets
        else:
            waiting += sorted(part.parts, key=lambda inner: inner.span, reverse=True)
    return "".join(pieces) + text[done:]


def note_on_xor(*texts: str | None) -> str:
    """A sentence to add to a refutation, if a ^ in the formulas stands next to a number below 100."""
    parts = (part for text in texts if text for part in walk(tree_of(text)))
    xors = [part for part in parts if isinstance(part, Operation) and part.operator == "^"]
    like_a_power = any(_is_small(xor.parts[0], -1) or _is_small(xor.parts[1], 0) for xor in xors)
    return " Note that ^ is XOR: a power is written with **, as in x**2." * like_a_power


def _is_small(node: Node, end: int) -> bool:
    """Whether what stands at this end of the node is a number below 100."""
    while isinstance(node, Operation) and node.operator in OPERATORS:
        node = node.parts[end]
    return isinstance(node, tree.Constant) and node.value < 100


def both(*conditions: str | None) -> str:
    """The conjunction of the conditions, without repeats, None or "True". It is "" if none is left."""
    texts = {"".join(text.split()): text for text in conditions if text and text != "True"}.values()
    return " and ".join(f"({text})" if len(texts) > 1 and _is_loose(text) else text for text in texts)


def _is_loose(condition: str) -> bool:
    if "or" not in condition and "if" not in condition:
        return False
    node = as_condition(tree_of(condition))
    return isinstance(node, tree.Branch) or len(joined_by("or", node)) > 1
