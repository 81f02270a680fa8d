"""Probes that show a cycle to have no shorter period.

A *probe* is a letter at a known distance before the cycle. Every other place of the cycle must fail one.
They are chosen on the cycle as it is written out at a few t, and any t at which they fall short is added.
"""

from collections.abc import Iterator
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.affine import ONE, ZERO, Form, add, form, subtract
from nimatlas.kinds.family.claims.powers import ALPHABET, Word, expand, length
from nimatlas.kinds.family.lean.jobs import Past, Place, check_job, jobs, on, read
from nimatlas.kinds.family.lean.sweeps import (
    Cone,
    Stuck,
    Sweep,
    Verdict,
    Work,
    always,
    at_most,
    below,
    bind,
    branch,
    cones_for,
    give,
    holds,
)
from nimatlas.lean.files import NotExportable

_MOST_ROUNDS = 8
_MOST_COMPARED = 100_000_000  # letters times distances


class Probe(NamedTuple):
    distance: Form
    letter: int


class NoProbes(NotExportable):
    def __init__(self) -> None:
        super().__init__("no few letters before a cycle show that its period is least")


def passes(probes: list[Probe], past: Past, work: Work, cone: Cone) -> None:
    """The place after `past` passes each."""
    for probe in probes:
        holds(_sweep(probe, cone, on(cone, past), ZERO), ZERO, ONE, work)


def probes_for(cycle: Word, past: Past, largest: Form, work: Work) -> tuple[list[Probe], list[Verdict]]:
    """Probes within the `past` of a cycle, and a verdict on each of its jobs. A repeated word gets none."""
    found, samples, spent = list(jobs(cycle, Place(past, ZERO))), [0, 1, 2, 5], work.steps
    distances = [d for d in dict.fromkeys(_distances(past, largest)) if at_most(ONE, d)]
    distances = [d for d in distances if at_most(d, _size(past))]
    for _ in range(_MOST_ROUNDS):
        work.undo(spent)
        if sum(length(cycle, t) for t in samples) * len(distances) > _MOST_COMPARED:
            break
        words = {t: expand(cycle, t) for t in samples}
        if not all(word and (2 * word).find(word, 1) == len(word) for word in words.values()):
            return [], []
        probes = _chosen(words, distances, largest)
        try:
            cones_for(partial(passes, probes, past, work))
            tests = (partial(check_job, partial(_fails_one, probes), job, work) for job in found)
            return probes, [Verdict(cones_for(test), work.lap()) for test in tests]
        except Stuck as stuck:
            if not stuck.is_false:
                break
            samples = list({*samples, stuck.t, stuck.t + 1, max(samples) + 1})
    raise NoProbes


def _size(past: Past) -> Form:
    return reduce(add, (size for _, size in past), ZERO)


def _distances(past: Past, largest: Form) -> Iterator[Form]:
    """To the first and the last copy in each power, and to the far end of the largest move."""
    stop = ZERO
    for symbols, size in past:
        for k in range(min(len(symbols), largest[0] + 9 * largest[1])):
            yield from (add(stop, form(k + 1)), subtract(add(stop, size), form(k)))
            yield subtract(largest, form(k))
        stop = add(stop, size)


def _chosen(words: dict[int, str], distances: list[Form], largest: Form) -> list[Probe]:
    """Greedily, the probe that most of the remaining places fail.

    Those past the largest move come last and the nearest first, since a job may not see so far.
    """
    letters = {t: np.frombuffer(word.encode(), np.uint8) for t, word in words.items()}
    failed: dict[Probe, NDArray[np.bool_]] = {}
    for distance in distances:
        seen = [np.roll(row, distance[0] + distance[1] * t) for t, row in letters.items()]
        if len({row[0] for row in seen}) == 1:
            probe = Probe(distance, ALPHABET.index(chr(seen[0][0])))
            failed[probe] = np.concatenate([row[1:] != row[0] for row in seen])
    left, probes = np.ones(sum(len(word) - 1 for word in words.values()), bool), []
    near = [probe for probe in failed if at_most(probe.distance, largest)]
    while near and (failed[best := max(near, key=lambda p: np.count_nonzero(failed[p] & left))] & left).any():
        probes.append(best)
        left &= ~failed[best]
    for probe in sorted(failed, key=lambda probe: probe.distance[::-1]):
        if (failed[probe] & left).any():
            probes.append(probe)
            left &= ~failed[probe]
    if left.any():
        raise NoProbes
    return probes


def _sweep(probe: Probe, cone: Cone, past: Past, stop: Form) -> Sweep:
    return bind(read(past, add(stop, cone(probe.distance))), lambda wave: give(wave.map(probe.letter.__eq__)))


def _fails_one(probes: list[Probe], cone: Cone, past: Past, size: Form, offset: Form) -> Sweep:
    rest = always(False)
    for probe in reversed(probes):
        rest = branch(_sweep(probe, cone, past, size), rest, always(True))
    return below(subtract(ONE, offset), always(True), rest)
