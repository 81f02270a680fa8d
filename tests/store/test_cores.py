"""`verify` and `report` answer on two cores as they do on one."""

import json

import polars as pl
import pytest
from processes import until
from reporting.site_stores import real_store
from stores import copy_of, files_of, forge

import nimatlas
from nimatlas import workers

CONFIG = """
subtraction: {games: ["1,3,4"], heaps: 20}
families: {games: ["1,n"], max_n: 5, sequences: [values]}
atlas: {pairs: 2}
conjectures: [{game: "1,2", formula: "x % 3 == 0"}]
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    real_store(folder := tmp_path_factory.mktemp("shared"), CONFIG)
    return folder


@pytest.fixture
def helped(monkeypatch):
    """Every call goes to the helper, if there is one. This lists whether it answered each."""
    answered, result = [], workers.Workers.result

    def patient(self, call):
        if self._helpers:
            until(call.over.is_set)
            answered.append(bool(call.answer))
        return result(self, call)

    monkeypatch.setattr(workers, "_SECONDS_A_HELPER", 1e-6)
    monkeypatch.setattr(workers.Workers, "result", patient)
    return answered


def test_the_same_is_accepted(results, helped):
    alone = nimatlas.verify(results, cores=1)
    assert alone and not helped
    assert nimatlas.verify(results, cores=2) == alone and helped and all(helped)


def test_a_false_support_is_rejected_with_what_rests_on_it(results, helped, tmp_path):
    copy = copy_of(results, tmp_path / "copy")
    texts = {file: json.loads(file.read_text()) for file in (copy / "certificates").iterdir()}
    [ward] = [file for file, text in texts.items() if text["kind"] == "ward"]
    [support] = [file for file in texts if file.name in ward.read_text()]
    texts[support]["cases"][0]["period"] += " + 1"
    support.write_text(json.dumps(texts[support]))
    rejected = nimatlas.verify(copy, cores=2).rejected
    assert {fault.split(":")[0] for fault in rejected} >= {f"certificates/{f.name}" for f in (ward, support)}
    assert helped and all(helped) and rejected == nimatlas.verify(copy, cores=1).rejected


def test_false_words_are_rejected(results, helped, tmp_path):
    copy = copy_of(results, tmp_path / "copy")
    forge(copy, "findings", lambda rows: rows.with_columns(statement=pl.lit("The period is 8.")))
    assert "is called proved, and no accepted" in nimatlas.verify(copy, cores=2).rejected[0] and helped


def test_the_same_report_is_drawn(results, helped):
    alone = files_of(nimatlas.report(results, cores=1).parent)
    assert files_of(nimatlas.report(results, cores=2).parent) == alone and helped and all(helped)
