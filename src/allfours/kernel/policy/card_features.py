"""What the policy notices when it plays or discards a card, in the games of four points.

Each feature is a small number, from what that seat knows. Sums of products cross several facts.
Arithmetic stands where a choice would read better, as no processor can predict a card.
"""

from typing import NamedTuple

import numpy as np

from allfours.kernel.compiling import highest, inlined, lowest, size
from allfours.kernel.policy.classes import (
    FAR,
    bidder_relation,
    clamp,
    house_rules,
    is_winning,
    lead_class,
    losing_bids,
    others_to_play,
    quarters,
    rival_need,
)
from allfours.kernel.rules.position import (
    ACES,
    DISCARDING,
    JACKS,
    MOST_CARDS,
    PIPS_OF,
    PRINTED_SUIT,
    RANKS,
    STAND,
    STOCK,
    SUITED,
    TENS,
    Position,
    after,
    pips_in,
    side_of,
    steps_to,
)
from allfours.kernel.rules.ranking import above, lowest_trump, suit_of

_MINE, _UNSEEN, _IN_TRICK, _OURS, _THEIRS, _TURNED = range(6)
_LEAD, _WIN, _LOSE, _DISCARD = range(4)
# Small cards, middling ones, tens, jacks, queens and kings, aces.
_CLASS_OF = np.resize([0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 4, 4, 5], MOST_CARDS)


class Survey(NamedTuple):
    """What is worked out once for all of a seat's cards."""

    hand: int
    unseen: int
    threats: int
    """The cards that opponents still to play to this trick may hold."""
    ruffed: int
    """The suits that one of those opponents lacks, while he may have trumps."""
    partner_ruffs: int
    to_come: int
    """Whether an opponent (1) and a partner (2) are still to play."""
    winning: int
    pip_lead: int
    lost: int
    """The cards that other sides have taken."""
    jack: int
    low: int
    """The lowest trump that this seat knows to be in the deal, as a mask."""


@inlined
def survey(at: Position) -> Survey:
    seat, hand = at.to_act, at.hands[at.to_act]
    side, unseen = side_of(at, seat), at.all_cards & ~(hand | at.gone)
    threats, ruffed, partner_ruffs, to_come = 0, 0, 0, 0
    for step in range(1, at.players):
        seat = after(at, seat)
        possible, voids = unseen & ~at.voids[seat], at.voids[seat]
        if at.method == STOCK:
            possible, voids = possible | unseen & at.exposed, 0
        ruffs, is_to_come = voids * (possible & at.trumps != 0), step <= others_to_play(at)
        is_partner = side_of(at, seat) == side
        partner, opponent = is_to_come & is_partner, is_to_come & (not is_partner)
        threats, ruffed = threats | possible * opponent, ruffed | ruffs * opponent
        partner_ruffs, to_come = partner_ruffs | ruffs * partner, to_come | opponent | 2 * partner
    most, trumps, lost = 0, hand & at.trumps, 0
    for other in range(at.sides):
        most, lost = max(most, at.pips[other] * (other != side)), lost | at.taken[other]
        trumps |= at.played[other] & at.trumps
    winning, lost = int(is_winning(at, side)), lost & ~at.taken[side]
    jack = _whereabouts(at, lost, at.trumps & JACKS)
    pip_lead, low = at.pips[side] - most, lowest_trump(at, trumps)
    return Survey(
        hand, unseen, threats, ruffed, partner_ruffs, to_come, winning, pip_lead, lost, jack, low
    )


