"""A day's deals, from the date alone. The method never changes, and so it asks no bot."""

from datetime import date
from functools import lru_cache
from itertools import count

from allfours.core.cards import ACE, JACK, KING, QUEEN, Card, Suit
from allfours.core.rules import Rules
from allfours.core.shuffling import shuffled
from allfours.core.state import State
from allfours.core.view import View
from allfours.present.replay.deals import Deal

GAMES = ("all-fours", "trinidad", "setback", "ten-point", "smear", "pedro", "pidro")
BOTS = "strong"
_SPEAKS = (1, 0, 2, 1, 3)
"""In each deal, how many places after the dealer the player sits."""
_HONOURS = {ACE: 3, KING: 2, QUEEN: 1, JACK: 1}


@lru_cache(maxsize=256)
def deal_of(day: date, game: str, number: int) -> Deal:
    """`number` is from 1."""
    rules, secret = Rules.preset(game), f"daily/{day.isoformat()}/{game}/{number}".encode()
    dealer, scores = -_SPEAKS[number - 1] % rules.players, (0,) * rules.sides
    packs = (shuffled(secret, attempt, rules.pack) for attempt in count(1))
    deals = (Deal(rules, dealer, scores, pack, 0, BOTS, BOTS) for pack in packs)
    has_a_choice = _is_worth_a_bid if rules.trump == "bid" else _has_a_jack_to_fight_for
    return next(deal for deal in deals if has_a_choice(deal.dealt()))


def _has_a_jack_to_fight_for(dealt: State) -> bool:
    """The player holds the jack of the turned suit or a card above it, but is not sure of all."""
    suit = View.of(dealt, 0).turned[-1].suit
    ranks = [card.rank for card in dealt.hands[0] if card.suit is suit]
    is_dealt = any(Card.of(JACK, suit) in hand for hand in dealt.hands)
    return is_dealt and 2 <= len(ranks) <= 3 and max(ranks) >= JACK


def _is_worth_a_bid(dealt: State) -> bool:
    """Their best suit is good enough to bid on, and too weak to play itself."""

    def strength(suit: Suit) -> int:
        return sum(1 + _HONOURS.get(card.rank, 0) for card in dealt.hands[0] if card.suit is suit)

    extra = (dealt.rules.hand_size - 6) // 3
    return 6 + extra <= max(map(strength, Suit)) <= 9 + extra
