"""The tables that this process is serving, and the rounds that keep them true."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from allfours.server.failures import report
from allfours.server.limits import Limits
from allfours.server.room import Room
from allfours.server.settings import Settings
from allfours.server.store import notices
from allfours.server.store.database import Database
from allfours.server.store.logs import Logs
from allfours.server.tables import entries as log
from allfours.server.tables.decisions import new_id, new_secret
from allfours.server.tables.entries import Visitor
from allfours.server.tables.setup import Setup
from allfours.server.tables.table import Table
from allfours.server.thinking import Thinkers

ROUND_EVERY = 2.0
EXPIRE_EVERY = 600.0
_DAY = 86_400


class Hub:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings, self.database = settings, database
        self.logs = Logs(database)
        self.limits = Limits(settings.per_address)
        self.thinkers = Thinkers()
        self.process = new_id()
        self.living: set[str] = set()
        self.rooms: dict[str, Room] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def open_table(self, host: Visitor, setup: Setup, *, solo: bool) -> str:
        entry = log.Opened(host=host, solo=solo, setup=setup.settled(), secret=new_secret())
        table = Table.opened(new_id(), entry, time.time())
        await self.logs.append(None, entry, table)
        return table.id

    async def room(self, table_id: str) -> Room | None:
        """Use it before the next `await`, or a round may put it away as idle."""
        if table_id not in self.rooms:
            if not table_id.isalnum() or (table := await self.logs.load(table_id)) is None:
                return None
            return self.rooms.setdefault(table_id, Room(self, table))
        return self.rooms[table_id]

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                report("background work failed", error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        stop = threading.Event()
        self.spawn(_every(ROUND_EVERY, self.do_round))
        if self.settings.expire_days:
            self.spawn(_every(EXPIRE_EVERY, partial(self.expire, self.settings.expire_days * _DAY)))
        if not self.database.is_sqlite:
            loop = asyncio.get_running_loop()

            def heard(table_id: str, sequence: int) -> None:
                loop.call_soon_threadsafe(self._heard, table_id, sequence)

            self.spawn(asyncio.to_thread(notices.listen, self.database, stop, heard))
        try:
            yield
        finally:
            stop.set()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            self.thinkers.close()

    async def do_round(self) -> None:
        """Heal what a lost notification or a dead process left behind, and put idle rooms away."""
        self.limits.tidy()
        self.rooms = {table_id: room for table_id, room in self.rooms.items() if not room.idle}
        if not self.rooms:
            return
        for table_id, sequence in (await self.logs.heads(list(self.rooms))).items():
            self._heard(table_id, sequence)
        if any(not room.table.company.solo for room in self.rooms.values()):
            living = await self.logs.heartbeat(self.process)
            died = self.living - living
            self.living -= died
            self.living |= living
            for room in self.rooms.values() if died else ():
                room.look_for_chores()

    async def expire(self, seconds: float) -> None:
        """Close tables unused for so long, and delete those closed for as long again.

        Closing abandons any game in play, which then goes to its players' histories.
        """
        since = time.time() - seconds

        def closing(table: Table) -> log.Closed | None:
            return log.Closed() if table.at < since and not table.company.closed else None

        while table_ids := await self.logs.maybe_idle(since, most=100):
            for table_id in table_ids:
                table = await self.logs.load(table_id)
                if table is None or (table.company.closed and table.at < since):
                    await self.logs.forget(table_id)
                else:
                    room = self.rooms.get(table_id) or Room(self, table)
                    await room.catch_up(table.sequence)
                    await room.submit(closing)
                    await self.logs.note_use(table_id, room.table.at)

    def _heard(self, table_id: str, sequence: int) -> None:
        room = self.rooms.get(table_id)
        if room and sequence > room.table.sequence:
            self.spawn(room.catch_up(sequence))


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await work()
        except Exception as error:
            report("a round of upkeep failed", error)
        await asyncio.sleep(seconds)
