"""Positions in which one choice is clearly best. They are engine-labelled: see mining.py."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from math import sqrt
from typing import Any, Final, NamedTuple

from allfours.analysis.advice import Advice
from allfours.analysis.reasons.claims import Explanation, Kind
from allfours.analysis.reasons.voice import Voice
from allfours.analysis.stored_values import row_of, value_from
from allfours.analysis.story import Story
from allfours.analysis.wording import doing, often, percent
from allfours.bots.search import ActionValue
from allfours.core.cards import JOKERS, Action, Suit
from allfours.core.grammar import counted, in_words
from allfours.core.rules import Rules
from allfours.core.rules.points import GAME, TRUMP_JACK, Point
from allfours.core.view import View


class Theme(NamedTuple):
    title: str
    task: str
    told_by: tuple[Kind, ...] = ()
    """The claims that speak of it without naming a point."""


_OF_GAME = (
    Kind.BANKS,
    Kind.PLAYS_FOR,
    Kind.FEEDS,
    Kind.TRUSTS,
    Kind.COUNTS_ON,
    Kind.GIVES_LITTLE,
    Kind.GIVES_PIPS,
    Kind.SMALL_STAKE,
    Kind.STAKES,
    Kind.TRIES_TO_CASH,
    Kind.SETTLES_GAME,
    Kind.LEADS_FOR_GAME,
    Kind.GAME_IS_GONE,
    Kind.GAME_CARDS,
    Kind.THROWS_NOTHING,
)
_OF_THE_FINISH = (
    Kind.NO_GIFT,
    Kind.GIFT_WOULD_LOSE,
    Kind.KICK_COULD_LOSE,
    Kind.KICK_COULD_WIN,
    Kind.BID_WINS,
    Kind.ONLY_A_BID_WINS,
    Kind.THEIR_BID_WINS,
    Kind.NEEDS,
    Kind.THEY_NEED,
    Kind.FORCED_WIN,
    Kind.HIGH_WINS,
    Kind.ALWAYS_WON,
    Kind.ALL_BUT_LOST,
    Kind.ALL_BUT_WON,
    Kind.CONCEDES_NEAR,
    Kind.WINS_MORE,
    Kind.WINS_MORE_NEAR,
)
THEMES: Final = {
    "beg": Theme("Beg or stand", "Is this trump worth keeping?"),
    "give": Theme("Give or run", "You are begged. Is this trump worth a point?"),
    "save": Theme("Save the jack", "Get your side's jack of trumps home.", (Kind.HANGS,)),
    "hang": Theme("Hang the jack", "Can you catch the jack of trumps?", (Kind.HANGS,)),
    "game": Theme("Fight for Game", "The pips will decide this one.", _OF_GAME),
    "prize": Theme(
        "Jokers, threes and fives", "More trumps than the jack score here. Mind where they fall."
    ),
    "finish": Theme(
        "The close finish", "The game is nearly over, so mind the score.", _OF_THE_FINISH
    ),
    "bid": Theme("What to bid", "How much is this hand worth?"),
}
SWING = 0.1
"""How much more often the answer must take a point for that point to be its theme."""


@dataclass(frozen=True)
class Puzzle:
    id: str
    """Its link, which is never given to another position and never taken away."""
    theme: str
    story: Story
    casual: Action
    """The wrong choice that the casual bot makes."""
    values: tuple[ActionValue, ...] = ()
    """None are kept once it has left the set. The coach then weighs it when it is answered."""

    @staticmethod
    def id_for(story: Story) -> str:
        return hashlib.sha256(story.link.encode()).hexdigest()[:8]

    @property
    def advice(self) -> Advice:
        return Advice(self.story.view(), self.values)

    @property
    def difficulty(self) -> float:
        """An estimate: more choices, and a narrower lead over the next, make a puzzle harder."""
        best, second = self.values[:2]
        return (len(self.values) - 1) * sqrt(best.chance * (1 - best.chance)) / second.loss

    def retired(self) -> "Puzzle":
        return replace(self, values=())

    def explain(self, advice: Advice, chosen: Action) -> str:
        """The coach's words on a choice, and what is at stake in the theme if they leave it out."""
        said, stake = advice.judge(chosen), _at_stake(self.theme, advice, self.casual)
        if not stake or any(_speaks_of(self.theme, advice.view, r) for r in advice.claims(chosen)):
            return said
        return f"{said} {stake}"

    @staticmethod
    def parse(line: str) -> "Puzzle":
        read = json.loads(line)
        story, values = Story.read(read["position"]), tuple(map(value_from, read.get("values", ())))
        return Puzzle(read["id"], read["theme"], story, Action(read["casual"]), values)

    def __str__(self) -> str:
        """One line of JSON. Each row of `values` has the fields of an ActionValue, in order."""
        line: dict[str, Any] = {"id": self.id, "theme": self.theme, "position": self.story.fields}
        line["casual"] = self.casual
        if self.values:
            line["values"] = [row_of(value, decimals=4) for value in self.values]
        return json.dumps(line, separators=(",", ":"))


