"""isl's `coalesce`, with the same result in every run.

Once isl has fused two pieces, it asks whether a congruence of the new piece is an equation by comparing the
addresses of two separate arrays (`isl_basic_map_constraint`, on a copy). So among three pieces with floors,
the result depends on the state of the heap. Here isl only ever sees two such pieces at a time.

>>> print(coalesced(isl.Set("{ [a] : a mod 2 = 0 and (0 <= a <= 4 or 6 <= a <= 8 or a >= 10) }")))
{ [a] : (a) mod 2 = 0 and a >= 0 }
"""

from functools import reduce
from typing import TypeVar

import islpy as isl

Merged = TypeVar("Merged", isl.Set, isl.Map, isl.PwAff)


def coalesced(whole: Merged) -> Merged:
    if isinstance(whole, isl.PwAff):
        return _by_value(whole)
    if isinstance(whole, isl.Map):
        return coalesced(whole.wrap()).unwrap()
    if whole.n_basic_set() < 2 or not _has_floors(whole):
        return whole.coalesce()
    waiting = [piece.to_set() for piece in whole.get_basic_sets()[::-1] if not piece.is_empty()]
    kept: list[isl.Set] = []
    while waiting:
        piece = _settled(waiting.pop())
        for place in reversed(range(len(kept))):
            if (both := kept[place].union(piece).coalesce()).n_basic_set() == 1:
                del kept[place]
                waiting.append(both)
                break
        else:
            kept.append(piece)
    return reduce(isl.Set.union, kept) if kept else whole.coalesce()


def _settled(piece: isl.Set) -> isl.Set:
    """isl would also take a piece for new if it found a hidden equation in it."""
    return piece.detect_equalities()


def _has_floors(points: isl.Set) -> bool:
    return any(piece.dim(isl.dim_type.div) for piece in points.get_basic_sets())


def _by_value(function: isl.PwAff) -> isl.PwAff:
    pieces = function.get_pieces()
    if not any(_has_floors(points) for points, _ in pieces):
        return function.coalesce()
    values: dict[str, tuple[isl.Set, isl.Aff]] = {}
    for points, value in pieces:
        text = str(value)
        values[text] = (values[text][0] | points if text in values else points), value
    parts = (isl.PwAff.alloc(coalesced(points), value) for points, value in values.values())
    return reduce(isl.PwAff.union_add, parts)
