"""The table of longest periods, from its shipped config to the report."""

import csv
from itertools import combinations
from pathlib import Path

import pytest

import nimatlas
from nimatlas.kinds.subtraction.analysis import tallies
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep, ward_findings
from nimatlas.kinds.subtraction.analysis.tallies import Tally
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks, solve_batch
from nimatlas.reporting.gallery import opened
from nimatlas.reporting.literature.records import PUBLISHED
from nimatlas.reporting.sections.subtraction import exhibits
from nimatlas.store.folder import Store
from nimatlas.store.publishing import publish
from nimatlas.store.writing import write_shards
from nimatlas.studies.config import read_config
from nimatlas.studies.sweeps import shards
from oracles.subtraction import periodicity

RECORDS = Path(__file__).parents[3] / "shared" / "reference" / "subtraction_records.csv"


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """Runs the config with small bounds, and gives the report's tables."""

    def run():
        file = nimatlas.init(tmp_path, config="records")
        file.write_text(file.read_text().replace("max: 36", "max: 12").replace("max: 32", "max: 10"))
        jobs, results = read_config(file).jobs()["subtraction"], tmp_path / "results"
        results.mkdir()
        for job in sorted(jobs, key=lambda job: (job.task.name == "arguments", len(job.needs))):
            write_shards(results, job.shard, job.task.tables, job.task.function(results, **job.settings))
        publish(results, "run", {"subtraction": [name for job in jobs for name in job.files]})
        with opened(tmp_path) as gallery:
            return [exhibit for exhibit in exhibits(Store.open(results), gallery) if exhibit.rows]

    monkeypatch.setattr(shards, "SHARD_COST", 10**4)
    return run


def test_the_report_has_the_table_beside_the_published_one(tables):
    for sequence, largest, table in zip(("outcome", "values"), (12, 10), tables(), strict=True):
        assert [row[0] for row in table.rows] == list(range(1, largest + 1))
        for _, period, game, published in table.rows:
            assert period == published == periodicity(list(map(int, game.split(","))), sequence)[1]


def test_a_game_left_open_is_named_in_the_table_and_the_finding(tables, tmp_path, monkeypatch):
    def forgetful(batch, sequence):
        batch.periods[batch.periods == 22] = 0
        return whole(batch, sequence)

    whole = Tally.of
    monkeypatch.setattr(Tally, "of", forgetful)
    row = tables()[0].rows[6]
    assert row[1] < row[3] == 22 and row[4] == "2,5,7"
    for status, said in nimatlas.query("SELECT status, statement FROM findings", tmp_path / "results").rows():
        assert status == "open" and "They could have the longest: {2,5,7}" in said


def test_the_least_open_games_of_each_largest_move_are_kept(monkeypatch):
    monkeypatch.setattr(tallies, "MOST_OPEN", 3)
    whole = Tally()
    for start, stop in ((26, 35), (10, 20), (20, 26), (0, 1), (4, 10), (1, 4)):
        batch = solve_batch(Ranks(3, start, stop), "values", False)
        batch.periods[batch.ranks.sets()[:, 0] > 1] = 0
        whole.add(Tally.of(batch, "values"))
    sets = sorted(combinations(range(2, 8), 3), key=lambda moves: moves[::-1])
    least = [moves for c in range(8) for moves in [list(s) for s in sets if s[2] == c][:3]]
    assert (whole.open, whole.histogram[0]) == (least, len(sets))
    assert "leaves out {2,3,4}, {2,3,5}" in ward_findings(Sweep(3, 7), whole)[0].tested


def test_the_published_figures_are_those_of_the_reference():
    if not RECORDS.exists():
        pytest.skip(f"there is no {RECORDS}")
    rows = csv.DictReader(RECORDS.read_text().splitlines())
    listed = {(row["sequence"], int(row["max_move"])): int(row["longest_period"]) for row in rows}
    assert listed == {(name, move): p for name, periods in PUBLISHED.items() for move, p in periods.items()}


def test_only_a_shipped_config_can_be_copied(tmp_path):
    with pytest.raises(nimatlas.InputError, match="quick, deep, frontier, records"):
        nimatlas.init(tmp_path, config="../../config")
    assert not list(tmp_path.iterdir())
