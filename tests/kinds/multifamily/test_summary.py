"""A theorem by answer: its summary is true, a false one is rejected, and it fits on a page."""

import json
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import pytest
from reporting.atlas_stores import report
from reporting.site_stores import Page

from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.questions import Question
from nimatlas.kinds.multifamily.analysis import questions, summary
from nimatlas.kinds.multifamily.claims.certificate import Part
from nimatlas.kinds.multifamily.claims.parts import joined
from nimatlas.progress import silent
from nimatlas.registry.certificates import read_certificate
from nimatlas.registry.checking import check
from nimatlas.registry.notation import parse_game
from nimatlas.registry.verification import findings_of
from nimatlas.reporting.exports.latex.theorems import answer_latex
from nimatlas.store.writing import finding_rows
from oracles.certificates import require_true
from oracles.mutants import changed

pytestmark = pytest.mark.slow


@cache
def summed(game, given=None, steps=200_000, lines=36):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(questions, "fits_a_page", lambda _: False)
        patch.setattr(summary, "_LINES", lines)
        patch.setattr(summary, "_MOST_PERIODS", 3)
        return questions.solve(parse_game(game), Question(sequence="values", given=given), steps)


def cones():
    """With so small a budget, many members are open."""
    return summed("a,b,c", "c <= 4*a and b <= 2*a", 25_000)


def data_of(solution):
    return json.loads(solution.certificate.text())


def test_short_conditions_are_told_in_full():
    solution = summed("a,a+1,c")
    require_true(data_of(solution), None)
    assert [group["is_whole"] for group in solution.as_json()["summary"]["groups"]] == [True] * 3
    assert "if a <= r <= a + 1, with preperiod 0." in str(solution) and "instance" not in str(solution)


def test_the_one_period_that_is_not_told_in_full_has_the_other_members():
    solution = summed("a,a+1,c", lines=6)
    assert "Otherwise the period is a + c (" in str(solution)


def test_many_cases_fit_on_a_page_and_verify_to_the_same_words():
    solution = cones()
    groups, [finding] = solution.summary["groups"], solution.findings
    require_true(data_of(solution), None)
    assert {"a + b", "a + c", "b + c"} < {group["period"] for group in groups}
    assert sum(group["members"] for group in groups) == solution.share.covered
    assert any(group["is_gcd"] for group in groups)
    lines = finding.statement.splitlines()
    assert len(lines) <= 40 and max(map(len, lines)) < 160 and len(answer_latex(solution)) < 6000
    [again] = findings_of(check(read_certificate(solution.certificate.text().encode())))
    assert finding.statement.startswith(again.statement) and finding.latex == again.latex


def test_the_parts_of_a_theorem_are_told_as_one():
    whole = read_certificate(
        (Path(__file__).parents[3] / "fuzz" / "seeds" / "regions-parts.json").read_bytes()
    )
    parts = [Part(when=part.when, theorem=summary.with_summary(part.theorem, silent)) for part in whole.parts]
    [finding] = findings_of(check(joined(whole.given, parts)))
    assert "Where" not in finding.statement and "The period is" in finding.statement
    require_true(json.loads(whole.text()) | {"summary": finding.claim["summary"]}, None)
    assert "summary" not in findings_of(check(joined(whole.given, [parts[0], whole.parts[1]])))[0].claim


def test_the_report_tells_it_by_answer(tmp_path):
    solution = summed("a,a+1,c", lines=6)
    folder = report(tmp_path, finding_rows(tmp_path, "atlas", solution.findings).to_pylist())
    [text] = [Page(file).text for file in folder.glob("findings/*") if "by-answer" in file.read_text()]
    group, members = solution.summary["groups"][0], solution.summary["members"]
    assert (
        f"{100 * group['members'] / members:.1f}%" in text
        and f"{members:,} sets" in text
        and "otherwise" in text
    )


@pytest.mark.parametrize(
    ("path", "change", "reason"),
    [
        (("members",), lambda count: count + 1, "miscounts"),
        (("groups",), lambda groups: groups[1:], "each case once"),
        (("groups",), lambda groups: [*groups, groups[0]], "each case once"),
        (("groups", 0, "members"), lambda count: count - 1, "miscounts"),
        (("groups", 0, "pure"), lambda count: count - 1, "miscounts"),
        (("groups", 0, "period"), lambda _: "a", "another period"),
        (("groups", 0, "shown"), lambda shown: shown[1:], "differs"),
        (("groups", 0, "shown", 0, "when"), lambda _: "True", "differs"),
        (("groups", 0, "shown", 0, "when"), lambda _: "a < 0", "no member"),
        (("groups", 0, "shown", 0, "period"), lambda _: "a", "another period"),
        (("groups", 0, "shown", 0, "preperiod"), lambda _: "a", "differs"),
    ],
)
def test_a_summary_that_is_wrong_in_one_field_is_rejected(path, change, reason):
    data, path = data_of(summed("a,a+1,c")), ("summary", *path)
    wrong = read_certificate(json.dumps(changed(data, path, change(reduce(getitem, path, data)))).encode())
    with pytest.raises(NotProved, match=reason):
        check(wrong)


def test_a_period_that_only_divides_a_sum_is_no_gcd():
    """On b = 3a the period of {a,b} is half of a + b."""
    data = data_of(summed("a,b", "b == 3*a"))
    with pytest.raises(NotProved, match="gcd"):
        check(read_certificate(json.dumps(changed(data, ("summary", "groups", 0, "is_gcd"), True)).encode()))
