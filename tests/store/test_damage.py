"""Damaged files, and writers that are stopped half way, in a folder that `sweep --out` fills."""

import errno
import os
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from processes import until
from stores import ODD_NAME, contents, copy_of, files_of

import nimatlas
from nimatlas.reporting import build
from nimatlas.store import publishing
from nimatlas.store.ledger import LEDGER
from nimatlas.store.report import drafted
from nimatlas.store.writing import REPORT, finding_rows


def sweep(results, largest=9):
    nimatlas.sweep(2, largest, out=results, cores=1)
    return contents(results)


def state(results):
    """The tables, and the report, which is that of those tables, and whole if it has its first page."""
    tables, report = contents(results), files_of(results / REPORT)
    report.pop(LEDGER, None)
    assert report == pages(tables) if "index.html" in report else report.items() < pages(tables).items()
    return tables


def pages(tables):
    return {name: str(len(tables["subtraction"])).encode() for name in ("index.html", "a.png", "b.png")}


@pytest.fixture
def results(tmp_path, monkeypatch):
    """A finished sweep. Its report is drawn by the real steps, from pages that cost nothing."""

    def draw(store, cores):
        with drafted(store.path) as draft:
            for name, data in pages(contents(store.path)).items():
                (draft / name).write_bytes(data)

    monkeypatch.setattr(build, "build", draw)
    sweep(tmp_path / ODD_NAME)
    nimatlas.report(tmp_path / ODD_NAME)
    return tmp_path / ODD_NAME


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


def test_any_damage_to_a_shard_is_seen_and_mended(results):
    right, chance = contents(results), random.Random(0)
    for shard in sorted(results.glob("*/*.parquet")):
        data = shard.read_bytes()
        for damaged in (data[: chance.randrange(len(data))], flipped(data, chance.randrange(len(data)))):
            shard.write_bytes(damaged)
            assert "missing or damaged" in str(nimatlas.verify(results))
            for read in (contents, nimatlas.report, lambda own: nimatlas.query("FROM findings", own)):
                with pytest.raises(nimatlas.InputError, match="Repeat `nimatlas sweep` to mend it"):
                    read(results)
            assert sweep(results) == right


def test_a_shard_that_is_damaged_before_it_is_published_is_mended(results):
    right, [shard] = contents(results), results.glob("subtraction/*")
    (results / "manifest.json").unlink()
    shard.write_bytes(flipped(shard.read_bytes(), 60))  # within its first page
    assert sweep(results) == right
    assert nimatlas.verify(results)


def test_a_kill_at_any_step_leaves_old_tables_or_new_and_no_wrong_report(results, tmp_path, monkeypatch):
    """A copy made just before each change of a name is what `kill -9` would leave at that moment."""
    old, left = contents(results), []

    def watched(step):
        def copy_first(*arguments, **options):
            left.append(copy_of(results, tmp_path / f"killed-{len(left)}"))
            return step(*arguments, **options)

        return copy_first

    with monkeypatch.context() as patch:
        for step in ("rename", "replace", "unlink", "rmdir"):
            patch.setattr(os, step, watched(getattr(os, step)))
        nimatlas.report(results)
        new = sweep(results, 10)
        nimatlas.report(results)
    found = [state(killed) for killed in left]
    assert 0 < found.count(old) == len(found) - found.count(new) < len(found)
    for killed in left:
        assert sweep(killed, 10) == new == state(killed)
        assert not list(killed.glob(".state/unfinished-*"))
        nimatlas.report(killed)
        assert files_of(killed / REPORT).keys() == {LEDGER, *pages(new)}


def test_a_disk_that_fills_at_any_file_leaves_the_old_tables(results, monkeypatch):
    old = contents(results)
    for room in count():
        files = count()

        def fsync(file, room=room, files=files):
            if next(files) >= room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        monkeypatch.setattr(os, "fsync", fsync)
        try:
            new = sweep(results, 10)
            break
        except OSError:
            assert state(results) == old
            assert not list(results.glob(".state/unfinished-*"))
    assert room > 1
    assert len(new["subtraction"]) == 45


def test_new_tables_wait_for_a_report_that_is_being_drawn(results):
    old = contents(results)
    with ThreadPoolExecutor() as pool:
        with publishing.held(results) as store:
            later = pool.submit(publishing.publish, results, "sweep", {})
            until(later.running)
            build.build(store, 1)
            assert state(results) == old
        later.result()
    assert not (results / REPORT).exists()
    assert contents(results)["subtraction"] == []


def test_a_disk_that_is_too_full_for_the_manifest_leaves_the_report(results, monkeypatch):
    report, write = files_of(results / REPORT), Path.write_text

    def write_text(file, text, **options):
        if '"made_by"' in text:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(file, text, **options)

    monkeypatch.setattr(Path, "write_text", write_text)
    with pytest.raises(OSError, match=r"Cannot write to .*: No space"):
        sweep(results, 10)
    assert files_of(results / REPORT) == report


def test_an_edited_certificate_is_not_replaced_by_a_new_job(tmp_path):
    def written():
        [name] = finding_rows(tmp_path, "subtraction", [finding])["certificate"].to_pylist()
        return tmp_path / name

    finding = nimatlas.solve("1,2").findings[0]
    first = written()
    assert written() == first
    first.write_text(edited := first.read_text() + "my note")
    assert nimatlas.verify(written())
    assert first.read_text() == edited


@pytest.mark.parametrize("name", ["set-aside/findings", "set-aside/damaged", "subtraction/*"])
def test_a_link_that_leads_nowhere_is_refused_and_stays(results, name):
    link = next(results.glob(name), results / name)
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to("unmounted")
    before = files_of(results)
    with pytest.raises(nimatlas.InputError, match=f"{link.name} is in the way"):
        sweep(results)
    assert link.is_symlink()
    assert files_of(results) == before


@pytest.mark.parametrize("name", ["subtraction", "set-aside"])
def test_a_folder_on_another_disk_is_refused_before_any_work(tmp_path, name):
    if not Path("/dev/shm").is_dir() or Path("/dev/shm").stat().st_dev == tmp_path.stat().st_dev:
        pytest.skip("needs a second file system")
    with TemporaryDirectory(dir="/dev/shm") as elsewhere:
        (tmp_path / name).symlink_to(elsewhere)
        with pytest.raises(nimatlas.InputError, match="on another disk"):
            sweep(tmp_path)
        assert not files_of(tmp_path)
