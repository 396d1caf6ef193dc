"""The tables' logs. The unique key (table, sequence) is what orders every move."""

import asyncio
import time
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, text, update
from sqlalchemy.dialects import postgresql, sqlite

from allfours.server.store import history
from allfours.server.store.database import Database
from allfours.server.store.schema import entries, processes, tables
from allfours.server.tables.entries import ENTRY, Entry, Opened
from allfours.server.tables.table import Table

CHANNEL = "allfours"
_PROCESS_LIFE = 10.0
_IDS_AT_ONCE = 500


class Logged(NamedTuple):
    sequence: int
    at: float
    entry: Entry


class _Append(NamedTuple):
    before: Table | None
    entry: Entry
    after: Table
    stored: asyncio.Future[bool]


class Logs:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._waiting: list[_Append] = []
        self._flusher: asyncio.Task[None] | None = None
        dialect = sqlite if database.is_sqlite else postgresql
        self._insert = (
            dialect.insert(entries)
            .on_conflict_do_nothing()
            .returning(entries.c.table_id, entries.c.sequence)
        )

    async def append(self, before: Table | None, entry: Entry, after: Table) -> bool:
        """True once the entry is on disk; False if another took its sequence number first."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(_Append(before, entry, after, stored))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        return bool(await stored)

    async def since(self, table_id: str, sequence: int) -> list[Logged]:
        return await self.database.read(partial(_since, table_id, sequence))

    async def load(self, table_id: str) -> Table | None:
        def replay(connection: Connection) -> Table | None:
            table = None
            for _, at, entry in _since(table_id, 0, connection):
                if isinstance(entry, Opened):
                    table = Table.opened(table_id, entry, at)
                elif table:
                    table = table.after(entry, at)
            return table

        return await self.database.read(replay)

    async def heads(self, table_ids: Sequence[str]) -> dict[str, int]:
        """Each table's last sequence number."""
        last = select(func.max(entries.c.sequence)).where(entries.c.table_id == tables.c.id)
        query = select(tables.c.id, last.scalar_subquery())

        def read(connection: Connection) -> dict[str, int]:
            return {
                table_id: sequence
                for start in range(0, len(table_ids), _IDS_AT_ONCE)
                for table_id, sequence in connection.execute(
                    query.where(tables.c.id.in_(table_ids[start : start + _IDS_AT_ONCE]))
                )
            }

        return await self.database.read(read)

    async def heartbeat(self, process: str) -> set[str]:
        """Say that this process lives, and learn which others do."""

        def beat(connection: Connection) -> set[str]:
            now = time.time()
            mine = update(processes).where(processes.c.id == process).values(seen_at=now)
            if not connection.execute(mine).rowcount:
                connection.execute(insert(processes).values(id=process, seen_at=now))
                connection.execute(delete(processes).where(processes.c.seen_at < now - 3600))
            living = select(processes.c.id).where(processes.c.seen_at > now - _PROCESS_LIFE)
            return set(connection.scalars(living))

        return await self.database.write(beat)

    async def shared_tables_of(self, visitors: Collection[str], most: int) -> list[str]:
        query = select(tables.c.id).where(tables.c.host.in_(visitors), ~tables.c.solo)
        query = query.order_by(tables.c.used_at.desc()).limit(most)
        return await self.database.read(lambda connection: list(connection.scalars(query)))

    async def maybe_idle(self, since: float, most: int) -> list[str]:
        query = select(tables.c.id).where(tables.c.used_at < since).limit(most)
        return await self.database.read(lambda connection: list(connection.scalars(query)))

    async def note_use(self, table_id: str, at: float) -> None:
        change = update(tables).where(tables.c.id == table_id).values(used_at=at)
        await self.database.write(lambda connection: connection.execute(change).close())

    async def forget(self, table_id: str) -> None:
        """Delete a closed table. Its games stay in their players' histories."""

        def remove(connection: Connection) -> None:
            connection.execute(delete(entries).where(entries.c.table_id == table_id))
            connection.execute(delete(tables).where(tables.c.id == table_id))

        await self.database.write(remove)

    async def _flush(self) -> None:
        """Whatever arrives during one commit shares the next, and so its wait for the disk."""
        while batch := self._waiting:
            self._waiting = []
            try:
                results: list[bool] | Exception = await self.database.write(
                    partial(self._write, batch)
                )
            except Exception as error:
                results = error
            for place, each in enumerate(batch):
                if each.stored.done():
                    continue
                if isinstance(results, Exception):
                    each.stored.set_exception(results)
                else:
                    each.stored.set_result(results[place])

    def _write(self, batch: list[_Append], connection: Connection) -> list[bool]:
        # The first claim on each key, in an order that keeps two processes from deadlocking.
        claims = {(each.after.id, each.after.sequence): each for each in reversed(batch)}
        rows = [
            {
                "table_id": key[0],
                "sequence": key[1],
                "at": each.after.at,
                "entry": each.entry.model_dump_json(),
            }
            for key, each in sorted(claims.items(), key=lambda claim: claim[0])
        ]
        won = {tuple(key) for key in connection.execute(self._insert, rows)}
        for table_id, sequence in won:
            before, _, after, _ = claims[table_id, sequence]
            if before is None:
                host, solo = after.company.host, after.company.solo
                connection.execute(
                    insert(tables).values(id=table_id, host=host, solo=solo, used_at=after.at)
                )
            else:
                history.follow(connection, before.contest, after)
        if won and not self.database.is_sqlite:
            connection.execute(
                text(
                    "SELECT pg_notify(:channel, note) FROM unnest(CAST(:notes AS text[])) AS note"
                ),
                {
                    "channel": CHANNEL,
                    "notes": [f"{table_id} {sequence}" for table_id, sequence in won],
                },
            )
        keys = [(each.after.id, each.after.sequence) for each in batch]
        return [key in won and claims[key] is each for key, each in zip(keys, batch, strict=True)]


def _since(table_id: str, sequence: int, connection: Connection) -> list[Logged]:
    query = select(entries.c.sequence, entries.c.at, entries.c.entry).order_by(entries.c.sequence)
    rows = connection.execute(
        query.where(entries.c.table_id == table_id, entries.c.sequence > sequence)
    )
    return [Logged(number, at, ENTRY.validate_json(entry)) for number, at, entry in rows]
