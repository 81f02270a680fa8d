"""Prove or refute a user's formula for the nim-values of a one-heap game."""

import numpy as np

from nimatlas.algebra.formulas.reading import read_number
from nimatlas.algebra.verdict import Undecided
from nimatlas.claims.answers import Judgement
from nimatlas.claims.conjectures import ValueConjecture
from nimatlas.claims.prose import say
from nimatlas.claims.questions import Question
from nimatlas.claims.record import ConjectureCertificate
from nimatlas.claims.terms import Periodicity
from nimatlas.claims.theorem import certify
from nimatlas.kinds.heap.analysis.certificates import claim_of
from nimatlas.kinds.heap.analysis.periods import is_settled, searched
from nimatlas.kinds.heap.prove import checker
from nimatlas.kinds.heap.rules import HeapGame
from nimatlas.kinds.heap.statement import subject
from nimatlas.prove import losing

_FIRST_HEAPS, _TESTED_HEAPS = 4096, 100_000


def check_values(game: HeapGame, text: str, question: Question) -> Judgement:
    formula = read_number(text, "x")
    conjecture, table = ValueConjecture(subject(game, "normal"), formula), searched(game, _FIRST_HEAPS)
    if not table.periodicity and losing.first_disagreement(formula, {}, table.values) is None:
        table = searched(game, question.to, question.progress)
    values, reason = table.values[: losing.MOST_EVALUATED], Undecided("no period of the game is proved")
    if is_settled(table) and table.periodicity:
        q, p, saltus = table.periodicity
        try:
            if (heap := losing.least_wrong_value(formula, {}, values, Periodicity(q, p), saltus)) is not None:
                turns = max(0, (heap - q) // p)
                return conjecture.refuted({"x": heap}, value=int(values[heap - turns * p]) + turns * saltus)
            basis = claim_of(table, with_formula=False)
            certificate = ConjectureCertificate(sequence="values", formula=formula.text, basis=basis)
            return conjecture.proved(certify(game, certificate, checker.check, progress=question.progress))
        except Undecided as undecided:
            values, reason = table.values_of(np.arange(max(len(values), _TESTED_HEAPS))), undecided
    if (heap := losing.first_disagreement(formula, {}, values)) is not None:
        return conjecture.refuted({"x": heap}, value=int(values[heap]))
    return conjecture.checked(say("$x < {}$", len(values)), len(values), reason)
