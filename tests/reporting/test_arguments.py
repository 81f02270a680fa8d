"""An argument on its theorem's page, in LaTeX and in Markdown."""

import re
from dataclasses import replace

import pytest
from reporting.site_stores import Page, made_up, reached
from sample_arguments import ARGUMENT, HOSTILE
from typesetting import paper, pdf_text

import nimatlas
from nimatlas.claims.arguments import Argument, Board, Heaps, Paragraph, Row, Run, Section, Table, Word
from nimatlas.claims.prose import say
from nimatlas.reporting.build import build
from nimatlas.reporting.entries import page_of
from nimatlas.reporting.exports.latex.theorems import answer_latex
from nimatlas.reporting.site.arguments import playable
from nimatlas.store.folder import Store
from nimatlas.store.publishing import publish
from nimatlas.store.writing import rows, shard_name, write_shards
from oracles.piles import Brute

pytestmark = pytest.mark.slow


def one_row(place, text):
    return Table(header=("if", "move"), rows=(("always", text),), stands_for=((place,),))


LONG = Argument(  # misère {1}, whose row for large heaps is in one of many further cases
    sections=(
        Section(heading="Small heaps", blocks=(one_row(0, "the first row"),)),
        *(
            Section(heading="A case", blocks=(Paragraph(text="Words. " * 99),), further=True)
            for _ in range(40)
        ),
        Section(heading="Large heaps", blocks=(one_row(1, "the far row"),), further=True),
    ),
    strategy=(Row(when="x < 10", to=("x - 1",)), Row(when="True", to=("x - 1",))),
    board=Board(letters={"x": 2}, losing="x % 2 == 1"),
)
PILES = Argument(
    sections=(Section(heading="Nim", blocks=(one_row(0, "even them"),)),),
    strategy=(Row(when="True", to=("min(a, b)", "min(a, b)")),),
    board=Board(letters={"a": 3, "b": 5}, value="a ^ b"),
)
GAMES = {"1,4,5": ARGUMENT, "1": LONG, "1,2": PILES, "1,3": None}
GAMES["1,3,5"] = Argument(sections=(), board=Board(letters=dict.fromkeys("abc", 0), losing="True"))
HALVES = (Row(when="True", to=("(x - 1) // 2",) * 2),)
GAMES["1,3,7"] = Argument(sections=(), board=Board(letters={"x": 1}, losing="x == 0", rows=HALVES))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    results = tmp_path_factory.mktemp("results")
    (results / "certificates").mkdir()
    (results / "certificates/one.json").write_text("{}")
    found = [made_up(game, status="proved", certificate="certificates/one.json") for game in GAMES]
    found[1] |= {"id": "1/misere/outcome", "convention": "misere"}
    argued = [
        row | {"argument": argument.model_dump_json()}
        for row, argument in zip(found, GAMES.values(), strict=True)
        if argument
    ]
    tables = {"findings": found, "arguments": argued}
    write_shards(
        results, "test", list(tables), [(name, rows(name, listed)) for name, listed in tables.items()]
    )
    publish(results, "run", {"all": [shard_name(name, "test") for name in tables]})
    return build(Store.open(results)).parent


def file_of(report, game):
    return report / page_of(f"{game}/{'misere' if game == '1' else 'normal'}/outcome")


def verdict(page, **numbers):
    for name, number in numbers.items():
        page.fill(f"#board [name={name}]", str(number))
    return page.inner_text("#verdict")


def test_the_board_agrees_with_brute_force_and_marks_its_row(report, visit):
    page = visit(file_of(report, "1,4,5"))
    script = """n => [...Array(30).keys()].map((x) => {
        Object.assign(board.elements.n, {value: n}), Object.assign(board.elements.x, {value: x}), play();
        return [byId("verdict").innerText, document.querySelector(".argument .applies")?.dataset.rows];
    })"""
    for n in (2, 4, 6):
        losing = []
        for x, (said, row) in enumerate(page.evaluate(script, n)):
            wins = [x - move for move in (1, n, n + 1) if x - move in losing]
            losing += [] if wins else [x]
            assert f"Heap {x} is {'N' if wins else 'P'}" in said
            if wins:
                assert int(re.search(r"Move to (\d+)", said)[1]) in wins
            assert row == (None if not wins else "0" if x % (2 * n) < n else "2" if x % 2 else "1")


def test_the_board_is_exact_and_explains_what_it_refuses(report, visit):
    page, large = visit(file_of(report, "1,4,5")), 8 * 10**40
    assert f"Move to {large}, by taking 5." in verdict(page, x=large + 5)
    page.click("text=Make the move")
    assert f"Heap {large} is P" in verdict(page)
    assert "Heap 1001 is N" in verdict(page, x="1,001")
    assert "does not cover these numbers. It needs" in verdict(page, n=3)
    for typed in ("", "-1", "2.5", "1e3", "0x10", "<img src=x>"):
        assert verdict(page, n=typed) == "n must be a whole number, 0 or more."
    assert verdict(page, n="2" * 301) == "n may have at most 300 digits."
    assert page.locator(".applies").count() == 0


def test_piles_have_a_nim_value_and_a_misere_end_is_a_win(report, visit):
    said = verdict(visit(file_of(report, "1,2")))
    assert "(3, 5) is N, with nim-value 6" in said and "Move to (3, 3)." in said
    assert "There is no move left" in verdict(visit(file_of(report, "1")), x=0)


