"""What the policy notices when it plays or throws a card in the wider games of Pitch.

Cards are known by their height under the ranking in force, and by what the row of points makes
them worth: a small prize is one point, and a big one more. So a new row needs nothing here.
Each feature is a small number, from what that seat knows. Sums of products cross several facts.
"""

from typing import NamedTuple

from allfours.kernel.compiling import compiled, inlined, lowest, size
from allfours.kernel.policy.classes import (
    FAR,
    THEIR_BID,
    bid_level,
    bidder_relation,
    clamp,
    is_winning,
    lead_class,
    losing_bids,
    others_to_play,
    quarters,
    rival_need,
    way_of_following,
    worth_of,
)
from allfours.kernel.rules.position import (
    ACES,
    KEEP,
    PIPS_OF,
    PLAYING,
    TENS,
    THROWING,
    Position,
    after,
    held,
    side_of,
    steps_to,
)
from allfours.kernel.rules.ranking import above, highest_trump, lowest_trump, suit_of

_LEAD, _WIN, _LOSE, _DISCARD = range(4)
_KEEPING = 229


class Prizes(NamedTuple):
    """What is worked out once for all of a seat's cards."""

    hand: int
    unseen: int
    small: int
    """Low is among these where it must be captured, and at most two lower trumps are unseen."""
    big: int
    high: int
    """This and `low` are the ends of the trumps that this seat knows to be in play, as masks."""
    low: int
    masters: int
    """The trumps that no unseen card beats."""
    threats: int
    """The cards that opponents still to play to this trick may hold."""
    ruffed: int
    """The suits that one of those opponents lacks, while he may have trumps."""
    partner_ruffs: int
    to_come: int
    """Whether an opponent (1) and a partner who may have trumps (2) are still to play."""
    winning: int
    pip_lead: int
    trick_worth: int
    hand_worth: int


@compiled
def survey_prizes(at: Position) -> Prizes:
    seat, hand = at.to_act, at.hands[at.to_act]
    side, unseen = side_of(at, seat), at.all_cards & ~(hand | at.gone | at.buried[seat])
    threats, ruffed, partner_ruffs, to_come = 0, 0, 0, 0
    for step in range(1, at.players):
        seat = after(at, seat)
        is_to_come = (step <= others_to_play(at)) & (at.out >> seat & 1 == 0) & (held(at, seat) > 0)
        possible, is_partner = unseen & ~at.voids[seat], side_of(at, seat) == side
        partner = is_to_come & is_partner & (possible & at.trumps != 0)
        opponent, ruffs = (
            is_to_come & (not is_partner),
            at.voids[seat] * (possible & at.trumps != 0),
        )
        threats, ruffed = threats | possible * opponent, ruffed | ruffs * opponent
        partner_ruffs, to_come = partner_ruffs | ruffs * partner, to_come | opponent | 2 * partner
    most = 0
    for other in range(at.sides):
        most = max(most, at.pips[other] * (other != side))
    known = (hand | at.gone & ~at.shown) & at.trumps
    high, low = highest_trump(at, known), lowest_trump(at, known)
    big = at.big[at.trump_suit]
    small = at.named[at.trump_suit] & ~big
    if at.low_to_taker and low and size(_below(at, unseen, lowest(low))) < 3:
        small |= low & ~big
    rival = highest_trump(at, unseen & at.trumps)
    masters = above(at, lowest(rival)) if rival else at.trumps
    winning = int(is_winning(at, side))
    table = (
        threats,
        ruffed,
        partner_ruffs,
        to_come,
        winning,
        (at.pips[side] - most) * at.counts_pips,
    )
    worths = _worth(at, small, at.trick), _worth(at, small, hand)
    return Prizes(hand, unseen, small, big, high, low, masters, *table, *worths)


