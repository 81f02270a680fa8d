"""The theorems that a statement needs, and how much of the statement follows from them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.questions import Question
from nimatlas.claims.terms import SequenceName
from nimatlas.claims.theorem import Theorem, certify
from nimatlas.errors import InputError
from nimatlas.kinds.family.analysis import questions as one_parameter
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.lengths.claims import Ground, LengthsCertificate
from nimatlas.kinds.lengths.prove.cases import Cases, Cell, cases_of
from nimatlas.kinds.lengths.prove.checker import Statement, check, follower
from nimatlas.kinds.lengths.rules import Game, Sets
from nimatlas.kinds.multifamily.analysis import questions as several
from nimatlas.kinds.multifamily.analysis.search import STEPS
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.analysis import questions as one_set
from nimatlas.progress import Progress, silent

_PROMISING = 0.8  # of the small members, for a search to be given its next budget


class Source(NamedTuple):
    """A theorem, and its certificate's file if it has one."""

    theorem: Theorem[Any, Any]
    file: str | None = None


def sequences_in(statement: Statement) -> list[SequenceName]:
    every: tuple[SequenceName, ...] = ("values", "outcome")
    return [s for s in every if any(name.startswith(s) for name in statement.names)]


def solved(
    game: Game,
    sequence: SequenceName,
    given: str | None,
    budgets: Sequence[int] = (STEPS,),
    progress: Progress = silent,
) -> Theorem[Any, Any] | None:
    """What `solve` proves of normal play. In several parameters a search may be repeated with more steps."""
    question, theorem = Question("normal", sequence, progress, given), None
    with suppress(InputError, NotProved):  # such as the nim-values of a range
        if not isinstance(game, MultiFamily):
            return (
                one_parameter.solve(game, question)
                if isinstance(game, Family)
                else one_set.solve(game, question)
            ).theorem
        for steps in budgets:
            answer = several.solve(game, question, steps)
            theorem = answer.theorem
            if not answer.share or answer.share.covered < _PROMISING * answer.share.members:
                break
    return theorem


@dataclass
class Attempt:
    """A statement, tried on the cases of the first of some theorems about one family."""

    statement: Statement
    sources: Sequence[Source]

    def __post_init__(self) -> None:
        try:
            self.cases: Cases = cases_of(*(source.theorem for source in self.sources))
        except NotProved:  # the two searches chose different coordinates
            self.sources = self.sources[:1]
            self.cases = cases_of(self.sources[0].theorem)

    @cached_property
    def ground(self) -> Ground | None:
        """None if it follows on no case."""
        statement, cases = self.statement, self.cases
        with suppress(NotProved):
            if derived := cases.derived(statement.lengths(cases), follower(statement, cases)):
                return Ground(
                    game=str(cases.sets),
                    given=cases.given,
                    cases=cases.count,
                    derived=derived,
                    whole=statement.is_whole(cases, derived),
                    theorems=tuple(source.file or source.theorem.certificate for source in self.sources),
                )
        return None

    @property
    def is_whole(self) -> bool:
        return bool(self.ground and self.ground.whole)

    @property
    def derived(self) -> tuple[int, ...]:
        return self.ground.derived if self.ground else ()

    def cells(self, derived: bool) -> Iterator[Cell]:
        """Those of the cases on which it follows, or those of the others."""
        places = set(self.derived)
        with suppress(NotProved):
            cells = self.cases.cells(*self.statement.lengths(self.cases))
            yield from (cell for cell in cells if (cell.place in places) == derived)


def is_complete(statement: Statement, attempts: Sequence[Attempt]) -> bool:
    with suppress(NotProved, InputError):
        return statement.is_complete([a.cases.sets for a in attempts if a.is_whole])
    return False


def certified(
    statement: Statement, attempts: Sequence[Attempt], topic: str | None = None
) -> Theorem[Sets, LengthsCertificate] | None:
    """The theorem that these attempts make, if they prove anything. It may follow from the moves alone."""
    grounds = tuple(attempt.ground for attempt in attempts if attempt.ground)
    tried = attempts[0].statement if attempts else statement  # which may be its form for all sets
    complete = (not attempts or any(ground.whole for ground in grounds)) and is_complete(tried, attempts)
    if not (grounds or complete):
        return None
    certificate = LengthsCertificate(
        game=str(statement.sets),
        convention=statement.convention,
        topic=topic,
        given=statement.hypothesis,
        condition=statement.condition.text,
        complete=complete,
        rests_on=grounds,
    )
    supports = {file or theorem.certificate: theorem for a in attempts for theorem, file in a.sources}
    return certify(statement.sets, certificate, check, supports=supports)
