"""Decorators for loops that allocate nothing, and so need not count references to arrays; counts of bits."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

from nimatlas.compiling import Loop, jit, twin
from nimatlas.solvers.machine_code import Kernel

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """For Python to call, from any thread. It returns only numbers, and `machine_code` caches it."""
    return cast(F, Kernel(function, {"nogil": True, **_OPTIONS}))


def part(function: F) -> F:
    """For a kernel in the same folder to call."""
    return jit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)


class _Intrinsic(Loop):
    @cached_property
    def compiled(self) -> Any:
        return self.py_func()


def intrinsic(find: Callable[[], Any]) -> Any:
    """Stands in a kernel for one of numba's intrinsics, which `find` imports only if that is compiled."""
    return _Intrinsic(find, {})


def _counts() -> Any:
    from numba.cpython.unsafe import numbers

    return numbers


def _lowest(bits: Any) -> Any:
    return type(bits)((int(bits) & -int(bits)).bit_length() - 1)


# Each has the type of its argument.
leading_zeros: Callable[[Any], Any] = intrinsic(lambda: _counts().leading_zeros)
trailing_zeros: Callable[[Any], Any] = twin(_lowest)(intrinsic(lambda: _counts().trailing_zeros))
