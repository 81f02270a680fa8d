"""The atlas page, as files and in a browser."""

from itertools import combinations

import pytest
from reporting.atlas_stores import patchwork, report, solved_pairs, true_families
from reporting.site_stores import Page, reached

import nimatlas
from nimatlas.kinds.lengths.analysis import coverage
from nimatlas.reporting.entries import page_of


@pytest.fixture(scope="module")
def pairs():
    return solved_pairs(3)


@pytest.fixture(scope="module")
def atlas(tmp_path_factory, pairs):
    return report(tmp_path_factory.mktemp("results"), true_families(), pairs)


def test_a_report_with_no_atlas_findings_has_no_atlas(tmp_path):
    folder = report(tmp_path)
    assert not list(folder.glob("atlas*"))
    assert "atlas.html" not in Page(folder / "index.html").links


def test_each_theorem_has_one_page_which_the_atlas_links_to(atlas):
    pages = set(atlas.glob("findings/*"))
    assert len(pages) == 7 and not list(atlas.glob("atlas/*.html"))
    assert pages <= {file for file, _ in Page(atlas / "atlas.html").targets()}
    assert "Special cases of Ward's conjecture" in Page(atlas / "atlas.html").text
    assert set(atlas.glob("certificates/*")) <= reached(atlas)


def test_the_share_is_shown_by_theorem_and_multiples_apart(tmp_path, pairs):
    line = nimatlas.solve("a,2a,c", sequence="values").findings[0]
    share = coverage.finding([line.certificate], [pair.certificate for pair in pairs], largest=10)
    page = Page(report(tmp_path, [], pairs, [line, share]) / "atlas.html")
    sets = set(combinations(range(1, 11), 3))
    covered = {moves for moves in sets if moves[1] in (2, 3, 2 * moves[0])}
    multiples = {tuple(d * s for s in moves) for moves in covered for d in (2, 3)} & sets - covered
    assert f"{1000 * len(covered) // 120 / 10:g}% lie in a proved case" in " ".join(page.text.split())
    assert f"Another {len(multiples)} sets are multiples" in page.text
    assert {page_of(share.id), page_of(line.id), "#pairs"} <= set(page.links)


def test_a_long_statement_is_whole_on_its_own_page_only(tmp_path):
    long = patchwork(8)
    folder, last = report(tmp_path, [long]), long["statement"].splitlines()[-1].strip()
    assert last in Page(folder / page_of(long["id"])).text
    page = Page(folder / "atlas.html").text
    assert last not in page
    assert "4 cases are proved, with the periods a+c; b+c; a+b;" in page


def test_links_lead_to_the_theorem_and_back(atlas, visit):
    page = visit(atlas / "index.html", width=320)
    page.click("text=The atlas")
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate("document.querySelector('.map img').naturalWidth") > 0
    page.fill("#moves", f"2 3 {10**90}")
    page.press("#moves", "Enter")
    page.wait_for_selector("#answer a")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.click("#answer a")
    assert page.inner_text("h1").startswith("{2, 3, n}")
    page.go_back()
    page.wait_for_selector("#answer article.proved")
    page.go_back()
    page.click(".pairs tr:nth-child(3) td >> nth=0")
    assert page.inner_text("h1").startswith("{1, 3, n}")
