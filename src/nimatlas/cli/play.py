"""A game in the terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nimatlas.claims.terms import Convention
from nimatlas.cli.output import shown_progress
from nimatlas.errors import InputError
from nimatlas.playing.advice import advise
from nimatlas.playing.players import Computer, final_outcome, legal_steps, typed_as, typed_step, where
from nimatlas.playing.positions import Position, Step
from nimatlas.progress import Progress, silent

_LISTED = 60  # moves


class _Waiting:
    """A `Progress` that lasts the whole game, but draws only inside `shown`, and so never over a prompt."""

    def __init__(self) -> None:
        self._progress: Progress = silent

    def __call__(self, task: str, done: int, total: int) -> None:
        self._progress(task, done, total)

    @contextmanager
    def shown(self) -> Iterator[None]:
        with shown_progress() as self._progress:
            yield
        self._progress = silent


def play(
    texts: list[str],
    convention: Convention,
    skill: float,
    second: bool,
    seed: int | None,
    certificates: list[Path],
) -> None:
    waiting, misere = _Waiting(), convention == "misere"
    computer, yours = Computer(skill, misere, seed), not second
    with waiting.shown():
        position = Position.parse(texts, waiting, certificates, convention)
        steps = legal_steps(position)
        advise(position, convention)  # a position that is past a limit is refused before the game starts
    how = "Type a move, or: moves, hint, quit." if steps else "No move is left."
    print(f"Whoever cannot move {'wins' if misere else 'loses'}. {how}")
    if steps:
        print(f"For example, {typed_as(position, steps[0])} means {steps[0].move.say}.")
    while next(position.steps(), None):
        if yours:
            _show(position)
            step = _ask(position, convention, waiting)
        else:
            with waiting.shown():
                step = computer.step(position)
        if step is None:
            print("The game is left unfinished.")
            return
        print(f"{'You' if yours else 'I'} {step.move.say}{where(position, step)}.")
        position, yours = step.after, not yours
    _show(position)
    outcome = final_outcome(position, misere)
    print("It is a draw." if outcome == "draw" else "You win." if (outcome == "N") == yours else "I win.")


def _show(position: Position) -> None:
    print(f"\nPosition: {position}")
    for *_, player, state in position.parts():
        if "\n" in (board := player.label(state)):
            print("\n".join(f"  {line}" for line in board.split("\n")))


def _ask(position: Position, convention: Convention, waiting: _Waiting) -> Step | None:
    """None if the player leaves. A move is tried first, for a node may be called `hint`."""
    while True:
        try:
            text = input("Your move: ").strip()
        except EOFError:
            print()
            return None
        try:
            return typed_step(position, text)
        except InputError as fault:
            if text.lower() in ("quit", "q", "exit"):
                return None
            if text.lower() in ("hint", "h"):
                with waiting.shown():
                    advice = advise(position, convention)
                print(advice)
            elif text.lower() in ("moves", "m", "help", "?", ""):
                steps = legal_steps(position)
                print("\n".join(f"  {typed_as(position, step)}: {step.move.say}" for step in steps[:_LISTED]))
                print(f"  ... and {len(steps) - _LISTED:,} more.\n" * (len(steps) > _LISTED), end="")
            else:
                print(fault)
