"""What `solve`, `check` and `table` print as LaTeX, and what `plot` writes, with no store."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from latex2mathml.converter import convert
from typesetting import paper

import nimatlas
from nimatlas.algebra.printing.latex import running
from nimatlas.claims.prose import marked, moves, say
from nimatlas.kinds.multifamily import statement as region_wording
from nimatlas.reporting.exports.latex.prose import prose
from nimatlas.reporting.exports.latex.text import escaped
from nimatlas.reporting.exports.latex.theorems import answer_latex
from oracles.formulas import any_formulas

GRAPH, RULES = "g<b>$^$.csv", "m_%$é.game"
KINDS = ["1,3,4", "1,n,n+1", "a,b", "kayles", RULES, "chomp", GRAPH]


@pytest.fixture(autouse=True)
def game_files(tmp_path):
    (tmp_path / GRAPH).write_text("from,to\n<script>,a^b\na^b,λ%$\nλ%$,[é]\n[é],*\n", encoding="utf-8")
    (tmp_path / RULES).write_text("a,b -> a-k,b\nsymmetric\n")


def test_solve_and_check_print_latex_that_compiles(run, tmp_path):
    asked = [("solve", game, *(["--to", "4"] * (game == "chomp"))) for game in KINDS]
    asked += [("check", "1..n", "x % (n+1) == 0"), ("check", RULES, "a^b == 1", "--given", "a > b")]
    text = paper(tmp_path, *(run(*arguments, "--format", "latex") for arguments in asked))
    for said in (
        "x mod 7 ∈ {0, 2}",
        "If n mod 2 = 1: preperiod 0, period 2n + 1",
        "Write r = b mod (2a)",
        "preperiod 71 and period 12",
        "(a, b) is P exactly when a = b",
        "every board inside 4 × 4",
        "<script>",
        "λ%$",
        "x mod (n + 1) = 0",
        "False conjecture",
    ):
        assert said.replace(" ", "") in text.replace(" ", "")
    assert text.count("⊕") == 1  # the node a^b is not a formula
    assert run("solve", "2,3", "--format", "json") == run("solve", "2,3", "--json")


def test_table_prints_latex_that_compiles_for_every_kind(run, tmp_path):
    tables = [run("table", game, "--to", "5", "--format", "latex") for game in KINDS]
    text = paper(tmp_path, *tables, run("table", "2,3", "--to", "2000", "--format", "latex"))
    assert "5 1,5,6 0 11 0 11" in text and "* P 0 0" in text and "1999 N 2" in text and "2000 P 0" in text


@pytest.mark.parametrize("game", [*KINDS, "chomp:2x2"])
def test_plot_writes_every_kind_in_every_format(run, tmp_path, game):
    for suffix, start in {"pdf": b"%PDF", "svg": b"<?xml", "png": b"\x89PNG"}.items():
        run("plot", game, "--out", f"chart.{suffix}")
        assert (tmp_path / f"chart.{suffix}").read_bytes().startswith(start)
    assert b"/Type3" not in (tmp_path / "chart.pdf").read_bytes()


def test_a_theorem_for_a_paper_leaves_out_nothing(monkeypatch):
    monkeypatch.setattr(region_wording, "_MOST_SHOWN", 1)
    monkeypatch.setattr("nimatlas.kinds.multifamily.analysis.questions.fits_a_page", lambda _: True)
    for limit in (
        "subtraction.statement.LONGEST_SHOWN",
        *(f"family.statement.wording.{name}" for name in ("LONGEST_SHOWN", "_WORD_TEXT", "_LEAST_SHARE")),
    ):
        monkeypatch.setattr(f"nimatlas.kinds.{limit}", 5)
    regions, words, single = (nimatlas.solve(game) for game in ("a,2a,c", "n,2n+1,3n+1", "1,3,4"))
    assert all("--json prints" in str(answer) for answer in (regions, words, single))
    regions, words, single = (" ".join(answer_latex(answer).split()) for answer in (regions, words, single))
    assert "json" not in regions + words + single and r"\{0, 2\}" in single
    assert regions.count(r"\item{} If") == 3 and regions.count("else") == 3  # one is in a formula for P
    assert r"$q = \lfloor c / (3 a) \rfloor$, $r = c \bmod (3 a)$" in regions
    loop = (
        r"\prod_{0 \le i < n - 1}[\mathsf{N}^{2 n + 1}\mathsf{P}^{n - i - 1}\mathsf{N}^{n}\mathsf{P}^{i + 2}]"
    )
    assert loop in words.replace(r"\, \allowbreak ", "")


@pytest.mark.parametrize(
    ("game", "options", "parts"),
    [
        ("1,n,n+1", {}, [r"\text{for } n \ge 1", r"n \bmod 2 = 0 & 0 & 2 n & x \bmod (2 n) < n"]),
        ("a,2a,c", {}, [r"\begin{cases}", r"\text{where } r = c \bmod (3 a)"]),
        ("nim", {"given": "a == b"}, [r"\text{given } a = b", r"\iff c = 0"]),
    ],
)
def test_a_finding_s_own_latex_is_whole_and_becomes_mathml(game, options, parts, tmp_path):
    [finding] = nimatlas.solve(game, **options).findings
    assert [part for part in parts if part not in finding.latex] == []
    assert "\\" not in "".join(ElementTree.fromstring(convert(finding.latex)).itertext())
    assert paper(tmp_path, rf"\tiny ${finding.latex}$")


@given(any_formulas("nx"))
def test_a_formula_in_a_sentence_is_typeset_whole(formula):
    typeset = formula if formula.isdigit() else f"${running(formula)}$"
    assert (
        prose(say("It is P exactly when ${}$: always.", formula))
        == f"It is P exactly when {typeset}: always."
    )


@pytest.mark.parametrize(
    ("text", "typeset"),
    [
        ("a move from a to b, if x % 2 == 0", r"a move from a to b, if x \% 2 == 0"),
        (say("a move from $a$ to {}", "$b$"), r"a move from $a$ to \$b\$"),
        (say("$outcome_period % 2 = 0$"), r"$\mathrm{outcome\_period} \bmod 2 = 0$"),
        (say("$c ≠ 2a$ on $2xn$"), r"$c \ne 2a$ on $2 \times n$"),
        (moves("1..n"), r"$\{1, \dots, n\}$"),
        (marked("formula", r"\input x"), r"\textbackslash{}input x"),
        (marked("moves", r"{\x}"), r"$\{$\textbackslash{}x$\}$"),
    ],
)
def test_only_a_span_is_typeset_and_only_if_it_is_in_its_notation(text, typeset):
    assert prose(text) == typeset


@given(st.text())
def test_any_text_becomes_ascii(text):
    assert escaped(text).isascii() and prose(text).isascii()


def test_every_character_compiles(tmp_path):
    signs = [chr(code) for code in (*range(0x400), *range(0x1E00, 0x1F00), *range(0x2000, 0x2300), 0x1F600)]
    text = paper(
        tmp_path, r"\raggedright", *(escaped(" ".join(signs[k : k + 100])) for k in range(0, len(signs), 100))
    )
    assert "[U+1F600]" in text and "ω" in text
