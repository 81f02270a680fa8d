"""Re-check those tables of a results folder that a checker can judge, and name the others."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np
import polars as pl

from nimatlas.claims.record import Certificate
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.heap.audit import census_faults, rows_are_right
from nimatlas.kinds.heap.notation import parse_heap_game
from nimatlas.kinds.piles.audit import Rows, first_difference, first_wrong_value
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.splitting import SplitCertificate
from nimatlas.kinds.piles.rules.moves import spelled
from nimatlas.kinds.piles.rules.queries import queries_of
from nimatlas.kinds.subtraction.prove.periodicity import faults_of_rows, plain_symbols
from nimatlas.registry.notation import parse_game
from nimatlas.registry.verification import findings_of
from nimatlas.store.audit.notes import Audit
from nimatlas.store.audit.sweeps import sweep_faults
from nimatlas.store.folder import Store
from nimatlas.store.schemas import SCHEMAS

SAMPLE = 2_000_000  # rows of a larger table that are re-checked, unless all are asked for
_BATCH = 50_000
_OUTCOMES = np.frombuffer(b"PN", np.uint8)
_IS_MISERE = {("normal", "outcome"): False, ("normal", "values"): False, ("misere", "outcome"): True}
_HEAP = ("heap", "outcome", "value")
_READ = (
    *("findings", "family_cases", "heaps", "family_members", "octal", "p_positions", "pile_values"),
    *("subtraction", "sweep_records", "sweep_periods", "sweep_shards"),
)


def table_faults(audit: Audit, every_row: bool) -> Iterator[str]:
    for faults in (_heaps, _members, _census, _p_positions, _pile_values, sweep_faults):
        yield from faults(audit)
    for table in ("subtraction", "sweep_records", "family_members"):
        yield from _periods(audit, table, every_row)
    if unread := [table for table in SCHEMAS if table not in _READ and audit.store.files(table)]:
        audit.unchecked.append(f"the tables {', '.join(unread)}, beyond their checksums.")


def needs_theorem(store: Store) -> Callable[[str, Certificate], bool]:
    """Says of a certificate and its file whether `table_faults` may compare a table with its theorem."""
    studied = _studied(store)
    return lambda file, rule: file in studied or isinstance(rule, PileCertificate | SplitCertificate)


def _studied(store: Store) -> set[str]:
    return set(store.scan("findings").filter(study="piles").collect()["certificate"])


def _heaps(audit: Audit) -> Iterator[str]:
    table = audit.store.scan("heaps").collect()
    for (game, convention), rows in table.group_by("game", "convention"):
        if rows["heap"].lt(0).any() or (convention == "misere" and rows["value"].is_not_null().any()):
            yield f"the {convention} win table of {game} has a negative heap, or a misère nim-value."
            continue
        if named := parse_heap_game(game):
            if not rows_are_right(named, convention, *(rows[name].to_numpy() for name in _HEAP)):
                yield f"the {convention} win table of {game} is wrong."
            continue
        moves, misere = [int(move) for move in game.split(",")], _IS_MISERE[convention, "outcome"]
        heaps = rows["heap"].to_numpy()
        symbols = plain_symbols(moves, 1 if misere else len(moves), misere, int(heaps.max()) + 1)[heaps]
        outcomes = np.array_equal(rows["outcome"].to_numpy(), np.where(symbols == 0, "P", "N"))
        if not outcomes or not (misere or np.array_equal(rows["value"].to_numpy(), symbols)):
            yield f"the {convention} win table of {game} is wrong."
    audit.accepted.append(f"{len(table):,} rows of heaps.")


def _census(audit: Audit) -> Iterator[str]:
    proved = audit.store.scan("octal").filter(status="proved").collect().to_dicts()
    yield from census_faults(proved)
    audit.accepted.append(f"{len(proved):,} periods of octal games.")
    if others := audit.store.scan("octal").select(pl.len()).collect().item() - len(proved):
        audit.unchecked.append(f"the rows of octal whose games have no proved period ({others:,}).")


def _p_positions(audit: Audit) -> Iterator[str]:
    """A game's rows are its theorem's P-positions, in the least box that holds them all."""
    table, size = audit.store.scan("p_positions"), pl.col("piles").list.len()
    total, checked = table.select(pl.len()).collect().item(), 0
    studied = _studied(audit.store)
    theorems, with_rows = {}, set()
    for file, proved in audit.theorems.items():
        rule = proved.certificate
        has_rule = isinstance(rule, PileCertificate) or (isinstance(rule, SplitCertificate) and rule.losing)
        if has_rule and rule.given is None:
            theorems[key := (rule.game, rule.convention, rule.piles)] = proved
            if file in studied:  # the study of pile games stores a box, so its rows cannot be left out
                with_rows.add(key)
    for (name, convention, piles), proved in theorems.items():
        game, theorem = proved.game, proved.certificate
        rows = _positions(table.filter(size == piles, game=name, convention=convention), piles)
        if len(rows) or (name, convention, piles) in with_rows:
            sides = [int(rows.max(initial=1)) + 1] * piles
            if wrong := first_difference(
                game, theorem, rows, sides, piles > 1 and queries_of(game).symmetric
            ):
                yield f"the {convention} P-positions of {name} break the theorem at {spelled(wrong)}."
            checked += len(rows)
        if name == "two-row-chomp":  # the table of chomp has no empty board, and leaves out an empty row
            rows = _positions(table.filter(size <= 2, game="chomp", convention=convention), 2)
            sides = (rows.max(axis=0, initial=0) + 1).tolist()
            if len(rows) and (wrong := first_difference(game, theorem, rows, sides, False)):
                yield f"the {convention} P-positions of chomp break the theorem at {spelled(wrong)}."
            checked += len(rows)
    audit.accepted.append(f"{checked:,} rows of p_positions, against the proved rules.")
    if checked < total:
        audit.unchecked.append(f"the rows of p_positions for which no rule is proved ({total - checked:,}).")


def _pile_values(audit: Audit) -> Iterator[str]:
    """A game's rows are its theorem's nim-values, at each position of the least box that holds them all."""
    table, checked = audit.store.scan("pile_values"), 0
    studied = _studied(audit.store)
    for proved in (audit.theorems[file] for file in audit.theorems if file in studied):
        for claim in (finding.claim for finding in findings_of(proved)):
            is_whole = claim.get("sequence") == "values" and not claim["given"]
            is_stated = is_whole and any(map(claim.get, ("value", "automaton", "periods")))
            if not is_stated or proved.game.parameters or claim["piles"] != proved.game.piles:
                continue
            name, piles = str(proved.game), claim["piles"]
            rows = table.filter(pl.col("piles").list.len() == piles, game=name, convention="normal")
            values = rows.select(pl.col("value").fill_null(-1)).collect()["value"].to_numpy()
            if wrong := first_wrong_value(proved.game, claim, _positions(rows, piles), values):
                yield f"the nim-values of {name} break the theorem at {spelled(wrong)}."
            checked += len(values)
    if total := table.select(pl.len()).collect().item():
        audit.accepted.append(f"{checked:,} rows of pile_values, against the proved rules.")
    if checked < total:
        audit.unchecked.append(f"the rows of pile_values for which no rule is proved ({total - checked:,}).")


def _positions(rows: pl.LazyFrame, piles: int) -> Rows:
    """A pile that a row leaves out is 0."""
    columns = [pl.col("piles").list.get(k, null_on_oob=True).fill_null(0).alias(str(k)) for k in range(piles)]
    return rows.select(columns).collect().to_numpy().reshape(-1, piles)


def _members(audit: Audit) -> Iterator[str]:
    """A row must hold the moves of its family at n, and the first outcomes of the game with those moves."""
    rows = audit.store.scan("family_members").select("game", "convention", "n", "moves", "first_outcomes")
    parsed = cache(partial(parse_game, files=False))
    for game, convention, n, moves, outcomes in rows.collect().iter_rows():
        family = parsed(game)
        right = isinstance(family, Family) and tuple(moves) == family.member(n).moves
        if right and outcomes:
            symbols = plain_symbols(moves, 1, convention == "misere", len(outcomes))
            right = _OUTCOMES[symbols].tobytes().decode() == outcomes
        if not right:
            yield f"the member n = {n} of {game} has the wrong moves or outcomes."


def _periods(audit: Audit, table: str, every_row: bool) -> Iterator[str]:
    """A row's preperiod and period are all that its proof needs."""
    rows = audit.store.scan(table).drop_nulls("period").select(SCHEMAS["subtraction"].names)
    total, checked = rows.select(pl.len()).collect().item(), 0
    stride = 1 if every_row else max(1, -(-total // SAMPLE))
    moves = pl.col("moves")
    for batch in rows.gather_every(stride).collect_batches(chunk_size=_BATCH):
        audit.progress(f"rows of {table}", checked, total // stride)
        checked += len(batch)
        if table != "family_members":
            misnamed = batch.filter(pl.col("game") != moves.cast(pl.List(pl.String)).list.join(","))
            yield from (f"the row of {game} holds another game's moves." for game in misnamed["game"])
        for (convention, sequence, size), group in batch.group_by(
            "convention", "sequence", size=moves.list.len()
        ):
            sets = group["moves"].list.to_array(size).to_numpy()
            claims = group.select("preperiod", "period").fill_null(-1).to_numpy()
            for row, fault in faults_of_rows(
                sets, cap_of(sequence, size), _IS_MISERE[convention, sequence], claims, audit.progress
            ):
                yield f"in {table}, {sets[row].tolist()}, {convention}, {sequence}: {fault}."
    audit.accepted.append(f"{checked:,} of the {total:,} periods in {table}.")
    if checked < total:
        audit.unchecked.append(
            f"the other {total - checked:,} periods in {table}: --all-rows takes them too."
        )
