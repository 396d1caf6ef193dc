"""The deep network: it rates each legal move by how many points better it is than the others.

There are two of them, for calls and for cards. Each sums the rows that the situation's features
pick, and draws two layers from that. The context is added to a move's own rows, which says what
the move does. The gate says what each of those effects is worth here.
"""

import math
from typing import Final

import numpy as np

from allfours.kernel.call_features import call_move
from allfours.kernel.compiling import Array, compiled, inlined, lowest
from allfours.kernel.deep_calls import CALL_MOVE, CALL_SITUATION, deep_call_situation
from allfours.kernel.deep_cards import (
    CARD_MOVE,
    CARD_SITUATION,
    TABLE,
    card_move,
    card_situation,
    look,
)
from allfours.kernel.position import DISCARDING, Position
from allfours.kernel.vectors import Layer, as_layer, dense, dot, gather, plus

CALLS, CARDS = range(2)
SITUATION_ROWS: Final = (int(CALL_SITUATION.max()) + TABLE, int(CARD_SITUATION.max()) + 2 * TABLE)
MOVE_ROWS: Final = (int(CALL_MOVE.max()) + TABLE, int(CARD_MOVE.max()) + 2 * TABLE)
NETWORK: Final = np.dtype(
    [
        ("situation", np.int8, (max(SITUATION_ROWS), 128)),
        ("context", np.float32, (128, 64)),
        ("gate", np.float32, (128, 64)),
        ("bias", np.float32, (64,)),
        ("move", np.int8, (max(MOVE_ROWS), 64)),
        ("temperature", np.float32),
        ("padding", np.float32, (15,)),  # So that both networks' rows begin on cache lines.
    ]
)
"""A move that is worse by `temperature` is made e times less often."""
TABLES: Final = ("situation", "move")
"""The fields whose rows features pick."""


def blank() -> Array:
    """Both networks, with every weight 0: they play at random."""
    memory = np.zeros(2 * NETWORK.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    networks = memory[start : start + 2 * NETWORK.itemsize].view(NETWORK)
    networks["temperature"] = 1
    return networks


@inlined
def is_card_choice(at: Position) -> bool:
    """A lead that makes trump counts as a call."""
    return bool(at.phase >= DISCARDING and at.trumps)


@compiled
def rate_deeply(at: Position, legal: int, networks: Array, ratings: Array) -> int:
    """Give each legal move its log odds, and return the best."""
    best, top = 0, -math.inf
    if is_card_choice(at):
        net, seen = networks[CARDS], look(at)
        context, gate = _grasp(net, gather(net.situation, CARD_SITUATION, card_situation(at, seen)))
        while legal:
            move, legal = lowest(legal), legal & legal - 1
            own = gather(net.move, CARD_MOVE, card_move(at, seen, move))
            rating = ratings[move] = dot(plus(context, own), gate) / net.temperature
            best, top = move if rating > top else best, max(rating, top)
    else:
        net = networks[CALLS]
        context, gate = _grasp(net, gather(net.situation, CALL_SITUATION, deep_call_situation(at)))
        while legal:
            move, legal = lowest(legal), legal & legal - 1
            own = gather(net.move, CALL_MOVE, call_move(at, move))
            rating = ratings[move] = dot(plus(context, own), gate) / net.temperature
            best, top = move if rating > top else best, max(rating, top)
    return best


@inlined
def _grasp(net: Array, situation: Layer) -> tuple[Layer, Layer]:
    return dense(situation, net.context), plus(dense(situation, net.gate), as_layer(net.bias))
