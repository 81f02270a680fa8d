"""Conjectures tried shard by shard, against plain evaluation, one job's verdict, and stored rows."""

import json
from functools import cache
from itertools import combinations, pairwise
from math import comb, gcd

import numpy as np
import polars as pl
import pytest
import yaml

import nimatlas
from nimatlas.algebra.verdict import Rejected
from nimatlas.errors import InputError
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks
from nimatlas.mining.sets import screening
from nimatlas.mining.sets.conditions import judged_on
from nimatlas.mining.sets.grammar import ExtraMove, Fact
from nimatlas.mining.sets.screening import Screened, screened
from nimatlas.mining.sets.stated import names_of, read, statement_of, written
from nimatlas.mining.table import Effort
from nimatlas.runner.shipped import DEFAULT_CONFIG, config_file
from nimatlas.store.publishing import publish
from nimatlas.store.writing import write_shards
from nimatlas.studies.config import read_config
from nimatlas.studies.sweeps import screens, shards
from oracles.subtraction import python, symbols
from oracles.sweeps import sweep_variables

FORMULAS = [
    (None, "outcome_period == values_period"),
    (None, "values_preperiod <= 2*largest"),
    ("c != a + b", "values_period < 2*largest"),
    ("c != a + b and outcome_preperiod > 0", "values_preperiod % outcome_preperiod < 5"),
    ("values_preperiod > 0", "largest // values_preperiod < 3"),
    ("gap > 1 and odd < size", "mirrored < size or divisor > 1 or misere_period < 2*largest - 2"),
    ("smallest == 2", "misere_preperiod in (0, outcome_preperiod + 2)"),
    ("largest > 99", "a < 0"),
    ("size > 1", "largest**30 > smallest**30"),  # past 64 bits
    (None, "values_period * 2**60 > 0"),
    ("size == 3", "gcd(a + b if a % 2 == 1 else 0, c - 9, values_period) % -3 > -2 or (b - c) // 2 < -1"),
]
FACTS = [
    (None, "values with 2*smallest + largest"),
    (None, "values with values_period - smallest"),
    ("values_preperiod == 0", "values with values_period + smallest"),
    ("mirrored == size", "values with 70*(smallest + largest) + smallest"),
    ("size > 2", "outcome with largest - smallest - 1"),
    ("c == a + b", "outcome with 2*a + c"),
    (None, "outcome(x) == P iff values(x + smallest) == 1"),
    (None, "values(x) == 1 iff misere(x) == P"),
    ("c == a + b and size == 3", "values(x) == 2 iff misere(x + c) == P"),
    ("size > 2", "values(x) == 2 iff misere(x + largest) == P"),
    ("size == 3", "values(x) == 3 iff values(x + a) == 7"),
    ("size > 1", "misere(x) == P iff outcome(x + values_period - smallest) == P"),
]
SWEEPS = [Sweep(3, 16), Sweep(None, 8)]


def statement(sweep, given, condition):
    return statement_of(names_of(sweep.moves, *read(sweep, condition, given)))


def sets_of(sweep):
    sizes = [sweep.moves] if sweep.moves else range(1, sweep.largest + 1)
    sets = (moves for size in sizes for moves in combinations(range(1, sweep.largest + 1), size))
    return sorted(sets, key=lambda moves: (moves[-1], len(moves), moves[::-1]))


@cache
def table(moves, kind, heaps):
    return symbols(moves, heaps, "values" if kind == "values" else "outcome", kind == "misere")


def plainly(conclusion, moves):
    """Whether it holds, or None if it is not asked. An extra move is really added."""
    variables = sweep_variables(moves)
    term = python(conclusion.text, **variables)
    if not isinstance(conclusion, Fact):
        return bool(term)
    heaps = 2 * (variables["values_preperiod"] + variables["values_period"]) + moves[0]
    if isinstance(conclusion, ExtraMove):
        if term <= 0 or term in moves:
            return None
        more = tuple(sorted([*moves, term]))
        return table(moves, conclusion.kind, heaps + term) == table(more, conclusion.kind, heaps + term)
    marks = conclusion.earlier, conclusion.later
    one, other = ([s == mark.symbol for s in table(moves, mark.kind, heaps + abs(term))] for mark in marks)
    return one[:heaps] == other[term:] if term >= 0 else None


