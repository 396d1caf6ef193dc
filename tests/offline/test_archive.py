"""One file carries a player's games and progress between devices and servers."""

import asyncio
import json
from hashlib import sha256

import pytest

from allfours import Record
from allfours.present import archive
from allfours.present.history import FinishedGame
from allfours.server.ops import limits
from tests.offline.fake_browser import Answer, Tab, in_loop
from tests.serving import Player
from tests.support import DATA

ARCHIVE = (DATA / "archive-1.json").read_text("utf-8")
PARTS = ("games", "in_play", "saved")


def forged(part, **fields):
    """Its last entry of that part is changed, and the checksum with it."""
    file = json.loads(ARCHIVE)
    file[part][-1] |= fields
    contents = json.dumps(
        {name: file[name] for name in PARTS}, sort_keys=True, separators=(",", ":")
    )
    return json.dumps(file | {"sha256": sha256(contents.encode()).hexdigest()})


def counts(added, known, left_out=0):
    return f"/history?added={added}&known={known}&left_out={left_out}"


async def carry(source, target):
    return await target.post("/archive", archive=(await source.get("/archive")).body)


@in_loop
async def test_a_file_of_version_1_loads_whole_and_only_once():
    tab = Tab()
    assert await tab.post("/archive", archive=ARCHIVE) == counts(4, 0)
    assert (await tab.get("/archive")).body == ARCHIVE
    assert (await tab.saved())["name"] == {"=": "Zoë 🎉"}
    await tab.save("name", "=", "Ann")
    stored = dict(tab.device.rows)
    resaved = json.dumps(json.loads(ARCHIVE), indent=4, sort_keys=True, ensure_ascii=False)
    assert await tab.post("/archive", archive=resaved.replace("\n", "\r\n")) == counts(0, 4)
    assert tab.device.rows == stored


@pytest.mark.parametrize("ending", ["play_out", "resign"])
@in_loop
async def test_a_game_in_play_goes_to_another_device_and_comes_back(ending):
    phone, tablet = Tab(), Tab()
    here = await phone.deal("pitch", target=2)
    await (await here.play()).do("undo", turn=here.latest["turn"])
    await carry(phone, tablet)
    there = await tablet.join(f"/t/{here.latest['game']['id']}")
    assert (there.choices, there.latest["game"]["undos"]) == (here.choices, 1)
    await there.play()
    assert await carry(tablet, phone) == counts(1, 0)
    assert (await here.do("ping")).latest["scene"] == there.latest["scene"]
    await getattr(there, ending)()
    assert await carry(tablet, phone) == counts(1, 0)
    assert (await phone.get("/archive")).body == (await tablet.get("/archive")).body
    assert await carry(phone, tablet) == counts(0, 1)


@in_loop
async def test_an_older_file_does_not_bring_a_finished_game_back_into_play():
    phone, tablet, older = Tab(), Tab(), Tab()
    here = await phone.deal("pitch", target=2)
    await carry(phone, older)
    await here.play_out()
    assert await carry(phone, tablet) == counts(1, 0)
    assert await carry(older, tablet) == counts(0, 1)


@in_loop
async def test_a_file_never_replaces_moves_that_were_made_here():
    phone, tablet = Tab(), Tab()
    here = await phone.deal("pitch")
    while len(here.choices) < 2:
        await here.play()
    await carry(phone, tablet)
    there = await (await tablet.join(f"/t/{here.latest['game']['id']}")).play(1)
    shown = (await here.play(0)).latest
    assert await carry(tablet, phone) == counts(0, 1)
    await there.resign()
    assert await carry(tablet, phone) == counts(1, 0)
    assert (await here.do("ping")).latest == shown


