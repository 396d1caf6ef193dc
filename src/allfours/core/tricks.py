"""Which cards may be played, and who wins a trick."""

from allfours.core import drawing, scoring
from allfours.core.cards import JACK, PACK, Action, Card, Cards, Suit
from allfours.core.events import Played, Trick, TrickWon, TrumpMade
from allfours.core.rules import Rules
from allfours.core.state import State

# Made once, since playing a card is what a simulation does most.
_PLAYS = [tuple(Played(seat, card) for card in PACK) for seat in range(6)]


def beats(card: Card, best: Card, trump: Suit | None) -> bool:
    """Whether `card` takes the trick from `best`, the card that is winning it."""
    return card.rank > best.rank if card.suit is best.suit else card.suit is trump


def winning_play(trick: Trick, trump: Suit | None) -> Played:
    best = trick[0]
    for play in trick[1:]:
        if beats(play.card, best.card, trump):
            best = play
    return best


def hangs_jack(rules: Rules, trick: TrickWon, trump: Suit | None) -> bool:
    """Whether the trick captures the jack of trumps from another side."""
    for play in trick.plays:
        if play.card.rank == JACK and play.card.suit is trump:
            return rules.side_of(play.seat) != rules.side_of(trick.seat)
    return False


def undertrumps(card: Card, trick: Trick, trump: Suit | None) -> bool:
    """Whether `card` is a losing trump on a plain lead."""
    return (
        card.suit is trump
        and trick[0].card.suit is not trump
        and not beats(card, winning_play(trick, trump).card, trump)
    )


def playable(rules: Rules, hand: Cards, trick: Trick, trump: Suit | None) -> Cards:
    if not trick:
        return hand
    led = trick[0].card.suit
    allowed = [card for card in hand if card.suit is led]
    if not allowed:
        allowed = list(hand)
    elif rules.follow == "suit-or-trump":
        allowed = [card for card in hand if card.suit is led or card.suit is trump]
    if not rules.undertrump and any(card.suit is not trump for card in hand):
        allowed = [card for card in allowed if not undertrumps(card, trick, trump)]
    return tuple(allowed)


def legal_cards(state: State, seat: int) -> Cards:
    return playable(state.rules, state.hands[seat], state.trick, state.trump)


def objection(rules: Rules, hand: Cards, trick: Trick, trump: Suit | None, card: Card) -> str:
    """Why this card, which is in the hand but not playable, is refused."""
    led = trick[0].card.suit
    may_trump = rules.follow == "suit-or-trump" and led is not trump
    if card.suit is trump and (may_trump or not any(held.suit is led for held in hand)):
        best = winning_play(trick, trump).card
        return f"You may not undertrump the {best.label} unless you hold nothing but trumps"
    can_trump = may_trump and any(c.suit is trump for c in playable(rules, hand, trick, trump))
    alternative = " or a trump" if can_trump else ""
    return f"You hold a {led.singular}, so you must play one{alternative}"


def play_card(state: State, seat: int, card: Action) -> State:
    assert isinstance(card, Card)
    rules, dealer, scores, phase, _, hands, stock, trump, trick, events, previous = state
    hand = hands[seat]
    place = hand.index(card)
    hands = (*hands[:seat], hand[:place] + hand[place + 1 :], *hands[seat + 1 :])
    play = _PLAYS[seat][card.number]
    trick += (play,)
    events += (play,)
    if trump is None:
        trump = card.suit
        events += (TrumpMade(trump),)
    if len(trick) < rules.players:
        seat = (seat + 1) % rules.players
        return State(
            rules, dealer, scores, phase, seat, hands, stock, trump, trick, events, previous
        )

    seat = winning_play(trick, trump).seat
    events += (TrickWon(seat, trick),)
    state = State(rules, dealer, scores, phase, seat, hands, stock, trump, (), events, previous)
    if rules.trump == "stock" and stock:
        return drawing.draw(state, seat)
    return state if hands[seat] else scoring.count(state)
