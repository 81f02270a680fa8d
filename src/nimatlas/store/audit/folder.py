"""`verify` for a results folder: its findings, then its tables."""

import polars as pl

from nimatlas.algebra.verdict import NotProved
from nimatlas.errors import InputError
from nimatlas.progress import Progress
from nimatlas.registry.verification import AskLean, Verification
from nimatlas.store.audit.certificates import Checks, verdict
from nimatlas.store.audit.findings import certificates_named, finding_faults
from nimatlas.store.audit.notes import Audit
from nimatlas.store.audit.tables import note_unread, period_faults, table_faults
from nimatlas.store.folder import WORDING, Store
from nimatlas.store.schemas import SCHEMAS
from nimatlas.store.writing import CERTIFICATES
from nimatlas.workers import Workers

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
    """The periods need no theorem, so they are checked while the certificates are. They are listed last."""
    store, periods = audit.store, Audit(audit.store, audit.progress)
    with Workers(verdict, cores) as workers:
        checks = Checks(
            {name: store.path / name for name in certificates_named(store)}, workers, audit.progress
        )
        last = list(period_faults(periods, every_row))
        verdicts = checks.verdicts()
    faults = [*finding_faults(audit, verdicts), *table_faults(audit), *last]
    audit.accepted.extend(periods.accepted)
    audit.unchecked.extend(periods.unchecked)
    note_unread(audit)
    return faults
