"""Why no move joins two positions of the target: for each rule, a few tests that cannot all hold.

Some hold before the move, some after it, and some are the rule's own. All others are left out, one by one,
as long as those left still contradict each other. Two equations are then subtracted, to show what the move
would have to keep.

>>> text_of(_difference(read("a == b + 1"), read("a - k == b + 1")))
'k == 0'
>>> text_of(_difference(read("a ^ (b + 1) == 0"), read("a ^ (b - k + 1) == 0")))
'k == 0'
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Operation, walk
from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.arguments import Block, Lines, Table
from nimatlas.claims.prose import Prose, join, say
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.parts.setting import (
    ORDERS,
    Setting,
    is_by_digits,
    label,
    listed,
    para,
    position,
    results_of,
    shown,
)
from nimatlas.kinds.piles.argument.tables.tidying import chain, joined, junction, negated, read, text_of, tidy
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.strategy.conditions import allows, moved
from nimatlas.kinds.piles.prove.strategy.logic import BINARY, operators
from nimatlas.kinds.piles.rules.game import Rule

_HEADER = ("cases", "to start there", "to land there", "why not")
_MOST_PAIRS = 200  # of cases, over all the rules
_MOST_TESTS = 8  # that a reader is asked to put together
_MOST_SPLITS, _BY_CASES = 3, ("min", "max", "abs", ".count", ".sorted")
_ZERO = Constant(0)


class Clash(NamedTuple):
    before: tuple[Condition, ...]
    after: tuple[Condition, ...]
    own: tuple[Condition, ...]  # of the rule, and of a legal position

    @property
    def tests(self) -> tuple[Condition, ...]:
        return (*self.own, *self.before, *self.after)


def reasons(setting: Setting, known: Callable[[Rule], Prose | None] = lambda _: None) -> list[Block]:
    """A line for each rule, which may be `known` already. With several cases, a table for each rule."""
    setting.afresh()
    game, count, several = setting.task.game, len(setting.cases), len(setting.rules) > 1
    blocks, lines, unread = list[Block](), list[Prose](), list[str]()
    for number, rule in enumerate(setting.rules, 1):
        name = f"Rule {number}" if several else "A move"
        if reason := known(rule):
            lines.append(name + " " + reason)
            continue
        clashes = _clashes(setting, rule) if count**2 * len(setting.rules) <= _MOST_PAIRS else None
        whys = {clash: _why(setting, clash) for clash in clashes or ()}
        if clashes is None or not all(is_plain for _, is_plain in whys.values()):
            unread.append(str(number))
        to = position(result.tree for result in rule.results)
        if clashes and count == 1:
            lines += [
                say(
                    "{} to {} would need {}: {}.",
                    name + "," * several,
                    Prose(to + "," * several),
                    _needs(clash),
                    why,
                )
                for clash, (why, _) in whys.items()
            ]
        elif clashes:
            rows = tuple(
                (_between(clashes[x]), _all(x.before), _all(x.after), _brief(why))
                for x, (why, _) in whys.items()
            )
            blocks += [
                para(
                    "{} leads to {}. The tests in a row are on the piles before the move, and cannot all "
                    "hold.",
                    name,
                    to,
                ),
                Table(header=_HEADER, rows=rows),
            ]
    if unread:
        kept = "keeps the nim-value" if setting.task.further else "joins two P-positions"
        which = f" by rule {listed(unread, 'or')}" * several
        setting.missing.append(f"only the checker has shown in full that no move{which} {kept}")
    blocks += [Lines(lines=tuple(lines))] if lines else []
    if blocks and game.symmetry and game.piles > 1 and setting.is_symmetric:
        blocks.insert(
            0, para("The claim is the same with the piles {}, so one order will do.", ORDERS[game.symmetry])
        )
    return blocks


def _brief(why: Prose) -> Prose:
    """For the column "why not"."""
    return why.cut(len("impossible "), len(why)) if why.startswith("impossible ") else why


def _all(tests: Sequence[Condition]) -> Prose:
    return shown(junction("and", tests)) if tests and tree.Truth(False) not in tests else Prose("")


def _among_others(test: Condition) -> Prose:
    return say("({})", shown(test)) if isinstance(test, tree.Junction) else shown(test)


def _needs(clash: Clash) -> Prose:
    needs = [say("{} to start there", _all(clash.before))] if clash.before else []
    needs += [say("{} to land there", _all(clash.after))] if _all(clash.after) else []
    return join(", and ", needs) or Prose("to be possible")


def _between(pairs: list[tuple[int, int]]) -> str:
    ends: dict[tuple[int, ...], list[int]] = {}
    for start in dict.fromkeys(first for first, _ in pairs):
        ends.setdefault(tuple(end for first, end in pairs if first == start), []).append(start)
    return "; ".join(f"{','.join(map(label, a))} to {','.join(map(label, b))}" for b, a in ends.items())


def _clashes(setting: Setting, rule: Rule) -> dict[Clash, list[tuple[int, int]]] | None:
    """Each with the pairs of cases that it keeps apart."""
    task, found = setting.task, dict[Clash, list[tuple[int, int]]]()
    own = tuple(dict.fromkeys(chain(tidy(task.region), "and") + chain(tidy(allows(task.game, rule)), "and")))
    later = [tuple(tidy(moved(task.game, test, results_of(rule))) for test in case) for case in setting.cases]

    def is_clash(clash: Clash) -> bool:
        with suppress(NotProved, InputError):
            return task.logic.never(*clash.tests, tree.Truth(True))
        return False

    for (i, before), (j, after) in product(enumerate(setting.cases), enumerate(later)):
        same = (old for old in found if {*old.before} <= {*before} and {*old.after} <= {*after})
        if not (clash := next(same, None)):
            is_closed = tree.Truth(False) in after
            if not is_clash(
                clash := Clash((), (tree.Truth(False),), ()) if is_closed else Clash(before, after, own)
            ):
                return None
            for test in sorted({*clash.before, *clash.after}, key=_burden, reverse=True):
                fewer = Clash(_without(clash.before, test), _without(clash.after, test), clash.own)
                clash = fewer if is_clash(fewer) else clash
            for test in sorted(clash.own, key=_burden, reverse=True):
                fewer = clash._replace(own=_without(clash.own, test))
                clash = fewer if is_clash(fewer) else clash
        found.setdefault(clash, []).append((i, j))
    return found


def _burden(test: Condition) -> tuple[bool, int, str]:
    return bool(operators(test) & BINARY), len(text_of(test)), text_of(test)


def _without(tests: tuple[Condition, ...], test: Condition) -> tuple[Condition, ...]:
    return tuple(other for other in tests if other != test)


def _why(setting: Setting, clash: Clash) -> tuple[Prose, bool]:
    """Why the tests cannot all hold, and whether a reader can check that by plain arithmetic."""
    tests, own = [*clash.before, *clash.after], [_among_others(test) for test in clash.own]
    if tree.Truth(False) in tests:
        return Prose("the rule never leads there"), True
    if lone := _lone_term(clash):
        return say(
            "{} would be the only term above 1, and nothing would cancel its leading digit", shown(lone)
        ), True
    found = ((old, new, _difference(old, new)) for old, new in product(clash.before, clash.after))
    for old, new, kept in sorted(((old, new, x) for old, new, x in found if x), key=lambda x: _burden(x[2])):
        rest = [test for test in tests if test not in (old, new)]
        if not isinstance(kept, tree.Truth) and setting.never(*clash.own, *rest, kept):
            against = [*map(_among_others, rest), *own]
            but = say("against {}", listed(against)) if against else "which is impossible"
            return say("then {}, {}", shown(kept), but), _is_plain([kept, *rest, *clash.own])
    since = say(", since {}", listed(own)) if own else ""
    return Prose(_kind_of(clash.tests)) + since, _is_plain(clash.tests)


def _is_plain(tests: Sequence[Condition]) -> bool:
    return len(tests) <= _MOST_TESTS and not any(map(is_by_digits, tests)) and _splits(tests) <= _MOST_SPLITS


def _splits(tests: Sequence[Condition]) -> int:
    """How many parts a reader must take by cases."""
    return len({part for test in tests for part in walk(test) if getattr(part, "operator", "") in _BY_CASES})


def _kind_of(tests: Sequence[Condition]) -> str:
    parts = [part for test in tests for part in walk(test) if isinstance(part, Operation)]
    moduli = sorted({text_of(part.parts[1]) for part in parts if part.operator in ("%", "//")})
    if any(map(is_by_digits, tests)):
        return "impossible"
    why = "by parity" if moduli == ["2"] else f"modulo {listed(moduli)}" if moduli else "by size"
    return f"impossible {why}" + ", case by case" * (_splits(tests) > 2 or "//" in operators(*tests))


def _sides(test: Condition) -> tuple[Number, Number] | None:
    is_equation = isinstance(test, tree.Comparison) and test.signs == ("==",)
    return test.parts if is_equation else None  # type: ignore[return-value]


def _difference(old: Condition, new: Condition) -> Condition | None:
    """A shorter equation that follows from these two."""
    if not (first := _sides(old)) or not (second := _sides(new)):
        return None
    found: list[Condition] = []
    if "^" in operators(old):
        terms = chain(tidy(joined("^", [*first, *second])), "^")
        if len(terms) <= 2:
            one, other = [*terms, _ZERO][:2]
            found += filter(None, [tidy(compared(one, "==", other)), _same_rest(one, other, _ZERO, _ZERO)])
    for (x, r), (y, s) in product((first, first[::-1]), (second, second[::-1])):
        found += filter(None, [_same_rest(x, y, r, s)])
        found.append(tidy(compared(Operation("-", (x, y)), "==", Operation("-", (r, s)))))
    best = min(found, key=_burden)
    is_shorter = _burden(best)[:2] < max(_burden(old), _burden(new))[:2]
    return best if is_shorter and best != tree.Truth(True) else None


def _same_rest(x: Number, y: Number, r: Number, s: Number) -> Condition | None:
    """If x - y == r - s for two remainders by one number, what that says of the numbers divided."""
    match x, y:
        case Operation("%", (one, size)), Operation("%", (other, same)) if size == same:
            apart = Operation("-", (Operation("-", (one, other)), Operation("-", (r, s))))
            return tidy(compared(Operation("%", (tidy(apart), size)), "==", _ZERO))  # type: ignore[no-any-return]
    return None


def _lone_term(clash: Clash) -> Number | None:
    """The one term above 1 in a nim-sum that is said to be at most 1."""
    for here, there in ((clash.before, clash.after), (clash.after, clash.before)):
        for total, result in filter(None, map(_sides, here)):
            terms = chain(total, "^")
            some_large = negated(tidy(compared(Operation("max", tuple(terms)), "<=", Constant(1))))
            if terms[1:] and result in (_ZERO, read("1")) and some_large in map(tidy, here):
                for test in map(tidy, there):
                    if isinstance(test, tree.Comparison) and (*test.signs, test.parts[1]) == (
                        "<=",
                        read("1"),
                    ):
                        others = [term for term in terms if tidy(term) not in chain(test.parts[0], "max")]
                        if len(others) == 1:
                            return others[0]  # type: ignore[no-any-return]
    return None
