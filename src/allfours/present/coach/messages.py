"""What the coach answers. The scripts' types are derived from these."""

from collections.abc import Sequence
from typing import TypedDict

from allfours.present.widget.messages import Choice


class Hint(TypedDict):
    best: str
    throw: Sequence[str] | None
    verdict: str
    reason: str
    choices: list[Choice]


class ListedMove(TypedDict):
    step: int
    seat: int
    name: str
    label: str
    card: str | None
    asks: bool
    """Whether it can be asked about."""


class Row(TypedDict):
    title: str
    moves: list[ListedMove]


class DealMoves(TypedDict):
    deal: int
    deals: int
    trump: str
    rows: list[Row]


class Explanation(TypedDict):
    name: str
    said: str
    grade: str
    verdict: str
    held: str
    note: str
    choices: list[Choice]


class Accuracy(TypedDict):
    """Each figure is from 0 to 100, or None where no decision mattered."""

    overall: int | None
    calls: int | None
    cards: int | None
    decisions: int


class Judging(TypedDict):
    """The visitor's own part in a game, as far as it has been gone over."""

    done: float
    accuracy: Accuracy
    worst: str | None
    """The address of the costliest decision."""
