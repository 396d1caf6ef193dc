"""The strategy guide that is shipped."""

import json
from importlib.resources import files
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import pytest

from allfours import Rules
from allfours.analysis.advice import advise
from allfours.analysis.grading import is_worse
from allfours.analysis.guide import text
from allfours.analysis.guide.maxims import maxims
from allfours.analysis.guide.topics import SCORES
from allfours.core.actions import BEG, STAND
from allfours.core.cards import Suit
from allfours.core.rules.ranking import rankings_for
from allfours.measure.coach import guide as measuring

DOCS = Path(__file__).parents[2] / "docs/play"


def test_the_guide_in_the_docs_is_the_one_in_the_product():
    guide = text.shipped()
    assert (DOCS / "strategy.md").read_text("utf-8") == text.markdown(guide)
    for chart in (section.chart for section in guide.sections):
        assert (DOCS / "charts" / f"{chart.name}.svg").read_text("utf-8") == chart.svg
        assert ElementTree.fromstring(chart.svg).get("aria-label") == chart.title


def test_the_guide_measures_what_every_player_knows():
    for holding, sign in (("No trump", -1), ("Three or more", 1)):
        row = measuring.call_gains(Rules.preset(), measuring.TRUMPS[holding], STAND, BEG, 12)
        gain, margin = row[0]
        assert sign * gain > margin


def test_the_guide_has_each_chart_and_explains_its_words():
    guide = text.shipped()
    assert [section.chart.name for section in guide.sections] == list(measuring.CHARTS)
    assert {"Eldest", "Bare"} <= guide.words.keys()
    assert all(section.points for section in guide.sections)


@pytest.fixture
def figures():
    return json.loads(files("allfours.analysis.guide").joinpath("figures.json").read_bytes())


def points_of(chart, figures):
    return next(each.points for each in text.guide(figures).sections if each.chart.name == chart)


def test_every_change_of_call_is_named_to_or_from_too_close(figures):
    figures["stand"]["rows"] = {
        "No trump": [[gain, 0.01] for gain in (-0.2, -0.2, 0, -0.2, -0.2, -0.2, -0.2)],
        "Bare ace": [[gain, 0.01] for gain in (0, 0.2, -0.2, 0, 0, 0, 0)],
    }
    assert points_of("stand", figures) == [
        "At 0–0, beg with no trump.",
        "At 0–0 it is too close to call with bare ace.",
        "At 5–2 that changes: stand with bare ace.",
        "At 2–5 that changes: beg with bare ace; a toss-up with no trump.",
    ]


def test_a_close_bid_is_the_best_one_and_not_the_least(figures):
    figures["bid"]["rows"] = {
        "K x": [[gain, 0.001, 0.5] for gain in (-0.01, -0.02, -0.1, -0.1)],
        "A x": [[gain, 0.001, 0.5] for gain in (-0.01, 0.004, -0.1, -0.1)],
    }
    assert points_of("bid", figures) == ["Pass with K x.", "Pass or bid 3 with A x."]


def test_the_figures_bear_out_what_is_said_of_two_five(figures):
    def gaining(chart, score):
        rows = figures[chart]["rows"]
        return {holding for holding, row in rows.items() if row[SCORES.index(score)][0] > 0}

    assert gaining("give", (5, 2)) == measuring.TRUMPS.keys() - {"No trump"}
    assert gaining("stand", (2, 5)) == measuring.TRUMPS.keys() - {"Any other two", "Three or more"}


def test_a_ten_point_holding_has_just_the_trumps_that_it_names():
    trumps = rankings_for(Rules.preset("ten-point").point_row)[Suit.SPADES].trumps
    for holding in measuring.TEN_POINT_SUITS:
        for cards in islice(measuring.ten_point_hands(holding), 5):
            assert (len(set(cards)), len(set(cards) & set(trumps))) == (9, len(holding.split()))


@pytest.mark.parametrize("game", maxims())
def test_the_coach_agrees_with_each_of_a_games_five_rules(game):
    assert len(maxims()[game]) == 5
    for maxim in maxims()[game]:
        advice = advise(maxim.story.view())
        assert not is_worse(advice.value_of(maxim.right)), maxim.title
        assert is_worse(advice.value_of(maxim.wrong)), maxim.title
