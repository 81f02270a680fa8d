"""The tiling checker: true tilings pass, each part of the argument is enforced, and no mutant lies."""

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
import pytest
from pydantic import ValidationError

from nimatlas.algebra.verdict import Budget, Rejected, Undecided
from nimatlas.kinds.family.analysis.samples import Samples
from nimatlas.kinds.family.claims.patches import VOID, Patch, Ray, box
from nimatlas.kinds.family.claims.powers import ALPHABET
from nimatlas.kinds.family.claims.tilings import StoredPatch, Tiling
from nimatlas.kinds.family.discover.tilings import guess
from nimatlas.kinds.family.discover.tilings.guess import guess_tiling
from nimatlas.kinds.family.discover.tilings.layout import Layout
from nimatlas.kinds.family.discover.tilings.walls import NoTiling, Picture
from nimatlas.kinds.family.prove.tilings.checker import check_tiling
from nimatlas.registry.notation import parse_game
from nimatlas.rules.reference import nim_values
from oracles.mutants import mutants

FIXED, GROWING, TWO_COLLISIONS = "3,n,2n+1", "n-2,n,2n-1", "n+1,4n-4,5n+3"
QUADRATIC = "n+2,2n+1,4n-3,4n"
GUESSED_AT = {FIXED: (1, 301), GROWING: (1, 300), TWO_COLLISIONS: (1, 600), "n,2n+1,3n": (3, 300)}
GUESSED_AT |= {QUADRATIC: (1, 606)}


@cache
def guessed(game: str) -> Tiling:
    cap, n = GUESSED_AT[game]
    return guess_tiling(Samples(parse_game(game), cap, 10**12), n, game == QUADRATIC).starting_at(0)


def check(game: str, tiling: Tiling, cap: int = 1) -> None:
    check_tiling(parse_game(game), cap, tiling, Budget())


def is_true(game: str, cap: int, tiling: Tiling, t: int) -> bool:
    samples, n = Samples(parse_game(game), cap, 10**12), tiling.first + tiling.step * t
    symbols = tuple(part.encode() for part in tiling.symbols(t))
    return tiling.lengths(t) == samples.lengths(n) and symbols == samples.symbols(n)


def changed(tiling: Tiling, **fields: Any) -> Tiling:
    return Tiling(**dict(tiling) | fields)


def with_patch(tiling: Tiling, k: int, *patches: Patch) -> Tiling:
    return changed(
        tiling, charts=(*tiling.charts[:k], *map(StoredPatch.of, patches), *tiling.charts[k + 1 :])
    )


