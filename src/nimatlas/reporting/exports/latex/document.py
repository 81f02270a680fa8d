"""The report as one LaTeX document.

One pass of pdflatex makes the whole PDF, with only the packages that every LaTeX has. So nothing floats,
and references are numbered here. Nothing is held in a box that could outgrow a page.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from nimatlas.claims.proofs.proof import heading
from nimatlas.claims.prose import Prose
from nimatlas.claims.terms import STATUSES
from nimatlas.reporting.entries import Entry
from nimatlas.reporting.exhibits import Exhibit
from nimatlas.reporting.exports.contents import CONVENTIONS, TITLE, Part
from nimatlas.reporting.exports.latex.arguments import PROOF_ENVIRONMENT, argument_latex
from nimatlas.reporting.exports.latex.prose import prose
from nimatlas.reporting.exports.latex.text import escaped, wrapped
from nimatlas.reporting.exports.latex.theorems import theorem
from nimatlas.reporting.literature.citations import GLOSSARY, MEANINGS, Citation

_PREAMBLE = r"""% Compile this in the folder that holds it, with: pdflatex report.tex
\documentclass[a4paper]{article}
\usepackage[margin=24mm]{geometry}
\usepackage{amsmath,array,graphicx,longtable}
\usepackage[hidelinks,bookmarks=false]{hyperref}
\renewcommand{\$}{\mbox{\upshape\char36}}
\renewenvironment{itemize}
  {\begin{list}{--}{\topsep2pt\itemsep1pt\parsep0pt\leftmargin2em}}{\end{list}}
