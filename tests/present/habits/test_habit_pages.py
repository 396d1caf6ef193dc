"""The page of habits, and puzzles that have left the set, in both hosts."""

import html
import json
import re

from allfours.analysis.judging import Judged
from allfours.analysis.puzzles import published, shipped
from allfours.history.statistics import Result
from allfours.present.coach import judging
from tests.careless import careless_games
from tests.offline.fake_browser import in_loop
from tests.present.hosts import Host
from tests.support import DATA


@in_loop
async def test_each_game_is_judged_once_and_its_positions_can_be_tried_again(served, monkeypatch):
    host = Host(served)
    assert "Once you have played a game" in await host.get("/habits")
    await host.ask("POST", "/archive", archive=careless_games(2))
    await host.ask("POST", "/games", record=(DATA / "seven-up.txt").read_text("utf-8"))
    assert 'href="/habits"' in await host.get("/history")
    games = await host.waiting()
    assert len(games) == 2
    for game in games:
        shares = [0]
        while shares[-1] < 1:
            shares.append(json.loads((await host.ask("POST", f"/games/{game}/judge"))[1])["done"])
            assert shares[-1] > shares[-2]
    assert await host.waiting() == []
    monkeypatch.delattr(Judged, "further")
    assert json.loads((await host.ask("POST", f"/games/{games[0]}/judge"))[1])["done"] == 1

    found = await host.get("/habits/found")
    assert found.count("Too few games to say") == 3
    address = re.search('href="(/games/.*?)"', found)[1]
    assert html.unescape(re.search("<p>(.*?)</p>", found.split("</h2>")[1])[1]) in html.unescape(
        await host.get(address)
    )
    scene = json.loads(await host.get(f"{address}/scene"))
    action = next(each["action"] for each in scene["calls"] + scene["hand"] if each["action"])
    choices = json.loads(await host.get(f"{address}/answer?action={action}"))["choices"]
    assert not all(choice["contender"] for choice in choices)

    for method, bad, status in (
        ("POST", "/games/none/judge", 404),
        ("GET", f"/games/{games[0]}/positions/1/99", 404),
        ("GET", f"/games/{games[0]}/positions/0/x/scene", 400),
        ("GET", f"{address}/answer?action=resign", 400),
    ):
        assert (await host.ask(method, bad))[0] == status
    stranger = Host(served)
    assert (await stranger.ask("POST", f"/games/{games[0]}/judge"))[0] == 404
    assert (await stranger.ask("GET", f"{address}/scene"))[0] == 404


@in_loop
async def test_a_puzzle_that_has_left_the_set_is_still_answered(served):
    host, puzzle = Host(served), published()[min(published().keys() - shipped().keys())]
    assert "An earlier set" in await host.get(f"/puzzles/{puzzle.id}")
    answer = json.loads(await host.get(f"/puzzles/{puzzle.id}/answer?action={puzzle.casual}"))
    assert {each["action"] for each in answer["choices"]} == set(puzzle.story.view().legal_actions)
    assert answer["reason"]


def test_only_the_latest_games_that_were_played_out_count():
    results = [
        Result(str(n), 0, "pitch", "won" if n % 2 else "left", False, 0, None) for n in range(99)
    ]
    assert [each.id for each in judging.latest(results)] == list(map(str, range(59, 99, 2)))
