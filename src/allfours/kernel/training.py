"""Teach the policy by self-play: `python -m allfours.kernel.training [FAMILY ...]`.

At each choice of a deal every legal move is played out on the same cards. The policy then moves
toward those that won the game more often, while keeping a little entropy, which mixes its calls.
"""

import argparse
import math
import random
from pathlib import Path

import numpy as np

from allfours.core.options import OPTIONS
from allfours.core.presets import PRESETS
from allfours.core.rules import Rules
from allfours.kernel import equity
from allfours.kernel.call_features import call_move, call_situation
from allfours.kernel.calls import deal
from allfours.kernel.card_features import card_move, card_situation, survey
from allfours.kernel.compiling import Array, compiled, entry_point, lowest, size
from allfours.kernel.deep import is_card_choice
from allfours.kernel.network import MOVE, OUTPUT, SHAPE, SITUATION, WEIGHTS_FILE, WIDTH, family
from allfours.kernel.policy import MOVES, pick, play_out, rate, to_chances
from allfours.kernel.position import (
    COUNTED,
    Position,
    random_fraction,
    random_member,
    side_of,
)
from allfours.kernel.referee import legal_moves, make_move
from allfours.kernel.standing import tie_break, winning_chance

TEMPERATURE = 0.02
"""A move that is worse by this many points is made e times less often."""
EXPLORATION = 0.03
LEARNING_RATE = 0.004
DEALS_A_STEP = 96
STEPS = {
    "turn-up-two": 30_000,
    "turn-up-partners": 20_000,
    "turn-up-alone": 3_000,
    "bid-two": 5_000,
    "bid-partners": 6_000,
    "bid-alone": 4_000,
    "stock-two": 2_000,
}


