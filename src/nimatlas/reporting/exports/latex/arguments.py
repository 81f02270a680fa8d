r"""An argument as a `proof` environment, which needs no package but amsmath.

So a table is a plain `tabular`, which cannot pass a page's end: a long one comes in pieces, and a wide one
goes on below. Widths are estimated in characters.
"""

import re
from collections.abc import Iterator, Sequence
from math import ceil

from nimatlas.claims.arguments import Argument, Block, Heaps, Lines, Paragraph, Run, Table, Word
from nimatlas.claims.proofs.proof import ALL_CASES, MISSING, Proof, further, outline
from nimatlas.claims.proofs.words import base, stretches
from nimatlas.claims.prose import Prose
from nimatlas.reporting.exports.latex.prose import math, prose
from nimatlas.reporting.exports.latex.text import escaped, wrapped

PROOF_ENVIRONMENT = r"""\ifdefined\proof\else
\newenvironment{proof}[1][Proof]{\par\smallskip\noindent\textit{#1.}}
  {\hspace*{\fill}\rule{1.2ex}{1.2ex}\par\bigskip}\fi"""
_LINE = 76  # characters of small type across an article's page
_GAP = 3  # characters between columns
_MOST_LINES = 14  # in one piece of a table
_LONGEST_BRACED = 44  # characters of a run that stands over a brace, where no line can break
_LONGEST_UNBROKEN = 26  # characters of a formula that a column must have room for


def proof_latex(proof: Proof) -> str:
    if not proof.argument:
        return wrapped(rf"\par\noindent {prose(proof.absence)}\par")
    return wrapped(argument_latex(proof.argument, proof.heading, prose(ALL_CASES), proof.whole))


def argument_latex(argument: Argument, title: str, rest: str, whole: bool = False, line: int = _LINE) -> str:
    """`rest` is LaTeX that says where the further cases are. A page holds `line` characters across."""
    parts = [rf"\begin{{proof}}[{title}]\raggedright\parindent0pt\parskip2pt\leavevmode\par\nobreak"]
    for part in outline(argument.sections, whole):
        if isinstance(part, int):
            parts.append(rf"\par\smallskip {further(part)}{rest}")
            continue
        number, section = part
        parts.append(rf"\par\smallskip{{\bfseries\boldmath {number} {prose(section.heading)}}}\par\nobreak")
        parts += (_block(block, line) + r"\par" for block in section.blocks)
    if argument.missing:
        parts.append(rf"\par\smallskip {prose(MISSING + argument.missing)}")
    return "\n".join([*parts[:-1], parts[-1].removesuffix(r"\par"), r"\end{proof}"])


def _block(block: Block, line: int) -> str:
    match block:
        case Paragraph():
            return prose(block.text)
        case Lines():
            items = [rf"\item{{}} {prose(text)}" for text in block.lines]
            return "\n".join([r"\begin{itemize}\itemsep0pt", *items, r"\end{itemize}"]) if items else ""
        case Table():
            return "\\par\n".join(_table(block, line))
        case Word():
            return "\\par\n".join(_word(block))
        case Heaps():
            return "\\par\n".join(_heaps(block, line))


def _small(columns: str, rows: Sequence[str], gap: str = "") -> str:
    start = rf"\smallskip{{\small{gap}\begin{{tabular}}{{@{{}}{columns}@{{}}}}"
    return "\n".join([start, *rows, r"\end{tabular}}\smallskip"])


def _unbroken(cell: str) -> int:
    """The longest stretch in which TeX finds no place for a break."""
    pieces = (
        re.split(r"(?<=[<>=]) | and | or | if | else " if kind else " ", text)
        for kind, text in Prose(cell).pieces()
    )
    return min(_LONGEST_UNBROKEN, max(len(word) for words in pieces for word in words))


def _size(cell: str) -> int:
    """A remainder's sign is set as the word mod."""
    return len(cell) + 2 * cell.count("%")


