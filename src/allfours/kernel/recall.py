"""Rollouts that remember their choices, since many guesses bring a seat to the same one.

From one position in the play, a seat's best card depends only on its hand and the cards since.
"""

from typing import Final

from allfours.kernel.compiling import Array, compiled, inlined, lowest
from allfours.kernel.policy import hurry, is_decided, rate
from allfours.kernel.position import COUNTED, Position, side_of
from allfours.kernel.referee import legal_moves, make_move

ENTRIES: Final = 1 << 13
"""Each holds 58 bits of a hash above a card. A newer one takes the place of an older."""
_CARD: Final = 63
_STIR: Final = 0x2545F4914F6CDD1D


@compiled
def play_on(
    at: Position, side: int, first: int, ours: Array, theirs: Array, ratings: Array, known: Array
) -> int:
    """As a hurried `play_out` after the card `first`, with the same result and count of choices."""
    choices, history = 0, _stirred(1, first)
    while at.phase < COUNTED:
        if not at.trick and is_decided(at):
            hurry(at)
            break
        legal = legal_moves(at)
        move = lowest(legal)
        if legal & legal - 1:
            key = _stirred(history, at.hands[at.to_act] << 6 | _CARD)
            place = key >> 40 & ENTRIES - 1
            if known[place] | _CARD != key | _CARD:
                policy = ours if side_of(at, at.to_act) == side else theirs
                known[place] = key & ~_CARD | rate(at, legal, policy, ratings)
            move, choices = known[place] & _CARD, choices + 1
        history = _stirred(history, move)
        make_move(at, move)
    return choices


@inlined
def _stirred(before: int, news: int) -> int:
    mixed = (before * _STIR ^ news) * _STIR
    return mixed ^ mixed >> 32 & 0xFFFFFFFF
