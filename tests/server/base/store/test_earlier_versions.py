"""Databases and records from earlier versions, which must open whole for ever.

Never write those files in tests/data afresh: add new ones beside them.
"""

import json
import time

import pytest

from allfours import Game, Record
from allfours.core.fairness import verify
from allfours.table.entries import Entry
from tests.server.support import accounts
from tests.server.support.authenticator import Authenticator
from tests.server.support.lobby import Seeker, dealt
from tests.server.support.players import play_out_together
from tests.server.support.stored import contents, execute, plant
from tests.server.support.tournaments import Organiser, Screen, words
from tests.serving import Player, Server, eventually
from tests.support import DATA

YEAR = 365 * 86_400


def records_in(database):
    return {game.id: game.record for game in contents(database)["games"] if game.record}


def hands_of(game):
    return [" ".join(hand) for hand in game.state.hands]


def assert_records_open(player, records):
    assert records
    for game_id, text in records.items():
        assert f"/games/{game_id}" in player.http.get("/history").text
        assert player.http.get(f"/games/{game_id}/record").text == text
        assert player.http.get(f"/games/{game_id}/deals/1").is_success
        verify(Record.parse(text))


def test_a_database_of_the_first_schema_opens_whole(database, tmp_path):
    expected = json.loads((DATA / "schema-1.json").read_text())
    records = records_in(plant(1, tmp_path / "as-it-was.db"))
    with Server(tmp_path, "--expire-days", 0, database=plant(1, database)) as server:
        for table_id, was in expected.items():
            table = server.table(table_id)
            game = table.latest.game
            found = [table.sequence, table.latest.id, list(game.scores), hands_of(game)]
            assert found == [*was.values()]
        assert [row.id for row in contents(database)["tables"] if row.closed] == ["closed"]
        linked_device = Player(server, "d" * 43)
        assert_records_open(linked_device, records)
        info = linked_device.join("night").latest["info"]
        assert (info["seat"], info["chat"][0]["text"]) == (0, "Hang jack! 🎉")
        linked_device.do("stand-in", seat=2).play_out()


def test_tables_of_the_second_schema_carry_on_a_year_later(database, tmp_path):
    stored = json.loads((DATA / "schema-2.json").read_text())
    finished, mid_deal, waiting, match = (each["table"] for each in stored.values())
    as_it_was = plant(2, tmp_path / "as-it-was.db")
    gap = max(row.at for row in contents(as_it_was)["entries"]) - (time.time() - YEAR)
    execute(
        plant(2, database),
        *(f"UPDATE {name} SET at = at - ({gap})" for name in ("entries", "players")),
        f"UPDATE tables SET used_at = used_at - ({gap})",
        # A table that nobody used, whose expiry shows that the others have been passed over.
        "INSERT INTO tables SELECT 'unused', host, solo, used_at + 86400, closed FROM tables "
        f"WHERE id = '{waiting}'",
        "INSERT INTO entries SELECT 'unused', sequence, at, entry FROM entries "
        f"WHERE table_id = '{waiting}' AND sequence = 1",
        # One where no game has begun lasts only for --expire-days.
        f"UPDATE entries SET at = at + {YEAR} - 86400 WHERE table_id = '{waiting}'",
    )
    with Server(tmp_path, database=database) as server:
        eventually(lambda: (table := server.table("unused")) is None or table.info.closed)
        for was in (each for each in stored.values() if "game" in each):
            table_game = server.table(was["table"]).latest
            game, actions = table_game.game, " / ".join(map(str, table_game.game.actions))
            found = [was["table"], table_game.id, list(game.scores), actions, hands_of(game)]
            assert found == [*was.values()]
        host, guest, hosts_phone = (Player(server, letter * 43) for letter in "abp")
        assert_records_open(hosts_phone, records_in(as_it_was))
        assert all(f"/t/{each}" in host.http.get("/").text for each in (mid_deal, waiting, match))

        assert not host.join(finished).start().over
        game_id = hosts_phone.join(mid_deal).await_turn().play().latest["game"]["id"]
        hosts_phone.do("resign", game=1)
        assert "JS TS 4H KS" in host.http.get(f"/games/{game_id}/record").text

        info = guest.join(waiting).latest["info"]
        assert (info["seat"], info["chat"][0]["text"]) == (1, "Next month, then 🎉")
        assert not host.join(waiting).start().over

        play_out_together(host.join(match), guest.join(match))
        tally = {row["name"]: row["games"] for row in host.sync()["info"]["match"]["rows"]}
        assert tally in ({"Host (you)": 1, "Zoë": 1}, {"Host (you)": 0, "Zoë": 2})
        verify(Record.parse(guest.http.get(f"/games/{stored['match']['game']}/record").text))
    assert " ERROR " not in server.log.read_text()


def test_a_database_of_the_third_schema_opens_whole(database, tmp_path):
    stored = json.loads((DATA / "schema-3.json").read_text())
    records = records_in(plant(3, tmp_path / "as-it-was.db"))
    with Server(tmp_path, database=plant(3, database)) as server:
        assert hands_of(server.table(stored["table"]).latest.game) == stored["hands"]
        host, guest = (Player(server, letter * 43).join(stored["table"]) for letter in "ab")
        assert_records_open(host, records)
        assert "target=11" in host.http.get("/new").text
        next(each for each in (host, guest) if each.choices).play()
        assert Organiser(server).make().playing()
    assert " ERROR " not in server.log.read_text()


