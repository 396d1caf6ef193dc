"""What each kind of claim must mean, checked with the referee alone.

Whatever is claimed as sure is played out in several deals that fit the view, with the other sides
taking the trick whenever they can. Nothing here calls the code that makes the claims.
"""
# ruff: noqa: PT018

import random
import re
from functools import cached_property

from allfours import View, imagine
from allfours.analysis.grading import is_worse, loses_chances
from allfours.analysis.reasons.claims import Kind
from allfours.analysis.reasons.voice import Voice
from allfours.core import referee
from allfours.core.actions import BEG, GIVE, MOON, PASS, RUN, STAND
from allfours.core.cards import ACE, JACK, KING, TEN, Card
from allfours.core.events import Called, Counted, Played, Reason, Scored, TrickWon
from allfours.core.hidden import hidden_hands
from allfours.core.rules.points import KICKS
from allfours.core.state import Phase
from allfours.core.trump.bidding import amount_of

CHECKS = {}


def worlds_of(state, count):
    view = View.of(state, state.to_act)
    return [state, *(imagine(view, rng=random.Random(seed)) for seed in range(count - 1))]


def check_words(said):
    assert re.fullmatch(r"[A-Z][^{}_]+[\w♣♦♥♠]\.", said), said
    assert not re.search(r"\d\.\d|  | ,|None|zero|\b0 t", said), said


def check_reason(view, worlds, values, reason, end=None):
    """`end` is how the deal really ended, for a reason that is given with hindsight."""
    scene = Scene(view, worlds, values, reason, end)
    for claim in reason.claims:
        try:
            CHECKS[claim.kind](scene, claim)
        except AssertionError as error:
            error.add_note(f"{Voice(view).say(reason)}\n{claim}\n{view}")
            raise


class Scene:
    """One reason, with deals that fit the view that it was given for."""

    def __init__(self, view, worlds, values, reason, end):
        self.end = end
        self.view, self.worlds, self.values, self.reason = view, worlds, values, reason
        self.rules, self.action, self.trump = view.rules, reason.action, reason.trump
        self.ranking, self.side = view.rules.rankings[reason.trump], view.rules.side_of(view.seat)
        self.amount = amount_of(view.rules, reason.action)
        self.value = self.value_of(reason.action)
        self.trumps = [card for card in view.hand if card in self.ranking.trumps]
        self.kept = [card for card in view.hand if card not in (*(reason.throw or ()), self.action)]
        self.plays = (*view.trick, Played(view.seat, self.action))

    def value_of(self, action):
        return next((value for value in self.values if value.action == action), None)

    def ours(self, seat):
        return self.rules.side_of(seat) == self.side

    def need(self, seat):
        return self.rules.target - self.view.scores[self.rules.side_of(seat)]

    def suit(self, card):
        return self.ranking.suit_of[card]

    @property
    def best(self):
        return self.ranking.winning_play(self.view.trick)

    @property
    def takes(self):
        return self.ranking.winning_play(self.plays).card is self.action

    @property
    def pips(self):
        return sum(play.card.pips for play in self.plays)

    @property
    def has_game(self):
        return any(point.kind == "pips" for point in self.rules.point_row)

    def played_out(self, state, rng):
        """A bid is played in the reason's suit, if it stands."""
        state = referee.advance(state, self.action)
        while state.to_act is not None:
            legal = referee.legal_actions(state)
            if state.phase is Phase.PLAY and state.trump is None:
                wanted = [card for card in legal if card.suit is self.trump]
            elif state.phase is Phase.PLAY and state.trick and not self.ours(state.to_act):
                best = state.ranking.winning_play(state.trick).card
                wanted = [card for card in legal if state.ranking.beats(card, best)]
            elif state.phase is Phase.DISCARD and state.to_act == self.view.seat:
                wanted = [each for each in legal if each.card not in self.trumps]
            else:
                wanted = [a for a in legal if a in (PASS, GIVE, f"trump {self.trump}")]
            state = referee.advance(state, rng.choice(wanted or legal))
        return state

    @cached_property
    def ends(self):
        return [self.played_out(world, random.Random(at)) for at, world in enumerate(self.worlds)]

    @property
    def tricks(self):
        """How the trick on the table ends in each deal."""
        number = len(self.view.tricks)
        return [[e for e in end.events if isinstance(e, TrickWon)][number] for end in self.ends]

    @property
    def is_sure(self):
        return all(self.ours(trick.seat) for trick in self.tricks)

    def always_scores(self, name):
        return all(
            any(p.side == self.side and p.reason in (name, f"Hang {name.lower()}") for p in points)
            for points in ([e for e in end.events if isinstance(e, Scored)] for end in self.ends)
        )

    def may_hold(self, seat, card):
        hand = hidden_hands(self.view)[seat]
        is_free = hand.unknown and card in self.view.unseen and self.suit(card) not in hand.voids
        return seat != self.view.seat and (card in hand.known or bool(is_free))

    def rivals_may_hold(self, card):
        return any(self.may_hold(s, card) for s in range(self.rules.players) if not self.ours(s))

    def is_to_play(self, seat):
        return all(play.seat != seat for play in self.plays)

    def may_beat(self, seat):
        best = self.ranking.winning_play(self.plays).card
        beaters = (card for card in self.rules.pack if self.ranking.beats(card, best))
        return self.is_to_play(seat) and any(self.may_hold(seat, card) for card in beaters)

    def above(self, card):
        """What any other seat may hold, or the stock shows, higher in the card's suit."""
        return {
            other
            for other in self.rules.pack
            if self.suit(other) is self.suit(card) and self.ranking.beats(other, card)
            if other is self.view.stock_top
            or any(self.may_hold(seat, other) for seat in range(self.rules.players))
        }

    def scores(self, card):
        """Whether capturing it earns a point, however the deal goes."""
        row = [point for point in self.rules.point_row if not point.to_holder]
        if any(point.card(self.trump) is card for point in row):
            return True
        return any(point.kind == "lowest" for point in row) and self.is_low(card)

    def is_low(self, card):
        return all(
            any(isinstance(e, Scored) and e.reason == "Low" and e.card is card for e in end.events)
            for end in self.ends
        )

    def on_table(self, claim, place=0):
        return Played(claim.seats[0], claim.cards[place]) in self.view.trick

    def is_best(self, claim, place=0):
        return Played(claim.seats[0], claim.cards[place]) == self.best

    def chance_of(self, name):
        return self.value.taken[[point.name for point in self.rules.point_row].index(name)]


