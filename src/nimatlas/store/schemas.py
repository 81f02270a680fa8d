"""The tables of a results folder. `docs/tables.md` explains each column."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

FORMAT = 1

_TEXT, _WHOLE, _LIST = pa.string(), pa.int64(), pa.list_(pa.int64())
_GAME = {"game": _TEXT, "convention": _TEXT}
_KIND = {"convention": _TEXT, "sequence": _TEXT}
_PERIODS = {"moves": _LIST, "preperiod": _WHOLE, "period": _WHOLE}
_FINDING = "study status statement latex claim evidence fitted tested counterexample certificate"
_VERDICT = "status reason left_out version file"
_OCTAL = "preperiod period exceptions largest_value searched_to mask"
_BITE = pa.struct({"row": _WHOLE, "column": _WHOLE})

SCHEMAS: dict[str, pa.Schema] = {
    "findings": pa.schema(
        {"id": _TEXT, **_GAME, **dict.fromkeys(_FINDING.split(), _TEXT), "support": _WHOLE}
        | dict.fromkeys(["kind", "title", "spans"], _TEXT)
    ),
    "arguments": pa.schema(dict.fromkeys(["id", "certificate", "argument"], _TEXT)),
    "lean": pa.schema({"certificate": _TEXT, **_GAME, **dict.fromkeys(_VERDICT.split(), _TEXT)}),
    "subtraction": pa.schema({**_GAME, "sequence": _TEXT, **_PERIODS}),
    "sweep_records": pa.schema({"sweep": _TEXT, **_GAME, "sequence": _TEXT, **_PERIODS}),
    "sweep_periods": pa.schema({"sweep": _TEXT, **_KIND, "period": _WHOLE, "games": _WHOLE}),
    "sweep_shards": pa.schema(
        {**_KIND, "preperiod_sum": _WHOLE, "periods": _LIST, "games": _LIST}
        | {
            "records": pa.list_(pa.struct(_PERIODS)),
            "ward_tested": _WHOLE,
            "ward_failure": pa.struct(_PERIODS),
            "open": pa.list_(_LIST),
        }
    ),
    "conjecture_shards": pa.schema(
        {"conjecture": pa.list_(_TEXT), "sets": _WHOLE, "met": _WHOLE, "largest": _WHOLE, "untested": _WHOLE}
        | {"first_untested": _LIST, "closest": _LIST, "closeness": pa.float64()}
        | {"failure": _LIST, "fault": _TEXT}
    ),
    "heaps": pa.schema({**_GAME, "heap": _WHOLE, "outcome": _TEXT, "value": _WHOLE}),
    "family_members": pa.schema(
        {**_GAME, "sequence": _TEXT, "n": _WHOLE, **_PERIODS, "first_outcomes": _TEXT}
    ),
    "family_cases": pa.schema(
        {
            **_GAME,
            **dict.fromkeys(["sequence", "condition", "status", "preperiod", "period", "losing"], _TEXT),
        }
    ),
    "pictures": pa.schema(dict.fromkeys(["id", "kind", "data"], _TEXT)),
    "p_positions": pa.schema({**_GAME, "piles": _LIST}),
    "pile_values": pa.schema({**_GAME, "piles": _LIST, "value": _WHOLE}),
    "octal": pa.schema({**_GAME, "status": _TEXT} | dict.fromkeys(_OCTAL.split(), _WHOLE)),
    "chomp_openings": pa.schema(
        {**_GAME, "rows": _WHOLE, "columns": _WHOLE, "outcome": _TEXT, "bites": pa.list_(_BITE)}
    ),
    "graph_positions": pa.schema(
        {**_GAME, "position": _TEXT, "outcome": _TEXT, "distance": _WHOLE, "value": _WHOLE}
    ),
    "learning": pa.schema(
        {**_GAME, "reading": _TEXT, "strategy": _TEXT, "opponent": _TEXT, "games": _WHOLE}
        | dict.fromkeys(["win_rate", "standard_error"], pa.float64())
    ),
    "training": pa.schema(
        {**_GAME, "strategy": _TEXT, "seeds": _TEXT, "games": _WHOLE}
        | dict.fromkeys(["x", "y", "win_rate", "regret", "standard_error"], pa.float64())
        | {"among_best": pa.bool_()}
    ),
    "tree_sizes": pa.schema(
        {"game": _TEXT, "start": _LIST}
        | dict.fromkeys(["positions", "tree_nodes", "p_positions", "plays"], _TEXT)
    ),
}


def table_of(name: str, columns: Mapping[str, Any], **constants: str) -> pa.Table:
    """Rows from whole columns. A keyword gives a column that holds one value, and any other is null.

    >>> table_of("p_positions", {"piles": [[1, 1], [2, 2]]}, game="nim").to_pydict()
    {'game': ['nim', 'nim'], 'convention': [None, None], 'piles': [[1, 1], [2, 2]]}
    """
    schema, count = SCHEMAS[name], len(next(iter(columns.values())))
    rest = (field for field in schema if field.name not in columns)
    filled = {
        field.name: pa.repeat(pa.scalar(constants.get(field.name), field.type), count) for field in rest
    }
    return pa.table({**filled, **columns}, schema)
