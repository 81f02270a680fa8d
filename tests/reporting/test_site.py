"""The pages of a real results folder, as files and in a browser."""

import json
import shutil
import subprocess
from collections import Counter
from contextlib import chdir

import pytest
from click.testing import CliRunner
from reporting.site_stores import GRAPH, NAME, PILES, Page, reached, real_store, settled

import nimatlas
from nimatlas.cli.main import app
from nimatlas.reporting.entries import page_of
from oracles.subtraction import periodicity

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    results = tmp_path_factory.mktemp("résultats d'essai")
    with chdir(results):
        return results, real_store(results)


@pytest.fixture(scope="module")
def results(made):
    return made[0]


@pytest.fixture(scope="module")
def site(results, tmp_path_factory):
    """The report, moved away from its results as it is when sent to someone."""
    return shutil.copytree(nimatlas.report(results).parent, tmp_path_factory.mktemp("sent") / "report")


@pytest.fixture(scope="module")
def findings(results):
    return nimatlas.scan("findings", results).collect().to_dicts()


def listed(page):
    """The pages that the search's answer links to."""
    return (
        settled(page).locator("#found li a").evaluate_all("links => links.map(a => a.getAttribute('href'))")
    )


def search(page, words):
    """In one call to the browser, which is several times faster than three."""
    script = """async words => {
        form.elements.q.value = words;
        form.elements.q.dispatchEvent(new Event("input", {bubbles: true}));
        while (found.ariaBusy === "true") await new Promise((done) => setTimeout(done));
        return [...found.querySelectorAll("li a")].map((link) => link.getAttribute("href"));
    }"""
    return page.evaluate(script, words)


def test_links_reach_every_finding_and_certificate_and_none_is_broken(site, findings):
    files = reached(site)
    assert {site / page_of(row["id"]) for row in findings} <= files
    assert {site / row["certificate"] for row in findings if row["certificate"]} <= files
    assert {*site.glob("*.html"), site / "report.md", site / "report.tex", *site.glob("b-files/*")} <= files


def test_each_page_loads_offline_and_fits_a_phone(site, findings, visit):
    kinds = {row["study"]: site / page_of(row["id"]) for row in findings}
    page = visit(site / "index.html", width=320)
    for file in (*site.glob("[!s]*.html"), site / "study-piles.html", *kinds.values()):
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 320, file.name
        assert "\\" not in "".join(page.locator("math").all_text_contents()), file.name


def test_the_first_screen_counts_and_shows_each_verdict(site, findings, visit):
    page, counts = visit(site / "index.html"), Counter(row["status"] for row in findings)
    status_of = {page_of(row["id"]): row["status"] for row in findings}
    notes = [json.loads(row["claim"]).get("notes", {}) for row in findings if row["status"] == "checked"]
    counts["checked"] = sum(not ({"known", "follows_from"} & said.keys()) for said in notes)
    for status in ("proved", "checked", "refuted"):
        column = page.locator(f".headlines .{status}")
        assert column.locator("h2 span").inner_text() == str(counts[status])
        links = column.locator("article a").all()
        assert {status_of[link.get_attribute("href")] for link in links} == {status}
        assert links[0].bounding_box()["y"] < 600
    assert page.locator(".banner img").first.bounding_box()["y"] < 600


def test_a_page_follows_the_method_with_true_tables(site, visit):
    page = visit(site / page_of("1,3,4/normal/outcome"))
    steps = {"The table", "The guess", "The attack", "The proof"}
    assert steps <= set(page.locator("section > h2").all_inner_texts())
    p_positions = page.locator("#table .wins:visible .P small").all_inner_texts()
    assert (
        p_positions
        == [str(x) for x in range(page.locator("#table .wins:visible li").count()) if x % 7 in (0, 2)]
        != []
    )
    assert "from heap 7 one can move to 6, 4 or 3" in page.inner_text("#table")
    assert page.locator("#statement .display math").last.text_content() == "x∈𝒫⟺xmod7∈{0,2}"  # noqa: RUF001
    page.goto((site / page_of("1,n,n+1/normal/outcome")).as_uri())
    shown = [row.split("\t") for row in page.locator(".members tbody tr").all_inner_texts()]
    assert len(shown) == 8
    for n, _, preperiod, period, _ in shown:
        assert (int(preperiod), int(period)) == periodicity(sorted({1, int(n), int(n) + 1}), "outcome")


