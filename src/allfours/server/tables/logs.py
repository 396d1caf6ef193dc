"""The tables' logs. The unique key (table, sequence) is what orders every move."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from allfours.server.base import metrics
from allfours.server.base.store import notices
from allfours.server.base.store.batching import Batcher
from allfours.server.base.store.database import Database
from allfours.server.base.store.dialects import dialect_insert, rows_with
from allfours.server.base.store.glances import Glances
from allfours.server.base.store.schema import entries, match_tables, members, processes, tables
from allfours.server.tables import membership
from allfours.table.entries import Closed, Entry, Sat, from_text, to_text
from allfours.table.host import Logged
from allfours.table.session import load_table
from allfours.table.state import Table

_PROCESS_LIFE = 10.0
_LINGER = 0.008
"""Seconds. A transaction costs more than the move in it, so a busy server gathers a few."""
_ENTRIES_AT_ONCE = 200
_SINCE = (
    select(entries.c.sequence, entries.c.at, entries.c.entry)
    .where(entries.c.table_id == bindparam("table_id"), entries.c.sequence > bindparam("after"))
    .order_by(entries.c.sequence)
    .limit(_ENTRIES_AT_ONCE)
)


class Unused(NamedTuple):
    table_id: str
    closed: bool
    last_entry_at: float


Step = tuple[Table, Table]
"""A table before and after an entry."""


class _Append(NamedTuple):
    before: Table | None
    entry: Entry
    after: Table


class TableLogs:
    def __init__(
        self, database: Database, followers: Sequence[Callable[[Connection, list[Step]], None]]
    ) -> None:
        """Each follower writes what it makes of the steps, in the transaction that stores them."""
        self.database, self._followers = database, followers
        self.on_commit: Callable[[list[Step]], None] = lambda _: None
        self._writes = Batcher(self._commit, linger=_LINGER)
        self._reads = Glances(database)
        self._insert = (
            dialect_insert(database.engine, entries)
            .on_conflict_do_nothing()
            .returning(entries.c.table_id, entries.c.sequence)
        )

    async def append(self, before: Table | None, entry: Entry, after: Table) -> bool:
        """True once the entry is on disk; False if another took its sequence number first.

        After a StoreError it is not stored, unless that is Unconfirmed: then reading on will tell.
        """
        return await self._writes.submit(_Append(before, entry, after))

    async def since(self, table_id: str, sequence: int) -> AsyncIterator[Logged]:
        """The later entries, read a few at a time so that a long log holds up no other table."""
        while True:
            rows = await self._reads.read(_entries_since, table_id, sequence)
            for sequence, at, entry in rows:
                yield Logged(sequence, at, from_text(entry))
            if len(rows) < _ENTRIES_AT_ONCE:
                return

    async def load(self, table_id: str) -> Table | None:
        return await load_table(self, table_id)

    async def heads(self, table_ids: Sequence[str]) -> dict[str, int]:
        """Each table's last sequence number."""
        last = select(func.max(entries.c.sequence)).where(entries.c.table_id == tables.c.id)
        query = select(tables.c.id, last.scalar_subquery())
        return dict(await self.database.read(rows_with, query, tables.c.id, table_ids))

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

    async def maybe_idle(self, since: float, most: int) -> list[Unused]:
        """Tables where no game has ever begun, and that are not known to have been used since."""
        last = select(entries.c.at).where(entries.c.table_id == tables.c.id)
        last = last.order_by(entries.c.sequence.desc()).limit(1)
        query = select(tables.c.id, tables.c.closed, last.scalar_subquery())
        query = query.where(tables.c.last_game_id.is_(None), tables.c.used_at < since)
        query = query.where(tables.c.id.not_in(select(match_tables.c.table_id)))
        query = query.order_by(tables.c.used_at).limit(most)
        return await self.database.read(lambda db: [Unused(*row) for row in db.execute(query)])

    async def note_use(self, table_id: str, at: float) -> None:
        change = update(tables).where(tables.c.id == table_id).values(used_at=at)
        await self.database.write(lambda connection: connection.execute(change).close())

    async def _commit(self, batch: list[_Append]) -> list[bool]:
        began = time.perf_counter()
        winners = await self.database.write(self._write, batch)
        metrics.COMMITS.observe(time.perf_counter() - began)
        for kind, count in Counter(each.entry.kind for each in winners).items():
            metrics.ENTRIES.labels(kind).inc(count)
        self.on_commit(_steps(winners))
        won = set(map(id, winners))
        return [id(each) in won for each in batch]

    def _write(self, connection: Connection, batch: list[_Append]) -> list[_Append]:
        # The first claim on each key, in an order that keeps two processes from deadlocking.
        claims = {(each.after.id, each.after.sequence): each for each in reversed(batch)}
        rows = [
            {
                "table_id": key[0],
                "sequence": key[1],
                "at": claims[key].after.at,
                "entry": to_text(claims[key].entry),
            }
            for key in sorted(claims)
        ]
        winners = [claims[key[0], key[1]] for key in connection.execute(self._insert, rows).all()]
        for before, entry, after in winners:
            if before is None:
                host, solo = after.info.host, after.info.solo
                row = {"id": after.id, "host": host, "solo": solo, "used_at": after.at}
                connection.execute(insert(tables), row)
                if not solo:
                    membership.add(connection, host, after.id)
            elif type(entry) is Sat:
                membership.add(connection, entry.visitor, after.id)
            elif type(entry) is Closed:
                closing = update(tables).where(tables.c.id == after.id)
                connection.execute(closing.values(closed=True, used_at=after.at))
            if before and before.info.title != after.info.title:
                naming = update(tables).where(tables.c.id == after.id)
                connection.execute(naming.values(title=after.info.title))
        steps = _steps(winners)
        for follow in self._followers:
            follow(connection, steps)
        notices.send(connection, {each.after.id: each.after.sequence for each in winners})
        return winners


def _entries_since(connection: Connection, table_id: str, sequence: int) -> Sequence[Any]:
    return connection.execute(_SINCE, {"table_id": table_id, "after": sequence}).all()


def delete_table(connection: Connection, table_id: str) -> None:
    connection.execute(delete(entries).where(entries.c.table_id == table_id))
    connection.execute(delete(members).where(members.c.table_id == table_id))
    connection.execute(delete(tables).where(tables.c.id == table_id))


def _steps(stored: list[_Append]) -> list[Step]:
    return [(before, after) for before, _, after in stored if before]
