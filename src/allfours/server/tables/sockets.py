"""A browser's connection to a table."""

from functools import partial
from typing import Protocol

from sqlalchemy import Connection

from allfours.present.table.viewer import TableViewer
from allfours.server.base import limits
from allfours.server.base.sockets import COMMANDS, Socket
from allfours.server.base.visitors import identities
from allfours.server.tables.sessions import TableSessions
from allfours.table.commands import Command
from allfours.table.entries import Visitor
from allfours.table.session import Session
from allfours.table.state import Table

_Borrowed = tuple[Session, Visitor, Visitor]
"""A table, a browser, and the other visitor that it is there by way of a device link."""


class AdmissionPolicy(Protocol):
    """Who may be at a table among strangers. Both raise a Refusal."""

    async def admit_socket(self, socket: Socket, session: Session, visitor: Visitor) -> None: ...

    async def admit_to_seat(self, table: Table, visitor: Visitor, address: str) -> None: ...


async def serve_table(policy: AdmissionPolicy | None, socket: Socket, table_id: str) -> None:
    browser = socket.client.browser
    find = partial(socket.runtime.service(TableSessions).find, table_id, browser)
    session, visitor = await find()
    if visitor != browser:
        socket.end_if_revoked(_no_longer_linked, (session, browser, visitor))
    await session.join(viewer := TableViewer(visitor, socket.send))
    socket.held.callback(session.leave, viewer)
    if policy and session.table.permissions.guests:
        await policy.admit_socket(socket, session, visitor)

    async def sit(command: Command) -> None:
        """If another of this person's devices has a seat, connecting again shares it."""
        if policy and session.table.permissions.moderated:
            await policy.admit_to_seat(session.table, visitor, socket.client.address)
        if (await find())[1] == visitor:
            await session.obey(visitor, command)
        if (await find())[1] != visitor:  # They may both have sat at once.
            socket.end()

    async def obey(command: Command) -> None:
        _pay_for(command, session, socket)
        if command.type in ("sit", "ask-in"):
            await sit(command)
        elif command.type != "ping":
            await session.obey(visitor, command)

    await socket.answer_all(COMMANDS, obey)


def _no_longer_linked(connection: Connection, watched: set[_Borrowed]) -> dict[_Borrowed, None]:
    """A seat that came by a device link is lost when the devices are parted."""
    return {
        (session, browser, visitor): None
        for session, browser, visitor in watched
        if session.table.identify(identities(connection, browser)) != visitor
    }


def _pay_for(command: Command, session: Session, socket: Socket) -> None:
    if command.type in ("say", "name", "mute", "unmute", "face", "title", "ask-in"):
        socket.spend(limits.CHAT)
    elif command.type in ("play", "claim", "play-out", "start") and session.table.has_bots:
        socket.spend(limits.THINKING, 0)
        session.charge = partial(socket.runtime.limits.charge, socket.client, limits.THINKING)
