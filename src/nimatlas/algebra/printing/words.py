"""Words as they are printed: one letter a heap, with powers and indexed products.

| written | means |
|---|---|
| `N^k`, `(PNN)^(n-1)`, `(P^a N^b)^q` | the letter or the bracket, that many times |
| `[P^i N for i in range(n)]` | the contents for i = 0, 1, ..., n - 1 in turn |
| `[P^u N for u in [i*d%m] if u<k]` | the contents at that value of u, or nothing if the condition fails |
| `(P^n N^n)^inf` | the bracket for ever |

An exponent or a count is a formula without spaces, and is never negative.

>>> stairs = Product([Power("P", "i + 1"), Power("N")], "i", "n")
>>> print(endless([Power("PN", "a"), stairs], [Power([Power("P", "a"), Power("N", "b")], "2")]))
(PN)^a [P^(i+1) N for i in range(n)] ((P^a N^b)^2)^inf
>>> print(written(compressed("PPPPPPNN" * 5 + "PNP")))
(P^6 NN)^5 PNP
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

FOR_EVER = "inf"
_SHORTEST_RUN = 5  # of one letter, that is written as a power
_REPEATED = re.compile(r"(.{2,80}?)\1+|.", re.DOTALL)
_TOKEN = re.compile(
    r"(?P<power>\^)| for (?P<index>\w) in range(?=\()| for (?P<phase>\w) in \[(?P<value>[^]]*\] if [^]]*)\]"
    r"|(?P<letters>[A-Za-z0-9]+)|[][()]"
)


class Power(NamedTuple):
    base: "str | Word"  # letters, or a word
    times: str = "1"


class Product(NamedTuple):
    """The body for counter = 0, 1, ..., times - 1."""

    body: "Word"
    counter: str
    times: str


class Phased(NamedTuple):
    """The body where the letter `phase` has this value, if the condition then holds."""

    body: "Word"
    phase: str
    value: str
    when: str


Word = Sequence[Power | Product | Phased]


def written(word: Word) -> str:
    return " ".join(filter(None, map(_item, word)))


def endless(prefix: Word, cycle: Word) -> str:
    """The prefix, and then the cycle for ever."""
    return written([*prefix, Power(cycle, FOR_EVER)])


def by_cases(when: str, words: Iterable[tuple[str, str]]) -> str | None:
    """The `word` of the case `when`: a line for each (condition, word). The case's own goes without saying.

    >>> print(by_cases("n >= 1", [("n >= 2", "(P^n N^n)^inf"), ("n == 1", "(PN)^inf")]))
    For n >= 2: (P^n N^n)^inf
    For n == 1: (PN)^inf
    """
    return "\n".join(text if own == when else f"For {own}: {text}" for own, text in words) or None


def _item(item: Power | Product | Phased) -> str:
    if isinstance(item, Phased):
        value, when = item.value.replace(" ", ""), item.when.replace(" ", "")
        return f"[{written(item.body)} for {item.phase} in [{value}] if {when}]"
    times = item.times.replace(" ", "")
    inside = item[0] if isinstance(item[0], str) else written(item[0])
    if times == "0" or not inside:
        return ""
    if isinstance(item, Product):
        return f"[{inside} for {item.counter} in range({times})]"
    if times == "1":
        return inside
    base = inside if len(inside) == 1 else f"({inside})"
    return f"{base}^{times}" if times.isdigit() or times.isalpha() else f"{base}^({times})"


def compressed(letters: str) -> Word:
    """Some letters, with powers where those are shorter."""
    runs = ["".join(run) for _, run in groupby(letters)]
    codes = {run: chr(k) for k, run in enumerate(dict.fromkeys(runs))}
    word: list[Power | Product] = []
    for found in _REPEATED.finditer("".join(map(codes.__getitem__, runs))):
        whole = runs[found.start() : found.end()]
        items = [Power(run[0], str(len(run))) if len(run) >= _SHORTEST_RUN else Power(run) for run in whole]
        if found[1]:
            power = Power(compressed("".join(whole[: len(found[1])])), str(len(whole) // len(found[1])))
            items = [power] if len(_item(power)) + 2 < len("".join(map(_item, items))) else items
        for item in items:
            if word and word[-1].times == item.times == "1":
                item = Power(f"{word.pop()[0]}{item.base}")
            word.append(item)
    return word


class Token(NamedTuple):
    kind: Literal["letters", "bracket", "power", "product", "phased"]  # the last two end a square bracket
    text: str
    counter: str = ""
    when: str = ""


def tokens(text: str) -> Iterator[Token]:
    """A written word in pieces, for a typesetter.

    >>> [token.text for token in tokens("[(PN)^((n-i)//2) for i in range(n)]")]
    ['[', '(', 'PN', ')', '(n-i)//2', 'n']
    """
    place = 0
    while found := _TOKEN.search(text, place):
        place = found.end()
        if found["index"]:
            count, place = _formula(text, place)
            place += 1
            yield Token("product", count, found["index"])
        elif found["phase"]:
            value, _, when = found["value"].partition("] if ")
            yield Token("phased", value, found["phase"], when)
        elif found["power"]:
            count, place = _formula(text, place)
            yield Token("power", count)
        else:
            yield Token("letters" if found["letters"] else "bracket", found[0])


def _formula(text: str, start: int) -> tuple[str, int]:
    """The name, number or bracket's contents at a place, and where it ends."""
    if plain := re.compile(r"\w+").match(text, start):
        return plain[0], plain.end()
    depth = 0
    for place in range(start, len(text)):
        depth += (text[place] == "(") - (text[place] == ")")
        if depth <= 0:
            return text[start + 1 : place], place + 1
    return text[start + 1 :], len(text)
