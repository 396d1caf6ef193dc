"""The app answers what a server does, but for what needs a second person."""

import asyncio
import json
import re
import subprocess
import sys

import pytest

from allfours import Record, kernel
from allfours.analysis.puzzles import shipped
from allfours.core.fairness import verify
from allfours.core.rules.presets import PRESETS
from allfours.offline import thinking
from allfours.present.table.viewer import GONE
from tests.offline.fake_browser import Seat, Tab, in_loop
from tests.serving import Player
from tests.support import DATA

RECORD = (DATA / "seven-up.txt").read_text("utf-8")
POSITION = "/analyse/position?cards=AH+4H+KS+TS+7D+2C&turned=9H"


async def answered(tab, method, address, body=""):
    while (answer := await tab.request(method, address, body)).status == 202:
        pass
    return answer.json()


@pytest.mark.parametrize("game", PRESETS)
@in_loop
async def test_a_whole_game_is_played_and_kept(game):
    tab = Tab()
    seat = await tab.deal(game, target=3, level="casual")
    assert "Carry on" in (await tab.get("/")).words
    assert (await tab.get(f"{seat.game}/record")).status == 404
    for part in ("", "/rules", "/sheet"):
        assert (await tab.get(seat.address + part)).status == 200
    await seat.play_out()

    later = Tab(tab.device)
    verify(Record.parse((await later.get(f"{seat.game}/record")).body), contributions=["ab" * 16])
    outcome = "Won" if seat.latest["scene"]["result"]["winner"] == 0 else "Lost"
    assert re.search(rf"casual bots {outcome} \S+ : ", (await later.get("/history")).words)
    assert "Carry on" not in (await later.get("/")).words
    for part in ("", "/check", "/notes", "/deals/1", "/review", "/why", "/again?deal=1&step=0"):
        assert (await later.get(seat.game + part)).status == 200
    assert (tab.needed, later.needed, tab.warning) == ([], [], "")


@in_loop
async def test_it_says_what_a_server_says(server):
    tab, http, puzzle = Tab(), Player(server).http, next(iter(shipped()))
    game = await tab.post("/games", record=RECORD)
    theirs = http.post("/games", data={"record": RECORD}).headers["location"]
    for address in (
        *("/new?game=pitch", "/new/fields?game=trinidad", "/rules?game=setback", "/rules?game=x"),
        *("/learn", "/learn/tricks", "/learn/tricks/1", "/learn/tricks/x", "/strategy"),
        *(
            "/puzzles",
            f"/puzzles/{puzzle}",
            f"/puzzles/{puzzle}/scene",
            f"/puzzles/{puzzle}/answer",
        ),
        *("/analyse/position?cards=AH+AH", "/history?page=-1", "/t/nowhere", "/t/%00", "/nowhere"),
        *(game, f"{game}/deals/1", f"{game}/deals/99", f"{game}/record", f"{game}/review?seat=7"),
    ):
        ours, served = await tab.get(address), http.get(address.replace(game, theirs))
        assert ours.status == served.status_code, address
        assert ours.headers["content-type"] == served.headers["content-type"]
        if "<main>" in served.text or "<html" not in served.text:
            assert ours.words == ours._replace(body=served.text).words, address


@pytest.fixture
def compiled():
    """Compiling it may take longer than a test is given."""
    kernel.warm_up()


@in_loop
async def test_the_expert_and_the_coach_fetch_the_kernel(compiled):
    tab = Tab()
    seat = await tab.join(await tab.post("/tables", game="pitch", target=1, level="expert"))
    assert seat.latest["preparing"]
    await seat.start()
    hint = await answered(tab, "GET", f"{seat.address}/hint")
    assert {choice["action"] for choice in hint["choices"]} == set(seat.choices)
    await seat.play_out()
    while "review" not in await answered(tab, "GET", f"{seat.game}/review/0"):
        pass
    attempt = json.dumps({"deal": "1", "step": "0", "seed": 1, "actions": []})
    assert (await answered(tab, "POST", f"{seat.game}/again", attempt))["scenes"]
    assert (await answered(tab, "POST", f"{seat.game}/again/hint", attempt))["choices"]
    assert (await tab.request("POST", f"{seat.game}/again", '{"deal": "1"}')).status == 400
    assert tab.needed == ["kernel"]


@in_loop
async def test_a_kernel_that_is_slow_or_out_of_reach_is_explained(compiled, monkeypatch):
    tab = Tab()
    tab.device.disconnected = True
    assert (await tab.get(POSITION)).json()["unadvised"] == thinking.UNFETCHED
    arrived = asyncio.Event()
    tab.need = lambda _: arrived.wait()
    monkeypatch.setattr(thinking, "PATIENCE", 0)
    assert "warming up" in (await tab.get(POSITION)).body
    arrived.set()
    assert (await answered(tab, "GET", POSITION))["advice"]["choices"]


