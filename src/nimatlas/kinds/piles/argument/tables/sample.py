"""Some positions at which a table owes a move. A set of them is a number, with one bit for each.

>>> from nimatlas.kinds.piles.prove.strategy.logic import Logic
>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> game = read_rules("a -> a-1")
>>> sample = Sample.of(Task.of_outcomes(game, Logic(game), read("a % 2 == 0"), False))
>>> sample.where(read("a < 6")).bit_count()
3
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import combinations, permutations, product
from operator import and_
from random import Random
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.formulas.tree import Condition, Constant, Node, Number, Operation, Variable, walk
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.tables.targets import Target
from nimatlas.kinds.piles.argument.tables.tidying import (
    chain,
    combined,
    form_of,
    junction,
    negated,
    read,
    sum_of,
    text_of,
    tidy,
)
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.strategy.checker import Task
from nimatlas.kinds.piles.prove.strategy.logic import operators

Columns = dict[str, NDArray[np.int64]]

_CUBE = 3000  # positions near the origin
_SCATTERED = 700  # at each of the scales
_SCALES = (12, 40, 150)
_BEAM, _MOST_TESTS = 3, 4


def only(columns: Columns, *conditions: Node) -> Columns:
    for condition in conditions:
        if len(first := next(iter(columns.values()))):
            kept = np.broadcast_to(values(condition, columns), first.shape).astype(bool)
            columns = {letter: column[kept] for letter, column in columns.items()}
    return columns


def spread(letters: str) -> Columns:
    """A cube at the origin, and points that are scattered further out, in which letters often agree."""
    side = max(2, min(200, int(_CUBE ** (1 / len(letters)))))
    cube = np.indices((side,) * len(letters)).reshape(len(letters), -1)
    draw = np.random.RandomState(0)
    far = np.hstack([draw.randint(0, scale, (len(letters), _SCATTERED)) for scale in _SCALES])
    far = np.where(draw.randint(0, 6, far.shape) == 0, far[-1] + draw.randint(0, 2, far.shape), far)
    return dict(zip(letters, np.unique(np.hstack([cube, far]), axis=1), strict=True))


class Sample:
    def __init__(self, task: Task, columns: Columns) -> None:
        self._task, self.columns = task, only(columns, task.region, task.owed)
        self.size = len(self.columns[task.letters[0]])
        self.everything, self._known = (1 << self.size) - 1, dict[Node, int]()

    @classmethod
    def of(cls, task: Task) -> Self:
        return cls(task, spread(task.letters))

    def near(self, point: Mapping[str, int]) -> "Sample":
        """With this point too, and some round it."""
        draw, columns = Random(self.size), {}
        for letter, column in self.columns.items():
            size = point[letter]
            more = [size, *(max(0, size * (1 + k % 3) + draw.randint(-3, 3)) for k in range(90))]
            columns[letter] = np.concatenate([column, more])
        return Sample(self._task, columns)

    def bits(self, truths: Any) -> int:
        flags = np.broadcast_to(truths, self.size).astype(bool)
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def where(self, condition: Node) -> int:
        """Nowhere, if it lacks a value at one of the positions."""
        if condition not in self._known:
            try:
                self._known[condition] = self.bits(values(condition, self.columns)) if self.size else 0
            except InputError:
                self._known[condition] = 0
        return self._known[condition]

    def pruned(self, when: Condition) -> Condition:
        """Without the tests that follow from its others."""
        for test in chain(when, "and")[::-1]:
            fewer = junction("and", (other for other in chain(when, "and") if other != test))
            when = fewer if self.where(fewer) == self.where(when) else when
        return when

    def plainest(self, to: Target, used: int) -> Target:
        """The same move at the positions where it is `used`."""
        for place, pile in enumerate(self._task.game.variables):
            inner = [part for part in walk(to[place]) if isinstance(part, Number)]
            form = form_of(to[place])
            unreduced = [
                sum_of(combined((1, form), (-times, {term: 1}), (times, form_of(term.parts[0]))))
                for term, times in form.items()
                if isinstance(term, Operation) and term.operator == "%"
            ]
            is_step = not tidy(Operation("-", (to[place], Variable(pile)))).variables
            for plain in (
                () if is_step else (Variable(pile), *map(Constant, range(4)), *inner[::-1], *unreduced)
            ):
                same = self.where(compared(plain, "==", to[place]))
                if len(text_of(plain)) < len(text_of(to[place])) and not used & ~same:
                    to = (*to[:place], plain, *to[place + 1 :])
        return to


def tests_in(*conditions: Node) -> Iterator[Condition]:
    """The comparisons that they are made of, each also turned round."""
    for node in (node for condition in conditions for node in walk(tidy(condition))):
        is_plain = not any(isinstance(part, tree.Choice) for part in walk(node))
        if isinstance(node, tree.Comparison | tree.Membership) and is_plain:
            yield from (node, negated(node))
            if isinstance(node, tree.Comparison) and node.signs == ("==",):
                yield from (tidy(tree.Comparison((sign,), node.parts)) for sign in "<>")


def plain_tests(task: Task, conditions: Iterable[Node]) -> Iterator[Condition]:
    """Small bounds and differences, and the residues by each divisor that the conditions have."""
    nodes = [node for condition in conditions for node in walk(tidy(condition))]
    rests = [node for node in nodes if isinstance(node, Operation) and node.operator in ("%", "//")]
    moduli = sorted({2, *(n.parts[1].value for n in rests if isinstance(n.parts[1], Constant))})
    top = min(20, 3 + max([2, *(node.value for node in nodes if isinstance(node, Constant))]))
    letters, signs = task.letters, ("==", ">=", "<=", "!=")
    texts = [f"{x} {sign} {size}" for x in letters for sign in signs for size in range(top)]
    texts += [f"{x} {sign} {y}" for x, y in combinations(letters, 2) for sign in (*signs, "<", ">")]
    if len(letters) <= 3:
        texts += [f"{x} {sign} {y} + 1" for x, y in permutations(letters, 2) for sign in ("==", ">", "<=")]
    sums = [*letters, *(f"({x} + {y})" for x, y in combinations(letters, 2) if len(letters) <= 3)]
    for m in (m for m in moduli if m <= 12):
        texts += [
            f"{x} % {m} {sign} {r}" for x in sums for sign in signs[: 1 + 3 * (m > 2)] for r in range(m)
        ]
    if "v2" in operators(*nodes) and task.further:  # which is then a power of 2
        texts += [f"{x} & {task.further} != 0" for x in task.game.variables]
    yield from map(read, texts)
    for rest in dict.fromkeys(node for node in rests if node.operator == "%"):
        count = rest.parts[1].value if isinstance(rest.parts[1], Constant) else 2
        yield from (tree.Comparison((s,), (rest, Constant(r))) for r in range(min(count, 12)) for s in signs)


def conjunction(tests: dict[int, Condition], good: int, bad: int) -> tuple[int, ...] | None:
    """A few tests that together rule out all that is `bad`, and keep as much as may be of what is `good`."""
    if not bad:
        return ()
    best: tuple[int, ...] | None = None
    beam: list[tuple[tuple[int, ...], int, int]] = [((), good, bad)]
    record = (0, 0)
    for _ in range(_MOST_TESTS):
        ranked = list[tuple[float, tuple[int, ...], int, int]]()
        for (chosen, kept, left), bits in product(beam, tests):
            if (now := (kept & bits).bit_count()) >= max(1, record[0]) and (rest := left & bits) != left:
                more = (*chosen, bits)
                if rest:
                    ranked.append((now * now / (now + rest.bit_count()) * now, more, kept & bits, rest))
                elif (score := (now, -sum(12 + len(text_of(tests[k])) // 8 for k in more))) > record:
                    best, record = more, score
        if record[0] == good.bit_count():
            break
        ranked.sort(key=lambda entry: -entry[0])
        whole = [entry for entry in ranked if entry[2] == good]
        beam = list({entry[2:]: entry[1:] for entry in [*whole[:1], *ranked[: 2 * _BEAM]][::-1]}.values())[
            ::-1
        ]
    for bits in best or ():
        fewer = tuple(other for other in best or () if other != bits)
        best = best if reduce(and_, fewer, bad) else fewer
    return best
