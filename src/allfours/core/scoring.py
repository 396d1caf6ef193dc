"""The count: High, Low, Jack and Game, a bid's settlement, and who gets home first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from allfours.core.actions import SMUDGE
from allfours.core.cards import JACK
from allfours.core.events import BidWon, Counted, Event, Reason, Scored, TrickWon
from allfours.core.rules import Rules
from allfours.core.state import State


def pips_taken(rules: Rules, events: Sequence[Event]) -> tuple[int, ...]:
    """Each side's pips toward Game in the tricks won so far."""
    pips = [0] * rules.sides
    for event in events:
        if isinstance(event, TrickWon):
            pips[event.seat % rules.sides] += event.pips
    return tuple(pips)


def count(state: State) -> State:
    tricks = [event for event in state.events if type(event) is TrickWon]
    pips = pips_taken(state.rules, tricks)
    points = [*_trump_points(state, tricks), *_game_point(state, pips)]
    bid = next((event for event in state.events if type(event) is BidWon), None)
    if bid:
        points = _settle(state.rules, bid, points, tricks)
    decisive = _winning_point(state, points, bid)
    state = state.tell(Counted(pips)).with_points(*points)
    return state.won_by(decisive) if decisive else state.close()


def _trump_points(state: State, tricks: list[TrickWon]) -> Iterator[Scored]:
    rules, trump, side_of = state.rules, state.trump, state.rules.side_of
    trumps = {
        play.card.rank: (play, trick.seat)
        for trick in tricks
        for play in trick.plays
        if play.card.suit is trump
    }
    if not trumps:
        return
    high, _ = trumps[max(trumps)]
    yield Scored(Reason.HIGH, side_of(high.seat), 1, high.seat, high.card)
    low, taker = trumps[min(trumps)]
    seat = low.seat if rules.low == "holder" else taker
    yield Scored(Reason.LOW, side_of(seat), 1, seat, low.card)
    if JACK in trumps:
        jack, taker = trumps[JACK]
        if side_of(taker) != side_of(jack.seat) and rules.hang_jack > 1:
            yield Scored(Reason.HANG_JACK, side_of(taker), rules.hang_jack, taker, jack.card)
        else:
            yield Scored(Reason.JACK, side_of(taker), 1, taker, jack.card)


def _game_point(state: State, pips: tuple[int, ...]) -> Iterator[Scored]:
    rules, most = state.rules, max(pips)
    sides = [side for side, taken in enumerate(pips) if taken == most]
    if len(sides) > 1 and rules.tied_game == "non-dealer":
        sides = [side for side in sides if side != rules.side_of(state.dealer)]
    if len(sides) == 1:
        yield Scored(Reason.GAME, sides[0], rules.game_points, pips=most)


def _settle(
    rules: Rules, bid: BidWon, points: list[Scored], tricks: list[TrickWon]
) -> list[Scored]:
    side = rules.side_of(bid.seat)
    made = sum(point.points for point in points if point.side == side)
    if bid.amount == SMUDGE:
        if made == SMUDGE - 1 and all(rules.side_of(trick.seat) == side for trick in tricks):
            return [*points, Scored(Reason.SMUDGE, side, 1, bid.seat)]
    elif made >= bid.amount:
        return points
    forfeited = [replace(point, points=0) if point.side == side else point for point in points]
    return [*forfeited, Scored(Reason.SET_BACK, side, -bid.amount, bid.seat)]


def _winning_point(state: State, points: list[Scored], bid: BidWon | None) -> Scored | None:
    """The first point that takes a side to the target. A bidder must also have made the bid."""
    rules = state.rules
    needed = [rules.target - score for score in state.scores]
    if bid:
        bidders = rules.side_of(bid.seat)
        needed[bidders] = max(needed[bidders], bid.amount)
        others = [point for point in points if point.side != bidders]
        points = [point for point in points if point.side == bidders]
        points += others if rules.going_out == "bidder-first" else []
    for point in points:
        needed[point.side] -= point.points
        if needed[point.side] <= 0:
            return point
    return None
