"""A word's runs, grouped as every format draws them: the prefix and the cycle, and in each the loops."""

from collections.abc import Iterator
from itertools import groupby

from nimatlas.claims.arguments import Run, Word

Loop = tuple[str | None, list[Run]]  # its text, or None for runs outside any loop


def stretches(word: Word) -> Iterator[tuple[bool, list[Loop]]]:
    """Whether the stretch repeats for ever, and its runs."""
    for repeats, runs in groupby(word.runs, lambda run: run.repeats):
        yield repeats, [(loop, list(inside)) for loop, inside in groupby(runs, lambda run: run.loop)]


def base(run: Run) -> str:
    """What stands under the exponent."""
    return run.symbols if len(run.symbols) == 1 or run.count == "1" else f"({run.symbols})"


def power(run: Run) -> str:
    """As a statement writes it.

    >>> power(Run(name="A", symbols="PN", count="n // 2", repeats=True))
    '(PN)^(n//2)'
    """
    count = run.count if " if " in run.count else run.count.replace(" ", "")
    if count == "1":
        return run.symbols
    return f"{base(run)}^{count if count.isdigit() or count.isalpha() else f'({count})'}"
