"""The certificate of a theorem about a family in several parameters. `prove.checker` checks it."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from nimatlas.claims.record import Certificate, Record, Whole
from nimatlas.claims.terms import Convention, SequenceName
from nimatlas.kinds.family.claims.tilings import StoredRay, Tiling

MOST_DIGITS = 4
MOST_ROW_MOVES, LARGEST_GRAIN, MOST_PROBES, MOST_TRACE_STEPS = 24, 240, 40, 200_000  # of a trace
CENSUS_MOVE = 200  # the largest move of the members that a share counts
LARGEST_BOX, LATEST_FAN = 64, 5000  # a landmark's rows or columns; a fan's first n

Row = Annotated[tuple[Whole, ...], Field(min_length=1, max_length=16)]
"""A constant, a coefficient for each variable, then one for each higher digit. Missing ones are 0."""

Number = Annotated[tuple[Row, ...], Field(min_length=1, max_length=MOST_DIGITS)]
"""Digits, the most significant first."""


class Run(NamedTuple):
    """From the digit `start / over` up to the next run's: a symbol, or the runs of the next digit."""

    start: Row
    over: Whole
    then: "Whole | tuple[Run, ...]"


class RegionWord(Record):
    """One sequence for all the members that meet `when` and whose coordinates are sample + steps * v.

    Rows are in the variables v. Heaps have one digit more than there are `radices`, and each radix is
    one unit of a digit, written in the digits below it. `runs` gives the symbols of the heaps whose top
    digit is below `end`. `probes` are heaps whose symbols rule out every shorter period.
    """

    when: str
    sample: tuple[Whole, ...]
    steps: tuple[Whole, ...]
    radices: tuple[Number, ...]
    moves: tuple[Number, ...]
    period: Number
    end: Row
    runs: tuple[Run, ...]
    probes: tuple[Number, ...]


class Cone(Record):
    """A member, with its least lengths under normal play. `prove.cones` finds the region around it."""

    sample: tuple[Whole, ...]
    preperiod: Whole
    period: Whole


class Power(NamedTuple):
    """So many heaps with one symbol. Or a loop: so many passes of some powers, which make up one unit."""

    base: "Whole | tuple[Power, ...]"
    exponent: Number


class PhaseRow(NamedTuple):
    """The row of each phase from `start / over` up to the next row's."""

    start: Row
    over: Whole
    word: tuple[Power, ...]


class RegionPhases(Record):
    """One sequence for all the members that meet `when`: the prefix, and then row after row.

    The first row has the phase `first`, and after the phase u comes (u + step) % modulus. The row's length
    is `lengths[1]` if that sum reaches the modulus, and otherwise `lengths[0]`. Forms are in the coordinates,
    and a row's exponents also in u. A number has two digits if there is a `unit`; a loop's count, and an
    exponent inside a loop, have one. The `probes` count from the first row's start, and tell that place from
    every other.
    """

    when: str
    unit: Row | None
    moves: tuple[Number, ...]
    modulus: Row
    step: Row
    first: Row
    lengths: tuple[Number, Number]
    prefix: tuple[Power, ...]
    rows: tuple[PhaseRow, ...]
    probes: tuple[Number, ...]


class Form(NamedTuple):
    """A constant and a coefficient for each coordinate, over a positive number."""

    row: Row
    over: Whole


Digits = Annotated[tuple[Form, ...], Field(min_length=2, max_length=MOST_DIGITS)]


class TraceLayout(Record):
    """A heap's digits count rows if there are any, the division's divisor if there is one, grains and heaps.

    A row is the sum of the moves at the places `row`. On a face, `ties` gives a form for each coordinate.
    """

    sample: tuple[Whole, ...]
    ties: tuple[Form, ...]
    row: Annotated[tuple[Whole, ...], Field(max_length=MOST_ROW_MOVES)]
    grain: Annotated[int, Field(ge=1, le=LARGEST_GRAIN)]


class Trace(Record):
    """A recipe for the sequence near a sample. `prove.traces` follows it, and so finds its region.

    `preperiod` is that of the sample, and `steps` bounds the work. Each probe is a distance and a symbol, and
    they all match at one heap of a period.
    """

    layout: TraceLayout
    steps: Annotated[int, Field(ge=0, le=MOST_TRACE_STEPS)]
    preperiod: Whole
    period: Digits
    probes: Annotated[tuple[tuple[Digits, Whole], ...], Field(min_length=1, max_length=MOST_PROBES)]


class Single(Record):
    """One member's coordinates, with its least lengths under normal play. Its own table shows them."""

    point: tuple[Whole, ...]
    preperiod: Whole
    period: Whole


Pair = tuple[Whole, Whole]
"""A value of the divided letter A and one of the divisor E, or a coefficient of each."""

Landmark = Annotated[
    tuple[Annotated[tuple[Whole, ...], Field(min_length=1, max_length=LARGEST_BOX)], ...],
    Field(max_length=LARGEST_BOX, exclude_if=lambda rows: not rows),
]


