"""Facts that several sets of features share, each sorted into a few classes."""

from allfours.kernel.compiling import inlined
from allfours.kernel.rules.position import MOST_PIPS, Position, side_of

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
        if other != side:
            fewest = min(fewest, at.needs[other])
    return fewest


@inlined
def quarters(at: Position, points: int) -> int:
    """Of the deal's points, rounded up. A smudge or the moon is 5."""
    count: int = (4 * points + at.total_points - 1) // at.total_points
    return count


@inlined
def bid_level(at: Position, bid: int) -> int:
    """Finer: all the points are 14, and a smudge or the moon is 15."""
    level: int = min(14 * bid // at.total_points, 15)
    return level


@inlined
def bidder_relation(at: Position) -> int:
    """To the seat to act. With no bid yet, it counts as theirs."""
    if at.bidder == at.to_act:
        return OWN_BID
    is_ours = at.bid and side_of(at, at.bidder) == side_of(at, at.to_act)
    return PARTNERS_BID if is_ours else THEIR_BID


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
def big_prizes(at: Position, suit: int) -> tuple[int, int, bool]:
    """The cards worth over a point with that trump, the most that one is, and if Game scores."""
    cards, most, has_game = 0, 1, False
    for point in range(at.points):
        has_game |= at.kinds[point] == MOST_PIPS
        if at.worths[point] > 1:
            named = 1 << at.named_trumps[suit, point] & at.named[suit]
            cards, most = cards | named, max(most, at.worths[point] if named else 1)
    return cards, most, has_game


@inlined
def lead_class(pips: int) -> int:
    """0 to 22: finest where the race for Game is level."""
    gap = abs(pips)
    steps = min(gap if gap < 5 else 4 + gap // 4, 11)
    return 11 + (steps if pips > 0 else -steps)
