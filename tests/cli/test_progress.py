"""Progress goes to standard error, and leaves what a command prints as it was."""

import io
import sys
import threading

import pytest
from click.testing import CliRunner

from nimatlas.cli import output
from nimatlas.cli.main import app


@pytest.mark.parametrize(
    "arguments", ["move 0.6:3000", "move 0.6:3000 --json", "play 0.6:3000 --second --seed 1"]
)
def test_move_and_play_report_long_work(monkeypatch, arguments):
    def run(quiet):
        monkeypatch.setattr(output, "_QUIET_SECONDS", quiet)
        return CliRunner().invoke(app, arguments.split(), input="hint\n")

    short, long = run(10**6), run(0)
    assert long.exit_code == 0 and long.stdout == short.stdout
    assert long.stderr.startswith("heaps: 0 of 3,000\n") and not short.stderr


def test_a_bar_is_drawn_though_the_work_makes_no_further_report(monkeypatch):
    drawn = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "sieving" in text:
                drawn.set()
            return super().write(text)

    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(output, "_QUIET_SECONDS", 0.01)
    monkeypatch.setenv("TERM", "xterm")
    stdout = sys.stdout
    with output.shown_progress() as progress:
        progress("sieving", 1, 4)
        assert drawn.wait(120)
    assert sys.stdout is stdout


def test_a_stage_is_announced_in_a_log_though_the_work_makes_no_further_report(monkeypatch):
    written = threading.Event()

    class Log(io.StringIO):
        def write(self, text):
            written.set()
            return super().write(text)

    monkeypatch.setattr(sys, "stderr", log := Log())
    with output.shown_progress() as progress:
        progress("soon over", 0, 0)
    monkeypatch.setattr(output, "_QUIET_SECONDS", 0.1)
    with output.shown_progress() as progress:
        progress("looking", 0, 0)
        progress("looking", 0, 0)
        assert written.wait(120)
    assert log.getvalue() == "looking\n"
