"""Which cards may be played, and who wins a trick."""

from collections.abc import Callable
from functools import cache, partial

from allfours.core import scoring
from allfours.core.cards import Action, Card, Cards, Suit
from allfours.core.events import Events, Played, Trick, TrickWon, TrumpMade
from allfours.core.rules import Rules
from allfours.core.rules.ranking import Ranking
from allfours.core.state import State
from allfours.core.trump import drawing
from allfours.core.turns import ask_for_card

# Each is made once, since playing a card is what a simulation does most.
_played = cache(Played)
_state: Callable[[tuple[object, ...]], State] = partial(tuple.__new__, State)
"""In half the time that `State` itself takes."""


def suit_to_lead(rules: Rules, events: Events, trump: Suit | None) -> Suit | None:
    """The suit that the next leader must lead, if they hold it."""
    if not (rules.trump_opens or rules.lead_back):
        return None
    last = next((event for event in reversed(events) if type(event) is TrickWon), None)
    if last is None:
        return trump if rules.trump_opens else None
    suit_of = rules.rankings[trump].suit_of
    led = suit_of[last.plays[0].card]
    trumped = led is not trump and any(suit_of[play.card] is trump for play in last.plays)
    return led if rules.lead_back and trumped else None


def playable(
    rules: Rules, hand: Cards, trick: Trick, trump: Suit | None, must_lead: Suit | None = None
) -> Cards:
    ranking, follow = rules.rankings[trump], rules.follow
    if follow == "trumps-only":
        return _among(hand, ranking.suits[trump])
    if not trick:
        return (must_lead and _among(hand, ranking.suits[must_lead])) or hand
    led, allowed = ranking.suit_of[trick[0].card], hand
    if not ranking.suits[led].isdisjoint(hand):
        if led is trump or follow == "suit":
            allowed = _among(hand, ranking.suits[led])
        elif follow == "suit-or-trump":
            allowed = _among(hand, ranking.suits_or_trumps[led])
    if not rules.undertrump and led is not trump and len(trick) > 1:
        return _without_undertrumps(allowed, hand, ranking.winning_play(trick).card, ranking)
    return allowed


def _among(hand: Cards, cards: frozenset[Card]) -> Cards:
    return (*filter(cards.__contains__, hand),)


def _without_undertrumps(allowed: Cards, hand: Cards, best: Card, ranking: Ranking) -> Cards:
    trumps = ranking.suits[ranking.trump]
    if best not in trumps or trumps.issuperset(hand):
        return allowed
    return tuple([card for card in allowed if card not in trumps or ranking.beats(card, best)])


def legal_cards(state: State, seat: int) -> Cards:
    rules, trick, trump = state.rules, state.trick, state.trump
    must_lead = None if trick else suit_to_lead(rules, state.events, trump)
    return playable(rules, state.hands[seat], trick, trump, must_lead)


def objection(rules: Rules, hand: Cards, trick: Trick, trump: Suit | None, card: Card) -> str:
    """Why this card, which is in the hand but not playable, is refused."""
    ranking = rules.rankings[trump]
    suit_of = ranking.suit_of
    if rules.follow == "trumps-only":
        return "Only trumps are played in this game"
    if not trick:
        if rules.lead_back:
            return "You won by trumping, so you must lead the suit that you trumped"
        return "The first lead must be a trump"
    led = suit_of[trick[0].card]
    may_trump = rules.follow != "suit" and led is not trump
    if suit_of[card] is trump and (may_trump or not any(suit_of[held] is led for held in hand)):
        best = ranking.winning_play(trick).card
        return f"You may not undertrump the {best.label} unless you hold nothing but trumps"
    can_trump = may_trump and any(suit_of[c] is trump for c in playable(rules, hand, trick, trump))
    if led is trump and all(held.suit is not led for held in hand):
        stray = next(held for held in hand if suit_of[held] is led)
        return f"The {stray.label} is a trump, so you must play a trump"
    alternative = " or a trump" if can_trump else ""
    if card.suit is led:
        return f"The {card.label} is a trump, so you must play another {led.singular}"
    return f"You hold a {led.singular}, so you must play one{alternative}"


def play_card(state: State, seat: int, card: Action) -> State:
    assert isinstance(card, Card)
    rules, dealer, scores, phase, _, hands, stock, trump, trick, events, previous = state
    held, hand = [*hands], [*hands[seat]]
    hand.remove(card)
    held[seat] = (*hand,)
    hands = (*held,)
    play = _played(seat, card)
    trick += (play,)
    events += (play,)
    if trump is None:
        trump = card.suit
        events += (TrumpMade(trump),)
    is_short = rules.has_short_tricks
    if is_short or len(trick) < rules.players:
        seat = (seat + 1) % rules.players
        state = _state(
            (rules, dealer, scores, phase, seat, hands, stock, trump, trick, events, previous)
        )
        return ask_for_card(state, seat) if is_short else state

    seat = rules.rankings[trump].winning_play(trick).seat
    events += (TrickWon(seat, trick),)
    state = _state((rules, dealer, scores, phase, seat, hands, stock, trump, (), events, previous))
    if rules.trump == "stock" and stock:
        return drawing.draw(state, seat)
    return state if hands[seat] else scoring.count(state)
