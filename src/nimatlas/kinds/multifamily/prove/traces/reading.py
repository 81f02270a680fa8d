"""The symbol of any heap of any member in a trace's region. The numbers may be of any size."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from operator import mul

from nimatlas.kinds.multifamily.prove.traces.checker import Tracer


def reader(tracer: Tracer, point: Sequence[int]) -> Callable[[int], int]:
    """For the heaps that the table holds, under normal play, at a point of the region."""
    forms, sizes = tracer.forms, [1]
    for unit in reversed(tracer.radix.units):
        sizes.insert(0, sum(map(mul, (forms.at(digit, point) for digit in unit), sizes)))

    def symbol(rest: int) -> int:
        block, turns = tracer.table, list[int]()
        for size in sizes[:-1]:
            digit, rest = divmod(rest, size)
            starts = block[0]
            run = bisect_right(starts, digit, key=lambda start: forms.at(start, point, turns)) - 1
            turn, place = divmod(digit - forms.at(starts[run], point, turns), len(cycle := block[1][run]))
            block = cycle[place]
            turns.append(turn)
        return int(block[rest])

    return symbol
