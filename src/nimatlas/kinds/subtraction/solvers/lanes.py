"""Vectors of unsigned numbers for numba kernels, as LLVM's own vector type.

A vector has its `LANES` whatever the processor: LLVM splits it into the registers that there are, and
the independent parts keep the pipelines full. `+ - * & | ^` work lane by lane, and wrap around.
"""

from collections.abc import Callable
from math import prod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nimatlas.kinds.subtraction.solvers.widths import LANES as LANES
from nimatlas.solvers.decorators import intrinsic

Vector = Any
T = TypeVar("T", bound=np.generic)


def aligned(shape: tuple[int, ...], kind: type[T]) -> NDArray[T]:
    """An empty array that starts at a cache line."""
    size = prod(shape) * np.dtype(kind).itemsize
    room = np.empty(size + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][:size].view(kind).reshape(shape)


def _code() -> Any:
    from nimatlas.kinds.subtraction.solvers import intrinsics  # numba, which a cached kernel does not need

    return intrinsics


load: Callable[[Any, int], Vector] = intrinsic(lambda: _code().load)
store: Callable[[Any, int, Vector], None] = intrinsic(lambda: _code().store)
filled: Callable[[Any, Any], Vector] = intrinsic(lambda: _code().filled)
equal: Callable[[Vector, Vector], Vector] = intrinsic(lambda: _code().equal)
shape: Callable[[Any], tuple[int, int]] = intrinsic(lambda: _code().shape)
chosen: Callable[[Vector, Vector, Vector], Vector] = intrinsic(lambda: _code().chosen)
zero_lanes: Callable[[Vector], int] = intrinsic(lambda: _code().zero_lanes)
shifted: Callable[[Vector, Vector], Vector] = intrinsic(lambda: _code().shifted)
lowered: Callable[[Vector, Vector], Vector] = intrinsic(lambda: _code().lowered)
without: Callable[[Vector, Vector], Vector] = intrinsic(lambda: _code().without)
larger: Callable[[Vector, Vector], Vector] = intrinsic(lambda: _code().larger)
