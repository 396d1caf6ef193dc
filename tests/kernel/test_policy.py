import random

import numba
import numpy as np

from allfours import Game, Rules
from allfours.kernel import network
from allfours.kernel.call_features import call_move, call_situation
from allfours.kernel.card_features import card_move, card_situation, survey
from allfours.kernel.deep import is_card_choice
from allfours.kernel.policy import MOVES
from allfours.kernel.simulation import first_impressions
from allfours.kernel.transcript import move_of, transcribe
from tests.support import random_rules


@numba.njit
def features(trail, move):
    at = trail[-1]
    if is_card_choice(at):
        return (
            1,
            np.array(card_situation(at, survey(at))),
            np.array(card_move(at, survey(at), move)),
        )
    return 0, np.array(call_situation(at)), np.array(call_move(at, move))


def test_ratings_are_the_networks_output_on_what_the_seat_can_see():
    """The kernel checks no bounds, so every feature must also pick a row that exists."""
    for seed in range(120):
        rng = random.Random(seed)
        game = Game(random_rules(rng), seed=seed)
        weights, ratings = network.weights_of(network.family(game.rules)), np.empty(MOVES)
        while game.to_act is not None and game.deal_number < 3:
            action = rng.choice(game.legal_actions)
            seen, move = transcribe(game.view(game.to_act)).trail, move_of(action)
            kind, situation, choice = features(seen, move)
            assert 0 <= min(*situation, *choice) <= max(*situation, *choice) < network.VALUES
            net = weights[kind]
            layer = net[network.SITUATION + np.arange(len(situation)), situation].sum(axis=0)
            layer += net[network.MOVE + np.arange(len(choice)), choice].sum(axis=0)
            first_impressions(transcribe(game.state).trail, weights, ratings)
            assert abs(ratings[move] - layer.clip(0) @ net[network.OUTPUT, 0]) < 1e-3
            game.play(action)


def test_a_little_training_learns_not_to_overbid():
    from allfours.kernel.training import train

    game, ratings = Game(Rules.preset("pitch", players=2), seed=1), np.empty(MOVES)
    weights = train("bid-two", steps=90, stages=1)
    first_impressions(transcribe(game.state).trail, weights, ratings)
    by_action = {action: ratings[move_of(action)] for action in game.legal_actions}
    assert by_action["bid 4"] < by_action["bid 1"] - 1
