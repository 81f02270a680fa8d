"""Landings: some heaps of one block, where one move takes them, and why those are P, or N."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from nimatlas.algebra.affine import ZERO, Form, add, subtract
from nimatlas.algebra.printing.conditions import among
from nimatlas.argument.heaps.blocks import Block, Strip, moved, strips
from nimatlas.argument.heaps.frames import Frame, alternatives, bracketed, congruence, conjunction, reduced
from nimatlas.argument.heaps.views import View
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.claims.arguments import Lines, Table
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.prove.zones import Zone

_LONGEST_LINE = 190  # characters, beyond which reasons are set as a table


class Reason(NamedTuple):
    heaps: str
    to: str
    why: str
    verb: str = "is"


class Landing(NamedTuple):
    strip: Strip
    columns: list[int]  # of its symbols
    take: Form


def landings(
    view: View, zone: Zone, source: Block, take: Form, wanted: Callable[[int, int], bool], modulus: int = 1
) -> Iterator[Landing]:
    """Of the heaps that are `wanted`, by their symbol and their place's remainder."""
    for strip in strips(view.row, zone, source, [take], modulus):
        first = zone.remainder(strip.start, modulus)
        if columns := [k for k, symbol in enumerate(strip.symbols) if wanted(symbol, (first + k) % modulus)]:
            yield Landing(strip, columns, take)


def places(frame: Frame, term: str, first: Form, period: int, columns: Iterable[int]) -> str:
    """That the term is `first` plus one of the columns, up to whole periods."""
    modulus, offsets = reduced(period, set(columns))
    if any(slope % modulus for slope in first[1:]):
        return congruence(bracketed(frame.plus(term, subtract(ZERO, first))), modulus, offsets)
    return congruence(bracketed(term), modulus, {(first[0] + k) % modulus for k in offsets})


def _remainders(frame: Frame, first: Form, period: int, columns: set[int]) -> Prose:
    modulus, offsets = reduced(period, columns)
    if first[1] % modulus:
        return say("${}$ plus {} mod {}", frame.text(first), alternatives(offsets), modulus)
    residues = sorted((first[0] + k) % modulus for k in offsets)
    return Prose(("even", "odd")[residues[0]] if modulus == 2 else f"{alternatives(residues)} mod {modulus}")


def reasons(view: View, found: Iterable[Landing], losing: bool) -> list[Reason]:
    """Each landing must be on P-positions if `losing`, and else on none. Single heaps are listed together."""
    frame, letter, outcome = view.frame, view.letter, "P" if losing else "N"
    said, listed, singles, listed_first = list[Reason](), [], list[tuple[Form, Form, str]](), False
    for strip, columns, take in found:
        (target,), (reached,) = strip.targets, strip.reaches
        if any((reached[k] == 0) != losing for k in columns) or (losing and view.wraps and target.earlier):
            raise Unreadable
        change = subtract(target.shift, take)
        if not target.name:
            continue
        if strip.is_spelled and (len(columns) < 4 or len(strip.symbols) > 1):
            listed_first |= not said
            singles += [(moved(strip.start, k), change, target.name) for k in columns]
            continue
        among_them = places(frame, letter, strip.start, len(strip.symbols), columns)
        heaps, to = (
            conjunction([frame.heaps(letter, strip.start, strip.end), among_them]),
            frame.plus(letter, change),
        )
        width = len(target.symbols)
        if all((symbol == 0) == losing for symbol in target.symbols):
            why = Prose(f"in {target.name}, all {outcome}")
        else:
            remainders = _remainders(frame, add(strip.start, change), width, {k % width for k in columns})
            why = say("{}, so {} in {}", remainders, outcome, target.name)
        said.append(Reason(marked("formula", heaps), marked("formula", to), why))
    for at in range(0, len(singles), 8):
        some = singles[at : at + 8]
        heaps = among(letter, [frame.text(place) for place, _, _ in some])
        ends = join(", ", (marked("formula", frame.text(add(place, change))) for place, change, _ in some))
        blocks = ", ".join(dict.fromkeys(name for _, _, name in some))
        verb = "are" if len(some) > 1 else "is"
        listed.append(Reason(marked("formula", heaps), ends, f"{outcome} in {blocks}", verb))
    return listed + said if listed_first else said + listed


def set_out(kind: str, groups: Sequence[tuple[str, str | list[Reason]]]) -> Lines | Table:
    """A line for each move or row, from its reasons or its one sentence. A table, if lines would be long."""
    lines = []
    for label, said in groups:
        if not isinstance(said, str):
            steps = (say("from {} to {}, which {} {}", heaps, to, verb, why) for heaps, to, why, verb in said)
            said = join("; ", steps) + "."
        lines.append(say("{} {}: {}", kind.capitalize(), label, said))
    if max(map(len, lines), default=0) <= _LONGEST_LINE:
        return Lines(lines=tuple(lines))
    rows = [
        ("" if k else label, *reason[:3])
        for label, said in groups
        for k, reason in enumerate([Reason("any", "", said)] if isinstance(said, str) else said)
    ]
    return Table(header=(kind, "from", "to", "which is"), rows=tuple(rows))
