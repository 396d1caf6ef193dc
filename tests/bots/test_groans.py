"""Each groan firing, and not firing where the play has an excuse. Hearts are trump."""

import json
import random

import pytest

from allfours import Game, Rules
from allfours.bots.forced_wins import forced_wins
from allfours.bots.groans import groans
from allfours.core import referee
from allfours.core.hidden import imagine
from tests.support import invoke, play, set_deal

CLUBS, DIAMONDS, SPADES = "2C 3C 4C 5C 6C 7C", "2D 3D 4D 5D 6D 7D", "2S 3S 4S 5S 6S 7S"
ACE = "AH 2C 3C 4C 5C 6C"


def earning(kind, *hands, after="", turned="9H", **deal):
    """The legal actions that earn that groan."""
    game = set_deal(*hands, turned=turned, **deal)
    if after:
        play(game, after)
    view = game.view(game.to_act)
    return {action for action in view.legal_actions if kind in groans(view, action)}


def thrown(*hands, **deal):
    return earning("thrown_point", *hands, **deal)


def test_a_jack_or_ten_under_the_ace_is_thrown_away():
    assert thrown(ACE, "JH TH 4H 2D 3D 4D", after="stand AH") == {"JH", "TH"}
    assert thrown(ACE, "TD 4S KD QD AS 2D", after="stand AH") == {"TD"}


def test_low_is_thrown_away_only_where_it_is_captured():
    hands = ACE, "2H 8H 2D 3D 4D 5D"
    assert thrown(*hands, after="stand AH", low="taker") == {"2H"}
    assert not thrown(*hands, after="stand AH", low="holder")


def test_nothing_is_thrown_away_without_a_safe_card():
    assert not thrown(ACE, "JH TH 2D 3D 4D 5D", after="stand AH")
    assert not thrown(ACE, "TH QH 2D 3D 4D 5D", after="stand AH")
    assert thrown(ACE, "JH QH 2D 3D 4D 5D", after="stand AH") == {"JH"}


def test_a_trick_is_not_lost_while_a_partner_may_win_it():
    others = "JH 4H 8C 9C 8D 9D", DIAMONDS, SPADES
    assert not thrown("KH 2C 3C 4C 5C 6C", *others, after="stand KH")
    assert thrown(ACE, *others, after="stand AH") == {"JH"}


def test_feeding_another_of_the_bidders_opponents_is_no_groan():
    last = "TD 4S 5S 6S 7S 8S"
    deal = {"game": "auction-pitch", "turned": ""}
    hands = "KH 2C 3C 4C 5C 6C", "AH 2H 3D 4D 5D 6D", last
    assert not thrown(*hands, after="bid 2, pass pass KH AH", **deal)
    assert thrown(*hands, after="bid 2, pass pass KH 2H", **deal) == {"TD"}


def test_trumping_a_partners_sure_winner():
    hands = CLUBS, "AC 2D 3D 4D 5D 6D", "8C 2S 3S 4S 5S 6S"
    last = "KH JH TH 5H 7D 8D"
    table = {"after": "stand 2C AC 8C"}
    assert earning("trumped_partner", *hands, last, **table) == {"KH", "5H"}
    assert earning("trumped_partner", *hands, last, low="taker", **table) == {"KH"}
    assert not earning("trumped_partner", *hands, "KH QH JH TH 5H 4H", **table)


def test_a_partners_ace_is_not_sure_while_an_opponent_may_trump_it():
    hands = "AC 2C 3C 4C 5C 6C", DIAMONDS, "KH 5H 8D 9D 8S 9S", SPADES
    assert not earning("trumped_partner", *hands, after="stand AC 2D")


def raises(hand, scores=None):
    hands = CLUBS, DIAMONDS, hand, SPADES
    deal = {"game": "setback", "turned": "", "scores": scores}
    return earning("raised_partner", *hands, after="bid 2, pass", **deal)


