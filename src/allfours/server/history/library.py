"""What the database keeps for one browser and the devices that are joined to it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from allfours.core.text.record import Record
from allfours.history.days import Try
from allfours.history.games import PlayerGame, StoredGame, news_among
from allfours.history.saved import Collections, Item, items_of
from allfours.history.saved_file import Archive, Loaded
from allfours.history.statistics import Result
from allfours.log.errors import Refusal
from allfours.server.base.store.database import Database
from allfours.server.base.visitors import opened_by
from allfours.server.history import saved, stored_games
from allfours.table.entries import Visitor

_P = ParamSpec("_P")
_Result = TypeVar("_Result")
_Work = Callable[Concatenate[Connection, list[Visitor], _P], _Result]
"""It is given the connection, the browser's identities with its own first, and its arguments."""
_GAMES_AT_ONCE = 100
"""In one transaction, for which every table's next move waits."""


class DatabaseLibrary:
    def __init__(self, database: Database, own: Visitor) -> None:
        self._database, self._own = database, own

    async def read(self, work: _Work[_P, _Result], *args: _P.args, **kwargs: _P.kwargs) -> _Result:
        return await self._database.read(
            lambda db: work(db, opened_by(db, self._own), *args, **kwargs)
        )

    async def _read_slowly(self, work: _Work[[], _Result]) -> _Result:
        return await self._database.read_slowly(lambda db: work(db, opened_by(db, self._own)))

    async def write(self, work: _Work[_P, _Result], *args: _P.args, **kwargs: _P.kwargs) -> _Result:
        visitors = await self._database.read(opened_by, self._own)
        try:
            return await self._database.write(work, visitors, *args, **kwargs)
        except ValueError as error:
            raise Refusal(str(error), "oversized") from None

    async def recent(self, page: int, *, live_only: bool = False) -> list[PlayerGame]:
        return await self.read(stored_games.recent, page, live_only=live_only)

    async def results(self) -> list[Result]:
        return await self.read(stored_games.results)

    async def keep_figures(self, results: Sequence[Result]) -> None:
        await self.write(stored_games.keep_figures, results)

    async def judged(self, game_ids: Sequence[str]) -> dict[str, Any]:
        return await self.read(stored_games.judged, game_ids)

    async def keep_judged(self, game_id: str, judged: object) -> None:
        await self.write(stored_games.keep_judged, game_id, judged)

    async def finished_game(self, game_id: str) -> StoredGame | None:
        return await self.read(stored_games.finished_game, game_id)

    async def keep_opened(self, record: Record) -> str:
        return await self.write(stored_games.keep_opened, record)

    async def delete_opened(self, game_id: str) -> None:
        await self.write(stored_games.delete_opened, game_id)

    async def saved(self) -> Collections:
        return await self.read(saved.collections)

    async def tries(self, name: str = "") -> dict[str, Try]:
        return await self.read(saved.tries, name)

    async def save(self, items: Sequence[Item]) -> None:
        await self.write(lambda db, _: saved.keep(db, self._own, items))

    async def notes_on(self, commitment: str) -> list[Any]:
        return await self.read(saved.notes_on, commitment)

    async def archive(self) -> Archive:
        """No game in play leaves the server, since that would tell its cards."""
        games = await self._read_slowly(stored_games.all_finished)
        tries = [each.item for each in (await self.tries()).values()]
        return Archive(games, (), items_of(await self.saved()) + tries)

    async def load(self, archive: Archive) -> Loaded:
        known = await self._read_slowly(stored_games.outcomes)
        new = await asyncio.to_thread(news_among, archive.games, known)
        await self.save(archive.saved)
        for start in range(0, len(new), _GAMES_AT_ONCE):
            some = new[start : start + _GAMES_AT_ONCE]
            await self._database.write(stored_games.keep_finished, self._own, some)
        return Loaded(len(new), len(archive.games) - len(new), left_out=len(archive.in_play))
