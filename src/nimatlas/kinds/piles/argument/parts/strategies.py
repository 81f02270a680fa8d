"""A checked strategy as a table to read: each row with the rule that it uses and the case that it reaches."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, pairwise, takewhile

from nimatlas.algebra.formulas.tree import Condition, Node, Not, Truth, substitute
from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.arguments import Block, Lines, Paragraph, Table
from nimatlas.claims.prose import Prose, say
from nimatlas.kinds.piles.argument.parts.gaps import gap_strategy
from nimatlas.kinds.piles.argument.parts.landings import Use, known_at, landings, use_of
from nimatlas.kinds.piles.argument.parts.setting import (
    ORDERS,
    Setting,
    label,
    para,
    position,
    shown,
)
from nimatlas.kinds.piles.argument.parts.sums import Bouton, bouton
from nimatlas.kinds.piles.argument.tables.lines import Line, Strategy
from nimatlas.kinds.piles.argument.tables.search import table_for
from nimatlas.kinds.piles.argument.tables.targets import Target
from nimatlas.kinds.piles.argument.tables.tidying import junction, read, tidy
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.strategy.conditions import is_move, moved
from nimatlas.kinds.piles.rules.game import PileGame

_WIDTH = 92  # characters of a table


def strategy_for(setting: Setting) -> Strategy | None:
    setting.afresh()
    shape = bouton(setting.task.target, setting.task.further)
    return table_for(setting.task, shape.whens if shape else ())


def places_of(strategy: Strategy) -> tuple[tuple[int, ...], ...]:
    ends = accumulate(map(len, strategy.orbits), initial=0)
    return tuple(tuple(range(first, end)) for first, end in pairwise(ends))


def condition_shown(when: Node) -> Prose:
    return Prose("otherwise") if when == Truth(True) else shown(when)


def strategy_blocks(
    setting: Setting,
    strategy: Strategy,
    opening: str,
    places: tuple[tuple[int, ...], ...] = (),
    move_shown: Callable[[Target], Prose] = position,
) -> list[Block]:
    """`opening` says from which positions the table moves."""
    setting.afresh()
    lines = strategy.lines
    if not lines:
        return [para("There is no such position with a move.")]
    said = say("{}, {}.", opening, "use the first row that applies" if lines[1:] else "move as follows")
    if strategy.symmetry and len(strategy.rows) > len(lines):
        which, before = ("each", ", before you go on to the next") if lines[1:] else ("the", "")
        said += say(" By symmetry, try {} row with the piles {}{}.", which, ORDERS[strategy.symmetry], before)
    columns = [
        ["row", *(str(number) for number in range(1, len(lines) + 1))],
        ["if", *(condition_shown(line.when) for line in lines)],
        ["move to", *(move_shown(line.to) for line in lines)],
    ]
    if lines[0].when == Truth(True):
        columns[1][1] = "always"
    for column in _notes(setting, strategy):
        if sum(max(map(len, each)) + 2 for each in (*columns, column)) <= _WIDTH:
            columns.append(column)
    header, *rows = zip(*columns, strict=True)
    return [
        Paragraph(text=said),
        Table(header=header, rows=tuple(rows), stands_for=places),
        *_why(setting, strategy),
    ]


def _notes(setting: Setting, strategy: Strategy) -> Iterator[list[str]]:
    """The rules that a line uses, and the cases that it reaches."""
    task, game = setting.task, setting.task.game
    rules, cases, left = list[str](), list[str](), [task.owed]
    symmetry = game.symmetry if len(setting.rules) == len(game.rules) else None

    def taken(here: list[Condition], tests: dict[str, Condition]) -> str:
        sure = next((name for name, test in tests.items() if setting.never(*here, Not((test,)))), None)
        return sure or ", ".join(name for name, test in tests.items() if not setting.never(*here, test))

    for orbit in strategy.orbits:
        here, to = [*left, read(orbit[0].row.when)], orbit[0].to
        if len(setting.rules) > 1:
            alone = (
                PileGame(game.variables, (rule,), symmetry, game.where, game.ranges) for rule in setting.rules
            )
            rules.append(taken(here, {str(k): _by(one, to) for k, one in enumerate(alone, 1)}))
        if len(setting.cases) > 1:
            reached = (moved(game, junction("and", case), to) for case in setting.cases)
            cases.append(taken(here, {label(k): test for k, test in enumerate(reached)}))
        left += [Not((read(line.row.when),)) for line in orbit]
    yield from [["case reached", *cases]] if cases else []
    yield from [["by rule", *rules]] if rules else []


def _by(rule: PileGame, to: Target) -> Condition:
    try:
        return is_move(rule, to)
    except ValueError:  # it never allows a move
        return Truth(False)


def _why(setting: Setting, strategy: Strategy) -> list[Block]:
    setting.afresh()
    task, lines = setting.task, [line for orbit in strategy.orbits for line in orbit]
    shape = bouton(task.target, task.further)
    if shape and _has_conditions(setting, lines, shape):
        return _by_bouton(setting, strategy, shape)
    if said := gap_strategy(task, strategy):
        return [Paragraph(text=said)]
    return landings(setting, strategy)


def _by_bouton(setting: Setting, strategy: Strategy, shape: Bouton) -> list[Block]:
    task = setting.task
    goal = say("the nim-sum is then ${}$", task.further or 0)
    goal = say("the position is then in $S$") if shape.is_misere else goal
    more = not {line.when for line in strategy.lines} <= set(shape.whens)
    zeros = "a later row makes one of them 1, if there is a move at all" if more else "there is no move"
    blocks: list[Block] = [
        para(
            "{} makes one term of the nim-sum into the smaller number in its condition, and keeps the other "
            "terms, so {}.",
            "Each row that compares with a nim-sum"
            if more
            else "Each row"
            if strategy.lines[1:]
            else "The move",
            goal,
        ),
        para("{}{}", shape.reason, f" If all are 0, {zeros}." * shape.is_misere),
    ]
    if shape.noun == "term" or setting.rules[1:] or setting.rules[0].condition:
        knowns = zip(strategy.lines, known_at(setting, strategy), strict=False)
        uses: list[Use | None] = [None]
        with suppress(NotProved):
            uses = [use_of(setting, known, line.to) for line, known in knowns]
        said = tuple(say("Row {} {}.", number, use.said) for number, use in enumerate(uses, 1) if use)
        blocks += [Lines(lines=said)] if said else []
        setting.missing += [] if all(uses) else ["only the checker has shown that each row is a legal move"]
    if task.game.where and any(task.game.where.tree.variables & x.variables for x in shape.terms):
        setting.missing.append("only the checker has shown that each row obeys the condition on positions")
    return blocks


def _has_conditions(setting: Setting, lines: list[Line], shape: Bouton) -> bool:
    """Whether the table starts with those of Bouton's conditions that can hold. A row changes one term."""
    task, first = (
        setting.task,
        {line.when for line in takewhile(lambda line: line.when in shape.whens, lines)},
    )
    unused = (when for when in shape.whens if when not in first)
    for when, to in lines:
        after = dict(zip(task.game.variables, to, strict=True))
        changed = [term for term in shape.terms if tidy(substitute(term, after)) != term]
        if len(changed) != 1 or (when in first and changed[0] != shape.lowered[shape.whens.index(when)]):
            return False
    negative = (compared(term, "<", read("0")) for term in shape.terms)
    is_whole = all(setting.never(task.owed, test) for test in unused) and all(map(setting.never, negative))
    return bool(first) and is_whole
