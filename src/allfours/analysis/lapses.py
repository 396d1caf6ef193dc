"""A choice that gave up some of the chance of winning, and the kinds of choice that there are."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from allfours.analysis.reasons.faults import Fault
from allfours.analysis.review import Turn
from allfours.analysis.wording import doing
from allfours.core.state import Phase

LEAD, FOLLOW = "lead", "follow"
_CHOICES: Final[Mapping[Phase, str]] = {
    Phase.BEG: "beg",
    Phase.ANSWER: "answer",
    Phase.BID: "bid",
    Phase.NAME_TRUMP: "trump",
    Phase.THROW: "throw",
    Phase.DISCARD: "throw",
}
"""The names are stored, so they never change."""


class Lapse(NamedTuple):
    fault: Fault
    cost: float
    deal: int
    step: int
    choice: str
    """In words: `the 5♥`, `begging`."""
    hand: str
    """Its cards, with spaces between."""

    @staticmethod
    def of(turn: Turn) -> "Lapse":
        view, fault = turn.advice.view, turn.fault
        assert fault is not None
        choice, hand = doing(view.rules, turn.action), " ".join(view.ranking.as_held(view.hand))
        return Lapse(fault, round(turn.cost, 4), turn.deal, turn.step, choice, hand)


def kind_of_choice(turn: Turn) -> str:
    view = turn.advice.view
    if view.phase is not Phase.PLAY:
        return _CHOICES[view.phase]
    return FOLLOW if view.trick else LEAD if view.trump else _CHOICES[Phase.NAME_TRUMP]
