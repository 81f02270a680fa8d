"""Loops that numba compiles, but only once there is enough work to repay starting it.

A loop has one source. If it is `interpretable`, Python runs that, and each `range` in it draws on one
allowance for the whole process. A call that overdraws it, or in which a number overflows, is undone and
run compiled, as all later calls are. So the choice changes no result.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

allowance = 600_000  # turns of a simple loop: about as long as numba takes to start, with nothing to compile
_price = 1  # of a turn, in the loop that is being interpreted
_MOST_BYTES = 2**24  # of the arrays that it is given


class Loop:
    def __init__(self, function: Any, options: dict[str, Any]) -> None:
        update_wrapper(self, function)
        self.py_func, self.targetoptions = function, options  # by numba's names for them
        self.price, self.wraps = 0, False  # a loop with no price is never interpreted

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        global allowance
        if self.price and allowance > 0:
            try:
                return self._interpreted(arguments, options)
            except ArithmeticError:
                pass
        allowance = 0
        return self.run_compiled(*arguments, **options)

    def run_compiled(self, *arguments: Any, **options: Any) -> Any:
        return self.compiled(*arguments, **options)

    @cached_property
    def plain(self) -> Any:
        return self._calling("plain", range=_range)

    @cached_property
    def compiled(self) -> Any:
        return self.dispatcher()

    def dispatcher(self) -> Any:
        from numba import njit
        from numba.core.runtime.nrt import rtsys

        dispatcher: Any = njit(**self.targetoptions)(self._calling("compiled"))
        if self.targetoptions.get("cache"):
            # Only compiling needs numba's registries, which `load_overload` would import first.
            dispatcher._cache.load_overload = dispatcher._cache._load_overload
            rtsys.initialize(dispatcher.targetctx)
        return dispatcher

    @property
    def _numba_type_(self) -> Any:
        """By this, a function under numba's own decorator can call a loop."""
        return self.compiled._numba_type_

    def _interpreted(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        global _price
        arrays, _price = list(_arrays((*arguments, *options.values()))), self.price
        if (size := sum(array.nbytes for array in arrays)) > _MOST_BYTES or not affords(40 + size // 512):
            raise OverflowError
        copies = [(array, array.copy()) for array in arrays if array.flags.writeable]
        try:
            with np.errstate(all="raise", over="ignore" if self.wraps else "raise"):
                return _unboxed(self.plain(*arguments, **options))
        except BaseException:
            for array, copy in copies:
                array[...] = copy
            raise

    def _calling(self, version: str, **more: object) -> Any:
        """A copy of the function, in which the name of each loop stands for that version of it."""
        own = self.py_func
        used = {name: own.__globals__.get(name) for name in own.__code__.co_names}
        more |= {name: getattr(loop, version) for name, loop in used.items() if isinstance(loop, Loop)}
        return FunctionType(own.__code__, own.__globals__ | more, None, own.__defaults__, own.__closure__)


def jit(**options: Any) -> Callable[[F], F]:
    """As `numba.njit`. A loop calls another by its bare name. numba's cache misses changes in other files."""

    def wrapped(function: F) -> F:
        return cast(F, Loop(function, options))

    return wrapped


def interpretable(price: int = 1, wraps: bool = False) -> Callable[[F], F]:
    """For a loop that means the same to Python, where each turn takes as long as `price` simple ones.

    If it `wraps`, its words of 64 bits are meant to overflow.
    """

    def marked(loop: Any) -> Any:
        loop.price, loop.wraps = price, wraps
        return loop

    return marked


def twin(plain: F) -> Callable[[F], F]:
    """What Python runs in a loop's place: the same, done by numpy."""

    def marked(loop: Any) -> Any:
        loop.plain = plain
        return loop

    return marked


def affords(turns: int) -> bool:
    """Take so many turns from the allowance, and say whether it had them."""
    global allowance
    allowance -= turns
    return allowance > 0


def _range(*bounds: Any) -> range:
    if not affords(_price * (len(turns := range(*bounds)) + 1)):
        raise OverflowError
    return turns


def _arrays(items: tuple[Any, ...]) -> Iterator[Any]:
    for item in items:
        yield from _arrays(item) if isinstance(item, tuple) else [item] * isinstance(item, np.ndarray)


def _unboxed(result: Any) -> Any:
    if isinstance(result, tuple):
        return tuple(map(_unboxed, result))
    return result.item() if isinstance(result, np.generic) else result