def check(*kinds):
    def register(function):
        CHECKS.update(dict.fromkeys(kinds, function))
        return function

    return register


@check(Kind.WINS, Kind.UNBEATABLE, Kind.TAKES_THE_LEAD)
def _(at, claim):
    assert all(trick.seat == at.view.seat for trick in at.tricks)
    assert claim.kind is not Kind.TAKES_THE_LEAD or at.kept


@check(Kind.SECURES)
def _(at, claim):
    assert at.takes and at.is_sure and at.rules.has_partners


@check(Kind.BEATS, Kind.TRUMPS, Kind.OVERTRUMPS, Kind.OVERTAKES)
def _(at, claim):
    assert at.takes and at.is_best(claim)
    is_trump = [at.suit(c) is at.trump for c in (at.view.trick[0].card, at.best.card, at.action)]
    assert claim.kind is not Kind.TRUMPS or is_trump == [False, False, True]
    assert claim.kind is not Kind.OVERTRUMPS or is_trump == [False, True, True]
    assert claim.kind is not Kind.OVERTAKES or at.ours(claim.seats[0])


@check(Kind.HANGS, Kind.CAPTURES, Kind.GOES_AFTER, Kind.COVERS)
def _(at, claim):
    assert at.takes and at.on_table(claim) and at.scores(claim.cards[0])
    assert at.ours(claim.seats[0]) == (claim.kind is Kind.COVERS)
    assert claim.kind in (Kind.GOES_AFTER, Kind.COVERS) or at.is_sure
    assert claim.kind is not Kind.HANGS or claim.cards[0] is Card.of(JACK, at.trump)


@check(Kind.BRINGS_HOME)
def _(at, claim):
    assert claim.cards == (at.action,) and at.scores(at.action) and at.is_sure


