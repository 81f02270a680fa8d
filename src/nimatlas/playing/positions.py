"""A position: GAME:STATE, or a sum of several. A graph with no state is at its start.

>>> position = Position.parse(["1,3,4:2", "Nim:1,0"])
>>> [(step.move.say, str(step.after)) for step in position.steps()]
[('take 1 from the heap of 2', '1,3,4:1 nim:1,0'), ('take 1 from the pile of 1', '1,3,4:2 nim:0,0')]
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from nimatlas.analysis.player import MOST_PARTS, Move, PerfectPlayer, State
from nimatlas.analysis.theorems import NO_THEOREMS, Theorems
from nimatlas.claims.terms import Convention
from nimatlas.errors import InputError, quoted
from nimatlas.progress import Progress, silent
from nimatlas.registry.analyses import placed, player_of
from nimatlas.registry.notation import parse_played
from nimatlas.rules.files import split_position
from nimatlas.rules.ruleset import Placed, Ruleset


@dataclass(frozen=True)
class Summand:
    name: str  # the game's, as it is typed
    game: Ruleset
    player: PerfectPlayer
    parts: tuple[State, ...]

    def __str__(self) -> str:
        return f"{self.name}:{self.player.write(self.parts)}"


class Step(NamedTuple):
    """A move in one part of a position."""

    move: Move
    summand: int
    place: int  # of the part, in its summand
    before: "Position"

    @property
    def after(self) -> "Position":
        summands = list(self.before.summands)
        parts = summands[self.summand].parts
        left = (*parts[: self.place], *self.move.to, *parts[self.place + 1 :])
        summands[self.summand] = replace(summands[self.summand], parts=left)
        return replace(self.before, summands=tuple(summands))


@dataclass(frozen=True)
class Position:
    summands: tuple[Summand, ...]
    progress: Progress = field(default=silent, compare=False)  # hears of long work on it
    theorems: Theorems = field(default=NO_THEOREMS, compare=False)  # that its players were given

    @classmethod
    def parse(
        cls,
        texts: Sequence[str | Placed],
        progress: Progress = silent,
        certificates: Sequence[Path] = (),
        convention: Convention = "normal",
    ) -> "Position":
        """The `certificates` are checked, and must be for the `convention`."""
        if not 1 <= len(texts) <= MOST_PARTS:
            raise InputError(f"Give from 1 to {MOST_PARTS:,} positions, such as 1,3,4:12 or nim:5,4,3.")
        games: dict[str, Ruleset] = {}
        listed = []
        for text in texts:
            if isinstance(text, Placed):
                name, game, state = placed(str(text.game), *text)
            else:
                name, state = split_position(text)
                games[name] = games.get(name) or parse_played(name)
                name, game, state = placed(name.strip(), games[name], state)
            if state is None:
                raise InputError(
                    f"{quoted(text)} is no position. Write GAME:STATE, such as 1,3,4:12 or chomp:3x4."
                )
            listed.append((name, game, state))
        played, theorems = list(dict.fromkeys(game for _, game, _ in listed)), NO_THEOREMS
        if certificates:
            from nimatlas.playing.certificates import theorems_in

            theorems = theorems_in(certificates, played, convention, progress)
        players = {game: player_of(game, progress, theorems) for game in played}
        summands = (Summand(name, g, players[g], tuple(players[g].read(state))) for name, g, state in listed)
        return cls(tuple(summands), progress, theorems)

    def __str__(self) -> str:
        return " ".join(map(str, self.summands))

    def parts(self) -> Iterator[tuple[int, int, PerfectPlayer, State]]:
        """For each part: its summand's index, its index in that summand, its player and its state."""
        for which, summand in enumerate(self.summands):
            for place, state in enumerate(summand.parts):
                yield which, place, summand.player, state

    def step(self, which: int, place: int, move: Move) -> Step:
        return Step(move, which, place, self)

    def steps(self) -> Iterator[Step]:
        for which, place, player, state in self.parts():
            yield from (self.step(which, place, move) for move in player.moves(state))
