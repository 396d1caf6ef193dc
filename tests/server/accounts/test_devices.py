"""Private links between a player's devices, and what is saved for all of them."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from allfours.history.saved import MAX_ITEM, NOTES
from allfours.present.history.routes import MAX_SAVING
from allfours.server.history import saved
from tests.serving import Player
from tests.support import DATA

RECORD = (DATA / "seven-up.txt").read_text(encoding="utf-8")


def link_code(device):
    return re.search(r"/device#([^\"]+)", device.http.post("/device/link").text)[1]


def redeems(device, code):
    return {303: True, 400: False}[device.http.post("/device", data={"code": code}).status_code]


def save(device, *changes, **more):
    fields = ("collection", "name", "value")
    items = [dict(zip(fields, change, strict=True), **more) for change in changes]
    return device.http.post("/saved", json=items)


def carried(device, path="/rules"):
    found = re.search(r'id="saved-items">(.*?)</script>', device.http.get(path).text)
    return json.loads(found[1])["collections"]


def test_links_join_devices_both_ways_and_through_each_other(server):
    devices = laptop, phone, tablet, desk = [Player(server).open().start() for _ in range(4)]
    for maker, opener in ((laptop, phone), (tablet, desk), (phone, desk)):
        assert redeems(opener, link_code(maker))
    tables = [device.table_id for device in devices]
    for device in devices:
        history = device.http.get("/history").text
        assert "joined to 3 others" in history
        assert all(table_id in history for table_id in tables)
    tablet.join(laptop.table_id).await_turn().play()
    later = phone.open("friends")
    info = laptop.join(later.table_id).latest["info"]
    assert (info["isHost"], info["seat"]) == (True, 0)


def test_a_link_works_for_one_browser_however_often_it_is_sent(server):
    laptop, phone, late = (Player(server) for _ in range(3))
    code = link_code(laptop)
    assert redeems(laptop, code), "opening it where it was made must not use it up"
    assert [redeems(each, code) for each in (phone, phone, late)] == [True, True, False]
    assert "joined to 1 other," in laptop.http.get("/history").text
    assert not redeems(late, "")


def test_only_a_players_newest_link_works(server):
    laptop, phone, tablet, stranger = (Player(server) for _ in range(4))
    unrelated = link_code(stranger)
    first, second = link_code(laptop), link_code(laptop)
    assert [redeems(phone, code) for code in (first, second)] == [False, True]
    third, fourth = link_code(laptop), link_code(phone)
    assert [redeems(tablet, code) for code in (third, fourth)] == [False, True]
    assert redeems(Player(server), unrelated)


def test_parting_takes_every_devices_seats_back_from_the_others(server):
    laptop, phone, cheat = (Player(server).open().start() for _ in range(3))
    assert redeems(phone, link_code(laptop))
    assert redeems(phone, link_code(cheat))
    spare = link_code(cheat)
    assert laptop.http.post("/device/unlink").status_code == 303
    for device in (laptop, phone, cheat):
        for owner in (laptop, phone, cheat):
            assert device.http.get(f"/t/{owner.table_id}").is_success == (device is owner)
    assert not redeems(Player(server), spare)


def test_parting_closes_a_table_that_is_open_on_the_other_device(server):
    laptop, phone = Player(server).open("friends"), Player(server)
    assert redeems(phone, link_code(laptop))
    assert phone.join(laptop.table_id).latest["info"]["seat"] == 0
    laptop.http.post("/device/unlink")
    with pytest.raises(ConnectionClosed):
        phone.until(lambda _: False)
    assert phone.join(laptop.table_id).latest["info"]["seat"] is None


def test_two_linked_devices_cannot_each_ask_for_a_bots_seat(server):
    host, laptop, phone = Player(server).open("friends", players=4), Player(server), Player(server)
    host.start()
    assert redeems(phone, link_code(laptop))
    phone.join(host.table_id)
    laptop.join(host.table_id).do("ask-in", seat=1)
    with pytest.raises(ConnectionClosed):
        phone.do("ask-in", seat=2).until(lambda _: False)
    assert [each["yours"] for each in phone.join(host.table_id).latest["info"]["requests"]] == [
        True
    ]


def test_a_host_who_sits_on_a_linked_device_is_still_the_host(server):
    laptop = Player(server).open("friends").do("free", seat=0)
    phone = Player(server).join(laptop.table_id).do("sit", seat=1)
    assert redeems(phone, link_code(laptop))
    for device in (laptop, phone):
        info = device.join(laptop.table_id).latest["info"]
        assert (info["seat"], info["isHost"]) == (1, True)


def test_saved_items_follow_a_link_and_separate_changes_both_hold(server):
    laptop, phone = Player(server), Player(server)
    hostile = "</script><b>Nan's"
    save(laptop, ("preferences", ".theme", "dark"), ("houseRules", f"+{hostile}", [hostile, ""]))
    save(phone, ("preferences", ".theme", "system"), ("preferences", ".pips", True), found=True)
    assert "houseRules" not in carried(phone)
    assert redeems(phone, link_code(laptop))
    assert carried(phone) == carried(laptop, "/")
    assert carried(phone) == {
        "preferences": {".theme": "dark", ".pips": True},
        "houseRules": {f"+{hostile}": [hostile, ""]},
    }
    save(phone, ("houseRules", f"+{hostile}", None))
    save(laptop, ("preferences", ".pips", False))
    save(laptop, ("preferences", ".pips", True), found=True)
    assert carried(laptop) == {
        "preferences": {".theme": "dark", ".pips": False},
        "houseRules": {f"+{hostile}": None},
    }
    assert carried(Player(server)) == {}


def test_notes_on_a_deal_come_back_only_to_their_player_and_only_at_the_end(server):
    host, phone = Player(server).open("friends"), Player(server)
    guest = Player(server).join(host.table_id).do("sit", seat=1)
    game = host.start().latest["game"]
    commitment, notes = game["commitment"], f"/games/{game['id']}/notes"
    note = {"commitment": commitment, "contribution": "ab", "hands": {"1": "my hidden hand"}}
    assert save(host, (NOTES, f"{commitment}/ab", note)).is_success
    assert redeems(phone, link_code(host))
    tags = f'tag commitment: "{commitment}"\ntag secret: "0"\ntag contributions: "ab"\n'
    forged = phone.http.post("/games", data={"record": RECORD.replace("deal 1", f"{tags}deal 1")})
    for device in (host, phone, guest):
        assert device.http.get(notes).status_code == 404
        for path in ("/", f"/t/{host.table_id}", f"{forged.headers['location']}/notes"):
            assert "hidden hand" not in device.http.get(path).text
    host.do("abandon", game=1)
    assert [each.http.get(notes).json() for each in (host, phone, guest)] == [[note], [note], []]
    assert Player(server).http.get(notes).status_code == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("not JSON", 400),
        ('[{"collection": "a b", "name": "", "value": 1}]', 400),
        ('[{"collection": "a", "name": "\\u0000", "value": 1}]', 400),
        ('[{"collection": "a", "name": "\\ud800", "value": 1}]', 400),
        ('[{"collection": "a", "name": "", "value": NaN}]', 400),
        ('[{"collection": "setups", "name": "pitch", "value": 1}]', 400),
        (json.dumps([{"collection": "a", "name": "n" * 201, "value": 1}]), 400),
        (json.dumps([{"collection": "a", "name": "", "value": "v" * MAX_ITEM}]), 413),
        (" " * (MAX_SAVING + 1), 413),
    ],
    ids=range(9),
)
def test_what_cannot_be_saved_is_refused(server, body, status):
    player = Player(server)
    assert player.http.post("/saved", content=body).status_code == status
    assert carried(player) == {}


def test_a_full_store_refuses_more_loses_nothing_and_can_be_emptied(server):
    player, large = Player(server), "x" * (saved.MAX_TOTAL // 11)
    answers = [save(player, ("houseRules", f"+{number}", large)) for number in range(11)]
    assert [each.status_code for each in answers] == [200] * 10 + [413]
    assert "100,000 characters" in answers[-1].text
    assert len(carried(player)["houseRules"]) == 10
    assert player.open().start()
    assert save(player, ("houseRules", "+0", None), ("houseRules", "+10", large)).is_success
