"""What a certificate claims, tried on small cases by the plain solvers of the tests."""

import json
from itertools import combinations, islice, permutations, product
from math import gcd
from pathlib import Path
from typing import Any

from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.piles.rules.game import Position
from nimatlas.kinds.piles.rules.ranges import parameter_range
from nimatlas.registry.notation import parse_game
from oracles import anypiles, phases
from oracles import subtraction as oracle
from oracles.heap import plain_values
from oracles.lengths import described
from oracles.parameters import members, mistakes
from oracles.piles import Brute
from oracles.splitting import Sums
from oracles.summaries import require_true_summary

Json = dict[str, Any]
_LARGEST_MOVE = 60  # of a member that is tried
_MEMBERS = 25
_HEAPS = 200


def require_true(data: Json, folder: Path) -> None:
    formula = data.get("formula")
    if data["kind"] == "conjecture" and data.get("sequence") == "values":
        _value_formula(data["basis"], data["formula"])
        formula = None
    data = data.get("basis", data)
    if data["kind"] == "ward":
        for support in data["rests_on"]:
            _ward(json.loads((folder / support["file"]).read_text()), support["derived"])
    elif data["kind"] in ("sum", "sizes"):
        anypiles.require_true(data)
    elif data["kind"] == "lengths":
        _lengths(data, folder)
    else:
        kinds = {"subtraction": _set, "family": _family, "regions": _family, "heap": _heap, "piles": _piles}
        kinds["trees"] = _trees
        kinds["parameters"] = kinds["members"] = _parameters
        kinds["values"] = _values
        kinds["splitting"] = _splitting
        kinds[data["kind"]](data, [text for text in (formula, data.get("losing")) if text])


def _value_formula(basis: Json, formula: str) -> None:
    if basis["kind"] == "regions":
        for at, moves in _members(basis):
            values = oracle.symbols(moves, _HEAPS, "values", False)
            assert all(oracle.python(formula, x=x, **at) == value for x, value in enumerate(values)), at
        return
    game = parse_game(basis["game"])
    is_heap = basis["kind"] == "heap"
    values = plain_values(game, _HEAPS) if is_heap else oracle.symbols(game.moves, _HEAPS, "values", False)
    assert all(oracle.python(formula, x=x) == value for x, value in enumerate(values))


def _losing(formulas: list[str], letters: list[int], at: dict[str, int]) -> None:
    for code in (compile(text, "losing", "eval") for text in formulas):
        assert all(bool(oracle.python(code, x=x, **at)) == (not letter) for x, letter in enumerate(letters))


def _set(data: Json, formulas: list[str]) -> None:
    moves, misere = parse_game(data["game"]).moves, data["convention"] == "misere"
    for sequence in ("outcome", "values"):
        if (claim := data[sequence]) and moves[-1] <= _LARGEST_MOVE:
            assert oracle.periodicity(moves, sequence, misere) == (claim["preperiod"], claim["period"])
    _losing(formulas, oracle.symbols(moves, _HEAPS, "outcome", misere), {})


def _members(data: Json) -> list[tuple[dict[str, int], tuple[int, ...]]]:
    """Some small members that meet `given`: their letters' values, and their moves."""
    family = parse_game(data["game"])
    if isinstance(family, Family):
        ns = range(family.least, family.least + _MEMBERS)
        members = [({family.parameter: n}, family.member(n).moves) for n in ns]
    else:
        box = product(range(1, 15), repeat=len(family.parameters))
        points = [dict(zip(family.parameters, values, strict=True)) for values in box]
        members = [(at, family.member(list(at.values())).moves) for at in points if _met(family.domain, at)]
    return [
        (at, moves) for at, moves in members if moves[-1] <= _LARGEST_MOVE and _met(data.get("given"), at)
    ]


def _met(condition: str | None, at: dict[str, int]) -> bool:
    return condition is None or bool(oracle.python(condition, **at))


