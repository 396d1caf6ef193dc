import json
import random
from dataclasses import replace

import pytest

from allfours import Rules
from allfours.club.assignment import Score, Terms
from allfours.club.scorekeeper.counting import count_entry, next_dealer
from allfours.club.scorekeeper.entries import Deal, Impossible, Penalty
from allfours.club.scorekeeper.sheet import Sheet
from allfours.core.events import Reason, Scored
from allfours.core.rules.presets import PRESETS
from tests.club.sheets import finished_deals, played, written
from tests.support import DATA, random_rules

TRINIDAD = Rules.preset("trinidad")
ACE, JACK = 14, 11


def took(*sides):
    return dict(zip(("High", "Low", "Jack", "Game"), sides, strict=False))


def assert_agrees(game):
    rules, ends = game.rules, finished_deals(game)
    deals, scores = [written(end) for end in ends], (0,) * rules.sides
    for deal, end in zip(deals, ends, strict=True):
        points, _ = count_entry(rules, scores, deal)
        told = [event for event in end.events if isinstance(event, Scored)]
        assert [(p.reason, p.side, p.points) for p in points] == [
            (p.reason, p.side, p.points) for p in told
        ]
        scores = end.scores
    assert [next_dealer(rules, deal) for deal in deals[:-1]] == [d.dealer for d in deals[1:]]
    (count,) = Sheet(rules, [deals]).count().games
    assert (count.scores, count.counted, count.problem) == (scores, len(deals), None)
    won = count.won_by and (count.won_by.side, count.won_by.reason)
    assert won == (game.result and (game.result.side, game.result.point.reason))


@pytest.mark.parametrize("games", [12, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("preset", PRESETS)
def test_it_agrees_with_played_games(preset, games):
    finished = 0
    for seed in range(games):
        game = played(Rules.preset(preset), seed)
        assert_agrees(game)
        finished += game.winner is not None
    assert finished


@pytest.mark.parametrize("games", [200, pytest.param(5000, marks=pytest.mark.slow)])
def test_it_agrees_under_any_house_rules(games):
    for seed in range(games):
        assert_agrees(played(random_rules(random.Random(seed)), seed))


def test_high_goes_out_first_and_the_rest_need_not_be_entered():
    for sides in (took(1), took(1, 0, 0, 0)):
        won_by = count_entry(TRINIDAD, (13, 13), Deal(0, sides)).won_by
        assert (won_by.side, won_by.reason) == (1, Reason.HIGH)


@pytest.mark.parametrize(
    ("game", "options", "deal", "reason"),
    [
        ("trinidad", {}, Deal(0, took(0, 0)), "who took Jack"),
        ("trinidad", {}, Deal(0, took(None, 0, 0, 0)), "someone has High"),
        ("trinidad", {}, Deal(0, kicks=(ACE, 6), gift=True), "gives a chalk or runs the pack"),
        ("trinidad", {}, Deal(0, kicks=(ACE, 6, JACK, ACE)), "pack runs out"),
        ("trinidad", {}, Deal(0, kicks=(6, 6, ACE)), "second six"),
        ("trinidad", {}, Deal(0, kicks=(2,)), "scores nothing"),
        ("trinidad", {}, Deal(0, took(0, 0, 1, 1), kicks=(JACK,), gift=True), "was kicked"),
        ("trinidad", {"target": 1}, Deal(0, gift=True), "would lose the game"),
        ("trinidad", {}, Deal(0, took(2, 0, 0, 0)), "A side is from 0 to 1"),
        ("trinidad", {}, Deal(0, {"Five": 0}), "no point called Five"),
        ("seven-up", {}, Deal(0, took(0, 0, 0, None)), "against the dealer"),
        ("yorkshire", {}, Deal(0, took(None, None, None, 0)), "first lead is a trump"),
        ("california-jack", {}, Deal(0, took(0, 0, None, 0)), "Every card is played"),
        ("setback", {}, Deal(0, redealt=True), "stuck"),
        ("setback", {}, Deal(0, took(0, 0, 0, 0), bidder=0, bid=1), "from 2 to 5"),
        ("setback", {}, Deal(0, took(0, 0, 0, 0)), "who won the bid"),
        ("setback", {}, Deal(0, gift=True), "no kick or gift"),
    ],
)
def test_an_impossible_deal_gets_its_reason(game, options, deal, reason):
    rules = Rules.preset(game, **options)
    with pytest.raises(Impossible, match=reason):
        count_entry(rules, (0,) * rules.sides, deal)


@pytest.mark.parametrize(
    ("bid", "swept", "before", "after", "wins"),
    [(5, True, 16, 21, True), (5, False, 16, 11, False), (4, True, 16, 20, False)],
)
def test_a_smudge_needs_every_trick(bid, swept, before, after, wins):
    deal = Deal(0, took(0, 0, 0, 0), bidder=0, bid=bid, swept=swept)
    points, won_by = count_entry(Rules.preset("setback"), (before, 0), deal)
    assert (before + sum(point.points for point in points), bool(won_by)) == (after, wins)


def test_a_correction_that_ends_the_game_sooner_loses_nothing():
    rules, shared = Rules.preset("trinidad", target=7), Deal(0, took(0, 0, 1, 1))
    deals = [shared, shared, shared]
    assert Sheet(rules, [deals]).count().games[0][:3] == ((6, 6), None, 3)
    corrected = [replace(shared, took=took(0, 0, 0, 0), hanged=True), *deals[1:]]
    games, score = Sheet(rules, [corrected, [shared]]).count()
    assert [(game.scores, game.counted) for game in games] == [((8, 2), 2), ((2, 2), 1)]
    assert (score.games, score.jacks) == ((1, 0), (1, 0))


def test_penalties_give_a_point_or_the_game():
    games = [[Penalty("misdeal", 0), Penalty("renege", 0)], [Penalty("renege", 0)], [Deal(0)]]
    counted, score = Sheet(TRINIDAD, games, Terms(2)).count()
    assert [game.scores for game in counted] == [(0, 1), (0, 0)]
    assert score.games == (2, 0)
    assert count_entry(TRINIDAD, (0, 13), Penalty("misdeal", 0)).won_by.side == 1
    assert not count_entry(Rules.preset("setback"), (0, 20), Penalty("misdeal", 0)).won_by


def test_over_a_set_number_of_deals_nobody_goes_out_and_redeals_do_not_count():
    deal = Deal(0, took(0, 0, 0, 0), bidder=0, bid=2)
    start = Score((0, 0), (0, 0), (5, -2), deals=1)
    entries = [deal, Deal(1, redealt=True), deal, deal]
    sheet = Sheet(Rules.preset("pitch", sides=2), [entries], Terms(deals=3), start)
    assert sheet.count().score == Score((0, 0), (0, 0), (13, -2), deals=3)


def test_stored_sheets_of_the_first_format_open():
    items = json.loads((DATA / "score-sheets-1.json").read_text("utf-8")).values()
    trinidad, pitch = (Sheet.from_stored(item["sheet"]).count() for item in items)
    assert [game.scores for game in trinidad.games] == [(9, 3), (2, 1)]
    assert (trinidad.score.games, trinidad.score.jacks) == ((0, 1), (1, 0))
    assert pitch.score == Score((0, 0), (0, 0), (5, -3), deals=2)
