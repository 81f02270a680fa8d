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
from nimatlas.argument.heaps.views import Sheet, about, place_in_period
from nimatlas.argument.heaps.winning import outcomes_of, row, shown
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.claims.arguments import Block, Lines, Paragraph, Row, Section, Table, Word
from nimatlas.claims.prose import Prose, join, say
from nimatlas.prove.zones import Zone

MOST_COLUMNS = 8  # moves, in a table of the blocks that they reach


def paragraph(template: str, *values: object) -> Paragraph:
    return Paragraph(text=say(template, *values))


def play_ends(outcomes: bool, misere: bool) -> Section:
    """What has to be shown, in any subtraction game."""
    ends = say("Each move lowers the heap $x$, so play ends. ")
    if outcomes:
        ends += "A heap is P if the player to move loses, and N if that player wins. "
        ends += "Under misère play the last move loses, so a heap with no move is N. " * misere
        ends += say(
            "By induction on $x$, a list of outcomes is the game's if each heap{} obeys this rule: from an "
            "N-position some move leads to P, and from a P-position none does.",
            " with a move" * misere,
        )
    else:
        ends += say(
            "By induction on $x$, a list of nim-values is the game's if each heap obeys this rule: its value "
            "is the mex of its options' values, the least of 0, 1, 2, … that is not among them. A heap of "
            "value 0 is P: the player to move loses. Any other is N."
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


def claim_of(outcomes: bool, lead: str, word: Word | Lines | None, named: bool = True) -> Paragraph:
    """What a word says. It starts at heap `lead`."""
    name = "outcomes" if outcomes else "nim-values"
    has_powers = isinstance(word, Lines) or bool(word and any(run.count != "1" for run in word.runs))
    notes = ["an exponent counts repeats"] * has_powers + ["each block has a letter"] * named
    return paragraph(
        "We claim that these are the {} from heap ${}$ on{}.{}",
        *(name, lead, f", where {' and '.join(notes)}" * bool(notes)),
        " Smaller heaps have no move, and are N." * (lead != "0"),
    )


def _each_view(sheet: Sheet, parts: Sequence[Sequence[Block]]) -> Iterator[Block]:
    alone, place = len(sheet.views) == 1, place_in_period(sheet)
    if place:
        yield paragraph("Let ${}$ = ${}$.", *place)
    for view, blocks in zip(sheet.views, parts, strict=True):
        if said := about(view, alone, place):
            yield Paragraph(text=said + ":")
        yield from blocks


def _introduced(sheet: Sheet, said: Prose, parts: Sequence[Sequence[Block]]) -> tuple[Block, ...]:
    """The sentence goes on to define the letter of a view that is alone."""
    if len(sheet.views) > 1:
        return Paragraph(text=said + "."), *_each_view(sheet, parts)
    letters = (say(", with ${}$ = ${}$", *pair) for pair in sheet.views[0].meanings.items())
    return Paragraph(text=said + join("", letters) + "."), *parts[0]


def the_word(sheet: Sheet, formula: str | None = None) -> Section:
    blocks: list[Block] = [claim_of(sheet.outcomes, sheet.frame.text(sheet.lead), sheet.word), sheet.word]
    if sheet.outcomes and sheet.zone and sheet.views:
        tables = [losing_table(view) for view in sheet.views]
        (_, heaps, losing), *others = (row for table in tables for row in table.rows)
        if not others and not sheet.views[0].meanings:
            start = heaps + " and " if sheet.lead != ZERO else ""
            blocks.append(paragraph("So the P-positions are the heaps with ${}$.", start + losing))
        else:
            blocks += _each_view(sheet, [[table] for table in tables])
            if formula:
                blocks.append(paragraph("Together these are the heaps with ${}$.", formula))
    return Section(heading=f"The {'outcomes' if sheet.outcomes else 'nim-values'}", blocks=tuple(blocks))


def no_move_section(case: Case) -> Section:
    if case.reached:
        return Section(heading="No move from P to P", blocks=tuple(case.closed))
    said, last = Prose("We follow each move from every P-position that allows it"), case.sheet.views[-1]
    if last.before[-1].shift != ZERO:
        period = last.frame.text(last.body[-1].end)
        said += say(". It may reach an earlier period, so we work modulo ${}$", period)
        said += say(" wherever ${}$ is used", last.letter) if len(case.sheet.views) > 1 else ""
    blocks = _introduced(case.sheet, said, [[lines] for lines in case.closed])
    return Section(heading="No move from P to P", blocks=blocks)


def recurrence_section(case: Case) -> Section:
    sheet, views = case.sheet, case.sheet.views
    cells = "".join(cell for table in case.reached for row in table.rows for cell in row[2:])
    said = [
        "Each line is a range of heaps in one block. Under each move are the heaps that it leaves, in the "
        "same order, and their block.",
        "Symbols before … repeat through the range." * ("…" in cells),
        f"A dash means that the move is too large{', or leaves a heap with no move' * (sheet.lead != ZERO)}."
        * ("-" in cells),
        f"A block with ' lies in an earlier {'period' if sheet.zone else 'pass or period'}." * ("'" in cells),
        "As the rule asks, a heap is P just when no move shows P." if sheet.outcomes
        else "As the rule asks, each heap's value is the mex of those that the moves show.",
        "This stays true if the moves into an earlier period are left out, as they are in the first period."
        * views[0].wraps,
    ]  # fmt: skip
    blocks = (
        Paragraph(text=join(" ", filter(None, said))),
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
            served = [(str(k), said) for k, said in zip(numbers, case.served[place], strict=True)]
            blocks += [paragraph("These are all the N-positions that each row gets:"), set_out("row", served)]
        parts.append(blocks)
    said = Prose(
        f"From an N-position{' with a move' * (sheet.lead != ZERO)}, follow the first row that applies"
    )
    blocks = list(_introduced(sheet, said, parts))
    if not (sheet.outcomes and case.served):
        result = "is P" if sheet.outcomes else "has the value 0"
        blocks.append(paragraph("By the columns of the moves above, the heap that is left {}.", result))
    return Section(heading="The strategy", blocks=tuple(blocks))


def steps(case: Case, first: int | None) -> list[Section]:
    """Those that show the word to be true, and the strategy."""
    strategy = [strategy_section(case, first)] if case.strategy else []
    if case.reached:
        return [recurrence_section(case), *([no_move_section(case)] if case.closed else []), *strategy]
    return strategy + ([no_move_section(case)] if case.closed else [])


def least_section(lines: Sequence[str]) -> Section:
    return Section(heading="The preperiod and the period are least", blocks=(Lines(lines=tuple(lines)),))
