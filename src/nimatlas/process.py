"""How a command or a job starts and ends. A program that imports nimatlas gets only `find_a_cache`."""

import atexit
import gc
import os
import resource
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_QUICK = {
    "OPENBLAS_NUM_THREADS": "1",  # numpy would start a thread for each core, and our matrices are small
    "PYDANTIC_DISABLE_PLUGINS": "__all__",  # it would search every installed package for some
}
_SPARING = {
    "MIMALLOC_ARENA_RESERVE": "32MiB",  # pyarrow's allocator reserves 1 GiB at a time
    "MALLOC_ARENA_MAX": "1",  # glibc's, 64 MB for each thread
}


def prepare() -> None:
    """For a command or a job, before it imports anything heavy.

    Ctrl-C ends it on the spot. As an exception it would wait for a compiled loop to return, or turn into a
    traceback inside an import or the compiler, and a results folder is safe at every moment anyway.
    """
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    collect_seldom()
    for name, value in _QUICK.items():
        os.environ.setdefault(name, value)
    sys.meta_path.insert(0, _NoPandas())
    find_a_cache()
    _spare_addresses()


def collect_seldom() -> None:
    """Importing and compiling make many objects and little garbage, and none needs collecting at the end.

    The benchmarks `limits` and `sweep` time whole commands, which take half as long again without this.
    """
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


@contextmanager
def interruptible() -> Iterator[None]:
    """For work that must tidy up: here Ctrl-C and `kill` raise `KeyboardInterrupt(signal)`."""

    def interrupt(number: int, frame: object) -> None:
        raise KeyboardInterrupt(number)

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    fatal = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


class _NoPandas:
    """The Slurm executor installs pandas, which pyarrow would then import in every job.

    The benchmark `workflow` needs this: without it the quick config takes a third more CPU time.
    """

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("nimatlas does without pandas", name=name)


def _spare_addresses() -> None:
    """A cap such as `ulimit -v` counts addresses that are reserved and never used.

    The benchmark `limits` needs the variables and `mallopt`: without either, a report under a cap aborts.
    """
    if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
        import ctypes

        for name, value in _SPARING.items():
            os.environ.setdefault(name, value)
        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(-8, 1)  # M_ARENA_MAX, for this process, whose glibc has read the environment already


def find_a_cache() -> None:
    """numba, matplotlib and Snakemake each write under the home folder, which a container may not allow.

    Then they get a new private folder, for as long as this process lives. What they find in a cache they
    run, so a folder with a name that lasts, where others can write, would let anyone plant code.
    """
    if _has_a_cache():
        return
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="nimatlas-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.setdefault("MPLCONFIGDIR", folder)
    if not os.access(Path(__file__).parent, os.W_OK):  # on macOS, numba does not heed XDG_CACHE_HOME
        os.environ.setdefault("NUMBA_CACHE_DIR", folder)
        if settings := sys.modules.get("numba.core.config"):
            settings.reload_config()
    os.environ["XDG_CACHE_HOME"] = folder


def _has_a_cache() -> bool:
    try:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
        cache.mkdir(0o700, parents=True, exist_ok=True)
        used = [cache, *filter(Path.exists, (cache / name for name in ("numba", "matplotlib", "snakemake")))]
        return cache.stat().st_uid in (0, os.geteuid()) and all(os.access(folder, os.W_OK) for folder in used)
    except (OSError, RuntimeError):  # RuntimeError: there is no home folder
        return False
