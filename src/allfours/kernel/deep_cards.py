"""What the deep network sees when it plays a card: the race, each suit, and how each side played.

All is relative to the seat to act, and to sides, so it reads the same with partners. The plain
suits pick rows of the same tables, so no renaming of suits can change what it does. Each feature
is a row of its own table, and sums of products cross several facts into one.
"""

from typing import Any, Final, NamedTuple

import numpy as np

from allfours.kernel.call_features import FAR, clamp, rival_need
from allfours.kernel.card_features import CLASS_OF
from allfours.kernel.compiling import Array, highest, inlined, lowest, size
from allfours.kernel.position import (
    ALL_CARDS,
    CLUBS,
    JACKS,
    PIPS_OF,
    SMALL_CARDS,
    STAND,
    SUIT_OF,
    TENS,
    Position,
    after,
    pips_in,
    side_of,
)
from allfours.kernel.tells import THROWN_UNDER_PIPS

TABLE: Final = 256
"""The rows that one feature can pick from."""

# Looking these up for one suit's thirteen bits is quicker than working them out.
_COUNT: Final = np.array([cards.bit_count() for cards in range(1 << 13)], np.uint8)
_TERNARY: Final = np.array([int(f"{bits:b}", 3) for bits in range(32)])
_LEVEL: Final = np.searchsorted([0, 0.2, 0.4, 0.65, 1, 1.5, 2.2], np.arange(1024) / 32).astype("u1")
_RANK: Final = np.arange(52) % 13
_MINE, _LIKELY, _DOUBTED, _IN_TRICK, _OURS, _LOST = range(6)


def tables(single: int, double: int = 0, repeats: int = 1) -> Array:
    """Each feature's first row. A double one has a second table, for trumps."""
    return TABLE * np.array([*range(single), *repeats * [*range(single, single + 2 * double, 2)]])


CARD_SITUATION: Final = tables(19, double=6, repeats=4)
CARD_MOVE: Final = tables(8, double=8)


class Sight(NamedTuple):
    """What is worked out once for all of a seat's cards."""

    hand: int
    unseen: int
    likely: int
    """The unseen cards that the opponents' play casts no doubt on."""
    density: int
    """The chance, in 256ths, that an opponent holds any one of them."""
    side: int
    rival: int
    pip_lead: int
    jack: int
    winning: int
    suits: tuple[int, int, int, int]
    """Each suit's features, a byte each."""


@inlined
def look(at: Position) -> Sight:
    seat, left = at.to_act, after(at, at.to_act)
    hand, side, rival = at.hands[seat], side_of(at, seat), side_of(at, left)
    unseen, voids = ALL_CARDS & ~(hand | at.gone), at.voids[left]
    likely = unseen & ~(voids | at.doubts[rival])
    held = at.hand_size - (at.waiting == 1)
    density = held * 256 // max(size(likely), held, 1)
    jack = at.trumps & JACKS
    played = _OURS if jack & at.taken[side] else _IN_TRICK if jack & at.trick else _LOST
    hidden = _LIKELY if jack & likely else _DOUBTED
    whereabouts = _MINE if jack & hand else hidden if jack & unseen else played
    winning = (at.trick != 0) & (side_of(at, at.taker) == side)
    known = (hand, unseen, likely, density, side, rival, voids)
    suits = (_suit(at, 0, known), _suit(at, 1, known), _suit(at, 2, known), _suit(at, 3, known))
    lead = at.pips[side] - at.pips[rival]
    return Sight(hand, unseen, likely, density, side, rival, lead, whereabouts, int(winning), suits)


@inlined
def card_situation(at: Position, seen: Sight) -> tuple[int, ...]:
    first = lowest(at.trumps) & 63
    whole = _stakes(at, seen, first) + _race_for_game(at, seen) + _story(at, seen, first)
    clubs, diamonds, hearts, spades = seen.suits
    return whole + _unpacked(clubs) + _unpacked(diamonds) + _unpacked(hearts) + _unpacked(spades)


