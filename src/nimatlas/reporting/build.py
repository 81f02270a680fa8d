"""The report: pages that open offline, their charts, and the exports."""

from pathlib import Path

from nimatlas.claims.terms import STATUSES
from nimatlas.reporting.atlas.pages import prepare
from nimatlas.reporting.entries import Entry
from nimatlas.reporting.exports import bfiles, markdown
from nimatlas.reporting.exports.contents import Part
from nimatlas.reporting.exports.latex import document as latex
from nimatlas.reporting.gallery import Gallery, opened
from nimatlas.reporting.lookup import files as lookup
from nimatlas.reporting.sections.catalogue import out_of_date_notice, sections_for
from nimatlas.reporting.site.pages import Site
from nimatlas.store.findings.claims import Claim
from nimatlas.store.findings.proofs import read_arguments, read_verdicts
from nimatlas.store.findings.reader import Stored, read
from nimatlas.store.folder import Store
from nimatlas.store.report import drafted
from nimatlas.store.writing import FIRST_PAGE, REPORT


def build(store: Store, cores: int = 1) -> Path:
    """The new report replaces the old one only when it is whole."""
    with drafted(store.path) as draft:
        findings = sorted(read(store, Claim), key=lambda finding: STATUSES.index(finding.status))
        with opened(draft, cores, len(findings)) as gallery:
            _write(store, findings, gallery)
    return store.path / REPORT / FIRST_PAGE


def _write(store: Store, findings: list[Stored[Claim]], gallery: Gallery) -> None:
    """The look-up's rows take the most memory, so they go first. Next go the charts, for the other cores."""
    rows = lookup.write_rows(store, gallery.folder)
    sections = sections_for(finding.study for finding in findings)
    shown = [list(section.exhibits(store, gallery)) for section in sections]
    arguments, verdicts = read_arguments(store), read_verdicts(store)
    every_entry = [
        Entry(
            **vars(one), argument=arguments.get((one.id, one.certificate)), lean=verdicts.get(one.certificate)
        )
        for one in findings
    ]
    atlas, parts = prepare(store, gallery), []
    for section, exhibits in zip(sections, shown, strict=True):
        entries = [entry for entry in every_entry if entry.study == section.study]
        exhibits += [atlas.map] if section.study == "atlas" and atlas and atlas.map else []
        parts += [Part(section, entries, exhibits, section.answer(store))] if entries or exhibits else []
    Site(store, gallery, parts, atlas).write(write_exports(store, gallery.folder, parts), rows)


def write_exports(store: Store, folder: Path, parts: list[Part]) -> dict[str, str]:
    """Returns each export's title, by its path within `folder`."""
    notice, titles = out_of_date_notice(store), {"report.md": "Markdown", "report.tex": "LaTeX"}
    texts = {"report.md": markdown.document(parts, notice), "report.tex": latex.document(parts, notice)}
    if index := bfiles.write(store, folder / "b-files"):
        titles["b-files/index.html"], texts["b-files/index.html"] = "b-files for the OEIS", index
    for path, text in texts.items():
        (folder / path).write_text(text, encoding="utf-8")
    return titles
