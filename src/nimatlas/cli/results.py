"""The commands that make and read a results folder."""

import sys
from pathlib import Path
from typing import Any

import click

from nimatlas import api
from nimatlas.cli.options import CORES, JSON, MISERE, PATH, RESULTS, SEQUENCE, examples, flag, formats, option
from nimatlas.cli.output import print_answer, print_rows, shown_progress
from nimatlas.runner.shipped import DEFAULT_RESULTS, NAMES

group = click.Group()
_SHIPPED = f"one of: {', '.join(NAMES)}"


@group.command(epilog=examples("run", "run --config quick --results scratch", "run --only families"))
@option("--config", "FILE", f"A file (config.yaml unless given), or {_SHIPPED}.")
@RESULTS
@CORES
@option("--only", "STUDY", "One of the config's top-level keys.")
@option(
    "--profile",
    "slurm|DIR",
    "Run on a cluster: slurm, or your own Snakemake profile. --cores is then the most jobs.",
)
@flag("--lean", "Have Lean check each theorem, one job apiece.")
def run(**asked: Any) -> None:
    """Run the whole workflow, from the config to the report."""
    print(f"The report is {api.run(**asked)}")


@group.command(epilog=examples("init"))
@option("--config", "NAME", f"Start from {_SHIPPED}.")
def init(config: str | None) -> None:
    """Write a commented config.yaml into the current folder."""
    print(f"Wrote {api.init(config=config)}. Edit it, then run: nimatlas run")


@group.command(
    epilog=examples("sweep --moves 3 --max 20", "sweep --moves all --max 16 --sequence values --out rows")
)
@option("--moves", "K|all", "How many moves each set has.", required=True)
@option("--max", "M", "The largest move allowed.", type=int, required=True)
@SEQUENCE
@MISERE
@CORES
@option("--out", "DIR", "Add the results to this folder.", type=PATH)
@option("--keep", "rows|totals", "With --out: a row for each game, or only the totals.", default="rows")
@JSON
def sweep(sequence: str | None, as_json: bool, **asked: Any) -> None:
    """Find the period of every set of K moves within 1..M."""
    with shown_progress() as progress:
        result = api.sweep(**asked, sequence=sequence or "outcome", progress=progress)
    print_answer(result, as_json)


@group.command(
    epilog=examples(
        "attack mined-7cee1fe72b83", 'attack "values_preperiod == 0" --given "c <= 3*a" --moves 3'
    )
)
@click.argument(
    "conjecture", metavar="ID or CONDITION", help="A finding's id, or a condition on a set of moves."
)
@option("--given", "CONDITION", "A condition's hypothesis.")
@option("--moves", "K|all", "How many moves a condition's sets have (all).")
@option("--effort", "PERCENT", "Of what a run spends on a conjecture.", default=1000)
@option("--seed", "N", "Another seed tries other cases. A run has 0.", default=1)
@RESULTS
@JSON
def attack(as_json: bool, **asked: Any) -> None:
    """Seek a counterexample to a conjecture, far from where it was fitted."""
    with shown_progress() as progress:
        answer = api.attack(**asked, progress=progress)
    print_answer(answer, as_json)


@group.command(epilog=examples("query", 'query "SELECT status, count(*) FROM findings GROUP BY status"'))
@click.argument("sql", required=False, help="One SELECT, in DuckDB's SQL.")
@RESULTS
@formats("table", "csv", "json")
@JSON
def query(sql: str | None, results: Path, style: str, as_json: bool) -> None:
    """Query the stored tables. With no SQL, list them."""
    if sql is None:
        print(api.overview(results))
        return
    sys.set_int_max_str_digits(0)  # a BIGNUM is printed whole
    with api.stream(sql, results) as selection:
        print_rows(selection.names, selection.rows(), "json" if as_json else style)


@group.command(epilog=examples("report", "report --results scratch"))
@RESULTS
@CORES
def report(results: Path, cores: int | None) -> None:
    """Rebuild the report from the stored tables."""
    print(f"The report is {api.report(results, cores=cores)}")


@group.command(epilog=examples("diff", "diff --results scratch", "diff data/results scratch"))
@click.argument("before", metavar="[DIR]", type=PATH, required=False, help="The earlier results folder.")
@click.argument("after", metavar="[DIR]", type=PATH, required=False, help="The later one.")
@RESULTS
@JSON
def diff(as_json: bool, **asked: Any) -> None:
    """List the findings that differ between the last two runs, or between two results folders."""
    print_answer(api.diff(**asked), as_json)


@group.command(epilog=examples("clean", "clean --results scratch"))
@RESULTS
@JSON
def clean(results: Path, as_json: bool) -> None:
    """Delete the earlier results that runs have set aside."""
    print_answer(api.clean(results), as_json)


@group.command(epilog=examples("verify", "verify proof.json", "verify proof.json --lean"))
@click.argument(
    "path",
    metavar="[FILE or DIR]",
    type=PATH,
    default=DEFAULT_RESULTS,
    help=f"A certificate, or a results folder ({DEFAULT_RESULTS} unless given).",
)
@flag("--all-rows", "Check every row of a very large sweep, not a sample.")
@flag("--lean", "Also export each theorem, and have Lean check it.")
@CORES
@JSON
def verify(as_json: bool, **asked: Any) -> None:
    """Re-check a certificate or a whole results folder."""
    with shown_progress() as progress:
        verification = api.verify(**asked, progress=progress)
    print_answer(verification, as_json)
    sys.exit(0 if verification else 1)
