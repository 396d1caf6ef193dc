"""The book Setback player and the searcher built on it."""

import pytest

from allfours import Rules
from allfours.arena import BotError, Match, run
from allfours.bots.book import BookPlayer
from allfours.bots.book_search import BookSearcher
from tests.support import play, set_deal

CLUBS, DIAMONDS, SPADES = "2C 3C 4C 5C 6C 7C", "2D 3D 4D 5D 6D 7D", "2S 3S 4S 5S 6S 7S"
PITCHED = "bid 2, pass pass pass AH"
both = pytest.mark.parametrize("bot", [BookPlayer, BookSearcher])


def choice(*hands, after="", bot=BookPlayer, **deal):
    game = set_deal(*hands, game="setback", **deal)
    if after:
        play(game, after)
    return bot(1).choose(game.view(game.to_act))


@pytest.mark.parametrize(
    ("hand", "bid"),
    [
        ("KH 8H 8S 9S 8C 9D", "pass"),
        ("AH 8H 8S 9S 8C 9D", "bid 2"),
        ("AH JH 5H 9S 8C 9D", "bid 3"),
        ("AH KH JH 2H 8C 9D", "bid 3"),
    ],
)
def test_bids_what_it_holds(hand, bid):
    assert choice(hand, CLUBS, DIAMONDS, SPADES) == bid


def test_raises_its_partner_only_with_two_more():
    table = {"after": "bid 2, pass"}
    assert choice(CLUBS, DIAMONDS, "AH JH 5H 9S 8C 9D", SPADES, **table) == "pass"
    assert choice(CLUBS, DIAMONDS, "AH KH JH 2H 8C 9D", SPADES, **table) == "bid 3"


def test_stretches_against_a_bid_that_would_go_out():
    hands = CLUBS, "AH 8H 8S 9S 8C 9D", DIAMONDS, SPADES
    assert choice(*hands, after="bid 2") == "pass"
    assert choice(*hands, after="bid 2", scores=(19, 0)) == "bid 3"


@both
def test_feeds_its_partners_ace_and_not_an_opponents(bot):
    ace, trumps = "AH 2C 3C 4C 5C 6C", "JH 8H 8C 9C 8D 9D"
    assert choice(ace, trumps, DIAMONDS, SPADES, after=PITCHED, bot=bot) == "8H"
    assert choice(ace, DIAMONDS, trumps, SPADES, after=f"{PITCHED} 2D", bot=bot) == "JH"


@both
def test_trumps_in_last_to_save_low(bot):
    hands = "AH KH 2C 3C 4C 5C", DIAMONDS, SPADES, "2H 8H 8C 9C 8D 9D"
    assert choice(*hands, after=f"{PITCHED} 2D 2S 8H 2C 3D 3S", bot=bot) == "2H"


def test_the_book_beats_a_beginner_and_the_searcher_finishes_a_game():
    report = run(Match("book", "beginner", Rules.preset("setback"), 20, seed=1), jobs=1)
    assert report.points_a_deal.low > 0
    short = Rules.preset("pitch", players=3, target=1)
    assert run(Match("book-search", "book", short, 1, seed=1), jobs=1).cut_short == 0


def test_a_game_that_the_book_does_not_cover_is_refused():
    with pytest.raises(BotError, match="book plays only Setback"):
        Match("casual", "book", Rules.preset("trinidad"))