@check(Kind.TRIES_HOME, Kind.RUNS_THE_RISK, Kind.CAN_BE_BEATEN, Kind.LEAVES_IT_OPEN)
def _(at, claim):
    assert at.takes and claim.seats
    assert all(at.may_beat(seat) and not at.ours(seat) for seat in claim.seats)
    assert claim.kind in (Kind.CAN_BE_BEATEN, Kind.LEAVES_IT_OPEN) or at.scores(at.action)


@check(Kind.BANKS, Kind.PLAYS_FOR)
def _(at, claim):
    assert at.has_game and at.takes and claim.number == at.pips
    assert claim.kind is Kind.PLAYS_FOR or at.is_sure


@check(Kind.WINS_THE_DRAW, Kind.LEAVES_THE_DRAW, Kind.STOCK_SHOWS)
def _(at, claim):
    assert claim.cards[0] is at.worlds[0].stock[0] and at.rules.trump == "stock"
    assert claim.kind is not Kind.WINS_THE_DRAW or at.is_sure
    assert claim.kind is not Kind.LEAVES_THE_DRAW or at.tricks[0].seat == claim.seats[0]


@check(Kind.FEEDS_PRIZE, Kind.TRUSTS_PRIZE, Kind.GIVES_PRIZE)
def _(at, claim):
    assert claim.cards[0] is at.action and at.scores(at.action)
    assert at.is_best(claim, 1) and not at.takes
    assert at.ours(claim.seats[0]) != (claim.kind is Kind.GIVES_PRIZE)
    assert claim.kind is not Kind.FEEDS_PRIZE or at.is_sure


@check(Kind.FEEDS, Kind.TRUSTS, Kind.GIVES_PIPS)
def _(at, claim):
    assert at.has_game and claim.number == at.action.pips > 0
    assert at.is_best(claim) and not at.takes
    assert at.ours(claim.seats[0]) != (claim.kind is Kind.GIVES_PIPS)
    assert claim.kind is not Kind.FEEDS or at.is_sure


@check(Kind.LEAVES, Kind.DUCKS)
def _(at, claim):
    assert at.is_best(claim) and not at.takes
    assert at.ours(claim.seats[0]) == (claim.kind is Kind.LEAVES)


@check(Kind.WASTED_UNDER)
def _(at, claim):
    assert at.is_best(claim) and not at.takes


@check(Kind.LEAVES_A_TRY, Kind.COUNTS_ON)
def _(at, claim):
    assert claim.seats and all(at.ours(seat) and at.may_beat(seat) for seat in claim.seats)
    assert not at.takes
    assert claim.kind is Kind.LEAVES_A_TRY or (at.has_game and claim.number == at.action.pips)


@check(Kind.DUCKS_EMPTY, Kind.WASTES)
def _(at, claim):
    assert not any((at.has_game and p.card.pips) or at.scores(p.card) for p in at.view.trick)
    assert claim.kind is Kind.WASTES or not at.takes


@check(Kind.GIVES_NOTHING, Kind.GIVES_LITTLE, Kind.CHEAP_LEAD, Kind.SMALL_STAKE, Kind.CHEAP_TRUMP)
def _(at, claim):
    assert claim.number == at.action.pips * at.has_game <= 3 and not at.scores(at.action)
    assert bool(claim.number) == (claim.kind in (Kind.GIVES_LITTLE, Kind.SMALL_STAKE))
    assert bool(at.view.trick) == (claim.kind in (Kind.GIVES_NOTHING, Kind.GIVES_LITTLE))
    assert claim.kind is not Kind.CHEAP_TRUMP or at.action in at.trumps


@check(Kind.MISSES)
def _(at, claim):
    assert at.on_table(claim) and at.scores(claim.cards[0]) and not at.ours(claim.seats[0])
    assert not any(at.ours(trick.seat) for trick in at.tricks)


@check(Kind.MAKES_TRUMP)
def _(at, claim):
    assert at.view.trump is None and at.ends[0].trump is claim.suit


@check(Kind.DRAWS_TRUMPS, Kind.CLEARS_THE_WAY, Kind.FISHES)
def _(at, claim):
    assert not at.view.trick and at.action in at.trumps
    assert any(map(at.rivals_may_hold, at.ranking.trumps))
    if claim.kind is Kind.CLEARS_THE_WAY:
        assert claim.cards[0] in at.kept and at.scores(claim.cards[0]) and at.above(claim.cards[0])
    elif claim.kind is Kind.FISHES:
        assert at.rivals_may_hold(claim.cards[0]) and at.ranking.beats(at.action, claim.cards[0])


