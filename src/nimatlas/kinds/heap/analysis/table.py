"""The win table of one one-heap game. It needs none of what proves or words a theorem."""

import numpy as np

from nimatlas.analysis.protocol import Columns, rows_from
from nimatlas.claims.questions import Question
from nimatlas.errors import InputError
from nimatlas.kinds.heap.analysis.periods import reach
from nimatlas.kinds.heap.rules import HeapGame
from nimatlas.kinds.heap.solvers import misere as heap_misere
from nimatlas.kinds.heap.solvers.tables import HeapTable


def table(game: HeapGame, first: int | None, last: int, question: Question) -> Columns:
    """Heaps too far out to tabulate are read off the period."""
    rows = rows_from(first or 0, last, 0)
    if question.misere:
        is_p = heap_misere.single_heaps(game, last)[rows.start :]
        return {"heap": np.arange(rows.start, rows.stop), "outcome": np.where(is_p, "P", "N")}
    if last >= 2**63:
        raise InputError(f"The last heap of a table must be below {2**63:,}.")
    known = HeapTable(game)
    reach(known, last, question.progress)
    heaps = np.arange(len(rows)) + rows.start
    values = known.values_of(heaps)
    return {"heap": heaps, "outcome": np.where(values == 0, "P", "N"), "value": values}
