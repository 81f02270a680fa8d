"""Calls of one function, shared between this process and helpers on the other cores.

>>> with Workers(pow, cores=2, seconds=60) as workers:
...     calls = [workers.submit(2, exponent) for exponent in range(4)]
...     [workers.result(call) for call in calls]
[1, 2, 4, 8]

Calls start in the order of their submission, and this process takes its share whenever it would have to wait.
A call that a helper cannot finish, for any reason, is made again here. So the function must have no effect
but its result, and what it raises is raised here.

A helper is a new interpreter, reached by pipes, and it ends when its input does. `multiprocessing` would
either fork, which polars does not survive, or run the caller's script again.
"""

import os
import pickle
import struct
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import IO, Any, Generic, NoReturn, Self, TypeVar

T = TypeVar("T")

_MOST_HELPERS = 7  # each takes about 200 MB
_SECONDS_A_HELPER = 3  # of work, which repay its imports
_LENGTH = struct.Struct("Q")
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; import nimatlas.process as p; p.prepare(); "
    "import nimatlas.workers as w; w.serve()"
)


@dataclass
class Call:
    arguments: bytes  # pickled at once, so that the threads which feed the helpers touch only bytes
    over: Event = field(default_factory=Event)
    answer: bytes = b""  # from a helper
    outcome: list[Any] = field(default_factory=list)  # the result, once this process has it


class Workers(Generic[T]):
    def __init__(self, function: Callable[..., T], cores: int, seconds: float) -> None:
        """`seconds` is a guess at the time of all the calls. It decides only how many helpers are started."""
        self._function, self._wanted = (
            function,
            min(cores - 1, _MOST_HELPERS, int(seconds / _SECONDS_A_HELPER)),
        )
        self._waiting = SimpleQueue[Call | None]()
        self._helpers = list[tuple["subprocess.Popen[bytes]", Thread]]()

    def __enter__(self) -> Self:
        try:
            with suppress(OSError, RuntimeError):  # a cap on processes or on memory may leave room for fewer
                for _ in range(self._wanted):
                    self._start_helper()
        except BaseException:  # such as Ctrl-C, after which `with` would not call `__exit__`
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for helper, _feeder in self._helpers:
            helper.kill()
            self._waiting.put(None)
        for helper, feeder in self._helpers:
            if feeder.is_alive():
                feeder.join()
            helper.wait()

    def submit(self, *arguments: Any) -> Call:
        self._waiting.put(call := Call(pickle.dumps(arguments)))
        return call

    def result(self, call: Call) -> T:
        with suppress(Empty):
            while not call.over.is_set() and (other := self._waiting.get_nowait()):
                self._make(other)
        call.over.wait()
        if call.answer:
            call.outcome, call.arguments, call.answer = [pickle.loads(call.answer)], b"", b""
        if not call.outcome:
            self._make(call)
        result: T = call.outcome[0]
        return result

    def _make(self, call: Call) -> None:
        try:
            call.outcome, call.arguments = [self._function(*pickle.loads(call.arguments))], b""
        finally:
            call.over.set()

    def _start_helper(self) -> None:
        command, function = (
            [sys.executable, "-P", "-c", _START, *map(str, sys.path)],
            pickle.dumps(self._function),
        )
        helper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        feeder = Thread(target=self._feed, args=[helper, function], daemon=True)
        self._helpers.append((helper, feeder))
        try:
            feeder.start()
        except RuntimeError:
            self._helpers.pop()
            helper.communicate()
            raise

    def _feed(self, helper: "subprocess.Popen[bytes]", function: bytes) -> None:
        """A helper gets no call until it has imported the function, so nobody waits for it to start."""
        assert helper.stdin and helper.stdout
        with suppress(OSError, EOFError), helper.stdin as there, helper.stdout as back:
            _send(there, function)
            _receive(back)
            while call := self._waiting.get():
                try:
                    _send(there, call.arguments)
                    call.answer = _receive(back)
                finally:
                    call.over.set()


def serve() -> None:
    """The life of a helper. An empty answer says that the call failed."""
    back, messages = os.fdopen(os.dup(1), "wb"), SimpleQueue[bytes]()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def listen() -> NoReturn:
        try:
            while True:
                messages.put(_receive(sys.stdin.buffer))
        finally:
            os._exit(0)  # in the middle of a call, too

    try:
        Thread(target=listen).start()
        function, answer = pickle.loads(messages.get()), b""
        while True:
            _send(back, answer)
            answer = b""
            with suppress(Exception):
                answer = pickle.dumps(function(*pickle.loads(messages.get())))
    finally:
        os._exit(1)


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(_LENGTH.pack(len(message)) + message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    if len(head := pipe.read(_LENGTH.size)) == _LENGTH.size:
        [length] = _LENGTH.unpack(head)
        if len(message := pipe.read(length)) == length:
            return message
    raise EOFError
