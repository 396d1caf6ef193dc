"""What the table of a day's deals is sent. The scripts' types are derived from these."""

from typing import TypedDict

from allfours.present.replay.messages import Result
from allfours.present.widget.messages import Scene


class Place(TypedDict):
    """Where the player's try stands."""

    deal: int
    step: int
    """How many actions that deal has had. A choice names both, so a doubled one is harmless."""
    scenes: list[Scene]
    follows: bool
    """Whether they follow from the choice that was sent."""
    margins: list[int]


class Comparison(TypedDict):
    verdict: str
    margin: int
    yours: Result
    experts: Result
