"""Fewer cases. A certificate's word is often true beyond its region, which ends where its probes fail.

>>> import nimatlas
>>> from nimatlas.kinds.multifamily.prove.checker import MultiFamily, members_of
>>> claim = nimatlas.solve("a,b").certificate
>>> members = members_of(MultiFamily.read("a,b"), claim.given, claim.division)
>>> for layout in fewest([Layout(members, word, 1) for word in claim.words], 1, bool):
...     print(layout.word.when)
(b % (2*a)) > a
(b % (2*a)) < a
(b % (2*a)) == a
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from nimatlas.algebra.formulas.shapes import both, joined_by
from nimatlas.algebra.polyhedra import union
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.kinds.multifamily.prove.layout import Layout
from nimatlas.kinds.subtraction.prove.strategy import parsed

_MOST_WORDS = 12
_MOST_CELLS = 12


def fewest(layouts: Sequence[Layout], cap: int, is_readable: Callable[[Layout], bool]) -> list[Layout]:
    """True words that hold the same members. A widened word has no probes, and must be readable without."""
    kept = list(layouts)
    for layout in layouts if 1 < len(layouts) <= _MOST_WORDS else ():
        if layout not in kept or len(layout.cells) > _MOST_CELLS:
            continue
        with suppress(NotProved), bounded_work():
            wider, members = _widest(layout, cap), layout.members
            tried = [wider if other is layout else other for other in kept]
            for other in reversed(kept):
                rest = [each for each in tried if each is not other]
                if members.within(other.where, union(layout.count, (each.where for each in rest))):
                    tried = rest
            is_better = len(tried) < len(kept) or wider.where.is_equal(layout.where)
            covered = members.within(layout.where, union(layout.count, (each.where for each in tried)))
            if is_better and covered and (wider.word.probes or is_readable(wider)):
                kept = tried
    return kept


def _widest(layout: Layout, cap: int) -> Layout:
    """With the tests of its first alternative, less each one that the word can do without."""
    word, members = layout.word, layout.members
    first = joined_by("or", parsed(word.when, members.system.parameters).condition)[0]
    tests = [word.when[slice(*test.span)] for test in joined_by("and", first)]
    for test in list(tests):
        if not (fewer := [other for other in tests if other != test]):
            break
        with suppress(NotProved):
            wider = Layout(members, word.model_copy(update={"when": both(*fewer)}), cap)
            if not wider.where.is_equal(layout.where) or not layout.word.probes:
                wider = Layout(members, wider.word.model_copy(update={"probes": ()}), cap)
                wider.require_true()
            layout, tests = wider, fewer
    return layout
