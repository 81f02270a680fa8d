"""The certificate of a period that the table of a one-heap game shows."""

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.printing.conditions import among
from nimatlas.claims.record import Pattern
from nimatlas.claims.terms import Periodicity
from nimatlas.discover.losing import for_one_game
from nimatlas.kinds.heap import claims
from nimatlas.kinds.heap.claims import HeapCertificate, ValuePeriodicity
from nimatlas.kinds.heap.solvers.tables import HeapTable

_LONGEST_FORMULA = 600  # characters
_MOST_NAMED = 80  # P-positions, in a game that has no others
_MOST_READ = 2**20  # heaps, for a formula


def claim_of(table: HeapTable, with_formula: bool = True) -> HeapCertificate:
    """All that a table that repeats shows. Nothing here is trusted: the checker repeats it."""
    assert table.periodicity
    q, p, saltus = table.periodicity
    far = -(-q // p)  # the first whole period that starts at a multiple of p
    cycle = table.values_of(np.arange(p) + far * p) - far * saltus
    turns, residues = np.divmod(np.arange(q), p)
    exceptions = np.flatnonzero(table.values[:q] != cycle[residues] + turns * saltus)
    outcome, is_p = outcomes_of(table)
    return HeapCertificate(
        game=str(table.game),
        convention="normal",
        values=ValuePeriodicity(
            preperiod=q,
            period=p,
            saltus=saltus,
            cycle=tuple(cycle.tolist()) if p <= claims.LONGEST_CYCLE else None,
            exception_count=len(exceptions),
            exceptions=tuple(exceptions.tolist()) if len(exceptions) <= claims.MOST_LISTED else None,
        ),
        outcome=Pattern(**outcome._asdict()),
        losing=_losing_formula(outcome, is_p) if with_formula else None,
        mask=table.mask,
    )


def outcomes_of(table: HeapTable) -> tuple[Periodicity, NDArray[np.bool_]]:
    """The outcomes' preperiod and period, and which heaps up to the end of that period are P."""
    assert table.periodicity
    start, length = (sum(table.periodicity[:2]), 1) if table.periodicity.saltus else table.periodicity[:2]
    is_p = table.values[: start + length] == 0
    cycle = is_p[start:].tobytes()
    period = (cycle + cycle).index(cycle, 1)
    differing = np.flatnonzero(is_p[:start] != is_p[period : start + period])
    preperiod = int(differing[-1]) + 1 if len(differing) else 0
    return Periodicity(preperiod, period), is_p[: preperiod + period]


def _losing_formula(known: Periodicity, is_p: NDArray[np.bool_]) -> str | None:
    heaps = np.flatnonzero(is_p).tolist()
    if known.period == 1 and not is_p[-1] and len(heaps) <= _MOST_NAMED:
        return among("x", heaps)
    if known == (0, 1):
        return "x >= 0"
    return for_one_game(is_p, known.preperiod, _LONGEST_FORMULA) if len(is_p) <= _MOST_READ else None
