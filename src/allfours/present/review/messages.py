"""What the review's page is sent. The scripts' types are derived from these."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from allfours.present.coach.messages import Accuracy
from allfours.present.widget.messages import Choice, Scene


class Decision(TypedDict):
    deal: int
    step: int
    seat: int
    point: int
    """Its place on the graph."""
    action: str
    best: str
    chance: float
    loss: float
    grade: str
    mark: str | None
    habit: str | None
    cost: str | None
    reason: str
    hindsight: str | None
    choices: list[Choice]
    scene: Scene
    hands: Sequence[Sequence[str]]
    link: str


class ReviewedDeal(TypedDict):
    deal: int
    verdict: str
    decisions: list[Decision]


class LedgerLine(TypedDict):
    name: str
    gain: float
    text: str


class Account(TypedDict):
    verdict: str
    ledger: list[LedgerLine]


class GraphPoint(TypedDict):
    deal: int
    chance: float


class Progress(TypedDict):
    """A review as far as it has got."""

    done: float
    headline: str
    accuracy: Accuracy
    start: str
    end: str
    graph: list[GraphPoint]
    deals: list[ReviewedDeal]
    review: NotRequired[Account]
