"""Gradient ascent on the network's weights, by Adam."""

import math

import numpy as np

from allfours.kernel.compiling import Array, compiled, entry_point, lowest
from allfours.kernel.policy.bid_features import best_holding, bid_move, bid_situation
from allfours.kernel.policy.call_features import call_move, call_situation
from allfours.kernel.policy.card_features import card_move, card_situation, survey
from allfours.kernel.policy.network import is_card_choice
from allfours.kernel.policy.prize_features import prize_move, prize_situation, survey_prizes
from allfours.kernel.policy.weights import (
    CALLS,
    CARDS,
    FEATURES,
    MOVE,
    OUTPUT,
    SHAPE,
    SITUATION,
    WIDTH,
)
from allfours.kernel.rules.position import AUCTION, Position
from allfours.kernel.rules.referee import legal_moves


class Optimiser:
    def __init__(self, weights: Array) -> None:
        self.weights, self.steps = weights.astype(np.float32), 0
        self.used = np.zeros(SHAPE[:-1], bool)
        """The rows of weights that some feature has picked."""
        self.moments = np.zeros((self.used.size, 2, WIDTH), np.float32)
        self.gradient = np.zeros(SHAPE, np.float32)

    def add(self, positions: Array, slopes: Array) -> None:
        """`slopes` says how much the objective gains with each legal move's rating."""
        scratch = np.empty(FEATURES, np.int64), np.empty(WIDTH, np.float32)
        _add_gradients(positions, slopes, self.weights, self.gradient, *scratch)

    def step(self, learning_rate: float) -> None:
        """Follow all that was added since the last step."""
        rows = self.weights.reshape(-1, WIDTH), self.gradient.reshape(-1, WIDTH)
        self.steps += 1
        corrected = learning_rate * math.sqrt(1 - 0.999**self.steps)
        _adam(*rows, self.moments, self.used.reshape(-1), corrected)


@compiled
def pick_rows(at: Position, move: int, rows: Array) -> int:
    """Fill in the row that each feature picks, or −1 for a place with none. Returns which net."""
    for place in range(FEATURES):
        rows[place] = -1
    if not is_card_choice(at):
        if at.method == AUCTION:
            best = best_holding(at)
            _fill(rows, bid_situation(at, best), bid_move(at, best, move))
        else:
            _fill(rows, call_situation(at), call_move(at, move))
        return CALLS
    if at.is_wide:
        prizes = survey_prizes(at)
        _fill(rows, prize_situation(at, prizes), prize_move(at, prizes, move))
    else:
        seen = survey(at)
        _fill(rows, card_situation(at, seen), card_move(at, seen, move))
    return CARDS


@compiled
def _fill(rows: Array, situation: tuple[int, ...], move: tuple[int, ...]) -> None:
    for place, value in enumerate(situation):
        rows[SITUATION + place] = value
    for place, value in enumerate(move):
        rows[MOVE + place] = value


@entry_point
def _add_gradients(
    positions: Array, slopes: Array, weights: Array, gradient: Array, rows: Array, layer: Array
) -> None:
    for place in range(len(positions)):
        legal = legal_moves(positions[place])
        while legal:
            move, legal = lowest(legal), legal & legal - 1
            if slopes[place, move]:
                kind = pick_rows(positions[place], move, rows)
                _backward(rows, slopes[place, move], weights[kind], gradient[kind], layer)


@compiled
def _backward(rows: Array, slope: float, net: Array, gradient: Array, layer: Array) -> None:
    for unit in range(WIDTH):
        layer[unit] = 0.0
    for place in range(FEATURES):
        if rows[place] >= 0:
            row = net[place, rows[place]]
            for unit in range(WIDTH):
                layer[unit] += row[unit]
    for unit in range(WIDTH):
        gradient[OUTPUT, 0, unit] += slope * max(layer[unit], 0.0)
        layer[unit] = slope * net[OUTPUT, 0, unit] * (layer[unit] > 0)
    for place in range(FEATURES):
        if rows[place] >= 0:
            row = gradient[place, rows[place]]
            for unit in range(WIDTH):
                row[unit] += layer[unit]


@entry_point
def _adam(weights: Array, gradient: Array, moments: Array, used: Array, rate: float) -> None:
    """Most rows belong to no feature that has ever come up, and are left alone."""
    single = np.float32
    for row in range(len(weights)):
        for unit in range(0 if used[row] else WIDTH):
            used[row] |= gradient[row, unit] != 0
        if used[row]:
            w, g, m, v = weights[row], gradient[row], moments[row, 0], moments[row, 1]
            for unit in range(WIDTH):
                m[unit] = single(0.9) * m[unit] + single(0.1) * g[unit] + single(1e-20)
                v[unit] = single(0.999) * v[unit] + single(0.001) * g[unit] * g[unit]
                w[unit] += single(rate) * m[unit] / (math.sqrt(v[unit]) + single(0.01))
                g[unit] = 0