@check(Kind.LOSES_ONLY_TO)
def _(at, claim):
    assert at.action in at.trumps
    assert set(claim.cards) == set(filter(at.rivals_may_hold, at.above(at.action)))


@check(Kind.BEST_OF_SUIT, Kind.ONLY_A_TRUMP, Kind.NEAR_THE_TOP)
def _(at, claim):
    assert at.above(at.action) <= set(claim.cards) and at.action not in at.trumps
    assert claim.suit in (None, at.action.suit)
    assert all(card.suit is claim.suit and card.rank > at.action.rank for card in claim.cards)


@check(Kind.TRIES_TO_CASH, Kind.STAKES)
def _(at, claim):
    assert at.has_game and claim.number == at.action.pips and not at.view.trick


@check(Kind.KEEPS_PRIZE, Kind.KEEPS_TEN, Kind.KEEPS, Kind.KEEPS_BEST)
def _(at, claim):
    (card,) = claim.cards
    assert card in at.kept and card in at.view.legal_actions
    assert claim.kind is not Kind.KEEPS_PRIZE or at.scores(card)
    assert claim.kind is not Kind.KEEPS_TEN or (card.rank == TEN and at.has_game)
    assert claim.kind is not Kind.KEEPS_BEST or (card.suit is claim.suit and not at.above(card))


@check(Kind.KEEPS_CATCHER)
def _(at, claim):
    catcher, prize = claim.cards
    assert catcher in at.kept and at.ranking.beats(catcher, prize)
    assert at.rivals_may_hold(prize) and at.scores(prize)


@check(Kind.KEEPS_GUARD)
def _(at, claim):
    assert set(claim.cards) <= set(at.kept) & set(at.trumps) and at.scores(claim.cards[1])
    assert claim.cards[0] is not claim.cards[1]


@check(Kind.KEEPS_TRUMPS, Kind.KEEPS_LAST_TRUMP)
def _(at, claim):
    assert claim.number == len(at.trumps) and at.action not in at.trumps
    assert (claim.number == 1) == (claim.kind is Kind.KEEPS_LAST_TRUMP)


@check(Kind.FORCED)
def _(at, claim):
    assert at.view.legal_actions == (at.action,)


@check(Kind.CANNOT_BEAT, Kind.CANNOT_BEAT_IT)
def _(at, claim):
    assert at.is_best(claim)
    assert not any(at.ranking.beats(card, at.best.card) for card in at.view.legal_actions)


@check(Kind.PLAYS_LAST)
def _(at, claim):
    assert all(trick.plays[-1].seat == at.view.seat for trick in at.tricks)


@check(Kind.SHOWED_OUT)
def _(at, claim):
    for world in at.worlds:
        assert all(at.suit(card) is not claim.suit for s in claim.seats for card in world.hands[s])


@check(Kind.PARTNER_CAN_FEED)
def _(at, claim):
    assert at.is_sure and at.ours(claim.seats[0]) and at.may_hold(claim.seats[0], claim.cards[0])
    assert at.scores(claim.cards[0])


@check(Kind.LAST_OF_SUIT, Kind.LEFT_VOID)
def _(at, claim):
    assert all(at.suit(card) is not claim.suit for card in at.kept)
    assert any(at.suit(card) is claim.suit for card in at.view.hand)
    assert set(at.kept) & set(at.trumps)


@check(Kind.IS_WORTH)
def _(at, claim):
    assert any(play.card is claim.cards[0] for play in at.plays)
    assert (claim.cards[0], claim.number) in [
        (p.card(at.trump), p.worth) for p in at.rules.point_row
    ]


@check(Kind.MOON_STAKE)
def _(at, claim):
    assert at.action is MOON and claim.number == at.rules.target


@check(Kind.LOW_IS_HELD)
def _(at, claim):
    assert at.is_low(at.action) and at.rules.low == "holder" and at.always_scores("Low")


@check(Kind.SETTLES_GAME)
def _(at, claim):
    assert at.has_game and at.always_scores("Game")


