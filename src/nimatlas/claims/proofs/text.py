"""An argument as text for a terminal.

>>> from nimatlas.claims.arguments import Argument, Heaps, Section
>>> heaps = Heaps(symbols=tuple("PNNP"), move=(2, 0))
>>> print(argument_text(Argument(sections=(Section(heading="Example", blocks=(heaps,)),))))
1. Example
   heap  0 1 2 3
         P N N P
         ^   *
   The move is from 2 (*) to 0 (^).
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from nimatlas.algebra.printing.bits import bracketed
from nimatlas.claims.arguments import Argument, Block, Heaps, Lines, Paragraph, Table, Word
from nimatlas.claims.proofs.proof import ALL_CASES, MISSING, Numbered, Proof, further, outline
from nimatlas.claims.proofs.words import power, stretches
from nimatlas.claims.prose import Prose

WIDTH = 100
_INDENT = 3
_GLUE = "\0"  # stands for a space at which no line may break
_BRACKETED = re.compile(r"\([^()]*\)")
_LONGEST_CLAUSE = 70  # characters that a line keeps together
_LONGEST_GLUED = 30  # the same, for which a table widens a column


def proof_text(proof: Proof) -> str:
    if not proof.argument:
        return proof.absence
    return f"{proof.heading}.\n\n{argument_text(proof.argument, proof.whole)}"


def argument_text(argument: Argument, whole: bool = False, width: int = WIDTH) -> str:
    """Unless `whole`, the further cases are only counted."""
    parts = ["\n".join(_section(part, width)) for part in outline(argument.sections, whole)]
    if argument.missing:
        parts.append("\n".join(_wrapped(MISSING + argument.missing, width)))
    return "\n\n".join(parts)


def block_lines(block: Block, width: int) -> list[str]:
    match block:
        case Paragraph():
            return _wrapped(block.text, width)
        case Lines():
            return [line for text in block.lines for line in _hanging("- ", text, width)]
        case Table():
            return _table(block, width)
        case Word():
            return list(_word(block, width))
        case Heaps():
            return list(_heaps(block, width))


def _section(part: Numbered | int, width: int) -> Iterator[str]:
    """A section is numbered, and not indented further, so that tables keep their room."""
    if isinstance(part, int):
        blocks = [_wrapped(further(part) + ALL_CASES, width - _INDENT)]
    else:
        yield from _hanging(f"{part[0]} ", part[1].heading, width)
        blocks = [block_lines(block, width - _INDENT) for block in part[1].blocks]
    for place, lines in enumerate(blocks):
        yield from [""] * bool(place)
        yield from ((" " * _INDENT + line).rstrip() for line in lines)


def _glued(text: str, longest: int) -> str:
    """A formula may break between its clauses. One longer than `longest` may break outside brackets."""

    def whole(part: str) -> str:
        return part.replace(" ", _GLUE) if len(part) <= longest else part

    def glued(formula: str) -> str:
        parts = enumerate(re.split("( (?:and|or|if|else) )", formula))
        return "".join(
            p if k % 2 else _BRACKETED.sub(lambda inner: whole(inner[0]), whole(p)) for k, p in parts
        )

    pieces = (
        (kind, bracketed(piece) if kind == "formula" else piece) for kind, piece in Prose(text).pieces()
    )
    return "".join(glued(piece) if kind else piece for kind, piece in pieces)


def _wrapped(text: str, width: int) -> list[str]:
    lines = textwrap.wrap(_glued(text, min(width, _LONGEST_CLAUSE)), max(width, 1), break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines]


def _hanging(mark: str, text: str, width: int) -> list[str]:
    first, *rest = _wrapped(text, width - len(mark)) or [""]
    return [mark + first, *(" " * len(mark) + line for line in rest)]


def _table(table: Table, width: int) -> list[str]:
    """The widest columns are narrowed, and their cells wrapped, until the table fits."""
    rows = [table.header, *table.rows]
    columns = list(zip_longest(*rows, fillvalue=""))
    widths = [max(1, *(len(_glued(cell, 0)) for cell in column)) for column in columns]
    for longest in (_LONGEST_GLUED, 0):
        least = [
            max((len(word) for c in column for word in _glued(c, longest).split()), default=1)
            for column in columns
        ]
        while sum(widths) + 2 * (len(widths) - 1) > width:
            if not (loose := [place for place, needed in enumerate(least) if widths[place] > needed]):
                break
            widths[max(loose, key=widths.__getitem__)] -= 1
    cells = [[_wrapped(cell, room) for cell, room in zip(row, widths, strict=False)] for row in rows]
    cells.insert(1, [["-" * room] for room in widths])
    return [_aligned(line, widths, "  ") for row in cells for line in zip_longest(*row, fillvalue="")]


def _aligned(cells: Sequence[str], widths: Sequence[int], gap: str) -> str:
    return gap.join(cell.ljust(room) for cell, room in zip(cells, widths, strict=False))


def _bands(columns: Sequence[Sequence[str]], labels: Sequence[str], width: int, gap: str) -> Iterator[str]:
    """Columns side by side, after their labels, going on below when the line is full."""
    bands: list[list[Sequence[str]]] = []
    start, used = max(map(len, labels)), width
    for column in columns:
        needed = len(gap) + max(map(len, column))
        if used + needed > width:
            bands.append([labels])
            used = start
        bands[-1].append(column)
        used += needed
    for place, band in enumerate(bands):
        widths = [max(map(len, column)) for column in band]
        yield from [""] * bool(place)
        lines = (_aligned(cells, widths, gap).rstrip() for cells in zip(*band, strict=True))
        yield from filter(None, lines)


def _word(word: Word, width: int) -> Iterator[str]:
    """Each block's name stands under it."""
    parts = list(stretches(word))
    for repeats, loops in parts:
        columns = []
        for loop, runs in loops:
            inside = [(power(run), run.name) for run in runs]
            columns += [("[", ""), *inside, (f"{loop} ]", "")] if loop else inside
        label = "for ever:" if repeats else "first:   " if parts[-1][0] else ""
        pieces = [piece for column in columns for piece in _cut(column, width - len(label) - 2)]
        yield from _bands(pieces, (label, ""), width, "  ")


def _cut(column: tuple[str, str], width: int) -> list[tuple[str, str]]:
    text, name = column
    return [(text[at : at + width], "" if at else name) for at in range(0, len(text), width)]


def _heaps(heaps: Heaps, width: int) -> Iterator[str]:
    marks = dict(zip(heaps.move or (), "*^", strict=False))
    room = max(len(str(heaps.first + len(heaps.symbols) - 1)), *map(len, heaps.symbols), 1)
    columns = [
        [text.rjust(room) for text in (str(heap), symbol, marks.get(heap, ""))]
        for heap, symbol in enumerate(heaps.symbols, heaps.first)
    ]
    yield from _bands(columns, ("heap ", "", ""), width, " ")
    if heaps.move:
        yield "The move is from {} (*) to {} (^).".format(*heaps.move)
