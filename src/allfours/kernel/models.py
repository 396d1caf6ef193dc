"""What a search takes the players to be like."""

from typing import NamedTuple

from allfours.core.rules import Rules
from allfours.kernel import SHIPPED, is_learnt
from allfours.kernel.compiling import Array
from allfours.kernel.equity import equity_of
from allfours.kernel.learnt import Learnt, read_once
from allfours.kernel.network import family, weights_of

_ODDS = 0.97
"""Fitted to 600 games between searching bots, apart from those that the coach is checked on."""


class Model(NamedTuple):
    ours: Array
    """The policy that plays simulated deals out for the side that searches."""
    theirs: Array
    """The same for the other sides. Every other seat's moves so far are read by it too."""
    equity: Array
    is_deep: bool = False
    """Deep networks are dear to ask, so their rollouts remember choices and stop early."""
    call_trust: float = 1.0
    """The share of a call's guesses in which the others play by `theirs`, and not by `ours`.

    Calls that answer one opponent's habits are what another opponent can most easily punish.
    The rest are by `ours`, so that it also guards against its own way of punishing them.
    """
    odds: float = 1.0
    """What the simulations' odds of winning are multiplied by, before they are reported.

    A real expert plays better than a simulated player, so they come out too hopeful.
    """


def plain(rules: Rules) -> Model:
    fast = weights_of(family(rules))
    return Model(fast, fast, equity_of(rules))


def for_reporting(rules: Rules) -> Model:
    """The best that there is for these rules, with its chances calibrated if they can be.

    Its calls leave out what the expert knows of one opponent, which would mislead against others.
    """
    if not is_learnt(rules):
        return plain(rules)
    return deep(read_once(SHIPPED).balanced)._replace(odds=_ODDS)


def deep(learnt: Learnt) -> Model:
    theirs = learnt.networks if learnt.likeness is None else learnt.likeness
    trust = learnt.exploits_calls
    return Model(learnt.networks, theirs, learnt.equity, is_deep=True, call_trust=trust)