@compiled
def prize_situation(at: Position, seen: Prizes) -> tuple[int, ...]:
    hand, side, relation = seen.hand, side_of(at, at.to_act), bidder_relation(at)
    trumps, unseen, has_game = hand & at.trumps, seen.unseen & at.trumps, at.counts_pips
    ours, theirs = _points_in_hand(at, seen)
    bidders, setters = (theirs, ours) if relation == THEIR_BID else (ours, theirs)
    bid = min(at.bid, at.total_points)
    spare = at.total_points - setters - bid
    leeway = (spare >= 0) + (spare > 0) + (spare > 1) + (spare >= max(at.big_worth, 3))
    short = clamp(quarters(at, bid - bidders), 0, 4)
    bidder_to_come = steps_to(at, after(at, at.to_act), at.bidder) < others_to_play(at)
    need, rival = quarters(at, at.needs[side]), quarters(at, rival_need(at, side))
    need_left, rival_left = at.needs[side] - ours, rival_need(at, side) - theirs
    stage = 0 if at.phase == PLAYING else 1 if at.phase == THROWING else 2
    count = min(size(trumps), 6)
    length = count if at.trumps_only and not stage else min(size(hand), 10)
    trumped = (at.trick & at.trumps != 0) + (at.led == at.trumps)
    overtakers = seen.threats & at.beaters & (at.trumps if trumped else at.led)
    best = highest_trump(at, trumps)
    second = highest_trump(at, trumps & ~best)
    opponents, their_trumps, partners_trumps = _trumps_about(at, unseen)
    rules = (way_of_following(at) * 3 + at.draws) * 2 + (at.drawn == at.pack_size)
    pips = (at.trick_pips > 0) + (at.trick_pips > 4)
    guards = min(size(trumps & ~(seen.small | seen.big)), 4)
    lower = min(size(_below(at, unseen, lowest(seen.low))), 5) if seen.low else 6
    our_low = (seen.low & (hand | at.played[side]) != 0) + 2 * (seen.low & at.gone != 0)
    partners_bid, rivals_bid = losing_bids(at)
    return (
        (at.waiting * 4 + seen.to_come) * 7 + at.players,
        clamp(need, 1, FAR) * FAR + clamp(rival, 1, FAR),
        clamp(quarters(at, need_left), 0, 4) * 5 + clamp(quarters(at, rival_left), 0, 4),
        (min(stage, 1) * 11 + length) * 7 + count,
        (bid_level(at, at.bid) * 3 + relation) * 2 + bidder_to_come,
        ((leeway * 5 + short) * 2 + (relation == THEIR_BID)) * 3 + stage,
        ((rules * 2 + has_game) * 2 + at.low_to_taker) * 2 + at.undertrump,
        (_prize_class(seen, trumps) * 5 + guards) * 3 + min(size(trumps & seen.masters), 2),
        (min(size(unseen & seen.small), 5) * 3 + min(size(unseen & seen.big), 2)) * 12
        + min(size(unseen), 11),
        ((_prize_class(seen, at.trick) * 2 + seen.winning) * 3 + trumped) * 3 + pips * has_game,
        ((min(size(overtakers), 5) * 2 + seen.winning) * 3 + trumped) * 5 + their_trumps,
        _unseen_above(at, unseen, best) * 9 + _unseen_above(at, unseen, second),
        (opponents * 5 + their_trumps) * 5 + partners_trumps,
        (1 + lead_class(seen.pip_lead) * 3 + min(at.hand_size - 1, 5) // 2) * has_game,
        (size(hand & ACES & ~at.trumps) * 4 + size(hand & TENS & ~at.trumps) * has_game) * 4
        + min(size(seen.ruffed & ACES), 3),
        (lower * 4 + our_low) * 2 + at.low_to_taker,
        (clamp(bid - bidders, 0, 10) * 10 + clamp(spare, -1, 8)) * 2 + (relation == THEIR_BID),
        min(_worth(at, seen.small, unseen), 14) * 15 + min(seen.hand_worth, 14),
        min(bid_level(at, partners_bid), 14) * 15 + min(bid_level(at, rivals_bid), 14),
        _place_among_the_best(at, trumps, unseen),
    )


@inlined
def prize_move(at: Position, seen: Prizes, card: int) -> tuple[int, ...]:
    if card == KEEP:
        plain, k = seen.hand & ~at.trumps, _KEEPING
        return (k, k, k, k, k, k, k, k, k, k, k, k, k - min(size(plain), 10), k, k, k, k)
    bit, suit, higher = 1 << card, suit_of(at, card), above(at, card)
    trump, holding, pips = suit == at.trumps, seen.hand & suit, PIPS_OF[card] * at.counts_pips
    act = (_LOSE - (bit & at.beaters != 0)) * (at.trick != 0) + _DISCARD * (at.phase != PLAYING)
    way, prizes = act * 2 + trump, seen.small | seen.big
    worth = (bit & prizes != 0) + (bit & seen.big != 0) if trump else (pips > 0) + (pips == 10)
    what, led, opposed = way * 3 + worth, at.led or suit, seen.to_come & 1
    beaten_by = min(size((seen.threats if act < _LOSE else seen.unseen) & higher), 5)
    ruffs = (seen.ruffed & led != 0) + 2 * (seen.partner_ruffs & led != 0)
    keeps = (act != _LOSE) | (seen.winning != 0)
    beaters = at.beaters if act == _LOSE else higher | at.trumps & ~suit
    risk = size(seen.threats & beaters)
    stake = at.trick_pips * at.counts_pips + pips
    left, lower = seen.hand & at.trumps & ~bit, seen.unseen & suit & ~higher
    guards = min(size(left & ~prizes), 3)
    is_lowest = holding & ~(higher | bit | prizes) == 0
    race = lead_class(seen.pip_lead + (stake if keeps else -stake))
    points, danger = _worth(at, seen.small, bit), min((risk + 1) // 2, 3)
    return (
        way * 20 + size(higher),
        (what * 2 + seen.winning) * 4 + seen.to_come,
        what * 6 + beaten_by,
        (way * 6 + beaten_by) * 4 + seen.to_come,
        ((way * 4 + min(size(holding), 4) - 1) * 2 + (holding & higher == 0)) * 2 + is_lowest,
        (what * 4 + ruffs) * 2 + (seen.threats & at.trumps != 0),
        ((_prize_class(seen, at.trick | bit) * 2 + keeps) * 4 + danger) * 2 + trump,
        (1 + (race * 2 + opposed) * 4 + min(stake // 4, 3)) * at.counts_pips,
        (way * 9 + _prize_class(seen, lower)) * 2 + (bit & seen.masters != 0),
        ((way * 3 + (left & prizes != 0) + (left & seen.big != 0)) * 4 + guards) * 2
        + (left & seen.masters != 0),
        (way * 6 + min(size(lower), 5)) * 3 + (bit == seen.low) * (1 + at.low_to_taker),
        (way * 3 + bidder_relation(at)) * 9 + min(size(seen.unseen & suit), 8),
        (what * 4 + way_of_following(at)) * 2 + ((at.phase == THROWING) | (led != suit)),
        ((min(points, 5) * 4 + act) * 2 + keeps) * 4 + seen.to_come,
        ((min(seen.trick_worth + points, 11) * 2 + keeps) * 4 + danger) * 2 + (act == _LEAD),
        (min(seen.hand_worth - points, 10) * 4 + guards) * 4 + act,
        (min(_worth(at, seen.small, lower), 13) * 4 + act) * 4 + min(beaten_by, 3),
    )


@inlined
def _worth(at: Position, small: int, cards: int) -> int:
    return size(cards & small) + worth_of(at, at.trump_suit, cards & ~small)


@inlined
def _place_among_the_best(at: Position, held: int, unseen: int) -> int:
    """A bit for each of the six best trumps that are still to come, set if it is held."""
    pattern = 1
    for place in range(at.trump_count - 1, -1, -1):
        card = at.trump_orders[at.trump_suit, place]
        is_counted = (held | unseen) >> card & (pattern < 64)
        pattern = pattern << is_counted | held >> card & is_counted
    return pattern


@inlined
def _prize_class(seen: Prizes, cards: int) -> int:
    """0 to 8, by how many small and big prizes they include."""
    return min(size(cards & seen.small), 2) * 3 + min(size(cards & seen.big), 2)


@inlined
def _below(at: Position, cards: int, trump: int) -> int:
    lower: int = cards & at.trumps & ~(above(at, trump) | 1 << trump)
    return lower


@inlined
def _unseen_above(at: Position, unseen: int, mask: int) -> int:
    """8 if the mask has no card."""
    return min(size(unseen & above(at, lowest(mask))), 7) if mask else 8


@inlined
def _points_in_hand(at: Position, seen: Prizes) -> tuple[int, int]:
    """What this side and the others have captured, or are sure of as the holder."""
    side, unseen = side_of(at, at.to_act), seen.unseen & at.trumps
    own, taken = seen.hand | at.played[side], at.taken[side]
    lost = at.gone & ~(at.trick | at.shown | taken)
    ours, theirs = _worth(at, seen.small, taken), _worth(at, seen.small, lost)
    high = seen.high & seen.masters
    low = 0 if at.low_to_taker or not seen.low or _below(at, unseen, lowest(seen.low)) else seen.low
    ours += (high & own != 0) + (low & own != 0)
    theirs += (high & ~own != 0) + (low & ~own != 0)
    return ours, theirs


@inlined
def _trumps_about(at: Position, unseen: int) -> tuple[int, int, int]:
    """How many opponents may hold trumps, and the most that one of them and a partner should.

    A seat should hold what it kept at the throw and has not played. Those counts start from 1, and
    0 means that it can have none.
    """
    seat, opponents, theirs, partners = at.to_act, 0, 0, 0
    for _ in range(at.players - 1):
        seat = after(at, seat)
        may_have = (unseen & ~at.voids[seat] != 0) & (held(at, seat) > 0)
        count = may_have * (1 + clamp(at.kept[seat] - size(at.spent[seat] & at.trumps), 0, 3))
        is_partner = side_of(at, seat) == side_of(at, at.to_act)
        partners, theirs = max(partners, count * is_partner), max(theirs, count * (not is_partner))
        opponents += may_have & (not is_partner)
    return min(opponents, 3), theirs, partners
