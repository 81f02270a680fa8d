"""The stored lengths of single subtraction games, packed for `templates/scripts/sources.js`.

A page on file:// can load scripts and nothing else. So the sets are sorted by size and then by moves, and cut
into *pages*, each a small script. The index has the first set of each, and a look-up loads one.

A page is a run of whole numbers: each set's size; each move, less the move that stands as many places before
it as its set is long; and then the columns `LENGTHS`. A column of the outcomes is less its row above, and any
other is less the outcomes'. Neighbours are alike, so most numbers are small. They are stored with the sign in
the last bit, all first bytes first, then all second bytes and so on, deflated, in base 64.
"""

import json
import zlib
from base64 import b64encode
from pathlib import Path

import numpy as np
import polars as pl

from nimatlas.claims.findings import Json
from nimatlas.store.folder import Store

MOST_ROWS = 3_000_000  # of the table `subtraction`
MOST_MOVES = 64  # in a set
SEQUENCES = {
    "outcome": ("normal", "outcome"),
    "values": ("normal", "values"),
    "misere": ("misere", "outcome"),
}
LENGTHS = [f"{name}_{length}" for name in SEQUENCES for length in ("preperiod", "period")]  # 0 if unknown
_SETS_A_PAGE = 16_384
_MOVES = pl.col("moves").list


def write(store: Store, folder: Path) -> Json:
    """Returns the index. `largest` is the largest move of the sweeps' rows that fit, or None if all do."""
    largest = _largest_move(store)
    sets, firsts = _sets(store, largest), []
    for number, page in enumerate(sets.iter_slices(_SETS_A_PAGE)):
        firsts.append(page["moves"][0].to_list())
        text = f"ROWS[{number}] = {json.dumps([len(page), _packed(page)])};\n"
        (folder / f"rows-{number}.js").write_text(text, "utf-8")
    return {"firsts": firsts, "sets": len(sets), "largest": largest, "sequences": list(SEQUENCES)}


def _largest_move(store: Store) -> int | None:
    rows = store.scan("subtraction")
    if rows.select(pl.len()).collect().item() <= MOST_ROWS:
        return None
    counts = rows.group_by(largest=_MOVES.last()).len().sort("largest").collect(engine="streaming")
    return max(counts.filter(pl.col("len").cast(int).cum_sum() <= MOST_ROWS)["largest"], default=0)


def _sets(store: Store, largest: int | None) -> pl.DataFrame:
    """A row for each set. The members of families and the records of sweeps are among them."""
    columns = ("convention", "sequence", "moves", "preperiod", "period")
    swept = store.scan("subtraction").filter(largest is None or _MOVES.last() <= largest)
    tables = (swept, store.scan("sweep_records"), store.scan("family_members"))
    rows = pl.concat(table.select(columns) for table in tables).drop_nulls()
    rows = rows.filter(_MOVES.len() <= MOST_MOVES)
    lengths = (
        pl.when(convention=convention, sequence=sequence).then(length).otherwise(0).alias(f"{name}_{length}")
        for name, (convention, sequence) in SEQUENCES.items()
        for length in ("preperiod", "period")
    )
    sets = (
        rows.select("moves", *lengths).group_by("moves").max().filter(pl.any_horizontal(pl.col(LENGTHS) > 0))
    )
    return sets.collect(engine="streaming").sort(_MOVES.len(), "moves")


def _packed(page: pl.DataFrame) -> str:
    sizes, moves = page["moves"].list.len().cast(int).to_numpy(), page["moves"].explode().to_numpy()
    before = np.arange(len(moves)) - np.repeat(sizes, sizes)
    lengths = page.select(LENGTHS).to_numpy().T
    steps = moves - np.where(before >= 0, moves[np.maximum(before, 0)], 0)
    others = lengths[2:] - np.tile(lengths[:2], (len(SEQUENCES) - 1, 1))
    numbers = np.concatenate([sizes, steps, *np.diff(lengths[:2], prepend=0), *others])
    folded = (2 * np.abs(numbers) + (numbers < 0)).astype("<u8")
    return b64encode(zlib.compress(folded.view(np.uint8).reshape(-1, 8).T.tobytes())).decode()
