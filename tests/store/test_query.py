"""A query reads the tables, and nothing else, and changes nothing."""

import json

import pytest
from click.testing import CliRunner
from stores import FORMAT_1, ODD_NAME, contents, copy_of, files_of

import nimatlas
from nimatlas.cli.main import app


@pytest.mark.parametrize(
    "sql",
    [
        "COPY (SELECT 1) TO '{shard}'",
        "SELECT 1; COPY (SELECT 1) TO '{shard}'",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO '{shard}'",
        "FROM query('COPY (SELECT 1) TO ''{shard}''')",
        "EXPORT DATABASE '{results}'",
        "ATTACH '{results}/new.db'",
        "FROM enable_logging(storage = 'file', storage_path = '{results}/findings')",
        "FROM enable_profiling(save_location = '{shard}')",
        "SET enable_external_access = true",
        "PRAGMA enable_profiling",
        "LOAD '{shard}'",
        "FROM read_text('{results}/manifest.json')",
        "FROM glob('{results}/*')",
    ],
)
def test_what_is_not_a_reading_of_the_tables_is_refused(tmp_path, sql):
    results = copy_of(FORMAT_1, tmp_path / "results")
    with pytest.raises(nimatlas.InputError):
        nimatlas.query(sql.format(results=results, shard=next(results.glob("heaps/*"))), results)
    assert files_of(results) == files_of(FORMAT_1)


def test_the_settings_are_locked():
    names = ("lock_configuration", "enable_external_access", "autoinstall_known_extensions")
    settings = ", ".join(f"current_setting('{name}')" for name in names)
    assert nimatlas.query(f"SELECT {settings}", FORMAT_1).rows() == [(True, False, False)]


@pytest.mark.parametrize("name", [ODD_NAME, "[ab]", "a*", "a:b", "a\\b"])
def test_a_folder_s_name_is_no_pattern(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    for shard in copy_of(FORMAT_1, tmp_path / "a").glob("heaps/*"):
        shard.write_bytes(b"what the pattern would match")
    copy_of(FORMAT_1, tmp_path / name)
    expected = contents(FORMAT_1)
    assert contents(name) == expected
    assert nimatlas.query("FROM heaps", name).rows() == expected["heaps"]


def printed(sql, style):
    done = CliRunner().invoke(app, ["query", "--results", str(FORMAT_1), "--format", style, sql])
    assert done.exit_code == 0, done.exception
    return done.stdout


def test_columns_of_one_name_are_all_kept():
    sql, row = "SELECT 1 a, 2 a, 3 a_1, 4::BIGNUM a, 5 A", {"a": 1, "a_2": 2, "a_1": 3, "a_3": 4, "A": 5}
    assert nimatlas.query(sql, FORMAT_1).to_dicts() == json.loads(printed(sql, "json")) == [row]
    assert printed(sql, "csv") == "a,a_2,a_1,a_3,A\n1,2,3,4,5\n"
    assert printed(sql, "table").split() == [*row, *"12345"]
    assert nimatlas.query("SELECT t FROM (SELECT 1 a, 2 a) t", FORMAT_1).item() == {"a": 1, "a_1": 2}


@pytest.mark.parametrize(
    ("kind", "number"),
    [
        *((kind, 10**38 - 1) for kind in ("HUGEINT", "UHUGEINT", "BIGNUM")),
        ("HUGEINT", -(2**127)),
        ("UHUGEINT", 2**128 - 1),
        ("BIGNUM", 2**128 + 5),
        ("BIGNUM", -(7**200)),
    ],
)
def test_wide_numbers_keep_every_digit_at_any_depth(kind, number):
    sql = f"SELECT x, [[x, NULL]] l, {{'a': x, 'b': 'b'}} s, (1, x) t FROM (SELECT '{number}'::{kind} x)"

    def row(x):
        return {"x": x, "l": [[x, None]], "s": {"a": x, "b": "b"}, "t": {"element1": 1, "element2": x}}

    assert json.loads(printed(sql, "json")) == [row(number)]
    assert printed(sql, "csv").splitlines()[1].startswith(f'{number},"[[{number}, None]]"')
    assert nimatlas.query(sql, FORMAT_1).to_dicts() == [row(number if abs(number) < 10**38 else str(number))]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("'0101'::BIT", "0101"),
        ("['01'::BIT]::BIT[1]", ["01"]),
        ("INTERVAL 3 DAY", "3 days"),
        ("TIMETZ '12:00:00+02'", "12:00:00+02"),
        ("union_value(a := 'x')", "x"),
        ("'x'::VARIANT", "x"),
        ("'00000000-0000-0000-0000-00000000000a'::UUID", "00000000-0000-0000-0000-00000000000a"),
        ("NULL::BIGNUM", None),
    ],
)
def test_other_types_come_as_duckdb_writes_them(value, expected):
    sql = f"SELECT {value} AS x"
    assert json.loads(printed(sql, "json")) == nimatlas.query(sql, FORMAT_1).to_dicts() == [{"x": expected}]


def test_the_command_prints_no_python_objects():
    sql = r"SELECT 'a\x00'::BLOB, 'infinity'::DATE, [1.5], 0.1::FLOAT, 0.0000001, MAP {1: 2::BIGNUM}"
    assert printed(sql, "csv").splitlines()[1] == r'a\x00,infinity,[1.5],0.1,0.0000001,"[(1, 2)]"'
    assert json.loads(printed("SELECT {'a': 'nan'::DOUBLE, 'b': 1.5} x", "json")) == [
        {"x": {"a": None, "b": 1.5}}
    ]


def test_wide_numbers_keep_the_order_of_rows():
    sql = "SELECT k::BIGNUM k FROM range(200000) t(k) ORDER BY t.k DESC"
    assert nimatlas.query(sql, FORMAT_1)["k"].to_list() == list(reversed(range(200_000)))
