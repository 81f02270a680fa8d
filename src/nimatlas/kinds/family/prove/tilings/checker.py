"""The checker for one residue class of a family: a tiling by periodic patches, for every t >= 0.

The claim: with n = first + step * t, the patches show the symbols min(nim-value, cap) of the first
rows of n heaps under normal play, and the preperiod and period are the least ones.

In rows of n, the move a*n + b goes a rows up and b columns left, whatever n is. A point's *stencil*
is itself, its left neighbour and its options. The argument has five parts.

1. In each table, every symbol whose stencil fits in the frame obeys the game's recurrence.
2. Patches agree on each heap of those rows that they share, so each heap has at most one symbol.
3. Each heap's stencil lies in one patch. So the symbols obey the recurrence, which has one solution.
4. From the preperiod on, a window as long as the largest move is the same as one period later.
5. Neither the preperiod nor the period could be shorter. `rays.py` and `landmarks.py` show this.

A point outside the rows' columns is the same heap as one inside, some row shifts away, and every shift is
compared. So a patch is right at each of its points whose heap is in the rows. They begin `depth`
rows before heap 0, and so hold every option.

Negative heaps have the symbol VOID. It is no option, and only VOID comes before it. Heap -1 has it
and heap 0 does not, so exactly the negative heaps have it.

In {n} the rows are all P and all N in turn, so the period is 2 rows and not 1:

>>> from nimatlas.kinds.family.analysis.samples import Samples
>>> from nimatlas.kinds.family.discover.tilings.guess import guess_tiling
>>> family = Family.read("n")
>>> tiling = guess_tiling(Samples(family, 1, 10**12), 100).starting_at(0)
>>> tiling.first, tiling.step, tiling.period
(100, 1, (2, 0))
>>> check_tiling(family, 1, tiling, Budget())
>>> check_tiling(family, 1, tiling.model_copy(update={"period": (1, 0)}), Budget())
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: two patches disagree
"""

from collections.abc import Sequence

import numpy as np

from nimatlas.algebra.verdict import Budget, Rejected, require
from nimatlas.kinds.family.claims.patches import VOID, Patch, Ray
from nimatlas.kinds.family.claims.powers import ALPHABET
from nimatlas.kinds.family.claims.tilings import MOST_CELLS, Tiling
from nimatlas.kinds.family.prove.tilings import overlaps
from nimatlas.kinds.family.prove.tilings.landmarks import check_landmark
from nimatlas.kinds.family.prove.tilings.rays import Reader, check_linear_period, check_preperiod
from nimatlas.kinds.family.rules import Family

_MOST_REMEMBERED = 1000
_accepted: dict[tuple[Family, int, Tiling], int] = {}  # with the steps that each took


def check_tiling(family: Family, cap: int, tiling: Tiling, budget: Budget) -> None:
    """Return if the claim holds for every t >= 0.

    A search asks about each tiling, and again about the whole theorem. The second time costs the same steps.
    """
    claim, before = (family, cap, tiling), budget.steps
    if claim in _accepted:
        budget.spend(_accepted[claim])
        return
    _check(family, cap, tiling, budget)
    if len(_accepted) >= _MOST_REMEMBERED:
        _accepted.clear()
    _accepted[claim] = before - budget.steps


def _check(family: Family, cap: int, tiling: Tiling, budget: Budget) -> None:
    require(1 <= cap < len(ALPHABET), "too many moves")
    require(not family.has_ranges, "a tiling cannot speak of a range of moves")
    first, step = tiling.first, tiling.step
    moves = [Ray(slope, offset) for (offset, slope), _ in family.spans]
    depth = max(move.q for move in moves) + 1  # so many rows are at least as long as any move
    require(
        all(move.q >= 0 and 1 <= move.q * first + move.r <= depth * first for move in moves),
        "the moves are not yet positive and small beside n",
    )
    patches, stencil = _unpacked(tiling), [Ray(0, 0), Ray(0, 1), *moves]
    for patch in patches:
        _obeys_recurrence(patch, moves, stencil, cap, budget)

    zone = overlaps.Zone(Ray(-depth, 0), (tiling.rows[0] + depth, tiling.rows[1]), first, step)
    shown = overlaps.pieces(patches, zone, budget)
    overlaps.check_agreement(shown, shown, zone, budget)
    overlaps.check_cover(shown, zone, stencil, budget)
    reader = Reader([piece.patch for piece in shown], zone, budget)
    require(
        reader.symbol(Ray(0, -1)) == VOID and reader.symbol(Ray(0, 0)) not in (None, VOID),
        "the symbols do not begin at heap 0",
    )

    settled, period = Ray(*tiling.settled), Ray(*tiling.period)
    require(reader.in_order(Ray(0, 1), period), "the period is not positive")
    require(
        reader.in_order(Ray(0, 0), settled) and reader.shows(settled.plus(period).plus(Ray(depth, 0))),
        "the rows do not hold the preperiod, the period and one window",
    )
    # The window and its shift are heaps of the zone, so each list below covers it and agrees with itself.
    window = overlaps.Zone(settled, (depth, 0), first, step)
    later = overlaps.pieces([patch.moved(period, -1) for patch in patches], window, budget)
    overlaps.check_agreement(overlaps.pieces(patches, window, budget), later, window, budget)
    check_preperiod(tiling, reader)
    if period.dq or period.dr:
        check_landmark(tiling, patches, shown, stencil, reader)
    else:
        check_linear_period(tiling, reader)


def _unpacked(tiling: Tiling) -> list[Patch]:
    require(
        sum(patch.height * patch.width for patch in tiling.charts) <= MOST_CELLS, "the tables are too large"
    )
    try:
        return [patch.unpacked() for patch in tiling.charts]
    except ValueError as error:
        raise Rejected(str(error)) from error


def _obeys_recurrence(
    patch: Patch, moves: Sequence[Ray], stencil: Sequence[Ray], cap: int, budget: Budget
) -> None:
    """Every point of the region is a cell of the table, moved by symmetries that keep symbols and frame."""
    table, (_, q, r) = patch.table, patch.cells()
    budget.spend((cap + 1) * len(stencil) * (2 + table.size // overlaps.CELLS_A_STEP))
    require(np.all((table <= cap) | (table == VOID)), "a symbol is outside the alphabet")
    seen = np.zeros(table.shape, np.int64)  # bit v: some option has the symbol v
    for move in moves:
        seen |= np.int64(1) << np.minimum(patch.symbol((0, q - move.q, r - move.r)), cap)
    expected = np.full(table.shape, cap)
    for symbol in reversed(range(cap)):
        expected[seen >> symbol & 1 == 0] = symbol
    faults = np.where(table == VOID, patch.symbol((0, q, r - 1)) != VOID, table != expected)
    for c, _, down, across in (overlaps.inner_bound(bound, stencil) for bound in patch.frame):
        faults &= c + down * q + across * r >= 0
    require(not np.any(faults), "a symbol breaks the game's recurrence")
