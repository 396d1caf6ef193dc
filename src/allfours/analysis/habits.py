"""A player's faults, added up across games."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from typing import Final, Literal, NamedTuple

from allfours.analysis.judging import Judged
from allfours.analysis.lapses import FOLLOW, LEAD, Lapse
from allfours.analysis.reasons.faults import Fault

FEWEST_FOR_TREND = 6
"""Games in which the choice came up."""
_CLEAR_CHANGE = 2
"""Standard errors."""

_CARD = (LEAD, FOLLOW)
_ARISES_IN: Final[Mapping[Fault, tuple[str, ...]]] = {
    **dict.fromkeys(Fault, (FOLLOW,)),
    **dict.fromkeys((Fault.STOOD, Fault.BEGGED), ("beg",)),
    **dict.fromkeys((Fault.GAVE, Fault.RAN), ("answer",)),
    **dict.fromkeys((Fault.OVERBID, Fault.UNDERBID, Fault.RAISED_PARTNER), ("bid",)),
    **dict.fromkeys((Fault.LED_TRUMP, Fault.HELD_TRUMPS, Fault.WRONG_LEAD), (LEAD,)),
    **dict.fromkeys((Fault.RISKED_POINT, Fault.GAVE_PIPS), _CARD),
    Fault.WRONG_TRUMP: ("trump",),
    Fault.WRONG_THROW: ("throw",),
}


class Rate(NamedTuple):
    lapses: int
    choices: int
    """Those in which the fault could have been made."""
    games: int

    @property
    def share(self) -> float:
        return self.lapses / self.choices


class Trend(NamedTuple):
    """The earlier half of the games in which the choice came up, against the later half."""

    before: Rate
    lately: Rate

    @property
    def direction(self) -> Literal["shrinking", "growing", "unclear"]:
        """By a test of two proportions, since a few games differ a great deal by luck alone."""
        before, lately = self
        both = (before.lapses + lately.lapses) / (before.choices + lately.choices)
        error = sqrt(both * (1 - both) * (1 / before.choices + 1 / lately.choices))
        if abs(lately.share - before.share) <= _CLEAR_CHANGE * error:
            return "unclear"
        return "shrinking" if lately.share < before.share else "growing"


@dataclass(frozen=True)
class Tendency:
    """One fault in some games."""

    fault: Fault
    games: Mapping[str, Judged]
    """By id, oldest first."""

    @property
    def lapses(self) -> list[tuple[str, Lapse]]:
        """Each with its game's id, the costliest first."""
        own = [(name, each) for name, game in self.games.items() for each in self._lapses_in(game)]
        return sorted(own, key=lambda found: -found[1].cost)

    @property
    def cost(self) -> float:
        """The chance of winning that it gives up in an average game."""
        return sum(lapse.cost for _, lapse in self.lapses) / len(self.games)

    @property
    def rates(self) -> list[Rate]:
        """For each game in which the choice came up, so that a change of game is no trend."""
        counts = (
            (
                len(self._lapses_in(game)),
                sum(game.choices.get(k, 0) for k in _ARISES_IN[self.fault]),
            )
            for game in self.games.values()
        )
        # A first lead makes trump, but may also go wrong as a lead.
        return [Rate(made, max(made, had), 1) for made, had in counts if made or had]

    @property
    def trend(self) -> Trend | None:
        """None while there are too few games to say."""
        if len(rates := self.rates) < FEWEST_FOR_TREND:
            return None
        halves = rates[: len(rates) // 2], rates[len(rates) // 2 :]
        return Trend(*(Rate(*map(sum, zip(*half, strict=True))) for half in halves))

    def _lapses_in(self, game: Judged) -> list[Lapse]:
        return [lapse for lapse in game.lapses if lapse.fault is self.fault]


def costliest(games: Mapping[str, Judged], most: int = 3) -> list[Tendency]:
    """`games` are by id, oldest first."""
    faults = sorted({lapse.fault for game in games.values() for lapse in game.lapses})
    return sorted((Tendency(fault, games) for fault in faults), key=lambda each: -each.cost)[:most]
