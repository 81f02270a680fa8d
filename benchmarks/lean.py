"""How many theorems Lean accepts, and how quickly. `$NIMATLAS_RESULTS` may name a finished default run."""

import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path

import yaml

from benchmarks.measuring import NIMATLAS, measure, verdict
from nimatlas.lean import kernel
from nimatlas.runner.shipped import DEFAULT_CONFIG, config_file

SHARE, SECONDS, MEGABYTES, FAMILY_SECONDS = 0.9, 1200, 4000, 20
SAMPLE = 200


@contextmanager
def default_run() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        if not (results := os.environ.get("NIMATLAS_RESULTS")):
            measure(*NIMATLAS, "run", "--config", DEFAULT_CONFIG, "--results", results := f"{folder}/results")
        yield Path(results)


def run() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        export = measure(*NIMATLAS, "solve", "1,n,n+1", "--lean", file := f"{folder}/family.lean")
        check = measure(kernel.program(), file)
    met = verdict(
        f"{{1,n,n+1}}: solved and exported in {export.seconds:.1f} s, checked in {check.seconds:.1f} s",
        export.seconds + check.seconds <= FAMILY_SECONDS,
    )
    with default_run() as results:
        return met & _verified("the default run", results, SECONDS, MEGABYTES)


def run_census() -> bool:
    """The normal outcomes of a seeded sample of the deep config's families. Only the share has a target."""
    census = yaml.safe_load(config_file("deep").read_text())["families"]["census"] | {"sample": SAMPLE}
    with tempfile.TemporaryDirectory() as folder:
        study = {"census": census, "conventions": "normal", "sequences": "outcome"}
        (config := Path(folder) / "census.yaml").write_text(yaml.dump({"families": study}))
        measure(*NIMATLAS, "run", "--config", config, "--results", results := Path(folder) / "results")
        return _verified(f"{SAMPLE} families", results)


def _verified(name: str, results: Path, seconds: float = inf, megabytes: float = inf) -> bool:
    whole = measure(*NIMATLAS, "verify", results, "--lean", "--cores", 2, "--json", statuses=(0, 1))
    theorems = json.loads(whole.output)["lean"]
    counts = Counter(theorem["status"] for theorem in theorems)
    partial = sum(theorem["status"] == "accepted" and bool(theorem["left_out"]) for theorem in theorems)
    for theorem in theorems:
        if theorem["reason"] or theorem["left_out"]:
            said = theorem["reason"] or f"leaves out {theorem['left_out']}"
            print(f"       {theorem['game']}, {theorem['convention']}: {theorem['status']}: {said}")
    return verdict(
        f"{name}: Lean accepts {counts['accepted']} of {len(theorems)} ({partial} with a part left out) "
        f"and rejects {counts['rejected']}, in {whole.seconds:.0f} s, {whole.megabytes:.0f} MB",
        counts["accepted"] >= SHARE * len(theorems)
        and not counts["rejected"]
        and whole.seconds <= seconds
        and whole.megabytes <= megabytes,
    )
