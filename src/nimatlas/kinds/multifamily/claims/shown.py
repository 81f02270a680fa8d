"""What a statement shows of a case's P-positions: its formula if that is short, and else its words."""

import re
from collections.abc import Iterator, Mapping
from math import inf

from nimatlas.claims.prose import Prose, say
from nimatlas.claims.terms import SequenceName
from nimatlas.claims.wording import is_short
from nimatlas.claims.words import word_line

OTHERS = "Other members may have other words: narrow the theorem with --given to see them."
_ROOM = 700  # characters of one case's words, once each quotient and remainder has a name
_DIVISION = re.compile(r"\([a-z] ?(?://|%) ?\([^()]*\)\)")


def position_lines(
    sequence: SequenceName, losing: str | None, word: str | None, whole: bool
) -> Iterator[Prose]:
    """Unless `whole`, the words that do not fit are left out, and a line says so."""
    if is_short(losing) or (losing and not word):
        yield say("Heap $x$ is P exactly when ${}$", losing)
        if sequence == "outcome":
            return
    room, left = inf if whole else _ROOM, 0
    for line in (word or "").removesuffix(OTHERS).splitlines():
        if (size := len(_DIVISION.sub("q", line))) <= room:
            room -= size
            yield word_line(line)
        else:
            left += 1
    if left:
        yield say("Words too long or too many to show here: {}. --json prints them.", left)


def has_gaps(losing: str | None, word: str | None) -> bool:
    """Whether a case may leave some of its members' P-positions unsaid."""
    return not losing and (word or OTHERS).endswith(OTHERS)


def shortened_word(word: str, short: Mapping[str, str]) -> str:
    """With a name for each quotient and remainder.

    >>> shortened_word("P^(b%(2*a)) N^((b%(2*a))-a)", {"(b % (2*a))": "r"})
    'P^r N^(r-a)'
    """
    for text, name in short.items():
        bare = re.escape(text.replace(" ", ""))
        word = re.sub(bare, name, re.sub(f"(?<=range){bare}", f"({name})", word)).replace(text, name)
    return word


def divisions_in(word: str) -> list[str]:
    """Its quotients and remainders, as formulas spell them."""
    return [re.sub(r"(//|[-+%])", r" \1 ", found) for found in _DIVISION.findall(word) if " " not in found]
