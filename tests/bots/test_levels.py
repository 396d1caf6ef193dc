"""What holds for every level that needs no compiled code, under any rules."""

import pickle
import random
import subprocess
import sys

import pytest

from allfours import PRESETS, Game, Rules
from allfours.bots import create
from tests.support import random_game, random_rules

LEVELS = ["random", "beginner", "casual"]


def play_out(rules, levels, seed):
    game = Game(rules, seed=seed)
    bots = [create(levels[seat % len(levels)], seed + seat) for seat in range(rules.players)]
    while game.to_act is not None and game.deal_number < 150:
        game.play(bots[game.to_act].choose(game.view(game.to_act)))
    return game


@pytest.mark.parametrize("level", LEVELS)
def test_the_choice_is_legal_and_depends_on_the_view_and_seed_alone(level):
    veteran = create(level, seed=5)
    for seed in range(300):
        game = random_game(seed, actions=seed % 40)
        if game.to_act is not None:
            view = game.view(game.to_act)
            action = veteran.choose(view)
            assert action in view.legal_actions
            assert create(level, seed=5).choose(pickle.loads(pickle.dumps(view))) is action


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_refuses_to_choose_out_of_turn(level):
    game = Game(seed=1)
    with pytest.raises(ValueError, match="not its turn"):
        create(level).choose(game.view(1 - game.to_act))


@pytest.mark.parametrize("levels", [["beginner"], ["casual"], ["beginner", "casual"]], ids="-".join)
def test_games_end_under_any_rules(levels):
    first = 10 * len("".join(levels))  # Each table of bots gets other house rules.
    tables = [random_rules(random.Random(seed)) for seed in range(first, first + 10)]
    # Where no hand is worth the least bid, every deal is rightly thrown in.
    tables = [rules for rules in tables if 2 * rules.min_bid <= rules.total_points]
    if len(levels) > 1:
        tables += [Rules.preset(name) for name in PRESETS]
        tables += [Rules.preset("setback", players=6, sides=6)]
    for seed, rules in enumerate(tables):
        assert play_out(rules, levels, seed).winner is not None, rules


def test_these_levels_load_no_compiled_code():
    script = f"""
import sys, allfours, allfours.bots
game = allfours.Game(seed=1)
for level in {LEVELS}:
    game.play(allfours.bots.create(level).choose(game.view(game.to_act)))
sys.exit("numba" in sys.modules or "numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
