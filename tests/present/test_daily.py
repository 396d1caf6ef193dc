"""The day's deals, in both hosts."""

import json
import re
from datetime import date, timedelta
from hashlib import sha256

import pytest

from allfours.history.days import Line, Try, first_tries, run_of
from allfours.present.daily.choosing import GAMES, deal_of
from allfours.present.replay.links import deal_in
from tests.offline.fake_browser import in_loop
from tests.present.hosts import Host

DAY = date(2027, 3, 1)


async def post(host, path="", day=DAY, today=DAY, **form):
    status, text = await host.ask("POST", f"/daily/{day}/all-fours{path}", today=today, **form)
    assert status == 200, text
    return json.loads(text)


def choice_at(place):
    scene = place["scenes"][-1]
    action = next(each["action"] for each in scene["calls"] + scene["hand"] if each["action"])
    return {"deal": place["deal"], "step": place["step"], "action": action}


async def play_a_deal(host, **days):
    place = await post(host, **days)
    while place["scenes"][-1]["toAct"] is not None:
        place = await post(host, **days, **choice_at(place))
    return await post(host, f"/{place['deal']}", **days)


def test_the_deals_of_a_day_never_change():
    deals = [deal_of(DAY, game, number) for game in GAMES for number in range(1, 6)]
    told = repr([(deal.rules.settings, deal.dealer, "".join(deal.pack)) for deal in deals])
    assert sha256(told.encode()).hexdigest()[:16] == "11b23cfa0eb7735f"
    assert len({deal.pack for deal in deals} | {deal_of(date(2027, 3, 2), GAMES[0], 1).pack}) == 36


@in_loop
async def test_the_first_try_counts_and_shows_no_card_before_its_time(served):
    host, hands = Host(served), deal_of(DAY, "all-fours", 1).dealt().hands
    first = await post(host)
    assert {held["card"] for held in first["scenes"][0]["hand"]} == set(hands[0])
    assert not [card for card in hands[1] if f'"{card}"' in json.dumps(first)]
    assert (await host.ask("POST", f"/daily/{DAY}/all-fours/1", today=DAY))[0] == 404
    assert (await host.ask("GET", f"/daily/{DAY}/all-fours/result?today={DAY}"))[0] == 404
    illegal = choice_at(first) | {"action": hands[1][0]}
    assert (await host.ask("POST", f"/daily/{DAY}/all-fours", today=DAY, **illegal))[0] == 400

    second = await post(host, **choice_at(first))
    for again in (await post(host, **choice_at(first) | {"action": "beg"}), await post(host)):
        assert (again["step"], again["follows"]) == (second["step"], False)
    forged = [{"collection": "daily", "name": f"{DAY}/all-fours", "value": None}]
    assert (await host.send("/saved", json.dumps(forged))) == 400


@in_loop
async def test_a_day_is_scored_shared_and_carried_in_a_file_through_midnight(served):
    host, other, tomorrow = Host(served), Host(served), DAY + timedelta(1)
    results = [await play_a_deal(host) for _ in range(2)]
    half_done = await host.get("/archive")
    await other.ask("POST", "/archive", archive=half_done)
    results += [await play_a_deal(host, today=tomorrow) for _ in range(3)]
    for each in results:
        ends = [deal_in(each[who]["address"][6:]).states()[-1] for who in ("yours", "experts")]
        yours, experts = (end.scores[0] - end.scores[1] for end in ends)
        assert each["margin"] == yours - experts
    assert (await post(host))["margins"] == [each["margin"] for each in results]

    await host.ask("POST", "/archive", archive=half_done)
    await other.ask("POST", "/archive", archive=await host.get("/archive"))
    for each in (host, other):
        page = await each.get(f"/daily/day?today={tomorrow}&day={DAY}")
        shared = re.search('data-text="(.*?)"', page, re.DOTALL)[1].splitlines()
        assert shared[0] == "All Fours, 1 March 2027"
        assert re.fullmatch("[🟩⬜🟥]{5}", shared[1])
        assert "1 day in a row" in page
        assert "players here" not in page  # A copy of one try is no second player.
    assert "all-fours" not in re.search('id="saved-items">.*?<', await host.get("/rules"))[0]


@in_loop
async def test_a_server_shows_how_its_players_did_only_to_those_who_have_finished(server):
    day = {"day": date(2027, 2, 2)}
    hosts, address = [Host(server) for _ in range(3)], f"/daily/day?today={DAY}&day={day['day']}"
    for host in hosts[:2] * 5 + hosts[2:]:
        await play_a_deal(host, **day)
    assert "2 players here" in await hosts[0].get(address)
    assert "players here" not in await hosts[2].get(address)


@pytest.mark.parametrize(
    ("path", "status"),
    [("2027-03-02/all-fours", 400), ("2027-02-30/all-fours", 404), ("2027-03-01/chess", 404)],
)
@in_loop
async def test_a_day_that_has_not_come_or_never_will_is_refused(path, status):
    assert (await Host(None).ask("POST", f"/daily/{path}", today=DAY))[0] == status


def done(ago, begun_late=0, at=0.0, deals=5):
    day = DAY - timedelta(ago)
    return Try(day, "setback", day + timedelta(begun_late), at, (Line("pass", "pass", 0),) * deals)


@pytest.mark.parametrize(
    ("tries", "run"),
    [
        ([done(0), done(1), done(3)], 2),
        ([done(1), done(2)], 2),
        ([done(2)], 0),
        ([done(0), done(1, deals=4), done(2)], 1),
        ([done(0), done(1, begun_late=1), done(2)], 3),
        ([done(0), done(1), done(2, begun_late=2)], 2),
        ([done(-400), done(-1), done(0)], 1),
    ],
)
def test_a_run_outlasts_a_lost_date_and_a_wrong_clock_but_cannot_be_made_up_later(tries, run):
    assert run_of(tries, DAY) == run


def test_of_two_devices_tries_the_earlier_counts_as_far_as_it_has_got():
    begun, further, later = done(0, at=1, deals=1), done(0, at=1, deals=2), done(0, at=2)
    for tries in ([begun, further, later], [later, further, begun]):
        assert list(first_tries(tries).values()) == [further]
