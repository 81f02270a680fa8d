"""The proof for one subtraction game, which may be a member of a family. Its table gives its word."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from nimatlas.algebra.affine import ZERO, form
from nimatlas.argument.heaps import cases
from nimatlas.argument.heaps.blocks import Power, Span
from nimatlas.argument.heaps.cases import MOST_COLUMNS, Case, paragraph
from nimatlas.argument.heaps.frames import Frame, cubic, spelled
from nimatlas.argument.heaps.lengths import least_lengths
from nimatlas.argument.heaps.views import Sheet, closing, opening
from nimatlas.argument.heaps.words import LONGEST_LITERAL, compressed, drawn, names, run_of, tidy
from nimatlas.argument.heaps.zones import Settling, Unreadable
from nimatlas.claims.arguments import Block, Heaps, Row, Section, Table
from nimatlas.claims.prose import Prose, say
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.subtraction.prove.periodicity import plain_symbols
from nimatlas.kinds.subtraction.prove.strategy import MOST_HEAPS

_MOST_LOOKUPS = 50_000_000
_FEW_HEAPS = 60  # that are shown each with its options
_BAND = 20  # heaps side by side
_MOST_LINES = 250  # of options, in a game with many moves
_LONG_RUN = 5  # moves in a row, which are taken as one range


@dataclass
class OneGame:
    moves: tuple[int, ...]
    misere: bool
    outcomes: bool
    lengths: Periodicity

    @property
    def needed(self) -> int:
        """The heaps below this settle the rest."""
        return sum(self.lengths) + self.moves[-1]

    @cached_property
    def symbols(self) -> list[int] | None:
        """Of those heaps and of as many as the smallest move more, unless they are too many."""
        if self.needed > MOST_HEAPS // 2 or self.needed * len(self.moves) > _MOST_LOOKUPS:
            return None
        cap, heaps = 1 if self.outcomes else len(self.moves), self.needed + self.moves[0]
        return list(plain_symbols(self.moves, cap, self.misere, heaps).tolist())

    @property
    def _is_small(self) -> bool:
        return self.needed <= (_FEW_HEAPS if len(self.moves) <= MOST_COLUMNS else _MOST_LINES)

    @cached_property
    def case(self) -> Case | None:
        if self.symbols is None:
            return None
        lead = self.moves[0] * self.misere
        start = max(self.lengths.preperiod, lead)
        prefix, cycle = (
            compressed(self.symbols[lead:start]),
            compressed(self.symbols[start:][: self.lengths.period]),
        )
        if prefix is None or cycle is None:
            return None
        tried = []
        for spans in dict.fromkeys([_spans(self.moves), _spans(self.moves, len(self.moves) + 1)]):
            with suppress(Unreadable):
                if len(spans) <= _BAND * 2:
                    sheet = self._sheet(prefix, cycle, spans, lead)
                    tried.append(cases.worked_out(sheet, tables=not self._is_small))
                    if tried[-1].strategy and (tried[-1].is_whole or (not self.outcomes and self._is_small)):
                        return tried[-1]
        return max(tried, key=lambda case: (case.is_whole, bool(case.strategy)), default=None)

    def _sheet(self, prefix: list[Power], cycle: list[Power], spans: tuple[Span, ...], lead: int) -> Sheet:
        frame, zone, naming = Frame(), Settling(), names()
        prefix, cycle = tidy(prefix, naming), tidy(cycle, naming)
        by_place = self.lengths.period > LONGEST_LITERAL or any(low != high for low, high in spans)
        if not by_place:
            symbols = tuple(symbol for power in cycle for symbol in power.symbols * power.times[0])
            cycle = [Power(symbols, form(1), cycle[0].name)]
        views = closing(
            opening(frame, form(lead), prefix), cubic(ZERO), cycle, form(self.moves[-1]), zone, by_place
        )
        wide = max(self.symbols or [0]) > 9
        first, then = (
            [run_of(power, frame, self.outcomes, wide) for power in part] for part in (prefix, cycle)
        )
        word = drawn(first, then)
        return Sheet(frame, spans, self.outcomes, form(lead), word, tuple(views), zone)

    @property
    def rows(self) -> list[Row]:
        return self.case.rows if self.case else []

    def drop_strategy(self) -> None:
        if self.case:
            self.case.drop_strategy()

    @property
    def missing(self) -> str | None:
        if (self.case and self.case.is_whole) or (self._is_small and self.symbols):
            return None
        said = f"that each of the first {self.needed:,} heaps obeys the rule"
        return said + (", and the heaps that show the lengths to be least" if self.symbols is None else "")

    def sections(self, first: int | None, formula: str | None = None) -> list[Section]:
        case, found = self.case, []
        if case:
            found.append(cases.the_word(case.sheet, formula))
        if not (case and case.is_whole):
            found.append(self._window())
        if case:
            found += cases.steps(case, first)
        if self.symbols:
            found.append(cases.least_section(least_lengths(self.symbols, *self.lengths, self.outcomes)))
        return found

    def _window(self) -> Section:
        (start, period), width, symbols = self.lengths, self.moves[-1], self.symbols
        name = "outcome" if self.outcomes else "nim-value"
        blocks: list[Block] = []
        if symbols and self._is_small:
            layout = (
                "Each line has a heap, and what its moves lead to."
                if len(self.moves) > MOST_COLUMNS
                else f"Under each heap are the {name}s that its moves lead to, or a dash for one too large."
            )
            rule = (
                f"a heap{' with a move' * self.misere} is P just when none of those is"
                if self.outcomes
                else "the heap's value is their mex"
            )
            blocks += [paragraph("{} As the rule asks, {}.", layout, rule), *self._options(symbols)]
        elif symbols and not self.case:
            blocks += [paragraph("The first heaps:"), Heaps(symbols=self._each(symbols[:_FEW_HEAPS]))]
        blocks.append(
            paragraph(
                "A heap's {} depends only on the {} before it, and the {} from heap {:,} on recur{} from "
                "heap {:,} on. So by induction $x$ and ${}$ have the same {} for every ${}$.",
                name,
                *((f"{width:,} heaps", f"{width:,} {name}s") if width > 1 else ("heap", f"one {name}")),
                *(start, "s" * (width == 1), start + period, f"x + {period}", name, f"x >= {start}"),
            )
        )
        return Section(
            heading="Each heap obeys the rule" if self._is_small else "The period", blocks=tuple(blocks)
        )

    def _each(self, symbols: Sequence[int]) -> tuple[str, ...]:
        return tuple(spelled([symbol], self.outcomes) for symbol in symbols)

    def _options(self, symbols: list[int]) -> Iterator[Table]:
        name = "outcome" if self.outcomes else "value"
        if len(self.moves) > MOST_COLUMNS:
            options = ({symbols[x - move] for move in self.moves if move <= x} for x in range(self.needed))
            rows = (
                (str(x), ranged(some, self.outcomes), *self._each([symbols[x]]))
                for x, some in enumerate(options)
            )
            yield Table(header=("heap", f"its options' {name}s", name), rows=tuple(rows))
            return
        for first in range(0, self.needed, _BAND):
            heaps = range(first, min(first + _BAND, self.needed))
            lines = [
                (f"take {move}", [symbols[x - move] if move <= x else -1 for x in heaps])
                for move in self.moves
            ]
            lines.append((name, [symbols[x] for x in heaps]))
            yield Table(
                header=("heap", *map(str, heaps)),
                rows=tuple((label, *self._each(line)) for label, line in lines),
            )


def _runs(numbers: Sequence[int]) -> list[list[int]]:
    return [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ]


def _spans(moves: Sequence[int], shortest: int = _LONG_RUN) -> tuple[Span, ...]:
    pairs = (
        [(run[0], run[-1])] if len(run) >= shortest else zip(run, run, strict=True) for run in _runs(moves)
    )
    return tuple((form(low), form(high)) for some in pairs for low, high in some)


def ranged(symbols: set[int], outcomes: bool = False) -> Prose:
    """
    >>> print(ranged({0, 1, 2, 3, 4, 7, 8}))
    0, …, 4, 7, 8
    """
    runs = ([run[0], "…", run[-1]] if len(run) >= _LONG_RUN else run for run in _runs(sorted(symbols)))
    each = [part for run in runs for part in run]
    return say("{}", ", ".join("PN"[part != 0] if outcomes else str(part) for part in each) or "none")
