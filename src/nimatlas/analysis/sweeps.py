"""A sweep: every subtraction set of a size, or of all sizes, within 1..M, and its totals."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from math import comb

from nimatlas.claims.answers import Displayed
from nimatlas.claims.findings import Finding, Json
from nimatlas.claims.terms import Convention, SequenceName, play_name, sequence_name
from nimatlas.errors import InputError, quoted
from nimatlas.progress import Progress
from nimatlas.solvers.sweeps import Batch, Ranks, solve_ranks

MOST_GAMES = 2**36
MOST_MOVES = 64
LARGEST_MOVE = 100_000


def number_of_moves(value: object) -> int | None:
    """A whole number, or None for "all"."""
    text = str(value).strip().lower()
    if text != "all" and not (text.isascii() and text.removeprefix("-").isdigit() and len(text) < 10):
        raise InputError(f"A sweep's number of moves is a whole number or all, not {quoted(value)}.")
    return None if text == "all" else int(text)


@dataclass(frozen=True)
class Sweep:
    moves: int | None  # None: any number
    largest: int

    def __post_init__(self) -> None:
        if not 1 <= self.largest <= LARGEST_MOVE:
            raise InputError(f"A sweep's max must be from 1 to {LARGEST_MOVE:,}, not {self.largest}.")
        if self.moves is not None and not 1 <= self.moves <= min(self.largest, MOST_MOVES):
            most = min(self.largest, MOST_MOVES)
            raise InputError(
                f"A sweep up to {self.largest} takes from 1 to {most} moves, or all; not {self.moves}."
            )
        if (self.moves is None and self.largest > MOST_MOVES) or self.games > MOST_GAMES:
            raise InputError(f"The sweep of {self} passes the limit of {MOST_GAMES:,} games: lower its max.")

    def __str__(self) -> str:
        sets = "subsets of" if self.moves is None else f"{self.moves}-move sets within"
        return f"all {sets} 1..{self.largest}"

    @property
    def ranges(self) -> list[Ranks]:
        sizes = range(1, self.largest + 1) if self.moves is None else [self.moves]
        return [Ranks(size, 0, comb(self.largest, size)) for size in sizes]

    @property
    def games(self) -> int:
        return sum(ranks.stop for ranks in self.ranges)

    def holds(self, moves: tuple[int, ...]) -> bool:
        return moves[-1] <= self.largest and self.moves in (None, len(moves))


@dataclass(frozen=True)
class Longest:
    moves: list[int]
    period: int


@dataclass(frozen=True)
class SweepResult(Displayed):
    """The sums leave out the `open` games, whose period was not found within the budget."""

    sets: str
    convention: Convention
    sequence: SequenceName
    games: int
    open: int
    period_sum: int
    preperiod_sum: int
    longest: (
        Longest | None
    )  # of equals, the one with the fewest moves and then the smallest ones from the top

    def as_json(self) -> Json:
        return {"status": "open" if self.open else "computed", **asdict(self)}

    def __str__(self) -> str:
        return str(self.finding())

    def finding(self) -> Finding:
        asked = f"under {play_name(self.convention)}, by {sequence_name(self.sequence)}"
        lines = [f"{self.sets.capitalize()} {asked}: {self.games:,} games."]
        if self.longest:
            moves = ",".join(map(str, self.longest.moves))
            lines.append(f"The longest period is {self.longest.period:,}, of {{{moves}}}.")
        lines.append(f"The periods add up to {self.period_sum:,}, the preperiods to {self.preperiod_sum:,}.")
        if self.open:
            lines.append(f"For {self.open:,} games no period was found, and the sums leave them out.")
        return Finding(
            game=self.sets,
            convention=self.convention,
            topic=self.sequence,
            status="open" if self.open else "computed",
            statement="\n  ".join(lines),
            latex=rf"\max p = {self.longest.period}" if self.longest else "",
            claim=self.as_json(),
            evidence="Each period was found by a repeated window of max(S) heaps.",
        )


def solved(
    sweep: Sweep, convention: Convention, sequence: SequenceName, cores: int, progress: Progress
) -> Iterator[Batch]:
    done, games = 0, sweep.games
    for batch in solve_ranks(sweep.ranges, sequence, convention == "misere", cores):
        done += len(batch.periods)
        progress("games", done, games)
        yield batch


def totals(
    sweep: Sweep, convention: Convention, sequence: SequenceName, batches: Iterable[Batch]
) -> SweepResult:
    games = unsolved = period_sum = preperiod_sum = 0
    longest = None
    for sets, preperiods, periods in batches:
        games, unsolved = games + len(periods), unsolved + int((periods == 0).sum())
        period_sum, preperiod_sum = period_sum + int(periods.sum()), preperiod_sum + int(preperiods.sum())
        if periods.max(initial=0) > (longest.period if longest else 0):
            longest = Longest(sets[periods.argmax()].tolist(), int(periods.max()))
    return SweepResult(str(sweep), convention, sequence, games, unsolved, period_sum, preperiod_sum, longest)
