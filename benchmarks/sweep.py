"""`nimatlas sweep` on one core beside the C baseline, in turns, with the compile cache warm."""

import json
import shutil
import tempfile
from pathlib import Path

from benchmarks.measuring import NIMATLAS, measure, verdict

TURNS = 2


def run() -> bool:
    if not shutil.which("cc"):
        return verdict("the baseline needs a C compiler, cc", False)
    met = True
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder) / "sweep"
        measure("cc", "-O3", "-march=native", Path(__file__).with_name("sweep.c"), "-o", baseline)
        measure(*NIMATLAS, "sweep", "--moves", 3, "--max", 9)
        for sequence in ("outcome", "values"):
            ours = (
                *NIMATLAS,
                "sweep",
                "--moves",
                3,
                "--max",
                256,
                "--sequence",
                sequence,
                "--json",
                "--cores",
            )
            turns = [
                (measure(baseline, 3, 256, sequence), measure(*ours, 1), measure(*ours, 2))
                for _ in range(TURNS)
            ]
            c, one, two = map(min, zip(*turns, strict=True))
            sums = [
                [json.loads(run.output)[key] for key in ("games", "period_sum", "preperiod_sum")]
                for run in (one, two)
            ]
            same = sums == [list(map(int, c.output.split()))] * 2
            met &= verdict(
                f"3 moves up to 256, {sequence}: C {c.seconds:.1f} s, one core {one.seconds:.1f} s "
                f"({c.seconds / one.seconds:.1f}x), two cores {two.seconds:.1f} s, {one.megabytes:.0f} MB, "
                f"checksums {'equal' if same else 'DIFFER'}",
                same and one.seconds <= c.seconds,
            )
    return met
