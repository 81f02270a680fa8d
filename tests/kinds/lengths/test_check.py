"""`check` on statements about lengths, against the plain solver."""

import json
import random
from functools import cache
from itertools import islice, product
from math import gcd

import pytest
from click.testing import CliRunner

import nimatlas
from nimatlas.cli.main import app
from nimatlas.kinds.lengths.analysis import questions
from nimatlas.kinds.lengths.rules import MEASURES, Sets, measures
from nimatlas.mining.conjectures import judged, read
from nimatlas.registry.notation import parse_game
from oracles.lengths import described
from oracles.subtraction import python

LENGTHS = ["outcome_period", "outcome_preperiod", "misere_period", "misere_preperiod"]


@pytest.fixture(autouse=True)
def solved_once(monkeypatch, solved=cache(questions.solved)):  # noqa: B008
    monkeypatch.setattr(questions, "solved", solved)


def small_members(game, count=60):
    """Each with its parameters, in order of the largest move."""
    sets, span = Sets(parse_game(game)), range(-6, 46 if len(Sets(parse_game(game)).parameters) < 3 else 14)
    points = (
        dict(zip(sets.parameters, at, strict=True)) for at in product(span, repeat=len(sets.parameters))
    )
    found = [(at, sets.member(list(at.values()))) for at in points if python(sets.domain, **at)]
    return sorted(found, key=lambda pair: pair[1][::-1] if len(pair[0]) > 1 else tuple(pair[0].values()))[
        :count
    ]


def fails(given, statement, at, moves):
    values = described(moves) | at
    return (given is None or python(given, **values)) and not python(statement, **values)


@pytest.mark.parametrize(
    "game", ["1,n,5", "2,n..2n,3n-4", "n..2n,9", "3,2n-1,n+4", "a,2a+1,c", "1..n,2n..3n", "4,6"]
)
def test_each_measure_has_a_formula_once_the_moves_are_in_order(game):
    sets, tried = Sets(parse_game(game)), 0
    for at, moves in small_members(game):
        assert measures(moves) == {name: described(moves)[name] for name in MEASURES}
        if (first := sets.in_order_from) is None or min(at.values()) >= first:
            names = ("smallest", "largest") if game == "n..2n,9" else MEASURES
            assert all(python(sets.measure(name), **at) == described(moves)[name] for name in names), at
            tried += 1
    assert tried


@pytest.mark.parametrize(
    ("game", "statement", "given"),
    [
        ("2,4,7", "outcome_period == 3 and c == 7 and d == 0", None),
        ("a,2a,c", "values_period <= 2*c + 3*a", None),
        pytest.param(
            "a,2a,c", "values_preperiod * values_period <= (a + c)**2", None, marks=pytest.mark.slow
        ),
        pytest.param("a,2a,c", "values_period > 1000", "c > 1000 and c % (3*a) == 0", marks=pytest.mark.slow),
        pytest.param(
            "a,b", "values_period == 2*a", "divisor == a and b % (2*a) != 0", marks=pytest.mark.slow
        ),
        pytest.param(
            "n,2n+1,3n+1",
            "outcome_period % n == 0 and outcome_period // n == 4*n + 3",
            None,
            marks=pytest.mark.slow,
        ),
        pytest.param("n,2n+1,3n+1", "outcome_period < 1000*n", "n < 250", marks=pytest.mark.slow),
        ("1..n", "outcome_period == size + 1 and mirrored == size and divisor == 1", None),
        ("b,b+1", "a == b and outcome_period == smallest + largest", None),
        ("5,n", "misere_preperiod == 0 and size == 2 - (n == 5)", None),
        ("a,b,c", "gap < largest and misere_period == outcome_period", None),
    ],
)
def test_a_true_statement_is_proved_and_its_certificate_stands_alone(game, statement, given, tmp_path):
    answer = nimatlas.check(game, statement, given=given, certificate=tmp_path / "proof.json")
    assert answer.status == "proved"
    assert nimatlas.verify(tmp_path / "proof.json").accepted == (answer.findings[0].statement,)
    assert not any(fails(given, statement, *member) for member in small_members(game))


