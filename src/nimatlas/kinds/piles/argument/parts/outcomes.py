"""The proof that a set S, which a formula describes, is the P-positions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.tree import Condition, Node, Truth, Variable, substitute
from nimatlas.algebra.printing.descriptions import describe
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.claims.arguments import Argument, Block, Board, Lines, Row, Section, Table
from nimatlas.claims.prose import Prose, join, say
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.parts.arithmetic import is_plain, sides
from nimatlas.kinds.piles.argument.parts.examples import applied, digit_table, played, start_of
from nimatlas.kinds.piles.argument.parts.notation import explained
from nimatlas.kinds.piles.argument.parts.reasons import reasons
from nimatlas.kinds.piles.argument.parts.setting import Setting, label, para, shown
from nimatlas.kinds.piles.argument.parts.strategies import places_of, strategy_blocks, strategy_for
from nimatlas.kinds.piles.argument.parts.sums import bouton
from nimatlas.kinds.piles.argument.tables.lines import Strategy
from nimatlas.kinds.piles.argument.tables.tidying import chain, joined, junction, text_of, tidy
from nimatlas.kinds.piles.prove.strategy.checker import ALWAYS, Task
from nimatlas.kinds.piles.prove.strategy.conditions import joint_moves
from nimatlas.kinds.piles.rules.game import PileGame, Position

CLAIM, STRATEGY, APART = "What is to be shown", "The strategy", "No move from P to P"
FORMULA = "The formula of the theorem"


@dataclass(frozen=True)
class Frame:
    """What a certificate says round its formula for the whole game."""

    misere: bool
    ending: Section
    within: Condition = ALWAYS
    given: Condition = ALWAYS
    stated: Node | None = None  # the formula that is printed, which need hold only where `given` does


def plan(misere: bool) -> Prose:
    if not misere:
        return say(
            "We show that every other position has a move into $S$, that no move joins two positions of $S$, "
            "and that play ends. Then $S$ is the set of P-positions: whoever moves into it can do so again "
            "after any reply, and so makes the last move."
        )
    return say(
        "Under misère play, whoever makes the last move loses. We show that every position outside $S$ has "
        "a move into $S$ or has no move at all, that no move joins two positions of $S$, and that play "
        "ends. Then $S$ is the set of P-positions: whoever moves into it leaves the opponent a move, and "
        "after it either has won or can move into $S$ again."
    )


def outside(misere: bool) -> Prose:
    return say("From a position outside $S${}", " that has a move" * misere)


def closed(frame: Frame) -> list[Block]:
    if frame.within == ALWAYS:
        return []
    return [para("No move leaves the positions with {}, so we speak only of those.", shown(frame.within))]


def asked_about(frame: Frame, whole: Node | None, name: str, missing: list[str]) -> list[Section]:
    """From the formula for all positions, or with none the rule in words, to the formula that is printed."""
    if frame.stated is None or (whole and tidy(frame.stated) == tidy(whole)):
        return []
    equations = filter(None, map(sides, chain(frame.given, "and")))
    fixed = {x.name: y for pair in equations for x, y in (pair, pair[::-1]) if isinstance(x, Variable)}
    fixed = {x: y for k, (x, y) in enumerate(fixed.items()) if y.variables.isdisjoint([*fixed][:k])}
    where = say("Where {}, the", shown(frame.given)) if frame.given != ALWAYS else "The"
    said = say(
        "{} definition of {} says the same as the theorem's formula, {}", where, name, shown(frame.stated)
    )
    if whole and tidy(substitute(whole, fixed)) == (both := tidy(substitute(frame.stated, fixed))):
        said += say(". Put in the equation, and each becomes {}", shown(both))
    elif whole and _as_nim_sum(whole) == _as_nim_sum(frame.stated):
        said += ", as two numbers are equal just when their nim-sum is 0"
    elif not whole or not is_plain([tidy(whole), tidy(frame.stated), frame.given]):
        missing.append(say("only the checker has compared the theorem's formula with {}", name))
    return [Section(heading=FORMULA, blocks=(para("{}.", said),))]


def _as_nim_sum(test: Any) -> object:
    return tidy(joined("^", pair)) if (pair := sides(test)) else test


def finished(
    sections: Sequence[Section], missing: Sequence[str], rows: tuple[Row, ...] | None, board: Board | None
) -> Argument:
    said = join("; ", dict.fromkeys(missing)) + "." if missing else None
    return Argument(sections=explained(sections), strategy=rows, board=board, missing=said)


def unlinked(section: Section) -> Section:
    """For an argument whose `strategy` its tables do not show."""
    blocks = (x.model_copy(update={"stands_for": ()}) if isinstance(x, Table) else x for x in section.blocks)
    return section.model_copy(
        update={"blocks": tuple(blocks), "sections": tuple(map(unlinked, section.sections))}
    )


def lemma(argument: Argument) -> tuple[Section, ...]:
    """Its sections, to stand inside another argument."""
    return tuple(
        unlinked(section) for section in argument.sections if "example" not in section.heading.lower()
    )


def board_of(
    task: Task, start: dict[str, int] | None, losing: Node | None, value: Node | None = None
) -> Board | None:
    game = task.game
    return (
        Board(
            parameters={letter: start[letter] for letter in game.parameters},
            letters={pile: start[pile] for pile in game.variables},
            domain=text_of(tidy(task.region)),
            losing=text_of(losing) if losing else None,
            value=text_of(value) if value else None,
        )
        if start
        else None
    )


def first_position(task: Task, frame: Frame) -> dict[str, int] | None:
    """One that the theorem asks about, and that is won, if there are such."""
    won = (task.owed, task.needed)
    tried = (start_of(task.game, task.letters, task.region, *more) for more in ((frame.given, *won), won, ()))
    return next(filter(None, tried), None)


def example(task: Task, strategy: Strategy, start: dict[str, int] | None, misere: bool) -> list[Section]:
    game = task.game
    if not start or not value_of(task.owed, start) or not applied(game, strategy, start):
        return []

    def answer(piles: Position) -> tuple[str, Position] | None:
        return applied(game, strategy, start | dict(zip(game.variables, piles, strict=True)))

    terms = shape.terms if (shape := bouton(task.target, "")) else []
    numbers = [(shown(term) + f" = {value_of(term, start)}", value_of(term, start)) for term in terms]
    digits = [digit_table(numbers, "nim-sum")] if terms and min(n for _, n in numbers) >= 0 else []
    return [played(game, start, answer, misere, digits)]


def claim_of(setting: Setting, frame: Frame, definition: Sequence[Block]) -> Section:
    stuck = stuck_positions(setting.task.game, setting.missing) if frame.misere else []
    blocks = (*setting.moves(), *closed(frame), *definition, *stuck, para("{}", plan(frame.misere)))
    return Section(heading=CLAIM, blocks=blocks)


def stuck_positions(game: PileGame, missing: list[str]) -> list[Block]:
    with suppress(NotProved, InputError), bounded_work():
        moves = joint_moves(game)
        ends = (moves.legal - moves.relation.domain()).coalesce()
        text, said = describe(ends, ends, moves.legal, game.variables + game.parameters)
        if said.is_equal(ends):
            return [para("The positions with no move are those with ${}$. None of them is in $S$.", text)]
    missing.append("only the checker has shown that each P-position has a move")
    return []


def outcome_argument(task: Task, frame: Frame) -> Argument:
    setting = Setting(task)
    definition: list[Block] = [para("Let $S$ be the set of positions with {}.", shown(task.target))]
    if isinstance(task.target, Truth):
        definition = [para("Let $S$ hold {} position.", "every" if task.target.value else "no")]
    elif len(setting.cases) > 1:
        cases = (label(k) + " " + shown(junction("and", case)) for k, case in enumerate(setting.cases))
        definition = [
            para("Let $S$ be the set of positions in any of these cases:"),
            Lines(lines=tuple(cases)),
        ]
    sections, start = [claim_of(setting, frame, definition)], first_position(task, frame)
    if strategy := strategy_for(setting):
        blocks = strategy_blocks(setting, strategy, outside(frame.misere), places_of(strategy))
        sections.append(Section(heading=STRATEGY, blocks=tuple(blocks)))
    else:
        setting.missing.append(
            "no table was found, and only the checker has shown that each N-position has a winning move"
        )
    if apart := reasons(setting):
        sections.append(Section(heading=APART, blocks=tuple(apart)))
    sections += [frame.ending, *asked_about(frame, task.target, say("$S$"), setting.missing)]
    sections += example(task, strategy, start, frame.misere) if strategy else []
    return finished(
        sections, setting.missing, strategy.rows if strategy else None, board_of(task, start, task.target)
    )
