"""Deals played out by the network. Each seat sees only its own cards."""

import numpy as np

from allfours.core.rules import Rules
from allfours.kernel.compiling import Array, compiled, entry_point, inlined, lowest
from allfours.kernel.policy.network import rate, to_chances
from allfours.kernel.rules.calls import deal
from allfours.kernel.rules.position import CALLS, CARDS, COUNTED, NAMING, Position, random_fraction
from allfours.kernel.rules.referee import legal_moves, make_move


@inlined
def pick(at: Position, legal: int, chances: Array) -> int:
    left = random_fraction(at)
    while legal & legal - 1 and left >= chances[lowest(legal)]:
        left -= chances[lowest(legal)]
        legal &= legal - 1
    return lowest(legal)


@compiled
def play_out(at: Position, weights: Array, ratings: Array, mixes_cards: bool | np.bool) -> int:
    """Finish the deal. Counts the choices.

    Calls and bids are drawn by their odds. So are cards with `mixes_cards`, and otherwise the best
    is played.
    """
    choices = 0
    while at.phase < COUNTED:
        legal = legal_moves(at)
        move = lowest(legal)
        if legal & legal - 1:
            move = rate(at, legal, weights, ratings)
            choices += 1
            if mixes_cards or at.phase < NAMING:
                to_chances(legal, move, ratings, 1.0)
                move = pick(at, legal, ratings)
        make_move(at, move)
    return choices


@entry_point
def play_deals(positions: Array, weights: Array, ratings: Array, mixes_cards: bool) -> None:
    """Finish each, after dealing it if need be."""
    for place in range(len(positions)):
        at = positions[place]
        if at.phase < COUNTED and not at.hand_size:
            deal(at)
        play_out(at, weights, ratings, mixes_cards)


def seat_rivals(positions: Array, rules: Rules, side: int, first_net: int) -> None:
    """Have all the other sides go by the pair of nets that starts there."""
    seats = [seat for seat in range(rules.players) if rules.side_of(seat) != side]
    positions["calls_by"][:, seats] = first_net + CALLS
    positions["cards_by"][:, seats] = first_net + CARDS
