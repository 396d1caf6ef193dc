"""Who may be among strangers. A ban reaches every process, and its open sockets, in a second."""

import asyncio
import math
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from allfours.log.errors import Refusal
from allfours.server.base.runtime import Runtime
from allfours.server.base.sockets import Socket
from allfours.server.base.store.glances import Glances
from allfours.server.base.visitors import identities, opened_by
from allfours.server.lobby import addresses, moderation, pairings
from allfours.server.tables.sessions import TableSessions
from allfours.table import entries as log
from allfours.table.among_strangers import is_gathering, is_listed
from allfours.table.entries import Visitor
from allfours.table.session import Session
from allfours.table.state import Table

_UNSEAT_EVERY = 1.0
_FORGET_EVERY = 3600.0


class Admitted(NamedTuple):
    identities: tuple[Visitor, ...]
    address: str
    """As it is stored."""
    kept_from: set[Visitor]
    """By a block, whichever of the two made it."""


class _Presence(NamedTuple):
    named: tuple[str, ...]
    """The visitors and addresses whose ban would end it."""
    session: Session | None = None
    """None in the lobby itself. A table may be listed there after a socket has opened."""


class Admission:
    def __init__(self, runtime: Runtime, tables: TableSessions) -> None:
        self._runtime, self._database, self._tables = runtime, runtime.database, tables
        self._arrivals = Glances(runtime.database)
        self._key, self._asking_for_key = "", asyncio.Lock()

    def start(self) -> None:
        self._runtime.every(_UNSEAT_EVERY, self._unseat_banned)
        self._runtime.every(_FORGET_EVERY, partial(self._database.write, addresses.forget_old))

    async def admit_to_lobby(self, socket: Socket) -> Admitted:
        address = await self._hashed(socket.client.address)
        admitted = await self._arrivals.read(
            lambda db: _admitted(db, opened_by(db, socket.client.browser), address)
        )
        socket.end_if_revoked(_banned, _Presence((*admitted.identities, address)))
        return admitted

    async def admit_socket(self, socket: Socket, session: Session, visitor: Visitor) -> None:
        """An address's ban ends no game."""
        socket.end_if_revoked(_banned, _Presence((visitor,), session))
        if session.table.permissions.moderated:
            await self._arrivals.read(_require_no_ban, [visitor])

    async def admit_to_seat(self, table: Table, visitor: Visitor, address: str) -> None:
        """Refuses someone who may not take a seat at this table, or list it."""
        hashed = await self._hashed(address)

        def check(connection: Connection) -> None:
            admitted = _admitted(connection, identities(connection, visitor), hashed)
            if not admitted.kept_from.isdisjoint(table.info.seats):
                raise Refusal("There is no seat for you at this table.")
            if pairings.tables_of(connection, admitted.identities):
                raise Refusal("Others are waiting for you in another game. Finish that first.")
            addresses.note(connection, {visitor: hashed})

        await self._database.write(check)

    async def _hashed(self, address: str) -> str:
        async with self._asking_for_key:
            self._key = self._key or await self._database.write(addresses.key)
        return addresses.hashed(self._key, address)

    async def _unseat_banned(self) -> None:
        banned = await self._database.read(moderation.banned)
        for session in list(self._tables.open.values()) if banned else ():
            if _removal(banned, session.table):
                await session.submit(partial(_removal, banned))


def _admitted(connection: Connection, visitors: list[Visitor], address: str) -> Admitted:
    _require_no_ban(connection, [*visitors, address])
    return Admitted(tuple(visitors), address, moderation.kept_from(connection, visitors))


def _require_no_ban(connection: Connection, named: Sequence[str]) -> None:
    if until := moderation.banned_until(connection, named):
        raise _ban(until)


def _ban(until: float) -> Refusal:
    whom, when = "you", ""
    if until < math.inf:
        whom, when = "your network", f" until {datetime.fromtimestamp(until, UTC).date()}"
    return Refusal(
        f"This server’s host has banned {whom} from playing with strangers{when}. "
        "You can still play bots and friends.",
        "missing",
    )


def _banned(connection: Connection, watched: set[_Presence]) -> dict[_Presence, Refusal]:
    banned = moderation.banned(connection)
    return {
        each: _ban(until)
        for each in watched
        if not banned.isdisjoint(each.named)
        and (each.session is None or each.session.table.permissions.moderated)
        and (until := moderation.banned_until(connection, each.named))
    }


def _removal(banned: set[Visitor], table: Table) -> log.Entry | None:
    info = table.info
    if info.closed or not table.permissions.moderated:
        return None
    if info.host in banned and is_listed(table):
        return log.Listed(listed=False)
    seats = (seat for seat, who in enumerate(info.seats) if who in banned)
    seat = next(seats, None) if table.live or is_gathering(table) else None
    return None if seat is None else log.Freed(seat)
