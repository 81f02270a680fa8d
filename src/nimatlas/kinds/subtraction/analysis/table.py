"""The win table of one subtraction game. It needs none of what proves or words a theorem."""

import numpy as np

from nimatlas.analysis.protocol import Columns, rows_from
from nimatlas.claims.questions import Question
from nimatlas.errors import InputError
from nimatlas.kinds.subtraction.analysis.symbols import Symbols
from nimatlas.kinds.subtraction.rules import Subtraction


def table(game: Subtraction, first: int | None, last: int, question: Question) -> Columns:
    """Far heaps are read off the proved period. Where only the outcomes have one, values are left out."""
    rows = rows_from(first or 0, last, 0)
    if last >= 2**63:
        raise InputError(f"The last heap of a table must be below {2**63:,}.")
    heaps = np.arange(len(rows)) + rows.start
    values = Symbols(game, len(game.moves), False, question.progress)
    has_values = not question.misere and values.reaches(last)
    symbols = (values if has_values else Symbols(game, 1, question.misere, question.progress)).span(rows)
    columns = {"heap": heaps, "outcome": np.where(symbols == 0, "P", "N")}
    return {**columns, "value": symbols.astype(np.int64)} if has_values else columns
