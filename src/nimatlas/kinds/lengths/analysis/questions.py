"""`check` for a statement about lengths: attack the least members, then decide it on the proved cases.

>>> from nimatlas.kinds.family.rules import Family
>>> check(Family.read("n,2n+1,3n+1"), "outcome_period < 1000*n", Question()).counterexample
{'n': 250}
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.reading import read_condition
from nimatlas.algebra.formulas.shapes import note_on_xor
from nimatlas.claims.answers import Judgement
from nimatlas.claims.findings import Finding, Json, point_text
from nimatlas.claims.prose import Prose, say
from nimatlas.claims.questions import Question
from nimatlas.claims.subject import Subject
from nimatlas.claims.terms import Convention, SequenceName, sequence_name
from nimatlas.claims.theorem import Theorem
from nimatlas.errors import InputError, quoted
from nimatlas.kinds.lengths import statement as wording
from nimatlas.kinds.lengths.analysis import members
from nimatlas.kinds.lengths.analysis.grounds import Attempt, Source, certified, sequences_in, solved
from nimatlas.kinds.lengths.analysis.members import Point
from nimatlas.kinds.lengths.analysis.naming import Scope, named, narrowing
from nimatlas.kinds.lengths.analysis.witnesses import Witness, confirmed, witness
from nimatlas.kinds.lengths.claims import LengthsCertificate
from nimatlas.kinds.lengths.prove.cases import is_complete
from nimatlas.kinds.lengths.prove.checker import Statement
from nimatlas.kinds.lengths.rules import Game, Sets

_FIRST_MEMBERS = (24, 300)  # in one parameter and in more: attacked before the family is solved
_LATER_MEMBERS = (400, 1500)
_FAR_MEMBERS = 200
_TRIES = 300  # of the points that the checker leaves in doubt
_WORK = 2**31  # heaps times moves, in all the members' tables


@dataclass(frozen=True, kw_only=True)
class LengthsJudgement(Judgement):
    """`formula` is the statement."""

    proved_on: list[Json]


def read(game: Game, text: str, question: Question) -> Statement:
    """Under misère play, a statement that names no misère length means those by `outcome_`."""
    sets, texts = Sets(game), [text, question.given or "True"]
    if re.search(r"(?i)(?<![a-z_])x(?![a-z_])", " ".join(texts)):
        raise InputError(
            "A statement about periods or moves cannot use the heap x. "
            "Leave x out, or say where the P-positions are without those names."
        )
    condition, given = (read_condition(each, sets.names) for each in texts)
    statement = Statement(sets, None if question.given is None else given, condition)
    if question.misere and statement.convention == "normal":
        if "values" in sequences_in(statement):
            raise InputError("Misère play has no nim-values: ask for misere_period, or for normal play.")
        condition, given = (
            Formula.parse(f.text.replace("outcome_", "misere_"), sets.names) for f in (condition, given)
        )
        statement = Statement(sets, statement.given and given, condition)
    members.least(sets, None, 1)  # which refuses a family without members
    return statement


def subject(statement: Statement) -> Subject:
    given = statement.hypothesis
    return wording.subject(statement.sets, statement.convention, given, statement.condition.text)


def check(game: Game, text: str, question: Question) -> LengthsJudgement:
    statement = read(game, text, question)
    finding = _judged(game, statement, question)
    return LengthsJudgement(
        kind="family" if statement.sets.parameters else game.kind,
        findings=(finding,),
        formula=statement.condition.text,
        given=statement.hypothesis,
        counterexample=finding.counterexample,
        tested=finding.tested,
        proved_on=finding.claim.get("proved_on", []),
    )


def unjudged(game: Game, text: str, given: str | None, convention: Convention, reason: object) -> Finding:
    return wording.subject(Sets(game), convention, given, text).open(f"It could not be attacked. {reason}")


class _Attack:
    """The members that the solver has tried."""

    def __init__(self, statement: Statement, question: Question) -> None:
        self._statement, self._progress, self._work = statement, question.progress, 0
        self._seen: set[Point] = set()
        self.passed: list[int] = []  # the largest move of each that meets the hypothesis
        self.skipped = False

    def on(self, points: Sequence[Point], in_order: bool = True) -> Witness | None:
        statement = self._statement
        for done, point in enumerate(points):
            if point in self._seen:
                continue
            self._progress("attacking members", done, len(points))
            self._seen.add(point)
            taken = members.moves_at(statement.sets, point) if self._work < _WORK else None
            lengths = members.solver_lengths(taken, sequences_in(statement)) if taken else None
            self._work += len(taken or ()) * (members.HEAPS if lengths is None else sum(lengths.values()))
            if not taken or lengths is None:
                self.skipped = True
            elif members.fails(
                statement, values := members.values_at(statement, statement.sets, point, lengths)
            ):
                return Witness((), point, lengths, in_order and not self.skipped)
            elif members.holds(statement.given, values):
                self.passed.append(taken[-1])
        return None


def _judged(game: Game, statement: Statement, question: Question) -> Finding:
    sets, attack = statement.sets, _Attack(statement, question)
    given, several = narrowing(statement, sets), len(sets.parameters) > 1
    if found := attack.on(members.least(sets, given, _FIRST_MEMBERS[several])):
        return _refuted(statement, found)
    attempts, unsolved = list[Attempt](), dict[SequenceName, None]()
    if not (theorem := certified(statement, attempts)):
        sequences = sequences_in(statement) or ["outcome"]
        tried, scopes = _scopes(statement) or (statement, [(game, given)])
        for family, narrowed in scopes:
            theorems = {s: solved(family, s, narrowed, progress=question.progress) for s in sequences}
            unsolved |= {s: None for s, one in theorems.items() if not (one and is_complete(one.certificate))}
            if sources := [Source(basis) for basis in theorems.values() if basis]:
                attempts.append(Attempt(tried, sources))
        theorem = certified(statement, attempts) if attempts else None
    if theorem and theorem.certificate.complete:
        if statement.given and not attack.passed and _is_vacuous(statement, attempts):
            raise InputError(f"No member of {{{sets}}} meets {quoted(statement.hypothesis)}: loosen it.")
        return wording.findings(theorem)[0]
    found = min(_witnesses(sets, attempts), default=None, key=lambda one: one.order)
    if found and found.is_least and not unsolved:
        return _refuted(statement, found, confirmed(statement, sets, found))
    if small := attack.on(members.least(sets, given, _LATER_MEMBERS[several])):
        return _refuted(statement, small)
    if found:
        return _refuted(statement, found._replace(is_least=False), confirmed(statement, sets, found))
    near = len(attack.passed)
    if found := attack.on(members.far(sets, given, _FAR_MEMBERS), in_order=False):
        return _refuted(statement, found)
    return replace(_unsettled(statement, theorem, unsolved, attack.passed, near), theorem=theorem)


def _unsettled(
    statement: Statement,
    theorem: Theorem[Sets, LengthsCertificate] | None,
    unsolved: Collection[SequenceName],
    passed: Sequence[int],
    near: int,
) -> Finding:
    """Of the members that `passed`, the first `near` were the least."""
    said, reason = subject(statement), "no procedure here derives it from the formulas for the lengths"
    if unsolved:
        reason = f"the {' and the '.join(map(sequence_name, unsolved))} are not proved for every member"
    evidence = say("No counterexample, and no {}proof: {}.", "full " * bool(theorem), reason)
    if theorem:
        said = replace(said, claim=said.claim | {"proved_on": wording.proved_on(theorem.certificate)})
        evidence += " " + wording.where(theorem.certificate)
    if not passed:
        return said.open(evidence + " It could be tested on no member.")
    tested = f"{len(passed):,} member{'s' * (len(passed) > 1)} with moves up to {max(passed):,}"
    tested += ", where the hypothesis holds" * bool(
        statement.given
    ) + f", among them the least {near:,}" * bool(near)
    return said.checked(evidence, tested if statement.sets.parameters else "the set itself", len(passed))


def _scopes(statement: Statement) -> tuple[Statement, list[Scope]] | None:
    """For {a,b,c}, the families in fewer parameters that the hypothesis names, if it does."""
    if (size := len(statement.sets.parameters)) > 2 and (general := statement.of_all_sets):
        scopes = named(general, size)
        if scopes and all(len(Sets(game).parameters) < size for game, _ in scopes):
            return general, scopes
    return None


def _witnesses(sets: Sets, attempts: Sequence[Attempt]) -> Iterator[Witness]:
    """In the parameters of `sets`, which are the moves if an attempt is on another family."""
    for attempt in attempts:
        found = witness(attempt.statement, attempt.cells(derived=False), _TRIES)
        if found and (family := attempt.cases.sets) != sets:
            moves = family.member(found.point)
            is_least = found.is_least and len(attempts) == 1
            found = Witness(moves[::-1], moves, found.lengths, is_least)
        if found:
            yield found


def _is_vacuous(statement: Statement, attempts: Sequence[Attempt]) -> bool:
    def never(one: Statement) -> Statement:
        return replace(one, condition=Formula.parse("False", ""))

    theorem = certified(never(statement), [Attempt(never(a.statement), a.sources) for a in attempts])
    return bool(theorem and theorem.certificate.complete)


def _refuted(statement: Statement, found: Witness, source: str = "") -> Finding:
    sets = statement.sets
    point = dict(zip(sets.parameters, found.point, strict=True))
    values = members.values_at(statement, sets, found.point, found.lengths)
    others = {name: number for name, number in values.items() if name not in point}
    evidence = (
        say("It fails at {}, which is {}", point_text(point), members.named(sets, found.point))
        if point
        else Prose("It fails")
    )
    evidence += say("{} {}.", ", where" if point else ", for", point_text(others)) if others else "."
    least = (
        " That is the least counterexample."
        if found.is_least
        else " A lesser counterexample is not ruled out."
    )
    evidence += source + least * bool(point) + note_on_xor(statement.condition.text)
    return subject(statement).refuted(evidence, point or values)
