import sys

import pytest
from hypothesis import settings

from nimatlas import compiling
from nimatlas.cli.main import main

compiling.allowance = 0  # or the order of the tests would decide which of them run the compiled loops

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command in this process, in an empty folder. It returns the output, or a refusal's message."""
    monkeypatch.chdir(tmp_path)

    def runner(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["nimatlas", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed.err if status == 2 else printed.out

    return runner
