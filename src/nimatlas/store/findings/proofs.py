"""The readers of the tables `arguments` and `lean`. A row belongs to the certificate that it names."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from nimatlas.claims.arguments import Argument
from nimatlas.store.folder import Store


class InLean(NamedTuple):
    status: str
    reason: str | None
    left_out: str | None
    version: str | None
    file: str | None  # its text


def read_arguments(store: Store) -> dict[tuple[str, str | None], Argument]:
    """By the finding's id and certificate. One in another release's form is passed over."""
    found = dict[tuple[str, str | None], Argument]()
    for key, certificate, text in store.scan("arguments").collect().iter_rows():
        with suppress(ValidationError):
            found[key, certificate] = Argument.model_validate_json(text)
    return found


def read_verdicts(store: Store) -> dict[str | None, InLean]:
    """By certificate."""
    table = store.scan("lean").select("certificate", *InLean._fields).collect()
    return {certificate: InLean(*rest) for certificate, *rest in table.iter_rows()}
