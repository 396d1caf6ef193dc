"""How a deep search decides: it goes on for as long as more thought is likely to pay.

Most choices are plain or hardly matter, and a few decide the game. An even budget would be wasted
on the first kind and too small for the second.
"""

import math

import numpy as np

from allfours.kernel.compiling import Array
from allfours.kernel.search import Search

_FIRST_GUESSES = 32
_MOST = 12
"""No more guesses are made past this many times the average. Trying the last may double it."""
_PRICE = 10
"""Over the square of the average budget, this is the chance of winning that a node must earn."""
_SURPRISE = 0.1
"""What the next guess might show, however alike all have been so far."""
_POINT_WORTH = 0.14
"""In the chance of winning a level game."""
_CALL_ADVICE, _CARD_ADVICE = 300, 3
"""How many guesses tell as much as the network. For a card, times the hand's size squared."""
_LIVELY = 0.07
"""Where two moves' results differ less than this from guess to guess, the network overrates it."""


def deliberate(search: Search, average: int) -> int:
    """The best move's place, for about `average` nodes over the choices of a game."""
    most = _MOST * average
    advice_worth = _CALL_ADVICE if search.is_call else _CARD_ADVICE * search.hand_size**2
    while True:
        wanted = len(search.shares) + max(len(search.shares), _FIRST_GUESSES)
        while len(search.shares) < wanted and search.nodes < most:
            search.extend(wanted - len(search.shares), most - search.nodes)
        merits = _merits(search, advice_worth)
        best, choice = merits.argmax(), (merits + search.certain).argmax()
        cost = _PRICE / average**2 * search.nodes / len(search.live)
        worthwhile = _prospects(search, merits, advice_worth) > cost
        worthwhile[best] = True
        if search.nodes >= most or worthwhile.sum() == 1:
            return int(search.live[choice])
        worthwhile[choice] = True
        search.keep(worthwhile)


def _merits(search: Search, advice_worth: int) -> Array:
    """The network's errors are apart from the simulations', so a blend of the two beats either."""
    advice, guesses = search.advice[search.live], search.effective_guesses
    favourite = advice.argmax()
    results = search.chances + search.tie_breaks
    gain = search.estimate(results - results[favourite]).mean
    chance = search.estimate(search.chances).mean.max()
    point = _POINT_WORTH * math.sqrt(max(4 * chance * (1 - chance), 0))
    liveliness = np.minimum(_spreads(search, favourite) / _LIVELY, 1)
    opinion = (advice - advice[favourite]) * point * liveliness
    blend = (guesses * gain + advice_worth * opinion) / (guesses + advice_worth)
    return blend - search.costs[search.live]


def _prospects(search: Search, merits: Array, advice_worth: int) -> Array:
    """What knowing each move's true merit would be expected to gain over the present best."""
    best, guesses = merits.argmax(), search.effective_guesses
    variances = np.square(_spreads(search, best)) + _SURPRISE**2 / guesses
    doubts = np.sqrt(variances / (guesses + advice_worth))
    return doubts * [_mean_excess(gap) for gap in (merits[best] - merits) / doubts]


def _spreads(search: Search, other: int) -> Array:
    """The standard deviation, from guess to guess, of each move's lead over the other."""
    error = search.estimate(search.chances - search.chances[other]).error
    return error * math.sqrt(search.effective_guesses)


def _mean_excess(bar: float) -> float:
    """Of a standard normal variable over the bar, counting a shortfall as nothing."""
    return math.exp(-(bar**2) / 2) / math.sqrt(math.tau) - bar * math.erfc(bar / math.sqrt(2)) / 2
