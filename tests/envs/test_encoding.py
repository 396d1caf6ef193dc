import random

import numpy as np
import pytest

from allfours import PRESETS, Game, Rules, View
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


def test_the_wide_layout_shows_the_exchange():
    hands = ["AH KH QH 9H 8H 7H BJ 2C 3C", "2S 3S 4S 5S 6S 7S 8S 9S TS"]
    game = set_deal(*hands, stock="4C 5C 6C 7C 8C 9C", game="ten-point", rest="nobody")
    play(game, "bid 10, pass, trump H, discard 7H, AH")
    seen = encoding.fields(encoding.encode(game.view(1)))
    assert cards(seen["discards"]) == hands[1]
    assert (cards(seen["shown"]), seen["shown"].max()) == ("7H", 2)
    assert [seen[name][:2].tolist() for name in ("threw", "drew", "out")] == [
        [9, 2],
        [6, 0],
        [1, 0],
    ]
    assert np.flatnonzero(seen["calls"][1]).tolist() == [12, 20]
    assert encoding.fields(encoding.encode(game.view(0)))["hand"][52:].tolist() == [0, 1]
    assert np.flatnonzero(encoding.mask(game.view(0)))[-1] == 119


def test_the_layouts_have_the_sizes_that_the_manual_gives():
    sizes = {name: encoding.layout_of(Rules.preset(name)) for name in PRESETS}
    wide = {name for name, each in sizes.items() if (each.size, each.actions) == (1086, 133)}
    assert wide == {"five-point", "ten-point", "smear", "pedro", "pidro"}
    assert {(sizes[name].size, sizes[name].actions) for name in sizes.keys() - wide} == {(917, 118)}


def hidden_cards_tried(games):
    """How many of the games could be given other hidden cards, none of which showed."""
    compared = 0
    for seed, game in enumerate(games):
        seat = seed % game.rules.players
        if (twin := with_other_hidden_cards(game, seat, random.Random(seed))).state != game.state:
            compared += 1
            for show in (encoding.encode, encoding.mask):
                assert (show(game.view(seat)) == show(twin.view(seat))).all()
    return compared


def test_hidden_cards_change_no_observation():
    assert hidden_cards_tried(map(random_game, range(80))) > 50


@pytest.mark.parametrize(
    "settings",
    [
        "pitch points=thirteen",
        "pitch cards=10",
        "pitch kitty=4",
        "pitch draw=choose",
        "pitch draw=all",
        "pitch rest=bidder",
        "pitch rest=dealer draw=all",
        "pitch follow=free",
        "pitch follow=trumps-only",
        "pitch trump_opens=true name_trump=true",
        "pitch moon=true",
        "trinidad lead_back=true hang_jack=6",
    ],
)
def test_nor_do_they_at_any_stage_of_the_wider_rules(settings):
    rules = Rules.parse(*settings.split(maxsplit=1))
    assert hidden_cards_tried(random_game(seed, 2 * seed, rules) for seed in range(16)) > 12


def test_every_observation_is_within_its_bounds():
    for seed in range(40):
        for state, _, _ in random_game(seed).replay():
            seen = encoding.encode(View.of(state, 1))
            layout = encoding.layout_of(state.rules)
            assert ((seen >= layout.low) & (seen <= layout.high)).all()
    far_behind = Game(Rules.preset("setback"), scores=(-500, 0)).view(0)
    assert encoding.fields(encoding.encode(far_behind))["needs"][0] == 127


def test_an_onlooker_has_none():
    with pytest.raises(ValueError, match="onlooker"):
        encoding.encode(Game().view(None))
