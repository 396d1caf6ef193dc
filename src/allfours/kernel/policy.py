"""A fast player that sees only its own seat. It plays out simulations and models the others."""

import math

from allfours.kernel.call_features import call_move, call_situation
from allfours.kernel.calls import deal
from allfours.kernel.card_features import card_move, card_situation, survey
from allfours.kernel.compiling import Array, compiled, entry_point, inlined, lowest
from allfours.kernel.deep import is_card_choice, rate_deeply
from allfours.kernel.network import MOVE, SITUATION, embed, output
from allfours.kernel.position import (
    COUNTED,
    JACKS,
    NAMING,
    PLAYING,
    Position,
    pips_in,
    random_fraction,
    side_of,
)
from allfours.kernel.referee import legal_moves, make_move
from allfours.kernel.tricks import legal_cards, play_card

MOVES = 64
"""The length of an array that has a place for every move."""


@compiled
def rate(at: Position, legal: int, weights: Array, ratings: Array) -> int:
    """Give each legal move its log odds, and return the best. The weights may be the deep ones."""
    if weights.ndim == 1:  # Settled when it is compiled.
        return rate_deeply(at, legal, weights, ratings)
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
def play_out(
    at: Position, side: int, ours: Array, theirs: Array, ratings: Array, hurries: bool
) -> int:
    """Finish the deal with mixed calls and bids, but always the best card. Counts the choices."""
    choices = 0
    while at.phase < COUNTED:
        if hurries and not at.trick and is_decided(at):
            hurry(at)
            break
        legal = legal_moves(at)
        move = lowest(legal)
        if legal & legal - 1:
            move = rate(at, legal, ours if side_of(at, at.to_act) == side else theirs, ratings)
            choices += 1
            if at.phase < NAMING:
                to_chances(legal, move, ratings, 1.0)
                move = pick(at, legal, ratings)
        make_move(at, move)
    return choices


@inlined
def is_decided(at: Position) -> bool:
    """Whether no way of playing the cards that are left could change the count. For two sides."""
    live = at.trick
    for seat in range(at.players):
        live |= at.hands[seat]
    if at.phase != PLAYING or live & at.trumps & (-1 if at.low_to_taker else JACKS):
        return False
    left = pips_in(live)
    return bool(not left or abs(at.pips[0] - at.pips[1]) > left)


@compiled
def hurry(at: Position) -> None:
    while at.phase == PLAYING:
        play_card(at, lowest(legal_cards(at)))


@entry_point
def play_deals(positions: Array, weights: Array, ratings: Array) -> None:
    for place in range(len(positions)):
        deal(positions[place])
        play_out(positions[place], 0, weights, weights, ratings, False)
