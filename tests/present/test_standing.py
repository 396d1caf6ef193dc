"""Accuracy after a game, in its review, and among the levels."""

import json
import re

import pytest

from allfours import Record, kernel
from allfours.analysis import review
from allfours.analysis.accuracy import Tallies, Tally
from allfours.analysis.standing import Standing, levels_in
from allfours.core.rules.presets import PRESETS
from allfours.history.aids import aid_in
from tests.careless import careless_games
from tests.offline.fake_browser import Tab, in_loop
from tests.present.hosts import Host
from tests.support import DATA


async def judged(host, game):
    while (told := json.loads((await host.ask("POST", f"{game}/judge"))[1]))["done"] < 1:
        pass
    return told


def in_app(tab):
    kernel.warm_up()
    host = Host(None)
    host.tab = tab
    return host


@in_loop
async def test_a_careless_player_stands_low_and_the_review_searches_no_second_time(
    served, monkeypatch
):
    host = Host(served)
    assert (await host.get("/standing")).count("Play a game to see your accuracy") == 3
    await host.ask("POST", "/archive", archive=careless_games(5))
    games = re.search('data-games="(.*?)"', await host.get("/standing"))[1].split()
    told = [await judged(host, f"/games/{game}") for game in games]
    page = await host.get("/standing/found")
    ladder = re.findall(r"<span>(\w+)</span><svg", page)
    assert [name for name in ladder if name != "You"] == ["Expert", "Strong", "Casual", "Beginner"]
    assert ladder.index("You") > ladder.index("Casual")

    game, told = next(pair for pair in zip(games, told, strict=True) if pair[1]["worst"])
    monkeypatch.delattr(review, "weigh")
    shown = json.loads(await host.get(f"/games/{game}/review/0"))
    assert shown["accuracy"] == told["accuracy"]
    decisions = [each for deal in shown["deals"] for each in deal["decisions"] if each["habit"]]
    worst = max(decisions, key=lambda each: each["loss"])
    assert told["worst"] == f"/games/{game}/review#{worst['deal']}.{worst['step']}"


@in_loop
async def test_a_hint_stays_with_the_game_through_a_file_and_keeps_it_out_of_the_standing():
    tab, other = Tab(), Tab()
    seat = await (await tab.deal(level="casual")).await_turn()
    await in_app(tab).get(f"{seat.address}/hint")
    await other.post("/archive", archive=(await tab.get("/archive")).body)
    for each, address in ((Tab(tab.device), seat.address), (other, f"/t/{seat.game[7:]}")):
        again = await (await each.join(address)).play_out()
        await judged(in_app(each), again.game)
        page = await each.get("/standing")
        assert "1 game in which you took a hint" in page.words
        assert "data-accuracy" not in page.body


@in_loop
async def test_cards_that_a_bot_played_do_not_count_even_after_a_move_to_another_device():
    tab, other = Tab(), Tab()
    seat = await (await tab.deal("yorkshire", level="casual")).await_turn()
    await seat.ask("play-out", turn=seat.latest["turn"])
    while seat.latest["scene"]["deal"] == 1 or not seat.choices:
        await seat.receive()
    await other.post("/archive", archive=(await tab.get("/archive")).body)
    for each, address in ((tab, seat.address), (other, f"/t/{seat.game[7:]}")):
        again = await (await each.join(address)).resign()
        record = Record.parse((await each.get(f"{again.game}/record")).body)
        turns = enumerate(record.deals[0].states(record.rules))
        assert record.bot_played == {f"1.{step}" for step, state in turns if state.to_act == 0}
        assert not aid_in(record, 0)
        assert (await judged(in_app(each), again.game))["accuracy"]["decisions"] == 0


@pytest.mark.parametrize(
    ("tags", "why"),
    [({}, ""), ({"aids": "play-out"}, "a bot played some"), ({"undos": "1"}, "a move was taken")],
)
def test_a_record_says_why_it_is_no_fair_measure(tags, why):
    aid = aid_in(Record.parse((DATA / "seven-up.txt").read_text("utf-8")).tagged(tags), 0)
    assert aid.startswith(why)
    assert bool(aid) == bool(why)


def standing(*shares, game="ten-point", stake=1.0):
    return Standing.of([(game, Tallies(cards=Tally(9, lost * stake, stake))) for lost in shares])


def test_a_decided_game_with_little_at_stake_does_not_flatter():
    assert standing(0.4, stake=0.01).tallies.whole.accuracy == 60
    mixed = Standing.of([("pitch", Tallies(cards=Tally(9, *each))) for each in [(4, 10), (0, 0.1)]])
    assert mixed.tallies.whole.accuracy == 60


def test_a_trend_and_a_change_of_opponents_need_more_than_luck():
    assert standing(0.5, 0.4, 0.5, 0.1, 0.2, 0.1).trend == (53, 87, "rising")
    assert standing(0.5, 0.1, 0.5, 0.1, 0.6, 0.1).trend.direction == "unclear"
    assert standing(0.5, 0.1).trend is None
    casual = levels_in("ten-point")["casual"]
    like_casual = standing(*(casual + luck for luck in (-0.01, 0.01, 0, 0.02, -0.02)))
    suggested = [like_casual.suggestion(level) for level in ("beginner", "casual", "expert")]
    assert suggested == ["casual", None, "casual"]
    assert standing(casual, casual).suggestion("beginner") is None


@pytest.mark.parametrize("game", PRESETS)
def test_every_game_has_the_levels_in_order(game):
    lost = [levels_in(game)[level] for level in ("expert", "strong", "casual", "beginner")]
    assert lost == sorted(lost)


@in_loop
async def test_a_game_begun_just_after_opening_has_no_stand_in_if_the_kernel_is_stored():
    tab = Tab()
    tab.device.has_kernel = True
    seat = await tab.deal("pitch", level="expert")
    assert not seat.latest["preparing"]
    for _ in range(3):
        await seat.play()
    await seat.resign()
    assert 'aids: "none"' in (await tab.get(f"{seat.game}/record")).body
