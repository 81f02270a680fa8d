import hashlib
import re
from dataclasses import replace
from html import unescape

import pytest
from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from typesetting import pdf_text

import nimatlas
from nimatlas import api
from nimatlas.claims.prose import say
from nimatlas.claims.subject import Subject
from nimatlas.reporting.build import write_exports
from nimatlas.reporting.entries import Entry
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.exports.contents import Part
from nimatlas.reporting.gallery import opened
from nimatlas.reporting.sections.catalogue import Section
from nimatlas.store.findings.claims import Claim
from nimatlas.store.findings.reader import read
from nimatlas.store.folder import Store
from nimatlas.store.publishing import publish
from nimatlas.store.writing import finding_rows, rows, shard_name, write_shards
from oracles import subtraction as oracle

A002187 = "174141b1084cf719c15a54ce57e5d3c9e63bb2de166fa4420261d1f688b7b1c0"  # SHA-256 of its b-file
NAMES = [
    "<script>alert(1)</script>",
    "a_b%$",
    r"\input{/x}#~^&",
    "[x](http://y) *z* ![i](j)",
    "``` | `c` --",
    "λ猫 misère ß\x07",
    "a^b",
]


def stored(folder, **tables):
    """`findings` has each study's, and any other table its rows."""
    found = tables.pop("findings", {})
    output = [("findings", finding_rows(folder, study, findings)) for study, findings in found.items()]
    output += [(table, rows(table, records)) for table, records in tables.items()]
    names, shard = ["findings", *tables], "test-000000000000"
    write_shards(folder, shard, names, output)
    publish(folder, "run", {"all": [shard_name(table, shard) for table in names]})
    return Store.open(folder)


def exported(folder, sections=lambda report: [], **tables):
    store, report = stored(folder, **tables), folder / "out"
    report.mkdir()
    entries = [Entry(**vars(finding)) for finding in read(store, Claim)]
    shown = {entry.study: (entry.study, []) for entry in entries}
    shown |= {study: (title, exhibits) for study, title, exhibits in sections(report)}
    parts = [
        Part(Section(study, title), [entry for entry in entries if entry.study == study], exhibits)
        for study, (title, exhibits) in shown.items()
    ]
    assert all((report / path).is_file() for path in write_exports(store, report, parts))
    return report


def said(statement, topic="outcome", **claim):
    return Subject("test", "g", "normal", "G").states(topic, statement, claim).computed("By a test.")


def rendered(report):
    return (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .render((report / "report.md").read_text(encoding="utf-8"))
    )


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    def sections(folder):
        figure = Figure(figsize=(2, 9))
        wide = Exhibit("Wide.", header=tuple(f"c{k}" for k in range(30)), rows=(tuple(range(100, 130)),))
        long = Exhibit(
            "Long.", header=("n", "term"), rows=tuple((n, "7" * 900 * (n < 2)) for n in range(250))
        )
        with opened(folder) as gallery:
            return [
                ("families", "Families", [chart(gallery, say("Tall, for $n >= 1$."), figure), wide, long])
            ]

    solved = {
        "families": ["1,n,n+1", "n,2n+1,3n+1"],
        "subtraction": ["1,3,4"],
        "heaps": ["kayles"],
        "piles": ["wythoff"],
    }
    findings = {
        study: [f for game in games for f in nimatlas.solve(game).findings] for study, games in solved.items()
    }
    findings["conjectures"] = nimatlas.check("1,3,4", "x % 7 == 0").findings
    return exported(tmp_path_factory.mktemp("résultats 1"), sections, findings=findings)


def test_the_markdown_has_every_finding_citation_and_exhibit(report):
    page = rendered(report)
    text = " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())
    for statement in nimatlas.scan("findings", report.parent).collect()["statement"]:
        assert " ".join(statement.split()) in text
    assert "Guy and C. A. B. Smith" in text and "B-position" in text and "<td>249</td>" in page
    links = re.findall(r'(?:href|src)="(?!http)([^"]*)"', page)
    assert len(links) > 5 and all((report / link).is_file() for link in links)


def test_the_latex_makes_a_pdf_in_one_pass(report):
    text = pdf_text(report / "report.tex")
    assert "x mod 7 ∈ {0, 2}" in text and "False conjecture" in text and "Tall, for n ≥ 1." in text
    assert "c29" in text and "129" in text and "Rows left out: 50." in text and "(cut)" in text
    number = re.search(r"\[(\d+)\] Has the nim-values and their period", text)[1]
    assert f"[{number}] R. K. Guy" in text
    assert not re.search(r"==|\*|//|range|\?", text.replace("https://", ""))


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    findings = {
        "graphs": [said(f"The graph {name} has:\n  2 P: {name}\n```\n{name}", edges=None) for name in NAMES],
        "learning": [said(f"{name} wins.", f"learning/{name}") for name in NAMES],
        "conjectures": [said("So it is.", name=name) for name in NAMES],
    }
    exhibits = [Exhibit(name, header=(name, "k"), rows=((name, None),), heading=name) for name in NAMES]
    return exported(
        tmp_path_factory.mktemp("named"), lambda _: [("learning", "L", exhibits)], findings=findings
    )


