"""Why to bid, pass or name a suit."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from allfours.analysis.reasons import estimates
from allfours.analysis.reasons.claims import Claim, Kind, Reason
from allfours.analysis.reasons.estimates import Weighed
from allfours.analysis.reasons.holding import best_suit, holding, notable, sure_points
from allfours.analysis.reasons.reading import Reading
from allfours.bots.search import ActionValue
from allfours.core.actions import MOON, PASS, NameTrump
from allfours.core.cards import ACE, JACK, KING
from allfours.core.rules import Rules
from allfours.core.trump.bidding import amount_of
from allfours.core.view import View

_OFTEN_HELD = 0.15
"""A bid that stands less often than this has too few deals behind it to say how it fares."""
_SLIM, _LIKELY, _SAFE = 0.06, 0.55, 0.7


def reason(view: View, weighed: Weighed, values: Sequence[ActionValue]) -> Reason:
    value = weighed.value
    action = value.action
    if isinstance(action, NameTrump):
        return _naming(Reading(view, action.suit), weighed)
    by_action = {each.action: each for each in values}
    bids = (by_action[each] for each in view.legal_actions if each is not PASS)
    tried = next((each for each in bids if each.own_bid >= _OFTEN_HELD), None)
    source = value if value.own_bid >= _OFTEN_HELD else tried
    reading = Reading(view, (source and source.own_suit) or best_suit(view))
    if amount := amount_of(view.rules, action):
        main = (holding(reading, suit_is_named=True), *islice(_prospects(reading, value), 1))
        notes = chain(estimates.outcome(reading, weighed), _notes_on_a_bid(reading, value, amount))
    else:
        main = tuple(islice(_passing(reading, tried), 2))
        notes = chain(estimates.outcome(reading, weighed), _notes_on_a_pass(reading, value))
    last = main[-1]
    is_doubtful = last.kind in (Kind.MAKES_IT, Kind.LONG_SHOT) and last.chance < 1 - _LIKELY
    despite = is_doubtful or last.kind is Kind.OUTBID
    return Reason(action, reading.trump, main, tuple(islice(notes, 1)), despite)


def shortfall(rules: Rules, value: ActionValue) -> Iterator[Claim]:
    """How a bid that was not advised would fare."""
    if value.own_bid >= _OFTEN_HELD and (amount := amount_of(rules, value.action)):
        kind = Kind.WOULD_MAKE if value.own_bid_made > _SLIM else Kind.HOPELESS
        yield Claim(kind, number=amount, chance=value.own_bid_made)


def _prospects(reading: Reading, value: ActionValue) -> Iterator[Claim]:
    if value.own_bid >= _OFTEN_HELD:
        kind = Kind.MAKES_IT if value.own_bid_made > _SLIM else Kind.LONG_SHOT
        yield Claim(kind, chance=value.own_bid_made)
    yield from sure_points(reading)
    if value.taken:
        yield Claim(Kind.OUTBID, chance=1 - value.own_bid)


def _notes_on_a_bid(reading: Reading, value: ActionValue, amount: int) -> Iterator[Claim]:
    view, rules, high = reading.view, reading.rules, reading.view.bid
    is_dealer = reading.seat == view.dealer
    if PASS not in view.legal_actions:
        yield Claim(Kind.STUCK)
    if high and not reading.is_ours(high.seat) and _would_win(reading, high.seat, high.amount):
        yield Claim(Kind.THEIR_BID_WINS, seats=(high.seat,), number=high.amount)
    if value.action is MOON:
        yield Claim(Kind.MOON_STAKE, number=rules.stake(amount))
    if _would_win(reading, reading.seat, amount):
        is_waiting = reading.need(reading.side) <= 0
        yield Claim(Kind.ONLY_A_BID_WINS if is_waiting else Kind.BID_WINS)
    if high and reading.is_ours(high.seat):
        yield Claim(Kind.TAKES_IT_OVER, seats=(high.seat,), number=high.amount)
    if high and high.amount == amount:
        yield Claim(Kind.EQUALS, number=amount)
    if _OFTEN_HELD <= value.own_bid < 1 - _LIKELY:
        yield Claim(Kind.LIKELY_OUTBID, chance=1 - value.own_bid)
    cheapest = next(each for each in view.legal_actions if each is not PASS)
    if is_dealer and rules.auction == "one-round" and value.action is cheapest:
        yield Claim(Kind.HIGH_ENOUGH)
    if value.own_bid >= _OFTEN_HELD:
        yield from sure_points(reading)


def _would_win(reading: Reading, seat: int, amount: int) -> bool:
    rules = reading.rules
    return reading.need(rules.side_of(seat)) <= rules.stake(amount)


def _passing(reading: Reading, tried: ActionValue | None) -> Iterator[Claim]:
    view, high = reading.view, reading.view.bid
    if high and len(view.legal_actions) == 1:
        yield Claim(Kind.NO_BID_LEFT, seats=(high.seat,))
        return
    if high and reading.is_ours(high.seat):
        yield Claim(Kind.PARTNER_HAS_IT, seats=(high.seat,), number=high.amount)
    if all(card.rank not in (ACE, KING, JACK) for card in view.hand):
        yield Claim(Kind.NO_TOP_CARDS)
    elif reading.trumps:
        yield Claim(Kind.BEST_SUIT, notable(reading), suit=reading.trump)
    else:
        yield holding(reading)
    if tried and tried.own_bid_made < _SAFE:
        yield from shortfall(reading.rules, tried)


def _notes_on_a_pass(reading: Reading, value: ActionValue) -> Iterator[Claim]:
    view, high = reading.view, reading.view.bid
    is_settled = reading.seat == view.dealer and reading.rules.auction == "one-round"
    if high and is_settled and not reading.is_ours(high.seat) and value.bid_made < 2 / 3:
        yield Claim(Kind.BID_FAILS, seats=(high.seat,), chance=1 - value.bid_made)
    is_next = reading.rules.after(reading.seat) == view.dealer
    if high is None and is_next and reading.rules.all_pass == "stuck":
        yield Claim(Kind.DEALER_WILL_BE_STUCK)


def _naming(reading: Reading, weighed: Weighed) -> Reason:
    chance = weighed.value.bid_made
    made = Claim(Kind.OUR_BID_IS_MADE if chance > _SLIM else Kind.LONG_SHOT, chance=chance)
    notes = chain(estimates.outcome(reading, weighed), sure_points(reading))
    main = (holding(reading, suit_is_named=True), made)
    despite = made.chance < 1 - _LIKELY
    return Reason(weighed.value.action, reading.trump, main, tuple(islice(notes, 1)), despite)
