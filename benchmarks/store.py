"""`report` and `verify` of the default run's results, on two cores.

The yardstick is the source tree that NIMATLAS_BASELINE names, such as an earlier release's `src`, or else
this one on one core. Both must accept the same things, and paint the same charts. Each works on a copy.
"""

import os
import shutil
import tempfile
from pathlib import Path

from benchmarks.lean import default_run
from benchmarks.measuring import NIMATLAS, measure, verdict

MOST_OF_BASELINE, MOST_OF_ONE_CORE, MEGABYTES = 0.5, 0.65, 1100


def _charts(results: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (results / "report").rglob("*.png")}


def run() -> bool:
    baseline, met = os.environ.get("NIMATLAS_BASELINE"), True
    earlier, cores = ({"PYTHONPATH": baseline}, ()) if baseline else ({}, ("--cores", 1))
    with default_run() as results, tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old"), Path(folder, "new")
        shutil.copytree(results, old)
        shutil.copytree(results, new)
        for command in (("report", "--results"), ("verify",)):
            before = measure(*NIMATLAS, *command, old, *cores, environment=earlier)
            after = measure(*NIMATLAS, *command, new, "--cores", 2)
            is_same = (
                before.output == after.output if command == ("verify",) else _charts(old) == _charts(new)
            )
            ratio = after.seconds / before.seconds
            met &= verdict(
                f"{command[0]}: {after.seconds:.1f} s and {after.megabytes:.0f} MB, "
                f"beside {before.seconds:.1f} s and {before.megabytes:.0f} MB: {ratio:.2f}; "
                f"answers {'equal' if is_same else 'DIFFER'}",
                is_same
                and ratio <= (MOST_OF_BASELINE if baseline else MOST_OF_ONE_CORE)
                and after.megabytes <= MEGABYTES,
            )
    return met
