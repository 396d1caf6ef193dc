"""How a budget of nodes is spent on a decision, and which move is then preferred."""

from typing import Any

import numpy as np

from allfours.kernel.compiling import Array
from allfours.kernel.search.evaluation import POINT
from allfours.kernel.search.monte_carlo import Search

_FIRST_GUESSES = 8
_SURE = 2.25
"""The standard errors by which a move must trail before it is dropped."""
_NEGLIGIBLE = 1e-3
"""A gain in the chance of winning that is not worth more thought."""
_SURPRISE = 0.2
"""What the next guess might show, however alike all have been so far."""
_CAUTION = 0.002
"""What each step of a bid must gain in a level game. A poor bid can look free because the
simulated players would overbid it, and real ones may not."""


def best_move(search: Search, budget: int) -> int:
    """The best move's place. Moves are dropped as soon as they are clearly no better."""
    while len(search.live) > 1 and _extend(search, budget):
        best = _preference(search).argmax()
        merits = search.chances + search.tie_breaks
        gain, error = search.estimate(merits - merits[best])
        hopeful = gain + _SURE * (error + _SURPRISE / search.effective_guesses) > _NEGLIGIBLE
        hopeful[best] = True
        search.keep(hopeful)
    return int(search.live[_preference(search).argmax()])


def move_values(search: Search, budget: int, odds: float) -> list[tuple[int, dict[str, Any]]]:
    """Every move's place and figures, best first, with the whole budget shared evenly.

    The simulations' odds of winning are multiplied by `odds`.
    """
    while _extend(search, budget):
        pass
    chance, error = search.estimate(search.chances)
    chance = chance.clip(0, 1)
    chance = chance * odds / (chance * odds + (1 - chance))
    order = np.lexsort((-_preference(search), -chance))
    _, loss_error = search.estimate(search.chances - search.chances[order[0]])
    points = search.estimate((search.tie_breaks[order[0]] - search.tie_breaks) / POINT)
    columns = {
        "chance": chance,
        "error": error,
        "loss": chance[order[0]] - chance,
        "loss_error": loss_error,
        "points_loss": points.mean,
        "points_error": points.error,
    }
    figures = search.figures
    return [
        (row, figures[row] | {name: float(column[row]) for name, column in columns.items()})
        for row in order.tolist()
    ]


def _extend(search: Search, budget: int) -> bool:
    """Double the guesses, or add as many as the budget still allows."""
    done, left = len(search.shares), budget - search.nodes
    if done and (left <= 0 or search.is_exact):
        return False
    wanted = min(max(done, 56), left * done // search.nodes + 1) if done else _FIRST_GUESSES
    search.extend(1 if search.is_exact else wanted, max(left, 1))
    return True


def _preference(search: Search) -> Array:
    """Sampling error is no reason to leave the policy's choice, or to spend a better card."""
    priors = search.priors[search.live]
    favourite = priors.argmax()
    merits = search.chances + search.tie_breaks
    gain, _ = search.estimate(merits - merits[favourite])
    _, error = search.estimate(search.chances - search.chances[favourite])
    doubt = np.minimum((priors[favourite] - priors) / 2, 1.5)
    chance = search.estimate(search.chances).mean.max()
    bids = search.bids[search.live]
    caution = _CAUTION * (bids + (bids > 0)) * 4 * chance * (1 - chance)
    return gain - doubt * error - caution - search.costs[search.live] + search.certain
