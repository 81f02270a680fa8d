"""The columns that the report draws a finding by: they are read back, worked out if absent, and verified."""

import json

import polars as pl
import pytest
from reporting.site_stores import Page, publish_findings
from stores import FORMAT_1

import nimatlas
from nimatlas.claims.prose import say
from nimatlas.claims.subject import Subject
from nimatlas.reporting.entries import page_of
from nimatlas.store.findings.claims import Claim
from nimatlas.store.findings.reader import read, read_row
from nimatlas.store.folder import Store
from nimatlas.store.writing import finding_rows

ABSENT = {"kind": None, "title": None, "spans": None}


def rows_of(folder, findings, study="subtraction"):
    return finding_rows(folder, study, findings).to_pylist()


@pytest.mark.parametrize(
    ("study", "ask", "kind", "title"),
    [
        ("subtraction", lambda: nimatlas.solve("1,3,4"), "subtraction", "{1,3,4}"),
        ("families", lambda: nimatlas.solve("1..n"), "family", "{1..n}"),
        ("atlas", lambda: nimatlas.solve("a,b", given="b < 2*a"), "multifamily", "{a,b}"),
        ("heaps", lambda: nimatlas.solve("kayles"), "heap", "Kayles (0.77)"),
        ("piles", lambda: nimatlas.solve("nim", piles=2, given="a > 1"), "piles", "Nim on 2 piles"),
        ("conjectures", lambda: nimatlas.check("1,2", "x % 4 == 0"), "conjecture", "{1,2}"),
        ("chomp", lambda: nimatlas.solve("chomp", to=3), "chomp", "Chomp"),
    ],
)
def test_a_row_reads_back_and_an_earlier_one_has_the_same_kind_and_title(tmp_path, study, ask, kind, title):
    finding = ask().findings[0]
    [row] = rows_of(tmp_path, [finding], study)
    new, old = read_row(row), read_row(row | ABSENT)
    assert (new.kind, new.title) == (old.kind, old.title) == (kind, title)
    assert str(new) == str(old) == str(finding) and (new.claim, new.said) == (old.claim, old.said)
    assert (new.statement.spans, new.evidence.spans) == (finding.statement.spans, finding.evidence.spans)
    assert [notation for notation, _ in old.statement.pieces()] == [None]


def test_every_finding_of_format_1_has_a_kind_and_is_shown_whole():
    findings = read(Store.open(FORMAT_1), Claim)
    stored = nimatlas.scan("findings", FORMAT_1).select(pl.col("statement")).collect().to_series()
    assert [finding.statement for finding in findings] == stored.to_list()
    assert "other" not in {finding.kind for finding in findings}


def respanned(row, change):
    spans = json.loads(row["spans"])
    return {"spans": json.dumps(spans | {"statement": change(spans["statement"])})}


@pytest.mark.parametrize(
    "change",
    [
        lambda row: respanned(row, lambda spans: [*spans[:-1], ["word", *spans[-1][1:]]]),
        lambda row: respanned(row, lambda spans: [*spans[:-1], [*spans[-1][:2], spans[-1][2] - 2]]),
        lambda row: respanned(row, lambda spans: [["opening", 0, 60], *spans[1:]]),
        lambda row: {"spans": None},
        lambda row: {"spans": "[1"},
        lambda row: {"title": "{1,3,5}"},
        lambda row: {"kind": "heap"},
    ],
)
def test_a_theorem_that_would_be_drawn_otherwise_is_rejected(tmp_path, change):
    [row] = rows_of(tmp_path, nimatlas.solve("1,3,4", sequence="outcome").findings)
    for kept in (row, row | ABSENT):
        assert nimatlas.verify(publish_findings(tmp_path, [kept]).path).ok
    [fault] = nimatlas.verify(publish_findings(tmp_path, [row | change(row)]).path).rejected
    assert "1,3,4/normal/outcome is called proved" in fault


def test_a_proved_case_of_an_open_finding_is_held_to_its_word(tmp_path):
    [row] = rows_of(tmp_path, nimatlas.solve("n,2n+1,3n+1").findings, "families")
    row |= {"status": "open"}
    assert nimatlas.verify(publish_findings(tmp_path, [row]).path).ok
    forged = row | {"claim": row["claim"].replace("P^(i+2)", "P^(i+3)")}
    [fault] = nimatlas.verify(publish_findings(tmp_path, [forged]).path).rejected
    assert "the case n >= 1 of n,2n+1,3n+1 is called proved" in fault


@pytest.mark.parametrize("claim", [{"losing": "h % 3 == 0", "rings": 4}, {"losing": [3, 6]}])
def test_a_new_kind_gets_a_typeset_page_and_a_line_in_each_list(tmp_path, claim):
    said = say("a tower of $h$ is P exactly when ${}$", "h % 3 == 0")
    towers = Subject("towers", "towers(4)", "misere", "Towers <4>").says("outcome", said, claim)
    finding = towers.refuted(say("It fails at $h = 9$."), {"h": 9}, tested=say("$h <= 50$"))
    site = nimatlas.report(publish_findings(tmp_path, rows_of(tmp_path, [finding], "towers")).path).parent
    for name in ("index.html", "study-towers.html", page_of(finding.id)):
        text = " ".join(Page(site / name).text.split())
        assert "Towers <4> misère play" in text and "Fails at h=9" in text
        assert "tower of h is P exactly when hmod3=0" in text
    assert r"$h \bmod 3 = 0$" in " ".join((site / "report.tex").read_text().split())


def test_a_span_of_another_release_costs_the_finding_no_other_span(tmp_path):
    [row] = rows_of(tmp_path, nimatlas.solve("1,3,4", sequence="outcome").findings)
    changed = row | respanned(row, lambda spans: [*spans, ["known proof", 0, 5]])
    assert read_row(changed).statement.spans == read_row(row).statement.spans != ()
