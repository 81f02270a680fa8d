"""The heaps of a class, in *stretches*: a row of powers; the later passes of a loop; or every period.

On a stretch the word is linear in t, the pass and the offset y, though the heap x is not. A stretch also has
some heaps before it. Of any earlier heap nothing is known, so it does not count as P. With no prefix, a move
that wins within the first period wins in each, so the periods have no heaps before them.

>>> word = (Power("0", ONE),), (Power("0", (1, 1, 0, 0)), Power("1", (1, 1, 0, 0)))
>>> [stretch[:3] for stretch in stretches(*word, NOUGHT, largest=(1, 1, 0, 0))]
[((0, 0, 0, 0), None, (2, 3, 4, 5)), ((1, 1, 1, 1), (2, 4, 6, 8), None)]
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from nimatlas.algebra.affine import EVERY_T, ONE, OUTER, ZERO, Domain, Form, add, form, subtract, variable
from nimatlas.algebra.verdict import Undecided
from nimatlas.kinds.family.claims.powers import Loop, Power, Word, expand, has_loops, length, put, size, tail
from nimatlas.kinds.family.prove.words.contexts import Placed, lay_out

Cubic = tuple[int, ...]  # its values at t = 0, 1, 2, 3
NOUGHT: Cubic = (0, 0, 0, 0)


class Stretch(NamedTuple):
    """The heaps origin + y, or with a `length` origin + passes * length + y, that lie below `end`."""

    origin: Cubic
    length: Cubic | None
    end: Cubic | None
    extent: Form | None  # of y, from 0. With none, the last power of the row goes on for ever
    row: list[Placed]
    domain: Domain = EVERY_T  # in a loop, i + 1 passes have been made


def values(f: Form, start: Cubic = NOUGHT) -> Cubic:
    return tuple(value + f[0] + f[1] * t for t, value in enumerate(start))


def _row(before: Sequence[Power], body: Sequence[Power]) -> list[Placed]:
    """A power that does not grow is written as runs of one symbol, so that its length is no modulus."""
    powers: list[Power] = []
    for power in (*before, *body):
        if any(power.times[1:]) or len(power.symbols) == 1:
            powers.append(power)
        else:
            powers += [Power(symbol, form(len(list(run)))) for symbol, run in groupby(expand((power,), 0))]
    return lay_out(powers, subtract(ZERO, size(before)))


def stretches(prefix: Word, cycle: tuple[Power, ...], start: Cubic, largest: Form) -> Iterator[Stretch]:
    """They hold every heap from `start` on. Without a `cycle`, they hold those of the prefix."""
    before, body, origin = tail(()), tail(()), start
    for done, item in enumerate(prefix, 1):
        if not isinstance(item, Loop):
            body += (item,)
            continue
        if has_loops(item.body) or (step := size(tail(item.body)))[OUTER]:
            raise Undecided("the passes of a loop differ in length")
        begun, body = values(size(body), origin), body + tail(put(item.body, OUTER, ZERO))
        yield Stretch(origin, None, values(step, begun), size(body), _row(before, body))
        origin = tuple(value + length(prefix[:done], t) for t, value in enumerate(start))
        passes = _row(tail(item.body), tail(put(item.body, OUTER, add(variable(OUTER), ONE))))
        yield Stretch(begun, values(step), origin, step, passes, Domain(add(item.times, ONE, -2)))
        before, body = tail((item,)), ()
    end, period = size(body), size(cycle)
    if not cycle:
        yield Stretch(origin, None, None, end, _row(before, body))
    elif not period[1]:
        yield Stretch(origin, None, None, None, [*_row(before, body), Placed(expand(cycle, 0), end, end)])
    else:  # the periods are taken from where no move reaches the prefix
        copies = cycle * max(-(-largest[k] // period[k]) for k in range(2)) if prefix else ()
        if prefix:
            early = add(end, largest)
            yield Stretch(origin, None, values(early, origin), early, _row(before, body + copies))
        yield Stretch(values(end, origin), values(period), None, period, _row(copies, cycle))