def test_tournaments_of_the_fourth_schema_carry_on_a_year_later(database, tmp_path):
    stored = json.loads((DATA / "schema-4.json").read_text("utf-8"))
    claimed, knockout = stored.pop("claimed"), stored["knockout"]
    aged = (f"UPDATE {name} SET at = at - {YEAR}" for name in ("entries", "tournament_changes"))
    execute(plant(4, database), *aged, f"UPDATE tables SET used_at = used_at - {YEAR}")
    with Server(tmp_path, database=database) as server:
        game = server.table(claimed["table"]).latest.game
        assert [claimed["table"], list(game.scores), len(game.actions)] == [*claimed.values()]
        for was in stored.values():
            event = Organiser(server).at(was["organiser"])
            assert (event.playing(), event.table_link(1)) == (was["playing"], was["table"])
            file = event.http.get(f"{event.public}/results.csv").text
            assert file.splitlines()[1:] == was["results"]

        cup = Organiser(server).at(knockout["organiser"])
        assert cup.http.get(knockout["replaced"]).status_code == 404
        assert "Reports that disagree" in cup.http.get(cup.home).text
        Player(server, "b" * 43).join(knockout["online"]).do("resign", game=2)
        Screen(server, cup.public).until("Sixes 2 <b>Trumps</b> 0")

        for was in stored.values():
            event = Organiser(server).at(was["organiser"])
            while matches := event.playing():
                event.organise("result", match=matches[0], games0=1, games1=0, points0=9, points1=2)
            assert "data-champion" in event.http.get(event.public).text
    assert " ERROR " not in server.log.read_text()


def test_accounts_of_the_fifth_schema_still_open(tmp_path):
    stored = json.loads((DATA / "schema-5.json").read_text())
    records = records_in(plant(5, tmp_path / "as-it-was.db"))
    with Server(tmp_path, "--lobby", database=plant(5, tmp_path / "games.db")) as server:
        by_passkey, by_code = accounts.on_localhost(server), Player(server)
        passkey = Authenticator(by_passkey.http.headers["Origin"], b"a stored passkey")
        passkey.user = stored["user"]
        assert accounts.signs_in(by_passkey, passkey.get(accounts.challenge(by_passkey)))
        assert accounts.recover(by_code, stored["code"]).is_success
        assert_records_open(by_code, records)
        assert server.table(stored["rated"]).latest.names.count("Deleted player") == 1
        assert server.table(stored["listed"]).info.strangers.listed
        signed_in, signed_out = (Player(server, letter * 43) for letter in "ap")
        assert [len(accounts.handles(each)) for each in (signed_in, signed_out)] == [3, 0]
    assert " ERROR " not in server.log.read_text()


def test_an_evening_of_the_fifth_schema_is_played_on(database, tmp_path):
    """It has an account, a rated game, a game between friends, and a cup in mid-round."""
    stored = json.loads((DATA / "evening-5.json").read_text("utf-8"))
    records = records_in(plant(5, tmp_path / "as-it-was.db", "evening"))
    with Server(tmp_path, "--lobby", database=plant(5, database, "evening")) as server:
        ann, zoe = Seeker(server), Seeker(server, "b" * 43)
        assert accounts.recover(ann, stored["code"]).is_success
        assert_records_open(ann, {id_: text for id_, text in records.items() if "Zoë" in text})
        assert "1 game · give or take 191 1478" in words(ann.http.get("/profile").text)

        friend = Player(server, "c" * 43)
        play_out_together(ann.join(stored["friends"]), friend.join(stored["friends"]))
        dealt(ann.look(), zoe.look())
        zoe.do("resign", game=1)
        assert "2 games" in words(zoe.http.get("/profile").text)

        cup = Organiser(server).at(stored["organiser"])
        assert (cup.playing(), cup.results()) == (stored["playing"], stored["results"])
        Player(server, "e" * 43).join(stored["online"]).do("resign", game=2)
        Screen(server, cup.public).until("Low Riders 2 Sixes 0")
        (final,) = cup.playing()
        cup.give(final, 2, 0)
        assert "data-champion" in cup.http.get(cup.public).text
    assert " ERROR " not in server.log.read_text()


def test_a_named_table_with_a_late_arrival_of_the_seventh_schema_is_played_on(database, tmp_path):
    table_id = json.loads((DATA / "schema-7.json").read_text())["table"]
    with Server(tmp_path, database=plant(7, database)) as server:
        ann, bo = (Player(server, letter * 43).join(table_id) for letter in "ab")
        assert (ann.latest["info"]["tableName"], ann.latest["info"]["face"]) == ("Friday", 3)
        play_out_together(ann, bo)
        assert bo.sync()["info"]["season"]["games"] == 1
        assert "from deal 2" in bo.http.get("/history").text
    assert " ERROR " not in server.log.read_text()


def test_every_kind_of_entry_is_in_a_stored_database(tmp_path):
    files = [plant(each.stem[-1], tmp_path / each.name) for each in DATA.glob("schema-*.db")]
    stored = {json.loads(row.entry)["kind"] for file in files for row in contents(file)["entries"]}
    assert stored == {kind.kind for kind in Entry.__subclasses__()}


@pytest.mark.parametrize(
    ("name", "result", "north"),
    [("record-1.txt", ((3, 6), 1, 64), "Zoë ♠"), ("record-1-match.txt", ((2, 4), 1, 26), "Zoë")],
)
def test_a_record_of_the_first_format_opens_whole_and_is_played_on(name, result, north):
    text = (DATA / name).read_text(encoding="utf-8")
    record = Record.parse(text)
    game = Game.from_record(record)
    assert (game.scores, game.winner, len(game.actions)) == result
    assert game.tags["north"] == north
    verify(record)

    unfinished = Game.from_record(Record.parse(text.rpartition("\nplay:")[0]))
    for action in game.actions[len(unfinished.actions) :]:
        unfinished.play(action)
    assert (unfinished.scores, unfinished.winner) == result[:2]
