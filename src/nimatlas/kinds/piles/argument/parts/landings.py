"""Why each row of a table is right: the rule and the picks that make its move, and where it lands.

A row may use its own condition, that a move is owed, and that no earlier row applies. Just the tests that it
needs are printed. Where those are too many for a reader, the row is left to the checker, and that is said.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from nimatlas.algebra.formulas.tree import Condition, Not, Number, Truth, substitute
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.claims.arguments import Block, Lines
from nimatlas.claims.prose import Prose, say
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.parts.arithmetic import (
    among_others,
    burden,
    fewest,
    is_impossible,
    is_plain,
)
from nimatlas.kinds.piles.argument.parts.setting import Setting, label, listed, para, results_of, shown
from nimatlas.kinds.piles.argument.tables.lines import Strategy
from nimatlas.kinds.piles.argument.tables.targets import Target, solutions
from nimatlas.kinds.piles.argument.tables.tidying import chain, junction, negated, read, text_of, tidy
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.division.games import every_rule
from nimatlas.kinds.piles.prove.strategy.conditions import allows, is_move, moved
from nimatlas.kinds.piles.rules.game import Rule

_MOST_ROWS, _MOST_GUESSES = 12, 6
_LONGEST = 220  # characters of the tests in one step


class Use(NamedTuple):
    """A row's move, as a rule makes it."""

    said: Prose
    allowed: Condition


def use_of(setting: Setting, known: Sequence[Condition], to: Target) -> Use | None:
    """A rule, and a formula for each of its picks, that give these piles where the `known` tests hold."""
    game, rules = setting.task.game, setting.rules
    symmetry = game.symmetry if len(rules) == len(game.rules) else None
    found = []
    for number, rule in enumerate(rules, 1):
        for image in every_rule(replace(game, rules=(rule,), symmetry=symmetry)):
            if (picks := _picks(image, to)) is not None:
                pairs = zip(results_of(image), to, strict=True)
                same = tidy(junction("and", (compared(substitute(x, picks), "==", y) for x, y in pairs)))
                name = f"uses rule {number}" if rules[1:] else "uses the rule"
                name += " on the piles in another order" * (image != rule)
                chosen = [say("${} = {}$", pick, text_of(x)) for pick, x in picks.items()]
                tests = [*(read(f"{pick} >= 0") for pick in picks), allows(game, image)]
                allowed = tidy(substitute(junction("and", tests), picks))
                said = say("{}, with {}", name, listed(chosen)) if chosen else Prose(name)
                found.append(
                    (
                        len(text_of(same)) * (same != Truth(True)),
                        same,
                        Use(said, junction("and", [allowed, same])),
                    )
                )
    possible = (entry for entry in sorted(found, key=lambda entry: entry[0]) if entry[1] != Truth(False))
    for *_, use in islice(possible, _MOST_GUESSES):
        if is_impossible(setting, *known, Not((use.allowed,))):
            return use
    return None


def _picks(rule: Rule, to: Target) -> dict[str, Number] | None:
    picks: dict[str, Number] = {}
    for result, pile in [*zip(results_of(rule), to, strict=True)] * 2:
        left = substitute(result, picks)
        if len(unknown := left.variables.intersection(rule.picks)) == 1:
            [pick] = unknown
            guesses = (x for x in solutions(left, pick, pile) if pick not in x.variables)
            if guess := next(guesses, None):
                picks[pick] = tidy(guess)
    return picks if len(picks) == len(rule.picks) else None


def known_at(setting: Setting, strategy: Strategy) -> Iterator[list[Condition]]:
    """What is known where each line is used, and last where none applies."""
    task = setting.task
    known = [test for whole in (task.region, task.owed) for test in chain(tidy(whole), "and")]
    for orbit in strategy.orbits:
        yield [*known, *chain(orbit[0].when, "and")]
        known += (test for line in orbit for test in chain(negated(line.when), "and"))
    yield known


