"""Each finding about a game has a picture, and a family's shows true tables of the members in question."""

import re

import numpy as np
import pytest
from PIL import Image
from reporting.site_stores import Page, real_store

import nimatlas
from nimatlas.claims.questions import Question
from nimatlas.registry.analyses import analysis_of
from nimatlas.registry.notation import parse_game
from nimatlas.reporting.entries import page_of
from oracles import subtraction as oracle

ZHANG = "a >= 3 and a % 2 == 1 and c % 2 == 1 and c > (a-1)*(2*a+1)"
# No study lists the games of the conjectures, and there is no sweep to borrow a chart from.
CONFIG = """
subtraction: {games: ["1,3,4"], heaps: 20}
families: {games: ["1,n"], max_n: 5, sequences: [values]}
atlas: {games: [{game: "a,2a,3a,c", given: "c == 4*a"}], pairs: 2}
heaps: {games: [kayles], heaps: 30, to: 256, misere_heaps: 8}
conjectures:
  - {game: "2,3", formula: "x == 0", convention: misere}
  - {game: "1,n", formula: "x == 0", given: "n % 3 == 0"}
  - {game: "0.6", formula: "x == 0", convention: misere}
"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    results = tmp_path_factory.mktemp("pictured")
    real_store(results, CONFIG)
    report = nimatlas.report(results).parent
    ids = nimatlas.query("SELECT id FROM findings WHERE kind NOT IN ('ward', 'coverage')", results)["id"]
    return {key: Page(report / page_of(key)) for key in ids}


def images(page):
    return {file for file, _ in page.targets() if file.suffix == ".png"}


def outcomes(moves, heaps, misere=False):
    return "".join("PN"[symbol] for symbol in oracle.symbols(moves, heaps, misere=misere))


def test_every_finding_about_a_game_has_one_picture(pages):
    assert len(pages) == 12
    assert {key: len(images(page)) for key, page in pages.items()} == dict.fromkeys(pages, 1)


@pytest.mark.parametrize(
    ("start", "sets"),
    [
        ("1,n/normal/values", [{1, n} for n in range(1, 6)]),
        ("1,n/normal/conjecture", [{1, n} for n in range(3, 217, 3)]),
        ("1,2,n/normal/values", [{1, 2, n} for n in range(1, 73)]),
        ("a,2a,3a,c/normal/values", [{a, 2 * a, 3 * a, 4 * a} for a in range(1, 31)]),
    ],
)
def test_a_page_stacks_the_members_that_its_finding_speaks_of(pages, start, sets):
    [page] = (page for key, page in pages.items() if key.startswith(start))
    [file] = images(page)
    drawn = ["".join("NP"[dark] for dark in row) for row in np.array(Image.open(file))[::-1].tolist()]
    assert drawn == [outcomes(sorted(moves), 360) for moves in sets]


@pytest.mark.parametrize(
    ("game", "given", "fewest"),
    [
        ("a,b,c", "c <= 2*a", 30),
        ("a,b,c", "c == a + b", 30),
        ("a,2a+1,3a,c", ZHANG, 30),
        ("a,b", "a > 300 and b % 2 == 0", 30),
        ("a,b", "a == 2 and b == 5", 1),
    ],
)
def test_the_rows_are_the_members_that_the_labels_name_and_they_meet_the_condition(game, given, fewest):
    family = parse_game(game)
    picture = analysis_of(family).picture(family, Question("misere", given=given))
    fixed = {name: int(number) for name, number in re.findall(r"(\w) = (\d+)", picture.where)}
    assert len(set(picture.numbers)) == len(picture.rows) >= fewest
    for number, row in zip(picture.numbers[::5], picture.rows[::5], strict=True):
        at = fixed | {picture.letter: number}
        [least, *_] = (
            point
            for last in range(1, 300)
            if oracle.python(f"{family.domain} and {given}", **(point := {family.parameters[-1]: last} | at))
        )
        assert row == outcomes([oracle.python(move, **least) for move in family.formulas], len(row), True)
    assert "N" in picture.rows[0] and "P" in picture.rows[0]


def test_plot_labels_each_row_with_its_own_member(run, monkeypatch):
    figures = []
    monkeypatch.setattr(
        "nimatlas.reporting.charts.figures.encoded", lambda figure, _: figures.append(figure) or b""
    )
    run("plot", "1,n", "--given", "n % 5 == 0", "--out", "line.png")
    [axes] = figures[0].axes
    [image] = axes.images
    labelled = [
        (label.get_position()[1], int(label.get_text()))
        for label in axes.get_yticklabels()
        if label.get_text()
    ]
    assert len(labelled) > 3
    for height, n in labelled:
        row = image.get_array()[int(height - image.get_extent()[2])]
        assert n % 5 == 0 and "".join("NP"[dark] for dark in row.tolist()) == outcomes([1, n], 360)


@pytest.mark.parametrize("game", ["1,3,4", "wythoff", "nim:2,1"])
def test_only_a_family_is_plotted_under_a_condition(run, game):
    assert "family" in run("plot", game, "--given", "a > 1", "--out", "a.png", status=2)
