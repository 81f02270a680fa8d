"""The public functions. Each is the twin of the command of its name.

Bad input raises `InputError`. Each function imports what it uses, so that a command starts quickly.
"""

from nimatlas.api.positions import columns, games, move, plot, table
from nimatlas.api.questions import attack, check, define, guess, solve
from nimatlas.api.results import clean, diff, init, overview, query, report, run, scan, stream, sweep, verify

__all__ = [
    "attack",
    "check",
    "clean",
    "columns",
    "define",
    "diff",
    "games",
    "guess",
    "init",
    "move",
    "overview",
    "plot",
    "query",
    "report",
    "run",
    "scan",
    "solve",
    "stream",
    "sweep",
    "table",
    "verify",
]
