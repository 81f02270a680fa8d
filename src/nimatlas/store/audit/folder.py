"""`verify` for a results folder: its findings, then its tables."""

from dataclasses import replace

import polars as pl

from nimatlas.algebra.verdict import NotProved
from nimatlas.errors import InputError
from nimatlas.progress import Progress
from nimatlas.registry.verification import AskLean, Verification
from nimatlas.store.audit.certificates import checking
from nimatlas.store.audit.findings import finding_faults
from nimatlas.store.audit.notes import Audit
from nimatlas.store.audit.tables import table_checks
from nimatlas.store.folder import WORDING, Store
from nimatlas.store.schemas import SCHEMAS
from nimatlas.store.writing import CERTIFICATES

_MOST_FAULTS = 20


def verify_store(
    store: Store, every_row: bool, progress: Progress, lean: AskLean | None = None, cores: int = 1
) -> Verification:
    if store.manifest.wording > WORDING:
        raise InputError(f"The results in {store.path} are worded by a later release: upgrade nimatlas.")
    audit = Audit(store, progress)
    try:
        for table in SCHEMAS:
            store.files(table)
        faults = _faults(audit, every_row, cores)
    except InputError as error:
        faults = [str(error)]
    except (NotProved, pl.exceptions.PolarsError, ValueError, TypeError, LookupError) as error:
        faults = [f"a table holds something that nimatlas does not write ({error})."]
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS:] = [f"and {len(faults) - _MOST_FAULTS:,} more faults."]
    if faults:
        return Verification((), tuple(faults))
    verdicts = lean(audit.theorems, store.path / CERTIFICATES) if lean else None
    return Verification(tuple(audit.accepted), (), tuple(audit.unchecked), verdicts)


def _faults(audit: Audit, every_row: bool, cores: int) -> list[str]:
    """What needs no theorem is checked while the certificates are, and says what it found in its own turn."""
    tables = table_checks(every_row)
    notes = {check: replace(audit, accepted=[], unchecked=[]) for check in tables}
    with checking(audit.store, cores, audit.progress) as checks:
        early = {check: list(check(notes[check])) for check, is_late in tables.items() if not is_late}
        verdicts = checks.verdicts()
    faults = list(finding_faults(audit, verdicts))
    for check, noted in notes.items():
        faults += early[check] if check in early else check(noted)
        audit.accepted.extend(noted.accepted)
        audit.unchecked.extend(noted.unchecked)
    return faults