def test_raising_a_partner_needs_the_hand_or_the_score():
    assert raises("AH 7H 8S 9S 8C 9D") == {"bid 3", "bid 4", "bid 5"}
    assert not raises("AH JH 2H 9S 8C 9D")
    assert not raises("AH 7H 8S 9S 8C 9D", scores=(10, 19))


def test_the_dealer_gains_nothing_by_going_higher_than_it_must():
    hands = CLUBS, DIAMONDS, SPADES, "AH KH JH 2H 8C 9D"
    deal = {"game": "setback", "turned": ""}
    assert earning("raised_partner", *hands, after="pass, bid 2, pass", **deal) == {
        "bid 3",
        "bid 4",
    }
    assert not earning("raised_partner", *hands, after="bid 2, pass pass", **deal)


@pytest.mark.parametrize(
    ("trumps", "scores", "missed"),
    [
        ("AH 8S", (6, 6), {"beg"}),
        ("AH 2H", (5, 6), {"beg"}),
        ("2H 8S", (6, 5), {"beg"}),
        ("2H 8S", (6, 6), set()),  # High counts first.
        ("KH 8S", (6, 0), set()),
        ("AH 8S", (5, 0), set()),
    ],
)
def test_begging_when_standing_wins(trumps, scores, missed):
    assert earning("missed_win", f"{trumps} 2S 3S 4S 5D", CLUBS, scores=scores) == missed


def test_not_taking_the_jack_that_wins():
    hands = "JH 2C 3C 4C 5C 6C", "QH 4H 2D 3D 4D 5D"
    assert earning("missed_win", *hands, after="stand JH", scores=(0, 6)) == {"4H"}
    assert not earning("missed_win", *hands, after="stand JH", scores=(6, 6))


def test_a_dealer_who_passes_the_winning_bid():
    hands = CLUBS, "AH 2H 8S 9S 8D 9D"
    deal = {"game": "pitch", "turned": "", "after": "bid 1", "scores": (6, 5)}
    assert earning("missed_win", *hands, **deal) == {"pass", "bid 3", "bid 4"}


@pytest.mark.parametrize(
    "name", ["all-fours", "trinidad", "pitch", "setback", "california-jack", "smear", "pidro"]
)
def test_a_forced_win_is_won_on_other_cards_against_any_play(name):
    rules, rng, proved = Rules.preset(name), random.Random(1), 0
    for seed in range(60):
        scores = [rules.target - rng.randint(1, 3) for _ in range(rules.sides)]
        game = Game(rules, seed=seed, scores=scores)
        while game.to_act is not None and game.deal_number == 1:
            view = game.view(game.to_act)
            if view.trump and (wins := forced_wins(view)) and rng.random() < 0.3:
                state = referee.advance(imagine(view, rng=rng), rng.choice(wins))
                while state.to_act is not None:
                    state = referee.advance(state, rng.choice(referee.legal_actions(state)))
                assert state.result, view
                assert state.result.side == rules.side_of(view.seat), view
                proved += 1
            game.play(
                rng.choice(game.legal_actions[:2] if view.phase == "bid" else game.legal_actions)
            )
    assert proved


def test_the_study_counts_each_bot_in_each_game():
    options = "--game setback --game trinidad --level random --level casual --deals 15"
    done = invoke("study", "groans", *options.split(), "--examples", 1, "--json")
    rows = {(row["game"], row["bot"]): row for row in json.loads(done.stdout)["rows"]}
    assert len(rows) == 4
    careless = rows["setback", "random"]
    assert careless["deals"] == 15
    assert careless["per_100_deals"] == pytest.approx(sum(careless["counts"].values()) / 0.15)
    assert careless["per_100_deals"] > 20 > rows["setback", "casual"]["per_100_deals"]
    assert careless["examples"][0]["position"].startswith("allfours position")
    assert "thrown point" in invoke("study", "groans", *options.split(), "--deals", 1).stdout


def test_the_study_names_an_unknown_bot():
    done = invoke("study", "groans", "--level", "grandmaster")
    assert done.returncode == 2
    assert "unknown bot" in done.stderr
