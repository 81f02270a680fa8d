r"""The report as one Markdown file. Formulas stay as Python writes them, so that they can be pasted.

>>> print(literal("1. <script> a_b"))
1\. \<script\> a\_b
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from nimatlas.algebra.printing.bits import bracketed
from nimatlas.claims.arguments import Argument, Lines, Paragraph, Table
from nimatlas.claims.proofs.proof import MISSING, further, heading, outline
from nimatlas.claims.proofs.text import WIDTH, block_lines
from nimatlas.claims.prose import Prose
from nimatlas.claims.terms import STATUSES
from nimatlas.reporting.entries import Entry
from nimatlas.reporting.exhibits import Exhibit
from nimatlas.reporting.exports.contents import CONVENTIONS, TITLE, Part
from nimatlas.reporting.literature.citations import GLOSSARY, MEANINGS

_MARKUP = re.compile(r"[\\`*_<>\[\]|$&~#]|^[-+=]|(?<=\d)[.)](?= )")


def literal(text: object) -> str:
    """As one line, which no renderer reads as markup."""
    line = " ".join(_plain(text).split())
    return _MARKUP.sub(lambda match: "\\" + match[0] if _is_markup(match) else match[0], line)


def _plain(text: object) -> str:
    if isinstance(text, Prose):
        return "".join(bracketed(piece) if kind == "formula" else piece for kind, piece in text.pieces())
    return "" if text is None else str(text)


def _is_markup(match: re.Match[str]) -> bool:
    return match[0] not in ".)" or match.string[: match.start()].isdigit()


def document(parts: Sequence[Part], notice: str = "") -> str:
    return "\n\n".join(_blocks(parts, notice)) + "\n"


def _blocks(parts: Sequence[Part], notice: str) -> Iterator[str]:
    statuses = [status for status in STATUSES if any(part.counts[status] for part in parts)]
    yield from (
        f"# {TITLE}",
        f"{CONVENTIONS} Formulas are written as in Python, where ^, | and & work bit by bit.",
    )
    if notice:
        yield f"**{literal(notice)}**"
    if statuses:
        yield _table(
            ("study", *statuses), ([part.section.title, *map(part.counts.get, statuses)] for part in parts)
        )
        yield "\n".join(f"- **{status}**: {MEANINGS[status]}" for status in statuses)
    for part in parts:
        yield f"## {literal(part.section.title)}"
        if part.answer:
            yield f"**{literal(part.answer)}**"
        if part.section.terms:
            yield _table(("term", "meaning"), part.section.terms)
        for finding in part.entries:
            yield from _finding(finding)
        for exhibit in part.exhibits:
            yield from _exhibit(exhibit)
    yield "## Glossary"
    terms = ((term.name, term.meaning, ", ".join(term.other_names)) for term in GLOSSARY)
    yield _table(("term", "meaning", "other names"), terms)


def _finding(finding: Entry) -> Iterator[str]:
    first, _, rest = _plain(finding.statement).partition("\n")
    name = f" ({literal(finding.claim.name)})" if finding.claim.name else ""
    yield f"**{finding.status}**{name}: {literal(first)}"
    if table := finding.claim.table:
        yield _table(table[0], table[1:])
    elif rest:
        yield _fenced(re.sub("(?m)^  ", "", rest))
    link = f" [Certificate](../{quote(finding.certificate)})" if finding.certificate else ""
    grounds = literal(" ".join(map(_plain, [*finding.grounds, finding.note_on_bits])))
    for kind, text in finding.evidence.pieces():
        if kind == "code" and re.fullmatch(r"`[\w -]+`", text):
            grounds = grounds.replace(literal(text), text)
    yield grounds + link
    if finding.argument:
        yield from _argument(finding.argument, finding)
    if finding.citations:
        yield "\n".join(
            f"- {literal(source.text)}{f' <{source.url}>' if source.url else ''} *{literal(source.note)}*"
            for source in finding.citations
        )


def _fenced(text: str) -> str:
    fence = "`" * (1 + max(map(len, ["``", *re.findall("`+", text)])))
    return f"{fence}text\n{text}\n{fence}"


def _argument(argument: Argument, finding: Entry) -> Iterator[str]:
    yield f"*{heading(finding.status)}.*"
    for part in outline(argument.sections, whole=False):
        if isinstance(part, int):
            yield f"{further(part)}[The theorem's page]({finding.page}#proof) has them."
            continue
        yield f"**{part[0]} {literal(part[1].heading)}**"
        for block in part[1].blocks:
            match block:
                case Paragraph():
                    yield literal(block.text)
                case Lines():
                    yield "\n".join(f"- {literal(line)}" for line in block.lines)
                case Table():
                    yield _table(block.header, block.rows)
                case _:
                    yield _fenced("\n".join(block_lines(block, WIDTH)))
    yield literal(MISSING + argument.missing) if argument.missing else "∎"


def _exhibit(exhibit: Exhibit) -> Iterator[str]:
    if exhibit.heading:
        yield f"### {literal(exhibit.heading)}"
    yield literal(exhibit.caption)
    if exhibit.image:
        yield f"![{literal(exhibit.caption)}]({quote(exhibit.image)})"
    elif exhibit.header:
        yield _table(exhibit.header, exhibit.rows)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(literal, row))} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])
