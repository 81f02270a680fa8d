"""The commands."""

import sys
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from nimatlas import api
from nimatlas.claims.answers import Answer
from nimatlas.cli.output import print_answer, print_rows, shown_progress
from nimatlas.errors import InputError, RunError
from nimatlas.studies.shipped import DEFAULT_RESULTS

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_DASHES = {"ignore_unknown_options": True}  # so that a game such as -1,2 reaches the notation's own message

Game = Annotated[
    str, typer.Argument(metavar="GAME", help="A set such as 1,3,4, a family such as 1,n,n+1, or nim.")
]
Misere = Annotated[bool, typer.Option("--misere", help="The player who cannot move wins.")]
Piles = Annotated[
    int | None, typer.Option(metavar="K", help="The number of piles, for nim (3 unless given).")
]
Sequence = Annotated[str | None, typer.Option(metavar="outcome|values", help="Outcomes, or nim-values.")]
Certificate = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the proof's certificate there.")
]
Results = Annotated[Path, typer.Option(metavar="DIR", help="The results folder.")]
Cores = Annotated[int | None, typer.Option(metavar="N", help="How many cores to use (all unless given).")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class TableFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    bfile = "bfile"
    latex = "latex"


class QueryFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def _examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  nimatlas {command}" for command in commands)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"nimatlas {version('nimatlas')}")
        raise typer.Exit


@app.callback(epilog=_examples("solve 1,n,n+1", "run --config quick"))
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find the patterns in impartial games, and prove them."""


@app.command(epilog=_examples("run", "run --config quick --results scratch", "run --only families"))
def run(
    config: Annotated[
        str | None, typer.Option(metavar="FILE", help="A file, quick or deep (config.yaml unless given).")
    ] = None,
    results: Results = DEFAULT_RESULTS,
    cores: Cores = None,
    only: Annotated[
        str | None, typer.Option(metavar="STUDY", help="subtraction, families, piles or trees.")
    ] = None,
) -> None:
    """Run the whole workflow, from the config to the report."""
    print(f"The report is {api.run(config, results=results, cores=cores, only=only)}")


@app.command()
def init() -> None:
    """Write a commented config.yaml into the current folder."""
    print(f"Wrote {api.init()}. Edit it, then run: nimatlas run")


@app.command(
    context_settings=_DASHES,
    epilog=_examples("solve 2,4,7", "solve 1,n,n+1 --certificate proof.json", "solve nim --piles 4 --misere"),
)
def solve(
    game: Game,
    misere: Misere = False,
    sequence: Sequence = None,
    piles: Piles = None,
    certificate: Certificate = None,
    as_json: AsJson = False,
) -> None:
    """Conjecture, attack and prove for one game or family."""
    with shown_progress() as progress:
        answer = api.solve(
            game, misere=misere, sequence=sequence, piles=piles, certificate=certificate, progress=progress
        )
    _print_with_certificate(answer, certificate, as_json)


@app.command(
    context_settings=_DASHES, epilog=_examples('check 1,3,4 "x % 7 in (0, 2)"', 'check 1..n "x % (n+1) == 0"')
)
def check(
    game: Game,
    formula: Annotated[
        str, typer.Argument(metavar="FORMULA", help="A condition on the heap x, written as in Python.")
    ],
    misere: Misere = False,
    piles: Piles = None,
    certificate: Certificate = None,
    as_json: AsJson = False,
) -> None:
    """Prove or refute: a position is P exactly when FORMULA."""
    with shown_progress() as progress:
        answer = api.check(
            game, formula, misere=misere, piles=piles, certificate=certificate, progress=progress
        )
    _print_with_certificate(answer, certificate, as_json)


def _print_with_certificate(answer: Answer, certificate: Path | None, as_json: bool) -> None:
    print_answer(answer, as_json)
    if certificate and not answer.certificate:
        print(f"Nothing was proved, so {certificate} was not written.", file=sys.stderr)


@app.command(
    context_settings=_DASHES, epilog=_examples("table 1,3,4 --to 14", "table 1,n,n+1 --to 10 --format csv")
)
def table(
    game: Game,
    to: Annotated[int, typer.Option(metavar="N", help="The last heap, pile size or n.")],
    start: Annotated[int | None, typer.Option("--from", metavar="N", help="The first one.")] = None,
    misere: Misere = False,
    piles: Piles = None,
    style: Annotated[
        TableFormat, typer.Option("--format", case_sensitive=False, help="How to print it.")
    ] = TableFormat.table,
    as_json: AsJson = False,
) -> None:
    """Print the win table and nim-values."""
    with shown_progress() as progress:
        rows = api.table(game, to, start=start, misere=misere, piles=piles, progress=progress)
    if style != TableFormat.bfile:
        print_rows(rows.columns, rows.iter_rows(), "json" if as_json else style)
    elif rows.columns == ["heap", "outcome", "value"]:
        sys.stdout.writelines(f"{heap} {value}\n" for heap, _, value in rows.iter_rows())
    else:
        raise InputError(
            "A b-file lists the nim-values of one heap under normal play: choose another format."
        )


@app.command(context_settings=_DASHES, epilog=_examples("plot n,2n+1,3n+1 --out family.png"))
def plot(
    game: Game,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .png, .svg or .pdf file.")],
    misere: Misere = False,
    piles: Piles = None,
) -> None:
    """Draw the P-positions of a game or family."""
    print(f"Wrote {api.plot(game, out, misere=misere, piles=piles)}")


@app.command(
    epilog=_examples("sweep --moves 3 --max 20", "sweep --moves all --max 16 --sequence values --out rows")
)
def sweep(
    moves: Annotated[str, typer.Option(metavar="K|all", help="How many moves each set has.")],
    largest: Annotated[int, typer.Option("--max", metavar="M", help="The largest move allowed.")],
    sequence: Sequence = None,
    misere: Misere = False,
    cores: Cores = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep a row for each game in this folder.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the period of every set of K moves within 1..M."""
    with shown_progress() as progress:
        result = api.sweep(
            moves,
            largest,
            sequence=sequence or "outcome",
            misere=misere,
            cores=cores,
            out=out,
            progress=progress,
        )
    print_answer(result, as_json)


@app.command(epilog=_examples("query", 'query "SELECT status, count(*) FROM findings GROUP BY status"'))
def query(
    sql: Annotated[str | None, typer.Argument(metavar="SQL", help="One SELECT, in DuckDB's SQL.")] = None,
    results: Results = DEFAULT_RESULTS,
    style: Annotated[
        QueryFormat, typer.Option("--format", case_sensitive=False, help="How to print it.")
    ] = QueryFormat.table,
    as_json: AsJson = False,
) -> None:
    """Query the stored tables. With no SQL, list them."""
    if sql is None:
        print(api.overview(results))
        return
    with api.stream(sql, results) as batches:
        rows = (
            row
            for batch in batches
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
        )
        print_rows(batches.schema.names, rows, "json" if as_json else style)


@app.command()
def report(results: Results = DEFAULT_RESULTS) -> None:
    """Rebuild the report from the stored tables."""
    print(f"The report is {api.report(results)}")


@app.command(epilog=_examples("verify", "verify proof.json"))
def verify(
    path: Annotated[
        Path, typer.Argument(metavar="FILE or DIR", help="A certificate, or a results folder.")
    ] = DEFAULT_RESULTS,
    all_rows: Annotated[
        bool, typer.Option("--all-rows", help="Check every row of a very large sweep, not a sample.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Re-check a certificate or a whole results folder."""
    with shown_progress() as progress:
        verification = api.verify(path, all_rows=all_rows, progress=progress)
    print_answer(verification, as_json)
    raise typer.Exit(0 if verification else 1)


def main() -> None:
    try:
        app(prog_name="nimatlas")
    except (InputError, RunError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
