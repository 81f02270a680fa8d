"""The same formula, as a person would write it: like terms collected, and no negative term on either side.

>>> [text_of(tidy(tree_of(text))) for text in ("a - (b + 1) - 1 >= 0", "(a - 2) % 3 == 0", "a - 2*(a // 2)")]
['a > b + 1', 'a % 3 == 2', 'a % 2']
>>> text_of(tidy(tree_of("(c ^ b) ^ b ^ (a - 1 + 1) == 0")))
'a ^ c == 0'
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import pairwise
from math import gcd
from typing import Any

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.operations import COMPARISONS
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Condition, Constant, Node, Number, Operation, as_condition
from nimatlas.algebra.printing.bits import MEANINGS, bracketed
from nimatlas.errors import InputError

Form = dict[Number, int]  # each term with its coefficient
ONE = Constant(1)
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


@lru_cache(maxsize=8192)
def text_of(node: Node) -> str:
    """With brackets wherever a reader might doubt, and no others."""
    if isinstance(node, tree.Junction):
        parts = _ranges(node.parts) if node.connective == "and" else node.parts
        texts = (
            f"({text_of(x)})" if isinstance(x, tree.Junction | tree.Branch) else text_of(x) for x in parts
        )
        return f" {node.connective} ".join(texts)
    if isinstance(node, tree.Comparison) and node.signs[0][0] in "<>" and len(node.signs) == 1:
        left, right = (f"({text_of(x)})" if _is_bitwise(x) else text_of(x) for x in node.parts)
        if any(map(_is_bitwise, node.parts)) and not any(isinstance(x, tree.Choice) for x in node.parts):
            return f"{left} {node.signs[0]} {right}"
    return bracketed(printed(node, tight=("*", "**")))


def _ranges(tests: tuple[Condition, ...]) -> list[Condition]:
    """Two neighbouring bounds on one term become one comparison."""
    found = list(tests[:1])
    for test in tests[1:]:
        match sorted((found[-1], test), key=lambda one: getattr(one, "signs", ())):
            case [
                tree.Comparison(("<" | "<=",) as up, (x, top)),
                tree.Comparison((">" | ">=" as down,), (y, low)),
            ] if x == y:
                found[-1] = tree.Comparison((down.replace(">", "<"), *up), (low, x, top))
            case _:
                found.append(test)
    return found


def _is_bitwise(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator in MEANINGS


def read(text: str) -> Any:
    """A tree, from text of our own."""
    return tree_of(text)


def chain(node: Node, sign: str) -> list[Any]:
    """The operands of a run of one sign, such as the terms of a nim-sum or the parts of an `and`."""
    is_run = sign == getattr(node, "operator", None) or (
        isinstance(node, tree.Junction) and node.connective == sign
    )
    return [leaf for part in node.parts for leaf in chain(part, sign)] if is_run else [node]


def joined(sign: str, terms: Iterable[Number]) -> Number:
    first, *others = [*terms] or [Constant(0)]
    return reduce(lambda total, term: Operation(sign, (total, term)), others, first)


def junction(word: tree.Connective, tests: Iterable[Condition]) -> Condition:
    idle = tree.Truth(word == "and")
    parts = tuple(dict.fromkeys(part for test in tests for part in chain(test, word) if part != idle))
    if any(isinstance(part, tree.Truth) for part in parts):
        return tree.Truth(not idle.value)
    return tree.Junction(word, parts) if parts[1:] else parts[0] if parts else idle


def negated(test: Condition) -> Condition:
    match test:
        case tree.Comparison((sign,), parts):
            return tidy(tree.Comparison((OPPOSITE[sign],), parts))  # type: ignore[no-any-return]
        case tree.Junction(word, tests):
            return junction("or" if word == "and" else "and", map(negated, tests))
        case tree.Membership(sign):
            return replace(test, sign="in" if sign == "not in" else "not in")
        case tree.Truth(value):
            return tree.Truth(not value)
        case tree.Branch((chosen, then, otherwise)):
            return tree.Branch((chosen, negated(then), negated(otherwise)))
    return tree.Not((test,))


@lru_cache(maxsize=16384)
def tidy(node: Node) -> Any:
    match node:
        case tree.Comparison(signs, parts):
            return junction("and", (_compared(*link) for link in zip(signs, pairwise(parts), strict=True)))
        case tree.Junction(word, tests):
            return junction(word, map(tidy, tests))
        case tree.Not((test,)):
            return negated(tidy(test))
        case tree.Membership(_, _, (element, *members)) if element.variables:
            form = form_of(element)
            shift = (
                Constant(0)
                if any(member.variables for member in members)
                else sum_of({ONE: form.get(ONE, 0)})
            )
            terms = (tidy(Operation("-", (term, shift))) for term in (element, *members))
            return replace(node, parts=tuple(terms))
        case tree.NonZero((number,)):
            return _compared("!=", (number, Constant(0)))
        case Number():
            plain, rests = (sum_of(form_of(node, rests)) for rests in (False, True))
            return min(rests, plain, key=lambda number: len(text_of(number)))
    return _tidy_parts(node)


def _tidy_parts(node: Any) -> Any:
    parts = tuple(map(tidy, node.parts))
    if isinstance(node, tree.Choice | tree.Branch) and isinstance(parts[0], tree.Truth):
        return parts[1 if parts[0].value else 2]
    return replace(node, parts=parts) if parts else node


def combined(*multiples: tuple[int, Form]) -> Form:
    total: Form = {}
    for times, form in multiples:
        for term, weight in form.items():
            total[term] = total.get(term, 0) + times * weight
    return {term: weight for term, weight in total.items() if weight}


def form_of(node: Number, rests: bool = False) -> Form:
    """With `rests`, m·(e // m) is written e - e % m."""
    form = _form(node)
    for term, times in list(form.items()) if rests else ():
        match term:
            case Operation("//", (inner, Constant(size))) if size and times % size == 0:
                rest = _form(Operation("%", term.parts))
                whole = (times // size, _form(inner)), (-times // size, rest)
                form = combined((1, form), (-times, {term: 1}), *whole)
    return form


def _form(node: Number) -> Form:
    match node:
        case Constant(value):
            return combined((int(value), {ONE: 1}))
        case Operation("+" | "-" as sign, (left, right)):
            return combined((1, _form(left)), (1 if sign == "+" else -1, _form(right)))
        case Operation("-x" | "+x" as sign, (part,)):
            return combined((1 if sign == "+x" else -1, _form(part)))
        case Operation("*", (left, right)) if not (left.variables and right.variables):
            constant, other = (right, left) if left.variables else (left, right)
            return combined((value_of(constant, {}), _form(other)))
        case Operation("%" | "//", (inner, divisor)) if divisor.variables and not _form(inner):
            return {}
        case Operation("%", (inner, Constant(size))) if size:
            return _rest(form_of(inner), size)
        case Operation("//", (inner, Constant(size))) if size and _is_falling(form := form_of(inner)):
            raised = sum_of(combined((-1, form), (size - 1, {ONE: 1})))
            return {Operation("//", (raised, Constant(size))): -1}
        case Operation("^" | "&" | "|" | "min" | "max" as name):
            terms = [leaf for part in node.parts for leaf in chain(tidy(part), name)]
            kept = {term for term in terms if name != "^" or (terms.count(term) % 2 and term != Constant(0))}
            terms = sorted(kept, key=lambda term: (not term.variables, text_of(term)))
            if len(terms) < 2:
                return _form(joined(name, terms))
            node = Operation(name, tuple(terms)) if name.isalpha() else joined(name, terms)
        case tree.Choice() if not isinstance(chosen := _tidy_parts(node), tree.Choice):
            return _form(chosen)
        case _:
            node = _tidy_parts(node)
    with suppress(InputError):  # a part that has no value, and that Python would skip
        return {node: 1} if node.variables else combined((value_of(node, {}), {ONE: 1}))
    return {node: 1}


def _is_falling(form: Form) -> bool:
    """Whether it has terms besides a constant, and all of them are subtracted."""
    return max((times for term, times in form.items() if term != ONE), default=0) < 0


def _rest(inner: Form, size: int) -> Form:
    small = {
        term: times % size if abs(times) >= size or term == ONE else times for term, times in inner.items()
    }
    small = {
        term: times % size if times < 0 and 2 * times <= -size else times for term, times in small.items()
    }
    small = {term: times % size for term, times in small.items()} if _is_falling(small) else small
    if set(small := combined((1, small))) <= {ONE}:
        return small
    return {Operation("%", (sum_of(small), Constant(size))): 1}


def _ordered(form: Form) -> Iterator[tuple[Number, int]]:
    def place(term: Number) -> tuple[bool, bool, bool, str]:
        return term == ONE, form[term] < 0, bool(term.parts), text_of(term)

    terms = sorted(form, key=place)
    return ((term, form[term]) for term in sorted(terms, key=lambda term: form[term] < 0))


def sum_of(form: Form) -> Number:
    total: Number | None = None
    listed = list(_ordered(form))
    if len(listed) > 2 and listed[0][0] != ONE:  # the constant comes last, unless it must lead
        listed.sort(key=lambda part: part[0] == ONE)
    for term, times in listed:
        size = Constant(abs(times))
        multiple = size if term == ONE else term if abs(times) == 1 else Operation("*", (size, term))
        if total is None:
            total = multiple if times > 0 else Operation("-x", (multiple,))
        else:
            total = Operation("+" if times > 0 else "-", (total, multiple))
    return total or Constant(0)


def _compared(sign: str, sides: tuple[Number, Number]) -> Condition:
    if sign[0] in "<>" and _is_bitwise(left := tidy(sides[0])):
        return tree.Comparison((sign,), (left, tidy(sides[1])))
    difference = Operation("-", sides)
    written = (_comparison(sign, form_of(difference, rests)) for rests in (True, False))
    return min(written, key=lambda test: len(text_of(test)))


def _comparison(sign: str, form: Form) -> Condition:
    """That the form compares so with 0."""
    constant, terms = form.get(ONE, 0), {term: times for term, times in form.items() if term != ONE}
    if not terms:
        return tree.Truth(COMPARISONS[sign](constant, 0))
    first = min(terms, key=lambda term: (bool(term.parts), text_of(term)))
    flip, common = 1 if terms[first] > 0 else -1, gcd(*terms.values())
    terms, bound = {term: flip * times // common for term, times in terms.items()}, -flip * constant
    left = sum_of({term: times for term, times in terms.items() if times > 0})
    right = {term: -times for term, times in terms.items() if times < 0}
    if sign in ("==", "!="):
        if bound % common:
            return tree.Truth(sign == "!=")
        bound //= common
        match left:
            case Operation("%", (inner, divisor)) if not (right or bound) and _is_falling(form_of(inner)):
                left = Operation("%", (tidy(Operation("-x", (inner,))), divisor))
        match left:
            case Operation("%", (inner, Constant(size))) if not right and 0 <= bound < size:
                bare = form_of(inner)
                bound = (bound - bare.pop(ONE, 0)) % size
                left = Operation("%", (sum_of(bare), Constant(size)))
                sign, bound = ("==", 1 - bound) if size == 2 and sign == "!=" else (sign, bound)
    elif (sign[0] == ">") == (flip > 0):
        bound = -(-(bound + (len(sign) == 1)) // common)
        sign, bound = (">", bound - 1) if right and bound > 0 else (">=", bound)
    else:
        bound = (bound - (len(sign) == 1)) // common
        sign, bound = ("<", bound + 1) if right and bound < 0 else ("<=", bound)
    return tree.Comparison((sign,), (left, sum_of(combined((1, right), (bound, {ONE: 1})))))


def tidy_condition(node: Node) -> Condition:
    test: Condition = tidy(as_condition(node))
    return test
