"""Past each limit, a command refuses and names the cause. `python -m benchmarks limits` times the same."""

import re

import pytest
from click.testing import CliRunner

from benchmarks.limits import CASES
from nimatlas.cli.main import app
from nimatlas.errors import InputError

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_input_past_a_limit_is_refused_by_cause(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    case.write_files(tmp_path)
    result = CliRunner().invoke(app, case.arguments)
    if isinstance(result.exception, InputError):
        assert re.search(case.cause, str(result.exception))
    else:
        assert result.exit_code == 1 and re.match(f"Rejected: .*({case.cause})", result.stdout)
    for file in tmp_path.glob("*.*"):  # some are large
        file.unlink()