@inlined
def card_move(at: Position, seen: Sight, card: int) -> tuple[int, ...]:
    rank, pips, follows = _RANK[card] & 15, PIPS_OF[card], at.trick != 0
    first, trump = card - rank & 63, SUIT_OF[card] == at.trumps
    held, likely = seen.hand >> first & CLUBS, seen.likely >> first & CLUBS
    beats = at.beaters >> card & 1
    act = (2 - beats) * follows
    way, keeps, stake = act * 2 + trump, beats | seen.winning, at.trick_pips + pips
    higher = min(_level(likely >> rank + 1, seen.density), 6)
    lower = min(_level(likely & (1 << rank) - 1, seen.density), 6)
    top, bottom = held >> rank == 1, held & (1 << rank) - 1 == 0
    ruffs = _level(seen.likely >> (lowest(at.trumps) & 63), seen.density) * 2 // 3
    lead = seen.pip_lead + (stake if keeps else -stake)
    own = (
        (way * 13 + rank) * 3 + (2 if top else bottom),
        (way * 7 + higher) * 6 + CLASS_OF[card],
        clamp(lead, -40, 40) * 3 + act,
        ((way * 4 + min(_count(held), 4) - 1) * 2 + top) * 4 + bottom * 2 + (held >> 8 & 1),
        (way * 8 + _level(likely, seen.density)) * 5 + ruffs,
        ((min(stake, 14) * 2 + keeps) * 2 + trump) * 4
        + (at.waiting == 1) * 2
        + (at.led >> card & 1),
        ((way * 6 + seen.jack) * 3 + (rank >= 9) + (rank > 9)) * 2 + (at.hand_size > 3),
        (clamp(lead >> 2, -8, 8) * 5 + min(at.hand_size >> 1, 4)) * 3 + act,
        trump * TABLE + (higher * 7 + lower) * 4 + _ten(held, likely, seen.unseen >> first),
        trump * TABLE + (held >> 8) * 8 + (rank - 6 if rank > 7 else bottom),
    )
    clubs, diamonds, hearts, spades = seen.suits
    low, high = diamonds if first == 13 else clubs, spades if first == 39 else hearts
    return own + _unpacked(low if first < 26 else high)


@inlined
def _stakes(at: Position, seen: Sight, first: int) -> tuple[int, ...]:
    """High, Low and Jack, and what they would do to the score."""
    held, likely = seen.hand >> first & CLUBS, seen.likely >> first & CLUBS
    ours, theirs = (
        held | at.played[seen.side] >> first & CLUBS,
        at.played[seen.rival] >> first & CLUBS,
    )
    known, density = ours | theirs, seen.density
    has_high, has_low = ours > theirs, ours & known & -known != 0
    high = _level(likely >> highest(ours) + 1, density) if has_high else 8
    low = _level(likely & (ours & -ours) - 1, density) if has_low else 8
    need, rival = at.needs[seen.side], rival_need(at, seen.side)
    our_points = (high < 4) + (low < 4) + (seen.jack == _OURS)
    their_points = (high > 3) + (low > 3) + (at.trumps & JACKS & at.taken[seen.rival] != 0)
    guards = _count(held >> 10) * 4 + _count(likely >> 10)
    score = clamp(need, 1, FAR) * FAR + clamp(rival, 1, FAR)
    return (
        (score * 2 + (at.to_act == at.dealer)) * 2 + (at.trick != 0),
        (clamp(need - our_points, 0, 5) * 6 + clamp(rival - their_points, 0, 5)) * 6 + seen.jack,
        (high * 9 + low) * 3 + clamp(need, 1, 3),
        (high * 9 + low) * 3 + clamp(rival, 1, 3),
        (_level(likely, density) * 7 + min(_count(held), 6)) * 4 + min(seen.jack, 3),
        (min(seen.jack, 3) * 16 + guards) * 4 + min(_count(held & 511), 3),
        (min(at.hand_size, 12) * 7 + min(_count(held), 6)) * 2 + (at.trick != 0),
    )


