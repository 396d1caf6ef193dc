"""The kernel is a second copy of the rules. These tests hold it to the first."""

import random

import pytest

from allfours import PRESETS, Game, Rules
from allfours.core.hidden import hidden_hands
from allfours.core.scoring import pips_taken
from allfours.core.state import Phase
from allfours.kernel.rules import position
from allfours.kernel.rules.referee import random_deals
from allfours.kernel.rules.transcript import mask_of, transcribe, undealt
from tests.support import play, random_rules, set_deal

PRIVATE = {"hands", "buried", "told", "pack", "settled"}
PUBLIC = [name for name in position.POSITION.names if name not in PRIVATE]


def play_beside_the_kernel(rules, seed):
    rng = random.Random(seed)
    past = 3 if rules.going_out == "bidder-only" else 0
    # The moon is worth less from below zero.
    least = -rules.target if rules.moon else max(rules.target - 2 - rules.total_points, 0)
    scores = [rng.randrange(least, rules.target + past) for _ in range(rules.sides)]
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


def test_a_moon_that_is_made_is_scored_alike():
    """Play at random hardly ever makes one."""
    hands = "AH KH QH JH JD BJ LJ TH 3H", "2H 2C 3C 4C 5C 6C 7C 8C 9C"
    for score, outcome in ((5, 57), (-9, 0)):
        options = {"low": "taker", "cards": 9, "draw": "none", "rest": "nobody"}
        game = set_deal(*hands, game="ten-point", scores=(score, 0), points="seven", **options)
        play(game, "moon, pass, trump H, discard KH, discard QH, discard 3H")
        while len(game.deal_ends) == 1 and game.to_act is not None:
            game.play(game.legal_actions[-1])
        last = transcribe(game.deal_ends[0]).trail[-1]
        assert game.scores[0] == 52 - last["needs"][0] == outcome
        assert (last["winner"] == 0) == (game.winner == 0) == (score > 0)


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
            seen, whole, rules = trail[-1], transcribe(game.state).trail[-1], game.rules
            assert legal[-1] == mask_of(view.legal_actions, rules)
            assert [name for name in PUBLIC if (seen[name] != whole[name]).any()] == []
            for seat, hand in enumerate(hidden_hands(view)):
                assert not whole["voids"][seat] & whole["hands"][seat] or rules.trump == "stock"
                assert seen["hands"][seat] & seen["all_cards"] == mask_of(hand.known, rules)
                if hand.unknown and hand.needed < hand.unknown:  # Else the count says it all.
                    barred = [c for c in view.unseen if not hand.can_hold(c, view.ranking)]
                    assert seen["voids"][seat] & mask_of(view.unseen, rules) == mask_of(
                        barred, rules
                    )
            game.play(rng.choice(view.legal_actions))


def test_random_deals_are_played_to_the_end():
    table = undealt(Rules.preset("yorkshire"), 2)
    assert random_deals(table, 50) == 50 * 24
    assert table[1]["phase"] == position.COUNTED
    assert int(table[1]["gone"]).bit_count() == 24
