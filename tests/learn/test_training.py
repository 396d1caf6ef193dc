"""Training, on a pack so small that a perfect opponent can be worked out in moments."""

import random
from types import SimpleNamespace

import numpy as np
import pytest

from allfours import Game, Rules
from allfours.bots import create
from allfours.core.cards import parse_cards
from allfours.kernel.policy.network import log_odds
from allfours.kernel.policy.rollout import play_deals
from allfours.kernel.policy.weights import FAMILIES, SHAPE, UNIT, family, shipped
from allfours.kernel.rules.position import CALLS, CARDS, COUNTED, MOVES, NOBODY
from allfours.kernel.rules.transcript import transcribe
from allfours.kernel.search import equity
from allfours.learn import checkpoints
from allfours.learn.exploitability import BestResponse
from allfours.learn.imitation import imitate
from allfours.learn.matches import win_rate
from allfours.learn.optimiser import Optimiser
from allfours.learn.proof import prove
from allfours.learn.recording import play_pair
from allfours.learn.styles import style_of
from allfours.learn.training import USUAL_STEPS, Plan, Threads, Trainer
from allfours.learn.variants import SmallPack, Variant, curriculum
from tests.support import chances_of, random_game

TINY = SmallPack(Rules.preset(target=2), parse_cards("2C TC JC AC 2D TD JD AD"), hand=2, packet=1)
RANDOM, EXPERT = np.zeros(SHAPE, np.int16), shipped(Rules.preset())


def trainer_for(plan, game=TINY, **weights):
    return Trainer(lambda _: [game], plan, **weights)


def finished(plan, threads=1, **settings):
    trainer = trainer_for(plan, **settings)
    list(trainer.run(Threads(threads)))
    return trainer


def trained(plan, **settings):
    return finished(plan, **settings).weights()


def unrounded(plan, **settings):
    """A few steps move no weight by a whole number."""
    return finished(plan, **settings).optimiser.exact


@pytest.mark.parametrize("name", ["all-fours", "ten-point"])
@pytest.mark.parametrize("actions", range(6))
def test_the_gradient_is_that_of_the_ratings(actions, name):
    rng, game = np.random.default_rng(0), random_game(1, actions, Rules.preset(name))
    at, optimiser = transcribe(game.state).trail[-1:], Optimiser(rng.integers(-500, 501, SHAPE))
    slopes, nudge = rng.normal(size=(1, MOVES)), rng.integers(-1, 2, SHAPE, np.int16)
    optimiser.add(at, slopes)
    before, after = (log_odds(at, optimiser.weights + each) for each in (-nudge, nudge))
    legal = np.isfinite(before)
    change = (after[legal] - before[legal]) @ slopes[legal]
    assert 2 * (optimiser.gradient * nudge / UNIT).sum() == pytest.approx(change, rel=0.05)


def test_every_family_has_games_to_train_on():
    assert tuple(USUAL_STEPS) == FAMILIES
    for name in FAMILIES:
        assert {family(game.rules) for game in curriculum(name, random.Random(0))} == {name}


@pytest.mark.slow
def test_a_little_training_learns_not_to_overbid():
    game = Game(Rules.preset("pitch", players=2), seed=1)
    chances = chances_of(game.view(game.to_act), trained(Plan(50), game=Variant(game.rules)))
    assert chances["bid 4"] < chances["bid 1"] / 3


def test_other_bidders_are_played_among_and_not_copied():
    rules = Rules.preset("pitch", players=2)
    reckless = SimpleNamespace(choose=lambda view: view.legal_actions[-1])
    style = style_of(reckless, [rules], shipped(rules), 300, seed=0, only_calls=True)
    among = trained(Plan(50), game=Variant(rules), bidders=[(style[CALLS], 0.5)])
    view = Game(rules, seed=1, dealer=1).view(0)
    assert chances_of(view, style)["bid 4"] > 0.5 > 3 * chances_of(view, among)["bid 4"]
    assert (among[2] == style[CALLS]).all()
    assert (among[CALLS] != trained(Plan(50), game=Variant(rules))[CALLS]).any()


def test_another_style_changes_what_is_learnt():
    style = style_of(create("beginner"), [Rules.preset()], EXPERT, deals=20, seed=0)
    mixed, alone = (unrounded(Plan(6), start=EXPERT, styles=each) for each in ([style], []))
    assert (mixed != alone).any()


@pytest.mark.slow
def test_self_play_nears_an_equilibrium_and_an_attacker_nears_the_exact_figure():
    proof = prove(512, seed=0, threads=1, progress=lambda steps, *_: steps, game=TINY)
    exact = proof.exploitability
    assert exact[0] > 0.05
    assert 0 <= exact[512] < exact[0] / 10
    assert proof.attacker.low - 0.5 < exact[proof.attacked]
    assert proof.attacker.value - 0.5 > 0.7 * exact[proof.attacked]


