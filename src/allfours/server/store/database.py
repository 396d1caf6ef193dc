"""Opens a database and brings it up to date, or says why not and leaves it untouched."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

_Result = TypeVar("_Result")
_PATIENCE = 3
"""Seconds to wait for a lock or a connection."""
_MIGRATION_LOCK = 0xA11F0025


class StoreError(Exception):
    """The database cannot be used. The message holds no password and no stored value."""


def default_location() -> str:
    folder = platformdirs.user_data_path("allfours", appauthor=False)
    return str(folder / "allfours.db")


class Database:
    """Runs transactions off the event loop: writes in one thread, in order, and reads beside it."""

    def __init__(self, location: str) -> None:
        self.engine = _engine(_url(location))
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        url = self.engine.url.set(query={})
        self.name = url.database if self.is_sqlite else url.render_as_string(hide_password=True)
        try:
            self._prepare()
        except (SQLAlchemyError, StoreError, OSError) as error:
            self.engine.dispose()
            raise StoreError(f"cannot use the database {self.name}: {_cause(error)}") from None
        self._writer = ThreadPoolExecutor(1, "store-write")
        self._readers = ThreadPoolExecutor(2, "store-read")

    async def read(self, work: Callable[[Connection], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self.run, work)

    async def write(self, work: Callable[[Connection], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._writer, self.run, work)

    def run(self, work: Callable[[Connection], _Result]) -> _Result:
        try:
            with self.engine.begin() as connection:
                return work(connection)
        except SQLAlchemyError as error:
            raise StoreError(_cause(error)) from None

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    def _prepare(self) -> None:
        config = Config()
        config.set_main_option("script_location", "allfours.server.store:migrations")
        if self.is_sqlite and self.name and "uri" not in self.engine.url.query:
            # It holds every live hand, so other users of the machine are kept out.
            Path(self.name).parent.mkdir(parents=True, exist_ok=True)
            if not Path(self.name).exists():
                Path(self.name).touch(mode=0o600)
        with self.engine.begin() as connection:
            # Processes that start together take turns.
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE"
                if self.is_sqlite
                else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
            )
            found = MigrationContext.configure(connection).get_current_revision()
            known = {each.revision for each in ScriptDirectory.from_config(config).walk_revisions()}
            if found is None and self.is_sqlite and inspect(connection).get_table_names():
                raise StoreError("it belongs to another program")
            if found is not None and found not in known:
                raise StoreError(
                    "it was written by a newer version of allfours, so update this one"
                )
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            connection.exec_driver_sql("DELETE FROM processes WHERE 1 = 0")  # Is it writable?
        if self.is_sqlite:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def _url(location: str) -> URL:
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise StoreError("the database URL cannot be read") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError("the database must be a file, sqlite:///FILE or postgresql://…")
    return url.set(drivername="sqlite")


def _engine(url: URL) -> Engine:
    if url.drivername != "sqlite":
        try:
            return create_engine(
                url,
                hide_parameters=True,
                pool_pre_ping=True,
                connect_args={"connect_timeout": _PATIENCE},
            )
        except ImportError:
            raise StoreError("PostgreSQL needs the extra: pip install '.[postgres]'") from None
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": _PATIENCE})

    @event.listens_for(engine, "connect")
    def survive_power_cuts(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute(
            "PRAGMA fullfsync=ON"
        )  # On macOS a plain sync stops at the drive's cache.

    return engine


def _cause(error: Exception) -> str:
    """The first line alone, as PostgreSQL's further lines quote rows."""
    cause = str(getattr(error, "orig", None) or error).partition("\n")[0]
    return {
        "database is locked": "it is locked by another program",
        "attempt to write a readonly database": "it is read-only",
    }.get(cause, cause)
