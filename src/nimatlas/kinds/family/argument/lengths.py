"""Why a class's preperiod and period are least, for every n of it: the heaps that show it."""

from collections.abc import Sequence

from nimatlas.algebra.affine import ZERO, Form, add
from nimatlas.algebra.verdict import Budget, NotProved
from nimatlas.argument.heaps.blocks import moved
from nimatlas.argument.heaps.frames import Frame, cubic, spelled
from nimatlas.argument.heaps.lengths import differ, has, least_period, least_preperiod
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.kinds.family.claims.powers import ALPHABET, Power, Word, expand, has_loops, length, size, tail
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.prove.words.checker import as_long_as, probes_of_start

_LONGEST_LANDMARK = 64
_MOST_WRITTEN = 20_000  # symbols of a cycle


def least_lines(
    word: ClassWord, frame: Frame, lead: Form, largest: Form, outcomes: bool
) -> list[Prose] | None:
    """None if no witness for the period was found."""
    start = cubic(lead, tuple(length(word.prefix, t) for t in range(4)))
    end = tuple(value + length(word.cycle, t) for t, value in enumerate(start))
    lines = []
    if word.prefix:
        heaps = [frame.cubic(cubic(moved(ZERO, -1), place)) for place in (start, end)]
        symbols = [ALPHABET.index(expand(tail(part), 0)[-1]) for part in (word.prefix, word.cycle)]
        lines.append(least_preperiod(frame.cubic(start), differ(heaps, symbols, outcomes)))
    elif lead != ZERO:
        first = frame.text(lead)
        said = (
            "The preperiod is 0. The cycle starts with ${}$ P-positions, so taking ${}$ from them shows "
            "that it ends "
            "with as many N-positions, like the heaps that have no move."
        )
        lines.append(say(said, first, first))
    if not has_loops(word.cycle) and not size(tail(word.cycle))[1]:
        cycle = list(map(ALPHABET.index, expand(word.cycle, 0)))
        return lines + least_period(cycle, lambda k: frame.cubic(cubic(moved(ZERO, k), start)), outcomes)
    if not has_loops(word.cycle) and (factor := _landmark(tail(word.cycle))):
        shown = marked("word", spelled(list(map(ALPHABET.index, factor)), outcomes))
        said = "Going once round the cycle, {} occurs exactly once. So the cycle is no shorter word repeated."
        return [*lines, say(said, shown)]
    return ((found := _by_probes(word.cycle, frame, largest, outcomes)) and [*lines, found]) or None


def _landmark(cycle: Sequence[Power]) -> str | None:
    """A short factor that occurs once round the cycle, at every t.

    No growing power spells it, so once each is longer than it by a copy, more copies change nothing.
    """
    growing = [power for power in cycle if power.times[1]]
    for width in range(1, _LONGEST_LANDMARK + 1):
        needs = (
            -((power.times[0] - 1 - -(-width // len(power.symbols))) // power.times[1]) for power in growing
        )
        settled = max(0, *needs)
        if length(tuple(cycle), settled) > _MOST_WRITTEN:
            break
        rings = [
            (symbols := expand(tuple(cycle), t)) + (symbols * width)[: width - 1] for t in range(settled + 1)
        ]
        spelt = [power.symbols * (width // len(power.symbols) + 2) for power in growing]
        for factor in dict.fromkeys(rings[-1][k : k + width] for k in range(len(rings[-1]) - width + 1)):
            if not any(factor in text for text in spelt) and all(
                0 <= r.find(factor) == r.rfind(factor) for r in rings
            ):
                return factor
    return None


def _by_probes(cycle: Word, frame: Frame, largest: Form, outcomes: bool) -> Prose | None:
    try:
        probes = probes_of_start(cycle, tail(as_long_as(cycle, largest)), Budget())
    except NotProved:
        return None
    tests = [
        say("${}$ {}", frame.plus("x", add(ZERO, distance, -1)), has(ALPHABET.index(symbol), outcomes))
        for distance, symbol in sorted(set(probes), key=lambda probe: probe.distance[1::-1])
    ]
    said = (
        "Going once round the cycle, only its first heap $x$ has this past: {}. "
        "So the cycle is no shorter word repeated."
    )
    return say(said, join(", ", tests)) if tests else None
