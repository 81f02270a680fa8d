from itertools import combinations
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nimatlas
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep, ward_findings
from nimatlas.kinds.subtraction.analysis.tallies import Tally
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks, by_largest_move, solve_batch
from nimatlas.studies.sweeps import jobs as sweeps
from nimatlas.studies.sweeps import shards
from nimatlas.studies.sweeps.jobs import SweepSettings, sweep_jobs
from oracles import subtraction as oracle


def jobs(*entries):
    settings = [SweepSettings.model_validate({"sequences": "outcome", **entry}) for entry in entries]
    return list(sweep_jobs(settings, "normal"))


def test_overlapping_sweeps_share_each_rank_and_keep_rows_only_where_asked():
    planned = jobs({"moves": 3, "max": 12, "keep": "totals", "shards": 5}, {"moves": "all", "max": 6})
    shards = {job.files[0]: job for job in planned if job.task is not sweeps.TOTALS}

    def ranks(chosen):
        return sorted(
            (ranks.moves, rank)
            for job in chosen
            for ranks in job.settings["ranges"]
            for rank in range(*ranks[1:])
        )

    triples = [(3, rank) for rank in range(comb(12, 3))]
    subsets = [(size, rank) for size in range(1, 7) for rank in range(comb(6, size))]
    assert ranks(shards.values()) == sorted({*triples, *subsets})
    assert ranks(job for job in shards.values() if "subtraction" in job.task.tables) == subsets
    assert [ranks(map(shards.get, job.needs)) for job in planned[:2]] == [triples, subsets]


@given(st.integers(1, 40), st.integers(100, 10**5))
def test_shards_have_equal_cost_and_cover_each_rank_once(largest, most):
    ranges = [Ranks(size, 0, comb(largest, size)) for size in (1, 2, 3) if size <= largest]
    packed = shards.packed(by_largest_move(ranges), lambda size, top: size * top, most)
    listed = [[moves for ranks in shard.ranges for moves in ranks.sets().tolist()] for shard in packed]
    assert [moves for group in listed for moves in group] == [
        m for ranks in ranges for m in ranks.sets().tolist()
    ]
    assert all(most <= sum(len(moves) * moves[-1] for moves in group) < most + 120 for group in listed[:-1])


@pytest.mark.parametrize(("moves", "largest", "larger"), [("all", 36, 38), ("all", 38, 44), (3, 2048, 8192)])
def test_a_larger_bound_keeps_all_shards_but_the_last(moves, largest, larger):
    few, many = (jobs({"moves": moves, "max": top, "keep": "totals"})[1:] for top in (largest, larger))
    assert [job.shard for job in few[:-1]] == [job.shard for job in many[: len(few) - 1]]
    assert 2 < len(few) < len(many) < 10_000
    games = sum(ranks.games for job in many for ranks in job.settings["ranges"])
    assert games == (comb(larger, 3) if moves == 3 else 2**larger - 1)


def test_a_thousand_shards_for_billions_of_games():
    [_, *shards] = jobs({"moves": "all", "max": 36, "keep": "totals", "shards": 1000})
    games = [sum(ranks.games for ranks in job.settings["ranges"]) for job in shards]
    assert (len({job.shard for job in shards}), sum(games)) == (1000, 2**36 - 1)


@pytest.mark.parametrize("keep", ["rows", "totals"])
def test_an_interrupted_sweep_keeps_its_finished_shards(keep, tmp_path, monkeypatch):
    def interrupt(task, done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(shards, "SHARD_COST", 2 * 10**4 if keep == "totals" else 5 * 10**5)
    asked = {"sequence": "values", "out": tmp_path, "keep": keep}
    with pytest.raises(KeyboardInterrupt):
        nimatlas.sweep(3, 24, **asked, progress=interrupt)
    finished = {file: file.stat().st_mtime_ns for file in tmp_path.glob("*/*.parquet")}
    assert nimatlas.sweep(3, 24, **asked) == nimatlas.sweep(3, 24, sequence="values")
    assert finished == {file: file.stat().st_mtime_ns for file in finished} != {}
    periods = [oracle.periodicity(moves, "values")[1] for moves in combinations(range(1, 25), 3)]
    histogram = nimatlas.query("SELECT period, games FROM sweep_periods", tmp_path).rows()
    assert histogram == [(period, periods.count(period)) for period in sorted(set(periods))]
    assert len(nimatlas.query("FROM subtraction", tmp_path)) == len(periods) * (keep == "rows")
    assert nimatlas.verify(tmp_path)


def test_a_game_that_broke_ward_s_conjecture_would_be_reported():
    batch = solve_batch(Ranks(3, comb(6, 3), comb(7, 3)), "values", False)
    [held] = ward_findings(Sweep(3, 7), Tally.of(batch, "values"))
    assert (held.status, held.claim["games"]) == ("checked", comb(6, 2) - 3)
    batch.periods[4] = 1000
    [broken] = ward_findings(Sweep(3, 7), Tally.of(batch, "values"))
    assert (broken.status, broken.counterexample) == ("refuted", {"a": 2, "b": 4, "c": 7})
