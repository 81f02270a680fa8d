"""One subtraction game: its periods, and its P-positions as a formula."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from nimatlas.algebra.formulas.formula import LONGEST, Formula
from nimatlas.algebra.verdict import Undecided
from nimatlas.analysis.protocol import Columns, Variables
from nimatlas.analysis.trials import Trial, Trials, member_trial
from nimatlas.claims.answers import Judgement, PeriodSolution, SequencePattern
from nimatlas.claims.conjectures import conjecture_for
from nimatlas.claims.findings import Finding
from nimatlas.claims.prose import say
from nimatlas.claims.questions import Question
from nimatlas.claims.record import ConjectureCertificate, Pattern
from nimatlas.claims.terms import Periodicity, SequenceName, cap_of, sequence_name, sequences_of
from nimatlas.claims.theorem import certify
from nimatlas.discover.losing import for_one_game
from nimatlas.kinds.subtraction import statement
from nimatlas.kinds.subtraction.analysis.symbols import Symbols
from nimatlas.kinds.subtraction.analysis.table import table as table
from nimatlas.kinds.subtraction.claims import SetCertificate
from nimatlas.kinds.subtraction.prove import checker
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.kinds.subtraction.solvers import tables as solver
from nimatlas.prove import losing

if TYPE_CHECKING:
    from nimatlas.claims.pictures import Strips

TESTED_HEAPS = 100_000  # at least, for a conjecture that cannot be decided


def solve(game: Subtraction, question: Question) -> PeriodSolution:
    sequences = (question.sequence,) if question.sequence else sequences_of(question.convention)
    caps = {sequence: cap_of(sequence, len(game.moves)) for sequence in sequences}
    symbols = {s: Symbols(game, cap, question.misere, question.progress) for s, cap in caps.items()}
    found = {sequence: symbols[sequence].found for sequence in sequences}
    outcome = found.get("outcome")
    formula = losing_formula(game, question.misere, outcome) if outcome else None
    patterns: dict[SequenceName, SequencePattern] = {}
    findings: dict[SequenceName, Finding] = {}
    if any(found.values()):
        certificate = _certificate(game, question, found, formula)
        theorem = certify(game, certificate, checker.check, progress=question.progress)
        findings = dict(zip(certificate.patterns, statement.findings(theorem), strict=True))
    for sequence, known in found.items():
        if known:
            patterns[sequence] = SequencePattern(theorem.status, *known, theorem=theorem)
        else:
            patterns[sequence] = SequencePattern("open", None, None, symbols[sequence].reach)
            findings[sequence] = _open_finding(game, question, sequence, symbols[sequence].reach)
    return PeriodSolution(
        findings=tuple(findings[sequence] for sequence in sequences),
        outcome=patterns.get("outcome"),
        values=patterns.get("values"),
        losing=formula,
    )


def losing_formula(game: Subtraction, misere: bool, known: Periodicity, longest: int = LONGEST) -> str | None:
    """The P-positions as a formula in x, unless it would be longer than `longest` characters."""
    if sum(known) > losing.MOST_EVALUATED:
        return None
    return for_one_game(solver.symbols(game.moves, 1, sum(known), misere) == 0, known.preperiod, longest)


class Attack(NamedTuple):
    heap: int | None  # the least counterexample
    undecided: Undecided | None  # why there is neither a counterexample nor a proof
    heaps: int  # how many were tried one by one


def attack(
    game: Subtraction, question: Question, formula: Formula, parameter: dict[str, int], heaps: int
) -> Attack:
    """Look for the least heap at which the formula is wrong: in a table, and then among all heaps."""
    cap = cap_of(question.sequence or "outcome", len(game.moves))
    known = Symbols(game, cap, question.misere).short
    heaps = min(max(heaps, sum(known or ())), losing.MOST_EVALUATED)
    symbols, is_values = (
        solver.symbols(game.moves, cap, heaps, question.misere),
        question.sequence == "values",
    )
    truth = symbols if is_values else symbols == 0
    try:
        if not known or sum(known) > heaps:
            raise Undecided(
                f"no period was found that ends by heap {losing.MOST_EVALUATED:,}, the limit for a formula"
            )
        decide = losing.least_wrong_value if is_values else losing.least_mistake_in_set
        return Attack(decide(formula, parameter, truth[: sum(known)], known), None, heaps)
    except Undecided as reason:
        heap = losing.first_disagreement(formula, parameter, truth[:heaps])
        return Attack(heap, reason if heap is None else None, heaps)


def check(game: Subtraction, text: str, question: Question) -> Judgement:
    formula, sequence = question.conjectured(text, "x"), question.sequence or "outcome"
    conjecture = conjecture_for(sequence, statement.subject(game, question.convention), formula)
    symbols = Symbols(game, cap_of(sequence, len(game.moves)), question.misere)
    tested = TESTED_HEAPS if symbols.short else losing.MOST_EVALUATED
    heap, undecided, heaps = attack(game, question, formula, {}, tested)
    if heap is not None:
        return conjecture.refuted({"x": heap}, value=symbols[heap] if sequence == "values" else None)
    if undecided:
        return conjecture.checked(say("$x < {}$", heaps), heaps, undecided)
    basis = _certificate(game, question, {sequence: symbols.short}, None)
    certificate = ConjectureCertificate(sequence=sequence, formula=formula.text, basis=basis)
    return conjecture.proved(certify(game, certificate, checker.check))


def trials(game: Subtraction, question: Question) -> Trials:
    heaps = max(TESTED_HEAPS, min(4 * game.moves[-1], 10 * TESTED_HEAPS))
    first = trial(game, {}, heaps, question, say("$x < {}$", heaps))
    return Trials(statement.subject(game, question.convention), "x", [first])


def trial(
    game: Subtraction, parameters: Mapping[str, int], heaps: int, question: Question, tested: str
) -> Trial:
    """The first heaps of the game, which is the member of a family if there are `parameters`."""
    cap = cap_of(question.sequence or "outcome", len(game.moves))
    return member_trial(parameters, solver.symbols(game.moves, cap, heaps, question.misere), question, tested)


def variables(game: Subtraction, given: str | None) -> Variables:
    return Variables()


def length_columns(
    games: Sequence[Subtraction], sequences: Sequence[SequenceName], question: Question
) -> Columns:
    """A row for each member of a family: its moves, and each sequence's preperiod and period."""
    columns: Columns = {"game": list(map(str, games))}
    for sequence in sequences:
        found = []
        for done, game in enumerate(games):
            question.progress(f"members, by {sequence}", done, len(games))
            found.append(solver.periodicity(game.moves, cap_of(sequence, len(game.moves)), question.misere))
        columns[f"{sequence}_preperiod"] = [known and known.preperiod for known in found]
        columns[f"{sequence}_period"] = [known and known.period for known in found]
    return columns


def picture(game: Subtraction, question: Question) -> "Strips":
    from nimatlas.claims.pictures import STRIP_HEAPS, Strip, Strips

    columns = table(game, 0, STRIP_HEAPS - 1, question)
    values = columns["value"].tolist() if "value" in columns else None
    title = statement.subject(game, question.convention).opening
    return Strips((Strip(title, "".join(columns["outcome"]), values),))


def _certificate(
    game: Subtraction, question: Question, found: dict[SequenceName, Periodicity | None], formula: str | None
) -> SetCertificate:
    patterns = {s: Pattern(**known._asdict()) for s, known in found.items() if known}
    return SetCertificate(
        game=str(game),
        convention=question.convention,
        outcome=patterns.get("outcome"),
        values=patterns.get("values"),
        losing=formula,
    )


def _open_finding(game: Subtraction, question: Question, sequence: SequenceName, reach: int) -> Finding:
    said = f"no period of the {sequence_name(sequence)} was found."
    unsolved = statement.subject(game, question.convention).says(sequence, said, {"searched_to": reach})
    return unsolved.open(say("No window of $max(S)$ heaps repeats below heap {:,}.", reach))
