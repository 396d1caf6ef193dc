"""Many tables' worth of browsers, cheap enough that the server is what gets measured."""

import asyncio
import json
import random
import secrets
import socket
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from pydantic_core import from_json
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from allfours.measure.load.target import LOOPBACK, PATIENCE, LoadError, Target, home_of
from allfours.server.base.guard import COOKIE

Json = dict[str, Any]


class Seat(asyncio.Protocol):
    def __init__(self, url: str, cookie: str, heard: Callable[[Json], None]) -> None:
        self.latest: Json = {}
        self._link, self._cookie, self._heard = ClientProtocol(parse_uri(url)), cookie, heard

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        request = self._link.connect()
        request.headers["Cookie"] = f"{COOKIE}={self._cookie}"
        self._link.send_request(request)
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._link.receive_data(data)
        for event in self._link.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                message = from_json(bytes(event.data))
                if message["type"] == "table":
                    self.latest = message
                self._heard(message)
            elif isinstance(event, Frame) and event.opcode is Opcode.BINARY:
                self._heard({"type": "board"})
        self._flush()

    def send(self, command: Json) -> None:
        self._link.send_text(json.dumps(command).encode())
        self._flush()

    def _flush(self) -> None:
        for data in self._link.data_to_send():
            self.transport.write(data)


async def connect(target: Target, path: str, cookie: str, heard: Callable[[Json], None]) -> Seat:
    url = f"ws://{LOOPBACK}:{target.port}{path}"
    _, seat = await asyncio.get_running_loop().create_connection(
        lambda: Seat(url, cookie, heard), LOOPBACK, target.port
    )
    return seat


@dataclass
class Observations:
    waits: list[float] = field(default_factory=list)
    """For each action, the seconds from when it was due until the last seat had it."""
    bot_moves: int = 0
    problems: list[str] = field(default_factory=list)


class Party:
    """Two people at a table, who act at random and start a new game when one ends."""

    def __init__(self, targets: Sequence[Target], rng: random.Random) -> None:
        self.targets, self.rng, self.seen = targets, rng, Observations()
        self.seats: list[Seat] = []
        self.onlookers: list[Seat] = []
        self.table_id = ""
        self._every: float | None = None
        self._due = 0.0
        self._answering: int | None = None
        self._timer: asyncio.TimerHandle | None = None

    async def gather(self) -> None:
        await self._host({"with": "friends"})
        self.seats.append(guest := await self._connect(secrets.token_urlsafe(32)))
        guest.send({"type": "sit", "seat": 1})
        await until(lambda: guest.latest["info"]["seat"] == 1)

    async def add_stalled_onlooker(self) -> None:
        """It connects, and never reads again."""
        onlooker = await self._connect(secrets.token_urlsafe(32))
        link = onlooker.transport.get_extra_info("socket")
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        onlooker.transport.pause_reading()
        self.onlookers.append(onlooker)

    def play(self, seen: Observations, every: float) -> None:
        """Act every so many seconds, however late the last action was; with 0, flat out."""
        self.seen, self._every = seen, every
        self._due = time.perf_counter() + self.rng.random() * every
        self._act()

    def rest(self) -> None:
        self._every = None

    @property
    def waiting(self) -> bool:
        return self._answering is not None

    def leave(self) -> None:
        for seat in (*self.seats, *self.onlookers):
            seat.transport.abort()

    async def _host(self, form: dict[str, str]) -> None:
        cookie = secrets.token_urlsafe(32)
        self.table_id = await asyncio.to_thread(self.targets[0].open_table, cookie, form)
        self.seats.append(await self._connect(cookie))

    async def _connect(self, cookie: str) -> Seat:
        target = home_of(self.table_id, self.targets)
        seat = await connect(target, f"/t/{self.table_id}/socket", cookie, self._heard)
        await until(lambda: seat.latest)
        return seat

    def _heard(self, message: Json) -> None:
        if message["type"] == "problem":
            self.seen.problems.append(message["message"])
        if self._answering is not None:
            if any(seat.latest["turn"] <= self._answering for seat in self.seats):
                return
            now = time.perf_counter()
            self.seen.waits.append(now - self._due)
            self._answering, self._due = None, self._due + self._every if self._every else now
        self._act()

    def _act(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._every is None or self.waiting:
            return
        if (wait := self._due - time.perf_counter()) > 0:
            self._timer = asyncio.get_running_loop().call_later(wait, self._act)
        elif choice := self._choose():
            seat, command = choice
            self._answering = seat.latest["turn"]
            seat.send(command)

    def _choose(self) -> tuple[Seat, Json] | None:
        host = self.seats[0]
        if commitment := host.latest["info"]["commitment"]:
            return host, {"type": "start", "commitment": commitment}
        for seat in self.seats:
            scene = seat.latest["scene"]
            if actions := [e["action"] for e in scene["calls"] + scene["hand"] if e["action"]]:
                action = self.rng.choice(actions)
                return seat, {"type": "play", "turn": seat.latest["turn"], "action": action}
        return None


class ExpertParty(Party):
    """One person against the expert."""

    _turn = 0

    async def gather(self) -> None:
        await self._host({"level": "expert"})
        seat = self.seats[0]
        seat.send({"type": "start", "commitment": seat.latest["info"]["commitment"]})
        await until(lambda: seat.latest["game"] and not seat.latest["preparing"])

    def _heard(self, message: Json) -> None:
        if message.get("turn", 0) > self._turn:
            self._turn = message["turn"]
            self.seen.bot_moves += not self.waiting
        super()._heard(message)


async def seat_all(
    kind: type[Party], targets: Sequence[Target], count: int, first: int = 0
) -> list[Party]:
    parties = [kind(targets, random.Random(first + number)) for number in range(count)]
    doorway = asyncio.Semaphore(50)

    async def enter(party: Party) -> None:
        async with doorway:
            await party.gather()

    await asyncio.gather(*map(enter, parties))
    return parties


async def play_for(seconds: float, parties: Sequence[Party], every: float) -> Observations:
    """Every action that was sent is waited for, so a slow one cannot go uncounted."""
    seen = Observations()
    for party in parties:
        party.play(seen, every)
    await asyncio.sleep(seconds)
    for party in parties:
        party.rest()
    await until(lambda: seen.problems or not any(party.waiting for party in parties))
    if seen.problems or not seen.waits:
        raise LoadError(seen.problems[0] if seen.problems else "no action was due in that time")
    return seen


async def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise LoadError("the server stopped answering")
        await asyncio.sleep(0.005)
