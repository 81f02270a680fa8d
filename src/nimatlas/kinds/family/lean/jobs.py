"""The twin of Lean's `Jobs`, `Recurrence` and `Ranges`: a word's jobs, and their tests.

A *job* is one power, with the powers before it. A loop gives the jobs of its first pass, and those of pass
k + 1 after pass k.

>>> word = (Power("0", ONE), Loop((Power("1", (1, 0, 1, 0)),), (2, 1, 0, 0)))
>>> [job.size for job in jobs(word, Place((), ZERO))]
[(1, 0, 0, 0), (0, 0, 0, 0), (1, 0, 0, 0), (2, 0, 1, 0)]
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from nimatlas.algebra.affine import ONE, OUTER, ZERO, Form, add, form, is_constant, subtract, variable
from nimatlas.kinds.family.claims.powers import ALPHABET, Loop, Power, Word, put
from nimatlas.kinds.family.lean.sweeps import (
    Cone,
    Doubt,
    Stuck,
    Sweep,
    Work,
    always,
    at_most,
    below,
    fail,
    give,
    holds,
    later,
    outside,
    phase,
    times,
    zipped,
)

Past = tuple[tuple[str, Form], ...]  # the last power first, each with its number of letters
Test = Callable[[Cone, Past, Form, Form], Sweep]  # of a cone, and on it a job's past, size and offset


class Place(NamedTuple):
    past: Past
    offset: Form  # from the word's start. Any that is positive will do for another


class Job(NamedTuple):
    domain: tuple[Form, ...]  # where none is negative
    need: Form  # must not be negative
    size: Form
    offset: Form
    past: Past


ANYWHERE = Place((), ONE)
_WIDEST = 100  # moves of a range that are taken one by one


def after(word: Word, place: Place = ANYWHERE, slot: int = OUTER) -> Place:
    for item in word:
        if isinstance(item, Loop):
            place = after(put(item.body, slot, subtract(item.times, ONE)), ANYWHERE, slot + 1)
        else:
            size = times(item.times, len(item.symbols))
            place = Place(((item.symbols, size), *place.past), add(place.offset, size))
    return place


def jobs(word: Word, place: Place, domain: tuple[Form, ...] = (), slot: int = OUTER) -> Iterator[Job]:
    for item in word:
        following = after((item,), place, slot)
        if isinstance(item, Power):
            yield Job(domain, item.times, following.past[0][1], place.offset, following.past)
        else:
            more, index = subtract(item.times, ONE), add(variable(slot), ONE)
            yield Job(domain, more, ZERO, ZERO, ())
            yield from jobs(put(item.body, slot, ZERO), place, domain, slot + 1)
            before, inside = after(item.body, ANYWHERE, slot + 1), (subtract(more, index), *domain)
            yield from jobs(put(item.body, slot, index), before, inside, slot + 1)
        place = following


def check_job(test: Test, job: Job, work: Work, cone: Cone) -> None:
    domain, need, size = [cone(bound) for bound in job.domain], cone(job.need), cone(job.size)
    work.spend(3)
    if outside(domain):
        return
    if not at_most(ZERO, need):
        unsure = [bound for bound in domain if not at_most(ZERO, bound)]
        raise Stuck([Doubt(bound) for bound in unsure], is_false=True)
    holds(test(cone, on(cone, job.past), size, cone(job.offset)), ZERO, size, work, domain)


def on(cone: Cone, past: Past) -> Past:
    return tuple((symbols, cone(size)) for symbols, size in past)


def read(past: Past, stop: Form) -> Sweep:
    """The letter at x, if the past ends at `stop`."""

    def back(k: int, stop: Form) -> Sweep:
        if k == len(past):
            return fail()
        (symbols, size) = past[k]
        start = subtract(stop, size)
        letters = phase(start, len(symbols)).map(lambda r: ALPHABET.index(symbols[r]))
        return below(start, later(back, k + 1, start), give(letters))

    return below(stop, back(0, stop), fail())


def obeys(spans: Sequence[tuple[Form, Form]], cap: int, cone: Cone, past: Past, size: Form, _: Form) -> Sweep:
    """Each letter is the capped mex of those that the moves reach. Lean takes the spans in this order."""
    reached = [_reach(cone(low), cone(high), past, size) for low, high in spans]
    return zipped(partial(_is_mex, cap), read(past, size), *reached)


def _is_mex(cap: int, letter: int, *masks: int) -> bool:
    mask = 0
    for one in masks:
        mask |= one
    return letter <= cap and mask % 2 ** min(letter + 1, cap) == 2**letter - 1


def _reach(low: Form, high: Form, past: Past, stop: Form) -> Sweep:
    if not (at_most(ONE, low) and at_most(low, high)):
        return fail()
    if not is_constant(width := subtract(high, low)):
        return below(add(stop, low), _scan(low, high, past, stop), fail())
    if width[0] > _WIDEST:
        return fail()
    reads = [read(past, add(add(stop, low), form(k))) for k in range(width[0] + 1)]
    return zipped(lambda *letters: sum(2**letter for letter in set(letters)), *reads)


def _scan(low: Form, high: Form, past: Past, stop: Form) -> Sweep:
    """1 where a range reaches a letter 0, and else 0."""
    if not past:
        return below(add(stop, high), fail(), always(0))
    (symbols, size), once = past[0], form(len(past[0][0]))
    start, width = subtract(stop, size), add(subtract(high, low), ONE)
    found = later(_scan, low, high, past[1:], start)
    if size == ZERO:
        pass
    elif not at_most(once, size):
        found = fail(*[Doubt(size)] * (not is_constant(size)))
    elif not (at_most(size, once) or at_most(once, width)):
        found = fail(Doubt(width))
    else:
        for k in (k for k, symbol in enumerate(symbols) if symbol == "0"):
            end = add(add(stop, high), form(k + 1 - len(symbols)))
            found = below(add(add(start, low), form(k)), found, below(end, always(1), found))
    return below(add(stop, high), found, always(0))
