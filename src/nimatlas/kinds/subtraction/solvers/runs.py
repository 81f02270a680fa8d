"""A game's table as runs of one symbol. A run costs the same whatever its length, so moves may be huge.

>>> first_runs([20, 50, 70], 3, 5)
[(0, 20), (1, 20), (0, 10), (2, 10), (1, 10)]
"""

from collections.abc import Sequence


def first_runs(moves: Sequence[int], cap: int, count: int) -> list[tuple[int, int]]:
    """So many runs under normal play, each as its symbol and its length. The moves increase."""
    symbols, ends = [cap], [0]  # the negative heaps come first
    places = [0] * len(moves)  # the run in which each move lands
    while len(ends) < count + 2:
        heap = ends[-1]
        for k, move in enumerate(moves):
            while ends[places[k]] + move <= heap:
                places[k] += 1
        reached = {symbols[place] for place in places}
        symbol = next((low for low in range(cap) if low not in reached), cap)
        end = min(ends[place] + move for place, move in zip(places, moves, strict=True))
        if symbol == symbols[-1]:
            ends[-1] = end
        else:
            symbols.append(symbol)
            ends.append(end)
    return [(symbols[k], ends[k] - ends[k - 1]) for k in range(1, count + 1)]
