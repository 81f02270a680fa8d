"""The proofs to read of the default run: how many are whole, and how short their strategy tables are."""

from statistics import median

from benchmarks.lean import default_run
from benchmarks.measuring import verdict
from nimatlas.claims.arguments import Argument
from nimatlas.store.findings.proofs import read_arguments
from nimatlas.store.folder import Store
from oracles.referee import rows_by_case

MEDIAN_ROWS, LINE = 6, 100


def run() -> bool:
    with default_run() as results:
        store = Store.open(results)
        findings = store.scan("findings").drop_nulls("certificate").collect().to_dicts()
        written = read_arguments(store)
    arguments = {row["id"]: written.get((row["id"], row["certificate"])) for row in findings}
    in_part = [name for name, argument in arguments.items() if argument and argument.missing]
    met = verdict(
        f"{len(written)} of {len(findings)} findings with a certificate have a proof to read; "
        f"in {len(in_part)} a step is left to the checker: {', '.join(in_part)}",
        all(arguments.values()),
    )
    for kind in ("subtraction", "family", "multifamily", "heap", "piles"):
        names = [row["id"] for row in findings if row["kind"] == kind and "/values" not in row["id"]]
        met &= not names or _tables(kind, {name: arguments[name] for name in names if arguments[name]})
    return met


def _tables(kind: str, arguments: dict[str, Argument]) -> bool:
    """A rule in words, for a move that is built digit by digit, is named among those without a table."""
    cases = {
        name: list(filter(None, rows_by_case(argument).values())) for name, argument in arguments.items()
    }
    counts = [len(rows) for listed in cases.values() for rows in listed]
    widths = [len("  ".join(row)) for listed in cases.values() for rows in listed for row in rows]
    without = [name for name, listed in cases.items() if not listed]
    return verdict(
        f"{kind}: {len(cases) - len(without)} of {len(cases)} outcome theorems have a table"
        + f" (not {', '.join(without)})" * bool(without)
        + f"; of {len(counts)} cases the median has {median(counts):g} rows, and the most {max(counts)}; "
        f"{sum(width > LINE for width in widths)} of {len(widths)} rows pass {LINE} characters",
        median(counts) <= MEDIAN_ROWS and median(widths) <= LINE,
    )
