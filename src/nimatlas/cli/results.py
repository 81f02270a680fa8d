"""The commands that make and read a results folder."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from nimatlas import api
from nimatlas.cli.options import FORMAT, AsJson, Cores, Misere, Results, Sequence, examples
from nimatlas.cli.output import print_answer, print_rows, shown_progress
from nimatlas.runner.shipped import DEFAULT_RESULTS, NAMES

app = typer.Typer()
_SHIPPED = f"one of: {', '.join(NAMES)}"


@app.command(epilog=examples("run", "run --config quick --results scratch", "run --only families"))
def run(
    config: Annotated[
        str | None, typer.Option(metavar="FILE", help=f"A file (config.yaml unless given), or {_SHIPPED}.")
    ] = None,
    results: Results = DEFAULT_RESULTS,
    cores: Cores = None,
    only: Annotated[
        str | None, typer.Option(metavar="STUDY", help="One of the config's top-level keys.")
    ] = None,
    profile: Annotated[
        str | None,
        typer.Option(
            metavar="slurm|DIR",
            help="Run on a cluster: slurm, or your own Snakemake profile. --cores is then the most jobs.",
        ),
    ] = None,
    lean: Annotated[
        bool, typer.Option("--lean", help="Have Lean check each theorem, one job apiece.")
    ] = False,
) -> None:
    """Run the whole workflow, from the config to the report."""
    page = api.run(config, results=results, cores=cores, only=only, profile=profile, lean=lean)
    print(f"The report is {page}")


@app.command(epilog=examples("init"))
def init(
    config: Annotated[str | None, typer.Option(metavar="NAME", help=f"Start from {_SHIPPED}.")] = None,
) -> None:
    """Write a commented config.yaml into the current folder."""
    print(f"Wrote {api.init(config=config)}. Edit it, then run: nimatlas run")


@app.command(
    epilog=examples("sweep --moves 3 --max 20", "sweep --moves all --max 16 --sequence values --out rows")
)
def sweep(
    moves: Annotated[str, typer.Option(metavar="K|all", help="How many moves each set has.")],
    largest: Annotated[int, typer.Option("--max", metavar="M", help="The largest move allowed.")],
    sequence: Sequence = None,
    misere: Misere = False,
    cores: Cores = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Add the results to this folder.")] = None,
    keep: Annotated[
        str, typer.Option(metavar="rows|totals", help="With --out: a row for each game, or only the totals.")
    ] = "rows",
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
            keep=keep,
            progress=progress,
        )
    print_answer(result, as_json)


@app.command(
    epilog=examples(
        "attack mined-7cee1fe72b83", 'attack "values_preperiod == 0" --given "c <= 3*a" --moves 3'
    )
)
def attack(
    conjecture: Annotated[
        str,
        typer.Argument(metavar="ID or CONDITION", help="A finding's id, or a condition on a set of moves."),
    ],
    given: Annotated[str | None, typer.Option(metavar="CONDITION", help="A condition's hypothesis.")] = None,
    moves: Annotated[
        str | None, typer.Option(metavar="K|all", help="How many moves a condition's sets have (all).")
    ] = None,
    effort: Annotated[
        int, typer.Option(metavar="PERCENT", help="Of what a run spends on a conjecture.")
    ] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed tries other cases. A run has 0.")] = 1,
    results: Results = DEFAULT_RESULTS,
    as_json: AsJson = False,
) -> None:
    """Seek a counterexample to a conjecture, far from where it was fitted."""
    with shown_progress() as progress:
        answer = api.attack(
            conjecture, given=given, moves=moves, effort=effort, seed=seed, results=results, progress=progress
        )
    print_answer(answer, as_json)


@app.command(epilog=examples("query", 'query "SELECT status, count(*) FROM findings GROUP BY status"'))
def query(
    sql: Annotated[str | None, typer.Argument(metavar="SQL", help="One SELECT, in DuckDB's SQL.")] = None,
    results: Results = DEFAULT_RESULTS,
    style: Annotated[Literal["table", "csv", "json"], FORMAT] = "table",
    as_json: AsJson = False,
) -> None:
    """Query the stored tables. With no SQL, list them."""
    if sql is None:
        print(api.overview(results))
        return
    sys.set_int_max_str_digits(0)  # a BIGNUM is printed whole
    with api.stream(sql, results) as selection:
        print_rows(selection.names, selection.rows(), "json" if as_json else style)


@app.command(epilog=examples("report", "report --results scratch"))
def report(results: Results = DEFAULT_RESULTS) -> None:
    """Rebuild the report from the stored tables."""
    print(f"The report is {api.report(results)}")


@app.command(epilog=examples("diff", "diff --results scratch", "diff data/results scratch"))
def diff(
    before: Annotated[Path | None, typer.Argument(metavar="DIR", help="The earlier results folder.")] = None,
    after: Annotated[Path | None, typer.Argument(metavar="DIR", help="The later one.")] = None,
    results: Results = DEFAULT_RESULTS,
    as_json: AsJson = False,
) -> None:
    """List the findings that differ between the last two runs, or between two results folders."""
    print_answer(api.diff(before, after, results=results), as_json)


@app.command(epilog=examples("clean", "clean --results scratch"))
def clean(results: Results = DEFAULT_RESULTS, as_json: AsJson = False) -> None:
    """Delete the earlier results that runs have set aside."""
    print_answer(api.clean(results), as_json)


@app.command(epilog=examples("verify", "verify proof.json", "verify proof.json --lean"))
def verify(
    path: Annotated[
        Path, typer.Argument(metavar="FILE or DIR", help="A certificate, or a results folder.")
    ] = DEFAULT_RESULTS,
    all_rows: Annotated[
        bool, typer.Option("--all-rows", help="Check every row of a very large sweep, not a sample.")
    ] = False,
    lean: Annotated[
        bool, typer.Option("--lean", help="Also export each theorem, and have Lean check it.")
    ] = False,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Re-check a certificate or a whole results folder."""
    with shown_progress() as progress:
        verification = api.verify(path, all_rows=all_rows, lean=lean, cores=cores, progress=progress)
    print_answer(verification, as_json)
    raise typer.Exit(0 if verification else 1)
