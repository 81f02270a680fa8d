"""Steps that a reader can check by hand: a few short tests that cannot all hold.

Tests are left out, one by one, as long as those left still contradict each other. A min, max or abs is
replaced by the part that it picks, where the inequalities settle that, and is otherwise taken by cases.

>>> text_of(difference(read("a == b + 1"), read("a - k == b + 1")))
'k == 0'
>>> text_of(difference(read("a % 3 ^ b == 0"), read("(a - k) % 3 ^ b == 0")))
'k % 3 == 0'
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Condition, Constant, Node, Number, Operation, walk
from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.prose import Prose, join, say
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.parts.setting import Setting, is_by_digits, listed, shown
from nimatlas.kinds.piles.argument.tables.tidying import chain, joined, read, text_of, tidy
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.strategy.logic import BINARY, operators

_MOST_TESTS = 8  # that a reader is asked to put together
_MOST_SPLITS, _BY_CASES = 4, ("min", "max", "abs", ".count", ".sorted")
_MOST_LEAVES = 4  # cases that are written out
_ZERO, _FALSE = Constant(0), tree.Truth(False)


def is_impossible(setting: Setting, *tests: Condition) -> bool:
    """For all whole numbers from 0, whether or not they are a position. False if it cannot be decided."""
    with suppress(NotProved, InputError):
        return setting.task.logic.never(*tests, tree.Truth(True))
    return False


def burden(test: Condition) -> tuple[bool, int, str]:
    return bool(operators(test) & BINARY), len(text_of(test)), text_of(test)


def fewest(setting: Setting, tests: Sequence[Condition], *kept: Condition) -> list[Condition]:
    """Of tests that cannot all hold along with those `kept`, some of which that is still true."""
    left = list(dict.fromkeys(tests))
    for test in sorted(left, key=burden, reverse=True):
        fewer = [other for other in left if other != test]
        left = fewer if is_impossible(setting, *kept, *fewer) else left
    return left


def among_others(test: Condition) -> Prose:
    return say("({})", shown(test)) if isinstance(test, tree.Junction | tree.Branch) else shown(test)


def is_plain(tests: Sequence[Condition]) -> bool:
    """Whether a reader can put them together by ordinary arithmetic."""
    splits = {part for test in tests for part in walk(test) if getattr(part, "operator", "") in _BY_CASES}
    return len(tests) <= _MOST_TESTS and not any(map(is_by_digits, tests)) and len(splits) <= _MOST_SPLITS


def kind_of(tests: Sequence[Condition]) -> Prose:
    """What to look at, to see that they cannot all hold."""
    parts = [part for test in tests for part in walk(test)]
    moduli = {part.parts[1] for part in parts if isinstance(part, Operation) and part.operator == "%"}
    sizes = [x.value for x in moduli if isinstance(x, Constant) and x.value]
    moduli -= {Constant(size) for size, other in product(sizes, sizes) if other > size and other % size == 0}
    if moduli == {Constant(2)}:
        return Prose("by parity")
    if moduli:
        return say("modulo {}", listed(map(shown, sorted(moduli, key=text_of))))
    return Prose("for each listed value" if any(isinstance(x, tree.Membership) for x in parts) else "by size")


def by_cases(setting: Setting, tests: Sequence[Condition]) -> Prose | None:
    """Sentences that rule out the tests, with no min, max or abs left in an equation or a remainder."""
    bounds = [test for test in tests if _is_bound(test)]
    others = [test for test in tests if not _is_bound(test)]
    if any(map(is_by_digits, tests)) or not _choices(others):
        return None
    sentences, waiting, leaves = list[Prose](), [(list[Condition](), others)], 0
    while waiting:
        supposed, left = waiting.pop(0)
        known, settled = [*bounds, *supposed], list[Prose]()
        for choice in _choices(left):
            picked = (
                x for x in _options(choice) if is_impossible(setting, *known, compared(choice, "!=", x))
            )
            if option := next(picked, None):
                left = [_swapped(test, choice, option) for test in left]
                settled += [] if supposed else [shown(compared(choice, "==", option))]
        if settled:
            since = say("As {}, we", listed(map(shown, bounds))) if bounds else "We"
            sentences.append(say("{} have {}.", since, listed(settled)))
        if open_choices := _choices(left):
            if len(_options(choice := open_choices[0])) > 2 or (leaves := leaves + 1) >= _MOST_LEAVES:
                return None
            for side, option in _split(setting, known, choice):
                waiting.append(([*supposed, side], [_swapped(test, choice, option) for test in left]))
            continue
        false = next((test for test in left if tidy(test) == _FALSE), None)
        core = [false] if false else fewest(setting, [*known, *map(tidy, left)])
        if not is_impossible(setting, *core) or not is_plain(core):
            return None
        opening = say("If {}, we", listed(map(shown, supposed))) if supposed else "So we"
        why = "which is false" if false else say("which is impossible {}", kind_of(core))
        sentences.append(say("{} would have {}, {}.", opening, listed(map(among_others, core)), why))
    return join(" ", sentences)


def _is_bound(test: Condition) -> bool:
    return isinstance(test, tree.Comparison) and test.signs[0][0] in "<>" and "%" not in operators(test)


def _choices(tests: Sequence[Condition]) -> list[Operation]:
    """Each min, max and abs that has no other inside it."""
    names = {"min", "max", "abs"}
    found = (x for test in tests for x in walk(test) if isinstance(x, Operation) and x.operator in names)
    return [x for x in dict.fromkeys(found) if names.isdisjoint(operators(*x.parts))]


def _options(choice: Operation) -> tuple[Number, ...]:
    return (*choice.parts, tidy(Operation("-x", choice.parts))) if choice.operator == "abs" else choice.parts


def _swapped(node: Any, old: Node, new: Node) -> Any:
    if node == old or not node.parts:
        return new if node == old else node
    return replace(node, parts=tuple(_swapped(part, old, new) for part in node.parts))


def _split(setting: Setting, known: list[Condition], choice: Operation) -> list[tuple[Condition, Number]]:
    """Two cases, each with the part that is picked. One is an equation, if what is known leaves no more."""
    first, second = options = _options(choice)
    low, high = options if choice.operator == "min" else options[::-1]
    for (x, y), (one, other) in (((first, second), (low, high)), ((second, first), (high, low))):
        if is_impossible(setting, *known, compared(Operation("+", (x, Constant(1))), "<", y)):
            edge = compared(Operation("+", (x, Constant(1))), "==", y)
            return [(tidy(compared(x, ">=", y)), other), (tidy(edge), one)]
    return [(tidy(compared(first, "<=", second)), low), (tidy(compared(first, ">", second)), high)]


def sides(test: Condition) -> tuple[Number, Number] | None:
    is_equation = isinstance(test, tree.Comparison) and test.signs == ("==",)
    return test.parts if is_equation else None  # type: ignore[return-value]


def changed_term(old: Condition, new: Condition) -> tuple[Number, Number] | None:
    """For two equations of nim-sums that differ in just one term: that term in each."""
    if not (first := sides(old)) or not (second := sides(new)) or "^" not in operators(old):
        return None
    before, after = (chain(tidy(joined("^", pair)), "^") for pair in (first, second))
    lost, gained = ([x for x in one if x not in other] for one, other in ((before, after), (after, before)))
    return ([*lost, _ZERO][0], [*gained, _ZERO][0]) if max(len(lost), len(gained)) == 1 else None


def difference(old: Condition, new: Condition) -> Condition | None:
    """A shorter equation that follows from these two."""
    if not (first := sides(old)) or not (second := sides(new)):
        return None
    found: list[Condition] = []
    if terms := changed_term(old, new):
        found += filter(None, [tidy(compared(terms[0], "==", terms[1])), _same_rest(*terms, _ZERO, _ZERO)])
    for (x, r), (y, s) in product((first, first[::-1]), (second, second[::-1])):
        found += filter(None, [_same_rest(x, y, r, s), _same_rest(y, x, s, r)])
        found.append(tidy(compared(Operation("-", (x, y)), "==", Operation("-", (r, s)))))
    best = min(found, key=burden)
    is_shorter = burden(best)[:2] < max(burden(old), burden(new))[:2]
    return best if is_shorter and best != read("True") else None


def _same_rest(x: Number, y: Number, r: Number, s: Number) -> Condition | None:
    """If x - y == r - s for two remainders by one number, what that says of the numbers divided."""
    match x, y:
        case Operation("%", (one, size)), Operation("%", (other, same)) if size == same:
            apart = Operation("-", (Operation("-", (one, other)), Operation("-", (r, s))))
            return tidy(compared(Operation("%", (tidy(apart), size)), "==", _ZERO))  # type: ignore[no-any-return]
    return None
