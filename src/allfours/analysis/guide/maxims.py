"""Five plain rules for each game, each with a position in which the coach agrees with it."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from allfours.analysis.story import Story
from allfours.core.cards import Action

_WORDS = {
    "stand": (
        "Stand on strong trumps",
        "The ace with other trumps is sure of High and likely to take more. Do not let the dealer "
        "change the suit.",
    ),
    "beg": (
        "Beg with no trump",
        "Without one you can take neither High nor Low. Get the {point}, or get new cards.",
    ),
    "jack home": (
        "Get your jack home",
        "When you play last and the jack of trumps would win, play it. Later it may be caught.",
    ),
    "lie in wait": (
        "Save a high trump for their jack",
        "While the jack may be out against you, keep the trump that beats it.",
    ),
    "take tens": (
        "Take every ten",
        "One ten counts as much toward Game as an ace, king, queen and jack together.",
    ),
    "feed tens": (
        "Give your tens to your partner",
        "When your partner has won the {trick}, add a ten. Tens decide Game.",
    ),
    "bid": (
        "Bid on high trumps",
        "The ace and some length let you draw the others’ trumps and capture what scores.",
    ),
    "pass": (
        "Do not outbid them without an ace",
        "Whoever bids high has the top trumps of their suit, and you need as much in yours. A "
        "failed bid costs far more than a pass.",
    ),
    "lead high": (
        "Lead your top trump",
        "Having won the bid, start with the ace. It may catch a card that scores, and your partner "
        "can safely add one.",
    ),
    "feed": (
        "Feed your partner",
        "When your partner is sure to win the {trick}, add your most valuable small card.",
    ),
    "starve": (
        "Give the opponents nothing",
        "When they are sure to win the {trick}, play a card that does not score, if you can.",
    ),
}


class Maxim(NamedTuple):
    title: str
    text: str
    story: Story
    right: Action
    wrong: Action


@cache
def maxims() -> dict[str, list[Maxim]]:
    """By game."""
    examples = json.loads(files(__package__).joinpath("maxims.json").read_text("utf-8"))
    found: dict[str, list[Maxim]] = {}
    for name, position, right, wrong in examples:
        story = Story.read(position)
        title, text = map(story.rules.words.fill, _WORDS[name])
        maxim = Maxim(title, text, story, Action(right), Action(wrong))
        found.setdefault(story.rules.game, []).append(maxim)
    return found
