"""A small question is answered with nothing compiled, and with no library that it can do without."""

import os
import re
import shlex
import subprocess
import sys

import pytest

HEAVY = {
    "numba",
    "llvmlite",
    "polars",
    "pyarrow",
    "duckdb",
    "sympy",
    "matplotlib",
    "snakemake",
    "rich",
    "yaml",
}
HEAVY |= {"numpy", "pydantic", "islpy"}
PROVING = {"numpy", "pydantic"}


def heavy_imports(*arguments, **environment):
    """What a new process printed, and which heavy libraries it imported."""
    line = [sys.executable, "-X", "importtime", *arguments]
    done = subprocess.run(line, env=os.environ | environment, capture_output=True, text=True, check=True)
    return done.stdout, HEAVY & set(re.findall(r"(?m)^import time:.*\| +(\w+)", done.stderr))


@pytest.mark.parametrize(
    ("line", "answer", "needed"),
    [
        ("--help", "Find the patterns", set()),
        ("solve --help", "Conjecture, attack and prove", set()),
        ("solve 1,3,4", "x % 7 in (0, 2)", PROVING),
        ("solve 2,5,7 --misere --json", '"period": 22', PROVING),
        ("solve 10,21,31 --proof", "[proved]", PROVING | {"islpy"}),
        ("solve kayles", "preperiod 71 and period 12", PROVING | {"islpy"}),
        ("check 1,3,4 'x % 7 in (0, 2)'", "[proved]", PROVING),
        ("check 1,3,4 'x % 7 == 0'", "[refuted]", PROVING),
        ("table 1,3,4 --to 40", "40  N            3", {"numpy"}),
        ("table 2,4,7 --to 1000 --format bfile", "1000 2", {"numpy"}),
        ("table grundy --to 40 --json", '{"heap": 20, "outcome": "P", "value": 0}', {"numpy"}),
        ("table wythoff --to 12 --format csv", "6,10,P,0", {"numpy", "islpy"}),
        ("move nim:5,4,3 kayles:10", "is P", {"numpy", "islpy"}),
        ("move nim:5,4,3 --misere", "is N", {"numpy", "islpy"}),
        ("move 1,3,4:700000000002", "is P", {"numpy"}),
        ("move 0.6:30 grundy:20", "is P", {"numpy"}),
        ("move wythoff:6,10", "is P", {"numpy", "islpy"}),
        ("move chomp:4x5", "is N", {"numpy"}),
        ("games", "kayles", {"numpy"}),
    ],
)
def test_a_small_question(line, answer, needed):
    printed, imported = heavy_imports("-m", "nimatlas", *shlex.split(line))
    assert answer in printed
    assert imported <= needed


def test_small_questions_in_python():
    program = """
from nimatlas import move, solve, table
print(solve([2, 4, 7]).values.period, move("kayles:10").value, len(table("1,2", 9)))
"""
    printed, imported = heavy_imports("-c", program)
    assert printed.split() == ["3", "2", "10"]
    assert imported <= {"numpy", "pydantic", "islpy", "polars"}


def test_large_work_is_compiled(tmp_path):
    printed, imported = heavy_imports(
        "-m", "nimatlas", "table", "0.6", "--from", "9000", "--to", "9000", NUMBA_CACHE_DIR=str(tmp_path)
    )
    assert "9000  N" in printed
    assert "numba" in imported


def test_a_sweep_needs_numba_only_to_compile():
    line = ["-m", "nimatlas", "sweep", "--moves", "all", "--max", "16", "--sequence", "values", "--json"]
    first, (printed, imported) = heavy_imports(*line)[0], heavy_imports(*line)
    assert printed == first and '"games": 65535' in printed
    assert imported == {"numpy", "llvmlite"}
