"""A game that exists only here: one row of points, from which all follows."""

import pickle
import random
from collections import Counter
from dataclasses import asdict
from hashlib import sha256

import pytest

from allfours import OPTIONS, PACK, Game, Narrator, Record, Rules, Suit, View, imagine
from allfours.core.cards import BIG_JOKER, JACK, parse_cards
from allfours.core.events import Played, Scored
from allfours.core.hidden import hidden_hands
from allfours.core.layout import Layout, completed
from allfours.core.rules.points import HIGH, ROWS, Point
from allfours.core.rules.rulebook import rulebook
from allfours.core.text.narration import offer
from tests.support import play, random_game

SOUTH, NORTH = "AH JH 2H 4S 5C TC", "JD BJ TH 9D 8D 7D"


@pytest.fixture(scope="module")
def rules():
    """Pitch with the other jack worth 2, and a joker."""
    row = (HIGH, Point("Off-jack", "off", JACK, worth=2), Point("Joker", "joker", joker=BIG_JOKER))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(ROWS, "own", row)
        yield Rules.preset("pitch", players=2, target=11, follow="suit", points="own")


def dealt(rules, calls):
    top = Layout((parse_cards(SOUTH), parse_cards(NORTH))).top_of_pack(rules, dealer=1)
    game = Game(rules, seed=0, dealer=1, decks=[completed(top, rules.pack)])
    play(game, calls)
    return game


def test_the_pack_the_deal_and_the_bids_follow_from_the_row(rules):
    assert rules.pack == (*PACK, "BJ")
    game = Game(rules, dealer=1, decks=[rules.pack])
    assert game.state.hands[0] == parse_cards("2C 3C 4C 8C 9C TC")
    assert game.view(0).stock_size == 53 - 12
    assert offer(game.view(0), game.legal_actions[-1]) == (
        "Bid 4",
        "take 4 points or lose 4",
    )
    with pytest.raises(ValueError, match="a pack has 53 cards, not 52"):
        Game(rules, decks=[PACK])


def test_the_cards_that_the_row_names_are_trumps_and_of_no_other_suit(rules):
    hearts, clubs = rules.rankings[Suit.HEARTS], rules.rankings[Suit.CLUBS]
    assert hearts.trumps[-7:] == parse_cards("TH BJ JD JH QH KH AH")
    assert (hearts.suit_of["JD"], clubs.suit_of["JD"], clubs.suit_of["JS"]) == tuple("HDC")
    assert hearts.as_held(parse_cards(NORTH)) == parse_cards("JD BJ TH 9D 8D 7D")

    game = dealt(rules, "bid 2, pass, trump H, 2H")
    assert game.legal_actions == ("JD", "TH", "BJ")
    play(game, "TH 9D 5C 8D TC 7D 4S BJ")
    assert game.legal_actions == ("JH", "AH")
    assert hidden_hands(game.view(1))[0].voids == {Suit.DIAMONDS}
    game = dealt(rules, "bid 2, pass, trump H, AH TH JH BJ 2H")
    assert game.legal_actions == ("JD",)
    assert game.view(1).objection("9D") == "The J♦ is a trump, so you must play a trump"


@pytest.mark.parametrize(
    ("tricks", "lines", "scores"),
    [
        (
            "AH JD JH BJ 2H TH 9D 4S 8D 5C 7D TC",
            ["A♥, held by South", "J♦, taken by South", "big joker, taken by South"],
            (4, 0),
        ),
        (
            "2H JD 9D AH JH TH 4S BJ 8D 5C 7D TC",
            ["A♥, held by South", "J♦, taken by North", "big joker, taken by North"],
            (-2, 3),
        ),
    ],
)
def test_the_count_and_its_words_follow_from_the_row(rules, tricks, lines, scores):
    game = dealt(rules, "bid 2, pass, trump H")
    count = Narrator(rules).count(play(game, tricks))
    assert [line.name for line in count[:3]] == ["High", "Off-jack", "Joker"]
    assert [line.detail for line in count[:3]] == lines
    assert game.scores == scores


def test_the_rulebook_follows_from_the_row(rules):
    book = " ".join(
        " ".join((part.title, *part.sentences, part.caption)) for part in rulebook(rules)
    )
    for said in (
        "The pack has the big joker.",
        "from the highest: A♥, K♥, Q♥, J♥, J♦, big joker, 10♥",
        "Off-jack: 2 for capturing the other jack of trump's colour.",
        "Joker: 1 for capturing the joker.",
        "in the order High, Off-jack, Joker,",
    ):
        assert said in book
    assert "Low" not in book
    assert "Pips" not in book


@pytest.mark.parametrize("players", [2, 3, 6])
def test_records_positions_and_guesses_work_in_it(rules, players):
    rules, scored = Rules.preset("pitch", players=players, points="own"), set()
    for seed in range(25):
        game = random_game(seed, rules=rules)
        state, view = game.state, game.view(seed % players)
        played = [event.card for event in state.events if isinstance(event, Played)]
        assert Counter([*played, *state.stock, *sum(state.hands, ())]) == Counter(rules.pack)
        assert Game.from_record(Record.parse(str(game.record))).view(view.seat) == view
        assert View.parse(str(view)).events == view.events
        assert View.of(imagine(view, rng=random.Random(seed)), view.seat) == view
        ends = game.deal_ends
        scored |= {e.reason for end in ends for e in end.events if isinstance(e, Scored)}
    assert scored == {"High", "Off-jack", "Joker", "Set back"}


def test_the_option_follows_from_the_row(rules):
    assert OPTIONS["points"].describe("own") == "4 points: High, Off-jack (2), Joker"
    assert rules.moot == {"name_trump", "smudge", "tied_game"}
    assert Rules.parse("pitch", rules.settings) == rules


def test_the_shape_is_not_stored_with_the_rules():
    rules = Rules.preset("trinidad")
    assert "pack" not in asdict(rules)
    assert len(pickle.dumps(rules)) < 300
    assert pickle.loads(pickle.dumps(rules)).rankings is rules.rankings


@pytest.mark.parametrize(
    ("game", "digest"),
    [
        ("trinidad", "e3d6a8055524"),
        ("setback", "17c4d63d23cd"),
        ("california-jack", "9decdcac927a"),
    ],
)
def test_a_seed_gives_the_game_that_it_always_gave(game, digest):
    record = random_game(7, actions=120, rules=Rules.preset(game)).record
    assert sha256(str(record).encode()).hexdigest()[:12] == digest
