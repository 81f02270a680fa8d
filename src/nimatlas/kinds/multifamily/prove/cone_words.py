"""The sequence on a cone's region, spelled out: as a word, and as the symbol of one heap of one member.

Both take the `ConeCheck` that `proofs.cone_check` makes, and are for normal play. A symbol's ends go on for
ever as its last cycle, moved on by the period.

>>> from nimatlas.kinds.multifamily.claims.certificate import Cone
>>> cone = ConeCheck(Cone(sample=(10, 17), preperiod=0, period=27), [(0, 1, 0), (0, 0, 1)], cap=2)
>>> [(run.start, run.then) for run in word_of(cone).runs[:4]]  # in a - 10 and b - 17
[((0, 0, 0), 0), ((10, 1, 0), 1), ((20, 2, 0), 2), ((27, 1, 1), 0)]
>>> a, b = 10**100, 2 * 10**100 - 1
>>> [symbol_at(cone, (a, b), 10**50 * (a + b) + 2 * a + k) for k in (-1, 0)]
[1, 2]
"""

from bisect import bisect_right
from collections.abc import Sequence

from nimatlas.algebra.rows import value_at
from nimatlas.kinds.multifamily.claims.certificate import RegionWord, Run
from nimatlas.kinds.multifamily.prove.cones import ConeCheck


def word_of(check: ConeCheck) -> RegionWord:
    """A word in one digit, right on all of the cone's region, which ends past T + P + M. Runs may be empty.

    Its `when` is not written, and it has no probes: the region and the least lengths are the cone's.
    """
    sieve, period, cap = check.sieve, check.period_form, len(check.cycles)
    end, runs = check.cycles[0][0] + period, []
    for symbol, (ends, cycle) in enumerate(zip(sieve.ends, check.cycles, strict=True)):
        ends = ends.copy()
        while cycle and ends[-1] < end:
            ends += [heap + period for heap in ends[-len(cycle) :]]
        pairs = zip(ends[::2], ends[1::2], strict=True)
        runs += [(start, stop, symbol) for start, stop in pairs if sieve.value(start) < sieve.value(end)]
    starts, reached = [], 0
    for start, stop, symbol in [*sorted(runs), (end, end, 0)]:
        starts += [(reached, cap)] * (start != reached) + [(start, symbol)]
        reached = stop
    return RegionWord(
        when="True",
        sample=check.sample,
        steps=(1,) * len(check.sample),
        radices=(),
        moves=tuple((sieve.row(move),) for move in sieve.moves),
        period=(sieve.row(period),),
        end=sieve.row(end),
        runs=tuple(Run(sieve.row(start), 1, symbol) for start, symbol in starts[:-1]),
        probes=(),
    )


def symbol_at(check: ConeCheck, member: Sequence[int], heap: int) -> int:
    """For the parameters' values at a member in the cone's region. The numbers may be of any size."""
    preperiod, period = value_at(check.preperiod, member), value_at(check.period, member)
    heap = min(heap, preperiod + (heap - preperiod) % period)
    offsets = [value - start for value, start in zip(member, check.sample, strict=True)]
    for symbol, ends in enumerate(check.sieve.ends):
        if bisect_right(ends, heap, key=lambda end: value_at(check.sieve.row(end), offsets)) % 2:
            return symbol
    return len(check.sieve.ends)
