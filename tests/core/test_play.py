"""Worked examples of the rules, and the words that come with them."""

import re

import pytest

from allfours import Card, Game, IllegalAction, Narrator, Rules, Suit, UnknownAction
from allfours.core.actions import ACTIONS, parse_action
from allfours.core.cards import parse_cards
from allfours.core.events import Reason, Redealt, Scored, TrickWon
from allfours.core.takeback import actions_to_undo
from allfours.core.text.narration import offer
from tests.support import play, set_deal

SOUTH, NORTH = "AH 5H KD AS 3C 4C", "2H JH AD 7D 6C 8D"


def told(game, events):
    return [Narrator(game.rules).point(event) for event in events if isinstance(event, Scored)]


def test_the_higher_card_of_the_suit_led_wins():
    game = set_deal(SOUTH, NORTH, turned="9H")
    assert play(game, "stand KD AD")[-1].seat == 1


def test_a_trump_beats_a_plain_ace():
    game = set_deal(SOUTH, "3H JH AD 7D 6C 8D", turned="9H")
    assert play(game, "stand AS 3H")[-1].seat == 1


def test_pips():
    assert sum(card.pips for card in parse_cards("A♣ K♦ Q♥ J♠ 10♣")) == 20


def test_each_point_names_its_reason_and_card():
    game = set_deal("AH 5H KD TS 3C 4C", "2H JH 7D 8S QC KC", turned="9H")
    events = play(game, "stand, AH 2H, KD 7D, TS 8S, 5H JH, QC 3C, KC 4C")
    assert told(game, events) == [
        "High: A♥, held by South",
        "Low: 2♥, held by North",
        "Jack: J♥, taken by North",
        "Game: 17 pips, taken by South",
    ]
    assert game.scores == (2, 2)


def test_at_six_all_high_wins_though_the_score_ends_level():
    game = set_deal("AH JH 3D 4S 3C 4C", "2H 5H TD TS QC KC", turned="9H", scores=(6, 6))
    play(game, "stand, AH 2H, JH 5H, 3D TD, TS 4S, QC 3C, KC 4C")
    assert (game.scores, game.winner, game.to_act) == ((8, 8), 0, None)
    assert Narrator(game.rules, you=0).tell(game.result) == (
        "You win the game with High: A♥, held by you"
    )


def test_a_first_kick_can_end_the_game():
    game = set_deal(SOUTH, NORTH, turned="JS", game="trinidad", scores=(0, 11))
    assert (game.winner, game.result.point.reason, game.legal_actions) == (1, Reason.KICK, ())


def test_a_set_back_bidder_forfeits_what_it_took():
    game = set_deal("AH JH 3D 4S 3C 4C", "2H 5H TD TS QC KC", game="pitch")
    events = play(game, "bid 3, pass, trump H, AH 2H, JH 5H, 3D TD, TS 4S, QC 3C, KC 4C")
    lines = Narrator(game.rules).count(events)
    assert [(line.name, line.point.points) for line in lines] == [
        ("High", 0),
        ("Low", 1),
        ("Jack", 0),
        ("Game", 1),
        ("Set", -3),
    ]


def test_a_bidder_wins_with_the_point_that_makes_the_bid():
    game = set_deal("AH JH 3D 4S 3C 4C", "2H 5H TD TS QC KC", game="setback", scores=(25, 30))
    play(game, "bid 2, pass, AH 2H, JH 5H, 3D TD, TS 4S, QC 3C, KC 4C")
    assert (game.winner, game.result.point.reason) == (0, Reason.LOW)


def test_the_next_view_recaps_the_deal_before():
    game = set_deal("AH 5H KD TS 3C 4C", "2H JH 7D 8S QC KC", turned="9H")
    play(game, "stand, AH 2H, KD 7D, TS 8S, 5H JH, QC 3C, KC 4C")
    recap = game.view(0).previous
    *_, trick = (event for event in recap.events if isinstance(event, TrickWon))
    assert [play.card for play in trick.plays] == ["KC", "4C"]
    assert (recap.number, recap.trump, len(told(game, recap.events))) == (1, Suit.HEARTS, 4)


def test_the_next_view_recaps_a_redeal():
    game = set_deal(SOUTH, NORTH, game="pitch")
    play(game, "pass pass")
    assert game.view(0).previous.events[-1] == Redealt("all-passed")
    assert (game.view(0).dealer, game.deal_number) == (1, 2)


UNDERTRUMP = ("KD 2C 3C 4C 5C 6C", "QH 2S 3S 4S 5S 6S", "3H 4D 7S 8S 9S TS")