def landings(setting: Setting, strategy: Strategy) -> list[Block]:
    """A line for each row, and why some row applies."""
    lines, unread = list[Prose](), list[str]()
    *knowns, rest = known_at(setting, strategy)
    for number, (line, known) in enumerate(zip(strategy.lines, knowns, strict=True), 1):
        said = None
        with suppress(NotProved, InputError):
            said = _landing(setting, known, line.to) if number <= _MOST_ROWS else None
        lines += [say("Row {} {}", number, said)] if said else []
        unread += [] if said else [str(number)]
    if unread:
        rows = f"rows {listed(unread)} are" if unread[1:] else f"row {unread[0]} is"
        which = rows if lines else "the rows of the table are"
        setting.missing.append(f"only the checker has shown that {which} right")
    earlier = " and that no earlier row applies" * (len(knowns) > 1)
    opening = para("In checking a row we know its condition, and also that {}{}.", _owed(setting), earlier)
    blocks: list[Block] = [opening] * bool(lines)
    blocks += [Lines(lines=tuple(lines))] if lines else []
    return blocks + _covering(setting, rest) if strategy.lines[-1].when != Truth(True) else blocks


def _owed(setting: Setting) -> Prose:
    return (
        say("$G > {}$", setting.value_letter) if setting.task.further else say("the position is outside $S$")
    )


def _landing(setting: Setting, known: list[Condition], to: Target) -> Prose | None:
    task = setting.task
    if not (use := use_of(setting, known, to)):
        with bounded_work():
            use = Use(Prose("uses whichever rule fits"), tidy(is_move(task.game, to)))
    cases = [moved(task.game, junction("and", case), to) for case in setting.cases]
    sure = (k for k, case in enumerate(cases) if cases[1:] and is_impossible(setting, *known, Not((case,))))
    place = next(sure, None)
    lands = moved(task.game, task.target, to) if place is None else cases[place]
    where = say("at the value ${}$", setting.value_letter) if task.further else say("in $S$")
    where += "" if place is None else f", in case {label(place)},"
    allowed, reached = _needed(setting, use.allowed), tidy(lands)
    whys = [_since(setting, known, need) for need in (allowed, reached)]
    if None in whys:
        return None
    said = use.said + (say(". It is allowed if {}, {}.", shown(allowed), whys[0]) if whys[0] else ".")
    if not whys[1]:
        return said + say(" It lands {} as {}.", where, shown(lands))
    return said + say(" It lands {} if {}, {}.", where, shown(reached), whys[1])


def _needed(setting: Setting, whole: Condition) -> Condition:
    """Without the tests that follow from its others, as no letter is below 0."""
    tests = chain(whole, "and")
    for test in sorted(tests, key=burden, reverse=True):
        others = [other for other in tests if other != test]
        tests = others if is_impossible(setting, *others, Not((test,))) else tests
    return junction("and", tests)


def _since(setting: Setting, known: list[Condition], need: Condition) -> Prose | None:
    """Empty if nothing is needed."""
    if {*chain(need, "and")} <= {*known, Truth(True)}:
        return Prose("which we know" * (need != Truth(True)))
    if not is_plain([need]) or not is_impossible(setting, Not((need,)), *known):
        return None
    if not _is_short([need, *(used := fewest(setting, known, Not((need,))))]):
        return None
    return say("which follows from {}", _facts(setting, used)) if used else Prose("which is always so")


def _facts(setting: Setting, tests: Sequence[Condition]) -> Prose:
    task = setting.task
    return listed(_owed(setting) if task.further and x == tidy(task.owed) else among_others(x) for x in tests)


def _is_short(tests: Sequence[Condition]) -> bool:
    return is_plain(tests) and sum(len(text_of(test)) for test in tests) <= _LONGEST


def _covering(setting: Setting, known: list[Condition]) -> list[Block]:
    stuck = not is_impossible(setting, *known)
    kept = [setting.task.needed] * stuck
    if is_impossible(setting, *kept, *known) and _is_short(used := fewest(setting, known, *kept)):
        then = "so there would be no move" if stuck else "which is impossible"
        tests = _facts(setting, used or known)
        return [para("If no row applied, we would have {}, {}.", tests, then)]
    setting.missing.append("only the checker has shown that some row always applies")
    return []
