"""What callers pass: games, positions, questions and folders."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeGuard, cast

from nimatlas.claims.questions import Question
from nimatlas.claims.terms import ANY, SequenceName
from nimatlas.errors import InputError, quoted
from nimatlas.progress import Progress
from nimatlas.registry.kinds import takes
from nimatlas.registry.notation import number_of_piles, on_any_piles, parse_game
from nimatlas.rules.ruleset import Placed, Ruleset

if TYPE_CHECKING:
    from nimatlas.store.folder import Store

GameText = str | Iterable[int] | Ruleset  # the last as `define` returns it
PositionText = str | Placed | Ruleset | Iterable[object]
PathText = str | os.PathLike[str]


def read_game(game: GameText, piles: int | str | None) -> Ruleset:
    if callable(game):
        raise InputError("A function is not yet a game: pass nimatlas.define(function, piles=...) instead.")
    if isinstance(game, Placed):
        raise InputError(f"{quoted(game)} is a position, which `move` and `plot` take. Pass the game alone.")
    parsed = game if is_game(game) else parse_game(",".join(_texts([game])), piles)
    if parsed is game and number_of_piles(piles) == ANY:
        parsed = on_any_piles(parsed)
    if parsed is game and piles not in (None, count := getattr(game, "piles", None)):
        raise InputError(f"{quoted(game)} was defined for {count} piles, not {piles}: leave the number out.")
    return parsed


def is_game(item: object) -> TypeGuard[Ruleset]:
    return isinstance(getattr(type(item), "kind", None), str)


def read_positions(items: Iterable[object], alone: bool = False) -> list[str | Placed]:
    """Each list is flattened, and a game is joined to the piles that follow it, unless it may be `alone`."""
    found: list[str | Placed] = []
    for item in (rest := iter(items)):
        if is_game(item) and (state := next(rest, None)) is not None:
            found.append(Placed.of(item, [state]))
        elif is_game(item) and not alone:
            raise InputError(
                f"{quoted(item)} is a game, and no position. Give its piles, as in game.at(5, 3)."
            )
        elif isinstance(item, Iterable) and not isinstance(item, str | Placed):
            found += read_positions(item)
        else:
            found.append(item if isinstance(item, Placed) else str(item))
    return found


def _texts(items: Iterable[object]) -> list[str]:
    """The items as text, with each list among them flattened."""
    lists = (item if isinstance(item, Iterable) and not isinstance(item, str) else [item] for item in items)
    return [str(text) for group in lists for text in group]


def read_given(game: Ruleset, given: str | None) -> str | None:
    if given is not None and not takes(game.kind, "solve --given"):
        raise InputError(
            "--given narrows a claim about a family or a pile game. For other games, leave it out."
        )
    return given


def read_question(
    misere: bool, sequence: str | None, progress: Progress, given: str | None = None
) -> Question:
    name = sequence if sequence is None else sequence.strip().lower()
    if name not in (None, "outcome", "values"):
        raise InputError(f"The sequence is outcome or values, not {quoted(sequence)}.")
    return Question("misere" if misere else "normal", cast(SequenceName | None, name), progress, given)


def read_cores(cores: int | None) -> int:
    if cores is not None and not 1 <= cores <= 4096:
        raise InputError(f"The number of cores must be from 1 to 4096, not {cores}.")
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or usable or 1


def open_store(results: PathText) -> "Store":
    from nimatlas.store.folder import Store

    return Store.open(Path(results))
