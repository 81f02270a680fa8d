from functools import cache
from itertools import permutations, product

from hypothesis import given
from hypothesis import strategies as st

from nimatlas.games import reference
from nimatlas.games.piles import PileGame
from nimatlas.solvers import piles
from nimatlas.solvers.trees import GameGraph

RAYS = st.integers(1, 3).flatmap(
    lambda size: st.lists(st.tuples(*[st.integers(0, 2)] * size).filter(any), min_size=1, max_size=2)
)
GAMES = RAYS.map(lambda rays: PileGame("", tuple({order for ray in rays for order in permutations(ray)})))


@given(GAMES, st.booleans())
def test_the_sieve_equals_the_plain_solver(game, misere):
    box = list(product(range(7), repeat=game.piles))
    assert piles.losing(game, 6, misere).ravel().tolist() == list(
        reference.losing(game.options, box, misere).values()
    )
    assert piles.nim_values(game, 6).ravel().tolist() == list(
        reference.nim_values(game.options, box).values()
    )


def test_staircases():
    graph = GameGraph(PileGame.nim(4))
    sizes = [graph.size(tuple(range(n, 0, -1))) for n in range(1, 5)]
    assert sizes == [(2, 2), (5, 10), (14, 209), (42, 28_093)]


@given(st.lists(st.integers(1, 4), min_size=1, max_size=4))
def test_tree_sizes_equal_a_plain_count(start):
    @cache
    def nodes(position):
        smaller = (
            (*position[:k], left, *position[k + 1 :])
            for k, pile in enumerate(position)
            for left in range(pile)
        )
        return 1 + sum(map(nodes, {tuple(sorted(option)) for option in smaller}))

    below = {tuple(sorted(position)) for position in product(*(range(pile + 1) for pile in start))}
    assert GameGraph(PileGame.nim(4)).size(tuple(start)) == (len(below), nodes(tuple(sorted(start))))
