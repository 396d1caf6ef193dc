"""Loading a long file of saved games, on each kind of database."""

import json

import psutil

from allfours.present import archive
from allfours.present.saved import item_from
from tests.offline.test_archive import ARCHIVE, counts, many_games
from tests.serving import Player, Server


def test_a_file_is_checked_in_another_process_and_kept_whole_or_not_at_all(database, tmp_path):
    games = many_games(60)
    saved = [item_from(each) for each in json.loads(ARCHIVE)["saved"]]
    file = archive.write(archive.Archive(games, [], saved))
    damaged = archive.write(archive.Archive([*games, games[0]._replace(seat=9)], [], saved))
    with Server(tmp_path, database=database) as server:
        http = Player(server).http
        answer = http.post("/archive", data={"archive": damaged})
        assert (answer.status_code, "in game 61, seat cannot be" in answer.text) == (400, True)
        assert http.get("/archive").json()["games"] == []
        assert psutil.Process(server.process.pid).children()
        for expected in (counts(60, 0), counts(0, 60)):
            assert http.post("/archive", data={"archive": file}).headers["location"] == expected
        given, sent = http.get("/archive").json(), json.loads(file)
    assert sorted(given["games"], key=str) == sorted(sent["games"], key=str)
    assert given["saved"] == sent["saved"]
