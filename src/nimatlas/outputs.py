"""Write a file that a user has named. It appears whole, or else the old one stays as it was."""

import errno
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from nimatlas.errors import InputError


def require_room(file: Path, read: Iterable[str] = ()) -> None:
    """Refuse, before any work, a file that cannot be written or is one of those that the command reads."""
    if os.path.isdir(file) or not os.path.isdir(file.parent):  # noqa: PTH112 (Path.is_dir raises on a long name)
        raise InputError(f"Cannot write {file}: name a file in a folder that exists.")
    for name in map(os.path.expanduser, read):
        if os.path.isfile(name) and os.path.isfile(file) and file.samefile(name):  # noqa: PTH113
            raise InputError(
                f"{file} holds the game itself, which would be lost: name another file to write."
            )


def require_room_for_certificate(file: Path, read: Iterable[str]) -> None:
    """It replaces only a certificate, an empty file, or a .json file that is no part of a results folder."""
    require_room(file, read)
    if os.path.isfile(file):  # noqa: PTH113
        with file.open("rb") as opened:
            start = opened.read(100)
        is_certificate = re.match(rb'\{\s*"format": ?\d+,\s*"kind"', start)
        is_json = file.resolve().suffix.lower() == ".json" and b'"made_by"' not in start
        if start and not is_certificate and not is_json:
            raise InputError(f"{file} is not a certificate, and would be lost: name another file to write.")


def require_room_for_lean(file: Path, mark: str, others: Iterable[str]) -> None:
    """It replaces only an empty file, or one that starts with the `mark` of an export."""
    require_room(file, others)
    if os.path.isfile(file):  # noqa: PTH113
        with file.open("rb") as opened:
            if opened.read(len(mark)) not in (b"", mark.encode()):
                raise InputError(
                    f"{file} is no export of nimatlas, and would be lost: name another file to write."
                )


def write_whole(file: Path, data: bytes) -> None:
    """By rename, through any link, and with the old permissions. A pipe or a device is just written."""
    try:
        if file.exists() and not file.is_file():
            file.write_bytes(data)
        else:
            _replace(file.resolve(), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        kept = " The old file is as it was." if os.path.isfile(file) else ""  # noqa: PTH113
        raise type(error)(f"Cannot write {file}: {error.strerror}.{kept}") from None


def _replace(file: Path, data: bytes) -> None:
    if file.exists() and not os.access(file, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = file.with_name(f".nimatlas-{os.urandom(16).hex()}")
    try:
        with draft.open("xb") as opened:
            if file.exists():
                shutil.copymode(file, draft)
            opened.write(data)
            opened.flush()
            os.fsync(opened.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
