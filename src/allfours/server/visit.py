"""One request to the server, as its routes and those that every host shares see it."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import lru_cache
from typing import TypeVar

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from starlette.requests import ClientDisconnect

from allfours.analysis.review import DealReview
from allfours.history.days import Try
from allfours.history.games import SharedTable
from allfours.history.saved import Snapshot
from allfours.log.json import Json
from allfours.present.shared.qr import qr_code
from allfours.present.shared.replies import Answer, GoTo, Page
from allfours.present.shared.routing import integer
from allfours.present.shared.visit import Cost, Visit, too_much
from allfours.server.base import limits
from allfours.server.base.guard import replace_cookie, require_cookie
from allfours.server.base.limits import Allowance
from allfours.server.base.runtime import runtime_of
from allfours.server.base.settings import is_loopback
from allfours.server.base.visitors import account_of, opened_by
from allfours.server.base.worker_pool import MAX_WAITING
from allfours.server.history import saved, stored_games
from allfours.server.history.library import DatabaseLibrary
from allfours.server.tables import membership
from allfours.server.tables.sessions import TableSessions
from allfours.table.entries import Visitor
from allfours.table.session import Session
from allfours.table.setup import Setup

_Result = TypeVar("_Result")
_ALLOWANCES: dict[Cost, Allowance] = {
    "tables": limits.TABLES,
    "records": limits.RECORDS,
    "saving": limits.SAVING,
    "archives": limits.ARCHIVES,
}


class ServerVisit(Visit):
    library: DatabaseLibrary

    def __init__(self, request: Request) -> None:
        self.request, self.runtime = request, runtime_of(request)
        self.database, self.settings = self.runtime.database, self.runtime.settings
        self.tables = self.runtime.service(TableSessions)
        self.host = self.tables.host
        self.query: Mapping[str, str] = request.query_params
        self.held = ExitStack()
        """What this request keeps others from, until it is answered."""
        self.page_headers: dict[str, str] = {}
        """Any that a page needs in place of the guard's."""
        self._identify()

    def _identify(self) -> None:
        self.client: limits.Client = self.request.state.client
        self.visitor = self.client.browser
        self.library = DatabaseLibrary(self.database, self.visitor)

    @property
    def friends(self) -> "ServerFriends":
        return ServerFriends(self)

    def become_new_guest(self) -> None:
        replace_cookie(self.request)
        self._identify()

    async def identities(self) -> list[Visitor]:
        return await self.database.read(opened_by, self.visitor)

    async def body(self, most: int, cost: Cost | Allowance | None = None) -> str:
        require_cookie(self.request)
        announced = integer(self.request.headers.get("content-length", str(most)))
        if min(announced, most) > limits.LARGE_BODY:
            self.held.enter_context(self.runtime.limits.large_body())
        body = bytearray()
        try:
            async with asyncio.timeout(limits.LARGE_BODY_WITHIN):
                async for chunk in self.request.stream():
                    body += chunk
                    if len(body) > most:
                        raise too_much(most)
                    if cost:
                        self.spend(cost, len(chunk))
        except TimeoutError:
            raise ClientDisconnect from None
        return body.decode(errors="replace")

    def spend(self, cost: Cost | Allowance, amount: int = 1) -> None:
        allowance = cost if isinstance(cost, Allowance) else _ALLOWANCES[cost]
        self.runtime.limits.spend(self.client, allowance, amount)

    async def table(self, table_id: str) -> tuple[Session, Visitor]:
        require_cookie(self.request)
        return await self.tables.find(table_id, self.visitor)

    async def give_up_second_seats(self) -> None:
        """After a joining: two devices that had each sat down at one table are now one person."""
        for table_id in await self.library.read(membership.tables_of_several):
            await self.table(table_id)

    async def aside(self, work: Callable[[], _Result]) -> _Result:
        return await asyncio.to_thread(work)

    async def compute(self, job: Callable[[], _Result]) -> _Result:
        return await self.runtime.page_pool.compute(job)

    async def search(self, job: Callable[[], _Result]) -> _Result:
        return await self.runtime.coach_pool.run(self.client, job)

    @staticmethod
    @lru_cache(maxsize=MAX_WAITING + 8)
    def reviewed(game_id: str) -> dict[tuple[int, int], DealReview]:
        return {}

    def shared_url(self) -> str | None:
        """The address to give other devices, or None if they cannot reach this server."""
        url = self.request.url
        if self.settings.public_url is None and not is_loopback(url.hostname or ""):
            return f"{url.scheme}://{url.netloc}"
        return self.settings.shared_url()

    def link(self, path: str) -> str:
        return (self.shared_url() or str(self.request.base_url).rstrip("/")) + path

    def link_to_share(self, path: str) -> Json:
        """What a page needs to show it."""
        link = self.link(path)
        return {"link": link, "qr": qr_code(link), "reachable": self.shared_url() is not None}

    async def respond(self, answer: Answer) -> Response:
        async def saved_now() -> Snapshot:
            return time.time(), await self.library.saved()

        if isinstance(answer, Page):
            return HTMLResponse(await answer.html(saved_now), answer.status, self.page_headers)
        if isinstance(answer, GoTo):
            answer = answer.reply(self.request.headers.get("accept"))
        return Response(answer.body, answer.status, answer.headers)


class InLiveGame(Exception):
    """The visitor has a seat in a live game with other people, at this table."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id


class ServerFriends:
    def __init__(self, visit: ServerVisit) -> None:
        self._visit, self.has_lobby = visit, visit.settings.lobby

    async def tables(self, page: int) -> list[SharedTable]:
        return await self._visit.library.read(membership.tables_of, page)

    async def empty_table(self, setup: Setup) -> str | None:
        for table_id in await self._visit.library.read(membership.empty_tables):
            table = await self._visit.tables.logs.load(table_id)
            if table and table.permissions.configure and table.info.setup == setup.settled():
                return table_id
        return None

    async def everyones_tries(self, name: str) -> list[Try]:
        return await self._visit.database.read_slowly(lambda db: saved.everyones_tries(db, name))

    async def other_devices(self) -> int:
        return len(await self._visit.identities()) - 1

    async def has_account(self) -> bool:
        return await self._visit.database.read(account_of, self._visit.visitor) is not None

    async def require_no_live_game(self) -> None:
        visitors = await self._visit.identities()
        for table_id in await self._visit.database.read(stored_games.live_with_others, visitors):
            if session := await self._visit.tables.get(table_id):
                await session.catch_up()
                table = session.table
                if table.live and any(visitor in table.info.seats for visitor in visitors):
                    raise InLiveGame(table_id)

    def address(self) -> str | None:
        return self._visit.shared_url()

    def invitation(self, table_id: str) -> Json:
        return self._visit.link_to_share(f"/t/{table_id}")
