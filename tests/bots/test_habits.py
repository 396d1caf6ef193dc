"""Set positions for the habits of `beginner` and `casual`. Hearts are turned unless one says."""

import pytest

from allfours import Game, Rules
from allfours.bots import create
from tests.support import play, set_deal

# Hands that take no part in the question.
CLUBS, DIAMONDS, SPADES = "2C 3C 4C 5C 6C 7C", "2D 3D 4D 5D 6D 7D", "2S 3S 4S 5S 6S 7S"
both = pytest.mark.parametrize("level", ["beginner", "casual"])


def choices(*hands, after="", level="casual", turned="9H", **deal):
    """Everything that the level does here, whatever its seed."""
    game = set_deal(*hands, turned=turned, **deal)
    if after:
        play(game, after)
    view = game.view(game.to_act)
    return {create(level, seed).choose(view) for seed in range(20)}


def bids(*hands, game="setback", **deal):
    return choices(*hands, turned="", game=game, **deal)


@both
def test_stands_on_good_trumps_and_begs_without_any(level):
    assert choices("AH JH 2H 3S 4S 5D", CLUBS, level=level) == {"stand"}
    assert choices("AS JS 2S 3D 4D 5D", CLUBS, level=level) == {"beg"}


@both
def test_gives_on_good_trumps_and_runs_without_any(level):
    assert choices(CLUBS, "AH JH 2H 3S 4S 5D", after="beg", level=level) == {"give"}
    assert choices(CLUBS, "AS JS 2S 3D 4D 5D", after="beg", level=level) == {"run"}


@both
def test_keeps_the_jack_and_ten_from_under_the_ace(level):
    played = choices("AH 2C 3C 4C 5C 6C", "JH TH 4H 2D 3D 4D", after="stand AH", level=level)
    assert played == {"4H"}


@both
def test_throws_a_small_card_and_not_a_ten_on_a_lost_trick(level):
    played = choices("AC 2C 3C 4C 5C 6C", "TD TS 4S KD QD AS", after="stand AC", level=level)
    assert played == {"4S"}


@both
def test_hangs_the_jack(level):
    played = choices("JH 2C 3C 4C 5C 6C", "QH 4H 2D 3D 4D 5D", after="stand JH", level=level)
    assert played == {"QH"}


@both
def test_does_not_trump_its_partners_winner(level):
    hands = CLUBS, "AC 2D 3D 4D 5D 6D", "8C 2S 3S 4S 5S 6S", "KH 5H 7D 8D 7S 8S"
    assert choices(*hands, after="stand 2C AC 8C", level=level) <= {"7D", "8D", "7S", "8S"}


@both
def test_discards_plain_rubbish(level):
    discarded = choices(
        "2S AS KD AC 3D KC 3S JS 8D",
        "2C 3C 4C 5C 6C 7C 8C 9C TC",
        turned="9H 9S",
        game="seven-up",
        after="beg run",
        level=level,
    )
    assert discarded == {"discard 3D"}


@both
def test_bids_a_strong_suit_and_makes_it_trump(level):
    hands = "AH KH JH 2H 3S 4D", "2C 3C 4S 5S 6D 7D"
    assert "pass" not in bids(*hands, level=level)
    assert bids(*hands, after="bid 2, pass", level=level) <= {"AH", "KH"}
    assert bids(*hands, game="pitch", after="bid 2, pass", level=level) == {"trump H"}


@both
def test_passes_a_poor_hand_and_bids_the_least_when_stuck(level):
    hands = "5H 7H 6S 8S 8C 9D", "5C 7C 4S 5S 6D 7D"
    assert bids(*hands, level=level) == {"pass"}
    assert bids(*hands, after="pass", level=level) == {"bid 2"}


@both
def test_leaves_the_bid_with_its_partner(level):
    hands = CLUBS, DIAMONDS, "AH QH 5H 8S 8C 9D", SPADES
    assert bids(*hands, after="bid 2, pass", level=level) == {"pass"}


def test_draws_trumps_from_the_top():
    assert choices("AH KH QH 3S 4S 5D", CLUBS, after="stand") <= {"AH", "KH", "QH"}


def test_does_not_lead_a_bare_jack_or_ten():
    assert choices("JH TS 3S 4D 5D 8C", CLUBS, after="stand").isdisjoint({"JH", "TS"})