@pytest.mark.parametrize(
    ("game", "statement", "member"),
    [
        ("n,2n+1,3n+1", "outcome_period < 1000*n", {"n": 250}),  # 4n + 3 >= 1000
        ("n,2n+1,3n+1", "outcome_period < 10**20*n", {"n": 25 * 10**18}),
        ("n,2n+1,3n+1", "outcome_period != 4000003000000", {"n": 10**6}),
        ("a,b", "values_period < 200", {"a": 99, "b": 101}),
        ("1,n", "outcome_period == n + 1", {"n": 3}),
        ("2,4,7", "outcome_period == 4", {"outcome_period": 3}),
    ],
)
def test_a_false_statement_is_refuted_by_its_least_member(game, statement, member):
    answer = nimatlas.check(game, statement)
    assert (answer.status, answer.counterexample, answer.certificate) == ("refuted", member, None)
    assert "not ruled out" not in str(answer)


@pytest.mark.slow
def test_a_far_counterexample_in_two_parameters_is_one():
    a, b = nimatlas.check("a,b", "values_period * a < 10**12 or b < 3*a").counterexample.values()
    assert b >= 3 * a and (2 * a if b % (2 * a) == a else a + b) * a >= 10**12


def test_what_is_proved_in_part_says_which_part(tmp_path):
    answer = nimatlas.check("1,n", "outcome_period == 2 or isqrt(n) > 0", certificate=tmp_path / "part.json")
    assert answer.status == "checked" and "1 of the 2 proved cases of {1,n}: where n % 2 == 1" in str(answer)
    assert [(part["whole"], part["derived"]) for part in answer.as_json()["proved_on"]] == [(False, 1)]
    [said] = nimatlas.verify(tmp_path / "part.json").accepted
    assert said.startswith("Only a part of this: ") and said.endswith("Elsewhere it is open.")


def test_a_move_that_a_member_may_lack_is_said_to_be_0():
    assert "c is the third move (0 if there is none)." in str(nimatlas.check("1,n", "c == 0"))
    assert "b is the second move." in str(nimatlas.check("a,2a,c", "b == 2*a"))


def test_a_full_proof_cannot_cite_cases_on_which_it_was_not_derived(tmp_path):
    nimatlas.check("1,n", "outcome_period == 2 or isqrt(n) > 0", certificate=(file := tmp_path / "part.json"))
    file.write_text(json.dumps(json.loads(file.read_text()) | {"condition": "size <= 2", "complete": True}))
    assert "only a part" in nimatlas.verify(file).rejected[0]


@pytest.mark.parametrize(
    "change",
    [
        {"complete": True},
        {"condition": "outcome_period == 3 or isqrt(n) > 0"},
        {"condition": "1 // (n - 1001) < 2 or outcome_period == 2"},
        {"game": "2,n"},
        {"game": "subtraction"},
        {"convention": "misere"},
        {"topic": "mined-0123456789ab"},
        {"rests_on": []},
        {"whole": True},
        {"derived": [0, 1]},
        {"derived": []},
        {"cases": 1},
        {"theorems": ["part.json"]},
        {"theorems": ["missing.json"]},
    ],
)
def test_a_forged_certificate_is_rejected(change, tmp_path):
    nimatlas.check("1,n", "outcome_period == 2 or isqrt(n) > 0", certificate=(file := tmp_path / "part.json"))
    data = json.loads(file.read_text())
    (data if set(change) <= set(data) else data["rests_on"][0]).update(change)
    file.write_text(json.dumps(data))
    assert not nimatlas.verify(file)


def test_a_narrower_theorem_does_not_prove_the_wider_statement(tmp_path):
    nimatlas.check(
        "1,n", "outcome_period == 2", given="n % 2 == 1", certificate=(file := tmp_path / "odd.json")
    )
    data = json.loads(file.read_text())
    misere = json.loads(nimatlas.solve("1,n", given="n % 2 == 1", misere=True).certificate.text())
    for forged in (
        data | {"given": None},
        data | {"rests_on": [data["rests_on"][0] | {"theorems": [misere]}]},
    ):
        file.write_text(json.dumps(forged))
        assert not nimatlas.verify(file)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["1,n", "period == 2"], "may use only: n, a"),
        (["1,n", "x % outcome_period == 0"], "cannot use the heap x"),
        (["1,n", "outcome_period"], "where a condition is needed"),
        (["1,n", "values_period == 2", "--misere"], "no nim-values"),
        (["1,n", "outcome_period // values_preperiod == 1"], "has no value at"),
        (["1,n", "outcome_period == 2", "--given", "outcome_period == 1"], "No member"),
        (["b,a,a-b,2a", "size == 4"], "increasing order"),
        (["kayles", "values_period == 12"], "may use only: x"),
    ],
)
def test_bad_input_is_refused(words, said):
    with pytest.raises(nimatlas.InputError, match=said):
        given = words[-1] if "--given" in words else None
        nimatlas.check(*words[:2], given=given, misere="--misere" in words)


