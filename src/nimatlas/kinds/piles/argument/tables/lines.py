"""A strategy table as it is shown. Where the game is symmetric, a *line* stands for several rows: its images.

>>> from nimatlas.kinds.piles.argument.tables.tidying import read
>>> line = Line(read("a > b"), (read("b"), read("b")))
>>> [image.row for image in images(line, "ab", "symmetric")]
[Row(when='a > b', to=('b', 'b')), Row(when='a < b', to=('a', 'a'))]
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.formulas.tree import (
    Condition,
    Not,
    Truth,
    Variable,
    substitute,
)
from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.arguments import Row
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.tables.sample import only, spread
from nimatlas.kinds.piles.argument.tables.targets import Target
from nimatlas.kinds.piles.argument.tables.tidying import chain, text_of, tidy
from nimatlas.kinds.piles.prove.strategy.checker import Task, check
from nimatlas.kinds.piles.prove.strategy.conditions import is_joint, joint_moves, moved
from nimatlas.kinds.piles.rules.game import Symmetry
from nimatlas.kinds.piles.rules.moves import generators, reordering, turned

_MOST_ROWS = 400  # of one line


class Line(NamedTuple):
    when: Condition
    to: Target

    @property
    def row(self) -> Row:
        return Row(when=text_of(self.when), to=tuple(map(text_of, self.to)))


@dataclass(frozen=True)
class Strategy:
    """A table that the checker has accepted. Each of the `orbits` has a line first, and then its images."""

    orbits: tuple[tuple[Line, ...], ...]
    symmetry: Symmetry | None = None

    @classmethod
    def checked(cls, task: Task, lines: Iterable[Line], symmetry: Symmetry | None) -> "Strategy":
        found = cls(tuple(images(line, task.game.variables, symmetry) for line in lines), symmetry)
        check(task, found.rows)
        return found

    @property
    def lines(self) -> list[Line]:
        return [orbit[0] for orbit in self.orbits]

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(line.row for orbit in self.orbits for line in orbit)


def images(line: Line, piles: str, symmetry: Symmetry | None) -> tuple[Line, ...]:
    def key(line: Line) -> object:
        return frozenset(chain(tidy(line.when), "and")), tuple(map(tidy, line.to))

    found, seen = [line], {key(line)}
    for (when, to), order in ((old, order) for old in found for order in generators(len(piles), symmetry)):
        renamed = {pile: Variable(piles[k]) for pile, k in zip(piles, order, strict=True)}
        after = tuple(tidy(substitute(to[order.index(k)], renamed)) for k in range(len(piles)))
        if (
            key(image := Line(tidy(substitute(when, renamed)), after)) not in seen
            and len(found) <= _MOST_ROWS
        ):
            seen.add(key(image))
            found.append(image)
    found.sort(key=lambda image: [new == Variable(old) for new, old in zip(image.to, piles, strict=True)])
    return tuple(found[:1] if line.when == Truth(True) else found)


def is_kept(task: Task, test: Condition, order: list[int]) -> bool:
    """Whether it is shown to stay true in the region when the piles are put in this order."""
    image = moved(task.game, test, [Variable(task.game.variables[k]) for k in order])
    with suppress(NotProved, InputError):
        return bool(tidy(image) == tidy(test)) or task.logic.never(task.region, test, Not((image,)))
    return False


def symmetry_of(task: Task) -> Symmetry | None:
    """The moves have it, and so has the task. A reader may then try a line's images in any order."""
    game, columns = task.game, spread(task.letters)
    piles, fixed = game.variables, range(game.piles, game.piles + len(game.parameters))

    def is_alike(order: list[int]) -> bool:
        moves = joint_moves(game).loose if is_joint(game) else None
        return moves is not None and moves.is_equal(turned(moves, reordering([*order, *fixed])))

    def keeps(order: list[int]) -> bool:
        other = columns | {pile: columns[piles[k]] for pile, k in zip(piles, order, strict=True)}
        if not np.array_equal(values(task.region, columns), values(task.region, other)):
            return False
        here, there = (only(each, task.region) for each in (columns, other))
        tests = (task.owed, task.target)
        if not all(np.array_equal(values(test, here), values(test, there)) for test in tests):
            return False
        return all(is_kept(task, test, order) for test in (task.region, *tests))

    for symmetry in ("symmetric", "cyclic") if game.piles > 1 else ():
        orders = generators(game.piles, symmetry)
        if all(map(keeps, orders)) and (game.symmetry == symmetry or all(map(is_alike, orders))):
            return symmetry
    return None
