"""Text under keys, in the browser's storage or, while that fails, in memory.

A released version of the store never changes its meaning. Version 1 has these keys:

    version                 "1"
    log/TABLE/SEQUENCE      a table's entries (logs.py)
    checkpoint/TABLE        the table as its latest game began (logs.py)
    game/ID                 a game's facts and, once it is over, its record (games.py)
    by-time/TIME/ID         the facts again, for lists
    live/TIME/ID            the same, while it is in play
    mended/doubles          any game that was here twice is now here once (library.py)
    figures/ID              counts from its record, once History has needed them (library.py)
    judged/ID               the coach's judging of the player's part in it (library.py)
    saved/NAME, note/NAME   settings and progress, and notes on deals (library.py)
    day/DATE/GAME           the first try at that day's deals (library.py)
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from allfours.log.errors import StoreError
from allfours.offline.browser import Browser

VERSION = 1
RETRY_AFTER = 5.0
"""Seconds between tries at storing what is only in memory."""
_ROWS_AT_ONCE = 500
_LAST = "\x7f"
_IN_MEMORY = (
    "You can play on, but what you play will be lost when this page is closed or reloaded. "
    "To keep it, use “Save everything” in History."
)
REFUSED = f"This browser will not let the app use its storage. {_IN_MEMORY}"
FULL = f"This browser’s storage is full or not working. {_IN_MEMORY}"
NEWER = f"Your games were stored by a newer version: reload online to get it. {_IN_MEMORY}"
OVERTAKEN = f"Another tab has stored other moves in a game that is open here. {_IN_MEMORY}"


@dataclass
class Changes:
    add: dict[str, str] = field(default_factory=dict)
    """If one of these keys exists, nothing at all is changed."""
    put: dict[str, str | None] = field(default_factory=dict)
    """None deletes."""

    def update(self, later: "Changes") -> None:
        for key in later.add.keys() & self.put.keys():  # It was deleted, and now is back.
            self.put[key] = later.add[key]
        self.add |= {key: value for key, value in later.add.items() if key not in self.put}
        self.put |= later.put

    def __bool__(self) -> bool:
        return bool(self.add or self.put)


class Storage:
    def __init__(self, browser: Browser) -> None:
        self._browser, self._writing = browser, asyncio.Lock()
        self._opened = False
        self._readable = self._writable = True
        self._unstored = Changes()
        self._failed_at = 0.0

    async def get(self, key: str) -> str | None:
        return dict(await self._read(key, key)).get(key)

    async def first(
        self, prefix: str, limit: int = 0, *, reverse: bool = False, whole: bool = False
    ) -> list[str]:
        rows = await self._read(prefix, prefix + _LAST, limit, reverse, whole=whole)
        return [value for _, value in rows]

    async def scan(
        self, prefix: str, start: str = "", *, whole: bool = False
    ) -> AsyncIterator[tuple[str, str]]:
        """In order, a few at a time. With `whole`, failing to read any is a StoreError."""
        low = start or prefix
        while True:
            rows = await self._read(low, prefix + _LAST, _ROWS_AT_ONCE, whole=whole)
            for row in rows:
                yield row
            if len(rows) < _ROWS_AT_ONCE:
                return
            low = rows[-1][0] + " "

    async def write(self, changes: Changes, *, or_refuse: bool = False) -> bool:
        """False if a key to add exists. With `or_refuse`, storage that is full is a StoreError."""
        async with self._writing:
            await self._open()
            if self._unstored and (or_refuse or time.monotonic() >= self._failed_at + RETRY_AFTER):
                await self._store_backlog()
            if not self._unstored and (stored := await self._store(changes)) is not None:
                return stored
            if or_refuse and self._writable:
                raise StoreError("it is full or not working")
            if self._writable and not self._unstored:
                self._browser.warn(FULL)
            for key in changes.add:
                if await self.get(key) is not None:
                    return False
            self._unstored.update(changes)
            return True

    async def _store_backlog(self) -> None:
        stored = await self._store(self._unstored)
        if stored:
            self._unstored = Changes()
            self._browser.warn("")
        elif stored is not None:
            self._stop_writing(OVERTAKEN)

    async def _store(self, changes: Changes) -> bool | None:
        """None if the browser could not."""
        put = {key: value for key, value in changes.put.items() if value is not None}
        gone = [key for key in changes.put if key not in put]
        try:
            # Another tab may have been given a newer release since this one began.
            if self._writable and not await self._is_marked():
                put["version"] = str(VERSION)
            if not self._writable:
                return None
            text = json.dumps({"add": changes.add, "put": put, "delete": gone})
            return bool(await self._browser.write(text))
        except Exception:
            self._failed_at = time.monotonic()
            return None

    async def _open(self) -> None:
        if not self._opened:
            try:
                await self._is_marked()
            except Exception:
                self._readable = False
                self._stop_writing(REFUSED)
            self._opened = True

    async def _is_marked(self) -> bool:
        """Whether the store has a version yet. One that is not ours is left alone from now on."""
        rows = json.loads(await self._browser.read("version", "version", 1, False))
        if rows and rows[0][1] != str(VERSION):
            self._readable = False
            self._stop_writing(NEWER)
        return bool(rows)

    def _stop_writing(self, why: str) -> None:
        self._writable = False
        self._browser.warn(why)

    async def _read(
        self, low: str, high: str, limit: int = 0, reverse: bool = False, *, whole: bool = False
    ) -> list[tuple[str, str]]:
        await self._open()
        unstored = (self._unstored.add | self._unstored.put).items()
        newer = {key: value for key, value in unstored if low <= key <= high}
        rows: dict[str, str | None] = {}
        try:
            if self._readable:
                enough = limit and limit + len(newer)
                rows = dict(json.loads(await self._browser.read(low, high, enough, reverse)))
        except Exception:
            if whole:
                raise StoreError("it cannot be read") from None
            self._browser.warn(FULL)
        rows = self._without_rivals(rows) | newer
        kept = [(key, value) for key, value in rows.items() if value is not None]
        return sorted(kept, reverse=reverse)[: limit or None]

    def _without_rivals(self, rows: dict[str, str | None]) -> dict[str, str | None]:
        """Once a table's moves are only in memory, another tab's moves there do not follow them."""
        parted_at: dict[str, str] = {}
        for key in self._unstored.add:
            if key.startswith("log/"):
                parted_at.setdefault(key.split("/")[1], key)

        def is_rival(key: str) -> bool:
            match key.split("/"):
                case ["log", table, _] if table in parted_at:
                    return key >= parted_at[table]
                case ["checkpoint", table]:
                    return table in parted_at
            return False

        return {key: value for key, value in rows.items() if not is_rival(key)}
