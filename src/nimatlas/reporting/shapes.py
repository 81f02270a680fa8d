r"""Typeset once all the formulas that differ only in their numbers. A long proof has thousands of them.

>>> from nimatlas.algebra.printing.latex import running
>>> quick = by_shape(running)
>>> print(quick("x % 12 < 2*n"), "and", quick("x % 7 < 30*n"))
x \bmod 12 < 2 n and x \bmod 7 < 30 n

A formula's *shape* has a marker, which is a number too, in place of each number that stands alone. If the
typeset shape does not show each marker once and whole, the formula itself is typeset.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T", str, str | None)

_NUMBER = re.compile(r"(?<![\w.^])(0|[1-9][0-9]{0,8})(?![\w.])")
_FIRST = 7_310_000
_MARKER = re.compile(r"(?<![0-9])(731[0-9]{4})(?![0-9])")


def by_shape(typeset: Callable[[str], T]) -> Callable[[str], T]:
    """The same function, if all that it does with a number is to copy it."""

    @lru_cache(maxsize=2**13)
    def template(first: str, *rest: str) -> tuple[list[str], list[int]] | None:
        """The typeset shape cut at its markers, and which number goes in each gap."""
        shape = typeset(first + "".join(f"{_FIRST + k}{text}" for k, text in enumerate(rest)))
        parts = _MARKER.split(shape or "")
        places = [int(marker) - _FIRST for marker in parts[1::2]]
        return (parts, places) if shape and sorted(places) == list(range(len(rest))) else None

    def quick(text: str) -> T:
        pieces = _NUMBER.split(text)
        if not (found := template(*pieces[::2])):
            return typeset(text)
        parts = list(found[0])
        parts[1::2] = [pieces[2 * place + 1] for place in found[1]]
        return "".join(parts)

    return quick
