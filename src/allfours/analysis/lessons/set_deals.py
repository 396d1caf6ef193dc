"""Set deals for a learner, who is always seat 0. The real engine plays them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from allfours.core.actions import parse_action
from allfours.core.cards import Action, parse_cards
from allfours.core.game import Game
from allfours.core.layout import Layout, completed
from allfours.core.rules import Rules
from allfours.core.view import View


class Step(NamedTuple):
    say: str
    answers: str
    """With commas between, as in `then`."""
    otherwise: str | Mapping[str, str] = ""
    """What is said after any other legal action, or after each list of them."""
    then: str = ""
    """The actions that follow by themselves."""

    def reply_to(self, wrong: str) -> str:
        if isinstance(self.otherwise, str):
            return self.otherwise
        return next(said for actions, said in self.otherwise.items() if wrong in listed(actions))


class Progress(NamedTuple):
    views: list[View]
    """Since the learner's last choice, or else just the present one."""
    step: Step | None
    """None once the deal has taught what it has to."""
    missed: Action | None
    """The last choice, if it was not an answer and so was not played."""


def listed(actions: str) -> list[str]:
    return actions.split(", ") if actions else []


@dataclass(frozen=True)
class SetDeal:
    yours: str
    theirs: str
    """Each other seat's, with commas between."""
    turned: str
    steps: tuple[Step, ...]
    moral: str
    you_deal: bool = False
    opening: str = ""
    scores: tuple[int, int] = (0, 0)
    game: str = "all-fours"
    stock: str = ""

    def start(self) -> Game:
        hands = tuple(map(parse_cards, (self.yours, *listed(self.theirs))))
        rules = Rules.preset(self.game, players=len(hands))
        dealer = 0 if self.you_deal else rules.players - 1
        cards = Layout(hands, parse_cards(self.turned), parse_cards(self.stock))
        pack = completed(cards.top_of_pack(rules, dealer), rules.pack)
        game = Game(rules, seed=0, dealer=dealer, scores=self.scores, decks=[pack])
        for action in listed(self.opening):
            game.play(action)
        return game

    def after(self, choices: Sequence[str]) -> Progress:
        """Raises a ValueError for a choice that the rules forbid, or for one too many."""
        if len(choices) > len(self.steps):
            raise ValueError("this deal has no more steps")
        game = self.start()
        views = [game.view(0)]
        for step, choice in zip(self.steps, map(parse_action, choices), strict=False):
            if choice not in listed(step.answers):
                game.copy().play(choice)
                return Progress([game.view(0)], step, missed=choice)
            views = []
            for action in (choice, *listed(step.then)):
                deal = game.deal_number
                game.play(action)
                # A lesson stops at the count, short of the next pack.
                views.append(View.of(game.deal_ends[deal - 1], 0))
        return Progress(views, next(iter(self.steps[len(choices) :]), None), missed=None)


class Lesson(NamedTuple):
    name: str
    title: str
    summary: str
    deals: tuple[SetDeal, ...]