def test_only_a_proved_finding_is_a_theorem_with_a_certificate(site, findings):
    for row in findings:
        page = Page(site / page_of(row["id"]))
        is_proved = row["status"] == "proved"
        assert ("Theorem proved" in " ".join(page.text.split())) == is_proved, row["id"]
        in_part = not is_proved and bool(json.loads(row["claim"]).get("proved_on"))
        assert ("The statement is not proved in full" in page.text) == in_part, row["id"]
        assert ("The certificate JSON" in page.text) == (is_proved or in_part), row["id"]


def arguments(commands):
    """What a real shell passes to the program, for each command."""
    script = "\n".join(["nimatlas() { printf '%s\\0' \"$@\"; echo; }", *commands])
    lines = subprocess.run(["sh"], input=script, capture_output=True, encoding="utf-8", check=True).stdout
    return [line.split("\0")[:-1] for line in lines.splitlines()]


def test_the_commands_and_queries_give_the_finding(made, site, findings):
    results, found_under = made
    kinds = {(row["study"], row["status"], row["convention"], "given" in row["id"]): row for row in findings}
    ran, printed = Counter(), {}
    for row in kinds.values():
        blocks = Page(site / page_of(row["id"])).blocks
        first, *others = blocks["sql"]
        assert nimatlas.query(first, results).rows() == [(row["status"], row["statement"])]
        for sql in others:
            assert bool(len(nimatlas.query(sql, results))) == (
                row["study"] != "mined" or "least counterexample" in row["evidence"]
            )
        for words in map(tuple, arguments(blocks["shell"])):
            ran[words[0]] += 1
            if words[0] == "run":
                assert row["id"] in found_under[words[2]]
                continue
            if words[0] == "query" and ran["query"] > 1 and row["game"] != GRAPH:
                assert words == ("query", "--results", ".", first)
                continue
            words += ("--effort", "2") * (words[0] == "attack")
            if words not in printed:
                with chdir(results):
                    printed[words] = CliRunner().invoke(app, words, catch_exceptions=False)
            assert printed[words].exit_code == 0, words
            said = " ".join(printed[words].stdout.split())
            if words[0] in ("solve", "check", "sweep", "attack"):
                assert f"[{row['status']}] {' '.join(row['statement'].split())}" in said, words
            elif words[0] == "query":
                assert words[-1] == first and row["status"] in said
            elif words[0] == "move":
                assert nimatlas.move(words[1]).outcome == "P"
    assert set(ran) == {"solve", "check", "sweep", "move", "verify", "query", "run", "attack"}


def test_names_stay_text(site, findings, visit):
    named = next(row for row in findings if NAME in row["claim"])
    graph = next(row for row in findings if row["study"] == "graphs")
    page = visit(site / page_of(named["id"]))
    assert page.inner_text("h1").strip() == NAME and NAME in page.title()
    page.goto((site / page_of(graph["id"])).as_uri())
    assert GRAPH in page.inner_text("h1") and "<i>start" in page.inner_text("#statement")
    page.goto((site / "index.html").as_uri())
    assert search(page, NAME) == [page_of(named["id"])]
    assert page.inner_text("#found li a") == NAME
    for file in site.rglob("*.html"):
        board = 2 * ('<script type="application/json" id="played">' in file.read_text())  # and board.js
        scripts = {site / "index.html": 1, site / "lookup.html": 1}.get(file, board)
        assert Page(file).tags.count("script") == scripts


def test_a_pile_game_goes_by_its_name_and_still_verifies(results, site, findings, visit):
    named = next(row for row in findings if PILES in row["claim"] and row["status"] == "proved")
    page = visit(site / page_of(named["id"]))
    assert page.inner_text("h1") == f"{PILES} normal play" and "a,b -> a-1,b" in page.inner_text("#statement")
    assert page.inner_text("#table figcaption").startswith(PILES)
    page.goto((site / "index.html").as_uri())
    assert search(page, "slow two")[0] == page_of(named["id"])
    assert nimatlas.verify(results)


def test_search_finds_games_words_and_other_names(site, findings, visit):
    page = visit(site / "index.html")
    of_the_set = {page_of(row["id"]) for row in findings if row["game"] == "1,3,4"}
    for typed in ("1,3,4", "{4, 1, 3}", "1 3 4", "NIM(1,3,4)"):
        assert set(search(page, typed)[: len(of_the_set)]) == of_the_set, typed
    assert search(page, "{1, n, n + 1}")[0] == page_of("1,n,n+1/normal/outcome")
    assert search(page, "·77") == search(page, "0.77") != []
    assert search(page, "KAYLES misere") == [page_of("0.77/misere/outcome")]
    assert search(page, "2,4,7 nimbers")[0] == page_of("2,4,7/normal/values")
    assert "nim-value" in page.inner_text("#meaning")
    assert search(page, "B-position") == search(page, "player ii wins") == search(page, "P-positions") != []
    assert search(page, "1,30,44") == search(page, "(?[\\") == search(page, "xyzzy") == []
    assert "No finding matches" in page.inner_text("#count")


