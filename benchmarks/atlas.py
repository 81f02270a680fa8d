"""Theorems in several parameters, and the pairs {a,b,n}: their time and reach, against the plain solver."""

import json
import random
import tempfile
from collections.abc import Mapping
from pathlib import Path

import nimatlas
from benchmarks.measuring import NIMATLAS, measure, verdict
from benchmarks.theorems import disagreements
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import Rejected
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.multifamily.analysis.members import CENSUS_MOVE, small_parameters, views_of
from nimatlas.kinds.subtraction.prove.periodicity import check_periodicity
from nimatlas.registry.notation import parse_game

ZHANG = "a >= 3 and a % 2 == 1 and c % 2 == 1 and c > (a-1)*(2*a+1)"
# family, condition, the share that it must reach, seconds
TARGETS = [
    ("a,b", None, 1, 10),
    ("a,2a,c", None, 1, 10),
    ("a,a+1,c", None, 1, 10),
    ("a,b,c", "c <= 2*a", 1, 10),
    ("a,b,a+b", None, 1, 20),
    ("a,b,a+b,2a+b", None, 1, 20),
    ("a,4a,c", None, 1, 240),
    ("a,6a,c", None, 1, 240),
    ("1,b,c", None, 1, 300),
    ("a,2a+1,3a,c", ZHANG, 1, 300),
    ("a,b,c", "c <= 4*a", 0.96, 300),
    ("2,b,c", None, 1, 240),
    ("3,b,c", None, 0.99, 240),
    ("4,b,c", None, 0.7, 240),
]
COMPARED = 20_000  # members of a family, of those with small moves
LARGEST_PAIR, PAIR_SECONDS, MEGABYTES = 32, 3600, 2000
EVERY_N, FAR = 150, 1000  # each n below the first, and a whole period of residues from the second on


def run() -> bool:
    met = True
    for game, given, least_share, seconds in TARGETS:
        options = ("--given", given) if given else ()
        took = measure(*NIMATLAS, "solve", game, "--sequence", "values", "--json", *options)
        answer = json.loads(took.output)
        share = answer["share"]["covered"] / answer["share"]["members"] if answer["share"] else 1
        compared, wrong = _compared(game, given, answer["cases"])
        met &= verdict(
            f"{{{game}}}{f' given {given}' if given else ''}: {answer['status']}, {share:.1%}, "
            f"{len(answer['cases'])} cases, {took.seconds:.1f} s, {took.megabytes:.0f} MB; "
            f"{wrong} of {compared:,} members disagree",
            share >= least_share
            and (least_share < 1 or answer["status"] == "proved")
            and took.seconds <= seconds
            and took.megabytes <= MEGABYTES
            and not wrong,
        )
    return met


def _compared(game: str, given: str | None, cases: list[Mapping[str, str]]) -> tuple[int, int]:
    """Small members lie on the regions' edges far more often than large ones do."""
    family = parse_game(game)
    members = small_parameters(family, views_of(family, given)[0], CENSUS_MOVE).tolist()
    members = random.Random(0).sample(members, min(COMPARED, len(members)))
    columns = dict(zip(family.parameters, zip(*members, strict=True), strict=True))
    met, compared, wrong = 0, 0, 0
    for case in cases:
        inside = Formula.parse(case["when"], family.parameters).holds(**columns)
        met += inside.astype(int)
        lengths = [
            Formula.parse(case[key], family.parameters) for key in ("preperiod", "period") if case[key]
        ]
        for row in inside.nonzero()[0] if lengths else ():
            at, moves = (
                dict(zip(family.parameters, members[row], strict=True)),
                family.member(members[row]).moves,
            )
            compared += 1
            try:
                check_periodicity(
                    moves, len(moves), False, Periodicity(*(length(**at) for length in lengths))
                )
            except Rejected:
                wrong += 1
    return compared, wrong + int((met != 1).sum())


def run_pairs() -> bool:
    with tempfile.TemporaryDirectory() as name:
        config, results = Path(name) / "pairs.yaml", Path(name) / "results"
        config.write_text(f"atlas: {{pairs: {LARGEST_PAIR}}}")
        whole = measure(*NIMATLAS, "run", "--config", config, "--results", results, "--cores", 2)
        verified = measure(*NIMATLAS, "verify", results)
        findings = nimatlas.scan("findings", results).collect().to_dicts()
    pairs = [finding for finding in findings if finding["study"] == "pairs"]
    proved = [finding for finding in pairs if finding["status"] == "proved"]
    print(*(finding["statement"].split(":")[0] for finding in findings if finding["study"] == "atlas"))
    met = verdict(
        f"{len(proved)} of {len(pairs)} pairs proved in {whole.seconds:.0f} s, {whole.megabytes:.0f} MB; "
        f"verified in {verified.seconds:.0f} s",
        len(proved) == len(pairs) and whole.seconds <= PAIR_SECONDS and whole.megabytes <= MEGABYTES,
    )
    ns = [*range(1, EVERY_N), *range(FAR, FAR + 2 * LARGEST_PAIR)]
    wrong = sum(
        len(
            disagreements(
                parse_game(finding["game"]), "values", False, json.loads(finding["claim"])["cases"], ns
            )
        )
        for finding in proved
    )
    return met & verdict(f"{len(ns) * len(proved):,} members solved plainly; {wrong} disagree", not wrong)
