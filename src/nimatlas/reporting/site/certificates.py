"""The report's copies of the certificates, so that its folder can be sent alone."""

import json
from pathlib import Path

from nimatlas.errors import InputError
from nimatlas.reporting.entries import copy_of


def copy_certificate(results: Path, name: str, folder: Path) -> int:
    """Returns its size in bytes."""
    try:
        json.loads(data := (results / name).read_bytes())
    except (FileNotFoundError, ValueError):
        raise InputError(
            f"{results / name} is missing or damaged. Remove the folder {results / 'findings'}, "
            "and repeat `nimatlas run`."
        ) from None
    copy = folder / copy_of(name)
    copy.parent.mkdir(exist_ok=True)
    return copy.write_bytes(data)
