"""A case's `word` as prose. Each of its lines is a word, the opening of a tiling, a patch of it, or a remark.

>>> list(word_line("For n >= 2: (P^n N^n)^inf").pieces())
[(None, 'For '), ('formula', 'n >= 2'), (None, ': '), ('word', '(P^n N^n)^inf'), (None, '')]
"""

import re
from collections.abc import Iterator, Sequence

from nimatlas.algebra.printing.words import FOR_EVER
from nimatlas.claims.prose import Prose, Span, marked, say
from nimatlas.claims.terms import Convention

TILING = re.compile(r"For ([^:]*): heap ([^,]*), where ([^,]*), has")
_PATCH = re.compile(r" +If ([^:]*): letter (.*?)(?: of word (.*?))? of (?P<words>.*)")
_WORD = re.compile(rf"(?:For ([^:]*): )?(?P<words>[^:]*\^{FOR_EVER})")
_PHASED = re.compile(r" for \w in \[")


def word_line(line: str) -> Prose:
    if not (found := TILING.fullmatch(line) or _PATCH.fullmatch(line) or _WORD.fullmatch(line)):
        return Prose(line)
    last = found.re.groupindex.get("words")
    spans = [Span("formula", *found.span(k)) for k in range(1, last or found.re.groups + 1) if found[k]]
    words = re.compile("[^, ][^,]*").finditer(line, found.start(last)) if last else ()
    return Prose(line, [*spans, *(Span("word", *word.span()) for word in words)])


def word_legend(lines: Sequence[str], convention: Convention) -> Iterator[Prose]:
    """How to read those lines."""
    if any(map(_WORD.fullmatch, lines)):
        power, cycle = marked("word", "u^k"), marked("word", f"u^{FOR_EVER}")
        yield say("A word gives one letter a heap, from heap 0. {} is $u$, $k$ times, and ", power) + say(
            "{} is $u$ for ever.", cycle
        )
    if any(_PHASED.search(line) for line in lines):
        yield Prose(
            "A bracket with a condition is its contents at that one phase, or nothing if the condition fails."
        )
    if any(map(TILING.fullmatch, lines)):
        yield say(
            "Each such heap fits some line, though its column may lie outside its row. Letters and words "
            "count from 0. {}The period gives the later heaps.",
            "Earlier heaps are N. " * (convention == "misere"),
        )
