"""A fault of the coach's own at one decision, which must not cost a review its others."""

import logging
import traceback
from typing import NamedTuple


class Place(NamedTuple):
    """Of a decision in a game."""

    deal: int
    step: int
    seat: int


def report(place: Place, error: Exception) -> None:
    """With where in the program it failed, and not the error's values, which could hold a card."""
    where = "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
    logging.getLogger("allfours").error(
        "the coach failed at deal %d, step %d\n%s", place.deal, place.step, where
    )
