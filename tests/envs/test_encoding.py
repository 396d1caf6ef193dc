import random

import numpy as np
import pytest

from allfours import Game, Rules, View
from allfours.core.actions import ACTIONS
from allfours.core.cards import PACK
from allfours.envs import encoding
from tests.support import play, random_game, set_deal, with_other_hidden_cards


def cards(row):
    return " ".join(PACK[number] for number in np.flatnonzero(row))


def test_each_field_holds_what_the_manual_says():
    game = set_deal("AH 2H TC 3C 4D 5S", "JH KC 9C 6D 7D 8S", turned="7H", scores=(2, 5))
    play(game, "beg, give, TC KC, 6D")
    seen = encoding.fields(encoding.encode(game.view(0)))
    assert cards(seen["hand"]) == "3C 4D 2H AH 5S"
    assert cards(seen["turned"]) == cards(seen["upcard"]) == "7H"
    assert [cards(row) for row in seen["played"]] == ["TC", "KC 6D", "", "", "", ""]
    assert [seen["trick_number"][card.number] for card in PACK if card in ("TC", "6D")] == [1, 2]
    assert (cards(seen["led"]), cards(seen["trick"]), cards(seen["captured"])) == (
        "TC 6D",
        "6D",
        "",
    )
    assert [ACTIONS[52 + call] for _, call in np.argwhere(seen["calls"])] == ["beg", "give"]
    expected = {
        "trump": [0, 0, 1, 0],
        "phase": [0, 0, 0, 0, 0, 1],
        "seated": [1, 1, 0, 0, 0, 0],
        "dealer": [0, 1, 0, 0, 0, 0],
        "hand_sizes": [5, 4, 0, 0, 0, 0],
        "pips": [0, 13, 0, 0, 0, 0],
        "needs": [4, 2, 0, 0, 0, 0],
        "stock_size": [39],
    }
    assert {name: seen[name].tolist() for name in expected} == expected
    assert np.flatnonzero(encoding.mask(game.view(0))).tolist() == [PACK.index("4D")]


def test_hidden_cards_change_no_observation():
    compared = 0
    for seed in range(80):
        game = random_game(seed)
        if (twin := with_other_hidden_cards(game, 0, random.Random(seed))).state != game.state:
            compared += 1
            ours, theirs = (encoding.encode(each.view(0)) for each in (game, twin))
            assert (ours == theirs).all()
    assert compared > 50


def test_every_observation_is_within_its_bounds():
    for seed in range(40):
        for state, _, _ in random_game(seed).replay():
            seen = encoding.encode(View.of(state, 1))
            assert ((seen >= encoding.LOW) & (seen <= encoding.HIGH)).all()
    far_behind = Game(Rules.preset("setback"), scores=(-500, 0)).view(0)
    assert encoding.fields(encoding.encode(far_behind))["needs"][0] == 127


def test_an_onlooker_has_none():
    with pytest.raises(ValueError, match="onlooker"):
        encoding.encode(Game().view(None))
