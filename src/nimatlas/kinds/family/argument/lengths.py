"""Why a class's preperiod and period are least, for every n of it: the heaps that show it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from nimatlas.algebra.affine import EVERY_T, ONE, ZERO, Domain, Form, add, form
from nimatlas.algebra.verdict import Budget, NotProved
from nimatlas.argument.heaps.blocks import moved
from nimatlas.argument.heaps.frames import Frame, cubic, spelled
from nimatlas.argument.heaps.lengths import cycle_from_zero, differ, has, least_period, least_preperiod
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.kinds.family.claims.powers import (
    ALPHABET,
    Loop,
    Power,
    Word,
    expand,
    has_loops,
    length,
    size,
    tail,
)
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
        lines.append(cycle_from_zero(frame.text(lead)))
    if not has_loops(word.cycle) and not size(tail(word.cycle))[1]:
        cycle = list(map(ALPHABET.index, expand(word.cycle, 0)))
        return lines + least_period(cycle, lambda k: frame.cubic(cubic(moved(ZERO, k), start)), outcomes)
    if not has_loops(word.cycle) and (factor := _landmark(tail(word.cycle))):
        shown = marked("word", spelled(list(map(ALPHABET.index, factor)), outcomes))
        said = "Going once round the cycle, {} occurs exactly once. So the cycle is no shorter word repeated."
        return [*lines, say(said, shown)]
    found = _longest_run(word.cycle, frame, outcomes) or _by_probes(word.cycle, frame, largest, outcomes)
    return [*lines, found] if found else None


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


def _runs(word: Word, symbol: str, domain: Domain = EVERY_T) -> Iterator[tuple[bool, Form, Domain]]:
    """In order, stretches that are all this symbol or free of it, with their lengths.

    A loop's body comes twice, so that any two stretches that are neighbours in the word are so here.
    """
    for item in word:
        if isinstance(item, Loop):
            last = add(item.times, ONE, -1)
            inside = Domain(last) if domain is EVERY_T else Domain(domain.last_i, last)
            yield from list(_runs(item.body, symbol, inside)) * 2
            yield from [(False, ZERO, domain)] * (not domain.surely_at_most(ONE, item.times))
            continue
        runs = [(held, len(list(run))) for held, run in groupby(item.symbols, symbol.__eq__)]
        if len(runs) == 1:
            yield runs[0][0], add(ZERO, item.times, runs[0][1]), domain
        elif domain.surely_at_most(ONE, item.times):
            yield from [(held, form(count), domain) for held, count in runs] * (1 + (item.times != ONE))
        else:
            yield False, ZERO, domain  # of which nothing is known


def _longest_run(cycle: Word, frame: Frame, outcomes: bool) -> Prose | None:
    """One run of a symbol, outside the loops, that is longer than all its others."""
    for symbol in ALPHABET[: 2 if outcomes else 4]:
        runs = list(_runs(cycle, symbol))
        apart = all(domain.surely_at_most(ONE, count) for held, count, domain in runs if not held)
        if not apart or any(a[0] and b[0] for a, b in zip(runs, runs[1:] + runs[:1], strict=True)):
            continue
        own = [(count, domain) for held, count, domain in runs if held]
        for longest in (count for count, domain in own if domain is EVERY_T):
            shorter = [domain.surely_at_most(add(count, ONE), longest) for count, domain in own]
            if shorter.count(False) == 1 and EVERY_T.surely_at_most(ONE, longest):
                said = (
                    "In the cycle, one run of {} has the length ${}$, and every other is shorter. So the "
                    "cycle is no shorter word repeated."
                )
                return say(said, spelled([ALPHABET.index(symbol)], outcomes), frame.text(longest))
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
        "Going once round the cycle, only its first heap $x$ meets all these tests: {}. "
        "So the cycle is no shorter word repeated."
    )
    return say(said, join(", ", tests)) if tests else None
