"""Compile every function that a bot calls, or load it from the cache, by using each once."""

import numpy as np

from allfours.core.game import Game
from allfours.core.rules import Rules
from allfours.kernel import SHIPPED, cache, equity, models
from allfours.kernel.learnt import read_once
from allfours.kernel.network import family, weights_of
from allfours.kernel.search import Search


def load() -> None:
    rules = Rules.preset(target=1)
    table = equity.work_out(rules, weights_of(family(rules)), cards_played=1000)
    equity.chances_at(equity.random_scores(rules, 1, 1, np.random.default_rng(0)), table)
    for model in (models.for_reporting(rules), models.deep(read_once(SHIPPED))):
        Search(Game(rules, seed=0, dealer=1).view(0), 0, model).extend(1, budget=1)
    cache.mark_filled()


if __name__ == "__main__":
    load()
