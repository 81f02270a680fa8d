"""The proof on one word's region."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from nimatlas.algebra.formulas.shapes import both
from nimatlas.algebra.rows import Row as Form
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.argument.heaps.cases import claim_of, least_section, paragraph
from nimatlas.argument.heaps.frames import bracketed, conjunction, less, spelled
from nimatlas.argument.heaps.words import names
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.claims.arguments import Block, Lines, Row, Section, Table
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.kinds.multifamily.argument.lengths import least_lines
from nimatlas.kinds.multifamily.argument.letters import Letters, in_letters
from nimatlas.kinds.multifamily.argument.pieces import Cells, Piece, Target, strategy
from nimatlas.kinds.multifamily.argument.spelling import word_block
from nimatlas.kinds.multifamily.prove.layout import Layout
from nimatlas.kinds.multifamily.rules import MultiFamily


class Region:
    def __init__(self, family: MultiFamily, layout: Layout, outcomes: bool, misere: bool) -> None:
        self._family, self.layout, self._outcomes, self._misere = family, layout, outcomes, misere
        self.letters, self._names = Letters(family, layout, misere), list(islice(names(), len(layout.cells)))
        self.when = in_letters(layout.word.when, layout.members.system)
        self.pieces, self.rules, self._least = list[Piece](), list[tuple[list[Form], int]](), list[Prose]()

    def work_out(self) -> bool:
        """Without this, only the word is shown. It says whether the proof is whole."""
        if self.pieces:
            return True
        with suppress(Unreadable, NotProved), bounded_work():
            pieces = self._cells.pieces(self._outcomes)
            self._least, self.pieces = (
                least_lines(self._cells, self.letters, self._names, self._outcomes),
                pieces,
            )
            self.rules = strategy(self.layout, pieces)
        return bool(self.pieces)

    @property
    def period(self) -> str:
        return self.letters.number(self.layout.word.period)

    @cached_property
    def _cells(self) -> Cells:
        return Cells(self.layout)

    @property
    def own_rows(self) -> list[Row]:
        letters, moves = self.letters, self._family.formulas
        return [
            Row(when=letters.condition(rows, letters.formulas) or "True", to=(less("x", moves[k]),))
            for rows, k in self.rules
        ]

    @property
    def rows(self) -> list[Row]:
        return [Row(when=both(self.layout.word.when, row.when) or "True", to=row.to) for row in self.own_rows]

    def heaps_with(self, symbol: int) -> str:
        """As a condition on x."""
        letters = self.letters
        tests = (
            letters.condition(cell.rows, letters.formulas) or "True"
            for cell in self.layout.cells
            if cell.symbol == symbol
        )
        return conjunction([f"x >= {letters.lead}" * self._misere, f"({' or '.join(tests) or False})"])

    def section(self, first: int | None, further: bool) -> Section:
        inside = [self._word()]
        if self.pieces:
            inside += [
                self._recurrence(),
                *self._no_move(),
                *self._strategy(first),
                least_section(self._least),
            ]
        heading = say("The case ${}$", self.when) if self.when != "True" else "The one case"
        pure = "the preperiod is 0 and the period" if self.pieces and self.layout.is_pure else "the period is"
        period = paragraph("{} {} ${}$.", "We show that" if self.pieces else "Here", pure, self.period)
        return Section(heading=heading, blocks=(period,), sections=tuple(inside), further=further)

    def _digits(self) -> Prose:
        letters, radices = self.letters, self.layout.word.radices
        heap = less("x", letters.lead)
        if not radices:
            return say("Let ${}$ = ${}$.", letters.digits[0], heap)
        terms = [
            f"{digit}*{bracketed(letters.number(unit))}"
            for digit, unit in zip(letters.digits, radices, strict=False)
        ]
        total = " + ".join([*terms, letters.digits[-1]])
        order = join(" and then ", (marked("formula", digit) for digit in letters.digits[:-1]))
        return say("Write ${}$ as ${}$, with {} as large as possible.", heap, total, order)

    def _word(self) -> Section:
        layout, letters = self.layout, self.letters
        name = "outcomes" if self._outcomes else "nim-values"
        named = bool(self.pieces) or len(layout.cells) < 20
        try:
            with bounded_work():
                word, cyclic = word_block(layout, letters, self._outcomes, named)
            blocks: list[Block] = [claim_of(self._outcomes, letters.lead, word, named), word]
        except (Unreadable, NotProved):
            cyclic = layout.wraps
            rows = (
                (name, marked("formula", letters.condition(cell.rows) or "True"), self._symbol(k))
                for k, (name, cell) in enumerate(zip(self._names, layout.cells, strict=True))
            )
            blocks = [
                claim_of(self._outcomes, letters.lead, None),
                paragraph("{}", self._digits()),
                Table(header=("block", "heaps", name[:-1]), rows=tuple(rows)),
            ]
        if not cyclic:
            end, period = letters.number(layout.end), letters.number(layout.word.period)
            blocks.append(
                paragraph("That is ${}$ heaps. The last ${}$ of them then repeat for ever.", end, period)
            )
        return Section(heading=f"The {name}", blocks=tuple(blocks))

    def _symbol(self, cell: int) -> str:
        return spelled([self.layout.cells[cell].symbol], self._outcomes)

    def _target(self, target: Target) -> str:
        return (
            "-"
            if target.cell is None
            else f"{self._symbol(target.cell)} in {self._names[target.cell]}" + "'" * target.earlier
        )

    def _recurrence(self) -> Section:
        layout, letters = self.layout, self.letters
        rows = tuple(
            (
                "" if k and self.pieces[k - 1].cell == piece.cell else self._names[piece.cell],
                marked("formula", letters.condition(piece.rows)) or "all",
                self._symbol(piece.cell),
                *map(self._target, piece.targets),
            )
            for k, piece in enumerate(self.pieces)
        )
        takes = (say("take ${}$", move) for move in self._family.formulas)
        said = (
            self._digits()
            + " Each line has some heaps of one block, and the block that each move leads to. "
            + "As the rule asks, "
        )
        said += (
            "a heap is P just when no move shows P."
            if self._outcomes
            else "the heap's value is the mex of those that the moves show."
        )
        if layout.wraps:
            ending = paragraph(
                "A block with ' lies in an earlier period. The rule still holds if those moves are left out, "
                "as they are in the first period."
            )
        else:
            said += (
                f" A dash means that the move is too large{', or leaves a heap with no move' * self._misere}."
            )
            ending = paragraph(
                "That covers the first ${}$ heaps of the word. A heap depends only on the ${}$ before it, "
                "and the last ${}$ "
                "of these are the same as those ${}$ earlier. So by induction the period goes on for ever.",
                *(
                    letters.number(layout.end),
                    self._family.formulas[-1],
                    self._family.formulas[-1],
                    letters.number(layout.word.period),
                ),
            )
        table = Table(header=("block", "heaps", "outcome" if self._outcomes else "value", *takes), rows=rows)
        return Section(heading="Each heap obeys the rule", blocks=(paragraph("{}", said), table, ending))

    def _no_move(self) -> Iterator[Section]:
        losing, lines = [piece for piece in self.pieces if not self.layout.cells[piece.cell].symbol], []
        sources = ", ".join(dict.fromkeys(self._names[piece.cell] for piece in losing))
        for k, move in enumerate(self._family.formulas):
            cells = sorted({cell for piece in losing if (cell := piece.targets[k].cell) is not None})
            reached = (
                f"only {', '.join(self._names[cell] for cell in cells)}, where every heap is N"
                if cells
                else "no heap"
            )
            lines.append(say("Take ${}$: from {} it reaches {}.", move, sources, reached))
        if self._outcomes:
            yield Section(heading="No move from P to P", blocks=(Lines(lines=tuple(lines)),))

    def _strategy(self, first: int | None) -> Iterator[Section]:
        moves, letters = self._family.formulas, self.letters
        last = "otherwise" if len(self.rules) > 1 else "always"
        rows = tuple(
            (str(number), marked("formula", letters.condition(tests)) or last, marked("formula", moves[k]))
            for number, (tests, k) in enumerate(self.rules, 1)
        )
        said = paragraph(
            "From an N-position{}, follow the first row that applies, with {}.",
            *(
                " with a move" * self._misere,
                join(", ", (say("${}$ = ${}$", *pair) for pair in letters.meanings)),
            ),
        )
        stands_for = () if first is None else tuple((first + k,) for k in range(len(rows)))
        if rows:
            yield Section(
                heading="The strategy",
                blocks=(
                    said,
                    Table(header=("row", "if", "take"), rows=rows, stands_for=stands_for),
                    paragraph("By the columns of the moves above, the heap that is left is P."),
                ),
            )
