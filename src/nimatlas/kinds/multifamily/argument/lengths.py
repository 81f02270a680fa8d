"""Why the preperiod and the period of a word in several parameters are least: the heaps that show it."""

from collections.abc import Iterator, Sequence
from itertools import product

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import reduced, substitutions
from nimatlas.algebra.polyhedra import SET, pieces_of, shadow, union
from nimatlas.argument.heaps.frames import less
from nimatlas.argument.heaps.lengths import cycle_from_zero, has
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.kinds.multifamily.argument.letters import Letters, rows_of
from nimatlas.kinds.multifamily.argument.pieces import Cells
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus


def least_lines(cells: Cells, letters: Letters, names: Sequence[str], outcomes: bool) -> list[Prose]:
    period = _landmark(cells, letters, outcomes) or _probes(cells, letters, outcomes)
    return [*_preperiod(cells, letters, names, outcomes), period]


def _preperiod(cells: Cells, letters: Letters, names: Sequence[str], outcomes: bool) -> Iterator[Prose]:
    if (layout := cells.layout).is_pure:
        yield from [cycle_from_zero(letters.lead)] * (letters.lead != "0")
        return
    period, late = (
        layout.value(layout.word.period),
        layout.lengths.late.preimage_multi_aff(layout.to_coordinates),
    )
    for ((early, _), points), (later, cell) in product(
        cells.reached(layout.word.period, late).items(), cells.sets.items()
    ):
        for part in pieces_of(coalesced(points & cell)):
            assert early is not None
            start = (
                reduced(layout.lengths.preperiod, substitutions(layout.check.in_coordinates(part)))
                + letters.shift
            )
            members = coalesced(shadow(part, layout.count).gist(layout.check.region)).compute_divs()
            when = " or ".join(letters.condition(rows_of(each)) for each in members.get_basic_sets())
            witnesses = (
                say(
                    "heap ${}$, in {}, {}",
                    letters.polynomial(heap),
                    names[k],
                    has(layout.cells[k].symbol, outcomes),
                )
                for heap, k in ((start - 1, early), (start - 1 + period, later))
            )
            said = "{} preperiod is ${}$: {}, while {}, and no later heap differs from the one a period on."
            yield say(
                said, say("If ${}$, the", when) if when else "The", letters.polynomial(start), *witnesses
            )
    if not layout.lengths.pure.is_empty():
        yield Prose("Elsewhere the word repeats from its start, and the preperiod is 0.")


def _landmark(cells: Cells, letters: Letters, outcomes: bool) -> Prose | None:
    """The symbols at x, at x - 1 and perhaps one more heap, if they occur at one x in each period."""
    layout, radix = cells.layout, cells.layout.radix
    nothing, period = [(0,)] * radix.length, cells.heaps
    if not layout.wraps:  # the last period of the word
        ahead = radix.carried(minus(radix.heap, layout.word.period, -1), period)
        period = union(radix.size, (part - radix.before(digits, layout.end) for part, digits in ahead))

    def by_symbol(distance: Number) -> dict[int, isl.Set]:
        found = dict[int, isl.Set]()
        for (cell, _), points in cells.reached(distance, period).items():
            if cell is not None:
                symbol = layout.cells[cell].symbol
                found[symbol] = found[symbol] | points if symbol in found else points
        return found

    def is_once(points: isl.Set) -> bool:
        heap = isl.Map.from_range(points).move_dims(isl.dim_type.in_, 0, SET, 0, layout.count)
        return bool(layout.check.region <= heap.domain() and heap.is_single_valued())

    one = [*nothing[1:], (1,)]
    own, before = by_symbol(nothing), by_symbol(one)
    pairs = {
        (u, "does not" if not outcomes else "is not"): own[u] - before.get(u, period - period) for u in own
    }
    pairs |= {(u, has(v, outcomes)): coalesced(own[u] & before[v]) for u, v in product(own, before)}
    further = [minus(move, one, -k) for move in layout.word.moves[:-1] for k in (1, 0)]
    units = [[*nothing[:k], (1,), *nothing[k + 1 :]] for k in range(1, radix.length - 1) if layout.wraps]
    for distance in (None, *units, *further, layout.word.moves[-1]):
        for ((u, v), points), (w, more) in product(
            pairs.items(), (by_symbol(distance) if distance else {0: period}).items()
        ):
            if is_once(points & more):
                heaps = [
                    ("x - 1", v),
                    *([(less("x", letters.number(distance)), has(w, outcomes))] if distance else []),
                ]
                past = join(" and ", (say("${}$ {}", *pair) for pair in heaps))
                said = say(
                    "Going once round the cycle, exactly one heap $x$ {} while {}.", has(u, outcomes), past
                )
                return said + " So the cycle is no shorter word repeated."
    return None


def _probes(cells: Cells, letters: Letters, outcomes: bool) -> Prose:
    layout = cells.layout
    if not layout.word.probes:
        raise Unreadable
    probes = [((1,), *probe[1:]) if layout.wraps else probe for probe in layout.word.probes]
    heaps = (marked("formula", letters.polynomial(layout.value(probe) + letters.shift)) for probe in probes)
    said = "No shorter shift is a period: each takes one of the heaps {} back to a heap with another {}."
    return say(said, join(", ", heaps), "outcome" if outcomes else "value")
