"""The commands that answer a question about a game or a sequence."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nimatlas import api
from nimatlas.cli.options import JSON, MISERE, PATH, SEQUENCE, Decorator, examples, flag, formats, option
from nimatlas.cli.output import print_answer, print_grid, print_rows, rows_of, shown_progress
from nimatlas.errors import InputError
from nimatlas.texts import read_text, text_of

if TYPE_CHECKING:
    from nimatlas.claims.answers import Answer

GAME = click.argument(
    "game",
    help="A set such as 1,3,4; a family in one parameter or several, such as 1,n,n+1 or a,2a,c; "
    "an octal code; pile rules; a file; or a name from `nimatlas games`.",
)
POSITIONS = click.argument(
    "positions", metavar="POSITION...", nargs=-1, required=True, help="GAME:STATE. Several are their sum."
)
PILES = option("--piles", "K", "The number of piles, for a name such as nim.", type=int)
ANY_PILES = option(
    "--piles", "K|any", "The number of piles, for a name such as nim; or any, for every number."
)
GIVEN = option(
    "--given",
    "CONDITION",
    "Speak only of the positions that meet it, or of such members of a family, "
    'in one parameter or several: "c <= 2*a".',
)
CERTIFICATE = option("--certificate", "FILE", "Write the proof's certificate there.", type=PATH)
CERTIFICATES = option(
    "--certificate certificates",
    "FILE",
    "Check the theorem that `solve` or `check` wrote there, and use it. Repeat it for a sum.",
    type=PATH,
    multiple=True,
)
LEAN = option("--lean", "FILE", "Write the theorem and its proof there, for Lean 4.", type=PATH)
PROOF = flag("--proof", "Add the proof to read, with the winning strategy.")
ALL_CASES = flag("--all-cases", "As --proof, and print the cases that a long proof only counts.")
ANSWER_STYLE = formats("text", "json", "latex", help="How to print it. latex is a theorem for a paper.")

group = click.Group()


def _command(*lines: str) -> Decorator:
    """A command with these examples. A game such as -1,2 is no option, and gets the notation's message."""
    return group.command(context_settings={"ignore_unknown_options": True}, epilog=examples(*lines))


@_command(
    "solve 2,4,7",
    "solve 1,n,n+1 --proof",
    "solve 1,n,n+1 --certificate proof.json --lean proof.lean",
    "solve a,2a,c --sequence values --format latex",
    'solve a,b,c --given "c <= 2*a"',
    "solve nim --piles any --misere",
    'solve "a,b -> a-k,b; a,b -> a-k,b-2k; symmetric"',
)
@GAME
@MISERE
@SEQUENCE
@ANY_PILES
@GIVEN
@option("--to", "N", "The last heap, or for Chomp the longest side, to search.", type=int)
@CERTIFICATE
@LEAN
@PROOF
@ALL_CASES
@ANSWER_STYLE
@JSON
def solve(style: str, as_json: bool, **asked: Any) -> None:
    """Conjecture, attack and prove for one game or family."""
    with shown_progress() as progress:
        answer = api.solve(**asked, progress=progress)
    _print_with_certificate(answer, asked["certificate"], "json" if as_json else style)


@_command(
    'check 1,3,4 "x % 7 in (0, 2)"',
    'check 1..n "x % (n+1) == 0"',
    'check a,2a,c "values_period <= 2*c + 3*a"',
    'check nim "b % 2 == 0 and a == b+1" --given "c == 1 and a > b"',
    'check nim "a ^ b ^ c" --sequence values',
)
@GAME
@click.argument(
    "formula",
    help="A condition on the heap x, or on the piles, written as in Python. For subtraction games "
    "it may instead speak of outcome_period, values_preperiod, misere_period and their like. "
    "With --sequence values it is a number: the nim-value.",
)
@MISERE
@SEQUENCE
@ANY_PILES
@GIVEN
@CERTIFICATE
@LEAN
@PROOF
@ALL_CASES
@ANSWER_STYLE
@JSON
def check(style: str, as_json: bool, **asked: Any) -> None:
    """Prove or refute: a position is P exactly when FORMULA, it is the nim-value, or a family obeys it."""
    with shown_progress() as progress:
        answer = api.check(**asked, progress=progress)
    _print_with_certificate(answer, asked["certificate"], "json" if as_json else style)


def _print_with_certificate(answer: "Answer", certificate: Path | None, style: str) -> None:
    if style == "latex":
        from nimatlas.reporting.exports.latex.theorems import answer_latex

        print(answer_latex(answer))
    else:
        print_answer(answer, style == "json")
    if certificate and not answer.certificate:
        print(f"Nothing was proved, so {certificate} was not written.", file=sys.stderr)
    if answer.lean:
        print(answer.lean, file=sys.stderr)


