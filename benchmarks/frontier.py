"""What the frontier's conjectures cost beside solving, and that a shard's memory does not grow with it."""

import json
import sys
import time
from collections.abc import Callable
from functools import cache
from math import comb, gcd
from unittest.mock import patch

from benchmarks.measuring import measure, verdict
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks
from nimatlas.mining.sets import screening
from nimatlas.mining.sets.grammar import WARD, Fact
from nimatlas.mining.sets.stated import statement_of
from nimatlas.runner.shipped import config_file
from nimatlas.studies.config import read_config
from nimatlas.studies.sweeps.screens import SCREEN

LARGEST = 2000
MOST_SHARE = 0.25  # of the time that solving takes
_SHARD = """
import json, sys
from nimatlas.studies.sweeps.screens import screen_shard
list(screen_shard(None, *json.loads(sys.argv[1])))
"""


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def run() -> bool:
    jobs = read_config(config_file("frontier")).jobs()["conjectures"]
    names = next(job for job in jobs if job.task is SCREEN).settings["conjectures"]
    statements, ranks = list(map(statement_of, names)), Ranks(3, comb(LARGEST - 1, 3), comb(LARGEST, 3))
    on_lengths = [statement for statement in statements if not isinstance(statement.conclusion, Fact)]
    screening.screened(statements, [Ranks(3, ranks.start, ranks.start + 10_000)])  # compiles

    with patch.object(screening, "lengths_of", cache(screening.lengths_of)):
        whole = _seconds(lambda: screening.screened(statements, [ranks]))
        testing = _seconds(lambda: screening.screened(statements, [ranks]))
        lengths = _seconds(lambda: screening.screened(on_lengths, [ranks]))
        [ward] = screening.screened([WARD], [ranks])
    games = zip(ranks.sets().tolist(), screening.lengths_of(ranks, "values")[1].tolist(), strict=True)
    sums = (((a + b, a + c, b + c), period) for (a, b, c), period in games if c != a + b)
    right = ward.met == sum(p == gcd(*(s for s in totals if s % p == 0)) for totals, p in sums)
    each, solving = 1e9 / ranks.games, whole - testing
    cheap = verdict(
        f"c = {LARGEST}: solving takes {solving * each:.0f} ns a set, and {len(statements)} conjectures "
        f"{testing * each:.0f} ns; the {len(on_lengths)} on lengths take {lengths * each:.0f} ns",
        right and testing <= MOST_SHARE * solving,
    )

    start = comb(1100, 3)
    few, many = (
        measure(sys.executable, "-c", _SHARD, json.dumps([[[3, start, start + sets]], names])).megabytes
        for sets in (2 * 10**6, 10**7)
    )
    flat = verdict(
        f"a shard of 2 million sets takes {few:.0f} MB, and of 10 million {many:.0f} MB", many < 1.2 * few
    )
    return cheap and flat
