r"""Prose for LaTeX: each span as its notation is typeset, and the rest as text.

>>> from nimatlas.claims.prose import say
>>> print(prose(say("If ${}$: period $2*n$, in 95% of 1,200 sets.", "n % 2 == 0")))
If $n \bmod 2 = 0$: period $2 n$, in 95\% of 1,200 sets.
"""

import re

from nimatlas.algebra.printing.latex import breakable, running
from nimatlas.algebra.printing.words import FOR_EVER, tokens
from nimatlas.claims.prose import Prose
from nimatlas.reporting.exports.latex.text import escaped
from nimatlas.reporting.shapes import by_shape

_ON_PAPER = re.compile(r"(?:[a-z](?![a-z])|[0-9 +<=>(),./≠≤⌊⌋…{}-])+")  # such as c ≠ 2a, or {1..n}
_SIGNS = {"{": r"\{", "}": r"\}", "≠": r"\ne", "≤": r"\le", "⌊": r"\lfloor ", "⌋": r"\rfloor", "->": r"\to"}
_SIGNS |= {",": ", ", "…": r"\dots", "...": r"\dots", "..": r", \dots, "}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
_BETWEEN = r"\, \allowbreak "
_running = by_shape(running)


def prose(text: str) -> str:
    def typeset(kind: str | None, piece: str) -> str:
        if kind == "code":
            return rf"\texttt{{{escaped(piece.strip('`'))}}}"
        return f"${source}$" if not piece.isdigit() and (source := math(kind, piece)) else escaped(piece)

    return "".join(typeset(*piece) for piece in Prose(text).pieces())


def math(kind: str | None, text: str) -> str | None:
    """A span for math mode. None for text, and for what is not in the notation named."""
    if kind == "word":
        return {"u^k": text, f"u^{FOR_EVER}": r"u^{\infty}"}.get(text) or _word(text)
    if kind == "formula" and (board := re.fullmatch(r"([0-9]+|n)x([0-9]+|n)", text)):
        return rf"{board[1]} \times {board[2]}"
    if kind is None:
        return None
    if kind == "formula" and (source := _running(text.replace(" = ", " == "))):
        return source
    return breakable(_SIGN.sub(lambda sign: _SIGNS[sign[0]], text)) if _ON_PAPER.fullmatch(text) else None


def _word(text: str) -> str:
    """A loop becomes a product."""
    loops, last = [""], ""
    for kind, piece, index, when in tokens(text):
        if (kind == "letters" or piece in ("(", "[")) and last not in ("", "(", "["):
            loops[-1] += _BETWEEN
        if piece == "[":
            loops.append("")
        elif kind == "product" and loops[1:]:
            body = loops.pop()
            loops[-1] += rf"\prod_{{0 \le {index} < {running(piece)}}}[{body}]"
        elif kind == "phased" and loops[1:]:
            body = loops.pop()
            loops[-1] += rf"[{body}]_{{{index} = {running(piece)},\ {running(when)}}}"
        elif kind == "power":
            loops[-1] += r"^{\infty}" if piece == FOR_EVER else f"^{{{running(piece)}}}"
        elif kind == "letters":
            loops[-1] += r"\allowbreak".join(rf"\mathsf{{{run}}}" for run in re.findall(".{1,20}", piece))
        elif kind == "bracket":
            loops[-1] += piece
        last = piece
    return loops[0]
