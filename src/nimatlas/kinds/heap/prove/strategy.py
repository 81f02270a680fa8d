"""The checker for a one-heap game's strategy: from each N-position, the first row leaves a nim-sum of 0.

A row's `to` lists the heaps that are left, where 0 is no heap. The rows are tried on every heap up to two
periods beyond the preperiod and the numbers that they name. A row that applies in those two periods must be
seen to go on working. It may take a fixed amount and leave one heap that grows with x and lies past the
preperiod, perhaps beside a fixed one; or leave two equal halves; or, where every large amount may be taken,
leave a fixed heap.

>>> halves = [Row(when=f"x % 2 == {k % 2}", to=(f"(x - {k})//2",) * 2) for k in (1, 2)]
>>> check_strategy(HeapGame.read("0.77"), Periodicity(71, 12), halves)
>>> check_strategy(HeapGame.read("0.77"), Periodicity(71, 12), halves[:1])
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: no row applies at x = 2
"""

from collections.abc import Sequence
from functools import reduce
from operator import xor

import numpy as np

from nimatlas.algebra.formulas.evaluation import evaluate
from nimatlas.algebra.formulas.tree import Constant, Number, Operation
from nimatlas.algebra.verdict import Rejected, Undecided, require
from nimatlas.claims.arguments import Row
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.heap.prove.tables import nim_values
from nimatlas.kinds.heap.rules import NOTHING, ONE_HEAP, TWO_HEAPS, HeapGame
from nimatlas.kinds.subtraction.prove.strategy import parsed, repeats_from, taken

MOST_HEAPS = 20_000


def check_strategy(game: HeapGame, known: Periodicity, rows: Sequence[Row]) -> None:
    """Return if the rows win. `known` has been proved of the nim-values, with a saltus only for `all but`."""
    require(all(len(row.to) in (1, 2) for row in rows), "a row leaves no heap, or more than two")
    read = [(parsed(row.when, "x").condition, [parsed(to, "x").number for to in row.to]) for row in rows]
    start, period = max(known.preperiod, 1), 2 * known.period
    named = [int(evaluate(part, {"x": 0})[0]) for _, parts in read for part in parts]
    since = start + period + sum(game.numbers) + max(map(abs, named), default=0)
    since = max([since, *(repeats_from(when, period, {}) for when, _ in read)])
    if since + period > MOST_HEAPS:
        raise Undecided(f"the strategy needs more than {MOST_HEAPS:,} heaps")
    values, digits = nim_values(game, since + period), dict(game.digits(since + period))
    left = np.flatnonzero(values)
    for number, (when, parts) in enumerate(read, 1):
        chosen = evaluate(when, {"x": left}) if len(left) else np.zeros(0, bool)
        heaps, left = left[chosen].tolist(), left[~chosen]
        columns = [evaluate(part, {"x": heaps}).tolist() for part in parts if heaps]
        for x, *sizes in zip(heaps, *columns, strict=True):
            kept = [size for size in sizes if size]
            is_legal = (
                min(sizes) >= 0 and digits.get(x - sum(kept), 0) & (NOTHING, ONE_HEAP, TWO_HEAPS)[len(kept)]
            )
            require(is_legal and not reduce(xor, values[kept], 0), f"row {number} is no move to P at x = {x}")
            if x >= since and not _goes_on(game, x, parts, sizes, start):
                raise Undecided(f"row {number} is not seen to work in every later period")
    if len(left):
        raise Rejected(f"no row applies at x = {left[0]}")


def _goes_on(game: HeapGame, x: int, parts: Sequence[Number], sizes: Sequence[int], start: int) -> bool:
    growing = [(part, size) for part, size in zip(parts, sizes, strict=True) if part.variables]
    match growing:
        case []:
            return game.rule == "all but" and x - sum(sizes) > game.numbers[-1]
        case [(part, size)]:
            return game.rule != "all but" and size >= start and not taken(part).variables
        case [(Operation("//", (part, Constant(2))) as half, size), (other, _)]:
            return half == other and size > 0 and not taken(part).variables
    return False
