"""The functions that list, tabulate, play and draw games."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from nimatlas.api.reading import (
    GameText,
    PathText,
    PositionText,
    is_game,
    read_game,
    read_positions,
    read_question,
)
from nimatlas.errors import InputError, quoted
from nimatlas.outputs import require_room, write_whole
from nimatlas.progress import Progress, silent
from nimatlas.registry.analyses import analysis_of, table_of
from nimatlas.registry.kinds import takes
from nimatlas.registry.notation import catalogue
from nimatlas.rules.files import split_position

if TYPE_CHECKING:
    import polars as pl

    from nimatlas.analysis.protocol import Columns
    from nimatlas.claims.advice import Advice
    from nimatlas.claims.terms import Convention


def games() -> list[tuple[str, str, str, str | None]]:
    """The games that have a name, each with its kind, moves and rules. It is no part of the public API."""
    return catalogue()


def table(
    game: GameText,
    to: int | None = None,
    *,
    start: int | None = None,
    misere: bool = False,
    piles: int | None = None,
    progress: Progress = silent,
) -> "pl.DataFrame":
    """The win table and nim-values, from `start` to `to` inclusive. A family has a row for each n."""
    import polars as pl

    return pl.DataFrame(columns(game, to, start, misere, piles, progress))


def columns(
    game: GameText, to: int | None, start: int | None, misere: bool, piles: int | None, progress: Progress
) -> "Columns":
    """That table as lists and arrays, for the command, which so does without polars."""
    parsed = read_game(game, piles)
    if to is None and not takes(parsed.kind, "table without --to"):
        raise InputError("Say where the table ends, as in --to 20.")
    return table_of(parsed, start, sys.maxsize if to is None else to, read_question(misere, None, progress))


def move(
    *positions: PositionText,
    misere: bool = False,
    certificate: PathText | Sequence[PathText] | None = None,
    progress: Progress = silent,
) -> "Advice":
    """The outcome and every winning move of a position, GAME:STATE, or of the sum of several.

    A position of a game from `define` is `game.at(5, 3)`, or the game and then its piles.
    `certificate` names a file that `solve` or `check` wrote, or several: their theorems are checked and used.

    >>> [good.say for good in move("1,3,4:12", "nim:5").winning_moves]
    ['take 2 from the pile of 5']
    """
    from nimatlas.playing.advice import advise
    from nimatlas.playing.positions import Position

    convention: Convention = "misere" if misere else "normal"
    files = _files(certificate)
    return advise(Position.parse(read_positions(positions), progress, files, convention), convention)


def _files(names: object) -> list[Path]:
    if names is None or isinstance(names, str | os.PathLike):
        return [] if names is None else [Path(names)]
    if isinstance(names, list | tuple):
        return [file for name in names for file in _files(name)]
    raise InputError(
        "`certificate` is the name of a file that `solve` or `check` wrote, or a list of such names."
    )


def plot(
    game: GameText | PositionText,
    out: PathText,
    *,
    misere: bool = False,
    piles: int | None = None,
    given: str | None = None,
    blank: bool = False,
    progress: Progress = silent,
) -> Path:
    """Draw a game's P-positions, or the game graph of a position or a list of them, as PNG, SVG or PDF."""
    from nimatlas.claims.pictures import GraphPicture, Picture
    from nimatlas.playing import exact
    from nimatlas.playing.positions import Position
    from nimatlas.reporting.charts import figures
    from nimatlas.reporting.charts import pictures as charts

    items, file, question = (
        read_positions([game], alone=True),
        Path(out),
        read_question(misere, None, progress, given),
    )
    if file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"The name {quoted(file)} must end in .png, .svg or .pdf.")
    texts = [split_position(item) for item in items if isinstance(item, str)]
    require_room(file, [name for name, _ in texts])
    is_position = len(texts) < len(items) or any(state is not None for _, state in texts)
    parsed = None if is_position else read_game(game if is_game(game) else ",".join(map(str, items)), piles)
    if given is not None and (parsed is None or not takes(parsed.kind, "plot --given")):
        raise InputError("--given chooses the members in a family's picture. For other games, leave it out.")
    if parsed is None:
        picture: Picture = exact.picture(Position.parse(items), question.convention)
    else:
        picture = analysis_of(parsed).picture(parsed, question)
    if blank:
        if not isinstance(picture, GraphPicture):
            raise InputError("Only a game graph can be left blank: name a small position, such as nim:3,2,1.")
        picture = replace(picture, outcomes=[])
    write_whole(file, figures.encoded(charts.draw(picture), file.suffix.lower()))
    return file
