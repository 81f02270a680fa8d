"""Cut the sets of some sweeps into shards, each a few ranges of ranks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nimatlas.kinds.subtraction.analysis.sweeps import Sweep
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks, by_largest_move

SHARD_COST = 20 * 10**9  # nanoseconds, roughly
_GROWTH = 1000  # a shard may cost this many times less than all those before it

Price = Callable[[int, int], int]
"""The cost of one set, from its number of moves and its largest move."""


class Shard(NamedTuple):
    ranges: list[Ranks]
    cost: int

    @property
    def minutes(self) -> int:
        """What it asks of a cluster: ten times the estimate."""
        return 10 + self.cost // (6 * 10**9)


def shared_ranges(sweeps: Sequence[Sweep]) -> dict[tuple[int, ...], list[Ranks]]:
    """The sweeps' ranks in disjoint ranges, each under the indices of the sweeps that contain it."""
    ends = [{ranks.moves: ranks.stop for ranks in sweep.ranges} for sweep in sweeps]
    shared: dict[tuple[int, ...], list[Ranks]] = {}
    for moves in sorted({moves for stops in ends for moves in stops}):
        for start, stop in pairwise(sorted({0, *(stops.get(moves, 0) for stops in ends)})):
            owners = tuple(k for k, stops in enumerate(ends) if stops.get(moves, 0) >= stop)
            shared.setdefault(owners, []).append(Ranks(moves, start, stop))
    return shared


def cost_of(ranges: Iterable[Ranks], price: Price) -> int:
    return sum(ranks.games * price(ranks.moves, largest) for ranks, largest in by_largest_move(ranges))


def packed(parts: Iterable[tuple[Ranks, int]], price: Price, most: int | None = None) -> Iterator[Shard]:
    """Ranges, each with its largest move, in shards that cost `most`, but for the last.

    Without `most`, the shards of a long sweep grow, so that they are never very many. Where one ends
    depends only on those before it, so more parts at the end change no shard but the last.
    """
    group: list[Ranks] = []
    before = cost = 0
    for (moves, start, stop), largest in parts:
        each = price(moves, largest)
        while start < stop:
            limit = most or max(SHARD_COST, before // _GROWTH)
            taken = min(-((cost - limit) // each), stop - start)
            joined = group.pop().start if group and group[-1][::2] == (moves, start) else start
            group.append(Ranks(moves, joined, start + taken))
            start, cost = start + taken, cost + taken * each
            if cost >= limit:
                yield Shard(group, cost)
                group, before, cost = [], before + cost, 0
    if group:
        yield Shard(group, cost)


def numbered(label: str, shards: Iterable[Shard]) -> Iterator[tuple[str, Shard]]:
    listed = list(shards)
    for number, shard in enumerate(listed, 1):
        yield label + f", part {number} of {len(listed)}" * (len(listed) > 1), shard
