"""Which of the last blocks to store as one loop. Any answer is safe, since `blocks` checks it.

The answer does shape a trace's region, so stored certificates rely on it: it must not change.
"""

from collections.abc import Sequence
from typing import Any

from nimatlas.kinds.multifamily.prove.traces.forms import Forms

LONGEST_CYCLE = 12  # blocks
_SLOW = 1  # a drift that is believed at first sight
_FAST = 2**19  # and the fastest that a form has room for
LOOK_BACK = 3 * LONGEST_CYCLE


def repeat(forms: Forms, recent: Sequence[Any], at_top: bool) -> tuple[int, int]:
    """A cycle's length, and how many of the last blocks follow it. That is (1, 1) if none repeats.

    Two blocks with a wall each always seem to drift. Within a row, that must be seen three times.
    """
    best = 1, 1
    for length in range(1, min(len(recent) // 2, LONGEST_CYCLE) + 1):
        drifts: list[list[int]] = []
        for place in range(len(recent) - 1, length - 1, -1):
            drift: list[int] = []
            if not _drift(forms, recent[place - length], recent[place], drift):
                break
            if len(drifts) >= length and drift != drifts[-length]:
                break
            drifts.append(drift)
        slow = all(abs(change) <= _SLOW * forms.one for drift in drifts for change in drift)
        needed = length * (1 if at_top or slow else 2)
        if len(drifts) >= needed and len(drifts) + length > best[1]:
            best = length, len(drifts) + length
    return best


def _drift(forms: Forms, block: Any, later: Any, found: list[int]) -> bool:
    """Whether the blocks differ only by constants in the starts of their runs. Those go into `found`."""
    if isinstance(block, bytes):
        return bool(block == later)
    if len(block[0]) != len(later[0]):
        return False
    for start, moved, cycle, other in zip(block[0], later[0], block[1], later[1], strict=True):
        if (
            (moved - start) & forms.variable
            or abs(moved - start) > _FAST * forms.one
            or len(cycle) != len(other)
        ):
            return False
        found.append(moved - start)
        if not all(_drift(forms, one, two, found) for one, two in zip(cycle, other, strict=True)):
            return False
    return True
