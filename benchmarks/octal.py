"""Octal games on one core, in CPU seconds, beside two peers.

NIMATLAS_OGSOLVE names the executable `ogsolve` of beling/impartial-games, and NIMATLAS_OCTAL_ANALYZE
the executable `analyze` of tczajka/octal-games. Our long runs are whole processes, start-up included.
"""

import json
import os
import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.measuring import measure, verdict
from nimatlas.kinds.heap.analysis.certificates import claim_of
from nimatlas.kinds.heap.analysis.periods import searched
from nimatlas.kinds.heap.notation import parse_heap_game
from nimatlas.kinds.heap.prove.checker import check

POWER = 20
LARGEST = {"0.6": [671_288, 302], "grundy": [763_622, 231]}  # the first heap with the largest value
SUM_OF_POINT_SIX = 119_235_220  # over the heaps below 2^20
PERIODS = {"0.16": (105_351, 149_459), "0.56": (326_640, 144), "0.127": (46_578, 4)}
LONG_PERIODS = {"0.376": (2_268_248, 4), "0.354": (10_061_916, 1180)}
OGS_METHODS = ("rcs", "rc2", "rc2s")


def run() -> bool:
    kayles = parse_heap_game("kayles")
    check(kayles, claim_of(searched(kayles, None)))  # compiles, or loads the cache
    met = [_period(code, known, None, 1) for code, known in PERIODS.items()]
    met += [_long_table(text) for text in LARGEST]
    met += [_period(code, known, 2**25, 60) for code, known in LONG_PERIODS.items()]
    return all(met)


def _period(code: str, known: tuple[int, int], last: int | None, allowed: int) -> bool:
    game, started = parse_heap_game(code), time.process_time()
    claim = claim_of(searched(game, last))
    found = time.process_time()
    check(game, claim)
    right = claim.values.periodicity == known
    return verdict(
        f"{code}: the period {'is' if right else 'is NOT'} the published one, found in "
        f"{found - started:.2f} s (at most {allowed}), and checked in {time.process_time() - found:.2f} s",
        right and found - started <= allowed,
    )


def _long_table(text: str) -> bool:
    before = _child_seconds()
    ours = json.loads(measure(sys.executable, "-m", "benchmarks.octal", text).output)
    seconds = _child_seconds() - before
    peers = [*_ogs(text, ours), *_analyze(text, ours)]
    right = ours["largest"] == LARGEST[text] and (text != "0.6" or ours["sum"] == SUM_OF_POINT_SIX)
    right &= all(same for _, _, same in peers)
    times = (
        ", ".join(f"{name} {theirs:.1f} s" for name, theirs, _ in peers) or "NO PEER, so speed is not judged"
    )
    return verdict(
        f"{text} to 2^{POWER}: {seconds:.1f} s; {times}; answers {'agree' if right else 'DIFFER'}",
        right and all(seconds <= theirs for _, theirs, _ in peers),
    )


def _peer(variable: str) -> str | None:
    if os.access(path := os.environ.get(variable, ""), os.X_OK):
        return path
    print(f"absent {variable} names no executable, so that peer is left out", flush=True)
    return None


def _ogs(text: str, ours: dict) -> Iterator[tuple[str, float, bool]]:
    if text != "grundy" and (program := _peer("NIMATLAS_OGSOLVE")):  # it has only octal codes
        for method in OGS_METHODS:
            before = _child_seconds()
            output = measure(program, text, "-m", method, "-n", 2**POWER).output
            yield f"ogs {method}", _child_seconds() - before, f"checksum: {ours['fletcher']:X}\n" in output


def _analyze(text: str, ours: dict) -> Iterator[tuple[str, float, bool]]:
    """It reports at each power of two, and is stopped at ours."""
    if program := _peer("NIMATLAS_OCTAL_ANALYZE"):
        before = _child_seconds()
        with subprocess.Popen(
            [program, text.removeprefix("0")], stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                line = next((line for line in process.stdout if line.startswith(f"n=2^{POWER} ")), "")
            finally:
                process.kill()
        largest = re.search(r"G\[(\d+)\]=(\d+)", line)
        same = bool(largest) and list(map(int, largest.groups())) == ours["largest"]
        yield "octal-games", _child_seconds() - before, same


def _child_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    values = searched(parse_heap_game(sys.argv[1]), 2**POWER).values.astype(np.int64)
    sums = values.cumsum() % 2**16
    answer = {
        "sum": int(values[:-1].sum()),
        "largest": [int(values.argmax()), int(values.max())],
        "fletcher": int(sums.sum() % 2**16 << 16 | sums[-1]),
    }
    print(json.dumps(answer))
