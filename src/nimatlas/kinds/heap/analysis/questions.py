"""One-heap games beyond finite subtraction sets: their periods, exceptions and P-positions."""

import numpy as np

from nimatlas.algebra.formulas.reading import read_condition
from nimatlas.algebra.verdict import Undecided
from nimatlas.analysis.protocol import Variables
from nimatlas.analysis.trials import Trials, member_trial
from nimatlas.claims.answers import Judgement, SequencePattern
from nimatlas.claims.findings import Finding
from nimatlas.claims.pictures import PICTURE_HEAPS, HeapPicture, Strip, Strips
from nimatlas.claims.prose import say
from nimatlas.claims.questions import Question
from nimatlas.claims.record import ConjectureCertificate
from nimatlas.claims.terms import SequenceName, sequence_name, sequences_of
from nimatlas.claims.theorem import certify
from nimatlas.kinds.heap import statement
from nimatlas.kinds.heap.analysis.certificates import claim_of, outcomes_of
from nimatlas.kinds.heap.analysis.periods import is_settled, searched
from nimatlas.kinds.heap.analysis.table import table as table
from nimatlas.kinds.heap.analysis.values import check_values
from nimatlas.kinds.heap.claims import HeapCertificate
from nimatlas.kinds.heap.prove import checker
from nimatlas.kinds.heap.rules import HeapGame
from nimatlas.kinds.heap.solvers import misere as heap_misere
from nimatlas.kinds.heap.solvers.tables import HeapTable
from nimatlas.kinds.heap.statement import THEOREMS, HeapSolution, ValuePattern, listed, periods, subject
from nimatlas.prove import losing

CHEAP_CHECK = 2**31  # steps that `solve` gives the checker
_MISERE_HEAPS = {True: 36, False: 10_000}  # the last usually searched, by whether the game splits heaps
_TRIED_HEAPS = 2**15  # on which a function is attacked
_OPEN_PICTURE = 4096  # heaps
_UNCHECKED = say(
    "The table meets the bound of a periodicity theorem. `nimatlas verify` proves its certificate."
)


def solve(game: HeapGame, question: Question, steps: int = CHEAP_CHECK) -> HeapSolution:
    if question.misere:
        return _solve_misere(game, question)
    table = searched(game, question.to, question.progress)
    wanted = (question.sequence,) if question.sequence else sequences_of("normal")
    formula = None
    if table.periodicity:
        claim = claim_of(table)
        findings = _judged(table, claim, question, steps)
        status, theorem = findings[0].status, findings[0].theorem
        stated, formula, tested = claim.values, claim.losing, table.last if status == "checked" else None
        exceptions = None if stated.exceptions is None else list(stated.exceptions)
        outcome = SequencePattern(status, *claim.outcome.periodicity, tested, theorem=theorem)
        (q, p), saltus, count = stated.periodicity, stated.saltus, stated.exception_count
        values = ValuePattern(status, q, p, tested, saltus, count, exceptions, theorem=theorem)
    else:
        findings = [_open_finding(table, sequence) for sequence in wanted]
        outcome = SequencePattern("open", None, None, table.last)
        values = ValuePattern("open", None, None, table.last)
    return HeapSolution(
        findings=tuple(finding for finding in findings if finding.topic in wanted),
        outcome=outcome if "outcome" in wanted else None,
        values=values if "values" in wanted else None,
        losing=formula if "outcome" in wanted else None,
        losing_heaps=None,
    )


def check(game: HeapGame, text: str, question: Question) -> Judgement:
    if question.sequence == "values":
        return check_values(game, text, question)
    formula = read_condition(text, "x")
    conjecture = statement.conjecture(game, question.convention, formula)
    reason = Undecided("misère play is searched only on small heaps")
    if question.misere:
        is_p = np.array(heap_misere.single_heaps(game, _last_misere(game, question)))
    else:
        small = searched(game, min(_OPEN_PICTURE, question.to or _OPEN_PICTURE))
        if (heap := losing.first_disagreement(formula, {}, small.values == 0)) is not None:
            return conjecture.refuted({"x": heap})
        table = small if small.periodicity else searched(game, question.to, question.progress)
        is_p, reason = table.values == 0, Undecided("no period of the game is proved")
        if is_settled(table):
            known, first = outcomes_of(table)
            try:
                if (heap := losing.least_mistake_in_set(formula, {}, first, known)) is not None:
                    return conjecture.refuted({"x": heap})
                basis = claim_of(table, with_formula=False)
                certificate = ConjectureCertificate(formula=formula.text, basis=basis)
                theorem = certify(game, certificate, checker.check, progress=question.progress)
                return conjecture.proved(theorem)
            except Undecided as undecided:
                is_p, reason = table.values_of(np.arange(max(len(is_p), 100_000))) == 0, undecided
    is_p = is_p[: losing.MOST_EVALUATED]
    if (heap := losing.first_disagreement(formula, {}, is_p)) is not None:
        return conjecture.refuted({"x": heap})
    return conjecture.checked(say("$x < {}$", len(is_p)), len(is_p), reason)


