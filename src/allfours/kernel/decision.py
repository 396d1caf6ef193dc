"""How a budget of nodes is spent on a decision, and which move is then preferred."""

import numpy as np

from allfours.kernel.compiling import Array
from allfours.kernel.position import PASS, STAND
from allfours.kernel.search import Search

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
_POINT_WORTH = 0.14
"""In the chance of winning a level game."""
_CARD_HEED, _CALL_HEED = 0.2, 0.5
"""The network's least share in a blend."""
_ADVICE_ERROR = 0.012
"""About how far the network misjudges the gap between two moves, in the chance of winning."""


def race(search: Search, budget: int) -> int:
    """The best move's place. Moves are dropped as soon as they are clearly no better."""
    while len(search.live) > 1 and _extend(search, budget):
        best = _preference(search).argmax()
        merits = search.chances + search.tie_breaks
        gain, error = search.estimate(merits - merits[best])
        hopeful = gain + _SURE * (error + _SURPRISE / search.effective_guesses) > _NEGLIGIBLE
        hopeful[best] = True
        search.keep(hopeful)
    return int(search.live[_preference(search).argmax()])


def weigh(search: Search, budget: int) -> list[tuple[int, list[float]]]:
    """Every move's place and figures, best first, with the whole budget shared evenly."""
    while _extend(search, budget):
        pass
    chance, error = search.estimate(search.chances)
    chance, odds = chance.clip(0, 1), search.model.odds
    chance = chance * odds / (chance * odds + (1 - chance))
    order = np.lexsort((-_preference(search), -chance))
    _, loss_error = search.estimate(search.chances - search.chances[order[0]])
    columns = [chance, error, chance[order[0]] - chance, loss_error]
    table = np.column_stack([*columns, search.figures])
    return [(int(row), table[row].tolist()) for row in order]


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
    if search.advice is not None:
        return _advised_preference(search, search.advice[search.live])
    impressions = search.impressions[search.live]
    favourite = impressions.argmax()
    merits = search.chances + search.tie_breaks
    gain, _ = search.estimate(merits - merits[favourite])
    _, error = search.estimate(search.chances - search.chances[favourite])
    doubt = np.minimum((impressions[favourite] - impressions) / 2, 1.5)
    certain = (search.chances == 1).all(axis=1)
    chance = search.estimate(search.chances).mean.max()
    bids = np.maximum(search.moves[search.live] - PASS, 0)
    caution = _CAUTION * (bids + (bids > 0)) * 4 * chance * (1 - chance)
    return gain - doubt * error - caution - search.costs[search.live] + certain


def _advised_preference(search: Search, advice: Array) -> Array:
    """The network's errors are apart from the simulations', so a blend of the two beats either."""
    favourite, merits = advice.argmax(), search.chances + search.tie_breaks
    gain, _ = search.estimate(merits - merits[favourite])
    _, error = search.estimate(search.chances - search.chances[favourite])
    chance = search.estimate(search.chances).mean.max()
    point = _POINT_WORTH * np.sqrt(max(4 * chance * (1 - chance), 0))
    opinion = (advice - advice[favourite]) * point
    least = _CALL_HEED if search.moves[0] >= STAND else _CARD_HEED
    # It counts for more where the sample is small, and not at all where every guess was alike.
    heed = np.where(error > 0, 1 - (1 - least) / (1 + np.square(error / _ADVICE_ERROR)), 0)
    certain = (search.chances == 1).all(axis=1)
    return (1 - heed) * gain + heed * opinion - search.costs[search.live] + certain
