"""The two layouts of what every environment shows a seat, which are fixed. They need no numba."""

from dataclasses import dataclass
from math import prod
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from allfours.core.actions import ACTIONS, Bid, Call, NameTrump
from allfours.core.cards import JOKERS, PACK, Action, Suit
from allfours.core.rules import Rules
from allfours.core.state import Phase

MOST_NEED: Final = 127
_SEATS = 6
_Fields = dict[str, tuple[tuple[int, ...], int, int]]
"""Each field's shape, least value and greatest."""

# Where each comes in a field. The narrow layout has only the first of each.
CARD_PLACES: Final = {card: place for place, card in enumerate(PACK + JOKERS)}
CALL_PLACES: Final[dict[Action, int]] = {
    call: place
    for place, call in enumerate(a for a in ACTIONS if isinstance(a, Call | Bid | NameTrump))
}
PHASES: Final = (
    *(Phase.BEG, Phase.ANSWER, Phase.BID, Phase.NAME_TRUMP),
    *(Phase.DISCARD, Phase.PLAY, Phase.THROW),
)


@dataclass(frozen=True, eq=False)
class Layout:
    actions: int
    """The length of a mask."""
    dtype: np.dtype[Any]
    low: NDArray[np.int8]
    high: NDArray[np.int8]

    @property
    def size(self) -> int:
        return self.dtype.itemsize


def _layout(actions: int, fields: _Fields) -> Layout:
    shapes, least, most = zip(*fields.values(), strict=True)
    dtype = np.dtype([(name, np.int8, shape) for name, shape in zip(fields, shapes, strict=True)])
    low, high = (np.repeat(ends, list(map(prod, shapes))).astype(np.int8) for ends in (least, most))
    return Layout(actions, dtype, low, high)


def _fields(cards: int, calls: int, phases: int) -> _Fields:
    return {
        "hand": ((cards,), 0, 1),
        "discards": ((cards,), 0, 1),
        "turned": ((cards,), 0, 1),
        "upcard": ((cards,), 0, 1),
        "drawn": ((cards,), 0, 1),
        "played": ((_SEATS, cards), 0, 1),
        "trick_number": ((cards,), 0, 26),
        "led": ((cards,), 0, 1),
        "trick": ((cards,), 0, 1),
        "captured": ((cards,), 0, 1),
        "calls": ((_SEATS, calls), 0, 1),
        "trump": ((len(Suit),), 0, 1),
        "phase": ((phases,), 0, 1),
        "seated": ((_SEATS,), 0, 1),
        "own_side": ((_SEATS,), 0, 1),
        "dealer": ((_SEATS,), 0, 1),
        "to_act": ((_SEATS,), 0, 1),
        "hand_sizes": ((_SEATS,), 0, 21),
        "pips": ((_SEATS,), 0, 80),
        "needs": ((_SEATS,), -MOST_NEED, MOST_NEED),
        "stock_size": ((1,), 0, cards - 12),
    }


NARROW: Final = _layout(118, _fields(len(PACK), calls=14, phases=6))
WIDE: Final = _layout(
    len(ACTIONS),
    _fields(len(CARD_PLACES), len(CALL_PLACES), len(PHASES))
    | {
        "shown": ((len(CARD_PLACES),), 0, _SEATS),
        "threw": ((_SEATS,), 0, len(CARD_PLACES)),
        "drew": ((_SEATS,), 0, len(CARD_PLACES)),
        "out": ((_SEATS,), 0, 1),
    },
)


def layout_of(rules: Rules) -> Layout:
    """The wide one has room for jokers, high bids, the exchange and dropping out."""
    wider = rules.points != "four" or rules.moon or rules.has_exchange or rules.has_short_tricks
    return WIDE if wider else NARROW