@pytest.mark.parametrize(
    ("hands", "options", "before", "action", "why"),
    [
        ((), {}, "stand KD", "2H", "You hold a diamond, so you must play one"),
        (
            (),
            {"follow": "suit-or-trump"},
            "stand KD",
            "6C",
            "You hold a diamond, so you must play one or a trump",
        ),
        ((), {}, "stand", "TD", "You do not hold the 10♦"),
        ((), {}, "", "AH", "It is your turn to stand or beg"),
        ((), {}, "stand", "discard AH", "It is your turn to play a card"),
        (
            (),
            {"scores": (6, 0)},
            "beg",
            "give",
            "Giving a point would lose you the game, so you must run the cards",
        ),
        (
            UNDERTRUMP,
            {"stand_needs_trump": True},
            "",
            "stand",
            "You need a heart to stand, so you must beg",
        ),
        (
            UNDERTRUMP,
            {"undertrump": False, "follow": "suit-or-trump"},
            "stand KD QH",
            "3H",
            "You may not undertrump the Q♥ unless you hold nothing but trumps",
        ),
        ((), {"game": "setback"}, "", "bid 1", "The lowest bid is 2"),
        ((), {"game": "pitch"}, "", "bid 5", "The top bid is 4 under these rules"),
        (
            (),
            {"game": "pitch"},
            "bid 2",
            "bid 2",
            "The bid is already 2, so you must bid at least 3 or pass",
        ),
        (
            (),
            {"game": "setback"},
            "pass",
            "pass",
            "Nobody has bid, so as dealer you are stuck: you must bid at least 2",
        ),
    ],
)
def test_refusals(hands, options, before, action, why):
    game = set_deal(*hands or (SOUTH, NORTH), turned="" if "game" in options else "9H", **options)
    if before:
        play(game, before)
    with pytest.raises(IllegalAction, match=f"^{re.escape(why)}$"):
        game.play(action)


def test_calls_say_what_they_do():
    game = set_deal(SOUTH, NORTH, turned="9H")
    game.play("beg")
    assert [offer(game.view(1), action) for action in game.legal_actions] == [
        ("Give", "give 1 point and keep hearts"),
        ("Run", "three more cards each and a new trump"),
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10h", "TH"),
        (" 10 ♥️ ", "TH"),
        ("a♤", "AS"),
        ("BEG", "beg"),
        ("Bid  3", "bid 3"),
        ("bid3", "bid 3"),
        ("trump hearts", "trump H"),
        ("Trump ♠", "trump S"),
        ("DISCARD 10c", "discard TC"),
    ],
)
def test_typed_actions(typed, meant):
    assert str(parse_action(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["", "1H", "bid 15", "fold", "\x1b[2J", "x" * 10_000, None, 3, []]
)
def test_what_is_no_action_is_told_from_what_is_illegal(typed):
    with pytest.raises(UnknownAction) as error:
        Game(seed=1).play(typed)
    assert str(error.value).isprintable()
    assert len(str(error.value)) < 80


def test_actions_are_numbered_in_order_and_cannot_change():
    assert [action.number for action in ACTIONS] == list(range(133))
    assert ACTIONS[52:66] == (
        *("stand", "beg", "give", "run", "pass", "bid 1", "bid 2", "bid 3", "bid 4", "bid 5"),
        *("trump C", "trump D", "trump H", "trump S"),
    )
    assert ACTIONS[117:125] == (
        *("discard AS", "LJ", "BJ", "discard LJ", "discard BJ", "keep", "moon", "bid 6"),
    )
    with pytest.raises(AttributeError):
        Card("AS").rank = 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"dealer": 2}, "dealer must be 0 to 1"),
        ({"scores": (7, 0)}, "below the target"),
        ({"scores": (1, 2, 3)}, "one for each side"),
        ({"decks": [["AS"] * 52]}, "A♠ appears twice"),
        ({"decks": [["AS"]]}, "52 cards, not 1"),
    ],
)
def test_a_bad_start_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Game(Rules.preset(), **arguments)


@pytest.mark.parametrize("seat", [-1, 2, "0", 0.0])
def test_there_is_no_view_of_a_seat_that_is_not_there(seat):
    with pytest.raises(ValueError, match="seat must be 0 to 1"):
        Game().view(seat)


def test_packs_are_taken_only_as_they_are_dealt():
    taken = []

    def packs():
        while True:
            taken.append(1)
            yield ACTIONS[:52]

    game = Game(Rules.preset("pitch", players=2), decks=packs())
    assert len(taken) == 1
    play(game, "pass pass")
    game.undo()
    play(game, "pass")
    assert len(taken) == 2


def test_a_seed_fixes_the_game_and_no_seed_does_not():
    assert Game(seed=7).record == Game(seed=7).record != Game(seed=8).record
    assert Game().record != Game().record


def test_undo_takes_back_a_seats_discards_together():
    game = set_deal(f"{SOUTH} 2S 3S 4S", f"{NORTH} 5S 6S 7S", turned="9H 9S", game="seven-up")
    play(game, "beg run,discard 2S,discard 3S,discard 4S,discard 5S")
    assert actions_to_undo(game, [0], against_people=True) == 4


def test_a_copy_goes_on_separately():
    game = Game(seed=3)
    twin = game.copy()
    twin.play("beg")
    assert (game.actions, twin.actions) == ((), ("beg",))


def test_reprs_show_no_card():
    game = Game(seed=3)
    shown = repr(game) + repr(game.state) + repr(game.record)
    assert not re.search(r"[2-9TJQKA][CDHS]\b", shown)
