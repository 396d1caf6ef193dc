"""What the policy notices when it bids, or makes trump as the bidder, under any row of points.

Each feature is a small number, from what that seat knows. Sums of products cross several facts.
"""

from typing import NamedTuple

import numpy as np

from allfours.kernel.compiling import compiled, highest, inlined, lowest, size
from allfours.kernel.policy.classes import (
    FAR,
    THEIR_BID,
    bid_level,
    bidder_relation,
    big_prizes,
    clamp,
    quarters,
    rival_need,
    way_of_following,
)
from allfours.kernel.rules.position import (
    ACES,
    BIDDING,
    NOBODY,
    PASS,
    PLAYING,
    RANKS,
    SUITS,
    TENS,
    TO_BIDDER,
    Position,
    after,
    pips_in,
    side_of,
)
from allfours.kernel.rules.ranking import higher_in, trumps_of

_MAKES_TRUMP = 6
_TOP_PROMISE = (np.arange(16)[:, None] >> np.arange(4) & 1) @ np.array([1, 2, 3, 6])
"""By which of a suit's jack, queen, king and ace are held."""


class Holding(NamedTuple):
    """A seat's trumps, if that suit were named."""

    suit: int
    trumps: int
    ordered: int
    """A bit for each, by its place from the lowest trump up."""
    small: int
    """How many score a point."""
    big: int
    """How many score more."""
    big_worth: int
    has_game: bool
    promise: int
    other_promise: int
    """That of the best other suit."""


@compiled
def best_holding(at: Position) -> Holding:
    best = 0
    for suit in range(SUITS):
        best = max(best, _promise(at, suit) * SUITS + suit)
    return _holding(at, best % SUITS)


@compiled
def bid_situation(at: Position, best: Holding) -> tuple[int, ...]:
    seat, hand, side = at.to_act, at.hands[at.to_act], side_of(at, at.to_act)
    need, rival = _need(at, at.needs[side]), _need(at, rival_need(at, side))
    bidder_need = _need(at, at.needs[side_of(at, at.bidder)] - at.bid) if at.bid else FAR + 1
    partner, rivals = _auction(at)
    equals = (at.dealer_equals_from > 1) + (at.dealer_equals_from > at.top_bid)
    stakes = at.bidder_only + 2 * ((at.top_bid > at.total_points) + at.moon)
    rest = 0 if at.rest == NOBODY else 1 if at.rest == TO_BIDDER else 2 + (seat != at.dealer)
    rest += rest == 3 and side_of(at, at.dealer) != side
    return (
        need * (FAR + 1) + rival,
        (bidder_need * 3 + bidder_relation(at)) * 2 + at.bidder_only,
        at.players * 6 + (at.dealer - seat) % at.players,
        (rivals * 3 + partner) * 7 + at.sides,
        ((stakes * 4 + way_of_following(at)) * 2 + at.low_to_taker) * 2 + best.has_game,
        at.open_auction + 2 * at.stuck + 4 * at.names_trump + 8 * equals,
        (at.draws * 5 + rest) * 4 + (at.kitty + 1) // 2,
        (min(at.first_hand, 10) * 7 + at.players) * 2 + (at.draws > 0),
        min(size(at.named[best.suit]), 9) * 21 + min(at.total_points, 20),
        (bid_level(at, at.bid) * 3 + bidder_relation(at)) * 3 + partner,
        size(hand & ACES) * 5 + size(hand & TENS) * best.has_game,
    )


