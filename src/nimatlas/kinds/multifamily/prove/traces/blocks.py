"""Apply a rule heap by heap, on blocks whose runs start at forms, so that one table serves a whole region.

A block is a list of runs of its digit. Each run has a start and a *cycle* of k blocks of the next level: its
digit start + k*n + j holds the cycle's block j, with n for the variable that counts turns. The inner starts
may have that variable in them, and then *drift*. Starts never decrease, and a run may be empty.

The next blocks are computed at the digits d + s*t, ..., d + s*t + s - 1, with a variable t, as if the last
run went on up to them. If they come out as that run says, then by induction on t it does go on, for as long
as the notes hold. They are affine in t, so it is enough that they hold at both ends.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from math import lcm
from typing import Any

from nimatlas.algebra.verdict import Budget, Undecided, require
from nimatlas.kinds.multifamily.prove.traces.forms import LOOPS, Notes
from nimatlas.kinds.multifamily.prove.traces.radix import OWN, Cells, Number, Plan, Radix, Zone
from nimatlas.kinds.multifamily.prove.traces.repeats import LOOK_BACK, repeat

_LONGEST_STEP = 60  # blocks
_BLOCK_STEPS = 4  # of the budget, for a block above the lowest level

Block = Any
"""A cell, or the starts of runs and their cycles."""


class Drifting(tuple[Block, ...]):
    """A cycle that may have its turns in it."""


class Blocks:
    def __init__(self, radix: Radix, budget: Budget) -> None:
        self.radix, self.forms, self.budget = radix, radix.forms, budget
        self._known: dict[tuple[Plan, tuple[Block, ...]], tuple[Block, Notes]] = {}
        self._turned: dict[tuple[int, ...], tuple[Drifting, Block]] = {}  # the cycle is held, to keep its id

    def block(self, plan: Plan | Cells, sources: tuple[Block, ...]) -> Block:
        if isinstance(plan, Cells):
            return plan[sources]
        forms = self.forms
        if (known := self._known.get((plan, sources))) is None:
            outer, forms.pending = forms.pending, (set(), set())
            starts, cycles = runs = list[int](), list[Block]()
            if plan.level and isinstance(plan.zones[0].below, Cells):
                self._fill_cells(plan, sources, runs)
            else:
                for _ in self.fill(plan, sources, runs):
                    pass
            known = self._known[plan, sources] = (tuple(starts), tuple(cycles)), forms.pending
            forms.pending = outer
        for notes, more in zip(forms.pending, known[1], strict=True):
            notes |= more
        return known[0]

    def fill(self, plan: Plan, sources: Sequence[Block], runs: Block) -> Iterator[int | None]:
        """Append runs, and say after each step where they end. None is for a last run that never does."""
        forms, level, (starts, cycles) = self.forms, plan.level, runs
        every = [*sources, runs]
        digit, recent = plan.begin, list[Block]()  # the blocks just before that digit
        for zone in plan.zones:
            stride = 1
            while zone.end is None or forms.less(digit, zone.end):
                stride = lcm(stride, len(cycles[-1]) if cycles else 1)
                outer, forms.pending = forms.pending, (set(), set())
                foreseen, differs = self._ahead(level, zone, every, digit, stride)
                steps, longer = forms.close(level, outer, leap=foreseen == stride)
                if steps is None:
                    yield None
                    return
                end = forms.kept(digit + foreseen * steps)
                spans = (end - digit, end - starts[-1]) if foreseen else ()
                if any(span & forms.variable or forms.value(span) > LOOK_BACK for span in spans):
                    recent = []
                elif foreseen:
                    recent += [self.at(level, runs, d) for d in range(digit, end, forms.one)]
                digit, stride = end, stride * longer if stride * longer <= _LONGEST_STEP else 1
                if differs:
                    recent = [*recent[-LOOK_BACK:], self._computed(level, zone, every, digit)]
                    if not starts or recent[-1] != self.at(level, runs, digit):
                        self._store(level, runs, recent, digit + forms.one)
                    digit, stride = digit + forms.one, 1
                yield digit
            forms.note(zone.end - digit)
            digit = zone.end

    def at(self, level: int, runs: Block, digit: int) -> Block:
        """The block at a digit that lies before the runs' end."""
        forms, (starts, cycles) = self.forms, runs
        run = self._run_at(starts, digit)
        if type(cycle := cycles[run]) is tuple and len(cycle) == 1:
            return cycle[0]
        turns, place = forms.divided(digit - starts[run], len(cycle))
        if not isinstance(cycle, Drifting):
            return cycle[place]
        if (key := (level, id(cycle), place, turns)) not in self._turned:
            self._turned[key] = cycle, self.put(cycle[place], LOOPS + level, forms.kept(turns))
        return self._turned[key][1]

    def last_mark(self, block: Block, limit: Number) -> Number | None:
        """The last heap with the symbol 1 that comes before a limit, up to which the block is written."""
        forms, units = self.forms, self.radix.units
        if isinstance(block, bytes):
            place = block.rfind(1, 0, forms.value(limit[0]))
            return None if place < 0 else (place * forms.one,)
        level, (starts, cycles) = len(units) + 1 - len(limit), block
        digit, inner = limit[0], limit[1:]
        if not self.radix.before(self.radix.zero(inner), inner):
            digit, inner = digit - forms.one, units[level]
        while not forms.less(digit, starts[0]):
            self.budget.spend(1)
            run = self._run_at(starts, digit)
            if not any(map(_has_mark, cycles[run])):
                digit = starts[run]
            elif found := self.last_mark(self.at(level, block, digit), inner):
                return digit, *found
            digit, inner = digit - forms.one, units[level]
        return None

    def _ahead(
        self, level: int, zone: Zone, sources: Sequence[Block], digit: int, stride: int
    ) -> tuple[int, bool]:
        """How many blocks of a step the last run foresees, and whether the zone has one more that differs."""
        forms, runs = self.forms, sources[OWN]
        for place in range(stride):
            here = digit + place * forms.one + stride * forms.unit(level)
            if zone.end is not None and not forms.less(here, zone.end):
                return place, False
            if not runs[0] or self._computed(level, zone, sources, here) != self.at(level, runs, here):
                return place, True
        return stride, False

    def _computed(self, level: int, zone: Zone, sources: Sequence[Block], digit: int) -> Block:
        self.budget.spend(_BLOCK_STEPS)
        read = [self.at(level, sources[source], digit + change) for source, change in zone.reads]
        return self.block(zone.below, tuple(read))

    def _store(self, level: int, runs: Block, recent: list[Block], end: int) -> None:
        """The last recent block is new. It starts a run, or one that began a little before."""
        forms, (starts, cycles) = self.forms, runs
        length, count = repeat(forms, recent, at_top=not level)
        start, blocks = end - count * forms.one, recent[-count:]
        cycle = tuple(blocks[:length])
        if count > 1 and cycle != tuple(blocks[length : 2 * length]):
            turns = forms.unit(LOOPS + level)
            cycle = Drifting(
                self._drifting(*pair, turns) for pair in zip(cycle, blocks[length:], strict=False)
            )
        while count > 1 and starts and not forms.less(starts[-1], start):
            del starts[-1], cycles[-1]
        starts.append(forms.kept(start))
        cycles.append(cycle)
        if count > 1:
            stored = [self.at(level, runs, digit) for digit in range(start, end, forms.one)]
            require(stored == blocks, "a loop does not give the blocks that it stands for")

    def _fill_cells(self, plan: Plan, sources: Sequence[Block], runs: Block) -> None:
        """As `fill`, for cells: the one that is written stays until one that is read changes."""
        forms, (starts, cycles), every = self.forms, runs, [*sources, runs]
        half, digit, notes, last, steps = forms.half, plan.begin, list[int](), None, 0
        for end, reads, cells in plan.zones:
            assert end is not None and isinstance(cells, Cells)
            lists = [(every[source][0], every[source][1], change) for source, change in reads]
            while end - digit > half:
                read, ends, steps = [], [end], steps + 1
                for its_starts, its_cycles, change in lists:
                    after = bisect_right(its_starts, digit + change + half)
                    read.append(its_cycles[after - 1][0])
                    notes.append(digit + change - its_starts[after - 1])
                    if after < len(its_starts):
                        ends.append(its_starts[after] - change)
                if (cell := cells[tuple(read)]) != last:
                    ends += [digit - change for its_starts, _, change in lists if its_starts is starts]
                    starts.append(forms.kept(digit))
                    cycles.append((last := cell,))
                stop = min(ends)
                notes += [other - stop for other in ends]
                notes.append(stop - digit)
                if steps > self.budget.steps:
                    self.budget.spend(steps)
                digit = stop
            notes.append(digit - end)
            digit = end
        self.budget.spend(steps)
        forms.note(*set(notes))

    def _run_at(self, starts: Sequence[int], digit: int) -> int:
        forms = self.forms
        if not (after := bisect_right(starts, digit + forms.half)):
            raise Undecided("a heap lies before the table")
        if after < len(starts):
            forms.note(digit - starts[after - 1], starts[after] - digit - forms.one)
        else:
            forms.note(digit - starts[after - 1])
        return after - 1

    def put(self, block: Block, field: int, value: int) -> Block:
        if isinstance(block, bytes):
            return block
        starts, cycles = self.forms.put(block[0], field, value), block[1]
        if not isinstance(cycles[0][0], bytes):
            cycles = tuple([type(cycle)([self.put(b, field, value) for b in cycle]) for cycle in cycles])
        return starts, cycles

    def _drifting(self, block: Block, later: Block, turns: int) -> Block:
        if isinstance(block, bytes):
            return block
        forms, pairs = self.forms, zip(block[0], later[0], strict=True)
        starts = tuple(forms.kept(start + forms.value(moved - start) * turns) for start, moved in pairs)
        return starts, tuple(
            type(cycle)(self._drifting(*pair, turns) for pair in zip(cycle, other, strict=True))
            for cycle, other in zip(block[1], later[1], strict=True)
        )


def _has_mark(block: Block) -> bool:
    if isinstance(block, bytes):
        return 1 in block
    return any(_has_mark(inner) for cycle in block[1] for inner in cycle)
