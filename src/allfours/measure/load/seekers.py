"""A crowd in the lobby, who all look at once, and then go to their tables as pages do."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import Sequence

from allfours.measure.load.crowd import Json, Seat, connect, until
from allfours.measure.load.target import LoadError, Target, home_of

_CONNECTING_AT_ONCE = 50


class Seeker:
    def __init__(self, target: Target) -> None:
        self.target, self._cookie = target, secrets.token_urlsafe(32)
        self.looked_at = self.seated_at = self.dealt_at = 0.0
        self.address = self.problem = ""
        self._welcomed = False
        self._page: Seat

    async def enter(self) -> None:
        self._page = await connect(self.target, "/lobby/socket", self._cookie, self._heard)
        await until(lambda: self._welcomed or self.problem)

    def look(self) -> None:
        self.looked_at = time.perf_counter()
        self._page.send({"type": "look"})

    async def go_to_table(self, targets: Sequence[Target]) -> None:
        self.leave()
        home = home_of(self.address.removeprefix("/t/"), targets)
        self._page = await connect(home, f"{self.address}/socket", self._cookie, self._heard)
        await until(lambda: self._page.latest or self.problem)
        if commitment := self._page.latest.get("info", {}).get("commitment"):
            contribution = {"commitment": commitment, "contribution": secrets.token_hex(16)}
            self._page.send({"type": "contribute", **contribution})

    def leave(self) -> None:
        self._page.transport.abort()

    def _heard(self, message: Json) -> None:
        if message["type"] == "welcome":
            self._welcomed = True
        elif message["type"] == "found":
            self.seated_at, self.address = time.perf_counter(), message["address"]
        elif message["type"] == "problem" and message["code"] != "stale":
            self.problem = message["message"]
        elif message["type"] == "table" and message["game"]:
            self.dealt_at = self.dealt_at or time.perf_counter()
        elif message["type"] == "table" and message["info"]["closed"]:
            self.problem = "a table closed before both players had reached it"


async def look_at_once(targets: Sequence[Target], people: int) -> tuple[list[float], float]:
    """Each one's wait for a seat once a match existed, and the seconds until all were dealt in.

    A match exists as soon as an even number have looked, whoever is then paired with whom.
    """
    crowd = [Seeker(targets[number % len(targets)]) for number in range(people + people % 2)]
    connecting = asyncio.Semaphore(_CONNECTING_AT_ONCE)

    async def connect_in_turn(seeker: Seeker) -> None:
        async with connecting:
            await (seeker.go_to_table(targets) if seeker.address else seeker.enter())

    def require_no_problem() -> None:
        if problem := next((seeker.problem for seeker in crowd if seeker.problem), None):
            raise LoadError(problem)

    await asyncio.gather(*map(connect_in_turn, crowd))
    require_no_problem()
    for seeker in crowd:
        seeker.look()
    await until(lambda: all(seeker.address or seeker.problem for seeker in crowd))
    require_no_problem()
    tables: defaultdict[str, list[Seeker]] = defaultdict(list)
    for seeker in crowd:
        tables[seeker.address].append(seeker)
    if any(len(pair) != 2 for pair in tables.values()):
        raise LoadError("the lobby did not seat two at every table")
    await asyncio.gather(*(connect_in_turn(seeker) for pair in tables.values() for seeker in pair))
    await until(lambda: all(seeker.dealt_at or seeker.problem for seeker in crowd))
    require_no_problem()
    for seeker in crowd:
        seeker.leave()
    waits = [seeker.seated_at - crowd[number | 1].looked_at for number, seeker in enumerate(crowd)]
    return waits, max(seeker.dealt_at for seeker in crowd) - crowd[0].looked_at
