"""The commands that answer a question about a game or a sequence."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from nimatlas import api
from nimatlas.algebra.printing.grids import Grid
from nimatlas.claims.answers import Answer
from nimatlas.cli.options import FORMAT, AsJson, Misere, Sequence, examples
from nimatlas.cli.output import print_answer, print_grid, print_rows, shown_progress
from nimatlas.errors import InputError
from nimatlas.texts import read_text, text_of

Game = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help="A set such as 1,3,4; a family in one parameter or several, such as 1,n,n+1 or a,2a,c; "
        "an octal code; pile rules; a file; or a name from `nimatlas games`.",
    ),
]
Positions = Annotated[
    list[str], typer.Argument(metavar="POSITION...", help="GAME:STATE. Several are their sum.")
]
Piles = Annotated[int | None, typer.Option(metavar="K", help="The number of piles, for a name such as nim.")]
AnyPiles = Annotated[
    str | None,
    typer.Option(
        metavar="K|any", help="The number of piles, for a name such as nim; or any, for every number."
    ),
]
Given = Annotated[
    str | None,
    typer.Option(
        metavar="CONDITION",
        help="Speak only of the positions that meet it, or of such members of a family, "
        'in one parameter or several: "c <= 2*a".',
    ),
]
Certificate = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the proof's certificate there.")
]
Certificates = Annotated[
    list[Path] | None,
    typer.Option(
        "--certificate",
        metavar="FILE",
        help="Check the theorem that `solve` or `check` wrote there, and use it. Repeat it for a sum.",
    ),
]
Lean = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the theorem and its proof there, for Lean 4.")
]
Proof = Annotated[bool, typer.Option("--proof", help="Add the proof to read, with the winning strategy.")]
AllCases = Annotated[
    bool, typer.Option("--all-cases", help="As --proof, and print the cases that a long proof only counts.")
]
AnswerStyle = Annotated[
    Literal["text", "json", "latex"],
    typer.Option("--format", case_sensitive=False, help="How to print it. latex is a theorem for a paper."),
]

app = typer.Typer()


def _command(*lines: str) -> Callable[[Callable[..., None]], Any]:
    """A command with these examples. A game such as -1,2 is no option, and gets the notation's message."""
    return app.command(context_settings={"ignore_unknown_options": True}, epilog=examples(*lines))


@_command(
    "solve 2,4,7",
    "solve 1,n,n+1 --proof",
    "solve 1,n,n+1 --certificate proof.json --lean proof.lean",
    "solve a,2a,c --sequence values --format latex",
    'solve a,b,c --given "c <= 2*a"',
    "solve nim --piles any --misere",
    'solve "a,b -> a-k,b; a,b -> a-k,b-2k; symmetric"',
)
def solve(
    game: Game,
    misere: Misere = False,
    sequence: Sequence = None,
    piles: AnyPiles = None,
    given: Given = None,
    to: Annotated[
        int | None, typer.Option(metavar="N", help="The last heap, or for Chomp the longest side, to search.")
    ] = None,
    certificate: Certificate = None,
    lean: Lean = None,
    proof: Proof = False,
    all_cases: AllCases = False,
    style: AnswerStyle = "text",
    as_json: AsJson = False,
) -> None:
    """Conjecture, attack and prove for one game or family."""
    with shown_progress() as progress:
        answer = api.solve(
            game,
            misere=misere,
            sequence=sequence,
            piles=piles,
            given=given,
            to=to,
            certificate=certificate,
            lean=lean,
            proof=proof,
            all_cases=all_cases,
            progress=progress,
        )
    _print_with_certificate(answer, certificate, "json" if as_json else style)


@_command(
    'check 1,3,4 "x % 7 in (0, 2)"',
    'check 1..n "x % (n+1) == 0"',
    'check a,2a,c "values_period <= 2*c + 3*a"',
    'check nim "b % 2 == 0 and a == b+1" --given "c == 1 and a > b"',
    'check nim "a ^ b ^ c" --sequence values',
)
def check(
    game: Game,
    formula: Annotated[
        str,
        typer.Argument(
            metavar="FORMULA",
            help="A condition on the heap x, or on the piles, written as in Python. For subtraction games "
            "it may instead speak of outcome_period, values_preperiod, misere_period and their like. "
            "With --sequence values it is a number: the nim-value.",
        ),
    ],
    misere: Misere = False,
    sequence: Sequence = None,
    piles: AnyPiles = None,
    given: Given = None,
    certificate: Certificate = None,
    lean: Lean = None,
    proof: Proof = False,
    all_cases: AllCases = False,
    style: AnswerStyle = "text",
    as_json: AsJson = False,
) -> None:
    """Prove or refute: a position is P exactly when FORMULA, it is the nim-value, or a family obeys it."""
    with shown_progress() as progress:
        answer = api.check(
            game,
            formula,
            misere=misere,
            sequence=sequence,
            piles=piles,
            given=given,
            certificate=certificate,
            lean=lean,
            proof=proof,
            all_cases=all_cases,
            progress=progress,
        )
    _print_with_certificate(answer, certificate, "json" if as_json else style)


