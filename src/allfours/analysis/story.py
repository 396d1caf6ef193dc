"""A deal at a real table, as far as one player has told it. It knows what to ask for next."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import urlencode

from allfours.core import referee
from allfours.core.actions import ACTIONS, BEG, DISCARDS, RUN, Discard, parse_action
from allfours.core.cards import PACK, Card, Cards, parse_cards, require_distinct
from allfours.core.errors import quoted
from allfours.core.events import Called, Dealt, Discarded, Played
from allfours.core.hidden import hidden_hands, stock_seen
from allfours.core.layout import cards_dealt
from allfours.core.narration import Narrator
from allfours.core.notation import UNSEEN_DISCARD, read_scores
from allfours.core.options import OPTIONS, spell
from allfours.core.position import view_from_knowledge
from allfours.core.rules import HAND_SIZE, Rules
from allfours.core.seats import find_seat, seat_names
from allfours.core.state import Phase
from allfours.core.view import View

_STOCK = len(PACK) - 2 * HAND_SIZE
_MOST_ACTIONS = 120
"""More than any deal has."""


class Question(NamedTuple):
    field: str
    """Of the story, to which the answer is added."""
    prompt: str
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Story:
    rules: Rules
    seat: int
    dealer: int
    scores: tuple[int, ...]
    """By side, before the deal."""
    cards: Cards = ()
    turned: Cards = ()
    stock: Cards = ()
    actions: tuple[str, ...] = ()

    @staticmethod
    def read(told: Mapping[str, str]) -> "Story":
        """From the fields of a link or a command line. A ValueError names the one at fault."""
        settings = [f"{name}={value}" for name, value in told.items() if name in OPTIONS]
        rules = Rules.parse(told.get("game") or "all-fours", settings)
        seat = find_seat(rules, told.get("seat") or "0")
        dealer = find_seat(rules, told.get("dealer") or str((seat - 1) % rules.players))
        scores = read_scores(told["score"]) if told.get("score") else None
        piles = [parse_cards(_words(told.get(name, ""))) for name in ("cards", "turned", "stock")]
        require_distinct(card for pile in piles for card in pile)
        start = referee.start(rules, dealer, scores)
        cards, turned, stock = piles
        actions = _actions(told.get("actions", ""))
        return Story(rules, seat, dealer, start.scores, cards, turned, stock, actions)

    @staticmethod
    def of(view: View) -> "Story":
        if view.seat is None:
            raise ValueError("an onlooker has nothing to choose: name a seat and its cards")
        actions: list[str] = []
        for event in view.events:
            match event:
                case Called(_, action) | Played(_, action):
                    actions.append(action)
                case Discarded(_, card):
                    actions.append(DISCARDS[card] if card else UNSEEN_DISCARD)
        cards = tuple(card for dealt in view.all(Dealt) for card in dealt.cards or ())
        piles = (cards, view.turned, stock_seen(view))
        return Story(view.rules, view.seat, view.dealer, view.opening_scores, *piles, (*actions,))

    @property
    def fields(self) -> dict[str, str]:
        """What `read` takes."""
        names = seat_names(self.rules)
        told = {
            "game": self.rules.game,
            **{name: spell(value) for name, value in self.rules.house_rules.items()},
            "seat": names[self.seat] if self.seat else "",
            "dealer": names[self.dealer],
            "score": " ".join(map(str, self.scores)),
            "cards": " ".join(self.cards),
            "turned": " ".join(self.turned),
            "stock": " ".join(self.stock),
            "actions": " ".join(self.actions),
        }
        return {name: text for name, text in told.items() if text}

    @property
    def link(self) -> str:
        """Its address on any allfours server."""
        return f"/analyse?{urlencode(self.fields)}"

    def from_south(self) -> "Story":
        """The same deal, with the table turned so that the player is in seat 0."""
        side = self.rules.side_of(self.seat)
        dealer, scores = (self.dealer - self.seat) % self.rules.players, self.scores
        return replace(self, seat=0, dealer=dealer, scores=scores[side:] + scores[:side])

    def view(self) -> View:
        """A ValueError says why the story is impossible, or what it leaves out."""
        return view_from_knowledge(
            self.rules,
            seat=self.seat,
            dealer=self.dealer,
            scores=self.scores,
            cards=self.cards,
            turned=self.turned,
            stock=self.stock,
            actions=self.actions,
        )

    def missing(self) -> Question | None:
        """The next card that the player has seen and not yet told."""
        rules, known = self.rules, {*self.cards, *self.turned, *self.stock, *self.actions}
        unseen = tuple(card for card in PACK if card not in known)
        if len(self.cards) < HAND_SIZE:
            return Question("cards", f"Pick your cards: {_more(HAND_SIZE, self.cards)}.", unseen)
        with suppress(ValueError):
            self.view()
            return None
        if rules.trump == "turn-up" and not self.turned:
            return Question("turned", "Which card was turned up?", unseen)
        running = self.turned and self.actions[:2] == (BEG, RUN)
        if running and self.turned[-1].suit is self.turned[0].suit:
            due = cards_dealt(rules, len(self.turned) + 1)
            if len(self.cards) < due:
                prompt = f"Pick the cards that the run gave you: {_more(due, self.cards)}."
                return Question("cards", prompt, unseen)
            return Question("turned", "Which card was turned up next?", unseen)
        shown = min(1 + len(self.actions) // 2 * 2, _STOCK)
        if rules.trump == "stock" and len(self.stock) < shown:
            prompt = "did the loser draw" if len(self.stock) % 2 else "is on top of the stock"
            return Question("stock", f"Which card {prompt}?", unseen)
        return None

    def next_action(self, view: View) -> Question | None:
        """What another seat did, from among all that it could have done."""
        if view.to_act in (None, self.seat):
            return None
        assert view.to_act is not None
        name = Narrator(self.rules).seat(view.to_act)
        if view.phase is Phase.DISCARD:
            return Question("actions", f"{name} discards face down.", (UNSEEN_DISCARD,))
        if view.phase is not Phase.PLAY:
            calls = (action for action in ACTIONS if not isinstance(action, Card | Discard))
            return Question("actions", f"What did {name} say?", (*filter(self._allows, calls),))
        hand = hidden_hands(view)[view.to_act]
        unseen = [card for card in view.unseen if hand.unknown and card.suit not in hand.voids]
        prompt = f"What did {name} {'play' if view.trick else 'lead'}?"
        return Question("actions", prompt, (*hand.known, *unseen))

    def _allows(self, call: str) -> bool:
        if call is RUN:  # Trying it would take cards that have not been told yet.
            return self.actions == (BEG,)
        with suppress(ValueError):
            replace(self, actions=(*self.actions, call)).view()
            return True
        return False

    def shorter(self) -> "Story":
        """Without the last thing that was told."""
        if self.stock and len(self.stock) > 1 + max(len(self.actions) - 1, 0) // 2 * 2:
            return replace(self, stock=self.stock[:-1])
        if self.actions and self.actions[-1] != RUN:
            return replace(self, actions=self.actions[:-1])
        if self.actions:
            cards, turned = self.cards[:HAND_SIZE], self.turned[:1]
            return replace(self, actions=self.actions[:-1], cards=cards, turned=turned)
        if self.turned or self.stock:
            return replace(self, turned=self.turned[:-1], stock=self.stock[:-1])
        return replace(self, cards=self.cards[:-1])


def _more(due: int, cards: Cards) -> str:
    return f"{due - len(cards)} to go"


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _actions(text: str) -> tuple[str, ...]:
    """With commas or spaces between: `beg, give, 10h` or `pass bid 2 AS`."""
    words, actions = iter(_words(text)), []
    for word in words:
        if word.lower() in ("bid", "trump", "discard"):
            word += f" {next(words, '')}"
        actions.append(UNSEEN_DISCARD if word.lower() == UNSEEN_DISCARD else parse_action(word))
        if len(actions) > _MOST_ACTIONS:
            raise ValueError(f"no deal has so many actions: stop before {quoted(word)}")
    return tuple(actions)
