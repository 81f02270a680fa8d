"""The study of Chomp, from its settings to its section of the report."""

from types import SimpleNamespace

import polars as pl
import pyarrow as pa
import pytest
from pydantic import ValidationError

from nimatlas.reporting.gallery import opened
from nimatlas.reporting.sections.chomp import exhibits
from nimatlas.studies.chomp import ChompSettings, solve_box


@pytest.mark.parametrize(
    ("box", "cause"), [("0x5", "no rows"), ("14", "rows by columns"), ("20x20", "17 GB"), ("2x5000", "1,000")]
)
def test_bad_boxes(box, cause):
    with pytest.raises(ValidationError, match=cause):
        ChompSettings(box=box)


def test_jobs():
    assert list(ChompSettings().jobs()) == []
    (job,) = ChompSettings(box="8 × 10", conventions="Misère").jobs()
    assert job.settings == {"box": "8x10", "conventions": ["misere"]}


def test_tables_and_exhibits(tmp_path):
    batches = {}
    for table, rows in solve_box(tmp_path, "2x3", ["normal"]):
        batches.setdefault(table, []).append(rows)
    tables = {table: pl.from_arrow(pa.concat_tables(rows)) for table, rows in batches.items()}
    assert tables["p_positions"]["piles"].to_list() == [[1], [2, 1], [3, 2]]
    assert tables["chomp_openings"].row(-1) == ("chomp", "normal", 2, 3, "N", [{"row": 2, "column": 3}])
    assert tables["findings"].filter(status="proved")["game"].to_list() == ["two-row-chomp"]
    with opened(tmp_path) as gallery:
        shown = list(exhibits(SimpleNamespace(scan=lambda table: tables[table].lazy()), gallery))
    assert [(tmp_path / exhibit.image).exists() for exhibit in shown] == [True, True]
    assert "a == b + 1 (proved)" in shown[1].caption
