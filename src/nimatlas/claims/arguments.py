"""An argument: the proof of one finding, for a person to read. It is data, so each format shows the same.

>>> from nimatlas.claims.prose import say
>>> said = Paragraph(text=say("Each move lowers ${}$.", "a + b"))
>>> argument = Argument(sections=(Section(heading="Play ends", blocks=(said,)),))
>>> Argument.model_validate_json(argument.model_dump_json()).sections[0].blocks[0].text.spans
(Span(kind='formula', start=17, stop=22),)
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator, SerializationInfo

from nimatlas.claims.prose import Prose, Span


def _read(value: Any) -> Prose:
    return Prose(value) if isinstance(value, str) else Prose(value["text"], map(Span._make, value["spans"]))


def _written(text: Prose, info: SerializationInfo) -> object:
    """With the context "plain", as `--json` prints it."""
    return {"text": str(text), "spans": text.spans} if text.spans and info.context != "plain" else str(text)


Text = Annotated[str, PlainValidator(_read), PlainSerializer(_written)]  # always `Prose`, once it is held


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Row(_Part):
    """From an N-position at which `when` holds, move to `to`: a formula for each pile, or one for a heap."""

    when: str
    to: tuple[str, ...]


def taking(amounts: Iterable[object]) -> tuple[Row, ...]:
    """The moves of a subtraction game, from the heap x."""
    return tuple(Row(when=f"x >= {amount}", to=(f"x - ({amount})",)) for amount in amounts)


class Paragraph(_Part):
    kind: Literal["paragraph"] = "paragraph"
    text: Text


class Lines(_Part):
    """A list, such as one line for each move."""

    kind: Literal["lines"] = "lines"
    lines: tuple[Text, ...]


class Table(_Part):
    kind: Literal["table"] = "table"
    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    stands_for: tuple[
        tuple[int, ...], ...
    ] = ()  # for each row, the places in `Argument.strategy` that it shows


class Run(_Part):
    """A block of a word: `symbols`, `count` times over."""

    name: str  # by which the text and the tables speak of it
    symbols: str  # as they are printed: P and N, or nim-values
    count: str  # a formula
    repeats: bool  # whether it lies in the part that repeats for ever
    loop: Text | None = None  # neighbours with the same text, such as "for i = 0, ..., k - 1", are one loop


class Word(_Part):
    """A word with exponents, drawn block by block."""

    kind: Literal["word"] = "word"
    runs: tuple[Run, ...]


class Heaps(_Part):
    """Numbered heaps, from `first` on, each with its symbol. An example's move may be marked."""

    kind: Literal["heaps"] = "heaps"
    first: int = 0
    symbols: tuple[str, ...]
    move: tuple[int, int] | None = None


Block = Annotated[Paragraph | Lines | Table | Word | Heaps, Field(discriminator="kind")]


class Section(_Part):
    heading: Text
    blocks: tuple[Block, ...] = ()
    sections: tuple["Section", ...] = ()
    further: bool = False  # one of many cases: a page folds it away, and a terminal or a paper counts it


class Board(_Part):
    """What a page needs to play the theorem: formulas in the `parameters` and the `letters`."""

    parameters: dict[str, int] = {}  # each with its value in the worked example
    letters: dict[str, int]  # of a position, likewise
    domain: str = "True"  # where the theorem speaks
    losing: str | None = None
    value: str | None = None  # the nim-value
    rows: tuple[Row, ...] | None = None  # played where there is no `strategy`. One may leave several heaps
    options: tuple[Row, ...] = ()  # legal moves. With no rows, the first that leaves a P-position is played
    columns: str | None = None  # P is where each binary column sums to a multiple of this, as in Moore's Nim


class Argument(_Part):
    sections: tuple[Section, ...]
    strategy: tuple[Row, ...] | None = None  # checked. The first row whose `when` holds applies
    board: Board | None = None
    missing: Text | None = None  # which steps only the checker has done, if the sections are no whole proof
