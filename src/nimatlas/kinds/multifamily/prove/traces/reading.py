"""The symbol of any heap of any member in a trace's region. The numbers may be of any size."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from operator import mul

from nimatlas.algebra.multivariate import value_at
from nimatlas.algebra.verdict import require
from nimatlas.kinds.multifamily.claims.certificate import Trace
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.traces.checker import follow


def symbols_of(trace: Trace, members: Members, cap: int, point: Sequence[int]) -> Callable[[int], int]:
    """Under normal play, for the member with these coordinates."""
    tracer, found = follow(trace, members.moves, members.divisor, cap)
    require(found.region.holds(point), "the member is not in the trace's region")
    preperiod, period = (int(value_at(length, point)) for length in (found.preperiod, found.period))
    forms, sizes = tracer.forms, [1]
    for unit in reversed(tracer.radix.units):
        sizes.insert(0, sum(map(mul, (forms.at(digit, point) for digit in unit), sizes)))

    def symbol(heap: int) -> int:
        block, turns, rest = tracer.table, list[int](), min(heap, preperiod + (heap - preperiod) % period)
        for size in sizes[:-1]:
            digit, rest = divmod(rest, size)
            starts = [forms.at(start, point, turns) for start in block[0]]
            cycle = block[1][run := bisect_right(starts, digit) - 1]
            turn, place = divmod(digit - starts[run], len(cycle))
            block = cycle[place]
            turns.append(turn)
        return int(block[rest])

    return symbol
