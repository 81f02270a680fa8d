"""The share of all three-move sets up to 200 that the atlas of `deep` proves, against the plain solver.

`NIMATLAS_RESULTS` may name a finished run. Otherwise only that study is run.
"""

import json
import os
import random
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np

import nimatlas
from benchmarks.measuring import NIMATLAS, measure, verdict
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import Rejected
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.subtraction.prove.periodicity import check_periodicity

AIM, SAMPLED = 0.9, 5000


def run() -> bool:
    with tempfile.TemporaryDirectory() as name:
        if not (results := os.environ.get("NIMATLAS_RESULTS")):
            results = str(Path(name) / "results")
            took = measure(
                *NIMATLAS, "run", "--config", "deep", "--only", "atlas", "--results", results, "--cores", 2
            )
            print(f"The atlas took {took.seconds:.0f} s and {took.megabytes:.0f} MB.")
        rows = nimatlas.scan("findings", results).collect().to_dicts()
    claims = [json.loads(row["claim"]) | row for row in rows if row["study"] in ("atlas", "pairs")]
    [counted] = [claim for claim in claims if claim["kind"] == "coverage"]
    for row in counted["theorems"]:
        title = f"{{{row['game']}}}" if row["game"] else "the pairs"
        title += f" given {row['given']}" if row["given"] else ""
        print(f"  {title}: {row['covers']:,}, of which {row['adds']:,} are new")
    sets = random.Random(0).sample(list(combinations(range(1, counted["largest_move"] + 1), 3)), SAMPLED)
    stated = [one for claim in claims if claim.get("cases") for one in _stated(claim, np.array(sets))]
    share, seen = counted["covered"] / counted["sets"], len({moves for moves, _ in stated}) / SAMPLED
    wrong = sum(not _is_true(*one) for one in set(stated))
    return verdict(
        f"{share:.1%} of {counted['sets']:,} sets, and {counted['scaled']:,} more multiples; "
        f"{seen:.1%} of a sample of {SAMPLED:,}, of which {wrong} disagree",
        share >= AIM and abs(share - seen) < 0.02 and not wrong,
    )


def _stated(claim: dict, sets: np.ndarray) -> list[tuple[tuple[int, ...], Periodicity]]:
    """The lengths that a finding's own conditions give the sets, with no use of its certificate."""
    family, found = Sets.read(claim["game"]), []
    rows, letters = np.array([low for low, _ in family.spans]), family.parameters
    if len(rows) != 3:
        return []
    if len(letters) == 1:
        values = sets.reshape(-1, 1)
        sets = sets.repeat(3, axis=0)
    else:
        values = np.rint((sets - rows[:, 0]) @ np.linalg.pinv(rows[:, 1:]).T).astype(np.int64)
    moves = values @ rows[:, 1:].T + rows[:, 0]
    inside = ((np.sort(moves) if len(letters) == 1 else moves) == sets).all(axis=1)
    values, sets = values[inside], sets[inside]
    for case in (case for case in claim["cases"] if case["status"] == "proved" and len(sets)):
        for row in np.flatnonzero(
            Formula.parse(case["when"], letters).holds(**dict(zip(letters, values.T, strict=True)))
        ):
            at = dict(zip(letters, values[row].tolist(), strict=True))
            lengths = (Formula.parse(case[key], letters)(**at) for key in ("preperiod", "period"))
            found.append((tuple(sets[row].tolist()), Periodicity(*lengths)))
    return found


def _is_true(moves: tuple[int, ...], lengths: Periodicity) -> bool:
    try:
        check_periodicity(moves, len(moves), False, lengths)
    except Rejected:
        return False
    return True
