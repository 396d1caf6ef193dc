"""The tables that this process has open, and the round that keeps them true."""

from functools import partial

from allfours.log.errors import StoreError
from allfours.log.registry import Registry
from allfours.present.shared.visit import no_table
from allfours.server.base import metrics
from allfours.server.base.failures import logger, report
from allfours.server.base.runtime import ROUND_EVERY, Runtime
from allfours.server.base.store.glances import Glances
from allfours.server.base.visitors import opened_by
from allfours.server.tables.bot_pool import BotPool
from allfours.server.tables.expiry import expire_unused
from allfours.server.tables.logs import TableLogs
from allfours.table.decisions import uniting
from allfours.table.entries import Visitor
from allfours.table.host import Host
from allfours.table.session import Session

_EXPIRE_EVERY = 600.0
_DAY = 86_400


class TableSessions(Registry[Session]):
    def __init__(self, runtime: Runtime, logs: TableLogs, bots: BotPool) -> None:
        super().__init__(runtime.clock)
        self._runtime, self.logs = runtime, logs
        self._arrivals = Glances(runtime.database)
        self._living: set[str] = set()
        self.host = Host(logs, runtime.clock, bots, report, runtime.process, self._living)
        self._database_failed = False

    def start(self) -> None:
        self._runtime.listeners.append(self.hear)
        self._runtime.every(ROUND_EVERY, self._do_round)
        if life := (self._runtime.settings.expire_days or 0) * _DAY:
            expiring = partial(expire_unused, self.logs, self.get, life)
            self._runtime.every(min(_EXPIRE_EVERY, life + ROUND_EVERY), expiring)

    async def find(self, table_id: str, browser: Visitor) -> tuple[Session, Visitor]:
        """The table, and who that browser is there. Another's game against bots is not found."""
        visitors = await self._arrivals.read(opened_by, browser)
        session = await self.get(table_id)
        if session is None:
            raise no_table()
        if not session.table.permissions.guests and session.table.info.host not in visitors:
            raise no_table()
        while uniting(session.table, visitors):
            await session.submit(partial(uniting, visitors=visitors))
        return session, session.table.identify(visitors)

    async def _load(self, log_id: str) -> Session | None:
        table = await self.logs.load(log_id)
        return Session(self.host, table) if table else None

    async def _do_round(self) -> None:
        self.evict_idle()
        metrics.TABLES.set(len(self.open))
        try:
            self.hear(await self.logs.heads(list(self.open)))
            if any(session.table.permissions.guests for session in self.open.values()):
                self._note_living(await self.logs.heartbeat(self._runtime.process))
        except StoreError:
            self._database_failed = True
            for session in self.open.values():
                session.excuse_outage()
            raise
        else:
            if self._database_failed:
                logger.info("the database is answering again")
            self._database_failed = False
        finally:
            metrics.DATABASE_UP.set(not self._database_failed)

    def _note_living(self, living: set[str]) -> None:
        died = self._living - living
        self._living -= died
        self._living |= living
        for session in self.open.values() if died else ():
            session.look_for_tasks()
