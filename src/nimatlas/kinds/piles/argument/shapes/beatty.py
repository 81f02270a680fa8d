"""The textbook's proof for P-positions that are complementary Beatty sequences, as in Wythoff's game.

With r = (2 - m + √(m² + 4))/2, pair t is A(t) = floor(t·r) and B(t) = A(t) + m·t. A few early pairs may be
replaced by others with the same numbers and the same differences. The rows are checked by automata in the
numeration of √(m² + 4).

>>> _smaller("t", 1), _count("a + 1", 1)
('(t + isqrt(5*t**2)) // 2', '(isqrt(5*(a + 1)**2) - a - 1) // 2')
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.formulas.tree import Condition, Not, Variable, as_condition, walk
from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.verdict import Budget, NotProved, bounded_work, require
from nimatlas.claims.arguments import Argument, Block, Section, Table
from nimatlas.claims.prose import say
from nimatlas.kinds.piles.argument.parts.outcomes import (
    STRATEGY,
    Frame,
    asked_about,
    board_of,
    claim_of,
    example,
    finished,
    first_position,
    outside,
)
from nimatlas.kinds.piles.argument.parts.setting import (
    STEPS,
    Setting,
    listed,
    para,
    position,
    shown,
    told,
    unused,
)
from nimatlas.kinds.piles.argument.parts.strategies import places_of
from nimatlas.kinds.piles.argument.shapes.pairs import Pair, pair_reason, pair_reasons, pair_table
from nimatlas.kinds.piles.argument.solutions import condition, whole_formula
from nimatlas.kinds.piles.argument.tables.lines import Line, Strategy
from nimatlas.kinds.piles.argument.tables.tidying import chain, junction, read, text_of, tidy
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.pairs import Pairs
from nimatlas.kinds.piles.claims.sequences import listed_pairs
from nimatlas.kinds.piles.prove.strategy.checker import Task, check
from nimatlas.kinds.piles.prove.strategy.conditions import moved
from nimatlas.kinds.piles.prove.strategy.logic import Logic
from nimatlas.kinds.piles.rules.game import PileGame

_SIDE, _MOST_REPLACED = 80, 4
_MOST_DIGITS = 3  # with more, the automata for the rows have too many letters


def _floor(number: str, times: int, m: int, divisor: int) -> str:
    """Of (times + √(m² + 4))·number / divisor, for a number that is at least 0."""
    root = f"isqrt({m * m + 4}*({number})**2)"
    return text_of(tidy(read(f"({times}*({number}) + {root}) // {divisor}")))


def _smaller(t: str, m: int) -> str:
    return _floor(t, 2 - m, m, 2)


def _count(number: str, m: int) -> str:
    """floor(number / r)."""
    return _floor(number, m - 2, m, 2 * m)


def beatty_argument(game: PileGame, claim: PileCertificate, frame: Frame) -> Argument | None:
    """None unless the pairs have that form, and the textbook's rows pass the checker."""
    if game.piles != 2 or game.where or claim.within:
        return None
    roots = [each for each in NUMERATIONS.values() if each.q]
    if claim.pairs:
        roots = [
            each
            for each in roots
            if each.radix <= _MOST_DIGITS and claim.pairs == Pairs(times=1, step=each.p, plus=0)
        ]
    else:
        roots = [each for each in roots if claim.automaton and each.name == claim.automaton.numeration]
    for numeration in roots:
        m, law = numeration.p, _law(numeration.p, *game.variables)
        losing = condition(game, whole_formula(game, claim) or law)
        task = Task.of_outcomes(game, Logic(game, numeration, budget=Budget(3 * STEPS)), losing, frame.misere)
        with suppress(NotProved):
            usual = list(islice(listed_pairs(Pairs(times=1, step=m, plus=0)), _SIDE))
            same = (part for part in walk(losing) if tidy(part) == tidy(read(law)))  # which is then read once
            if (new := _replaced(task, as_condition(next(same, read(law))), usual)) is not None:
                return _argument(Setting(task), frame, m, new, usual)
    return None


