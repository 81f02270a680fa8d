"""A checker imports what docs/proofs.md lists, and `verify` imports no solver, guesser or analysis."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import nimatlas
from fuzz.certificates import FOLDER
from nimatlas.registry.kinds import KINDS, certificates, entry
from nimatlas.studies.sources import closure

pytestmark = pytest.mark.slow

SOURCE = Path(nimatlas.__file__).parent
MANUAL = (Path(__file__).parents[2] / "docs" / "proofs.md").read_text()
ROWS = {
    name: (re.findall(r"\*(.+?)\*", parts), re.findall("`(.+?)`", modules), int(lines.replace(",", "")))
    for name, parts, modules, lines in re.findall(r"^\| \*(.+?)\* \|(.*)\|(.*)\| ([0-9,]+) \|$", MANUAL, re.M)
}
SAMPLES = {"periods": "subtraction-periods", "piles by isl": "piles-formula", "piles": "piles-automaton"}
SAMPLES |= {
    "family": "family-values",
    **{name: name for name in ("subtraction", "heap", "regions", "ward", "trees")},
}
SAMPLES |= {"values": "values-automaton"}
SAMPLES |= {"parameters": "parameters-cases", "members": "members"}
SAMPLES |= {"lengths": "lengths", "pairs": "piles-mex"}
SAMPLES |= {"splitting": "splitting-periods"}
SAMPLES |= {"sum": "sum-firm", "sizes": "sizes"}
CERTIFICATES = [(kind, name) for kind in KINDS for name in certificates(kind) if name != "conjecture"]
CHECK = """
import pathlib, sys
from nimatlas.registry import certificates, checking
file = pathlib.Path(sys.argv[1])
checking.check(certificates.load(file), folder=file.parent)
"""


def listed(row):
    """`a/{b,c}` stands for a/b and a/c."""
    parts, entries, _ = ROWS[row]
    folders = (text.rstrip("}").rpartition("{") for text in entries)
    return {folder + name for folder, _, names in folders for name in names.split(",")}.union(
        *map(listed, parts)
    )


def lines(row):
    return sum(len((SOURCE / f"{module}.py").read_text().splitlines()) for module in listed(row))


def files(modules):
    """Packages are left out: they import nothing, and hold no code."""
    paths = (module.removeprefix("nimatlas.").replace(".", "/") for module in modules)
    return {path for path in paths if (SOURCE / f"{path}.py").is_file()}


def imported(*arguments):
    done = subprocess.run([sys.executable, "-v", *arguments], capture_output=True, text=True, check=True)
    return files(re.findall(r"^import '(nimatlas\.[\w.]+)'", done.stderr, re.M))


@pytest.mark.parametrize(("kind", "name"), CERTIFICATES)
def test_a_checker_can_import_only_what_is_listed(kind, name):
    assert files(closure(entry(kind, "prove", name), "nimatlas.claims.theorem")) <= listed(name) | listed(
        "pairs"
    )
    assert name in SAMPLES


@pytest.mark.parametrize("row", SAMPLES)
def test_a_check_imports_just_what_is_listed(row):
    around = {
        "process",
        "interrupts",
        "rules/ruleset",
        "registry/kinds",
        "registry/certificates",
        "registry/checking",
    }
    unreached = {"prove/presburger"} if row in ("splitting", "sum") else set()  # for one heap's formula
    assert imported("-c", CHECK, FOLDER / f"{SAMPLES[row]}.json") - around == listed(row) - unreached


@pytest.mark.parametrize("row", ROWS)
def test_the_manual_counts_the_lines(row):
    assert ROWS[row][2] == pytest.approx(lines(row), rel=0.05)


def test_the_smallest_proofs_stay_short():
    assert lines("periods") < 820 and lines("piles by isl") < 2000


@pytest.mark.parametrize("sample", [*(SAMPLES[name] for _, name in CERTIFICATES), "conjecture"])
def test_verify_imports_only_the_kind_in_question_and_none_of_its_search(sample):
    modules = imported("-m", "nimatlas", "verify", file := FOLDER / f"{sample}.json")
    stages = {"solvers", "discover", "analysis", "player", "mining", "playing"}
    assert [module for module in modules if stages & set(module.split("/"))] == []
    data = json.loads(file.read_text())
    kinds = [
        {module.split("/")[1] for module in group if module.startswith("kinds/")}
        for group in (modules, listed(data.get("basis", data)["kind"]))
    ]
    assert kinds[0] == kinds[1]
