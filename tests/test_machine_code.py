"""A cached kernel runs without numba, and is compiled afresh whenever its code could be wrong."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from nimatlas.solvers.decorators import kernel

KERNEL = """
from helper import scaled
from nimatlas.solvers.decorators import kernel

@kernel
def total(numbers):
    return scaled(numbers[0] + numbers[1])
"""
HELPER = """
from nimatlas.solvers.decorators import part

@part
def scaled(number):
    return 2 * number
"""
CALL = """
import sys, numpy, summing
print(summing.total(numpy.array([3, 4])), "numba" in sys.modules)
"""


@pytest.fixture
def call(tmp_path):
    """In a new process: what the kernel returns, and whether numba was imported."""
    (tmp_path / "summing.py").write_text(KERNEL)
    (tmp_path / "helper.py").write_text(HELPER)
    usual = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}

    def called(then="", **environment):
        line = [sys.executable, "-B", "-c", CALL + then]
        done = subprocess.run(line, cwd=tmp_path, env=usual | environment, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return called


def test_it_is_compiled_once_for_each_source(call, tmp_path):
    assert [call(), call()] == ["14 True", "14 False"]
    (tmp_path / "helper.py").write_text(HELPER.replace("2 *", "3 *"))
    assert [call(), call()] == ["21 True", "21 False"]
    assert len(list(tmp_path.rglob("*.code"))) == 1


def test_numba_may_follow_a_cached_kernel(call):
    call()
    assert call("print(summing.total(numpy.array([0.5, 1])))") == "14 False\n3.0"


def test_code_for_another_processor_is_kept_apart(call):
    plain = {"NUMBA_CPU_NAME": "generic"}
    assert [call(), call(**plain), call(**plain), call()] == ["14 True", "14 True", "14 False", "14 False"]


def test_a_damaged_entry_is_replaced(call, tmp_path):
    call()
    [entry] = tmp_path.rglob("*.code")
    whole = entry.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole[:300] + bytes(300) + whole[600:]):
        entry.write_bytes(damaged)
        assert call() == "14 True"
    assert call() == "14 False"


def test_a_cache_that_cannot_be_written_costs_only_time(call, tmp_path):
    assert call(NUMBA_CACHE_DIR=str(tmp_path / "summing.py" / "cache")) == "14 True"


@kernel
def _second(numbers, extra):
    if len(numbers) < 2:
        raise ValueError("too few")
    return numbers[1] + extra[0], extra[1]


def test_each_choice_of_types_has_its_own_code():
    numbers = np.arange(10, 16)
    assert _second(numbers, (1, True)) == (12, True)
    assert _second(numbers[::2], (1, True)) == (13, True)
    assert _second(numbers.astype(np.uint8), (1, 2**63)) == (12, 2**63)
    assert _second(numbers.astype(np.uint8), (1, -5)) == (12, -5)
    assert _second(numbers / 4, (1, True)) == (3.75, True)
    with pytest.raises(ValueError, match="too few"):
        _second(numbers[:1], (1, True))


def test_threads_may_all_make_the_first_call():
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda k: _second(np.arange(2, dtype=np.int16), (k, False))[0], range(20))
        assert list(found) == list(range(1, 21))
