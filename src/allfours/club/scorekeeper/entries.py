"""What is written on a score sheet: only what happened, and never a total."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple


class Impossible(ValueError):
    """No deal can have gone that way. The message says why, in the game's own words."""


@dataclass(frozen=True, slots=True)
class Deal:
    dealer: int
    """A seat. Everything else names a side."""
    took: Mapping[str, int | None] = field(default_factory=dict)
    """By the point's name, with None for nobody. Without a bid, it may stop at the winning one."""
    hanged: bool = False
    """Whether the jack was captured from another side."""
    kicks: tuple[int, ...] = ()
    """The ranks of the turned cards that scored, in order."""
    gift: bool = False
    bidder: int | None = None
    bid: int = 0
    """A smudge or the moon is `rules.top_bid`."""
    swept: bool = False
    """Whether the bidders took every trick, which matters only to a smudge."""
    redealt: bool = False
    """The pack ran out, or everyone passed. Any kicks stand."""


@dataclass(frozen=True, slots=True)
class Penalty:
    penalty: str
    """One of `PENALTIES`."""
    side: int
    """Who is given the game, or else whose misdeal or point it is."""


Entry = Deal | Penalty


class Ruling(NamedTuple):
    name: str
    own: int = 0
    """Points for the side that is named."""
    others: int = 0
    """Points for each other side."""
    game: bool = False
    """Whether the side that is named takes the game."""


PENALTIES: Final[Mapping[str, Ruling]] = {
    "misdeal": Ruling("Misdeal", others=1),
    "renege": Ruling("Renege", game=True),
    "undertrump": Ruling("Undertrumping", game=True),
    "conceded": Ruling("Concession", game=True),
    "add": Ruling("Extra point", own=1),
    "take": Ruling("Point off", own=-1),
}
