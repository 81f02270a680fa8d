"""How a command is declared, and the options that the commands on games and those on results share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from nimatlas.runner.shipped import DEFAULT_RESULTS

Decorator = Callable[[Callable[..., Any]], Any]

PATH = click.Path(path_type=Path)


def examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  nimatlas {command}" for command in commands)


def flag(name: str, help: str) -> Decorator:
    return click.option(name, is_flag=True, help=help)


def option(name: str, metavar: str, help: str, **more: Any) -> Decorator:
    """One with a value. `name` may go on to name the parameter, as in "--from start"."""
    return click.option(*name.split(), metavar=metavar, help=help, show_default=True, **more)


def formats(*styles: str, help: str = "How to print it.") -> Decorator:
    """The first is the default."""
    choice = click.Choice(styles, case_sensitive=False)
    return option("--format style", "|".join(styles), help, type=choice, default=styles[0])


MISERE = flag("--misere", "The player who cannot move wins.")
SEQUENCE = option("--sequence", "outcome|values", "Outcomes, or nim-values.")
RESULTS = option("--results", "DIR", "The results folder.", type=PATH, default=DEFAULT_RESULTS)
CORES = option("--cores", "N", "How many cores to use (all unless given).", type=int)
JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