DAMAGED = {
    "not a file of saved games": (DATA / "seven-up.txt").read_text("utf-8"),
    "cut short or garbled at line": ARCHIVE[: len(ARCHIVE) // 2],
    "changed after saving": ARCHIVE.replace('"seat": 0', '"seat": 1', 1),
    "newer version": ARCHIVE.replace('"version": 1', '"version": 2'),
    "a part of it is missing": ARCHIVE.replace('"in_play"', '"other"'),
    "nested too deeply": '["allfours archive", ' + "[" * 100_000,
    "in game 3, line 1": forged("games", record="nonsense"),
    "seat cannot be": forged("games", seat=9),
    "at cannot be": forged("games", at=1e30),
    "outcome cannot be": forged("games", outcome="live"),
    "names cannot be": forged("games", names=["\x00"]),
    "level cannot be": forged("games", level="genius"),
    "game 3 lacks a field": forged("games", scores=None),
    "id cannot be": forged("in_play", id="../x"),
    "in game 1, ": forged("in_play", actions=["stand"]),
    "notes on deals": forged("saved", collection="shuffles"),
    "set-up is not one": forged("saved", collection="setups", name="pitch", value=1),
}


@pytest.mark.parametrize("words", DAMAGED)
@in_loop
async def test_a_damaged_file_is_refused_whole(words):
    tab = Tab()
    answer = await tab.send_form("/archive", archive=DAMAGED[words])
    assert (answer.status, tab.device.rows) == (400, {})
    assert words in answer.words


@in_loop
async def test_a_file_that_does_not_fit_is_refused_whole():
    tab = Tab()
    tab.device.full = True
    answer = await tab.send_form("/archive", archive=ARCHIVE)
    assert (answer.status, "full" in answer.words) == (503, True)
    assert (await tab.get("/archive")).json()["games"] == []


@in_loop
async def test_a_server_takes_and_gives_back_only_finished_games(server):
    player, tab, file = Player(server), Tab(), json.loads(ARCHIVE)
    for expected in (counts(3, 0, 1), counts(0, 3, 1)):
        assert (
            player.http.post("/archive", data={"archive": ARCHIVE}).headers["location"] == expected
        )
    assert Player(server).http.get("/archive").json()["games"] == []
    given = player.http.get("/archive").json()
    assert [given[part] for part in PARTS] == [file["games"], [], file["saved"]]

    player.open(target=2).start().play_out().sync()
    assert await tab.post("/archive", archive=player.http.get("/archive").text) == counts(4, 0)
    ours, theirs = await tab.get("/history"), Answer(200, {}, player.http.get("/history").text)
    assert ours.words.partition("Open a record")[0] == theirs.words.partition("Open a record")[0]


def test_a_servers_file_holds_nothing_of_a_live_game(server):
    host = Player(server).open("friends", players=4, sides=2)
    partner = Player(server).join(host.table_id).do("sit", seat=2)
    commitment = host.start().latest["game"]["commitment"]
    note = {"collection": "shuffles", "name": f"{commitment}/ab", "value": "my hand"}
    assert host.http.post("/saved", json=[note]).is_success
    partner.do("resign", game=1)
    for player in (host, partner):
        file = player.http.get("/archive").json()
        assert (file["games"], file["in_play"]) == ([], [])
        assert {item["collection"] for item in file["saved"]} <= {"setups"}


def test_a_server_refuses_past_its_limits_and_keeps_nothing(server):
    http = Player(server).http
    answer = http.post("/archive", data={"archive": ARCHIVE + " " * limits.MAX_ARCHIVE})
    assert (answer.status_code, "8,000,000 bytes" in answer.text) == (413, True)
    for number in range(10):
        item = {"collection": "houseRules", "name": f"+{number}", "value": "v" * 9980}
        assert http.post("/saved", json=[item]).is_success
    answer = http.post("/archive", data={"archive": ARCHIVE})
    assert (answer.status_code, "Forget some house rules" in answer.text) == (413, True)
    assert http.get("/archive").json()["games"] == []
    assert 429 in {http.get("/archive").status_code for _ in range(25)}


def many_games(count):
    (first, *_) = json.loads(ARCHIVE)["games"]
    record = Record.parse(first["record"])
    copies = (first | {"record": str(record.tagged({"event": f"No {n}"}))} for n in range(count))
    return [FinishedGame(**each) for each in copies]


@in_loop
async def test_the_app_does_other_things_while_it_checks_a_long_file(monkeypatch):
    tab, checked, seen = Tab(), [], set()
    parse = Record.parse
    file = archive.write(archive.Archive(many_games(60), [], []))
    monkeypatch.setattr(Record, "parse", lambda text: checked.append(text) or parse(text))
    loading = asyncio.create_task(tab.post("/archive", archive=file))
    while not loading.done():
        seen.add(len(checked))
        await asyncio.sleep(0)
    assert loading.result() == counts(60, 0)
    assert seen == {0, 25, 50, 60}
