"""Perfect play in a one-heap game. A state is one heap, and a split leaves two."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import prod

import numpy as np

from nimatlas.analysis.player import Move, PerfectPlayer, Verdict, sizes
from nimatlas.analysis.theorems import NO_THEOREMS, Theorems, solve_command, way_out
from nimatlas.errors import TooLarge
from nimatlas.kinds.heap.analysis.periods import MOST_STEPS, reach
from nimatlas.kinds.heap.rules import LAST_HEAP, NOTHING, ONE_HEAP, TWO_HEAPS, HeapGame
from nimatlas.kinds.heap.solvers.misere import MOST_POSITIONS, MisereSearch, require_searchable, sieved
from nimatlas.kinds.heap.solvers.tables import ArithmeticPeriodicity, HeapTable
from nimatlas.progress import Progress, silent

_MOST_STEPS = 2**34  # fewer than for a table, since a player is waiting
_FIRST_HEAPS = 1024  # are always tabulated, so that a short period is seen and can be told
_LARGEST_SEARCHED = 50  # misère heap that never splits; a larger one has too many moves, and is sieved


class HeapPlayer(PerfectPlayer):
    def __init__(
        self, game: HeapGame, progress: Progress, given: ArithmeticPeriodicity | None = None
    ) -> None:
        """A period that is `given` must be a theorem's."""
        self._game, self._progress, self._given = game, progress, given
        self._table, self._misere = HeapTable(game), MisereSearch(game, progress)

    def read(self, text: str) -> list[int]:
        return sizes(text)

    def moves(self, state: int) -> Iterator[Move]:
        if self._game.rule == "primes" and state > LAST_HEAP:  # they are sieved
            raise TooLarge(
                f"The primes are listed only up to the limit of {LAST_HEAP:,}: take a smaller heap."
            )
        return (leaving(state, left) for left in self._game.options(state))

    def value(self, state: int) -> int:
        if state > self._table.last and not (self._given and self._table.periodicity):
            self._reach(max(state, _FIRST_HEAPS))
        return self._table.value(state)

    def moves_to(self, state: int, value: int) -> Iterator[Move]:
        self.value(state)
        if self._game.rule == "all but":
            for rest in reversed(self._heaps_of_value(value)):
                if rest < state and state - rest not in self._game.numbers:
                    yield leaving(state, (rest,) if rest else ())
            return
        for take, digit in self._game.digits(state):
            rest = state - take
            if digit & (ONE_HEAP if rest else NOTHING) and self._table.value(rest) == value:
                yield leaving(state, (rest,) if rest else ())
            if digit & TWO_HEAPS and value < 2**62:
                yield from (leaving(state, (part, rest - part)) for part in self._splits(rest, value))

    def why(self, state: int) -> str:
        self.value(state)
        if not (known := self._table.periodicity):
            return "from the table"
        if state < known.preperiod:
            return f"from the table, before the period {known.period} starts at heap {known.preperiod}"
        rise = f", each period adding {known.saltus}" if known.saltus else ""
        start = f"the period {known.period} that starts at heap {known.preperiod}{rise}"
        return f"from the residue {state % known.period}, by {start}"

    def verdict(self, parts: Sequence[int], misere: bool) -> Verdict | None:
        if not misere:
            return None
        require_searchable(self._game, parts)
        is_p, tops = self._misere.is_p, sorted(filter(None, parts))
        large = max(tops, default=0) > _LARGEST_SEARCHED
        if large and not self._game.splits and prod(top + 1 for top in tops) <= MOST_POSITIONS:
            table = sieved(self._game, tops)

            def is_p(heaps: Sequence[int]) -> bool:
                return bool(table[tuple(sorted([*heaps, 0])[-len(tops) :])])

        winning = (
            (index, move)
            for index, heap in enumerate(parts)
            for move in self.moves(heap)
            if is_p([*parts[:index], *move.to, *parts[index + 1 :]])
        )
        return Verdict("P" if is_p(parts) else "N", winning, "by exact search of misère play")

    def _reach(self, heap: int) -> None:
        table, given = self._table, self._given
        if given:  # the first period is then all that is tabulated
            last = given.preperiod + given.period
            while table.last < (wanted := min(heap, last)):
                before, table.periodicity = table.last, None  # one that merely shows is no theorem's
                table.search(wanted, MOST_STEPS, self._progress)
                if table.last == before:
                    break
            table.periodicity = given if table.last >= last else None
            if table.periodicity or heap <= table.last:
                return
        try:
            reach(table, heap, self._progress, _MOST_STEPS)
        except TooLarge as limit:
            if self._game.rule != "octal":
                raise
            raise TooLarge(f"{limit} {way_out(solve_command(self._game, '--to', str(LAST_HEAP)))}") from None

    def _splits(self, rest: int, value: int) -> Iterator[int]:
        """The smaller heaps of the splits of `rest` that have this value. Past the preperiod they recur."""
        half, known = (rest - self._game.unequal) // 2, self._table.periodicity
        start, period = (max(known.preperiod, 1), known.period) if known else (half + 1, 1)
        parts = np.arange(1, min(half, start + period - 1) + 1)
        near = min(rest, 2 * (start + period) + (rest - 2 * start) % period)  # whose larger heaps are alike
        found = parts[self._table.values_of(parts) ^ self._table.values_of(near - parts) == value].tolist()
        yield from found
        if recurring := [part for part in found if part >= start]:
            for shift in count(period, period):
                for part in recurring:
                    if part + shift > half:
                        return
                    yield part + shift

    def _heaps_of_value(self, value: int) -> list[int]:
        """The heaps of this nim-value, in order. With a saltus they are finitely many."""
        table, known = self._table, self._table.periodicity
        if not known:
            return [int(heap) for heap in np.flatnonzero(table.values == value)]
        heaps = [int(heap) for heap in np.flatnonzero(table.values[: known.preperiod] == value)]
        for heap in range(known.preperiod, known.preperiod + known.period):
            turns, remainder = divmod(value - table.value(heap), known.saltus)
            heaps += [heap + turns * known.period] if turns >= 0 and not remainder else []
        return sorted(heaps)


def leaving(heap: int, left: tuple[int, ...]) -> Move:
    """The move that leaves these heaps of one."""
    take, typed = heap - sum(left), " ".join(map(str, (heap, *left)))
    if len(left) < 2:
        return Move(f"take {take} from the heap of {heap}", f"{take} {heap}", left)
    if not take:
        return Move(f"split the heap of {heap} into {listing(left)}", typed, left)
    return Move(f"take {take} from the heap of {heap}, leaving {listing(left)}", f"{take} {typed}", left)


def listing(heaps: Sequence[int]) -> str:
    return " and ".join(filter(None, (", ".join(map(str, heaps[:-1])), str(heaps[-1]))))


def placed(name: str, game: HeapGame, state: str | None) -> tuple[str, HeapGame, str | None]:
    """A name such as kayles is shown as typed, and not as its octal code."""
    return name.lower() if name[0].isalpha() else str(game), game, state


def player(game: HeapGame, progress: Progress = silent, theorems: Theorems = NO_THEOREMS) -> HeapPlayer:
    values = (claim := theorems.about(game, "heap")) and claim.values
    given = values and ArithmeticPeriodicity(values.preperiod, values.period, values.saltus)
    return HeapPlayer(game, progress, given)
