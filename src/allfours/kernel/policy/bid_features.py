"""What the policy notices when it bids, or makes trump as the bidder, under any row of points.

Each feature is a small number, from what that seat knows. Sums of products cross several facts.
"""

from typing import NamedTuple

from allfours.kernel.compiling import compiled, highest, inlined, lowest, size
from allfours.kernel.policy.classes import (
    FAR,
    THEIR_BID,
    bid_level,
    bidder_relation,
    clamp,
    quarters,
    rival_need,
    way_of_following,
    whole_deals,
    worth_of,
)
from allfours.kernel.rules.position import (
    ACES,
    BIDDING,
    CLUBS,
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
    steps_to,
)
from allfours.kernel.rules.ranking import higher_in, trumps_of

_MAKES_TRUMP = 6
_KINGS = ACES >> 1


class Holding(NamedTuple):
    """A seat's cards, if that suit were named."""

    suit: int
    trumps: int
    plain: int
    ordered: int
    """A bit for each trump, by its place from the lowest up."""
    masters: int
    small: int
    """How many score a point."""
    big: int
    """How many score more."""
    worth: int
    """What they all score."""


@compiled
def holding(at: Position, hand: int, suit: int) -> Holding:
    trumps = hand & trumps_of(at, suit)
    ordered = trumps >> suit * RANKS
    if at.promotions[suit]:
        ordered = 0
        for place in range(at.trump_count):
            ordered |= (trumps >> at.trump_orders[suit, place] & 1) << place
    masters = at.trump_count - 1 - highest(~ordered & (1 << at.trump_count) - 1)
    big = size(trumps & at.big[suit])
    small, worth = size(trumps & at.named[suit]) - big, worth_of(at, suit, trumps)
    return Holding(suit, trumps, hand & ~trumps, ordered, masters, small, big, worth)


@compiled
def bid_situation(at: Position) -> tuple[int, ...]:
    seat, hand, side = at.to_act, at.hands[at.to_act], side_of(at, at.to_act)
    need, rival = _need(at, at.needs[side]), _need(at, rival_need(at, side))
    bidder_need = _need(at, at.needs[side_of(at, at.bidder)] - at.bid) if at.bid else FAR + 1
    partner, rivals = _yet_to_speak(at)
    equals = (at.dealer_equals_from > 1) + (at.dealer_equals_from > at.top_bid)
    stakes = at.bidder_only + 2 * ((at.top_bid > at.total_points) + at.moon)
    rest = 0 if at.rest == NOBODY else 1 if at.rest == TO_BIDDER else 2 + (seat != at.dealer)
    rest += rest == 3 and side_of(at, at.dealer) != side
    return (
        need * (FAR + 1) + rival,
        (bidder_need * 3 + bidder_relation(at)) * 2 + at.bidder_only,
        at.players * 6 + steps_to(at, seat, at.dealer),
        (rivals * 3 + partner) * 7 + at.sides,
        ((stakes * 4 + way_of_following(at)) * 2 + at.low_to_taker) * 2 + at.counts_pips,
        at.open_auction + 2 * at.stuck + 4 * at.names_trump + 8 * equals,
        (at.draws * 5 + rest) * 4 + (at.kitty + 1) // 2,
        (min(at.first_hand, 10) * 7 + at.players) * 2 + (at.draws > 0),
        min(size(at.named[0]), 9) * 21 + min(at.total_points, 20),
        (bid_level(at, at.bid) * 3 + bidder_relation(at)) * 3 + partner,
        (size(hand & ACES) * 5 + size(hand & _KINGS)) * 5 + size(hand & TENS) * at.counts_pips,
        _said(at, 1),
        _said(at, 2),
        _said(at, 3),
        _said(at, 4),
        _said(at, 5),
    )


@compiled
def bid_suit(at: Position, held: Holding) -> tuple[int, ...]:
    count, way, prizes = min(size(held.trumps), 9), way_of_following(at), held.small + held.big
    top_six, longest = held.ordered >> at.trump_count - 6, 0
    for suit in range(SUITS):
        longest = max(longest, size(held.plain >> suit * RANKS & CLUBS))
    plain_tops = size(held.plain & ACES) * 3 + min(size(held.plain & _KINGS), 2)
    big_worth = min(held.worth - held.small, 10)
    return (
        min(at.trump_count - RANKS, 2) * 64 + top_six,
        ((held.ordered & 15) * 2 + at.low_to_taker) * 6 + min(at.big_worth, 5),
        min(held.worth, 14) * 10 + count,
        (big_worth * 4 + min(held.small, 3)) * 5 + min(size(held.trumps) - prizes, 4),
        (count * 5 + min(held.masters, 4)) * 4 + way,
        (top_six >> 2) * 14 + clamp(at.total_points, 1, 14),
        ((plain_tops * 4 + way) * 2 + at.counts_pips) * 2 + (held.trumps & TENS != 0),
        ((held.ordered >> at.trump_count - 9 & 7) * 6 + min(longest, 5)) * 3 + at.draws,
    )


@inlined
def bid_move(at: Position, held: Holding, move: int) -> tuple[int, ...]:
    side, relation, is_bid = side_of(at, at.to_act), bidder_relation(at), at.phase == BIDDING
    bid = move - PASS if is_bid else at.bid
    kind = min(quarters(at, bid), 5) if is_bid else _MAKES_TRUMP
    level = bid_level(at, bid) if is_bid else 0
    count, big = size(held.trumps), min(held.big, 2)
    spare = clamp(at.total_points - bid, -1, 10) if bid else 12
    raised = clamp(bid - max(at.bid, at.min_bid - 1), 0, 6) if bid and is_bid else 7 + is_bid
    reach = (at.needs[side] > bid) + (at.needs[side] > at.total_points)
    danger = 1 + min(whole_deals(at, rival_need(at, side) - 1), 2)
    if at.bid and relation == THEIR_BID and at.needs[side_of(at, at.bidder)] <= at.bid:
        danger = -1
    return (
        kind * 32 + (held.ordered >> at.trump_count - 5),
        kind * 18 + min(lowest(held.ordered), 5) * 3 + big,
        kind * 32 + min(count, 7) * 4 + min(held.small, 3),
        kind * 32
        + min(held.masters, 3) * 8
        + min(count - held.small - held.big, 3) * 2
        + (big > 0),
        level * 8 + (held.ordered >> at.trump_count - 3),
        level * 8 + min(count, 7),
        level * 14 + min(held.worth, 13),
        (spare * 3 + min(at.big_worth // 2, 2)) * 3 + big,
        ((raised * 3 + relation) * 2 + (at.to_act == at.dealer)) * 2 + at.open_auction,
        kind * 30 + (reach * 5 + clamp(danger, -1, 3)) * 2 + (at.needs[side] > at.target),
        kind * 12 + min(pips_in(held.plain) * at.counts_pips // 3, 11),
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


@inlined
def _need(at: Position, points: int) -> int:
    return clamp(quarters(at, points), 0, FAR)


@inlined
def _said(at: Position, seats_back: int) -> int:
    """That seat's highest bid, whether it has passed, and whether it is a partner."""
    if seats_back >= at.players:
        return 0
    seat = steps_to(at, seats_back, at.to_act)
    is_partner = side_of(at, seat) == side_of(at, at.to_act)
    said: int = 1 + (is_partner * 2 + (at.passed >> seat & 1)) * 16 + bid_level(at, at.bids[seat])
    return said


@inlined
def _yet_to_speak(at: Position) -> tuple[int, int]:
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