def _print_with_certificate(answer: Answer, certificate: Path | None, style: str) -> None:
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
def table(
    game: Game,
    to: Annotated[int | None, typer.Option(metavar="N", help="The last heap, pile size or n.")] = None,
    start: Annotated[int | None, typer.Option("--from", metavar="N", help="The first one.")] = None,
    misere: Misere = False,
    piles: Piles = None,
    style: Annotated[Literal["table", "csv", "json", "bfile", "latex"], FORMAT] = "table",
    as_json: AsJson = False,
) -> None:
    """Print the win table and nim-values. Two piles make a grid; csv and json always have rows."""
    with shown_progress() as progress:
        rows = api.table(game, to, start=start, misere=misere, piles=piles, progress=progress)
    if style in ("table", "latex") and not as_json and Grid.suits(rows.columns) and len(rows):
        print_grid(Grid.of(rows.columns, rows.iter_rows()), style)
    elif style != "bfile":
        print_rows(rows.columns, rows.iter_rows(), "json" if as_json else style)
    elif rows.columns[1:] == ["outcome", "value"] and rows.dtypes[0].is_integer():
        sys.stdout.writelines(f"{heap} {value}\n" for heap, _, value in rows.iter_rows())
    else:
        raise InputError(
            "A b-file lists the nim-values of one heap under normal play: choose another format."
        )


@_command("plot n,2n+1,3n+1 --out family.png", "plot chomp:2x3 --blank --out homework.pdf")
def plot(
    game: Annotated[
        list[str], typer.Argument(metavar="GAME or POSITION...", help="A game, or a small position.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .png, .svg or .pdf file.")],
    misere: Misere = False,
    piles: Piles = None,
    given: Annotated[
        str | None, typer.Option(metavar="CONDITION", help="Draw only the members of a family that meet it.")
    ] = None,
    blank: Annotated[bool, typer.Option("--blank", help="Leave a game graph's answers out.")] = False,
) -> None:
    """Draw the P-positions of a game, or the game graph of a position."""
    with shown_progress() as progress:
        file = api.plot(game, out, misere=misere, piles=piles, given=given, blank=blank, progress=progress)
    print(f"Wrote {file}")


@_command("move nim:5,4,3,2,1", "move 1,3,4:12 kayles:10 nim:5", "move chomp:8x10")
def move(
    positions: Positions, misere: Misere = False, certificates: Certificates = None, as_json: AsJson = False
) -> None:
    """Give the outcome of a position, and every winning move. With -, read one position a line."""
    if positions == ["-"]:
        positions = [
            line for line in text_of(sys.stdin.buffer, "standard input", 2**21).splitlines() if line.strip()
        ]
    with shown_progress() as progress:
        advice = api.move(*positions, misere=misere, certificate=certificates, progress=progress)
    print_answer(advice, as_json)


@_command("play nim:5,4,3", "play tic-tac-toe:start --second --skill 80")
def play(
    positions: Positions,
    misere: Misere = False,
    skill: Annotated[
        float,
        typer.Option(
            metavar="X", help="How often the computer is right, in percent. Otherwise it is random."
        ),
    ] = 100,
    second: Annotated[bool, typer.Option("--second", help="Let the computer start.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Makes its random moves repeatable.")] = None,
    certificates: Certificates = None,
) -> None:
    """Play against the computer, with hints."""
    from nimatlas.cli.play import play

    play(positions, "misere" if misere else "normal", skill, second, seed, certificates or [])


@_command("guess 1 1 2 5 14 42 132", "guess b000108.txt", "guess --first 1 < terms.txt")
def guess(
    terms: Annotated[
        list[str] | None,
        typer.Argument(metavar="TERMS...", help="Numbers, or a file. With none, standard input."),
    ] = None,
    first: Annotated[
        int | None, typer.Option(metavar="N", help="The first term's index (0 unless given).")
    ] = None,
    style: AnswerStyle = "text",
    as_json: AsJson = False,
) -> None:
    """Guess a formula or a recurrence for a sequence."""
    sys.set_int_max_str_digits(0)  # `read_terms` limits their size
    found = api.guess(_terms(terms or ["-"]), first=first)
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


@app.command(epilog=examples("games", "games --json"))
def games(as_json: AsJson = False) -> None:
    """List the games that have a name. With --json, their rules too."""
    rows = api.games() if as_json else api.games().drop("rules")
    print_rows(rows.columns, rows.iter_rows(), "json" if as_json else "table")
