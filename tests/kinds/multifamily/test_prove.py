"""The checker for theorems in several parameters, against certificates that are wrong in each field."""

import json
from functools import cache, reduce
from itertools import product
from operator import getitem

import islpy as isl
import pytest

import nimatlas
from nimatlas.algebra.polyhedra import single
from nimatlas.algebra.printing.descriptions import describe, spelled
from nimatlas.algebra.verdict import NotProved
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.registry.certificates import read_certificate
from nimatlas.registry.checking import check
from nimatlas.registry.notation import parse_game
from nimatlas.registry.verification import findings_of
from oracles import subtraction as oracle
from oracles.mutants import changed, mutants

pytestmark = pytest.mark.slow


@cache
def _text(game, given):
    return nimatlas.solve(game, given=given, sequence="values").certificate.text()


def certificate(game="a,2a,c", given=None):
    return json.loads(_text(game, given))


def fault(data):
    try:
        check(read_certificate(json.dumps(data).encode()))
    except (NotProved, InputError) as reason:
        return str(reason)
    return None


def is_true(data, largest=22):
    family = parse_game(data["game"])
    for values in product(range(1, largest), repeat=len(family.parameters)):
        at = dict(zip(family.parameters, values, strict=True))
        if oracle.python(family.domain, **at) and oracle.python(data["given"] or "1", **at):
            met = [case for case in data["cases"] if oracle.python(case["when"], **at)]
            truth = oracle.periodicity(
                family.member(values).moves, data["sequence"], data["convention"] == "misere"
            )
            stated = [
                tuple(oracle.python(case[name], **at) for name in ("preperiod", "period")) for case in met
            ]
            if stated != [truth] and (stated or data["complete"]):
                return False
    return True


def is_symbol(path):
    """A run is [start, over, then], and a `then` that is no symbol is a list of runs."""
    return path[2:3] == ("runs",) and len(path) % 2 == 1 and set(path[4::2]) == {2}


def test_true_certificates_are_accepted():
    assert fault(certificate()) is None and is_true(certificate())


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (("game",), lambda _: "a,3a,c"),
        (("game",), lambda _: "a,2a,c+1"),
        (("sequence",), lambda _: "outcome"),
        (("convention",), lambda _: "misere"),
        (("division",), lambda _: None),
        (("division", "moves"), lambda _: [0, 0]),
        (("division", "moves"), lambda _: [0, 2]),
        (("division", "moves"), lambda _: [0, -2]),
        (("division", "letters"), lambda _: "ac"),
        (("cases",), lambda cases: cases[1:]),
        (("cases",), lambda cases: [*cases, cases[0]]),
        (("cases",), lambda _: []),
        (("words",), lambda words: words[1:]),
        (("words", 0, "probes"), lambda _: []),
        (("words", 0, "when"), lambda _: "True"),
        (("words", 0, "steps"), lambda steps: [0 for _ in steps]),
        (("words", 0, "steps"), lambda steps: [float(step) for step in steps]),
        (("complete",), int),
        *((("cases", k, "when"), lambda text: f"not ({text})") for k in range(3)),
        *((("cases", k, "period"), lambda text: f"2*({text})") for k in range(3)),
        *((("cases", k, "preperiod"), lambda text: f"1 + {text}") for k in range(3)),
        *((("cases", k, "preperiod"), lambda text: f"1 if a == 1000 else {text}") for k in range(3)),
        *((("cases", k, "preperiod"), lambda text: f"1//0 if a == 2 else {text}") for k in range(3)),
    ],
)
def test_a_certificate_that_is_wrong_in_one_field_is_rejected(path, change):
    assert fault(changed(certificate(), path, change(reduce(getitem, path, certificate()))))


def test_a_multiple_of_the_period_is_not_the_least():
    """On b = 3a the word for a + b = 4a is right, and its period is twice too long."""
    data = certificate("a,b", "b < 3*a")
    assert [case["period"] for case in data["cases"]] == ["a + b"]
    data["given"] = "b <= 3*a"
    for word in data["words"]:
        word["when"] = word["when"].replace("b < 3*a", "b <= 3*a")
    assert not is_true(data) and "shorter period" in fault(data)


def test_a_given_cannot_be_dropped():
    data = certificate("a,b,c", "c <= 2*a")
    assert fault(data) is None and fault({**data, "given": "c <= 2*a + 1"}) and fault({**data, "given": None})


def test_a_residue_in_the_given_cannot_be_dropped():
    """The words hold without it, but the cases are stated for the members that meet it."""
    data = certificate("a,b", "a % 2 == 0 and b % 2 == 1")
    assert fault(data) is None and is_true(data) and len(data["cases"]) == 1
    for given in ("a % 2 == 0", "b % 2 == 1", "a % 2 == 0 and b % 3 == 1", None):
        assert not is_true({**data, "given": given}) and fault({**data, "given": given})


