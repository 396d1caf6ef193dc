"""A fast player that sees only its own seat. It plays out simulations and models the others."""

import math

from allfours.kernel.call_features import call_move, call_situation
from allfours.kernel.calls import deal
from allfours.kernel.card_features import card_move, card_situation, survey
from allfours.kernel.compiling import Array, compiled, entry_point, inlined, lowest
from allfours.kernel.network import MOVE, SITUATION, embed, output
from allfours.kernel.position import COUNTED, DISCARDING, NAMING, Position, random_fraction
from allfours.kernel.referee import legal_moves, make_move

MOVES = 64
"""The length of an array that has a place for every move."""


@inlined
def is_card_choice(at: Position) -> bool:
    """A lead that makes trump counts as a call."""
    return bool(at.phase >= DISCARDING and at.trumps)


@compiled
def rate(at: Position, legal: int, weights: Array, ratings: Array) -> int:
    """Give each legal move its log odds, and return the best."""
    best, top = 0, -math.inf
    if is_card_choice(at):
        net, seen = weights[1], survey(at)
        situation = embed(net, SITUATION, card_situation(at, seen))
        while legal:
            move, legal = lowest(legal), legal & legal - 1
            ratings[move] = output(net, situation, embed(net, MOVE, card_move(at, seen, move)))
            if ratings[move] > top:
                best, top = move, ratings[move]
    else:
        net = weights[0]
        situation = embed(net, SITUATION, call_situation(at))
        while legal:
            move, legal = lowest(legal), legal & legal - 1
            ratings[move] = output(net, situation, embed(net, MOVE, call_move(at, move)))
            if ratings[move] > top:
                best, top = move, ratings[move]
    return best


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


@inlined
def pick(at: Position, legal: int, chances: Array) -> int:
    left = random_fraction(at)
    while legal & legal - 1 and left >= chances[lowest(legal)]:
        left -= chances[lowest(legal)]
        legal &= legal - 1
    return lowest(legal)


@compiled
def play_out(at: Position, weights: Array, ratings: Array) -> int:
    """Finish the deal with mixed calls and bids, but always the best card. Counts the choices."""
    choices = 0
    while at.phase < COUNTED:
        legal = legal_moves(at)
        move = lowest(legal)
        if legal & legal - 1:
            move = rate(at, legal, weights, ratings)
            choices += 1
            if at.phase < NAMING:
                to_chances(legal, move, ratings, 1.0)
                move = pick(at, legal, ratings)
        make_move(at, move)
    return choices


@entry_point
def play_deals(positions: Array, weights: Array, ratings: Array) -> None:
    for place in range(len(positions)):
        deal(positions[place])
        play_out(positions[place], weights, ratings)
