"""The public functions. Each is the twin of the command of its name.

Bad input raises `InputError`. Each function imports what it uses, so that a command starts quickly.
"""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard, TypeVar, cast

from nimatlas.claims.answers import Answer, Judgement
from nimatlas.claims.questions import Question
from nimatlas.claims.terms import ANY, SequenceName
from nimatlas.errors import InputError, quoted
from nimatlas.outputs import require_room, require_room_for_certificate, write_whole
from nimatlas.progress import Progress, silent
from nimatlas.registry.analyses import analysis_of, lengths_of
from nimatlas.registry.kinds import takes
from nimatlas.registry.notation import catalogue, number_of_piles, on_any_piles, parse_game
from nimatlas.rules.files import split_position
from nimatlas.rules.ruleset import Placed, Ruleset
from nimatlas.runner.shipped import DEFAULT_CONFIG, DEFAULT_RESULTS, config_file

if TYPE_CHECKING:
    import polars as pl

    from nimatlas.claims.advice import Advice
    from nimatlas.claims.sequences import SequenceGuess
    from nimatlas.kinds.piles.rules.defined import DefinedGame
    from nimatlas.kinds.subtraction.analysis.sweeps import SweepResult
    from nimatlas.mining.harder import Attacked
    from nimatlas.registry.verification import Verification
    from nimatlas.store.aside import Cleaned
    from nimatlas.store.diff import Difference
    from nimatlas.store.folder import Store
    from nimatlas.store.selections import Selection

GameText = str | Iterable[int] | Ruleset  # the last as `define` returns it
PositionText = str | Placed | Ruleset | Iterable[object]
PathText = str | os.PathLike[str]
_Answer = TypeVar("_Answer", bound=Answer)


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
    proof: bool = False,
    all_cases: bool = False,
    progress: Progress = silent,
) -> Answer:
    """Conjecture, attack and prove for one game or family.

    `proof` adds the proof to read. With `all_cases`, it also prints the cases that a long proof only counts.

    >>> solve("2,4,7").values.preperiod
    8
    """
    parsed = _game(game, piles, certificate)
    if to is not None and not takes(parsed.kind, "solve --to"):
        raise InputError("--to sets the reach of a search in an octal or a named heap game, or in Chomp.")
    question = replace(_question(misere, sequence, progress, _given(parsed, given)), to=to)
    return _argued(_saved(analysis_of(parsed).solve(parsed, question), certificate), proof, all_cases)


