"""An episode in which chance is a player, who picks each card only when it leaves the pack."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Final

from allfours.core import referee
from allfours.core.actions import ACTIONS, DISCARDS
from allfours.core.cards import PACK, Action, Card, Cards
from allfours.core.errors import IllegalAction
from allfours.core.events import (
    Called,
    Dealt,
    Discarded,
    Drew,
    DroppedOut,
    Event,
    Played,
    StockShown,
    Threw,
    Turned,
    seen_by,
)
from allfours.core.hidden import stock_seen
from allfours.core.layout import Layout, completed
from allfours.core.state import State
from allfours.core.view import View
from allfours.envs.episodes import Ending, Episodes

FIRST_DEALER: Final = len(PACK)
"""Chance's choices are the cards' numbers, and this plus a seat."""


@dataclass(frozen=True)
class ChanceState:
    episodes: Episodes
    reached: State | None = None
    """None until the first dealer is picked."""
    top: Cards = ()
    """The cards that have been picked from the present pack. The rest lie in any order."""
    pending: Action | None = None
    """An action that cannot be finished until more cards are picked."""
    earlier: tuple[State, ...] = ()
    """The end of each deal before the one that `state` is in."""
    ending: Ending | None = None

    @property
    def state(self) -> State:
        return self.reached or referee.start(self.episodes.rules, 0, self.episodes.scores)

    @property
    def awaits_chance(self) -> bool:
        return not self.ending and (self.pending is not None or self.state.to_act is None)

    @property
    def choices(self) -> list[int]:
        if self.reached is None:
            return [FIRST_DEALER + seat for seat in range(self.episodes.rules.players)]
        if self.awaits_chance:
            picked = set(self.top)
            return [card.number for card in self.episodes.rules.pack if card not in picked]
        return sorted(action.number for action in referee.legal_actions(self.reached))

    def after(self, choice: int) -> ChanceState:
        if choice not in self.choices:
            raise IllegalAction(f"{choice} is not among the legal actions")
        if self.reached is None:
            return replace(self, reached=self.state._replace(dealer=choice - FIRST_DEALER))
        if self.awaits_chance:
            return self._attempt(self.pending, (*self.top, Card(ACTIONS[choice])))
        return self._attempt(ACTIONS[choice], self.top)

    def as_seen_by(self, seat: int, with_earlier_deals: bool) -> str:
        """All that the seat has seen, in order, with a line for each deal."""
        deals = (*(self.earlier if with_earlier_deals else ()), self.state)
        lines = [
            f"dealer {deal.dealer} scores {deal.scores}: "
            + " ".join(filter(None, map(_word, seen_by(seat, deal.events))))
            for deal in (deals if self.reached else ())
        ]
        return "\n".join([f"seat {seat}", *lines, *([self.pending] if self.pending else [])])

    def _attempt(self, action: Action | None, top: Cards) -> ChanceState:
        """Act or deal with the unpicked cards in any order. It stands if none of them came out."""
        state, rules, earlier = self.state, self.episodes.rules, self.earlier
        if action is None:
            if len(top) < rules.hand_size * rules.players:
                return replace(self, top=top)
            earlier += (state,) if state.events else ()
            state = referee.deal(state, completed(top, rules.pack))
        else:
            if self.pending:
                state = state._replace(
                    stock=completed(top, rules.pack)[len(rules.pack) - len(state.stock) :]
                )
            state = referee.advance(state, action)
        showing = rules.trump == "stock" and bool(state.stock)
        if len(rules.pack) - len(state.stock) + showing > len(top):
            return replace(self, top=top, pending=action)
        top = () if state.to_act is None else top
        return ChanceState(self.episodes, state, top, None, earlier, self.episodes.ending(state))

    def __deepcopy__(self, _: object) -> ChanceState:
        """OpenSpiel clones a state this way, and nothing here ever changes."""
        return self


def history_of(deal: State) -> tuple[list[Action], list[Action]]:
    """The cards that have left the pack, and the actions, each in order."""
    hands, actions = [list[Cards]() for _ in deal.hands], list[Action]()
    exchanged: Cards = ()
    for event in deal.events:
        match event:
            case Dealt(seat, _, cards, "deal") if cards:
                hands[seat].append(cards)
            case Dealt(_, _, cards) if cards:
                exchanged += cards
            case Called(_, action) | Played(_, action):
                actions.append(action)
            case Discarded(_, card) if card:
                actions.append(DISCARDS[card])
    view = View.of(deal, None)
    dealt = tuple(sum(packets, ()) for packets in hands)
    layout = Layout(dealt, view.turned, exchanged + stock_seen(view))
    return list(layout.top_of_pack(deal.rules, deal.dealer)), actions


def _word(event: Event) -> str:
    match event:
        case Dealt(_, _, cards) if cards:
            return f"[{' '.join(cards)}]"
        case Dealt(_, count, _, source) if source != "deal":
            return f"+{count}"
        case Threw(_, count, cards):
            return f"-[{' '.join(cards)}]" if cards else f"-{count}"
        case DroppedOut():
            return "out"
        case Turned(card) | StockShown(card) | Drew(_, card):
            return f"({card})"
        case Called(_, action) | Played(_, action):
            return action
        case Discarded(_, discard):
            return f"-{discard or '??'}"
    return ""
