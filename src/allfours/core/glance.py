"""What one card, played in the middle of a deal, adds to the seats' Views."""

from __future__ import annotations

from allfours.core.cards import Cards, Suit
from allfours.core.events import Played, Trick, TrickWon
from allfours.core.rules import Rules
from allfours.core.state import State
from allfours.core.tricks import playable


class Glance:
    """Like a View it is built field by field, and all its fields are public."""

    __slots__ = (
        "_state",
        "cards_left",
        "is_first_card",
        "play",
        "rules",
        "to_act",
        "trick",
        "trump",
        "won",
    )
    _state: State
    rules: Rules
    play: Played
    cards_left: int
    """In the hand that it came from."""
    is_first_card: bool
    won: TrickWon | None
    trick: Trick
    trump: Suit | None
    to_act: int

    @staticmethod
    def of(state: State) -> Glance | None:
        """None unless the last action was a card, and it did no more than end a trick."""
        rules, _, _, _, to_act, hands, _, trump, trick, events, _ = state
        last = events[-1]
        won, play = (last, events[-2]) if type(last) is TrickWon else (None, last)
        if type(play) is not Played or to_act is None or rules.trump == "stock":
            return None
        glance = Glance()
        glance._state, glance.rules, glance.play, glance.won = state, rules, play, won
        glance.trick, glance.trump, glance.to_act = trick, trump, to_act
        glance.cards_left = len(hands[play.seat])
        glance.is_first_card = len(trick) == 1 and type(events[-2]) is not TrickWon
        return glance

    def holding(self, seat: int) -> tuple[Cards, Cards]:
        """For that seat's eyes alone: its hand, and the cards that it may play now."""
        hand = self._state.hands[seat]
        return hand, playable(
            self.rules, hand, self.trick, self.trump
        ) if seat == self.to_act else ()

    def takings(self, seat: int) -> tuple[int, int]:
        """That seat's tricks, and its side's pips."""
        tricks, pips, sides = 0, 0, self.rules.sides
        for event in self._state.events:
            if type(event) is TrickWon and (event.seat - seat) % sides == 0:
                tricks += event.seat == seat
                for play in event.plays:
                    pips += play.card.pips
        return tricks, pips
