"""Every example of the manual is run, page by page, in a folder that starts with the fixture's results."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

import nimatlas
from nimatlas.cli.main import app
from nimatlas.learn import policies
from nimatlas.store.schemas import SCHEMAS
from nimatlas.studies.config import Config, read_config

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "nimatlas"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def printed(line):
    result = CliRunner().invoke(app, shlex.split(line, comments=True)[1:], catch_exceptions=False)
    assert result.exit_code == 0, (line, result.output)
    return result.stdout


def console(text, _):
    for line, shown in re.findall(r"\$ (.*)\n((?:[^$].*\n)*)", text):
        output = printed(line)
        assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), output


def shell(text, _):
    """`make` is how these tests began, and a cluster has tests of its own."""
    for line in text.splitlines():
        if line.startswith("snakemake"):
            words = [sys.executable, "-m", *shlex.split(line), "--dry-run", "--directory", "."]
            words = [str(ROOT / word) if word.endswith(".yaml") else word for word in words]
            subprocess.run([*words, "--snakefile", ROOT / "Snakefile"], check=True, capture_output=True)
        elif not line.startswith("make ") and "--profile slurm" not in line:
            assert line.startswith("nimatlas ") and printed(line)


def config(text, name):
    file = Path(name or "example.yaml")
    file.parent.mkdir(exist_ok=True)
    file.write_text(text)
    assert yaml.safe_load(text) if file.name == "profile.yaml" else read_config(file)


def python(text, name):
    if text.startswith(">>>"):
        test = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
        assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0
    else:
        exec(text, {**vars(policies), "policy": lambda function: function} if name else {})


def sql(text, _):
    assert nimatlas.query(text).width


RUNNERS = {"console": console, "sh": shell, "yaml": config, "python": python, "sql": sql}


@pytest.mark.slow
@each_page
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "data" / "examples", "data/examples")
    if "$ nimatlas run" not in page.read_text():
        shutil.copytree(ROOT / "tests" / "fixtures" / "format-1" / "results", "data/results")
    for language, name, text in re.findall(
        r"^```(\w*) ?(.*)\n((?s:.*?))^```", page.read_text(), re.MULTILINE
    ):
        RUNNERS[language](text, name)


@each_page
def test_links(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_every_command_config_key_and_column_is_named():
    prose = re.sub("```.*?```", "", "".join(page.read_text() for page in PAGES), flags=re.DOTALL)
    quoted = set(re.findall(r"\w+", " ".join(re.findall("`[^`\n]+`", prose))))
    schema = Config.model_json_schema()
    keys = {key for model in (schema, *schema["$defs"].values()) for key in model.get("properties", ())}
    columns = {name for table, schema in SCHEMAS.items() for name in (table, *schema.names)}
    commands = set(re.findall(r"^  (\w+)  ", printed("nimatlas --help"), re.MULTILINE))
    assert len(commands) > 10
    assert sorted((keys | columns | commands) - quoted) == []


def missing_paths(text):
    """Of the quoted paths of modules and files. `a/{b,c}` stands for a/b and a/c, and NAME for any name."""
    for path in re.findall(r"`((?:[a-z_]+/)+)(?:\{([\w/,]+)\}|([\w.-]*))`", text):
        folder, names = path[0], (path[1] or path[2]).replace("NAME", "*").split(",")
        for name in (f"{folder}{name}".rstrip("/") for name in names):
            places = (ROOT.glob(name), SOURCE.glob(name), SOURCE.glob(f"{name}.py"))
            if not name.startswith(("data/results", "report/")) and not any(map(any, places)):
                yield name


@each_page
def test_every_path_exists(page):
    assert list(missing_paths(page.read_text())) == []


def test_a_wrong_path_is_noticed():
    text = "`claims/{theorem,lemma}`, `games/chomp.py`, `kinds/NAME/`, `tests/test_docs.py`"
    assert list(missing_paths(text)) == ["claims/lemma", "games/chomp.py"]


def test_the_architecture_fits_on_two_screens():
    lines = (ROOT / "docs" / "architecture.md").read_text().splitlines()
    assert len(lines) <= 80 and max(map(len, lines)) <= 120
