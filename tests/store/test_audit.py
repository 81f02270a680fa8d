"""What `verify` re-checks in a folder beyond the certificates, and what it says that it does not."""

import numpy as np
import polars as pl
import pytest
from stores import FORMAT_1, copy_of, edit_manifest, forge

import nimatlas
from nimatlas.kinds.piles.audit import first_difference
from nimatlas.registry.notation import parse_game
from nimatlas.store.folder import WORDING

PILES = pl.col("piles")


def without(position):
    return lambda rows: rows.filter(PILES.cast(pl.List(pl.String)).list.join(",") != position)


def with_row(game, position):
    def change(rows):
        return pl.concat(
            [rows, rows.filter(game=game).head(1).with_columns(piles=pl.lit(position, pl.List(pl.Int64)))]
        )

    return change


@pytest.fixture
def copy(tmp_path):
    return copy_of(FORMAT_1, tmp_path / "results")


@pytest.mark.parametrize(
    ("table", "change", "fault"),
    [
        ("p_positions", without("1,2,3"), "nim break the theorem at 1,2,3"),
        ("p_positions", with_row("nim", [1, 2, 4]), "nim break the theorem at 1,2,4"),
        ("p_positions", with_row("nim", [1, 2, 3]), "nim break the theorem at 1,2,3"),
        ("p_positions", with_row("nim", [1, 2, -3]), "out of range"),
        ("p_positions", lambda rows: rows.filter(game="chomp"), "nim break the theorem at 0,0,0"),
        ("p_positions", without("2,1"), "chomp break the theorem at 2,1"),
        ("p_positions", with_row("chomp", [2]), "chomp break the theorem at 2,0"),
        ("subtraction", lambda rows: rows.slice(1), "one row for each game"),
        ("subtraction", lambda rows: pl.concat([rows, rows.head(1)]), "one row for each game"),
        ("sweep_periods", lambda rows: rows.slice(1), "not those of its 35 games"),
    ],
)
def test_a_wrong_or_missing_row_is_rejected(copy, table, change, fault):
    forge(copy, table, change)
    verification = nimatlas.verify(copy)
    assert not verification
    assert fault in str(verification)


@pytest.mark.parametrize(
    ("table", "change", "fault"),
    [
        ("subtraction", pl.col("period") * 2, "the period is not least"),
        ("subtraction", pl.col("game") + ",99", "another game's moves"),
        ("family_members", pl.col("preperiod") + 1, "the preperiod is not least"),
        ("family_members", pl.col("n") + 1, "wrong moves"),
        ("family_members", pl.col("first_outcomes").str.reverse(), "wrong moves or outcomes"),
        ("subtraction", pl.col("convention").str.to_uppercase(), "does not write"),
        ("heaps", pl.lit("-5000000").alias("game"), "does not write"),
        ("findings", pl.col("claim").str.slice(1), "does not write"),
        ("heaps", pl.col("value").reverse(), "win table"),
        ("heaps", pl.col("value").fill_null(1), "a misère nim-value"),
        ("heaps", pl.col("game").replace("1,3,4", "4,3,1"), "not one of a game"),
        ("sweep_records", pl.col("period") + 1, "no window repeats"),
        ("octal", pl.col("period") * 2, "in octal"),
        ("sweep_periods", pl.col("games") + 1, "the totals of all"),
        ("family_cases", pl.col("period") + " + 1", "is called proved"),
        ("findings", pl.lit("proved").alias("status"), "is called proved"),
    ],
)
def test_a_tampered_store_is_rejected(copy, table, change, fault):
    forge(copy, table, lambda rows: rows.with_columns(change))
    verification = nimatlas.verify(copy)
    assert not verification
    assert fault in str(verification)


@pytest.mark.parametrize(("said", "forged"), [("c == 0", "c != 0"), ("period 7", "period 8")])
def test_a_store_in_today_s_wording_is_held_to_its_words(copy, said, forged):
    statement = pl.col("statement")
    forge(copy, "findings", lambda rows: rows.filter(statement.str.contains(said), status="proved"))
    forge(copy, "family_cases", lambda rows: rows.clear())
    edit_manifest(copy, lambda manifest: manifest.update(wording=WORDING))
    assert nimatlas.verify(copy)
    forge(copy, "findings", lambda rows: rows.with_columns(statement.str.replace(said, forged)))
    verification = nimatlas.verify(copy)
    assert not verification
    assert "is called proved" in str(verification)


@pytest.mark.parametrize("tables", [["subtraction"], ["subtraction", "sweep_shards"]])
def test_a_sweep_s_shards_cannot_be_left_out(copy, tables):
    edit_manifest(copy, lambda manifest: manifest["tables"].update(dict.fromkeys(tables, ())))
    assert not nimatlas.verify(copy)


def test_it_says_what_it_did_not_re_check(monkeypatch):
    monkeypatch.setattr("nimatlas.store.audit.tables.SAMPLE", 35)
    verification = nimatlas.verify(FORMAT_1)
    assert verification.as_json()["unchecked"] == verification.unchecked
    left = [line for line in str(verification).splitlines() if line.startswith("Not re-checked: ")]
    for part in ("1 checked", "tree_sizes", "no rule is proved (2)", "the other 70 periods in subtraction"):
        assert any(part in line for line in left), part


def test_rows_are_compared_with_an_automaton_where_there_is_no_formula():
    """The P-positions of Wythoff's game are (floor(k * phi), floor(k * phi) + k)."""
    theorem = nimatlas.solve("wythoff").certificate.model_copy(update={"losing": None})
    rows = np.array([[int(k * (1 + 5**0.5) / 2) + extra for extra in (0, k)] for k in range(20)])
    game, sides = parse_game("wythoff"), [int(rows.max()) + 1] * 2
    assert first_difference(game, theorem, rows, sides, True) is None
    assert first_difference(game, theorem, np.delete(rows, 7, 0), sides, True) == (11, 18)
