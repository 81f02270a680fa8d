"""Why no move joins two positions of the target: for each rule, a few tests that cannot all hold.

Some hold before the move, some after it, and some are the rule's own. Two equations are subtracted, to show
what the move would have to keep. A reason that a reader could not check is left to the checker.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Operation
from nimatlas.claims.arguments import Block, Lines, Table
from nimatlas.claims.prose import Prose, join, say
from nimatlas.kinds.piles.argument.parts.arithmetic import (
    among_others,
    burden,
    by_cases,
    changed_term,
    difference,
    is_impossible,
    is_plain,
    kind_of,
    sides,
)
from nimatlas.kinds.piles.argument.parts.setting import (
    ORDERS,
    Setting,
    label,
    listed,
    para,
    position,
    results_of,
    shown,
)
from nimatlas.kinds.piles.argument.tables.tidying import chain, junction, negated, read, tidy
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.strategy.conditions import allows, moved
from nimatlas.kinds.piles.rules.game import Rule

_HEADER = ("cases", "to start there", "to land there", "why not")
_MOST_PAIRS = 200  # of cases, over all the rules
_DIGITS = (
    "If just one term of a nim-sum changes, so does the nim-sum: in each binary place where that term does."
)
_UNREAD, _BELOW = Prose("left to the checker"), Prose("see below")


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
    blocks, lines, unread, has_sums = list[Block](), list[Prose](), list[str](), False
    for number, rule in enumerate(setting.rules, 1):
        name = f"Rule {number}" if several else "A move"
        if reason := known(rule):
            lines.append(name + " " + reason)
            continue
        clashes = _clashes(setting, rule) if count**2 * len(setting.rules) <= _MOST_PAIRS else None
        whys = {clash: _why(setting, clash) for clash in clashes or ()}
        unread += [str(number)] * (clashes is None or None in whys.values())
        if not clashes or not any(whys.values()):
            continue
        has_sums |= any(changed_term(*pair) for x in whys if whys[x] for pair in product(x.before, x.after))
        opening = say("{} leads to {}.", name, position(result.tree for result in rule.results))
        if count == 1:
            lines += [
                say("{} {} {}", opening, _needs(setting, x), _sentence(why)) for x, why in whys.items() if why
            ]
            continue
        long = {x: why for x, why in whys.items() if why and why.endswith(".")}
        rows = tuple(
            (_between(clashes[x]), _all(x.before), _all(x.after), _BELOW if x in long else why or _UNREAD)
            for x, why in whys.items()
        )
        said = para("{} The tests in a row are on the piles before the move, and cannot all hold.", opening)
        blocks += [said, Table(header=_HEADER, rows=rows)]
        below = tuple(say("{}: {}", _between(clashes[x]), why) for x, why in long.items())
        blocks += [Lines(lines=below)] if below else []
    if unread:
        kept = "keeps the nim-value" if setting.task.further else "joins two P-positions"
        which = f" by rule {listed(unread, 'or')}" * several
        setting.missing.append(f"only the checker has shown in full that no move{which} {kept}")
    blocks += [Lines(lines=tuple(lines))] if lines else []
    blocks[:0] = [para("{}", _DIGITS)] * has_sums
    if blocks and game.symmetry and game.piles > 1 and setting.is_symmetric:
        blocks.insert(
            0, para("The claim is the same with the piles {}, so one order will do.", ORDERS[game.symmetry])
        )
    return blocks


def _sentence(why: Prose) -> Prose:
    """From what stands in the column "why not", unless that is sentences already."""
    if why.endswith("."):
        return why
    if why.startswith("then "):
        return "Then" + why.cut(len("then"), len(why)) + "."
    return say("That is impossible {}." if why.startswith(("by ", "modulo ", "for ")) else "But {}.", why)


def _all(tests: Sequence[Condition]) -> Prose:
    return shown(junction("and", tests)) if tests and tree.Truth(False) not in tests else Prose("")


def _needs(setting: Setting, clash: Clash) -> Prose:
    where = "at the value" if setting.task.further else say("in $S$")
    needs = [say("{} to start {}", _all(clash.before), where)] if clash.before else []
    needs += (
        [say("{} to land {}", _all(clash.after), "there" if needs else where)] if _all(clash.after) else []
    )
    return say("It needs {}.", join(", and ", needs) or "to be allowed")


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
        return is_impossible(setting, *clash.tests)

    for (i, before), (j, after) in product(enumerate(setting.cases), enumerate(later)):
        same = (old for old in found if {*old.before} <= {*before} and {*old.after} <= {*after})
        if not (clash := next(same, None)):
            is_closed = tree.Truth(False) in after
            if not is_clash(
                clash := Clash((), (tree.Truth(False),), ()) if is_closed else Clash(before, after, own)
            ):
                return None
            for test in sorted({*clash.before, *clash.after}, key=burden, reverse=True):
                fewer = Clash(_without(clash.before, test), _without(clash.after, test), clash.own)
                clash = fewer if is_clash(fewer) else clash
            for test in sorted(clash.own, key=burden, reverse=True):
                fewer = clash._replace(own=_without(clash.own, test))
                clash = fewer if is_clash(fewer) else clash
        found.setdefault(clash, []).append((i, j))
    return found


def _without(tests: tuple[Condition, ...], test: Condition) -> tuple[Condition, ...]:
    return tuple(other for other in tests if other != test)


def _why(setting: Setting, clash: Clash) -> Prose | None:
    """Why the tests cannot all hold: a clause, or else sentences. None if a reader could not check it."""
    tests, own = [*clash.before, *clash.after], [among_others(test) for test in clash.own]
    if tree.Truth(False) in tests:
        return Prose("the rule never leads there")
    if lone := _lone_term(setting, clash):
        return say(
            "{} would be the only term above 1, and nothing would cancel its leading digit", shown(lone)
        )
    found = ((old, new, difference(old, new)) for old, new in product(clash.before, clash.after))
    for old, new, kept in sorted(((old, new, x) for old, new, x in found if x), key=lambda x: burden(x[2])):
        rest = [test for test in tests if test not in (old, new)]
        needed, terms = [kept, *rest, *clash.own], changed_term(old, new)
        if not is_plain(needed) or not is_impossible(setting, *needed):
            continue
        if terms and not rest and _is_lowered(kept, clash):
            return say("just one term changes, from {} to {}, so the nim-sum changes", *map(shown, terms))
        against = [*map(among_others, rest), *own]
        but = say("against {}", listed(against)) if against else "which is impossible"
        same = compared(terms[0], "==", terms[1]) if terms else kept
        if tidy(same) != kept or (terms and isinstance(kept, tree.Truth)):
            so = "" if isinstance(kept, tree.Truth) else say(", so {}", shown(kept))
            return say("then {}{}, {}", shown(same), so, but)
        if not isinstance(kept, tree.Truth):
            return say("then {}, {}", shown(kept), but)
    if said := by_cases(setting, clash.tests):
        return said
    since = say(", since {}", listed(own)) if own else ""
    return kind_of(clash.tests) + since if is_plain(clash.tests) else None


def _is_lowered(kept: Condition, clash: Clash) -> bool:
    """Whether the move could keep a term only if a pick that is at least 1 were 0."""
    return any(
        (kept, clash.own) == (read(f"{pick} == 0"), (read(f"{pick} >= 1"),)) for pick in kept.variables
    )


def _lone_term(setting: Setting, clash: Clash) -> Number | None:
    """The one term above 1 in a nim-sum that is said to be at most 1."""
    for here, there in ((clash.before, clash.after), (clash.after, clash.before)):
        for total, result in filter(None, map(sides, here)):
            terms = chain(total, "^")
            some_large = negated(tidy(compared(Operation("max", tuple(terms)), "<=", Constant(1))))
            if terms[1:] and result in (read("0"), read("1")) and some_large in map(tidy, here):
                for test in map(tidy, there):
                    if isinstance(test, tree.Comparison) and (*test.signs, test.parts[1]) == (
                        "<=",
                        read("1"),
                    ):
                        others = [term for term in terms if tidy(term) not in chain(test.parts[0], "max")]
                        negative = (compared(term, "<", read("0")) for term in terms)
                        if len(others) == 1 and all(setting.never(*clash.own, x) for x in negative):
                            return others[0]  # type: ignore[no-any-return]
    return None
