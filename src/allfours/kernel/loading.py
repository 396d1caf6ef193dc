"""Compile every function that a bot calls, or load it from the cache, by using each once."""

import numpy as np

from allfours.core.game import Game
from allfours.core.rules import Rules
from allfours.kernel import cache, equity, models
from allfours.kernel.network import family, weights_of
from allfours.kernel.search import Search


def load() -> None:
    rules = Rules.preset(target=1)
    fast = weights_of(family(rules))
    table = equity.work_out(rules, fast, cards_played=1000)
    equity.chances_at(equity.random_scores(rules, 1, 1, np.random.default_rng(0)), table)
    for model in (models.Model(fast, fast, table), models.for_reporting(rules)):
        Search(Game(rules, seed=0, dealer=1).view(0), 0, model).extend(1, budget=1)
    cache.mark_filled()


if __name__ == "__main__":
    load()
