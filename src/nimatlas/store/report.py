"""The folder `report`, which users also write in: they build the PDF there, and keep notes.

A report is drawn elsewhere and moved in file by file. Its first page leaves first and arrives last, so a
folder that has one holds a whole report. Only what the folder's ledger owns is replaced or deleted.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nimatlas.errors import InputError
from nimatlas.store.aside import announce, set_aside
from nimatlas.store.earlier import unlisted_report
from nimatlas.store.integrity import checksum
from nimatlas.store.ledger import Ledger
from nimatlas.store.writing import FIRST_PAGE, REPORT, in_the_way, remove, require_folder, scratch

FOLDERS = ("atlas", "b-files", "certificates", "charts", "findings", "lean", "lookup")
FIXED_NAMES = re.compile(
    r"(index|conjectures|glossary|census|atlas|lookup|b-files/index)\.html|report\.(md|tex)|open-problems\.tex"
    r"|style\.css|(board|search|searched|lookup|lookup/theorems)\.js"
    r"|atlas/(map\.png|lookup\.js|theorems\.js)|study-"
    r"(subtraction|mined|families|pairs|heaps|piles|chomp|graphs|trees|learning|training|conjectures)\.html"
)
"""The names that do not depend on the findings, and so are known before any work."""


def require_free(results: Path, names: Iterable[str] | None = None) -> None:
    """Refuse if a user's file has one of these names or, with none given, one that a report may need."""
    require_folder(results, REPORT, FOLDERS)
    ledger = Ledger(results, REPORT)
    if names is None:
        present = (file for inner in ("", *FOLDERS) for file in (ledger.folder / inner).glob("*"))
        fixed = filter(FIXED_NAMES.fullmatch, (str(file.relative_to(ledger.folder)) for file in present))
        names = [*fixed, *ledger.entries]
    unlisted = set(_unlisted(results))
    for name in names:
        file = ledger.folder / name
        if os.path.lexists(file) and f"{REPORT}/{name}" not in unlisted and not ledger.owns(name):
            if name in ledger.entries:
                raise InputError(
                    f"{file} is in the way: it was changed after nimatlas wrote it. "
                    "Rename it to keep your changes, or delete it."
                )
            raise in_the_way(file)


def _unlisted(results: Path) -> list[str]:
    """The files of a report with no ledger. A user may have added a link to another, such as thesis.pdf."""
    linked = unlisted_report(results)
    ours = (name for name in linked if FIXED_NAMES.fullmatch(name) or name.split("/")[0] in FOLDERS)
    return [f"{REPORT}/{name}" for name in ours]


def withdraw(results: Path) -> dict[str, int]:
    """Take the report away, and leave all else in its folder. Return what was set aside, with the sizes.

    That is a report with no ledger, in which nobody can tell what a user has changed.
    """
    moved = set_aside(results, _unlisted(results))
    ledger = Ledger(results, REPORT)
    ledger.delete(sorted(ledger.entries, key=lambda name: name != FIRST_PAGE))
    ledger.tidy()
    return moved


@contextmanager
def drafted(results: Path) -> Iterator[Path]:
    """Draw a report in the folder given. If the block ends well, it replaces the old one."""
    require_free(results)
    draft = scratch(results)
    draft.mkdir()
    try:
        yield draft
        _install(results, draft)
    finally:
        remove(draft)


def _install(results: Path, draft: Path) -> None:
    files = {str(file.relative_to(draft)): file for file in draft.rglob("*") if file.is_file()}
    require_free(results, files)
    announce(results, withdraw(results))
    Ledger(results, REPORT).enter({name: checksum(file) for name, file in files.items()})
    for name in sorted(files, key=lambda name: name == FIRST_PAGE):
        (results / REPORT / name).parent.mkdir(exist_ok=True)
        files[name].replace(results / REPORT / name)