def check(
    game: GameText,
    formula: str | Callable[..., Any],
    *,
    misere: bool = False,
    sequence: str | None = None,
    piles: int | str | None = None,
    given: str | None = None,
    certificate: PathText | None = None,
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
    parsed = _game(game, piles, certificate)
    question = _question(misere, sequence, progress, _given(parsed, given))
    if not isinstance(formula, str):
        return _argued(_check_function(parsed, formula, question), proof, all_cases)
    analysis = lengths_of(parsed, formula, given) or analysis_of(parsed)
    return _argued(_saved(analysis.check(parsed, formula, question), certificate), proof, all_cases)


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
    finding = find(_store(results), conjecture)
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


def games() -> "pl.DataFrame":
    """The games that have a name. It is no part of the public API."""
    import polars as pl

    return pl.DataFrame(catalogue(), schema=["name", "kind", "moves", "rules"], orient="row")


def table(
    game: GameText,
    to: int | None = None,
    *,
    start: int | None = None,
    misere: bool = False,
    piles: int | None = None,
    progress: Progress = silent,
) -> "pl.DataFrame":
    """The win table and nim-values, from `start` to `to` inclusive. A family has a row for each n."""
    import polars as pl

    parsed = _game(game, piles)
    if to is None and not takes(parsed.kind, "table without --to"):
        raise InputError("Say where the table ends, as in --to 20.")
    last = sys.maxsize if to is None else to
    return pl.DataFrame(analysis_of(parsed).table(parsed, start, last, _question(misere, None, progress)))


def move(*positions: PositionText, misere: bool = False, progress: Progress = silent) -> "Advice":
    """The outcome and every winning move of a position, GAME:STATE, or of the sum of several.

    A position of a game from `define` is `game.at(5, 3)`, or the game and then its piles.

    >>> [good.say for good in move("1,3,4:12", "nim:5").winning_moves]
    ['take 2 from the pile of 5']
    """
    from nimatlas.playing.advice import advise
    from nimatlas.playing.positions import Position

    return advise(Position.parse(_positions(positions), progress), "misere" if misere else "normal")


def plot(
    game: GameText | PositionText,
    out: PathText,
    *,
    misere: bool = False,
    piles: int | None = None,
    given: str | None = None,
    blank: bool = False,
    progress: Progress = silent,
) -> Path:
    """Draw a game's P-positions, or the game graph of a position or a list of them, as PNG, SVG or PDF."""
    from nimatlas.claims.pictures import GraphPicture, Picture
    from nimatlas.playing import exact
    from nimatlas.playing.positions import Position
    from nimatlas.reporting.charts import figures
    from nimatlas.reporting.charts import pictures as charts

    items, file, question = (
        _positions([game], alone=True),
        Path(out),
        _question(misere, None, progress, given),
    )
    if file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"The name {quoted(file)} must end in .png, .svg or .pdf.")
    texts = [split_position(item) for item in items if isinstance(item, str)]
    require_room(file, [name for name, _ in texts])
    is_position = len(texts) < len(items) or any(state is not None for _, state in texts)
    parsed = None if is_position else _game(game if _is_game(game) else ",".join(map(str, items)), piles)
    if given is not None and (parsed is None or not takes(parsed.kind, "plot --given")):
        raise InputError("--given chooses the members in a family's picture. For other games, leave it out.")
    if parsed is None:
        picture: Picture = exact.picture(Position.parse(items), question.convention)
    else:
        picture = analysis_of(parsed).picture(parsed, question)
    if blank:
        if not isinstance(picture, GraphPicture):
            raise InputError("Only a game graph can be left blank: name a small position, such as nim:3,2,1.")
        picture = replace(picture, outcomes=[])
    write_whole(file, figures.encoded(charts.draw(picture), file.suffix.lower()))
    return file


def sweep(
    moves: int | str,
    max: int,
    *,
    sequence: str = "outcome",
    misere: bool = False,
    cores: int | None = None,
    out: PathText | None = None,
    keep: str = "rows",
    progress: Progress = silent,
) -> "SweepResult":
    """Solve every set of so many moves (or "all") within 1..max.

    With `out`, add records, a histogram and checksums there, and with `keep` "rows" a row for each game.
    """
    from nimatlas.kinds.subtraction.analysis import sweeps

    sets, question = sweeps.Sweep(sweeps.number_of_moves(moves), max), _question(misere, sequence, progress)
    name, kept = question.sequence or "outcome", keep.strip().lower()
    if kept not in ("rows", "totals"):
        raise InputError(f"A sweep keeps rows or totals, not {quoted(keep)}.")
    if out is None:
        return sweeps.solve(sets, question.convention, name, _cores(cores), progress)
    from nimatlas.studies.sweeps.folder import add_sweep
    from nimatlas.studies.sweeps.jobs import SweepSettings

    entry = SweepSettings.model_validate({"moves": moves, "max": max, "sequences": name, "keep": kept})
    return add_sweep(Path(out), entry, question.convention, _cores(cores), progress)


