"""Before a card is played: what a hand promises with some suit as trump."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from math import exp, prod
from statistics import fmean

from allfours.core.cards import ACE, JACK, TEN, Card, Suit
from allfours.core.rules import HAND_SIZE, PACKET
from allfours.core.view import View

BEGGAR = 0.5
"""A seat that begged holds about this much of its share of the trumps."""
SAVED = 1.3
"""The holder's edge in bringing home the jack or Low, in tricks."""
DECISIVE = 0.7
"""How far each trick of extra strength moves the log-odds of Game."""


@dataclass(frozen=True)
class Point:
    """The chances that our side scores a point, and that another does. It may not be in play."""

    ours: float
    theirs: float
    worth: float = 1


Prospects = tuple[Point, Point, Point, Point]
"""High, Low, Jack and Game, in the order that they count."""


def best_suit(view: View) -> Suit:
    held = [suit for suit in Suit if any(card.suit is suit for card in view.hand)]
    return max(held, key=lambda suit: sum(p.ours * p.worth for p in prospects(view, suit)))


def prospects(view: View, trump: Suit, *, run: bool = False, begged: bool = False) -> Prospects:
    """With `run`, after three more cards each. With `begged`, an opponent has refused this suit."""
    rules, unseen = view.rules, view.unseen
    extra = PACKET if run else 0
    size, friends = len(view.hand) + extra, rules.players // rules.sides - 1
    our_cards = friends * size + extra
    their_cards = (rules.players - friends - 1) * size - begged * (1 - BEGGAR) * HAND_SIZE
    pool = max(len(unseen), our_cards + their_cards)
    trumps = [Card.of(rank, trump) for rank in range(2, ACE + 1)]
    holders = {
        card: Point(our_cards / pool, their_cards / pool)
        if card in unseen
        else Point(card in view.hand, 0)
        for card in trumps
    }

    average = fmean(_strength(card, trump) for card in unseen)
    edge = sum(_strength(card, trump) for card in view.hand)
    edge += average * (our_cards - their_cards / (rules.sides - 1))

    def ahead(advantage: float) -> float:
        return 1 / (1 + (rules.sides - 1) * exp(-DECISIVE * (edge + advantage)))

    def captured(held: Point) -> Point:
        ours = held.ours * ahead(SAVED) + held.theirs * ahead(-SAVED)
        return Point(ours, held.ours + held.theirs - ours)

    high, low = _first_held(reversed(holders.values())), _first_held(holders.values())
    game = ahead(0)
    return (
        high,
        captured(low) if rules.low == "taker" else low,
        captured(holders[Card.of(JACK, trump)]),
        Point(game, 1 - game, rules.game_points),
    )


def outcomes(points: Prospects) -> Iterator[tuple[float, tuple[float, ...]]]:
    """Each way the points may fall, with its chance: positive for ours, negative for theirs."""
    falls = [[(p.ours, p.worth), (p.theirs, -p.worth), (1 - p.ours - p.theirs, 0)] for p in points]
    for fall in product(*([way for way in ways if way[0] > 1e-9] for ways in falls)):
        yield prod(chance for chance, _ in fall), tuple(worth for _, worth in fall)


def _strength(card: Card, trump: Suit) -> float:
    """Roughly the tricks that a card takes, with more for the ten, which brings its own pips."""
    height = (card.rank - 2) / (ACE - 2)
    if card.suit is trump:
        return 0.7 + 0.8 * height + (card.rank == TEN)
    return 0.5 * height**3


def _first_held(holders: Iterable[Point]) -> Point:
    """Who holds the first of these cards that anybody holds."""
    ours, theirs, nobody = 0.0, 0.0, 1.0
    for held in holders:
        ours += nobody * held.ours
        theirs += nobody * held.theirs
        nobody *= 1 - held.ours - held.theirs
    return Point(ours, theirs)
