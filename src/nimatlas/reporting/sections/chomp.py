"""The report's section on Chomp: the opening bites, the smallest P-positions, and the rule for two rows."""

from collections.abc import Iterator

import polars as pl

from nimatlas.claims.pictures import ChompPicture, Opening
from nimatlas.claims.prose import Prose, say
from nimatlas.claims.terms import Convention, play_name
from nimatlas.kinds.chomp.claims import PICTURE_SIDE
from nimatlas.reporting.charts.chomp import draw_chomp, draw_staircases
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.reporting.sections.piles import with_status
from nimatlas.store.findings.claims import PileRule
from nimatlas.store.findings.reader import read
from nimatlas.store.folder import Store

_CONVENTIONS: tuple[Convention, ...] = ("normal", "misere")
_DRAWN_SIDE = 5  # of the box whose P-positions are all drawn


def exhibits(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    for convention in _CONVENTIONS:
        rows = store.scan("chomp_openings").filter(convention=convention).sort("rows", "columns").collect()
        boards = [
            Opening(height, width, outcome, tuple((bite["row"], bite["column"]) for bite in bites))
            for height, width, outcome, bites in rows.select("rows", "columns", "outcome", "bites").rows()
        ]
        if boards:
            yield from _openings(boards, convention, gallery)
            yield from _p_positions(store, boards[-1], convention, gallery)


def _openings(boards: list[Opening], convention: Convention, gallery: Gallery) -> Iterator[Exhibit]:
    title = f"Chomp under {play_name(convention)}"
    drawn = tuple(board for board in boards if max(board.rows, board.columns) <= PICTURE_SIDE)
    caption = title + say(": each board up to ${}$, with what its winning first bite eats. ", drawn[-1].board)
    caption += "A bite is row:column, counted from the poison at 1:1. A board with several is red."
    yield chart(gallery, caption, draw_chomp(ChompPicture(title, drawn)), title, [f"chomp/{convention}"])
    if several := tuple((say("${}$", board.board), board.said) for board in boards if len(board.bites) > 1):
        caption = Prose(f"Several bites win {len(several)} of the {len(boards):,} boards inside ")
        caption += say("${}$.", boards[-1].board)
        subjects = (f"chomp/{convention}/openings",)
        yield Exhibit(caption, header=("board", "winning bites"), rows=several, subjects=subjects)


def _p_positions(store: Store, box: Opening, convention: Convention, gallery: Gallery) -> Iterator[Exhibit]:
    rows, columns, lengths = min(box.rows, _DRAWN_SIDE), min(box.columns, _DRAWN_SIDE), pl.col("piles").list
    stored = store.scan("p_positions").filter(game="chomp", convention=convention)
    shapes = stored.filter(lengths.len() <= rows, lengths.first() <= columns).collect()["piles"].to_list()
    if not shapes:
        return
    board, play = f"{rows}x{columns}", play_name(convention)
    caption = say("Every P-position inside ${}$ under {}, by its row lengths.", board, play)
    for rule in read(store, PileRule, study="chomp", game="two-row-chomp", convention=convention):
        caption += " With two rows, " + with_status(rule)
    figure = draw_staircases(sorted(shapes, key=lambda shape: (len(shape), shape)))
    subjects = [f"chomp/{convention}/p-positions", f"two-row-chomp/{convention}"]
    yield chart(gallery, caption, figure, subjects=subjects)