\makeatletter\@beginparpenalty=10000\makeatother
\clubpenalty=10000 \widowpenalty=10000 \extrarowheight=2pt
\AtBeginDocument{\raggedright}
\begin{document}"""
_MOST_ROWS = 200
_MOST_COLUMNS = 9  # side by side; a wider table goes on below, with its first column repeated
_LONGEST_CELL, _LONGEST_CAPTION = 400, 2000  # characters
_LINE = 104  # characters of a table, about
_GAP = 3  # characters between columns


def document(parts: Sequence[Part], notice: str = "") -> str:
    return "\n\n".join(
        [_PREAMBLE, PROOF_ENVIRONMENT, *map(wrapped, _blocks(parts, notice)), "\\end{document}\n"]
    )


def _blocks(parts: Sequence[Part], notice: str) -> Iterator[str]:
    cited = {source.key: source for part in parts for entry in part.entries for source in entry.citations}
    numbers = {key: number for number, key in enumerate(sorted(cited), 1)}
    statuses = [status for status in STATUSES if any(part.counts[status] for part in parts)]
    yield rf"\begin{{center}}\LARGE {TITLE}\end{{center}}"
    yield CONVENTIONS
    if notice:
        yield rf"\textbf{{{escaped(notice)}}}"
    if statuses:
        rows = [
            [f"{k}. {part.section.title}", *map(part.counts.get, statuses)] for k, part in enumerate(parts, 1)
        ]
        yield _table(("section", *statuses), rows)
        yield " ".join(rf"\textbf{{{status.capitalize()}}}: {MEANINGS[status]}." for status in statuses)
    for part in parts:
        yield rf"\section{{{escaped(part.section.title)}}}"
        if part.answer:
            yield prose(part.answer)
        if part.section.terms:
            yield _table(("term", "meaning"), part.section.terms)
        for entry in part.entries:
            yield _theorem(entry, numbers)
            if entry.argument:
                page = rf"The report's page \href{{run:{entry.page}}}{{{escaped(entry.page)}}} has them."
                yield argument_latex(entry.argument, heading(entry.status), page, line=_LINE)
        for exhibit in part.exhibits:
            yield from _exhibit(exhibit)
    yield r"\section*{Glossary}"
    for term in GLOSSARY:
        also = f"Also: {', '.join(term.other_names)}."
        yield rf"\smallskip\textbf{{{escaped(term.name)}.}} {escaped(term.meaning)} \emph{{{escaped(also)}}}"
    yield from bibliography(cited)


def bibliography(cited: Mapping[str, Citation]) -> Iterator[str]:
    """In order of their keys, which is how they are numbered."""
    if cited:
        yield rf"\begin{{thebibliography}}{{{len(cited)}}}\raggedright"
        for key, source in sorted(cited.items()):
            link = rf" \url{{{source.url}}}" if source.url else ""
            yield rf"\bibitem{{{key}}}\hypertarget{{{key}}}{{}}{escaped(source.text)}{link}"
        yield r"\end{thebibliography}"


def _theorem(entry: Entry, numbers: dict[str, int]) -> str:
    notes = f" {prose(entry.note_on_bits)}".rstrip()
    notes += rf" Certificate: \texttt{{{escaped(entry.copy.split('/')[-1])}}}." if entry.copy else ""
    for source in entry.citations:
        notes += rf"\par\hyperlink{{{source.key}}}{{[{numbers[source.key]}]}} {prose(source.note)}"
    if table := entry.claim.table:
        said = replace(entry, statement=entry.statement.lines()[0][1])
        return theorem(said, False, entry.claim.name, notes) + "\n" + _table(table[0], table[1:])
    return theorem(entry, bool(entry.proved_cases), entry.claim.name, notes)


def _exhibit(exhibit: Exhibit) -> Iterator[str]:
    if exhibit.heading:
        yield rf"\subsection*{{{escaped(exhibit.heading)}}}"
    caption = rf"{{\small\slshape {prose(_cut(exhibit.caption, _LONGEST_CAPTION))}\par}}"
    if exhibit.image:
        size = r"width=\linewidth,height=0.55\textheight,keepaspectratio"
        image = rf"\centerline{{\includegraphics[{size}]{{{exhibit.image}}}}}"
        yield rf"\bigskip\begin{{minipage}}{{\linewidth}}\raggedright{image}{caption}\end{{minipage}}"
        return
    rows = exhibit.rows[:_MOST_ROWS]
    for start in range(1, max(2, len(exhibit.header)), _MOST_COLUMNS - 1):
        header, *body = (
            (*row[:1], *row[start : start + _MOST_COLUMNS - 1]) for row in (exhibit.header, *rows)
        )
        yield _table(header, body) if header else ""
    yield rf"\nopagebreak{caption}\medskip"
    if more := len(exhibit.rows) - len(rows):
        yield rf"{{\small\slshape Rows left out: {more:,}. The Markdown export has them all.\par}}"


def _table(header: Sequence[object], rows: Sequence[Sequence[object]]) -> str:
    texts = [[_cut(value, _LONGEST_CELL) for value in row] for row in (header, *rows)]
    columns = "".join(
        rf">{{\raggedright\arraybackslash}}p{{{width / _LINE:.3f}\linewidth}}" for width in _widths(texts)
    )
    first, *lines = (rf"{{}}{' & '.join(map(prose, row))} \\" for row in texts)
    start = rf"{{\small\LTpost=3pt\begin{{longtable}}{{@{{}}{columns}@{{}}}}"
    return "\n".join([start, rf"\hline {first} \hline\endhead\hline\endfoot", *lines, r"\end{longtable}}"])


def _cut(value: object, longest: int) -> str:
    text = Prose(value if isinstance(value, str) else "" if value is None else str(value))
    end = len(text[:longest].rpartition(" ")[0]) or longest
    return text if len(text) <= longest else text.cut(0, end) + " … (cut)"


def _widths(rows: list[list[str]]) -> list[float]:
    """In characters. Each column has room for its longest word, and what is left goes by need."""
    columns = list(zip(*rows, strict=True))
    room = _LINE - _GAP * (len(columns) - 1)
    least = [min(24, max(2, *map(len, re.split("[ -]", " ".join(column))))) + 1 for column in columns]
    wanted = [max(0, 1.1 * max(map(len, column)) - low) for column, low in zip(columns, least, strict=True)]
    share = min(1, max(0, room - sum(least)) / (sum(wanted) or 1))
    return [min(1, room / sum(least)) * low + share * more for low, more in zip(least, wanted, strict=True)]
