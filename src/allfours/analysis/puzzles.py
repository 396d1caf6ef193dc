"""Positions in which one choice is clearly best. They are engine-labelled: see mining.py."""

import hashlib
import json
from dataclasses import astuple, dataclass
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from allfours.analysis.advice import Advice
from allfours.analysis.story import Story
from allfours.bots.search import ActionValue
from allfours.core.cards import Action


class Theme(NamedTuple):
    title: str
    task: str


THEMES: Final = {
    "beg": Theme("Beg or stand", "Is this trump worth keeping?"),
    "save": Theme("Save the jack", "Get your side's jack of trumps home."),
    "hang": Theme("Hang the jack", "Can you catch the jack of trumps?"),
    "game": Theme("Fight for Game", "The pips will decide this one."),
    "finish": Theme("The close finish", "The game is nearly over, so mind the score."),
    "bid": Theme("What to bid", "How much is this hand worth?"),
}
GAMES: Final = ("all-fours", "trinidad", "setback")
_FIGURES = 13


@dataclass(frozen=True)
class Puzzle:
    theme: str
    story: Story
    values: tuple[ActionValue, ...]
    casual: Action
    """The wrong choice that the casual bot makes."""

    @property
    def id(self) -> str:
        """From the position alone, so that a link outlives another round of mining."""
        return hashlib.sha256(self.story.link.encode()).hexdigest()[:8]

    @property
    def advice(self) -> Advice:
        return Advice(self.story.view(), self.values)

    @staticmethod
    def parse(line: str) -> "Puzzle":
        read = json.loads(line)
        values = tuple(ActionValue(Action(action), *rest) for action, *rest in read["values"])
        return Puzzle(read["theme"], Story.read(read["position"]), values, Action(read["casual"]))

    def __str__(self) -> str:
        """One line of JSON. Each row of `values` has an ActionValue's first fields, in order."""
        rows = [[v.action, *(round(n, 4) for n in astuple(v)[1:_FIGURES])] for v in self.values]
        line = {"theme": self.theme, "position": self.story.fields, "casual": self.casual}
        return json.dumps(line | {"values": rows}, separators=(",", ":"))


@cache
def shipped() -> dict[str, Puzzle]:
    lines = files(__package__).joinpath("puzzles.jsonl").read_text("utf-8").splitlines()
    return {puzzle.id: puzzle for puzzle in map(Puzzle.parse, lines)}
