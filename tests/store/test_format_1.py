"""Results and certificates of format 1 open and verify, in this release and in every later one."""

import json
from dataclasses import replace

import polars as pl
import pyarrow as pa
import pytest
from stores import FORMAT_1, contents, copy_of, edit_manifest, forge

import nimatlas
from nimatlas.store.audit import findings as audit
from nimatlas.store.schemas import SCHEMAS
from oracles import subtraction as oracle

MANIFEST = json.loads((FORMAT_1 / "manifest.json").read_text())
KINDS = ("subtraction", "words", "tilings", "conjecture", "piles", "heap", "regions", "ward")


@pytest.fixture
def copy(tmp_path):
    return copy_of(FORMAT_1, tmp_path / "results")


@pytest.mark.parametrize("table", MANIFEST["tables"])
def test_every_stored_column_reads_as_it_was_written(table):
    stored = pl.read_parquet([FORMAT_1 / name for name in MANIFEST["tables"][table]], glob=False)
    assert len(stored)
    assert nimatlas.scan(table, FORMAT_1).select(stored.columns).collect().equals(stored)
    assert nimatlas.query(f"FROM {table}", FORMAT_1).select(stored.columns).rows() == stored.rows()


def test_a_query_finds_the_true_periods():
    rows = nimatlas.query("SELECT moves, sequence, convention, preperiod, period FROM subtraction", FORMAT_1)
    for moves, sequence, convention, *found in rows.rows():
        assert tuple(found) == oracle.periodicity(moves, sequence, convention == "misere")


def test_it_verifies():
    """If this fails after a change of wording, raise `store.folder.WORDING`. Never remake the fixture."""
    verification = nimatlas.verify(FORMAT_1)
    assert verification, str(verification)


@pytest.mark.parametrize("kind", KINDS)
def test_a_certificate_of_each_kind_verifies_alone(kind):
    def is_of_kind(file):
        certificate = json.loads(file.read_text())
        return certificate["kind"] == kind or (certificate["kind"] == "family" and certificate.get(kind))

    assert nimatlas.verify(next(filter(is_of_kind, sorted(FORMAT_1.glob("certificates/*")))))


@pytest.mark.parametrize("name", ["parameter.json", "number.json", "results"])
def test_what_was_proved_of_input_that_is_now_refused_still_verifies(name):
    verification = nimatlas.verify(FORMAT_1.parent / "refused" / name)
    assert verification, str(verification)


def test_and_still_gets_a_report(tmp_path):
    report = nimatlas.report(copy_of(FORMAT_1.parent / "refused" / "results", tmp_path / "results"))
    pages = "".join(page.read_text("utf-8") for page in report.parent.rglob("*.html"))
    assert "x % 3 - 1 and x % 3 - 2" in pages
    assert "k &lt;= m" in pages


def test_it_gets_a_report(copy):
    assert "Kayles" in nimatlas.report(copy).read_text("utf-8")


def test_a_later_release_may_add_a_column_and_a_table(monkeypatch):
    monkeypatch.setitem(SCHEMAS, "heaps", SCHEMAS["heaps"].append(pa.field("moves", pa.list_(pa.int64()))))
    monkeypatch.setitem(SCHEMAS, "later", pa.schema({"game": pa.string()}))
    for read in (
        lambda table: nimatlas.scan(table, FORMAT_1).collect(),
        lambda table: nimatlas.query(f"FROM {table}", FORMAT_1),
    ):
        heaps = read("heaps")
        assert heaps["moves"].null_count() == len(heaps) > 0
        assert heaps.schema["moves"] == pl.List(pl.Int64)
        assert read("later").shape == (0, 1)


def test_what_a_later_release_added_is_passed_over(copy):
    forge(copy, "heaps", lambda rows: rows.select(pl.lit(1).alias("later"), pl.all()))
    edit_manifest(copy, lambda manifest: manifest.update(later=1, tables=manifest["tables"] | {"later": []}))
    assert contents(copy) == contents(FORMAT_1)
    assert nimatlas.query("FROM heaps", copy).equals(nimatlas.query("FROM heaps", FORMAT_1))


def test_a_later_format_is_refused_and_left_alone(copy, tmp_path):
    edit_manifest(copy, lambda manifest: manifest.update(format=99, tables="laid out anew"))
    (tmp_path / "config.yaml").write_text("trees: {staircases: 2}")
    for use in (
        nimatlas.report,
        nimatlas.verify,
        lambda results: nimatlas.scan("heaps", results),
        lambda results: nimatlas.query("FROM heaps", results),
        lambda results: nimatlas.sweep(2, 5, out=results),
        lambda results: nimatlas.run(tmp_path / "config.yaml", results=results),
    ):
        with pytest.raises(nimatlas.InputError, match="upgrade nimatlas"):
            use(copy)
    assert sorted(file.name for file in copy.iterdir()) == sorted(file.name for file in FORMAT_1.iterdir())


def test_a_later_wording_opens_but_is_not_judged(copy):
    edit_manifest(copy, lambda manifest: manifest.update(wording=audit.WORDING + 1))
    assert contents(copy) == contents(FORMAT_1)
    with pytest.raises(nimatlas.InputError, match="upgrade nimatlas"):
        nimatlas.verify(copy)


class TestANewWording:
    """A later release is played by rewording what the audit makes of each certificate."""

    @pytest.fixture(autouse=True)
    def reworded(self, monkeypatch, copy):
        def findings_of(certificate, today=audit.findings_of):
            return [
                replace(
                    finding, statement=f"Theorem. {finding.statement}", claim=finding.claim | {"later": 1}
                )
                for finding in today(certificate)
            ]

        monkeypatch.setattr("nimatlas.store.audit.certificates.findings_of", findings_of)
        monkeypatch.setattr(audit, "WORDING", audit.WORDING + 1)
        monkeypatch.setattr("nimatlas.store.audit.folder.WORDING", audit.WORDING)
        forge(copy, "findings", lambda rows: rows.filter(id="1,3,4/normal/outcome"))
        forge(copy, "family_cases", lambda rows: rows.clear())

    def test_an_old_store_passes_and_its_words_are_not_vouched_for(self, copy):
        forge(copy, "findings", lambda rows: rows.with_columns(statement=pl.lit("The period is 8.")))
        verification = nimatlas.verify(copy)
        assert verification
        [notice] = [text for text in verification.accepted if "NOT ITS WORDS" in text]
        assert "Theorem. " in notice
        assert "period 7" in notice

    @pytest.mark.parametrize(
        "change",
        [
            pl.col("claim").str.replace('"period": 7', '"period": 8'),
            pl.col("claim").str.replace('"period": 7', '"period": 7, "also": true'),
            pl.col("game").replace("1,3,4", "1,3,5"),
        ],
    )
    def test_a_false_claim_is_rejected(self, copy, change):
        forge(copy, "findings", lambda rows: rows.with_columns(change))
        assert "is called proved" in str(nimatlas.verify(copy))

    def test_a_store_of_the_same_wording_is_held_to_the_word(self, copy):
        edit_manifest(copy, lambda manifest: manifest.update(wording=audit.WORDING))
        assert "is called proved" in str(nimatlas.verify(copy))

    def test_no_wording_comes_before_the_first(self, copy):
        edit_manifest(copy, lambda manifest: manifest.update(wording=0))
        with pytest.raises(nimatlas.InputError, match="not a manifest"):
            nimatlas.verify(copy)
