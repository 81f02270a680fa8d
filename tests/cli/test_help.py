"""Each command's help has examples, and they work."""

import io
import re
import shlex
import sys

import pytest

from nimatlas.cli.main import app

# The others need a whole run or minutes of work, and are only parsed.
RUN = {"solve", "check", "table", "plot", "move", "play", "guess", "games", "init"}


@pytest.mark.parametrize("command", ["", *app.commands])
def test_the_examples_in_a_command_s_help_work(command, run, tmp_path, monkeypatch):
    (tmp_path / "b000108.txt").write_text("0 1\n1 1\n2 2\n3 5\n4 14\n5 42\n6 132\n")
    shown = run(*command.split(), "--help").partition("Examples:")[2]
    examples = [shlex.split(line.partition(" < ")[0]) for line in re.findall(r"(?m)^ +nimatlas (.*)", shown)]
    assert examples and all(name == command or not command for name, *_ in examples)
    for name, *arguments in examples:
        context = app.commands[name].make_context(name, list(arguments))
        assert not [part for part in str(context.params).split("'") if part.startswith("--")]
        if name in RUN:
            typed = b"1 4 9 16 25 36 49 64\n" if name == "guess" else b""
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
            assert run(name, *arguments)


def test_the_help_speaks_of_families_in_several_parameters(run):
    assert " ".join(run("solve", "--help").split()).count("in one parameter or several") == 2
