"""A model of a bot: weights that play like it, and are quick enough to be trained against."""

from typing import NamedTuple

import numpy as np

from allfours.kernel.compiling import Array
from allfours.kernel.policy.network import move_chances
from allfours.kernel.policy.weights import OUTPUT
from allfours.kernel.rules.position import CALLS, CARDS
from allfours.learn.optimiser import Optimiser

_PASSES, _BATCH = (1, 3, 9), 64
_LEARNING_RATE = 0.004
_SHARPNESSES = 0.5 ** np.arange(7)
_HELD_BACK = 0.05


class Imitation(NamedTuple):
    weights: Array
    agreement: float
    """How often its favourite move is the bot's, in positions that it did not learn from."""
    log_loss: float
    """The mean of minus the log of the chance that it gave to the bot's move, in those too."""


def imitate(start: Array, positions: Array, moves: Array, seed: int) -> Imitation:
    """From the weights `start`, and the move that the bot made in each position.

    A bot with fixed habits repays many passes. With one that searches, they fit its noise.
    """
    rng, studied = np.random.default_rng(seed), int(len(moves) * (1 - _HELD_BACK))
    start, best = _flattened(start, positions[:studied], moves[:studied]), None
    for passes in _PASSES:
        order = np.concatenate([rng.permutation(studied) for _ in range(passes)])
        fitted = _fitted(start, positions, moves, order)
        imitation = _tested(fitted, positions[studied:], moves[studied:])
        if best and imitation.log_loss > best.log_loss:
            return best
        best = imitation
    return imitation


def _flattened(weights: Array, positions: Array, moves: Array) -> Array:
    """Trained weights are far surer of their moves than a model of another player can be."""
    for kind in (CALLS, CARDS):
        tried = [weights.copy() for _ in _SHARPNESSES]
        for each, sharpness in zip(tried, _SHARPNESSES, strict=True):
            each[kind, OUTPUT, 0] = np.rint(each[kind, OUTPUT, 0] * sharpness)
        weights = min(tried, key=lambda each: _tested(each, positions, moves).log_loss)
    return weights


def _fitted(start: Array, positions: Array, moves: Array, order: Array) -> Array:
    optimiser = Optimiser(start)
    for done in range(0, len(order), _BATCH):
        chosen = order[done : done + _BATCH]
        slopes = -move_chances(positions[chosen], optimiser.weights)
        slopes[np.arange(len(chosen)), moves[chosen]] += 1
        optimiser.add(positions[chosen], slopes)
        optimiser.step(_LEARNING_RATE * (1 - done / len(order)))
    return optimiser.weights


def _tested(weights: Array, positions: Array, moves: Array) -> Imitation:
    chances = move_chances(positions, weights)
    log_loss = -np.log(chances[np.arange(len(moves)), moves] + 1e-30).mean()
    return Imitation(weights, float((chances.argmax(axis=1) == moves).mean()), float(log_loss))
