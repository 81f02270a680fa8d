"""Periods and far heaps of one subtraction game, in memory that depends on max(S) alone.

Symbols and planes are those of `solvers.tables`: plane v marks the heaps whose
min(nim-value, cap) is v. Here the planes slide, and only their last words are kept. The search is
Brent's: mark a window, look for its next copy, and move the mark twice as far out
if none comes. The preperiod is then one past the last difference of two streams a period apart.

Why it is fast: a word of 64 heaps costs one shift for each move and plane. The mark is hashed at
all 64 of its alignments, so one rolling hash and one look-up a word try 64 distances, however wide
the window is.

Why it is exact: a hash only proposes a distance, and the windows are then compared in full. Equal
windows have equal hashes, so no copy is missed. A window of max(S) symbols or more decides all
later ones, so the distance to its first copy is the least period. The last mark lies past the
budget, so a game is solved exactly when preperiod + period + max(S) is within the budget.

>>> periodicity((2, 4, 7), cap=3), symbols((2, 4, 7), 3, range(1000, 1004)).tolist()
(Periodicity(preperiod=8, period=3), [2, 1, 0, 2])
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from nimatlas.claims.terms import Periodicity, streamed_heaps
from nimatlas.kinds.subtraction.solvers.tables import extend
from nimatlas.kinds.subtraction.solvers.windows import word_at
from nimatlas.progress import Progress, silent
from nimatlas.solvers.decorators import kernel, part

Words = NDArray[np.uint64]

BUFFER_WORDS = 2**16  # filled by one call of a kernel, in all planes together, unless a window is wider

_ALL = uint64(2**64 - 1)
_ONE = uint64(1)
_MIXER = uint64(0x9E3779B97F4A7C15)
_BASE = uint64(0xD1342543DE82EF95)
_SLOT_BITS = 14  # the top bits of a hash, which index the sieve


def heap_budget(count: int, cap: int) -> int:
    """How far a game of `count` moves is searched: as far as is checked, or less if it has many planes."""
    return streamed_heaps(count * -(-cap // 16))


def periodicity(
    moves: Sequence[int],
    cap: int,
    misere: bool = False,
    budget: int | None = None,
    progress: Progress = silent,
) -> Periodicity | None:
    """The least preperiod and period, or None if no window repeats within `budget` heaps."""
    most = (heap_budget(len(moves), cap) if budget is None else budget) - moves[-1]  # preperiod + period
    period = _period(_Stream(moves, cap, misere), most, progress) if most > 0 else None
    if period is None or period > most:
        return None
    behind, ahead = _Stream(moves, cap, misere), _Stream(moves, cap, misere)
    for _ in ahead.run_to(period // 64 + 1):
        progress("finding the preperiod", 64 * ahead.words, period + 64)
    preperiod = 0
    while 64 * behind.words < preperiod + moves[-1]:
        start, count = behind.words, min(behind.room, behind.words + behind.kept)
        behind.advance(count)
        ahead.advance(count)
        word, differs = _last_difference(behind.planes, ahead.planes, behind.kept, count, period % 64)
        if differs:
            preperiod = 64 * (start + word) + int(differs).bit_length()
        if preperiod + period > most:
            return None
        progress("finding the preperiod", preperiod, most - period)
    return Periodicity(preperiod, period)


def symbols(
    moves: Sequence[int], cap: int, heaps: range, misere: bool = False, progress: Progress = silent
) -> NDArray[np.uint16]:
    """The symbols of consecutive heaps. Those before them are computed, and not kept."""
    stream, first, last = _Stream(moves, cap, misere), heaps.start // 64, -(-heaps.stop // 64)
    for _ in stream.run_to(first):
        progress("reaching the heaps", 64 * stream.words, heaps.stop)
    table = np.zeros(64 * (last - first), np.uint16)
    for start, count in stream.run_to(last):
        batch, undecided = table[64 * (start - first) :][: 64 * count], np.full(count, _ALL)
        for plane in stream.planes:  # a heap's symbol is the number of planes that come before its own
            undecided &= ~plane[stream.kept : stream.kept + count]
            batch += np.unpackbits(undecided.view(np.uint8), bitorder="little")
    return table[heaps.start % 64 :][: len(heaps)]


class _Stream:
    """Planes that hold the newest words, after the `kept` words that came before those."""

    def __init__(self, moves: Sequence[int], cap: int, misere: bool) -> None:
        self.kept = -(-moves[-1] // 64) + 1  # a window, and a word for its alignments
        self.room = max(self.kept, BUFFER_WORDS // cap)
        self.planes = np.zeros((cap, self.kept + self.room), np.uint64)  # negative heaps lie in no plane
        self.words = 0  # computed so far
        self._moves, self._newest = np.array(moves, np.int64), 0
        self._ended = moves[0] if misere else 0  # under misère play, a heap with no move is N

    def latest(self) -> Words:
        return self.planes[:, self._newest : self._newest + self.kept].copy()

    def advance(self, count: int) -> None:
        self.planes[:, : self.kept] = self.latest()
        _extend(self.planes, self.kept, count, self._moves, self._ended - 64 * self.words)
        self.words, self._newest = self.words + count, count

    def run_to(self, stop: int) -> Iterator[tuple[int, int]]:
        """Compute the words below `stop`, and yield the first word and the length of each batch."""
        while self.words < stop:
            start, count = self.words, min(self.room, stop - self.words)
            self.advance(count)
            yield start, count


def _period(stream: _Stream, most: int, progress: Progress) -> int | None:
    """The least period. It is sure to be found if it and the preperiod are each at most `most`."""
    far = most // 64 + 1 + stream.kept
    marks = [far >> k for k in reversed(range((far // stream.kept).bit_length()))]
    for _ in stream.run_to(marks[0]):
        pass
    for marked, stop in pairwise([*marks, 2 * far]):
        mark = stream.latest()
        keys, sieve = np.zeros(64, np.uint64), np.zeros(1 << _SLOT_BITS, np.bool_)
        _keys(mark, keys, sieve)
        for start, count in stream.run_to(stop):
            if period := _first_copy(stream.planes, count, start - marked, mark, keys, sieve):
                return period
            progress("searching for a period", 64 * stream.words, 128 * far)
    return None


@kernel
def _extend(planes: Words, kept: int, count: int, moves: NDArray[np.int64], ended: int) -> None:
    extend(planes, moves, kept, kept + count, ended)


@part
def _mix(digest: np.uint64, bits: np.uint64) -> np.uint64:
    product = (digest ^ bits ^ (bits >> uint64(31))) * _MIXER
    mixed: np.uint64 = product ^ (product >> uint64(32))
    return mixed


@part
def _digest(planes: Words, word: int) -> np.uint64:
    digest = uint64(0)
    for symbol in range(len(planes)):
        digest = _mix(digest, planes[uint64(symbol), uint64(word)])
    return digest


@kernel
def _keys(mark: Words, keys: Words, sieve: NDArray[np.bool_]) -> None:
    """The hashes of the windows that end 0 to 63 heaps before the mark does, and a sieve for them."""
    for shift in range(64):
        for word in range(1, mark.shape[1]):
            digest = uint64(0)
            for symbol in range(len(mark)):
                bits = word_at(mark, symbol, 64 * word - shift) if shift else mark[symbol, word]
                digest = _mix(digest, bits)
            keys[shift] = keys[shift] * _BASE + digest
        sieve[keys[shift] >> uint64(64 - _SLOT_BITS)] = True


@kernel
def _first_copy(
    planes: Words, count: int, since: int, mark: Words, keys: Words, sieve: NDArray[np.bool_]
) -> int:
    """The least distance at which the mark's first window recurs in this batch, or 0.

    The planes start `since` words after the mark does. Each new word tries 64 distances.
    """
    width = mark.shape[1] - 1
    rolling, power = uint64(0), _ONE
    for word in range(1, width + 1):
        rolling, power = rolling * _BASE + _digest(planes, word), power * _BASE
    for word in range(count):
        if sieve[rolling >> uint64(64 - _SLOT_BITS)]:
            for shift in range(0 if since + word else 1, 64):
                if keys[shift] == rolling and _is_copy(planes, 64 * word + shift, mark):
                    return 64 * (since + word) + shift
        rolling = rolling * _BASE + (_digest(planes, word + width + 1) - power * _digest(planes, word + 1))
    return 0


@part
def _is_copy(planes: Words, start: int, mark: Words) -> bool:
    for word in range(mark.shape[1] - 1):
        for symbol in range(len(mark)):
            if word_at(planes, symbol, start + 64 * word) != mark[symbol, word]:
                return False
    return True


@kernel
def _last_difference(behind: Words, ahead: Words, kept: int, count: int, shift: int) -> tuple[int, np.uint64]:
    """The last new word that differs from the heaps a period later, and its bits that do."""
    for word in range(count - 1, -1, -1):
        differs = uint64(0)
        for symbol in range(len(behind)):
            differs |= behind[symbol, kept + word] ^ word_at(ahead, symbol, 64 * (kept - 1 + word) + shift)
        if differs:
            return word, differs
    return 0, uint64(0)
