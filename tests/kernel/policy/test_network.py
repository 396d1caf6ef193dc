import random
from itertools import permutations

import numba
import numpy as np
import pytest

from allfours import Game, Rules
from allfours.core.cards import PACK, Card, Suit
from allfours.kernel.policy.examples import EXAMPLE, NO_ROW, describe
from allfours.kernel.policy.network import log_odds
from allfours.kernel.policy.weights import OUTPUT, SHAPE, UNIT, VALUES, shipped
from allfours.kernel.rules.position import MOVES
from allfours.kernel.rules.transcript import move_of, transcribe
from tests.support import chances_of, random_rules


@numba.njit
def write_example(trail, move, slopes, weights, found):
    describe(trail[-1], 1 << move, slopes, weights, found)


def test_ratings_are_the_networks_output_on_what_the_seat_can_see():
    check_ratings([random_rules(random.Random(seed)) for seed in range(120)])


def test_a_new_shape_is_rated_too(new_shape):
    check_ratings([new_shape] * 15)


def check_ratings(tables):
    """The kernel checks no bounds, so every feature must also pick a row that exists."""
    weights = np.random.default_rng(0).integers(-20, 21, SHAPE, np.int16)
    for seed, rules in enumerate(tables):
        rng, game = random.Random(seed), Game(rules, seed=seed)
        while game.to_act is not None and game.deal_number < 3:
            action = rng.choice(game.legal_actions)
            seen, move = transcribe(game.view(game.to_act)).trail, move_of(action, rules)
            write_example(seen, move, np.ones(MOVES), weights, found := np.empty(1, EXAMPLE))
            net, rows = weights[found["net"][0]], found["rows"][0]
            places = np.flatnonzero(rows != NO_ROW)
            assert rows[places].max() < VALUES
            layer = net[places, rows[places]].sum(axis=0)
            ratings = log_odds(transcribe(game.state).trail[-1:], weights)[0]
            assert ratings[move] == layer.clip(0) @ net[OUTPUT, 0] / UNIT**2
            game.play(action)


@pytest.mark.parametrize("order", list(permutations(Suit))[1::5])
def test_renaming_the_suits_changes_no_chance(order):
    def renamed(action):
        return (
            Card.of(action.rank, order[list(Suit).index(action.suit)]) if action in PACK else action
        )

    rng, weights = random.Random(str(order)), shipped(Rules.preset())
    packs = [rng.sample(PACK, 52) for _ in range(30)]
    game = Game(dealer=0, decks=packs)
    twin = Game(dealer=0, decks=[list(map(renamed, pack)) for pack in packs])
    while (seat := game.to_act) is not None:
        ours = {
            renamed(action): chance
            for action, chance in chances_of(game.view(seat), weights).items()
        }
        assert ours == pytest.approx(chances_of(twin.view(seat), weights))
        game.play(action := rng.choice(game.legal_actions))
        twin.play(renamed(action))
