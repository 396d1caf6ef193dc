"""How a budget of nodes is spent on a decision, and which move is then preferred."""

from typing import Any

import numpy as np

from allfours.kernel.compiling import Array
from allfours.kernel.search.monte_carlo import Search

_FIRST_GUESSES = 8
_SURE = 2.25
"""The standard errors by which a move must trail before it is dropped."""
_TIED, _NO_LOSS = 2.0, 0.002
"""A move ties with the best while it trails by no more standard errors, or chance, than this."""
_TIED_IF_EXPECTED = 2.75
"""The same against a best that would surprise a partner: just short of clearly worse."""
_DOUBT, _UNEXPECTED = 1.5, 3.0
"""The standard errors by which a tied move must lead one that the policy much prefers, and one that
a partner expects."""
_NEGLIGIBLE, _SURPRISE = 0.01, 2.0
"""In points: a gain that is not worth more thought, and what the next guess might show, however
alike all have been so far."""
_CLOSE_GAME = 0.1
"""What a point adds to the chance of winning a close game. A surprise may make any game close."""
_PROOF = 400
"""A move that has won on every guess is kept for this many, since it may be a forced win."""


def best_move(search: Search, budget: int) -> int:
    """The best move's place. Moves are dropped as soon as they are clearly no better."""
    if search.forced_wins.any():
        search.keep(search.forced_wins)
    best = search.live[0]
    while len(search.live) > 1 and _extend(search, budget):
        point = search.point_worth
        merits, leader = _chances(search) + search.tie_breaks, _preferred(search)
        gain, error = search.estimate(merits - merits[leader])
        # A few lucky guesses show little error, so doubt counts in dropping too.
        doubt = _doubt(search)
        sure = _SURE + (doubt[leader] - doubt).clip(0)
        hopeful = search.certain & (len(search.shares) < _PROOF)
        for worth in (point, _CLOSE_GAME):
            surprise = _SURPRISE * worth / search.effective_guesses
            hopeful |= gain + sure * (error + surprise) > _NEGLIGIBLE * worth
        hopeful[leader], best = True, search.live[leader]
        search.keep(hopeful)
    return int(best)


def move_values(search: Search, budget: int, odds: float) -> list[tuple[int, dict[str, Any]]]:
    """Every move's place and figures, best first, with the whole budget shared evenly.

    The simulations' odds of winning are multiplied by `odds`.
    """
    while _extend(search, budget):
        pass
    chance, error = search.estimate(search.chances)
    chance = chance.clip(0, 1)
    chance = chance * odds / (chance * odds + (1 - chance))
    merits, best = _chances(search) + search.tie_breaks, _preferred(search)
    order = np.lexsort((-search.estimate(merits).mean, np.arange(len(chance)) != best))
    _, loss_error = search.estimate(search.chances - search.chances[best])
    points = search.estimate((search.tie_breaks[best] - search.tie_breaks) / search.least_worth)
    columns = {
        "chance": chance,
        "error": error,
        "loss": (chance[best] - chance).clip(0),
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


def _chances(search: Search) -> Array:
    """What each live move came to on each guess, as this player sees it."""
    if not search.habit.any():
        return search.chances
    return search.chances + search.point_worth * search.habit[search.live, None]


def _doubt(search: Search) -> Array:
    """Of each live move, in standard errors."""
    return (_DOUBT * search.unlikeliness + _UNEXPECTED * search.unexpected)[search.live]


def _preferred(search: Search) -> int:
    """The best chance of winning, and among moves that tie for it, the deal's points count too.

    What the policy and a partner expect matters only within the error of those figures.
    """
    live, chances = search.live, _chances(search)
    top, unexpected = search.estimate(chances).mean.argmax(), search.unexpected[live]
    loss, error = search.estimate(chances[top] - chances)
    errors = np.where(unexpected[top] & ~unexpected, _TIED_IF_EXPECTED, _TIED)
    tied = loss <= np.maximum(errors * error, _NO_LOSS)
    for wins in (search.forced_wins[live], search.certain):
        tied = tied & wins if (tied & wins).any() else tied
    merits, doubt = chances + search.tie_breaks, _doubt(search)
    favourite = np.where(tied, doubt, np.inf).argmin()
    gain, error = search.estimate(merits - merits[favourite])
    gain -= (doubt - doubt[favourite]) * error + 1e-6 * unexpected + 1e-9 * search.costs[live]
    return int(np.where(tied, gain, -np.inf).argmax())
