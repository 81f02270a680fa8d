"""The hints for the checks of one word. This follows `library/RegionWords.lean` step by step."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from nimatlas.algebra.rows import Row, added, unit_row
from nimatlas.kinds.multifamily.claims.certificate import RegionWord, Run
from nimatlas.kinds.multifamily.lean.facts import dot
from nimatlas.kinds.multifamily.lean.hints import Cond, Goal, Stuck, Work, required
from nimatlas.kinds.multifamily.prove.mixed_radix import minus as _minus
from nimatlas.lean.files import NotExportable

Number = tuple[Row, ...]

_NO_CARRY = 16  # of 5 bits
_BATCH = 2500  # comparisons


def minus(number: Number, other: Number, times: int = 1) -> Number:
    return tuple(_minus(number, other, times))


def _le(low: Row, high: Row, gap: int = 0) -> Cond:
    return Cond("le", row=added(added(high, low, -1), (-gap,)))


def _before(number: Number, other: Number) -> Cond:
    less = _le(number[0], other[0], 1)
    if len(number) == 1:
        return less
    return Cond("or", (less, Cond("and", (_le(number[0], other[0]), _before(number[1:], other[1:])))))


class Checks:
    """The word's rows are in `variables` variables, and then the digits."""

    def __init__(self, word: RegionWord, cap: int, variables: int, work: Work) -> None:
        self._word, self._cap, self._variables, self._work = word, cap, variables, work
        length = len(word.radices) + 1
        self._heap = tuple(unit_row(variables + place) for place in range(length))
        self.zero: Number = ((0,),) * length
        self.one: Number = (*self.zero[1:], (1,))
        self._cells = list(self._cells_of(word.runs, 0))
        self._carried, self._cell_at = cache(self._carried), cache(self._cell_at)  # type: ignore[method-assign]

    def obeys(self, region: Cond) -> Iterator[tuple[int, str]]:
        """For each batch of cells, their number and the hints."""
        waiting = self._cells[::-1]
        while waiting:
            root, first, count = self._start(), self._work.steps, 0
            goals = root.where(region)
            for goal in goals:
                self._check_numbers(goal)
            while waiting and (not count or self._work.steps - first < _BATCH):
                (rows, symbol), count = waiting.pop(), count + 1
                inside = Cond("and", (*(Cond("le", row=row) for row in rows), self._is_heap(self._heap)))
                for heaps in (heaps for goal in goals for heaps in goal.first().where(inside)):
                    self._mex(heaps, symbol, self._word.moves, set())
            yield count, root.hints()

    def _check_numbers(self, goal: Goal) -> None:
        radices = self._word.radices
        sound = (Cond("and", (_before(self.zero[-len(r) :], r), self._normal(r))) for r in radices)
        goal.first().show(Cond("and", tuple(sound)))
        moves = goal.first()
        for move in self._word.moves:
            required(self._natural(moves.first(), minus(move, self.one)))

    def starts(self, region: Cond, preperiod: Number, late: bool) -> str:
        root, period = self._start(), self._word.period
        spare = minus(minus((self._word.end, *self.zero[1:]), preperiod), period)
        prior = minus(preperiod, self.one)
        for goal in root.where(region):
            required(self._natural(goal.first(), minus(period, self.one)))
            required(self._natural(goal.first(), preperiod))
            room = goal.first()
            for move in (self.zero, *self._word.moves):
                required(self._natural(room.first(), minus(spare, move)))
            for end in required(self._natural(goal, prior), late):
                if late:
                    required(self._alike(end, prior, minus(prior, period, -1)), False)
        return root.hints()

    def repeats(self, region: Cond, preperiod: Number) -> str:
        root, heap, period = self._start(), self._heap, self._word.period
        cycled = minus(preperiod, period, -1)
        for goal in root.where(Cond("and", (region, self._is_heap(heap)))):
            for end, past in self._natural(goal.first(), minus(heap, cycled)):
                if past:
                    required(self._alike(end, heap, minus(heap, period)))
            short = [end for end, long in self._natural(goal, minus(heap, period)) if not long]
            waiting = [
                end
                for shift in short
                for end, positive in self._natural(shift, minus(heap, self.one))
                if positive
            ]
            for probe in self._word.probes:
                waiting = [end for shift in waiting for end in self._probed(shift, probe, cycled)]
            if waiting:
                raise Stuck(waiting[0].point)
        return root.hints()

    def _start(self) -> Goal:
        return Goal.start(self._variables, len(self._heap), self._work)

    def _probed(self, goal: Goal, probe: Number, cycled: Number) -> Iterator[Goal]:
        """The branches in which the probe does not rule the shift out."""
        for inside, is_heap in goal.test(Cond("whole", (self._is_heap(probe),))):
            for end, past in self._natural(inside, minus(probe, cycled)) if is_heap else [(inside, False)]:
                found = self._alike(end, probe, minus(probe, self._heap)) if past else [(end, True)]
                yield from (left for left, same in found if same)

    def _mex(self, goal: Goal, symbol: int, moves: Sequence[Number], seen: set[int]) -> None:
        if moves:
            for end, option in self._look(goal, minus(self._heap, moves[0])):
                self._mex(end, symbol, moves[1:], seen | {option})
        elif symbol != min({*range(self._cap)} - seen, default=self._cap):
            raise Stuck(goal.point)

    def _alike(self, goal: Goal, number: Number, other: Number) -> Iterator[tuple[Goal, bool]]:
        for known, symbol in self._look(goal, number):
            yield from ((end, symbol == second) for end, second in self._look(known, other))

    def _natural(self, goal: Goal, number: Number) -> Iterator[tuple[Goal, bool]]:
        return ((end, digits is not None) for end, digits in self._settle(goal, number))

    def _look(self, goal: Goal, number: Number) -> Iterator[tuple[Goal, int]]:
        for settled, digits in self._settle(goal, number):
            if digits is None:
                yield settled, self._cap
                continue
            for inside in settled.show(_le(digits[0], self._word.end, 1)):
                found = inside.search(lambda point, at=digits: self._cell_holding(at, point))  # type: ignore[misc]
                yield from ((end, self._cells[place][1]) for end, place in found)

    def _cell_holding(self, digits: Number, point: Row) -> tuple[int, Cond]:
        moved = (*point[: 1 + self._variables], *(dot(digit, point) for digit in digits))
        place = next(
            k for k, (rows, _) in enumerate(self._cells) if all(dot(row, moved) >= 0 for row in rows)
        )
        return place, self._cell_at(digits, place)

    def _cell_at(self, digits: Number, place: int) -> Cond:
        bounds = []
        for row in self._cells[place][0]:
            moved = row[: 1 + self._variables]
            for times, digit in zip(row[1 + self._variables :], digits, strict=False):
                moved = added(moved, digit, times) if times else moved
            bounds.append(Cond("le", row=moved))
        return Cond("and", tuple(bounds))

    def _settle(self, goal: Goal, number: Number) -> Iterator[tuple[Goal, Number | None]]:
        def holding(point: Row) -> tuple[int, Cond]:
            return (carries := self._carries(number, point)), self._carried(number, carries)[1]

        for normal, carries in goal.search(holding):
            digits = self._carried(number, carries)[0]
            yield from (
                (end, digits if sign else None) for end, sign in normal.test(Cond("le", row=digits[0]))
            )

    def _carries(self, number: Number, point: Row) -> int:
        """Those that make the number normal at a point."""
        radices = [[dot(row, point) for row in radix] for radix in self._word.radices]
        digits, units, carries = [dot(row, point) for row in number], [1], 0
        for radix in reversed(radices):
            units.insert(0, dot(tuple(radix), tuple(units)))
        for place, radix in enumerate(radices):
            times = -(dot(tuple(digits[1:]), tuple(units[place + 1 :])) // units[place])
            if abs(times) >= _NO_CARRY:
                raise NotExportable("a sum of digits has too many carries")
            digits, carries = (
                list(added(digits[1:], radix, times)),
                carries | (times + _NO_CARRY) << 5 * place,
            )
        return carries

    def _carried(self, number: Number, carries: int) -> tuple[Number, Cond]:
        """The number after these carries, and the condition that it is normal."""
        for place, radix in enumerate(self._word.radices):
            number = minus(
                number,
                (*self.zero[:place], (1,), *minus(self.zero[place + 1 :], radix)),
                (carries >> 5 * place) % 32 - _NO_CARRY,
            )
        return number, self._normal(number)

    def _normal(self, number: Number) -> Cond:
        radices = self._word.radices[len(self._heap) - len(number) :]
        parts = ((Cond("le", row=number[-len(r)]), _before(number[-len(r) :], r)) for r in radices)
        return Cond("and", tuple(part for pair in parts for part in pair))

    def _is_heap(self, number: Number) -> Cond:
        return Cond(
            "and", (self._normal(number), Cond("le", row=number[0]), _le(number[0], self._word.end, 1))
        )

    def _cells_of(self, then: int | Sequence[Run], place: int) -> Iterator[tuple[list[Row], int]]:
        """All the runs of one digit start at fractions over the same number."""
        if isinstance(then, int):
            yield [], then
            return
        key = added((), self._heap[place], then[-1].over)
        for run, (start, stop) in zip(
            then, pairwise([None, *(run.start for run in then[1:]), None]), strict=True
        ):
            bounds = [_le(start, key).row] if start else []
            bounds += [_le(key, stop, 1).row] if stop else []
            yield from ((bounds + rows, symbol) for rows, symbol in self._cells_of(run.then, place + 1))