def test_saves_the_jack_and_a_ten_when_last_to_play():
    assert choices(CLUBS, "JH 4H 2D 3D 4D 5D", after="stand 2C") == {"JH"}
    assert choices(CLUBS, "TC KC 8C 3D 4D 5D", after="stand 2C") == {"TC"}


def test_feeds_its_partner():
    rest = "AH 2C 3C 4C 5C 6C", DIAMONDS
    assert choices(*rest, "TS 8S 8C 9C 8D 9D", SPADES, after="stand AH 2D") == {"TS"}
    assert choices(*rest, "JH 4H 8C 9C 8D 9D", SPADES, after="stand AH 2D") == {"JH"}


def test_banks_low_only_where_it_must_be_captured():
    hands = CLUBS, "2H 8C 2D 3D 4D 5D"
    table = {"after": "stand 2C", "follow": "suit-or-trump"}
    assert choices(*hands, low="taker", **table) == {"2H"}
    assert choices(*hands, low="holder", **table) == {"8C"}


def test_protects_and_captures_low_where_it_goes_to_the_taker():
    under_the_ace = "AH 2C 3C 4C 5C 6C", "2H 8H 2D 3D 4D 5D"
    assert choices(*under_the_ace, after="stand AH", low="taker") == {"8H"}
    assert choices(*under_the_ace, after="stand AH", low="holder") == {"2H"}
    over_the_deuce = CLUBS, "2H 2D 3D 4D 5D 6D", "AH 8S 9S 8D 9D 7D"
    assert choices(*over_the_deuce, after="stand 2C 2H", low="taker") == {"AH"}
    assert choices(*over_the_deuce, after="stand 2C 2H", low="holder") != {"AH"}


def test_waits_longer_for_the_jack_where_hanging_it_scores_more():
    hands = "AC 2C 3C 4C 5C 6C", "KC 9C 8D 9D 9S 8S", SPADES, "AH 2D 3D 4D 5D 6D"
    assert choices(*hands, after="stand AC KC 2S", hang_jack=1) == {"AH"}
    assert choices(*hands, after="stand AC KC 2S", hang_jack=3) == {"2D"}


def test_wants_only_high_when_high_wins_the_game():
    low_and_game = "2H 4H AS KS JS TS", CLUBS
    assert choices(*low_and_game) == {"stand"}
    assert choices(*low_and_game, scores=(6, 6)) == {"beg"}
    assert choices("AH AS KS JS TS 2S", CLUBS, scores=(6, 6)) == {"stand"}


def test_runs_when_the_gift_would_leave_the_beggar_needing_only_one():
    hands = CLUBS, "5H 7S 8D 3S 4S 5D"
    assert choices(*hands, after="beg") == {"give"}
    assert choices(*hands, after="beg", scores=(5, 3)) == {"run"}


def test_stretches_to_stop_a_bidder_from_going_out():
    hands = CLUBS, "AH QH 8S 8C 9D 7S", DIAMONDS, "2S 3S 4S 5S 6S 9S"
    assert bids(*hands, after="bid 2") == {"pass"}
    assert bids(*hands, after="bid 2", scores=(19, 10)) == {"bid 3"}


def test_bids_higher_to_shut_out_an_opponent_who_would_go_out():
    hands = "AH QH JH 5H 4C 8S", CLUBS.replace("4C", "8C"), DIAMONDS, SPADES
    assert bids(*hands) == {"bid 3"}
    assert bids(*hands, scores=(10, 18)) == {"bid 4"}


def test_opens_about_half_of_its_setback_hands():
    games = [Game(Rules.preset("setback"), seed=seed) for seed in range(200)]
    opened = sum(create("casual").choose(game.view(game.to_act)) != "pass" for game in games)
    assert 80 < opened < 130


def test_bids_on_little_when_only_a_bid_can_take_it_out():
    hands = "9H 7H 6S 8S 8C 9D", CLUBS
    assert bids(*hands) == {"pass"}
    assert bids(*hands, scores=(25, 10)) == {"bid 2"}


@pytest.mark.parametrize(("shown", "wins"), [("JH", True), ("AH", True), ("4S", False)])
def test_plays_california_jack_for_the_card_that_shows(shown, wins):
    played = choices(
        "AC 3D 4D 5D 6D 7D",
        "2C 2D 9D 5S 6S 7S",
        game="california-jack",
        turned="",
        stock=f"8H 3S {shown}",
        after="AC 2C 5D",
    )
    assert played == {"9D" if wins else "2D"}
