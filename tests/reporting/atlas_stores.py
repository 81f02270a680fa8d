"""Small results folders with an atlas in them, for the tests of its page."""

import json
import random
from itertools import combinations

from nimatlas.reporting.atlas.theorems import Theorem
from nimatlas.reporting.build import build
from nimatlas.store.findings.reader import read_row
from nimatlas.store.folder import Store
from nimatlas.store.publishing import publish
from nimatlas.store.writing import digest, finding_rows, rows, shard_name, write_shards, write_text

INCREASING = "1 <= a < b < c"


def case(when, preperiod=None, period=None, status=None):
    status = status or ("proved" if period else "open")
    return {"when": when, "status": status, "preperiod": preperiod, "period": period, "losing": None}


def finding(kind, game, topic, status, statement, claim):
    """A row, which needs no theorem."""
    row = {
        "id": f"{game}/normal/{topic}",
        "game": game,
        "convention": "normal",
        "study": "atlas",
        "latex": "",
    }
    row |= {"kind": kind, "title": f"{{{game}}}", "status": status, "statement": statement}
    return rows("findings", [row | {"claim": json.dumps(claim), "evidence": "For a test."}]).to_pylist()[0]


def family(moves, domain, cases, given=None, share=None):
    game = moves.replace("*", "")
    claim = {
        "sequence": "values",
        "letters": "".join(sorted(set(filter(str.isalpha, moves)))),
        "moves": moves.split(","),
        "domain": f"{domain} and {given}" if given else domain,
        "given": given,
        "share": share,
        "cases": cases,
    }
    lines = [f"{{{game}}} under normal play: the nim-values, for {claim['domain']}."]
    lines += [f"  If {c['when']}: preperiod {c['preperiod']}, period {c['period']}." for c in cases]
    status = "proved" if all(c["status"] == "proved" for c in cases) else "open"
    return finding(
        "multifamily", game, f"values given {given}" if given else "values", status, "\n".join(lines), claim
    )


def theorem(found):
    return Theorem(read_row(found))


def true_families():
    """Classical results, with the rest of each family left open."""
    sums = "2*a if b % (2*a) == a else a + b"
    inside = "a <= c % (3*a) <= 2*a"
    low = [case("c < 2*a or c == 2*a", "0", "a + c"), case("c > 2*a")]
    return [
        family("a,b", "1 <= a < b", [case("a < b", "0", sums)]),
        family("a,2*a,c", "1 <= a and 2*a < c", [case(inside, "0", "3*a"), case(f"not {inside}")]),
        family("a,b,c", INCREASING, low, "c <= 4*a", {"covered": 1200, "members": 3400, "largest_move": 50}),
    ]


def patchwork(lines, seed=0):
    """Untrue, but shaped like a real theorem: the cells between random lines, shared among a few cases."""
    chance = random.Random(seed)
    walls = [(chance.randint(-6, 6), chance.randint(1, 6), chance.uniform(1, 2.5)) for _ in range(lines)]
    walls = [(q, r, round(q * x + r * chance.uniform(x, 4))) for q, r, x in walls]
    points = [sorted((chance.uniform(1, 4), chance.uniform(1, 4))) for _ in range(100 * lines)]
    cells = sorted({tuple(q * x + r * y < p for q, r, p in walls) for x, y in points})
    periods = ["a + c", "b + c", "a + b", "c + a if b < 2*a else 3*a//2", None]
    regions = {period: [] for period in periods}
    for cell in cells:
        tests = [
            f"{q}*b + {r}*c {'<' if s else '>='} {p}*a" for (q, r, p), s in zip(walls, cell, strict=True)
        ]
        regions[chance.choice(periods)].append(" and ".join(tests))
    cases = [case(" or ".join(tests), period and "0", period) for period, tests in regions.items() if tests]
    return family("a,b,c", INCREASING, cases, "c <= 4*a")


def solved_pairs(largest):
    import nimatlas

    games = [f"{a},{b},n" for a, b in combinations(range(1, largest + 1), 2)]
    return [nimatlas.solve(game, sequence="values").findings[0] for game in games]


def report(results, families=(), pairs=(), others=()):
    """Publish the findings, with one on Ward's conjecture that rests on them. Returns the report's folder."""
    records = finding_rows(results, "pairs", pairs).to_pylist()
    for record in families:
        records.append(record | {"certificate": f"certificates/family-{digest(record['id'])}.json"})
        write_text(results, records[-1]["certificate"], "{}")
    counts = [len(json.loads(record["claim"])["cases"]) for record in records]
    grounds = [
        {"game": record["game"], "certificate": record["certificate"], "cases": count, "derived": count}
        for record, count in zip(records, counts, strict=True)
        if record["certificate"]
    ]
    if grounds:
        ward = finding(
            "ward", "a,b,c", "ward", "proved", "Ward's conjecture holds here.", {"rests_on": grounds}
        )
        records.append(ward | {"title": "Special cases of Ward's conjecture"})
    records += finding_rows(results, "atlas", others).to_pylist()
    shard = f"atlas-{digest(records)}"
    write_shards(results, shard, ["findings"], [("findings", rows("findings", records))])
    publish(results, "run", {"all": [shard_name("findings", shard)]})
    return build(Store.open(results)).parent