def test_search_takes_words_and_moves_in_any_order(site, visit):
    page = visit(site / "index.html")
    for queries, wanted in {
        (
            "three-pile Nim",
            "nim with 3 heaps",
            "Nim piles three",
            "how to win 3 pile nim",
        ): "nim/normal/3-piles/outcome",
        ("n+1, 1, n", "1 + k, k, 1", "the family {n, n + 1, 1}"): "1,n,n+1/normal/outcome",
        ("misère 4 1 3", "1 misere 3 4", "four, three, one misere"): "1,3,4/misere/outcome",
        ("b, a", "Grundy values a b"): "a,b/normal/values",
        ("kayles misere xyzzy", "misère kayl"): "0.77/misere/outcome",
    }.items():
        for query in queries:
            assert search(page, query)[0] == page_of(wanted), query
    assert search(page, "counterexamples") == search(page, "refuted") != []
    for query, wanted in {
        "open conjecture": "conjectures.html#open",
        "unsolved problems": "conjectures.html#open",
        "conjectures disproved": "conjectures.html#refuted",
        "octal games": "study-heaps.html",
        "glossary": "glossary.html",
    }.items():
        search(page, query)
        assert page.locator("#pages a").first.get_attribute("href") == wanted, query


def test_a_typed_set_gets_its_answer_from_the_tables_and_theorems(site, visit):
    page = visit(site / "index.html")
    for query, moves, sequence in (
        ("9,2,6", (2, 6, 9), "values"),
        ("outcomes of 41 1 40", (1, 40, 41), "outcome"),
    ):
        covering = search(page, query)
        assert "period {1} and preperiod {0}.".format(*periodicity(moves, sequence)) in page.inner_text(
            "#answer .lead"
        )
    assert covering == [page_of("1,n,n+1/normal/outcome")]
    page.click("text=This answer's own page")
    page.wait_for_url("**/lookup.html?moves=1,40,41")
    assert "{1,n,n+1} at n = 40" in settled(page).inner_text("#answer")


def test_on_a_phone_letters_have_heap_numbers_and_charts_are_not_shrunk(site, visit):
    page = visit(site / page_of("1,n,n+1/normal/outcome"), width=390)
    runs = page.locator(".members tbody tr").last.locator(".outcomes span")
    marks = runs.evaluate_all("""runs => runs.map(run =>
        [getComputedStyle(run, "::before").content, run.getBoundingClientRect().right < 390])""")
    assert marks == [[f'"{heap}"', True] for heap in range(0, 32, 4)]
    page.goto((site / "study-subtraction.html").as_uri())
    strip = page.locator(".wins:visible").first
    assert strip.locator(".P small").all_inner_texts() == [str(x) for x in range(48) if x % 7 in (0, 2)]
    for name in ("subtraction", "families", "heaps", "piles", "graphs"):
        page.goto((site / f"study-{name}.html").as_uri())
        scales = page.locator("figure img:visible").evaluate_all(
            "images => images.map(image => image.width / image.naturalWidth)"
        )
        assert scales and min(scales) > 0.45, name  # a chart that is only shrunk has 0.28


def test_filters_combine_and_a_search_is_a_link(site, findings, visit):
    def pages(**wanted):
        return {page_of(row["id"]) for row in findings if wanted.items() <= row.items()}

    page = visit(site / "index.html")
    page.select_option("#search [name=status]", "refuted")
    assert set(listed(page)) == pages(status="refuted")
    page.select_option("#search [name=study]", "conjectures")
    assert set(listed(page)) == pages(status="refuted", study="conjectures") != set()
    page.fill("#search input", "1,3,4")
    address = settled(page).evaluate("location.href")
    page.goto((site / "glossary.html").as_uri())
    page.goto(address)
    assert set(listed(page)) == pages(status="refuted", study="conjectures", game="1,3,4") != set()
    page.click("#found li a")
    page.fill(".masthead input", "kayles")
    page.press(".masthead input", "Enter")
    assert set(listed(page)) >= pages(game="0.77")


def test_without_scripts_and_in_print_every_finding_is_listed(site, findings, browser):
    page = browser.new_context(java_script_enabled=False).new_page()
    page.goto((site / "index.html").as_uri())
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        assert page.locator("#listed li:visible").count() == len(findings)
        assert not page.is_visible("#search")
    page.context.close()
