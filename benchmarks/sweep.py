"""`nimatlas sweep` on one core beside the C baseline, in turns, with the compile cache warm."""

import json
import platform
import shutil
import tempfile
from math import comb
from pathlib import Path

import psutil
from llvmlite.binding import get_host_cpu_features

from benchmarks.measuring import NIMATLAS, Measured, measure, verdict

TURNS = 3  # of nimatlas, one before the baseline and the others after; the quickest counts
# moves, largest move, sequence, and the ratio that must be reached
SWEEPS = (
    (3, 360, "values", 20),
    ("all", 25, "outcome", 8),
    ("all", 25, "values", 8),
    (4, 128, "values", 6),
)
WITH_ROWS, TWO_CORES = 6, 1.8
LONG_SWEEP = ("all", 30, "outcome")


def sweep(moves: object, largest: int, sequence: str, *options: object, **environment: str) -> Measured:
    asked = ("--moves", moves, "--max", largest, "--sequence", sequence, "--json")
    return measure(*NIMATLAS, "sweep", *asked, *(options or ("--cores", 1)), environment=environment)


def checksums(run: Measured) -> list[int]:
    return [json.loads(run.output)[key] for key in ("games", "period_sum", "preperiod_sum")]


def cycles_a_heap(moves: int | str, largest: int, run: Measured, start_up: float) -> float:
    """At the nominal clock, for the heaps that any solver must compute: preperiod + period + max(S)."""
    counts = {
        top: 2 ** (top - 1) if moves == "all" else comb(top - 1, moves - 1) for top in range(1, largest + 1)
    }
    heaps = sum(checksums(run)[1:]) + sum(top * count for top, count in counts.items())
    return (run.seconds - start_up) * psutil.cpu_freq().current * 1e6 / heaps


def run() -> bool:
    if not shutil.which("cc"):
        return verdict("the baseline needs a C compiler, cc", False)
    met = True
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder) / "sweep"
        measure("cc", "-O3", "-march=native", Path(__file__).with_name("sweep.c"), "-o", baseline)
        plain = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2", "NUMBA_CACHE_DIR": folder}
        is_wider = platform.machine() == "x86_64" and get_host_cpu_features().get("avx512f")
        processors = {"": {}, "with AVX2 only ": plain} if is_wider else {"": {}}
        start_up = min(sweep("all", 14, "values") for _ in range(3)).seconds
        print(f"       start-up {start_up:.2f} s; clock {psutil.cpu_freq().current:.0f} MHz")
        for moves, largest, sequence, target in SWEEPS:
            ours = {
                name: [sweep(moves, largest, sequence, **environment)]
                for name, environment in processors.items()
            }
            c = measure(baseline, 0 if moves == "all" else moves, largest, sequence)
            for name, environment in processors.items():
                ours[name] += [sweep(moves, largest, sequence, **environment) for _ in range(TURNS - 1)]
            targets = dict.fromkeys(ours, target)
            if (moves, largest, sequence) == SWEEPS[0][:3]:
                ours["with --out "] = [sweep(*SWEEPS[0][:3], "--cores", 1, "--out", Path(folder) / "rows")]
                targets["with --out "] = WITH_ROWS
            for name, runs in ours.items():
                best, same = (
                    min(runs),
                    all(checksums(run) == list(map(int, c.output.split())) for run in runs),
                )
                met &= verdict(
                    f"{moves} moves up to {largest}, {sequence}: C {c.seconds:.1f} s, "
                    f"{name}{best.seconds:.1f} s ({c.seconds / best.seconds:.1f}x), {best.megabytes:.0f} MB, "
                    f"{cycles_a_heap(moves, largest, best, start_up):.1f} cycles a heap, "
                    f"checksums {'equal' if same else 'DIFFER'}",
                    same and c.seconds >= targets[name] * best.seconds,
                )
    one, two = (sweep(*LONG_SWEEP, "--cores", cores) for cores in (1, 2))
    return met & verdict(
        f"all moves up to {LONG_SWEEP[1]}, {LONG_SWEEP[2]}: one core {one.seconds:.1f} s, "
        f"two {two.seconds:.1f} s ({one.seconds / two.seconds:.2f}x)",
        one.output == two.output and one.seconds >= TWO_CORES * two.seconds,
    )
