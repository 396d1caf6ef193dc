"""Real servers for tests, and players that speak to them as a page does."""

import json
import secrets
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress

import httpx
from websockets.sync.client import connect

from allfours.log.ids import new_id
from allfours.server.base.guard import COOKIE
from allfours.server.base.store.database import Database
from allfours.server.base.visitors import visitor_for
from allfours.server.followers import table_logs
from allfours.table import entries as log
from allfours.table.setup import Setup
from allfours.table.state import Table
from tests.event_loop import run_async

PATIENCE = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Server:
    """`allfours serve` in a process of its own, which can be killed and started again."""

    def __init__(self, folder, *options, database=None, port=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = str(database or folder / "games.db")
        self.log = folder / f"server-{self.port}.log"
        self.options = ["--port", self.port, "--database", self.database, *options]

    def start(self):
        command = [sys.executable, "-m", "allfours", "serve", *map(str, self.options)]
        with self.log.open("a") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output)
        eventually(self._answers)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return (
                httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).status_code == 200
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def table(self, table_id):
        """As the database has it, hidden cards and all."""
        return self.with_logs(lambda logs: logs.load(table_id))

    def with_logs(self, work):
        with closing(Database(self.database)) as database:
            return run_async(work(table_logs(database)))

    def plant(self, cookie, rules, secret, actions=(), level="casual"):
        """A game against bots with a known shuffle, which is `Game(rules, seed=secret)`."""
        setup = Setup(game=rules.game, settings=rules.settings, level=level, partner=level)
        opened = log.Opened(host=visitor_for(cookie), solo=True, setup=setup, secret=secret)
        later = [
            log.Started(new_id(), bot_seed=1, notes_aids=True),
            *(log.Moved(action=a) for a in actions),
        ]

        async def write(logs):
            table = Table.opened(new_id(), opened, time.time())
            await logs.append(None, opened, table)
            for entry in later:
                await logs.append(table, entry, table := table.after(entry, time.time()))
            return table.id

        return self.with_logs(write)


class Player:
    """One browser. `wire` is every byte of every message that its socket was sent, and
    `updates` pairs each that was about the table with its meaning."""

    def __init__(self, server, cookie=None):
        self.server, self.cookie = server, cookie or secrets.token_urlsafe(32)
        self.headers = {"Cookie": f"{COOKIE}={self.cookie}"}
        self.http = httpx.Client(
            base_url=server.url,
            headers=self.headers,
            trust_env=False,
            verify=False,
            timeout=PATIENCE,
        )
        self.wire, self.updates, self.latest, self.socket = [], [], None, None

    def open(self, company="bots", **form):
        form.setdefault("partner", form.get("level", "beginner"))  # An expert would slow tests.
        made = self.http.post("/tables", data={"game": "all-fours", "with": company, **form})
        assert made.status_code == 303, made.text
        return self.join(made.headers["location"].removeprefix("/t/"))

    def connect(self, table_id, **options):
        url = f"ws://127.0.0.1:{self.server.port}/t/{table_id}/socket"
        self.table_id = table_id
        self.socket = connect(
            url, additional_headers=self.headers, proxy=None, max_queue=None, **options
        ).__enter__()
        return self

    def join(self, table_id):
        self.connect(table_id)
        assert self.receive()["type"] == "table"
        return self

    def leave(self):
        self.socket.close()

    def receive(self):
        self.wire.append(self.socket.recv(PATIENCE))
        message = json.loads(self.wire[-1])
        if message["type"] == "table":
            self.latest = message
            self.updates.append((self.wire[-1], self.latest))
        return message

    def until(self, condition):
        while not condition(self.latest):
            message = self.receive()
            assert message["type"] != "problem", message
        return self.latest

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def ask(self, type, **fields):
        """Send a command and wait until it is dealt with. Returns its problem, if it had one."""
        self.send(type, **fields)
        self.send("ping")
        problem = None
        while (message := self.receive())["type"] != "pong":
            problem = message if message["type"] == "problem" else problem
        return problem

    def do(self, type, **fields):
        assert self.ask(type, **fields) is None
        return self

    def sync(self):
        self.send("ping")
        while self.receive()["type"] != "pong":
            pass
        return self.latest

    def start(self):
        commitment = self.until(lambda update: update["info"]["commitment"])["info"]["commitment"]
        return self.do("start", commitment=commitment)

    @property
    def choices(self):
        scene = self.latest["scene"]
        return [each["action"] for each in scene["calls"] + scene["hand"] if each["action"]]

    @property
    def over(self):
        return not self.latest["game"]["live"]

    def await_turn(self):
        self.until(lambda _: self.choices or self.over)
        return self

    def play(self, action=None):
        return self.do("play", turn=self.latest["turn"], action=action or self.choices[0])

    def play_out(self):
        while not self.await_turn().over:
            self.play()
        return self