def _speaks_of(theme: str, view: View, reason: Explanation) -> bool:
    points = {
        "save": [TRUMP_JACK],
        "hang": [TRUMP_JACK],
        "game": [GAME],
        "prize": prizes(view.rules),
    }
    named = Voice(view).points_named(reason)
    if theme == "prize" and reason.action in JOKERS:
        return True  # It begins with the card's name.
    return any(point.name in named for point in points.get(theme, ())) or any(
        claim.kind in THEMES[theme].told_by for claim in reason.claims
    )


def prizes(rules: Rules) -> list[Point]:
    """The cards that score, other than the jack."""
    named = (point for point in rules.point_row if point.card(Suit.CLUBS))
    return [point for point in named if point.name != TRUMP_JACK.name]


class Swing(NamedTuple):
    """How often something is done after the answer, and after the wrong choice."""

    deed: str
    right: float
    wrong: float

    @property
    def size(self) -> float:
        return self.right - self.wrong


def swings(rules: Rules, best: ActionValue, wrong: ActionValue) -> dict[str, Swing]:
    """By theme, for those that are about taking a point."""
    found = {
        "save": Swing("your side's jack comes home", best.jack, wrong.jack),
        "hang": Swing("your side takes the jack", best.jack, wrong.jack),
        "game": Swing("your side takes Game", best.game, wrong.game),
    }
    others = [
        Swing(f"your side takes the {rules.words.name(point.name).lower()}", *chances)
        for point, *chances in zip(rules.point_row, best.taken, wrong.taken, strict=True)
        if point in prizes(rules)
    ]
    return found | ({"prize": max(others, key=lambda swing: swing.size)} if others else {})


def _at_stake(theme: str, advice: Advice, casual: Action) -> str:
    rules, best, wrong = advice.view.rules, advice.best, advice.value_of(casual)
    right, other = doing(rules, best.action), doing(rules, casual)
    if theme == "finish" and wrong.loss:
        return (
            f"{_needs(advice.view)}: you win the game {percent(best.chance)} of the time after "
            f"{right}, and {percent(wrong.chance)} after {other}."
        )
    swing = swings(rules, best, wrong).get(theme)
    if swing is None or swing.size < SWING / 2:
        return ""  # It has left the set, and the coach sees it differently now.
    if often(swing.right) == often(swing.wrong):
        return f"After {right}, {swing.deed} more often than after {other}."
    return (
        f"After {right}, {swing.deed} {often(swing.right)}; "
        f"after {other}, {often(swing.wrong, only=True)}."
    )


def _needs(view: View) -> str:
    rules = view.rules
    short = rules.target - view.scores[rules.side_of(view.seat or 0)]
    if short <= 0:
        return "You need only make a bid"
    return f"You need {counted(short, rules.words.point, in_words)}"


def read(text: str) -> list[Puzzle]:
    return list(map(Puzzle.parse, text.splitlines()))


@cache
def published() -> dict[str, Puzzle]:
    """All that ever had a link, whether or not they are still in the set."""
    text = files(__package__).joinpath("puzzles.jsonl").read_text("utf-8")
    return {puzzle.id: puzzle for puzzle in read(text)}


@cache
def shipped() -> dict[str, Puzzle]:
    """The set."""
    return {name: puzzle for name, puzzle in published().items() if puzzle.values}


@cache
def graded() -> dict[str, list[str]]:
    """The ids of each game's, the easiest first."""
    games: dict[str, list[str]] = {each.story.rules.game: [] for each in shipped().values()}
    for puzzle in sorted(shipped().values(), key=lambda puzzle: puzzle.difficulty):
        games[puzzle.story.rules.game].append(puzzle.id)
    return games
