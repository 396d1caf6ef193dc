from dataclasses import replace

import numpy as np
import pytest

from allfours import Game
from allfours.bots.learnt import LearntBot
from allfours.core.cards import parse_cards
from allfours.kernel import SHIPPED, deep, models, recall
from allfours.kernel.deliberation import deliberate
from allfours.kernel.learnt import read_once
from allfours.kernel.search import Search
from allfours.kernel.transcript import mask_of, transcribe
from tests.support import play, set_deal

AIMLESS = deep.blank()


def nodes_for(view, average):
    search = Search(view, 0, models.deep(read_once(SHIPPED)))
    deliberate(search, average)
    return search.nodes


@pytest.fixture(scope="module")
def choices():
    views = []
    for seed in range(8):
        game = Game(seed=seed)
        while (seat := game.to_act) is not None:
            views += [game.view(seat)] * (len(game.legal_actions) > 1)
            game.play(LearntBot(seed, nodes=1).choose(game.view(seat)))
    return views


@pytest.mark.parametrize("average", [3000, 12_000])
def test_the_budget_is_an_average_with_a_cap(choices, average):
    spent = np.array([nodes_for(view, average) for view in choices])
    assert 0.6 * average < spent.mean() < 1.4 * average
    assert np.quantile(spent, 0.9) > 4 * np.quantile(spent, 0.1)
    assert spent.max() < 30 * average


def test_remembering_choices_changes_no_result(choices, monkeypatch):
    def results(view, room):
        monkeypatch.setattr("allfours.kernel.search.ENTRIES", room)
        search = Search(view, 0, models.deep(read_once(SHIPPED)))
        search.extend(200, 10**9)
        return search.nodes, search.chances.tolist()

    for view in choices[::3]:
        assert results(view, recall.ENTRIES) == results(view, 0)


def test_a_plain_choice_gets_little_thought():
    game = set_deal("AH JH 2H AC KD 7S", "2S 3S 8C 9C 9D TD", turned="8H", scores=(6, 6))
    assert nodes_for(game.view(game.to_act), 18_000) < 3000


def chances_against(likeness, game, trust):
    learnt = replace(read_once(SHIPPED), likeness=likeness, exploits_calls=trust)
    search = Search(game.view(game.to_act), 0, models.deep(learnt))
    search.extend(4000, 10**9)
    return search.estimate(search.chances).mean


def test_a_call_counts_on_an_opponents_habits_only_in_part():
    wary, hedged, trusting = (chances_against(AIMLESS, Game(seed=1), t) for t in (0, 0.5, 1))
    assert (trusting - wary).max() > 0.04
    assert hedged == pytest.approx((wary + trusting) / 2, abs=0.008)


def test_advice_on_calls_counts_on_no_opponents_habits():
    shipped, advice = read_once(SHIPPED), models.for_reporting(Game().rules)
    assert (models.deep(shipped).call_trust, advice.call_trust) == (0.5, 0)
    assert advice.ours[deep.CALLS] == shipped.balanced_calls[deep.CALLS]
    assert advice.ours[deep.CALLS] != shipped.networks[deep.CALLS]
    assert advice.ours[deep.CARDS] == shipped.networks[deep.CARDS]


def test_a_card_counts_on_them_wholly():
    game = Game(seed=1)
    game.play("stand")
    wary, trusting = (chances_against(AIMLESS, game, trust) for trust in (0, 1))
    assert (wary == trusting).all()
    assert wary.max() > chances_against(None, game, 0).max() + 0.005


@pytest.mark.parametrize(
    ("dealer", "cards", "doubted"),
    [
        ("5S 9S 4C 5C 6C 7C", "AS 5S", "2S 3S 4S"),
        ("5S 9S 4C 5C 6C 7C", "KS 5S", "2S 3S 4S AS"),
        ("9S QS 4C 5C 6C 7C", "3S 9S", "TS"),
        ("TS QS 4C 5C 6C 7C", "3S TS", ""),
        ("5H 9H 4C 5C 6C 7C", "3S 5H", "TH JH"),
        ("2C 9C 4C 5C 6C 7C", "3S 2C", "TH JH"),
        ("2C 9C 4C 5C 6C 7C", "KS 2C", "AS 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"),
    ],
)
def test_a_card_casts_doubt_on_those_that_would_have_been_played_instead(dealer, cards, doubted):
    game = set_deal("AS KS 3S 2D 3D 4D", dealer, turned="8H")
    play(game, f"stand {cards}")
    doubts = transcribe(game.view(0)).trail[-1]["doubts"]
    voids = transcribe(game.view(0)).trail[-1]["voids"][game.state.dealer]
    assert doubts[game.state.dealer] | voids == mask_of(parse_cards(doubted)) | voids
    assert not doubts[1 - game.state.dealer]
