"""The look-up's files. No page loads them until a set of moves is typed."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from nimatlas.claims.findings import Json
from nimatlas.kinds.subtraction.rules import LARGEST_MOVE
from nimatlas.reporting.entries import Entry
from nimatlas.reporting.lookup import rows
from nimatlas.reporting.lookup.theorems import theorems
from nimatlas.store.folder import Store

FOLDER = "lookup"


class Scope(NamedTuple):
    """What the look-up answers from."""

    findings: int
    sets: int
    largest: int | None  # the largest move of the sweeps' rows that are here, if some are left out
    most_moves: int = rows.MOST_MOVES


def write_rows(store: Store, folder: Path) -> Json:
    """Returns their index."""
    (folder / FOLDER).mkdir()
    return rows.write(store, folder / FOLDER)


def write(folder: Path, entries: Iterable[Entry], index: Json) -> Scope:
    data: Json = theorems(entries) | {"rows": index, "largestSolved": LARGEST_MOVE}
    text = f"const ROWS = [];\nconst ATLAS = {json.dumps(data, separators=(',', ':'))};\n"
    (folder / FOLDER / "theorems.js").write_text(text, "utf-8")
    return Scope(len(data["theorems"]), data["rows"]["sets"], data["rows"]["largest"])
