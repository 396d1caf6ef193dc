"""Where the unseen cards are likely to lie, from the voids, the calls and the cards drawn."""

from collections import Counter
from collections.abc import Collection, Sequence

from allfours.core.actions import BEG, GIVE, STAND
from allfours.core.cards import Card, Suit
from allfours.core.events import Dealt, Discarded, Played, Threw
from allfours.core.hidden import HiddenHand
from allfours.core.rules import PLAYED_HAND
from allfours.core.view import View

BIDDERS_TRUMPS = 2.0
"""A bidder is taken to have had at least this many, and a seat that stood or gave half that."""
LONG_SUIT = 1.3
"""How much likelier each of a bidder's other cards is to be a trump."""
BEGGAR = 0.5
"""A seat that begged holds about this much of its share of the suit that it refused."""
KEPT_TRUMPS = 0.85
"""The share of trumps among the cards that a seat chose to keep for the draw."""


class Odds:
    """Each hand is some cards that are taken to be trumps, and others that may be anything."""

    def __init__(self, view: View, trump: Suit, hands: Sequence[HiddenHand]) -> None:
        self._trump, self._hands = trump, hands
        self._suit_of = view.rules.rankings[trump].suit_of
        unseen = view.unseen
        self._unseen, self._lengths = set(unseen), Counter(map(self._suit_of.get, unseen))
        trumps = max(self._lengths[trump], 1)
        presumed, leanings = _read_the_table(view, trump)
        self._trumps, self._chances = [], []
        for hand, guess, leaning in zip(hands, presumed, leanings, strict=True):
            room = 0 if trump in hand.voids else hand.unknown
            needed = hand.needed if hand.needs is trump else 0
            self._trumps.append(sure := max(needed, min(guess, room, trumps / 2)))
            self._chances.append((room - sure) * leaning)
        self._free = max(1 - sum(self._trumps) / trumps, 0)
        """The share of the unseen trumps that lie at random."""
        self._undealt = len(unseen) - sum(hand.unknown + hand.face_down for hand in hands)
        self._all_chances = max(self._undealt + sum(self._chances), 1)
        self._plain = [
            max(hand.unknown - sure - trumps * self._free * chances / self._all_chances, 0)
            for hand, sure, chances in zip(hands, self._trumps, self._chances, strict=True)
        ]

    def lack(self, seats: Collection[int], cards: Collection[Card]) -> float:
        """The chance that these seats hold none of these cards, which are of one suit."""
        if any(card in cards for seat in seats for card in self._hands[seat].known):
            return 0.0
        hidden = self._unseen.intersection(cards)
        if not hidden:
            return 1.0
        suit, chance = self._suit_of[next(iter(hidden))], 1.0
        if suit is self._trump:
            sure = sum([self._trumps[seat] for seat in seats])
            free = self._free * sum([self._chances[seat] for seat in seats])
            for found in range(len(hidden)):
                rest = max(self._all_chances - self._free * found, 1e-9)
                chance *= max(1 - sure / (self._lengths[suit] - found) - free / rest, 0)
            return chance
        void = [seat for seat, hand in enumerate(self._hands) if suit in hand.voids]
        held = sum([self._plain[seat] for seat in seats if seat not in void])
        places = len(self._unseen) - self._lengths[self._trump]
        places_left = places - sum([self._plain[seat] for seat in void])
        for found in range(len(hidden)):
            chance *= max(1 - held / max(places_left - found, 1), 0)
        return chance


def _read_the_table(view: View, trump: Suit) -> tuple[list[float], list[float]]:
    """For each seat, the trumps that it is taken to hold, and how its other cards lean to trumps.

    A hand that was picked from more cards than it holds had that many more chances of a trump.
    """
    rules, suit_of = view.rules, view.rules.rankings[trump].suit_of
    presumed, leanings = [0.0] * rules.players, [1.0] * rules.players
    drawers = {event.seat for event in view.all(Dealt) if event.source == "draw"}
    if (bid := view.bid) and bid.seat not in drawers:
        presumed[bid.seat], leanings[bid.seat] = BIDDERS_TRUMPS, LONG_SUIT
    if len(view.turned) == 1:
        for call in view.calls:
            if call.action in (STAND, GIVE):
                presumed[call.seat] = BIDDERS_TRUMPS / 2
            elif call.action is BEG:
                leanings[call.seat] = BEGGAR
    held = [0] * rules.players
    for event in view.events:
        if isinstance(event, Played):
            presumed[event.seat] -= suit_of[event.card] is trump
        elif isinstance(event, Dealt):
            if event.source == "draw" and rules.draw == "choose":
                presumed[event.seat] = KEPT_TRUMPS * held[event.seat]
            held[event.seat] += event.count
        elif isinstance(event, Threw | Discarded):
            gone = event.count if isinstance(event, Threw) else 1
            held[event.seat] -= gone
            if event.seat not in drawers and rules.has_exchange:
                leanings[event.seat] += gone / PLAYED_HAND
    return presumed, leanings
