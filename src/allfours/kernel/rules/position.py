"""One deal as a flat record that is copied in one move. It carries its rules, shape and all.

A card is its place in the unshuffled pack, and a set of cards is a mask of those places.
Scores are held as what each side still needs, so only the moon depends on the target.
"""

from typing import Any, Final, cast

import numpy as np

from allfours.core.cards import PACK, Suit
from allfours.core.rules import points
from allfours.kernel.compiling import inlined, lowest, size

Position = Any
"""A record of type `POSITION`."""

# The room in a position. The rules say how much of it a game uses.
SEATS: Final = 6
MOST_CARDS: Final = len(PACK) + 2
MOST_POINTS: Final = points.MOST_POINTS
MOST_TRUMPS: Final = len(PACK) // len(Suit) + MOST_POINTS

TURN_UP, FIRST_LEAD, AUCTION, STOCK = range(4)
NO_DRAW, DRAW_CHOSEN, DRAW_ALL = range(3)
TO_BIDDER, TO_DEALER = range(2)
"""Who gets the rest of the stock, if not `NOBODY`."""
BEGGING, ANSWERING, BIDDING, NAMING = range(4)
DISCARDING, THROWING, CUTTING = range(4, 7)
"""Cards are put away after a run, before a draw, and to come down to six."""
PLAYING, COUNTED, THROWN_IN = range(7, 10)
# Before NAMING a move is one of these calls. From then on it is a card: to name its suit, discard
# it or play it. So the legal moves always fit in one mask.
STAND, BEG, GIVE, RUN, PASS = range(1, 6)
"""A bid of n is PASS + n. A smudge or the moon is one more than all the points."""
MOVES: Final = 64
"""The length of an array that has a place for every move."""
HIGHEST_TRUMP, LOWEST_TRUMP, NAMED_TRUMP, MOST_PIPS = range(4)
"""What a point is scored for."""
CALLS, CARDS = range(2)
"""The nets that a seat goes by, unless it is given others."""
NOBODY: Final = -1
FACE_DOWN: Final = MOST_CARDS
"""Stands in for any card that the viewer did not see."""
HIDDEN: Final = 1 << FACE_DOWN
"""Marks a hand that the viewer cannot see."""
KEEP: Final = FACE_DOWN + 1
"""The one move among the cards that is not a card: to throw no more."""

