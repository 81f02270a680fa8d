"""Change the tables of a results folder. No shard or certificate is deleted: what leaves is set aside.

Two locks guard it, and each dies with its process. A run or a sweep holds the first from start to end.
The second is held to publish tables and to draw a report, so a report is always that of the tables beside it.
"""

import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from nimatlas.errors import InputError
from nimatlas.store import aside, writing
from nimatlas.store import report as report_files
from nimatlas.store.folder import MANIFEST, WORDING, Maker, Manifest, Store, last_finished
from nimatlas.store.integrity import certificates_of, checksum, is_as_named, is_shard, is_whole
from nimatlas.store.ledger import Ledger
from nimatlas.store.schemas import FORMAT, SCHEMAS
from nimatlas.store.writing import BENCHMARKS, CERTIFICATES, LEAN_JOB, LOGS, REPORT, STATE

Parts = Mapping[str, list[str]]
"""The shards of each study, or of each sweep. Two parts may share one."""


@contextmanager
def held(results: Path) -> Iterator[Store]:
    """The store, which no run replaces while a report is drawn from it."""
    Store.open(results)
    with _lock(results, "showing"):
        yield Store.open(results)


def require_writable(results: Path, maker: Maker) -> None:
    """A run's tables and those of sweeps can hold the same game, so neither may take the other's folder."""
    if results.exists() and not results.is_dir():
        raise InputError(f"{results} is a file: name a folder for the results.")
    if (last := last_finished(results)) and last.manifest.made_by != maker:
        raise InputError(
            f"{results} holds the results of `nimatlas {last.manifest.made_by}`: name another folder."
        )
    for name in (*SCHEMAS, CERTIFICATES, STATE, LOGS, BENCHMARKS):
        writing.require_folder(results, name)
    writing.require_folder(results, aside.ASIDE, (*SCHEMAS, CERTIFICATES, REPORT, aside.DAMAGED))


@contextmanager
def taken(results: Path) -> Iterator[None]:
    """Be the folder's one writer. What a killed one left unfinished is removed."""
    lock = _lock(results, "lock")
    try:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print(f"Another run is writing to {results.resolve()}; waiting for it to end.", file=sys.stderr)
            lock.acquire()
        with _lock(results, "showing"):
            for left in (results / STATE).iterdir():
                if writing.UNFINISHED.fullmatch(left.name):
                    writing.remove(left)
        yield
    finally:
        lock.release()


def gather(results: Path, wanted: Collection[str]) -> None:
    """Bring these shards back to the table folders. The caller is the folder's writer.

    Afterwards a job has all its shards and certificates whole, or else no shard that redoing it would delete.
    """
    with _lock(results, "showing"):
        last = last_finished(results)
        checksums = last.manifest.sha256 if last else {}
        aside.bring_back(results, wanted)
        jobs = defaultdict(list)
        for name in wanted:
            if (results / name).is_symlink() and not (results / name).exists():
                raise writing.in_the_way(results / name)
            jobs[Path(name).stem].append(name)
        whole = {name for name in wanted if is_whole(results / name, checksums.get(name))}
        named = {job: _certificates(results, whole.intersection(shards)) for job, shards in jobs.items()}
        aside.bring_back(results, sorted(set().union(*named.values())))
        for job, shards in jobs.items():
            faults = [name for name in shards if name not in whole]
            faults += [name for name in sorted(named[job]) if not is_as_named(results / name)]
            if faults and any((results / name).exists() for name in shards):
                spoiled = [name for name in dict.fromkeys(faults + shards) if (results / name).exists()]
                aside.set_aside(results, spoiled, aside.DAMAGED)
                for fault in faults:
                    print(f"Found {fault} missing or damaged: its job is done again.", file=sys.stderr)


