"""What one game does to one rating. The scale is Elo's: 400 points ahead is odds of ten to one."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from allfours.core.rules.presets import PRESETS

FAMILIES = tuple(dict.fromkeys(preset.family for preset in PRESETS.values()))
SCALE = 400 / math.log(10)
"""The lead that multiplies the odds of winning by e."""
SETTLED_WITHIN = 60.0
_DRIFT = 2.0
"""How far a player's strength may move from one game to the next."""
# The library's own gamma suits games of little luck. Here deviations would hardly ever narrow.
_MODEL = BradleyTerryFull(beta=SCALE / math.sqrt(2), tau=_DRIFT, gamma=lambda *_: 1.0)


class Rating(NamedTuple):
    """The defaults are a newcomer's."""

    mean: float = 1500.0
    deviation: float = 100.0
    games: int = 0

    @property
    def points(self) -> int:
        return round(self.mean)

    @property
    def provisional(self) -> bool:
        return self.deviation > SETTLED_WITHIN

    @property
    def margin(self) -> int:
        """Half the width of its 95% interval."""
        return round(1.96 * self.deviation)


class Seat(NamedTuple):
    side: int
    rating: Rating
    """As the game ended, before it was rated."""
    left: bool = False
    rated: bool = True


class Outcome(NamedTuple):
    seats: Sequence[Seat]
    winner: int | None
    """The side. With none, only those who left are rated."""

    def won(self, seat: int) -> bool:
        return self.seats[seat].side == self.winner and not self.seats[seat].left

    def counts_for(self, seat: int) -> bool:
        return self.seats[seat].rated and (self.winner is not None or self.seats[seat].left)


def family_of(game: str) -> str:
    return PRESETS[game].family


def family_named(typed: str) -> str:
    for family in FAMILIES:
        if family.casefold() == " ".join(typed.replace("-", " ").casefold().split()):
            return family
    raise ValueError(f"the families of games are {', '.join(FAMILIES)}")


def rated(outcome: Outcome, seat: int, rating: Rating) -> Rating:
    """What becomes of `rating` in that seat. A side is as strong as the sum of its players.

    The winner beat every other side, and nothing is learnt of how the losers compare.
    """
    if not outcome.counts_for(seat):
        return rating
    own, won = outcome.seats[seat].side, outcome.won(seat)
    rivals = sorted({each.side for each in outcome.seats} - {own})
    if not won:
        rivals = [outcome.winner if outcome.winner in rivals else rivals[0]]
    others = [
        (each.side, _MODEL.rating(each.rating.mean, each.rating.deviation))
        for place, each in enumerate(outcome.seats)
        if place != seat
    ]
    player = _MODEL.rating(rating.mean, rating.deviation)
    for rival in rivals:
        ours = [player, *(other for side, other in others if side == own)]
        theirs = [other for side, other in others if side == rival]
        player = _MODEL.rate([ours, theirs], ranks=[1, 2] if won else [2, 1])[0][0]
    return Rating(player.mu, player.sigma, rating.games + 1)


def chance(lead: float) -> float:
    """That a side with this lead beats one other side."""
    return 1 / (1 + math.exp(-lead / SCALE))
