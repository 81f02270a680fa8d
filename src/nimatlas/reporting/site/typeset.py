r"""Mathematics as HTML and MathML, which a browser sets with no script and no network.

>>> from nimatlas.claims.prose import moves
>>> print(prose(moves("1,n,2n-1")))
{1, <i>n</i>, 2<i>n</i>&thinsp;−&thinsp;1}
>>> print(printed("so " + marked("word", "(PN)^((n-4)//2) N^n")))
so (PN)<sup>(n−4)/2</sup> N<sup>n</sup>
"""

import html
import re
from functools import lru_cache
from itertools import accumulate
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from nimatlas.algebra.printing.words import FOR_EVER, tokens
from nimatlas.claims.prose import Prose, marked
from nimatlas.claims.words import word_line
from nimatlas.reporting.exports.latex.prose import math
from nimatlas.reporting.shapes import by_shape

_LONGEST_SET = 1200  # characters of a formula; a longer one is shown as code
_LONGEST_UNBROKEN = 100  # characters of LaTeX, past which a line may also break within a sum
_OPENS, _CLOSES = r"(?<!\\)\{|\\left\b", r"(?<!\\)\}|\\right\b"
_LONGEST_DISPLAY = 6000  # characters of LaTeX
_WORD_TEXT = 20_000  # characters of one case's word


def mathml(source: str, display: bool = False) -> str:
    """latex2mathml's `convert` leaves the < of a \\text unescaped, so its tree is written out here."""
    root = convert_to_element(source)
    root.attrib = {"displaystyle": "true"} if display else {}
    for node in root.iter():
        node.text = node.text and html.unescape(node.text)
        if node.text in ("⟺", "⟹", ":"):
            node.tag = "mo"
        if node.text in ("⌊", "⌋", "|") and not display:
            node.set("stretchy", "false")
    return tostring(root, encoding="unicode", short_empty_elements=False)


_mathml = by_shape(mathml)


def displays(source: str) -> list[Markup]:
    """The lines of a finding's `latex`, which is broken at each \\quad."""
    if len(source) > _LONGEST_DISPLAY:
        return []
    lines = [source] if r"\begin" in source else re.split(r",? \\quad ", source)
    return [Markup(mathml(line, display=True)) for line in lines if line]


@lru_cache(maxsize=2**15)
def formula(text: str) -> Markup:
    """One of our formulas within a line of text. What cannot be typeset is shown as it is written."""
    source = math("formula", text) if len(text) <= _LONGEST_SET else None
    return Markup("<code>{}</code>").format(text) if source is None else _inline(source)


def _inline(source: str) -> Markup:
    """MathML does not wrap, so a new piece starts wherever the line may break."""
    pieces = [""]
    for clause in source.split(r"\allowbreak"):
        text = clause.removeprefix("\\ ")
        for piece in re.split("(?<= [-+=] )", text) if len(text) > _LONGEST_UNBROKEN else [text]:
            pieces[-1] += piece
            opened, closed = (len(re.findall(mark, pieces[-1])) for mark in (_OPENS, _CLOSES))
            pieces += [""] * (opened == closed)
    return Markup(" ".join([_mathml(piece.strip()) for piece in pieces if piece]))


def prose(text: str) -> Markup:
    """Each span as its notation is typeset, and the rest as text."""
    pieces = (text if isinstance(text, Prose) else Prose(text)).pieces()
    return Markup("".join([_piece(*piece) for piece in pieces]))


@lru_cache(maxsize=2**15)
def _piece(kind: str | None, text: str) -> Markup:
    if kind == "moves":
        return moves(text)
    if kind == "code":
        return Markup("<code>{}</code>").format(text.strip("`"))
    if kind == "word":
        return printed(marked("word", text))
    return formula(text) if kind == "formula" else escape(text)


def glued(page: str) -> str:
    """A line may break after any piece of MathML, so the punctuation that follows one goes inside it."""
    return re.sub("</math>([.,;:])", r"<mtext>\1</mtext></math>", page)


def moves(text: str) -> Markup:
    """Some moves, spaced and with italic parameters."""
    text = re.sub("[^0-9,.{}+-]", lambda sign: f"<i>{escape(sign[0])}</i>", text)
    text = text.replace(",", ", ").replace("..", ", …, ").replace("-", "−")
    return Markup(re.sub("[+−]", r"&thinsp;\g<0>&thinsp;", text))


def printed(line: Prose) -> Markup:
    """As in a terminal, but with the exponents of its words raised. Their divisions are exact."""
    return Markup().join(_raised(text) if kind == "word" else text for kind, text in line.pieces())


def word_lines(word: str) -> Markup:
    """A case's `word`, as far as a page has room for it."""
    lines = word.splitlines()
    shown = [
        line for line, size in zip(lines, accumulate(map(len, lines)), strict=True) if size <= _WORD_TEXT
    ]
    if left := len(lines) - len(shown):
        shown.append(f"Further lines: {left:,}. The finding's claim has them.")
    paragraph = Markup('<p class="inner">{}</p>'), Markup("<p>{}</p>")
    return Markup().join(paragraph[line[0] != " "].format(printed(word_line(line))) for line in shown)


def _raised(word: str) -> Markup:
    parts, last = list[str](), ""
    for kind, text, index, when in tokens(word):
        count = "∞" if text == FOR_EVER else text.replace("//", "/").replace("*", "").replace("-", "−")
        if kind == "power":
            parts.append(Markup("<sup>{}</sup>").format(count))
        elif kind == "product":
            parts.append(f" for {index} in range({count})]")
        elif kind == "phased":
            parts.append(f" for {index} in [{text}] if {when}]")
        else:
            parts.append(" " * (text not in (")", "]") and last not in ("", "(", "[")) + text)
        last = text
    return Markup().join(parts)
