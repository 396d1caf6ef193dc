"""Which suit each card belongs to, and how it ranks there, once trump is known."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from allfours.core.cards import ACE, TEN, Card, Cards, Suit
from allfours.core.events import Played, Trick
from allfours.core.rules.points import Row, pack_for

_ALTERNATING = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Ranking:
    """Get one from `rules.rankings[trump]` or `view.ranking`."""

    trump: Suit | None
    trumps: Cards
    """From the lowest to the highest."""
    scoring: frozenset[Card]
    """The trumps that are cut last in the exchange: the ace, the deuce and those the row names."""
    suit_of: Mapping[Card, Suit]
    """The suit that a card leads and follows as, which need not be the one printed on it.
    Until trump is made, a joker has none."""
    rank_of: Mapping[Card, int]
    """Within that suit, from 2 up."""
    place_in_hand: Mapping[Card, int]
    suits: Mapping[Suit | None, frozenset[Card]]
    """The cards that follow each suit."""
    suits_or_trumps: Mapping[Suit | None, frozenset[Card]]

    def beats(self, card: Card, best: Card) -> bool:
        """Whether `card` takes the trick from `best`, the card that is winning it."""
        if (suit := self.suit_of[card]) is self.suit_of[best]:
            return self.rank_of[card] > self.rank_of[best]
        return suit is self.trump

    def winning_play(self, trick: Trick) -> Played:
        best = trick[0]
        suit_of, rank_of = self.suit_of, self.rank_of
        suit = suit_of[best.card]
        for play in trick:  # As `beats` does, without a call for every card of every trick.
            card = play.card
            if suit_of[card] is suit:
                if rank_of[card] > rank_of[best.card]:
                    best = play
            elif suit_of[card] is self.trump:
                best, suit = play, suit_of[card]
        return best

    def as_held(self, cards: Iterable[Card]) -> Cards:
        """As a player holds them: trumps first, colours alternating, high cards to the left."""
        return tuple(sorted(cards, key=self.place_in_hand.__getitem__))


@cache
def rankings_for(row: Row) -> Mapping[Suit | None, Ranking]:
    """One for each trump, and under None the one for before trump is made."""
    return {trump: _ranking(row, trump) for trump in (None, *Suit)}


def _ranking(row: Row, trump: Suit | None) -> Ranking:
    pack, trumps = pack_for(row), _trumps(row, trump) if trump else ()
    suit_of = {card: trump if trump and card in trumps else card.suit for card in pack}
    rank_of = {card: card.rank for card in pack}
    rank_of |= {card: rank for rank, card in enumerate(trumps, start=2)}
    first = _ALTERNATING.index(trump or Suit.SPADES)
    suits = {suit: at for at, suit in enumerate(_ALTERNATING[first:] + _ALTERNATING[:first])}
    # A joker has no suit until trump is made, and is held first.
    held = sorted(pack, key=lambda card: (suits.get(suit_of[card], -1), -rank_of[card]))
    named = [point.card(trump) for point in row] if trump else []
    named += [Card.of(ACE, trump), Card.of(2, trump)] if trump else []
    scoring = frozenset(card for card in trumps if card in named)
    places = {card: at for at, card in enumerate(held)}
    cards = {suit: frozenset(c for c in pack if suit_of[c] is suit) for suit in (None, *Suit)}
    or_trumps = {suit: cards[suit].union(trumps) for suit in cards}
    return Ranking(trump, trumps, scoring, suit_of, rank_of, places, cards, or_trumps)


def _trumps(row: Row, trump: Suit) -> Cards:
    """An off card ranks just below its namesake, and the jokers just above the ten."""
    height = {card: (card.rank, 0) for card in pack_for(row) if card.suit is trump}
    for point in row:
        if (card := point.card(trump)) and card not in height:
            height[card] = (TEN, card.number) if point.joker else (card.rank, -1)
    return tuple(sorted(height, key=height.__getitem__))