def trials(game: HeapGame, question: Question) -> Trials:
    if question.misere:
        symbols = np.logical_not(heap_misere.single_heaps(game, _last_misere(game, question)))
    else:
        symbols = table(game, 0, _TRIED_HEAPS - 1, question)["value"]
    heaps = member_trial({}, symbols, question, say("$x < {}$", len(symbols)))
    return Trials(subject(game, question.convention), "x", [heaps])


def variables(game: HeapGame, given: str | None) -> Variables:
    return Variables()


def picture(game: HeapGame, question: Question) -> HeapPicture | Strips:
    title = subject(game, question.convention).opening
    if question.misere:
        is_p = heap_misere.single_heaps(game, min(_last_misere(game, question), 47))
        return Strips((Strip(title, "".join("NP"[each] for each in is_p), None),))
    known = searched(game, min(question.to or PICTURE_HEAPS, PICTURE_HEAPS))
    if not known.periodicity:
        return HeapPicture(title, known.values[: (question.to or _OPEN_PICTURE) + 1].tolist())
    stated = claim_of(known, with_formula=False).values
    heaps = min(PICTURE_HEAPS, max(60, stated.preperiod * 3 // 2 + 3 * stated.period))
    values = known.values_of(np.arange(heaps)).tolist()
    return HeapPicture(title, values, stated.periodicity, stated.exceptions or ())


def _judged(table: HeapTable, claim: HeapCertificate, question: Question, steps: int) -> list[Finding]:
    game = table.game
    if game.rule not in THEOREMS:
        fitted, last = sum(claim.values.periodicity), table.last
        ranges = say("$x <= {}$", last), last + 1 - fitted, say("$x < {}$", fitted)
        return [
            said.checked("No periodicity theorem covers this game.", *ranges) for said in periods(game, claim)
        ]
    try:
        if table.steps > steps:
            raise Undecided("the check would be long")
        theorem = certify(game, claim, checker.check, progress=question.progress, steps=steps)
    except Undecided:
        return [said.computed(_UNCHECKED, claim) for said in periods(game, claim)]
    return statement.findings(theorem)


def _open_finding(table: HeapTable, sequence: SequenceName) -> Finding:
    if sequence == "values":
        heap = int(table.values.argmax())
        seen = f"The largest nim-value so far is {table.value(heap):,}, first at heap {heap:,}."
    else:
        heaps = np.flatnonzero(table.values == 0).tolist()
        seen = f"The P-positions so far ({len(heaps):,}) are {listed(heaps)}."
    verb = "found" if sequence == "values" else "established"
    said = f"no period of the {sequence_name(sequence)} was {verb} up to heap {table.last:,}."
    unsolved = subject(table.game, "normal").says(sequence, said, {"searched_to": table.last})
    return unsolved.open(seen + (say(" `solve --to N` searches further.") if sequence == "values" else ""))


def _last_misere(game: HeapGame, question: Question) -> int:
    return _MISERE_HEAPS[game.splits] if question.to is None else question.to


def _solve_misere(game: HeapGame, question: Question) -> HeapSolution:
    last = _last_misere(game, question)
    heaps = tuple(heap for heap, each in enumerate(heap_misere.single_heaps(game, last)) if each)
    said = f"the single heaps up to {last:,} that are P: {listed(heaps)}."
    exact = subject(game, "misere").says("outcome", said, {"losing_heaps": list(heaps), "searched_to": last})
    further = say("`solve --to N` goes up to heap {:,}.", heap_misere.largest_heap(game))
    finding = exact.computed("By exact search; nothing is claimed of larger heaps. " + further)
    outcome = SequencePattern("computed", None, None, last)
    return HeapSolution(findings=(finding,), outcome=outcome, values=None, losing=None, losing_heaps=heaps)
