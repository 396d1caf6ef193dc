"""Opens a database and brings it up to date, or says why not and leaves it untouched."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import platformdirs
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from allfours.log.errors import StoreError, Unconfirmed
from allfours.server.base import garbage
from allfours.server.base.store import engines, revisions
from allfours.server.base.store.engines import LOCK_WAIT

_P = ParamSpec("_P")
_Result = TypeVar("_Result")
Work = Callable[Concatenate[Connection, _P], _Result]
"""One transaction. It is given the connection, and then its own arguments."""
PATIENCE = LOCK_WAIT + 1
"""Seconds until a player is told that the database is not answering."""
_SLOW_PATIENCE = 120
_SILENT = "it is not answering"
_DAMAGED = "it is damaged"
_DAMAGE = {
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_CORRUPT_INDEX": _DAMAGED,
    "SQLITE_IOERR_SHORT_READ": _DAMAGED,
    "SQLITE_NOTADB": f"{_DAMAGED}, or the file is not a database",
    "42P01": f"{_DAMAGED}: a table is missing",
    "58P01": f"{_DAMAGED}: a file is missing",
    "XX001": _DAMAGED,
    "XX002": _DAMAGED,
}
_PLAIN_WORDS = {
    **_DAMAGE,
    "SQLITE_BUSY": "it is locked by another program",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_FULL": "its disk is full",
    "25006": "it is read-only",
    "53100": "its disk is full",
    "55P03": "it is locked by another program",
}


class Damaged(StoreError):
    """Waiting will not help: the host has to restore a backup."""


@contextmanager
def explaining(what_failed: str = "") -> Iterator[None]:
    """Turns trouble with a database or its file into a StoreError for whoever runs a command."""
    try:
        yield
    except (SQLAlchemyError, OSError, ValueError) as error:
        kind = Damaged if code_of(error) in _DAMAGE else StoreError
        raise kind(": ".join(filter(None, (what_failed, cause_of(error))))) from None


def default_location() -> str:
    folder = platformdirs.user_data_path("allfours", appauthor=False)
    return str(folder / "allfours.db")


class Database:
    """Runs transactions off the event loop: writes in one thread, in order, and reads beside it."""

    def __init__(self, location: str) -> None:
        with explaining():
            url = engines.url_of(location)
            self.engine = engines.engine_for(url)
        self.is_sqlite, self.name = url.drivername == "sqlite", engines.name_of(url)
        self.damaged = False
        """Whether any query has met damage."""
        try:
            with explaining(f"cannot use the database {self.name}"):
                self._prepare()
        except StoreError:
            self.engine.dispose()
            raise
        self._writer, self._readers = _Threads(1, "store-write"), _Threads(2, "store-read")
        self._slow_reader = _Threads(1, "store-slow-read", patience=_SLOW_PATIENCE)

    async def read(self, work: Work[_P, _Result], *args: _P.args, **kwargs: _P.kwargs) -> _Result:
        return await self._readers.do(partial(self.run, work, *args, **kwargs))

    async def read_slowly(
        self, work: Work[_P, _Result], *args: _P.args, **kwargs: _P.kwargs
    ) -> _Result:
        """For work that may take seconds, which must not have a thread that tables wait for."""
        return await self._slow_reader.do(partial(self.run, work, *args, **kwargs))

    async def write(self, work: Work[_P, _Result], *args: _P.args, **kwargs: _P.kwargs) -> _Result:
        return await self._writer.do(partial(self.run, work, *args, **kwargs))

    def run(self, work: Work[_P, _Result], *args: _P.args, **kwargs: _P.kwargs) -> _Result:
        committing = False
        try:
            with self.engine.begin() as connection:
                result = work(connection, *args, **kwargs)
                committing = True
            return result
        except SQLAlchemyError as error:
            code = code_of(error)
            if code in _DAMAGE:
                self.damaged = True
                raise Damaged(_DAMAGED, f"{cause_of(error)}; see allfours restore --help") from None
            # SQLite rolls a failed commit back, unless it wrote it all and then could not sync.
            doubt = committing and (not self.is_sqlite or code == "SQLITE_IOERR_FSYNC")
            words = _PLAIN_WORDS.get(code, _SILENT)
            raise (Unconfirmed if doubt else StoreError)(words, cause_of(error)) from None

    def long_transaction(self) -> AbstractContextManager[Connection]:
        return engines.long_transaction(self.engine)

    def checkpoint(self) -> None:
        """Brings a SQLite file up to date with the `-wal` file beside it, holding nobody up."""
        if self.is_sqlite:
            self.run(lambda db: db.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close())

    def empty_write_ahead_log(self) -> None:
        """It holds what was deleted until that is written over. A reader may prevent this."""

        def truncate(connection: Connection) -> None:
            connection.exec_driver_sql("PRAGMA busy_timeout=200").close()  # Writers wait meanwhile.
            try:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={LOCK_WAIT * 1000}").close()

        if self.is_sqlite:
            self.run(truncate)

    def close(self) -> None:
        self._writer.pool.shutdown()
        self._readers.pool.shutdown(cancel_futures=True)
        self._slow_reader.pool.shutdown(cancel_futures=True)
        self.engine.dispose()

    def _prepare(self) -> None:
        engines.create_file(self.engine.url)
        with engines.schema_transaction(self.engine) as connection:
            if revisions.revision_of(connection) != (newest := revisions.known()[0]):
                logging.getLogger("allfours").info("bringing the database to schema %s", newest)
                revisions.upgrade(connection)
            connection.exec_driver_sql("DELETE FROM processes WHERE 1 = 0")  # Is it writable?
        if self.is_sqlite:
            self._use_write_ahead_log()

    def _use_write_ahead_log(self) -> None:
        """For this one statement SQLite may refuse at once, instead of waiting for a lock."""
        deadline = time.monotonic() + LOCK_WAIT
        with self.engine.connect() as connection:
            while True:
                try:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL").close()
                    # The first read opens the log, with the lock that tells a restore to keep off.
                    return connection.exec_driver_sql("SELECT 1 FROM processes").close()
                except OperationalError as error:
                    if code_of(error) != "SQLITE_BUSY" or time.monotonic() > deadline:
                        raise
                    time.sleep(0.05)


class _Threads:
    """Nobody waits on them for long, and once all are stuck nobody waits at all."""

    def __init__(self, count: int, name: str, patience: float | None = None) -> None:
        self.pool, self._count = ThreadPoolExecutor(count, name), count
        self._patience = patience
        self._overdue: set[Future[Any]] = set()

    async def do(self, work: Callable[[], _Result]) -> _Result:
        try:
            return await self._wait_for(work)
        except StoreError:
            garbage.note(garbage.FAILURE)
            raise

    async def _wait_for(self, work: Callable[[], _Result]) -> _Result:
        if len(self._overdue) >= self._count:
            raise StoreError(_SILENT)
        job = self.pool.submit(work)
        try:
            async with asyncio.timeout(self._patience or PATIENCE):
                return await asyncio.wrap_future(job)
        except TimeoutError:
            if job.cancel():
                raise StoreError(_SILENT) from None
            if job.done():
                return job.result()
            self._overdue.add(job)
            job.add_done_callback(self._overdue.discard)
            raise Unconfirmed(_SILENT) from None


def code_of(error: Exception) -> str:
    """SQLite's name for an error, or PostgreSQL's SQLSTATE."""
    driver = getattr(error, "orig", None)
    return getattr(driver, "sqlite_errorname", None) or getattr(driver, "sqlstate", None) or ""


def cause_of(error: Exception) -> str:
    """The first line alone, as PostgreSQL's further lines quote rows."""
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return _PLAIN_WORDS.get(code_of(error), str(cause).partition("\n")[0])