# What is printed on the cards. Any jokers come after the suits, as if they were a short one.
SUITS: Final = len(Suit)
SUITED: Final = len(PACK)
RANKS: Final = SUITED // SUITS
CLUBS: Final = (1 << RANKS) - 1
TWOS: Final = sum(1 << RANKS * suit for suit in range(SUITS))
TENS, JACKS, ACES = TWOS << 8, TWOS << 9, TWOS << 12
SMALL_CARDS: Final = TENS - TWOS
"""Every card from two to nine."""
PRINTED_SUIT: Final = np.array(
    [CLUBS << card // RANKS * RANKS & (1 << MOST_CARDS) - 1 for card in range(MOST_CARDS)], np.int64
)
PIPS_OF: Final = np.array([card.pips for card in PACK] + [0] * (MOST_CARDS - SUITED), np.int64)
_HONOUR_PIPS: Final = (np.arange(32)[:, None] >> np.arange(5) & 1) @ PIPS_OF[8:RANKS]
"""By which of one suit's cards from the ten up are present."""

_RULES = (
    "method players sides free_trump undertrump tie_to_non_dealer low_to_taker hang_jack "
    "game_points kicks_refused discards turns_when_short stand_needs_trump give_needs_trump "
    "open_auction min_bid top_bid names_trump dealer_equals_from stuck bidder_only "
    "free_follow trumps_only trump_opens lead_back moon kitty draws rest "
    "exchanges uneven "  # Whether hands change once trump is named, and seats may drop out.
    "counts_pips "  # Whether the row has Game.
    "full_hand "  # What the exchange brings a hand to.
    "pack_size trump_count points total_points "  # `points` is the length of the row.
    "is_plain "  # Whether trumps are just a printed suit, and no small card is a named point.
    "is_wide "  # See `shapes.is_wide`.
    "big_worth "  # The most that one card scores.
    "first_hand packet"  # The cards that each seat gets in the deal, and in a run.
)
_STATE = (
    "dealer phase to_act winner "
    "drawn settled "  # Places in `pack`: how many cards have left it, and how many are in order.
    "turned call bid bidder passed "  # The last card turned, the last call, and the auction.
    "trump_suit trumps promoted "  # `promoted` are the trumps of no or another printed suit.
    "hand_size discarded "  # The size is the longest hand's as the trick began.
    "gone exposed "  # Cards that all have seen: out of play, and drawn from a face-up stock.
    "shown out "  # Trumps that were discarded, and the seats that have dropped out.
    "owed allowed "  # A seat that holds one of the first must play one of the second.
    "trick led waiting trick_pips taker beaters "  # `beaters` would take the trick from `taker`.
    "trick_winners refused leads"
)
_CARDS_BY_SEAT = "hands voids spent buried"
"""`spent` were played or shown. `buried` went face down, and only their own seat knows them."""
_COUNTS_BY_SEAT = (
    "received threw kept drew "  # All that it has had, put face down, kept at the throw, and drawn.
    "told "  # For a hidden hand, how many plain cards are to go by themselves.
    "bids "  # Its highest.
    "calls_by cards_by"  # Which of the nets in a set of weights makes its calls, and its plays.
)
POSITION: Final = np.dtype(
    [
        ("random", np.uint64),
        *((name, np.int64) for name in _STATE.split()),
        *((name, np.int64, SEATS) for name in _CARDS_BY_SEAT.split()),
        *((name, np.int64, SEATS) for name in ("needs", "pips", "played", "taken")),  # By side.
        *((name, np.int8, SEATS) for name in _COUNTS_BY_SEAT.split()),
        *((name, np.int8, MOST_POINTS) for name in ("worths", "scorers")),
        ("pack", np.int8, MOST_CARDS),
        ("all_cards", np.int64),  # From here on, nothing changes in play.
        ("target", np.int64),
        ("share_of_deal", np.int64),  # A point's, in 2**32nds.
        ("promotions", np.int64, SUITS),  # This and the next five are by trump suit.
        ("named", np.int64, SUITS),  # The cards that the row of points names.
        ("big", np.int64, SUITS),  # Those among them that score over a point.
        ("trump_orders", np.int8, (SUITS, MOST_TRUMPS)),  # From the lowest up.
        ("named_trumps", np.int8, (SUITS, MOST_POINTS)),
        ("card_worths", np.int8, (SUITS, MOST_CARDS)),
        *((name, np.int8) for name in _RULES.split()),
        *((name, np.int8, MOST_POINTS) for name in ("kinds", "to_holder", "hanged")),
        ("side_of", np.int8, SEATS),
        ("kicks", np.int8, RANKS),
    ],
    align=True,
)
STATE_BYTES: Final = int(cast(Any, POSITION.fields)["all_cards"][1])
"""All that need be copied between two positions under the same rules."""

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_HALF = np.uint64(32)


@inlined
def _next_state(state: Any) -> Any:
    """Of Knuth's linear congruential generator, whose upper half is the better."""
    return state * _MULTIPLIER + _INCREMENT


@inlined
def random_bits(at: Position) -> Any:
    at.random = _next_state(at.random)
    return np.int64(at.random >> _HALF)


@inlined
def random_fraction(at: Position) -> Any:
    return random_bits(at) / 2**32


@inlined
def random_member(at: Position, mask: int) -> int:
    skip = random_bits(at) * size(mask) >> 32
    for step in range(5):  # Without a branch, which would be mispredicted, for a hand of six.
        mask &= mask - (skip > step)
    for _ in range(5, skip):
        mask &= mask - 1
    return lowest(mask)


@inlined
def reseed(at: Position, source: Position) -> None:
    """Start a stream of chance that is apart from the source's."""
    at.random = np.uint64(random_bits(source) << 32 | random_bits(source))


@inlined
def shuffle(at: Position, count: Any) -> None:
    """The pack is shuffled only as far as it is looked at: now, that many cards into the stock."""
    state, end, cards = at.random, at.drawn + count, at.pack_size
    for place in range(at.settled, end):
        state = _next_state(state)
        this = np.uint64(place)
        other = this + ((state >> _HALF) * np.uint64(cards - place) >> _HALF)
        at.pack[this], at.pack[other] = at.pack[other], at.pack[this]
    at.random, at.settled = state, max(at.settled, end)


@inlined
def top_card(at: Position) -> Any:
    shuffle(at, np.int64(1))  # As a literal, it would be compiled again.
    return np.int64(at.pack[at.drawn])


@inlined
def draw(at: Position) -> Any:
    card = top_card(at)
    at.drawn += 1
    return card


@inlined
def pick_up(at: Position, seat: int, count: int) -> None:
    """From the top of the stock."""
    shuffle(at, np.int64(count))
    cards = 0
    for place in range(at.drawn, at.drawn + count):
        cards |= 1 << at.pack[np.uint64(place)]
    at.hands[seat] |= cards
    at.drawn += count
    at.received[seat] += count


@inlined
def bury(at: Position, seat: int, cards: int, count: int) -> None:
    """Put them face down. The count is given, since a hidden hand's cards are not."""
    at.hands[seat] &= ~cards | HIDDEN
    at.buried[seat] |= cards & at.all_cards
    at.threw[seat] += count


@inlined
def held(at: Position, seat: int) -> int:
    """The size of a hand, hidden or not."""
    count: int = at.received[seat] - at.threw[seat] - size(at.spent[seat])
    return count


@inlined
def after(at: Position, seat: int) -> int:
    return 0 if seat + 1 == at.players else seat + 1


@inlined
def steps_to(at: Position, seat: int, other: int) -> int:
    """How many places after the seat the other sits."""
    steps: int = other - seat + at.players * (other < seat)
    return steps


@inlined
def side_of(at: Position, seat: int) -> Any:
    return np.int64(np.uint8(at.side_of[np.uint64(seat)]))


@inlined
def pips_in(cards: int) -> int:
    pips = 0
    for ten in range(8, SUITED, RANKS):
        pips += _HONOUR_PIPS[cards >> ten & 31]
    return pips
