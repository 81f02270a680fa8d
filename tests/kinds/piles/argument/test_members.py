"""The proof for some members of a family has each member's, and one strategy for them all."""

import pytest

from fuzz.certificates import FOLDER
from nimatlas.claims.arguments import Table
from nimatlas.claims.proofs.proof import outline
from nimatlas.registry.arguments import argument
from nimatlas.registry.certificates import load
from oracles.piles import Brute
from oracles.subtraction import python


@pytest.mark.slow
def test_the_joined_strategy_wins_and_each_row_is_shown_under_its_member():
    written = argument(load(FOLDER / "members-values.json"), "")
    assert [(section.heading, section.further) for section in written.sections[1:]] == [
        ("The game for m = 1, n = 1", False),
        ("The game for m = 1, n = 2", True),
    ]
    for n, section in enumerate(written.sections[1:], 1):
        blocks = (block for _, inner in outline(section.sections, whole=True) for block in inner.blocks)
        shown = {k for block in blocks if isinstance(block, Table) for row in block.stands_for for k in row}
        brute = Brute(f"a -> a-k if 1 <= k <= {n}")
        for a in range(20):
            at = {"m": 1, "n": n, "a": a}
            assert python(written.board.domain, **at) and python(written.board.value, **at) == brute.value(
                (a,)
            )
            if not brute.is_p((a,)):
                place = next(k for k, row in enumerate(written.strategy) if python(row.when, **at))
                after = (python(written.strategy[place].to[0], **at),)
                assert place in shown and after in brute.options((a,)) and brute.is_p(after)
    assert not python(written.board.domain, m=1, n=3, a=0)


def test_members_with_a_rule_in_words_have_no_table():
    written = argument(load(FOLDER / "members.json"), "")
    assert written.strategy is None and [python(written.board.columns, m=m) for m in (1, 2)] == [2, 3]
