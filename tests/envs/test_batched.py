import random

import numpy as np
import pytest

from allfours import View
from allfours.core import referee
from allfours.core.actions import ACTIONS, Action
from allfours.core.layout import Layout, completed
from allfours.envs import encoding
from allfours.envs.batched import BatchedEnv, random_actions
from allfours.envs.episodes import Episodes
from tests.support import random_rules


def fix_the_pack(env):
    """Settle the order of table 0's stock, and give its pack as the engine would deal it."""
    at, rules = env._tables.positions[0], env.rules
    at["settled"], each = len(rules.pack), rules.hand_size
    pack, dealer = [rules.pack[n] for n in at["pack"][: len(rules.pack)]], int(at["dealer"])
    first = rules.seats_from(rules.after(dealer))
    hands = [tuple(pack[each * first.index(seat) :][:each]) for seat in range(rules.players)]
    return dealer, completed(Layout(tuple(hands)).top_of_pack(rules, dealer), pack)


@pytest.mark.parametrize("seed", range(90))
def test_it_shows_and_pays_what_the_engine_does(seed):
    rules, rng = random_rules(random.Random(seed)), np.random.default_rng(seed)
    episode, options = ("game", "deal")[seed % 3 == 0], rules.options
    scores = [int(rng.integers(rules.target)) for _ in range(rules.sides)]
    env = BatchedEnv(1, rules.game, episode=episode, max_packs=3, scores=scores, **options)
    episodes, step, state = (
        Episodes.of(rules.game, episode, 3, scores, options),
        env.reset(seed),
        None,
    )
    for _ in range(200):
        if state is None or state.to_act is None:
            dealer, pack = fix_the_pack(env)
            state = referee.deal(state or referee.start(rules, dealer, scores), pack)
        view = View.of(state, int(step.seats[0]))
        assert (step.observations[0] == encoding.encode(view)).all()
        assert (step.masks[0] == encoding.mask(view)).all()
        actions = random_actions(step.masks, rng)
        state, step = referee.advance(state, ACTIONS[actions[0]]), env.step(actions)
        if ending := episodes.ending(state):
            assert step.rewards[0] == pytest.approx(ending.rewards)
            assert (step.terminated[0], step.truncated[0]) == (
                not ending.cut_short,
                ending.cut_short,
            )
            state = None
        elif step.terminated[0]:  # The next pack's kick won the game.
            assert rules.kick != "none"
            assert step.rewards[0, referee.next_dealer(state)] == 1
            state = None
        else:
            assert (step.rewards.any(), step.truncated[0]) == (False, False)


def rewards_of(env, steps):
    step, rng, ends = env.reset(seed=1), np.random.default_rng(1), []
    for _ in range(steps):
        step = env.step(random_actions(step.masks, rng))
        ends += map(tuple, step.rewards[step.terminated | step.truncated].tolist())
    return ends


def test_a_win_pays_one_and_the_other_sides_share_the_loss():
    assert set(rewards_of(BatchedEnv(64, players=6, sides=3, target=2), 150)) == {
        (1, -0.5, -0.5) * 2,
        (-0.5, 1, -0.5) * 2,
        (-0.5, -0.5, 1) * 2,
    }


def test_a_game_that_is_cut_short_pays_nothing():
    assert set(rewards_of(BatchedEnv(16, "setback", max_packs=2), 100)) == {(0, 0, 0, 0)}


def test_the_shuffle_and_the_first_dealer_are_fair():
    step = BatchedEnv(20_000, players=3).reset(seed=0)
    held = encoding.fields(step.observations)["hand"].mean(axis=0)
    assert abs(held - 6 / 52).max() < 0.01
    assert abs(np.bincount(step.seats) / 20_000 - 1 / 3).max() < 0.015


def test_a_seed_repeats_a_run():
    assert rewards_of(BatchedEnv(8), 200) == rewards_of(BatchedEnv(8), 200)
    env = BatchedEnv(8)
    assert (env.reset(seed=1).observations != env.reset().observations).any()


@pytest.mark.parametrize("bad", [-1, 0, 54, 62, 118, 2**40])
def test_an_illegal_action_changes_no_table(bad):
    env, twin = BatchedEnv(3), BatchedEnv(3)
    env.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(ValueError, match=f"action {bad} is not legal at table 2"):
        env.step([52, 53, bad])
    assert (env.step([53] * 3).observations == twin.step([53] * 3).observations).all()


def test_the_bid_that_shares_the_moons_move_is_not_taken_for_it():
    env = BatchedEnv(1, "ten-point")
    env.reset(seed=0)
    with pytest.raises(ValueError, match="not legal"):
        env.step([Action("bid 11").number])
    assert encoding.fields(env.step([Action("moon").number]).observations)["calls"].any()


def test_bad_input_names_its_cause():
    with pytest.raises(RuntimeError, match="reset"):
        BatchedEnv(1).step([52])
    for arguments, cause in [
        ({"tables": 0}, "tables"),
        ({"tables": 1, "episode": "match"}, "episode"),
        ({"tables": 1, "max_packs": 0}, "max_packs"),
        ({"tables": 1, "scores": (7, 0)}, "scores"),
        ({"tables": 1, "smudge": True}, "smudge"),
    ]:
        with pytest.raises(ValueError, match=cause):
            BatchedEnv(**arguments)
    env = BatchedEnv(2)
    env.reset()
    for actions in ([52], [52.0, 52.0], ["stand", "beg"]):
        with pytest.raises(ValueError, match="2 whole numbers"):
            env.step(actions)


def test_numpy_numbers_and_a_huge_limit_are_taken():
    env = BatchedEnv(2, target=np.int64(5), max_packs=np.int32(3))
    assert (env.rules.target, type(env.rules.target)) == (5, int)
    assert BatchedEnv(2, max_packs=10**30).reset(seed=0).masks.any(axis=1).all()


def test_random_actions_are_legal_and_equally_likely():
    masks, rng = np.zeros((30_000, 118), np.int8), np.random.default_rng(0)
    masks[:, [0, 57, 117]] = 1
    chosen, counts = np.unique(random_actions(masks, rng), return_counts=True)
    assert chosen.tolist() == [0, 57, 117]
    assert abs(counts - 10_000).max() < 300
    masks[7] = 0
    with pytest.raises(ValueError, match="no action is legal in row 7"):
        random_actions(masks, rng)
