"""Which suit each card belongs to, and how it ranks there, once trump is known."""

from typing import Any, Final

import numpy as np

from allfours.kernel.compiling import compiled, either, highest, inlined, lowest
from allfours.kernel.rules.position import MOST_CARDS, PRINTED_SUIT, RANKS, SUITED, SUITS, Position

_TEN = 8
_HEIGHTS = [(card % RANKS, 0) if card < SUITED else (_TEN, card) for card in range(MOST_CARDS)]
_HIGHER: Final = np.array(
    [sum(1 << card for card, other in enumerate(_HEIGHTS) if other > own) for own in _HEIGHTS],
    np.int64,
)
"""The cards of a higher rank in any suit. Jokers come just above the ten."""
_NAMESAKE: Final = np.array(
    [
        1 << (SUITS - 1 - card // RANKS) * RANKS + card % RANKS if card < SUITED else 0
        for card in range(MOST_CARDS)
    ],
    np.int64,
)
"""The card of the same rank and colour."""


@inlined
def trumps_of(at: Position, suit: int) -> Any:
    """The cards that are trumps if that suit is named."""
    return PRINTED_SUIT[suit * RANKS] | at.promotions[suit]


@inlined
def make_trumps(at: Position, card: int) -> None:
    """Of the suit that is printed on this card."""
    at.trump_suit = card // RANKS
    at.promoted = at.promotions[at.trump_suit]
    at.trumps = PRINTED_SUIT[card] | at.promoted


@inlined
def suit_of(at: Position, card: int) -> Any:
    """All the cards of the suit that it leads and follows as."""
    if not at.promoted:
        return PRINTED_SUIT[card]
    return either(at.trumps >> card & 1, at.trumps, PRINTED_SUIT[card] & ~at.promoted)


@inlined
def higher_in(suit: int, promoted: int, card: int) -> Any:
    """Among those cards of its suit. An off card ranks just below its namesake."""
    return suit & (_HIGHER[card] | _NAMESAKE[card] & ~promoted)


@inlined
def above(at: Position, card: int) -> Any:
    """The higher cards of that suit."""
    if not at.promoted:
        return PRINTED_SUIT[card] & -2 << card
    return higher_in(suit_of(at, card), at.promoted, card)


@inlined
def highest_trump(at: Position, trumps: int) -> int:
    """Of these, as a mask, which is empty if they are."""
    return _highest(trumps, at.promoted) if at.promoted else 1 << highest(trumps | 1) & trumps


@inlined
def lowest_trump(at: Position, trumps: int) -> int:
    return _lowest(trumps, at.promoted) if at.promoted else trumps & -trumps


@compiled
def _highest(trumps: int, promoted: int) -> int:
    best = 0
    while trumps:
        card = highest(trumps)
        best, trumps = 1 << card, higher_in(trumps, promoted, card)
    return best


@compiled
def _lowest(trumps: int, promoted: int) -> int:
    best = 0
    while trumps:
        card = lowest(trumps)
        best, trumps = 1 << card, trumps & ~(1 << card | higher_in(trumps, promoted, card))
    return best
