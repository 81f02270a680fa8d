"""A cache of compiled kernels that is read without importing numba, which takes as long as a small sweep.

An entry holds the object code that numba made for one kernel and one choice of types, with its wrapper for
Python. LLVM links that in a millisecond. It is used only on the same processor, with the same numba and its
settings, and with the same source in every file of the kernel's folder.
"""

import builtins
import ctypes
import marshal
import os
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec, source_hash
from pathlib import Path
from typing import Any, cast

import numpy as np

from nimatlas.compiling import Loop
from nimatlas.outputs import write_whole

Code = tuple[bytes, str, str, list[str]]  # the object file; its wrapper and environment; the names it lacks

_WRAPPER = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
_LAYOUT = 0x503  # the flags of an array that are part of its type: contiguous, aligned, writeable
_LOCK = threading.RLock()


class Kernel(Loop):
    """A loop that needs none of numba's runtime. Its arguments are numbers, arrays, and tuples of them."""

    def __init__(self, function: Any, options: dict[str, Any]) -> None:
        super().__init__(function, options)
        self._linked: dict[Hashable, Callable[[tuple[Any, ...]], Any]] = {}

    def run_compiled(self, *arguments: Any, **options: Any) -> Any:
        assert not options, "a kernel takes its arguments in order"
        if (types := _types(arguments)) not in self._linked:
            with _LOCK:
                self._linked[types] = self._linked.get(types) or self._link(arguments, types)
        return self._linked[types](arguments)

    def _link(self, arguments: tuple[Any, ...], types: Hashable) -> Callable[[tuple[Any, ...]], Any]:
        source = Path(self.py_func.__code__.co_filename)
        use = source_hash(repr((source, types, _target())).encode()).hex()
        file = _folder(source) / f"{source.stem}.{self.py_func.__name__}.{use}.code"
        if not (code := _read(file, stamp := _stamp(source.parent))):
            code = self._compile(arguments)
            with suppress(OSError):  # a full disk costs only time
                file.parent.mkdir(parents=True, exist_ok=True)
                write_whole(file, source_hash(stamp + (data := marshal.dumps(code))) + data)
        return _linked(code)

    def _compile(self, arguments: tuple[Any, ...]) -> Code:
        from numba import typeof

        dispatcher = self.dispatcher()  # a new one, for its object code can be taken only once
        dispatcher.compile(signature := tuple(map(typeof, arguments)))
        made = dispatcher.overloads[signature]
        module, names = made.library._final_module, made.fndesc
        lacking = [one.name for one in (*module.functions, *module.global_variables) if one.is_declaration]
        assert not made.environment.consts, "a kernel returns only numbers"
        lacking = [name for name in lacking if not name.startswith("llvm.")]
        return made.library._get_compiled_object(), names.llvm_cpython_wrapper_name, names.env_name, lacking


def _types(items: tuple[Any, ...]) -> tuple[Any, ...]:
    """All that numba tells apart."""
    return type(items), *[
        (item.dtype, item.ndim, item.flags.num & _LAYOUT)
        if isinstance(item, np.ndarray)
        else _types(item)
        if isinstance(item, tuple)
        else (type(item), type(item) is int and item >= 2**63)
        for item in items
    ]


def _folder(source: Path) -> Path:
    """Where numba would keep it. `process.find_a_cache` has seen to it that nobody else can write there."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen)
    beside = source.with_name("__pycache__")
    if os.access(beside if beside.exists() else source.parent, os.W_OK):
        return beside
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "numba"


def _read(file: Path, stamp: bytes) -> Code | None:
    """An entry opens with a hash of the source's stamp and of its own rest."""
    with suppress(OSError):
        entry = file.read_bytes()
        if entry.startswith(source_hash(stamp + (data := entry[len(stamp) :]))):
            return cast(Code, marshal.loads(data))
    return None


@cache
def _stamp(folder: Path) -> bytes:
    files = sorted({*folder.glob("*.py"), *Path(__file__).parent.glob("*.py")})
    return source_hash(b"".join(map(Path.read_bytes, [*files, _numba() / "_version.py"])))


@cache
def _target() -> object:
    import llvmlite.binding as llvm  # type: ignore[import-untyped]

    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    settings = [item for item in settings if item[0] not in ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS")]
    with suppress(RuntimeError):  # not every system tells
        settings.append(("features", llvm.get_host_cpu_features().flatten()))
    return sys.version, llvm.llvm_version_info, llvm.get_process_triple(), llvm.get_host_cpu_name(), settings


def _numba() -> Path:
    spec = find_spec("numba")
    assert spec and spec.origin
    return Path(spec.origin).parent


@cache
def _helpers() -> dict[str, int]:
    """The addresses of numba's functions in C."""
    if not (module := sys.modules.get(name := "numba._helperlib")):
        spec = PathFinder.find_spec(name, [str(_numba())])
        assert spec and spec.loader
        spec.loader.exec_module(module := module_from_spec(spec))
        sys.modules.pop(name, None)  # so that numba, if it comes later, imports it in the usual way
    return {f"numba_{function}": address for function, address in module.c_helpers.items()}


def _address(name: str) -> int | None:
    """As numba has it: the name of an exception stands for the class itself."""
    if name.startswith("PyExc_"):
        return id(getattr(builtins, name.removeprefix("PyExc_")))
    return _helpers().get(name) or ctypes.cast(ctypes.pythonapi[name], ctypes.c_void_p).value


def _linked(code: Code) -> Callable[[tuple[Any, ...]], Any]:
    import llvmlite.binding as llvm

    machine_code, wrapper, environment, lacking = code
    for name in lacking:
        llvm.add_symbol(name, _address(name))
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(machine_code))
    engine.finalize_object()
    ctypes.c_void_p.from_address(engine.get_global_value_address(environment)).value = id(None)  # not read
    function = _WRAPPER(engine.get_function_address(wrapper))
    engine.detach()  # never freed, for a thread may still be in the kernel as the program ends
    return lambda arguments: function(None, arguments, None)