def _replaced(task: Task, law: Condition, usual: list[Pair]) -> list[Pair] | None:
    """The pairs that stand in place of the first few, by their differences."""
    (a, b), logic = tuple(task.game.variables), task.logic
    grid = dict(zip((a, b), np.indices((_SIDE, _SIDE), sparse=True), strict=True))
    true, lawful = (values(test, grid) for test in (task.target, law))
    top = int(np.argwhere(true != lawful).max(initial=-1))
    new = sorted(
        ((int(x), int(y)) for x, y in np.argwhere(true) if x <= y <= top), key=lambda pair: pair[1] - pair[0]
    )
    old, large = usual[: len(new)], read(f"max({a}, {b}) > {top}")
    is_alike = {*sum(new, ())} == {*sum(old, ())} and [y - x for x, y in new] == [y - x for x, y in old]
    if not is_alike or len(new) > _MOST_REPLACED or (true != true.T).any() or usual[len(new)][1] <= top:
        return None
    return (
        new
        if logic.never(large, task.target, Not((law,))) and logic.never(large, law, Not((task.target,)))
        else None
    )


def _early_lines(new: list[Pair], a: str, b: str) -> list[Line]:
    """To a pair that is out of the ordinary: by keeping the difference, or the smaller pile."""
    lines = []
    for x, y in new:
        tests = (f"{b} == {a} + {y - x} and {a} > {x}", f"{a} == {x} and {b} > {y}")
        lines.append(Line(junction("or", (tidy(read(test)) for test in tests)), (read(str(x)), read(str(y)))))
    return lines + [Line(read(f"{a} == {y}"), (read(str(y)), read(str(x)))) for x, y in new if x < y]


def _argument(setting: Setting, frame: Frame, m: int, new: list[Pair], usual: list[Pair]) -> Argument:
    task, game, (a, b) = setting.task, setting.task.game, tuple(setting.task.game.variables)
    gap = f"{b} - {a}" if m == 1 else f"({b} - {a}) // {m}"
    low, count = _smaller(gap, m), _count(f"{a} + 1", m)
    rows = [
        (f"{low} < {a}", low, f"{low} + {m}*({gap})"),
        (f"{count} > {_count(a, m)}", a, f"{a} + {m}*({count})"),
        (f"{b} >= 1" if frame.misere else "True", a, f"{a} - {m}*({a} - {count})"),
    ]
    early = _early_lines(new, a, b)
    lines = early + [Line(read(when), tuple(tidy(read(pile)) for pile in to)) for when, *to in rows]
    orbits, swap = [], [Variable(b), Variable(a)]
    for line in lines:
        when = junction("and", [read(f"{a} <= {b}"), line.when])
        image = Line(moved(game, when, swap), tuple(moved(game, pile, swap) for pile in line.to[::-1]))  # type: ignore[arg-type,misc]
        orbits.append((Line(when, line.to), image))
    check(task, (strategy := Strategy(tuple(orbits), "symmetric")).rows)
    top, widest = (max([-1, *numbers]) for numbers in (sum(new, ()), [y - x for x, y in new]))
    unusual = read(f"{a} <= {b} and ({a} <= {top} or ({b} - {a}) // {m} * {m} <= {widest})")
    if new:
        missed = (Not((line.when,)) for line in early)
        require(
            setting.never(unusual, *missed, task.needed, task.owed), "the early rows leave a position out"
        )
    first, pairs = new + usual[len(new) :], Pairs(times=1, step=m, plus=0)
    d, t = unused(game, "dt")
    sections = [
        claim_of(setting, frame, _definition(m, new, first, t)),
        _table(strategy, early, m, (a, b, d, t), frame.misere),
    ]
    with bounded_work():
        sections += pair_reasons(game, partial(pair_reason, game, pairs, first), setting.missing)
    start = first_position(task, frame)
    sections += [
        frame.ending,
        _formula(task, m, top, t),
        *asked_about(frame, task.target, say("$S$"), setting.missing),
        *example(task, strategy, start, frame.misere),
    ]
    return finished(sections, setting.missing, strategy.rows, board_of(task, start, task.target))


def _law(m: int, a: str, b: str) -> str:
    gap, root = f"abs({a} - {b})", f"isqrt({m * m + 4}*({a} - {b})**2)"
    return f"{gap} % {m} == 0 and " * (m > 1) + f"min({a}, {b}) == ({2 - m}*{gap} + {root}) // {2 * m}"


