"""Counting the cards: who may hold what, and so who is likely to take the trick."""

from collections.abc import Collection
from functools import cached_property
from itertools import takewhile

from allfours.bots.odds import Odds
from allfours.core.cards import Card, Cards, Suit
from allfours.core.events import Played
from allfours.core.hidden import HiddenHand, hidden_hands
from allfours.core.state import Phase
from allfours.core.view import View

SPARING = 0.2
"""How often a seat that could trump a worthless trick bothers to."""


class CardCount:
    """What a player who remembers every card and every void makes of the table."""

    def __init__(self, view: View, trump: Suit) -> None:
        assert view.seat is not None
        self.view, self.rules, self.seat, self.trump = view, view.rules, view.seat, trump
        self.ranking = view.rules.rankings[trump]
        self.suit_of, self.rank_of = self.ranking.suit_of, self.ranking.rank_of
        self._hands, unseen = hidden_hands(view), view.unseen
        self._shown = view.stock_top
        self._others = self.rules.seats_from(self.seat)[1:]
        self._rivals = [seat for seat in self._others if not self.is_ours(seat)]
        leader, out = view.trick[0].seat if view.trick else None, view.out
        behind = takewhile(lambda seat: seat != leader, self._others)
        self.yet_to_play = [seat for seat in behind if view.hand_sizes[seat] and seat not in out]
        self._unseen = unseen
        self._possible: dict[int, Cards] = {}
        drawn = [card for seat in self._others for card in self._hands[seat].known]
        self.all_out = [*unseen, *drawn, *filter(None, [self._shown])]
        """The cards that someone else may yet play."""
        self.out = {suit: [c for c in self.all_out if self.suit_of[c] is suit] for suit in Suit}

    def is_ours(self, seat: int) -> bool:
        return self.rules.side_of(seat) == self.rules.side_of(self.seat)

    def is_trump(self, card: Card) -> bool:
        return self.suit_of[card] is self.trump

    def outranks(self, card: Card, other: Card) -> bool:
        """Within one suit."""
        return (
            self.suit_of[card] is self.suit_of[other] and self.rank_of[card] > self.rank_of[other]
        )

    def above(self, card: Card) -> list[Card]:
        return [c for c in self.out[self.suit_of[card]] if self.rank_of[c] > self.rank_of[card]]

    def below(self, card: Card) -> list[Card]:
        return [c for c in self.out[self.suit_of[card]] if self.rank_of[c] < self.rank_of[card]]

    @cached_property
    def _odds(self) -> Odds:
        return Odds(self.view, self.trump, self._hands)

    def holds(self, seat: int, cards: Collection[Card]) -> float:
        """The chance that the seat holds at least one of these, which are of one suit."""
        return 1 - self._odds.lack((seat,), cards)

    def rivals_lack(self, cards: Collection[Card]) -> float:
        """The chance that no opponent will ever play one of these."""
        if self._shown:
            return 0.5 ** len(cards)  # Every card will be drawn by one of the two.
        return self._odds.lack(self._rivals, cards)

    def never_played(self, cards: Collection[Card]) -> float:
        """The chance that all of these are out of play."""
        return float(not cards) if self._shown else self._odds.lack(self._others, cards)

    def game_lead(self) -> int:
        """Our pips, less those of the best other side."""
        pips = list(self.view.pips)
        return pips.pop(self.rules.side_of(self.seat)) - max(pips)

    def game_is_settled(self) -> bool:
        """Whether the pips still to be taken are too few to change who has Game."""
        return abs(self.game_lead()) > self.hidden_pips() + sum(c.pips for c in self.in_sight())

    def in_sight(self) -> Cards:
        """Our hand and the trick on the table."""
        return (*self.view.hand, *(play.card for play in self.view.trick))

    def cards_to_come(self) -> int:
        """How many of `all_out` may yet be played."""
        view = self.view
        hidden = sum(view.hand_sizes) - len(view.hand)
        may_be_drawn = self._shown or view.phase is not Phase.PLAY
        return hidden + view.stock_size if may_be_drawn else hidden

    def hidden_pips(self) -> int:
        """The most pips that the other seats can still play."""
        richest = sorted((card.pips for card in self.all_out), reverse=True)
        return sum(richest[: self.cards_to_come()])

    def may_play(self, seat: int, suit: Suit, led: Suit) -> float:
        """The chance that the rules let the seat play that suit to this lead."""
        follow = self.rules.follow
        if follow == "trumps-only":
            return float(suit is self.trump)
        if suit is led or (led is not self.trump and follow == "free"):
            return 1.0
        if suit is self.trump and follow == "suit-or-trump":
            return 1.0
        return 1 - self.holds(seat, self.out[led])

    def winner_after(self, card: Card) -> Played:
        return self.ranking.winning_play((*self.view.trick, Played(self.seat, card)))

    def suit_led(self, card: Card) -> Suit:
        return self.suit_of[self.view.trick[0].card if self.view.trick else card]

    def may_have(self, seat: int) -> Cards:
        """All that the rules allow in the seat's hand. `holds` only guesses."""
        if seat not in self._possible:
            self._possible[seat] = self._allowed(self._hands[seat])
        return self._possible[seat]

    def _allowed(self, hand: HiddenHand) -> Cards:
        unseen = self._unseen
        needed_elsewhere = sum(other.needed for other in self._hands) - hand.needed
        if needed_elsewhere and needed_elsewhere >= sum(map(self.is_trump, unseen)):
            unseen = tuple(card for card in unseen if not self.is_trump(card))
        return (*hand.known, *(card for card in unseen if hand.can_hold(card, self.ranking)))

    def may_beat(self, seat: int, best: Card) -> bool:
        """Whether the seat takes the trick from `best` under any lie of the unseen cards."""
        return any(self.ranking.beats(card, best) for card in self.may_have(seat))

    def is_sure_of(self, best: Played) -> bool:
        """Whether no other side that is yet to play can beat this card."""
        side_of = self.rules.side_of
        rivals = (seat for seat in self.yet_to_play if side_of(seat) != side_of(best.seat))
        return not any(self.may_beat(seat, best.card) for seat in rivals)

    def takes_trick(self, card: Card, tempting: bool) -> float:
        """The chance that our side takes the trick if we play this card."""
        best, led = self.winner_after(card), self.suit_led(card)
        chance, overtaken = float(self.is_ours(best.seat)), 0.0
        for seat in self.yet_to_play:
            beaten = self._overtakes(seat, best.card, led, 1.0 if tempting else SPARING)
            if self.is_ours(seat):
                # Where an opponent has gone higher, partner beats that too half the time.
                chance += (1 - chance) * beaten * (1 - overtaken / 2)
            else:
                chance *= 1 - beaten
                overtaken = 1.0 if self.is_ours(best.seat) else beaten
        return chance

    def _overtakes(self, seat: int, best: Card, led: Suit, eagerness: float) -> float:
        in_suit = self.holds(seat, self.above(best)) if self.suit_of[best] is led else 0.0
        if led is self.trump:
            return in_suit
        trumps = [card for card in self.out[self.trump] if self.ranking.beats(card, best)]
        void = 1 - self.holds(seat, self.out[led])
        free = void if self.rules.follow == "suit" else 1 - in_suit
        return in_suit + free * self.holds(seat, trumps) * eagerness
