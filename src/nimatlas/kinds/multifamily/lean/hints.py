"""The hints with which Lean decides linear conditions. It follows `library/Conditions.lean` closely."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from nimatlas.algebra.rows import Row, added
from nimatlas.kinds.multifamily.lean.facts import Facts, Sum, dot, opposite
from nimatlas.lean.files import NotExportable

KERNEL = "(by decide +kernel)"
MOST_STEPS = 280_000  # comparisons in one file
_MOST_FACTS, _LARGEST_MULTIPLIER, _MOST_TERMS, _MOST_BRANCHINGS, _LARGEST_COEFFICIENT = (
    1024,
    1023,
    63,
    63,
    32767,
)

_LONGEST_CHECK = 20_000  # comparisons, for the kernel's memory
_PIECE = 512  # hexadecimal digits

_Stream = list["tuple[int, int] | int"]  # a number with its width in bits, or the place of another stream


class Cond(NamedTuple):
    """A `Cond` of Lean. "le" says that its row is at least 0, "eq" that it is 0. An empty "and" is true."""

    kind: Literal["le", "eq", "not", "and", "or", "ite", "whole"]
    parts: "tuple[Cond, ...]" = ()
    row: Row = ()
    text: str = ""  # where the file spells it


class Stuck(Exception):
    """A check fails at this point."""

    def __init__(self, point: Row) -> None:
        self.point = point


@dataclass
class Work:
    """Comparisons, of which Lean decides about 2,000 a second."""

    limit: int = MOST_STEPS
    steps: int = 0

    def expect(self, more: int) -> None:
        if self.steps + more > self.limit:
            raise NotExportable(f"its words need more than {self.limit:,} comparisons, which is the limit")


class Goal:
    """One branch of a check. Its facts always have an integer solution."""

    def __init__(self, facts: Facts, slots: tuple[int, ...], work: Work, streams: list[_Stream]) -> None:
        self.facts, self._slots, self._work, self._streams = facts, slots, work, streams
        self._stream: _Stream = []
        self._first_step = work.steps
        streams.append(self._stream)

    @classmethod
    def start(cls, variables: int, digits: int, work: Work) -> "Goal":
        """Rows have the variables and then the digits. Lean's unknowns are 1, four digits, the variables."""
        slots = (0, *range(5, 5 + variables), *range(1, 1 + digits))
        return cls(Facts.none(variables + digits), slots, work, [])

    @property
    def point(self) -> Row:
        assert self.facts.point
        return self.facts.point

    def hints(self) -> str:
        """Those of the whole check, as a term."""
        if self._work.steps - self._first_step > _LONGEST_CHECK:
            raise NotExportable(
                f"one step of its proof needs more than {_LONGEST_CHECK:,} comparisons, which is the limit"
            )
        done: dict[int, tuple[int, int]] = {}
        for place in reversed(range(len(self._streams))):
            bits = width = 0
            for item in self._streams[place]:
                if isinstance(item, int):
                    inner, length = done.pop(item)
                    item = (length | inner << 24, length + 24)
                bits, width = bits | item[0] << width, width + item[1]
            done[place] = bits, width
        digits = f"{done[0][0]:x}"
        pieces = [f"0x{digits[max(end - _PIECE, 0) : end]}" for end in range(len(digits), 0, -_PIECE)]
        return "(joined [" + ",\n    ".join(pieces) + "])"

    def say(self, number: int, bits: int) -> None:
        self._stream.append((number, bits))

    def first(self) -> "Goal":
        """For the first check of `both`. The second goes on here."""
        self._stream.append(len(self._streams))
        return Goal(self.facts, self._slots, self._work, self._streams)

    def test(self, cond: Cond) -> "list[tuple[Goal, bool]]":
        """The branches in which the condition is settled, each with its truth."""
        match cond.kind:
            case "le":
                return self._sign(cond.row)
            case "eq":
                rows = cond.row, added((), cond.row, -1)
                return self.test(Cond("and", tuple(Cond("le", row=row) for row in rows)))
            case "not":
                return [(goal, not truth) for goal, truth in self.test(cond.parts[0])]
            case "ite":
                chosen = self.test(cond.parts[0])
                return [end for goal, truth in chosen for end in goal.test(cond.parts[2 - truth])]
            case "whole":
                return self._whole(cond.parts[0])
        going_on, waiting, settled = cond.kind == "and", [self], []
        for part in cond.parts:
            ends = [end for goal in waiting for end in goal.test(part)]
            settled += [end for end in ends if end[1] != going_on]
            if not (waiting := [goal for goal, truth in ends if truth == going_on]):
                break
        return settled + [(goal, going_on) for goal in waiting]

    def where(self, cond: Cond) -> "list[Goal]":
        return [goal for goal, truth in self.test(cond) if truth]

    def show(self, cond: Cond) -> "list[Goal]":
        return required(self.test(cond))

    def search(self, holding: Callable[[Row], tuple[int, Cond]]) -> "Iterator[tuple[Goal, int]]":
        """`holding` gives a condition that holds at a point, after its number."""
        waiting = [self]
        while waiting:
            goal = waiting.pop()
            number, cond = holding(goal.point)
            goal.say(number, 15)
            for end, truth in goal.test(cond):
                if truth:
                    yield end, number
                else:
                    waiting.append(end)

    def _whole(self, cond: Cond) -> "list[tuple[Goal, bool]]":
        """Tries the condition's branches apart, and keeps them only if they differ."""
        place, ends = (
            len(self._streams),
            (inner := Goal(self.facts, self._slots, self._work, self._streams)).test(cond),
        )
        if len(ends) > 1 and len({truth for _, truth in ends}) == 1:
            self._stream += [(0, 1) if ends[0][1] else (1, 2), place]
            return [(self, ends[0][1])]
        self.say(3, 2)
        self._stream += inner._stream
        inner._stream.clear()
        self.facts = inner.facts
        return [(self if goal is inner else goal, truth) for goal, truth in ends]

    def _sign(self, row: Row) -> "list[tuple[Goal, bool]]":
        self._work.expect(1)
        self._work.steps += 1
        truth = dot(row, self.point) >= 0
        here, there = (row, opposite(row)) if truth else (opposite(row), row)
        other = self.facts.including(there) if any(row[1:]) else Sum({len(self.facts.rows): 1})
        if isinstance(other, Sum) and other.multipliers[len(self.facts.rows)] <= _LARGEST_MULTIPLIER:
            self.say(*((0, 1) if truth else (1, 2)))
            self._excluded(other, len(self.facts.rows))
            return [(self, truth)]
        self.say(3, 2)
        same, point, ends = self.facts.including(here), self.point, []
        assert isinstance(same, Facts)
        vars(same)["point"] = point
        count = len(same.rows)
        for goal, facts, side in (
            (self.first(), same if truth else other, True),
            (self, other if truth else same, False),
        ):
            if isinstance(facts, Facts) and facts.point:
                goal.say(0, 1)
                goal.facts = facts
                ends.append((goal, side))
            else:
                goal.say(1, 1)
                goal._absurd(facts.core() if isinstance(facts, Facts) else facts, count, _MOST_BRANCHINGS)
        return ends

    def _absurd(self, facts: Facts | Sum, count: int, fuel: int) -> None:
        if isinstance(facts, Sum):
            self.say(0, 1)
            return self._excluded(facts, count)
        if not fuel or max(map(abs, row := facts.cut())) > _LARGEST_COEFFICIENT:
            raise NotExportable("no short reason was found why a thin region has no integer point")
        self.say(1, 1)
        for slot, coefficient in zip(self._slots, row, strict=True):
            if coefficient:
                self.say(1 | slot << 1 | (coefficient + _LARGEST_COEFFICIENT + 1) << 6, 22)
        self.say(0, 1)
        self.first()._absurd(facts.including(row), count + 1, fuel - 1)
        return self._absurd(facts.including(opposite(row)), count + 1, fuel - 1)

    def _excluded(self, found: Sum, count: int) -> None:
        """Lean has `count` facts, the newest first. A further one is the form that is excluded."""
        terms = [
            min(times - done, _LARGEST_MULTIPLIER) | (count - 1 - place) << 10
            for place, times in found.multipliers.items()
            if place < count
            for done in range(0, min(times, (_MOST_TERMS + 1) * _LARGEST_MULTIPLIER), _LARGEST_MULTIPLIER)
        ]
        if count > _MOST_FACTS or len(terms) > _MOST_TERMS:
            raise NotExportable("one step of its proof has too many inequalities, or too large multipliers")
        self.say(found.multipliers.get(count, 0) | len(terms) << 10, 16)
        self._stream += [(term, 20) for term in terms]


def implication(premise: Cond, conclusion: Cond, variables: int, work: Work) -> str:
    """The hints for Lean's `implies`."""
    root = Goal.start(variables, 0, work)
    for goal in root.where(premise):
        goal.show(conclusion)
    return root.hints()


def required(ends: Iterable[tuple[Goal, bool]], wanted: bool = True) -> list[Goal]:
    """The branches, in each of which the truth must be the one wanted."""
    goals = []
    for goal, truth in ends:
        if truth != wanted:
            raise Stuck(goal.point)
        goals.append(goal)
    return goals
