from pathlib import Path

import pytest

import nimatlas
from nimatlas.runner.plan import Plan
from nimatlas.store.publishing import publish
from nimatlas.store.writing import write_shards
from nimatlas.studies.config import read_config

ON_THREE_MOVES = ("a,b,c/normal/coverage", "a,b,c/normal/ward")
OVERLAPPING = """
subtraction:
  games: ["1,3,4", "{4, 3, 1}"]
  sweeps: [{moves: 3, max: 6}, {moves: all, max: 6}, {moves: 3, max: 6, keep: totals}]
families:
  games: ["1,2,n", "{n, 2, 1}"]
  max_n: 5
  census: {moves: 3, constants: [1, 2, 3], slopes: 1, offsets: 0, max_n: 5}
atlas: {pairs: 3}
heaps: {games: [kayles, "0.77"], heaps: 10, to: 512, conventions: normal}
conjectures:
  - {game: "1,3,4", formula: "x == 0"}
  - {game: "1,3,4", formula: "x == 1"}
"""


def found_by(results, config, only=None):
    """The ids of the findings, with the jobs and the shards that a run would choose."""
    (results / "config.yaml").write_text(config)
    plan = Plan(results / "config.yaml", results, only)
    shards = [str(Path(file).relative_to(results)) for file in plan.shards]
    jobs = [job for own in read_config(results / "config.yaml").jobs().values() for job in own]
    for job in sorted(jobs, key=lambda job: bool(job.needs)):
        if job.files[0] in shards and not (results / job.files[0]).exists():
            write_shards(results, job.shard, job.task.tables, job.task.function(results, **job.settings))
    publish(results, "run", plan.scope.parts, plan.scope.out_of_date, plan.scope.out_of_date)
    return sorted(nimatlas.scan("findings", results).collect()["id"])


def test_what_is_listed_twice_is_found_once(tmp_path):
    ids = found_by(tmp_path, OVERLAPPING)
    assert len(set(ids)) == len(ids)
    assert {f"{game}/normal/values" for game in ("1,2,n", "1,3,n", "2,3,n", "0.77")} <= set(ids)
    assert not nimatlas.scan("family_cases", tmp_path).collect().is_duplicated().any()


@pytest.mark.parametrize("sequences", [["outcome", "values"], ["outcome"]])
def test_a_study_run_alone_gives_what_it_lists_though_another_lists_it_too(tmp_path, sequences):
    config = f"""
    families: {{games: ["1,2,n"], max_n: 3, conventions: normal, sequences: {sequences}}}
    atlas: {{pairs: 3}}
    """
    own = [f"1,2,n/normal/{sequence}" for sequence in sequences]
    assert found_by(tmp_path, config, "families") == own
    pairs = {f"{game}/normal/values" for game in ("1,2,n", "1,3,n", "2,3,n")}
    assert found_by(tmp_path, config, "atlas") == sorted({*own, *pairs, *ON_THREE_MOVES})


def test_a_study_that_is_out_of_date_is_run_too_if_it_holds_a_finding_of_the_one_asked_for(tmp_path):
    config = 'families: {games: ["1,2,n"], max_n: 3, conventions: normal, sequences: values}\n'
    assert found_by(tmp_path, config) == ["1,2,n/normal/values"]
    ids = found_by(tmp_path, config + "atlas: {pairs: 2}", "atlas")
    assert ids == ["1,2,n/normal/values", *ON_THREE_MOVES]
