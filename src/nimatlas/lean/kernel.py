"""Has Lean check a file. It is accepted if Lean ends without an error, and `main` has no axiom of its own."""

import json
import os
import re
import shutil
import signal
import subprocess
from typing import Literal, NamedTuple

from nimatlas.errors import InputError, RunError, shortened

STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
MOST_MEGABYTES = 4000
_USUAL_MEGABYTES = 1800  # all but the largest files stay within this
_AXIOMS = re.compile(r"'main' (?:does not depend on any axioms|depends on axioms: \[(.*)\])", re.DOTALL)


class Verdict(NamedTuple):
    status: Literal["accepted", "rejected"]
    reason: str | None = None


def program() -> str:
    """The path of Lean: $NIMATLAS_LEAN, or else `lean` on the PATH."""
    if found := shutil.which(name := os.environ.get("NIMATLAS_LEAN") or "lean"):
        return os.path.abspath(found)  # noqa: PTH100 (a link's name may choose the program)
    raise InputError(
        f"Lean was not found: there is no program {name}. Install Lean 4.33, as with "
        "`micromamba create -n lean -c conda-forge lean4=4.33`, and put its `lean` on the PATH "
        "or name it in NIMATLAS_LEAN."
    )


def version() -> str:
    said = subprocess.run([program(), "--short-version"], capture_output=True, encoding="utf-8", check=False)
    if not re.fullmatch(r"4\.\S+", number := said.stdout.strip()):
        raise InputError(f"{program()} does not answer as Lean 4 does: {_brief(said.stdout + said.stderr)}")
    return number


def room(cores: int) -> int:
    """How many files the machine can check at once."""
    import psutil

    return max(1, min(cores, int(psutil.virtual_memory().available) // (_USUAL_MEGABYTES * 10**6)))


def check(text: str) -> Verdict:
    """Lean counts its work and its memory, and so stops by itself. Its messages are lines of JSON."""
    command = [program(), "--stdin", "--json", "--threads=1", f"--memory={MOST_MEGABYTES}"]
    asked = f"{text}\n#print axioms main\n"
    done = subprocess.run(command, input=asked, capture_output=True, encoding="utf-8", check=False)
    if done.returncode in (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT):
        raise RunError(f"Lean was ended by signal {-done.returncode}, and gave no verdict. Is memory short?")
    messages = [json.loads(line) for line in done.stdout.split("\n") if line.startswith("{")]
    for message in messages:
        if message["severity"] == "error":
            return Verdict("rejected", f"line {message['pos']['line']}: {_brief(message['data'])}")
    if done.returncode or not messages or not (listed := _AXIOMS.fullmatch(messages[-1]["data"].strip())):
        return Verdict("rejected", f"Lean ended with the status {done.returncode}: {_brief(done.stderr)}")
    if others := set((listed[1] or "").replace(",", " ").split()) - STANDARD_AXIOMS:
        return Verdict("rejected", f"it rests on the axiom {min(others)}")
    return Verdict("accepted")


def _brief(text: str) -> str:
    return shortened(" ".join(text.split()))
