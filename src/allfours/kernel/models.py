"""What a search takes the players to be like."""

from typing import NamedTuple

from allfours.core.rules import Rules
from allfours.kernel.compiling import Array
from allfours.kernel.equity import equity_of
from allfours.kernel.learnt import Learnt
from allfours.kernel.network import family, weights_of

_ODDS = 0.93
"""Fitted to 480 games between searching experts, apart from those that the coach is checked on."""


class Model(NamedTuple):
    ours: Array
    """The policy that plays simulated deals out for the side that searches."""
    theirs: Array
    """The same for the other sides. Every other seat's moves so far are read by it too."""
    equity: Array
    hurries: bool = False
    """Whether a simulated deal is cut short once its count is certain. For two sides."""
    adviser: Array | None = None
    """Deep networks, whose opinion counts beside the simulations."""
    odds: float = 1.0
    """What the simulations' odds of winning are multiplied by, before they are reported.

    A move that is chosen against simulated players suits them better than it does a real expert.
    """


def plain(rules: Rules) -> Model:
    fast = weights_of(family(rules))
    return Model(fast, fast, equity_of(rules))


def advised(rules: Rules, learnt: Learnt) -> Model:
    fast = weights_of(family(rules))
    return Model(fast, fast, learnt.equity, hurries=True, adviser=learnt.networks, odds=_ODDS)
