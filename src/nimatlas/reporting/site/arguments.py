"""What the templates need to draw an argument, and what `templates/scripts/board.js` needs to play it."""

from collections.abc import Iterable
from functools import lru_cache

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.claims.arguments import Argument, Row, Section, Table
from nimatlas.claims.findings import Json
from nimatlas.claims.proofs.proof import MISSING, heading, numbered, outline
from nimatlas.claims.proofs.words import base, stretches
from nimatlas.reporting.entries import Entry
from nimatlas.reporting.lookup.theorems import Tree, tree

__all__ = ["MISSING", "base", "heading", "numbered", "stretches"]  # for the templates

_MOST_FOLDED = 20_000  # characters of further cases, as JSON, that a theorem's own page holds
_PHONE = 36  # characters of a line


def page_of_cases(entry: Entry) -> str | None:
    """The page with the whole proof, if its further cases are too large to fold into the theorem's."""
    if entry.argument and _further_size(entry.argument.sections) > _MOST_FOLDED:
        return entry.page.removesuffix(".html") + "-cases.html"
    return None


def _further_size(sections: Iterable[Section]) -> int:
    return sum(
        len(part.model_dump_json()) if part.further else _further_size(part.sections) for part in sections
    )


def has_sentences(table: Table) -> bool:
    """Whether a phone should stack each row's cells. Two columns can wrap instead, and short cells scroll."""
    return len(table.header) > 2 and any(len(cell) > _PHONE for row in table.rows for cell in row)


def step_of_strategy(argument: Argument) -> str | None:
    """The number of the first section, not folded away, that gives the strategy."""
    sections = (part for part in outline(argument.sections, whole=False) if not isinstance(part, int))
    return next((number for number, section in sections if _gives_strategy(section)), None)


def _gives_strategy(section: Section) -> bool:
    tables = (block for block in section.blocks if isinstance(block, Table))
    return section.heading == "The strategy" or any(table.stands_for for table in tables)


def playable(argument: Argument) -> Json | None:
    """The board and the strategy, with each formula as a tree. None if nothing tells P from N."""
    board = argument.board
    if not board or not (board.losing or board.value or board.columns):
        return None
    texts = board.model_dump(include={"domain", "losing", "value", "columns"})
    rows = argument.strategy or board.rows
    return {name: text and _tree(text) for name, text in texts.items()} | {
        "letters": list(board.letters),
        "rows": rows and _trees(rows),
        "options": [] if rows else _trees(board.options),
    }


def _trees(rows: Iterable[Row]) -> list[list[Tree]]:
    return [[_tree(row.when), *map(_tree, row.to)] for row in rows]


@lru_cache(maxsize=4096)  # a theorem with many cases has its board on two pages
def _tree(formula: str) -> Tree:
    return tree(tree_of(formula))