def test_many_cases_lie_on_a_page_that_the_board_leads_to(report, visit):
    page = visit(file_of(report, "1"))
    assert "41 further cases" in page.inner_text("#proof") and "Words." not in page.content()
    assert "Move to 11" in verdict(page, x=12)
    page.click("#verdict a")
    page.click("text=Show this row in its table")
    assert page.locator(".argument .applies").inner_text().endswith("the far row")
    assert page.locator(".argument .applies").is_visible()
    assert len([file for file in reached(report) if file.name.endswith("-cases.html")]) == 1


def test_the_page_reads_on_a_phone_without_scripts(report, browser):
    context = browser.new_context(java_script_enabled=False, viewport={"width": 390, "height": 800})
    page = context.new_page()
    page.goto(file_of(report, "1,4,5").as_uri())
    assert page.locator("#board").is_hidden() and page.locator("#proof").bounding_box()["y"] < 800
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert HOSTILE in page.inner_text(".argument")
    assert page.locator(".loop .run > small").all_inner_texts() == ["B", "C"]
    assert page.locator(".cycle .run > small").all_inner_texts() == ["D", "E"]
    assert page.locator(".from small, .to small").all_inner_texts() == ["8", "13"]
    assert page.get_by_text("Case 6.").is_hidden()
    page.click("details:last-child summary")
    assert page.get_by_text("Case 6.").is_visible()
    context.close()


def test_with_no_argument_the_page_says_so_and_links_the_certificate(report):
    page = Page(file_of(report, "1,3"))
    assert "No proof to read is stored" in page.text and "../certificates/one.json" in page.links


def test_the_exports_have_the_proofs_and_count_the_further_cases(report):
    markdown = (report / "report.md").read_text("utf-8")
    assert "| r is even | n |" in markdown and "<script>" not in markdown.replace(r"\<script", "")
    assert f"41 further cases are left out. [The theorem's page]({page_of('1/misere/outcome')}" in markdown
    text = pdf_text(report / "report.tex")
    assert text.count("Proof.") == 5 and "41 further cases are left out" in text and "Case 6." not in text


def test_a_proof_fits_a_plain_article_however_large_its_parts(tmp_path):
    cell = say("${}$, as this sentence goes on to say", "x % (2*n + 1) < n and x % 2 == 0")
    blocks = (
        Table(header=tuple("abcdefghi"), rows=tuple((f"[{k}]", *[cell] * 7, f"end{k}.") for k in range(12))),
        Table(header=("k",), rows=tuple((f"row{k}.",) for k in range(120))),
        Word(runs=(Run(name="A", symbols="0123" * 90, count="n // 2", repeats=True),) * 3),
        Word(runs=(Run(name="B12", symbols="PN", count="2*n + 1", repeats=False),) * 40),
        Heaps(first=990, symbols=("12",) * 100, move=(1080, 991)),
    )
    large = ARGUMENT.model_copy(
        update={"sections": (*ARGUMENT.sections, Section(heading=HOSTILE, blocks=blocks))}
    )
    answer = nimatlas.check("1,2", "x % 3 == 0", all_cases=True)
    source = answer_latex(answer.with_extras(proofs=(replace(answer.proofs[0], argument=large),)))
    text = paper(tmp_path, source, source, answer_latex(nimatlas.check("1,2", "x == 0", proof=True)))
    for said in ("Case 6.", "end11.", "row119.", "1089", "Not written out", "There is no proof"):
        assert said in text
    assert "\\input{" not in source
    file = tmp_path / "paper.tex"
    file.write_text(file.read_text().replace("{amsmath}", "{amsmath,amsthm}"))
    assert pdf_text(file).count("Proof.") == 2


@pytest.mark.parametrize(
    ("game", "options", "rules"),
    [
        ("moore(2)", {"piles": 3}, "a,b,c -> a-k,b-i,c; symmetric"),
        ("nim", {"piles": "any", "misere": True}, "a,b,c -> a-k,b,c; symmetric"),
        ("1,3,4", {"piles": "any"}, "a,b,c -> a-k,b,c if k in (1, 3, 4); symmetric"),
    ],
)
def test_a_real_theorem_with_no_table_is_played_as_brute_force_would(report, visit, game, options, rules):
    played = playable(nimatlas.solve(game, proof=True, **options).proofs[0].argument)
    page, brute = visit(file_of(report, "1,3,5")), Brute(rules, "misere" in options)
    script = """([played, positions]) => (Object.assign(PLAYED, played), positions.map((piles) => {
        FIELDS.forEach((field, k) => (field.value = piles[k])), play();
        return byId("verdict").innerText;
    }))"""
    box = brute.box(6)
    for position, said in zip(box, page.evaluate(script, [played, list(map(list, box))]), strict=True):
        assert ("is P" in said) == brute.is_p(position), said
        if "is N" in said and brute.options(position):
            after = tuple(map(int, re.search(r"Move to \((.*?)\)", said)[1].split(",")))
            assert after in brute.options(position) and brute.is_p(after), said


def test_a_move_may_leave_two_heaps(report, visit):
    page = visit(file_of(report, "1,3,7"))
    assert "Leave the heaps 4 and 4, by taking 1." in verdict(page, x=9)
    assert "Move to 0, by taking 1." in verdict(page, x=1)
