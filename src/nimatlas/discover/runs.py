"""The periodic runs of a word: the first step in reading a pattern off a table.

>>> runs = periodic_runs(np.frombuffer(b"001010101010111111111", np.uint8), longest_period=4, shortest=6)
>>> runs.tolist()
[[1, 13, 2], [13, 21, 1]]
"""

import numpy as np
from numpy.typing import NDArray

from nimatlas.compiling import interpretable, jit

Symbols = NDArray[np.uint8]
Integers = NDArray[np.int64]


@jit(cache=True)
def _reach(word: Symbols | Integers, start: int, period: int) -> int:
    """Where the run of that period from `start` ends. Long runs are compared a block at a time."""
    end = start + period
    while end < len(word) and word[end] == word[end - period]:
        end += 1
        if (end - start) % 32 == 0:
            while end + 64 <= len(word):
                ahead, behind, differs = word[end : end + 64], word[end - period : end - period + 64], 0
                for k in range(64):
                    differs |= ahead[k] ^ behind[k]
                if differs:
                    break
                end += 64
    return end


@interpretable()
@jit(cache=True)
def periodic_runs(word: Symbols | Integers, longest_period: int, shortest: int, copies: int = 3) -> Integers:
    """Rows (start, end, period), from left to right and without overlap.

    A run has at least `shortest` symbols, and `copies` periods unless it repeats one symbol. Of the
    runs that start at one place, the one that reaches furthest is taken.

    A period is tried from its far end back, so the symbol that breaks it rules it out for many starts.
    """
    broken = np.zeros(longest_period + 1, np.int64)
    runs, count, start = np.empty((1024, 3), np.int64), 0, 0
    while start + shortest <= len(word):
        end, best = start + shortest - 1, 0
        for period in range(1, longest_period + 1):
            # A better run must reach the symbol at `last`.
            last = max(end, start + copies * period - 1) if period > 1 else end
            if last >= len(word) or (best and end - start >= 2 * longest_period):
                break
            if start + period <= broken[period] <= last:
                continue
            place = last
            while place >= start + period and word[place] == word[place - period]:
                place -= 1
            if place >= start + period:
                broken[period] = place
            else:
                end, best = _reach(word, max(start, last + 1 - period), period), period
        if not best:
            start += 1
            continue
        if count == len(runs):
            runs = np.concatenate((runs, runs))
        runs[count, 0], runs[count, 1], runs[count, 2] = start, end, best
        count, start = count + 1, end
    return runs[:count]


@interpretable(wraps=True)
@jit(cache=True)
def cut_into_powers(word: Symbols, longest_period: int, shortest: int) -> tuple[Integers, Integers, Integers]:
    """Cut a word into powers u^e: where each starts (and the last ends), each e, and a hash of each u.

    A run is trimmed to whole copies of its least rotation, so that it is cut alike wherever it
    occurs. What lies between two runs is a power with e = 1.
    """
    runs = periodic_runs(word, longest_period, shortest)
    starts, counts = np.zeros(2 * len(runs) + 2, np.int64), np.ones(2 * len(runs) + 1, np.int64)
    made = 0
    for row in range(len(runs)):
        start, end, period = runs[row, 0], runs[row, 1], runs[row, 2]
        first = start
        for other in range(start + 1, start + period):
            k = 0
            while k < period - 1 and word[other + k] == word[first + k]:
                k += 1
            if word[other + k] < word[first + k]:
                first = other
        if first > starts[made]:
            made += 1
            starts[made] = first
        counts[made] = (end - first) // period
        starts[made + 1] = first + period * counts[made]
        made += 1
    if starts[made] < len(word):
        made += 1
        starts[made] = len(word)
    hashes = np.zeros(made, np.int64)
    for k in range(made):
        for place in range(starts[k], starts[k] + (starts[k + 1] - starts[k]) // counts[k]):
            hashes[k] = hashes[k] * 1_000_003 + word[place]
    return starts[: made + 1], counts[:made], hashes


@interpretable()
@jit(cache=True)
def next_progression(
    starts: Integers, counts: Integers, shapes: Integers, first: int, window: int, widest: int
) -> tuple[int, int, int]:
    """The first place from item `first` on where a block of items repeats in arithmetic progression.

    That is four or more passes, each of at least `window` symbols, with equal shapes and with
    counts that change evenly. It gives (place, items in a pass, passes), or zero passes.
    """
    items = len(shapes)
    for place in range(first, items):
        end, best = place, 0
        for width in range(1, min(widest, (items - place) // 4) + 1):
            if shapes[place] != shapes[place + width] or starts[place + width] - starts[place] < window:
                continue
            if best and (
                end == items or (end >= place + 2 * width and not _even(counts, shapes, end, width))
            ):
                continue
            reach = place + 2 * width
            while reach < items and _even(counts, shapes, reach, width):
                reach += 1
            if reach >= place + 4 * width and reach > end:
                end, best = reach, width
        if best:
            passes = (end - place) // best
            while starts[place + passes * best] - starts[place + (passes - 1) * best] < window:
                passes -= 1
            return place, best, passes
    return 0, 0, 0


@jit(inline="always")
def _even(counts: Integers, shapes: Integers, last: int, width: int) -> bool:
    """Whether three items `width` apart, ending at `last`, have one shape and counts in progression."""
    middle, first = last - width, last - 2 * width
    return bool(
        shapes[first] == shapes[middle] == shapes[last] and counts[first] + counts[last] == 2 * counts[middle]
    )