@inlined
def _race_for_game(at: Position, seen: Sight) -> tuple[int, ...]:
    hand, lead = seen.hand, seen.pip_lead
    ours, theirs = pips_in(hand), pips_in(seen.likely) * seen.density >> 8
    left, masters = ours + theirs + at.trick_pips, 0
    for first in (0, 13, 26, 39):
        masters |= hand & (CLUBS & -1 << highest(seen.likely >> first & CLUBS) + 1) << first
    winners = min(size(masters & ~at.trumps), 3) * 4 + min(size(masters & at.trumps), 3)
    exits, bare_tens = size(hand & SMALL_CARDS & ~at.trumps), size(hand & TENS & ~masters)
    return (
        clamp(lead, -40, 40) * 2 + (at.trick != 0),
        min(max(lead * 10 + 12 * (left + 4), 0) // (left + 4), 24) * 10 + min(left // 5, 9),
        clamp(lead + ours, -30, 50) * 3 + min(at.hand_size - 1 >> 1, 2),
        min(ours, 41) * 6 + min(theirs >> 2, 5),
        winners * 15 + min(exits, 4) * 3 + min(bare_tens, 2),
    )


@inlined
def _story(at: Position, seen: Sight, first: int) -> tuple[int, ...]:
    """The calls, the opponents' manner of play, and the trick so far."""
    role = min(max(at.call - STAND + 1, 0) >> 1, 2) * 2 + (at.to_act == at.dealer)
    theirs, plain_ways = at.played[seen.rival], 0
    for place in range(4):
        plain_ways |= 0 if place * 13 == first else at.ways[seen.rival, place]
    reticence = min(size(theirs & at.leads & ~at.trumps), 3) * 2 + (plain_ways >> THROWN_UNDER_PIPS)
    dealt = min(at.drawn >> 3, 4)
    best = max(highest(at.trick & at.trumps or at.trick & at.led), 0)
    facing = (1 + _RANK[best] * 2 + (at.trick & at.trumps != 0)) * (at.trick != 0)
    can_beat = seen.hand & at.led & at.beaters != 0
    return (
        (role * 4 + min(_count(theirs >> first), 3)) * 8 + reticence,
        at.last_leads[seen.rival] * 6 + role,
        plain_ways * 2 + (at.trick != 0),
        _RANK[at.turned] * 6 + role,
        (min(at.hand_size - 1, 7) * 5 + dealt) * 6 + role,
        (facing * 4 + min(size(seen.hand & at.led), 3)) * 2 + can_beat,
        (at.waiting * 2 + seen.winning) * 7 + at.players,
    )


@inlined
def _suit(at: Position, place: int, known: tuple[int, ...]) -> Any:
    hand, unseen, likely, density, side, rival, voids = known
    first = 13 * place
    held, unseen, likely = hand >> first & CLUBS, unseen >> first & CLUBS, likely >> first & CLUBS
    shape = (_level(likely, density) * 4 + min(_count(held), 3)) * 4 + _ten(held, likely, unseen)
    return (
        honours(held, likely)
        | small_cards(held, likely) << 8
        | shape * 2 + (held > likely) << 16
        | at.latest[rival, place] * 2 + (voids >> first & 1) << 24
        | at.ways[rival, place] * 2 + (at.refused >> first & 1) << 32
        | at.ways[side, place] * 2 + (at.led >> first & 1) << 40
        | (at.trumps >> first & 1) << 48
    )


@inlined
def _unpacked(suit: int) -> tuple[int, ...]:
    table = suit >> 40 & TABLE
    return (
        table | suit & 255,
        table | suit >> 8 & 255,
        table | suit >> 16 & 255,
        table | suit >> 24 & 255,
        table | suit >> 32 & 255,
        table | suit >> 40 & 255,
    )


@inlined
def honours(held: int, others: int) -> Any:
    """Whether each card of one suit from the ten up is held, among the others, or neither."""
    return _TERNARY[held >> 8 & 31] * 2 + _TERNARY[others >> 8 & 31]


@inlined
def small_cards(held: int, others: int) -> int:
    """How many of one suit's are held, and how many of the others lie above and below them."""
    held, others = held & 255, others & 255
    higher, lower = _count(others >> highest(held) + 1), _count(others & (held & -held) - 1)
    return (min(_count(held), 3) * 8 + min(higher, 7)) * 8 + min(lower, 7)


@inlined
def _ten(held: int, likely: int, unseen: int) -> int:
    return (held >> 8 & 1) * 3 + (likely >> 8 & 1) + (unseen >> 8 & 1)


@inlined
def _level(cards: int, density: int) -> Any:
    """How many of these cards of one suit an opponent is expected to hold, from 0 to 7."""
    return np.int64(_LEVEL[_count(cards) * density + 7 >> 3 & 1023])


@inlined
def _count(cards: int) -> Any:
    return np.int64(_COUNT[cards & CLUBS])
