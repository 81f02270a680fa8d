"""The proof that a formula G gives the nim-value: it is the mex of the options' values."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.tree import (
    Comparison,
    Condition,
    Constant,
    Junction,
    Node,
    Not,
    Number,
    Operation,
    Truth,
    substitute,
)
from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.arguments import Argument, Block, Lines, Row, Section, Table
from nimatlas.claims.prose import Prose, say
from nimatlas.kinds.piles.argument.parts.examples import applied, start_of, with_values
from nimatlas.kinds.piles.argument.parts.gaps import gap_reason
from nimatlas.kinds.piles.argument.parts.outcomes import (
    CLAIM,
    STRATEGY,
    Frame,
    asked_about,
    board_of,
    closed,
    finished,
)
from nimatlas.kinds.piles.argument.parts.reasons import reasons
from nimatlas.kinds.piles.argument.parts.setting import (
    Setting,
    label,
    para,
    position,
    shown,
)
from nimatlas.kinds.piles.argument.parts.strategies import places_of, strategy_blocks, strategy_for
from nimatlas.kinds.piles.argument.tables.lines import Line, Strategy
from nimatlas.kinds.piles.argument.tables.targets import Target, free_letters
from nimatlas.kinds.piles.argument.tables.tidying import junction, read, tidy
from nimatlas.kinds.piles.prove.division.coordinates import compared, every
from nimatlas.kinds.piles.prove.strategy.checker import Task, check
from nimatlas.kinds.piles.prove.strategy.logic import Logic, operators
from nimatlas.kinds.piles.rules.game import PileGame

SMALLER, KEPT = "Each smaller value is one move away", "No move keeps the value"
_MOST_SHOWN = 6  # moves of an example


def value_task(
    game: PileGame, logic: Logic, region: Condition, value: Number, left: Number | None = None
) -> Task:
    """The further letter is the value g, or 2**g if that is what automata can read.

    `left` is the value of what a move leaves, if that has another formula.
    """
    letter = free_letters(game)[1 if "v2" in operators(value) else 0]
    wanted = read(f"v2({letter})" if "v2" in operators(value) else letter)
    region = every([region, read(f"popcount({letter}) == 1")]) if wanted.parts else region
    return Task(
        game,
        logic,
        region,
        compared(wanted, "<", value),
        _equal(left or value, wanted),
        further=letter,
    )


def _equal(value: Number, wanted: Number) -> Condition:
    """A remainder plus a multiple of a nim-sum is compared part by part."""
    match value:
        case Operation("+", (Operation("%", (_, size)) as rest, Operation("*", (times, total)))) if (
            times == size and not size.variables and "^" in operators(total)
        ):
            parts = ((rest, "%"), (total, "//"))
            return every(compared(part, "==", Operation(sign, (wanted, size))) for part, sign in parts)
    return compared(value, "==", wanted)


def _wanted(task: Task) -> tuple[str, bool]:
    """The letter of the value, and whether the task's own letter is 2 to that power."""
    return free_letters(task.game)[0], "v2" in operators(task.target)


def held(task: Task, value: int) -> int:
    return 2**value if _wanted(task)[1] else value


def definition(setting: Setting, value: Number) -> list[Block]:
    letter, cases = _wanted(setting.task)[0], setting.cases
    name = say("$G({})$", ", ".join(setting.task.game.variables))
    blocks: list[Block] = [para("Let {} be {}.", name, shown(value))]
    if len(cases) > 1:
        lines = (
            say("{} {}, if {}", label(k), shown(last.parts[0]), shown(junction("and", tests)))
            for k, (*tests, last) in enumerate(cases)
        )
        blocks = [para("Let {} be:", name), Lines(lines=tuple(lines))]
    plan = para(
        "We show that for each ${} < G$ some move leads to the value ${}$, that no move keeps the value, "
        "and that play ends. Then $G$ is the least number that is no option's value, so by induction it is "
        "the nim-value.",
        letter,
        letter,
    )
    task = setting.task
    if isinstance(task.target, Junction):
        blocks.append(para("So $G = {}$ just when {}.", letter, shown(task.target)))
    return [*blocks, plan, *[para("Write ${} = 2**{}$.", task.further, letter)] * _wanted(task)[1]]