@pytest.mark.parametrize("sweep", SWEEPS, ids=str)
@pytest.mark.parametrize(("given", "condition"), FORMULAS + FACTS)
def test_it_agrees_with_plain_evaluation(sweep, given, condition):
    said = statement(sweep, given, condition)
    asked = [moves for moves in sets_of(sweep) if python(given or "True", **sweep_variables(moves))]
    truths = {moves: plainly(said.conclusion, moves) for moves in asked}
    [found] = screened([said], sweep.ranges)
    assert found.failure == next((list(moves) for moves in asked if truths[moves] is False), None)
    if not found.failure:
        assert (found.met, found.untested) == (sum(map(bool, truths.values())), 0)


@pytest.mark.parametrize(("given", "condition"), FACTS)
def test_each_set_s_sequences_are_compared_rightly(given, condition):
    said, random = statement(Sweep(None, 9), None, condition), np.random.default_rng(0)
    for moves in (tuple(sorted(random.choice(80, 3, replace=False) + 1)) for _ in range(12)):
        rank = sum(comb(move - 1, place) for place, move in enumerate(moves, 1))
        [found] = screened([said], [Ranks(3, rank, rank + 1)])
        expected = plainly(said.conclusion, tuple(map(int, moves)))
        assert (bool(found.met), bool(found.failure)) == (expected is True, expected is False)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_depends_on_how_the_sets_are_divided(seed, monkeypatch):
    sweep, random = Sweep(3, 24), np.random.default_rng(seed)
    faulty = [("c == a + b and size == 3", "values with 0 // (b - 9)"), ("a > 3", "7 // (c - 2*b) < 7")]
    said = [statement(sweep, *entry) for entry in [*FORMULAS, *FACTS, *faulty]]
    alone = [screened([one], sweep.ranges)[0] for one in said]
    monkeypatch.setattr(screening, "_SOLVED", 50)
    monkeypatch.setattr(screening, "_TESTED", 70)
    cuts = pairwise([0, *sorted(random.integers(sweep.games, size=4).tolist()), sweep.games])
    parts = [screened(said, [Ranks(3, *ends)]) for ends in random.permutation(list(cuts)).tolist()]
    assert [sum(each, Screened()) for each in zip(*parts, strict=True)] == alone
    assert [one.failure for one in alone if "no value at" in str(one.fault)] == [[1, 9, 10], [4, 5, 10]]


def test_the_closest_set_is_that_of_the_whole_sweep():
    sweep = Sweep(3, 16)
    [found] = screened([statement(sweep, None, "values_preperiod < c**2")], sweep.ranges)
    closest = max(sets_of(sweep), key=lambda s: sweep_variables(s)["values_preperiod"] / s[2] ** 2)
    assert found.closest == list(closest)


def test_a_set_whose_period_is_not_found_is_named_and_not_counted(monkeypatch):
    def forgetful(ranks, kind):
        (preperiods, periods), sets = solve(ranks, kind), ranks.sets()
        return preperiods, periods * (sets[:, 2] != 3 * sets[:, 1])

    solve, sweep = screening.lengths_of, Sweep(3, 12)
    monkeypatch.setattr(screening, "lengths_of", forgetful)
    found = judged_on(sweep, *read(sweep, "ward", None), effort=Effort(1)).finding
    met = sum(c not in (a + b, 3 * b) for a, b, c in sets_of(sweep))
    assert found.status == "checked" and f" {met} among all " in found.tested
    assert "not tested on {1,2,6} and 5 more" in found.evidence


@pytest.mark.parametrize("condition", ["values with values_period + a", "values_period < 10*c**2"])
def test_a_counterexample_must_pass_the_plain_loop(condition, monkeypatch):
    monkeypatch.setattr(screening, "compared", lambda sets, spans, tests, lags: lags < 0)
    if "with" not in condition:
        wrong = lambda ranks, kind: (np.zeros(ranks.games, int), np.full(ranks.games, 1000))  # noqa: E731
        monkeypatch.setattr(screening, "lengths_of", wrong)
        monkeypatch.setattr("nimatlas.mining.sets.conditions.lengths_of", wrong)
    with pytest.raises(Rejected):
        judged_on(sweep := Sweep(3, 9), *read(sweep, condition, None))


@pytest.mark.parametrize(("given", "condition"), FACTS)
def test_a_condition_is_written_as_it_is_read(given, condition):
    said = read(SWEEPS[0], condition, given)[0]
    assert read(SWEEPS[0], written(said), given)[0] == said == statement_of([said.name]).conclusion


