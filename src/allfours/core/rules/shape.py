"""A game's shape: its pack, its hands, its points and the order of its cards."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from allfours.core.cards import Cards, Suit
from allfours.core.rules.points import Point, Row, pack_for, total
from allfours.core.rules.ranking import Ranking, rankings_for


class Shape:
    """The part of `Rules` that follows from the rest, and so is neither compared nor stored."""

    __slots__ = (
        "_hash",
        "hand_size",
        "has_short_tricks",
        "pack",
        "point_row",
        "rankings",
        "total_points",
    )
    _hash: int
    pack: Cards
    """Unshuffled."""
    hand_size: int
    """How many cards each seat is dealt at first."""
    point_row: Row
    """With the house rules applied."""
    total_points: int
    rankings: Mapping[Suit | None, Ranking]
    """By trump."""
    has_short_tricks: bool
    """Whether a seat can be left with no card that it may play while others play on."""

    def _take_shape(self, row: Row, hand_size: int, has_short_tricks: bool) -> None:
        own = {"point_row": row, "hand_size": hand_size, "has_short_tricks": has_short_tricks}
        for name, value in (own | _of_the_row(row)).items():
            object.__setattr__(self, name, value)

    @property
    def pips_point(self) -> Point | None:
        """Game, if the row has it."""
        return next((point for point in self.point_row if point.kind == "pips"), None)

    @property
    def low_point(self) -> Point | None:
        return next((point for point in self.point_row if point.kind == "lowest"), None)


@cache
def _of_the_row(row: Row) -> dict[str, Any]:
    return {"pack": pack_for(row), "total_points": total(row), "rankings": rankings_for(row)}
