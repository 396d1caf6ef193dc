"""What the cases do not show of the wider Pitch family: its words, its secrets and its throws."""

import random

import pytest

from allfours import (
    Game,
    IllegalAction,
    Narrator,
    Record,
    RecordError,
    Rules,
    RulesError,
    View,
    imagine,
    view_from_knowledge,
)
from allfours.core.cards import parse_cards
from allfours.core.events import DroppedOut, Played
from allfours.core.hidden import guess_hands, hidden_hands
from allfours.core.text.reconstruction import Untold
from allfours.core.throwing import obvious_throw, throw_actions, to_throw
from tests.support import play, set_deal

SOUTH, NORTH = "AH JD 5H 2C 3C 4C", "KH 2S 3S 4S 5S 6S"


def told(game, seat, events):
    return [Narrator(game.rules, you=seat).tell(event) for event in events]


def test_others_learn_how_many_were_thrown_and_drawn_but_not_which():
    stock = "7C 8C 9C 7S 8S 9S TS QS"
    game = set_deal(SOUTH, NORTH, stock=stock, game="five-point", draw="all")
    play(game, "bid 2, pass, trump H")
    assert told(game, 0, game.view(0).events[-4:]) == [
        "You throw 2♣, 3♣, 4♣",
        "North throws five cards",
        "You draw 7♣, 8♣, 9♣",
        "North draws five cards",
    ]
    assert game.view(None).drawn == {0: 3, 1: 5}
    north = hidden_hands(game.view(0))[1]
    assert (north.needs, north.needed, north.face_down) == ("H", 1, 5)


def test_nobody_is_known_to_be_out_before_their_turn():
    hands = "AH KH 2C 3C 4C 5C", "2H 3H 2S 3S 4S 5S", "2D 3D 4D 5D 6D 7D"
    game = set_deal(*hands, game="pitch", follow="trumps-only")
    play(game, "bid 2, pass, pass, trump H, AH")
    assert (game.view(0).out, game.view(1).still_to_play) == (set(), [2])
    assert play(game, "2H")[:2] == [Played(1, "2H"), DroppedOut(2)]
    assert (game.view(0).out, game.view(0).still_to_play) == ({2}, [1])
    assert game.view(0).objection("2C") == "Only trumps are played in this game"
    play(game, "KH 3H")
    assert "play: AH 2H, KH 3H\n" in str(game.record)


def test_a_throw_is_one_choice():
    game = set_deal(SOUTH, NORTH, game="five-point", draw="choose")
    play(game, "bid 2, pass, trump H")
    view = game.view(0)
    assert (obvious_throw(view), to_throw(view)) == (("2C", "3C", "4C"), range(4))
    assert throw_actions(view, parse_cards("4C 2C")) == ("discard 2C", "discard 4C", "keep")
    with pytest.raises(IllegalAction, match="The J♦ is a trump, and only plain cards"):
        throw_actions(view, parse_cards("2C JD"))
    with pytest.raises(IllegalAction, match="not your turn"):
        throw_actions(game.view(1), ())


def test_a_cut_takes_plain_cards_first_and_shows_a_trump():
    game = set_deal(
        "AH 2H JH 9H 8H 4H TC", "KH 2S 3S 4S 5S 6S 7S", stock="7H", game="pitch", cards=7, kitty=1
    )
    play(game, "bid 2, pass, trump H")
    view = game.view(0)
    assert obvious_throw(view) == ("TC", "4H")
    for cards, cause in [
        ("4H 7H", "your plain cards must go first"),
        ("TC 2H", "a trump that does not must go first"),
        ("TC", "Choose two to discard, not one"),
        ("TC KH", "You do not hold the K♥"),
    ]:
        with pytest.raises(IllegalAction, match=cause):
            throw_actions(view, parse_cards(cards))
    for action in throw_actions(view, parse_cards("9H TC")):
        game.play(action)
    assert told(game, 1, game.view(1).events[-2:]) == [
        "South discards a card",
        "South discards the 9♥",
    ]
    assert hidden_hands(game.view(1))[0].voids == set("CDS")


