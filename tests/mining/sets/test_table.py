import json
import re
from itertools import combinations

import numpy as np
import pytest

import nimatlas
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep
from nimatlas.mining.findings import topic_of
from nimatlas.mining.sets import conditions, grammar, table
from nimatlas.mining.sets.grammar import ExtraMove, Fact, kinds_of
from nimatlas.mining.sets.rows import Rows
from nimatlas.mining.sets.sql import counterexamples_sql
from nimatlas.mining.sets.stated import read
from nimatlas.mining.sets.variables import KINDS
from nimatlas.mining.table import Effort
from nimatlas.store.publishing import publish
from nimatlas.store.writing import write_shards
from nimatlas.studies.subtraction import SubtractionSettings
from oracles.subtraction import python, symbols
from oracles.sweeps import sweep_variables

SWEEPS = [{"moves": 3, "max": 18, "shards": 2}, {"moves": "all", "max": 10}]
FACTS = [fact for fact in grammar.conclusions() if isinstance(fact, Fact)]


def mined(folder, **settings):
    jobs = sorted(SubtractionSettings(**settings).jobs(), key=lambda job: bool(job.needs))
    for job in jobs:
        write_shards(folder, job.shard, job.task.tables, job.task.function(folder, **job.settings))
    publish(folder, "run", {"all": [name for job in jobs for name in job.files]})
    rows = nimatlas.scan("findings", folder).filter(study="mined").collect().to_dicts()
    return [row | json.loads(row["claim"]) for row in rows if row["kind"] == "all-sets"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """With few near sets, so that the others pass by in pieces."""
    folder = tmp_path_factory.mktemp("mined")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "_NEAR_SETS", 600)
        return folder, mined(folder, sweeps=SWEEPS)


def test_ferguson_is_found_again(results):
    statements = [row["statement"] for row in results[1] if "Ferguson" in row["evidence"]]
    for later in ("has nim-value 1", "is P under misère play"):
        assert any(f"game, heap x + s {later} exactly when heap x is P under normal" in s for s in statements)
    assert 10 <= len({row["id"] for row in results[1]}) == len(results[1]) <= 40


def test_a_hypothesis_that_names_a_family_is_proved_and_the_rest_say_where_they_are(results):
    folder, rows = results
    statement = (sets := table.Sets([])).statement(["size == 3", "b == a + 1"], "outcome_preperiod == 0")
    proved = sets.prove(statement, topic_of(statement)).finding
    assert (proved.status, proved.id) == ("proved", "subtraction/normal/mined-5cfe8e12cd93")
    assert any(
        row["status"] == "checked" and "It is proved for every set of" in row["evidence"] for row in rows
    )
    assert nimatlas.verify(folder).rejected == ()


def test_the_sql_lists_the_counterexamples(results):
    folder, rows = results
    rows = [row for row in rows if row["status"] != "proved" and "though it holds" not in row["evidence"]]
    assert {row["status"] for row in rows} == {"checked", "refuted"}
    for row in rows[::3] + [row for row in rows if row["status"] == "refuted"]:
        point = json.loads(row["counterexample"] or "{}")
        least = ",".join(str(move) for name, move in point.items() if len(name) == 1)
        assert nimatlas.query(row["sql"], folder)["game"].to_list()[:1] == ([least] if least else [])


def test_a_condition_can_be_pasted_into_the_config(results):
    rows = [row for row in results[1] if row.get("condition") and "though it holds" not in row["evidence"]]
    for row in rows[::4]:
        formulas = read(sweep := Sweep(None, 10), row["condition"], None)
        assert conditions.judged_on(sweep, *formulas, effort=Effort(1)).finding.status == row["status"]


def test_support_counts_the_sets_beyond_the_fit(results):
    condition = "not (size == 3) or outcome_period == values_period"
    [row] = [row for row in results[1] if row.get("condition") == condition]
    fitted = int(row["fitted"].rpartition("..")[2])
    stored = sum(moves[-1] > fitted for moves in combinations(range(1, 19), 3))
    assert (
        f": {stored:,} among all 3-move sets within 1..18; and {row['support'] - stored:,} " in row["tested"]
    )


def test_a_stored_statement_is_attacked_again_by_its_id(results):
    folder, rows = results
    standing = next(row for row in rows if row["status"] == "checked" and not row["notes"].get("known"))
    one, same, other = (
        nimatlas.attack(standing["id"], effort=3, seed=seed, results=folder) for seed in (1, 1, 2)
    )
    assert (one.status, one.statement) == ("checked", standing["statement"])
    assert one.tested == same.tested != other.tested
    refuted = next(row for row in rows if row["status"] == "refuted")
    for name, cause in ((refuted["id"].split("/")[-1].upper(), "is refuted"), ("mined-0", "has no finding")):
        with pytest.raises(nimatlas.InputError, match=cause):
            nimatlas.attack(name, results=folder)


def is_true(fact, moves):
    """Of the first 300 heaps. None where the extra move is no new move."""
    term = python(fact.text, **sweep_variables(moves))
    if isinstance(fact, ExtraMove):
        if term < 1 or term in moves:
            return None
        return symbols(moves, 300, fact.kind) == symbols(sorted([*moves, term]), 300, fact.kind)
    earlier, later = (
        [
            symbol == mark.symbol
            for symbol in symbols(moves, 300 + term, KINDS[mark.kind][1], mark.kind == "misere")
        ]
        for mark in (fact.earlier, fact.later)
    )
    return earlier[:300] == later[term:]


@pytest.mark.parametrize("fact", FACTS[::2], ids=lambda fact: f"{fact.text} {kinds_of(fact)}")
def test_sequences_are_compared_heap_for_heap(results, fact):
    sets = list(combinations(range(1, 9), 3))
    lengths = {
        kind: np.array(
            [[sweep_variables(s)[f"{kind}_{part}"] for s in sets] for part in ("preperiod", "period")]
        )
        for kind in KINDS
    }
    [(asked, holds)] = Rows(np.array(sets), lengths).tested([fact])
    expected = [is_true(fact, moves) for moves in sets]
    assert [true if is_asked else None for is_asked, true in zip(asked, holds, strict=True)] == expected
    listed = nimatlas.query(counterexamples_sql([], fact, [Sweep(3, 8)]), results[0])["game"]
    assert set(listed) == {
        ",".join(map(str, s)) for s, truth in zip(sets, expected, strict=True) if truth is False
    }


def test_only_the_sequences_that_were_swept_are_spoken_of(tmp_path):
    rows = mined(tmp_path, sweeps=[{"moves": 3, "max": 16, "sequences": "outcome"}], conventions="normal")
    assert rows
    assert [row for row in rows if re.search("misere|values_", str(row["notes"]["replay"]))] == []


@pytest.mark.parametrize("sweep", [{"moves": 1, "max": 1}, {"moves": 3, "max": 9, "keep": "totals"}])
def test_too_little_to_mine(tmp_path, sweep):
    assert mined(tmp_path, sweeps=[sweep]) == []
