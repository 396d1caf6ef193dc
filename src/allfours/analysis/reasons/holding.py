"""What a hand is worth with a given trump, and where the score stands."""

from collections.abc import Iterator

from allfours.analysis.reasons.claims import Claim, Kind
from allfours.analysis.reasons.reading import Reading
from allfours.core.cards import ACE, JACK, Cards, Suit
from allfours.core.view import View

_MOST_NAMED = 4
CLOSE = 2
"""A side that needs no more than this plays to the score."""


def holding(reading: Reading, *, suit_is_named: bool = False) -> Claim:
    trumps, suit = reading.trumps, reading.trump
    if not trumps:
        return Claim(Kind.HOLDS_NONE, suit=suit)
    if len(trumps) > _MOST_NAMED:
        return Claim(Kind.HOLDS_MANY, notable(reading), number=len(trumps), suit=suit)
    if len(trumps) == 1 and trumps[0].suit is suit:
        return Claim(Kind.HOLDS_ONE, trumps, suit=suit)
    is_plain = all(card.suit is suit for card in trumps)
    return Claim(
        Kind.HOLDS if is_plain and not suit_is_named else Kind.HOLDS_THERE, trumps, suit=suit
    )


def notable(reading: Reading) -> Cards:
    """The few trumps that a player would mention, highest first."""
    trumps = reading.trumps
    if len(trumps) <= _MOST_NAMED:
        return trumps
    scoring = [card for card in trumps if card in reading.prizes or card is reading.lowest]
    return reading.highest_first(
        [*dict.fromkeys([trumps[0], *scoring, *trumps])][: _MOST_NAMED - 1]
    )


def sure_points(reading: Reading, kind: Kind = Kind.SURE_OF) -> Iterator[Claim]:
    if points := reading.sure_in_hand():
        yield Claim(kind, points=points)


def strength(view: View, suit: Suit) -> float:
    """A rough worth of the hand with that trump, for naming its best suit where no search does."""
    ranking, row = view.rules.rankings[suit], view.rules.point_row
    scoring, top = {point.card(suit) for point in row}, len(ranking.trumps) + 1
    worth = 0.0
    for card in set(view.hand).intersection(ranking.trumps):
        worth += 1 + max(0, ranking.rank_of[card] - top + ACE - JACK) ** 2 / 4
        worth += (card in scoring) + (card is ranking.trumps[0]) / 2
    return worth


def best_suit(view: View, but: Suit | None = None) -> Suit:
    return max((suit for suit in Suit if suit is not but), key=lambda suit: strength(view, suit))


def standing(reading: Reading) -> Iterator[Claim]:
    """Who is about to go out, in a game without bids."""
    if reading.need(reading.side) <= CLOSE:
        yield Claim(Kind.NEEDS, number=reading.need(reading.side))
    rival = reading.nearest_rival
    if (need := reading.need(reading.rules.side_of(rival))) <= CLOSE:
        yield Claim(Kind.THEY_NEED, seats=(rival,), number=need)


def high_wins(reading: Reading) -> bool:
    """Whether the top trump, which is in this hand, is the one point that its side needs."""
    first = reading.rules.point_row[0]
    is_sure = first.kind == "highest" and first.name in reading.sure_in_hand()
    return is_sure and reading.rules.trump != "bid" and reading.need(reading.side) <= first.worth