def _table(table: Table, line: int) -> Iterator[str]:
    """The columns that do not fit go on below, beside the first again."""
    columns = list(zip(table.header, *table.rows, strict=True))
    least = [max(map(_unbroken, column)) + 2 for column in columns]
    bands = [[0]]
    for place in range(1, len(columns)):
        if bands[-1][1:] and sum(least[k] + _GAP for k in (*bands[-1], place)) > line:
            bands.append([0])
        bands[-1].append(place)
    for band in bands:
        yield from _tabulars([columns[k] for k in band], [least[k] for k in band], line)


def _tabulars(columns: Sequence[Sequence[str]], least: Sequence[int], line: int) -> Iterator[str]:
    room = line - _GAP * (len(columns) - 1)
    widths = [max(low, *map(_size, column)) for column, low in zip(columns, least, strict=True)]
    if fits := sum(widths) <= room:
        shape = "l" * len(columns)
    else:
        while sum(widths) > room:
            loose = [k for k, low in enumerate(least) if widths[k] > low] or range(len(widths))
            widths[max(loose, key=widths.__getitem__)] -= 1
        shape = "".join(rf"p{{{width / line:.3f}\linewidth}}" for width in widths)

    def typeset(row: Sequence[str]) -> str:
        cells = (("{}" if fits else r"\raggedright ") + prose(cell) for cell in row)
        return " & ".join(cells) + r" \tabularnewline"

    header, *rows = zip(*columns, strict=True)
    pieces, used = [list[str]()], 0
    for row in rows:
        height = max(ceil(_size(cell) / width) for cell, width in zip(row, widths, strict=True))
        if pieces[-1] and used + height > _MOST_LINES:
            pieces, used = [*pieces, []], 0
        pieces[-1].append(typeset(row))
        used += height
    for piece in pieces:
        yield _small(shape, [rf"\hline {typeset(header)} \hline", *piece, r"\hline"])


def _word(word: Word) -> Iterator[str]:
    parts = list(stretches(word))
    for repeats, loops in parts:
        drawn = []
        for loop, runs in loops:
            inside = " ".join(map(_run, runs))
            drawn.append(rf"$\Bigl[$~{inside} {prose(loop)}~$\Bigr]$" if loop else inside)
        label = "for ever: " if repeats else "first: " * parts[-1][0]
        yield rf"{{\leftskip1em\lineskip4pt {label}{' '.join(drawn)}\par}}"


def _run(run: Run) -> str:
    """A run that is too long for a brace has its name in front."""
    name = run.name and rf"\textit{{{escaped(run.name)}}}"
    count = math("formula", run.count) or rf"\text{{{escaped(run.count)}}}"
    symbols = [rf"\textsf{{{escaped(piece)}}}" for piece in re.findall(".{1,12}", base(run))]
    power = f"^{{{count}}}" * (run.count != "1")
    if len(run.symbols) + len(run.count) // 2 <= _LONGEST_BRACED:
        drawn = "".join(symbols) + power
        return rf"$\underbrace{{{drawn}}}_{{{name}}}$" if name else f"${drawn}$"
    times = rf", ${count}$ times" * bool(power)
    return (f"${name}$:~" if name else "") + r"\allowbreak".join(symbols) + times + ";"


def _heaps(heaps: Heaps, line: int) -> Iterator[str]:
    """P-positions are bold."""
    cells = list(enumerate(heaps.symbols, heaps.first))
    room = max((max(len(str(heap)), len(symbol)) for heap, symbol in cells), default=1) + 1.5
    marks = dict(zip(heaps.move or (), (r"$\bullet$", r"$\uparrow$"), strict=False))
    for start in range(0, len(cells), count := max(1, int((line - 8) / room))):
        band = cells[start : start + count]
        symbols = (rf"\textbf{{{s}}}" if s in ("P", "0") else escaped(s) for _, s in band)
        rows = [["heap", *(str(heap) for heap, _ in band)], ["", *symbols]]
        rows += [["", *(marks.get(heap, "") for heap, _ in band)]] * any(heap in marks for heap, _ in band)
        yield _small("l" + "c" * len(band), [" & ".join(row) + r" \\" for row in rows], r"\tabcolsep2pt")
    if heaps.move:
        yield r"The move is from {} ($\bullet$) to {} ($\uparrow$).".format(*heaps.move)
