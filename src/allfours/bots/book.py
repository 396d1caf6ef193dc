"""`book`: a Setback player who follows the usual advice and nothing else. A test opponent.

It bids what its best suit holds and leaves its partner's bid alone. It pitches its top trump,
draws trumps from the top, feeds a partner's sure trick and trumps in to save a point.
It shares no judgement with the levels, so that it is a fair test of them.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

from allfours.bots.base import require_turn
from allfours.core.actions import NAME_TRUMP, PASS, Bid
from allfours.core.cards import ACE, JACK, KING, QUEEN, TEN, Action, Card, Cards, Suit
from allfours.core.events import Played, Trick
from allfours.core.rules import Rules
from allfours.core.state import Phase
from allfours.core.view import View

GAMES = "Setback and the other games of four points with a bid, without the wider Pitch rules"
POINT = 20
"""In pips."""
PRIZE = 10
"""A card or a trick that is worth this much is worth a trump."""
_LOW = {2: POINT, 3: 14, 4: PRIZE}
"""What a small trump is worth, by its rank, where Low goes to the taker and none lower is seen."""
_BIDS: tuple[tuple[int, set[int], int], ...] = (
    (4, {ACE, KING, JACK}, 4),
    (4, {ACE, JACK, 2}, 4),
    (3, {ACE, JACK}, 3),
    (3, {ACE, KING}, 3),
    (3, {ACE, QUEEN, 2}, 3),
    (3, {ACE}, 4),
    (3, {KING, JACK}, 4),
    (2, {ACE}, 2),
    (2, {KING}, 3),
    (2, {QUEEN, JACK}, 3),
    (2, set(), 4),
    (1, {ACE}, 1),
    (1, {KING}, 2),
)
"""Best first: a bid, the ranks that it takes, and how many trumps in all."""


def knows(rules: Rules) -> bool:
    is_plain = not (rules.has_exchange or rules.moon or rules.follow == "trumps-only")
    return rules.trump == "bid" and rules.points == "four" and is_plain


class BookPlayer:
    def __init__(self, seed: int) -> None:
        """The book leaves nothing to chance."""

    def choose(self, view: View) -> Action:
        require_turn(view)
        assert view.seat is not None
        if view.phase is Phase.BID:
            return _bid(view, view.seat)
        if view.phase is Phase.NAME_TRUMP:
            return NAME_TRUMP[best_suit(view.hand)]
        assert view.bid
        gone = {play.card for play in view.all(Played)}
        book = card_play(view.rules, view.trump or best_suit(view.hand), view.bid.seat)
        return book.choose(view.seat, view.hand, candidates(view), view.trick, gone)


def candidates(view: View) -> list[Card]:
    """The legal cards, or for the lead that makes trump, those of the best suit."""
    cards = [card for card in view.legal_actions if isinstance(card, Card)]
    return cards if view.trump else [card for card in cards if card.suit is best_suit(view.hand)]


def best_suit(hand: Cards) -> Suit:
    return max(Suit, key=lambda s: (_worth(hand, s), sum(c.rank + 8 for c in hand if c.suit is s)))


def _worth(hand: Cards, suit: Suit) -> int:
    ranks = {card.rank for card in hand if card.suit is suit}
    return next((bid for bid, tops, length in _BIDS if tops <= ranks and len(ranks) >= length), 0)


def _bid(view: View, seat: int) -> Action:
    rules, high = view.rules, view.bid
    bids = {bid.amount: bid for bid in view.legal_actions if isinstance(bid, Bid)}
    worth, least = _worth(view.hand, best_suit(view.hand)), min(bids, default=rules.top_bid + 1)
    if high and rules.side_of(high.seat) == rules.side_of(seat):
        worth *= worth >= high.amount + 2
    elif high and view.scores[rules.side_of(high.seat)] + high.amount >= rules.target:
        worth = min(max(worth, 2) + 1, rules.total_points)  # A set-back is better than losing.
    if worth < least and PASS in view.legal_actions:
        return PASS
    shuts_out = rules.auction == "one-round" and seat != view.dealer
    return bids[max(least, min(worth, 3)) if shuts_out else least]


class CardPlay:
    """The rules of thumb for one trump and bidder. It is given only what the seat knows."""

    def __init__(self, rules: Rules, trump: Suit, bidder: int) -> None:
        self._rules, self._trump, self._bidder = rules, trump, bidder
        self._ranking = rules.rankings[trump]
        self._above = {
            card: [c for c in rules.pack if c.suit is card.suit and c.rank > card.rank][::-1]
            for card in rules.pack
        }
        self._small = [Card.of(rank, trump) for rank in _LOW] if rules.low == "taker" else []
        self._values = {low: self._values_with(low) for low in (None, *self._small)}
        self._costs = {
            low: {c: 2 * value[c] + c.rank / 4 + 9 * (c.suit is trump) for c in rules.pack}
            for low, value in self._values.items()
        }

    def _values_with(self, low: Card | None) -> dict[Card, int]:
        values = {card: card.pips for card in self._rules.pack}
        values[Card.of(JACK, self._trump)] += POINT
        return values | ({low: _LOW[low.rank]} if low else {})

    def choose(
        self, seat: int, hand: Cards, cards: Sequence[Card], trick: Trick, gone: Collection[Card]
    ) -> Card:
        """One of `cards`. `gone` are all that have been played, this trick's included."""
        if len(cards) == 1:
            return cards[0]
        low = next((card for card in self._small if card in gone or card in hand), None)
        value = self._values[low]
        cards = sorted(cards, key=self._costs[low].__getitem__)

        def is_master(card: Card) -> bool:
            return all(higher in gone or higher in hand for higher in self._above[card])

        if not trick:
            masters = [card for card in cards if is_master(card)]
            return self._lead(seat, cards, masters, value, is_first=not gone)
        trump, sides, players = self._trump, self._rules.sides, self._rules.players
        best = self._ranking.winning_play(trick)
        behind = [(seat + step) % players for step in range(1, players - len(trick))]
        is_last = all((other - seat) % sides == 0 for other in behind)
        pot = sum([value[play.card] for play in trick])
        if (best.seat - seat) % sides == 0:
            top = best.card
            if is_last or (top.suit is trump and is_master(top)):
                gifts = [c for c in cards if c.suit is not trump or value[c] >= PRIZE]
                return max(gifts, key=value.__getitem__, default=cards[0])
            covers = [c for c in cards if c.suit is trump and is_master(c)]
            return covers[-1] if covers and pot >= PRIZE else cards[0]
        winners = [card for card in cards if self._ranking.beats(card, best.card)]
        if not winners:
            return cards[0]
        sure = winners if is_last else [c for c in winners if c.suit is trump and is_master(c)]
        if sure and value[sure[-1]] >= PRIZE:
            return sure[-1]
        if pot >= PRIZE:
            spare = [card for card in winners if value[card] < PRIZE] or winners
            return sure[0] if sure else max(spare, key=lambda c: (c.suit is trump, c.rank))
        richest, cheapest = winners[-1], winners[0]
        may_trump_in = trick[0].card.suit is not trump and self._bidder not in behind
        if may_trump_in and richest.suit is trump and value[richest] > PRIZE:
            return richest
        plain = [card for card in winners if card.suit is not trump and card.rank != TEN]
        if plain:
            return plain[0] if is_last else plain[-1]
        return cheapest if is_last and pot >= 3 and cheapest.rank < JACK else cards[0]

    def _lead(
        self,
        seat: int,
        cards: list[Card],
        masters: list[Card],
        value: dict[Card, int],
        is_first: bool,
    ) -> Card:
        trumps = [card for card in cards if card.suit is self._trump]
        is_bidder = (seat - self._bidder) % self._rules.sides == 0
        top = [card for card in masters if card in trumps]
        if top and (is_bidder or value[top[-1]] >= PRIZE or len(top) > 1):
            return max(top, key=lambda card: card.rank)
        spare = [card for card in trumps if value[card] < PRIZE]
        if spare and is_bidder and (is_first or len(trumps) > 2):
            return max(spare, key=lambda card: card.rank)
        aces = [card for card in masters if card not in trumps and card.rank != TEN]
        return aces[0] if aces else cards[0]


card_play = lru_cache(maxsize=64)(CardPlay)
