"""What training learns from: the rows of weights that a move picks, and the slope of its rating."""

from typing import Final

import numpy as np

from allfours.kernel.compiling import Array, compiled, lowest
from allfours.kernel.policy.bid_features import bid_move, bid_situation, bid_suit
from allfours.kernel.policy.call_features import call_move, call_situation
from allfours.kernel.policy.card_features import card_move, card_situation, survey
from allfours.kernel.policy.network import (
    holding_for,
    is_card_choice,
    net_to_act,
    suit_to_bid_on,
)
from allfours.kernel.policy.prize_features import prize_move, prize_situation, survey_prizes
from allfours.kernel.policy.vectors import embed
from allfours.kernel.policy.weights import FEATURES, MOVE, SITUATION, SUIT
from allfours.kernel.rules.position import AUCTION, Position

EXAMPLE: Final = np.dtype(
    [("slope", np.float32), ("net", np.uint8), ("rows", np.uint8, FEATURES)], align=True
)
"""The slope is what the objective gains with the move's rating."""
NO_ROW: Final = 255


@compiled
def describe(at: Position, moves: int, slopes: Array, weights: Array, examples: Array) -> int:
    """Write an example for each of those moves that has a slope. Returns how many."""
    found, net = 0, net_to_act(at)
    while moves:
        move, moves = lowest(moves), moves & moves - 1
        if slopes[move]:
            example = examples[found]
            example.slope, example.net = slopes[move], net
            _pick_rows(at, move, weights[net], example.rows)
            found += 1
    return found


@compiled
def _pick_rows(at: Position, move: int, net: Array, rows: Array) -> None:
    for place in range(FEATURES):
        rows[place] = NO_ROW
    if is_card_choice(at) and at.is_wide:
        prizes = survey_prizes(at)
        _fill(rows, SITUATION, prize_situation(at, prizes))
        _fill(rows, MOVE, prize_move(at, prizes, move))
    elif is_card_choice(at):
        seen = survey(at)
        _fill(rows, SITUATION, card_situation(at, seen))
        _fill(rows, MOVE, card_move(at, seen, move))
    elif at.method == AUCTION:
        situation = bid_situation(at)
        held = holding_for(at, suit_to_bid_on(at, net, embed(net, SITUATION, situation)), move)
        _fill(rows, SITUATION, situation)
        _fill(rows, SUIT, bid_suit(at, held))
        _fill(rows, MOVE, bid_move(at, held, move))
    else:
        _fill(rows, SITUATION, call_situation(at))
        _fill(rows, MOVE, call_move(at, move))


@compiled
def _fill(rows: Array, first: int, features: tuple[int, ...]) -> None:
    for place, value in enumerate(features):
        rows[first + place] = value
