"""What the rules alone give away about each hand."""

from dataclasses import dataclass, field

from allfours.core.actions import GIVE, KEEP, STAND
from allfours.core.cards import Card, Cards, Suit, in_order
from allfours.core.events import (
    Called,
    Dealt,
    Discarded,
    Drew,
    DroppedOut,
    Event,
    Played,
    Threw,
    Trick,
    TrickWon,
)
from allfours.core.knowledge import Knowledge
from allfours.core.rules import PLAYED_HAND, Rules
from allfours.core.rules.ranking import Ranking
from allfours.core.state import Phase
from allfours.core.tricks import suit_to_lead


@dataclass(frozen=True, slots=True)
class HiddenHand:
    """One seat's hand, as far as the rules alone give it away."""

    known: Cards
    """The viewer's own cards, or those that the seat was seen to draw and still holds."""
    unknown: int
    """How many more it holds, all of them among `view.unseen`."""
    voids: frozenset[Suit]
    """The suits that none of those can belong to, under `view.ranking`."""
    needs: Suit | None
    """Trump, if some of those must be trumps: it stood or kept them, or is in a trumps-only deal
    and has the turn."""
    needed: int = 0
    """How many at least."""
    scoring_only: bool = False
    """Whether it had to cut a scoring trump, and so holds no other kind."""
    face_down: int = 0
    """How many plain cards it put out of play, unseen, in the exchange."""

    def can_hold(self, card: Card, ranking: Ranking) -> bool:
        """Whether an unseen card could be among the unknown ones, this hand taken alone."""
        suit = ranking.suit_of[card]
        if self.needed >= self.unknown and (not self.unknown or suit is not self.needs):
            return False
        return suit not in self.voids and (card in ranking.scoring or not self.scoring_only)


def voids_shown(rules: Rules, card: Card, trick: Trick, trump: Suit | None) -> set[Suit]:
    """The suits that a seat cannot hold, given that it follows to `trick` with `card`."""
    if not trick:
        return set()
    ranking = rules.rankings[trump]
    suit, led = ranking.suit_of[card], ranking.suit_of[trick[0].card]
    if led is trump:
        return set() if suit is led else {led}
    undertrumps = suit is trump and not ranking.beats(card, ranking.winning_play(trick).card)
    if undertrumps and not rules.undertrump:
        return set(Suit) - {suit}
    is_free = rules.follow == "free" or (suit is trump and rules.follow == "suit-or-trump")
    return set() if suit is led or is_free else {led}


def hidden_hands(view: Knowledge) -> tuple[HiddenHand, ...]:
    """One for each seat."""
    rules, trump = view.rules, view.trump
    seats = [_Evidence() for _ in range(rules.players)]
    suit_of = rules.rankings[trump].suit_of
    trick: Trick = ()
    for place, event in enumerate(view.events):
        if isinstance(event, Played):
            seat, suit = seats[event.seat], suit_of[event.card]
            seat.voids |= voids_shown(rules, event.card, trick, trump)
            due = None if trick else suit_to_lead(rules, view.events[:place], trump)
            if due and suit is not due:
                seat.voids.add(due)
            seat.drawn.discard(event.card)
            seat.trumps -= suit is trump
            trick = (*trick, event)
        elif isinstance(event, TrickWon):
            trick = ()
        elif isinstance(event, Drew):
            seats[event.seat].drawn.add(event.card)
        elif isinstance(event, Dealt | Called | Discarded | Threw | DroppedOut):
            seats[event.seat].note(view, event)
    if rules.follow == "trumps-only" and view.phase is Phase.PLAY and view.to_act is not None:
        seats[view.to_act].trumps = max(1, seats[view.to_act].trumps)
    return tuple(
        HiddenHand(view.hand, 0, frozenset(), None)
        if number == view.seat
        else HiddenHand(
            in_order(seat.drawn),
            view.hand_sizes[number] - len(seat.drawn),
            frozenset(seat.voids),
            trump if seat.trumps > 0 else None,
            max(0, seat.trumps),
            seat.scoring_only,
            seat.face_down,
        )
        for number, seat in enumerate(seats)
    )


@dataclass(slots=True)
class _Evidence:
    drawn: set[Card] = field(default_factory=set)
    voids: set[Suit] = field(default_factory=set)
    trumps: int = 0
    """At least so many."""
    scoring_only: bool = False
    face_down: int = 0
    size: int = 0
    """Of the hand, before any card is played."""
    took_the_rest: bool = False

    def note(self, view: Knowledge, event: Event) -> None:
        rules, trump = view.rules, view.trump
        match event:
            case Dealt():
                self.size += event.count
                self.took_the_rest = event.source == "rest"
            case Called() if event.action is KEEP and self.size > PLAYED_HAND:
                self._holds_only_trumps(trump)
            case Called() if event.action is STAND and rules.stand_needs_trump:
                self.trumps = 1
            case Called() if event.action is GIVE and rules.give_needs_trump:
                self.trumps = 1
            case Threw():
                self.size -= event.count
                self.face_down += event.count
                if self.size >= PLAYED_HAND + self.took_the_rest:
                    self._holds_only_trumps(trump)
                elif not self.took_the_rest:
                    self.trumps = self.size
            case Discarded() if rules.trump == "bid":
                self.size -= 1
                self.face_down += not event.shown
                if event.shown:
                    self._holds_only_trumps(trump)
                    self.scoring_only |= event.card in view.ranking.scoring
            case DroppedOut() if trump:
                self.voids.add(trump)

    def _holds_only_trumps(self, trump: Suit | None) -> None:
        self.trumps = self.size
        self.voids |= {suit for suit in Suit if suit is not trump}
