"""Helpers on other cores give the results that this process would, and end with it."""

import os
import signal
import threading
from unittest.mock import Mock

import psutil
import pytest
from processes import living, started, until

from nimatlas.workers import Workers

PARENT = """
import sys, time
from nimatlas.workers import Workers
with Workers(exec, 2, 60) as workers:
    workers.submit(f"open({sys.argv[1]!r}, 'w').close()\\nwhile True: pass")
    time.sleep(100)
"""


def in_a_helper(workers, *arguments):
    """This process takes a call only when it is asked for a result."""
    until((call := workers.submit(*arguments)).over.is_set)
    return workers.result(call)


def mishap(parent, kind):
    if os.getpid() != parent:
        print("what a helper prints is no answer", flush=True)
        if kind == "killed":
            os.kill(os.getpid(), signal.SIGKILL)
        if kind == "raises":
            raise MemoryError
        if kind == "unsendable":
            return lambda: None
    return os.getpid()


@pytest.mark.parametrize("cores", [1, 3])
def test_each_call_gets_its_own_result(cores):
    before = psutil.Process().children()
    with Workers(bytes, cores, 60) as workers:
        assert len(psutil.Process().children()) == len(before) + cores - 1
        assert cores == 1 or in_a_helper(workers, 2**20) == bytes(2**20)  # more than a pipe holds
        calls = {size: workers.submit(size) for size in range(0, 300_000, 1000)}
        assert all(workers.result(calls[size]) == bytes(size) for size in reversed(calls))
    assert psutil.Process().children() == before


def test_little_work_starts_no_helper():
    before = psutil.Process().children()
    with Workers(os.getpid, 8, 1) as workers:
        assert workers.result(workers.submit()) == os.getpid() and psutil.Process().children() == before


@pytest.mark.parametrize("kind", ["killed", "raises", "unsendable"])
def test_a_call_that_a_helper_cannot_finish_is_made_here(kind):
    with Workers(mishap, 2, 60) as workers:
        assert in_a_helper(workers, os.getpid(), "none") != os.getpid()
        assert in_a_helper(workers, os.getpid(), kind) == os.getpid()


def test_what_the_function_raises_is_raised_here():
    with Workers(divmod, 2, 60) as workers, pytest.raises(ZeroDivisionError):
        in_a_helper(workers, 1, 0)


def test_helpers_that_cannot_start_are_done_without(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "missing"))
    with Workers(pow, 2, 60) as workers:
        assert workers.result(workers.submit(2, 5)) == 32


@pytest.mark.parametrize("fault", [KeyboardInterrupt, MemoryError])
@pytest.mark.parametrize("is_fed", [False, True])
def test_a_fault_while_helpers_start_leaves_none_behind(fault, is_fed, monkeypatch):
    before, start, feeders = psutil.Process().children(), threading.Thread.start, []

    def start_one(feeder):
        if is_fed or not feeders:
            start(feeder)
            feeders.append(feeder)
            if len(feeders) == 1:
                return
        raise fault

    monkeypatch.setattr(threading.Thread, "start", start_one)
    with pytest.raises(fault), Workers(pow, 3, 60):
        pass
    assert psutil.Process().children() == before
    until(lambda: not any(feeder.is_alive() for feeder in feeders))


def test_helpers_that_get_no_thread_are_done_without(monkeypatch):
    before = psutil.Process().children()
    monkeypatch.setattr(threading.Thread, "start", Mock(side_effect=RuntimeError))
    with Workers(pow, 3, 60) as workers:
        assert workers.result(workers.submit(2, 5)) == 32 and psutil.Process().children() == before


def test_leaving_does_not_wait_for_a_call(tmp_path):
    before, mark = psutil.Process().children(), tmp_path / "begun"
    with Workers(exec, 2, 60) as workers:
        workers.submit(f"open({str(mark)!r}, 'w').close()\nwhile True: pass")
        until(mark.exists)
    assert psutil.Process().children() == before


def test_a_busy_helper_ends_when_its_parent_is_killed(tmp_path):
    with started(tmp_path / "begun", program=("-c", PARENT)) as parent:
        until((tmp_path / "begun").exists)
        assert len(living(parent)) == 2
        parent.kill()
        until(lambda: not living(parent))