@in_loop
async def test_idle_time_loads_the_kernel_but_never_downloads_it(compiled):
    tab = Tab()
    await tab.app.thinking.load_when_idle()
    assert (tab.needed, tab.app.thinking.preparing("expert")) == ([], True)
    tab.device.has_kernel = tab.device.disconnected = True
    await tab.app.thinking.load_when_idle()
    assert (tab.app.thinking.preparing("expert"), tab.warning) == (True, "")
    tab.device.disconnected = False
    await tab.app.thinking.load_when_idle()
    assert not tab.app.thinking.preparing("expert")


@in_loop
async def test_playing_with_friends_needs_a_host():
    for url in ("", "https://cards.example.org/"):
        tab = Tab(friends_url=url)
        page = await tab.get(await tab.post("/tables", game="pitch", **{"with": "friends"}))
        assert "Keep score" in page.words
        assert "allfours serve" not in page.words
        assert ('href="https://cards.example.org/new?game=pitch' in page.body) == bool(url)
        assert tab.device.rows == {}


@in_loop
async def test_the_name_of_the_rules_goes_along_to_the_host():
    tab, form = Tab(friends_url="https://cards.example.org/"), {"with": "friends", "name": "Nan"}
    page = await tab.get(await tab.post("/tables", game="pitch", target=9, **form))
    assert re.search('href="https://cards.example.org/new[^"]*target=9[^"]*name=Nan"', page.body)


@in_loop
async def test_bad_sockets_and_messages_are_answered():
    tab = Tab()
    lost = Seat(tab, "/t/nowhere")
    assert (await lost.receive())["code"] == "missing"
    assert tab.closed == {lost.socket: GONE}
    seat = await tab.deal("pitch")
    for text in ("", "[]", "null", '{"type": "cheat"}', '{"type": "play"}'):
        tab.app.receive(seat.socket, text)
        assert (await seat.receive())["code"] == "malformed"
    assert (await seat.ask("play", turn=seat.latest["turn"], action="beg"))["code"] == "illegal"
    await seat.play()


@in_loop
async def test_records_settings_and_set_ups_are_kept():
    tab = Tab()
    game = await tab.post("/games", record=RECORD)
    assert await tab.post("/games", record=RECORD.replace("\n", "\r\n")) == game
    assert (await tab.get("/history")).words.count("Opened") == 1
    await tab.post(f"{game}/delete")
    assert tab.device.rows == {"version": "1", "mended/doubles": "1"}

    seat = await tab.deal("pitch", level="casual")
    commitment = seat.latest["game"]["commitment"]
    await tab.save("shuffles", f"{commitment}/ab", "my hand")
    await tab.save("name", "=", "Zoë 🎉")
    form = {"game": seat.latest["game"]["id"], "from": "/history", "page": 2}
    assert await tab.post(f"{seat.address}/put-away", **form) == "/history?page=2"
    later = Tab(tab.device)
    assert await later.saved() == {"name": {"=": "Zoë 🎉"}}
    assert (await later.get(f"{seat.game}/notes")).json() == ["my hand"]
    assert "Pitch, 4 players, casual bots." in (await later.get("/")).words
    assert (
        await later.post("/games", record=(await later.get(f"{seat.game}/record")).body)
        == seat.game
    )
    await later.post(f"{seat.game}/delete")
    assert "Abandoned" in (await later.get("/history")).words


def test_the_first_deal_imports_neither_the_coach_nor_anything_heavy():
    program = """if True:
        import asyncio, json, sys
        from allfours.offline.app import App

        class Browser:
            async def read(self, *_): return "[]"
            async def write(self, _): raise OSError
            async def has(self, _): return False
            def warn(self, _): pass

        async def get(*addresses):
            for address in addresses:
                assert json.loads(await app.request("GET", address))["status"] == 200, address
            print(*sys.modules)

        async def main():
            await get("/", json.loads(await app.request("POST", "/tables"))["headers"]["location"])
            await get("/history", "/learn/tricks/1", "/puzzles", "/strategy", "/analyse/position")

        app = App(Browser())
        asyncio.run(main())
    """
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    first, all_pages = (set(line.split()) for line in printed.splitlines())
    assert "allfours.analysis" in all_pages - first
    assert not {"numpy", "numba", "pydantic", "segno", "allfours.server"} & all_pages