def train(name: str, steps: int, stages: int = 6) -> Array:
    """At each stage the house rules are drawn afresh, and their equity is worked out."""
    rng, chooser = np.random.default_rng(steps), random.Random(steps)
    weights = rng.normal(0, 0.05, SHAPE).astype(np.float32)
    weights[:, OUTPUT, 0] = np.resize((0.5, -0.5), WIDTH)
    slope, visited = np.zeros(SHAPE, np.float32), np.zeros(SHAPE[:-1], bool)
    moments = np.zeros((visited.size, 2, WIDTH), np.float32)
    scratch = np.empty((3, MOVES))
    for step in range(steps):
        if step % math.ceil(steps / stages) == 0:
            games = _syllabus(name, chooser)
            tables = {rules: equity.work_out(rules, weights, 300_000) for rules in set(games)}
            print(f"{name}: step {step:,} of {steps:,}", flush=True)
        for rules in chooser.choices(games, k=2):
            starts = equity.random_scores(rules, DEALS_A_STEP // 2 + 1, 12, rng)
            _study(starts, tables[rules], weights, slope, scratch)
        pace = LEARNING_RATE * min((step + 1) / 50, 1 - step / steps)
        rows = weights.reshape(-1, WIDTH), slope.reshape(-1, WIDTH)
        _adam(*rows, moments, visited.reshape(-1), pace * math.sqrt(1 - 0.999 ** (step + 1)))
    # Rounded, they play as well and take far less room.
    return np.round(weights * visited[..., None] * 128) / 128


def _syllabus(name: str, chooser: random.Random) -> list[Rules]:
    """The family's presets, weighted to their usual tables, and a few sets of house rules."""
    tables = [
        Rules.preset(game, players=players)
        for game, preset in PRESETS.items()
        for players in ((2,) if preset.trump == "stock" else range(2, 7))
    ]
    tables += [Rules.preset("all-fours", players=players, sides=players) for players in (4, 6)]
    tables = [rules for rules in tables if family(rules) == name]
    usual = [
        rules
        for rules in tables
        if not rules.house_rules or (rules.game == "all-fours" and rules.players == 4)
    ]
    varied = []
    for rules in chooser.choices(tables, k=6):
        options = {
            option: chooser.choice(OPTIONS[option].values)
            for option in rules.options
            if not OPTIONS[option].span and chooser.random() < 0.3
        }
        if options.get("auction", rules.auction) == "open":
            options["dealer_equals"] = "never"
        varied.append(Rules.preset(rules.game, **{**rules.options, **options}))
    default = [rules for rules in usual if rules.game == "all-fours" and rules.sides == 2]
    return 3 * usual + 9 * default + varied


@entry_point
def _study(starts: Array, table: Array, weights: Array, slope: Array, scratch: Array) -> None:
    """Play these deals, adding up the gradient. The last position is for trying moves in."""
    chances, worth, ratings, trial = scratch[0], scratch[1], scratch[2], starts[-1]
    for place in range(len(starts) - 1):
        at = starts[place]
        point = _worth_of_a_point(at, table)
        deal(at)
        while at.phase < COUNTED:
            legal, side = legal_moves(at), side_of(at, at.to_act)
            if size(legal) == 1:
                make_move(at, lowest(legal))
                continue
            to_chances(legal, rate(at, legal, weights, chances), chances, 1.0)
            # Long hands are dear to play out and have many choices, so only some are studied.
            if random_fraction(at) * max(at.hand_size, 6) ** 2 < (36 if not at.exposed else 6):
                average = 0.0
                for move in range(MOVES):
                    if legal >> move & 1:
                        starts[-1] = at
                        make_move(trial, move)
                        play_out(trial, side, weights, weights, ratings, False)
                        merit = winning_chance(trial, side, table) + tie_break(trial, side)
                        worth[move] = merit / point - TEMPERATURE * math.log(chances[move] + 1e-30)
                        average += chances[move] * worth[move]
                for move in range(MOVES):
                    if legal >> move & 1:
                        push = chances[move] * (worth[move] - average)
                        _add_gradient(at, move, push, weights, slope, ratings)
            explore = random_fraction(at) < EXPLORATION
            make_move(at, random_member(at, legal) if explore else pick(at, legal, chances))


@compiled
def _worth_of_a_point(at: Position, table: Array) -> float:
    """Roughly, so that lopsided scores teach nearly as much as close ones."""
    total = 0.0
    for side in range(at.sides):
        total += winning_chance(at, side, table)
        at.needs[side] += 1
        total -= winning_chance(at, side, table)
        at.needs[side] -= 1
    return float(abs(total) / at.sides + 0.02)


@compiled
def _add_gradient(
    at: Position, move: int, push: float, weights: Array, slope: Array, layer: Array
) -> None:
    if is_card_choice(at):
        seen = survey(at)
        situation, features = card_situation(at, seen), card_move(at, seen, move)
        _backward(situation, features, push, weights[1], slope[1], layer)
    else:
        _backward(call_situation(at), call_move(at, move), push, weights[0], slope[0], layer)


@compiled
def _backward(
    situation: tuple[int, ...],
    move: tuple[int, ...],
    push: float,
    net: Array,
    slope: Array,
    layer: Array,
) -> None:
    features = situation + move
    for unit in range(WIDTH):
        layer[unit] = 0.0
    for place, value in enumerate(features):
        row = net[place + (SITUATION if place < len(situation) else MOVE - len(situation)), value]
        for unit in range(WIDTH):
            layer[unit] += row[unit]
    for unit in range(WIDTH):
        slope[OUTPUT, 0, unit] += push * max(layer[unit], 0.0)
        layer[unit] = push * net[OUTPUT, 0, unit] * (layer[unit] > 0)
    for place, value in enumerate(features):
        row = slope[place + (SITUATION if place < len(situation) else MOVE - len(situation)), value]
        for unit in range(WIDTH):
            row[unit] += layer[unit]


@entry_point
def _adam(weights: Array, slope: Array, moments: Array, visited: Array, pace: float) -> None:
    """Most rows belong to no feature that has ever come up, and are left alone."""
    single = np.float32
    for row in range(len(weights)):
        for unit in range(0 if visited[row] else WIDTH):
            visited[row] |= slope[row, unit] != 0
        if visited[row]:
            w, g, m, v = weights[row], slope[row], moments[row, 0], moments[row, 1]
            for unit in range(WIDTH):
                m[unit] = single(0.9) * m[unit] + single(0.1) * g[unit] + single(1e-20)
                v[unit] = single(0.999) * v[unit] + single(0.001) * g[unit] * g[unit]
                w[unit] += single(pace) * m[unit] / (math.sqrt(v[unit]) + single(0.01))
                g[unit] = 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=", ".join(STEPS))
    parser.add_argument("--effort", type=float, default=1.0, help="a multiple of the usual steps")
    parser.add_argument("--file", type=Path, default=WEIGHTS_FILE, help="the weights to update")
    given = parser.parse_args()
    for name in given.families or STEPS:
        weights = train(name, round(STEPS[name] * given.effort)).astype(np.float16)
        families = dict(np.load(given.file)) if given.file.exists() else {}
        np.savez_compressed(given.file, **{**families, name: weights})


if __name__ == "__main__":
    main()
