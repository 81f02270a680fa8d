"""What a theorem in several parameters says by answer, tried on members one at a time."""

from itertools import combinations, product
from math import gcd
from typing import Any

from nimatlas.registry.notation import parse_game
from oracles import subtraction as oracle

Json = dict[str, Any]
_CENSUS_MOVE = 200


def require_true_summary(data: Json, members: list[tuple[dict[str, int], tuple[int, ...]]]) -> None:
    """The shares are counted only in two parameters, where the small members are few."""
    for at, moves in members:
        preperiod, period = oracle.periodicity(moves, data["sequence"], data["convention"] == "misere")
        for group in data["summary"]["groups"]:
            is_listed = any(oracle.python(data["cases"][place]["when"], **at) for place in group["cases"])
            shown = [region for region in group["shown"] if oracle.python(region["when"], **at)]
            assert is_listed >= bool(shown) >= (is_listed and group["is_whole"]), at
            for region in shown:
                assert oracle.python(region["period"], **at) == period, at
                assert not region["preperiod"] or oracle.python(region["preperiod"], **at) == preperiod, at
            if is_listed and group["period"]:
                assert oracle.python(group["period"], **at) == period, at
            if is_listed and group["is_gcd"]:
                assert gcd(*(s + t for s, t in combinations(moves, 2) if (s + t) % period == 0)) == period, at
    if len(parse_game(data["game"]).parameters) == 2:
        _require_true_counts(data)


def _require_true_counts(data: Json) -> None:
    family, summary = parse_game(data["game"]), data["summary"]
    pair = ", ".join(family.parameters)

    def meeting(condition: str, points: Any) -> Any:
        return oracle.python(f"[({pair}) for {pair} in points if ({condition})]", points=points)

    small = f"{family.domain} <= {_CENSUS_MOVE} and ({data['given'] or True})"
    members = meeting(small, product(range(1, _CENSUS_MOVE + 1), repeat=2))
    assert summary["members"] == len(members)
    for group in summary["groups"]:
        cases = [data["cases"][place] for place in group["cases"]]
        met = [meeting(case["when"], members) for case in cases]
        pure = [meeting(f"not ({case['preperiod']})", some) for case, some in zip(cases, met, strict=True)]
        assert (group["members"], group["pure"]) == (sum(map(len, met)), sum(map(len, pure)))