def publish(
    results: Path, maker: Maker, parts: Parts, carried: Collection[str] = (), out_of_date: Iterable[str] = ()
) -> None:
    """Make these parts the folder's tables. The report of other tables goes first, and their files last.

    The parts named in `carried` are not examined, so they keep the last manifest's checksums and wording.
    """
    require_writable(results, maker)
    shards = list(dict.fromkeys(name for names in parts.values() for name in names))
    examined = {name for part, names in parts.items() if part not in carried for name in names}
    with _lock(results, "showing"):
        last = last_finished(results)
        old = last.manifest.sha256 if last else {}
        manifest = Manifest(
            format=FORMAT,
            made_by=maker,
            wording=min(WORDING, last.manifest.wording) if last and carried else WORDING,
            tables={table: [name for name in shards if name.startswith(f"{table}/")] for table in SCHEMAS},
            sha256={name: old[name] for name in shards if name in old}
            | {name: checksum(results / name) for name in shards if name in examined},
            parts=dict(parts),
            out_of_date=list(out_of_date),
            previous=_previous(last, shards),
        )
        same = last and (old, last.manifest.out_of_date) == (manifest.sha256, manifest.out_of_date)
        with writing.appearing(results, MANIFEST) as draft:  # on a full disk, the report stays
            draft.write_text(manifest.model_dump_json(indent=1), encoding="utf-8")
            moved = {} if same else report_files.withdraw(results)
        aside.announce(results, moved | _set_aside_the_rest(results, set(shards), last))


def clean(results: Path) -> aside.Cleaned:
    """Delete what was set aside, and with a job's shards or certificate its log and its benchmark."""
    if not last_finished(results) and not (results / aside.ASIDE).is_dir():
        Store.open(results)  # which says that there are no results
    with taken(results):
        for file in map(Path, Ledger(results, aside.ASIDE).entries):
            job = {".parquet": file.stem, ".json": f"{LEAN_JOB}-{file.stem}"}.get(file.suffix)
            if job and not (results / file.parent.name / file.name).exists():
                (results / LOGS / f"{job}.log").unlink(missing_ok=True)
                (results / BENCHMARKS / f"{job}.tsv").unlink(missing_ok=True)
        return aside.empty(results)


def _previous(last: Store | None, shards: Collection[str]) -> list[str] | None:
    """The findings that `diff` compares with. A run that leaves the same shards does not count."""
    if last and set(last.shards) != set(shards):
        return last.manifest.tables.get("findings", [])
    return last.manifest.previous if last else None


def _set_aside_the_rest(results: Path, kept: set[str], last: Store | None) -> dict[str, int]:
    """Certificates leave before the shards that name them, so that after a kill they are still found."""
    listed, checksums = (set(last.shards), last.manifest.sha256) if last else (set(), {})
    present = (f"{table}/{file.name}" for table in SCHEMAS for file in sorted((results / table).glob("*")))
    unwanted = (name for name in present if name not in kept and (results / name).is_file())
    leaving = [name for name in unwanted if name in listed or is_shard(results / name)]
    if not leaving:
        return {}
    damaged = [name for name in leaving if not is_whole(results / name, checksums.get(name))]
    whole = [name for name in leaving if name not in damaged]
    unused = _certificates(results, whole) - _certificates(results, kept)
    certificates = [name for name in sorted(unused) if is_as_named(results / name)]
    moved = aside.set_aside(results, [*certificates, *whole])
    return moved | aside.set_aside(results, damaged, aside.DAMAGED)


def _certificates(results: Path, shards: Iterable[str]) -> set[str]:
    """Those in the folder `certificates` that these shards name."""
    readable = (name for name in shards if name.startswith("findings/") and is_whole(results / name, None))
    named = (file for name in readable for file in certificates_of(results / name))
    return {file for file in named if Path(file).parent == Path(CERTIFICATES)}


def _lock(results: Path, name: str) -> BaseFileLock:
    (results / STATE).mkdir(parents=True, exist_ok=True)
    return FileLock(results / STATE / name, thread_local=False)