def run(
    config: PathText | None = None,
    *,
    results: PathText = DEFAULT_RESULTS,
    cores: int | None = None,
    only: str | None = None,
    profile: PathText | None = None,
    lean: bool = False,
) -> Path:
    """Run the whole workflow, and return the path of the report. `config` is a file, "quick" or "deep".

    `profile` is "slurm", or a folder with a Snakemake profile. `cores` is then the most jobs at once.
    With `lean`, or the config's key of that name, Lean checks each theorem.
    """
    from nimatlas.runner.launch import launch
    from nimatlas.runner.profiles import profile_options

    file = config_file(None if config is None else Path(config))
    if profile is None:
        options = ["--cores", str(_cores(cores))]
    else:
        options = profile_options(profile, None if cores is None else _cores(cores), Path(results))
    launch(file, Path(results), only and only.lower(), lean, options)
    return Path(results) / "report" / "index.html"


def init(folder: PathText = ".") -> Path:
    """Write a commented config.yaml, and return its path."""
    file = Path(folder) / "config.yaml"
    if os.path.lexists(file):
        raise InputError(f"{file} exists already, and was left as it is. Move it away to get a fresh one.")
    require_room(file)
    write_whole(file, DEFAULT_CONFIG.read_bytes())
    return file


def report(results: PathText = DEFAULT_RESULTS) -> Path:
    """Rebuild the report from the stored tables, and return the path of its first page."""
    from nimatlas.reporting.build import build
    from nimatlas.store.publishing import held

    with held(Path(results)) as store:
        return build(store)


def diff(
    before: PathText | None = None, after: PathText | None = None, *, results: PathText = DEFAULT_RESULTS
) -> "Difference":
    """The findings that were added, removed or changed from one results folder to another.

    With one folder, or with none and so in `results`, they are those of its last two runs.
    """
    from nimatlas.store.diff import difference

    if before is not None and after is not None:
        return difference(_store(before), _store(after))
    last = _store(before or after or results)
    return difference(last.previous(), last)


def clean(results: PathText = DEFAULT_RESULTS) -> "Cleaned":
    """Delete the shards and certificates that runs have set aside."""
    from nimatlas.store import publishing

    return publishing.clean(Path(results))


def verify(
    path: PathText = DEFAULT_RESULTS,
    *,
    all_rows: bool = False,
    lean: bool = False,
    cores: int | None = None,
    progress: Progress = silent,
) -> "Verification":
    """Re-check a certificate or a results folder. A very large sweep is sampled, unless `all_rows`.

    With `lean`, each theorem is then exported, and checked by Lean on so many `cores`.
    """
    ask_lean = None
    if lean:
        from nimatlas.lean import kernel
        from nimatlas.registry.lean import verdicts

        kernel.version()  # which says how to install Lean
        ask_lean = partial(verdicts, cores=_cores(cores), progress=progress)
    if Path(path).is_file():
        from nimatlas.registry.verification import verify_file

        return verify_file(Path(path), progress, ask_lean)
    if not Path(path).exists() and Path(path).suffix:
        raise InputError(f"There is no file {path}. `nimatlas solve GAME --certificate FILE` writes one.")
    from nimatlas.store.audit.folder import verify_store

    return verify_store(_store(path), all_rows, progress, ask_lean)


def scan(table: str, results: PathText = DEFAULT_RESULTS) -> "pl.LazyFrame":
    """One of the stored tables, for polars."""
    return _store(results).scan(table.lower())


def query(sql: str, results: PathText = DEFAULT_RESULTS) -> "pl.DataFrame":
    """The rows of one SELECT over the stored tables."""
    import polars as pl

    with stream(sql, results) as selection:
        return pl.DataFrame(selection.table())


def stream(sql: str, results: PathText) -> "AbstractContextManager[Selection]":
    _require_duckdb()
    from nimatlas.store.query import select

    return select(_store(results), sql)


def overview(results: PathText) -> str:
    _require_duckdb()
    from nimatlas.store import query

    return query.overview(_store(results))


def _require_duckdb() -> None:
    """On an older x86-64 processor, importing it ends the process with an illegal instruction."""
    from llvmlite.binding import get_host_cpu_features

    if not get_host_cpu_features().get("avx2", True):
        raise InputError(
            "SQL needs DuckDB, which needs a processor with AVX2. "
            "On this one, open the tables in Python with nimatlas.scan."
        )