@check(Kind.GAME_IS_GONE)
def _(at, claim):
    for end in at.ends:
        pips = next(event.pips for event in end.events if isinstance(event, Counted))
        assert pips[at.side] < max(pips)


@check(Kind.LEADS_FOR_GAME)
def _(at, claim):
    pips = list(at.view.pips)
    before = pips.pop(at.side)
    assert at.has_game and at.is_sure
    assert before <= claim.against == max(pips) < claim.number == before + at.tricks[0].pips


@check(Kind.MAKES_THE_BID, Kind.SETS_THE_BID)
def _(at, claim):
    is_set = claim.kind is Kind.SETS_THE_BID
    assert claim.number == at.view.bid.amount and at.ours(at.view.bid.seat) != is_set
    for end in at.ends:
        reasons = [event.reason for event in end.events if isinstance(event, Scored)]
        assert (Reason.SET_BACK in reasons) == is_set


@check(Kind.HOLDS, Kind.HOLDS_THERE, Kind.HOLDS_ONE, Kind.HOLDS_NONE)
def _(at, claim):
    assert claim.suit is at.trump and set(claim.cards) == set(at.trumps)
    assert bool(claim.cards) != (claim.kind is Kind.HOLDS_NONE)
    assert claim.kind is not Kind.HOLDS_ONE or len(claim.cards) == 1


@check(Kind.HOLDS_MANY, Kind.BEST_SUIT, Kind.OTHER_SUIT)
def _(at, claim):
    held = set(at.view.hand) & set(at.rules.rankings[claim.suit].trumps)
    assert claim.cards and set(claim.cards) <= held
    assert claim.kind is not Kind.HOLDS_MANY or claim.number == len(held)
    assert claim.kind is not Kind.OTHER_SUIT or claim.suit is not at.view.turned[-1].suit


@check(Kind.SURE_OF, Kind.GIFT_AND_POINTS)
def _(at, claim):
    if claim.kind is Kind.GIFT_AND_POINTS:
        at.ends = [end for end in at.ends if Called(at.view.dealer, GIVE) in end.events]
    assert claim.points and all(end.trump is at.trump for end in at.ends)
    assert all(map(at.always_scores, claim.points))


@check(Kind.NO_TOP_CARDS)
def _(at, claim):
    assert not {card.rank for card in at.view.hand} & {ACE, KING, JACK}


@check(Kind.GAME_CARDS)
def _(at, claim):
    assert at.has_game and all(card in at.view.hand and card.pips for card in claim.cards)


@check(Kind.GIFT_OR_RUN, Kind.NO_GIFT)
def _(at, claim):
    assert at.action is BEG
    answers = referee.legal_actions(referee.advance(at.worlds[0], BEG))
    assert at.rules.give_needs_trump or (GIVE in answers) == (claim.kind is Kind.GIFT_OR_RUN)


@check(Kind.GIFT_PUTS, Kind.GIFT_WOULD_PUT, Kind.GIFT_WOULD_LOSE)
def _(at, claim):
    (seat,) = claim.seats
    assert at.action is (GIVE if claim.kind is Kind.GIFT_PUTS else RUN) and not at.ours(seat)
    if claim.kind is Kind.GIFT_WOULD_LOSE:
        assert at.need(seat) == 1
    else:
        assert claim.number == at.rules.target - at.need(seat) + 1 < at.rules.target


@check(Kind.KICK_COULD_LOSE, Kind.KICK_COULD_WIN, Kind.KICKS_AGAIN)
def _(at, claim):
    most = max(KICKS[at.rules.kick].get(card.rank, 0) for card in at.view.unseen)
    assert most >= (1 if claim.kind is Kind.KICKS_AGAIN else at.need(at.view.dealer))
    assert at.action is (RUN if claim.kind is Kind.KICK_COULD_WIN else STAND)


@check(Kind.PARTNER_HAS_IT, Kind.TAKES_IT_OVER, Kind.NO_BID_LEFT, Kind.THEIR_BID_WINS)
def _(at, claim):
    seat, amount = at.view.bid.seat, at.view.bid.amount
    assert claim.seats == (seat,)
    if claim.kind is Kind.NO_BID_LEFT:
        assert at.view.legal_actions == (PASS,)
    elif claim.kind is Kind.THEIR_BID_WINS:
        worth = at.rules.target if at.rules.is_moon(amount) else amount
        assert not at.ours(seat) and at.need(seat) <= worth and amount == claim.number
    else:
        assert at.ours(seat) and claim.number == amount
        assert (at.action is PASS) == (claim.kind is Kind.PARTNER_HAS_IT)


