"""The win table of a pile game. It needs none of what proves or words a theorem."""

import numpy as np

from nimatlas.analysis.protocol import MOST_ROWS, Columns, rows_from
from nimatlas.claims.questions import Question
from nimatlas.errors import InputError
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.solvers.tables import Tables


def table(game: PileGame, first: int | None, last: int, question: Question) -> Columns:
    """One row for each legal position whose piles all lie from `first` to `last`."""
    if game.parameters:
        from nimatlas.kinds.piles.analysis.parameters import views as family

        return family.table(game, first, last, question)
    if game.splits:
        from nimatlas.kinds.piles.analysis.splitting import questions as splitting

        return splitting.table(game, first, last, question)
    sizes, tables = rows_from(first or 0, last, 0), Tables.of(game)
    tables.hull(last + 1)
    if len(sizes) ** game.piles > MOST_ROWS:
        raise InputError(
            f"{game.piles} piles from {sizes.start} to {last} make {len(sizes) ** game.piles:,} rows, "
            f"and the limit is {MOST_ROWS:,}: ask for a narrower range."
        )
    inside = tables.legal(last + 1)[(slice(sizes.start, None),) * game.piles]
    piles = tuple(sizes.start + column for column in inside.nonzero())
    columns: Columns = dict(zip(game.variables, piles, strict=True))
    if question.misere:
        return columns | {"outcome": np.where(tables.losing(last + 1, True)[piles], "P", "N")}
    values = tables.nim_values(last + 1)[piles].astype(np.int64)
    return columns | {"outcome": np.where(values == 0, "P", "N"), "value": values}