@pytest.mark.parametrize(("game", "given", "count"), [("a,a+1,c", None, 24), ("1,b,c", "b % 2 == 1", 12)])
def test_a_word_with_a_wrong_symbol_or_start_is_rejected(game, given, count):
    """A change may be harmless, as that of a first run's start is. A symbol's never is."""
    data = certificate(game, given)
    words = [(path, mutant) for path, mutant in mutants(data, 40 * count) if path[0] == "words"]
    symbols = [
        (path, mutant)
        for path, mutant in words
        if is_symbol(path) and type(reduce(getitem, path, data)) is int
    ]
    assert symbols and all(fault(mutant) for _, mutant in symbols[: count // 3])
    reasons = [fault(mutant) for _, mutant in words[:count]]
    assert sum(map(bool, reasons)) > count / 2


CONDITIONS = [
    "c > (a - 1)*(2*a + 1)",
    "c % 2 == 1 and c != a*a",
    "c % (2*a + 1) == a or c // (2*a + 1) >= 3",
    "(c + a) % 3 == 1",
    "c <= 5*a and c % a == 1",
    "2*c < 3*a**2 - a <= 7*c",
    "c % a > 1 if c < 9*a else not c % 2",
]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition_has_the_points_that_python_gives_it(condition):
    system = Coordinates("ac", "c", "2*a + 1")
    context = system.points("a > 0 and c > 0", system.space)
    points = system.points(condition, context)
    written = [describe(points, points, context, system.names)[0], spelled(points, system.names)]
    for a, c in product(range(1, 8), range(1, 70)):
        inside = single((a, *divmod(c, 2 * a + 1))) <= points
        assert [bool(oracle.python(text, a=a, c=c)) for text in (condition, *written)] == [inside] * 3


@pytest.mark.parametrize("condition", ["c % 20 == 7", "(c*a + 1) % 4 == 2", "c*c % 5 != a % 5"])
def test_a_residue_of_a_product_has_the_points_that_python_gives_it(condition):
    system = Coordinates("ac", "c", "2*a + 1")
    points = system.points(condition, system.points("a > 0 and c > 0", system.space))
    for a, c in product(range(1, 23), range(1, 70)):
        assert (single((a, *divmod(c, 2 * a + 1))) <= points) == oracle.python(condition, a=a, c=c)


def test_a_description_may_use_the_room_that_it_is_given():
    context, needed = isl.Set("{ [a] : a >= 0 }"), isl.Set("{ [a] : a = 4 or a >= 6 }")
    assert describe(needed, isl.Set("{ [a] : a >= 3 }"), context, "a")[0] == "a >= 3"


def test_a_quotient_that_is_a_coordinate_is_not_divided_twice():
    """Divided by 1 + 1, the parameter b has b//2 for a coordinate. The period of these sets is 2."""
    for b, true in ((5, True), (9, False)):
        word = {"when": "c % 2 == 1", "sample": [b // 2, 1, 60, 1], "steps": [1, 2, 1, 2]}
        word |= {"radices": [[[1], [0]], [[2]]], "period": [[1], [0], [0]], "end": [124, 0, 0, 2]}
        word["moves"] = [
            [[0], [0], [1]],
            [[b // 2, 1], [0, 0, 1], [1]],
            [[60, 0, 0, 1], [0, 0, 0, 0, 1], [1]],
        ]
        word["runs"] = [[[0], 1, [[[0], 1, [[[0], 1, 0], [[1], 1, 1]]]]]]
        word["probes"] = [[[123, 0, 0, 2], [0], [0]]]
        data = certificate("1,b,c", f"b == {b} and c % 2 == 1") | {"words": [word], "summary": None}
        data["division"] = {"letters": "bc", "moves": [0, 0]}
        data["cases"] = [{"when": "True", "preperiod": "0", "period": "b//2"}]
        assert (fault(data) is None) == is_true(data) == true


def test_many_unrelated_moduli_are_refused():
    given = " and ".join(f"(3*a + 5*b) % {modulus} != 1" for modulus in (181, 191, 193))
    assert "common multiple" in fault({**certificate("a,b,c", "c <= 2*a"), "given": given})


def test_any_true_spelling_of_a_case_is_worded_truly(tmp_path):
    data = certificate("a,b")
    other, equal = sorted(data["cases"], key=lambda case: "==" in case["when"])
    data["cases"] = [{**other, "when": "0 if a == 2 else abs(b % (2*a)) < a"}, equal]
    data["complete"] = False
    (tmp_path / "proof.json").write_text(json.dumps(data))
    assert "abs(b % (2*a)) < a" in nimatlas.verify(tmp_path / "proof.json").accepted[0]
    cases = findings_of(check(read_certificate(json.dumps(data).encode())))[0].claim["cases"]
    for a, b in product(range(1, 12), repeat=2):
        assert sum(bool(oracle.python(case["when"], a=a, b=b)) for case in cases) == (a < b)
