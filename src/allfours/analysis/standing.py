"""A player's accuracy over their games of one family, beside the four levels' own."""

import json
from collections.abc import Mapping, Sequence
from functools import cache, reduce
from importlib.resources import files
from math import hypot, sqrt
from typing import Literal, NamedTuple

from allfours.analysis.accuracy import Tallies, Tally
from allfours.core.rules import Rules
from allfours.core.rules.presets import PRESETS

FEWEST_TO_PLACE, FEWEST_FOR_TREND = 5, 6
"""Games."""
_CLEAR_CHANGE = 2
"""Standard errors."""


@cache
def _measured() -> dict[str, dict[str, float]]:
    """By game, the share of the stake that each level loses, from `allfours study accuracy`."""
    return dict(json.loads(files(__package__).joinpath("levels.json").read_text("utf-8")))


@cache
def levels_in(game: str) -> dict[str, float]:
    """From the likest game of its family that has been measured."""

    def traits(name: str) -> tuple[object, ...]:
        rules = Rules.preset(name)
        return PRESETS[name].family, name, rules.has_exchange, rules.players

    own = traits(game)
    likest = max(
        _measured(), key=lambda name: [a == b for a, b in zip(own, traits(name), strict=True)]
    )
    return _measured()[likest]


class Trend(NamedTuple):
    """The earlier half of the games against the later."""

    before: int | None
    lately: int | None
    direction: Literal["rising", "falling", "unclear"]


class Standing(NamedTuple):
    games: Sequence[Tally]
    """Oldest first."""
    tallies: Tallies
    levels: Mapping[str, float]
    """The accuracy of each, in the same mixture of games."""

    @staticmethod
    def of(games: Sequence[tuple[str, Tallies]]) -> "Standing":
        """Each with the name of its preset."""
        counted = [(name, each.whole) for name, each in games if each.whole.stake]
        tallies = reduce(Tallies.plus, (each for _, each in games), Tallies())
        levels: dict[str, float] = {}
        for name, game in counted:
            for level, lost in levels_in(name).items():
                levels[level] = (
                    levels.get(level, 100) - 100 * lost * game.stake / tallies.whole.stake
                )
        return Standing([game for _, game in counted], tallies, levels)

    @property
    def ladder(self) -> list[tuple[str | None, int]]:
        """The best first, with None for the player."""
        bots = sorted(self.levels.items(), key=lambda rung: -rung[1])
        rungs = [(None, self.tallies.whole.accuracy or 0), *((n, round(a)) for n, a in bots)]
        return sorted(rungs, key=lambda rung: -rung[1])

    @property
    def shares(self) -> list[float]:
        return [(game.accuracy or 0) / 100 for game in self.games]

    @property
    def trend(self) -> Trend | None:
        if len(self.games) < FEWEST_FOR_TREND:
            return None
        halves = self.games[: len(self.games) // 2], self.games[len(self.games) // 2 :]
        before, lately = map(Tally.total, halves)
        gain, figures = before.share_lost - lately.share_lost, (before.accuracy, lately.accuracy)
        if abs(gain) <= _CLEAR_CHANGE * hypot(*map(_error, halves)) or len(set(figures)) == 1:
            return Trend(*figures, "unclear")
        return Trend(*figures, "rising" if gain > 0 else "falling")

    def suggestion(self, opponents: str) -> str | None:
        """The level nearest the player's own, if that of their opponents is clearly not it."""
        if len(self.games) < FEWEST_TO_PLACE or opponents not in self.levels:
            return None
        own = 100 * (1 - self.tallies.whole.share_lost)
        nearest = min(self.levels, key=lambda level: abs(self.levels[level] - own))
        is_clear = abs(self.levels[opponents] - own) > 100 * _CLEAR_CHANGE * _error(self.games)
        return nearest if is_clear and nearest != opponents else None


def _error(games: Sequence[Tally]) -> float:
    """The standard error of their share lost."""
    whole = Tally.total(games)
    squares = sum((game.lost - whole.share_lost * game.stake) ** 2 for game in games)
    return sqrt(squares * len(games) / (len(games) - 1)) / whole.stake
