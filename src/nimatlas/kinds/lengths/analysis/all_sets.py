"""A statement about all subtraction sets, taken to every theorem that may bear on it.

Those are the run's own, {n} and {a,b}, and the families that the hypothesis names (`naming`). For those it
must bound the size.

>>> given, condition = (Formula.parse(t, Sets(None).names) for t in ("size == 1", "values_period == 2*a"))
>>> print(on_all_sets("mined-000000000000", given, condition, {}, {}).finding)
[proved] In every subtraction game {a}, values_period == 2*a.
  Proved from the formulas for the lengths, on the one proved case of {n}. Every other set either fails the \
hypothesis or plainly meets the conclusion.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import filterfalse, islice
from typing import Any, NamedTuple

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.findings import Finding, Json
from nimatlas.claims.prose import Prose
from nimatlas.claims.terms import SequenceName
from nimatlas.claims.theorem import Theorem
from nimatlas.errors import InputError
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.lengths import statement as wording
from nimatlas.kinds.lengths.analysis import naming
from nimatlas.kinds.lengths.analysis.grounds import (
    Attempt,
    Source,
    certified,
    is_complete,
    sequences_in,
    solved,
)
from nimatlas.kinds.lengths.analysis.members import named, values_at
from nimatlas.kinds.lengths.analysis.naming import Scope
from nimatlas.kinds.lengths.analysis.witnesses import Witness, confirmed, witness
from nimatlas.kinds.lengths.claims import Basis, LengthsCertificate
from nimatlas.kinds.lengths.prove.cases import is_complete as covers_all
from nimatlas.kinds.lengths.prove.checker import Statement, follower, image
from nimatlas.kinds.lengths.rules import Game, Sets
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.rules import MOST_MOVES

Cache = dict[tuple[str, str | None, SequenceName], Theorem[Any, Any] | None]
"""The theorems that were solved on need, by game, `given` and sequence. Start with an empty one."""

_ALWAYS: tuple[Scope, ...] = ((Family.read("n"), None), (MultiFamily.read("a,b"), None))
_BUDGETS = {2: (30_000, 300_000), 3: (8000,)}  # steps, by the number of parameters
_OUTCOME_STEPS = 300_000  # where the nim-values are complete
_FEW_CASES, _STEPS_A_CASE = 100, 40  # of nim-values; where there are more, the outcomes get so many steps
_LEAST_STEPS = 40_000  # a shorter search for them takes nearly as long, and proves little
_TRIES = 12  # of the points that the checker leaves in doubt
_MOST_CELLS = 40  # that are searched for a set which meets the hypothesis


class Counterexample(NamedTuple):
    """A set at which a proved formula contradicts the statement. It may be far too large for a table."""

    name: Prose
    moves: tuple[int, ...]  # none, if its ranges are too long to list
    largest: int
    values: dict[str, int]  # of the statement's names
    source: str  # a sentence on where the lengths come from


@dataclass(frozen=True)
class Derivation:
    finding: Finding | None  # if it is proved for all sets
    theorem: Theorem[Sets, LengthsCertificate] | None  # if it is proved for some set that meets `given`
    proved_on: list[Json]
    where: Prose  # empty without a theorem
    counterexample: Counterexample | None


def on_all_sets(
    topic: str,
    given: Formula | None,
    condition: Formula,
    theorems: Mapping[str, Theorem[Any, Any]],
    cache: Cache,
) -> Derivation:
    """Every set that meets `given` meets `condition`. The `theorems` are named by their files."""
    statement, library = Statement(Sets(None), given, condition), _Library(theorems, cache)
    attempts: dict[Scope, Attempt] = {}

    def tried(scopes: Iterator[Scope]) -> Iterator[Attempt]:
        for scope in (scope for scope in scopes if scope not in attempts):
            if attempt := library.attempt(statement, *scope):
                yield attempts.setdefault(scope, attempt)

    if theorem := certified(statement, [], topic):
        return _derivation(theorem)
    sizes = _sizes(statement)
    fitting = [s for s in (*_ALWAYS, *library.scopes) if sizes is None or len(Sets(s[0]).spans) in sizes]
    own = []
    for size in sizes or ():
        for game, narrowed in naming.named(statement, size) if size > len(_ALWAYS) else [_ALWAYS[size - 1]]:
            wider = list(tried(iter([(game, None)] * ((game, None) in library.scopes))))
            own += wider if any(a.is_whole for a in wider) else [*wider, *tried(iter([(game, narrowed)]))]
    if own and is_complete(statement, own):
        return _derivation(certified(statement, [a for a in own if a.is_whole], topic))
    list(tried(iter(fitting)))
    found = (
        (a.cases.sets, failing)
        for a in attempts.values()
        if (failing := witness(statement, a.cells(derived=False), _TRIES))
    )
    if least := min(found, key=lambda pair: _from_the_top(*pair), default=None):
        return Derivation(None, None, [], Prose(), _counterexample(statement, *least))
    if is_complete(statement, every := list(attempts.values())):
        return _derivation(certified(statement, [a for a in every if a.is_whole], topic))
    return _derivation(certified(statement, _widest([a for a in every if _says_something(a)]), topic))


def _from_the_top(family: Sets, found: Witness) -> list[int]:
    return sorted({end for span in family.ends(found.point) for end in span}, reverse=True)


def _counterexample(statement: Statement, family: Sets, found: Witness) -> Counterexample:
    ends = family.ends(found.point)
    return Counterexample(
        named(family, found.point),
        family.member(found.point) if sum(high - low + 1 for low, high in ends) <= MOST_MOVES else (),
        _from_the_top(family, found)[0],
        values_at(statement, family, found.point, found.lengths),
        confirmed(statement, family, found),
    )


def _derivation(theorem: Theorem[Sets, LengthsCertificate] | None) -> Derivation:
    if not theorem:
        return Derivation(None, None, [], Prose(), None)
    claim = theorem.certificate
    finding = wording.findings(theorem)[0] if claim.complete else None
    return Derivation(finding, theorem, wording.proved_on(claim), wording.where(claim), None)


class _Library:
    """The run's theorems about normal play, and those that are solved on need."""

    def __init__(self, theorems: Mapping[str, Theorem[Any, Any]], cache: Cache) -> None:
        self._cache, self._filed = cache, dict[tuple[Scope, str], Source]()
        for file, theorem in theorems.items():
            claim = theorem.certificate
            if isinstance(claim, Basis) and claim.convention == "normal" and hasattr(claim, "sequence"):
                self._filed[(theorem.game, claim.given), claim.sequence] = Source(theorem, file)  # type: ignore[union-attr]
        self.scopes = list(dict.fromkeys(scope for scope, _ in self._filed))

    def attempt(self, statement: Statement, game: Game, given: str | None) -> Attempt | None:
        """A family with few cases is solved for its other sequence only if its own theorem is complete."""
        scope, wanted = (game, given), sequences_in(statement) or ["values"]
        lead = self._filed.get((scope, "values")) or self._filed.get((scope, "outcome"))
        if not lead and not (
            lead := self._solved(scope, wanted[0], _BUDGETS.get(len(Sets(game).parameters), ()))
        ):
            return None
        if (first := Attempt(statement, [lead])).cases.count > _FEW_CASES and first.cases.members:
            return self._with_outcomes(first, scope) if "outcome" in wanted else first
        found = [self._filed.get((scope, s)) for s in wanted]
        if covers_all(lead.theorem.certificate):
            found = [
                one or self._solved(scope, s, [_OUTCOME_STEPS]) for s, one in zip(wanted, found, strict=True)
            ]
        return Attempt(statement, list(filter(None, found)) or [lead])

    def _with_outcomes(self, first: Attempt, scope: Scope) -> Attempt:
        """The nim-values bound the outcomes' lengths, which is often enough. If not, those are solved too."""
        statement, cases = first.statement, first.cases
        if cases.knows("outcome_period") or (len(first.derived) == cases.count and _says_something(first)):
            return first
        steps = _OUTCOME_STEPS if cases.complete else min(_OUTCOME_STEPS, _STEPS_A_CASE * cases.count)
        budgets = [steps] * (steps >= _LEAST_STEPS)
        if not (other := self._filed.get((scope, "outcome")) or self._solved(scope, "outcome", budgets)):
            return first
        return max(Attempt(statement, [*first.sources, other]), first, key=lambda one: len(one.derived))

    def _solved(self, scope: Scope, sequence: SequenceName, budgets: Sequence[int]) -> Source | None:
        if (key := (str(scope[0]), scope[1], sequence)) not in self._cache:
            self._cache[key] = solved(scope[0], sequence, scope[1], budgets)
        return Source(theorem) if (theorem := self._cache[key]) else None


def _sizes(statement: Statement) -> list[int] | None:
    with suppress(NotProved, InputError):
        return statement.sizes()
    return None


def _says_something(attempt: Attempt) -> bool:
    """Whether a set that meets the hypothesis lies in a case on which the statement follows."""
    if not attempt.ground or not attempt.statement.given:
        return bool(attempt.ground)
    never = replace(attempt.statement, condition=Formula.parse("False", ""))
    cells = islice(filterfalse(follower(never, attempt.cases), attempt.cells(derived=True)), _MOST_CELLS)
    return any(witness(never, [cell], _TRIES, least=False) for cell in cells)


def _widest(attempts: list[Attempt]) -> list[Attempt]:
    """Without the families that lie within another on all of which the statement is proved."""

    def is_within(one: Attempt, other: Attempt) -> bool:
        inner, outer = one.cases.sets, other.cases.sets
        plain = all(low == high for low, high in (*inner.spans, *outer.spans))
        wider = len(inner.spans) == len(outer.spans) and len(inner.parameters) < len(outer.parameters)
        return plain and wider and other.is_whole and image(inner) <= image(outer)

    return [one for one in attempts if not any(is_within(one, other) for other in attempts)]
