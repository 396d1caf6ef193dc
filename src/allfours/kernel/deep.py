"""The deep network: it rates each legal move by how many points better it is than the others.

There are two of them, for calls and for cards. Each sums the rows that the situation's features
pick, passes that through one layer, adds the rows of a move, and passes that through two more.
"""

import math
from typing import Final

import numpy as np

from allfours.kernel.call_features import call_move
from allfours.kernel.card_features import survey
from allfours.kernel.compiling import Array, compiled, inlined, lowest
from allfours.kernel.deep_features import (
    CALL_MOVE,
    CALL_SITUATION,
    CARD_MOVE,
    CARD_SITUATION,
    TABLE,
    deep_call_situation,
    deep_card_move,
    deep_card_situation,
)
from allfours.kernel.position import DISCARDING, Position
from allfours.kernel.vectors import Layer, as_layer, dense, dot, gather, plus

CALLS, CARDS = range(2)
SITUATION_ROWS: Final = tuple(int(each.max()) + TABLE for each in (CALL_SITUATION, CARD_SITUATION))
MOVE_ROWS: Final = (
    int(CALL_MOVE.max()) + TABLE,
    int(CARD_MOVE.max()) + 2 * TABLE,
)
NETWORK: Final = np.dtype(
    [
        ("situation", np.int16, (max(SITUATION_ROWS), 128)),
        ("context", np.float32, (128, 64)),
        ("move", np.int16, (max(MOVE_ROWS), 64)),
        ("hidden", np.float32, (64, 32)),
        ("bias", np.float32, (32,)),
        ("output", np.float32, (32,)),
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
    best, top, cards = 0, -math.inf, is_card_choice(at)
    net, seen = networks[CARDS if cards else CALLS], survey(at)
    if cards:
        situation = gather(net.situation, CARD_SITUATION, deep_card_situation(at, seen))
    else:
        situation = gather(net.situation, CALL_SITUATION, deep_call_situation(at))
    context = dense(situation, net.context)
    while legal:
        move, legal = lowest(legal), legal & legal - 1
        if cards:
            own = gather(net.move, CARD_MOVE, deep_card_move(at, seen, move))
        else:
            own = gather(net.move, CALL_MOVE, call_move(at, move))
        ratings[move] = _merit(net, plus(context, own)) / net.temperature
        if ratings[move] > top:
            best, top = move, ratings[move]
    return best


@inlined
def _merit(net: Array, layer: Layer) -> float:
    return dot(plus(dense(layer, net.hidden), as_layer(net.bias)), as_layer(net.output))
