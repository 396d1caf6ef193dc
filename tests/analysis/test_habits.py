"""Adding up a player's faults across games."""

import json
from unittest.mock import ANY

import pytest

from allfours import Record
from allfours.analysis.habits import FEWEST_FOR_TREND, costliest
from allfours.analysis.judging import Judged
from allfours.analysis.lapses import Lapse
from allfours.analysis.reasons.faults import Fault
from allfours.analysis.review import review
from tests.support import DATA


def game(choices, **costs):
    lapses = (Lapse(Fault[name], cost, 1, 0, "", "") for name in costs for cost in costs[name])
    return Judged(1, 0, "", ("",), choices, tuple(lapses))


def overbidding(*counts):
    return {f"bid {n}": game({"bid": 8}, OVERBID=[0.02] * count) for n, count in enumerate(counts)}


def test_a_game_is_judged_as_its_review_is_however_it_is_cut_up():
    record = Record.parse((DATA / "seven-up.txt").read_text("utf-8"))
    judged = Judged(len(record.deals), seat=1)
    while not judged.is_whole:
        further = judged.further(record.rules, record.deals[judged.done :][:2])
        judged = Judged.read(json.loads(json.dumps(further.to_store())))
    whole = review(record)
    own = [turn for turn in whole.decisions if turn.seat == 1]
    assert judged.tallies.whole == pytest.approx(whole.tallies(1).whole)
    deals = enumerate(record.deals, start=1)
    kept = [judged.review_of(record.rules, deal, number) for number, deal in deals]
    assert [t.as_json() for deal in kept for t in deal.turns if t.is_decision] == [
        pytest.approx(t.as_json() | {"choices": ANY}, abs=2e-6) for t in own
    ]
    assert Judged.read([3, 3, {}, []]) is None  # As an earlier release kept it.
    found = {(lapse.deal, lapse.step, lapse.fault) for lapse in judged.lapses}
    assert {(t.deal, t.step, t.fault) for t in own if t.mark} <= found != set()
    assert found <= {(t.deal, t.step, t.fault) for t in own if t.fault}
    assert sum(judged.choices.values()) == sum(turn.is_worth_listing for turn in own)


def test_habits_are_ranked_by_what_they_cost_and_not_by_how_often():
    choices = {"beg": 3, "follow": 9, "lead": 9}
    games = {
        "one": game(choices, WRONG_CARD=[0.005] * 5, STOOD=[0.1], LED_TRUMP=[0.04]),
        "two": game(choices, STOOD=[0.3], GAVE_PIPS=[0.03, 0.03]),
    }
    worst, *others = costliest(games)
    assert [each.fault for each in (worst, *others)] == ["stood", "gave-pips", "led-trump"]
    assert worst.cost == pytest.approx(0.2)
    assert [name for name, _ in worst.lapses] == ["two", "one"]
    assert costliest({}) == costliest({"clean": game(choices)}) == []


@pytest.mark.parametrize(
    ("counts", "direction"),
    [
        ((4, 5, 4, 1, 0, 1), "shrinking"),
        ((0, 1, 0, 4, 5, 3, 4), "growing"),
        ((2, 1, 1, 1, 0, 1), "unclear"),
        ((8,) * 6, "unclear"),
    ],
)
def test_a_trend_is_named_only_beyond_what_luck_explains(counts, direction):
    assert costliest(overbidding(*counts))[0].trend.direction == direction


def test_games_in_which_the_choice_never_came_up_are_no_evidence():
    bidding = overbidding(*[6] * (FEWEST_FOR_TREND - 1))
    begging = {str(number): game({"beg": 4, "lead": 20}) for number in range(10)}
    assert costliest(bidding | begging)[0].trend is None
