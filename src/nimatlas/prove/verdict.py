"""How a checker says no, or that it cannot tell. It says yes only by returning."""

from dataclasses import dataclass


class NotProved(Exception):
    """The checker did not say yes. The message gives the reason."""


class Rejected(NotProved):
    """The claim is false, or its certificate does not meet a condition of the argument."""


class Undecided(NotProved):
    """The claim is outside what the checker can decide, or past its budget."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


@dataclass
class Budget:
    """Steps that a checker may still take. A step is about ten microseconds."""

    steps: int = 50_000_000

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Undecided("the checker's budget of steps ran out")