@pytest.mark.parametrize(
    ("moves", "given", "condition", "cause"),
    [
        (4, None, "ward", "three moves"),
        (3, "a > 1", "ward", "no `given`"),
        (3, None, "values with a < b", "a number of tokens"),
        (3, None, "values with d", "uses 'd'"),
        (3, None, "misere with a", "whole sequences"),
        (3, None, "values(x) == P iff outcome(x) == P", "a nim-value"),
        (3, None, "values(x) == 1 iff outcome(x + 1) == N", "with P"),
    ],
)
def test_a_condition_with_no_meaning_is_refused(moves, given, condition, cause):
    with pytest.raises(InputError, match=cause):
        read(Sweep(moves, 9), condition, given)


def jobs_of(folder, entries):
    (folder / "config.yaml").write_text(yaml.safe_dump({"conjectures": entries}))
    return list(read_config(folder / "config.yaml").conjectures.jobs())


def findings(folder, entries):
    folder.mkdir()
    jobs = jobs_of(folder, entries)
    for job in sorted(jobs, key=lambda job: len(job.needs)):
        write_shards(folder, job.shard, job.task.tables, job.task.function(folder, **job.settings))
    publish(folder, "run", {"all": [name for job in jobs for name in job.files]})
    return [pl.read_parquet(folder / job.files[0]).row(0, named=True) for job in jobs[: len(entries)]]


def test_shards_give_the_findings_of_one_job_and_the_verdicts_of_stored_rows(tmp_path, monkeypatch):
    entries = [
        {"sweep": {"moves": 3, "max": 60}, "condition": "ward"},
        {"sweep": {"moves": 3, "max": 70}, "condition": "values_preperiod < 1500"},
        {"sweep": {"moves": 3, "max": 60}, "condition": "values_preperiod == 0"},
        {"sweep": {"moves": "all", "max": 12}, "condition": "values with 2*smallest + largest"},
    ]
    monkeypatch.setattr("nimatlas.mining.sets.attack._SOLVED", 100)
    monkeypatch.setattr(screens, "_SMALL_SETS", 100)
    whole = findings(tmp_path / "whole", entries)
    monkeypatch.setattr(shards, "SHARD_COST", 10**6)
    assert findings(tmp_path / "cut", entries) == whole
    assert [row["status"] for row in whole] == ["checked", "refuted", "refuted", "refuted"]
    assert len(list(tmp_path.glob("cut/conjecture_shards/*"))) > 3
    assert not list(tmp_path.glob("*/subtraction")) + list(tmp_path.glob("whole/conjecture_shards"))
    assert nimatlas.verify(tmp_path / "cut").ok

    monkeypatch.undo()
    nimatlas.sweep(3, 70, sequence="values", out=tmp_path / "rows")
    rows = nimatlas.scan("subtraction", tmp_path / "rows").select("moves", "preperiod", "period").collect()
    stored = sorted(rows.rows(), key=lambda row: row[0][::-1])
    for row, bound in ((whole[1], 1500), (whole[2], 1)):
        least = next([*moves, preperiod] for moves, preperiod, _ in stored if preperiod >= bound)
        assert list(json.loads(row["counterexample"]).values()) == least
    sums = [((a + b, a + c, b + c), p) for (a, b, c), _, p in stored if a + b != c <= 60]
    assert all(p == gcd(*(s for s in totals if s % p == 0)) for totals, p in sums)
    assert f": {len(sums):,} among all 3-move sets within 1..60" in whole[0]["tested"]


def test_the_frontier_shares_its_shards_and_keeps_them_for_a_larger_bound(tmp_path):
    entries = yaml.safe_load(config_file("frontier").read_text())["conjectures"]
    sweep, planned = entries[0]["sweep"], []
    for sweep["max"] in (2048, 12000):
        jobs = jobs_of(tmp_path, entries)
        planned.append([job.shard for job in jobs if job.task is screens.SCREEN])
        games = sum(ranks.games for job in jobs[len(entries) :] for ranks in job.settings["ranges"])
        assert games == comb(sweep["max"], 3)
        assert {len(job.needs) for job in jobs[: len(entries)]} == {len(planned[-1])}
    assert planned[0][:-1] == planned[1][: len(planned[0]) - 1] != []


def test_the_frontier_has_the_default_config_s_open_conjectures():
    default, frontier = (
        {(e.get("given"), e.get("condition")) for e in yaml.safe_load(file.read_text())["conjectures"]}
        for file in (DEFAULT_CONFIG, config_file("frontier"))
    )
    assert {condition for given, condition in default - frontier if given} == {None}
