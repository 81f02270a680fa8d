"""A checked strategy as a table to read: each row with the rule that it uses and the case that it reaches."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise, takewhile
from operator import ne

from nimatlas.algebra.formulas.tree import Condition, Node, Not, Truth
from nimatlas.claims.arguments import Block, Paragraph, Table
from nimatlas.claims.prose import Prose, say
from nimatlas.kinds.piles.argument.parts.gaps import gap_strategy
from nimatlas.kinds.piles.argument.parts.setting import (
    ORDERS,
    Setting,
    is_by_digits,
    label,
    para,
    position,
    shown,
)
from nimatlas.kinds.piles.argument.parts.sums import Bouton, bouton
from nimatlas.kinds.piles.argument.tables.lines import Line, Strategy
from nimatlas.kinds.piles.argument.tables.search import table_for
from nimatlas.kinds.piles.argument.tables.targets import Target
from nimatlas.kinds.piles.argument.tables.tidying import chain, junction, negated, read, text_of, tidy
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
    how = "use the first row that applies" if lines[1:] else "move as follows"
    said = say("{}, {}.", opening, how)
    if strategy.symmetry and len(strategy.rows) > len(lines):
        before = ", before you go on to the next" * (len(lines) > 1)
        said += say(" By symmetry, try each row with the piles {}{}.", ORDERS[strategy.symmetry], before)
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
        _why(setting, strategy),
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


def _why(setting: Setting, strategy: Strategy) -> Paragraph:
    task, lines = setting.task, [line for orbit in strategy.orbits for line in orbit]
    goal = say("the value that is wanted") if task.further else say("$S$")
    shape = bouton(task.target, task.further)
    if shape and _has_conditions(setting, lines, shape):
        more = not {line.when for line in lines} <= set(shape.whens)
        zeros = "one of the last rows applies, or there is no move" if more else "there is no move"
        rest = f" If all are 0, {zeros}." * shape.is_misere
        goal = Prose("the nim-sum 0") if task.target.parts[1] == read("0") else goal
        where = task.game.where and say(
            " The checker has shown that the result obeys the condition on positions."
        )
        return para(
            "The move changes one term of the nim-sum, so as to reach {}. {}{}",
            goal,
            shape.reason + rest,
            where or "",
        )
    if said := gap_strategy(task, strategy):
        return Paragraph(text=said)
    reached = (tidy(moved(task.game, task.target, line.to)) for line in strategy.lines)
    if any(map(is_by_digits, (task.owed, *reached, *(line.when for line in lines)))):
        setting.missing.append("only the checker has shown that the rows are right and cover every position")
        return para("The checker has shown for all positions that some row applies, and reaches {}.", goal)
    said = say(
        "Put into the formula, each row's move reaches {}; the checker has done that for all positions.", goal
    )
    return Paragraph(text=said + " " + _covering(setting, lines))


def _has_conditions(setting: Setting, lines: list[Line], shape: Bouton) -> bool:
    """Whether the table starts with those of Bouton's conditions that can hold, each moving one pile."""
    first = {line.when for line in takewhile(lambda line: line.when in shape.whens, lines)}
    unused = (when for when in shape.whens if when not in first)
    piles = [read(pile) for pile in setting.task.game.variables]
    if not first or any(sum(map(ne, line.to, piles)) > 1 for line in lines if line.when in first):
        return False
    negative = (compared(term, "<", read("0")) for term in shape.terms)
    return all(setting.never(setting.task.owed, test) for test in (*unused, *negative))


def _covering(setting: Setting, lines: list[Line]) -> Prose:
    if lines[-1].when == Truth(True):
        return Prose("The last row takes every position that is left." if lines[1:] else "")
    rest = list(dict.fromkeys(test for line in lines for test in chain(negated(line.when), "and")))
    if len(text_of(whole := junction("and", rest))) > 110:
        return Prose("It has also shown that some row always applies.")
    task = setting.task
    then = say("the value is at most ${}$", task.further) if task.further else say("the position is in $S$")
    stuck = " or has no move" * (not setting.never(task.owed, whole))
    return say("If no row applies then {}, so {}{}.", shown(whole), then, stuck)
