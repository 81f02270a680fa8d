"""The outcome of a position, its winning moves, and the reason.

A sum of games that end as normal play says is P exactly when its parts' nim-values have nim-sum 0
(Sprague and Grundy). Nothing like that holds under misère play or with draws, so there the position
is searched exactly, unless the game's `verdict` has a quicker way.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import xor

from nimatlas.analysis.player import MOST_LISTED, Move, PerfectPlayer, Verdict
from nimatlas.claims.advice import Advice, GoodMove
from nimatlas.claims.terms import Convention
from nimatlas.playing import tame
from nimatlas.playing.positions import Position, Step

_MOST_ROWS, _MOST_BITS = 24, 128  # of the table of binary columns
_MOST_CHARACTERS = 2**24  # of the positions that the winning moves leave
_FEWEST_LISTED = 10
_LONGEST_ALIGNED = 100  # characters of a part's name
_ENDS = {"P": "lost for the player to move", "N": "won for the player to move", "draw": "a draw"}


@dataclass(frozen=True)
class Judged:
    verdict: Verdict
    winning: list[Step]  # the quickest first, where distances are known
    holding: list[Step]
    complete: bool  # whether `winning` has them all


def judge(position: Position, misere: bool, most: int = MOST_LISTED) -> Judged:
    parts = list(position.parts())
    [player, *others] = dict.fromkeys(summand.player for summand in position.summands)
    verdict = tame.verdict(position) if misere else None
    verdict = verdict or (None if others else player.verdict([state for *_, state in parts], misere))
    if verdict is None and not misere and all(one.has_value(state) for *_, one, state in parts):
        verdict = _by_values(position)
    if verdict is None:
        from nimatlas.playing.exact import PositionSearch

        verdict = PositionSearch.of(position, misere).verdict()

    def steps(moves: Iterable[tuple[int, Move]]) -> list[Step]:
        return [position.step(*parts[part][:2], move) for part, move in islice(moves, most + 1)]

    winning = steps(verdict.winning)
    return Judged(
        verdict, winning[:most], steps(verdict.holding)[:most], verdict.complete and len(winning) <= most
    )


def advise(position: Position, convention: Convention) -> Advice:
    most = min(max(_MOST_CHARACTERS // len(str(position)), _FEWEST_LISTED), MOST_LISTED)
    judged, summands = judge(position, convention == "misere", most), position.summands

    def listed(steps: list[Step]) -> tuple[GoodMove, ...]:
        found = (GoodMove(step.move.say, tuple(map(str, step.after.summands))) for step in steps)
        return tuple(dict.fromkeys(found))

    return Advice(
        kind=getattr(summands[0].game, "played_as", summands[0].game.kind) if len(summands) == 1 else "sum",
        game=" + ".join(summand.name for summand in summands),
        convention=convention,
        position=tuple(map(str, summands)),
        outcome=judged.verdict.outcome,
        value=judged.verdict.value,
        distance=judged.verdict.distance,
        why=judged.verdict.why if judged.winning else _why_over(position, convention) or judged.verdict.why,
        winning_moves=listed(judged.winning),
        drawing_moves=listed(judged.holding) if judged.verdict.outcome == "draw" else (),
        complete=judged.complete,
    )


def _why_over(position: Position, convention: Convention) -> str | None:
    """Why the game is over and who has won, or None if a move is left."""
    parts, misere = [part[2:] for part in position.parts()], convention == "misere"
    if any(player.can_move(state) for player, state in parts):
        return None
    reasons = {summand.player.at_the_end for summand in position.summands}
    reason = reasons.pop() if len(reasons) == 1 else PerfectPlayer.at_the_end
    if ending := next(filter(None, (player.ending(state, misere) for player, state in parts)), None):
        return f"{reason}, and the game sets this end as {_ENDS[ending]}."
    return f"{reason}, so the player to move {'wins' if misere else 'loses'}."


def _by_values(position: Position) -> Verdict:
    parts = list(position.parts())
    values = [player.value(state) for *_, player, state in parts]
    total = reduce(xor, values, 0)
    winning = (
        (part, move)
        for part, (*_, player, state) in enumerate(parts if total else ())
        for move in player.moves_to(state, values[part] ^ total)
    )
    rows = [
        (f"{position.summands[which].name}:{player.write([state])}", value, player.why(state))
        for (which, _, player, state), value in islice(zip(parts, values, strict=True), _MOST_ROWS + 1)
    ]
    return Verdict("N" if total else "P", winning, _columns(rows, total), total)


def _columns(rows: list[tuple[str, int, str]], total: int) -> str:
    leaves = "A winning move leaves" if total else "No move leaves"
    rule = f"{leaves} a nim-sum of 0: an even number of ones in each binary column."
    if len(rows) == 1:
        return f"That comes {rows[0][2]}. {leaves} a nim-value of 0."
    if not 1 < len(rows) <= _MOST_ROWS or max(value for _, value, _ in rows).bit_length() > _MOST_BITS:
        return rule
    rows = [*rows, ("nim-sum", total, "")]
    names = max(len(name) for name, *_ in rows if len(name) <= _LONGEST_ALIGNED)
    digits = len(str(max(value for _, value, _ in rows)))
    bits = max(value for _, value, _ in rows).bit_length()
    lines = [
        f"{name:<{names}}  {value:>{digits}} = {value:0{bits}b}  {why}".rstrip() for name, value, why in rows
    ]
    return "\n".join([*lines, rule])
