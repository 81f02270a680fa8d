"""What is known in one case of a search, and a *model*: whole numbers that meet its inequalities."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nimatlas.lean.linear.facts import Both, Either, Fact, Form, Inequality, Instance, Table
from nimatlas.lean.linear.simplex import Corner


class Place(NamedTuple):
    """Of a fact: what put it in Lean's list, and the way through each "and" in it, as bits."""

    holder: object
    way: int = 0
    length: int = 0
    is_scaled: bool = False  # it is taken times the unit

    def side(self, bit: int) -> "Place":
        return Place(self.holder, self.way | bit << self.length, self.length + 1)


Waiting = tuple[Either | Instance, Place]  # not yet taken apart


class Model(dict[int, int]):
    """An unknown that no inequality mentions has the value that its definition gives."""

    def __init__(self, table: Table, values: Form) -> None:
        super().__init__(values)
        self._table, self.truths = table, dict[object, bool]()

    def __missing__(self, unknown: int) -> int:
        if unknown < 0:
            return self[~unknown] * self.at(self._table.unit)
        if unknown not in self._table.named:
            return 0
        name, *parts = self._table.named[unknown]
        x, y = map(self.at, parts)
        return self.setdefault(
            unknown, min(x, y) if name == "min" else max(x, y) if name == "max" else y and x // y
        )

    def at(self, form: Form) -> int:
        return sum([c * self[i] for i, c in form.items()])

    def holds(self, fact: Fact | Instance) -> bool:
        if isinstance(fact, list):
            return all(map(self.holds, fact))
        if (truth := self.truths.get(fact)) is None:
            if isinstance(fact, Inequality):
                truth = self.at(fact.row) >= 0
            elif isinstance(fact, Both):
                truth = (fact.is_aside or self.holds(fact.first)) and self.holds(fact.second)
            elif isinstance(fact, Either):
                truth = self.holds(fact.first) or self.holds(fact.second)
            else:
                truth = self.holds(fact.fact)
            self.truths[fact] = truth
        return truth

    def broken(self, waiting: Iterable[Waiting]) -> list[Waiting]:
        return [one for one in waiting if not self.holds(one[0])]

    def reasons(self, fact: Fact) -> Iterator[Inequality]:
        """Some inequalities that make it hold, if it does."""
        if isinstance(fact, Inequality):
            yield from [fact] * self.holds(fact)
        elif isinstance(fact, Either):
            yield from self.reasons(fact.first if self.holds(fact.first) else fact.second)
        elif isinstance(fact, Both) and self.holds(fact):
            yield from () if fact.is_aside else self.reasons(fact.first)
            yield from self.reasons(fact.second)


@dataclass
class Known:
    inequalities: list[tuple[Inequality, Place]]
    waiting: list[Waiting]
    least: dict[frozenset[tuple[int, int]], int]  # of each direction
    unknowns: set[int]
    corner: Corner
    depth: int = 0

    def copy(self) -> "Known":
        return Known(
            [*self.inequalities],
            [*self.waiting],
            {**self.least},
            {*self.unknowns},
            self.corner,
            self.depth + 1,
        )

    def has(self, inequality: Inequality) -> bool:
        direction, _, least = inequality.bound
        return self.least.get(direction, least - 1) >= least

    def ways(self, fact: Fact | Instance, counted: dict[object, int]) -> int:
        """Roughly, its cases that no known bound rules out."""
        if isinstance(fact, list):
            return min((self.ways(instance, counted) for instance in fact), default=1)
        if (count := counted.get(fact)) is None:
            if isinstance(fact, Inequality):
                _, back, least = fact.bound
                count = int(self.least.get(back, -least) + least <= 0)
            elif isinstance(fact, Both):
                first = 1 if fact.is_aside else self.ways(fact.first, counted)
                count = first and first * self.ways(fact.second, counted)
            elif isinstance(fact, Either):
                count = self.ways(fact.first, counted) + self.ways(fact.second, counted)
            else:
                count = self.ways(fact.fact, counted)
            counted[fact] = count
        return count
