"""One theorem as one Lean file, which imports nothing.

The library's modules name what they need by `import` lines, as Lean's do. A file holds their text instead.

>>> moves = "def game := subtraction [1]"
>>> export = Export(defines=("Subtraction",), game=moves, statement=": game 1 0", proof="⟨1, by simp⟩")
>>> print(export.text().splitlines()[-1])
theorem main : game 1 0 := ⟨1, by simp⟩
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files

MARK = "-- A theorem from nimatlas, in core Lean 4. To check it, run: lean FILE"
_IMPORT = re.compile(r"^import (\w+)\n", re.MULTILINE)


class NotExportable(Exception):
    """The message says which part of the theorem has no proof in Lean, as a clause in lower case."""


@dataclass(frozen=True, kw_only=True)
class Export:
    """A reader trusts `defines`, `game`, `vocabulary`, `claim` and `statement`. Lean checks the rest."""

    defines: tuple[str, ...]  # the library's modules that define the game and winning
    game: str  # this game's own definitions. With those modules, under 30 lines
    vocabulary: tuple[str, ...] = ()  # modules that define the other terms of the statement
    claim: str = ""  # this theorem's own such terms: its formulas, words or automaton
    lemmas: tuple[str, ...] = ()  # modules that only the proof needs
    steps: str = ""  # the data and side conditions
    statement: str  # of `main`: its binders, a colon and the claim
    proof: str  # of `main`: what follows its :=
    left_out: str | None = None  # what is printed and not in `main`, as "that the lengths are least"

    def text(self, printed: Iterable[str] = ()) -> str:
        """`printed` has the statements that nimatlas prints, for a comment."""
        done: set[str] = set()
        sections = {
            "The game, and winning": [*_modules(self.defines, done), self.game],
            "The other terms of `main`, which ends this file": [*_modules(self.vocabulary, done), self.claim],
            "General lemmas. From here to `main`, nothing need be trusted": [*_modules(self.lemmas, done)],
            "The steps for this game": [self.steps],
        }
        parts = [MARK]
        for title, texts in sections.items():
            parts += [f"/-! ## {title} -/"] * any(texts) + [text.strip() for text in texts if text]
        said = [*printed, *([f"Left out of `main`: {self.left_out}."] if self.left_out else [])]
        main = f"theorem main {self.statement} := {self.proof}"
        return "\n\n".join([*parts, "/-! ## The theorem -/", comment("\n".join(said)) + main]) + "\n"


def comment(text: str) -> str:
    r"""Any text, a user's too, as lines that Lean skips.

    >>> comment("a -/ b\rc")
    '-- a -/ b\n-- c\n'
    """
    return "".join(
        f"-- {''.join(filter(str.isprintable, line))}".rstrip() + "\n" for line in text.splitlines()
    )


def module(name: str) -> str:
    return files(__package__).joinpath("library", f"{name}.lean").read_text("utf-8")


def _modules(names: Iterable[str], done: set[str]) -> Iterator[str]:
    """The text of each, after all that it imports, and of none twice."""
    for name in names:
        if name not in done:
            done.add(name)
            yield from _modules(_IMPORT.findall(text := module(name)), done)
            yield _IMPORT.sub("", text)
