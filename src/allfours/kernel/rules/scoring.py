"""The count: the row of points, a bid's settlement, and who gets home first."""

from allfours.kernel.compiling import compiled, either, highest, inlined
from allfours.kernel.rules.position import (
    COUNTED,
    HIGHEST_TRUMP,
    LOWEST_TRUMP,
    MOST_PIPS,
    NOBODY,
    Position,
    side_of,
)
from allfours.kernel.rules.ranking import highest_trump, lowest_trump


@compiled
def count(at: Position) -> None:
    trumps = 0
    for side in range(at.sides):
        trumps |= at.taken[side] & at.trumps
    for point in range(at.points):
        if at.kinds[point] == MOST_PIPS:
            at.scorers[point] = _most_pips(at)
            continue
        card, scorer = scoring_card(at, point, trumps), NOBODY
        for side in range(at.sides):
            owned = either(at.to_holder[point], at.played[side], at.taken[side])
            scorer = either(owned & card, side, scorer)
        at.scorers[point] = scorer
        if at.hanged[point] and scorer != NOBODY and not at.played[scorer] & card:
            at.worths[point] = at.hanged[point]
    at.phase = COUNTED
    settle(at)


@inlined
def scoring_card(at: Position, point: int, trumps: int) -> int:
    """Which of the trumps in play scores that point, as a mask. For any but Game."""
    if at.kinds[point] == HIGHEST_TRUMP:
        return highest_trump(at, trumps)
    if at.kinds[point] == LOWEST_TRUMP:
        return lowest_trump(at, trumps)
    named: int = 1 << at.named_trumps[at.trump_suit, point]
    return named & trumps


@inlined
def worth_in(at: Position, cards: int) -> int:
    """The points for those among them that the row names."""
    worth = 0
    if cards & at.named[at.trump_suit]:
        for point in range(at.points):
            worth += at.worths[point] * (cards >> at.named_trumps[at.trump_suit, point] & 1)
    return worth


@inlined
def _most_pips(at: Position) -> int:
    most, leaders = 0, 0
    for side in range(at.sides):
        most = max(most, at.pips[side])
    for side in range(at.sides):
        leaders |= (at.pips[side] == most) << side
    if at.tie_to_non_dealer and leaders & leaders - 1:
        leaders &= ~(1 << side_of(at, at.dealer))
    return either(leaders & leaders - 1, NOBODY, highest(leaders))


@compiled
def settle(at: Position) -> None:
    """Score the points that `count` has shared out."""
    bidders = NOBODY
    if at.bid:
        bidders = side_of(at, at.bidder)
        result = bid_result(at)
        at.needs[bidders] -= result
        if result > 0 and at.needs[bidders] <= 0:
            at.winner = bidders
    for point in range(at.points):
        side = at.scorers[point]
        if side != NOBODY and side != bidders:
            at.needs[side] -= at.worths[point]
            if at.needs[side] <= 0 and at.winner == NOBODY and not at.bidder_only:
                at.winner = side


@inlined
def is_smudge(at: Position) -> bool:
    return bool(at.bid > at.total_points and not at.moon)


@inlined
def is_moon(at: Position) -> bool:
    return bool(at.bid > at.total_points and at.moon)


@inlined
def bid_result(at: Position) -> int:
    """What the bidder's side scores: less than nothing if it is set back."""
    side, made = side_of(at, at.bidder), 0
    for point in range(at.points):
        made += at.worths[point] * (at.scorers[point] == side)
    if is_moon(at):
        below_zero: int = at.needs[side] - at.target
        if made < at.total_points:
            return int(-at.target)
        return below_zero if below_zero > 0 else int(at.target)
    if is_smudge(at) and at.trick_winners == 1 << side:
        made += 1
    return made if made >= at.bid else -at.bid
