"""How long work tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the units done, and the units in all."""


def silent(task: str, done: int, total: int) -> None:
    """The default: report nothing."""
