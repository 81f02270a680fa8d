"""The tree-size study's theorems and its table, in the pages and the exports."""

from reporting.site_stores import Page, report_of
from typesetting import pdf_text

from nimatlas.reporting.entries import page_of
from nimatlas.studies.trees import measure_trees


def test_the_argument_and_the_table_reach_the_page_and_the_exports(tmp_path):
    site = report_of(
        tmp_path, dict(measure_trees(tmp_path, "nim", None, 4, [1], 100))["findings"].to_pylist()
    )
    proved = Page(site / page_of("nim/normal/staircases-every-step/positions"))
    assert "play reaches exactly the partitions" in proved.text and "mfrac" in proved.tags
    row = ("the staircase n, n-1, ..., 1", "P-positions", "1, 2, 4, 8, ...")
    assert "<td>{}</td><td>{}</td><td>{}</td>".format(*row) in (
        site / page_of("nim/normal/no-formula")
    ).read_text("utf-8")
    assert "| {} | {} | {} |".format(*row) in (site / "report.md").read_text("utf-8")
    paper = pdf_text(site / "report.tex")
    assert paper.count(" ".join(row)) == 1 and "comb(" not in paper
