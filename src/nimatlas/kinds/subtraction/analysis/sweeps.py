"""A sweep: every subtraction set of a size, or of all sizes, within 1..M, and its totals."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from math import comb

from nimatlas.claims.answers import Displayed
from nimatlas.claims.findings import Finding, Json
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.claims.subject import Subject
from nimatlas.claims.terms import Convention, SequenceName, sequence_name
from nimatlas.errors import InputError, quoted
from nimatlas.kinds.subtraction.analysis.tallies import Tally
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks, by_largest_move, solve_ranks
from nimatlas.progress import Progress

MOST_GAMES = 2**44
MOST_MOVES = 64
LARGEST_MOVE = 100_000
_NAMED = 10  # open games, in a finding's words
WARD_TOPIC = "ward-attacked"  # of the finding that takes the conjecture beyond the sweeps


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
        most = min(self.largest, MOST_MOVES)
        if self.moves is not None and not 1 <= self.moves <= most:
            raise InputError(
                f"A sweep up to {self.largest} takes from 1 to {most} moves, or all; not {self.moves}."
            )
        if (self.moves is None and self.largest > MOST_MOVES) or self.games > MOST_GAMES:
            raise InputError(f"The sweep of {self} passes the limit of {MOST_GAMES:,} games: lower its max.")

    @classmethod
    def named(cls, text: str) -> "Sweep":
        """The inverse of `str`.

        >>> Sweep.named(str(Sweep(3, 20))), Sweep.named("all subsets of 1..9").games
        (Sweep(moves=3, largest=20), 511)
        """
        if not (found := re.fullmatch(r"all (?:subsets of|(\d+)-move sets within) 1\.\.(\d+)", text)):
            raise InputError(f"{quoted(text)} is not the name of a sweep.")
        return cls(int(found[1]) if found[1] else None, int(found[2]))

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


def in_order(ranges: Iterable[Ranks]) -> list[tuple[Ranks, int]]:
    """The same sets from the least on: by their largest move, which comes with each range, and their size."""
    return sorted(by_largest_move(ranges), key=lambda part: (part[1], part[0]))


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
    longest: Longest | None  # of equals, the one with the fewest moves, then the smallest from the top
    records: list[Longest] = field(repr=False)  # the longest for each largest move
    open_games: list[list[int]] = field(default_factory=list, repr=False)  # as in `Tally`

    @classmethod
    def of(cls, sweep: Sweep, convention: Convention, sequence: SequenceName, tally: Tally) -> "SweepResult":
        records = tally.by_largest_move()
        best = min(records, key=lambda record: record.order, default=None)
        return cls(
            sets=str(sweep),
            convention=convention,
            sequence=sequence,
            games=tally.games,
            open=tally.histogram[0],
            period_sum=sum(period * games for period, games in tally.histogram.items()),
            preperiod_sum=tally.preperiod_sum,
            longest=Longest(best.moves, best.period) if best else None,
            records=[Longest(record.moves, record.period) for record in records],
            open_games=tally.open,
        )

    def as_json(self) -> Json:
        return {"status": "open" if self.open else "computed", **asdict(self)}

    def __str__(self) -> str:
        return str(self.finding())

    def finding(self) -> Finding:
        subject = Subject("sweep", self.sets, self.convention, self.sets.capitalize())
        opening = marked("opening", f"{subject.opening}, by {sequence_name(self.sequence)}: ")
        lines: list[str] = [opening + f"{self.games:,} games."]
        if self.longest:
            moves = ",".join(map(str, self.longest.moves))
            lines.append(say("The longest period is {:,}, of ${{{}}}$.", self.longest.period, moves))
        lines.append(f"The periods add up to {self.period_sum:,}, the preperiods to {self.preperiod_sum:,}.")
        if self.open:
            lines.append(f"For {self.open:,} games no period was found, and the sums leave them out.")
            lines.append(say("They could have the longest: {}.", named_games(self.open_games, self.open)))
        latex = rf"\text{{longest period}} = {self.longest.period}" if self.longest else ""
        claim = {key: value for key, value in self.as_json().items() if key not in ("records", "open_games")}
        claim |= {"open_games": self.open_games} if self.open else {}
        totals = subject.states(self.sequence, join("\n  ", lines), claim, latex)
        method = say("Each period was found by a repeated window of $max(S)$ heaps.")
        return totals.open(method) if self.open else totals.computed(method)


def named_games(games: list[list[int]], count: int) -> Prose:
    """The first few of `count` games.

    >>> print(named_games([[1, 3], [2, 5]], 3))
    {1,3}, {2,5} and 1 more
    """
    shown = [say("${{{}}}$", ",".join(map(str, moves))) for moves in games[:_NAMED]]
    return join(", ", shown) + f" and {count - len(shown):,} more" * (count > len(shown))


def solve(
    sweep: Sweep, convention: Convention, sequence: SequenceName, cores: int, progress: Progress
) -> SweepResult:
    whole, games, misere = Tally(), sweep.games, convention == "misere"
    for tally in solve_ranks(sweep.ranges, sequence, misere, cores, lambda batch: Tally.of(batch, sequence)):
        whole.add(tally)
        progress("games", whole.games, games)
    return SweepResult.of(sweep, convention, sequence, whole)


def ward_subject(game: str) -> Subject:
    said = say(
        "for $a < b < c$ with $c != a + b$, the period of the nim-values of ${{a,b,c}}$ divides at least one "
        "of $a + b$, $a + c$ and $b + c$, and is the gcd of those that it divides."
    )
    return Subject("ward", game, "normal", "Ward's conjecture").states(
        "ward",
        marked("opening", "Ward's conjecture: ") + said,
        {},
        r"p = \gcd \{s \in \{a + b, a + c, b + c\} : p \mid s\}",
    )


def ward_findings(sweep: Sweep, tally: Tally) -> list[Finding]:
    """The test of Ward's conjecture, for a sweep of the nim-values of three moves. Other sweeps have none."""
    if sweep.moves != 3 or not tally.ward_tested:
        return []
    claim = {"games": tally.ward_tested, "notes": {"follows_from": [WARD_TOPIC], "breadth": 0.8}}
    ward = replace(ward_subject(str(sweep)), claim=claim)
    tested = say("all {:,} such sets with $c <= {}$ whose period was found", tally.ward_tested, sweep.largest)
    if tally.open:
        tested += say(", which leaves out {}", named_games(tally.open, tally.histogram[0]))
    if failure := tally.ward_failure:
        evidence = f"It fails at {failure.moves}, whose period is {failure.period:,}."
        return [ward.refuted(evidence, dict(zip("abc", failure.moves, strict=True)), tested=tested)]
    return [ward.checked("No counterexample, and no proof.", tested, tally.ward_tested)]
