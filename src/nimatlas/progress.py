"""How long work tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the task, the units done, and the units in all. With 0 in all, it announces a stage."""


def silent(task: str, done: int, total: int) -> None:
    """The default: report nothing."""
