"""What the templates need to draw an argument, and what `templates/scripts/board.js` needs to play it."""

from collections.abc import Iterable

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.claims.arguments import Argument, Section, Table
from nimatlas.claims.findings import Json
from nimatlas.claims.proofs.proof import MISSING, heading, numbered
from nimatlas.claims.proofs.words import base, stretches
from nimatlas.reporting.entries import Entry
from nimatlas.reporting.lookup.theorems import Tree, tree

__all__ = ["MISSING", "base", "heading", "numbered", "stretches"]  # for the templates

_MOST_FOLDED = 20_000  # characters of further cases, as JSON, that a theorem's own page holds
_PHONE = 46  # characters of a table's row that fit on a phone


def page_of_cases(entry: Entry) -> str | None:
    """The page with the whole proof, if its further cases are too large to fold into the theorem's."""
    if entry.argument and _further_size(entry.argument.sections) > _MOST_FOLDED:
        return entry.page.removesuffix(".html") + "-cases.html"
    return None


def _further_size(sections: Iterable[Section]) -> int:
    return sum(
        len(part.model_dump_json()) if part.further else _further_size(part.sections) for part in sections
    )


def is_wide(table: Table) -> bool:
    """Whether a phone should stack each row's cells. Two columns can wrap instead."""
    columns = list(zip(*table.rows, strict=False))
    return len(columns) > 2 and sum(max(map(len, column)) + 2 for column in columns) > _PHONE


def playable(argument: Argument) -> Json | None:
    """The board and the strategy, with each formula as a tree. None if nothing tells P from N."""
    board = argument.board
    if not board or not (board.losing or board.value):
        return None
    formulas = {name: _tree(text) if (text := getattr(board, name)) else None for name in ("losing", "value")}
    rows = argument.strategy and [[_tree(row.when), *map(_tree, row.to)] for row in argument.strategy]
    return formulas | {"domain": _tree(board.domain), "letters": list(board.letters), "rows": rows}


def _tree(formula: str) -> Tree:
    return tree(tree_of(formula))
