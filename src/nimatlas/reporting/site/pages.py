"""Fills the templates. Every page is static: the scripts only search, look up games and play them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from nimatlas.claims.findings import Json
from nimatlas.reporting.atlas.pages import Atlas
from nimatlas.reporting.conjectures import Conjectures
from nimatlas.reporting.entries import Entry, address
from nimatlas.reporting.exports.contents import Part
from nimatlas.reporting.exports.latex import problems
from nimatlas.reporting.gallery import Gallery
from nimatlas.reporting.literature.citations import GLOSSARY, MEANINGS
from nimatlas.reporting.lookup import files as lookup
from nimatlas.reporting.sections.catalogue import out_of_date_notice
from nimatlas.reporting.site import arguments, commands, highlights, rules, search, typeset
from nimatlas.reporting.site.certificates import copy_certificate
from nimatlas.reporting.site.pictures import Pictures
from nimatlas.reporting.site.tables import Tables
from nimatlas.store.folder import Store

_MOST_LISTED = 500  # findings on the first page; the studies' pages and the search have them all
_MOST_RELATED = 12
_LOOKUP = ("page", "moves", "formulas", "sources", "answer")
_SCRIPTS = {"lookup.js": (*_LOOKUP, "lookup"), "search.js": (*_LOOKUP, "words", "search")}  # and their parts
_SCRIPTS |= {"board.js": ("page", "formulas", "board")}


class Site:
    def __init__(self, store: Store, gallery: Gallery, parts: Sequence[Part], atlas: Atlas | None) -> None:
        self._store, self._folder, self._parts, self._atlas = store, gallery.folder, parts, atlas
        self._sections = {part.section.study: part.section for part in parts}
        self._by_study = {part.section.study: part.entries for part in parts}
        exhibits = {part.section.study: part.exhibits for part in parts}
        self._entries = [entry for part in parts for entry in part.entries]
        self._tables, self._pictures = Tables(store, self._entries), Pictures(store, gallery, exhibits)
        self._notice, self._templates = out_of_date_notice(store), _templates()
        self._templates.globals |= {
            "sections": self._sections,
            "notice": self._notice,
            "page_of_study": self._page_of_study,
            "has_atlas": atlas is not None,
            "tables": self._tables,
            "pictures": self._pictures,
            "exhibits": exhibits,
            "answers": {part.section.study: part.answer for part in parts},
            "by_certificate": {entry.certificate: entry for entry in self._entries},
        }

    def write(self, exports: dict[str, str], rows: Json) -> None:
        """`rows` is the index of the look-up's rows."""
        self._save("style.css", _asset("style.css"))
        self._write_scripts(rows)
        self._write_findings()
        self._write_lean_files()
        self._write_studies()
        entries, counts = self._entries, Counter(entry.status for entry in self._entries)
        self._fill("conjectures.html", filed=(filed := Conjectures.of(entries)))
        self._save("open-problems.tex", problems.document(filed, self._aids, self._notice))
        self._fill("glossary.html", terms=GLOSSARY)
        self._fill(
            "index.html",
            counts=counts,
            in_lean=sum(entry.is_in_lean for entry in entries if entry.status == "proved"),
            filed=filed,
            theorems=highlights.theorems(entries),
            conjectures=highlights.conjectures(filed),
            refutations=highlights.refutations(filed),
            outcome_maps=highlights.outcome_maps(entries, self._pictures),
            by_study=self._by_study,
            most=_fair_share(list(map(len, self._by_study.values())), _MOST_LISTED),
            exports=exports | {"open-problems.tex": "the open problems, in LaTeX"},
        )

    def _aids(self, entry: Entry) -> tuple[str | None, str]:
        return self._pictures.image(entry), commands.harder(entry).text

    def _write_scripts(self, rows: Json) -> None:
        is_played = any(entry.argument and arguments.playable(entry.argument) for entry in self._entries)
        for name, sources in _SCRIPTS.items():
            if is_played or name != "board.js":
                self._save(name, "\n".join(_asset(f"scripts/{source}.js") for source in sources))
        self._fill("lookup.html", scope=lookup.write(self._folder, self._entries, rows))
        macros: Any = self._templates.get_template("parts.html").module
        script = search.script(
            self._entries,
            search.destinations(self._parts, self._page_of_study),
            {study: section.title for study, section in self._sections.items()},
            lambda entry: typeset.glued(str(macros.row(entry, ""))),
            lambda page: typeset.glued(str(macros.page_row(page))),
        )
        self._save("searched.js", script)

    def _page_of_study(self, study: str) -> str:
        if study in ("atlas", "pairs") and self._atlas:
            return "atlas.html"
        if study == "census":
            return "census.html"
        return f"study-{study if re.fullmatch('[a-z]{1,60}', study) else address(study)}.html"

    def _write_findings(self) -> None:
        (self._folder / "findings").mkdir()
        size_of = cache(partial(copy_certificate, self._store.path, folder=self._folder))
        by_game: dict[str, list[Entry]] = {}
        for entry in self._entries:
            by_game.setdefault(entry.game, []).append(entry)
        for entry in self._entries:
            if cases := arguments.page_of_cases(entry):
                self._fill(cases, "proof/cases.html", root="../", entry=entry)
            self._fill(
                entry.page,
                "finding.html",
                root="../",
                entry=entry,
                certificate_size=entry.certificate and size_of(entry.certificate),
                elsewhere=cases and PurePosixPath(cases).name,
                related=[other for other in by_game[entry.game][: _MOST_RELATED + 1] if other is not entry],
            )

    def _write_lean_files(self) -> None:
        for entry in self._entries:
            if entry.lean and entry.lean.file:
                (self._folder / entry.lean_file).parent.mkdir(exist_ok=True)
                self._save(entry.lean_file, entry.lean.file)

    def _write_studies(self) -> None:
        for study, entries in self._by_study.items():
            if (page := self._page_of_study(study)) != "atlas.html":
                template = "census.html" if study == "census" else "study.html"
                self._fill(page, template, section=self._sections[study], entries=entries)
        if self._atlas:
            entry_of = {entry.id: entry for entry in self._entries}
            self._fill("atlas.html", "atlas/atlas.html", atlas=self._atlas, entry_of=entry_of)

    def _fill(self, name: str, template: str | None = None, root: str = "", **content: object) -> None:
        page = self._templates.get_template(template or name).render(content, root=root)
        self._save(name, typeset.glued(page))

    def _save(self, name: str, text: str) -> None:
        (self._folder / name).write_text(text, encoding="utf-8")


def _asset(name: str) -> str:
    return files("nimatlas.reporting").joinpath("templates", name).read_text("utf-8")


def _fair_share(sizes: Sequence[int], room: int) -> int:
    """The most that may be taken from each group, if all that is taken must fit in the room.

    >>> _fair_share([2, 100, 50], 42)
    20
    """
    return max(most for most in range(room + 1) if sum(min(size, most) for size in sizes) <= room)


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("nimatlas.reporting"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "formula": typeset.formula,
        "prose": typeset.prose,
        "moves": typeset.moves,
        "printed": typeset.printed,
        "word_lines": typeset.word_lines,
        "displays": typeset.displays,
        "either": rules.either,
        "address": address,
        "number": "{:,}".format,
    }
    templates.globals |= {"meanings": MEANINGS, "rules": rules, "commands": commands, "arguments": arguments}
    return templates
