"""The proof of one case, from its sheet: every step is made and tested, and then set in sections."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from nimatlas.algebra.affine import ZERO
from nimatlas.argument.heaps.landings import Reason, set_out
from nimatlas.argument.heaps.losing import losing_table, no_move
from nimatlas.argument.heaps.recurrence import blocks_apart, lawful, reach_table
from nimatlas.argument.heaps.samples import Rule
from nimatlas.argument.heaps.search import rules
from nimatlas.argument.heaps.views import Sheet, about
from nimatlas.argument.heaps.winning import outcomes_of, row, shown
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.claims.arguments import Argument, Block, Lines, Paragraph, Row, Section, Table
from nimatlas.claims.prose import Prose, join, say
from nimatlas.prove.zones import Zone

MOST_COLUMNS = 8  # moves, in a table of the blocks that they reach


def paragraph(template: str, *values: object) -> Paragraph:
    return Paragraph(text=say(template, *values))


def play_ends(outcomes: bool, misere: bool) -> Section:
    """What has to be shown, in any subtraction game."""
    ends = say("Each move lowers the heap $x$ by at least 1, so play ends, and we may use induction on $x$. ")
    if not outcomes:
        ends += (
            "A heap's nim-value is the mex of its options' values: the least of 0, 1, 2, … that is not among "
            "them. So a sequence in which every heap obeys that rule is the game's. The P-positions, which "
            "the player to move loses, are the heaps of value 0."
        )
    else:
        ends += "Under misère play the last move loses, so a heap with no move is N. " * misere
        ends += (
            f"A set of heaps{' that all have moves' * misere} is therefore the set of P-positions, which "
            "the player to move loses, if no move "
            f"leads from the set into it, and every other heap{' that has a move' * misere} has a move into "
            "it."
        )
    return Section(heading="Play ends", blocks=(Paragraph(text=ends),))


@dataclass
class Case:
    """Each list has an entry for every view, or is empty if that step is not written out."""

    sheet: Sheet
    closed: list[Lines | Table] = field(default_factory=list)  # no move from P to P
    reached: list[Table] = field(default_factory=list)
    strategy: list[list[Rule]] = field(default_factory=list)
    served: list[list[list[Reason]]] = field(default_factory=list)  # by each rule

    @property
    def rows(self) -> list[Row]:
        return [
            row(view, rule)
            for view, some in zip(self.sheet.views, self.strategy, strict=False)
            for rule in some
        ]

    @property
    def is_whole(self) -> bool:
        return bool(self.reached or (self.closed and self.served))

    def drop_strategy(self) -> None:
        self.strategy, self.served = [], []


def worked_out(sheet: Sheet, tables: bool = True) -> Case:
    """Raises `Phase` if the class must be split."""
    case, views, zone, spans = Case(sheet), sheet.views, sheet.zone, sheet.spans
    moves, forked = [low for low, _ in spans], [[] for _ in views]  # type: ignore[var-annotated]
    single = all(low == high for low, high in spans) and len(moves) <= MOST_COLUMNS
    with suppress(Unreadable):
        if tables and single and not (zone and sheet.outcomes):
            found = [lawful(view, zone or Zone(view.domain), moves, sheet.outcomes) for view in views]
            case.reached = [
                reach_table(*pair, moves, sheet.outcomes) for pair in zip(views, found, strict=True)
            ]
            case.closed = [blocks_apart(sheet.frame, found, moves)] if sheet.outcomes else []
            forked = [[] if zone else [strip for _, strip in some] for some in found]
    with suppress(Unreadable):
        if zone and sheet.outcomes:
            case.closed = [no_move(view, zone, spans, len(views) == 1) for view in views]
    with suppress(Unreadable):
        if zone or (case.reached and sheet.explicit):
            strategy = [rules(view, spans, strips) for view, strips in zip(views, forked, strict=True)]
            served = [
                outcomes_of(view, zone, spans, some)
                for view, some in zip(views, strategy, strict=True)
                if zone
            ]
            case.strategy, case.served = strategy, served
    return case


def _each_view(sheet: Sheet, parts: Sequence[Sequence[Block]]) -> Iterator[Block]:
    alone = len(sheet.views) == 1
    for view, blocks in zip(sheet.views, parts, strict=True):
        if said := about(view, alone):
            yield Paragraph(text=said + ":")
        yield from blocks


def the_word(sheet: Sheet, formula: str | None = None) -> Section:
    frame, misere = sheet.frame, sheet.lead != ZERO
    start = say("heap ${}$ on", frame.text(sheet.lead)) + (
        "; smaller heaps have no move, and are N" if misere else ""
    )
    name = "outcomes" if sheet.outcomes else "nim-values"
    blocks: list[Block] = [
        paragraph("We claim that these are the {}, one for each heap from {}.", name, start),
        sheet.word,
    ]
    if sheet.outcomes and sheet.zone:
        blocks += _each_view(sheet, [[losing_table(view)] for view in sheet.views])
        if formula:
            blocks.append(paragraph("Together these are the heaps with ${}$.", formula))
    return Section(heading=f"The {name}", blocks=tuple(blocks))


def no_move_section(case: Case) -> Section:
    if case.reached:
        return Section(heading="No move from P to P", blocks=tuple(case.closed))
    parts: list[list[Block]] = [[said] for said in case.closed]
    if (last := case.sheet.views[-1]).before[-1].shift != ZERO:
        period = last.frame.text(last.body[-1].end)
        parts[-1].append(
            paragraph(
                "Where a move reaches back into an earlier period, ${}$ is taken modulo ${}$.",
                last.letter,
                period,
            )
        )
    return Section(heading="No move from P to P", blocks=tuple(_each_view(case.sheet, parts)))


def recurrence_section(case: Case) -> Section:
    sheet, views = case.sheet, case.sheet.views
    said = [
        "Each line takes some heaps of one block, and gives, in the same order, the heaps that each move "
        "leaves. Symbols before … repeat to the end of the range, and a dash is no heap"
        + (", or one with no move." if sheet.lead != ZERO else "."),
        "A heap is P just when no move shows P in its place." if sheet.outcomes
        else "In each place, the heap's value is the mex of the moves' values.",
    ]  # fmt: skip
    if any(block.earlier for view in views for block in view.before):
        said.append(f"A block with ' lies in an earlier {'period' if sheet.zone else 'pass or period'}.")
    if views[0].wraps:
        said.append("The first period has no heaps before it, and the rule holds there without them too.")
    blocks = (
        Paragraph(text=join(" ", said)),
        *_each_view(sheet, [[table] for table in case.reached]),
    )
    return Section(heading="Each heap obeys the rule", blocks=blocks)


def strategy_section(case: Case, first: int | None) -> Section:
    """`first` is the place of its first row in the theorem's strategy, if that has one."""
    sheet, parts, done = case.sheet, [], 0
    for place, (view, some) in enumerate(zip(sheet.views, case.strategy, strict=True)):
        numbers = range(done + 1, (done := done + len(some)) + 1)
        rows = tuple(
            (str(k), *shown(view, rule, len(some) == 1)) for k, rule in zip(numbers, some, strict=True)
        )
        stands_for = () if first is None else tuple((first + k - 1,) for k in numbers)
        blocks: list[Block] = [Table(header=("row", "if", "take"), rows=rows, stands_for=stands_for)]
        if sheet.outcomes and case.served:
            blocks.append(
                set_out("row", [(str(k), said) for k, said in zip(numbers, case.served[place], strict=True)])
            )
        parts.append(blocks)
    said = Prose(
        f"From an N-position{' with a move' * (sheet.lead != ZERO)}, follow the first row that applies. "
    )
    if sheet.outcomes and case.served:
        said += "Below, each row has all the heaps that it serves, and the P-positions that they go to."
    else:
        result = "is P" if sheet.outcomes else "has the value 0"
        said += f"The heap that is left {result}, as the lines above show."
    return Section(heading="The strategy", blocks=(Paragraph(text=said), *_each_view(sheet, parts)))


def steps(case: Case, first: int | None) -> list[Section]:
    """Those that show the word to be true, and the strategy."""
    strategy = [strategy_section(case, first)] if case.strategy else []
    if case.reached:
        return [recurrence_section(case), *([no_move_section(case)] if case.closed else []), *strategy]
    return strategy + ([no_move_section(case)] if case.closed else [])


def least_section(lines: Sequence[str]) -> Section:
    return Section(heading="The preperiod and the period are least", blocks=(Lines(lines=tuple(lines)),))


def rows_by_case(argument: Argument) -> dict[str, list[tuple[str, ...]]]:
    """The strategy rows under each case's heading. One game is one case, with no heading."""

    def rows(section: Section) -> list[tuple[str, ...]]:
        tables = (
            block
            for block in section.blocks
            if isinstance(block, Table) and block.header[:2] == ("row", "if")
        )
        return [row for table in tables for row in table.rows] + [
            row for inner in section.sections for row in rows(inner)
        ]

    found = {section.heading: rows(section) for section in argument.sections if section.sections}
    return found or {"": [row for section in argument.sections for row in rows(section)]}