@pytest.mark.parametrize(("score", "after", "winner"), [(0, 7, 0), (-3, 0, None)])
def test_the_moon_wins_or_fills_the_hole(score, after, winner):
    game = set_deal(
        "AH KH QH JH TH 2H", NORTH.replace("KH", "7S"), game="pitch", moon=True, scores=(score, 0)
    )
    events = play(game, "moon, pass, trump H, AH 2S KH 3S QH 4S JH 5S TH 6S 2H 7S")
    assert (game.scores[0], game.winner) == (after, winner)
    assert told(game, 1, events)[:3] == [
        "South shoots the moon",
        "You pass",
        "South wins the bid with the moon",
    ]


@pytest.mark.parametrize(
    ("game", "options", "at_odds"),
    [
        ("ten-point", {"name_trump": False}, ("points", "name_trump")),
        ("setback", {"smudge": True, "moon": True}, ("moon", "smudge")),
        ("pedro", {"points": "four"}, ("points", "min_bid")),
        ("smear", {"players": 5, "kitty": 5}, ("players", "cards", "kitty")),
        ("trinidad", {"follow": "trumps-only"}, ("game", "follow")),
    ],
)
def test_a_refusal_names_the_options_at_odds(game, options, at_odds):
    with pytest.raises(RulesError) as refusal:
        Rules.preset(game, **options)
    assert refusal.value.options == at_odds
    assert all(name in str(refusal.value) for name in at_odds)


def test_defaults_settle_themselves():
    six = Rules.preset("ten-point", players=6)
    assert (six.cards, six.draw, six.house_rules) == (8, "none", {"players": 6})
    drawn = Rules.preset("setback", draw="choose", points="five")
    assert (drawn.name_trump, drawn.smudge) == (True, False)


def test_a_position_asks_for_what_it_lacks():
    def view(**more):
        known = {"cards": SOUTH, "actions": "bid 2, pass, trump H"} | more
        rules = Rules.preset("five-point", players=2, draw="all")
        return view_from_knowledge(rules, seat=0, dealer=1, **known)

    with pytest.raises(Untold, match="how many trumps North kept") as untold:
        view()
    assert untold.value.seat == 1
    with pytest.raises(Untold, match="add your draw to your cards: three more"):
        view(kept={1: 2})
    with pytest.raises(ValueError, match="North cannot have kept 7"):
        view(kept={1: 7}, cards=SOUTH + " 7C 8C 9C")
    whole = view(kept={1: 6}, cards=SOUTH + " 7C 8C 9C")
    assert View.parse(str(whole).replace("North 6", "north: 6.")) == whole
    with pytest.raises(ValueError, match="do not fit what was kept"):
        imagine(whole, {1: NORTH})


def test_a_record_must_list_the_stock_that_it_draws_on():
    game = Game(Rules.preset("pidro"), seed=1)
    while game.deal_number == 1:
        game.play(game.legal_actions[0])
    text = str(game.record).partition("deal 2")[0]
    with pytest.raises(RecordError, match="lists under 'stock'"):
        Record.parse(text[: text.index("stock:")] + text[text.index("calls:") :])
    with pytest.raises(RecordError, match="this game's pack has no big joker"):
        Record.parse(text.replace("AS", "BJ", 1))


@pytest.mark.parametrize("game", ["ten-point", "smear", "pedro"])
def test_guesses_hold_as_many_trumps_and_high_cards_as_true_hands(game):
    """Whatever is seen, a true hand and a well-drawn guess come from the same distribution."""
    gaps = []
    for seed in range(120):
        played, rng = Game(Rules.preset(game), seed=seed, dealer=1), random.Random(seed)
        play(played, "pass pass pass, bid 7, trump H")
        while played.state.phase != "play":
            played.play(rng.choice(played.legal_actions))
        view = played.view(0)
        true, guess = (
            sum(view.ranking.rank_of[card] + 9 * (card in view.ranking.trumps) for card in hand)
            for hand in (played.state.hands[1], guess_hands(view, rng)[1])
        )
        gaps.append(true - guess)
    spread = (sum(gap**2 for gap in gaps) / len(gaps)) ** 0.5
    assert abs(sum(gaps) / len(gaps)) < 3 * spread / len(gaps) ** 0.5