def test_the_command_prints_each_format():
    def printed(*words):
        return CliRunner().invoke(app, ["check", "1,n", *words], catch_exceptions=False).stdout

    assert json.loads(printed("values_period == 2", "--json"))["counterexample"] == {"n": 2}
    assert r"\textbf{Theorem.}" in printed("outcome_period <= n + 1", "--format", "latex")
    assert "misère play: for every n >= 1, misere_preperiod == 0." in printed(
        "outcome_preperiod == 0", "--misere"
    )


def test_a_conjecture_of_the_config_may_speak_of_lengths():
    game = parse_game("1,n")
    formula, given = read(game, "OUTCOME_PERIOD ≤ 2n", "odd == size")
    assert judged(game, "normal", formula.text, given.text).status == "proved"
    assert judged(game, "normal", "n // outcome_preperiod == 1", None).status == "open"


def random_statement(chance, names, depth):
    def number(depth):
        if not depth or chance.random() < 0.25:
            return chance.choice([*names, *names, "1", "2", "3", "40"])
        left, right = number(depth - 1), number(depth - 1)
        divisor = chance.choice(["2", "3", "smallest", "largest", names[0]])
        shapes = [f"({left} {sign} {right})" for sign in "++-*"] + [
            f"({left} % {divisor})",
            f"({left} // {divisor})",
        ]
        return chance.choice([*shapes, *(f"{name}({left}, {right})" for name in ("min", "max", "gcd"))])

    def test():
        return f"{number(depth)} {chance.choice(['<', '<=', '==', '!=', '>=', '>'])} {number(depth)}"

    return chance.choice([test(), f"{test()} or {test()}", f"not ({test()} and {test()})"])


def require_sound(game, names, count, depth, seed, monkeypatch):
    """No member is attacked first, so that the formulas alone must prove or refute."""
    monkeypatch.setattr(questions._Attack, "on", lambda *_, **__: None)
    chance, members, statuses = random.Random(seed), small_members(game), []
    names = [*names, *Sets(parse_game(game)).parameters, "b", "size", "gap", "odd", "mirrored", "divisor"]
    statements = (random_statement(chance, names, depth) for _ in range(100 * count))
    for text in islice((text for text in statements if "period" in text), count):
        answer, wrong = (
            nimatlas.check(game, text),
            [at for at, moves in members if fails(None, text, at, moves)],
        )
        statuses.append(answer.status)
        assert answer.status != "proved" or not wrong, text
        if (at := answer.counterexample) and (moves := Sets(parse_game(game)).ends(list(at.values())))[-1][
            1
        ] < 150:
            assert fails(None, text, at, Sets(parse_game(game)).member(list(at.values()))), (text, moves)
            assert "not ruled out" in str(answer) or wrong[:1] in ([], [at]), text
        for ground in answer.certificate.rests_on if answer.certificate else ():
            whens = [ground.theorems[0].cases[place].when for place in ground.derived]
            assert not any(python(when, **at) for when in whens for at in wrong), text
    assert statuses.count("proved") > count / 8 and statuses.count("refuted") > count / 8


def test_random_statements_are_judged_as_brute_force_does(monkeypatch):
    require_sound("3,n", LENGTHS, 14, 1, 0, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["3,n,2n-1", "n,2n+1,3n+1", "2,n..2n", "a,b,2b", "a,a+1,c"])
def test_many_random_statements_are_judged_as_brute_force_does(game, monkeypatch):
    values = [] if ".." in game else ["values_period", "values_preperiod"]
    require_sound(game, LENGTHS + values, 16, 1 if "a" in game else 2, 1, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("outcome_period == values_period", "proved"),
        ("2*b <= values_period <= 3*a*b", "proved"),
        ("outcome_period*gcd(b, a) == a*(2*b + b % a) or b // a % 2 == 1", "proved"),
        ("values_period % (2*b + b % a) == 0 or b // a % 2 == 1", "proved"),
        ("values_period < 2*b*a + 40*a", "refuted"),
        ("values_period < 1000*b", "refuted"),
    ],
)
def test_a_period_with_a_gcd_decides_a_statement(statement, status):
    found = nimatlas.check("a,b,a+b", statement)
    assert found.status == status
    if at := found.counterexample:
        a, b = at["a"], at["b"]
        period = 2 * b + b % a  # times a over the gcd, where b // a is even
        assert b // a % 2 == 0 and not python(statement, **at, values_period=a * period // gcd(a, b))
    else:
        assert not any(fails(None, statement, *member) for member in small_members("a,b,a+b"))
