"""What the deep network sees: the fast policy's features, each suit, and how each side has played.

All is relative to the seat to act, and to sides, so it reads the same with partners. The three
plain suits pick rows of the same tables, so no renaming of suits can change what it does.
"""

from typing import Any, Final

import numpy as np

from allfours.kernel.call_features import call_situation, clamp
from allfours.kernel.card_features import Survey, card_move, card_situation
from allfours.kernel.compiling import Array, compiled, highest, inlined, lowest, size
from allfours.kernel.position import (
    ALL_CARDS,
    CLUBS,
    PIPS_OF,
    STAND,
    SUIT_OF,
    Position,
    above,
    after,
    pips_in,
    side_of,
)

TABLE: Final = 256
"""The rows that one feature can pick from."""
_SMALL: Final = 255
"""A suit's cards from two to nine."""
_TERNARY: Final = np.array([int(f"{bits:b}", 3) for bits in range(32)])


def _tables(single: int, plain: int = 0, double: int = 0) -> Array:
    """Each feature's first row. Plain suits repeat theirs; a double one has a table for trumps."""
    tables = [*range(single), *3 * [*range(single, single + plain)]]
    tables += range(single + plain, single + plain + 2 * double, 2)
    return TABLE * np.array(tables)


CALL_SITUATION: Final = _tables(15, plain=2)
CALL_MOVE: Final = _tables(13)
CARD_SITUATION: Final = _tables(33, plain=3)
CARD_MOVE: Final = _tables(14, double=4)


@compiled
def deep_call_situation(at: Position) -> tuple[int, ...]:
    hand, first = at.hands[at.to_act], lowest(SUIT_OF[at.turned])
    unseen, trumps = ALL_CARDS & ~(hand | at.gone), hand >> first & CLUBS
    whole = (
        _honours(hand, unseen, first),
        trumps & _SMALL,
        _small_cards(hand, unseen, first),
        (at.turned - first) * 2 + (at.to_act == at.dealer),
        pips_in(hand),
    )
    plain = _holding(hand, first + 13) + _holding(hand, first + 26) + _holding(hand, first + 39)
    return call_situation(at) + whole + plain


