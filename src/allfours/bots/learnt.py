"""A bot that searches with deep networks. Importing this loads no numba; using it does."""

from dataclasses import dataclass
from pathlib import Path

from allfours import kernel
from allfours.bots.base import chance_for, require_turn
from allfours.core.cards import Action
from allfours.core.view import View

DEEP_NODES = 13_000
"""For a choice, on average."""


@dataclass(frozen=True)
class LearntBot:
    seed: int
    weights: Path = kernel.SHIPPED
    nodes: int = DEEP_NODES

    def choose(self, view: View) -> Action:
        require_turn(view)
        if not kernel.is_learnt(view.rules):
            raise ValueError("these weights play only two-handed all-fours, to 7 at most")
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        kernel.warm_up()
        from allfours.kernel import models
        from allfours.kernel.deliberation import deliberate
        from allfours.kernel.learnt import read_once
        from allfours.kernel.search import Search

        seed = chance_for(view, self.seed).getrandbits(64)
        search = Search(view, seed, models.deep(read_once(self.weights)))
        return view.legal_actions[deliberate(search, self.nodes)]