def _formula(task: Task, m: int, top: int, t: str) -> Section:
    """From the pairs to the formula. No pair that was put in has a pile above `top`."""
    (a, b), root = tuple(task.game.variables), f"isqrt({m * m + 4}*({sum_formula([(m, t)])})**2)"
    law, low = read(_law(m, a, b)), tidy(read(f"({(2 - m) * m}*{t} + {root}) // {2 * m}"))
    said = told(
        "The piles of {}pair ${t}$ differ by ${}$, and the smaller is $A({t}) = {}$: the root may "
        "be rounded down first, as the rest is whole. So a position is such a pair just when {}.",
        "an ordinary " * (top >= 0),
        sum_formula([(m, t)]),
        text_of(low),
        shown(junction("and", map(_as_written, chain(law, "and")))),
        t=t,
    )
    if {*chain(tidy(task.target), "and")} != {*chain(tidy(law), "and")}:
        small = f" The positions with no pile above {top} are tried one by one." * (top >= 0)
        said += say("{} That gives {}.", small, shown(task.target))
    return Section(heading="The pairs as a formula", blocks=(para("{}", said),))


def _as_written(test: Condition) -> Condition:
    return replace(test, parts=tuple(map(tidy, test.parts)))  # type: ignore[call-arg]


def _definition(m: int, new: list[Pair], first: list[Pair], t: str) -> list[Block]:
    said = para(
        "Let ${r} = {}${}. For ${t} >= 0$, let $A({t})$ be ${t}*{r}$ rounded down, and let $B({t}) = {}$, "
        "which is ${t}*({r} + {m})$ rounded down. Both rise with ${t}$. Call $(A({t}), B({t}))$ pair ${t}$. "
        "As ${r}$ is irrational and $1/{r} + 1/({r} + {m}) = 1$, each number from 1 on is an $A({t})$ or a "
        "$B({t})$ in just one way (Rayleigh's theorem on Beatty sequences). And 0 is only in pair 0, which "
        "is $(0, 0)$. So each number lies in just one pair.",
        {1: "(1 + sqrt(5))/2", 2: "sqrt(2)"}.get(m, f"(sqrt({m * m + 4}) - {m - 2})/2"),
        ", the golden ratio" * (m == 1),
        sum_formula([(1, f"A({t})"), (m, t)]),
        r="φ" if m == 1 else "β",
        t=t,
        m=m,
    )
    changed = (
        say(
            "Now put {} in place of the first {}. They hold the same numbers and have the same differences. ",
            listed(map(position, new)),
            f"{len(new)} pairs" if new[1:] else "pair",
        )
        if new
        else ""
    )
    return [
        said,
        para("{}Let $S$ be the set of these pairs, in either order.", changed),
        pair_table(first[:9]),
    ]


def _table(strategy: Strategy, early: list[Line], m: int, letters: tuple[str, ...], misere: bool) -> Section:
    a, b, d, t = letters
    gap, one = f"{b} - {a}" if m == 1 else f"({b} - {a}) // {m}", len(early) + 1
    cells = [(shown(line.when), position(line.to)) for line in early]
    cells += [
        (say("$A({}) < {}$", d, a), say("$(A({}), B({}))$", d, d)),
        (told("${} = A({t})$ for some ${t} >= 1$", a, t=t), say("$({}, B({}))$", a, t)),
        (told("${} = B({t})$ for some ${t}$", a, t=t), say("$({}, A({}))$", a, t)),
    ]
    table = Table(
        header=("row", "if", "move to"),
        rows=tuple((str(number), *row) for number, row in enumerate(cells, 1)),
        stands_for=places_of(strategy),
    )
    opening = para(
        "By symmetry let ${} <= {}$, and let ${} = {}$. {}, use the first row that applies.",
        a,
        b,
        d,
        gap,
        outside(misere),
    )
    small = (
        say(
            "The first {} rows keep the difference or the smaller pile, and deal with each position in "
            "which one of those belongs to a pair that was put in. Only ordinary pairs are left. ",
            len(early),
        )
        if early
        else ""
    )
    why = para(
        "{small}Row {one} takes {}, {}. Otherwise ${a} <= A({d})$, and ${a}$ lies in some "
        "pair ${t}$. If ${a} = A({t})$ then ${t} <= {d}$, so $B({t}) <= {b}$. If ${a} = B({t})$ then $A({t}) "
        "<= {a} <= {b}$. Either way the partner of ${a}$ is at most ${b}$, and is not ${b}$ since the "
        "position is outside $S$. So ${b}$ can be lowered to it.",
        "the same number from both piles" if m == 1 else f"two numbers that differ by less than {m}",
        told("since $B({d}) - A({d}) = {}$", sum_formula([(m, d)]), d=d),
        small=small,
        one=one,
        a=a,
        d=d,
        t=t,
        b=b,
    )
    return Section(heading=STRATEGY, blocks=(opening, table, why))
