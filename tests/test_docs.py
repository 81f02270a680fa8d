"""The manual's examples print what it says that they print."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from oracle import command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SESSIONS = [
    example
    for page in PAGES
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
    for example in re.findall(r"\$ nimatlas (.*)\n((?:[^$].*\n)*)", block)
]


@pytest.mark.parametrize(("line", "shown"), SESSIONS, ids=[line for line, _ in SESSIONS])
def test_commands(line, shown):
    printed = command(*shlex.split(line)).stdout
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_python():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "usage.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
