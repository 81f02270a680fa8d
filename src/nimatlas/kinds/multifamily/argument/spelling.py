"""A word in a mixed radix, as a word with exponents. Each digit's runs are cut to the range that it has."""

from collections.abc import Iterator, Sequence

import islpy as isl

from nimatlas.algebra.polyhedra import polyhedron
from nimatlas.algebra.rows import Row, added
from nimatlas.argument.heaps.frames import spelled
from nimatlas.argument.heaps.words import Repeat, drawn, names
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.claims import arguments
from nimatlas.claims.prose import say
from nimatlas.kinds.multifamily.argument.letters import Letters
from nimatlas.kinds.multifamily.claims.certificate import Run
from nimatlas.kinds.multifamily.prove.layout import Layout
from nimatlas.kinds.multifamily.prove.mixed_radix import Number

Items = list[arguments.Run | Repeat]
Named = str | list[tuple[Run, "Named"]]  # a cell's name, or the runs of the next digit


def word_block(
    layout: Layout, letters: Letters, outcomes: bool, named: bool
) -> tuple[arguments.Word | arguments.Lines, bool]:
    """With whether it shows its cycle. If not, it shows the heaps below the word's end."""
    word, speller = layout.word, _Speller(layout, letters, outcomes)
    tree, points = _named(word.runs, names()), layout.check.points
    if layout.wraps:
        return drawn(
            [], speller.unit(word.runs[0].then, tree[0][1], 1, word.radices[0], points, {}), named
        ), True
    items = speller.unit(word.runs, tree, 0, layout.end, points, {})
    if not word.radices and (cycle := _cycle(layout)) and len(items) == len(word.runs):
        return drawn(items[: cycle[0]], items[cycle[0] : cycle[1]], named), True
    return drawn(items, [], named), False


def _named(runs: Sequence[Run], naming: Iterator[str]) -> list[tuple[Run, Named]]:
    return [(run, next(naming) if isinstance(run.then, int) else _named(run.then, naming)) for run in runs]


def _cycle(layout: Layout) -> tuple[int, int] | None:
    """In a word with no radix, the first run that starts a period, and the run that starts the next."""
    runs, (period,) = layout.word.runs, layout.word.period
    size = layout.count + 1
    starts = [added(run.start if k else (), [0] * size) for k, run in enumerate(runs)]
    for first, start in enumerate(starts):
        if (later := added(start, period)) in starts:
            again = starts.index(later)
            pairs = zip(range(first, len(runs)), range(again, len(runs)), strict=False)
            same = all(
                runs[j].then == runs[k].then and added(starts[j], period) == starts[k] for j, k in pairs
            )
            beyond = added(added(layout.word.end, later, -1), layout.word.moves[-1][0], -1)
            follows = added(added(starts[len(runs) - again + first], period), layout.word.end, -1)
            if same and layout.check.points <= polyhedron(layout.radix.size, [beyond, follows]):
                return first, again
    return None


class _Speller:
    def __init__(self, layout: Layout, letters: Letters, outcomes: bool) -> None:
        self._layout, self._letters, self._outcomes = layout, letters, outcomes

    def _where(self, *rows: Row) -> isl.Set:
        return polyhedron(self._layout.radix.size, rows)

    def _at_most(self, low: Row, high: Row, points: isl.Set) -> bool:
        gap = added(high, low, -1)
        return gap[0] >= 0 if not any(gap[1:]) else bool(points <= self._where(gap))

    def unit(
        self, then: object, tree: Named, level: int, limit: Number, points: isl.Set, fixed: dict[int, Row]
    ) -> Items:
        """The heaps whose digits from this level on come before `limit`. Some higher digits are `fixed`."""
        digit = self._layout.radix.heap[level]
        if isinstance(tree, str):
            assert isinstance(then, int)
            count = self._letters.number(limit)
            power = arguments.Run(
                name=tree, symbols=spelled([then], self._outcomes), count=count, repeats=False
            )
            return [power] * (count != "0")
        if any(run.over != 1 for run, _ in tree):
            raise Unreadable
        starts = [self._put(run.start, fixed) for run, _ in tree[1:]]
        items, bound = Items(), limit[0]
        for (run, inner), start, end in zip(tree, [(0,), *starts], [*starts, None], strict=True):
            low = self._extreme("max", start, (0,), points) if level else start
            high = bound if end is None else self._extreme("min", end, bound, points) if level else end
            if not level or not self._at_most(high, low, points):
                if level and not self._at_most(low, high, points):
                    raise Unreadable
                items += self._whole(run, inner, level, low, high, points, fixed)
            if any(map(any, limit[1:])):  # the last value of the digit has only some of the lower ones
                tests = [added(bound, start, -1), *([added(added(end, bound, -1), (-1,))] if end else [])]
                if not (inside := points & self._where(*tests)).is_empty():
                    body = self.unit(
                        run.then, inner, level + 1, limit[1:], inside, {**fixed, len(digit) - 1: bound}
                    )
                    open_tests = [test for test in tests if not points <= self._where(test)]
                    items += (
                        [Repeat(body, say("if ${}$", self._letters.condition(open_tests)))]
                        if open_tests and body
                        else body
                    )
        return items

    def _whole(
        self, run: Run, inner: Named, level: int, low: Row, high: Row, points: isl.Set, fixed: dict[int, Row]
    ) -> Items:
        layout, letters, count = self._layout, self._letters, added(high, low, -1)
        digit, radices = layout.radix.heap[level], layout.word.radices
        if isinstance(inner, str):
            length = [count, *[(0,)] * (layout.radix.length - level - 1)]
            return self.unit(run.then, inner, level, length, points, fixed)
        if not any(added(count, (-1,))):
            return self.unit(
                run.then, inner, level + 1, radices[level], points, {**fixed, len(digit) - 1: low}
            )
        inside = points & self._where(added(digit, low, -1), added(added(high, digit, -1), (-1,)))
        body = self.unit(run.then, inner, level + 1, radices[level], inside, fixed)
        runs = [item for item in body if isinstance(item, arguments.Run) and item.count in ("1", "2", "3")]
        if len(runs) == len(body):
            symbols, name = (
                "".join(run.symbols * int(run.count) for run in runs),
                ",".join(run.name for run in runs),
            )
            return [arguments.Run(name=name, symbols=symbols, count=letters.row(count), repeats=False)]
        last = letters.row(added(high, (-1,)))
        return [Repeat(body, say("for ${}$ = ${}$, …, ${}$", letters.digits[level], letters.row(low), last))]

    def _extreme(self, which: str, one: Row, other: Row, points: isl.Set) -> Row:
        for low, high in ((one, other), (other, one)):
            if self._at_most(low, high, points):
                return low if which == "min" else high
        raise Unreadable

    @staticmethod
    def _put(row: Row, fixed: dict[int, Row]) -> Row:
        for place, value in fixed.items():
            if weight := sum(row[place : place + 1]):
                row = added((*row[:place], 0, *row[place + 1 :]), value, weight)
        return row