def test_a_hedged_response_trains_against_its_start_as_well():
    def response(opponent, share):
        return unrounded(Plan(6, opponent_share=share), start=EXPERT, opponent=opponent).tobytes()

    wary, hedged, trusting = (response(RANDOM, share) for share in (0, 0.5, 1))
    assert wary == response(EXPERT, 1)
    assert len({wary, hedged, trusting}) == 3


def test_calls_can_be_left_as_they_were():
    weights = UNIT * unrounded(Plan(6, trains_calls=False), start=EXPERT, opponent=RANDOM)
    assert (weights[CALLS] == EXPERT[CALLS]).all()
    assert (weights[CARDS] != EXPERT[CARDS]).any()


def test_the_solver_agrees_with_a_game_worked_out_by_hand():
    """Two suits of three, one card each, to 1 point. A beg is dealt again, as the pack is short.

    As eldest the opponent begs until it holds the top trump, and always wins. As the dealer it
    has no choice, and a random eldest who stands has the better card half of the time.
    """
    game = SmallPack(Rules.preset(target=1), parse_cards("TC JC AC TD JD AD"), hand=1, packet=3)
    assert BestResponse(game).exploitability(RANDOM) == pytest.approx((1 + 0.5) / 2 - 0.5, abs=1e-4)


def test_the_value_of_each_score_matches_whole_games():
    table, rng = (
        equity.work_out(TINY.rules, EXPERT, 5_000_000, TINY.blank),
        np.random.default_rng(1),
    )
    games, wins = TINY.blank.repeat(20_000), 0
    games["needs"][:, :2] = 2, 1
    expected = equity.chances_at(games[:1], table)[0, 0]
    while len(games):
        games["random"] = rng.integers(2**63, size=len(games))
        play_deals(games, EXPERT, np.empty(MOVES), False)
        wins, ends = wins + (games["winner"] == 0).sum(), games[games["winner"] == NOBODY]
        games = TINY.blank.repeat(len(ends))
        games["needs"], games["dealer"] = ends["needs"], ends["dealer"] ^ (ends["phase"] == COUNTED)
    assert wins / 20_000 == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("game", [TINY, Variant(Rules.preset(players=3))])
def test_a_match_is_level_between_equals_and_goes_to_the_better(game):
    weights, fair = shipped(game.rules), 1 / game.rules.sides
    assert win_rate(game, weights, weights, 100).value == pytest.approx(fair)
    assert win_rate(game, weights, RANDOM, 1000).low > fair


def test_the_number_of_threads_changes_nothing():
    assert unrounded(Plan(6), threads=1).tobytes() == unrounded(Plan(6), threads=3).tobytes()


def test_a_stopped_run_is_taken_up_with_all_that_it_had(tmp_path):
    path, first = tmp_path / "run.checkpoint", trainer_for(Plan(8))
    steps = checkpoints.run(first, Threads(1), path, "the command")
    for _ in range(5):
        next(steps)
    steps.close()
    second = trainer_for(Plan(8))
    checkpoints.resume(second, path, "the command")
    assert second.optimiser.exact.tobytes() == first.optimiser.exact.tobytes()
    assert list(second.run(Threads(1))) == list(first.run(Threads(1))) == [6, 7, 8]
    assert second.optimiser.exact.tobytes() == first.optimiser.exact.tobytes()
    with pytest.raises(ValueError, match="belongs to 'the command'"):
        checkpoints.resume(second, path, "another")
    kept = dict(np.load(path))
    with path.open("wb") as file:
        np.savez(file, **kept | {"weights": kept["weights"][:1]})
    with pytest.raises(ValueError, match="is for another network"):
        checkpoints.resume(second, path, "the command")
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(ValueError, match="is not a checkpoint"):
        checkpoints.resume(second, path, "the command")


class AlwaysBegs:
    def __init__(self, _):
        self.choose = lambda view: (
            view.legal_actions[-1] if view.phase == "beg" else create("casual").choose(view)
        )


def imitation_of(bot):
    pairs = [play_pair(bot, bot, "test", number) for number in range(30)]
    positions = np.concatenate([pair.positions for pair in pairs], dtype=pairs[0].positions.dtype)
    return imitate(EXPERT, positions, np.concatenate([pair.moves for pair in pairs]), seed=0)


def test_an_imitation_learns_a_bots_habit():
    imitation = imitation_of(f"{__name__}:AlwaysBegs")
    views = [Game(seed=seed, dealer=1).view(0) for seed in range(50)]

    def begs(weights):
        return np.mean([chances_of(view, weights)["beg"] > 0.5 for view in views])

    assert begs(EXPERT) < 0.7 < 0.85 < begs(imitation.weights)
    assert imitation.agreement > 0.6


def test_an_imitation_of_a_bot_without_habits_does_not_learn_its_noise():
    assert imitation_of("random").log_loss < 1.7