@check(Kind.STUCK)
def _(at, claim):
    assert at.view.bid is None and PASS not in at.view.legal_actions


@check(Kind.DEALER_WILL_BE_STUCK)
def _(at, claim):
    after = referee.advance(at.worlds[0], PASS)
    assert after.to_act == at.view.dealer and PASS not in referee.legal_actions(after)


@check(Kind.EQUALS)
def _(at, claim):
    assert at.view.seat == at.view.dealer and claim.number == at.view.bid.amount == at.amount


@check(Kind.HIGH_ENOUGH)
def _(at, claim):
    after = referee.advance(at.worlds[0], at.action)
    assert after.phase is not Phase.BID and after.to_act == at.view.seat


@check(Kind.BID_WINS, Kind.ONLY_A_BID_WINS)
def _(at, claim):
    assert at.need(at.view.seat) <= (at.rules.target if at.action is MOON else at.amount)
    assert claim.kind is Kind.BID_WINS or at.rules.going_out == "bidder-only"


@check(Kind.LEAST_OPEN, Kind.BIDS_LEAST, Kind.JUMPS)
def _(at, claim):
    legal = referee.legal_actions(at.worlds[0])
    assert claim.number == min(amount_of(at.rules, each) for each in legal if each is not PASS)
    above = (at.amount or 0) - claim.number
    assert claim.kind is (
        Kind.JUMPS if above > 0 else Kind.LEAST_OPEN if above else Kind.BIDS_LEAST
    )


@check(Kind.HELD_TRUMPS, Kind.HELD_NO_TRUMP, Kind.SHOWN_SINCE, Kind.NONE_SHOWN_SINCE)
def _(at, claim):
    held = set(at.view.hand) & set(at.rules.rankings[claim.suit].trumps)
    assert bool(claim.cards) == (claim.kind in (Kind.HELD_TRUMPS, Kind.SHOWN_SINCE))
    if claim.kind in (Kind.HELD_TRUMPS, Kind.HELD_NO_TRUMP):
        assert claim.suit is at.end.trump and set(claim.cards) == held
    else:
        assert claim.suit is at.view.turned[-1].suit
        assert set(claim.cards) == held - set(View.of(at.end, None).unseen)


@check(Kind.HAND_UNSHOWN, Kind.SUIT_UNTOLD)
def _(at, claim):
    end = View.of(at.end, None)
    if claim.kind is Kind.HAND_UNSHOWN:
        assert not end.all(Played)
    else:
        assert at.amount and (end.bid.seat != at.view.seat or at.rules.kitty)


@check(Kind.THROWS_NOTHING, Kind.THROWS_NO_POINT)
def _(at, claim):
    thrown, trumps = at.reason.throw, at.ranking.trumps
    if claim.kind is Kind.THROWS_NOTHING:
        assert not any(card.pips or card in trumps for card in thrown)
    named = {point.card(at.trump) for point in at.rules.point_row}
    assert thrown and not set(thrown) & {*named, trumps[0], trumps[-1]}


@check(Kind.LEFT_WITH, Kind.LEFT_WITH_TRUMPS, Kind.LEFT_WITH_PLAIN)
def _(at, claim):
    assert claim.number == len(set(at.kept) & set(at.trumps))
    is_dead = at.rules.follow == "trumps-only" and not claim.cards
    assert is_dead or set(claim.cards) == set(at.kept) - set(at.trumps)
    assert bool(claim.cards) != (claim.kind is Kind.LEFT_WITH_TRUMPS)


@check(Kind.DRAWS)
def _(at, claim):
    assert claim.number == 6 - len(at.kept) > 0 and at.rules.draw == "choose"
    assert at.view.stock_size >= 6 * (at.rules.players - 1) + claim.number


@check(Kind.NEEDS, Kind.THEY_NEED)
def _(at, claim):
    (seat,) = claim.seats or [at.view.seat]
    assert claim.number == at.need(seat) <= 2 and at.ours(seat) == (claim.kind is Kind.NEEDS)