def _family(data: Json, formulas: list[str]) -> None:
    misere = data["convention"] == "misere"
    if data["kind"] == "family":
        _words(data)
    for part in data.get("parts", ()):
        _family(part["theorem"], formulas)
    for sector in data.get("sectors", ()):
        _sector(data, sector)
    for cone in data.get("cones", ()):
        moves = parse_game(data["game"]).member(cone["sample"]).moves
        if moves[-1] <= _LARGEST_MOVE:
            assert oracle.periodicity(moves, data["sequence"]) == (cone["preperiod"], cone["period"])
    for at, moves in _members(data):
        cases = [case for case in data["cases"] if _met(case["when"], at)]
        count = len(cases) + sum(_met(when, at) for when in data.get("unproved", ()))
        assert count == 1 or (count == 0 and data.get("complete") is False), at
        for rows in (rows for rows in data.get("phases", ()) if _met(rows["when"], at)):
            table = oracle.symbols(moves, _HEAPS, data["sequence"])
            assert phases.spelled(data, rows, at, moves, _HEAPS) == table, at
        stated = [case["losing"] for case in cases if case.get("losing")]
        _losing(formulas + stated, oracle.symbols(moves, _HEAPS, "outcome", misere), at)
        for case in cases:
            claimed = tuple(oracle.python(case[name], **at) for name in ("preperiod", "period"))
            assert claimed == oracle.periodicity(moves, data["sequence"], misere), at
    if data.get("summary"):
        require_true_summary(data, _members(data))


def _sector(data: Json, sector: Json) -> None:
    """At the sum of its sides, which are values of the divided letter and of the divisor."""
    family, division = parse_game(data["game"]), data["division"]
    point = [sum(column) for column in zip(*sector["sides"], strict=True)]
    for other in range(1, _LARGEST_MOVE):
        moves = family.member(
            [point[0] if x == division["letters"] else other for x in family.parameters]
        ).moves
        divisor = sum(moves[k] for k in division["moves"]) - sum(moves[k] for k in division.get("less", ()))
        if divisor == point[1] and moves[-1] <= _LARGEST_MOVE:
            claimed = tuple(x * point[0] + y * point[1] for x, y in (sector["preperiod"], sector["period"]))
            assert oracle.periodicity(moves, data["sequence"]) == claimed


def _words(data: Json) -> None:
    """The first members of each class have the symbols that its word or tiling spells."""
    family, claim = parse_game(data["game"]), FamilyCertificate.model_validate_json(json.dumps(data))
    for proof in (*claim.words, *claim.tilings):
        for t in range(3 if proof.step else 1):
            if sum(proof.lengths(t)) <= 50 * _HEAPS:
                text, moves = "".join(proof.symbols(t)), family.member(proof.first + proof.step * t).moves
                assert [int(symbol, 36) for symbol in text] == oracle.symbols(
                    moves, len(text), claim.sequence
                )


def _ward(theorem: Json, derived: list[int]) -> None:
    for at, moves in _members(theorem):
        inside = any(_met(theorem["cases"][place]["when"], at) for place in derived)
        if inside and len(moves) == 3 and moves[0] + moves[1] != moves[2]:
            period = oracle.periodicity(moves, "values")[1]
            assert gcd(*(a + b for a, b in combinations(moves, 2) if (a + b) % period == 0)) == period, at


