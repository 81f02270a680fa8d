"""How soon nimatlas gives up on a pile game, and what a certificate spares `move`.

`NIMATLAS_EARLIER` may name the `src` folder of an earlier release, to be timed beside this one.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from functools import reduce
from operator import xor
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import NIMATLAS, verdict
from benchmarks.piles import Brute
from nimatlas.api.reading import read_game

H = 10**12
OPEN = [
    ["three-row-chomp"],
    ["maharaja"],
    ["wythoff", "--piles", "3"],
    ["a,b,c -> a-1,b,c-3; a,b,c -> a-k,b-2*k,c-k if k<=2"],
    ["a,b -> a,b-2*k; a,b -> a-2*k,b-k if k<=2; a,b -> a-k,b; a,b -> a-k,b-k", "--misere"],
    ["a,b,c -> a,b,c-k; a,b,c -> a,b-3,c-1; a,b,c -> a-2*k,b-k,c-2*k; a,b,c -> a-k,b,c", "--misere"],
]
_EIGHT = "a,b,c,d,e,f,g,h"
OUT_OF_REACH = [
    ("moore(3)", 8, []),
    ("moore(7)", 8, []),
    ("wythoff", 8, []),
    ("maharaja", 2, []),
    ("maharaja", 2, ["nim:3"]),
    (f"{_EIGHT} -> a-k,b-i,c-j,d,e,f,g,h; {_EIGHT} -> a-k,b,c-l,d,e-m,f,g-r,h; cyclic", 8, []),
    ("a,b,c,d -> a-k,b-2*k,c,d; a,b,c,d -> a-1,b,c-3,d-k; a,b,c,d -> a-k,b-l,c,d if k<l; cyclic", 4, []),
]
SLOW = "a,b,c -> a,b-2*k,c-k if k<=2; a,b,c -> a-1,b-1,c; a,b,c -> a-2*k,b,c-k"


class Run(NamedTuple):
    status: int
    output: str
    errors: str
    seconds: float
    processor: float
    announced: float | None  # when it said that it was looking for a theorem


def timed(*arguments: object, source: str | None = None) -> Run:
    environment = os.environ | ({"PYTHONPATH": source} if source else {})
    started, before, announced, errors = time.perf_counter(), _processor(), None, ""
    command = [*NIMATLAS, *map(str, arguments)]
    with (
        tempfile.TemporaryFile("w+") as output,
        subprocess.Popen(command, stdout=output, stderr=subprocess.PIPE, env=environment, text=True) as child,
    ):
        for line in child.stderr or ():
            errors += line
            if announced is None and "looking for a theorem" in line:
                announced = time.perf_counter() - started
        status, seconds = child.wait(), time.perf_counter() - started
        output.seek(0)
        return Run(status, output.read(), errors, seconds, _processor() - before, announced)


def _processor() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _position(game: str, piles: int) -> str:
    return f"{game}:{','.join(str(H - 7 * k) for k in range(piles))}"


def run_open() -> bool:
    """The P-positions that an open answer lists are compared with brute force."""
    earlier, met = os.environ.get("NIMATLAS_EARLIER"), True
    for source in {None, earlier}:
        timed("solve", "maharaja", source=source)  # warms the compile cache
    for game in OPEN:
        run, rules = timed("solve", *game), read_game(game[0], 3 if "--piles" in game else None).text
        listed = re.search("smallest piles.*: (.*)", run.output)
        positions = [tuple(map(int, piles.split(","))) for piles in listed[1].split()] if listed else []
        is_right = bool(positions) and all(map(Brute(rules, "--misere" in game).is_p, positions))
        text = f"{' '.join(game)}: {run.output.split()[0]} in {run.processor:.1f} s of processor time"
        if earlier:
            old = timed("solve", *game, source=earlier)
            text += f", against {old.processor:.1f} s: ratio {run.processor / old.processor:.2f}"
            is_right &= old.output == run.output and run.processor <= old.processor / 2
        met &= verdict(text, is_right)
    return met


def run_moves() -> bool:
    timed("move", _position("maharaja", 2), "nim:3")  # warms the cache
    met = True
    for game, piles, others in OUT_OF_REACH:
        run = timed("move", _position(game, piles), *others, "--json")
        is_told = run.announced <= 3 if run.announced else run.seconds <= 3
        is_refused = run.status == 2 and not run.output and "\n  nimatlas solve " in run.errors
        said = f"announced after {run.announced:.1f} s" if run.announced else "not announced"
        met &= verdict(
            f"{' + '.join([game, *others])} on {piles} piles: {said}, refused after {run.seconds:.1f} s "
            f"({run.processor:.1f} s of processor time)",
            is_told and is_refused and run.seconds <= 20,
        )
    return _bouton() & _certified() & met


def _bouton() -> bool:
    run = timed("move", _position("nim", 8), "--misere", "--json")
    left = [move["to"][0].removeprefix("nim:").split(",") for move in json.loads(run.output)["winning_moves"]]
    is_right = bool(left) and not any(reduce(xor, map(int, piles)) for piles in left)
    return verdict(f"misère nim on 8 piles: {len(left)} winning moves, {run.processor:.1f} s", is_right)


def _certified() -> bool:
    """Moore's rule judges the first game's moves. Both games must get the moves that a search gives."""
    met = True
    for game, options, position in (
        ("moore(2)", ["--piles", 5], "moore(2):" + ",".join(map(str, (H, H, H, 5, 3)))),
        (SLOW, [], f"{SLOW}:{H},{H // 3},7"),
    ):
        with tempfile.TemporaryDirectory() as folder:
            if timed("solve", game, *options, "--certificate", file := Path(folder, "proof.json")).status:
                sys.exit(f"{game} was not solved.")
            sought, given = (
                timed("move", position, "--json"),
                timed("move", position, "--json", "--certificate", file),
            )
        old, new = (json.loads(run.output) for run in (sought, given))
        is_right = all(old[key] == new[key] for key in ("outcome", "winning_moves")) and not given.announced
        for move in new["winning_moves"] if options else ():
            piles = list(map(int, move["to"][0].rpartition(":")[2].split(",")))
            is_right &= all(sum(pile >> bit & 1 for pile in piles) % 3 == 0 for bit in range(H.bit_length()))
        met &= verdict(
            f"{game}: {len(new['winning_moves'])} winning moves, {given.processor:.1f} s with a certificate, "
            f"{sought.processor:.1f} s without",
            is_right and given.processor < sought.processor,
        )
    return met
