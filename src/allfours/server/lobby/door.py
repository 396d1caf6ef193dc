"""Who may be among strangers. A ban reaches every process, and its open sockets, in a second."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection

from allfours.server.live.hub import Hub, every
from allfours.server.store import keys, moderation, pairings
from allfours.table import entries as log
from allfours.table.among_strangers import is_gathering, is_listed
from allfours.table.entries import Visitor
from allfours.table.errors import Refusal
from allfours.table.session import Session
from allfours.table.state import Table

_CHECK_EVERY = 1.0


def _banned() -> Refusal:
    return Refusal(
        "This server’s host has banned you from playing with strangers. "
        "You can still play bots and friends.",
        "missing",
    )


def standing(connection: Connection, visitor: Visitor) -> tuple[list[Visitor], set[Visitor]]:
    """A person's identities, and whom blocks keep from them. Refuses one who is banned."""
    identities = keys.identities(connection, visitor)
    if moderation.any_banned(connection, identities):
        raise _banned()
    return identities, moderation.kept_from(connection, identities)


class Door:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._banned: set[Visitor] = set()
        self._changed = asyncio.Event()

    def start(self) -> None:
        self._hub.clock.spawn(every(_CHECK_EVERY, self._enforce))

    async def until_banned(
        self, identities: Sequence[Visitor], is_among_strangers: Callable[[], object] = lambda: True
    ) -> None:
        """It ends only by raising. The store has the last word, as a ban may just have gone."""
        asking = partial(moderation.any_banned, visitors=identities)
        while True:
            changed = self._changed
            suspect = is_among_strangers() and not self._banned.isdisjoint(identities)
            if suspect and await self._hub.database.read(asking):
                raise _banned()
            await changed.wait()

    async def while_welcome(self, session: Session, visitor: Visitor) -> None:
        """For as long as a socket at any table may stay open."""
        await self.until_banned([visitor], lambda: session.table.company.strangers)

    async def admit(self, table: Table, visitor: Visitor) -> None:
        """Refuses someone who may not take a seat at this table, or list it."""

        def check(connection: Connection) -> None:
            identities, kept_from = standing(connection, visitor)
            if not kept_from.isdisjoint(table.company.seats):
                raise Refusal("There is no seat for you at this table.")
            if pairings.tables_of(connection, identities):
                raise Refusal("Others are waiting for you in another game. Finish that first.")

        await self._hub.database.read(check)

    async def _enforce(self) -> None:
        banned = await self._hub.database.read(moderation.banned)
        if banned != self._banned:
            changed, self._changed, self._banned = self._changed, asyncio.Event(), banned
            changed.set()
        for session in list(self._hub.sessions.values()) if banned else ():
            if _removal(banned, session.table):
                await session.submit(partial(_removal, banned))


def _removal(banned: set[Visitor], table: Table) -> log.Entry | None:
    company = table.company
    if company.strangers is None or company.closed:
        return None
    if company.host in banned and is_listed(table):
        return log.Listed(listed=False)
    seats = (seat for seat, who in enumerate(company.seats) if who in banned)
    seat = next(seats, None) if table.live or is_gathering(table) else None
    return None if seat is None else log.Freed(seat)