@inlined
def card_situation(at: Position, seen: Survey) -> tuple[int, ...]:
    seat, hand, side = at.to_act, seen.hand, side_of(at, at.to_act)
    trumps, unseen_trumps = hand & at.trumps, seen.unseen & at.trumps
    ours, theirs, bidders = trumps | at.played[side] & at.trumps, 0, 0
    for other in range(at.sides):
        theirs |= at.played[other] & at.trumps * (other != side)
    our_high, our_low = ours > theirs, (ours & seen.low) != 0
    low = _whereabouts(at, seen.lost, seen.low) if at.low_to_taker else _THEIRS - our_low
    our_points = our_high + (low == _OURS) + (seen.jack == _OURS)
    their_points = (theirs > ours) + (low == _THEIRS) + (seen.jack == _THEIRS)
    need, rival = at.needs[side], rival_need(at, side)
    if at.bid:
        relation = bidder_relation(at)
        role = quarters(at, at.bid) * 3 + relation
        short = at.bid - (their_points if relation == 2 else our_points)
        contract = (clamp(short, 0, 4) * 2 + (relation == 2)) * 2 + (size(at.trick_winners) > 1)
        bidders = 1 + is_winning(at, side_of(at, at.bidder))
        bidders += 2 * clamp(at.needs[side_of(at, at.bidder)] - at.bid, 0, 3)
    else:
        role = max(at.call - STAND + 1, 0) * 6 + steps_to(at, seat, at.dealer)
        contract = (at.pack_size - at.drawn + 3) // 4 if at.method == STOCK else 0
    stage = min(at.hand_size - 1, 7) // 2
    higher = min(size(unseen_trumps >> highest(ours | theirs) + 1), 5)
    lower = min(size(unseen_trumps & seen.low - 1), 5)
    trumped = (at.trick & at.trumps != 0) + (at.led == at.trumps)
    overtakers = seen.threats & at.beaters & (at.trumps if trumped else at.led)
    over_jack = -(at.trumps & JACKS) << 1
    partners_bid, rivals_bid = losing_bids(at)
    also_bid = (partners_bid > 0) + 2 * (rivals_bid > 0)
    return (
        (at.waiting * 4 + seen.to_come) * 7 + at.players,
        clamp(need, 1, FAR) * FAR + clamp(rival, 1, FAR),
        clamp(need - our_points, 0, 4) * 5 + clamp(rival - their_points, 0, 4),
        min(at.hand_size, 12) * 7 + min(size(trumps), 6),
        role,
        contract * 9 + bidders,
        house_rules(at),
        (seen.jack * 4 + size(trumps & over_jack)) * 4 + size(unseen_trumps & over_jack),
        higher * 2 + our_high,
        lower * 6 + low,
        lead_class(seen.pip_lead) * 4 + stage,
        min(pips_in(hand) // 3, 9) * 5 + size(seen.unseen & TENS),
        (min(at.trick_pips, 15) * 2 + seen.winning) * 3 + trumped,
        (min(size(overtakers), 5) * 2 + seen.winning) * 3 + trumped,
        min(size(seen.threats & at.trumps), 11) * 5 + min(size(theirs), 4),
        min(size(unseen_trumps >> highest(trumps) + 1), 7) * 6
        + _whereabouts(at, seen.lost, at.trumps & TENS),
        (size(hand & TENS & ~at.trumps) * 4 + size(hand & ACES & ~at.trumps)) * 4
        + min(size(_suits(hand & ~at.trumps)), 3),
        (also_bid * 4 + min(size(seen.ruffed & ACES), 3)) * 4
        + min(size(seen.partner_ruffs & ACES), 3),
    )


@inlined
def card_move(at: Position, seen: Survey, card: int) -> tuple[int, ...]:
    bit, suit, higher = 1 << card, suit_of(at, card), above(at, card)
    trump, holding, kind = suit == at.trumps, seen.hand & suit, _CLASS_OF[card]
    act = (_LOSE - (bit & at.beaters != 0)) * (at.trick != 0) + _DISCARD * (at.phase == DISCARDING)
    way = act * 2 + trump
    led = at.led or suit
    length = min(size(holding), 4) - 1
    ten = (bit & TENS == 0) + (holding & TENS == 0) + ((holding | seen.unseen & suit) & TENS == 0)
    beaten_by = min(size((seen.threats if act < _LOSE else seen.unseen) & higher), 5)
    ruffs = (seen.ruffed & led != 0) + 2 * (seen.partner_ruffs & led != 0)
    keeps = (act != _LOSE) | (seen.winning != 0)
    stake = at.trick_pips + PIPS_OF[card]
    opposed = seen.to_come & 1
    if at.method == STOCK and at.drawn < at.pack_size:
        shown, known = at.pack[at.drawn], seen.unseen & at.exposed
        prize = _CLASS_OF[shown] * 2 + (suit_of(at, shown) == at.trumps)
        special = (prize * 3 + act) * 4 + (known & higher != 0) * 2 + (known & suit != 0)
    else:
        special = 144 + way * 10 + min(size(seen.unseen & suit), 9)
    return (
        way * RANKS + card - lowest(PRINTED_SUIT[card]),
        ((way * 6 + kind) * 2 + seen.winning) * 2 + opposed,
        (way * 6 + beaten_by) * 4 + seen.to_come,
        ((way * 4 + length) * 2 + (holding & higher == 0)) * 2 + (holding & bit - 1 == 0),
        (way * 4 + ten) * 6 + min(length, 2) * 2 + (bit > suit & TENS),
        (way * 4 + ruffs) * 6 + kind,
        ((min(stake, 13) * 2 + keeps) * 2 + trump) * 4 + opposed * 2 + (at.led != suit),
        lead_class(seen.pip_lead + (stake if keeps else -stake)) * 8
        + min(at.hand_size - 1, 7) // 2 * 2
        + opposed,
        (way * 6 + seen.jack) * 3 + (bit >= suit & JACKS) + (bit > suit & JACKS),
        (way * 6 + min(size(seen.unseen & suit & bit - 1), 5)) * 3
        + (bit == seen.low) * (1 + at.low_to_taker),
        special,
        (way * 6 + min(size((seen.unseen & suit) >> highest(holding & ~bit) + 1), 5)) * 2
        + (seen.threats & at.trumps != 0),
    )


@inlined
def _whereabouts(at: Position, lost: int, card: int) -> int:
    """Where the card in this mask is."""
    hand, trick, taken = at.hands[at.to_act], at.trick, at.taken[side_of(at, at.to_act)]
    place: int = (
        _UNSEEN * (card & (hand | at.gone) == 0)
        + _IN_TRICK * (card & trick != 0)
        + _OURS * (card & taken != 0)
        + _THEIRS * (card & lost != 0)
        + _TURNED * (card & at.gone & ~(trick | taken | lost) != 0)
    )
    return place


@inlined
def _suits(cards: int) -> int:
    """The ace of each suit that these cards include."""
    below = (1 << SUITED) - 1 & ~ACES
    return ((cards & below) + below | cards) & ACES
