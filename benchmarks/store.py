"""`report` and `verify` of the default run's results, on two cores.

The yardstick is the source tree that NIMATLAS_BASELINE names, such as an earlier release's `src`, or else
this one on one core. Each works on a copy. Both must accept the same things and write the same files.
Those whose bytes differ are listed, and only another source tree may have any.
"""

import os
import shutil
import tempfile
from pathlib import Path

from benchmarks.lean import default_run
from benchmarks.measuring import NIMATLAS, Measured, measure, verdict

MOST_OF_BASELINE, MOST_OF_ONE_CORE, MEGABYTES = 0.5, 0.65, 1000


def run() -> bool:
    baseline = os.environ.get("NIMATLAS_BASELINE")
    earlier, cores = ({"PYTHONPATH": baseline}, ()) if baseline else ({}, ("--cores", 1))
    most = MOST_OF_BASELINE if baseline else MOST_OF_ONE_CORE
    with default_run() as results, tempfile.TemporaryDirectory() as folder:
        old, new = (Path(shutil.copytree(results, f"{folder}/{name}")) for name in ("old", "new"))
        before = measure(*NIMATLAS, "verify", old, *cores, environment=earlier)
        after = measure(*NIMATLAS, "verify", new, "--cores", 2)
        met = _compared("verify", before, after, most, before.output == after.output)
        before = measure(*NIMATLAS, "report", "--results", old, *cores, environment=earlier)
        after = measure(*NIMATLAS, "report", "--results", new, "--cores", 2)
        theirs, ours = _files(old / "report"), _files(new / "report")
    changed = sorted(name for name in theirs.keys() | ours if theirs.get(name) != ours.get(name))
    print(f"{len(changed)} of the report's {len(ours)} files differ", *changed[:20], sep="\n  ")
    is_right = theirs.keys() == ours.keys() if baseline else not changed
    return _compared("report", before, after, most, is_right) and met


def _files(folder: Path) -> dict[str, bytes]:
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def _compared(name: str, before: Measured, after: Measured, most: float, is_right: bool) -> bool:
    ours, theirs = (f"{one.seconds:.1f} s and {one.megabytes:.0f} MB" for one in (after, before))
    ratio = after.seconds / before.seconds
    return verdict(
        f"{name}: {ours}, beside {theirs}: {ratio:.2f} of the time, against {most}"
        + "; WRONG" * (not is_right),
        is_right and ratio <= most and after.megabytes <= MEGABYTES,
    )
