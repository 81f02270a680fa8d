"""A word in Lean, twice: as a list that a reader can follow, and as data for the checker.

The two are built alike, so that the kernel sees them to be equal.

>>> word = (Power("01", (1, 2, 0, 0)), Loop((Power("2", (3, 0, -1, 0)),), (1, 1, 0, 0)))
>>> print(written(word).plain)
power [0, 1] (2 * t + 1) ++ loop (t + 1) (fun i => power [2] (3 - i))
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from nimatlas.kinds.family.claims.powers import ALPHABET, Loop, Power, Word


class Written(NamedTuple):
    plain: str
    data: str


def atom(text: object) -> str:
    return str(text) if str(text).isalnum() else f"({text})"


def count(row: Sequence[int], letters: str = "t") -> Written:
    """A constant and then the coefficient of each letter. What is added comes first."""
    terms = []
    for slot, letter in enumerate(letters, 1):
        if size := abs(row[slot]):
            index = f"(.var {len(letters) - slot})"
            scaled = Written(f"{size} * {letter}", f"(.mul {size} {index})")
            terms.append((row[slot] < 0, scaled if size > 1 else Written(letter, index)))
    terms += [(row[0] < 0, Written(str(abs(row[0])), f"(.num {abs(row[0])})"))] * bool(row[0])
    if not any(row[1:]):
        return Written(str(row[0]), f"(.num {atom(row[0])})")
    terms.sort(key=lambda term: term[0])
    total = Written("0", "(.num 0)") if terms[0][0] else terms.pop(0)[1]
    for is_taken, (plain, data) in terms:
        sign, name = ("-", "sub") if is_taken else ("+", "add")
        total = Written(f"{total.plain} {sign} {plain}", f"(.{name} {total.data} {data})")
    return total


def written(word: Word, letters: str = "t") -> Written:
    items = [_item(item, letters) for item in word] or [Written("[]", ".nil")]
    return reduce(lambda a, b: Written(f"{a.plain} ++ {b.plain}", f"(.append {a.data} {b.data})"), items)


def _item(item: Power | Loop, letters: str) -> Written:
    plain, data = count(item.times, letters)
    if isinstance(item, Power):
        symbols = [ALPHABET.index(symbol) for symbol in item.symbols]
        return Written(f"power {symbols} {atom(plain)}", f"(.power {symbols} {data})")
    body = written(item.body, inside := "tij"[: len(letters) + 1])
    return Written(f"loop {atom(plain)} (fun {inside[-1]} => {body.plain})", f"(.loop {data} {body.data})")
