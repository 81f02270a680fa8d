"""Run one target under atheris. A fault is saved and the run goes on; the exit status is then 1."""

import argparse
import importlib
import os
import re
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from hashlib import sha256
from pathlib import Path
from random import Random
from types import ModuleType

import atheris

import nimatlas
from fuzz import TARGETS
from fuzz.verdicts import verdict

_LONGEST_INPUT = 20_000  # bytes
_MEGABYTES = 2048
_POOL = 60  # accepted inputs
_HUNG = 120  # seconds in one call of compiled code, which no signal interrupts


class Slow(BaseException):
    """One input took more CPU time than its target allows. No handler in the product catches this."""


class Campaign:
    def __init__(self, target: ModuleType, seconds: float, folder: Path) -> None:
        self.target, self.folder = target, folder
        self.end, self.start = time.monotonic() + seconds, time.process_time()
        self.counts, self.seen = Counter[str](), set[str]()
        self.accepted = list(target.SEEDS)

    def mutate(self, data: bytes, most: int, seed: int) -> bytes:
        """Most of libFuzzer's corpus is refused, so half of the inputs start from one that was accepted."""
        chance = Random(seed)
        data = chance.choice(self.accepted) if chance.random() < 0.5 else data
        return (
            atheris.Mutate(data, most) if chance.random() < 0.25 else self.target.mutate(data, chance)[:most]
        )

    def execute(self, data: bytes) -> None:
        try:
            signal.setitimer(signal.ITIMER_PROF, self.target.SECONDS)
            try:
                result = verdict(self.target, data)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
            self.counts[result] += 1
            if result == "accepted":
                self._remember(data)
        except (Exception, Slow) as fault:
            self._keep(data, fault)
        if time.monotonic() > self.end:
            self._finish()

    def _remember(self, data: bytes) -> None:
        """The seeds stay, and a newer input takes the place of an older one."""
        place = len(self.target.SEEDS) + hash(data) % _POOL
        self.accepted[place : place + 1] = [data]

    def _keep(self, data: bytes, fault: BaseException) -> None:
        """One input for each place at which a fault shows."""
        self.counts["slow" if isinstance(fault, Slow) else "faults"] += 1
        lines = traceback.format_exception(fault, limit=-12)
        if (place := "".join(lines[:-1])) not in self.seen:
            self.seen.add(place)
            file = self.folder / f"fault-{sha256(data).hexdigest()[:12]}"
            file.write_bytes(data)
            file.with_suffix(".txt").write_text("".join(lines), errors="backslashreplace")
            print(f"FAULT {file}: {lines[-1][:200]!r}", file=sys.stderr)

    def _finish(self) -> None:
        counts = ", ".join(
            f"{self.counts[name]:,} {name}" for name in ("accepted", "refused", "slow", "faults")
        )
        seconds, peak = time.process_time() - self.start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(
            f"{self.counts.total():,} executions, {seconds:.0f} s of CPU, {peak // 1024} MB: {counts}",
            flush=True,
        )
        os._exit(bool(self.seen))  # libFuzzer never returns


def _interrupt(*_: object) -> None:
    raise Slow


def _instrumented(name: str) -> ModuleType:
    """numba cannot compile instrumented bytecode, so the modules that use it are left as they are."""
    root = Path(nimatlas.__file__).parent
    is_compiled = re.compile(rb"numba|@jit|@kernel").search
    compiled = [file for file in root.rglob("*.py") if is_compiled(file.read_bytes())]
    excluded = [".".join(file.relative_to(root.parent).with_suffix("").parts) for file in compiled]
    with atheris.instrument_imports(include=["nimatlas"], exclude=excluded):
        target = importlib.import_module(f"fuzz.{name}")
        for seed in target.SEEDS:  # the product imports and compiles some parts only when it needs them
            target.judge(seed)
    return target


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", type=float)
    parser.add_argument("--out", type=Path, default=Path("data/fuzz"), help="for the corpus and the faults")
    arguments = parser.parse_args()
    target, folder = _instrumented(arguments.target), arguments.out / arguments.target
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.SEEDS):
        (corpus / f"seed-{number}").write_bytes(seed)
    signal.signal(signal.SIGPROF, _interrupt)
    campaign = Campaign(target, arguments.seconds, folder)
    options = {"max_len": _LONGEST_INPUT, "len_control": 0, "rss_limit_mb": _MEGABYTES, "timeout": _HUNG}
    options |= {"mutate_depth": 2, "artifact_prefix": f"{folder}/"}
    flags = [f"-{name}={value}" for name, value in options.items()]
    atheris.Setup([sys.argv[0], *flags, str(corpus)], campaign.execute, custom_mutator=campaign.mutate)
    atheris.Fuzz()


main()