def smaller_values(
    setting: Setting, move_shown: Callable[[Target], Prose] = position
) -> tuple[Strategy | None, tuple[Row, ...] | None, list[Section]]:
    """The table, its rows for the value 0, which are how to win, and its section."""
    task, letter = setting.task, setting.value_letter
    if not (strategy := strategy_for(setting)):
        setting.missing.append(
            "no table was found, and only the checker has shown that each smaller value is an option's"
        )
        return None, *_how_to_win(task, move_shown)
    opening = say("To reach the value ${}$ from a position with $G > {}$", letter, letter)
    rows, places = _winning_rows(task, strategy)
    blocks = strategy_blocks(setting, strategy, opening, places, move_shown)
    blocks.append(para("With ${} = 0$, this is how to win.", letter))
    return strategy, rows, [Section(heading=SMALLER, blocks=tuple(blocks))]


def _at_zero(task: Task, node: Node) -> Any:
    return tidy(substitute(node, {task.further: held(task, 0)}))


def _winning(task: Task) -> Task:
    return Task(
        task.game, task.logic, *(_at_zero(task, test) for test in (task.region, task.owed, task.target))
    )


def _how_to_win(
    task: Task, move_shown: Callable[[Target], Prose]
) -> tuple[tuple[Row, ...] | None, list[Section]]:
    """A table for the value 0 alone."""
    if not (strategy := strategy_for(setting := Setting(_winning(task)))):
        return None, []
    opening = say("Let $S$ be the set of positions of value 0. From any other")
    blocks = strategy_blocks(setting, strategy, opening, places_of(strategy), move_shown)
    return strategy.rows, [Section(heading=STRATEGY, blocks=tuple(blocks))]


def _winning_rows(
    task: Task, strategy: Strategy
) -> tuple[tuple[Row, ...] | None, tuple[tuple[int, ...], ...]]:
    at_zero, winning = partial(_at_zero, task), _winning(task)
    rows, places = list[Row](), list[tuple[int, ...]]()
    left = [winning.region, winning.owed]
    with suppress(NotProved):
        for orbit in strategy.orbits:
            first = len(rows)
            for line in (Line(at_zero(when), tuple(map(at_zero, to))) for when, to in orbit):
                if not task.logic.never(*left, line.when):
                    rows.append(line.row)
                    left.append(Not((line.when,)))
            places.append(tuple(range(first, len(rows))))
        check(winning, rows)
        return tuple(rows), tuple(places)
    return None, ()


def value_example(
    task: Task,
    strategy: Strategy,
    start: dict[str, int],
    value: Number,
    move_shown: Callable[..., Prose] = position,
) -> Section:
    game, size, rows = task.game, value_of(value, start), []
    for wanted in range(min(size, _MOST_SHOWN)):
        row, to = applied(game, strategy, start | {task.further: held(task, wanted)}) or ("", ())
        rows.append((str(wanted), row, move_shown(to)))
    values = {letter: start[letter] for letter in game.parameters}
    here = ", ".join(str(start[pile]) for pile in game.variables)
    said = para(
        "{}$G({}) = {}$. These moves reach smaller values, and the first wins:",
        with_values(values, "", ""),
        here,
        size,
    )
    return Section(
        heading="Example", blocks=(said, Table(header=("value", "row", "move to"), rows=tuple(rows)))
    )


def valued_position(task: Task, frame: Frame, region: Condition, value: Number) -> dict[str, int] | None:
    game = task.game
    sizes = [Comparison(("<=", "<="), (Constant(low), value, Constant(_MOST_SHOWN))) for low in (3, 2, 1)]
    tried = [
        (given, size)
        for given in (frame.given, Truth(True))
        for size in (*sizes, compared(value, ">", Constant(0)))
    ]
    return next(
        filter(None, (start_of(game, game.variables + game.parameters, region, *more) for more in tried)),
        None,
    )


def kept_section(task: Task, blocks: Sequence[Block]) -> Section:
    same = para("Suppose that a move starts at the value ${}$ and lands at the same value.", _wanted(task)[0])
    return Section(heading=KEPT, blocks=(same, *blocks))


def value_argument(game: PileGame, logic: Logic, region: Condition, value: Number, frame: Frame) -> Argument:
    setting = Setting(task := value_task(game, logic, region, value))
    opening = (*setting.moves(), *closed(frame), *definition(setting, value))
    strategy, rows, smaller = smaller_values(setting)
    sections, start = (
        [Section(heading=CLAIM, blocks=opening), *smaller],
        valued_position(task, frame, region, value),
    )
    if kept := reasons(setting, partial(gap_reason, task)):
        sections.append(kept_section(task, kept))
    sections += [frame.ending, *asked_about(frame, value, say("$G$"), setting.missing)]
    sections += [value_example(task, strategy, start, value)] if strategy and start else []
    board = board_of(replace(task, region=region), start, compared(value, "==", Constant(0)), value)
    return finished(sections, setting.missing, rows, board)
