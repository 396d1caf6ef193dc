"""Opens a database and brings it up to date, or says why not and leaves it untouched."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from allfours.server.store.engines import LOCK_WAIT, engine_for, url_of

_Result = TypeVar("_Result")
PATIENCE = LOCK_WAIT + 1
"""Seconds until a player is told that the database is not answering."""
_MIGRATION_LOCK = 0xA11F0025
_SILENT = "it is not answering"
_PLAIN_WORDS = {
    "SQLITE_BUSY": "it is locked by another program",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_FULL": "its disk is full",
    "25006": "it is read-only",
    "53100": "its disk is full",
    "55P03": "it is locked by another program",
}


class StoreError(Exception):
    """The database cannot be used, and what was asked of it has not been done.

    The message is fit for a visitor, and `detail` for the log. Neither holds a password or a
    stored value.
    """

    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(message)
        self.detail = detail or message


class Unconfirmed(StoreError):
    """No answer came, so the transaction may have been committed, or may be yet."""


def default_location() -> str:
    folder = platformdirs.user_data_path("allfours", appauthor=False)
    return str(folder / "allfours.db")


class Database:
    """Runs transactions off the event loop: writes in one thread, in order, and reads beside it."""

    def __init__(self, location: str) -> None:
        try:
            url = url_of(location)
            self.engine = engine_for(url)
        except ValueError as error:
            raise StoreError(str(error)) from None
        self.is_sqlite = url.drivername == "sqlite"
        self.name = url.database if self.is_sqlite else str(url.set("postgresql", query={}))
        try:
            self._prepare()
        except (SQLAlchemyError, StoreError, OSError) as error:
            self.engine.dispose()
            raise StoreError(f"cannot use the database {self.name}: {cause_of(error)}") from None
        self._writer, self._readers = _Threads(1, "store-write"), _Threads(2, "store-read")

    async def read(self, work: Callable[[Connection], _Result]) -> _Result:
        return await self._readers.do(partial(self.run, work))

    async def write(self, work: Callable[[Connection], _Result]) -> _Result:
        return await self._writer.do(partial(self.run, work))

    def run(self, work: Callable[[Connection], _Result]) -> _Result:
        committing = False
        try:
            with self.engine.begin() as connection:
                result = work(connection)
                committing = True
            return result
        except SQLAlchemyError as error:
            # SQLite rolls a failed commit back, unless it wrote it all and then could not sync.
            doubt = committing and (not self.is_sqlite or _code(error) == "SQLITE_IOERR_FSYNC")
            words = _PLAIN_WORDS.get(_code(error), _SILENT)
            raise (Unconfirmed if doubt else StoreError)(words, cause_of(error)) from None

    @contextmanager
    def long_transaction(self, *, snapshot: bool = False) -> Iterator[Connection]:
        """With no limit on its time. A `snapshot` only reads, and sees no later commit."""
        with self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN" if snapshot else "BEGIN IMMEDIATE")
            else:
                if snapshot:
                    connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                for limit in ("lock", "statement", "idle_in_transaction_session"):
                    connection.exec_driver_sql(f"SET LOCAL {limit}_timeout = 0")
            yield connection

    def close(self) -> None:
        self._writer.pool.shutdown()
        self._readers.pool.shutdown(cancel_futures=True)
        self.engine.dispose()

    def _prepare(self) -> None:
        config = Config()
        config.set_main_option("script_location", "allfours.server.store:migrations")
        scripts = ScriptDirectory.from_config(config)
        known = {each.revision for each in scripts.walk_revisions()}
        if self.is_sqlite and self.name and "uri" not in self.engine.url.query:
            # It holds every live hand, so other users of the machine are kept out.
            Path(self.name).parent.mkdir(parents=True, exist_ok=True)
            if not Path(self.name).exists():
                Path(self.name).touch(mode=0o600)
        with self.long_transaction() as connection:
            if not self.is_sqlite:
                # Processes that start together take turns, as SQLite's own lock makes them.
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
                encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
                if encoding not in ("UTF8", "SQL_ASCII"):
                    raise StoreError(f"its encoding is {encoding}, and names and chat need UTF8")
            found = MigrationContext.configure(connection).get_current_revision()
            if found is None and self.is_sqlite and inspect(connection).get_table_names():
                raise StoreError("it belongs to another program")
            if found is not None and found not in known:
                raise StoreError(
                    "it was written by a newer version of allfours, so update this one"
                )
            if found != (newest := scripts.get_current_head()):
                logging.getLogger("allfours").info("bringing the database to schema %s", newest)
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
            connection.exec_driver_sql("DELETE FROM processes WHERE 1 = 0")  # Is it writable?
        if self.is_sqlite:
            self._use_write_ahead_log()

    def _use_write_ahead_log(self) -> None:
        """For this one statement SQLite may refuse at once, instead of waiting for a lock."""
        deadline = time.monotonic() + LOCK_WAIT
        with self.engine.connect() as connection:
            while True:
                try:
                    return connection.exec_driver_sql("PRAGMA journal_mode=WAL").close()
                except OperationalError as error:
                    if _code(error) != "SQLITE_BUSY" or time.monotonic() > deadline:
                        raise
                    time.sleep(0.05)


class _Threads:
    """Nobody waits on them for long, and once all are stuck nobody waits at all."""

    def __init__(self, count: int, name: str) -> None:
        self.pool, self._count = ThreadPoolExecutor(count, name), count
        self._overdue: set[Future[Any]] = set()

    async def do(self, work: Callable[[], _Result]) -> _Result:
        if len(self._overdue) >= self._count:
            raise StoreError(_SILENT)
        job = self.pool.submit(work)
        try:
            async with asyncio.timeout(PATIENCE):
                return await asyncio.wrap_future(job)
        except TimeoutError:
            if job.cancel():
                raise StoreError(_SILENT) from None
            if job.done():
                return job.result()
            self._overdue.add(job)
            job.add_done_callback(self._overdue.discard)
            raise Unconfirmed(_SILENT) from None


def _code(error: Exception) -> str:
    driver = getattr(error, "orig", None)
    return getattr(driver, "sqlite_errorname", None) or getattr(driver, "sqlstate", None) or ""


def cause_of(error: Exception) -> str:
    """The first line alone, as PostgreSQL's further lines quote rows."""
    first_line = str(getattr(error, "orig", None) or error).partition("\n")[0]
    return _PLAIN_WORDS.get(_code(error), first_line)
