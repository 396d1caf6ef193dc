"""Facts that several sets of features share, each sorted into a few classes."""

from allfours.kernel.compiling import inlined, lowest, size
from allfours.kernel.rules.position import Position, side_of

FAR = 7
"""The policy plays alike whether a side needs this many quarters of a deal's points or more."""
OWN_BID, PARTNERS_BID, THEIR_BID = range(3)


@inlined
def clamp(value: int, least: int, most: int) -> int:
    """Counted from `least`."""
    return min(max(value, least), most) - least


@inlined
def rival_need(at: Position, side: int) -> int:
    """The fewest points that any other side needs."""
    fewest = 1 << 30
    for other in range(at.sides):
        fewest = min(fewest, at.needs[other] + (1 << 30) * (other == side))
    return fewest


@inlined
def is_winning(at: Position, side: int) -> bool:
    """The trick on the table."""
    return bool((at.trick != 0) & (side_of(at, at.taker) == side))


@inlined
def others_to_play(at: Position) -> int:
    """To this trick."""
    count: int = at.waiting + at.players * (at.waiting == 0) - 1
    return count


@inlined
def whole_deals(at: Position, points: int) -> int:
    """`points // at.total_points`, without the processor's slow division."""
    deals: int = points * at.share_of_deal + (1 << 20) >> 32
    return deals


@inlined
def quarters(at: Position, points: int) -> int:
    """Of the deal's points, rounded up. A smudge or the moon is 5."""
    return whole_deals(at, 4 * points + at.total_points - 1)


@inlined
def bid_level(at: Position, bid: int) -> int:
    """Finer: all the points are 14, and a smudge or the moon is 15."""
    return min(whole_deals(at, 14 * bid), 15)


@inlined
def bidder_relation(at: Position) -> int:
    """To the seat to act. With no bid yet, it counts as theirs."""
    is_ours = (at.bid != 0) & (side_of(at, at.bidder) == side_of(at, at.to_act))
    relation: int = (THEIR_BID - is_ours) * (at.bidder != at.to_act)
    return relation


@inlined
def house_rules(at: Position) -> int:
    play: int = at.free_trump + 2 * at.low_to_taker + 4 * at.tie_to_non_dealer + 8 * at.undertrump
    count: int = (at.hang_jack > 1) + 2 * (at.game_points > 1) + 4 * at.bidder_only
    return play + 16 * count


@inlined
def way_of_following(at: Position) -> int:
    """0 to 3."""
    way: int = 3 if at.trumps_only else at.free_trump + at.free_follow
    return way


@inlined
def worth_of(at: Position, suit: int, cards: int) -> int:
    """What the row of points gives for these cards, with that trump."""
    big = cards & at.big[suit]
    worth: int = size(cards & at.named[suit] & ~big)
    while big:
        worth, big = worth + at.card_worths[suit, lowest(big)], big & big - 1
    return worth


@inlined
def losing_bids(at: Position) -> tuple[int, int]:
    """The highest that a partner made and lost, and the same for an opponent."""
    ours, theirs, side = 0, 0, side_of(at, at.to_act)
    for seat in range(at.players if at.bid else 0):
        bid, is_ours = at.bids[seat] * (seat != at.bidder), side_of(at, seat) == side
        ours = max(ours, bid * (is_ours & (seat != at.to_act)))
        theirs = max(theirs, bid * (not is_ours))
    return ours, theirs


@inlined
def lead_class(pips: int) -> int:
    """0 to 22: finest where the race for Game is level."""
    gap = abs(pips)
    steps = min(gap if gap < 5 else 4 + gap // 4, 11)
    return 11 + (steps if pips > 0 else -steps)
