"""What the signs in a proof's formulas mean. Each is shown on numbers, which no letter can be confused with.

>>> said = Paragraph(text=say("Let ${}$.", "a ^ b == c % 4"))
>>> print(explained([Section(heading="", blocks=(said,))])[0].blocks[0].text)
Notation: 6 ^ 3 = 5 is the nim-sum, which adds in binary without carrying; 7 % 3 = 1 is the remainder.
"""

from collections.abc import Iterator, Sequence

from nimatlas.claims.arguments import Block, Lines, Paragraph, Section, Table
from nimatlas.claims.prose import Prose, join, say

_OPENING = "Notation: "
_MEANINGS = {
    "^": say("$6 ^ 3 = 5$ is the nim-sum, which adds in binary without carrying"),
    "&": say("$6 & 3 = 2$ has a 1 in each binary place where both have one"),
    "|": say("$6 | 3 = 7$ has a 1 in each binary place where either has one"),
    "%": say("$7 % 3 = 1$ is the remainder"),
    "//": say("$7 // 3 = 2$ is the quotient, rounded down"),
    "isqrt": say("$isqrt(10) = 3$ is the square root, rounded down"),
    "v2": say("$v2(24) = 3$ is the exponent of 2 in a number"),
    ".count": say("$(4, 0, 0).count(0) = 2$ counts the entries that are 0"),
    "sorted": say("$sorted((5, 3, 9))[0] = 3$ is an entry in rising order, counted from 0"),
    "popcount": say("$popcount(11) = 3$ counts the ones in binary"),
}


def explained(sections: Sequence[Section]) -> tuple[Section, ...]:
    """The first section opens with the signs that any of them uses. Those inside it then need not."""
    bare = tuple(map(_bare, sections))
    texts = [Prose(text) for text in _texts(bare)]
    used = " ".join(piece for text in texts for kind, piece in text.pieces() if kind == "formula")
    used += "^" * any("nim-sum" in text for text in texts)
    if not (meanings := [meaning for sign, meaning in _MEANINGS.items() if sign in used]):
        return bare
    said = Paragraph(text=_OPENING + join("; ", meanings) + ".")
    return (bare[0].model_copy(update={"blocks": (said, *bare[0].blocks)}), *bare[1:])


def _bare(section: Section) -> Section:
    blocks = (x for x in section.blocks if not (isinstance(x, Paragraph) and x.text.startswith(_OPENING)))
    return section.model_copy(
        update={"blocks": tuple(blocks), "sections": tuple(map(_bare, section.sections))}
    )


def _texts(parts: Sequence[Section | Block]) -> Iterator[str]:
    for part in parts:
        match part:
            case Section():
                yield from _texts([*part.blocks, *part.sections])
            case Paragraph():
                yield part.text
            case Lines():
                yield from part.lines
            case Table():
                yield from (cell for row in part.rows for cell in row)