@check(Kind.HIGH_WINS, Kind.FORCED_WIN)
def _(at, claim):
    assert all(end.result and end.result.side == at.side for end in at.ends)
    assert claim.kind is Kind.FORCED_WIN or {end.result.point.reason for end in at.ends} == {"High"}


@check(Kind.TAKES, Kind.COMES_HOME, Kind.IMPROVES, Kind.IMPROVES_HOME)
def _(at, claim):
    (name,) = claim.points
    place = [point.name for point in at.rules.point_row].index(name)
    assert claim.chance == at.chance_of(name)
    card = at.rules.point_row[place].card(at.trump)
    assert (card in at.view.hand) == (claim.kind in (Kind.COMES_HOME, Kind.IMPROVES_HOME))
    if claim.kind in (Kind.IMPROVES, Kind.IMPROVES_HOME):
        assert any(value.taken[place] < claim.chance for value in at.values)


@check(Kind.MAKES_IT, Kind.LONG_SHOT)
def _(at, claim):
    assert claim.chance == (at.value.own_bid_made if at.amount else at.value.bid_made)
    assert claim.kind is Kind.MAKES_IT or claim.chance < 0.1


@check(Kind.OUTBID, Kind.LIKELY_OUTBID)
def _(at, claim):
    assert claim.chance == 1 - at.value.own_bid > 0.5


@check(Kind.WOULD_MAKE, Kind.HOPELESS)
def _(at, claim):
    figures = [(amount_of(at.rules, value.action), value.own_bid_made) for value in at.values]
    assert (claim.number, claim.chance) in figures
    assert claim.kind is Kind.WOULD_MAKE or claim.chance < 0.1


@check(Kind.OUR_BID_IS_MADE, Kind.IMPROVES_BID, Kind.BID_FAILS, Kind.IMPROVES_SET)
def _(at, claim):
    bid = at.view.bid
    if claim.kind in (Kind.OUR_BID_IS_MADE, Kind.IMPROVES_BID):
        assert at.ours(bid.seat) and claim.chance == at.value.bid_made
    else:
        assert not at.ours(bid.seat)
        assert (claim.seats, claim.chance) == ((bid.seat,), 1 - at.value.bid_made)


@check(Kind.ALWAYS_WON, Kind.ALL_BUT_LOST, Kind.ALL_BUT_WON)
def _(at, claim):
    least, most = {Kind.ALWAYS_WON: (1, 1), Kind.ALL_BUT_LOST: (0, 0.05)}.get(claim.kind, (0.9, 1))
    assert least <= at.value.chance <= most


@check(Kind.NO_BETTER_SUIT)
def _(at, claim):
    assert at.value.bid_made == max(value.bid_made for value in at.values)


@check(Kind.NO_BETTER, Kind.SET_EVENS)
def _(at, claim):
    assert not loses_chances(at.value_of(claim.other))
    if claim.kind is Kind.SET_EVENS:
        assert at.action is PASS and claim.margin == at.value.points_for > 0
        assert claim.number == at.rules.stake(amount_of(at.rules, claim.other))


@check(Kind.SET_OUTWEIGHS, Kind.SCORES_MORE, Kind.CONCEDES, Kind.WINS_MORE)
@check(Kind.CONCEDES_NEAR, Kind.WINS_MORE_NEAR)
def _(at, claim):
    """An objection sets its own action against the best."""
    advised = at.values[0] if claim.other == at.action else at.value
    other = at.value_of(claim.other)
    assert is_worse(other) and not is_worse(advised)
    if claim.kind in (Kind.SET_OUTWEIGHS, Kind.SCORES_MORE):
        assert claim.margin == advised.points_for - other.points_for > 0
    elif claim.kind in (Kind.CONCEDES, Kind.CONCEDES_NEAR):
        each = other.points_against - advised.points_against
        assert claim.margin == each * (at.rules.sides - 1) > 0
    else:
        assert other.chance < at.values[0].chance
    if claim.kind is Kind.SET_OUTWEIGHS:
        assert claim.number == at.rules.stake(amount_of(at.rules, claim.other))
    if claim.seats:
        assert not at.ours(claim.seats[0])
        assert 0 < claim.number == at.need(claim.seats[0]) <= at.rules.total_points
