"""A sweep's batches and tallies as rows of tables, and back."""

from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from nimatlas.claims.terms import Convention, SequenceName
from nimatlas.kinds.subtraction.analysis.tallies import Record, Tally
from nimatlas.kinds.subtraction.solvers.sweeps import Batch
from nimatlas.store.schemas import table_of
from nimatlas.store.writing import rows
from nimatlas.studies.jobs import Output


def batch_rows(batch: Batch, convention: Convention, sequence: SequenceName) -> pa.Table:
    games, size = batch.ranks.games, batch.ranks.moves
    sets = batch.ranks.sets().ravel()
    offsets = pa.array(np.arange(games + 1, dtype=np.int32) * size)
    least = int(sets.min())
    numerals = pa.array(np.arange(least, sets[-1] + 1)).cast(pa.string())
    columns = {
        "game": pc.binary_join(pa.ListArray.from_arrays(offsets, numerals.take(sets - least)), ","),
        "moves": pa.ListArray.from_arrays(offsets, sets),
        "preperiod": pa.array(batch.preperiods, mask=batch.periods == 0),
        "period": pa.array(batch.periods, mask=batch.periods == 0),
    }
    return table_of("subtraction", columns, convention=convention, sequence=sequence)


def tally_row(tally: Tally, convention: Convention, sequence: SequenceName) -> pa.Table:
    periods = sorted(tally.histogram)
    row = {
        "convention": convention,
        "sequence": sequence,
        "preperiod_sum": tally.preperiod_sum,
        "periods": periods,
        "games": [tally.histogram[period] for period in periods],
        "records": [record._asdict() for record in tally.records.values()],
        "ward_tested": tally.ward_tested,
        "ward_failure": tally.ward_failure._asdict() if tally.ward_failure else None,
        "open": tally.open,
    }
    return rows("sweep_shards", [row])


def read_tally(file: Path) -> Tally:
    with pq.ParquetFile(file) as opened:
        [row] = opened.read().to_pylist()
    histogram = Counter(dict(zip(row["periods"], row["games"], strict=True)))
    failure = row["ward_failure"] and Record(**row["ward_failure"])
    tally = Tally(histogram.total(), row["preperiod_sum"], histogram, {}, row["ward_tested"], failure)
    tally.open = row["open"]
    tally.keep(Record(**record) for record in row["records"])
    return tally


def total_rows(tally: Tally, sweep: str, convention: Convention, sequence: SequenceName) -> Output:
    key = {"sweep": sweep, "convention": convention, "sequence": sequence}
    records = (record for _, record in sorted(tally.records.items()))
    named = ({**key, "game": ",".join(map(str, record.moves)), **record._asdict()} for record in records)
    yield "sweep_records", rows("sweep_records", named)
    counts = ({**key, "period": period or None, "games": n} for period, n in sorted(tally.histogram.items()))
    yield "sweep_periods", rows("sweep_periods", counts)
