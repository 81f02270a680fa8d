"""The opening of a proof about lengths: the statement, its names, and the general facts that it uses."""

from collections.abc import Sequence

from nimatlas.claims.arguments import Block, Lines, Paragraph, Section
from nimatlas.claims.prose import Prose, say
from nimatlas.kinds.lengths.argument.frame import Frame
from nimatlas.kinds.lengths.prove.checker import Statement
from nimatlas.kinds.lengths.rules import LENGTHS, MOVES

_MEANINGS = {
    "size": "the number of moves",
    "smallest": "the smallest move",
    "largest": "the largest move",
    "divisor": "the gcd of the moves",
    "gap": "the widest gap between neighbouring moves, or 0 for one move",
    "odd": "the number of odd moves",
    "mirrored": "the number of moves whose mirror image, about the midpoint of the set, is a move too",
} | {
    f"{sequence}_{part}": f"the least {part} of the {words}"
    for sequence, words in (("outcome", "outcomes"), ("values", "nim-values"), ("misere", "misère outcomes"))
    for part in ("preperiod", "period")
}
_SHIFT = say(
    "Let $m$ be the smallest move. By Ferguson's theorem, the misère outcomes are N for $m$ heaps, and then "
    "the outcomes of normal play. So $misere_period == outcome_period$, and a positive preperiod grows by "
    "$m$. A preperiod of 0 stays 0: each period then starts with $m$ P-positions, so the $m$ heaps before "
    "it are N."
)
_BOUNDS = Prose(
    "A heap is P just when its nim-value is 0. So the outcomes repeat wherever the nim-values do, "
    "and their least period and preperiod are no greater."
)


def opening(statement: Statement, frames: Sequence[Frame]) -> Section:
    written = statement.written
    lines = [say("${}$ is {}.", name, _MEANINGS[name]) for name in written if name in _MEANINGS]
    if (statement.names - set(statement.sets.parameters)) & set(MOVES):
        lines.insert(0, say("The statement's $a$, $b$, $c$, ... are the moves in increasing order."))
    given, condition = statement.hypothesis, statement.condition.text
    claim = say("The conclusion is ${}$.", condition)
    blocks: list[Block] = [Paragraph(text=say("The hypothesis is ${}$. ", given) + claim if given else claim)]
    blocks += [Lines(lines=tuple(lines))] if lines else []
    blocks += [Paragraph(text=_SHIFT)] * (statement.convention == "misere")
    unknown = (name for name in LENGTHS[:2] if name in statement.names)
    if any(frame.knows("values") and not frame.knows(name) for name in unknown for frame in frames):
        blocks.append(Paragraph(text=_BOUNDS))
    return Section(heading="What is to be shown", blocks=tuple(blocks))