def _lengths(data: Json, folder: Path) -> None:
    """On the small members of each case that is called derived, and on all that are said to be covered."""
    tried = []
    for ground in data["rests_on"]:
        first = ground["theorems"][0]
        theorem = json.loads((folder / first).read_text()) if isinstance(first, str) else first
        if theorem["kind"] == "subtraction":
            tried.append(({}, parse_game(theorem["game"]).moves))
            continue
        whens = [theorem["cases"][place]["when"] for place in ground["derived"]]
        members = _members({"game": ground["game"]} if ground["whole"] else theorem)
        tried += [(at, moves) for at, moves in members if ground["whole"] or any(_met(w, at) for w in whens)]
    if data["game"] == "subtraction":
        small = (moves for size in range(1, 5) for moves in combinations(range(1, 9), size))
        tried = [
            ({}, moves) for moves in [*(moves for _, moves in tried), *(small if data["complete"] else ())]
        ]
    elif data["complete"] and not data["game"].replace(",", "").isdigit():
        tried += _members({"game": data["game"]})
    for at, moves in tried:
        values = described(moves) | at
        assert not _met(data.get("given"), values) or _met(data["condition"], values), moves


def _heap(data: Json, formulas: list[str]) -> None:
    assert data["convention"] == "normal"
    law, values = data["values"], plain_values(parse_game(data["game"]), _HEAPS)
    lost = [value == 0 for value in values]
    for row, claim, saltus in ((values, law, law["saltus"]), (lost, data["outcome"], 0)):
        q, p = claim["preperiod"], claim["period"]
        faults = [x for x in range(_HEAPS - p) if row[x + p] != row[x] + saltus]
        assert q + p > _HEAPS or max(faults, default=-1) == q - 1
    if law["cycle"] is not None:
        p = law["period"]
        odd = [x for x, value in enumerate(values) if value != law["cycle"][x % p] + law["saltus"] * (x // p)]
        assert law["exceptions"] is None or odd == [x for x in law["exceptions"] if x < _HEAPS]
        assert law["preperiod"] > _HEAPS or len(odd) == law["exception_count"]
    _losing(formulas, values, {})


def _piles(data: Json, formulas: list[str]) -> None:
    game = parse_game(data["game"], data["piles"])
    if game.piles > 4:
        return
    brute = Brute(game.text, data["convention"] == "misere", spare=3)
    for position in islice(brute.box({1: 40, 2: 9}.get(game.piles, 4)), 100):
        at = dict(zip(game.variables, position, strict=True))
        if _met(data.get("given"), at):
            assert all(_met(text, at) == brute.is_p(position) for text in formulas), position
        if _met(data.get("within"), at):
            automaton = data.get("automaton")
            offered = _accepts(automaton, position) if automaton else _met(data.get("solution"), at)
            if data.get("pairs"):
                offered = tuple(sorted(position)) in first_pairs(data.get("pairs"), 20)
            assert offered == brute.is_p(position), position


def first_pairs(rule: Json, count: int) -> list[tuple[int, ...]]:
    pairs = [tuple(pair) for pair in rule.get("first", ())]
    for t in range(len(pairs), count):
        if rule.get("quadratic"):
            u, v, w = rule["quadratic"]
            low = w + sum(u * i + v for i in range(t))
        else:
            low = min(set(range(2 * t + 1)).difference(*pairs))
        pairs.append((low, rule["times"] * low + rule["step"] * t + rule["plus"]))
    return pairs


def _values(data: Json, _: list[str]) -> None:
    game = parse_game(data["game"], data["piles"])
    if game.piles > 4:
        return
    brute = Brute(game.text, spare=3)
    for position in islice(brute.box({1: 40, 2: 9}.get(game.piles, 4)), 100):
        at, value = dict(zip(game.variables, position, strict=True)), brute.value(position)
        for text, region in (
            (data.get("value"), data.get("given")),
            (data.get("solution"), data.get("within")),
        ):
            assert not (text and _met(region, at)) or oracle.python(text, **at) == value, position
        if data.get("automaton") and _met(data.get("within"), at):
            held = [2**g if data["track"] == "power" else g for g in range(value + 3)]
            assert [g for g in held if _accepts(data.get("automaton"), (*position, g))] == [held[value]], (
                position
            )


def _splitting(data: Json, _: list[str]) -> None:
    game = parse_game(data["game"])
    brute, periods = Sums(game.text), data["periods"]
    last = 100 if periods and max(len(rule.picks) for rule in game.rules) <= 2 else 20
    for heap in filter(brute.read.where, range(last)):
        at, value = {game.variables: heap}, brute.value(heap)
        for text, region in ((data.get("value"), data.get("given")), (data.get("solution"), None)):
            assert not (text and _met(region, at)) or oracle.python(text, **at) == value, heap
        if data.get("losing") and _met(data.get("given"), at):
            assert _met(data.get("losing"), at) == (value == 0), heap
        if data.get("automaton"):
            assert [g for g in range(value + 3) if _accepts(data.get("automaton"), (heap, g))] == [value], (
                heap
            )
        if periods:
            turns, residue = divmod(heap, len(periods["cycle"]))
            usual = periods["cycle"][residue] + turns * periods["saltus"]
            assert dict(periods["exceptions"]).get(heap, usual) == value, heap
    if data.get("code"):
        assert plain_values(parse_game(data.get("code")), last) == list(map(brute.value, range(last)))


def _parameters(data: Json, _: list[str]) -> None:
    game, stated = (
        parse_game(data["game"], data["piles"]),
        data.get("stated") or data.get("claimed") or data.get("solution"),
    )
    listed = [dict(zip(game.parameters, one["values"], strict=True)) for one in data.get("members", ())]
    play = "values" if data["sequence"] == "values" else data["convention"]
    if data.get("columns"):
        sums = (" + ".join(f"{pile} // {2**place} % 2" for pile in game.variables) for place in range(3))
        stated = " and ".join(f"({total}) % ({stated}) == 0" for total in sums)
    for at in listed or members(game.parameters, parameter_range(game).text, 4 * len(game.parameters)):
        side = {1: 30, 2: 8}.get(game.piles, 3)
        assert next(mistakes(game.text, at, stated, side, data.get("given"), play), None) is None, at


def reached(text: str, start: Position) -> int:
    """The unordered positions from a start. A move is made on any piles, as many as the rules have."""
    brute = Brute(text)
    size = len(brute.variables)
    waiting = [tuple(sorted(start + (0,) * (size - len(start))))]
    for position in waiting:
        assert len(waiting) < 1000
        for chosen in permutations(range(len(position)), size):
            others = [pile for place, pile in enumerate(position) if place not in chosen]
            options = brute.options(tuple(position[place] for place in chosen))
            waiting += {tuple(sorted([*option, *others])) for option in options}.difference(waiting)
    return len(waiting)


def _trees(data: Json, _: list[str]) -> None:
    game, steps = parse_game(data["game"], data["piles"]), [data["step"]] if data["step"] else [1, 2]
    if data["shape"] == "equal-piles":
        starts = [({"n": n, "k": k}, (n,) * k) for n, k in product((1, 2, 3), repeat=2)]
    else:
        starts = [({"n": n, "s": s}, tuple(range(s * n, 0, -s))) for n, s in product((1, 2, 3), steps)]
    for at, start in starts:
        if game.piles <= 3 and start[0] <= 8 and len(start) <= (data["most_piles"] or 3):
            played = parse_game(data["game"], max(len(start), game.piles)) if game.resizable else game
            assert oracle.python(data["count"], **at) == reached(played.text, start), start
    for k, m, s in product(range(4), range(3), range(3)):
        inside = {tuple(sorted(piles)) for piles in product(*(range(m + s * j + 1) for j in range(k)))}
        assert oracle.python(data["refinement"], k=k, m=m, s=s) == len(inside)


def _accepts(automaton: Json, position: Position) -> bool:
    numeration, state = NUMERATIONS[automaton["numeration"]], 0
    spelled = [numeration.digits(pile) for pile in position]
    width = max(map(len, spelled))
    for column in zip(*([0] * (width - len(digits)) + digits for digits in spelled), strict=True):
        state = automaton["moves"][state][int("".join(map(str, column)), numeration.radix)]
    return state in automaton["accepting"]
