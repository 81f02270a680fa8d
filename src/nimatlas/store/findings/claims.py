"""The column `claim`, typed by the finding's kind. Each class names the keys that a reader uses."""

from typing import Literal

from pydantic import BaseModel, Field

from nimatlas.claims.automata import DigitAutomaton
from nimatlas.claims.notes import Notes
from nimatlas.claims.terms import SequenceName, Status
from nimatlas.kinds.multifamily.claims.answers import Share
from nimatlas.kinds.multifamily.claims.certificate import Summary


class Ground(BaseModel):
    """A family on `derived` of whose proved `cases` a statement follows."""

    game: str
    given: str | None = None
    certificate: str | None
    cases: int
    derived: int
    whole: bool = False  # whether it holds for every member


class Claim(BaseModel):
    """What a finding of any kind may say. A kind that has no class below is read as this."""

    name: str | None = None  # the user's, for a conjecture or a pile game
    sequence: SequenceName | None = None
    piles: int | Literal["any"] | None = None
    given: str | None = None
    losing: str | None = None
    value: str | None = None  # a formula for the nim-value
    searched_to: int | None = None
    table: tuple[tuple[str, ...], ...] = ()  # a header and rows, which the statement spells as text
    condition: str | None = None  # a statement about lengths
    proved_on: tuple[Ground, ...] = ()
    notes: Notes = Notes()


class Periodic(Claim):
    preperiod: int = 0
    period: int | None = None
    saltus: int = 0
    exceptions: tuple[int, ...] | None = None


class Case(BaseModel):
    when: str
    status: Status
    preperiod: str | None
    period: str | None
    losing: str | None
    word: str | None = None


class ByAnswer(Summary):
    largest_move: int


class ByCases(Claim):
    sequence: SequenceName
    domain: str
    cases: tuple[Case, ...]
    parameters: str = Field("", alias="letters")  # with `moves` and `share`, only in several parameters
    moves: tuple[str, ...] = ()
    share: Share | None = None
    summary: ByAnswer | None = None

    @property
    def proved(self) -> list[Case]:
        return [case for case in self.cases if case.status == "proved"]


class PairRule(BaseModel):
    mex: bool
    smaller: str | None
    larger: str


class PileRule(Claim):
    piles: int
    variables: str = Field(alias="letters")  # one for each pile
    rules: str
    symmetric: bool
    parameters: str = ""
    splits: bool = False  # a move may leave several heaps of one
    words: str | None = None
    automaton: DigitAutomaton | None = None
    pairs: PairRule | None = None


class AnyRule(Claim):
    """Of a game on any number of piles. The `rule` and a user's `conjecture` are formulas of aggregates."""

    rules: str | None = None
    heap_value: str | None = None
    firm: str | None = None
    rule: str | None = None
    conjecture: str | None = None


class Graph(Claim):
    edges: list[list[int]] | None = None  # of a graph that is small enough to draw


class Ward(Claim):
    rests_on: tuple[Ground, ...] = ()


class Covering(BaseModel):
    """A theorem, or with no `game` all the pairs. It `adds` the sets that no earlier one `covers`."""

    game: str | None
    given: str | None
    covers: int
    adds: int


class Coverage(Claim):
    """Of the three-move `sets`. Those that are only multiples of `covered` ones are `scaled`."""

    largest_move: int
    sets: int = Field(gt=0)
    covered: int
    scaled: int
    theorems: tuple[Covering, ...]


class AllSets(Claim):
    sql: str | None = None


class Counts(Claim):
    refinement: str | None = None
    formula: str | None = None


class Learning(Claim):
    conclusion: str | None = None
    readings: dict[str, bool] = {}
    opponent: str | None = None
    ceiling: str = ""
    reading: str = ""
    titles: dict[str, str] = {}
    measure: str = ""  # the figure that decides a conclusion
    interval: tuple[float, float] | None = None
    intervals: dict[str, tuple[float, float]] = {}


class Training(Claim):
    strategy: str = ""
    title: str = ""


CLAIMS: dict[str, type[Claim]] = {
    "subtraction": Periodic,
    "heap": Periodic,
    "family": ByCases,
    "multifamily": ByCases,
    "piles": PileRule,
    "anypiles": AnyRule,
    "graph": Graph,
    "ward": Ward,
    "coverage": Coverage,
    "all-sets": AllSets,
    "trees": Counts,
    "learning": Learning,
    "training": Training,
}
