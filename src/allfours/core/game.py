"""A whole game: the friendly, mutable face of the immutable rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from allfours.core import referee
from allfours.core.cards import BY_TEXT, Action, Cards
from allfours.core.errors import IllegalAction
from allfours.core.events import Events, GameWon
from allfours.core.layout import Layout
from allfours.core.rules import Rules
from allfours.core.shuffling import Packs, Seed
from allfours.core.state import Phase, State
from allfours.core.text.record import Record, RecordedDeal
from allfours.core.text.tags import Tags
from allfours.core.view import View

_AWAITING_PACK = Phase.DEAL


class _Deal(NamedTuple):
    before: State
    """The state that awaited the pack: the end of the deal before."""
    pack: Cards
    first_action: int


class Game:
    """A game from the first deal to the winning point. Dealing and counting happen by themselves.

    With no `seed`, shuffles come from the system's secure source. `dealer` is drawn by lot unless
    given. `decks` are whole packs of card names, top card first, used in turn until they run out.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        seed: Seed | None = None,
        *,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
        decks: Iterable[str | Iterable[str]] | None = None,
    ) -> None:
        rules = Rules.preset() if rules is None else rules
        if not isinstance(rules, Rules):
            raise TypeError('a Game takes Rules, as in Game(Rules.preset("pitch"))')
        packs = Packs(seed, () if decks is None else decks, rules.pack)
        dealer = packs.first_dealer(rules.players) if dealer is None else dealer
        self._begin(referee.start(rules, dealer, scores), packs)

    @classmethod
    def from_record(cls, record: Record, seed: Seed | None = None) -> Game:
        """The game where the record ends. `seed` shuffles whatever the record does not list."""
        if not isinstance(record, Record):
            raise TypeError("give a Record, as in Game.from_record(Record.parse(text))")
        packs, first = Packs(seed, unshuffled=record.rules.pack), record.deals[0]
        for deal in record.deals:
            packs.give(deal.cards.top_of_pack(record.rules, deal.dealer))
        game = cls.__new__(cls)
        game._begin(referee.start(record.rules, first.dealer, first.scores), packs)
        game.tags.update(record.tags)
        for deal in record.deals:
            for action in deal.actions:
                game.play(action)
        return game

    def _begin(self, state: State, packs: Packs) -> None:
        self._tags = Tags()
        self._packs = packs
        self._actions: list[Action] = []
        self._deals: list[_Deal] = []
        self._state = self._deal(state, first_action=0)
        self._legal = referee.legal_actions(self._state)

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def tags(self) -> dict[str, str]:
        """Optional headers for the record, such as a date or the players' names."""
        return self._tags

    @tags.setter
    def tags(self, tags: Mapping[str, str]) -> None:
        checked = Tags()
        checked.update(tags)
        self._tags = checked

    @property
    def state(self) -> State:
        """The referee's knowledge, hidden cards included. Give players a `view`."""
        return self._state

    @property
    def to_act(self) -> int | None:
        return self._state.to_act

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        return self._legal

    @property
    def scores(self) -> tuple[int, ...]:
        return self._state.scores

    @property
    def result(self) -> GameWon | None:
        """The winning side and the point that won."""
        return self._state.result

    @property
    def winner(self) -> int | None:
        state = self._state
        return state.result.side if state.to_act is None and state.result else None

    @property
    def deal_number(self) -> int:
        """How many packs have been dealt, redeals included."""
        return len(self._deals)

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(self._actions)

    @property
    def deal_ends(self) -> list[State]:
        """The last state of each deal so far, whose `events` tell that whole deal."""
        return [*(deal.before for deal in self._deals[1:]), self._state]

    def view(self, seat: int | None) -> View:
        """All that this seat may know. With None, all that an onlooker may."""
        return View.of(self._state, seat)

    def play(self, action: str) -> Events:
        """Take an action for the seat to act, and return what happened, hidden cards included."""
        state = self._state
        move = BY_TEXT[action] if action in self._legal else referee.require_legal(state, action)
        after = referee.advance(state, move)
        events = after.events[len(state.events) :]
        if after.phase is _AWAITING_PACK:
            after = self._deal(after, first_action=len(self._actions) + 1)
            events += after.events
        self._actions.append(move)
        self._state, self._legal = after, referee.legal_actions(after)
        return events

    def undo(self) -> Action:
        """Take back the last action and return it. The same packs will be dealt again."""
        if not self._actions:
            raise IllegalAction("There is nothing to undo")
        action = self._actions.pop()
        if self._deals[-1].first_action > len(self._actions):
            self._deals.pop()
        deal = self._deals[-1]
        state = referee.deal(deal.before, deal.pack)
        for earlier in self._actions[deal.first_action :]:
            state = referee.advance(state, earlier)
        self._state, self._legal = state, referee.legal_actions(state)
        return action

    def copy(self) -> Game:
        """A game that goes on separately from here, with the same packs to come."""
        twin = object.__new__(type(self))
        twin._packs, twin._state, twin._legal = self._packs, self._state, self._legal
        twin._tags, twin._actions, twin._deals = Tags(self._tags), self._actions[:], self._deals[:]
        return twin

    def __copy__(self) -> Game:
        twin = self.copy()
        twin.__dict__ = self.__dict__ | twin.__dict__  # With whatever a subclass has added.
        return twin

    def replay(self) -> Iterator[tuple[State, Action | None, Events]]:
        """From the start: each state, the action that led to it, and what happened on the way."""
        game = Game.__new__(Game)
        game._begin(self._deals[0].before, self._packs)
        return game._steps(self.actions)

    def _steps(self, actions: Iterable[Action]) -> Iterator[tuple[State, Action | None, Events]]:
        yield self.state, None, self.state.events
        for action in actions:
            events = self.play(action)
            yield self.state, action, events

    @property
    def record(self) -> Record:
        """The whole game so far. Of a finished deal it keeps only the cards that came out."""
        deals = []
        ends = [*(deal.first_action for deal in self._deals[1:]), len(self._actions)]
        for deal, last, end in zip(self._deals, self.deal_ends, ends, strict=True):
            dealt = len(deal.pack) - len(last.stock)
            top = deal.pack if _stock_matters(last) else deal.pack[:dealt]
            cards = Layout.of(self.rules, last.dealer, top, dealt)
            actions = tuple(self._actions[deal.first_action : end])
            deals.append(RecordedDeal(last.dealer, deal.before.scores, cards, actions))
        return Record(self.rules, tuple(deals), tuple(self.tags.items()))

    def _deal(self, state: State, first_action: int) -> State:
        pack = self._packs.pack(len(self._deals) + 1)
        self._deals.append(_Deal(state, pack, first_action))
        return referee.deal(state, pack)

    def __repr__(self) -> str:
        return f"<Game of {self.rules.game}, deal {self.deal_number}, scores {self.scores}>"


def _stock_matters(state: State) -> bool:
    """Whether play, or play after an undo, could still reach the rest of this pack."""
    rules = state.rules
    return state.to_act is not None and (rules.trump in ("turn-up", "stock") or rules.has_exchange)
