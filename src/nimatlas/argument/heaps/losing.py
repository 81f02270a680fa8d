"""Which heaps a word calls P, and why no move joins two of them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from math import lcm

from nimatlas.algebra.affine import ZERO, Form, add, subtract
from nimatlas.algebra.printing.conditions import among
from nimatlas.argument.heaps.blocks import Block, Span, is_endless, moved, strips
from nimatlas.argument.heaps.frames import Frame, alternatives, conjunction
from nimatlas.argument.heaps.landings import Reason, landings, places, reasons, set_out
from nimatlas.argument.heaps.views import Sheet, View, meant
from nimatlas.argument.heaps.zones import Phase, Unreadable
from nimatlas.claims.arguments import Lines, Table
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.prove.zones import Zone


def _within(term: str, frame: Frame, block: Block, wanted: int = 0) -> str:
    """Which of its heaps have this symbol. It is "" for all."""
    zeros = [k for k, symbol in enumerate(block.symbols) if symbol == wanted]
    if block.is_literal and len(zeros) < len(block.symbols):
        return among(term, [frame.text(moved(block.origin, k)) for k in zeros])
    return places(frame, term, block.origin, len(block.symbols), zeros)


def heaps_with(sheet: Sheet, symbol: int) -> str:
    """The heaps that have this symbol, as a condition on x, for a page to evaluate."""
    choices = []
    for view in sheet.views:
        term, frame = meant(view)
        blocks = (block for block in view.body if symbol in block.symbols)
        tests = (
            conjunction([frame.heaps(term, b.start, b.end), _within(term, frame, b, symbol)]) for b in blocks
        )
        choices.append(f"({' or '.join(tests) or False})" + (f" if {view.until}" if view.until else ""))
    chain = " else ".join(choices)
    return chain if sheet.lead == ZERO else f"x >= {sheet.frame.text(sheet.lead)} and ({chain})"


def losing_table(view: View) -> Table:
    rows = []
    for block in view.body:
        heaps = marked("formula", view.frame.heaps(view.letter, block.start, block.end))
        losing = (
            "none"
            if 0 not in block.symbols
            else marked("formula", _within(view.letter, view.frame, block)) or "all"
        )
        rows.append((block.name, heaps, losing))
    return Table(header=("block", "heaps", "P-positions"), rows=tuple(rows))


def move_text(frame: Frame, span: Span) -> Prose:
    return join(" to ", (marked("formula", frame.text(end)) for end in dict.fromkeys(span)))


def no_move(view: View, zone: Zone, spans: Sequence[Span], alone: bool) -> Lines | Table:
    """For each move, why it leads from no P-position of the view to another."""
    groups: list[tuple[str, str | list[Reason]]] = []
    sources = [block for block in view.body if 0 in block.symbols]
    misere = not view.row[0].name and view.row[0].end != ZERO
    for low, high in spans:
        said: str | list[Reason] | None = _by_remainder(view, zone, low) if alone and low == high else None
        if low != high:
            said = [reason for block in sources for reason in _by_range(view, zone, block, (low, high))]
        elif not said:
            found = (
                one for block in sources for one in landings(view, zone, block, low, lambda s, _: s == 0)
            )
            said = reasons(view, found, losing=False)
        groups.append(
            (
                move_text(view.frame, (low, high)),
                said or "no P-position here allows it" + ", or it leaves no move" * misere + ".",
            )
        )
    return set_out("take", groups)


def _by_remainder(view: View, zone: Zone, take: Form) -> Prose | None:
    """If the P-positions have a few remainders by some number, and the move leads out of those."""
    sources, period = [block for block in view.body if 0 in block.symbols], view.body[-1].end
    widths = {2, *(len(block.symbols) for block in sources if not block.is_literal)}
    for modulus in (d for d in range(2, max(widths) + 1) if any(width % d == 0 for width in widths)):
        with suppress(Phase):
            if not is_endless(period) and zone.remainder(period, modulus):
                continue
            held = set()
            for block in sources:
                first, width = zone.remainder(block.origin, modulus), len(block.symbols)
                count = width if block.is_literal else lcm(width, modulus)
                held |= {(first + k) % modulus for k in range(count) if block.symbols[k % width] == 0}
            step = zone.remainder(take, modulus)
            reached = [(residue - step) % modulus for residue in sorted(held)]
            if not held.isdisjoint(reached):
                continue
            if modulus == 2:
                parity = "odd" if 1 in held else "even"
                return say(
                    "${}$ is {} at every P-position, and this move is odd{}.",
                    *(view.letter, parity, " while the period is even" * (not is_endless(period))),
                )
            term, lists = f"{view.letter} % {modulus}", map(alternatives, (sorted(held), reached))
            move = f", which is {step} mod {modulus}," * bool(take[1])
            said = "at a P-position ${}$ is {}, and the move{} makes that {}."
            return say(said, term, next(lists), move, next(lists))
    return None


def _groups(zone: Zone, block: Block) -> Iterator[tuple[Form, Form]]:
    """The first and last heap of some ranges that hold the block's P-positions."""
    if block.is_literal:
        for losing, run in groupby(enumerate(block.symbols), key=lambda pair: pair[1] == 0):
            if losing and (offsets := [k for k, _ in run]):
                yield moved(block.origin, offsets[0]), moved(block.origin, offsets[-1])
    else:
        ahead, width = block.symbols.index(0), len(block.symbols)
        yield (
            moved(block.start, ahead),
            moved(block.end, -1 - block.read(zone, block.end, width)[::-1].index(0)),
        )


def _by_range(view: View, zone: Zone, block: Block, span: Span) -> Iterator[Reason]:
    frame = view.frame
    for first, last in _groups(zone, block):
        window = Block("", (0,), ZERO, subtract(first, span[1]), moved(subtract(last, span[0]), 1))
        parts = [strip for strip in strips(view.row, zone, window, [ZERO]) if strip.targets[0].name]
        if any(0 in strip.reaches[0] for strip in parts):
            raise Unreadable
        if parts:
            ends = (
                [frame.text(add(end, strip.targets[0].shift)) for end in (strip.start, moved(strip.end, -1))]
                for strip in parts
            )
            to = join(
                " or ",
                (join(" … ", (marked("formula", end) for end in dict.fromkeys(pair))) for pair in ends),
            )
            heaps = frame.heaps(view.letter, first, moved(last, 1))
            blocks = ", ".join(dict.fromkeys(strip.targets[0].name for strip in parts))
            yield Reason(marked("formula", heaps), to, f"N in {blocks}")
