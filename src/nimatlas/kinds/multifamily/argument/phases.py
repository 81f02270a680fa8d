"""The proof on the region of some rows with a phase."""

from collections.abc import Sequence
from contextlib import suppress

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import of_row
from nimatlas.algebra.polyhedra import union
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.argument.heaps.cases import claim_of, least_section, paragraph
from nimatlas.argument.heaps.frames import bracketed, spelled
from nimatlas.claims.arguments import Block as Shown
from nimatlas.claims.arguments import Run, Section, Table, Word
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.kinds.multifamily.argument.blocks import Block, Target
from nimatlas.kinds.multifamily.argument.letters import in_letters
from nimatlas.kinds.multifamily.argument.rows import Rows
from nimatlas.kinds.multifamily.claims.certificate import RegionPhases
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus
from nimatlas.kinds.multifamily.prove.words import OPERATIONS
from nimatlas.kinds.multifamily.rules import MultiFamily

_MOST_BLOCKS = 70  # that are worked out


class Rotation:
    def __init__(
        self, family: MultiFamily, members: Members, entry: RegionPhases, outcomes: bool, misere: bool
    ) -> None:
        self._family, self._entry, self._outcomes = family, entry, outcomes
        self._said = said = Rows(family, members, entry, outcomes, misere)
        self._check, self._blocks, self.region, self.period = (
            said.check,
            said.blocks,
            said.region,
            said.period,
        )
        self.when, self.is_whole = in_letters(entry.when, members.system), False

    def section(self, further: bool) -> Section:
        inside = [self._rows()]
        if len(self._blocks.in_rows) + len(self._blocks.prefix) <= _MOST_BLOCKS and not further:
            with suppress(NotProved), bounded_work(OPERATIONS):
                inside += [
                    self._recurrence(),
                    self._opening(),
                    self._said.period_section(),
                    least_section(self._said.least()),
                ]
                self.is_whole = True
        heading = say("The case ${}$", self.when) if self.when != "True" else "The one case"
        said = paragraph("{} the period is ${}$.", "We show that" if self.is_whole else "Here", self.period)
        return Section(heading=heading, blocks=(said,), sections=tuple(inside), further=further)

    def _word(self, blocks: Sequence[Block]) -> Word:
        runs = []
        for block in blocks:
            times = say("${}$ times", self._said.text(of_row(block.passes))) if block.passes else None
            symbols, count = spelled([block.symbol], self._outcomes), self._said.number(block.exponent)
            runs.append(Run(name=block.name, symbols=symbols, count=count, repeats=False, loop=times))
        return Word(runs=tuple(runs))

    def _rows(self) -> Section:
        entry, blocks, u = self._entry, self._blocks, self._said.u
        short, long = map(self._said.number, entry.lengths)
        shown: list[Shown] = [claim_of(self._outcomes, self._said.lead, self._word(blocks.in_rows))]
        if blocks.prefix:
            shown += [paragraph("First comes this prefix:"), self._word(blocks.prefix)]
        said = say("{} rows, one after another. ", "Then come" if blocks.prefix else "They fall into")
        said += say("Each row has a phase ${}$, with $0 <= {} < {}$. ", u, u, self._said.modulus)
        said += say("The first has the phase ${}$, ", self._said.number([entry.first]))
        said += say(
            "and after ${}$ comes $({} + {}) % {}$.", u, u, self._said.step, bracketed(self._said.modulus)
        )
        shown.append(paragraph("{}", said))
        every = coalesced(union(self._check.radix.size, blocks.phases))
        for row, phases in zip(blocks.rows, blocks.phases, strict=True):
            if not phases.is_empty():
                when = self._said.where(phases, every)[0]
                shown += [
                    paragraph(
                        "The row is" if when == "True" else "If ${}$, the row is", *[when][: when != "True"]
                    )
                ]
                shown.append(self._word(row))
        said = say(
            "Adding up, a row has ${}$ heaps if ${} + {} < {}$, and otherwise ${}$.",
            short,
            u,
            self._said.step,
            self._said.modulus,
            long,
        )
        name = "outcomes" if self._outcomes else "nim-values"
        return Section(heading=f"The {name}", blocks=(*shown, paragraph("{}", said)))

    def _line(self, block: Block, start: Number, points: isl.Set, at_start: bool) -> tuple[str, ...]:
        """The blocks that each move reaches, and a move to each smaller symbol."""
        check, columns = self._check, list[list[Target]]()
        for move in self._entry.moves:
            heap = minus(minus(check.radix.heap, start, -1), move)
            columns.append(self._blocks.targets(check.phase, heap, points, at_start))
        takes = (self._taking(columns, symbol, points) for symbol in range(block.symbol))
        return (spelled([block.symbol], self._outcomes), *map(self._reached, columns), join("; ", takes))

    def _reached(self, targets: Sequence[Target]) -> str:
        by_symbol: dict[int, list[str]] = {}
        for block, earlier, _ in targets:
            by_symbol.setdefault(block.symbol, []).append(block.name + "'" * earlier)
        each = (
            f"{spelled([k], self._outcomes)} in {' '.join(names)}" for k, names in sorted(by_symbol.items())
        )
        return ", ".join(each) or "-"

    def _taking(self, columns: Sequence[Sequence[Target]], symbol: int, left: isl.Set) -> Prose:
        size, said = (
            self._check.radix.size,
            say("to {}: " * (not self._outcomes), *[symbol][: not self._outcomes]),
        )
        sets = (
            coalesced(union(size, (t.points for t in targets if t.block.symbol == symbol)))
            for targets in columns
        )
        reach = dict(zip(self._family.formulas, sets, strict=True))
        while not (last := next((move for move, points in reach.items() if left <= points), None)):
            move, points = reach.popitem()
            if not (needed := left - union(size, reach.values())).is_empty():
                when, taken = self._said.where(needed, left, points)
                said, left = said + say("${}$ if ${}$, else ", move, when), coalesced(left - taken)
        return said + marked("formula", last)

    def _table(self, first: str, rows: Sequence[tuple[str, ...]]) -> Table:
        takes = (say("take ${}$", move) for move in self._family.formulas)
        last = (
            ("outcome", "to reach P, take")
            if self._outcomes
            else ("value", "to reach each smaller value, take")
        )
        return Table(header=(first, last[0], *takes, last[1]), rows=tuple(rows))

    def _recurrence(self) -> Section:
        check, blocks, unit = self._check, self._blocks, self._entry.unit
        own = ((block, blocks.own(block, check.phase, check.points)) for block in blocks.in_rows)
        rows = [
            (block.name, *self._line(block, block.start, points, False))
            for block, points in own
            if not points.is_empty()
        ]
        said = say("Let a heap lie ${}$ after the start of its block", self._said.digits[0])
        if unit:
            i, j = self._said.digits
            said = say(
                "Let a heap lie ${}*{} + {}$ after its block's first heap, with $0 <= {} < {}$",
                i,
                bracketed(self._said.number([unit])),
                j,
                j,
                self._said.number([unit]),
            )
        said += ". Suppose that the rows go on backwards too. Counting back along them gives the blocks "
        said += "that each move can reach, where ' marks an earlier row. As the rule asks, "
        said += "no move leads from P to P" if self._outcomes else "no move keeps the value"
        said += ", and the last column has the moves that must exist."
        return Section(
            heading="Each heap obeys the rule", blocks=(paragraph("{}", said), self._table("block", rows))
        )

    def _opening(self) -> Section:
        rows = [
            (
                f"{block.name} in row {number}" if number else block.name,
                *self._line(block, start, points, True),
            )
            for number, block, start, points in self._blocks.opening()
            if not points.is_empty()
        ]
        said = say(
            "No row comes before the first. That matters only for {}the first ${}$ heaps of the rows. "
            "They obey the rule too, when a move that {} is left out. "
            "So by induction the claim holds for every heap.",
            "the prefix and " * bool(self._blocks.prefix),
            self._family.formulas[-1],
            "is too large" if self._said.lead == "0" else "is too large or leaves a heap with no move",
        )
        return Section(heading="The start", blocks=(paragraph("{}", said), self._table("block", rows)))
