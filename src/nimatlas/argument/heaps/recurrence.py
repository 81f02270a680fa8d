"""For each block, the blocks that each move reaches, in a table whose every column is one mex."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from nimatlas.algebra.affine import Form, subtract
from nimatlas.argument.heaps.blocks import Block, Strip, Symbols, fixed, strips
from nimatlas.argument.heaps.frames import Frame, conjunction, spelled
from nimatlas.argument.heaps.views import View
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.claims.arguments import Lines, Table
from nimatlas.claims.prose import marked, say
from nimatlas.prove.zones import Zone

_WIDEST = 12  # symbols, of short strips that share a row


def mex(symbols: Sequence[int]) -> int:
    return next(value for value in count() if value not in symbols)


def lawful(view: View, zone: Zone, moves: Sequence[Form], outcomes: bool) -> list[tuple[Block, Strip]]:
    """The view's strips, if each symbol is the mex of its options. In a first period some are absent."""
    found = [(block, strip) for block in view.body for strip in strips(view.row, zone, block, moves)]
    for _, strip in found:
        sure = [k for k, target in enumerate(strip.targets) if not (view.wraps and target.earlier)]
        for symbol, options in zip(strip.symbols, zip(*strip.reaches, strict=True), strict=True):
            for least in (mex(options), mex([options[k] for k in sure])):
                if symbol != (min(least, 1) if outcomes else least):
                    raise Unreadable
    return found


@dataclass
class _Line:
    block: Block
    strip: Strip  # the first
    end: Form
    words: list[Symbols]  # the block's own, and then each move's
    names: list[list[str]]
    whole: bool  # whether the words are written out to the end


def _lines(found: Sequence[tuple[Block, Strip]]) -> Iterator[_Line]:
    last = None
    for block, strip in found:
        length = fixed(subtract(strip.end, strip.start)) or 0
        words = [strip.symbols, *strip.reaches]
        if whole := 0 < length <= max(len(strip.symbols), 4):
            words = [(word * length)[:length] for word in words]
        names = [[target.name + "'" * target.earlier] for target in strip.targets]
        follows = last and last.block is block and last.strip.zone is strip.zone and last.end == strip.start
        if last and follows and whole and last.whole and len(last.words[0]) + length <= _WIDEST:
            last.end, last.words = strip.end, [a + b for a, b in zip(last.words, words, strict=True)]
            last.names = [a if a[-1:] == b else a + b for a, b in zip(last.names, names, strict=True)]
            continue
        if last:
            yield last
        last = _Line(block, strip, strip.end, words, names, whole)
    if last:
        yield last


def reach_table(
    view: View, found: Sequence[tuple[Block, Strip]], moves: Sequence[Form], outcomes: bool
) -> Table:
    frame, rows, block = view.frame, [], None
    for line in _lines(found):
        tests = [frame.test(test) for test in line.strip.zone.tests]
        heaps = conjunction([*tests, frame.heaps(view.letter, line.strip.start, line.end)])
        wide = max(map(max, line.words)) > 9
        own, *others = (spelled(word, outcomes, wide) + "…" * (not line.whole) for word in line.words)
        named = zip(others, (",".join(filter(None, names)) for names in line.names), strict=True)
        cells = [f"{word} in {names}" if names else word for word, names in named]
        rows.append(("" if line.block is block else line.block.name, marked("formula", heaps), own, *cells))
        block = line.block
    takes = (say("take ${}$", frame.text(move)) for move in moves)
    return Table(header=("block", "heaps", "outcomes" if outcomes else "values", *takes), rows=tuple(rows))


def blocks_apart(
    frame: Frame, found: Sequence[Sequence[tuple[Block, Strip]]], moves: Sequence[Form]
) -> Lines:
    """For each move, the blocks in which it leaves the P-positions of lawful strips."""
    losing, lines = [(block, strip) for some in found for block, strip in some if 0 in strip.symbols], []
    for k, move in enumerate(moves):
        names = sorted(
            {strip.targets[k].name for _, strip in losing} - {""}, key=lambda name: (name[1:], name)
        )
        reached = f"only N-positions, in {', '.join(names)}, as its column shows" if names else "no heap"
        lines.append(say("Take ${}$: from a P-position it reaches {}.", frame.text(move), reached))
    return Lines(lines=tuple(lines))