def test_names_stay_text_in_markdown(named):
    page = rendered(named)
    ours = {
        "h1",
        "h2",
        "h3",
        "p",
        "strong",
        "pre",
        "code",
        "ul",
        "li",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    assert set(re.findall(r"<(\w+)", page)) == ours
    assert [unescape(page).count(name) for name in NAMES] == [9] * len(NAMES)


def test_names_stay_text_in_latex(named):
    text = pdf_text(named / "report.tex").replace(" ", "")
    for shown in ("<script>alert(1)</script>", "b%$", r"\input{/x}#", "[x](http://y)*z*![i](j)", "λ[U+732B]"):
        assert text.count(shown) == 9, shown
    assert "⊕" not in text.partition("Glossary")[0]


def test_many_findings_and_a_very_long_formula_compile(tmp_path):
    long = f"x in {tuple(range(0, 20_000, 2))} or " + " or ".join(f"x % {k} == 1" for k in range(2, 900))
    findings = [
        replace(said(say("Heap $x$ is P exactly when $x % {} == 0$", k)), game=str(k)) for k in range(1, 1500)
    ]
    text = pdf_text(
        exported(tmp_path, findings={"many": [*findings, said(say("So ${}$", long))]}) / "report.tex"
    )
    assert "x mod 1499 = 0" in text and "19998}" in text and "==" not in text


def test_a_store_with_no_findings_has_exports_too(tmp_path):
    report = exported(tmp_path)
    assert sorted(file.name for file in report.iterdir()) == ["report.md", "report.tex"]
    assert "nimber" in pdf_text(report / "report.tex")


def bfiles(report):
    return {file.name: file.read_bytes() for file in (report / "b-files").glob("*.txt")}


def test_a_bfile_of_nim_values_is_the_oeis_s_own_byte_for_byte(tmp_path):
    heaps = [
        {"game": game, "convention": "misere" if misere else "normal", **row}
        for game, last, misere in (("0.137", 1000, False), ("1,3,4", 9, False), ("2,3", 9, True))
        for row in api.table(game, last, misere=misere).reverse().to_dicts()
    ]
    files = bfiles(exported(tmp_path, heaps=heaps))
    assert hashlib.sha256(files.pop("nim-values-0.137.txt")).hexdigest() == A002187
    assert files == {"nim-values-1_3_4.txt": b"0 0\n1 1\n2 0\n3 1\n4 2\n5 3\n6 2\n7 0\n8 1\n9 0\n"}


def test_bfiles_of_records(tmp_path):
    api.sweep("all", 10, out=tmp_path, cores=1)
    api.sweep(3, 9, sequence="values", out=tmp_path / "three", cores=1)
    for folder in (tmp_path, tmp_path / "three"):
        write_exports(Store.open(folder), tmp_path, [])
    files = bfiles(tmp_path)
    a389689 = [2, 4, 6, 8, 10, 12, 22, 25, 28, 45]
    longest = [
        max(oracle.periodicity((a, b, c), "values", False)[1] for b in range(c) for a in range(1, b))
        for c in range(3, 10)
    ]
    assert [files[name].decode() for name in sorted(files)] == [
        "".join(f"{n} {term}\n" for n, term in enumerate(terms, first))
        for first, terms in ((3, longest), (1, a389689))
    ]


def test_a_bfile_of_tree_sizes_ends_at_a_gap_or_at_a_term_too_long(tmp_path):
    def sizes(game, n):
        counts = {"positions": "1" + "0" * (997 + n // 2 + n // 5), "tree_nodes": "1", "p_positions": "2"}
        return {"game": game, "start": [n, n], "plays": str(n), **counts}

    games = ["a,b -> a-k,b if k < 3", "a,b -> a-k,b if k > 3"]
    report = exported(tmp_path, tree_sizes=[sizes(game, n) for game in games for n in (1, 2, 3, 4, 5, 7)])
    files = bfiles(report)
    assert len(files) == 8 and all(re.fullmatch(r"[\w.-]+", name) for name in files)
    assert {text.count(b"\n") for text in files.values()} == {4, 5}
    assert b"1 1\n2 2\n3 3\n4 4\n5 5\n" in files.values()
    page = (report / "b-files" / "index.html").read_text(encoding="utf-8")
    assert "k &lt; 3" in page and all(f'href="{name}"' in page for name in files)