def variants(tiling: Tiling) -> Iterator[Tiling]:
    """Its well-formed mutants, the tiling on earlier n, and changes inside its packed tables."""
    for _, mutant in mutants(json.loads(tiling.model_dump_json()), 70):
        with suppress(ValidationError):
            yield Tiling.model_validate_json(json.dumps(mutant))
    yield from (tiling.starting_at(-(tiling.first * part // 10 // tiling.step)) for part in (2, 5, 9))
    for k, patch in islice(enumerate(map(StoredPatch.unpacked, tiling.charts)), 6):
        flipped, middle = patch.table.copy(), (patch.height // 2, patch.width // 2)
        flipped[middle] = flipped[middle] == 0
        for table in (flipped, np.roll(patch.table, 1, axis=1)):
            yield with_patch(tiling, k, replace(patch, table=table))


@pytest.mark.parametrize("game", GUESSED_AT)
def test_a_guessed_tiling_passes_and_is_true_far_beyond_its_picture(game: str) -> None:
    cap, tiling = GUESSED_AT[game][0], Tiling.model_validate_json(guessed(game).model_dump_json())
    check(game, tiling, cap)
    assert all(is_true(game, cap, tiling, t) for t in (0, 1, 2, 2000 // tiling.step))


def test_a_tiling_agrees_with_the_plain_solver() -> None:
    tiling = guessed(FIXED)
    prefix, cycle = tiling.symbols(1)
    member = parse_game(FIXED).member(tiling.first + tiling.step)
    claimed = prefix + cycle * member.moves[-1]
    assert claimed == "".join(
        ALPHABET[min(v, 1)] for v in nim_values(member.options, range(len(claimed))).values()
    )


@pytest.mark.parametrize("game", [FIXED, GROWING, pytest.param(QUADRATIC, marks=pytest.mark.slow)])
def test_each_mutant_is_rejected_or_true(game: str) -> None:
    rejected = 0
    for mutant in variants(guessed(game)):
        try:
            check(game, mutant)
        except Rejected:
            rejected += 1
        else:
            assert all(is_true(game, 1, mutant, t) for t in (0, 1, 20))
    assert rejected >= 35


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        ("n-2,n,2n-2", "recurrence"),
        ("n-2,n", "recurrence"),
        ("n-2,n..2n-1", "range"),
        ("n-300,n,2n-1", "positive"),
        ("n-2,n,2n+400", "small beside n"),
    ],
)
def test_a_tiling_does_not_pass_for_another_game(game: str, reason: str) -> None:
    with pytest.raises(Rejected, match=reason):
        check(game, guessed(GROWING))


@pytest.mark.parametrize("game", [FIXED, GROWING])
@pytest.mark.parametrize("times", [2, 3, 7])
def test_a_multiple_of_the_period_is_rejected(game: str, times: int) -> None:
    tiling = (
        guess_tiling(Samples(parse_game(game), 1, 10**12), GUESSED_AT[game][1])
        .starting_at(-10)
        .starting_at(10)
    )
    check(game, tiling)
    with pytest.raises(Rejected, match="the period is not shown"):
        check(game, changed(tiling, period=tuple(times * part for part in tiling.period)))


def test_twice_a_quadratic_period_is_rejected_whatever_the_landmark() -> None:
    """The picture is drawn as if the cycle were twice as long, so all holds but that the period is least."""
    samples, once = Samples(parse_game(QUADRATIC), 1, 10**12), guessed(QUADRATIC)
    prefix, cycle = samples.tables(once.first)
    picture = Picture(prefix, np.tile(cycle, 2), once.first, samples.reach, samples.work)
    _, junctions, _ = guess._fitted(picture)
    period = Ray(*once.period)
    layout = Layout(picture, junctions, 0, period)
    layout.period = period.plus(period)
    with pytest.raises(NoTiling):
        layout.tiling(samples.reach)
    layout.period = period
    longer = layout.tiling(samples.reach)
    check(QUADRATIC, longer)
    for shift in (Ray(0, 0), period, Ray(-40, 0), Ray(3, 1)):
        mark = Ray(*longer.wall).plus(shift)
        with pytest.raises(Rejected, match="the period is not shown"):
            check(QUADRATIC, changed(longer, period=tuple(period.plus(period)), wall=tuple(mark)))


@pytest.mark.parametrize(
    ("field", "shift", "reason"),
    [
        ("wall", Ray(-2000, 0), "not in the cycle"),
        ("wall", Ray(0, 0, 50, 0), "not in the cycle"),
        ("wall", Ray(0, 200), "the period is not shown|not the same for every n"),
        ("period", Ray(0, 1), "disagree"),
        ("period", Ray(0, 0, 0, 1), "disagree"),
        ("period", Ray(0, 0, -100, 0), "not positive"),
    ],
)
def test_a_quadratic_period_and_its_landmark_are_exact(field: str, shift: Ray, reason: str) -> None:
    tiling = guessed(QUADRATIC)
    with pytest.raises(Rejected, match=reason):
        check(QUADRATIC, changed(tiling, **{field: tuple(Ray(*getattr(tiling, field)).plus(shift))}))


def test_a_second_check_costs_the_same_and_answers_for_no_other_claim() -> None:
    tiling, budgets = guessed(FIXED).starting_at(7), [Budget(), Budget()]
    for budget in budgets:
        check_tiling(parse_game(FIXED), 1, tiling, budget)
    assert budgets[0] == budgets[1] != Budget()
    for game, cap in ((FIXED, 2), ("3,n,2n+2", 1)):
        with pytest.raises(Rejected):
            check(game, tiling, cap)


@pytest.mark.parametrize(("shift", "reason"), [(1, "preperiod is not shown"), (-1, "disagree")])
def test_the_preperiod_is_exact(shift: int, reason: str) -> None:
    tiling = guessed(GROWING)
    with pytest.raises(Rejected, match=reason):
        check(GROWING, changed(tiling, settled=tuple(Ray(*tiling.settled).plus(Ray(0, shift)))))


def test_a_patch_that_ends_at_a_far_t_leaves_a_gap() -> None:
    tiling = guessed(GROWING)
    with pytest.raises(Rejected, match="gap"):
        check(GROWING, with_patch(tiling, 0, tiling.charts[0].unpacked().cut([(10**9, -1, 0, 0)])))


def test_a_wrong_patch_that_appears_at_a_far_t_is_found() -> None:
    tiling = guessed(GROWING)
    stray = Patch(np.full((1, 1), VOID, np.uint8), 0, Ray(50, 50), cuts=((-(10**9), 1, 0, 0),))
    with pytest.raises(Rejected, match="disagree"):
        check(GROWING, with_patch(tiling, len(tiling.charts), stray))


def test_symbols_must_begin_at_heap_0() -> None:
    """Patches that all obey the recurrence, agree and cover, but show the sequence one heap late or never."""
    tiling = guessed(GROWING)
    late = tuple(StoredPatch.of(patch.unpacked().moved(Ray(0, 1))) for patch in tiling.charts)
    cuts = box(Ray(-20, -20), Ray(10**4, tiling.first + 40, 100, tiling.step))
    void = StoredPatch.of(Patch(np.full((1, 1), VOID, np.uint8), 0, Ray(0, 0), True, True, cuts))
    for patches in (late, (void,)):
        with pytest.raises(Rejected, match="begin at heap 0"):
            check(GROWING, changed(tiling, charts=patches))


def test_the_rows_must_reach_past_the_period() -> None:
    tiling = guessed(GROWING)
    for rows in ((tiling.settled[0] - 5, tiling.rows[1]), (tiling.rows[0], tiling.settled[2] - 1)):
        with pytest.raises(Rejected, match="rows do not hold"):
            check(GROWING, changed(tiling, rows=rows))


def test_an_unbounded_patch_is_refused() -> None:
    tiling = guessed(GROWING)
    with pytest.raises(Rejected, match="too far sideways"):
        check(GROWING, with_patch(tiling, 0, replace(tiling.charts[-1].unpacked(), cuts=())))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"table": "not base 64"}, "base64"),
        ({"table": "AAAA"}, "zlib"),
        ({"table": base64.b64encode(zlib.compress(bytes(10**7))).decode()}, "size stated"),
        ({"height": 1}, "size stated"),
        ({"height": 10**7, "width": 10**7}, "too large"),
        ({"height": 1, "width": 1, "table": base64.b64encode(zlib.compress(b"\2")).decode()}, "alphabet"),
    ],
)
def test_a_bad_table_is_rejected(change: dict[str, Any], reason: str) -> None:
    tiling = guessed(FIXED)
    with pytest.raises(Rejected, match=reason):
        check(FIXED, changed(tiling, charts=(StoredPatch(**dict(tiling.charts[0]) | change),)))


@pytest.mark.parametrize(
    "change",
    [
        {"step": 0},
        {"step": True},
        {"first": 301.0},
        {"first": 10**8},
        {"period": [0]},
        {"rows": [2**63, 0]},
        {"x": 1},
    ],
)
def test_a_malformed_tiling_is_not_read(change: dict[str, Any]) -> None:
    with pytest.raises(ValidationError):
        Tiling.model_validate_json(json.dumps(json.loads(guessed(FIXED).model_dump_json()) | change))


def test_a_spent_budget_is_no_verdict() -> None:
    with pytest.raises(Undecided):
        check_tiling(parse_game(FIXED), 1, guessed(FIXED), Budget(500))