@inlined
def deep_card_situation(at: Position, seen: Survey) -> tuple[int, ...]:
    hand, unseen, first = seen.hand, seen.unseen, lowest(at.trumps)
    ours, theirs, our_voids, their_voids = _sides(at)
    role = max(at.call - STAND + 1, 0) * 2 + (at.to_act == at.dealer)
    their_trumps, held = theirs >> first & CLUBS, min(at.hand_size, 12) - 1
    dealt = at.hand_size + size(ours | theirs) // at.players
    best = highest(at.trick & at.trumps or at.trick & at.led)
    facing = (best % 13 * 2 + (at.trick & at.trumps != 0) + 1) if at.trick else 0
    whole = (
        _honours(hand, unseen, first),
        _small_cards(hand, unseen, first),
        _record(at, theirs, their_voids, at.trumps),
        _record(at, ours, our_voids, at.trumps),
        (highest(their_trumps) + 1) * 14 + min(lowest(their_trumps), 13),
        _reticence(at, theirs) * 10 + role,
        _reticence(at, ours) * 10 + role,
        at.turned % 13 * 10 + role,
        clamp(seen.pip_lead, -40, 40) * 2 + (at.trick != 0),
        min(pips_in(hand), 50) * 5 + min(size(their_voids & ~at.trumps) // 13, 3),
        clamp(seen.pip_lead + pips_in(hand), -30, 50) * 3 + min(held // 2, 2),
        (held * 4 + min(dealt // 3 - 2 * (dealt >= 6), 3)) * 2 + (at.to_act == at.dealer),
        min(pips_in(unseen & ~their_voids) // 2, 40) * 6 + min(held, 5),
        min(size(unseen & ~their_voids) // 3, 15) * 12 + held,
        (facing * 4 + min(size(hand & at.led), 3)) * 2 + (hand & at.led & at.beaters != 0),
    )
    one = _plain_suit(at, seen, theirs, their_voids, (first + 13) % 52)
    two = _plain_suit(at, seen, theirs, their_voids, (first + 26) % 52)
    three = _plain_suit(at, seen, theirs, their_voids, (first + 39) % 52)
    return card_situation(at, seen) + whole + one + two + three


@inlined
def deep_card_move(at: Position, seen: Survey, card: int) -> tuple[int, ...]:
    suit, higher = SUIT_OF[card], above(card)
    first, trump = lowest(suit), suit == at.trumps
    ours, theirs, our_voids, their_voids = _sides(at)
    keeps = at.beaters >> card & 1 or seen.winning
    stake = at.trick_pips + PIPS_OF[card]
    act = (1 + keeps) if at.trick else 0
    own = (
        (size(seen.unseen & higher) * 4 + min(size(seen.hand & higher), 3)) * 4
        + trump * 2
        + (at.trick != 0),
        clamp(seen.pip_lead + (stake if keeps else -stake), -40, 40) * 3 + act,
        trump * TABLE + _honours(seen.hand, seen.unseen, first),
        trump * TABLE + _small_cards(seen.hand, seen.unseen, first),
        trump * TABLE + _record(at, theirs, their_voids, suit),
        trump * TABLE + _record(at, ours, our_voids, suit),
    )
    return card_move(at, seen, card) + own


@inlined
def _sides(at: Position) -> tuple[int, int, int, int]:
    """The cards that our side and the others have played, and the suits that each has lacked."""
    seat, side = at.to_act, side_of(at, at.to_act)
    theirs, our_voids, their_voids = 0, 0, 0
    for _ in range(at.players):
        seat = after(at, seat)
        if side_of(at, seat) == side:
            our_voids |= at.voids[seat]
        else:
            theirs, their_voids = (
                theirs | at.played[side_of(at, seat)],
                their_voids | at.voids[seat],
            )
    return at.played[side], theirs, our_voids, their_voids


@inlined
def _honours(hand: int, unseen: int, first: int) -> Any:
    """Whether each card from the ten up is held, unseen or gone."""
    return _TERNARY[hand >> first + 8 & 31] * 2 + _TERNARY[unseen >> first + 8 & 31]


@inlined
def _small_cards(hand: int, unseen: int, first: int) -> int:
    """How many are held, and how many unseen ones lie above and below them."""
    held, others = hand >> first & _SMALL, unseen >> first & _SMALL
    higher, lower = size(others >> highest(held) + 1), size(others & (held & -held) - 1)
    return (min(size(held), 3) * 8 + min(higher, 7)) * 8 + min(lower, 7)


@inlined
def _holding(hand: int, first: int) -> tuple[int, int]:
    cards = hand >> first % 52 & CLUBS
    length = min(size(cards), 6)
    return (cards >> 8) * 7 + length, (highest(cards) + 1) * 14 + min(lowest(cards), 13)


@inlined
def _record(at: Position, played: int, voids: int, suit: int) -> Any:
    """What a side has shown in one suit: a void, and cards led, thrown, and played under pips."""
    cards = played & suit
    followed = cards & ~(at.leads | at.strays)
    led = 1 + (cards & at.leads > suit >> 5 & suit) if cards & at.leads else 0
    ducked = 0
    if followed:
        ducked = 1 + (followed & at.concessions != 0) + 2 * (followed & suit >> 5 == 0)
    shown = (led * 5 + ducked) * 2 + (cards & at.strays != 0)
    return ((shown * 2 + (size(cards) > 1)) * 2 + (voids & suit != 0)) * 2 + (suit == at.refused)


@inlined
def _reticence(at: Position, played: int) -> int:
    """How often a side has kept its trumps back: in leading, and in letting a trick go."""
    thrown = played & at.strays & ~at.trumps
    let_go = 3 if thrown & at.concessions else min(size(thrown), 2)
    return min(size(played & at.leads & ~at.trumps), 4) * 5 + let_go


@inlined
def _plain_suit(
    at: Position, seen: Survey, theirs: int, their_voids: int, first: int
) -> tuple[int, int, int]:
    suit, hand = CLUBS << first, seen.hand
    held = hand >> first & _SMALL
    higher = min(size((seen.unseen >> first & _SMALL) >> highest(held) + 1) // 2, 3)
    ten = (hand >> first + 8 & 1) * 2 + (seen.unseen >> first + 8 & 1)
    shape = (min(size(hand & suit), 4) * 4 + higher) * 3 + ten
    return (
        _honours(hand, seen.unseen, first),
        (shape * 2 + (their_voids & suit != 0)) * 2 + (suit == at.led),
        _record(at, theirs, their_voids, suit),
    )
