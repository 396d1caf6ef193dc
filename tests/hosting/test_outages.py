"""What players are told when the database fails in the worst ways."""

import select
import socket
import threading
from contextlib import suppress

import pytest

from tests.hosting.programs import PASSWORD
from tests.serving import PATIENCE, Player, Server, eventually


class Relay:
    """Stands before PostgreSQL, and cuts the line at the commit of the next move."""

    def __init__(self, postgres):
        self.onward, self.listener = postgres.port, socket.create_server(("127.0.0.1", 0))
        self.port, self.cut = self.listener.getsockname()[1], None
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                threading.Thread(target=self._carry, args=[near], daemon=True).start()

    def _carry(self, near):
        moved = False
        with suppress(OSError), near, socket.create_connection(("127.0.0.1", self.onward)) as far:
            while data := (source := select.select([near, far], [], [])[0][0]).recv(65_536):
                moved = moved or (self.cut and source is near and b'"moved"' in data)
                if moved and b"COMMIT" in data:
                    cut, self.cut = self.cut, None
                    if cut == "after the commit":
                        far.sendall(data)
                        far.recv(65_536)
                    return
                (far if source is near else near).sendall(data)


@pytest.mark.parametrize("cut", ["before the commit", "after the commit"])
def test_a_commit_with_no_answer_is_not_called_unplayed_and_plays_once(postgres, tmp_path, cut):
    relay = Relay(postgres)
    url = postgres.new_database().replace(f":{postgres.port}/", f":{relay.port}/")
    with relay.listener, Server(tmp_path, database=url) as server:
        player = Player(server).open().start().await_turn()
        before, relay.cut = player.latest, cut
        move = {"turn": before["turn"], "action": player.choices[0]}
        assert player.ask("play", **move)["code"] == "unconfirmed"
        if cut == "after the commit":
            player.until(lambda update: update["turn"] > before["turn"])
            assert player.ask("play", **move)["code"] == "stale"
        else:
            player.do("play", **move)
        actions = server.table(player.table_id).contest.game.actions
        assert actions[before["game"]["steps"]] == move["action"]


def test_a_hung_database_is_reported_to_players_and_then_forgotten(postgres, tmp_path):
    with Server(tmp_path, database=postgres.new_database()) as server:
        first, second = (Player(server).open().start().await_turn() for _ in range(2))
        turn = second.latest["turn"]
        with postgres.frozen():
            doubt = first.ask("play", turn=first.latest["turn"], action=first.choices[0])
            refusal = second.ask("play", turn=turn, action=second.choices[0])
            page = first.http.get("/history")
            newcomer = Player(server, first.cookie).connect(first.table_id).receive()
        assert (doubt["code"], refusal["code"]) == ("unconfirmed", "unstored")
        assert (page.status_code, newcomer["code"]) == (503, "unread")
        assert "it is not answering" in page.text
        eventually(lambda: "the database is answering again" in server.log.read_text())
        assert server.table(second.table_id).turn == turn
        second.play_out()


def test_a_hung_database_does_not_keep_the_server_from_stopping(postgres, tmp_path):
    with Server(tmp_path, database=postgres.new_database()) as server:
        player = Player(server).open().start().await_turn()
        with postgres.frozen():
            player.send("play", turn=player.latest["turn"], action=player.choices[0])
            assert player.receive()["code"] == "unconfirmed"
            server.process.terminate()
            assert server.process.wait(PATIENCE) == 1


def test_visitors_do_not_learn_where_the_database_is(postgres, tmp_path):
    with Server(tmp_path, database=postgres.new_database()) as server:
        postgres.stop()
        try:
            page = Player(server).http.get("/")
        finally:
            postgres.start()
        assert page.status_code == 503
        assert str(postgres.port) not in page.text
        assert Player(server).http.get("/").is_success
    assert "Connection refused" in server.log.read_text()
    assert PASSWORD not in server.log.read_text()
