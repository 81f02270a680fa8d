"""Find a short strategy table, and have it checked.

On a sample of positions, each row in turn is the guessed move and the short condition that serve most of the
positions left. A position at which the checker finds a fault joins the sample.

>>> from nimatlas.kinds.piles.prove.strategy.logic import Logic
>>> from nimatlas.kinds.piles.rules.names import canonical_game
>>> game = canonical_game("two-row-chomp", 2)
>>> table_for(Task.of_outcomes(game, Logic(game), read("a == b + 1"), False)).rows
(Row(when='a == b', to=('a', 'b - 1')), Row(when='a > b + 1', to=('b + 1', 'b')))
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, reduce
from operator import and_

import numpy as np

from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.formulas.tree import (
    Condition,
    Number,
    Variable,
)
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.tables.lines import Line, Strategy, images, symmetry_of
from nimatlas.kinds.piles.argument.tables.sample import (
    Sample,
    conjunction,
    only,
    plain_tests,
    tests_in,
)
from nimatlas.kinds.piles.argument.tables.targets import Target, balances, targets
from nimatlas.kinds.piles.argument.tables.tidying import (
    chain,
    junction,
    read,
    text_of,
    tidy,
)
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.division.games import every_rule
from nimatlas.kinds.piles.prove.strategy.checker import Gap, Task
from nimatlas.kinds.piles.prove.strategy.conditions import is_move, moved
from nimatlas.kinds.piles.rules.game import PileGame, Symmetry

_ROUNDS = 8  # of guessing, after which conditions are exact
_EXACT_ROUNDS = 6
_MOST_LINES = 24
_TRIED = 8  # moves, for each line
_LINE, _PLAIN = 60, 18  # characters of a test that leaves room for its move, and of a plain test
_PLAIN_LINE = 40


def table_for(task: Task, whens: Sequence[Condition] = ()) -> Strategy | None:
    """A table that starts with the conditions `whens` is tried first."""
    with suppress(NotProved, InputError):
        with bounded_work():
            symmetry = symmetry_of(task)
        game, sample = task.game, Sample.of(task)
        guesses = list(dict.fromkeys(targets(task, game.rules if symmetry else every_rule(game))))
        for done in range(_ROUNDS + _EXACT_ROUNDS):
            search = _Search(task, sample, guesses, symmetry)
            lines = (done < _ROUNDS and search.shortest(whens)) or search.lines(None)
            if lines is None:
                return None
            try:
                return Strategy.checked(task, lines, symmetry)
            except Gap as gap:
                sample = sample.near(gap.point)
    return None


class _Search:
    def __init__(
        self,
        task: Task,
        sample: Sample,
        guesses: list[Target],
        symmetry: Symmetry | None,
    ) -> None:
        self._task, self._sample, self._symmetry = task, sample, symmetry
        self._wins = {to: wins for to in guesses if (wins := self._wins_of(to))}
        self._hinted = [tidy(compared(rest, "<", term)) for term, rest in balances(task.target)]

    @cached_property
    def _shared(self) -> dict[int, Condition]:
        return self._distinct([*tests_in(self._task.target), *plain_tests(self._task, [self._task.target])])

    def shortest(self, whens: Sequence[Condition]) -> list[Line] | None:
        """Few lines are sought first. If they are hard to read, plain ones may be shorter in all."""
        if (first := self._under(whens)) and (found := self.lines(_LINE, first)):
            return found
        found = self.lines(_LINE)
        if found and all(_length(line) <= _PLAIN_LINE for line in found):
            return found
        tables = filter(None, (found, self.lines(_PLAIN)))
        return min(
            tables, key=lambda lines: sum(_length(line) ** 2 + _PLAIN_LINE**2 for line in lines), default=None
        )

    def _under(self, whens: Sequence[Condition]) -> list[Line] | None:
        found, done = [], set[Condition]()
        for when in (when for when in whens if when not in done and self._sample.where(when)):
            right = [to for to, wins in self._wins.items() if not self._sample.where(when) & ~wins]
            if not right:
                return None
            found.append(Line(when, min(right, key=_size)))
            done.update(image.when for image in self._images(found[-1]))
        return found

    def _wins_of(self, to: Target) -> int:
        """The positions from which it is a move to the target."""
        task, sample = self._task, self._sample
        with suppress(InputError):
            after = {x: values(pile, sample.columns) for x, pile in zip(task.game.variables, to, strict=True)}
            places = (
                {"#": np.arange(sample.size)} | sample.columns | {f"{x}'": pile for x, pile in after.items()}
            )
            places = {name: np.broadcast_to(column, sample.size) for name, column in places.items()}
            primed = _primed(task.game, to)
            reached = only(places, _move(task.game, primed), moved(task.game, task.target, primed))
            return sample.bits(np.isin(np.arange(sample.size), reached["#"]))
        return 0

    def _distinct(self, tests: Iterable[Condition]) -> dict[int, Condition]:
        """One test for each set of positions: the first."""
        found: dict[int, Condition] = {}
        for test in tests:
            if 0 < (bits := self._sample.where(test)) < self._sample.everything:
                found.setdefault(bits, test)
        return found

    def lines(self, room: int | None, first: Sequence[Line] = ()) -> list[Line] | None:
        """`room` is the length of the longest test. With none, a condition says that its move is right."""
        sample, found, exact = self._sample, list(first), room is None
        unserved, needed, alone = sample.everything, sample.where(self._task.needed), not first
        for image in (image for line in first for image in self._images(line)):
            unserved &= ~sample.where(image.when)
        while unserved & needed:
            line = self._exact(unserved) if room is None else self._best(unserved, room)
            if line is None or len(found) == _MOST_LINES * (1 + exact):
                return None
            served = reduce(int.__or__, (sample.where(image.when) for image in self._images(line)))
            if not served & unserved:
                return None
            unserved, alone = unserved & ~served, alone and not sample.where(line.when) & ~self._wins[line.to]
            found.append(line)
        found = sorted(found, key=lambda line: len(text_of(line.when))) if alone else found
        return _merged(found) if alone or not (self._symmetry or first) else found

    def _images(self, line: Line) -> tuple[Line, ...]:
        return images(line, self._task.game.variables, self._symmetry)

    def _ranked(self, left: int) -> list[Target]:
        useful = (to for to, wins in self._wins.items() if wins & left)
        return sorted(useful, key=lambda to: (-(self._wins[to] & left).bit_count(), _size(to)))

    def _conditions(self, to: Target) -> tuple[Condition, Condition]:
        """That it is a move, and that it reaches the target."""
        return tidy(is_move(self._task.game, to)), tidy(moved(self._task.game, self._task.target, to))

    def _exact(self, left: int) -> Line | None:
        for to in self._ranked(left):
            tests = (test for whole in self._conditions(to) for test in chain(whole, "and"))
            idle = {read(f"{letter} >= 0") for letter in self._task.letters}
            return Line(junction("and", (test for test in tests if test not in idle)), to)
        return None

    def _best(self, left: int, room: int) -> Line | None:
        best, most, seen = None, 0.0, set[int]()
        for to in self._ranked(left):
            wins = self._wins[to]
            if (wins & left).bit_count() <= most or len(seen) == _TRIED:
                break
            if wins & left in seen:
                continue
            seen.add(wins & left)
            own = self._conditions(to)
            whole = [part for one in own for part in chain(one, "and") if len(text_of(part)) <= _LINE]
            clauses = [part for one in whole for part in chain(one, "or")]
            tests = self._distinct([*self._hinted, *tests_in(*own), *clauses, *whole])
            tests |= {bits: test for bits, test in self._shared.items() if _is_better(test, tests.get(bits))}
            tests = {bits: test for bits, test in tests.items() if len(text_of(test)) <= room}
            if (chosen := conjunction(tests, wins & left, left & ~wins)) is None:
                continue
            served = reduce(and_, chosen, left)
            sure = conjunction(tests, served, self._sample.everything & ~wins)
            if sure is not None and len(sure) <= max(1, len(chosen)) and reduce(and_, sure, left) == served:
                chosen = sure  # a condition that leans on no earlier row
            when = self._sample.pruned(junction("and", sorted((tests[bits] for bits in chosen), key=text_of)))
            held = reduce(and_, chosen, self._sample.everything)
            line = Line(when, self._sample.plainest(to, served if held & ~wins else held))
            self._wins[line.to] = self._wins.get(line.to) or self._wins_of(line.to)
            worth = served.bit_count() / (1 + (_length(line) / (2 * room)) ** 2)
            if worth > most:
                best, most = line, worth
        return best


def _primed(game: PileGame, to: Target) -> tuple[Number, ...]:
    return tuple(
        x if x == Variable(pile) else Variable(pile + "'") for pile, x in zip(game.variables, to, strict=True)
    )


@lru_cache(maxsize=256)
def _move(game: PileGame, to: Target) -> Condition:
    with bounded_work():
        return is_move(game, to)


def _length(line: Line) -> int:
    return len(text_of(line.when)) + _size(line.to)


def _size(to: Target) -> int:
    return sum(len(text_of(pile)) for pile in to)


def _is_better(shared: Condition, own: Condition | None) -> bool:
    """A move's own test says why the move is right, so it gives way only to one that is far shorter."""
    return own is None or len(text_of(shared)) + 4 < len(text_of(own))


def _merged(lines: list[Line]) -> list[Line]:
    """Neighbours with the same move become one line, if it is short."""
    found = lines[:1]
    for line in lines[1:]:
        either = junction("or", [found[-1].when, line.when])
        if line.to == found[-1].to and len(text_of(either)) <= _LINE:
            found[-1] = Line(either, line.to)
        else:
            found.append(line)
    return found
