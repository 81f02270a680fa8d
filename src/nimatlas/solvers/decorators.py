"""Decorators for loops that allocate nothing, and so need not count references to arrays; counts of bits."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

from nimatlas.compiling import Loop, jit

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """For Python to call, from any thread."""
    return jit(cache=True, nogil=True, **_OPTIONS)(function)


def part(function: F) -> F:
    """For a kernel in the same folder to call."""
    return jit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)


class _Instruction(Loop):
    """Compiled, it is numba's intrinsic of the same name."""

    @cached_property
    def compiled(self) -> Any:
        from numba.cpython.unsafe import numbers

        return getattr(numbers, self.py_func.__name__)


def _instruction(function: F) -> F:
    return cast(F, _Instruction(function, {}))


@_instruction
def leading_zeros(bits: Any) -> Any:
    """Of an unsigned word of 64 bits. Like the next, it has the type of its argument."""
    return type(bits)(64 - int(bits).bit_length())


@_instruction
def trailing_zeros(bits: Any) -> Any:
    """Of a word that is not 0."""
    return type(bits)((int(bits) & -int(bits)).bit_length() - 1)
