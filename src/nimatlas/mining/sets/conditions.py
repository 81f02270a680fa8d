"""Conjectures about sets that were not mined: a user's condition, and Ward's conjecture.

Each is tried on a sweep, set by set from the smallest, and then goes the way of a mined statement.

>>> from nimatlas.mining.sets.stated import read
>>> print(judged_on(Sweep(3, 12), *read(Sweep(3, 12), "outcome_preperiod == 0", "a == 2")).finding.evidence)
It fails at {2,4,7}, where the preperiod of the outcomes is 4. That is the least counterexample among the \
sets tested.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import comb
from typing import Any

import numpy as np

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.shapes import note_on_xor
from nimatlas.algebra.verdict import Rejected
from nimatlas.claims.conjectures import topic_of
from nimatlas.claims.prose import Prose, say
from nimatlas.claims.subject import Subject
from nimatlas.claims.theorem import Theorem
from nimatlas.errors import InputError
from nimatlas.kinds.lengths.rules import MOVES
from nimatlas.kinds.subtraction.analysis.sweeps import WARD_TOPIC, Sweep, named_games, ward_subject
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks
from nimatlas.mining.entailment import Lemma
from nimatlas.mining.evidence import Evidence, Trial
from nimatlas.mining.findings import Mined, Verdict, worded
from nimatlas.mining.grammar import Condition, Statement
from nimatlas.mining.loop import judged
from nimatlas.mining.news import explained
from nimatlas.mining.sets import rauzy
from nimatlas.mining.sets.grammar import WARD, Fact, kinds_of
from nimatlas.mining.sets.rows import Rows
from nimatlas.mining.sets.screening import Screened, lengths_of, screened
from nimatlas.mining.sets.sequences import Sequences
from nimatlas.mining.sets.stated import names_of, statement_of, written
from nimatlas.mining.sets.table import Sets, all_sets, latex_of
from nimatlas.mining.sets.variables import Lengths, names_in, typeset
from nimatlas.mining.table import Effort

AnyTheorem = Theorem[Any, Any]


class Stated(Sets):
    """One sweep, solved as it is needed. Its conditions are any formulas."""

    module = "sets.conditions"

    def __init__(
        self, sweeps: Sequence[tuple[int | None, int, list[str]]], theorems: Mapping[str, AnyTheorem] = {}
    ) -> None:
        super().__init__(sweeps, theorems=theorems)
        [self.sweep], self._fitted = self._kinds, dict.fromkeys(self._kinds)
        self._sizes = [self.sweep.moves] if self.sweep.moves else self._sizes

    def statement(self, premises: Sequence[str], conclusion: str) -> Statement:
        return statement_of([*premises, conclusion])

    def lemmas(self, statement: Statement) -> Iterable[Lemma]:
        return *super().lemmas(statement), Lemma(WARD, ward_subject("").title, topic=WARD_TOPIC)

    def row(self, moves: list[int]) -> Rows:
        rank = sum(comb(move - 1, place) for place, move in enumerate(moves, 1))
        return Rows(np.array([moves]), self._solve(Ranks(len(moves), rank, rank + 1)))

    def _solve(self, ranks: Ranks) -> Mapping[str, Lengths]:
        if ranks.games > 1:
            return super()._solve(ranks)
        return {kind: lengths_of(ranks, kind) for kind in self._kinds[self.sweep]}

    def _tested(self, statement: Statement) -> list[Sweep]:
        return [self.sweep]


TABLE = Stated


def judged_on(
    sweep: Sweep,
    condition: Condition,
    given: Formula | None,
    theorems: Mapping[str, AnyTheorem] = {},
    effort: Effort = Effort(),  # noqa: B008
    found: Screened | None = None,
) -> Mined:
    """`found` is what the whole sweep shows, if other jobs have been through it."""
    statement = statement_of(names_of(sweep.moves, condition, given))
    table = Stated([(sweep.moves, sweep.largest, kinds_of(*statement.parts))], theorems)
    found = found or screened([statement], sweep.ranges)[0]
    subject = _subject(sweep, statement, given)
    is_ward = subject.kind == "ward"
    try:
        evidence, topic = _evidence(table, statement, found), None if is_ward else subject.topic
        proof = None if evidence.counterexample else judged(table, evidence, topic, effort)[0]
        verdicts = [Verdict(evidence, subject, proof)]
        mined = worded(table, *(verdicts if is_ward else explained(table, verdicts)))
    except InputError as fault:
        return Mined(subject.open(f"It could not be attacked. {fault}"), None)
    said = mined.finding.evidence
    if evidence.counterexample:
        said += note_on_xor(condition.text, given.text if given else None)
    elif found.first_untested and mined.finding.status != "proved":
        left = named_games([found.first_untested], found.untested)
        said += say(" Of the sweep, it was not tested on {}, whose sequences are too long.", left)
    return mined._replace(finding=replace(mined.finding, evidence=said))


def _subject(sweep: Sweep, statement: Statement, given: Formula | None) -> Subject:
    conclusion, hypothesis = statement.conclusion, given.text if given else None
    claim = {"sweep": {"moves": sweep.moves or "all", "max": sweep.largest}, "given": hypothesis}
    claim |= {"condition": written(conclusion)}
    if statement == WARD and sweep.moves == 3:
        return replace(ward_subject("subtraction"), topic="ward-swept", claim=claim)
    variables = names_in(conclusion.formula, *filter(None, [given]))
    named = [name for name in variables if len(name) == 1]
    shape = " < ".join(MOVES[: sweep.moves or MOVES.index(max(named)) + 1]) if named else ""
    sets = Prose(f"set of {sweep.moves or 'any number of'} move{'s' * (sweep.moves != 1)}")
    sets += say(" ${}{}$", shape, " < …" * (not sweep.moves or sweep.moves > len(MOVES))) if named else ""
    sets += say(" with ${}$", hypothesis) if given else ""
    said = say("For every {}: {}", sets, conclusion.words)
    return replace(all_sets(statement), title=said).states(
        topic_of("conjecture", sweep.moves, hypothesis, conclusion.name),
        say("{}. {}", said, rauzy.MEANING) if "rauzy" in variables else said,
        claim,
        (rf"{typeset(hypothesis)} \implies " if hypothesis else "") + latex_of(conclusion),
    )


def _evidence(table: Stated, statement: Statement, found: Screened) -> Evidence:
    if found.fault:
        raise InputError(found.fault)
    evidence = Evidence(statement, stored=found.met, largest_fitted=max(found.largest, 1))
    if found.failure:
        evidence.note(_confirmed(table.row(found.failure), statement).witness(0, statement))
    elif found.closest:
        evidence.look(table.row(found.closest))
    return evidence


def _confirmed(row: Rows, statement: Statement) -> Rows:
    """A counterexample, once the checker's plain loop has found its lengths and compared its tables."""
    if isinstance(fact := statement.conclusion, Fact):
        (preperiods, periods), terms = np.array(list(row.lengths.values())).swapaxes(0, 1), row.terms(fact)
        spans = preperiods.max(axis=0) + periods.max(axis=0)
        if not Sequences(row.sets, spans, spans + terms).clashes(fact, terms).all():
            raise Rejected(f"{row.sets[0].tolist()}: the solver's table is not the plain loop's")
    return row.confirmed(row.lengths)


def ward(table: Sets) -> list[Verdict]:
    """The verdict on Ward's conjecture, if the table has nim-values of three moves."""
    evidence = _swept(WARD, chain((rows for rows, _ in table.held()), table.passing()))
    if not evidence.stored:
        return []
    if not evidence.counterexample:
        judged(table, evidence, None, table.effort)
    subject = ward_subject("subtraction")
    title = f"{subject.title}: with three moves, the period divides the sum of two"
    return [Verdict(evidence, replace(subject, topic=WARD_TOPIC, title=title))]


def _swept(statement: Statement, parts: Iterable[Rows]) -> Evidence:
    evidence = Evidence(statement)
    for rows in parts:
        trial = Trial.of(statement, rows)
        evidence.stored += int(trial.met.sum())
        evidence.largest_fitted = int(rows.sizes[trial.met].max(initial=evidence.largest_fitted))
        for row in np.flatnonzero(trial.met & trial.fails)[:1].tolist():
            evidence.note(rows.witness(row, statement))
            return evidence
    return evidence
