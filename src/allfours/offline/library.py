"""The player's games, settings and progress, in this browser."""

import json
import time
from collections.abc import Sequence
from typing import Any

from allfours.core.text.record import Record
from allfours.offline import carrying, games
from allfours.offline.games import PLAYER
from allfours.offline.logs import Logs
from allfours.offline.storage import Changes, Storage
from allfours.present.archive import Archive, GameInPlay, Loaded, items_of
from allfours.present.history import (
    LIVE,
    OPENED,
    PAGE,
    FinishedGame,
    PlayerGame,
    StoredGame,
)
from allfours.present.json import Json
from allfours.present.saved import NOTES, Collections, Item
from allfours.present.statistics import COUNTED, Result
from allfours.table.errors import Refusal, StoreError
from allfours.table.state import Table


class BrowserLibrary:
    def __init__(self, storage: Storage, logs: Logs) -> None:
        self._storage, self._logs = storage, logs

    async def recent(self, page: int, *, live_only: bool = False) -> list[PlayerGame]:
        prefix = "live/" if live_only else "by-time/"
        rows = await self._storage.first(prefix, (page + 1) * PAGE + 1, reverse=True)
        return list(map(games.listed, rows[page * PAGE :]))

    async def results(self) -> list[Result]:
        figures = {key.split("/")[-1]: text async for key, text in self._storage.scan("figures/")}
        listed = self._storage.scan("by-time/")
        every = [games.result(text, figures.get(key.split("/")[-1])) async for key, text in listed]
        return [result for result in every if result.outcome in COUNTED]

    async def keep_figures(self, results: Sequence[Result]) -> None:
        kept = Changes(put={f"figures/{each.id}": json.dumps(each.figures) for each in results})
        await self._storage.write(kept)

    async def judged(self, game_ids: Sequence[str]) -> dict[str, Any]:
        kept = {name: await self._storage.get(f"judged/{name}") for name in game_ids}
        return {name: json.loads(text) for name, text in kept.items() if text}

    async def keep_judged(self, game_id: str, judged: object) -> None:
        await self._storage.write(Changes(put={f"judged/{game_id}": json.dumps(judged)}))

    async def finished_game(self, game_id: str) -> StoredGame | None:
        row = await self._game(game_id)
        if row is None or row["outcome"] == LIVE:
            return None
        return StoredGame(game_id, row["record"], row["seat"], row["table_id"])

    async def keep_opened(self, record: Record) -> str:
        game = FinishedGame.opened(record, time.time())
        await self._storage.write(_bringing(game))
        return await self._storage.get(games.record_key(game)) or game.id_for(PLAYER)

    async def delete_opened(self, game_id: str) -> None:
        if (row := await self._game(game_id)) and row["outcome"] == OPENED:
            keys = games.keeping(games.finished(row), game_id).put
            await self._storage.write(Changes(put=dict.fromkeys(keys)))

    async def saved(self, *, whole: bool = False) -> Collections:
        collections: Collections = {}
        rows = await self._storage.first("saved/", whole=whole)
        for _, collection, name, value in _oldest_first(rows):
            collections.setdefault(collection, {})[name] = value
        return collections

    async def save(self, items: Sequence[Item]) -> None:
        await self._storage.write(await self._saving(items))

    async def notes_on(self, commitment: str) -> list[Any]:
        rows = await self._storage.first(f'note/"{commitment}/')
        return [value for *_, value in _oldest_first(rows)]

    async def archive(self) -> Archive:
        finished, in_play = [], []
        async for _, text in self._storage.scan("game/", whole=True):
            row = json.loads(text)
            if row["outcome"] != LIVE:
                finished.append(games.finished(row))
            elif (table := await self._logs.load(row["table_id"])) and table.live:
                in_play.append(carrying.packed(table.live, table.company.setup))
            else:
                raise StoreError("a game in play cannot be read")
        finished.sort(key=lambda game: game.at)
        return Archive(finished, in_play, items_of(await self.saved(whole=True)))

    async def load(self, archive: Archive) -> Loaded:
        known = {key async for key, _ in self._storage.scan("by-record/", whole=True)}
        rows = map(json.loads, await self._storage.first("live/"))
        tables = list(filter(None, [await self._logs.load(row["table_id"]) for row in rows]))
        unknown = [game for game in archive.games if games.record_key(game) not in known]
        new = [_finishing(tables, game) or _bringing(game) for game in unknown]
        new += filter(None, [await self._arrival(game) for game in archive.in_play])
        changes = await self._saving(archive.saved)
        for each in new:
            changes.update(each)
        if not await self._storage.write(changes, or_refuse=True):
            raise Refusal("Another tab changed your games meanwhile. Load the file again.")
        return Loaded(len(new), len(archive.games) + len(archive.in_play) - len(new), left_out=0)

    async def _game(self, game_id: str) -> Json | None:
        row: Json | None = json.loads(await self._storage.get(f"game/{game_id}") or "null")
        return row

    async def _arrival(self, game: GameInPlay) -> Changes:
        if (row := await self._game(game.id)) is None:
            # A newer file may have brought it already, finished and under its record's id.
            rows = self._storage.scan("game/", whole=True)
            is_over = any([game.secret in text async for _, text in rows])
            return Changes() if is_over else carrying.at_new_table(game)
        table = await self._logs.load(row["table_id"]) if row["outcome"] == LIVE else None
        return carrying.carried_further(table, game, time.time()) if table else Changes()

    async def _saving(self, items: Sequence[Item]) -> Changes:
        changes, now = Changes(), time.time()
        for item in items:
            key = f"saved/{json.dumps(item[:2])}"
            if item.collection == NOTES:
                key = f"note/{json.dumps(item.name)}"
            if not (item.found and (key in changes.put or await self._storage.get(key))):
                changes.put[key] = json.dumps([item.time(now), *item[:3]])
        return changes


def _finishing(tables: list[Table], game: FinishedGame) -> Changes | None:
    endings = (carrying.finished_elsewhere(table, game, time.time()) for table in tables)
    return next(filter(None, endings), None)


def _bringing(game: FinishedGame) -> Changes:
    """Nothing is written if that record is here already."""
    game_id = game.id_for(PLAYER)
    changes = games.keeping(game, game_id)
    del changes.put[games.record_key(game)]
    changes.add[games.record_key(game)] = game_id
    return changes


def _oldest_first(rows: list[str]) -> list[list[Any]]:
    return sorted(map(json.loads, rows), key=lambda row: row[0])
