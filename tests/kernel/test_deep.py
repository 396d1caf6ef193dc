import os
import random
from itertools import permutations

import numba
import numpy as np
import pytest
import safetensors.numpy

from allfours import Game, Rules, View
from allfours.bots.learnt import LearntBot
from allfours.core.cards import PACK, Card, Suit
from allfours.core.hidden import imagine
from allfours.kernel import SHIPPED, deep, is_learnt
from allfours.kernel.call_features import call_move
from allfours.kernel.deep_calls import deep_call_situation
from allfours.kernel.deep_cards import TABLE, card_move, card_situation, look
from allfours.kernel.learnt import Learnt, read_once
from allfours.kernel.policy import is_decided
from allfours.kernel.transcript import move_of, transcribe
from tests.support import chances_of, random_game, set_deal


@numba.njit
def features(trail, move):
    at = trail[-1]
    if deep.is_card_choice(at):
        seen = look(at)
        return np.array(card_situation(at, seen)), np.array(card_move(at, seen, move))
    return np.array(deep_call_situation(at)), np.array(call_move(at, move))


@pytest.mark.parametrize(
    "rules",
    [Rules.preset(), Rules.preset(players=4), Rules.preset("trinidad"), Rules.preset(players=6)],
    ids=repr,
)
def test_features_pick_rows_of_their_own_tables_and_use_no_hidden_card(rules):
    """The kernel checks no bounds. Partners are here because the features are to serve them too."""
    for seed in range(25):
        game, rng = Game(rules, seed=seed), random.Random(seed)
        while game.to_act is not None and game.deal_number < 3:
            action = game.legal_actions[-1] if seed % 2 else rng.choice(game.legal_actions)
            situation, move = features(transcribe(game.view(game.to_act)).trail, move_of(action))
            is_card = game.state.phase in ("play", "discard")
            for picks, singles in (
                (situation, 19 if is_card else 99),
                (move, 8 if is_card else 99),
            ):
                assert 0 <= picks.min() <= picks[:singles].max() < TABLE
                assert picks.max() < 2 * TABLE
            all_seeing = features(transcribe(game.state).trail, move_of(action))
            assert [*situation, *move] == [*all_seeing[0], *all_seeing[1]]
            game.play(action)


@pytest.mark.parametrize("order", list(permutations(Suit))[1::5])
def test_renaming_the_suits_changes_no_chance(order):
    def renamed(action):
        return (
            Card.of(action.rank, order[list(Suit).index(action.suit)]) if action in PACK else action
        )

    rng, networks = random.Random(str(order)), read_once(SHIPPED).networks
    packs = [rng.sample(PACK, 52) for _ in range(30)]
    game = Game(dealer=0, decks=packs)
    twin = Game(dealer=0, decks=[list(map(renamed, pack)) for pack in packs])
    while (seat := game.to_act) is not None:
        ours = {
            renamed(action): chance
            for action, chance in chances_of(game.view(seat), networks).items()
        }
        assert ours == pytest.approx(chances_of(twin.view(seat), networks))
        game.play(action := rng.choice(game.legal_actions))
        twin.play(renamed(action))


@numba.njit
def decided(trail):
    return is_decided(trail[-1])


def test_a_deal_is_cut_short_only_when_any_play_gives_the_same_score():
    cut, rng = 0, random.Random(0)
    for seed in range(300):
        game = random_game(seed, actions=rng.randrange(5, 13), rules=Rules.preset(target=99))
        if decided(transcribe(game.state).trail):
            cut, ends = cut + 1, set()
            for _ in range(12):
                rest = game.copy()
                while rest.deal_number == game.deal_number:
                    rest.play(rng.choice(rest.legal_actions))
                ends.add(rest.scores)
            assert len(ends) == 1
    assert cut > 25


def test_the_shipped_weights_are_small_and_say_how_they_were_made(tmp_path):
    shipped = read_once(SHIPPED)
    assert sum(path.stat().st_size for path in SHIPPED.parent.glob("*.safetensors")) < 5_000_000
    assert shipped.command.startswith("allfours train ")
    (tmp_path / "copy").write_bytes(shipped.as_bytes())
    assert Learnt.read(tmp_path / "copy").likeness.tobytes() == shipped.likeness.tobytes()


@pytest.mark.parametrize("exploits", [False, True])
def test_weights_that_give_yes_or_no_for_their_calls_still_open(exploits, tmp_path):
    tensors = safetensors.numpy.load_file(SHIPPED) | {"exploits_calls": np.array(exploits)}
    tensors = {name: each for name, each in tensors.items() if not name.startswith("balanced.")}
    safetensors.numpy.save_file(tensors, path := tmp_path / "mine.safetensors", {"command": ""})
    assert Learnt.read(path).exploits_calls == exploits
    game = set_deal("AH JH 2H AC KD 7S", "2S 3S 8C 9C 9D TD", turned="8H")
    assert LearntBot(0, path).choose(game.view(game.to_act)) == "stand"


@pytest.mark.parametrize("keep", [0, 100, 500_000])
def test_a_file_that_holds_no_weights_is_named(keep, tmp_path):
    (path := tmp_path / "cut.safetensors").write_bytes(SHIPPED.read_bytes()[:keep])
    with pytest.raises(ValueError, match=r"cut\.safetensors does not hold weights"):
        Learnt.read(path)


def test_it_plays_only_the_rules_that_it_learnt():
    assert is_learnt(Rules.preset()) and is_learnt(Rules.preset(target=3))  # noqa: PT018
    others = [{"target": 11}, {"players": 4}, {"low": "taker"}, {"follow": "suit-or-trump"}]
    assert not any(is_learnt(Rules.preset(**options)) for options in others)
    game = Game(Rules.preset("seven-up"), seed=1)
    with pytest.raises(ValueError, match="only two-handed all-fours"):
        LearntBot(0).choose(game.view(game.to_act))


def test_a_choice_follows_from_the_view_and_the_seed_alone():
    for seed in range(12):
        view = (game := random_game(seed, actions=seed, rules=Rules.preset())).view(game.to_act)
        same = View.of(imagine(view, rng=random.Random(1)), view.seat)
        assert LearntBot(seed, nodes=500).choose(view) == LearntBot(seed, nodes=500).choose(same)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("cards.temperature", 0.0),
        ("calls.bias", [1.0]),
        ("calls.bias", [np.nan] * 64),
        ("exploits_calls", 2.0),
    ],
)
def test_unusable_weights_are_refused_and_a_changed_file_is_read_again(name, value, tmp_path):
    (path := tmp_path / "mine.safetensors").write_bytes(SHIPPED.read_bytes())
    assert read_once(path) is read_once(path)
    tensors = safetensors.numpy.load_file(path) | {name: np.array(value, np.float32)}
    safetensors.numpy.save_file(tensors, path, {"command": ""})
    os.utime(path, (0, 0))  # Two writes may fall within one tick of the file system's clock.
    with pytest.raises(ValueError, match="does not hold weights"):
        read_once(path)