def _game(game: GameText, piles: int | str | None, certificate: PathText | None = None) -> Ruleset:
    """A file for its certificate is refused now, before any work, if it may not be written."""
    if callable(game):
        raise InputError("A function is not yet a game: pass nimatlas.define(function, piles=...) instead.")
    if isinstance(game, Placed):
        raise InputError(f"{quoted(game)} is a position, which `move` and `plot` take. Pass the game alone.")
    parsed = game if _is_game(game) else parse_game(",".join(_texts([game])), piles)
    if parsed is game and number_of_piles(piles) == ANY:
        parsed = on_any_piles(parsed)
    if parsed is game and piles not in (None, count := getattr(game, "piles", None)):
        raise InputError(f"{quoted(game)} was defined for {count} piles, not {piles}: leave the number out.")
    if certificate is not None:
        require_room_for_certificate(Path(certificate), [game] if isinstance(game, str) else [])
    return parsed


def _is_game(item: object) -> TypeGuard[Ruleset]:
    return isinstance(getattr(type(item), "kind", None), str)


def _positions(items: Iterable[object], alone: bool = False) -> list[str | Placed]:
    """Each list is flattened, and a game is joined to the piles that follow it, unless it may be `alone`."""
    found: list[str | Placed] = []
    for item in (rest := iter(items)):
        if _is_game(item) and (state := next(rest, None)) is not None:
            found.append(Placed.of(item, [state]))
        elif _is_game(item) and not alone:
            raise InputError(
                f"{quoted(item)} is a game, and no position. Give its piles, as in game.at(5, 3)."
            )
        elif isinstance(item, Iterable) and not isinstance(item, str | Placed):
            found += _positions(item)
        else:
            found.append(item if isinstance(item, Placed) else str(item))
    return found


def _check_function(game: Ruleset, conjecture: object, question: Question) -> Judgement:
    from nimatlas.analysis.trials import judge_function

    if not callable(conjecture):
        raise InputError(f"A conjecture is a formula's text or a function, not {quoted(conjecture)}.")
    if not hasattr(analysis := analysis_of(game), "trials"):
        return analysis.check(game, "", question)  # which says why the kind has no formulas
    return judge_function(analysis.trials(game, question), conjecture, question)


def _texts(items: Iterable[object]) -> list[str]:
    """The items as text, with each list among them flattened."""
    lists = (item if isinstance(item, Iterable) and not isinstance(item, str) else [item] for item in items)
    return [str(text) for group in lists for text in group]


def _given(game: Ruleset, given: str | None) -> str | None:
    if given is not None and not takes(game.kind, "solve --given"):
        raise InputError(
            "--given narrows a claim about a family or a pile game. For other games, leave it out."
        )
    return given


def _question(misere: bool, sequence: str | None, progress: Progress, given: str | None = None) -> Question:
    name = sequence if sequence is None else sequence.strip().lower()
    if name not in (None, "outcome", "values"):
        raise InputError(f"The sequence is outcome or values, not {quoted(sequence)}.")
    return Question("misere" if misere else "normal", cast(SequenceName | None, name), progress, given)


def _cores(cores: int | None) -> int:
    if cores is not None and not 1 <= cores <= 4096:
        raise InputError(f"The number of cores must be from 1 to 4096, not {cores}.")
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or usable or 1


def _store(results: PathText) -> "Store":
    from nimatlas.store.folder import Store

    return Store.open(Path(results))


def _saved(answer: _Answer, file: PathText | None) -> _Answer:
    if file is not None and answer.certificate:
        write_whole(Path(file), answer.certificate.text().encode())
    return answer


def _argued(answer: _Answer, proof: bool, all_cases: bool) -> _Answer:
    if not (proof or all_cases):
        return answer
    from nimatlas.registry.arguments import proof_of

    return answer.with_proofs(proof_of(finding, all_cases) for finding in answer.findings)
