"""The functions that conjecture, attack and prove."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from nimatlas.api.extras import Extras
from nimatlas.api.reading import GameText, PathText, open_store, read_game, read_given, read_question
from nimatlas.claims.answers import Answer, Judgement
from nimatlas.claims.questions import Question
from nimatlas.errors import InputError, quoted
from nimatlas.progress import Progress, silent
from nimatlas.registry.analyses import analysis_of, lengths_of
from nimatlas.registry.kinds import takes
from nimatlas.rules.ruleset import Ruleset
from nimatlas.runner.shipped import DEFAULT_RESULTS

if TYPE_CHECKING:
    from nimatlas.claims.sequences import SequenceGuess
    from nimatlas.kinds.piles.rules.defined import DefinedGame
    from nimatlas.mining.harder import Attacked


def define(
    options: Callable[..., Iterable[Any]],
    piles: int | None = None,
    name: str | None = None,
    *,
    where: str | None = None,
) -> "DefinedGame":
    """A pile game for `table`, `plot`, `solve`, `check` and `move`. Its findings are never proved.

    `options` takes the piles, one by one or as a tuple, and returns or yields the positions that one move can
    leave. `where` is a formula in the piles a, b, ... that the legal positions meet.

    >>> from nimatlas import move
    >>> squares = define(lambda a: [a - k * k for k in range(1, a + 1) if k * k <= a], name="Squares")
    >>> move(squares.at(34)).outcome, move(squares.at(34), "nim:1").outcome
    ('P', 'N')
    """
    from nimatlas.kinds.piles.rules import defined

    return defined.define(options, piles, name, where)


def solve(
    game: GameText,
    *,
    misere: bool = False,
    sequence: str | None = None,
    piles: int | str | None = None,
    given: str | None = None,
    to: int | None = None,
    certificate: PathText | None = None,
    lean: PathText | None = None,
    proof: bool = False,
    all_cases: bool = False,
    progress: Progress = silent,
) -> Answer:
    """Conjecture, attack and prove for one game or family.

    `proof` adds the proof to read. With `all_cases`, it also prints the cases that a long proof only counts.
    `certificate` and `lean` name files to write. The answer's own `lean` says whether that one was written.

    >>> solve("2,4,7").values.preperiod
    8
    """
    parsed, extras = read_game(game, piles), Extras.of(game, certificate, lean, proof, all_cases)
    if to is not None and not takes(parsed.kind, "solve --to"):
        raise InputError("--to sets the reach of a search in an octal or a named heap game, or in Chomp.")
    question = replace(read_question(misere, sequence, progress, read_given(parsed, given)), to=to)
    return extras.given(analysis_of(parsed).solve(parsed, question))


def check(
    game: GameText,
    formula: str | Callable[..., Any],
    *,
    misere: bool = False,
    sequence: str | None = None,
    piles: int | str | None = None,
    given: str | None = None,
    certificate: PathText | None = None,
    lean: PathText | None = None,
    proof: bool = False,
    all_cases: bool = False,
    progress: Progress = silent,
) -> Judgement:
    """Prove or refute "a position is P exactly when `formula`", or a statement about a family's periods.

    With `sequence` "values", the conjecture is "the nim-value is `formula`".
    A Python function of the formula's variables may stand in its place. It is attacked, and never proved.

    >>> check("1,3,4", "x % 7 == 0").counterexample
    {'x': 2}
    """
    parsed, extras = read_game(game, piles), Extras.of(game, certificate, lean, proof, all_cases)
    question = read_question(misere, sequence, progress, read_given(parsed, given))
    if not isinstance(formula, str):
        return extras.given(_check_function(parsed, formula, question))
    analysis = lengths_of(parsed, formula, given) or analysis_of(parsed)
    return extras.given(analysis.check(parsed, formula, question))


def attack(
    conjecture: str,
    *,
    given: str | None = None,
    moves: int | str | None = None,
    effort: int = 1000,
    seed: int = 1,
    results: PathText = DEFAULT_RESULTS,
    progress: Progress = silent,
) -> "Attacked":
    """Seek a counterexample to a finding of `results`, named by its id, or to a condition on sets of moves.

    `effort` is a percentage of what a run spends on a conjecture.

    >>> attack("outcome_period <= 2*c", moves=3).counterexample
    {'a': 2, 'b': 5, 'c': 7, 'outcome_period': 22}
    """
    from nimatlas.mining import harder
    from nimatlas.store.findings.reader import find, is_id

    spent = harder.effort_of(effort, seed, progress)
    if not is_id(conjecture):
        return harder.on_sets(conjecture, given, moves or "all", spent)
    if given is not None or moves is not None:
        raise InputError("A finding has its own hypothesis: leave out --given and --moves.")
    finding = find(open_store(results), conjecture)
    return harder.again(finding, finding.claim.notes.replay, spent)


def guess(terms: str | Iterable[int], *, first: int | None = None) -> "SequenceGuess":
    """A formula or recurrence for some terms, or for the text of a list or a b-file.

    The first term has the index `first`, or else 0. A b-file or labelled terms give the index themselves.

    >>> guess([1, 1, 2, 5, 14, 42, 132]).formula
    'comb(2*n, n) // (n + 1)'
    """
    from nimatlas.analysis.sequences import guess as sequences
    from nimatlas.analysis.sequences.terms import read_terms

    values, index = read_terms(terms) if isinstance(terms, str) else (list(terms), None)
    if None not in (index, first) and index != first:
        raise InputError(f"The sequence starts at index {index}, not {first}: leave the first index out.")
    return sequences.guess(values, first or index or 0)


def _check_function(game: Ruleset, conjecture: object, question: Question) -> Judgement:
    from nimatlas.analysis.trials import judge_function

    if not callable(conjecture):
        raise InputError(f"A conjecture is a formula's text or a function, not {quoted(conjecture)}.")
    if not hasattr(analysis := analysis_of(game), "trials"):
        return analysis.check(game, "", question)  # which says why the kind has no formulas
    return judge_function(analysis.trials(game, question), conjecture, question)