@_command(
    "table 1,3,4 --to 14",
    "table 1,n,n+1 --to 10 --format latex",
    "table kayles --to 1000 --format bfile",
    "table wythoff --to 12",
    "table wythoff --to 20 --format csv",
)
@GAME
@option("--to", "N", "The last heap, pile size or n.", type=int)
@option("--from start", "N", "The first one.", type=int)
@MISERE
@PILES
@formats("table", "csv", "json", "bfile", "latex")
@JSON
def table(style: str, as_json: bool, **asked: Any) -> None:
    """Print the win table and nim-values. Two piles make a grid; csv and json always have rows."""
    from nimatlas.algebra.printing.grids import Grid

    with shown_progress() as progress:
        columns = api.columns(**asked, progress=progress)
    names, first = list(columns), next(rows_of(columns), None)
    if style in ("table", "latex") and not as_json and Grid.suits(names) and first:
        print_grid(Grid.of(names, rows_of(columns)), style)
    elif style != "bfile":
        print_rows(names, rows_of(columns), "json" if as_json else style)
    elif names[1:] == ["outcome", "value"] and (not first or isinstance(first[0], int)):
        sys.stdout.writelines(f"{heap} {value}\n" for heap, _, value in rows_of(columns))
    else:
        raise InputError(
            "A b-file lists the nim-values of one heap under normal play: choose another format."
        )


@_command("plot n,2n+1,3n+1 --out family.png", "plot chomp:2x3 --blank --out homework.pdf")
@click.argument(
    "game", metavar="GAME or POSITION...", nargs=-1, required=True, help="A game, or a small position."
)
@option("--out", "FILE", "A .png, .svg or .pdf file.", type=PATH, required=True)
@MISERE
@PILES
@option("--given", "CONDITION", "Draw only the members of a family that meet it.")
@flag("--blank", "Leave a game graph's answers out.")
def plot(**asked: Any) -> None:
    """Draw the P-positions of a game, or the game graph of a position."""
    with shown_progress() as progress:
        file = api.plot(**asked, progress=progress)
    print(f"Wrote {file}")


@_command("move nim:5,4,3,2,1", "move 1,3,4:12 kayles:10 nim:5", "move chomp:8x10")
@POSITIONS
@MISERE
@CERTIFICATES
@JSON
def move(positions: Sequence[str], misere: bool, certificates: Sequence[Path], as_json: bool) -> None:
    """Give the outcome of a position, and every winning move. With -, read one position a line."""
    if positions == ("-",):
        positions = [
            line for line in text_of(sys.stdin.buffer, "standard input", 2**21).splitlines() if line.strip()
        ]
    with shown_progress() as progress:
        advice = api.move(*positions, misere=misere, certificate=certificates, progress=progress)
    print_answer(advice, as_json)


@_command("play nim:5,4,3", "play tic-tac-toe:start --second --skill 80")
@POSITIONS
@MISERE
@option(
    "--skill",
    "X",
    "How often the computer is right, in percent. Otherwise it is random.",
    type=float,
    default=100,
)
@flag("--second", "Let the computer start.")
@option("--seed", "N", "Makes its random moves repeatable.", type=int)
@CERTIFICATES
def play(positions: Sequence[str], misere: bool, certificates: Sequence[Path], **opponent: Any) -> None:
    """Play against the computer, with hints."""
    from nimatlas.cli.play import play

    play(list(positions), "misere" if misere else "normal", certificates=list(certificates), **opponent)


@_command("guess 1 1 2 5 14 42 132", "guess b000108.txt", "guess --first 1 < terms.txt")
@click.argument("terms", nargs=-1, help="Numbers, or a file. With none, standard input.")
@option("--first", "N", "The first term's index (0 unless given).", type=int)
@ANSWER_STYLE
@JSON
def guess(terms: Sequence[str], first: int | None, style: str, as_json: bool) -> None:
    """Guess a formula or a recurrence for a sequence."""
    sys.set_int_max_str_digits(0)  # `read_terms` limits their size
    found = api.guess(_terms(list(terms) or ["-"]), first=first)
    if style == "latex" and not as_json:
        from nimatlas.reporting.exports.latex.sequences import guess_latex

        print(guess_latex(found))
    else:
        print_answer(found, as_json or style == "json")


def _terms(words: list[str]) -> str:
    from nimatlas.analysis.sequences.terms import MOST_CHARACTERS

    if words == ["-"] and sys.stdin.isatty():
        raise InputError("Give some terms, such as: nimatlas guess 1 1 2 5 14 42 132")
    if words == ["-"]:
        return text_of(sys.stdin.buffer, "standard input", MOST_CHARACTERS)
    text = " ".join(words)
    is_file = len(words) == 1 and (os.path.isfile(text) or Path(text).suffix[1:].isalpha())  # noqa: PTH113
    return read_text(text, MOST_CHARACTERS) if is_file else text


@group.command(epilog=examples("games", "games --json"))
@JSON
def games(as_json: bool) -> None:
    """List the games that have a name. With --json, their rules too."""
    names = ["name", "kind", "moves", "rules"][: 4 if as_json else 3]
    print_rows(names, (row[: len(names)] for row in api.games()), "json" if as_json else "table")
