"""Attack one conjecture with more effort or another seed: a finding of a run, or a condition on sets."""

from dataclasses import dataclass, replace

from nimatlas.claims.answers import Answer
from nimatlas.claims.findings import Finding, Worded
from nimatlas.claims.notes import Replay
from nimatlas.claims.subject import Subject
from nimatlas.errors import InputError
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep, number_of_moves
from nimatlas.mining.evidence import Evidence
from nimatlas.mining.findings import Verdict, worded
from nimatlas.mining.loop import judged
from nimatlas.mining.sets import conditions, stated
from nimatlas.mining.table import Effort, table_named
from nimatlas.progress import Progress

MOST_EFFORT = 100_000  # percent
_SWEPT_SETS = 50_000  # at most, before the search


@dataclass(frozen=True, kw_only=True)
class Attacked(Answer):
    """What became of a conjecture under `attack`."""

    statement: str
    counterexample: dict[str, int] | None
    support: int | None
    tested: str | None


def effort_of(percent: int, seed: int, progress: Progress) -> Effort:
    if not 1 <= percent <= MOST_EFFORT or seed < 0:
        raise InputError(f"The effort is a percentage from 1 to {MOST_EFFORT:,}, and a seed is at least 0.")
    return Effort(percent, seed, progress)


def again(finding: Worded, replay: Replay | None, effort: Effort) -> Attacked:
    """Only the cases of this attack count: the stored ones are not tried again."""
    if finding.status != "checked":
        raise InputError(f"{finding.id} is {finding.status}, and only what is checked can be attacked.")
    table = replay and table_named(replay.table, replay.settings)
    if not (replay and table and (statement := table.statement(replay.premises, replay.conclusion))):
        raise InputError(
            f"{finding.id} is no statement of this release's miner. Its page has the command that repeats it."
        )
    subject = Subject(finding.kind, finding.game, finding.convention, finding.title)
    judged(table, evidence := Evidence(statement), None, effort)
    said = subject.states(finding.topic, finding.statement, {}, finding.latex)
    return _answer(worded(table, Verdict(evidence, said)).finding)


def on_sets(condition: str, given: str | None, moves: object, effort: Effort) -> Attacked:
    """The small sets come first, in order, so that a small counterexample is the least."""
    size = number_of_moves(moves)
    sweep = Sweep(size, size or 1)
    while sweep.largest < 200 and (wider := replace(sweep, largest=sweep.largest + 1)).games <= _SWEPT_SETS:
        sweep = wider
    return _answer(conditions.judged_on(sweep, *stated.read(sweep, condition, given), effort=effort).finding)


def _answer(found: Finding) -> Attacked:
    said = {name: getattr(found, name) for name in ("statement", "counterexample", "support", "tested")}
    return Attacked(findings=(found,), **said)
