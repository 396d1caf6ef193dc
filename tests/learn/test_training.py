"""Training, on a pack so small that a perfect opponent can be worked out in moments."""

import numpy as np
import pytest
import torch

from allfours import Game
from allfours.bots import create
from allfours.core.cards import parse_cards
from allfours.kernel import SHIPPED, deep, selfplay
from allfours.kernel.learnt import Learnt, read_once
from allfours.kernel.transcript import transcribe
from allfours.learn import checkpoints
from allfours.learn.duels import duel
from allfours.learn.exact import Solver
from allfours.learn.imitation import Watched, imitate
from allfours.learn.model import Model, batch_of, room_for
from allfours.learn.proof import prove
from allfours.learn.race import Outlook, Race
from allfours.learn.training import Plan, Trainer
from allfours.learn.watching import play_pair
from tests.support import chances_of, random_game

TINY = Race(target=2, pack=parse_cards("2C TC JC AC 2D TD JD AD"), hand=2, packet=1)


def trained(steps, threads=1):
    trainer = Trainer(TINY, Plan(steps))
    list(trainer.run(threads))
    return trainer.networks()


def test_the_kernel_and_pytorch_rate_alike():
    networks, model = read_once(SHIPPED).networks, Model(0)
    model.read(networks)
    for seed in range(40):
        game = random_game(seed, actions=seed % 9, rules=Game().rules)
        view, notes = game.view(game.to_act), [room_for(kind, 1, 0) for kind in range(2)]
        selfplay.note_choices(transcribe(view).trail[-1:], np.zeros(1, int), *notes)
        kind = int(notes[deep.CARDS].counts[0])
        ratings = model[kind](batch_of([notes[kind]], torch.device("cpu")))[0].tolist()
        theirs = np.log(list(chances_of(view, networks).values())) * networks["temperature"][kind]
        assert ratings - np.mean(ratings) == pytest.approx(theirs - theirs.mean(), abs=1e-4)


def test_self_play_nears_an_equilibrium_and_an_attacker_nears_the_exact_figure():
    proof = prove(128, seed=0, threads=1, progress=lambda steps, *_: steps, race=TINY)
    exact = proof.exploitability
    assert exact[0] > 0.05
    assert 0 <= exact[128] < exact[0] / 10
    assert proof.attacker.low - 0.5 < exact[proof.attacked]
    assert proof.attacker.value - 0.5 > 0.7 * exact[proof.attacked]


def test_a_hedged_response_trains_against_its_start_as_well():
    start = Learnt(trained(20), np.zeros((2, 2)), "")

    def response(opponent, trust):
        trainer = Trainer(TINY, Plan(6, trust=trust), start, opponent)
        list(trainer.run(1))
        assert trainer.result("").balanced.networks[deep.CALLS] == start.networks[deep.CALLS]
        return trainer.networks().tobytes()

    wary, hedged, trusting = (response(deep.blank(), trust) for trust in (0, 0.5, 1))
    assert wary == response(start.networks, 1)
    assert len({wary, hedged, trusting}) == 3


def test_the_solver_agrees_with_a_game_worked_out_by_hand():
    """Two suits of three, one card each, to 1 point. A beg is dealt again, as the pack is short.

    As eldest the opponent begs until it holds the top trump, and always wins. As the dealer it
    has no choice, and a random eldest who stands has the better card half of the time.
    """
    race = Race(target=1, pack=parse_cards("TC JC AC TD JD AD"), hand=1, packet=3)
    assert Solver(race).exploitability(deep.blank()) == pytest.approx((1 + 0.5) / 2 - 0.5, abs=1e-4)


def test_the_value_of_each_score_matches_whole_games():
    networks, pairs = deep.blank(), 20_000
    outlook = Outlook.of(TINY.sample(networks, pairs, np.random.default_rng(0)))
    games = TINY.starts(
        np.tile([2, 1], (pairs, 1)), 0, np.random.default_rng(1).integers(2**63, size=pairs)
    )
    selfplay.play_games(games, networks, networks, np.empty(1, games.dtype), np.empty(64))
    assert outlook.table[1, 0] == pytest.approx((games["winner"] == 0).mean(), abs=0.015)
    assert duel(TINY, networks, networks, 100).value == 0.5


def test_the_number_of_threads_changes_nothing():
    assert trained(6, threads=1).tobytes() == trained(6, threads=3).tobytes()


def test_a_stopped_run_is_taken_up_with_all_that_it_had(tmp_path):
    path, first = tmp_path / "run.checkpoint", Trainer(TINY, Plan(8))
    steps = checkpoints.run(first, 1, path, "the command")
    for _ in range(5):
        next(steps)
    steps.close()
    second = Trainer(TINY, Plan(8))
    checkpoints.resume(second, path, "the command")
    assert second.networks().tobytes() == first.networks().tobytes()
    assert list(second.run(1)) == list(first.run(1))
    assert second.step == 8
    with pytest.raises(ValueError, match="belongs to 'the command'"):
        checkpoints.resume(second, path, "another")
    torch.save({"command": "the command", "trainer": first.state() | {"model": {}}}, path)
    with pytest.raises(ValueError, match="is for other networks"):
        checkpoints.resume(second, path, "the command")
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(ValueError, match="is not a checkpoint"):
        checkpoints.resume(second, path, "the command")


class AlwaysBegs:
    def __init__(self, _):
        self.choose = lambda view: (
            view.legal_actions[-1] if view.phase == "beg" else create("casual").choose(view)
        )


def test_a_likeness_learns_a_bots_habit():
    beggar = f"{__name__}:AlwaysBegs"
    pairs = [play_pair(beggar, beggar, "test", number) for number in range(60)]
    positions = np.concatenate([pair.positions for pair in pairs], dtype=pairs[0].positions.dtype)
    moves = np.concatenate([pair.moves for pair in pairs])
    watched = Watched(positions, moves, np.concatenate([pair.by_a for pair in pairs]))
    likeness = imitate(read_once(SHIPPED).networks, watched, seed=0)
    views = [Game(seed=seed, dealer=1).view(0) for seed in range(50)]

    def begs(networks):
        return np.mean([chances_of(view, networks)["beg"] > 0.5 for view in views])

    assert begs(read_once(SHIPPED).networks) < 0.7 < 0.85 < begs(likeness.networks)
    assert likeness.agreement > 0.6


def test_a_likeness_of_a_bot_without_habits_does_not_learn_its_noise():
    pairs = [play_pair("random", "random", "test", number) for number in range(60)]
    watched = Watched(
        *(np.concatenate(part, dtype=part[0].dtype) for part in list(zip(*pairs, strict=True))[2:])
    )
    assert imitate(read_once(SHIPPED).networks, watched, seed=0).surprise < 1.7
