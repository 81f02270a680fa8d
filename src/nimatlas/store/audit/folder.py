"""`verify` for a results folder: its findings, then its tables."""

import polars as pl

from nimatlas.algebra.verdict import NotProved
from nimatlas.errors import InputError
from nimatlas.progress import Progress
from nimatlas.registry.verification import AskLean, Verification
from nimatlas.store.audit.certificates import checking
from nimatlas.store.audit.findings import finding_faults
from nimatlas.store.audit.notes import Audit
from nimatlas.store.audit.tables import needs_theorem, table_faults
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
    """The tables are checked while most certificates still are. What is found in them is listed last."""
    store, tables = audit.store, Audit(audit.store, audit.progress)
    names = store.scan("findings").select("certificate").collect().to_series()
    with checking({name: store.path / name for name in names if name}, cores, audit.progress) as checks:
        tables.theorems.update(checks.begin(needs_theorem(store)))
        in_tables = list(table_faults(tables, every_row))
        verdicts = checks.verdicts()
    faults = [*finding_faults(audit, verdicts), *in_tables]
    audit.accepted.extend(tables.accepted)
    audit.unchecked.extend(tables.unchecked)
    return faults
