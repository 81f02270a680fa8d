"""Conjectures about sets that were not mined: a user's condition, and Ward's conjecture.

Each is tried on a sweep, set by set from the smallest, and then goes the way of a mined statement.

>>> from nimatlas.mining.sets.variables import read
>>> print(judged_on(Sweep(3, 12), *read(Sweep(3, 12), "outcome_preperiod == 0", "a == 2")).finding.evidence)
It fails at {2,4,7}, where the preperiod of the outcomes is 4. That is the least counterexample among the \
sets tested.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.shapes import joined_by, note_on_xor
from nimatlas.claims.conjectures import topic_of
from nimatlas.claims.prose import Prose, say
from nimatlas.claims.theorem import Theorem
from nimatlas.errors import InputError
from nimatlas.kinds.lengths.rules import MOVES
from nimatlas.kinds.subtraction.analysis.sweeps import WARD_TOPIC, Sweep, ward_subject
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks, by_largest_move, solve_batch
from nimatlas.mining.entailment import Lemma
from nimatlas.mining.evidence import Evidence, Trial
from nimatlas.mining.findings import Mined, Verdict, worded
from nimatlas.mining.grammar import Condition, Scope, Statement
from nimatlas.mining.loop import judged
from nimatlas.mining.news import explained
from nimatlas.mining.sets import rauzy
from nimatlas.mining.sets.grammar import WARD, kinds_of
from nimatlas.mining.sets.rows import Rows
from nimatlas.mining.sets.table import Sets, all_sets
from nimatlas.mining.sets.variables import KINDS, VARIABLES, names_in, pieces, typeset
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
        """Each condition need have a value only where those before it hold."""
        parts: list[Condition] = []
        for text in (Formula.parse(text, VARIABLES).text for text in (*premises, conclusion)):
            kind = Scope if not parts and text == f"size == {self.sweep.moves}" else Condition
            parts.append(kind(text, say("${}$", text), within=parts[-1] if parts else None))
        return Statement(tuple(parts[:-1]), parts[-1])

    def lemmas(self, statement: Statement) -> Iterable[Lemma]:
        return *super().lemmas(statement), Lemma(WARD, ward_subject("").title, topic=WARD_TOPIC)

    def in_order(self) -> Iterator[Rows]:
        for whole, _ in sorted(by_largest_move(self.sweep.ranges), key=lambda part: (part[1], part[0].moves)):
            yield from (Rows(ranks.sets(), self._solve(ranks)) for ranks in pieces(whole))

    def _solve(self, ranks: Ranks) -> Mapping[str, Any]:
        kinds = {kind: KINDS[kind] for kind in self._kinds[self.sweep]}
        if len(list(by_largest_move([ranks]))) > 1:
            return super()._solve(ranks)
        return {kind: solve_batch(ranks, name, play == "misere")[1:] for kind, (play, name) in kinds.items()}

    def _tested(self, statement: Statement) -> list[Sweep]:
        return [self.sweep]


TABLE = Stated


def judged_on(
    sweep: Sweep,
    condition: Formula,
    given: Formula | None,
    theorems: Mapping[str, AnyTheorem] = {},
    effort: Effort = Effort(),  # noqa: B008
) -> Mined:
    formulas, hypothesis = [condition, *filter(None, [given])], given.text if given else None
    premises = [f"size == {sweep.moves}"] * bool(sweep.moves)
    premises += [Formula.of(part).text for part in joined_by("and", given.condition)] if given else []
    kinds = kinds_of(*(Condition(formula.text, "") for formula in formulas))
    table = Stated([(sweep.moves, sweep.largest, kinds)], theorems)
    statement = table.statement(premises, condition.text)
    named = [name for name in names_in(*formulas) if len(name) == 1]
    shape = " < ".join(MOVES[: sweep.moves or MOVES.index(max(named)) + 1]) if named else ""
    sets = Prose(f"set of {sweep.moves or 'any number of'} move{'s' * (sweep.moves != 1)}")
    sets += say(" ${}{}$", shape, " < …" * (not sweep.moves or sweep.moves > len(MOVES))) if named else ""
    sets += say(" with ${}$", hypothesis) if given else ""
    said = say("For every {}: ${}$", sets, condition.text)
    subject = replace(all_sets(statement), title=said).states(
        topic_of("conjecture", sweep.moves, hypothesis, condition.text),
        say("{}. {}", said, rauzy.MEANING) if "rauzy" in names_in(*formulas) else said,
        {"sweep": {"moves": sweep.moves or "all", "max": sweep.largest}, "given": hypothesis}
        | {"condition": condition.text},
        (rf"{typeset(hypothesis)} \implies " if hypothesis else "") + typeset(condition.text),
    )
    try:
        evidence = _swept(statement, table.in_order())
        proof = None if evidence.counterexample else judged(table, evidence, subject.topic, effort)[0]
        mined = worded(table, *explained(table, [Verdict(evidence, subject, proof)]))
    except InputError as fault:
        return Mined(subject.open(f"It could not be attacked. {fault}"), None)
    xor = note_on_xor(*(formula.text for formula in formulas)) * bool(evidence.counterexample)
    return mined._replace(finding=replace(mined.finding, evidence=mined.finding.evidence + xor))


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
