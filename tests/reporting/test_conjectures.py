"""The conjectures page and its LaTeX, from made-up findings."""

import json
import re

import pytest
from reporting.site_stores import NAME, made_up, report_of
from typesetting import pdf_text

from nimatlas.reporting.entries import page_of

WIDE = {"breadth": 1, "reach": 100}


def mined(topic, support=1000, status="checked", name=None, **notes):
    row = made_up("subtraction", study="mined", status=status, support=support, latex=topic, tested="9 sets")
    claim = {"notes": notes} | ({"name": name} if name else {})
    said = {"statement": f"Statement {topic} holds.", "title": f"Title {topic}", "kind": "all-sets"}
    return row | said | {"id": f"subtraction/normal/{topic}", "claim": json.dumps(claim)}


FINDINGS = [
    mined("narrow", 10**6, share=0.001, **WIDE),
    mined("close", 10**6, breadth=1),
    mined("best", 10**6, name=NAME, **WIDE),
    mined("uncounted", None, **WIDE),
    *(mined(f"lesser{k}", 10 - k) for k in range(8)),
    mined("corollary", 10**7, follows_from=["best", "theorem"], **WIDE),
    mined("chained", 10**7, follows_from=["corollary"], **WIDE),
    mined("orphan", 3000, follows_from=["absent"], **WIDE),
    mined("settled", 10**7, follows_from=["theorem"], **WIDE),
    mined("theorem", status="proved"),
    mined("classic", 10**8, known="It follows from a book.", sources=["ferguson-pairing", "later"], **WIDE),
    mined("false", status="refuted") | {"counterexample": '{"a": 3, "b": 8}'},
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return report_of(tmp_path_factory.mktemp("conjectures"), FINDINGS)


def topics(html):
    named = {page_of(row["id"]): row["id"].split("/")[-1] for row in FINDINGS}
    return [named[link] for link in re.findall(r'href="(findings/[^"]+)"', html)]


def test_each_conjecture_is_in_one_of_four_parts_and_ten_open_the_page(site):
    _, *parts = re.split(r'<h2 id="(\w+)">', (site / "conjectures.html").read_text("utf-8"))
    parts = dict(zip(parts[::2], parts[1::2], strict=True))
    featured, rest = parts.pop("open").split("</ol>")
    assert featured.count("<h3>") == 10
    assert topics(featured)[:7] == ["best", "chained", "corollary", "orphan", "close", "narrow", "lesser0"]
    assert topics(rest) == ["lesser6", "lesser7", "uncounted"]
    expected = {"proved": ["theorem", "settled"], "known": ["classic"], "refuted": ["false"]}
    assert {name: topics(html) for name, html in parts.items()} == expected
    assert "Winning Ways" in parts["known"] and "<script>" not in featured


def test_what_follows_from_ward_s_conjecture_is_listed_under_its_sweep(tmp_path):
    findings = [mined("ward-swept"), mined("bound", follows_from=["ward-attacked"])]
    page = (report_of(tmp_path, findings) / "conjectures.html").read_text("utf-8")
    assert page.count("<h3>") == 1 and page_of(findings[1]["id"]) in page


def test_the_same_goes_out_as_latex(site):
    text = pdf_text(site / "open-problems.tex")
    assert re.findall(r"Conjecture (\d+)", text) == [str(number) for number in range(1, 11)]
    order = [
        text.index(f"Statement {topic} holds") for topic in ("best", "close", "theorem", "classic", "false")
    ]
    assert order == sorted(order) and "It fails at {3, 8}" in text and "Winning Ways" in text