@compiled
def bid_move(at: Position, best: Holding, move: int) -> tuple[int, ...]:
    side, relation, is_bid = side_of(at, at.to_act), bidder_relation(at), at.phase == BIDDING
    held = best if is_bid else _holding(at, move // RANKS)
    bid = move - PASS if is_bid else at.bid
    kind = min(quarters(at, bid), 5) if is_bid else _MAKES_TRUMP
    level = bid_level(at, bid) if is_bid else 0
    count, big = size(held.trumps), min(held.big, 2)
    masters = at.trump_count - 1 - highest(~held.ordered & (1 << at.trump_count) - 1)
    spare = clamp(at.total_points - bid, -1, 10) if bid else 12
    raised = clamp(bid - max(at.bid, at.min_bid - 1), 0, 6) if bid and is_bid else 7 + is_bid
    reach = (at.needs[side] > bid) + (at.needs[side] > at.total_points)
    danger = 1 + min((rival_need(at, side) - 1) // at.total_points, 2)
    if at.bid and relation == THEIR_BID and at.needs[side_of(at, at.bidder)] <= at.bid:
        danger = -1
    side_pips = pips_in(at.hands[at.to_act] & ~held.trumps) * held.has_game
    return (
        kind * 32 + (held.ordered >> at.trump_count - 5),
        kind * 18 + min(lowest(held.ordered), 5) * 3 + big,
        kind * 32 + min(count, 7) * 4 + min(held.small, 3),
        kind * 32 + min(masters, 3) * 8 + min(count - held.small - held.big, 3) * 2 + (big > 0),
        level * 14 + min(held.promise // 3, 13),
        (spare * 3 + min(held.big_worth // 2, 2)) * 3 + big,
        ((raised * 3 + relation) * 2 + (at.to_act == at.dealer)) * 2 + at.open_auction,
        kind * 30 + (reach * 5 + clamp(danger, -1, 3)) * 2 + (at.needs[side] > at.target),
        kind * 12 + min(held.other_promise // 2, 11),
        kind * 12 + min(side_pips // 3, 11),
        kind * 18 + min(quarters(at, at.bid), 5) * 3 + relation,
        kind * 12 + min(at.players, 5) * 2 + (at.to_act == at.dealer),
        _lead(at, held, move) if at.phase == PLAYING else level,
    )


@inlined
def _lead(at: Position, held: Holding, card: int) -> int:
    """For the one that makes trump."""
    suit = held.suit
    higher = higher_in(trumps_of(at, suit), at.promotions[suit], card)
    height = min(size(higher), 15) * 4 + min(size(higher & held.trumps), 3)
    scores: int = at.named[suit] >> card & 1
    return 16 + height * 2 + scores


@compiled
def _holding(at: Position, suit: int) -> Holding:
    trumps, ordered, other = at.hands[at.to_act] & trumps_of(at, suit), 0, 0
    for place in range(at.trump_count):
        ordered |= (trumps >> at.trump_orders[suit, place] & 1) << place
    for each in range(SUITS):
        other = max(other, 0 if each == suit else _promise(at, each))
    big, worth, has_game = big_prizes(at, suit)
    small = size(trumps & at.named[suit] & ~big)
    promise = _promise(at, suit)
    return Holding(
        suit, trumps, ordered, small, size(trumps & big), worth, has_game, promise, other
    )


@inlined
def _promise(at: Position, suit: int) -> int:
    """A rough count, to pick the suit that a bid is judged by: length, top cards and prizes."""
    trumps = at.hands[at.to_act] & trumps_of(at, suit)
    printed = trumps >> suit * RANKS
    prizes = size(trumps & at.named[suit]) + (printed & 1) * (2 - at.low_to_taker)
    promise: int = 4 * size(trumps) + _TOP_PROMISE[printed >> RANKS - 4 & 15] + prizes
    return promise


@inlined
def _need(at: Position, points: int) -> int:
    return clamp(quarters(at, points), 0, FAR)


@inlined
def _auction(at: Position) -> tuple[int, int]:
    """Whether a partner is yet to speak (0), passed (1) or bid (2), and how many rivals may bid."""
    seat, partner, rivals, has_spoken = at.to_act, 0, 0, False
    for _ in range(at.players - 1):
        has_spoken |= seat == at.dealer
        seat = after(at, seat)
        has_passed = at.passed >> seat & 1
        if side_of(at, seat) == side_of(at, at.to_act):
            partner = max(partner, 1 if has_passed else 2 * has_spoken)
        else:
            rivals += not has_passed and (at.open_auction or not has_spoken)
    return partner, rivals
