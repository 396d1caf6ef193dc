"""The player's games, settings and progress, in this browser."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from allfours.core.text.record import Record
from allfours.history.days import Try, first_tries
from allfours.history.games import (
    LIVE,
    OPENED,
    PAGE,
    FinishedGame,
    PlayerGame,
    StoredGame,
    news_among,
)
from allfours.history.saved import DAYS, NOTES, Collections, Item, items_of
from allfours.history.saved_file import Archive, Loaded
from allfours.history.statistics import COUNTED, Result
from allfours.log.errors import Refusal, StoreError
from allfours.log.json import Json
from allfours.offline import games, merging
from allfours.offline.games import PLAYER
from allfours.offline.logs import Logs
from allfours.offline.storage import Changes, Storage

_MENDED = "mended/doubles"


class BrowserLibrary:
    def __init__(self, storage: Storage, logs: Logs) -> None:
        self._storage, self._logs = storage, logs

    async def recent(self, page: int, *, live_only: bool = False) -> list[PlayerGame]:
        if not live_only:
            await self._mend_doubles()
        prefix = "live/" if live_only else "by-time/"
        texts = await self._storage.first(prefix, (page + 1) * PAGE + 1, reverse=True)
        rows = map(json.loads, texts[page * PAGE :])
        whole = [await self._game(row["id"]) if row["scores"] else row for row in rows]
        return [games.listed(row) for row in whole if row]

    async def results(self) -> list[Result]:
        await self._mend_doubles()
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
        return StoredGame(game_id, row["record"], row["seat"], row["table_id"], row["outcome"])

    async def keep_opened(self, record: Record) -> str:
        game = FinishedGame.opened(record, time.time())
        if known := games.by_fingerprint(await self._all_games()).get(game.fingerprint):
            return str(known["id"])
        await self._storage.write(games.keeping(game, game_id := game.id_for(PLAYER)))
        return game_id

    async def delete_opened(self, game_id: str) -> None:
        if (row := await self._game(game_id)) and row["outcome"] == OPENED:
            await self._storage.write(games.removing(row))

    async def saved(self, *, whole: bool = False) -> Collections:
        collections: Collections = {}
        rows = await self._storage.first("saved/", whole=whole)
        for _, collection, name, value in _oldest_first(rows):
            collections.setdefault(collection, {})[name] = value
        return collections

    async def tries(self, name: str = "", *, whole: bool = False) -> dict[str, Try]:
        rows = [text async for _, text in self._storage.scan(f"day/{name}", whole=whole)]
        return first_tries(Try.read(*json.loads(text)[2:]) for text in rows)

    async def save(self, items: Sequence[Item]) -> None:
        await self._storage.write(await self._saving(items))

    async def notes_on(self, commitment: str) -> list[Any]:
        rows = await self._storage.first(f'note/"{commitment}/')
        return [value for *_, value in _oldest_first(rows)]

    async def archive(self) -> Archive:
        finished, in_play = [], []
        await self._mend_doubles()
        for row in await self._all_games():
            if row["outcome"] != LIVE:
                finished.append(games.finished(row))
            elif (table := await self._logs.load(row["table_id"])) and table.live:
                in_play.append(merging.packed(table.live, table.info.setup))
            else:
                raise StoreError("a game in play cannot be read")
        finished.sort(key=lambda game: game.at)
        tries = [each.item for each in (await self.tries(whole=True)).values()]
        return Archive(finished, in_play, items_of(await self.saved(whole=True)) + tries)

    async def load(self, archive: Archive) -> Loaded:
        rows, now = await self._all_games(), time.time()
        known = games.by_fingerprint(rows)
        live = [await self._logs.load(row["table_id"]) for row in rows if row["outcome"] == LIVE]
        here = merging.LocalGames(list(filter(None, live)), rows)
        new = [
            here.finishing(game, now) or _bringing(game, known.get(game.fingerprint))
            for game in news_among(archive.games, {key: known[key]["outcome"] for key in known})
        ]
        new += filter(None, [here.receiving(game, now) for game in archive.in_play])
        changes = await self._saving(archive.saved)
        for each in new:
            changes.update(each)
        if not await self._storage.write(changes, or_refuse=True):
            raise Refusal("Another tab changed your games meanwhile. Load the file again.")
        return Loaded(len(new), len(archive.games) + len(archive.in_play) - len(new), left_out=0)

    async def _game(self, game_id: str) -> Json | None:
        row: Json | None = json.loads(await self._storage.get(f"game/{game_id}") or "null")
        return row

    async def _all_games(self) -> list[Json]:
        return [json.loads(text) async for _, text in self._storage.scan("game/", whole=True)]

    async def _mend_doubles(self) -> None:
        """Games were once known by their text, which a deleted opponent's name changes."""
        if await self._storage.get(_MENDED):
            return
        with suppress(StoreError):
            rows = games.best_first(await self._all_games())
            kept = {row["id"] for row in games.by_fingerprint(rows).values()}
            changes = Changes(put={key: None async for key, _ in self._storage.scan("by-record/")})
            for row in rows:
                if row["id"] not in kept and row["table_id"] is None:
                    changes.update(games.removing(row))
            if rows:
                changes.put[_MENDED] = "1"
                await self._storage.write(changes, or_refuse=True)

    async def _saving(self, items: Sequence[Item]) -> Changes:
        changes, now = Changes(), time.time()
        for item in items:
            key = f"saved/{json.dumps(item[:2])}"
            if item.collection == NOTES:
                key = f"note/{json.dumps(item.name)}"
            elif item.collection == DAYS:
                key = f"day/{item.name}"
            if not (item.found and (key in changes.put or await self._storage.get(key))):
                changes.put[key] = json.dumps([item.time(now), *item[:3]])
        return changes


def _bringing(game: FinishedGame, opened: Json | None) -> Changes:
    """It takes the place, and the address, of its record if that was opened earlier."""
    changes = games.removing(opened) if opened else Changes()
    changes.update(games.keeping(game, opened["id"] if opened else game.id_for(PLAYER)))
    return changes


def _oldest_first(rows: list[str]) -> list[list[Any]]:
    return sorted(map(json.loads, rows), key=lambda row: row[0])
