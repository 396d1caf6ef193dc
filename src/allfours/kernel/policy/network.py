"""The network: one layer, over features that each pick one row of weights. It rates a move."""

import math

import numpy as np

from allfours.kernel.compiling import Array, compiled, either, entry_point, inlined, lowest
from allfours.kernel.policy.bid_features import Holding, bid_move, bid_situation, bid_suit, holding
from allfours.kernel.policy.call_features import call_move, call_situation
from allfours.kernel.policy.card_features import card_move, card_situation, survey
from allfours.kernel.policy.prize_features import prize_move, prize_situation, survey_prizes
from allfours.kernel.policy.vectors import Layer, dot, embed, plus
from allfours.kernel.policy.weights import MOVE, OUTPUT, SITUATION, SUIT
from allfours.kernel.rules.position import (
    AUCTION,
    BIDDING,
    DISCARDING,
    MOVES,
    PASS,
    RANKS,
    SUITS,
    Position,
)
from allfours.kernel.rules.referee import legal_moves

_NONE = (0, -math.inf)


@inlined
def is_card_choice(at: Position) -> bool:
    """A lead that makes trump counts as a call."""
    return bool(at.phase >= DISCARDING and at.trumps)


@inlined
def net_to_act(at: Position) -> int:
    net: int = at.cards_by[at.to_act] if is_card_choice(at) else at.calls_by[at.to_act]
    return net


@compiled
def rate(at: Position, legal: int, weights: Array, ratings: Array) -> int:
    """Give each legal move its log odds, and return the best."""
    net = weights[net_to_act(at)]
    if not is_card_choice(at):
        if at.method == AUCTION:
            return _rate_bids(at, legal, net, ratings)
        return _rate_calls(at, legal, net, ratings)
    if at.is_wide:
        return _rate_wide_cards(at, legal, net, ratings)
    return _rate_cards(at, legal, net, ratings)


@inlined
def _noted(ratings: Array, move: int, rating: float, best: tuple[int, float]) -> tuple[int, float]:
    """Keep the rating. Gives the best move so far, and its own."""
    ratings[move] = rating
    return either(rating > best[1], move, best[0]), max(rating, best[1])


@inlined
def _rate_cards(at: Position, legal: int, net: Array, ratings: Array) -> int:
    best, seen = _NONE, survey(at)
    situation = embed(net, SITUATION, card_situation(at, seen))
    while legal:
        move, legal = lowest(legal), legal & legal - 1
        rating = _output(net, situation, embed(net, MOVE, card_move(at, seen, move)))
        best = _noted(ratings, move, rating, best)
    return best[0]


@compiled
def _rate_wide_cards(at: Position, legal: int, net: Array, ratings: Array) -> int:
    best, seen = _NONE, survey_prizes(at)
    situation = embed(net, SITUATION, prize_situation(at, seen))
    while legal:
        move, legal = lowest(legal), legal & legal - 1
        rating = _output(net, situation, embed(net, MOVE, prize_move(at, seen, move)))
        best = _noted(ratings, move, rating, best)
    return best[0]


@compiled
def _rate_calls(at: Position, legal: int, net: Array, ratings: Array) -> int:
    best, situation = _NONE, embed(net, SITUATION, call_situation(at))
    while legal:
        move, legal = lowest(legal), legal & legal - 1
        rating = _output(net, situation, embed(net, MOVE, call_move(at, move)))
        best = _noted(ratings, move, rating, best)
    return best[0]


@compiled
def _rate_bids(at: Position, legal: int, net: Array, ratings: Array) -> int:
    best, situation = _NONE, embed(net, SITUATION, bid_situation(at))
    chosen, suited = suit_to_bid_on(at, net, situation), situation
    is_settled = False  # Once past the pass, every bid is on the one suit.
    while legal:
        move, legal = lowest(legal), legal & legal - 1
        held = holding_for(at, chosen, move)
        if not is_settled:
            suited = _with_suit(at, held, net, situation)
            is_settled = at.phase == BIDDING and move != PASS
        rating = _output(net, suited, embed(net, MOVE, bid_move(at, held, move)))
        best = _noted(ratings, move, rating, best)
    return best[0]


@compiled
def suit_to_bid_on(at: Position, net: Array, situation: Layer) -> Holding:
    """The one with which the net most likes the next bid up."""
    hand, least = at.hands[at.to_act], PASS + min(max(at.bid + 1, at.min_bid), at.top_bid)
    best, top = holding(at, 0, 0), -math.inf
    for suit in range(SUITS if at.phase == BIDDING else 0):
        held = holding(at, hand, suit)
        suited = _with_suit(at, held, net, situation)
        rating = _output(net, suited, embed(net, MOVE, bid_move(at, held, least)))
        if rating > top:
            best, top = held, rating
    return best


@inlined
def holding_for(at: Position, best: Holding, move: int) -> Holding:
    """A pass goes by no suit, so that a bid is rated by what its suit adds."""
    if at.phase != BIDDING:
        return holding(at, at.hands[at.to_act], move // RANKS)
    return holding(at, 0, 0) if move == PASS else best


@inlined
def _with_suit(at: Position, held: Holding, net: Array, situation: Layer) -> Layer:
    return plus(situation, embed(net, SUIT, bid_suit(at, held)))


@inlined
def _output(net: Array, situation: Layer, move: Layer) -> float:
    return dot(plus(situation, move), embed(net, OUTPUT, (0,)))


@inlined
def to_chances(legal: int, best: int, ratings: Array, sharpness: float) -> None:
    """Turn the ratings into the chance of making each move."""
    top, total, rest = ratings[best], 0.0, legal
    while rest:
        move, rest = lowest(rest), rest & rest - 1
        ratings[move] = math.exp(sharpness * (ratings[move] - top))
        total += ratings[move]
    while legal:
        ratings[lowest(legal)] /= total
        legal &= legal - 1


def log_odds(positions: Array, weights: Array) -> Array:
    """A row for each position and a column for each move, with −∞ where that is illegal."""
    ratings = np.full((len(positions), MOVES), -np.inf)
    _rate_all(positions, weights, ratings)
    return ratings


def move_chances(positions: Array, weights: Array) -> Array:
    """The same, as the chance of making each move."""
    ratings = log_odds(positions, weights)
    odds = np.exp(ratings - ratings.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


@entry_point
def _rate_all(positions: Array, weights: Array, ratings: Array) -> None:
    for place in range(len(positions)):
        rate(positions[place], legal_moves(positions[place]), weights, ratings[place])
