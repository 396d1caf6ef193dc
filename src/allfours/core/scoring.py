"""The count: the rules' row of points, a bid's settlement, and who gets home first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from allfours.core.cards import Suit
from allfours.core.events import BidWon, Counted, Event, Reason, Scored, TrickWon
from allfours.core.rules import Rules
from allfours.core.rules.points import Point
from allfours.core.state import State


def pips_taken(rules: Rules, events: Sequence[Event]) -> tuple[int, ...]:
    """Each side's pips toward Game in the tricks won so far."""
    pips = [0] * rules.sides
    for event in events:
        if isinstance(event, TrickWon):
            for play in event.plays:
                pips[event.seat % rules.sides] += play.card.pips
    return tuple(pips)


def count(state: State) -> State:
    tricks = [event for event in state.events if type(event) is TrickWon]
    assert state.trump is not None
    rules, pips = state.rules, pips_taken(state.rules, tricks)
    points = list(points_taken(rules, state.dealer, state.trump, tricks, pips))
    bid = next((event for event in state.events if type(event) is BidWon), None)
    if bid:
        swept = all(rules.side_of(trick.seat) == rules.side_of(bid.seat) for trick in tricks)
        points = settle_bid(rules, state.scores, bid, points, swept)
    decisive = winning_point(rules, state.scores, points, bid)
    state = state.tell(Counted(pips)).with_points(*points)
    return state.won_by(decisive) if decisive else state.close()


def points_taken(
    rules: Rules, dealer: int, trump: Suit, tricks: Sequence[TrickWon], pips: Sequence[int] = ()
) -> Iterator[Scored]:
    """Each point as it would go if the deal ended with these tricks, before any bid is settled."""
    ranking = rules.rankings[trump]
    suit_of = ranking.suit_of
    holder_and_taker = {
        play.card: (play.seat, trick.seat)
        for trick in tricks
        for play in trick.plays
        if suit_of[play.card] is trump
    }
    trumps = sorted(holder_and_taker, key=ranking.rank_of.__getitem__)
    ends = {"lowest": trumps[0], "highest": trumps[-1]} if trumps else {}
    for point in rules.point_row:
        if point.kind == "pips":
            yield from most_pips(rules, dealer, point, pips or pips_taken(rules, tricks))
        elif (card := ends.get(point.kind) or point.card(trump)) and card in holder_and_taker:
            holder, taker = holder_and_taker[card]
            seat = holder if point.to_holder else taker
            side = rules.side_of(seat)
            if point.hanged and side != rules.side_of(holder):
                yield Scored(Reason.HANG_JACK, side, point.hanged, seat, card)
            else:
                yield Scored(point.name, side, point.worth, seat, card)


def most_pips(rules: Rules, dealer: int, point: Point, pips: Sequence[int]) -> Iterator[Scored]:
    if (side := side_with_game(rules, dealer, pips)) is not None:
        yield Scored(point.name, side, point.worth, pips=pips[side])


def side_with_game(rules: Rules, dealer: int, pips: Sequence[int]) -> int | None:
    """None if it is tied and nobody scores it."""
    most = max(pips)
    sides = [side for side, taken in enumerate(pips) if taken == most]
    if len(sides) > 1 and rules.tied_game == "non-dealer":
        sides = [side for side in sides if side != rules.side_of(dealer)]
    return sides[0] if len(sides) == 1 else None


def settle_bid(
    rules: Rules, scores: Sequence[int], bid: BidWon, points: list[Scored], every_trick: bool
) -> list[Scored]:
    """The points that the sides took, as the bid leaves them. Only a smudge needs every trick."""
    side = rules.side_of(bid.seat)
    made = sum(point.points for point in points if point.side == side)
    if made >= bid.amount:
        return points
    outcome = Scored(Reason.SET_BACK, side, -rules.stake(bid.amount), bid.seat, bid=bid.amount)
    if made == rules.total_points:
        if rules.is_moon(bid.amount):
            gain = rules.target if scores[side] >= 0 else -scores[side]
            outcome = replace(outcome, reason=Reason.MOON, points=gain)
        elif every_trick:
            return [*points, replace(outcome, reason=Reason.SMUDGE, points=1)]
    replaced = [replace(point, points=0) if point.side == side else point for point in points]
    return [*replaced, outcome]


def winning_point(
    rules: Rules, scores: Sequence[int], points: list[Scored], bid: BidWon | None
) -> Scored | None:
    """The first point that takes a side to the target. A bidder must also have made the bid."""
    needed = [rules.target - score for score in scores]
    if bid:
        bidders = rules.side_of(bid.seat)
        needed[bidders] = max(needed[bidders], 1 if rules.is_moon(bid.amount) else bid.amount)
        others = [point for point in points if point.side != bidders]
        points = [point for point in points if point.side == bidders]
        points += others if rules.going_out == "bidder-first" else []
    for point in points:
        needed[point.side] -= point.points
        if needed[point.side] <= 0:
            return point
    return None


def pegged(target: int, scores: Sequence[int], won: bool) -> list[int]:
    """The scores as they are shown. Nobody pegs past the end of the board."""
    return [min(score, target) if won else score for score in scores]
