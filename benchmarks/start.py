"""Small questions and a tiny sweep, beside `python -c "import numpy"`, on a fresh copy of the package.

The copy is as `pip install` or `make install` leaves it: with bytecode, and no compiled kernel. Each question
is timed as its first command, and must leave none. Answers are compared with the plain solvers'.
"""

import compileall
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import reduce
from itertools import combinations
from operator import xor
from pathlib import Path

import nimatlas
from benchmarks.measuring import NIMATLAS, verdict
from oracles import heap, subtraction

TURNS = 7  # of each command and the baseline, in turns; the quickest counts
MOST_RATIO, MOST_SWEEP_RATIO = 4, 3.6
SWEEP = "sweep --moves all --max 14 --sequence values --cores 1 --json"


def _periods(moves: list[int], misere: bool = False) -> list[str]:
    found = (subtraction.periodicity(moves, name, misere) for name in ("outcome", "values")[: 2 - misere])
    return [f"preperiod {preperiod} and period {period}" for preperiod, period in found]


def _rows(values: list[int]) -> list[str]:
    return [" ".join(f"{size} {'N' if value else 'P'} {value}" for size, value in enumerate(values))]


def _value(*values: int) -> list[str]:
    return [f"Its nim-value is {reduce(xor, values)}."]


def _heaps(name: str, count: int) -> list[int]:
    return heap.plain_values(heap.game(name), count)


QUESTIONS: dict[str, Callable[[], list[str]]] = {  # and what each must print
    "solve 1,3,4": lambda: _periods([1, 3, 4]),
    "table 1,3,4 --to 40": lambda: _rows(subtraction.symbols([1, 3, 4], 41, "values")),
    "move nim:5,4,3 kayles:10": lambda: _value(5, 4, 3, _heaps("kayles", 11)[10]),
    "solve 3,5,9,11,14 --misere": lambda: _periods([3, 5, 9, 11, 14], True),
    "check 1,2 'x % 3 == 0'": lambda: ["[proved]"],
    "solve kayles": lambda: ["preperiod 71 and period 12"],  # Guy and Smith
    "table grundy --to 40": lambda: _rows(_heaps("grundy", 41)),
    "move 0.6:31": lambda: _value(_heaps("0.6", 32)[31]),
    "move wythoff:6,10": lambda: ["is P"],  # Wythoff
    "--help": lambda: ["Commands:"],
}


def _timed(command: list[str], folder: Path) -> tuple[float, str]:
    usual = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    usual["OPENBLAS_NUM_THREADS"] = "1"  # as on one core: otherwise only the baseline would start threads
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=usual, capture_output=True, text=True, check=True)
    return time.perf_counter() - started, " ".join(done.stdout.split())


def _beside_numpy(line: str, folder: Path) -> tuple[float, float, float, str]:
    """Its first time and its quickest, as ratios; that of numpy in seconds; and what it prints."""
    commands = [*NIMATLAS, *shlex.split(line)], [sys.executable, "-c", "import numpy"]
    ours, theirs = zip(
        *([_timed(command, folder) for command in commands] for _ in range(TURNS)), strict=True
    )
    baseline = min(theirs)[0]
    return ours[0][0] / baseline, min(ours)[0] / baseline, baseline, ours[0][1]


def _sums(largest: int) -> list[int]:
    sets = [moves for size in range(largest) for moves in combinations(range(1, largest + 1), size + 1)]
    return [len(sets), *map(sum, zip(*(subtraction.periodicity(s, "values") for s in sets), strict=True))]


def run() -> bool:
    met = True
    with tempfile.TemporaryDirectory() as name:
        folder, ignored = Path(name), shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(nimatlas.__file__).parent, folder / "nimatlas", ignore=ignored)
        compileall.compile_dir(folder, quiet=1)
        installed = set(folder.rglob("*"))
        for line, expected in QUESTIONS.items():
            first, best, baseline, printed = _beside_numpy(line, folder)
            is_right, is_cold = (
                all(part in printed for part in expected()),
                set(folder.rglob("*")) == installed,
            )
            met &= verdict(
                f"{line}: {best:.1f}x numpy's {baseline:.2f} s, and {first:.1f}x at first; "
                f"{'nothing' if is_cold else 'SOMETHING'} compiled, "
                f"answer {'right' if is_right else 'WRONG'}",
                is_right and is_cold and best <= MOST_RATIO,
            )
        first, best, baseline, printed = _beside_numpy(SWEEP, folder)
        is_right = [json.loads(printed)[key] for key in ("games", "preperiod_sum", "period_sum")] == _sums(14)
        return met & verdict(
            f"{SWEEP}: {best:.1f}x numpy's {baseline:.2f} s, and {first * baseline:.1f} s at first, "
            f"to compile; checksums {'equal' if is_right else 'DIFFER'}",
            is_right and best <= MOST_SWEEP_RATIO,
        )
