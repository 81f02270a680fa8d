"""For tests that run Lean. They skip without it, unless NIMATLAS_LEAN names it."""

import json
import os
import shutil
import subprocess
from bisect import bisect

import pytest

from nimatlas.lean import kernel
from nimatlas.lean.files import Export

needs_lean = pytest.mark.skipif(
    not (os.environ.get("NIMATLAS_LEAN") or shutil.which("lean")), reason="Lean is not installed"
)


def trusted(export):
    """The file's definitions, with none of its proof."""
    return (
        export.text()
        .partition("/-! ## General lemmas")[0]
        .partition("/-! ## The steps")[0]
        .partition("/-! ## The theorem")[0]
    )


def evaluated(text, terms):
    """The value of each term after this text, as JSON. A test's own `Decidable` instance may use `sorry`."""
    asked = text + "".join(f"\n#eval! IO.println ({term})" for term in terms)
    command = [kernel.program(), "--stdin", "--json"]
    done = subprocess.run(command, input=asked, capture_output=True, encoding="utf-8", check=False)
    messages = [json.loads(line) for line in done.stdout.split("\n") if line]
    assert [message for message in messages if message["severity"] == "error"] == []
    values = [json.loads(message["data"]) for message in messages if message["severity"] == "information"]
    assert len(values) == len(terms)
    return values


def accepted(exports):
    """Whether Lean accepts each, in one run that reads the library only once."""
    modules = [name for one in exports for name in (*one.defines, *one.vocabulary, *one.lemmas)]
    text = Export(defines=tuple(modules), game="", statement=": True", proof="trivial").text()
    starts = []
    for number, one in enumerate(exports):
        starts.append(text.count("\n") + 1)
        own = [one.game, one.claim, one.steps, f"theorem main {one.statement} := {one.proof}"]
        text += "\n".join([f"namespace Case{number}", *own, f"end Case{number}\n"])
    command = [kernel.program(), "--stdin", "--json", "--threads=1"]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    messages = [json.loads(line) for line in done.stdout.split("\n") if line]
    failed = {bisect(starts, one["pos"]["line"]) - 1 for one in messages if one["severity"] == "error"}
    assert -1 not in failed
    assert done.returncode == bool(failed)
    return [number not in failed for number in range(len(exports))]
