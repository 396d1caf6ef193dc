"""A bot that plays by the deep network alone. Importing this loads no numba; using it does."""

import math
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from allfours import kernel
from allfours.bots.base import chance_for, require_turn
from allfours.core.cards import Action
from allfours.core.rules import Rules
from allfours.core.view import View

_TRAINED = Rules.preset()


@lru_cache(maxsize=256)
def is_learnt(rules: Rules) -> bool:
    """Whether self-play covers these rules. A shorter game is the end of the usual one."""
    return rules.options | {"target": max(rules.target, _TRAINED.target)} == _TRAINED.options


@dataclass(frozen=True)
class LearntBot:
    seed: int
    weights: Path = kernel.SHIPPED

    def choose(self, view: View) -> Action:
        chances = self.policy(view)
        return chance_for(view, self.seed).choices(list(chances), list(chances.values()))[0]

    def policy(self, view: View) -> dict[Action, float]:
        """The chance that it takes each legal action."""
        require_turn(view)
        if not is_learnt(view.rules):
            raise ValueError("these weights play only two-handed all-fours, to 7 at most")
        kernel.warm_up()
        from allfours.kernel.learnt import read_once
        from allfours.kernel.search import log_odds

        logs = log_odds(view, read_once(self.weights).networks)
        odds = [math.exp(each - max(logs)) for each in logs]
        return {
            action: each / sum(odds) for action, each in zip(view.legal_actions, odds, strict=True)
        }
