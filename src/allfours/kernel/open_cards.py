"""The solver, for a whole State: what hindsight says, since it sees every hand and the stock."""

from typing import NamedTuple

import numpy as np

from allfours.core.state import Phase, State
from allfours.kernel.rules.position import POSITION
from allfours.kernel.rules.transcript import transcribe
from allfours.kernel.search.equity import chances_at, equity_of
from allfours.kernel.search.solver import BOUNDS, DEPTH, play_perfectly

MOST_UNPLAYED = 26
"""Beyond this, a solution can take seconds with four players and hours with six."""


class Solution(NamedTuple):
    chance: float
    """Of winning the game."""
    scores: tuple[int, ...]
    """At the end of the deal."""
    nodes: int


def cards_to_play(state: State) -> int:
    """Those that can still come to a trick."""
    held = [card for hand in state.hands for card in hand]
    if state.rules.follow == "trumps-only":
        return len(set(held).intersection(state.ranking.trumps))
    return len(held) + (len(state.stock) if state.rules.trump == "stock" else 0)


def solve(state: State, side: int) -> Solution:
    """The best that `side` can make of the rest of the deal, if all others play against it."""
    rules, cards = state.rules, cards_to_play(state)
    if state.phase is not Phase.PLAY:
        raise ValueError("only the play of the cards can be solved")
    if cards > MOST_UNPLAYED:
        raise ValueError(f"the solver takes up to {MOST_UNPLAYED} unplayed cards, not {cards}")
    line, equity = np.empty(DEPTH, POSITION), equity_of(rules)
    line[0] = transcribe(state).trail[-1]
    nodes = play_perfectly(line, side, equity, np.zeros(16 << cards // 2, BOUNDS))
    scores = tuple((rules.target - line[0]["needs"][: rules.sides]).tolist())
    return Solution(float(chances_at(line[:1], equity)[0, side]), scores, nodes)
