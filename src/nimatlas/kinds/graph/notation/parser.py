"""A graph is named by its edge list's file, or it is tic-tac-toe."""

import re
from typing import TYPE_CHECKING

from nimatlas.algebra.formulas.typography import as_typed
from nimatlas.rules.files import names_edge_list
from nimatlas.rules.ruleset import Named, Spelling

if TYPE_CHECKING:
    from nimatlas.kinds.graph.rules import GraphGame


def parse(spelling: Spelling) -> "GraphGame | None":
    if spelling.files and names_edge_list(name := spelling.text.strip()):
        from nimatlas.kinds.graph.notation.edges import read_edges  # polars, which other games do not need

        return read_edges(name)
    if re.sub("[ _-]", "", as_typed(spelling.text)) not in ("tictactoe", "noughtsandcrosses"):
        return None
    from nimatlas.kinds.graph.notation.tic_tac_toe import tic_tac_toe

    return tic_tac_toe()


def catalogue() -> list[Named]:
    return [Named("tic-tac-toe", "three in a row wins, and a full board is a draw")]