class Sector(Record):
    """The least lengths under normal play on a ray, or on the open cone between two, for `prove.fans`."""

    sides: Annotated[tuple[Pair, ...], Field(min_length=1, max_length=2)]
    preperiod: Pair
    period: Pair


class Fan(Record):
    """A sector for each n = first + step * t from `start` on, with a tiling for each side, from `first` on.

    The sides are (n, 1) and, for a cone, (n + 1, 1). The step and the period are the tilings'. `preperiod`
    has two coefficients, and then how each grows with t. A cone's `landmark` shows that its period is least.
    """

    start: Whole
    first: Annotated[int, Field(ge=1, le=LATEST_FAN)]
    preperiod: StoredRay
    landmark: Landmark = ()
    tilings: Annotated[tuple[Tiling, ...], Field(min_length=1, max_length=2)]


class RegionCase(Record):
    """`preperiod` may choose between polynomials, with if and else. `losing` says which heaps x are P."""

    when: str
    preperiod: str
    period: str
    losing: Annotated[str | None, Field(exclude_if=lambda text: text is None)] = None


class Rest(Record):
    """Open members: those that meet `when`, and are in none of the cases at these places (from 0)."""

    when: str
    outside: tuple[Whole, ...]


class Shown(Record):
    """The members that meet `when` have this period, and this preperiod if one is given."""

    when: str
    period: str
    preperiod: str | None


class PeriodGroup(Record):
    """The cases at some places (from 0). They have one `period`, or else each has its own formula.

    If `is_gcd`, the period is the gcd of some sums of two moves. If `is_whole`, the regions that are `shown`
    hold the cases. These have so many `members` with no move above `CENSUS_MOVE`, of which so many are
    `pure`: their preperiod is 0.
    """

    period: str | None
    is_gcd: bool
    cases: tuple[Whole, ...]
    members: Whole
    pure: Whole
    shown: tuple[Shown, ...]
    is_whole: bool

    @property
    def formulas(self) -> list[str | None]:
        return [self.period, *(text for region in self.shown for _, text in region)]


class Summary(Record):
    """A theorem by answer. Each case is in one group. There are so many small `members`, proved or open."""

    members: Whole
    groups: tuple[PeriodGroup, ...]

    @property
    def formulas(self) -> list[str | None]:
        return [text for group in self.groups for text in group.formulas]


class Division(Record):
    """Each parameter p in `letters` becomes (p // u, p % u), for u the sum of `moves` minus that of `less`.

    Moves count from 0.
    """

    letters: Annotated[str, Field(pattern="^[a-z]{1,2}$")]
    moves: Annotated[tuple[Whole, ...], Field(min_length=1, max_length=MOST_ROW_MOVES)]
    less: Annotated[
        tuple[Whole, ...], Field(max_length=MOST_ROW_MOVES, exclude_if=lambda less: not less)
    ] = ()


class Part(Record):
    """The theorem on the members that also meet `when`, in coordinates of its own."""

    when: str
    theorem: "RegionCertificate"


class RegionCertificate(Certificate):
    """No two cases share a member that meets `given`. If `complete`, each such member is in a case.
    `rest` has the other members, where one formula would be too long to deny all the cases.

    Without a `division`, the words' coordinates are the parameters. With `parts`, it only gathers their
    cases, as `claims.parts` does.
    """

    kind: Literal["regions"] = "regions"
    game: str
    convention: Convention
    sequence: SequenceName
    given: str | None
    division: Division | None
    cases: tuple[RegionCase, ...]
    complete: bool
    rest: Annotated[tuple[Rest, ...], Field(exclude_if=lambda parts: not parts)] = ()
    summary: Annotated[Summary | None, Field(exclude_if=lambda summary: not summary)] = None
    words: tuple[RegionWord, ...]
    cones: Annotated[tuple[Cone, ...], Field(exclude_if=lambda cones: not cones)] = ()
    phases: Annotated[tuple[RegionPhases, ...], Field(exclude_if=lambda entries: not entries)] = ()
    traces: Annotated[tuple[Trace, ...], Field(exclude_if=lambda traces: not traces)] = ()
    singles: Annotated[tuple[Single, ...], Field(exclude_if=lambda singles: not singles)] = ()
    sectors: Annotated[tuple[Sector, ...], Field(exclude_if=lambda sectors: not sectors)] = ()
    fans: Annotated[tuple[Fan, ...], Field(exclude_if=lambda fans: not fans)] = ()
    parts: Annotated[tuple[Part, ...], Field(max_length=32, exclude_if=lambda parts: not parts)] = ()

    @property
    def formulas(self) -> list[str | None]:
        stated = [text for case in self.cases for _, text in case]
        stated += self.summary.formulas if self.summary else []
        regions = [part.when for parts in (self.rest, self.words, self.phases) for part in parts]
        within = [text for part in self.parts for text in (part.when, *part.theorem.formulas)]
        return [self.given, *stated, *regions, *within]


Part.model_rebuild()
