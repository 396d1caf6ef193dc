"""Gradient ascent on the network's weights, by Adam."""

import math
from collections.abc import Sequence

import numpy as np

from allfours.kernel.compiling import Array, entry_point
from allfours.kernel.policy.examples import EXAMPLE, NO_ROW, describe
from allfours.kernel.policy.weights import FEATURES, OTHERS, OUTPUT, SHAPE, UNIT, WIDTH, lined_up
from allfours.kernel.rules.referee import legal_moves


class Optimiser:
    def __init__(self, weights: Array, others: Sequence[Array] = ()) -> None:
        self.nets = lined_up(np.concatenate([weights[:OTHERS], *others], dtype=np.int16))
        """Those that it trains, and then any `others`, which it leaves alone."""
        self.weights, self.steps = self.nets[:OTHERS], 0
        self.exact = self.weights / np.float32(UNIT)
        """Steps are far finer than a weight, so they add up here, and the weights are rounded."""
        self.used = np.zeros(SHAPE[:-1], bool)
        """The rows of weights that some feature has picked."""
        self.moments = np.zeros((self.used.size, 2, WIDTH), np.float32)
        self.gradient = np.zeros(SHAPE, np.float32)

    def add(self, positions: Array, slopes: Array) -> None:
        """`slopes` says how much the objective gains with each legal move's rating."""
        examples = np.empty(np.count_nonzero(slopes), EXAMPLE)
        self.add_examples(examples[: _describe_all(positions, slopes, self.weights, examples)])

    def add_examples(self, examples: Array) -> None:
        _add_gradients(examples, self.exact, self.gradient, np.empty(WIDTH, np.float32))

    def step(self, learning_rate: float) -> None:
        """Follow all that was added since the last step."""
        arrays = self.weights, self.exact, self.gradient
        weights, exact, gradient = (each.reshape(-1, WIDTH) for each in arrays)
        self.steps += 1
        corrected = learning_rate * math.sqrt(1 - 0.999**self.steps)
        _adam(weights, exact, gradient, self.moments, self.used.reshape(-1), corrected)


@entry_point
def _describe_all(positions: Array, slopes: Array, weights: Array, examples: Array) -> int:
    found = 0
    for place in range(len(positions)):
        at = positions[place]
        found += describe(at, legal_moves(at), slopes[place], weights, examples[found:])
    return found


@entry_point
def _add_gradients(examples: Array, weights: Array, gradients: Array, layer: Array) -> None:
    for number in range(len(examples)):
        example = examples[number]
        rows, slope = example.rows, example.slope
        net, gradient = weights[example.net], gradients[example.net]
        for unit in range(WIDTH):
            layer[unit] = 0.0
        for place in range(FEATURES):
            if rows[place] != NO_ROW:
                row = net[place, rows[place]]
                for unit in range(WIDTH):
                    layer[unit] += row[unit]
        for unit in range(WIDTH):
            gradient[OUTPUT, 0, unit] += slope * max(layer[unit], 0.0)
            layer[unit] = slope * net[OUTPUT, 0, unit] * (layer[unit] > 0)
        for place in range(FEATURES):
            if rows[place] != NO_ROW:
                row = gradient[place, rows[place]]
                for unit in range(WIDTH):
                    row[unit] += layer[unit]


@entry_point
def _adam(
    weights: Array, exact: Array, gradient: Array, moments: Array, used: Array, rate: float
) -> None:
    """Most rows belong to no feature that has ever come up, and are left alone."""
    single = np.float32
    for row in range(len(weights)):
        for unit in range(0 if used[row] else WIDTH):
            used[row] |= gradient[row, unit] != 0
        if used[row]:
            w, g, m, v = exact[row], gradient[row], moments[row, 0], moments[row, 1]
            for unit in range(WIDTH):
                m[unit] = single(0.9) * m[unit] + single(0.1) * g[unit] + single(1e-20)
                v[unit] = single(0.999) * v[unit] + single(0.001) * g[unit] * g[unit]
                w[unit] += single(rate) * m[unit] / (math.sqrt(v[unit]) + single(0.01))
                g[unit] = 0
            for unit in range(WIDTH):
                weights[row, unit] = np.rint(w[unit] * single(UNIT))
