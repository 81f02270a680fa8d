"""The proofs to read for any number of piles. Their tables are followed, against brute force."""

import re
from functools import reduce
from operator import xor

import pytest

from fuzz.certificates import FOLDER
from nimatlas.claims.proofs.text import argument_text
from nimatlas.registry.arguments import argument
from nimatlas.registry.certificates import load
from oracles.anypiles import Heaps
from oracles.strategies import run


def allowed(heaps, piles, is_firm):
    """Each move that the misère table for a tame game allows."""

    def worth(some):
        return reduce(xor, (heaps.value((x,)) for x in some), 0)

    def is_in_s(some):
        return worth(some) == (not any(map(is_firm, some)))

    values = [worth([x]) for x in piles]
    for k, (pile, value) in enumerate(zip(piles, values, strict=True)):
        for left in heaps.options(pile):
            after, new = tuple(sorted(piles[:k] + left + piles[k + 1 :])), worth(left)
            if sum(map(is_firm, piles)) >= 2:
                fits = new == value ^ worth(piles) < value
            elif max(values) > 1:
                fits = new <= 1 < value and is_in_s(after)
            else:
                fits = (value, new) == ((1, 0) if 1 in values else (0, 1))
            yield from [after] * fits


@pytest.mark.parametrize(
    ("seed", "phrase"),
    [
        ("sum-conjecture", "leave an odd number of 1s"),
        ("sum-firm", "firm if x >= 2"),
        ("sum-octal", "firm if x >= 2"),
    ],
)
def test_the_misere_table_its_example_and_its_board_are_right(seed, phrase):
    claim = load(FOLDER / f"{seed}.json")
    written, heaps = argument(claim, ""), Heaps(claim.one_heap.game)
    said = " ".join(argument_text(written).split())
    assert phrase in said
    assert (written.missing is None) == (claim.firm is None)
    for piles in heaps.positions((9, 6, 4)):
        if heaps.after(piles) and not heaps.is_p(piles, True):
            moves = list(allowed(heaps, piles, lambda x: x >= 2))
            assert moves
            assert all(heaps.is_p(after, True) for after in moves)
        if len(piles) == 3:
            assert bool(run(written.board.losing, written.board.letters, piles)) == heaps.is_p(piles, True)
    pile, left = re.search(r"Move from (\d+) to ([\d and]+)", said).groups()
    piles, left = list(written.board.letters.values()), tuple(map(int, left.split(" and ")))
    piles.remove(int(pile))
    assert sorted(left) in [sorted(option or [0]) for option in heaps.options(int(pile))]
    assert heaps.is_p(tuple(sorted((*piles, *left))), True)


def test_under_normal_play_nim_gets_boutons_proof():
    claim = load(FOLDER / "sum-conjecture.json").model_copy(
        update={"convention": "normal", "conjecture": None}
    )
    said = " ".join(argument_text(argument(claim, "")).split())
    assert "make x into x ^ s" in said
    assert "Take piles of 6, 11 and 3. place" in said
    assert f"The nim-sum is {6 ^ 11 ^ 3}. Move from 11 to {6 ^ 3}." in said


def test_of_several_sizes_one_is_shown_and_the_others_are_further():
    written = argument(load(FOLDER / "sizes.json"), "")
    assert [(part.heading, part.further) for part in written.sections] == [
        ("The game on 3 piles with m = 2", False),
        ("The game on 2 piles with m = 1", True),
    ]
    assert written.missing is None
