"""The kernel is a second copy of the rules. These tests hold it to the first."""

import random

import pytest

from allfours import PRESETS, Game, Rules
from allfours.core.cards import PACK
from allfours.core.hidden import hidden_hands
from allfours.core.scoring import pips_taken
from allfours.core.state import Phase
from allfours.kernel.rules import position
from allfours.kernel.rules.referee import random_deals
from allfours.kernel.rules.transcript import mask_of, transcribe, undealt
from tests.support import random_rules


def play_beside_the_kernel(rules, seed):
    rng = random.Random(seed)
    past = 3 if rules.going_out == "bidder-only" else 0
    scores = [
        rng.randrange(max(rules.target - 6, 0), rules.target + past) for _ in range(rules.sides)
    ]
    game, choices = Game(rules, seed=seed, scores=scores), []
    while game.to_act is not None and game.deal_number <= 3:
        choices.append((game.to_act, mask_of(game.legal_actions, rules)))
        # Passing and running half the time reaches the low bids and the long runs.
        shy = [action for action in game.legal_actions if action in ("pass", "beg", "run")]
        game.play(rng.choice(shy if shy and rng.random() < 0.5 else game.legal_actions))

    seen = []
    for end in game.deal_ends:
        trail, _, legal = transcribe(end)
        seen += zip(trail["to_act"][:-1], legal[:-1], strict=True)
        last = trail[-1]
        assert [rules.target - need for need in last["needs"][: rules.sides]] == list(end.scores)
        assert last["winner"] == (end.result.side if end.result else position.NOBODY)
        assert (last["phase"] >= position.COUNTED) == (end.phase in (Phase.DEAL, Phase.OVER))
        assert tuple(last["pips"][: rules.sides]) == pips_taken(rules, end.events)
        assert list(last["hands"][: rules.players]) == [mask_of(hand, rules) for hand in end.hands]
    assert seen == choices


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_played_and_scored_alike(preset):
    for seed in range(100):
        play_beside_the_kernel(Rules.preset(preset), seed)


def test_every_option_is_played_and_scored_alike():
    for seed in range(2500):
        play_beside_the_kernel(random_rules(random.Random(seed)), seed)


def test_a_new_shape_is_played_and_scored_alike(new_shape):
    for seed in range(200):
        play_beside_the_kernel(new_shape, seed)


def test_a_view_gives_the_same_choices_and_voids():
    for seed in range(150):
        rng = random.Random(seed)
        game = Game(random_rules(rng), seed=seed)
        while game.to_act is not None and game.deal_number == 1:
            view = game.view(game.to_act)
            trail, _, legal = transcribe(view)
            assert legal[-1] == mask_of(view.legal_actions)
            for seat, hand in enumerate(hidden_hands(view)):
                barred = [card for card in PACK if card.suit in hand.voids]
                assert seat == view.seat or trail[-1]["voids"][seat] == mask_of(barred)
                assert trail[-1]["hands"][seat] & trail[-1]["all_cards"] == mask_of(hand.known)
            game.play(rng.choice(view.legal_actions))


def test_random_deals_are_played_to_the_end():
    table = undealt(Rules.preset("yorkshire"), 2)
    assert random_deals(table, 50) == 50 * 24
    assert table[1]["phase"] == position.COUNTED
    assert int(table[1]["gone"]).bit_count() == 24
